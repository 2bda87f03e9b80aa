//! All the positions of a puzzle. Each is an offset for every piece, and two are joined if they
//! differ by one square.

use rayon::prelude::*;

use super::{Budget, Space, Spent, flood};

/// In the order of their offsets.
#[derive(Clone, Debug)]
pub(crate) struct Positions {
    pub pieces: usize,
    pub offsets: Vec<i8>,
    /// For each, the fewest moves that lead to it.
    pub from_start: Vec<u32>,
    /// For each, the fewest moves that solve it. Every move can be undone, so all can be solved or none.
    pub to_go: Option<Vec<u32>>,
    pub start: usize,
}

impl Positions {
    /// `offset_of` gives the offset of one of so many `pieces`.
    pub fn new<S: Space>(
        space: &S,
        start: S::Position,
        pieces: usize,
        offset_of: impl Fn(&S::Position, usize) -> i8,
        budget: Budget,
    ) -> Result<Self, Spent> {
        let nodes = flood::reach(space, [start], budget)?.nodes;
        let goals = nodes.iter().map(|node| node.position).filter(|it| space.is_goal(it));
        let solved = flood::reach(space, goals, budget)?;
        let unsorted: Vec<i8> = (nodes.iter())
            .flat_map(|node| (0..pieces).map(|piece| offset_of(&node.position, piece)))
            .collect();
        let mut order: Vec<(&[i8], usize)> = unsorted.chunks(pieces).zip(0..).collect();
        order.par_sort_unstable();
        let sorted = || order.iter().map(|&(_, node)| &nodes[node]);
        Ok(Self {
            pieces,
            offsets: order.iter().flat_map(|&(offsets, _)| offsets).copied().collect(),
            from_start: sorted().map(|node| node.cost.0).collect(),
            to_go: sorted().map(|node| Some(solved.cost_of(&node.position)?.0)).collect(),
            start: sorted().take_while(|node| node.cost.0 > 0).count(),
        })
    }

    pub fn count(&self) -> usize {
        self.from_start.len()
    }

    pub fn offsets(&self, index: usize) -> &[i8] {
        &self.offsets[index * self.pieces..][..self.pieces]
    }

    pub fn find(&self, offsets: &[i8]) -> Option<usize> {
        let (mut low, mut high) = (0, self.count());
        while low < high {
            let middle = low.midpoint(high);
            if self.offsets(middle) < offsets { low = middle + 1 } else { high = middle }
        }
        (low < self.count() && self.offsets(low) == offsets).then_some(low)
    }

    /// The least and the greatest offset of a piece.
    pub fn range(&self, piece: usize) -> [i8; 2] {
        let offsets = self.offsets.iter().skip(piece).step_by(self.pieces);
        offsets.fold([i8::MAX, i8::MIN], |[least, most], &it| [least.min(it), most.max(it)])
    }

    /// Each distance by which a piece might slide.
    pub fn slides(&self, piece: usize) -> impl Iterator<Item = i32> + use<> {
        let [least, most] = self.range(piece).map(i32::from);
        (least - most..=most - least).filter(|&by| by != 0)
    }

    /// Each pair that is joined. Moving one piece on keeps the order, so one pass finds all its pairs.
    pub fn edges(&self) -> Vec<[u32; 2]> {
        let of_piece = |piece: usize| {
            let (mut moved, mut other) = (vec![0; self.pieces], 0);
            (0..self.count()).filter_map(move |index| {
                moved.copy_from_slice(self.offsets(index));
                moved[piece] += 1;
                while other + 1 < self.count() && self.offsets(other) < &moved[..] {
                    other += 1;
                }
                (self.offsets(other) == moved).then_some([index as u32, other as u32])
            })
        };
        (0..self.pieces).into_par_iter().flat_map_iter(of_piece).collect()
    }
}
