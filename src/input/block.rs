//! Gathers rows into blocks.

use std::hash::Hash;

use hashbrown::HashMap;

/// What a line is to a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Row,
    /// Text, such as a title or a name. It ends a block, and belongs to the next.
    Note,
    /// It ends a block.
    Gap,
    /// A rule or a comment, which a block runs across.
    Nothing,
}

/// Rows that follow each other, and the notes above them since the block before.
#[derive(Clone, Debug)]
pub(crate) struct Block<T> {
    pub notes: Vec<T>,
    pub rows: Vec<T>,
}

/// The blocks, and the notes after the last.
pub(crate) fn blocks<T>(lines: impl IntoIterator<Item = (Role, T)>) -> (Vec<Block<T>>, Vec<T>) {
    let (mut blocks, mut notes) = (Vec::<Block<T>>::new(), Vec::new());
    let mut is_open = false;
    for (role, line) in lines {
        match (role, blocks.last_mut()) {
            (Role::Nothing, _) => continue,
            (Role::Row, Some(block)) if is_open => block.rows.push(line),
            (Role::Row, _) => {
                blocks.push(Block { notes: std::mem::take(&mut notes), rows: vec![line] })
            }
            (Role::Note, _) => notes.push(line),
            (Role::Gap, _) => {}
        }
        is_open = role == Role::Row;
    }
    (blocks, notes)
}

/// Whether a line starts as a comment does. `#` is a wall too, so it may still be a row.
pub(crate) fn is_comment(line: &str) -> bool {
    ["#", "//"].iter().any(|mark| line.trim_start().starts_with(mark))
}

/// The value that occurs most often; of several, the greatest.
pub(crate) fn commonest<T: Copy + Hash + Ord>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let mut counts = HashMap::new();
    values.into_iter().for_each(|value| *counts.entry(value).or_insert(0_usize) += 1);
    counts.into_iter().max_by_key(|&(value, count)| (count, value)).map(|(value, _)| value)
}
