//! What Rush Hour and the Laby Box share: moves, solutions, and the limits of a search.

mod findings;
mod map;
pub(crate) mod move_list;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use serde::{Deserialize, Serialize};

pub use self::findings::{Findings, Question};
pub(super) use self::findings::{Sliding, write_numbered};
pub use self::map::Map;
pub use self::move_list::read_moves;
use super::{counted, lead_in};
use crate::Cancel;
use crate::error::{Error, invalid};
use crate::scene::{Scene, StepTable};
pub use crate::search::Measure;
use crate::search::solve::{FLOODED, Outcome, Task};
use crate::search::{Budget, Found, Slide};

const SECONDS_A_MOVE: f64 = 0.4;

/// One slide of one piece.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    /// A car's label; or `upper`, `lower`, `pin1`, `pin2` and so on.
    pub piece: String,
    /// Squares, positive to the right or down.
    pub by: i32,
}

impl Move {
    /// Such as `down 2`.
    pub(crate) fn way(&self, vertical: bool) -> String {
        let direction =
            [["left", "right"], ["up", "down"]][usize::from(vertical)][usize::from(self.by > 0)];
        format!("{direction} {}", self.by.unsigned_abs())
    }

    /// The error for this move, which is at `index` in its list.
    pub(super) fn illegal(&self, index: usize, reason: impl fmt::Display) -> Error {
        let piece = crate::error::quoted(&self.piece);
        invalid!(
            "move {} ({piece} by {}) is illegal: {reason}. A move counts squares, positive to the right or down",
            index + 1,
            self.by
        )
    }
}

/// Moves as someone wrote them, not yet checked.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Script {
    /// In order.
    pub moves: Vec<Move>,
    /// Why what comes after them is illegal, if it is not even a [`Move`].
    pub fault: Option<String>,
    /// What was left out of the input.
    pub warnings: Vec<crate::Warning>,
}

impl From<Vec<Move>> for Script {
    fn from(moves: Vec<Move>) -> Self {
        Self { moves, ..Self::default() }
    }
}

/// Moves that are known to be legal, and what is known of them. Only a search or a replay makes one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    moves: Vec<Move>,
    solved: bool,
    optimal: Option<Measure>,
    ties_broken: bool,
    /// For a replay: the fewest moves possible, if that is proved.
    fewest: Option<usize>,
    /// Whether the replay went on with an illegal move.
    is_cut_short: bool,
}

impl Solution {
    /// In order.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Whether they reach the goal. Only a replay may fall short.
    pub fn solved(&self) -> bool {
        self.solved
    }

    /// The measure in which nothing is shorter, if that was proved.
    pub fn optimal(&self) -> Option<Measure> {
        self.optimal
    }

    /// Whether, among such solutions, it is also proved least in the other measure.
    pub fn ties_broken(&self) -> bool {
        self.ties_broken
    }

    /// The lengths of the moves, added up.
    pub fn squares(&self) -> u64 {
        self.moves.iter().map(|slide| u64::from(slide.by.unsigned_abs())).sum()
    }

    /// How many moves there are, if slides of one piece in a row count as one.
    pub fn joined_moves(&self) -> usize {
        self.moves.chunk_by(|one, two| one.piece == two.piece).count()
    }

    /// Such as `51 moves, 83 squares`.
    pub fn length(&self) -> String {
        format!(
            "{}, {}",
            counted(self.moves.len(), "move"),
            counted(self.squares() as usize, "square")
        )
    }

    pub(super) fn unproved(moves: Vec<Move>, solved: bool) -> Self {
        Self { moves, solved, optimal: None, ties_broken: false, fewest: None, is_cut_short: false }
    }

