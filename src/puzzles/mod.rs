//! The puzzles. Each has its rules, a solver, a scene and a report, and knows no format.

pub mod compass;
pub mod laby_box;
mod lead_in;
pub mod leaper;
pub mod rush_hour;
pub mod sliding;
pub(crate) mod trails;

use std::fmt::Display;

use serde::Serialize;

use crate::error::{Error, Result, Warning};
use crate::scene::{Scene, Theme, grouped};

/// From A to Z. A to K and O to R are those of Rush Hour's cars. None is near red,
/// so that only the red car is.
pub(crate) const LETTER_PAINTS: [u32; 26] = [
    0x8fd18a, 0xf6943f, 0x4dc1ee, 0xf08fb4, 0x9785e3, 0x36b585, 0xb2b8c2, 0xe7cfa5, 0xf1e468,
    0xb08568, 0xa8ad3f, 0x7ea5c9, 0xdc9a72, 0x6fd6c4, 0xf5c92e, 0xb894d5, 0x4a94e8, 0x2bbfae,
    0xd58fe0, 0xc6dc62, 0x8a9bf0, 0x6cc25a, 0xe0b35c, 0x9fd8e8, 0xc9a9ae, 0x5fa9a0,
];

/// What is known of one puzzle: in words as `Display`, as JSON through `Serialize`, and as a film.
pub trait Answer: Serialize + Display {
    /// The film. Without a solution it shows the start, where people can look for their typo.
    fn scene(&self, theme: Theme) -> Result<Scene>;

    /// The answer in one short line.
    fn format_headline(&self) -> String {
        self.to_string().lines().take(1).collect()
    }

    /// False if there is no solution, or none was found or given.
    fn is_solved(&self) -> bool {
        true
    }

    /// What is wrong with the input, where there is still an answer and a film up to that.
    fn fault(&self) -> Option<Error> {
        None
    }

    /// What was left out of the input.
    fn get_warnings(&self) -> &[Warning] {
        &[]
    }

    /// Whether a search with more time or memory could say more.
    fn reached_limits(&self) -> bool {
        false
    }
}

/// Such as `1 move` or `2 moves`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    let ending = if count == 1 {
        ""
    } else if noun.ends_with('s') {
        "es"
    } else {
        "s"
    };
    format!("{count} {noun}{ending}")
}

/// The same for a picture, where digits come in threes: `2,016 squares`.
pub(crate) fn counted_in_picture(count: u64, noun: &str) -> String {
    counted(count as usize, noun).replacen(&count.to_string(), &grouped(count), 1)
}
