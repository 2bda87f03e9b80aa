//! The words around one panel, and the way that numbers are written in a picture.

use super::{Color, Track};

/// An author's text for one step.
#[derive(Clone, Debug)]
pub(crate) struct StepNote {
    pub step: u64,
    pub text: String,
    /// When it shows, if it is too long to be a part of the caption.
    pub opacity: Option<Track<f64>>,
}

/// What colours stand for: a strip of them, with words at each end.
#[derive(Clone, Debug)]
pub struct ColorKey {
    /// From left to right.
    pub colors: Vec<Color>,
    /// What the first and the last mean.
    pub ends: [String; 2],
}

/// What one color stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LegendEntry {
    /// The text.
    pub name: String,
    /// The color of its swatch.
    pub color: Color,
    /// Whether the swatch is a line, and not a square.
    pub is_line: bool,
}

/// Quiet words around a picture. Any may be empty.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Labels {
    /// Above it.
    pub heading: String,
    /// Before a panel's title, such as the number of a move.
    pub number: String,
    /// After a panel's title, such as the length of a path.
    pub remark: String,
    /// Below it.
    pub key: Option<ColorKey>,
    /// Above the caption, for all panels.
    pub legend: Vec<LegendEntry>,
    /// The author's notes.
    pub(crate) notes: Vec<StepNote>,
}

/// A count with its digits in threes, such as `13,103`.
pub(crate) fn grouped(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}
