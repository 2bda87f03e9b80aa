//! What has no baseline: whole commands, growth with the work, and every puzzle in every format.

use std::fs::File;
use std::time::Instant;

use puzzlereel::output::Size;
use puzzlereel::puzzles::compass::Compass;
use puzzlereel::puzzles::laby_box::LabyBox;
use puzzlereel::puzzles::leaper::{Camera, Leaper, Look, Rules, Style};
use puzzlereel::puzzles::rush_hour::Board;
use puzzlereel::puzzles::sliding::{Map, Question, Search};
use puzzlereel::puzzles::{Answer, rush_hour};
use puzzlereel::trace::{boards, path};
use puzzlereel::{Options, Output, Scene, Theme};

use crate::printed::{life, random_walk};
use crate::timing::{Bench, Timed, heading, kilobytes, ratio, row, time};

pub fn commands(bench: &Bench) {
    heading("Whole commands", &["Command", "Time"]);
    for command in [
        "compass -t data",
        "laby-box -t data",
        "rush-hour -t data",
        "demo --no-video",
        "knight 1-20 1-20 -t html",
        "knight 1-8 1-8 -t animgif",
    ] {
        row(&[format!("`{command}`"), time(bench.median(&format!("$PZ {command}")).seconds)]);
    }
    heading(
        "`knight 1 22 --size 1080p --max-size 500KB`",
        &["Format", "Time", "Without the cap", "Ratio", "Size", "Given up"],
    );
    for name in ["film.gif", "film.mp4"] {
        let [free, capped] = ["", "--max-size 500KB"]
            .map(|cap| bench.median(&format!("$PZ knight 1 22 --size 1080p {cap} -o {name}")));
        assert!(bench.bytes(name) <= 500_000.0);
        let losses =
            capped.stderr.split_once("gave up ").map_or("nothing", |(_, losses)| losses.trim());
        row(&[
            name[5..].to_uppercase(),
            time(capped.seconds),
            time(free.seconds),
            ratio(capped.seconds / free.seconds),
            kilobytes(bench.bytes(name)),
            losses.into(),
        ]);
    }
}

pub fn growth(bench: &Bench) {
    heading(
        "Ten times the work",
        &["Command", "Then with", "Time", "Then", "Ratio", "Our memory", "Then"],
    );
    let card = format!("{}\n", rush_hour::CARD_38);
    for rows in [2000, 20_000] {
        std::fs::write(bench.path(&format!("{rows}.txt")), card.repeat(rows)).unwrap();
    }
    for (command, small, large) in [
        ("knight 1 22 --size 1080p -o a.gif", "--duration 12", "--duration 120"),
        ("knight 1 22 -o a.mp4", "--duration 12", "--duration 120"),
        (
            "knight --camera follow --background transparent -o a.mov",
            "--duration 1",
            "--duration 10",
        ),
        ("laby-box --size 1080p -o a.gif", "--duration 12", "--duration 120"),
        ("knight --camera follow --size 1080p -o a.gif", "--duration 12", "--duration 120"),
        ("knight 1 1000 -o a.mp4", "--max-steps 2504459", "--max-steps 25044590"),
        ("rush-hour", "2000.txt", "20000.txt"),
    ] {
        let [(before, memory), (after, more_memory)] =
            [small, large].map(|extra| bench.with_memory(&format!("{command} {extra}")));
        let mut cells = vec![
            format!("`{command} {small}`"),
            format!("`{large}`"),
            time(before.seconds),
            time(after.seconds),
            ratio(after.seconds / before.seconds),
        ];
        cells.extend([memory, more_memory].map(|megabytes| format!("{megabytes:.0} MB")));
        row(&cells);
    }
}

fn leaper(a: u32, b: u32, look: Look) -> Scene {
    Leaper::new(a, b).unwrap().walk(Rules::default()).unwrap().scene(look, Theme::DARK)
}

