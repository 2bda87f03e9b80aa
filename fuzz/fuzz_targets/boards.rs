//! Whatever is read as a board can be solved, drawn, and written down again.
#![no_main]

use puzzlereel::Theme;
use puzzlereel::puzzles::rush_hour::{Board, BoardSize, Exit, Hints, Input};
use puzzlereel::puzzles::sliding::Search;

fn exercise(board: &Board) {
    let search = Search { memory_limit: 1000, ..Search::default() };
    if let Some(solution) = board.solve(&search).solution() {
        board.scene(solution, Theme::DARK).unwrap();
    }
    let hints = Hints {
        red: Some(board.cars()[0].label.clone()),
        exit: Some(board.exit()),
        ..Hints::default()
    };
    if let Ok(Input::One(again)) = Input::read(board.to_string().as_bytes(), &hints) {
        assert_eq!(again.size(), board.size());
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, text)) = input.split_last() else { return };
    let exit = [None, None, Some(Exit::Left), Some(Exit::Bottom)][usize::from(choice >> 4) % 4];
    let hints =
        Hints { exit, size: (choice > 127).then_some(BoardSize([6, 6])), ..Hints::default() };
    match Input::read(text, &hints) {
        Ok(Input::One(board)) => exercise(&board),
        Ok(Input::List(rows)) => {
            rows.flatten().flat_map(|row| row.board(&hints)).for_each(|board| exercise(&board))
        }
        Err(_) => {}
    }
});
