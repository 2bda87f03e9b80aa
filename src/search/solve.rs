//! Solves a puzzle, and proves the answer shortest where the limits allow.
//!
//! A small one is flooded. For a large one, weighted searches find a good solution quickly, an
//! exact one proves that nothing is shorter, and a last one breaks ties.

use std::time::Duration;

use super::guided::{Aim, EXACT, Guide, Guided};
use super::{Budget, Found, Measure, flood};

/// Flooding this many positions takes about as long as the guided search takes to get going.
pub(crate) const FLOODED: usize = 150_000;
const QUICK_WEIGHTS_IN_HALVES: [u32; 5] = [10, 6, 4, 3, 2];
const QUICK_POSITIONS: usize = 300_000;
/// Ties matter less than the proof and can take far longer, so they get a twentieth of the time
/// limit, or this if it is more.
const LEAST_TIME_FOR_TIES: Duration = Duration::from_secs(2);

/// What to search for.
pub(crate) struct Task<'a> {
    pub measure: Measure,
    pub break_ties: bool,
    pub budget: Budget<'a>,
    /// How many positions the flood may visit.
    pub flooded: usize,
    /// Told of each better solution.
    pub improved: Box<dyn Fn(&Found) + Sync + 'a>,
}

/// The best solution found, and how far the search got.
pub(crate) struct Outcome {
    pub best: Option<Found>,
    pub proved: bool,
    pub ties_broken: bool,
}

pub(crate) fn solve<G: Guide>(guide: &G, start: G::Position, task: &Task) -> Outcome {
    let Task { measure, budget, .. } = *task;
    let time_for_ties = (budget.time_left() / 20).max(LEAST_TIME_FOR_TIES);
    if let Ok(best) = flood::shortest(guide, start, measure, budget.at_most(task.flooded)) {
        return Outcome { best, proved: true, ties_broken: true };
    }
    let mut guided = Guided { guide, start, measure, best: None, improved: &task.improved };
    for halves in QUICK_WEIGHTS_IN_HALVES {
        let quick = budget.at_most(QUICK_POSITIONS);
        let _ = guided.pass(Aim::Shorter { halves }, quick, guide.quick_filter());
    }
    // With nothing in hand, any solution is worth more than progress on a proof.
    let mut proved = false;
    if guided.best.is_none() {
        let most = budget.within(budget.time_left() / 3 * 2);
        proved = guided.pass(Aim::Shorter { halves: 10 }, most, |_, _| true).is_ok()
            && guided.best.is_none();
    }
    proved = proved || guided.pass(EXACT, budget, |_, _| true).is_ok();
    let ties_broken = proved
        && task.break_ties
        && guided.best.is_some()
        && guided.pass(Aim::Ties, budget.within(time_for_ties), |_, _| true).is_ok();
    Outcome { best: guided.best, proved, ties_broken }
}
