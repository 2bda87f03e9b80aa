//! Joins a board to the searches.

use std::ops::RangeInclusive;

use super::moves::Traffic;
use super::novelty::Novelty;
use super::packed::{PackedBoard, Places};
use super::{Board, bound, stubborn};
use crate::error::Result;
use crate::puzzles::sliding::{Search, Verdict};
use crate::search::flood::{self, Distances};
use crate::search::guided::Guide;
use crate::search::positions::Positions;
use crate::search::solve::solve;
use crate::search::{Budget, Measure, Slide, Spent};

impl<const WORDS: usize> Guide for Traffic<'_, WORDS> {
    fn bound(
        &self,
        places: &Places<WORDS>,
        measure: Measure,
        wanted: RangeInclusive<u32>,
    ) -> Option<u32> {
        bound::bound(self.packed, places, measure, wanted)
    }

    fn promising_moves(
        &self,
        places: &Places<WORDS>,
        last: Slide,
        visit: impl FnMut(Places<WORDS>, Slide),
    ) {
        stubborn::moves(self.packed, places, last, visit);
    }

    fn quick_filter(&self) -> impl FnMut(&Places<WORDS>, u32) -> bool {
        let mut novelty = Novelty::new(self.packed);
        move |places, bound| novelty.admits(places, bound)
    }
}

/// Evaluates `$work` with the board packed in the fewest words that hold its cars.
macro_rules! with_packed {
    ($board:expr, |$packed:ident| $work:expr) => {
        with_packed!(@ $board, $packed, $work, 1 2 3 4)
    };
    (@ $board:expr, $packed:ident, $work:expr, $($words:literal)*) => {
        match $board.cars.len().div_ceil(16) {
            $($words => {
                let $packed = &PackedBoard::<$words>::new($board);
                $work
            })*
            _ => {
                let $packed = &PackedBoard::<8>::new($board);
                $work
            }
        }
    };
}

impl Board {
    /// Finds the best solution that the limits allow, and says whether it is proved the best.
    pub fn solve(&self, search: &Search) -> Verdict {
        let outcome =
            with_packed!(self, |packed| solve(&Traffic::new(packed), packed.start, &search.task()));
        let label = |car: usize| self.cars[car].label.clone();
        Verdict::of(outcome, search.minimize, label, |moves| self.replay(moves))
    }

    /// How many positions can be reached, or nothing if they are too many for the limits.
    pub fn count(&self, search: &Search) -> Option<usize> {
        with_packed!(self, |packed| flood::count(
            &Traffic::new(packed),
            packed.start,
            search.budget()
        )
        .ok())
    }

    pub(super) fn positions(&self, budget: Budget) -> std::result::Result<Positions, Spent> {
        with_packed!(self, |packed| Positions::new(
            &Traffic::new(packed),
            packed.start,
            self.cars.len(),
            |places, car| places.of(car) as i8,
            budget
        ))
    }

    /// The reachable position that is furthest from solved; this one if it can't be solved.
    pub fn hardest(&self, search: &Search) -> Result<Self> {
        let mut hardest = self.clone();
        with_packed!(self, |packed| {
            let distances = Distances::new(
                &Traffic::new(packed),
                [packed.start],
                search.minimize,
                search.budget(),
            )
            .map_err(|Spent| search.too_large())?;
            let places = distances.farthest().unwrap_or(packed.start);
            hardest
                .cars
                .iter_mut()
                .enumerate()
                .for_each(|(index, car)| car.place = places.of(index).into());
        });
        Ok(hardest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzles::rush_hour::{Car, Exit};
    use crate::search::Space;
    use crate::search::solve::Task;

    fn random_board(random: &mut fastrand::Rng) -> Board {
        let size = [random.usize(4..=7), random.usize(4..=7)];
        let exit = [Exit::Right, Exit::Left, Exit::Top, Exit::Bottom][random.usize(..4)];
        let walls = (0..random.usize(..3)).map(|_| size.map(|side| random.usize(..side))).collect();
        let mut board = Board { size, cars: Vec::new(), walls, exit };
        for attempt in 0..random.usize(20..70) {
            let vertical = if board.cars.is_empty() { exit.is_vertical() } else { random.bool() };
            let (length, [along, across]) =
                (2 + random.usize(..4) / 3, if vertical { [size[1], size[0]] } else { size });
            let car = Car {
                label: attempt.to_string(),
                vertical,
                lane: random.usize(..across),
                place: random.usize(..=along - length),
                length,
            };
            if car.cells().all(|cell| {
                !board.walls.contains(&cell)
                    && board.cars.iter().flat_map(Car::cells).all(|other| other != cell)
            }) {
                board.cars.push(car);
            }
        }
        board
    }

    /// Boards this small are normally flooded, so the bound and the stubborn sets are checked here.
    #[test]
    fn the_guided_search_agrees_with_the_flood() {
        let mut random = fastrand::Rng::with_seed(38);
        let (mut deep, mut unsolvable) = (0, 0);
        for _ in 0..5000 {
            let Ok(board) = random_board(&mut random)
                .hardest(&Search { memory_limit: 1_000_000, ..Search::default() })
            else {
                continue;
            };
            let packed = PackedBoard::<2>::new(&board);
            for minimize in [Measure::Moves, Measure::Squares]
                .into_iter()
                .filter(|_| !Traffic::new(&packed).is_goal(&packed.start))
            {
                let search = Search { minimize, ..Search::default() };
                let [guided, flooded] = [0, usize::MAX].map(|flooded| {
                    solve(&Traffic::new(&packed), packed.start, &Task { flooded, ..search.task() })
                });
                let cost = flooded.best.map(|found| found.cost);
                assert_eq!(
                    (guided.best.map(|found| found.cost), guided.proved, guided.ties_broken),
                    (cost, true, cost.is_some()),
                    "{board} {minimize:?}"
                );
                deep += usize::from(cost.is_some_and(|cost| cost.0.min(cost.1) >= 8));
                unsolvable += usize::from(cost.is_none());
            }
        }
        assert!(
            deep > 150 && unsolvable > 150,
            "{deep} deep and {unsolvable} unsolvable cases are too few"
        );
    }
}
