//! Reads pins and positions.

use std::fmt;
use std::str::FromStr;

use super::sliders::MOST_COLUMNS;
use crate::error::{Error, Result, ensure, invalid, quoted};
use crate::input::table;

pub(super) const MOST_PINS: usize = 6;
/// Further than any slider needs to go to clear any pin.
pub(super) const MOST_OFFSET: i32 = 100;

fn numbers(text: &str, example: &str) -> Result<Vec<i32>> {
    let numbers = text
        .trim()
        .trim_matches(['(', ')', '[', ']'])
        .split(',')
        .map(|field| table::whole_number(field.trim()))
        .collect::<Option<_>>();
    numbers.ok_or_else(|| {
        invalid!("{} is not whole numbers with commas between, such as {example}", quoted(text))
    })
}

/// The pins' columns in the box, from 0. Parses from `3,9,15`, which is the default.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pins(pub(crate) Vec<i32>);

impl Default for Pins {
    fn default() -> Self {
        Self(vec![3, 9, 15])
    }
}

impl FromStr for Pins {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let columns = numbers(text, "3,9,15")?;
        ensure!(
            columns.len() <= MOST_PINS,
            "these are {} pins, and the limit is {MOST_PINS}",
            columns.len()
        );
        for (index, column) in columns.iter().enumerate() {
            ensure!(
                (0..MOST_COLUMNS as i32).contains(column),
                "a pin's column goes from 0 to {}, not {column}",
                MOST_COLUMNS - 1
            );
            ensure!(!columns[..index].contains(column), "two pins stand in column {column}");
        }
        Ok(Self(columns))
    }
}

/// The upper offset, the lower offset, and each pin's row. Parses from `0,0,1,1,1`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position(pub(crate) Vec<i32>);

impl Position {
    pub(crate) fn create_default_start(pin_count: usize) -> Self {
        Self([vec![0, 0], vec![1; pin_count]].concat())
    }

    pub(crate) fn create_default_target(pin_count: usize) -> Self {
        Self([vec![-2, 14], vec![1; pin_count]].concat())
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        numbers(text, "0,0,1,1,1").map(Self)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0.iter().map(i32::to_string).collect::<Vec<_>>().join(","))
    }
}

/// When the box counts as solved. Parses from a position or `free`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// In this very position.
    At(Position),
    /// With the lower slider past the last pin.
    Free,
}

impl FromStr for Target {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text == "free" { Ok(Self::Free) } else { text.parse().map(Self::At) }
    }
}
