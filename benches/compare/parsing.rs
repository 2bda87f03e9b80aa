//! Parsing alone, against an earlier release.

use std::fmt::Write;
use std::path::Path;

use crate::printed::{life, random_walk};
use crate::timing::{Bench, heading, quote, ratio, row, time};

/// Returns an input whose size is proportional to the argument.
type InputGenerator = fn(usize) -> Vec<u8>;

/// A 15-puzzle whose blank moves at random.
fn generate_slides(board_count: usize) -> Vec<u8> {
    let (mut random, mut text) = (fastrand::Rng::with_seed(4), String::new());
    let (mut tiles, mut blank) = (Vec::from_iter(0..16), 0_usize);
    for step in 0..board_count {
        writeln!(text, "\nMove {step}:").unwrap();
        for cells in tiles.chunks(4) {
            writeln!(text, "{:2} {:2} {:2} {:2}", cells[0], cells[1], cells[2], cells[3]).unwrap();
        }
        let is_adjacent =
            |&cell: &usize| (cell / 4).abs_diff(blank / 4) + (cell % 4).abs_diff(blank % 4) == 1;
        let next = random.choice(Vec::from_iter((0..16).filter(is_adjacent))).unwrap();
        tiles.swap(blank, next);
        blank = next;
    }
    text.into_bytes()
}

/// Boards of 50x50 numbers below 200, of which a twentieth change at each step.
fn generate_numbers(board_count: usize) -> Vec<u8> {
    let (mut random, mut text) = (fastrand::Rng::with_seed(5), String::new());
    let mut cells: Vec<u8> = (0..2500).map(|_| random.u8(..200)).collect();
    for _ in 0..board_count {
        for (index, cell) in cells.iter().enumerate() {
            write!(text, "{cell:3}{}", if index % 50 == 49 { '\n' } else { ' ' }).unwrap();
        }
        text.push('\n');
        (0..125).for_each(|_| cells[random.usize(..2500)] = random.u8(..200));
    }
    text.into_bytes()
}

/// `baseline` is the earlier release's program.
pub fn compare_parsers(bench: &Bench, baseline: &Path) {
    heading(
        "Parsing, with `-t data`",
        &["Input", "Size", "Ours", "Baseline", "Ratio", "Against a tenth of the input"],
    );
    let inputs: [(_, _, InputGenerator); 5] = [
        ("boards", "Life, 200x200", |scale| life(200, 100 * scale)),
        ("boards", "The same in `█` and `·`", |scale| {
            let text = String::from_utf8(life(200, 40 * scale)).unwrap();
            text.replace('#', "█").replace('.', "·").into_bytes()
        }),
        ("boards", "Numbers, 50x50", |scale| generate_numbers(400 * scale)),
        ("boards", "A 15-puzzle", |scale| generate_slides(50_000 * scale)),
        ("path", "A random walk", |scale| random_walk(200_000 * scale)),
    ];
    for (subcommand, name, generate_input) in inputs {
        let programs = ["$PZ".into(), quote(baseline)];
        let [ours, theirs] = programs.map(|it| format!("{it} {subcommand} run.txt -t data"));
        std::fs::write(bench.path("run.txt"), generate_input(1)).unwrap();
        let tenth_seconds = bench.median(&ours).seconds;
        std::fs::write(bench.path("run.txt"), generate_input(10)).unwrap();
        assert_eq!(bench.once(&ours).stdout, bench.once(&theirs).stdout, "{name}");
        let [our_seconds, their_seconds] = bench.medians([&ours, &theirs]);
        row(&[
            name.into(),
            format!("{:.0} MB", bench.bytes("run.txt") / 1e6),
            time(our_seconds),
            time(their_seconds),
            ratio(their_seconds / our_seconds),
            ratio(our_seconds / tenth_seconds),
        ]);
    }
}
