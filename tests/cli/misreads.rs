//! Text that once gave a confident answer for a board that nobody meant, or was refused for no reason.

use proptest::prelude::*;
use puzzlereel::puzzles::rush_hour::Board;
use serde_json::json;

use crate::support::{Desk, assert_has, seeded};

/// It takes 8 moves.
const BOARD: &str = "AA...OP..Q.OPXXQ.OP..Q..B...CCB.RRR.";

/// The board's rows, with another mark for empty, something between the cells, and something around.
fn rows(empty: &str, between: &str, [left, right]: [&str; 2]) -> Vec<String> {
    let row = |cells: &[u8]| {
        let cell =
            |&cell: &u8| if cell == b'.' { empty.into() } else { char::from(cell).to_string() };
        format!("{left}{}{right}", cells.iter().map(cell).collect::<Vec<_>>().join(between))
    };
    BOARD.as_bytes().chunks(6).map(row).collect()
}

fn grid(empty: &str, between: &str, around: [&str; 2]) -> String {
    rows(empty, between, around).join("\n")
}

#[test]
fn frames_rules_titles_and_marks_for_empty_change_nothing() {
    let (desk, plain) = (Desk::new(), grid(".", "", ["", ""]));
    let markdown = rows(".", " | ", ["| ", " |"]);
    let numbered =
        (1..).zip(rows(".", " ", ["| ", " |"])).map(|(number, row)| format!("{number} {row}\n"));
    let indexed =
        (0..).zip(rows(".", ",", ["", ""])).map(|(number, row)| format!("{number},{row}\n"));
    for text in [
        format!("------\n{plain}\n------"),
        format!("______\n{plain}\n======"),
        format!("------\n{}\n------", grid("o", "", ["", ""])),
        format!("------/{}/------", plain.replace('\n', "/")),
        format!("{}\n|---|---|---|---|---|---|\n{}", markdown[0], markdown[1..].join("\n")),
        format!("| | | | | | |\n|-|-|-|-|-|-|\n{}", markdown.join("\n")),
        format!("| | | | | | |\n|:-:|:-:|:-:|:-:|:-:|:-:|\n{}", grid("", "|", ["|", "|"])),
        format!("|a|b|c|d|e|f|\n|-|-|-|-|-|-|\n{}", markdown.join("\n")),
        format!("+------+\n{}\n+------+", grid(".", "", ["|", "|"])),
        format!("+------+\n{}\n+------+", grid(" ", "", ["|", "|"]).replace("XXQ O|", "XXQ O")),
        format!("┌─────────────┐\n{}\n└─────────────┘", grid(" ", " ", ["│ ", " │"])),
        format!("+---+\n{}\n+---+", rows(" ", " | ", ["| ", " |"]).join("\n+---+---+\n")),
        format!(
            "    1 2 3 4 5 6\n  +---+\n{}",
            numbered.collect::<String>().replace("Q . O |\n4", "Q . O   ==>\n4")
        ),
        format!(",0,1,2,3,4,5\n{}", indexed.collect::<String>()),
        format!("Expert\n{plain}"),
        format!("Card 1 (beginner)\n=======\n{plain}"),
        format!("# my board\n{plain}\n# 8 moves"),
        format!("6 6\n{plain}"),
        format!("6\n{plain}"),
        grid(".", " ", ["\t", ""]),
        grid("*", "", ["", ""]),
        grid("-1", " ", ["", ""]),
        format!("board = [{}]", rows("None", ", ", ["[", "]"]).join(",\n")),
        format!("[{}]", rows("' '", " ", ["[", "]"]).join("\n")),
        grid(" ", "", ["", ""]),
        grid(" ", " ", ["", ""]),
        grid(" ", "", ["", ""]).lines().map(str::trim_end).collect::<Vec<_>>().join("\n"),
        format!("1 {BOARD}"),
    ] {
        desk.put("board.txt", &text);
        let run = desk.run("rush-hour board.txt --json");
        assert_eq!(run.status, 0, "{text}\n{}", run.stderr);
        assert_has(
            &run.json(),
            json!({"moves": 8, "red": "X", "rows": 6, "columns": 6, "exit": "right"}),
        );
    }
    desk.put("dashes.csv", "-,-,-,-,\nX,X,-,-,\n-,-,-,-,\n-,-,-,-,\n");
    assert_has(&desk.json("rush-hour dashes.csv"), json!({"rows": 4, "columns": 4}));
    assert_has(
        &desk.json("rush-hour ....../....../AA..../....../....PY/....PY"),
        json!({"moves": 1}),
    );
}

