//! The sample outputs in `tests/data`, checked cell for cell on every board.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::Board;
use crate::support::{Desk, assert_has};

const DATA_DIRECTORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data");

fn read_records(table: &str) -> Vec<Vec<String>> {
    let records = csv::Reader::from_reader(table.as_bytes()).into_records();
    records.map(|record| record.unwrap().iter().map(str::to_owned).collect()).collect()
}

/// Replays a `step,row,column,label` table.
fn decode_boards(table: &str, board_count: usize) -> Vec<Board> {
    let mut records = read_records(table).into_iter().peekable();
    let mut rows: BTreeMap<u32, BTreeMap<u32, String>> = BTreeMap::new();
    let decode_board = |step: usize| {
        while let Some(record) = records.next_if(|record| record[0] == step.to_string()) {
            let row = rows.entry(record[1].parse().unwrap()).or_default();
            row.insert(record[2].parse().unwrap(), record[3].trim().into());
        }
        rows.values().map(|row| row.values().cloned().collect()).collect()
    };
    (0..board_count).map(decode_board).collect()
}

fn trim_labels(boards: Value) -> Vec<Board> {
    let mut boards: Vec<Board> = serde_json::from_value(boards).unwrap();
    boards.iter_mut().flatten().flatten().for_each(|label| *label = label.trim().into());
    boards
}

fn check_case(case: &Value) {
    let (desk, file) = (Desk::new(), case["file"].as_str().unwrap());
    let command = format!("{} {DATA_DIRECTORY}/traces/{file}", case["command"].as_str().unwrap());
    let run = desk.run(&format!("{command} --json -o out.csv"));
    assert_eq!(run.status, case["status"], "{file}: {}", run.stderr);
    if let Some(expected) = case["error_names"].as_str() {
        return assert!(run.stderr.contains(expected), "{file}: {}", run.stderr);
    }
    let (answer, table) = (run.json(), desk.text("out.csv"));
    for field in ["boards", "rows", "columns", "layout", "paths"] {
        assert!(case[field].is_null() || case[field] == answer[field], "{file}: {answer}");
    }
    let warnings = answer["warnings"].as_array().unwrap();
    if let Some(points) = case.get("points") {
        let parse_point = |record: &Vec<String>| [1, 2].map(|it| record[it].parse().unwrap());
        let actual: Vec<[f64; 2]> = read_records(&table).iter().map(parse_point).collect();
        assert_eq!(
            actual,
            serde_json::from_value::<Vec<[f64; 2]>>(points.clone()).unwrap(),
            "{file}"
        );
    }
    let Some(board_count) = answer["boards"].as_u64() else { return };
    let warning_lines: Vec<&Value> = warnings.iter().map(|warning| &warning["line"]).collect();
    assert_eq!(warning_lines, Vec::from_iter(case.get("warning_line")), "{file}");
    let boards = decode_boards(&table, board_count as usize);
    if let Some(cells) = case.get("cells") {
        assert_eq!(boards, trim_labels(cells.clone()), "{file}");
    }
    if let Some(last) = case.get("last") {
        assert_eq!(boards.last(), trim_labels(json!([last])).last(), "{file}");
    }
    for (step, caption) in case["captions"].as_array().into_iter().flatten().enumerate() {
        desk.ok(&format!("{command} --step {step} -o a.svg"));
        assert!(desk.words("a.svg").iter().any(|text| text == caption), "{file}, step {step}");
    }
}

#[test]
fn every_case_gives_its_expected_result() {
    let cases = include_str!("../../data/traces/cases.jsonl").lines();
    let cases: Vec<Value> = cases.map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(cases.iter().inspect(|case| check_case(case)).count(), 72);
}

/// The cells of a line of one sample, or `None` if the line is no row.
type RowExtractor = fn(&str) -> Option<Vec<String>>;

fn split_characters(text: &str) -> Option<Vec<String>> {
    let is_row = !text.is_empty() && !text.contains(char::is_lowercase)
        || text.contains(['v', '^']) && text.len() == 4;
    is_row.then(|| text.chars().map(|character| character.to_string().trim().into()).collect())
}