    /// Fills in the scene's words, pace and table. Gives the steps of the ending.
    pub(super) fn narrate(
        &self,
        scene: &mut Scene,
        opening: String,
        piece: &'static str,
        words: Vec<String>,
    ) -> (f64, f64) {
        let moves = counted(self.moves.len(), "move");
        let doubt = match self.fewest {
            _ if !self.solved || self.optimal.is_some() => String::new(),
            Some(fewest) if fewest == self.moves.len() => ", the fewest possible".into(),
            Some(fewest) => format!("; the fewest is {fewest}"),
            None => ", not proved shortest".into(),
        };
        let closing = match self.optimal {
            _ if self.is_cut_short => format!("Move {} is illegal", self.moves.len() + 1),
            _ if !self.solved => format!("Not solved after {moves}"),
            Some(Measure::Moves) => format!("Solved in {moves}, the fewest possible"),
            Some(Measure::Squares) => format!(
                "Solved in {}, the fewest possible",
                counted(self.squares() as usize, "square")
            ),
            None => format!("Solved in {moves}{doubt}"),
        };
        scene.summary = if self.fewest.is_some() && !doubt.is_empty() {
            moves + &doubt
        } else {
            let proof = match self.optimal {
                Some(Measure::Moves) => format!("{moves}, the fewest possible"),
                _ => self.length(),
            };
            proof + &doubt
        };
        let opening = match self.fewest {
            Some(_) if !doubt.is_empty() => format!("{opening}: {}", scene.summary),
            _ => opening + &doubt,
        };
        lead_in::set_moves(scene, "Move", opening, words, SECONDS_A_MOVE);
        scene.outcome = if self.solved { "Solved" } else { "Not solved" }.into();
        let slides = self.moves.clone();
        scene.table = Some(StepTable::new(&[piece, "move"], move |row| {
            slides.iter().try_for_each(|slide| row(&[&slide.piece, &slide.by]))
        }));
        let (from, to) = scene.add_ending(if self.solved { 1.0 } else { 0.2 }, closing);
        // The piece that leaves is still there.
        scene.poster = Some(from);
        (from, to)
    }
}

/// The end of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The best solution found. It has been replayed through the rules.
    Solved(Solution),
    /// Proved to have no solution.
    Unsolvable,
    /// Time or memory ran out before any solution was found.
    Unknown,
}

impl Verdict {
    /// A search's answer, once `replay` has checked its moves against the rules.
    pub(super) fn of(
        Outcome { best, proved, ties_broken }: Outcome,
        measure: Measure,
        name_of: impl Fn(usize) -> String,
        replay: impl FnOnce(Vec<Move>) -> crate::Result<Solution>,
    ) -> Self {
        let Some(found) = best else {
            return if proved { Self::Unsolvable } else { Self::Unknown };
        };
        let named =
            |slide: &Slide| Move { piece: name_of(slide.piece.into()), by: slide.by.into() };
        let replayed = replay(found.slides.iter().map(named).collect()).ok();
        let solution =
            replayed.filter(|solution| solution.solved).expect("the search keeps to the rules");
        Self::Solved(Solution { optimal: proved.then_some(measure), ties_broken, ..solution })
    }

    /// The solution, if there is one.
    pub fn solution(&self) -> Option<&Solution> {
        if let Self::Solved(solution) = self { Some(solution) } else { None }
    }
}

/// What to search for, and within what limits.
#[derive(Clone)]
pub struct Search {
    /// What comes first. The other measure breaks ties, as far as the limits allow.
    pub minimize: Measure,
    /// Whether to spend time on ties once the first measure is proved; by default true.
    pub break_ties: bool,
    /// 30 seconds by default.
    pub time_limit: Duration,
    /// In bytes; 2 GB by default.
    pub memory_limit: u64,
    /// Told the moves and squares of each better solution during a long search.
    pub on_better: Option<Arc<dyn Fn(usize, usize) + Send + Sync>>,
    /// Ends the search as its time limit does.
    pub cancel: Cancel,
}

impl Default for Search {
    fn default() -> Self {
        Self {
            minimize: Measure::Moves,
            break_ties: true,
            time_limit: Duration::from_secs(30),
            memory_limit: 2_000_000_000,
            on_better: None,
            cancel: Cancel::default(),
        }
    }
}

impl Search {
    pub(super) fn budget(&self) -> Budget<'_> {
        const LONGEST: Duration = Duration::from_secs(366 * 24 * 3600);
        Budget {
            deadline: Instant::now() + self.time_limit.min(LONGEST),
            bytes: self.memory_limit,
            positions: usize::MAX,
            cancel: &self.cancel,
        }
    }

    pub(super) fn task(&self) -> Task<'_> {
        let improved = |Found { slides, .. }: &Found| {
            let squares = slides.iter().map(|slide| usize::from(slide.by.unsigned_abs())).sum();
            self.on_better.iter().for_each(|tell| tell(slides.len(), squares));
        };
        Task {
            measure: self.minimize,
            break_ties: self.break_ties,
            budget: self.budget(),
            flooded: FLOODED,
            improved: Box::new(improved),
        }
    }

    /// What is left of the limits for work that began at `started`.
    pub(super) fn remaining(&self, started: Instant) -> Self {
        Self { time_limit: self.time_limit.saturating_sub(started.elapsed()), ..self.clone() }
    }

    pub(super) fn too_large(&self) -> Error {
        invalid!(
            [TimeLimit, MemoryLimit],
            "to find the hardest, every position must be visited, and there are too many for {} s and {} MB; raise those limits, or omit --hardest",
            self.time_limit.as_secs_f64().ceil(),
            self.memory_limit / 1_000_000
        )
    }
}
