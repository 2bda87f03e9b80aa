//! The pictures that explain: maps, plots and sheets, and how each film is directed.

use image::RgbImage;
use puzzlereel::puzzles::rush_hour::CARD_38;
use serde_json::json;

use crate::support::{Desk, Gif, assert_has, decode_png, psnr};

const EASY: &str = "AA...OP..Q.OPXXQ.OP..Q..B...CCB.RRR.";

/// The left, top, right and bottom of the pixels that are plainly coloured, as shares of the picture.
fn colored_part(picture: &RgbImage) -> [f64; 4] {
    let is_colored =
        |[red, green, blue]: [u8; 3]| red.max(green).max(blue) - red.min(green).min(blue) > 60;
    let (width, height) = picture.dimensions();
    let colored = picture.enumerate_pixels().filter(|(_, _, pixel)| is_colored(pixel.0));
    colored.fold([1.0, 1.0, 0.0, 0.0], |[left, top, right, bottom]: [f64; 4], (x, y, _)| {
        let [x, y] = [f64::from(x) / f64::from(width), f64::from(y) / f64::from(height)];
        [left.min(x), top.min(y), right.max(x), bottom.max(y)]
    })
}

#[test]
fn a_map_counts_its_positions_and_is_the_same_on_any_number_of_threads() {
    let desk = Desk::new();
    assert_has(&desk.json("rush-hour --beside map -o one.png -j 1"), json!({"positions": 4780}));
    desk.ok("rush-hour --beside map -o three.png -j 3 -o a.svg -o a.html");
    assert!(desk.read("one.png") == desk.read("three.png"));
    assert_has(&desk.json("laby-box --beside search"), json!({"positions": 2054, "moves": 62}));
    let words = desk.words("a.svg");
    assert!(
        ["All 4,780 positions", "51 moves to go", "solved"]
            .iter()
            .all(|it| words.contains(&(*it).into()))
    );
}

#[test]
fn a_map_has_a_line_for_each_slide_of_one_square_and_the_solution_walks_them() {
    use puzzlereel::puzzles::sliding::{Map, Question};
    use puzzlereel::puzzles::{Answer, rush_hour};
    let question = Question { map: Some(Map::Flooded), ..Question::default() };
    let report = rush_hour::Report::new(CARD_38.parse().unwrap(), &question).unwrap();
    let map = report.scene(puzzlereel::Theme::DARK).unwrap().panels.remove(0);
    let (graph, trail) = (map.graph.unwrap(), map.trail.unwrap());
    assert_eq!(
        (graph.points.len(), graph.edges.len(), trail.route.point_count()),
        (4780, 14_944, 84)
    );
    assert_eq!([-2.0, -1.0].map(|step| graph.shown.at(step)), [0.0, 14_944.0]);
    let ends = |edge: &puzzlereel::scene::Edge| {
        edge.ends.map(|end| graph.points[end as usize].map(f64::from))
    };
    for pair in trail.route.points().collect::<Vec<_>>().windows(2) {
        assert!(
            graph.edges.iter().map(ends).any(|it| it.contains(&pair[0]) && it.contains(&pair[1]))
        );
    }
}

#[test]
fn every_kind_of_board_has_a_map_or_a_reason() {
    let desk = Desk::new();
    for (board, status) in [
        (".../.AA/...", 0),
        (".../AA./...", 0),
        ("............AA..BB..................", 1),
        ("..B/AAB/..B", 1),
    ] {
        let run = desk.run(&format!(
            "rush-hour {board} --beside search --size 300 -o a.gif -o a.svg -o a.html"
        ));
        assert_eq!(run.status, status, "{board}: {run:?}");
    }
    let open_road = ["AA", "BB", "CC", "DD", "XX", "EE", "FF", "GG", "HH"]
        .map(|car| format!("{car}......."))
        .join("/");
    desk.refuses(&format!("rush-hour {open_road} --beside map"), 2, "more than 600,000 positions");
    desk.refuses("compass --beside map", 2, "for rush-hour and laby-box");
    desk.refuses("rush-hour --beside plot", 2, "for knight");
}

#[test]
fn a_plot_names_the_square_and_no_words_give_the_ending_away() {
    let desk = Desk::new();
    let run = desk.ok("knight --beside plot --step 1240 -o a.svg");
    assert!(run.stderr.contains("Trapped on square 2084") && !run.stdout.contains("2084"));
    let words = desk.words("a.svg");
    for wanted in ["The knight on a spiral", "Step 1,240", "On square 1304", "3,000", "first leap"]
    {
        assert!(words.contains(&wanted.into()), "{wanted} in {words:?}");
    }
    assert!(!words.iter().any(|it| it.contains("rapped") || it.contains("2,016")));
}

#[test]
fn the_knight_is_no_speck_and_has_axes_at_every_step() {
    let desk = Desk::new();
    desk.ok("knight --hide caption,bar -o a.gif");
    let film = Gif::decode(&desk.read("a.gif"));
    for hundredths in (100..1000).step_by(25) {
        let [left, _, right, _] = colored_part(film.at(hundredths));
        assert!(right - left > 0.25, "{} of the width at {hundredths}", right - left);
    }
    for step in [5, 200, 900] {
        desk.ok(&format!("knight --step {step} --hide title,counter,caption -o a.svg"));
        let words = desk.words("a.svg");
        assert!(words.len() > 7 && words.iter().all(|it| it.parse::<i32>().is_ok()), "{words:?}");
    }
}

