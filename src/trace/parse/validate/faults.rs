//! Describes what is wrong with a block.

use crate::puzzles::counted;
use crate::trace::parse::BoardShape;
use crate::trace::parse::segment::{Block, Damage};
use crate::trace::parse::symbols::SymbolTable;
use crate::trace::parse::text::{has_text, has_word};

/// pandas keeps at least this many rows or columns on each side of an ellipsis.
const MIN_UNELIDED_COUNT: usize = 3;

/// The line that keeps `block` from having `shape`, and the reason. `name_row` turns a line
/// number into the subject of the reason.
pub(super) fn describe_fault(
    block: &Block,
    shape: BoardShape,
    name_row: fn(usize) -> String,
) -> (usize, String) {
    let start = block.get_first_line_number();
    match (block.damage, &block.interruption) {
        (Some(Damage::RowWidth { line_number, cell_count }), _) => {
            let (cells, expected) = (counted(cell_count, "cell"), block.shape.columns);
            let row = name_row(line_number);
            (line_number, format!("{row} has {cells}, but the other rows have {expected}"))
        }
        (Some(Damage::Misalignment), _) => (
            start,
            "the boards run together, and a row is missing or extra in the one that starts here"
                .into(),
        ),
        (None, Some(line)) if block.shape.rows < shape.rows => {
            let (row, cells) = (name_row(line.line_number), counted(shape.columns, "cell"));
            (
                line.line_number,
                format!("{row} does not have {cells} like the others, so its board lacks a row"),
            )
        }
        (None, _) => {
            (start, format!("this board is {}, but the other boards are {shape}", block.shape))
        }
    }
}

/// Whether `block`, which is no whole board, could be the start of one.
pub(super) fn is_board_prefix(block: &Block) -> bool {
    match block.damage {
        Some(Damage::RowWidth { cell_count, line_number }) => {
            cell_count < block.shape.columns && block.line_numbers.last() == Some(&line_number)
        }
        damage => damage.is_none(),
    }
}

/// Whether `text`, a line inside a board, is more like a row than like a log line.
pub(super) fn resembles_row(text: &str, symbols: &mut SymbolTable) -> bool {
    let first_field = text.split_whitespace().next().unwrap_or("");
    let first_symbol =
        first_field.split_inclusive(|_| true).next().map(|it| symbols.intern_label(it, None));
    !has_text(text)
        || (first_symbol.is_some_and(|it| symbols.is_known(it))
            && !has_word(first_field)
            && !text.contains('='))
}

/// Whether a whole inner row or column of a large `block` is an ellipsis, as pandas prints it.
pub(super) fn has_elision(block: &Block, symbols: &SymbolTable) -> bool {
    let BoardShape { rows, columns } = block.shape;
    let is_ellipsis = |row: usize, column: usize| {
        ["...", ".."]
            .contains(&symbols.get_label(block.cells[row * columns + column]).text.as_str())
    };
    let list_inner = |count: usize| MIN_UNELIDED_COUNT..count.saturating_sub(MIN_UNELIDED_COUNT);
    let has_column =
        list_inner(columns).any(|column| (0..rows).all(|row| is_ellipsis(row, column)));
    let has_row = list_inner(rows).any(|row| (0..columns).all(|column| is_ellipsis(row, column)));
    (has_column || has_row) && !is_ellipsis(0, 0) && !is_ellipsis(rows - 1, columns - 1)
}
