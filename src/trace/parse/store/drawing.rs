//! Removes what belongs to the way that characters draw a board: indentation, and two cells in one.

use std::iter::StepBy;
use std::ops::Range;

use crate::error::Result;
use crate::scene::History;
use crate::scene::cells::Cursor;
use crate::trace::parse::Label;

/// A wall has this many equal cells in a row.
const MIN_WALL_LENGTH: usize = 3;
/// Indexed by two bits: the top half, then the bottom half.
const HALF_BLOCKS: [&str; 4] = [" ", "▄", "▀", "█"];

/// The cell indices of a row or a column.
type CellLine = StepBy<Range<usize>>;

/// The blank rows at the top and the bottom, and the blank columns at the left and the right, that
/// lie outside a wall. Beside cells that change, blank cells belong to the board, except on a
/// screen, which has no edge of its own.
pub(super) fn find_margins(history: &History, labels: &[Label], is_screen: bool) -> [usize; 4] {
    let ([columns, rows], first) = (history.size(), history.first());
    let is_blank = |cell: usize| labels[usize::from(first[cell])].is_blank();
    let get_row = |row: usize| (row * columns..(row + 1) * columns).step_by(1);
    let get_column = |column: usize| (column..rows * columns).step_by(columns);
    let sides: [Vec<CellLine>; 4] = [
        (0..rows).map(get_row).collect(),
        (0..rows).rev().map(get_row).collect(),
        (0..columns).map(get_column).collect(),
        (0..columns).rev().map(get_column).collect(),
    ];
    if !sides.iter().any(|lines| lines[0].clone().all(is_blank)) {
        return [0; 4];
    }
    let mut is_constant = vec![true; rows * columns];
    Cursor::new(history).seek(history.board_count() - 1, |cell, _| is_constant[cell] = false);
    let is_margin = |line: &&CellLine| (*line).clone().all(|it| is_blank(it) && is_constant[it]);
    let is_wall = |line: &CellLine| {
        let cells: Vec<usize> = line.clone().collect();
        let mut runs = cells.chunk_by(|&one, &two| first[one] == first[two]);
        cells.iter().all(|&it| is_constant[it])
            && runs.any(|run| run.len() >= MIN_WALL_LENGTH && !is_blank(run[0]))
    };
    sides.map(|lines| {
        let count = lines.iter().take_while(is_margin).count();
        if lines.get(count).is_some_and(|line| is_screen || is_wall(line)) { count } else { 0 }
    })
}

/// The boards at twice the height, if each character is two cells, as `▀`, `▄` and `█` are.
pub(super) fn split_half_blocks(
    history: &History,
    labels: &[Label],
) -> Result<Option<(History, Vec<Label>)>> {
    let get_halves = |label: &Label| {
        let bits = HALF_BLOCKS.iter().position(|&it| it == label.text && label.color.is_none())?;
        Some([bits as u16 / 2, bits as u16 % 2])
    };
    let halves: Option<Vec<[u16; 2]>> = labels.iter().map(get_halves).collect();
    let Some(halves) = halves.filter(|it| it.iter().any(|[top, bottom]| top != bottom)) else {
        return Ok(None);
    };
    let ([columns, _], mut cursor) = (history.size(), Cursor::new(history));
    let mut split_board = |index: usize| {
        cursor.seek(index, |_, _| {});
        let mut cells = Vec::with_capacity(2 * cursor.board.len());
        for (row, half) in cursor.board.chunks(columns).flat_map(|row| [(row, 0), (row, 1)]) {
            cells.extend(row.iter().map(|&cell| halves[usize::from(cell)][half]));
        }
        cells
    };
    let mut split = History::new(columns, split_board(0))?;
    (1..history.board_count()).try_for_each(|index| split.push(&split_board(index)))?;
    Ok(Some((split, [" ", "█"].map(Label::from_text).into())))
}