#[test]
fn the_closing_shot_leaves_a_transparent_background_clear() {
    let desk = Desk::new();
    desk.ok("knight 5 6 --camera follow --background transparent -o a.png");
    let picture = decode_png(&desk.read("a.png")).to_rgba8();
    assert!(picture.pixels().filter(|pixel| pixel[3] < 20).count() > picture.len() / 4 / 2);
}

#[test]
fn a_sheet_has_a_board_for_each_move_and_one_for_the_end() {
    let desk = Desk::new();
    let moves = desk.ok(&format!("rush-hour {EASY} --sheet -o a.svg")).stdout;
    let labels: Vec<String> = moves
        .lines()
        .skip(1)
        .flat_map(|line| line.trim().splitn(2, ' ').map(String::from))
        .collect();
    let words: Vec<String> = desk.words("a.svg").into_iter().filter(|it| it.len() > 1).collect();
    assert_eq!(
        words,
        [
            &["Rush Hour".into(), "8 moves, the fewest possible".into()],
            &labels[..],
            &["Solved".into()]
        ]
        .concat()
    );
    desk.put("run.txt", "1 2\n3 0\n\nup\n1 0\n3 2\n\nleft\n0 1\n3 2\n");
    for puzzle in ["compass", "laby-box", "boards run.txt"] {
        desk.ok(&format!("{puzzle} --sheet"));
    }
    assert_eq!(
        desk.files(),
        ["a.svg", "out/compass.png", "out/laby-box.png", "out/run.png", "run.txt"]
    );
    desk.refuses("rush-hour --sheet -o b.mp4", 2, "--sheet suits none");
    desk.refuses("knight --sheet", 2, "needs a range");
}

#[test]
fn a_range_grows_side_by_side_and_a_list_is_a_worksheet() {
    let desk = Desk::new();
    desk.ok("knight 1-3 1-3 --sheet -o a.svg -o a.gif -o a.png -o a.csv --hide bar");
    let labels = [
        "Knight (1,2)",
        "· 2,016 squares",
        "Camel (1,3)",
        "· 3,723 squares",
        "Zebra (2,3)",
        "· 4,634 squares",
    ];
    assert_eq!(desk.words("a.svg"), [&["Three leapers, three traps"], &labels[..]].concat());
    let film = Gif::decode(&desk.read("a.gif"));
    assert!(
        psnr(film.at(1100), &desk.picture("a.png")) > 35.0
            && psnr(film.at(500), film.at(1100)) < 25.0
    );
    assert_eq!(desk.text("a.csv").lines().count(), 7);

    desk.put("cards.txt", format!("{EASY}\n{CARD_38}\n"));
    desk.ok("rush-hour cards.txt --sheet -o sheet.svg -o sheet.gif --size 400");
    assert!(
        desk.words("sheet.svg")
            .ends_with(&["Board 1", "· 8 moves", "Board 2", "· 51 moves"].map(String::from))
    );
    desk.ok("rush-hour cards.txt --sheet --size 400");
    let film = Gif::decode(&desk.read("sheet.gif"));
    assert!(psnr(film.at(0), &desk.picture("out/cards.png")) > 30.0 && film.hundredths() == 2400);
    desk.refuses("knight 1-90 1-90 --sheet", 2, "at most 1000");
}

#[test]
fn a_car_keeps_its_colour_and_a_poster_has_the_red_car() {
    let desk = Desk::new();
    let count =
        |picture: &RgbImage, color: [u8; 3]| picture.pixels().filter(|it| it.0 == color).count();
    for board in [EASY, CARD_38] {
        desk.ok(&format!("rush-hour {board} --poster -o a.gif"));
        let film = Gif::decode(&desk.read("a.gif"));
        let [red, orange] =
            [[0xef, 0x33, 0x39], [0xf6, 0x94, 0x3f]].map(|it| count(&film.pictures[0], it));
        assert!(red > 2000 && orange > 2000, "{board}: {red} and {orange}");
    }
}

#[test]
fn the_laby_box_fills_its_frame_and_a_story_keeps_clear_of_a_phones_controls() {
    let desk = Desk::new();
    desk.ok("laby-box --size story -o a.png");
    let [left, _, right, _] = colored_part(&desk.picture("a.png"));
    assert!(right - left > 0.74 && (left + right - 1.0).abs() < 0.01, "from {left} to {right}");
    desk.ok("laby-box --size 270x480 -o a.gif");
    for frame in &Gif::decode(&desk.read("a.gif")).pictures {
        let is_covered = |(x, y, _): &(u32, u32, _)| {
            !(48..400).contains(y) || (*y < 380 && !(1..269).contains(x))
        };
        assert!(
            frame
                .enumerate_pixels()
                .filter(is_covered)
                .all(|(_, _, it)| it.0 == [0x0f, 0x12, 0x18])
        );
    }
}

#[test]
fn a_game_is_a_page_and_only_for_puzzles_of_moves() {
    let desk = Desk::new();
    assert!(desk.json("rush-hour --play").get("positions").is_none());
    assert!(desk.text("out/rush-hour.html").contains(r#"data-piece="A""#));
    desk.refuses("knight --play", 2, "--play is for rush-hour, laby-box and compass");
    desk.refuses("compass --play -o a.gif", 2, "--play suits none");
}
