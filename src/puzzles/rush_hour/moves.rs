//! Every move from a position, for the flood.
//!
//! Which cars can move is unpredictable, so sixteen are worked out side by side, with no branch:
//! each has the squares of its lane in one element of an array, and the compiler makes vectors of those.

use std::array;

use super::packed::{PackedBoard, Places, SIDE, free_squares, through_highest};
use crate::search::{Slide, Space};

/// For each of sixteen cars, a bit for each square of its lane.
type PerCar = [u16; 16];

/// Counting with these, and not with a `usize`, keeps the vectors narrow.
const CARS: PerCar = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// Some squares, as sixteen cars see them in their lanes.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct LaneMasks {
    own: PerCar,
    others: PerCar,
}

impl LaneMasks {
    #[inline(always)]
    fn with(mut self, more: &Self) -> Self {
        self.own.iter_mut().zip(more.own).for_each(|(lane, more)| *lane |= more);
        self.others.iter_mut().zip(more.others).for_each(|(lane, more)| *lane |= more);
        self
    }
}

/// What the cars of one word of a position see.
struct Group {
    walls: LaneMasks,
    /// For each car of the board, and each of its places.
    cars: Vec<[LaneMasks; SIDE]>,
    /// For each, 2^16 halved for each square of its length.
    shrink: PerCar,
}

pub(super) struct Traffic<'a, const WORDS: usize> {
    pub packed: &'a PackedBoard<WORDS>,
    groups: [Group; WORDS],
}

impl<'a, const WORDS: usize> Traffic<'a, WORDS> {
    pub fn new(packed: &'a PackedBoard<WORDS>) -> Self {
        let groups = array::from_fn(|word| {
            let mut walls = LaneMasks { others: [u16::MAX; 16], ..LaneMasks::default() };
            let mut cars = vec![[LaneMasks::default(); SIDE]; packed.cars.len()];
            let mut shrink = PerCar::default();
            for (viewer, fixed) in packed.cars.iter().enumerate().skip(16 * word).take(16) {
                shrink[viewer % 16] = 1 << (SIDE as u8 - fixed.length);
                walls.others[viewer % 16] = packed.walls.lane(fixed.lane);
                for (car, (masks, covers)) in cars.iter_mut().zip(&packed.covers).enumerate() {
                    for place in packed.cars[car].least..packed.cars[car].most + 1 {
                        let LaneMasks { own, others } = &mut masks[usize::from(place)];
                        (if car == viewer { own } else { others })[viewer % 16] =
                            covers[usize::from(place)].lane(fixed.lane);
                    }
                }
            }
            Group { walls, cars, shrink }
        });
        Self { packed, groups }
    }
}

impl Group {
    /// The places to which each car may slide. A car below `first_free` moves only if
    /// it crosses what `last` left behind, since it could else have moved before.
    #[inline(always)]
    fn stops<const WORDS: usize>(
        &self,
        places: &Places<WORDS>,
        last: Slide,
        first_free: u16,
    ) -> PerCar {
        let mask = places.fold(&self.cars, self.walls, LaneMasks::with);
        let (moved, now) =
            (&self.cars[usize::from(last.piece)], i16::from(places.of(last.piece.into())));
        let mut swept = moved[(now - last.by) as usize % SIDE];
        if last.by.abs() > 2 {
            swept = (now.min(now - last.by)..now.max(now - last.by))
                .fold(swept, |swept, place| swept.with(&moved[place as usize % SIDE]));
        }
        let mut stops = PerCar::default();
        for (car, stops) in stops.iter_mut().enumerate() {
            let [behind, ahead] = free_squares(mask.others[car], mask.own[car]);
            // All squares for a car that may move freely, and else those that were just left.
            let fresh = swept.others[car] | all_if(CARS[car] >= first_free);
            // A slide must reach a fresh square, so it may stop on the nearest one or beyond.
            let heads = ahead & from_lowest(ahead & fresh);
            // From its head back to its tail, by a product: vectors can't shift each of these apart.
            let tails = (((u32::from(heads) * u32::from(self.shrink[car])) >> 16) as u16) << 1;
            *stops = behind & through_highest(behind & fresh) | tails;
        }
        stops
    }
}

impl<const WORDS: usize> Space for Traffic<'_, WORDS> {
    type Position = Places<WORDS>;
    type Prepared = [PerCar; WORDS];

    #[inline(always)]
    fn is_goal(&self, places: &Places<WORDS>) -> bool {
        places.of(0) == self.packed.goal
    }

    #[inline(always)]
    fn prepare(&self, places: &Places<WORDS>, last: Slide) -> Self::Prepared {
        let first_free = u16::from(last.piece) + u16::from(last.by != 0);
        let mut stops = [PerCar::default(); WORDS];
        for (word, group) in self.groups.iter().enumerate() {
            stops[word] = group.stops(places, last, first_free.saturating_sub(16 * word as u16));
        }
        stops
    }

    #[inline(always)]
    fn moves(
        &self,
        places: &Places<WORDS>,
        stops: Self::Prepared,
        mut visit: impl FnMut(Places<WORDS>, Slide),
    ) {
        for (word, stops) in stops.into_iter().enumerate() {
            for_each_bit(
                stops,
                #[inline(always)]
                |car, place| {
                    let (places, slide) = places.slide_to(16 * word + car, place);
                    visit(places, slide);
                },
            );
        }
    }
}

/// Every bit or none, without a branch.
#[inline(always)]
fn all_if(condition: bool) -> u16 {
    u16::from(condition).wrapping_neg()
}

/// The lowest set bit and all above it: `0b0010_0100` gives `0b1111_1100`, since negating keeps
/// that bit and flips those above.
#[inline(always)]
fn from_lowest(bits: u16) -> u16 {
    bits | bits.wrapping_neg()
}

/// Gives `visit` the car and the place of each set bit.
///
/// One loop over all of them has one end to mispredict, where a loop for each car would have
/// sixteen. So the masks are read as four words of four cars, and `pending` has a bit for each word
/// that is not yet used up. Bit 35 of word 1 is bit 99 of all, and so place 3 of car 6.
#[inline(always)]
fn for_each_bit(masks: PerCar, mut visit: impl FnMut(usize, u8)) {
    let mut words: [u64; 4] =
        bytemuck::cast::<_, [u64; 4]>(masks.map(u16::to_le)).map(u64::from_le);
    let mut pending =
        (0..4).fold(0_u32, |pending, word| pending | u32::from(words[word] != 0) << word);
    while pending != 0 {
        let word = pending.trailing_zeros() as usize % 4;
        let bit = 64 * word + words[word].trailing_zeros() as usize;
        visit(bit / 16, bit as u8 % 16);
        // `x & (x - 1)` clears the lowest set bit, and `x & (x - 0)` none.
        words[word] &= words[word] - 1;
        pending &= pending - u32::from(words[word] == 0);
    }
}
