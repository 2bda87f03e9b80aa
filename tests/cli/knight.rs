//! Leapers: the answers, the words and the file names.

use std::collections::HashSet;

use proptest::prelude::*;
use puzzlereel::puzzles::leaper::{Board, Leaper, Rules};
use serde_json::json;

use crate::support::{Desk, Gif, assert_has, seeded};

#[test]
fn the_answer_line_and_the_json_are_to_the_letter() {
    let desk = Desk::new();
    assert_eq!(
        desk.ok("knight data").stdout,
        "Knight path of shape (1,2) , Length = 2016 , xDiam = 55 , yDiam = 56 , Density = 0.65455\n"
    );
    let expected = r#"{"puzzle":"knight","leaper":[1,2],"trapped":true,"length":2016,"last":2084,"highest":3199,"x_diam":55,"y_diam":56,"density":0.6545454545454545}"#;
    assert_eq!(desk.ok("knight --json").stdout.trim_end(), expected);
    assert!(
        desk.ok("knight data --max-steps 1")
            .stdout
            .ends_with("Length = 1 , xDiam = 0 , yDiam = 0 , Density = n/a , not trapped\n")
    );
    assert_eq!(desk.files(), [""; 0]);
}

#[test]
fn known_paths_end_where_they_should() {
    let desk = Desk::new();
    for (arguments, length, last) in [
        ("2 1", 2016, 2084),
        ("2 4", 2016, 8399),
        ("17 23", 9091, 12589),
        ("1 1000", 25_044_590, 19_555_510),
        ("--board diagonal", 2402, 1378),
        ("--start 76", 263, 150),
        ("--start 11509", 21346, 23134),
        ("--max-steps 2016", 2016, 2084),
    ] {
        assert_has(
            &desk.json(&format!("knight {arguments}")),
            json!({"length": length, "last": last, "trapped": true}),
        );
    }
    for endless in ["1 1", "0 3", "700 700"] {
        assert_has(
            &desk.json(&format!("knight {endless}")),
            json!({"length": 10000, "trapped": false}),
        );
    }
}

#[test]
fn leapers_match_the_reference_table() {
    let desk = Desk::new();
    let reference = include_str!("../data/leapers-to-100.csv");
    let parse_sides = |row: &str| -> Vec<u32> {
        row.split(',').take(2).map(|side| side.parse().unwrap()).collect()
    };
    // The benchmark checks every pair to 100, which takes a minute in this build.
    for (long_sides, ranges) in [(1..=60, "1-60 1-60"), (100..=100, "1-99 100")] {
        desk.ok(&format!("knight {ranges} -o all.csv"));
        let table = desk.text("all.csv");
        assert!(table.starts_with("a,b,length,last,highest,x_diam,y_diam,trapped\n"));
        let rows = table.lines().skip(1).map(|row| row.strip_suffix(",true").unwrap());
        let (actual, mirrored): (Vec<_>, Vec<_>) =
            rows.partition(|row| parse_sides(row).is_sorted());
        let is_in_range = |row: &&str| long_sides.contains(&parse_sides(row)[1]);
        assert_eq!(actual, reference.lines().skip(1).filter(is_in_range).collect::<Vec<_>>());
        assert_eq!(mirrored.len(), if long_sides.contains(&1) { actual.len() } else { 0 });
    }
}

#[test]
fn a_range_runs_x_first_and_says_what_it_left_out() {
    let run = Desk::new().ok("knight 1-3 1-4 --json");
    let leapers: Vec<_> = run.lines().iter().map(|line| line["leaper"].clone()).collect();
    assert_eq!(
        json!(leapers),
        json!([[1, 2], [1, 3], [1, 4], [2, 1], [2, 3], [3, 1], [3, 2], [3, 4]])
    );
    assert!(run.stderr.contains("left out 4 pairs"), "{run:?}");
}

#[test]
fn it_steps_back_from_each_trap_that_it_may_escape() {
    let desk = Desk::new();
    assert_has(
        &desk.json("knight --escapes 5"),
        json!({"traps": [2084, 2720, 3325, 3753, 7776, 5632], "last": 5632}),
    );
    assert_has(&desk.json("knight --escapes 0"), json!({"traps": [2084], "length": 2016}));
    assert_has(&desk.json("knight --escapes 1 -o a.csv -o a.svg"), json!({"length": 2984}));
    assert!(
        !desk.text("a.csv").contains(",2084,")
            && desk.words("a.svg").contains(&"Trapped on square 2720, after 1 escape".into())
    );
    let both = desk.ok("knight 1-2 1-2 --escapes 3 --json").lines();
    assert_eq!(both.iter().map(|line| &line["length"]).collect::<Vec<_>>(), [3373, 3373]);
    desk.ok("knight --escapes 300 --camera follow --size 200 -o a.gif");
}

