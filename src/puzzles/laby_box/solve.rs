//! Joins a box to the searches. An answer is the shortest unless it says otherwise.

use std::ops::RangeInclusive;

use super::rules::{LOWER, Parts};
use super::{LabyBox, Pins, Sliders, Target};
use crate::error::{Result, invalid};
use crate::puzzles::sliding::{Search, Verdict};
use crate::search::flood::{self, Distances};
use crate::search::guided::Guide;
use crate::search::positions::Positions;
use crate::search::solve::solve;
use crate::search::{Budget, Measure, Slide, Space, Spent};

/// A box with each part's range. A slider that has cleared the pins gains nothing by going on.
struct Mazes<'a> {
    laby: &'a LabyBox,
    ranges: Vec<RangeInclusive<i8>>,
}

impl<'a> Mazes<'a> {
    fn new(laby: &'a LabyBox) -> Self {
        let first_pin = laby.pins.iter().min().copied().unwrap_or(0);
        let sliders = [0, LOWER].map(|slider| {
            let (start, target) = (laby.start[slider], laby.target.unwrap_or(laby.start)[slider]);
            ((first_pin - laby.sliders.width(slider)) as i8).min(start).min(target)
                ..=(laby.clear_offset() as i8).max(start).max(target)
        });
        Self {
            laby,
            ranges: sliders
                .into_iter()
                .chain(laby.pins.iter().map(|_| 0..=laby.sliders.rows() as i8 - 1))
                .collect(),
        }
    }

    /// Whether `part` is clear of wood, given that all the others are.
    #[inline]
    fn fits(&self, parts: &Parts, part: usize) -> bool {
        self.ranges[part].contains(&parts[part])
            && match part.checked_sub(2) {
                None => {
                    (0..self.laby.pins.len()).all(|pin| !self.laby.is_in_wood(parts, pin, part))
                }
                Some(pin) => {
                    !self.laby.is_in_wood(parts, pin, 0) && !self.laby.is_in_wood(parts, pin, LOWER)
                }
            }
    }

    /// The legal positions with both sliders home, in the order of their pin rows.
    fn home_starts(&self) -> impl Iterator<Item = Parts> {
        let fitting = |part: usize| {
            let alone =
                move |row: i8| std::array::from_fn(|other| if other == part { row } else { 0 });
            self.ranges[part]
                .clone()
                .filter(|&row| self.fits(&alone(row), part))
                .collect::<Vec<_>>()
        };
        let rows: Vec<Vec<i8>> = (2..self.ranges.len()).map(fitting).collect();
        (0..rows.iter().map(Vec::len).product()).map(move |mut index: usize| {
            let mut parts = Parts::default();
            for (pin, rows) in rows.iter().enumerate().rev() {
                (parts[2 + pin], index) = (rows[index % rows.len()], index / rows.len());
            }
            parts
        })
    }
}

impl Space for Mazes<'_> {
    type Position = Parts;
    type Prepared = Slide;

    fn is_goal(&self, parts: &Parts) -> bool {
        self.laby.is_solved(parts)
    }

    fn prepare(&self, _: &Parts, last: Slide) -> Slide {
        last
    }

    fn moves(&self, parts: &Parts, last: Slide, mut visit: impl FnMut(Parts, Slide)) {
        // Two pins never hinder each other, nor do the two sliders, so one order of their moves will do.
        let is_needless = |part: usize| {
            last.by != 0
                && (part == usize::from(last.piece)
                    || (part < usize::from(last.piece) && (part >= 2) == (last.piece >= 2)))
        };
        for part in (0..self.ranges.len()).filter(|&part| !is_needless(part)) {
            for step in [-1, 1] {
                let mut moved = *parts;
                for by in 1.. {
                    moved[part] += step;
                    if !self.fits(&moved, part) {
                        break;
                    }
                    visit(moved, Slide { piece: part as u8, by: by * i16::from(step) });
                }
            }
        }
    }
}

impl Guide for Mazes<'_> {
    /// Each part that is not where the target has it must make a move, and go that far.
    fn bound(&self, parts: &Parts, measure: Measure, wanted: RangeInclusive<u32>) -> Option<u32> {
        let cost = |squares: u32| if measure == Measure::Moves { squares.min(1) } else { squares };
        let least = match &self.laby.target {
            Some(target) => parts
                .iter()
                .zip(target)
                .map(|(now, wanted)| cost(now.abs_diff(*wanted).into()))
                .sum(),
            None => cost((self.laby.clear_offset() - i32::from(parts[LOWER])).max(0) as u32),
        };
        (least <= *wanted.end()).then(|| least.max(*wanted.start()))
    }

    fn promising_moves(&self, parts: &Parts, last: Slide, visit: impl FnMut(Parts, Slide)) {
        self.moves(parts, last, visit);
    }
}

