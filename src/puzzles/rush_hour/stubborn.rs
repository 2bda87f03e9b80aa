//! Which moves are worth trying next (a stubborn set).
//!
//! A *way* is a car going past its present place in one direction. The set starts with the red car's
//! way to the exit. For each way in it, it takes the ways by which the car that blocks it could give
//! room. If there are free squares before that car, it also takes every way that could enter them,
//! and its own car's other way. Every solution has a first move of the set, no earlier move blocks
//! that one or needs its squares, and so it can come first at no cost: trying only the set's moves
//! loses no best solution.

use super::bound::Owners;
use super::packed::{BACK, Lanes, ON, PackedBoard, Places, SIDE, free_squares};
use crate::search::Slide;

/// For each direction, a bit for each car.
type Ways = [u128; 2];

struct Stubborn<'a, const WORDS: usize> {
    packed: &'a PackedBoard<WORDS>,
    places: &'a Places<WORDS>,
    taken: Lanes,
    owners: Owners,
    set: Ways,
}

pub(super) fn moves<const WORDS: usize>(
    packed: &PackedBoard<WORDS>,
    places: &Places<WORDS>,
    last: Slide,
    mut visit: impl FnMut(Places<WORDS>, Slide),
) {
    let mut stubborn = Stubborn {
        packed,
        places,
        taken: packed.taken(places),
        owners: Owners::new(packed, places),
        set: [0; 2],
    };
    stubborn.set[usize::from(packed.goal > 0)] = 1;
    // Blockers come first, since the more of them are in, the fewer intruders get past them.
    let (mut unblocked, mut open, mut guarded): (Ways, Ways, Ways) = Default::default();
    loop {
        if let Some((car, direction)) = take_next(stubborn.set, &mut unblocked) {
            open[direction] |= u128::from(stubborn.add_blocker(car, direction)) << car;
        } else if let Some((car, direction)) = take_next(open, &mut guarded) {
            let free = stubborn.add_intruders(car, direction);
            if last.by == 0 || usize::from(last.piece) != car {
                let stops =
                    if direction == ON { free >> (packed.cars[car].length - 1) } else { free };
                for (places, slide) in squares(stops).map(|place| places.slide_to(car, place)) {
                    visit(places, slide);
                }
            }
        } else {
            return;
        }
    }
}

#[inline(always)]
fn squares(mut bits: u16) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let square = (bits != 0).then(|| bits.trailing_zeros() as u8);
        bits &= bits.wrapping_sub(1);
        square
    })
}

/// One of `ways` that is not yet `done`.
#[inline(always)]
fn take_next(ways: Ways, done: &mut Ways) -> Option<(usize, usize)> {
    let direction = [BACK, ON].into_iter().find(|&direction| ways[direction] != done[direction])?;
    let car = (ways[direction] ^ done[direction]).trailing_zeros() as usize;
    done[direction] |= 1 << car;
    Some((car, direction))
}

impl<const WORDS: usize> Stubborn<'_, WORDS> {
    #[inline(always)]
    fn free(&self, car: usize, direction: usize) -> u16 {
        let (lane, own) = (
            self.packed.cars[car].lane,
            &self.packed.covers[car][usize::from(self.places.of(car))],
        );
        free_squares(self.taken.lane(lane), own.lane(lane))[direction]
    }

    /// The ways by which `car` could get off `square` of its lane.
    #[inline(always)]
    fn ways_off(&self, car: usize, square: u8) -> Ways {
        let fixed = &self.packed.cars[car];
        [fixed.least + fixed.length <= square, fixed.most > square]
            .map(|possible| u128::from(possible) << car)
    }

    #[inline(always)]
    fn add(&mut self, ways: Ways) {
        self.set = [self.set[BACK] | ways[BACK], self.set[ON] | ways[ON]];
    }

    /// True if the way has free squares.
    #[inline(always)]
    fn add_blocker(&mut self, car: usize, direction: usize) -> bool {
        let (fixed, place, free) = (
            self.packed.cars[car],
            self.places.of(car),
            self.free(car, direction).count_ones() as u8,
        );
        let (end, has_further) = if direction == ON {
            (place + fixed.length + free, place + free < fixed.most)
        } else {
            (place.wrapping_sub(free + 1), place - free > fixed.least)
        };
        if let Some(blocker) = self.owners.at(fixed.lane, end).filter(|_| usize::from(end) < SIDE) {
            if self.packed.cars[blocker].lane == fixed.lane {
                self.set[direction] |= u128::from(has_further) << blocker;
                self.set[1 - direction] |= u128::from(free > 0) << blocker;
            } else if has_further {
                self.add(self.ways_off(blocker, fixed.crossing(end).1));
            }
        }
        self.set[1 - direction] |= u128::from(free > 0) << car;
        free > 0
    }

    /// Gives the way's free squares.
    #[inline(always)]
    fn add_intruders(&mut self, car: usize, direction: usize) -> u16 {
        let free = self.free(car, direction);
        for along in squares(free) {
            let (lane, square) = self.packed.cars[car].crossing(along);
            if self.packed.reach.lane(lane) >> square & 1 == 1 {
                self.add_intruder(lane, square, BACK);
                self.add_intruder(lane, square, ON);
            }
        }
        free
    }

    /// The nearest car that could come along `lane` in `direction` onto `square`, while no way of
    /// the set is taken.
    #[inline(always)]
    fn add_intruder(&mut self, lane: u8, square: u8, direction: usize) {
        let before = (1 << square) - 1;
        let mut taken = self.taken.lane(lane) & if direction == ON { before } else { !before };
        while taken != 0 {
            let nearest = if direction == ON { taken.ilog2() } else { taken.trailing_zeros() };
            taken ^= 1 << nearest;
            let Some(car) = self.owners.at(lane, nearest as u8) else { return };
            let fixed = self.packed.cars[car];
            if fixed.lane == lane {
                self.set[direction] |=
                    u128::from(fixed.least <= square && square < fixed.most + fixed.length) << car;
                return;
            }
            let ways = self.ways_off(car, lane % SIDE as u8);
            if ways[BACK] & !self.set[BACK] == 0 && ways[ON] & !self.set[ON] == 0 {
                return;
            }
        }
    }
}
