//! Rush Hour: the answers, the limits and replays.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use proptest::prelude::*;
use puzzlereel::puzzles::rush_hour::{CARD_38, Exit, Hints, Input};
use puzzlereel::puzzles::sliding::{Measure, Search, Verdict};
use serde_json::json;

use crate::support::{Desk, Gif, assert_has, seeded};

const EASY: &str = "AA...OP..Q.OPXXQ.OP..Q..B...CCB.RRR.";
const UNSOLVABLE: &str = "............AA..BB..................";

/// Card 38 in the top right of a 12x12 board, with cars beyond a wall that only multiply its positions.
fn large_board() -> String {
    let free = ["NN....", ".OO...", "..PP..", "QQ....", ".SS...", "..TT.."];
    let top = CARD_38
        .as_bytes()
        .chunks(6)
        .zip(free)
        .map(|(row, free)| format!("{}#{}", &free[..5], String::from_utf8_lossy(row)));
    let bottom = [
        "############",
        "UU..VV......",
        "..WW....YY..",
        "ZZ....aa....",
        "..bb....cc..",
        "dd..ee......",
    ]
    .map(String::from);
    top.chain(bottom).collect::<Vec<_>>().join("/")
}

#[test]
fn known_boards_take_their_moves_and_replay() {
    let desk = Desk::new();
    for (board, moves, squares, positions) in [
        ("", 51, 83, Some(4780)),
        ("--minimize squares", 51, 83, None),
        ("--minimize move_count", 51, 83, None),
        ("IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM", 60, 103, Some(2332)),
        ("GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo --minimize car_swaps", 51, 81, Some(4780)),
        ("....AA..BBCCrr..EFGGHHEF...IEF...IJJ", 13, 29, Some(2133)),
        (EASY, 8, 16, Some(1247)),
        (&EASY.to_lowercase(), 8, 16, Some(1247)),
        ("----AA--BBCCrr--EFGGHHEF---IEF---IJJ", 13, 29, Some(2133)),
    ] {
        let run = desk.ok(&format!("rush-hour {board} --count --json -o moves.csv"));
        assert_has(
            &run.json(),
            json!({"solvable": true, "optimal": true, "moves": moves, "squares": squares}),
        );
        positions.inspect(|positions| assert_has(&run.json(), json!({"positions": positions})));
        assert!(desk.text("moves.csv").starts_with("car,move\n"));
        desk.put("moves.json", run.stdout);
        for file in ["moves.csv", "moves.json"] {
            assert_has(
                &desk.json(&format!("rush-hour {board} --replay {file}")),
                json!({"solved": true, "optimal": true, "best": moves}),
            );
        }
    }
}

#[test]
fn the_words_name_the_red_car_the_exit_and_the_size() {
    let words = Desk::new().ok("rush-hour ..B../..B../.XX.. --red B --exit bottom -t data").stdout;
    assert_eq!(
        words,
        "Rush Hour, 5x3, red car B, exit at the bottom. Solved in 2 moves, 2 squares: the fewest moves possible.\n  1. X left 1\n  2. B down 1\n"
    );
}

#[test]
fn the_hardest_position_is_given_in_a_form_that_reads_back() {
    let desk = Desk::new();
    let hardest = desk.json(&format!("rush-hour {EASY} --hardest"));
    assert_eq!(hardest["moves"], 9);
    assert_eq!(
        desk.json(&format!("rush-hour {}", hardest["board"]))["solution"],
        hardest["solution"]
    );
}

#[test]
fn an_unsolvable_board_exits_with_1_and_a_solved_one_still_renders() {
    let desk = Desk::new();
    let run = desk.run(&format!("rush-hour {UNSOLVABLE} --json -t animgif"));
    let read_as = json!({"puzzle": "rush-hour", "solvable": false, "red": "A", "rows": 6, "columns": 6, "exit": "right", "files": ["out/rush-hour.anim.gif"]});
    assert_eq!((run.status, run.json()), (1, read_as));
    assert_has(
        &desk.json("rush-hour .../.AA/... -t animgif"),
        json!({"moves": 0, "files": ["out/rush-hour.anim.gif"]}),
    );
    assert!(Gif::decode(&desk.read("out/rush-hour.anim.gif")).pictures.len() > 5);
}

