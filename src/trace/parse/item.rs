//! What a line is under a known format: the input of the segment stage.

use super::symbols::{Symbol, SymbolTable};
use crate::error::Result;
use crate::trace::overlay::Annotations;

/// How well a line matches the row format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fit {
    /// The whole line is cells. Their count may still differ from the board's width.
    Exact,
    /// The line has at most half as many cells as a row.
    Narrow,
    /// The line needed blank cells at its end.
    Padded,
    /// The line is a log message of only cells.
    Logged,
    /// Text follows the cells.
    Suffixed,
    /// Text precedes the cells.
    Prefixed,
    /// The line has the right number of cells, but some are words or unknown labels.
    UnknownLabels,
}

/// A line that is, or could be, a row of a board.
#[derive(Clone, Debug)]
pub(super) struct Row {
    pub line_number: usize,
    pub cells: Vec<Symbol>,
    pub fit: Fit,
    /// Present if the line has more than cells, or could be a caption instead.
    pub text: Option<Box<RowText>>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct RowText {
    pub whole: String,
    pub prefix: String,
    pub suffix: String,
}

impl Row {
    pub fn new(line_number: usize, cells: Vec<Symbol>) -> Self {
        Self { line_number, cells, fit: Fit::Exact, text: None }
    }
}

#[derive(Debug)]
pub(super) enum Item<'a> {
    Blank,
    /// A rule, a part of a frame, or a line of column numbers.
    Rule,
    /// A line inside a tall cell.
    Padding,
    /// The screen was cleared.
    FrameStart,
    /// A nested list starts or ends.
    Bracket {
        /// Whether the list is a JSON value by itself, not a part of a program's text.
        is_json: bool,
    },
    /// The marks and the path of the board that follows.
    Annotations(Box<Annotations>),
    Text(&'a str),
    Row(Row),
}

/// Takes a line number, an item on that line, and the table of its symbols.
pub(super) trait ItemSink: FnMut(usize, Item, &mut SymbolTable) -> Result<()> {}

impl<F: FnMut(usize, Item, &mut SymbolTable) -> Result<()>> ItemSink for F {}
