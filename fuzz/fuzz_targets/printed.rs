//! Whatever is read as printed boards, as a path or as written moves can be drawn.
#![no_main]

use puzzlereel::puzzles::rush_hour::{Board, CARD_38};
use puzzlereel::puzzles::{Answer, leaper};
use puzzlereel::trace::boards::{self, BoardShape};
use puzzlereel::trace::path;
use puzzlereel::{Format, Options, Output, Theme};

fn exercise(answer: &impl Answer) {
    let scene = answer.scene(Theme::DARK).unwrap();
    Output::stdout(Format::Svg).check_scene(&scene, &Options::default()).unwrap();
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, text)) = input.split_last() else { return };
    let shape =
        (choice > 200).then(|| BoardShape { rows: 1 + usize::from(choice) % 3, columns: 3 });
    let hints = boards::Hints { shape, ..Default::default() };
    if let Ok(report) = boards::Report::explain_input(text, &hints).unwrap().result {
        exercise(&report);
    }
    let board = (choice % 4 == 0).then_some(leaper::Board::Spiral);
    if let Ok(report) = path::Report::read(text, &path::Hints { board, ..Default::default() }) {
        exercise(&report);
    }
    let _ = CARD_38.parse::<Board>().unwrap().read_moves(text);
});
