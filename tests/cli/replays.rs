//! `rush-hour --replay` on moves as people write them.

use serde_json::json;

use crate::support::{Desk, assert_has};

const REPLAY: &str = "rush-hour AA...OP..Q.OPXXQ.OP..Q..B...CCB.RRR. --replay moves.txt";

#[test]
fn every_way_to_write_an_answer_gives_the_same_moves() {
    let desk = Desk::new();
    let ours = desk.ok("rush-hour AA...OP..Q.OPXXQ.OP..Q..B...CCB.RRR. -t data").stdout;
    let framed = include_str!("../data/printed/cars-framed.txt");
    for text in [
        "AR1 PU1 BU1 RL2 CL3 QD2 OD3 XR3",
        "AR1,PU1,BU1,RL2,CL3,QD2,OD3,XR5.",
        "Solution: A+1 P-1 B-1 R-2 C-3 Q+2 O+3 X+3\nFound in 0.1 s",
        "A R 1\nP U 1\nB U 1\nR L 2\nC L 3\nQD 2\nO d 3\nX R 3\n",
        "1. A right 2. P up 3. B up 1\n4) Move R left by 2 squares\nMove 5: C left 3\nQ down 2, O down 3; X right 3",
        "[('A', 1), ('P', -1), ('B', -1), ('R', -2), ('C', -3), ('Q', 2), ('O', 3), ('X', 3)]",
        "car,move\nA,1\nP,-1\nB,-1\nR,-2\nC,-3\nQ,2\nO,3\nX,5",
        &ours,
        framed,
        include_str!("../data/printed/cars-run-together.csv"),
    ] {
        desk.put("moves.txt", text);
        let run = desk.run(&format!("{REPLAY} --json"));
        assert_eq!(run.status, 0, "{text}: {run:?}");
        assert_has(
            &run.json(),
            json!({"solved": true, "optimal": true, "moves": 8, "squares": 16}),
        );
    }
    desk.put("moves.txt", "AD 1 XR2");
    assert_has(
        &desk.json("rush-hour '. . . ./X X . ./. AD AD ./. . . .' --replay moves.txt"),
        json!({"solution": [{"piece": "AD", "by": 1}, {"piece": "X", "by": 2}]}),
    );
}

#[test]
fn a_longer_answer_is_told_the_fewest_and_its_length_when_joined() {
    let desk = Desk::new();
    desk.put("moves.txt", "AR1 PU1 BU1 RL2 CL3 QD2 OD3 XR1 XR1 XR1");
    assert_has(
        &desk.json(&format!("{REPLAY} -o a.svg")),
        json!({"moves": 10, "joined": 8, "best": 8}),
    );
    assert!(
        desk.text("a.svg").contains("10 moves; the fewest is 8")
            && !desk.text("a.svg").contains("not proved")
    );
    assert!(desk.ok(&format!("{REPLAY} -t data")).stdout.contains("joined, that is 8 moves"));
}

#[test]
fn the_film_runs_up_to_an_illegal_move() {
    let desk = Desk::new();
    for (moves, words) in [
        ("AR1 PU1 XR1 BU1", "it would hit car Q"),
        ("AR1 PU1 XU1", "across its lane"),
        ("AR1 PU1 ZR1", "no such car"),
    ] {
        desk.put("moves.txt", moves);
        let run = desk.run(&format!("{REPLAY} --json --step end -o a.svg"));
        assert!(run.status == 2 && run.stderr.contains(words), "{run:?}");
        assert_has(&run.json(), json!({"solved": false, "illegal": 3, "moves": 2}));
        assert!(desk.text("a.svg").contains("Move 3 is illegal"));
    }
    for typo in ["A rihgt 1\nPU1", "AR1\nsomething else\nPU1"] {
        desk.put("moves.txt", typo);
        desk.refuses(REPLAY, 2, "is no move");
    }
}
