//! Keeps a quick search from drowning in positions that differ only in what has been seen before.

use hashbrown::HashMap;

use super::packed::{PackedBoard, Places};

/// Admits a position only if it shows two cars in places that no position with its bound has shown
/// together. That gives up completeness, so it serves only to find solutions, never to prove them.
pub(super) struct Novelty<'a, const WORDS: usize> {
    packed: &'a PackedBoard<WORDS>,
    /// A fact is a car in a place. These are the numbers of each car's first.
    first_facts: Vec<usize>,
    facts: Vec<u64>,
    /// For each bound and fact, the facts seen with it.
    seen: HashMap<u32, Vec<u64>>,
}

impl<'a, const WORDS: usize> Novelty<'a, WORDS> {
    pub fn new(packed: &'a PackedBoard<WORDS>) -> Self {
        let mut count = 0;
        let mut reserve = |places: u8| {
            count += usize::from(places);
            count - usize::from(places)
        };
        let first_facts =
            packed.cars.iter().map(|fixed| reserve(fixed.most - fixed.least + 1)).collect();
        Self { packed, first_facts, facts: vec![0; count.div_ceil(64)], seen: HashMap::new() }
    }

    pub fn admits(&mut self, places: &Places<WORDS>, bound: u32) -> bool {
        let words = self.facts.len();
        let shown = self
            .packed
            .cars
            .iter()
            .zip(&self.first_facts)
            .enumerate()
            .map(|(car, (fixed, first))| first + usize::from(places.of(car) - fixed.least));
        self.facts.fill(0);
        shown.clone().for_each(|fact| self.facts[fact / 64] |= 1 << (fact % 64));
        let seen = self.seen.entry(bound).or_insert_with(|| vec![0; 64 * words * words]);
        let mut new = 0;
        for fact in shown {
            for (seen, facts) in seen[fact * words..].iter_mut().zip(&self.facts) {
                new |= facts & !*seen;
                *seen |= facts;
            }
        }
        new != 0
    }
}