fn split_fields(text: &str) -> Option<Vec<String>> {
    let fields = text.split([' ', ',', '[', ']']).filter(|field| !field.is_empty());
    let fields: Vec<String> = fields.map(str::to_owned).collect();
    (fields.len() > 2 && fields.iter().all(|field| field.len() <= 2)).then_some(fields)
}

#[test]
fn every_printed_sample_gives_all_its_boards() {
    let desk = Desk::new();
    let strip_codes: RowExtractor = |text| {
        let codes = ["\x1b[2J", "\x1b[H", "\x1b[41m", "\x1b[0m"];
        split_characters(&codes.iter().fold(text.to_owned(), |text, code| text.replace(code, "")))
    };
    let pad_row: RowExtractor =
        |text| split_characters(text).and(split_characters(&format!("{text:9}")));
    let unframe: RowExtractor =
        |text| split_fields(text.get(4..15).filter(|_| text.contains('|'))?);
    let unwrap_json: RowExtractor = |text| split_fields(text.split(['"', ':']).nth(3)?);
    // The third number is how many printed boards precede the first step.
    let samples: [(&str, [usize; 4], &str, RowExtractor); 20] = [
        ("fifteen.txt", [25, 4, 4, 1], "slide", split_fields),
        ("eight-numpy.txt --skip 2", [15, 3, 3, 2], "slide", split_fields),
        ("eight-numpy.txt --skip 0", [17, 3, 3, 0], "slide", split_fields),
        ("eight-numpy.txt", [15, 3, 3, 2], "slide", split_fields),
        ("eight-one-line.txt --shape 3x3", [10, 3, 3, 0], "slide", split_fields),
        ("eight-one-line.txt", [10, 3, 3, 0], "slide", split_fields),
        ("cars-run-together.csv --shape 6x6", [9, 6, 6, 0], "slide", split_fields),
        ("cars-run-together.csv", [9, 6, 6, 0], "slide", split_fields),
        ("cars-framed.txt", [9, 6, 6, 0], "slide", unframe),
        ("sokoban.txt", [24, 6, 9, 0], "slide", pad_row),
        ("robot-lists.txt", [9, 6, 8, 0], "slide", split_fields),
        ("lake-colour.txt", [7, 4, 4, 0], "slide", strip_codes),
        ("exact.jsonl", [7, 3, 3, 0], "slide", unwrap_json),
        ("klotski.txt", [31, 5, 4, 0], "slide", split_characters),
        ("wide-boxes.txt", [9, 6, 16, 0], "slide", split_characters),
        ("life.txt", [30, 12, 16, 0], "change", split_fields),
        ("sudoku.txt", [21, 9, 9, 0], "change", split_fields),
        ("queens.txt", [31, 6, 6, 0], "slide", split_fields),
        ("maze-terminal.txt", [45, 11, 11, 0], "change", strip_codes),
        ("emoji.txt", [8, 6, 8, 0], "change", split_characters),
    ];
    for (arguments, [boards, rows, columns, skip_count], motion, extract_row) in samples {
        let answer = desk.json(&format!(
            "boards {DATA_DIRECTORY}/printed/{arguments} --size 120 -o a.csv -o a.gif"
        ));
        assert_has(
            &answer,
            json!({"boards": boards, "rows": rows, "columns": columns, "motion": motion}),
        );
        let path = format!("{DATA_DIRECTORY}/printed/{}", arguments.split(' ').next().unwrap());
        let text = std::fs::read_to_string(path).unwrap();
        let expected =
            text.lines().filter_map(extract_row).flatten().skip(skip_count * rows * columns);
        let actual = decode_boards(&desk.text("a.csv"), boards).concat().concat();
        assert_eq!(actual, expected.collect::<Vec<_>>(), "{arguments}");
    }
    let run = desk.ok(&format!("boards {DATA_DIRECTORY}/printed/fifteen.txt -t data"));
    assert_eq!(
        (run.stdout.as_str(), run.stderr.as_str()),
        ("25 boards of 4x4, from line 9 to line 156\n", "")
    );
}
