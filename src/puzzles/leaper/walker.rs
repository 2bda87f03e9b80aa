//! The rule itself: leap to the lowest-numbered square not yet visited.
//!
//! The numbers are never worked out. Squares are ordered by their ring, then by the side of the
//! ring, then by their place along it. For the eight squares in reach, that is the greatest of four
//! linear keys, one for each side, so a leap is a few vector operations with no branch to mispredict.

use super::visited::{MOST_RADIUS, Visited};
use super::{Board, Leaper, Rules, Square, Summary};
use crate::error::{Error, Result, invalid};

/// Below a key's ring are two bits for the side, and three for the rank along it.
const RING: i32 = 32;

pub(super) struct Walker {
    /// For each side and leap, what the leap adds to the key.
    keys: [[i32; 8]; 4],
    /// For the low bits of a key, the leap.
    leaps: [u8; RING as usize],
    offsets: [Square; 8],
    /// 1 on the diagonal board, whose rings are x + y.
    skew: i32,
    visited: Visited,
    here: Square,
    place: i32,
    low: Square,
    high: Square,
    outermost: u32,
    highest: u64,
    length: u64,
    most_length: u64,
    leaper: Leaper,
    rules: Rules,
    stop: Stop,
}

#[derive(Clone, Copy)]
enum Stop {
    Trapped,
    Length,
    Distance,
}

impl Walker {
    /// A walk that fails once it has visited `limit` squares and could go on.
    pub fn new(leaper: Leaper, rules: Rules, limit: u64) -> Result<Self> {
        let start = rules.start_square()?;
        let offsets = leaper.offsets();
        // Each side's outward direction, and the direction in which its numbers rise.
        let sides: &[[Square; 2]] = match rules.board {
            Board::Spiral => {
                &[[[1, 0], [0, 1]], [[0, 1], [-1, 0]], [[-1, 0], [0, -1]], [[0, -1], [1, 0]]]
            }
            Board::Diagonal => &[[[1, 1], [0, 1]]],
        };
        let (mut keys, mut leaps) = ([[i32::MIN / 2; 8]; 4], [0; RING as usize]);
        for (side, &[outward, rising]) in sides.iter().enumerate() {
            let toward = |direction: Square, leap: u8| {
                (0..2).map(|axis| direction[axis] * offsets[usize::from(leap)][axis]).sum::<i32>()
            };
            let mut ranked = [0, 1, 2, 3, 4, 5, 6, 7];
            ranked.sort_by_key(|&leap| toward(rising, leap));
            for (code, leap) in (8 * side..).zip(ranked) {
                keys[side][usize::from(leap)] = toward(outward, leap) * RING + code as i32;
                leaps[code] = leap;
            }
        }
        let mut visited = Visited::new(leaper, rules.board);
        visited.cover(start);
        Ok(Self {
            keys,
            leaps,
            offsets,
            skew: i32::from(rules.board == Board::Diagonal),
            place: visited.place_of(start),
            visited,
            here: start,
            low: start,
            high: start,
            outermost: 0,
            highest: rules.start.into(),
            length: 1,
            most_length: rules.most_squares(leaper).min(limit),
            leaper,
            rules,
            stop: Stop::Trapped,
        })
    }

    /// Marks its square, and gives the lowest key of the free ones in reach.
    #[inline(always)]
    fn look(&mut self) -> u32 {
        let blocked = self.visited.enter(self.place);
        let [x, y] = self.here.map(|side| side * RING);
        let (outward, [right, top, left, bottom]) = (x + self.skew * y, &self.keys);
        let keys: [u32; 8] = std::array::from_fn(|leap| {
            ((right[leap] + outward).max(top[leap] + y).max((left[leap] - x).max(bottom[leap] - y))
                | blocked[leap]) as u32
        });
        keys.into_iter().fold(u32::MAX, u32::min)
    }

