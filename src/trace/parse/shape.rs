//! The size of a board.

use std::fmt;
use std::str::FromStr;

use super::limits::MAX_SIDE;
use crate::error::{Error, Result, ensure, invalid, quoted};

/// Rows and columns. Parses from `3x4`, or from `3` for a square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BoardShape {
    /// The number of rows.
    pub rows: usize,
    /// The number of columns.
    pub columns: usize,
}

impl BoardShape {
    pub(crate) fn count_cells(self) -> usize {
        self.rows * self.columns
    }

    pub(crate) fn check_limits(self) -> Result<Self> {
        ensure!(
            self.rows.min(self.columns) > 0 && self.rows.max(self.columns) <= MAX_SIDE,
            "a board of {self} is out of range: the limit is 1 to {MAX_SIDE} rows and columns"
        );
        Ok(self)
    }
}

impl FromStr for BoardShape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let sides = rows.trim().parse().ok().zip(columns.trim().parse().ok());
        let (rows, columns) = sides.ok_or_else(|| {
            invalid!("{} is not a shape; pass rows x columns, such as 3x4", quoted(text))
        })?;
        Self { rows, columns }.check_limits()
    }
}

impl fmt::Display for BoardShape {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}x{}", self.rows, self.columns)
    }
}
