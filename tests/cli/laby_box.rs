//! The Laby Box.

use puzzlereel::Theme;
use puzzlereel::puzzles::laby_box::{LabyBox, Pins, Sliders};
use puzzlereel::puzzles::sliding::Search;
use serde_json::json;

use crate::support::{Desk, assert_has};

const SLIDERS: [&str; 2] = [
    "#######################\n###.....#...#.#.#...###\n#####.#####.#.#.#.#.###\n###.....#.....#...#.###\n#######.#.#########.###\n###.....#.....#.....###\n#######################",
    "#######################\n....#.....#...#.....###\n###.#.###.#.#.#.#.#####\n###.#...#.#.#.#.#...###\n###.###.#.#.#.#####.###\n###.....#...#.......###\n#######################",
];

#[test]
fn known_questions_get_their_answers_and_replay() {
    let desk = Desk::new();
    desk.put("box.txt", SLIDERS.join("\n\n"));
    for (options, expected) in [
        ("", json!({"moves": 62, "squares": 152})),
        (
            "box.txt --start 0,0,1,1,1 --target -2,14,1,1,1 --pins 3,9,15",
            json!({"moves": 62, "squares": 152}),
        ),
        ("--minimize squares", json!({"moves": 64, "squares": 148})),
        ("--target free", json!({"moves": 59})),
        ("--start 0,0,1,3,5", json!({"moves": 30})),
    ] {
        assert_has(&desk.json(&format!("laby-box {options} -o moves.csv")), expected);
        assert_has(
            &desk.json(&format!("laby-box {options} --replay moves.csv")),
            json!({"solved": true, "optimal": true}),
        );
    }
    assert_has(
        &desk.json("laby-box --hardest"),
        json!({"moves": 62, "starts": [[1, 1, 1], [1, 1, 2]]}),
    );
    let words = desk.ok("laby-box -o moves.csv").stdout;
    assert!(desk.text("moves.csv").starts_with("piece,move\npin3,"));
    for wanted in [
        "62 moves",
        "1. Pin 3 down",
        "48 starts with both sliders home, 48 can be solved",
        "not unique",
        "(1,1,1) (1,1,2)",
    ] {
        assert!(words.contains(wanted), "{wanted} in {words}");
    }
}

#[test]
fn a_slider_is_counted_until_it_has_cleared_the_pins() {
    let desk = Desk::new();
    desk.put("box.txt", "#.#\n\n...");
    // The upper is held fast; the lower goes from offset -2 to 2.
    assert_has(
        &desk.json("laby-box box.txt --pins 1 --start 0,0,0 --target free --count"),
        json!({"moves": 1, "squares": 2, "positions": 5}),
    );
    let run = desk.run("laby-box box.txt --pins 1 --start 0,0,0 --target 2,0,0 --json");
    assert_eq!((run.status, &run.json()["solvable"]), (1, &json!(false)));
}

#[test]
fn a_box_too_open_to_flood_is_still_solved() {
    let (desk, open) = (Desk::new(), vec![".".repeat(64); 16].join("\n"));
    desk.put("box.txt", format!("{open}\n\n{open}"));
    assert_has(
        &desk.json(
            "laby-box box.txt --pins 1,2,3,4,5,6 --target 3,9,1,1,1,9,12,15 --memory-limit 50MB",
        ),
        json!({"optimal": true, "moves": 5, "squares": 45}),
    );
}

#[test]
fn a_fault_names_the_pin_and_the_slider() {
    let desk = Desk::new();
    desk.refuses("laby-box --start 0,0,2,1,1", 2, "pin 1 would stand in wood of the upper slider");
    desk.refuses(
        "laby-box --target 0,-1,1,1,1",
        2,
        "pin 1 would stand in wood of the lower slider",
    );
    desk.refuses("laby-box --start 0,0,1", 2, "needs 5 numbers");
    desk.refuses("laby-box --pins 1,2,3,4,5,6,7", 2, "limit is 6");
    desk.put("moves.csv", "piece,move\npin1,1\n");
    desk.refuses(
        "laby-box --replay moves.csv -t data",
        2,
        "move 1 ('pin1' by 1) is illegal: pin 1 would stand in wood",
    );
    for (text, words) in [
        ("###\n#.\n\n###\n#..", "row 1 of the upper"),
        ("###\n#x#\n\n###\n#..", "'x'"),
        ("###\n#..", "not 2"),
        (&format!("{0}\n\n{0}", ".".repeat(65)), "64"),
    ] {
        desk.put("box.txt", text);
        desk.refuses("laby-box box.txt", 2, words);
    }
}

#[test]
fn no_pin_ever_passes_through_wood_and_the_slider_leaves_if_it_can() {
    for (target, leaves) in [("-2,14,1,1,1", true), ("free", true), ("0,0,1,3,5", false)] {
        let laby =
            LabyBox::new(Sliders::default(), Pins::default(), None, Some(target.parse().unwrap()))
                .unwrap();
        let scene =
            laby.scene(laby.solve(&Search::default()).solution().unwrap(), Theme::DARK).unwrap();
        // The case, then the sliders, then the pins.
        let (sliders, pins) = (&scene.sprites[1..3], &scene.sprites[3..6]);
        for step in (0..=40 * scene.pace.end() as u32).map(|part| f64::from(part) / 40.0) {
            for (slider, maze, [x, y]) in (0..2).flat_map(|side| {
                pins.iter().map(move |pin| (&sliders[side], SLIDERS[side], pin.position.at(step)))
            }) {
                for [dx, dy] in [[-0.45, -0.45], [0.45, -0.45], [-0.45, 0.45], [0.45, 0.45]] {
                    let column =
                        usize::try_from((x + dx - slider.position.at(step)[0]).floor() as i32).ok();
                    let cell = column.and_then(|column| {
                        maze.lines().nth((y + dy) as usize).unwrap().chars().nth(column)
                    });
                    assert_ne!(cell, Some('#'), "step {step} to {target}");
                }
            }
        }
        assert_eq!(sliders[1].position.at(scene.pace.end())[0] > 16.0, leaves);
    }
}
