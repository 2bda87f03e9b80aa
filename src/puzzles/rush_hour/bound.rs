//! A lower bound on what it costs to free the red car.
//!
//! The rules are relaxed: a square that its first owner has once left stays free. Each car then has
//! an interval of places that it has visited, at first just its own. Before the interval may grow by
//! a square, the car that started there must have left it: pushed ahead if it shares the lane, or
//! else one way or the other. A car that waits can't serve those it waits for. Every real solution
//! meets these demands, so the cheapest choice of ways, found by branch and bound, costs no more.

use std::ops::RangeInclusive;

use super::packed::{BACK, FixedCar, MOST_CARS, ON, PackedBoard, Places, SIDE};
use crate::search::Measure;

/// The choices are exponential at worst. After this many, the bound settles for what it was given.
const MOST_BRANCHES: u32 = 4000;
const NOBODY: u8 = u8::MAX;
const IMPOSSIBLE: u32 = u32::MAX / 4;

/// Which car stands on each square, by lane and place along it.
pub(super) struct Owners([[u8; SIDE]; 2 * SIDE]);

impl Owners {
    pub fn new<const WORDS: usize>(packed: &PackedBoard<WORDS>, places: &Places<WORDS>) -> Self {
        let mut owners = Self([[NOBODY; SIDE]; 2 * SIDE]);
        for (car, fixed) in packed.cars.iter().enumerate() {
            for along in places.of(car)..places.of(car) + fixed.length {
                let (lane, across) = fixed.crossing(along);
                owners.0[usize::from(fixed.lane) % (2 * SIDE)][usize::from(along) % SIDE] =
                    car as u8;
                owners.0[usize::from(lane) % (2 * SIDE)][usize::from(across) % SIDE] = car as u8;
            }
        }
        owners
    }

    #[inline(always)]
    pub fn at(&self, lane: u8, along: u8) -> Option<usize> {
        let owner = self.0[usize::from(lane) % (2 * SIDE)][usize::from(along) % SIDE];
        (owner != NOBODY).then_some(usize::from(owner) % MOST_CARS)
    }
}

/// How far a car has gone from its place, and is bound to go: back, and on.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Interval {
    place: u8,
    gone: [u8; 2],
    due: [u8; 2],
    /// What the car is known to cost, which counts demands on it that are not yet taken up.
    charge: u8,
}

/// A car on its way, and the errand that waits for it.
#[derive(Clone, Copy)]
struct Errand {
    car: u8,
    direction: u8,
    waiting: Option<u16>,
}

struct Demands<'a> {
    cars: &'a [FixedCar],
    owners: Owners,
    measure: Measure,
    /// The direction that leads away from the exit.
    inward: usize,
    intervals: [Interval; MOST_CARS],
    total: u32,
    errands: Vec<Errand>,
    /// Intervals as they were, to take choices back.
    undo: Vec<(u8, Interval)>,
    /// Only totals below this are of interest.
    best: u32,
    enough: u32,
    branches: u32,
}

pub(super) fn bound<const WORDS: usize>(
    packed: &PackedBoard<WORDS>,
    places: &Places<WORDS>,
    measure: Measure,
    wanted: RangeInclusive<u32>,
) -> Option<u32> {
    let (enough, most) = (*wanted.start(), (*wanted.end()).min(IMPOSSIBLE - 2));
    if enough > most {
        return None;
    }
    let outward = usize::from(packed.goal > 0);
    let mut demands = Demands {
        cars: &packed.cars,
        owners: Owners::new(packed, places),
        measure,
        inward: 1 - outward,
        intervals: [Interval::default(); MOST_CARS],
        total: 0,
        errands: Vec::with_capacity(64),
        undo: Vec::with_capacity(60),
        best: most + 1,
        enough,
        branches: 0,
    };
    for (car, interval) in demands.intervals.iter_mut().enumerate().take(packed.cars.len()) {
        interval.place = places.of(car);
    }
    let errand = demands.send(0, outward, packed.goal.abs_diff(places.of(0)), None)?;
    demands.enough = enough.max(demands.total);
    demands.run(errand);
    if demands.branches > MOST_BRANCHES {
        Some(demands.enough)
    } else {
        (demands.best <= most).then_some(demands.best.max(enough))
    }
}

