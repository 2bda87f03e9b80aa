//! The Laby Box: two sliders with mazes cut into them, and pins that pass through both.
//!
//! The sliders move left and right, and the pins up and down. No pin may ever stand in wood.

mod parse;
mod report;
mod rules;
mod scene;
mod sliders;
mod solve;

pub use parse::{Pins, Position, Target};
pub use report::Report;
pub use rules::LabyBox;
pub use sliders::Sliders;
pub use solve::Hardest;
