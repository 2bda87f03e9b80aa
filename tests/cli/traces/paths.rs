//! `path`: the notations of points.

use puzzlereel::puzzles::Answer;
use puzzlereel::trace::path::{Hints, Report};
use serde_json::json;

use crate::support::Desk;

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/printed");

#[test]
fn every_form_of_a_path_gives_the_same_points() {
    let desk = Desk::new();
    let points = |input: &str| {
        desk.ok(&format!("path {input} -o a.csv -o a.gif -o a.html --size 120"));
        desk.text("a.csv")
    };
    let tour = points(&format!("{SAMPLES}/tour-board.txt"));
    assert!(tour.starts_with("step,x,y\n1,0,7\n2,2,6\n") && tour.lines().count() == 65);
    assert_eq!(
        ["tour-squares.txt", "tour-tuples.txt"].map(|name| points(&format!("{SAMPLES}/{name}"))),
        [tour.clone(), tour]
    );
    desk.ok("knight 3 4 -o knight.csv");
    let antelope = points("knight.csv");
    assert!(
        points(&format!("{SAMPLES}/antelope.csv")) == antelope
            && points(&format!("{SAMPLES}/antelope-b-file.txt --board spiral")) == antelope
    );
    assert_eq!(
        desk.json("path knight.csv"),
        json!({"puzzle": "path", "length": 1888, "x_diam": 64, "y_diam": 60, "warnings": []})
    );
    for (text, option, expected) in [
        ("row col\n0 1\n2 0\n", "", "1,1,2\n2,0,0\n"),
        (
            "Start: (9, 9)\nPath: (0.1,0.2) -> (0.3,-7) -> (1e2,0)\nFound it",
            "",
            "1,0.1,0.2\n2,0.3,-7\n3,100,0\n",
        ),
        ("1. A1 2. Nb3.", "", "1,0,0\n2,1,2\n"),
        ("0, 1, 2", "--board spiral", "1,0,0\n2,1,0\n3,1,1\n"),
        ("5 5\n", "", "1,5,5\n"),
        ("x,y\n１,２\n−3,4.5\n", "", "1,1,2\n2,-3,4.5\n"),
        ("0 1 0\n0 0 2\n3 0 0", "", "1,1,2\n2,2,1\n3,0,0\n"),
    ] {
        desk.put("in.txt", text);
        assert_eq!(points(&format!("in.txt {option}")), format!("step,x,y\n{expected}"), "{text}");
    }
    for (text, words) in [
        ("1,2\n3,x\n5,6", "line 2"),
        ("1,2\n3,(4)\n5,6", "line 2"),
        ("1,2\nnan,nan\n5,6", "line 2"),
        ("[[0 0]\n [1 2]\n ...\n [5 5]]", "line 3: values were left out"),
        ("    x   y\n0   1   2\n..  ..  ..\n99  5   6\n", "line 3: values were left out"),
        ("x = [0, 1, 2, 3]\ny = [5, 6, 4, 2]\n", "A path is one of"),
        ("x,y\n1,2\n(3),4\n", "line 3"),
        ("x,y\nabout 1,2\n3,4\n", "line 2"),
        ("x,y\n1,2\n#DIV/0!,4\n", "line 3"),
        ("1 2 3\n4 5 9\n", "lacks 6"),
        ("1\n10\n3\n", "--board"),
        ("", "empty"),
    ] {
        desk.put("in.txt", text);
        desk.refuses("path in.txt", 2, words);
    }
}

#[test]
fn points_are_found_in_any_text() {
    for (text, warning_count) in [
        ("Start: (0, 0)\nStep 1: (1, 2)\nGoal: (3, 3)", 0),
        ("Start: (0, 0)\nGoal: (3, 3)\n(0, 0)\n(1, 2)\n(3, 3)", 1),
        ("Move 1: (0, 0) -> (1, 2)\nMove 2: (1, 2) -> (3, 3)", 0),
        ("a1-b3 b3-d4", 0),
        ("at x=0 y=0, cost 5\nat x=1 y=2, cost 6\nat x=3 y=3, cost 7", 0),
        ("INFO:root:visit 0,0\nINFO:root:visit 1,2\nINFO:root:visit 3,3", 0),
        ("[{\"x\": 0, \"y\": 0}, {\"y\": 2, \"x\": 1}, {\"x\": 3, \"y\": 3}]", 0),
        ("[Point(x=0, y=0), Point(x=1, y=2),\n Point(x=3, y=3)]", 0),
        ("[[0 0]\n [1 2]\n [3 3]]", 0),
        ("[(np.int64(0), np.int64(0)), (np.int64(1), np.int64(2)), (3, 3)]", 0),
        ("Grid size: (8, 8)\nPath: (0,0) (1,2)\n(3,3)", 1),
        ("walls = [(5, 5), (6, 6), (7, 7), (8, 8)]\nroute = [(0, 0), (1, 2), (3, 3)]", 1),
        ("{\"visited\": [[9, 9], [8, 8], [7, 7]], \"path\": [[0, 0], [1, 2], [3, 3]]}", 1),
        ("Visited:\n5 5\n6 6\n7 7\nPath:\n0 0\n1 2\n3 3", 1),
        ("Path: (0, 0), (1, 2)\nPath: (0, 0), (1, 2), (3, 3)", 1),
        ("   x  y\n0  0  0\n1  1  2\n2  3  3", 0),
        ("0,0\n1,2\n3,3\n4,", 1),
        ("Searching from (0,0) to (3,3)\n(0,0)\n(1,2)\n(3,3)", 1),
        ("0/2, 0\n1, 4/2\n3, 3", 0),
        ("[(0, 0), (Fraction(3, 3), Fraction(4, 2)), (3, 3)]", 0),
    ] {
        let report = Report::read(text.as_bytes(), &Hints::default())
            .unwrap_or_else(|it| panic!("{text}: {it}"));
        let actual = (Vec::from_iter(report.points()), report.get_warnings().len());
        assert_eq!(actual, (vec![[0.0, 0.0], [1.0, 2.0], [3.0, 3.0]], warning_count), "{text}");
    }
}

#[test]
fn coordinates_keep_their_digits() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut get_coordinate = || f64::from(random.i32(-1_000_000..1_000_000)) / 1000.0;
    let points: Vec<[f64; 2]> = (0..5000).map(|_| [get_coordinate(), get_coordinate()]).collect();
    let text: String = points.iter().map(|[x, y]| format!("{x} {y}\n")).collect();
    let report = Report::read(text.as_bytes(), &Hints::default()).unwrap();
    assert!(report.points().eq(points));
}