#[test]
fn a_large_board_is_proved_and_a_starved_search_claims_nothing() {
    let (desk, board) = (Desk::new(), format!("rush-hour {} --red A", large_board()));
    assert_has(
        &desk.json(&format!("{board} --count --memory-limit 20MB")),
        json!({"optimal": true, "moves": 51, "squares": 83, "positions": null}),
    );
    desk.refuses(&format!("{board} --hardest --memory-limit 1MB"), 2, "--memory-limit");
    let run = desk.run(&format!("{board} --memory-limit 1KB --json"));
    assert_eq!((run.status, run.json().get("moves")), (1, None));
    assert_has(&run.json(), json!({"solvable": null}));

    // Somewhere between, there is room to find a solution but not to prove it.
    let mut limits = (1..60).map(|limit| format!("{board} --memory-limit {}KB", 4 * limit));
    let unproved = limits
        .find(|command| desk.run(&format!("{command} --json")).json()["optimal"] == false)
        .expect("no limit left it unproved");
    assert!(
        desk.ok(&format!("{unproved} -o moves.csv -o picture.svg"))
            .stdout
            .contains("not proved shortest")
    );
    assert!(desk.text("picture.svg").contains("not proved shortest"));
    assert_has(
        &desk.json(&format!("{board} --replay moves.csv")),
        json!({"solved": true, "best": 51}),
    );
}

#[test]
fn a_replay_says_where_it_goes_wrong() {
    let desk = Desk::new();
    for (moves, words) in [
        (
            "G,-1\nG,-1",
            "move 2 ('G' by -1) is illegal: going up 1, it would leave the board. A move counts squares, positive to the right or down",
        ),
        ("A,1", "it would hit car G at row 3, column 6"),
        ("Z,1", "no such car"),
        ("G,0", "goes nowhere"),
        ("G,up", "line 2"),
    ] {
        desk.put("moves.csv", format!("car,move\n{moves}\n"));
        desk.refuses("rush-hour --replay moves.csv -t data", 2, words);
    }
    desk.put("moves.csv", "car,move\nG,-1\n");
    let run = desk.run("rush-hour --replay moves.csv --json -o short.gif");
    assert_has(
        &run.json(),
        json!({"solvable": true, "solved": false, "optimal": false, "moves": 1, "best": 51, "files": ["short.gif"]}),
    );
    assert_eq!(run.status, 1);
}

/// Dijkstra over whole grids, with nothing pruned: the least (moves, squares) by `measure`, and the
/// number of positions.
fn brute_force(start: Vec<u8>, width: usize, measure: Measure) -> (Option<(usize, usize)>, usize) {
    let (mut queue, mut settled, mut best) =
        (BinaryHeap::from([Reverse(((0, 0), start))]), HashSet::new(), None);
    let rank = |(moves, squares)| {
        if measure == Measure::Moves { (moves, squares) } else { (squares, moves) }
    };
    while let Some(Reverse((cost, grid))) = queue.pop() {
        if !settled.insert(grid.clone()) {
            continue;
        }
        let (moves, squares) = rank(cost);
        if grid.chunks(width).any(|row| row[width - 1] == b'A') {
            best.get_or_insert((moves, squares));
        }
        for label in b'A'..=b'n' {
            let cells: Vec<usize> = (0..grid.len()).filter(|&cell| grid[cell] == label).collect();
            let Some(stride) = cells.get(1).map(|second| (second - cells[0]) as isize) else {
                continue;
            };
            for step in [-stride, stride] {
                for distance in 1.. {
                    let shifted = |&cell: &usize| {
                        cell.checked_add_signed(step * distance).filter(|&to| {
                            to < grid.len() && (stride > 1 || to / width == cell / width)
                        })
                    };
                    let Some(to) =
                        cells.iter().map(shifted).collect::<Option<Vec<_>>>().filter(|to| {
                            to.iter().all(|&cell| [b'.', label].contains(&grid[cell]))
                        })
                    else {
                        break;
                    };
                    let mut next = grid.clone();
                    cells.iter().for_each(|&cell| next[cell] = b'.');
                    to.iter().for_each(|&cell| next[cell] = label);
                    queue.push(Reverse((rank((moves + 1, squares + distance as usize)), next)));
                }
            }
        }
    }
    (best, settled.len())
}