/// The hardest of the starts with both sliders home.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hardest {
    /// The box at the first of them; at the first start of all if none can be solved.
    pub laby: LabyBox,
    /// The pin rows of all that tie.
    pub starts: Vec<Vec<i8>>,
    /// What each of them takes, in the search's first measure.
    pub cost: u32,
    /// How many starts there are with both sliders home.
    pub legal: usize,
    /// How many of those can be solved.
    pub solvable: usize,
}

impl LabyBox {
    /// Finds the best solution that the limits allow, and says whether it is proved the best.
    pub fn solve(&self, search: &Search) -> Verdict {
        let outcome = solve(&Mazes::new(self), self.start, &search.task());
        Verdict::of(outcome, search.minimize, Self::name_of, |moves| self.replay(moves))
    }

    /// How many positions can be reached, or nothing if they are too many for the limits. A slider
    /// is counted up to where it has just cleared the pins.
    pub fn count(&self, search: &Search) -> Option<usize> {
        flood::count(&Mazes::new(self), self.start, search.budget()).ok()
    }

    pub(super) fn positions(&self, budget: Budget) -> std::result::Result<Positions, Spent> {
        Positions::new(
            &Mazes::new(self),
            self.start,
            self.part_count(),
            |parts, part| parts[part],
            budget,
        )
    }

    /// Tries every start with both sliders home.
    pub fn hardest(
        sliders: Sliders,
        pins: Pins,
        target: Option<Target>,
        search: &Search,
    ) -> Result<Hardest> {
        let laby = Self::without_start(sliders, pins, target)?;
        let mazes = Mazes::new(&laby);
        let first = mazes.home_starts().next().ok_or_else(|| {
            invalid!([Pins], "with both sliders home, a pin stands in wood in every row; choose another column for it")
        })?;
        let distances =
            Distances::new(&mazes, mazes.home_starts(), search.minimize, search.budget())
                .map_err(|Spent| search.too_large())?;
        let solvable: Vec<(Parts, u32)> = mazes
            .home_starts()
            .filter_map(|start| Some((start, distances.of(&start)?.0)))
            .collect();
        let cost = solvable.iter().map(|&(_, cost)| cost).max().unwrap_or(0);
        let ties: Vec<Parts> =
            solvable.iter().filter(|start| start.1 == cost).map(|start| start.0).collect();
        Ok(Hardest {
            starts: ties.iter().map(|parts| parts[2..laby.part_count()].to_vec()).collect(),
            cost,
            legal: mazes.home_starts().count(),
            solvable: solvable.len(),
            laby: Self { start: ties.first().copied().unwrap_or(first), ..laby },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::solve::Task;

    #[test]
    fn the_guided_search_agrees_with_the_flood() {
        let (mut random, mut deep) = (fastrand::Rng::with_seed(62), 0);
        for _ in 0..3000 {
            let mut maze =
                || (0..4).map(|_| (0..9).map(|_| random.u8(..4) == 0).collect()).collect();
            let sliders = Sliders { wood: [maze(), maze()] };
            let rows = [(); 3].map(|()| random.u8(..4).to_string()).join(",");
            let target = if random.bool() { "free".into() } else { format!("-1,3,{rows}") };
            let (pins, target) = ("1,4,6".parse().unwrap(), target.parse().ok());
            let Ok(laby) = LabyBox::new(sliders, pins, None, target) else { continue };
            for minimize in [Measure::Moves, Measure::Squares] {
                let search = Search { minimize, ..Search::default() };
                let [guided, flooded] = [0, usize::MAX].map(|flooded| {
                    let outcome =
                        solve(&Mazes::new(&laby), laby.start, &Task { flooded, ..search.task() });
                    (outcome.best.map(|found| found.cost), outcome.proved)
                });
                assert_eq!(guided, flooded, "{laby:?}");
                deep += usize::from(flooded.0.is_some_and(|cost| cost.0.min(cost.1) >= 6));
            }
        }
        assert!(deep > 50, "{deep} deep cases are too few");
    }
}
