//! A board a line: bare, numbered, in a row of Fogleman's database, or in a table's `board` column.

use std::collections::VecDeque;
use std::io::Read;

use super::squares::{self, MOST_LINE_BYTES, square_side};
use super::{Hints, cars};
use crate::error::Result;
use crate::input::{self, Cut, Line, Lines, table};
use crate::puzzles::rush_hour::Board;

/// A bare line with no more cells than this is a row of a grid.
const WIDEST_ROW: usize = 16;

/// Where in a line its board stands, if a header says so.
#[derive(Clone, Copy, Debug)]
struct Column {
    index: usize,
    separator: char,
}

/// The lines of a file from its start, until it is clear whether it is a list.
#[derive(Default)]
pub(super) struct Start {
    column: Option<Column>,
    rows: VecDeque<Row>,
    has_board: bool,
}

impl Start {
    /// Takes the next line. True once there is a board and another row.
    pub fn shows_list(&mut self, line: &Line) -> bool {
        let Some(row) = Row::of(line, self.column) else { return false };
        if row.is_board() {
            self.has_board = true;
        } else if !self.has_board && !row.is_nearly_board() {
            self.column = header(line).or(self.column);
            return false;
        }
        self.rows.push_back(row);
        self.has_board && self.rows.len() > 1
    }

    pub fn list<R>(self, rest: Lines<R>) -> List<R> {
        List { first: self.rows, column: self.column, rest }
    }

    /// The one line that is a board, in a file that is no list.
    pub fn only_row(&self) -> Option<&Row> {
        self.rows.front().filter(|_| self.has_board)
    }
}

fn header(line: &Line) -> Option<Column> {
    let separator = line.separator()?;
    let names = table::fields(&line.text.to_lowercase(), Some(separator));
    // Fogleman's rows are known by their form, which also says that A is red.
    let index = names.iter().position(|name| name == "board").filter(|_| names[0] != "moves")?;
    Some(Column { index, separator })
}

/// The boards of a list, read as they are needed.
pub struct List<R> {
    first: VecDeque<Row>,
    column: Option<Column>,
    rest: Lines<R>,
}

impl<R: Read> List<R> {
    /// Whether the next row has already been read, so that taking it won't wait for a pipe.
    pub fn has_ready(&self) -> bool {
        !self.first.is_empty() || self.rest.has_ready()
    }
}

impl<R: Read> Iterator for List<R> {
    type Item = Result<Row>;

    fn next(&mut self) -> Option<Result<Row>> {
        let row_of = |line: Result<Line>| line.map(|line| Row::of(&line, self.column)).transpose();
        self.first.pop_front().map(Ok).or_else(|| self.rest.find_map(row_of))
    }
}

/// One line of a list.
#[derive(Clone, Debug)]
pub struct Row {
    line: usize,
    board: String,
    /// How many numbers stand around the board: one before it, and in the database one after.
    numbers: usize,
}

impl Row {
    /// Nothing for a blank line or a comment.
    fn of(line: &Line, column: Option<Column>) -> Option<Self> {
        let row = |board: &str, numbers| Self { line: line.number, board: board.into(), numbers };
        if line.text.len() > MOST_LINE_BYTES {
            return (!line.is_blank()).then(|| row(&line.text, 0));
        }
        let is_number = |word: &&str| word.trim_end_matches(['.', ':']).parse::<u64>().is_ok();
        let read = |text: &str| match Cut::Fields.cells(text)[..] {
            [ref first, board, ref rest @ ..]
                if is_number(first)
                    && rest.len() <= 1
                    && rest.iter().all(is_number)
                    && board.len() >= 9 =>
            {
                row(board, 1 + rest.len())
            }
            _ => row(text.trim_matches(|it: char| it.is_whitespace() || ",;\"'".contains(it)), 0),
        };
        let whole = read(&line.text);
        // `#` is a wall too, so a comment is what is left when the line is no board.
        let is_comment = input::is_comment(&line.text) && line.text.trim().contains(' ');
        if line.is_blank() || (is_comment && !whole.is_board()) {
            return None;
        }
        if let Some(Column { index, separator }) = column {
            let board = table::fields(&line.text, Some(separator)).into_iter().nth(index);
            return Some(row(&board.unwrap_or_default(), 0));
        }
        let uncommented = line.text.split_once(" #").map(|(board, _)| read(board));
        Some(uncommented.filter(|row| row.is_board() && !whole.is_board()).unwrap_or(whole))
    }

    /// Whether it is a board by itself, and can't be a row of a grid.
    fn is_board(&self) -> bool {
        if self.board.len() > MOST_LINE_BYTES {
            return false;
        }
        if self.board.contains('/') {
            let rows = squares::joined_rows(&self.board);
            return rows.len() >= 3
                && rows.iter().all(|row| row.len() == rows[0].len() && row.len() >= 3);
        }
        let cells = self.board.chars().count();
        self.board.chars().all(is_cell)
            && square_side(cells).is_some()
            && (self.numbers > 0 || cells > WIDEST_ROW)
    }

    /// A first board with a square too many or too few is a bad row, and not a title.
    fn is_nearly_board(&self) -> bool {
        let is_long_and_sparse = |word: &str| {
            word.len() > WIDEST_ROW && word.matches(['.', 'o']).count() > 3 && !word.contains(',')
        };
        self.board.split_whitespace().any(is_long_and_sparse)
            || self.board.trim_end_matches("...").contains("..")
            || self.board(&Hints::default()).is_ok()
    }

    /// Its line in the file, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The board as it was typed.
    pub fn text(&self) -> &str {
        &self.board
    }

    /// The board.
    pub fn board(&self, hints: &Hints) -> Result<Board> {
        let usual_red = (self.numbers == 2).then_some("A");
        cars::board(&squares::on_one_line(&self.board, hints)?, usual_red, hints)
    }
}

fn is_cell(character: char) -> bool {
    character.is_alphanumeric() || "._-#*".contains(character)
}
