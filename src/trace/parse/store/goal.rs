//! Finds a goal that is printed before the run.

use crate::trace::parse::segment::{Block, measure_difference};
use crate::trace::parse::text::has_any_word;

/// A goal is searched for among this many leading boards.
pub(super) const GOAL_SEARCH_COUNT: usize = 8;
/// The start may be echoed this many times before the goal.
const MAX_GOAL_INDEX: usize = 2;
const GOAL_WORDS: [&str; 2] = ["goal", "target"];
/// With one of these, a caption such as `Path to the goal` may head the first step.
const HEADING_WORDS: [&str; 12] = [
    "found", "reached", "achieved", "to", "from", "enter", "input", "path", "solution", "start",
    "initial", "steps",
];

/// The index of a leading board whose caption names it as the goal, while later captions don't.
pub(super) fn find_goal(boards: &[Block]) -> Option<usize> {
    let follows_only_start =
        |index: usize| boards[..index].iter().all(|it| it.cells == boards[0].cells);
    (0..boards.len().min(MAX_GOAL_INDEX + 1))
        .find(|&index| follows_only_start(index) && starts_with_goal(&boards[index..]))
}

fn starts_with_goal(boards: &[Block]) -> bool {
    // The last board is left aside, since its caption may say that the goal is reached.
    let [first, steps @ .., _] = boards else { return false };
    let measure_step = |index: usize| {
        Some(measure_difference(&boards.get(index)?.cells, &boards.get(index + 1)?.cells))
    };
    let is_detached =
        !steps.is_empty() && (1..3).all(|index| measure_step(0) > measure_step(index));
    let mention_count = steps.iter().filter(|it| has_caption_word(it, &GOAL_WORDS)).count();
    has_caption_word(first, &GOAL_WORDS)
        && mention_count <= usize::from(steps.len() > 2 && is_detached)
        && (is_detached || !has_caption_word(first, &HEADING_WORDS))
}

/// Whether the caption of `board` has one of `words`, by itself or joined to `state`.
fn has_caption_word(board: &Block, words: &[&str]) -> bool {
    let heading = board.text_before.get_last().map_or("", |line| &line.text);
    let caption = format!("{heading} {}", board.side_text).to_lowercase();
    !board.is_json && has_any_word(&caption.replace("state", " "), words)
}
