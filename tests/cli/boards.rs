//! Rush Hour boards as people save and type them.

use puzzlereel::puzzles::rush_hour::{Board, CARD_38};
use serde_json::json;

use crate::support::{Desk, PROGRAM, Run, assert_has};

const HEADER: &str = "car,orientation,col,row,length\n";

#[test]
fn card_38_reads_from_every_saved_form_in_its_own_labels() {
    let desk = Desk::new();
    for (name, red) in [
        ("cars-excel.csv", "X"),
        ("cars.csv", "X"),
        ("database-row.txt", "A"),
        ("grid.txt", "A"),
        ("lower-case.txt", "r"),
        ("notepad.txt", "A"),
        ("python-list.txt", "1"),
        ("quoted-rows.txt", "X"),
        ("spreadsheet.csv", "X"),
    ] {
        let bytes =
            std::fs::read(format!("{}/tests/data/as-typed/{name}", env!("CARGO_MANIFEST_DIR")))
                .unwrap();
        desk.put(name, &bytes);
        for answer in [
            desk.json(&format!("rush-hour {name}")),
            Run::of(desk.tool(PROGRAM, "rush-hour - --json"), &bytes).json(),
        ] {
            assert_has(&answer, json!({"moves": 51, "squares": 83}));
            assert_eq!(answer["solution"][50]["piece"], red, "{name}");
        }
    }
    assert_has(&desk.json("rush-hour grid.txt -t png"), json!({"files": ["out/grid.png"]}));
}

#[test]
fn notes_above_a_table_are_passed_over_but_a_car_is_not() {
    let read = |above: &str| format!("{above}{HEADER}X,H,1,3,2\nA,V,4,2,2").parse::<Board>().ok();
    assert!(read("").is_some());
    for notes in ["# Saved: 2023-10-13\n# By: me\n", "Details,,Place,,\n", "Cars\n\nAll of them\n"]
    {
        assert_eq!(read(notes), read(""), "{notes}");
    }
    for title in ["Board 7\n\n", "Rush Hour board number 7\n\n"] {
        assert_eq!(read(title), read(""), "{title}");
    }
    for car in ["B,V,5,2,2\n", "B V 5 2 2\n", "B;V;5;2;2\n", "B,V,5,2,2\n\n"] {
        assert_eq!(read(car), None, "{car}");
    }
}

#[test]
fn other_ways_of_writing_a_grid_give_the_same_board() {
    let rows = |cell: fn(char) -> String, between: &str, around: [&str; 2]| -> Vec<String> {
        let row = |row: &[u8]| {
            row.iter().map(|&mark| cell(mark.into())).collect::<Vec<_>>().join(between)
        };
        CARD_38
            .as_bytes()
            .chunks(6)
            .map(|cells| format!("{}{}{}", around[0], row(cells), around[1]))
            .collect()
    };
    let blank_for_empty: fn(char) -> String = |mark| mark.to_string().replace('.', "");
    let plain = rows(String::from, "", ["", ""]);
    for text in [
        plain.join("/"),
        plain.join("\r"),
        plain.join("\n\n"),
        format!("Card38\n\n{}", plain.join("\n")),
        format!("```text\n{}\n```\n", plain.join("\n")),
        format!("{plain:?}"),
        format!("My board\n\n\"{CARD_38}\"\n"),
        rows(String::from, "", ["\t", ""]).join("\n"),
        rows(String::from, ", ", ["", ","]).join("\n"),
        rows(String::from, " ", ["", ""]).join(" / "),
        rows(|mark| mark.to_string().replace('.', "0"), ",", ["", ","]).join("\n"),
        rows(blank_for_empty, "\t", ["", ""]).join("\n"),
        rows(blank_for_empty, ";", ["", ""]).join("\n") + "\n;;;;;\n;;;;;\n",
        format!("Card 38;;;;;\n;;;;;\n{}", rows(blank_for_empty, ";", ["", ""]).join("\n")),
        format!(
            "board = np.array([{}])",
            rows(|mark| format!("'{mark}'"), ", ", ["[", "]"]).join(", ")
        ),
        format!("[{}]", rows(String::from, " ", ["[", "]"]).join("\n ")),
    ] {
        assert_eq!(
            text.parse::<Board>().map_err(|error| error.to_string()),
            Ok(CARD_38.parse().unwrap()),
            "{text}"
        );
    }
}

#[test]
fn a_table_takes_its_size_from_the_option_the_name_or_its_cars() {
    let desk = Desk::new();
    for (name, option, size) in [
        ("a.csv", "", "7x7"),
        ("Rushhour9x9_4.csv", "", "9x9"),
        ("a.csv", "--board-size 8", "8x8"),
        ("a7x8.csv", "--board-size 8x7", "8x7"),
    ] {
        desk.put(name, format!("{HEADER}X,H,1,2,2\nAB,V,7,1,3\n"));
        assert!(
            desk.ok(&format!("rush-hour {name} {option} -t data")).stdout.contains(size),
            "{name} {option}"
        );
    }
}

#[test]
fn a_fault_is_named_with_its_place() {
    let desk = Desk::new();
    for (text, words) in [
        (
            "CC..\nAAC.\n....\n....",
            "car C is split: it starts at row 1, column 1, and has another square at row 2, column 3",
        ),
        (
            ".CC.\nAAC.\n....\n....",
            "car C is bent: it starts at row 1, column 2, and turns at row 2, column 3",
        ),
        ("...B\nAA..\n....\n....", "car B at row 1, column 4 has only one square"),
        ("....\nAA...\n....\n....", "row 2 (line 2, 'AA...') has 5 squares"),
        ("....\nAA?.\n....\n....", "'?' at row 2, column 3"),
        ("1 1 . .\n99 99 . .\n. . . .\n. . . .", "--red"),
        ("..BB\n\n....\nAA..\n....\n....", "title or the top row"),
        ("....\nAA..\n....\n....\n\nsolve it for me", "line 6"),
        ("B,B,,\nA,A,,\nC,,,\nC,,,\n,,,", "--board-size"),
        ("Dear friend,\nhere is my board", "car,orientation,col,row,length"),
        ("", "empty"),
        (&"AA...............\n".repeat(17), "3x3 to 16x16"),
        (
            &format!("{HEADER}X,H,1,3,2\nB,V,2,2,2"),
            "line 3: car B overlaps car X (line 2) at row 3, column 2",
        ),
        (&format!("{HEADER}X,H,0,3,2"), "count from 1"),
        (&format!("{HEADER}X,V,1,3,2"), "make the exit top or bottom (see --exit)"),
        (&format!("{HEADER}X,H,1,3,2\nX,H,1,4,2"), "already on line 2"),
        (&format!("{HEADER}X,H,16,3,2"), "3x3 to 16x16"),
        (&"x".repeat(5_000_000), "limit"),
    ] {
        desk.put("board.txt", text);
        desk.refuses("rush-hour board.txt", 2, words);
    }
    desk.refuses("rush-hour missing.txt", 2, "cannot read missing.txt");
}
