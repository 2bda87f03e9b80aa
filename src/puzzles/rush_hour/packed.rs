//! A board as the search sees it: positions packed at four bits a car, and lanes as bits.

use super::Board;
use super::board::Cell;
use crate::search::Slide;

pub(super) const SIDE: usize = 16;
/// The two directions along a lane.
pub(super) const BACK: usize = 0;
pub(super) const ON: usize = 1;
/// Two squares each, on the largest board.
pub(super) const MOST_CARS: usize = SIDE * SIDE / 2;

/// For each row and then each column, a bit for each square along it.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Lanes([u16; 2 * SIDE]);

impl Lanes {
    fn set(&mut self, [column, row]: Cell) {
        self.0[row] |= 1 << column;
        self.0[SIDE + column] |= 1 << row;
    }

    #[inline(always)]
    fn with(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(lane, other)| *lane |= other);
        self
    }

    #[inline(always)]
    pub fn lane(&self, lane: u8) -> u16 {
        self.0[usize::from(lane) % (2 * SIDE)]
    }
}

/// What never changes about a car.
#[derive(Clone, Copy)]
pub(super) struct FixedCar {
    /// Its index in [`Lanes`].
    pub lane: u8,
    pub length: u8,
    /// The places between which walls and the other cars of its lane keep it.
    pub least: u8,
    pub most: u8,
    /// The cars behind it and ahead of it in its lane.
    pub neighbours: [Option<u8>; 2],
}

impl FixedCar {
    /// The lane that crosses this car's at `along`, and where along that lane they meet.
    #[inline(always)]
    pub fn crossing(self, along: u8) -> (u8, u8) {
        (
            if usize::from(self.lane) < SIDE { SIDE as u8 + along } else { along },
            self.lane % SIDE as u8,
        )
    }
}

/// Each car's place, for up to 16 cars a word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Places<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> std::hash::Hash for Places<WORDS> {
    #[inline(always)]
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.iter().for_each(|&word| state.write_u64(word));
    }
}

impl<const WORDS: usize> Places<WORDS> {
    #[inline(always)]
    pub fn of(&self, car: usize) -> u8 {
        (self.0[car / 16 % WORDS] >> (car % 16 * 4) & 15) as u8
    }

    /// Folds each car's entry for its place, from a table with a row for each car.
    #[inline(always)]
    pub fn fold<T>(&self, table: &[[T; SIDE]], mut sum: T, add: impl Fn(T, &T) -> T) -> T {
        for (rows, mut word) in table.chunks(16).zip(self.0) {
            for row in rows {
                sum = add(sum, &row[word as usize % SIDE]);
                word >>= 4;
            }
        }
        sum
    }

    /// The move of `car` to `place`.
    #[inline(always)]
    pub fn slide_to(&self, car: usize, place: u8) -> (Self, Slide) {
        let by = i16::from(place) - i16::from(self.of(car));
        (self.moved(car, by), Slide { piece: car as u8, by })
    }

    #[inline(always)]
    fn moved(mut self, car: usize, by: i16) -> Self {
        let word = &mut self.0[car / 16 % WORDS];
        *word = word.wrapping_add_signed(i64::from(by) << (car % 16 * 4));
        self
    }
}

pub(super) struct PackedBoard<const WORDS: usize> {
    pub cars: Vec<FixedCar>,
    /// The walls, and everything off the board.
    pub walls: Lanes,
    /// For each lane, the squares that its own cars could ever cover.
    pub reach: Lanes,
    /// For each car and place, its squares.
    pub covers: Vec<[Lanes; SIDE]>,
    pub start: Places<WORDS>,
    pub goal: u8,
}

impl<const WORDS: usize> PackedBoard<WORDS> {
    pub fn new(board: &Board) -> Self {
        let mut walls = Lanes(std::array::from_fn(|lane| {
            u16::MAX.unbounded_shl(board.size[lane / SIDE] as u32)
        }));
        board.walls.iter().for_each(|&cell| walls.set(cell));
        let mut covers = vec![[Lanes::default(); SIDE]; board.cars.len()];
        let (mut cars, mut start) = (Vec::new(), Places([0; WORDS]));
        for (index, car) in board.cars.iter().enumerate() {
            for (place, cover) in
                covers[index].iter_mut().enumerate().take(board.lane_length(car) - car.length + 1)
            {
                (place..place + car.length).for_each(|along| cover.set(car.cell(along)));
            }
            start = start.moved(index, car.place as i16);
            let (lane, length) =
                ((usize::from(car.vertical) * SIDE + car.lane) as u8, car.length as u8);
            let [behind, ahead] =
                free_squares(walls.lane(lane), covers[index][car.place].lane(lane));
            let mates = |free: u16| {
                (0..).zip(&board.cars).filter(move |(_, other)| {
                    (other.vertical, other.lane) == (car.vertical, car.lane)
                        && free >> other.place & 1 == 1
                })
            };
            let room = |free: u16| {
                free.count_ones() as u8
                    - mates(free).map(|(_, other)| other.length as u8).sum::<u8>()
            };
            let neighbours = [behind, ahead].map(|free| {
                mates(free)
                    .min_by_key(|(_, other)| other.place.abs_diff(car.place))
                    .map(|(mate, _)| mate)
            });
            cars.push(FixedCar {
                lane,
                length,
                least: car.place as u8 - room(behind),
                most: car.place as u8 + room(ahead),
                neighbours,
            });
        }
        let mut reach = Lanes::default();
        for fixed in &cars {
            reach.0[usize::from(fixed.lane)] |=
                ((1_u32 << (fixed.most + fixed.length)) - (1 << fixed.least)) as u16;
        }
        Self { cars, walls, reach, covers, start, goal: board.goal() as u8 }
    }

    #[inline(always)]
    pub fn taken(&self, places: &Places<WORDS>) -> Lanes {
        places.fold(&self.covers, self.walls, Lanes::with)
    }
}

/// The bits up to the highest one that is set. Vectors have no instruction for it.
#[inline(always)]
pub(super) fn through_highest(mut bits: u16) -> u16 {
    for shift in [1, 2, 4, 8] {
        bits |= bits >> shift;
    }
    bits
}

/// The free squares right behind a car that stands on `own`, and right ahead of it.
///
/// With `taken` = `1000_0001` and `own` = `0001_1000`, those are `0000_0110` and `0110_0000`.
#[inline(always)]
pub(super) fn free_squares(taken: u16, own: u16) -> [u16; 2] {
    let (tail, open) = (own & own.wrapping_neg(), !taken | own);
    let before = tail.wrapping_sub(1);
    // The carry runs from the tail through every open square.
    [before & !through_highest(taken & before), open & !open.wrapping_add(tail) & !own]
}
