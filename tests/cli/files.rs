//! What is replaced, what is left alone, and that all that was asked for is written.

use serde_json::json;

use crate::support::{Desk, assert_has};

#[test]
fn only_an_index_of_ours_is_replaced() {
    let desk = Desk::new();
    desk.put("index.html", "<!doctype html><title>My puzzlereel films</title>");
    for command in ["demo --no-video", "knight 1 2-3 html"] {
        desk.refuses(&format!("{command} --out-dir ."), 2, "index.html is not an index that");
    }
    assert!(desk.text("index.html").contains("My puzzlereel films"));
    desk.put("index.html", include_str!("../data/index-0.1.html"));
    for last in [3, 4] {
        desk.ok(&format!("knight 1 2-{last} html --out-dir ."));
        assert!(desk.text("index.html").contains(&format!("knightPath-1-{last}")));
    }
}

#[test]
fn a_shorter_run_of_frames_replaces_the_longer_one_whole() {
    let desk = Desk::new();
    let film = |frames: u32| {
        desk.ok(&format!("compass --size 64 --fps {frames} --duration 1 -o f/%02d.png"))
    };
    film(9);
    desk.ok("compass --size 64 -o f/07.png");
    desk.put("f/8.png", desk.read("f/08.png"));
    assert!(film(3).stderr.contains("kept f/07.png: numbered past the last frame"));
    assert_eq!(desk.files(), ["f/01.png", "f/02.png", "f/03.png", "f/07.png", "f/8.png"]);
}

#[test]
fn frames_of_an_overlapping_pattern_are_kept() {
    let desk = Desk::new();
    for pattern in ["é1%02d.png", "é%02d.png", "é%d.png"] {
        desk.ok(&format!("compass --size 64 --fps 2 --duration 1 -o {pattern}"));
    }
    assert_eq!(desk.files(), ["é01.png", "é02.png", "é1.png", "é101.png", "é102.png", "é2.png"]);
}

#[test]
fn a_read_only_file_is_neither_replaced_nor_removed() {
    let desk = Desk::new();
    let set_read_only = |name: &str| {
        let mut permissions = desk.path(name).metadata().unwrap().permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(desk.path(name), permissions).unwrap();
    };
    for (name, command) in [("a.gif", "compass -o a.gif"), ("a.csv", "knight 1 2-3 -o a.csv")] {
        desk.put(name, "older");
        set_read_only(name);
        desk.refuses(command, 3, "read-only");
        assert_eq!(desk.text(name), "older");
    }
    let frames = "compass --size 64 --duration 1 -o %d.png --fps";
    desk.ok(&format!("{frames} 3"));
    set_read_only("3.png");
    desk.refuses(&format!("{frames} 4"), 3, "3.png: the file is read-only");
    assert!(desk.ok(&format!("{frames} 2")).stderr.contains("kept 3.png"));
    assert_eq!(desk.files(), ["1.png", "2.png", "3.png", "a.csv", "a.gif"]);
}

#[test]
fn a_fault_in_the_picture_keeps_the_answer() {
    let run = Desk::new().run("rush-hour --step 52 -t png --json");
    assert!(run.status == 2 && run.stderr.contains("--step"), "{run:?}");
    assert_has(&run.json(), json!({"moves": 51}));
}

#[test]
fn a_type_is_written_unless_a_named_file_has_its_extension() {
    for (words, files) in [
        ("mp4 -o x.gif", &["out/knightPath-1-2.mp4", "x.gif"][..]),
        ("animgif -o x.GIF", &["x.GIF"]),
        ("html -o x.htm", &["x.htm"]),
        ("svg -o - -o x.png", &["x.png"]),
    ] {
        let desk = Desk::new();
        desk.ok(&format!("knight 1 2 --size 64 {words}"));
        assert_eq!(desk.files(), files);
    }
}

#[test]
fn no_request_is_dropped_or_rewritten() {
    let desk = Desk::new();
    desk.refuses("knight html --fps 10", 2, "--fps suits none");
    desk.refuses("knight png --bare --title Mine", 2, "--title with --bare suits none");
    desk.refuses("knight -o %d.png --open", 2, "--open");
    desk.refuses("rush-hour --titel", 2, "--titel");
    desk.ok("knight html --fps 10 --speed 20");
    assert!(
        desk.ok("knight -o a.png --out-dir there").stderr.contains("nothing goes into --out-dir")
    );
    desk.ok("rush-hour ---AA---- --title ---XX---- -o a.html");
    assert!(desk.text("a.html").contains("<title>---XX----</title>"));
}

#[test]
fn a_puzzle_without_a_solution_still_gets_its_picture() {
    let desk = Desk::new();
    desk.put("box.txt", "#.#\n\n...");
    for puzzle in [
        "rush-hour .../AA#/...",
        "laby-box box.txt --pins 1 --start 0,0,0 --target 2,0,0",
        "compass --inner 0 --middle 0 --outer 0 --marks-inner 2 --marks-middle 1 --marks-outer 1 -a inner -b middle -c outer",
    ] {
        desk.put("a.svg", "older");
        let run = desk.run(&format!("{puzzle} --size 200 -o a.svg -o a.gif -o a.mp4 -o a.html"));
        assert_eq!((run.status, run.stderr.matches("wrote").count()), (1, 4), "{run:?}");
        assert!(desk.text("a.svg").contains("It has no solution"));
    }
}