impl Demands<'_> {
    /// What `car` costs if it goes `distance` from its place.
    #[inline(always)]
    fn price(&self, car: usize, direction: usize, distance: u8) -> u32 {
        let (fixed, Interval { place, gone, mut due, charge }) =
            (&self.cars[car], self.intervals[car % MOST_CARS]);
        let is_possible = gone[direction] == due[direction]
            && distance <= [place - fixed.least, fixed.most - place][direction];
        due[direction] = distance;
        let cost = match self.measure {
            Measure::Moves => u8::from(due[BACK] > 0) + u8::from(due[ON] > 0),
            // The red car ends at the exit. Any other may end at the further of its two ends.
            Measure::Squares => {
                due[BACK]
                    + due[ON]
                    + if car == 0 { due[self.inward] } else { due[BACK].min(due[ON]) }
            }
        };
        if is_possible { cost.max(charge).into() } else { IMPOSSIBLE }
    }

    #[inline(always)]
    fn change(&mut self, car: usize) -> &mut Interval {
        let interval = &mut self.intervals[car % MOST_CARS];
        self.undo.push((car as u8, *interval));
        interval
    }

    /// Nothing if the total gets too high.
    #[inline(always)]
    fn charge(&mut self, car: usize, price: u32) -> Option<&mut Interval> {
        self.total += price - u32::from(self.intervals[car % MOST_CARS].charge);
        let interval = (self.total < self.best).then(|| self.change(car))?;
        interval.charge = price as u8;
        Some(interval)
    }

    /// The crossing car that is still on the square that `car` enters at `distance`, and how far it
    /// must go each way to leave it.
    #[inline(always)]
    fn blocker(&self, car: usize, direction: usize, distance: u8) -> Option<(usize, [u8; 2])> {
        let (fixed, place) = (&self.cars[car], self.intervals[car % MOST_CARS].place);
        let square =
            if direction == ON { place + fixed.length - 1 + distance } else { place - distance };
        let other = self
            .owners
            .at(fixed.lane, square)
            .filter(|&other| self.cars[other].lane != fixed.lane)?;
        let Interval { place, gone, .. } = self.intervals[other];
        let depth = fixed.crossing(square).1 - place;
        let distances = [self.cars[other].length - depth, depth + 1];
        (gone[BACK] < distances[BACK] && gone[ON] < distances[ON]).then_some((other, distances))
    }

    /// Starts an errand, and charges at once for the cars in its way.
    #[inline(always)]
    fn send(
        &mut self,
        car: usize,
        direction: usize,
        distance: u8,
        waiting: Option<u16>,
    ) -> Option<u16> {
        let interval = self.charge(car, self.price(car, direction, distance))?;
        interval.due[direction] = distance;
        for distance in interval.gone[direction] + 1..distance + 1 {
            if let Some((other, distances)) = self.blocker(car, direction, distance) {
                self.charge(
                    other,
                    self.price(other, BACK, distances[BACK]).min(self.price(
                        other,
                        ON,
                        distances[ON],
                    )),
                )?;
            }
        }
        self.errands.push(Errand { car: car as u8, direction: direction as u8, waiting });
        Some(self.errands.len() as u16 - 1)
    }

    /// Carries out an errand and all that wait for it, trying both ways wherever there is a choice.
    fn run(&mut self, mut current: u16) -> Option<()> {
        loop {
            let errand = self.errands[usize::from(current)];
            let (car, direction) = (usize::from(errand.car), usize::from(errand.direction) % 2);
            let Interval { gone, due, .. } = self.intervals[car % MOST_CARS];
            let next = gone[direction] + 1;
            if next > due[direction] {
                let Some(waiting) = errand.waiting else {
                    self.best = self.total;
                    return Some(());
                };
                current = waiting;
            } else if let Some((mate, distance)) = self.pushed(car, direction, next) {
                current = self.send(mate, direction, distance, Some(current))?;
            } else if let Some((other, distances)) = self.blocker(car, direction, next) {
                let affordable = self.best - self.total + u32::from(self.intervals[other].charge);
                if self.price(other, ON, distances[ON]) >= affordable {
                    current = self.send(other, BACK, distances[BACK], Some(current))?;
                    continue;
                }
                if self.price(other, BACK, distances[BACK]) < affordable {
                    self.try_out(other, distances[BACK], current)?;
                }
                current = self.send(other, ON, distances[ON], Some(current))?;
            } else {
                self.change(car).gone[direction] = next;
            }
        }
    }

    /// The next car in the lane, if it must go further for `car` to go `distance`; and how far.
    #[inline(always)]
    fn pushed(&self, car: usize, direction: usize, distance: u8) -> Option<(usize, u8)> {
        let mate = usize::from(self.cars[car].neighbours[direction]?) % MOST_CARS;
        let apart = self.intervals[mate].place.abs_diff(self.intervals[car % MOST_CARS].place);
        let gap = apart - self.cars[if direction == ON { car } else { mate }].length;
        (distance > gap + self.intervals[mate].gone[direction]).then(|| (mate, distance - gap))
    }

    /// Runs the rest with `car` going back, and undoes it. Nothing if there is no need to try more.
    fn try_out(&mut self, car: usize, distance: u8, waiting: u16) -> Option<()> {
        let (total, errands, undo) = (self.total, self.errands.len(), self.undo.len());
        self.branches += 1;
        if self.branches <= MOST_BRANCHES {
            self.send(car, BACK, distance, Some(waiting)).and_then(|errand| self.run(errand));
        }
        for (car, interval) in self.undo.drain(undo..).rev() {
            self.intervals[usize::from(car) % MOST_CARS] = interval;
        }
        self.errands.truncate(errands);
        self.total = total;
        (self.best > self.enough && self.branches <= MOST_BRANCHES).then_some(())
    }
}