    /// Makes the leap that [`Self::look`] found and gives its index among the offsets, or nothing
    /// when the walk is over.
    #[inline(always)]
    fn leap(&mut self, lowest: u32) -> Option<u8> {
        if lowest == u32::MAX {
            return None;
        }
        if self.length == self.most_length {
            self.stop = Stop::Length;
            return None;
        }
        let leap = self.leaps[(lowest % RING as u32) as usize] & 7;
        let [dx, dy] = self.offsets[usize::from(leap)];
        let [x, y] = [self.here[0] + dx, self.here[1] + dy];
        self.here = [x, y];
        self.place += self.visited.jumps[usize::from(leap)];
        self.length += 1;
        let is_record = (lowest >= self.outermost)
            | (x < self.low[0])
            | (x > self.high[0])
            | (y < self.low[1])
            | (y > self.high[1]);
        (!is_record || self.note_record(lowest)).then_some(leap)
    }

    /// False if the walk has strayed too far to go on.
    #[cold]
    fn note_record(&mut self, key: u32) -> bool {
        self.outermost = self.outermost.max(key - key % RING as u32);
        self.highest = self.highest.max(self.rules.board.number(self.here));
        self.low = [0, 1].map(|axis| self.low[axis].min(self.here[axis]));
        self.high = [0, 1].map(|axis| self.high[axis].max(self.here[axis]));
        // The keys of a side that the board lacks must stay below all real ones.
        let fits = key < 1 << 29 && self.visited.cover(self.here);
        self.place = self.visited.place_of(self.here);
        if !fits {
            self.stop = Stop::Distance;
        }
        fits
    }

    /// Whether it was a trap that made [`Self::leap`] give nothing.
    pub fn is_trapped(&self) -> bool {
        matches!(self.stop, Stop::Trapped)
    }

    /// Undoes its last `leap`, but for the square's mark. Gives that square.
    pub fn step_back(&mut self, leap: u8) -> Square {
        let ([x, y], [dx, dy]) = (self.here, self.offsets[usize::from(leap)]);
        self.here = [x - dx, y - dy];
        self.place = self.visited.place_of(self.here);
        self.length -= 1;
        [x, y]
    }

    /// The answer, once [`Self::leap`] has given nothing.
    pub fn finish(&self) -> Result<Summary> {
        let [x_diam, y_diam] = [0, 1].map(|axis| self.high[axis].abs_diff(self.low[axis]));
        let area = f64::from(x_diam) * f64::from(y_diam);
        let summary = |trapped| Summary {
            leaper: self.leaper,
            trapped,
            length: self.length,
            last: self.rules.board.number(self.here),
            highest: self.highest,
            x_diam,
            y_diam,
            density: (area > 0.0).then(|| self.length as f64 / area),
        };
        match self.stop {
            Stop::Trapped => Ok(summary(true)),
            Stop::Length if self.length == self.rules.most_squares(self.leaper) => {
                Ok(summary(false))
            }
            Stop::Length => Err(self.past_limit(&format!("{} squares", self.length))),
            Stop::Distance => Err(self.past_limit(&format!(
                "{MOST_RADIUS} rows from square 1, after {} squares",
                self.length
            ))),
        }
    }

    fn past_limit(&self, limit: &str) -> Error {
        invalid!(
            [MaxSteps],
            "the {} leaper is not trapped within the limit of {limit}; to get only its first squares, pass --max-steps 100000",
            self.leaper
        )
    }
}

/// Walks to the end, and adds the leaps.
#[multiversion::multiversion(targets("x86_64+avx2+bmi2"))]
pub(super) fn record(walker: &mut Walker, leaps: &mut Vec<u8>) {
    loop {
        let lowest = walker.look();
        let Some(leap) = walker.leap(lowest) else { return };
        leaps.push(leap);
    }
}

/// Walks all by turns until one is over, and gives its index. Each leap waits on the one before,
/// so several walks together keep a core far busier than one.
#[multiversion::multiversion(targets("x86_64+avx2+bmi2"))]
pub(super) fn race(walkers: &mut [Walker]) -> usize {
    let mut found = vec![0; walkers.len()];
    loop {
        // All look before any leaps, so that their loads are under way at once.
        for (walker, lowest) in walkers.iter_mut().zip(&mut found) {
            *lowest = walker.look();
        }
        for (index, (walker, &lowest)) in walkers.iter_mut().zip(&found).enumerate() {
            if walker.leap(lowest).is_none() {
                return index;
            }
        }
    }
}
