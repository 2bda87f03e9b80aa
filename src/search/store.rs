//! The positions that a search has met, each with the best way to it so far.

use std::hash::{BuildHasher, Hash};

use hashbrown::DefaultHashBuilder;

use super::index::{Index, Vacancy};
use super::{Budget, Cost, Found, Slide, Spent};

/// Beside its node, a position takes about this much in the index, while that grows, and in a queue.
const OVERHEAD_BYTES: usize = 28;
const FIRST_CAPACITY: usize = 4096;

#[derive(Clone, Copy)]
pub(super) struct Node<P> {
    pub position: P,
    pub cost: Cost,
    pub parent: u32,
    /// From the parent; by 0 for a source.
    pub slide: Slide,
}

pub(super) struct NodeStore<P> {
    pub nodes: Vec<Node<P>>,
    index: Index,
    hasher: DefaultHashBuilder,
    most: usize,
    /// How many nodes there is room for.
    room: usize,
}

impl<P: Copy + Eq + Hash> NodeStore<P> {
    pub fn new(budget: &Budget) -> Self {
        let affordable = budget.bytes / (size_of::<Node<P>>() + OVERHEAD_BYTES) as u64;
        let most = budget.positions.min(affordable.min(u32::MAX.into()) as usize);
        Self {
            nodes: Vec::new(),
            index: Index::new(),
            hasher: DefaultHashBuilder::default(),
            most,
            room: 0,
        }
    }

    /// Keeps `node` if its position is new or now cheaper. It then gives the node's number, and the
    /// cost before if there was one.
    #[inline(always)]
    pub fn offer(&mut self, node: Node<P>) -> Result<Option<(u32, Option<Cost>)>, Spent> {
        if self.nodes.len() == self.room {
            self.grow()?;
        }
        Ok(match self.number_of(&node.position) {
            Ok(number) => {
                let old = &mut self.nodes[number as usize];
                (node.cost < old.cost).then(|| (number, Some(std::mem::replace(old, node).cost)))
            }
            Err(vacancy) => {
                let number = self.nodes.len() as u32;
                self.index.fill(vacancy, number);
                self.nodes.push(node);
                Some((number, None))
            }
        })
    }

    /// Memory that the system refuses ends the search, just as the budget does.
    #[cold]
    fn grow(&mut self) -> Result<(), Spent> {
        let Self { nodes, index, hasher, most, room } = self;
        let more = if *room < 1 << 18 { (3 * *room).max(FIRST_CAPACITY) } else { *room / 2 }
            .min(*most - *room);
        *room += more;
        if more == 0 || nodes.try_reserve_exact(more).is_err() {
            return Err(Spent);
        }
        index.reserve(*room, nodes.iter().map(|node| hasher.hash_one(node.position)))?;
        // Leave the rest of the program something to work with.
        if *room > 1 << 20 {
            Vec::<u8>::new().try_reserve(*room * 12).map_err(|_| Spent)
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    fn number_of(&self, position: &P) -> Result<u32, Vacancy> {
        let is_wanted = |number| self.nodes[number as usize].position == *position;
        self.index.find(self.hasher.hash_one(position), is_wanted)
    }

    #[inline(always)]
    pub fn cost_of(&self, position: &P) -> Option<Cost> {
        let number = self.number_of(position).ok()?;
        Some(self.nodes[number as usize].cost)
    }

    /// The way to `node`, whose parent is in the store.
    pub fn way_to(&self, node: Node<P>) -> Found {
        let back =
            std::iter::successors(Some(node), |node| self.nodes.get(node.parent as usize).copied());
        let mut slides: Vec<Slide> =
            back.map(|node| node.slide).take_while(|slide| slide.by != 0).collect();
        slides.reverse();
        Found { slides, cost: node.cost }
    }
}

impl<P> Node<P> {
    pub fn source(position: P) -> Self {
        Self { position, cost: Cost::default(), parent: u32::MAX, slide: Slide::default() }
    }
}