/// Gives the number of positions.
fn agree_with_brute_force(grid: &[u8], width: usize, turned: bool) -> usize {
    // A quarter turn puts the exit at the top.
    let rows: Vec<String> = match turned {
        false => grid.chunks(width).map(|row| String::from_utf8_lossy(row).into()).collect(),
        true => (0..width)
            .rev()
            .map(|column| grid.chunks(width).map(|row| char::from(row[column])).collect())
            .collect(),
    };
    let hints =
        Hints { red: Some("A".into()), exit: turned.then_some(Exit::Top), ..Hints::default() };
    let text = rows.join("\n");
    let Ok(Input::One(board)) = Input::read(text.as_bytes(), &hints) else { panic!("{text}") };
    let positions = board.count(&Search::default()).unwrap();
    if positions < 2000 {
        let (mut seen, mut waiting) = (HashSet::from([board.to_string()]), vec![board.clone()]);
        while let Some(position) = waiting.pop() {
            let next =
                position.legal_moves().into_iter().map(|slide| position.after(&[slide]).unwrap());
            waiting.extend(next.filter(|next| seen.insert(next.to_string())));
        }
        assert_eq!(seen.len(), positions, "by its legal moves: {text}");
    }
    for minimize in [Measure::Moves, Measure::Squares] {
        let verdict = board.solve(&Search { minimize, ..Search::default() });
        assert_ne!(verdict, Verdict::Unknown);
        let ours = verdict
            .solution()
            .map(|solution| (solution.moves().len(), solution.squares() as usize));
        assert_eq!((ours, positions), brute_force(grid.to_vec(), width, minimize), "{text}");
    }
    positions
}

/// The cells of a piece, if they are free and it doesn't lie along the red car's row.
fn piece(
    grid: &[u8],
    width: usize,
    first: usize,
    vertical: bool,
    length: usize,
) -> Option<Vec<usize>> {
    let cells: Vec<usize> =
        (0..length).map(|along| first + along * if vertical { width } else { 1 }).collect();
    let in_lane = |cell: usize| vertical || (cell / width == first / width && cell / width != 1);
    cells.iter().all(|&cell| grid.get(cell) == Some(&b'.') && in_lane(cell)).then_some(cells)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_search_agrees_with_brute_force(
        width in 4..=6_usize,
        height in 3..=5_usize,
        pieces in prop::collection::vec((0..36_usize, any::<bool>(), prop_oneof![1 => Just(1), 8 => Just(2), 3 => 3..=4_usize]), 8..25),
        turned: bool,
    ) {
        let mut grid = vec![b'.'; width * height];
        grid[width..width + 2].fill(b'A');
        for ((cell, vertical, length), label) in pieces.into_iter().zip(b'B'..) {
            if let Some(cells) = piece(&grid, width, cell % grid.len(), vertical, length) {
                cells.iter().for_each(|&cell| grid[cell] = if length == 1 { b'#' } else { label });
            }
        }
        agree_with_brute_force(&grid, width, turned);
    }
}

/// Such boards fill several words of a position, and lanes to their last bit.
#[test]
fn crowded_boards_sixteen_wide_agree_with_brute_force() {
    let (mut random, width, mut positions) = (fastrand::Rng::with_seed(16), 16, 0);
    for _ in 0..60 {
        let mut grid = vec![b'.'; width * random.usize(3..=6)];
        grid[2 * width - 4..2 * width - 2].fill(b'A');
        let mut labels = (b'B'..=b'Z').chain(b'a'..=b'n');
        for _ in 0..600 {
            let (cell, vertical) = (random.usize(..grid.len()), random.bool());
            let cells = piece(&grid, width, cell, vertical, random.usize(2..=3));
            if let Some((cells, label)) = cells.and_then(|cells| Some((cells, labels.next()?))) {
                cells.iter().for_each(|&cell| grid[cell] = label);
            }
        }
        while grid.iter().filter(|&&cell| cell == b'.').count() > 6 {
            let cell = random.usize(..grid.len());
            grid[cell] = if grid[cell] == b'.' { b'#' } else { grid[cell] };
        }
        positions += agree_with_brute_force(&grid, width, random.bool());
    }
    assert!(positions > 10_000, "{positions} positions are too few");
}
