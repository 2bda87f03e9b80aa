//! A* with a lower bound, for puzzles too large to flood.
//!
//! A pass looks only for what beats the best solution so far. A pass of weight 1 that admits every
//! position and runs to its end proves that nothing does.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::store::{Node, NodeStore};
use super::{Budget, Cost, Found, Measure, Slide, Space, Spent};

/// A space that knows something of the way to its goal.
pub(crate) trait Guide: Space {
    /// A lower bound on the cost from `position` to a goal, raised to the start of `wanted`; or
    /// nothing if the cost is surely past its end.
    fn bound(
        &self,
        position: &Self::Position,
        measure: Measure,
        wanted: RangeInclusive<u32>,
    ) -> Option<u32>;

    /// Visits some of the moves, among them the first of a best solution from here.
    fn promising_moves(
        &self,
        position: &Self::Position,
        last: Slide,
        visit: impl FnMut(Self::Position, Slide),
    );

    /// Which positions, given their bound, a quick pass takes up. It may miss solutions.
    fn quick_filter(&self) -> impl FnMut(&Self::Position, u32) -> bool {
        |_, _| true
    }
}

/// What a pass tries to lower.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Aim {
    /// The first measure, trusting the bound this many halves. Above 2, it stops at the first gain.
    Shorter { halves: u32 },
    /// The second measure, once the first is known to be least.
    Ties,
}

pub(crate) const EXACT: Aim = Aim::Shorter { halves: 2 };

/// A position with the bounds on what remains from there.
type Bounded<P> = (Node<P>, Cost);
/// A position's number, its cost when it was queued, and the bounds on what remains.
type Waiting = (u32, Cost, Cost);

pub(crate) struct Guided<'a, G: Guide> {
    pub guide: &'a G,
    pub start: G::Position,
    pub measure: Measure,
    /// The best solution so far.
    pub best: Option<Found>,
    /// Told of each better one.
    pub improved: &'a (dyn Fn(&Found) + Sync),
}

impl<G: Guide> Guided<'_, G> {
    /// Searches the positions that `admit` lets in, given their bound. The start must not be a goal.
    pub fn pass(
        &mut self,
        aim: Aim,
        budget: Budget,
        mut admit: impl FnMut(&G::Position, u32) -> bool,
    ) -> Result<(), Spent> {
        let is_exhaustive = aim == EXACT || aim == Aim::Ties;
        let mut store = NodeStore::new(&budget);
        let mut open: BTreeMap<(u32, u32), Vec<Waiting>> = BTreeMap::new();
        let mut reached =
            Vec::from_iter(self.bounded(Node::source(self.start), Cost::default(), aim));
        let mut met = 0;
        loop {
            for (node, rest) in reached {
                if self.guide.is_goal(&node.position) {
                    if self.keep_if_better(store.way_to(node).slides) && !is_exhaustive {
                        return Ok(());
                    }
                } else if admit(&node.position, rest.0)
                    && let Some((number, _)) = store.offer(node)?
                {
                    let rank = match aim {
                        Aim::Shorter { halves } => (2 * node.cost.0 + halves * rest.0, rest.0),
                        Aim::Ties => (node.cost.1 + rest.1, rest.1),
                    };
                    open.entry(rank).or_default().push((number, node.cost, rest));
                }
                met += 1;
            }
            budget.check_clock()?;
            if met > budget.positions {
                return Err(Spent);
            }
            // Small batches dive at first, and large ones then keep all cores busy. Their size doesn't
            // depend on the number of threads, so neither does the answer.
            let batch = take_best(
                &mut open,
                (store.nodes.len() / 64).clamp(1, if is_exhaustive { 1024 } else { 64 }),
            );
            if batch.is_empty() {
                return Ok(());
            }
            let children = |few: &[Waiting]| self.children(few, aim, &store);
            reached = if batch.len() <= 16 {
                children(&batch)
            } else {
                batch.par_chunks(16).flat_map_iter(children).collect()
            };
        }
    }

    fn keep_if_better(&mut self, slides: Vec<Slide>) -> bool {
        // Added up anew, since a way may have been shortened after its cost was handed down.
        let cost =
            slides.iter().fold(Cost::default(), |cost, &slide| self.measure.add(cost, slide));
        let is_better = self.best.as_ref().is_none_or(|best| cost < best.cost);
        if is_better {
            (self.improved)(self.best.insert(Found { slides, cost }));
        }
        is_better
    }

    /// The most that a solution may cost, in each measure, to be of interest.
    fn limit(&self, aim: Aim) -> Cost {
        const NONE: u32 = u32::MAX / 2;
        match (&self.best, aim) {
            (None, _) => Cost(NONE, NONE),
            (Some(best), Aim::Shorter { .. }) => Cost(best.cost.0 - 1, NONE),
            (Some(best), Aim::Ties) => Cost(best.cost.0, best.cost.1 - 1),
        }
    }

    /// Raises the bounds that a position has `inherited` to its own, or drops it.
    fn bounded(
        &self,
        node: Node<G::Position>,
        inherited: Cost,
        aim: Aim,
    ) -> Option<Bounded<G::Position>> {
        let limit = self.limit(aim);
        let first = self.guide.bound(
            &node.position,
            self.measure,
            inherited.0..=limit.0.checked_sub(node.cost.0)?,
        )?;
        let second = match aim {
            Aim::Ties => self.guide.bound(
                &node.position,
                self.measure.other(),
                inherited.1..=limit.1.checked_sub(node.cost.1)?,
            )?,
            Aim::Shorter { .. } => 0,
        };
        Some((node, Cost(first, second)))
    }

    /// Most children are past the limit, and are never stored.
    fn children(
        &self,
        parents: &[Waiting],
        aim: Aim,
        store: &NodeStore<G::Position>,
    ) -> Vec<Bounded<G::Position>> {
        let (mut children, limit) = (Vec::new(), self.limit(aim));
        for &(parent, cost, rest) in parents {
            let node = store.nodes[parent as usize];
            let total = Cost(cost.0 + rest.0, cost.1 + rest.1);
            if node.cost != cost || total.0 > limit.0 || total.1 > limit.1 {
                continue;
            }
            self.guide.promising_moves(&node.position, node.slide, |position, slide| {
                let cost = self.measure.add(cost, slide);
                // One move brings the goal closer by no more than it costs.
                let inherited =
                    Cost(total.0.saturating_sub(cost.0), total.1.saturating_sub(cost.1));
                children.push((Node { position, cost, parent, slide }, inherited));
            });
        }
        // In a loop of their own, the look-ups wait for memory together.
        children.retain(|(child, _)| {
            store.cost_of(&child.position).is_none_or(|known| child.cost < known)
        });
        children
            .into_iter()
            .filter_map(|(child, inherited)| self.bounded(child, inherited, aim))
            .collect()
    }
}

/// Up to `count` positions whose estimate is the lowest.
fn take_best(open: &mut BTreeMap<(u32, u32), Vec<Waiting>>, count: usize) -> Vec<Waiting> {
    let lowest = open.first_key_value().map(|(rank, _)| rank.0);
    let mut batch = Vec::new();
    while let Some(mut bucket) =
        open.first_entry().filter(|bucket| batch.len() < count && Some(bucket.key().0) == lowest)
    {
        let left = bucket.get().len().saturating_sub(count - batch.len());
        batch.extend(bucket.get_mut().drain(left..).rev());
        if left == 0 {
            bucket.remove();
        }
    }
    batch
}
