//! Visits positions in order of cost (Dijkstra's method on a bucket queue; for moves that is a
//! breadth-first search). Its answers are exact under both measures.

use std::collections::VecDeque;

use super::store::{Node, NodeStore};
use super::{Budget, Cost, Found, Measure, Space, Spent};

/// The best way from `start` to a goal, or nothing if there is none.
pub(crate) fn shortest<S: Space>(
    space: &S,
    start: S::Position,
    measure: Measure,
    budget: Budget,
) -> Result<Option<Found>, Spent> {
    if space.is_goal(&start) {
        return Ok(Some(Found { slides: Vec::new(), cost: Cost::default() }));
    }
    let (store, goal) =
        spread(space, [start], measure, budget, |position| space.is_goal(position))?;
    Ok(goal.map(|goal| store.way_to(goal)))
}

/// How many positions can be reached, the start included.
pub(crate) fn count<S: Space>(
    space: &S,
    start: S::Position,
    budget: Budget,
) -> Result<usize, Spent> {
    reach(space, [start], budget).map(|store| store.nodes.len())
}

/// Every position that can be reached, with the fewest moves that lead to it.
pub(super) fn reach<S: Space>(
    space: &S,
    sources: impl IntoIterator<Item = S::Position>,
    budget: Budget,
) -> Result<NodeStore<S::Position>, Spent> {
    spread(space, sources, Measure::Moves, budget, |_| false).map(|(store, _)| store)
}

/// The cost of solving each position that can be reached from some starts, and can be solved.
pub(crate) struct Distances<P>(NodeStore<P>);

impl<P: Copy + Eq + std::hash::Hash> Distances<P> {
    pub fn new(
        space: &impl Space<Position = P>,
        starts: impl IntoIterator<Item = P>,
        measure: Measure,
        budget: Budget,
    ) -> Result<Self, Spent> {
        let reachable = reach(space, starts, budget)?;
        let goals: Vec<P> = reachable
            .nodes
            .iter()
            .map(|node| node.position)
            .filter(|position| space.is_goal(position))
            .collect();
        drop(reachable);
        let bytes = budget.bytes.saturating_sub(size_of_val(goals.as_slice()) as u64);
        spread(space, goals, measure, Budget { bytes, ..budget }, |_| false)
            .map(|(store, _)| Self(store))
    }

    pub fn of(&self, position: &P) -> Option<Cost> {
        self.0.cost_of(position)
    }

    pub fn farthest(&self) -> Option<P> {
        self.0.nodes.iter().max_by_key(|node| node.cost).map(|node| node.position)
    }
}

type Spread<P> = (NodeStore<P>, Option<Node<P>>);

/// Spreads from `sources` until the best of the positions that `wanted` picks is known.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn spread<S: Space>(
    space: &S,
    sources: impl IntoIterator<Item = S::Position>,
    measure: Measure,
    budget: Budget,
    wanted: impl Fn(&S::Position) -> bool,
) -> Result<Spread<S::Position>, Spent> {
    let mut store = NodeStore::new(&budget);
    for (count, source) in sources.into_iter().enumerate() {
        store.offer(Node::source(source))?;
        if count % 4096 == 4095 {
            budget.check_clock()?;
        }
    }
    let mut buckets = VecDeque::from([(0..store.nodes.len() as u32).collect::<Vec<_>>()]);
    let (mut best, mut limit) = (None, Cost(u32::MAX, u32::MAX));
    let (mut surveyed, mut reached) = (Vec::new(), Vec::new());
    for level in 0.. {
        // Every move costs something, so the ties of a level are settled before it is taken up.
        let Some(mut bucket) = buckets.pop_front().filter(|_| level < limit.0) else { break };
        // A few positions at a time: their look-ups can then wait for memory together.
        for (round, parents) in bucket.chunks(64).enumerate() {
            if round % 16 == 15 || level % 64 == 63 {
                budget.check_clock()?;
            }
            for &parent in parents {
                let Node { position, cost, slide: last, .. } = store.nodes[parent as usize];
                if cost.0 == level {
                    surveyed.push((parent, position, cost, space.prepare(&position, last)));
                }
            }
            for (parent, position, cost, prepared) in surveyed.drain(..) {
                space.moves(
                    &position,
                    prepared,
                    #[inline(always)]
                    |position, slide| {
                        reached.push(Node {
                            position,
                            cost: measure.add(cost, slide),
                            parent,
                            slide,
                        })
                    },
                );
            }
            for node in reached.drain(..) {
                if wanted(&node.position) {
                    if node.cost < limit {
                        (best, limit) = (Some(node), node.cost);
                    }
                } else if node.cost.0 < limit.0
                    && let Some((number, before)) = store.offer(node)?
                    && before.is_none_or(|before| before.0 > node.cost.0)
                {
                    let ahead = (node.cost.0 - level - 1) as usize;
                    if buckets.len() <= ahead {
                        buckets.resize(ahead + 1, Vec::new());
                    }
                    buckets[ahead].push(number);
                }
            }
        }
        bucket.clear();
        if buckets.iter().any(|bucket| !bucket.is_empty()) {
            buckets.push_back(bucket);
        }
    }
    Ok((store, best))
}