/// A command, and the same work through the library.
type Case = (&'static str, fn(&Bench) -> Scene);

const CASES: [Case; 10] = [
    ("knight 3 7", |_| leaper(3, 7, Look::default())),
    ("knight 2 29 scatter", |_| leaper(2, 29, Look { style: Style::Scatter, ..Look::default() })),
    ("knight 8 71", |_| leaper(8, 71, Look::default())),
    ("knight 2 5 --camera follow", |_| {
        leaper(2, 5, Look { camera: Camera::Follow, ..Look::default() })
    }),
    ("rush-hour IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM", |_| {
        let board: Board = "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM".parse().unwrap();
        board.scene(board.solve(&Search::default()).solution().unwrap(), Theme::DARK).unwrap()
    }),
    ("compass", |_| Compass::default().scene(Compass::default().solve().unwrap(), Theme::DARK)),
    ("laby-box", |_| {
        LabyBox::default()
            .scene(LabyBox::default().solve(&Search::default()).solution().unwrap(), Theme::DARK)
            .unwrap()
    }),
    ("rush-hour IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM --beside map", |_| {
        let question = Question { map: Some(Map::Whole), ..Question::default() };
        let board = "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM".parse().unwrap();
        rush_hour::Report::new(board, &question).unwrap().scene(Theme::DARK).unwrap()
    }),
    ("boards life.txt", |bench| {
        let hints = boards::Hints { title: "life".into(), ..Default::default() };
        let file = File::open(bench.path("life.txt")).unwrap();
        boards::Report::read(file, &hints).unwrap().scene(Theme::DARK).unwrap()
    }),
    ("path walk.txt", |bench| {
        let hints = path::Hints { title: "walk".into(), ..Default::default() };
        let file = File::open(bench.path("walk.txt")).unwrap();
        path::Report::read(file, &hints).unwrap().scene(Theme::DARK).unwrap()
    }),
];

pub fn matrix(bench: &Bench) {
    let outputs = [
        ("gif", "320"),
        ("gif", "1080p"),
        ("gif", "4k"),
        ("mp4", "320"),
        ("mp4", "1080p"),
        ("mp4", "4k"),
        ("webm", "720p"),
        ("mov", "320"),
        ("png", "4k"),
        ("svg", "1080p"),
        ("anim.svg", "1080p"),
        ("pdf", "1080p"),
        ("html", "720p"),
    ];
    std::fs::write(bench.path("life.txt"), life(90, 300)).unwrap();
    std::fs::write(bench.path("walk.txt"), random_walk(30_000)).unwrap();
    let columns = outputs.map(|(format, size)| format!("{} {size}", format.to_uppercase()));
    heading(
        "Seconds through the command line / the library",
        &std::iter::once("Animation").chain(columns.iter().map(String::as_str)).collect::<Vec<_>>(),
    );
    for (command, scene) in CASES {
        let cells = outputs.map(|(format, size)| {
            let file = Output::file(bench.path(&format!("library.{format}"))).unwrap();
            let options =
                Options { size: Some(size.parse::<Size>().unwrap()), ..Options::default() };
            if file.check_scene(&scene(bench), &options).is_err() {
                return "refused".into();
            }
            let command_line =
                bench.median(&format!("$PZ {command} --size {size} -o film.{format}"));
            let library = bench.median_of(|| {
                let started = Instant::now();
                file.write(&scene(bench), &options).unwrap();
                Timed {
                    seconds: started.elapsed().as_secs_f64(),
                    stdout: String::new(),
                    stderr: String::new(),
                }
            });
            let [one, two] = ["film", "library"]
                .map(|name| std::fs::read(bench.path(&format!("{name}.{format}"))).unwrap());
            assert!(one == two, "{command}: the library's {format} differs");
            format!("{:.2} / {:.2}", command_line.seconds, library.seconds)
        });
        row(&[&[format!("`{command}`")], &cells[..]].concat());
    }
}
