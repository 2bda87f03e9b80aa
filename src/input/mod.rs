//! Reads the text that people type or save for a built-in puzzle, as blocks of cells.
//!
//! [`lines`] decodes the text, [`lists`] gives each row of a bracketed list a line, [`frame`] takes
//! frames away, a [`Cut`] divides a line into cells, and [`blocks`] gathers the rows. A puzzle only
//! gives the cells their meaning, and says by its rules which cut is the right one.

mod block;
mod cut;
pub(crate) mod frame;
mod lines;
pub(crate) mod lists;
pub(crate) mod table;

pub(crate) use block::{Block, Role, blocks, commonest, is_comment};
pub(crate) use cut::{Cut, counts_up, plain_number};
pub(crate) use lines::{Line, Lines};
