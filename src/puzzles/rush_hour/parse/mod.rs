//! Reads boards as people save them: a grid, one line, a table of cars, or a list of lines.
//!
//! It never guesses, since a misread board gives a confident wrong answer.

mod cars;
mod clues;
mod grid;
mod list;
mod marks;
mod red;
mod squares;
mod table;

use std::io::Read;
use std::str::FromStr;

pub use self::list::{List, Row};
use super::{Board, Exit};
use crate::error::{Error, Result, ensure, invalid, quoted};
use crate::input::table::{after_title, without_preamble};
use crate::input::{Line, Lines};

const MOST_LINES: usize = 1000;
const MOST_BYTES: usize = 1_000_000;
const SIDES: std::ops::RangeInclusive<usize> = 3..=16;
const FORMS: &str = "A board is one of:
  a grid, a row a line or rows joined by /    BCDDE./BCF.EG/B.FAAG/HHHI.G/..JIKK/LLJMM.
  one line of n x n characters                BCDDE.BCF.EGB.FAAGHHHI.G..JIKKLLJMM.
  a table of cars under this header           car,orientation,col,row,length
  rows and columns, a count of cars, and a grid with a red P and a K at the exit";

/// Columns and rows. Parses from `9` or `7x6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardSize(pub [usize; 2]);

impl FromStr for BoardSize {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (columns, rows) = text.split_once(['x', 'X']).unwrap_or((text, text));
        let size = columns.parse().ok().zip(rows.parse().ok()).ok_or_else(|| {
            invalid!("{} is no board size; give 9, or columns x rows such as 7x6", quoted(text))
        })?;
        check_size(size.into()).map(|()| Self(size.into()))
    }
}

fn unknown_form() -> Error {
    invalid!("this is not a form of board that puzzlereel reads\n{FORMS}")
}

fn check_size([columns, rows]: [usize; 2]) -> Result<()> {
    ensure!(
        SIDES.contains(&columns) && SIDES.contains(&rows),
        "the board is {columns}x{rows}, and boards go from 3x3 to 16x16"
    );
    Ok(())
}

/// What the text of a board may not say.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// The red car's label.
    pub red: Option<String>,
    /// By default the right.
    pub exit: Option<Exit>,
    /// The board's size.
    pub size: Option<BoardSize>,
    /// A mark for walls besides `#`. With `#` itself, `x` is a car.
    pub walls: Option<String>,
    /// The file's name, which may give the size of a table of cars, as in `Rushhour9x9_4.csv`.
    pub file_name: String,
}

/// What a file holds.
pub enum Input<R> {
    /// One board.
    One(Board),
    /// A board a line.
    List(Box<List<R>>),
}

impl<R: Read> Input<R> {
    /// Reads one board whole, or just enough of a list to know that it is one.
    pub fn read(reader: R, hints: &Hints) -> Result<Self> {
        let mut rest = Lines::new(reader);
        let (mut lines, mut bytes, mut start) = (Vec::new(), 0, list::Start::default());
        while let Some(line) = rest.next().transpose()? {
            if start.shows_list(&line) {
                return Ok(Self::List(Box::new(start.list(rest))));
            }
            bytes += line.text.len();
            ensure!(
                lines.len() < MOST_LINES && bytes <= MOST_BYTES,
                "this is no list of boards, and one board takes at most {MOST_LINES} lines and {MOST_BYTES} bytes\n{FORMS}"
            );
            lines.push(line);
        }
        match start.only_row() {
            Some(row) => row.board(hints),
            None => whole_board(without_preamble(&lines), hints),
        }
        .map(Self::One)
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match Input::read(text.as_bytes(), &Hints::default())? {
            Input::One(board) => Ok(board),
            Input::List(_) => Err(invalid!("this is a list of boards, where one is wanted")),
        }
    }
}

fn whole_board(lines: &[Line], hints: &Hints) -> Result<Board> {
    if let Some(header) = table::Header::find(lines) {
        return table::board(&header, hints);
    }
    let Some(header) = after_title(lines).and_then(table::Header::find) else {
        return grid::board(lines, hints);
    };
    ensure!(
        !header.could_hold(&lines[0]),
        "line {} is a car above the header; move it below",
        lines[0].number
    );
    table::board(&header, hints)
}