#[test]
fn a_mark_outside_the_grid_gives_the_exit() {
    let desk = Desk::new();
    for (text, exit, squares) in [
        ("3 5\n1\n...A.\n.PPA.K\n.....", "right", 0),
        ("4 5\n1\n...A.\n.PPA.K\n.....\n.....", "right", 4),
        ("3 5\n0\n .....\n .....\nK...PP", "left", 3),
        ("3 5\n0\n.....\n.....\nK...PP", "left", 3),
        ("4 3\n0\n  K\n...\n...\n..P\n..P", "top", 2),
        ("4 3\n0\nP..\nP..\n...\n...\nK\n", "bottom", 2),
        ("+----+\n|....|\n .XX.|\n|....|\n+----+", "left", 1),
    ] {
        desk.put("board.txt", text);
        let answer = desk.run("rush-hour board.txt --json").json();
        assert_has(&answer, json!({"exit": exit}));
        assert_eq!(answer["squares"].as_u64().unwrap_or(0), squares, "{text}");
    }
}

#[test]
fn two_readings_are_refused_with_the_option_that_settles_them() {
    let desk = Desk::new();
    let dashed = format!("------\n{}\n------", grid("-", "", ["", ""]));
    for (text, option, value, moves) in [
        ("....../....B./AArrB./....../....../......", "--red", "r", json!(2)),
        ("....../....../AA..B./XX.CB./...C../......", "--red", "X", json!(3)),
        ("..B.../..B.../rrB.../..xx../....../......", "--walls", "x", json!(null)),
        ("..B.../..B.../rrB.../..xx../....../......", "--walls", "'#'", json!(3)),
        (&format!("8 {BOARD} 1247"), "--red", "X", json!(8)),
        (&dashed, "--board-size", "6", json!(8)),
        ("  B\nAAB\n C\n C", "--board-size", "4", json!(2)),
    ] {
        desk.put("board.txt", text);
        desk.refuses("rush-hour board.txt", 2, option);
        let settled = desk.run(&format!("rush-hour board.txt {option} {value} --json"));
        assert_eq!(settled.json()["moves"], moves, "{text}");
    }
}

#[test]
fn a_refusal_blames_the_right_thing() {
    let desk = Desk::new();
    let unknown = "not a form of board that puzzlereel reads";
    for (text, words) in [
        ("X12H\nA00H\nB40V\nC44H\nO50V", unknown),
        ("6\n1 2 h 2\n0 0 h 2\n0 1 v 3\n5 0 v 3\n.", unknown),
        (r#"{"cars": [{"x": 1, "y": 2, "len": 2}, {"x": 0, "y": 0, "len": 3}]}"#, unknown),
        ("red: (2,1) horizontal\nblue: (0,0) vertical", unknown),
        ("7 7\n....\nAA..\n....\n....", "7x7"),
        ("3 4\n5\n....\nPP..K\n....", "counts 5 cars"),
        ("3 4\n0\n....K\nPP..\n....", "not in the lane"),
        ("..*.\nAA..\n....\n....", "'*' at row 1, column 3"),
        ("Zxyw\nAA..\n....\n....", "only one square"),
        ("[[0, 0, 0], [1, 1, 0], [0, 0, 0]", "never closed"),
    ] {
        desk.put("board.txt", text);
        desk.refuses("rush-hour board.txt", 2, words);
    }
}

#[test]
fn a_list_may_have_numbers_comments_and_a_header_or_be_our_own_table() {
    let desk = Desk::new();
    desk.put("numbered.txt", format!("1 {BOARD}\n2 {BOARD}\n"));
    desk.put("noted.txt", format!("# Cards\nboard\n{BOARD} # first\n// next\n{BOARD}\n# end\n"));
    desk.put("named.csv", format!("name,Board\n\"One, easy\",{BOARD}\ntwo,{BOARD}\n"));
    for file in ["numbered.txt -o answers.csv --count", "noted.txt", "named.csv", "answers.csv"] {
        let answers = desk.ok(&format!("rush-hour {file} --json")).lines();
        assert_eq!(answers.len(), 2, "{file}");
        answers.iter().for_each(|answer| assert_has(answer, json!({"moves": 8, "red": "X"})));
    }
    let table = format!(
        "line,board,solvable,optimal,moves,squares,positions\n1,{BOARD},true,true,8,16,1247\n"
    );
    assert!(desk.text("answers.csv").starts_with(&table));
}

proptest! {
    #![proptest_config(seeded(3000))]

    /// Whatever one slip of the hand does, no row or column goes missing in silence.
    #[test]
    fn a_typo_never_changes_the_size(
        form in prop::sample::select(vec![(".", ""), (".", " "), ("0", ","), ("", ";"), ("-", ""), ("o", "")]),
        title in prop::sample::select(vec!["", "Card 1\n", "Card 1\n\n"]),
        place: prop::sample::Index,
        slip in prop::sample::select(vec!["", "Z", "?", "..", "A", "word"]),
    ) {
        let mut text = grid(form.0, form.1, ["", ""]);
        let place = place.index(text.len());
        prop_assume!(text.as_bytes()[place] != b'\n');
        text.replace_range(place..=place, slip);
        if let Ok(board) = format!("{title}{text}").parse::<Board>() {
            prop_assert_eq!(board.size(), [6, 6], "{}", text);
        }
    }
}