#[test]
fn a_range_of_starts_names_each_and_maps_them_on_the_board() {
    let desk = Desk::new();
    let lines = desk.ok("knight --start 1-8 --json -t html -o starts.csv").lines();
    let lengths = [2016, 880, 2741, 857, 2741, 857, 2741, 3611];
    for (line, (start, length)) in lines.iter().zip((1..).zip(lengths)) {
        let file = format!("out/knightPath-1-2-start-{start}.html");
        assert_has(line, json!({"start": start, "length": length, "files": [file]}));
    }
    let (table, index) = (desk.text("starts.csv"), desk.text("out/index.html"));
    assert!(
        table.starts_with("a,b,length,last,highest,x_diam,y_diam,trapped,start\n")
            && table.ends_with(",true,8\n")
    );
    assert!(
        lines.len() == 8
            && index.contains("From square 8, 3,611 squares")
            && index.contains("from each first square")
    );
    desk.refuses("knight --start 8-1", 2, "runs backward");
}

#[test]
fn each_type_has_its_file_name() {
    let desk = Desk::new();
    for kind in ["animgif scatter", "gif", "png", "svg", "html line", "mp4", "avi"] {
        let run = desk.ok(&format!("knight 1 2 {kind} --size 160"));
        assert_eq!(run.stderr.contains("animgif"), kind == "gif", "{run:?}");
    }
    let endings = ["anim.gif", "avi", "gif", "html", "mp4", "png", "svg"];
    assert_eq!(desk.files(), endings.map(|ending| format!("out/knightPath-1-2.{ending}")));
    assert_eq!(Gif::decode(&desk.read("out/knightPath-1-2.gif")).pictures.len(), 1);
}

#[test]
fn the_steps_come_as_csv() {
    let desk = Desk::new();
    for (board, opening, last) in [
        ("spiral", [1, 10, 3, 6, 9, 4, 7, 2], "2016,2084,10,23"),
        ("diagonal", [1, 8, 6, 2, 12, 9, 4, 3], "2402,1378,0,51"),
    ] {
        assert_has(
            &desk.json(&format!("knight --board {board} -o steps.csv")),
            json!({"files": ["steps.csv"]}),
        );
        let table = desk.text("steps.csv");
        assert!(table.starts_with("step,number,x,y\n1,1,0,0\n"));
        let numbers: Vec<u32> = table
            .lines()
            .skip(1)
            .take(8)
            .map(|row| row.split(',').nth(1).unwrap().parse().unwrap())
            .collect();
        assert_eq!((numbers.as_slice(), table.lines().last()), (opening.as_slice(), Some(last)));
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn escapes_agree_with_plain_backtracking(a in 1..3_i32, b in 2..5_i32, start in 1..500_u32, escapes in 0..40_u32) {
        let (board, most) = (Board::Spiral, 60_000);
        let path = Leaper::new(a as u32, b as u32).unwrap().walk(Rules { board, start, max_steps: Some(most), escapes: Some(escapes) }).unwrap();
        let number = |square| board.numbering().number(square).unwrap();
        let (mut way, mut traps) = (vec![board.square(start).unwrap()], Vec::new());
        let mut visited = HashSet::from([way[0]]);
        while let Some(&[x, y]) = way.last().filter(|_| traps.len() <= escapes as usize) {
            let leaps = [(a, b), (b, a)].into_iter().flat_map(|(dx, dy)| [[x + dx, y + dy], [x - dx, y + dy], [x + dx, y - dy], [x - dx, y - dy]]);
            match leaps.filter(|square| !visited.contains(square)).min_by_key(|&square| number(square)) {
                Some(_) if way.len() as u64 == most => break,
                Some(next) => way.extend(visited.insert(next).then_some(next)),
                None => {
                    traps.push(number([x, y]));
                    way.pop_if(|_| traps.len() <= escapes as usize);
                }
            }
        }
        prop_assert_eq!(path.traps(), traps);
        prop_assert!(path.squares().map(|(_, square)| square).eq(way));
    }

    #[test]
    fn every_leap_goes_to_the_lowest_free_square(a in 0..14_i32, b in 1..40_i32, start in 1..40_000_u32, diagonal: bool) {
        let board = if diagonal { Board::Diagonal } else { Board::Spiral };
        let path = Leaper::new(a as u32, b as u32).unwrap().walk(Rules { board, start, max_steps: Some(3000), escapes: None }).unwrap();
        let squares: Vec<_> = path.squares().collect();
        prop_assert_eq!(squares[0].0, u64::from(start));
        let mut visited = HashSet::new();
        for (index, &(_, [x, y])) in squares.iter().enumerate() {
            visited.insert([x, y]);
            let leaps = [(a, b), (b, a)].into_iter().flat_map(|(dx, dy)| [[x + dx, y + dy], [x - dx, y + dy], [x + dx, y - dy], [x - dx, y - dy]]);
            let lowest = leaps.filter(|square| !visited.contains(square)).filter_map(|square| Some((board.numbering().number(square)?, square))).min();
            match squares.get(index + 1) {
                Some(&next) => prop_assert_eq!(lowest, Some(next)),
                None => prop_assert_eq!(lowest.is_none(), path.summary.trapped),
            }
        }
        prop_assert_eq!(Some(path.summary.highest), squares.iter().map(|square| square.0).max());
    }
}
