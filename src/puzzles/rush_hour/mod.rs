//! Rush Hour: cars slide along their own axis until the red one touches the exit.

mod board;
mod bound;
mod car_look;
mod moves;
mod novelty;
mod packed;
mod parse;
mod report;
mod scene;
mod solve;
mod stubborn;

pub use board::{Board, Car, Exit};
#[cfg(feature = "command")]
pub(crate) use car_look::get_car_color;
pub use parse::{BoardSize, Hints, Input, List, Row};
pub use report::Report;

/// Card 38 of the original game, the hardest of its deck.
pub const CARD_38: &str = "BCDDE.BCF.EGB.FAAGHHHI.G..JIKKLLJMM.";
