//! Whatever is read as moves is either refused by the rules or can be drawn.
#![no_main]

use puzzlereel::Theme;
use puzzlereel::puzzles::laby_box::LabyBox;
use puzzlereel::puzzles::rush_hour::{Board, CARD_38};
use puzzlereel::puzzles::sliding::read_moves;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Ok(moves) = read_moves(input) else { return };
    let (board, laby) = (CARD_38.parse::<Board>().unwrap(), LabyBox::default());
    if let Ok(solution) = board.replay(moves.clone()) {
        board.scene(&solution, Theme::DARK).unwrap();
    }
    if let Ok(solution) = laby.replay(moves) {
        laby.scene(&solution, Theme::DARK).unwrap();
    }
});
