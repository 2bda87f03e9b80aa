//! Shortest paths for puzzles of sliding pieces.
//!
//! [`flood`] visits positions in order of cost, and suits small puzzles. [`guided`] follows a lower
//! bound, and suits large ones. Both rank costs by one measure and break ties by the other.

pub(crate) mod flood;
pub(crate) mod guided;
mod index;
pub(crate) mod layout;
pub(crate) mod positions;
pub(crate) mod solve;
mod store;

use std::cmp::Ordering;
use std::hash::Hash;
use std::time::Duration;

use web_time::Instant;

use crate::Cancel;

/// What a solution is to have least of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "command", derive(clap::ValueEnum))]
pub enum Measure {
    /// Slides, of any length
    #[default]
    #[cfg_attr(feature = "command", value(alias = "car_swaps"))]
    Moves,
    /// The lengths of the slides, added up
    #[cfg_attr(feature = "command", value(alias = "move_count"))]
    Squares,
}

impl std::fmt::Display for Measure {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(if *self == Self::Moves { "moves" } else { "squares" })
    }
}

impl Measure {
    pub(crate) fn other(self) -> Self {
        if self == Self::Moves { Self::Squares } else { Self::Moves }
    }

    #[inline]
    pub(crate) fn add(self, Cost(first, second): Cost, slide: Slide) -> Cost {
        let squares = u32::from(slide.by.unsigned_abs());
        if self == Self::Moves {
            Cost(first + 1, second + squares)
        } else {
            Cost(first + squares, second + 1)
        }
    }
}

/// The measure that comes first, then the one that breaks ties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cost(pub u32, pub u32);

impl Ord for Cost {
    /// As one number, since a branch on whether the first measures tie can't be predicted.
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        let joined = |cost: &Self| u64::from(cost.0) << 32 | u64::from(cost.1);
        joined(self).cmp(&joined(other))
    }
}

impl PartialOrd for Cost {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// One move. A slide by 0 stands for none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Slide {
    pub piece: u8,
    pub by: i16,
}

/// The positions of a puzzle. Every move can be undone.
pub(crate) trait Space: Sync {
    type Position: Copy + Eq + Hash + Send + Sync;

    /// What [`Self::moves`] needs to know of a position.
    type Prepared;

    fn is_goal(&self, position: &Self::Position) -> bool;

    /// Looks at a position that was reached at least cost by `last`. The flood looks at several
    /// before it takes their moves, so that long sums without branches overlap.
    fn prepare(&self, position: &Self::Position, last: Slide) -> Self::Prepared;

    /// Visits the moves from a position. It may leave out a move of the piece that moved last, and
    /// one of a lower piece that could as well have come before that.
    fn moves(
        &self,
        position: &Self::Position,
        prepared: Self::Prepared,
        visit: impl FnMut(Self::Position, Slide),
    );
}

/// The slides of a solution, with their cost.
#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub slides: Vec<Slide>,
    pub cost: Cost,
}

/// What one search may use.
#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    pub cancel: &'a Cancel,
    pub deadline: Instant,
    pub bytes: u64,
    pub positions: usize,
}

/// A search ran out of its budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spent;

impl Budget<'_> {
    pub fn at_most(self, positions: usize) -> Self {
        Self { positions, ..self }
    }

    pub fn time_left(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }

    pub fn within(self, time: Duration) -> Self {
        Self { deadline: self.deadline - self.time_left().saturating_sub(time), ..self }
    }

    pub fn check_clock(&self) -> Result<(), Spent> {
        if Instant::now() < self.deadline && !self.cancel.is_cancelled() {
            Ok(())
        } else {
            Err(Spent)
        }
    }
}
