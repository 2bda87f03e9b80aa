//! Lists, ranges and the demo.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use puzzlereel::puzzles::rush_hour::CARD_38;
use serde_json::json;

use crate::support::{Desk, PROGRAM, assert_has};

const LIST: &str = "08 BBoooOPooQoOPAAQoOPooQooCoooDDCoRRRo 1247\n\n............AA..BB..................\n.CC...AAC...........................\n";

#[test]
fn a_list_goes_on_past_bad_rows_and_exits_with_the_worst() {
    let desk = Desk::new();
    desk.put("boards.txt", format!("{LIST}=1+1\n{CARD_38}\n"));
    let run = desk.run("rush-hour boards.txt --json -o answers.csv");
    let expected = [
        json!({"line": 1, "moves": 8}),
        json!({"line": 3, "solvable": false}),
        json!({"line": 4}),
        json!({"line": 5}),
        json!({"line": 6, "moves": 51}),
    ];
    assert_eq!((run.status, run.lines().len()), (2, expected.len()));
    run.lines().iter().zip(expected).for_each(|(line, expected)| assert_has(line, expected));
    assert!(
        run.lines()[2]["error"].as_str().unwrap().starts_with("car C is bent")
            && run.stderr.contains("line 4: car C is bent")
    );
    let rows = "1,BBoooOPooQoOPAAQoOPooQooCoooDDCoRRRo,true,true,8,16\n3,............AA..BB..................,false,,,\n4,,,,,\n5,,,,,";
    assert_eq!(
        desk.text("answers.csv"),
        format!("line,board,solvable,optimal,moves,squares\n{rows}\n6,{CARD_38},true,true,51,83\n")
    );
}

#[test]
fn a_list_is_answered_in_order_and_before_its_input_ends() {
    let desk = Desk::new();
    let mut child = desk
        .tool(PROGRAM, "rush-hour - -j 5")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    input.write_all(format!("{CARD_38}\n.../AA./...\n").repeat(150).as_bytes()).unwrap();
    for line in 1..=300 {
        assert!(
            answers
                .next()
                .unwrap()
                .unwrap()
                .starts_with(&format!("Line {line}: Rush Hour, {}", ["3x3", "6x6"][line % 2]))
        );
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_family_gets_a_file_each_and_pages_get_an_index() {
    let desk = Desk::new();
    desk.put("boards.txt", LIST);
    assert_eq!(desk.run("rush-hour boards.txt -t html").status, 2);
    desk.ok("knight 1 2-3 animgif --size 100 --out-dir gifs");
    let expected = [
        "boards.txt",
        "gifs/knightPath-1-2.anim.gif",
        "gifs/knightPath-1-3.anim.gif",
        "out/boards-1.html",
        "out/boards-3.html",
        "out/index.html",
        "out/thumbnails/boards-1.png",
        "out/thumbnails/boards-3.png",
    ];
    assert_eq!(desk.files(), expected);
}

#[test]
fn the_demo_makes_video_only_if_ffmpeg_is_there() {
    for (ffmpeg, endings) in
        [("ffmpeg", &["anim.gif", "html", "mp4"][..]), ("no-such-ffmpeg", &["anim.gif", "html"])]
    {
        let desk = Desk::new();
        desk.ok(&format!("demo --size 200 --ffmpeg {ffmpeg}"));
        let names = ["compass", "knightPath-1-2", "laby-box", "rush-hour"]
            .iter()
            .flat_map(|name| endings.iter().map(move |ending| format!("{name}.{ending}")));
        let others = ["boards", "knight-rule", "leapers", "rush-hour-map"]
            .iter()
            .flat_map(|name| endings[..2].iter().map(move |ending| format!("{name}.{ending}")));
        let (index, names) = (desk.text("out/index.html"), names.chain(others).collect::<Vec<_>>());
        assert!(names.iter().all(|name| index.contains(&format!("href=\"{name}\""))
            && !desk.read(&format!("out/{name}")).is_empty()));
        assert_eq!(desk.files().len(), names.len() + 1);
    }
}
