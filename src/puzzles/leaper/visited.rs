//! The visited squares, at a bit each, so that the band where a leaper is busy stays in cache.

use super::{Board, Leaper, Square};

/// The table's bits are counted in an `i32`, which bounds it at 265 MB.
pub(super) const MOST_RADIUS: i32 = 23_000;

/// A leaper whose sides share a factor meets only every so-manyth row and column, and only those
/// are kept. Radii are counted in kept squares.
pub(super) struct Visited {
    bytes: Vec<u8>,
    radius: i32,
    stride: i32,
    spacing: i32,
    reach: i32,
    board: Board,
    /// The step in the table for each of the leaper's offsets.
    pub jumps: [i32; 8],
    /// How many bytes the lowest jump goes back.
    furthest: usize,
    /// Each jump as the bytes that it lands past that one, and the bits left over: with these, reading a
    /// square takes one load and no sum of its own.
    byte_jumps: [u32; 8],
    bit_jumps: [i32; 8],
    offsets: [Square; 8],
}

impl Visited {
    pub fn new(leaper: Leaper, board: Board) -> Self {
        let spacing = leaper.common_factor() as i32;
        let offsets = leaper.offsets().map(|offset| offset.map(|side| side / spacing));
        Self {
            bytes: Vec::new(),
            radius: -1,
            stride: 0,
            spacing,
            reach: leaper.reach() as i32 / spacing,
            board,
            jumps: [0; 8],
            furthest: 0,
            byte_jumps: [0; 8],
            bit_jumps: [0; 8],
            offsets,
        }
    }

    pub fn place_of(&self, square: Square) -> i32 {
        let [column, row] = square.map(|side| side.div_euclid(self.spacing) + self.radius);
        row * self.stride + column
    }

    #[inline(always)]
    fn mark(&mut self, place: i32) {
        self.bytes[place as usize / 8] |= 1 << (place & 7);
    }

    /// Marks `place`, and gives for each leap from it all bits set if it lands on a visited square,
    /// or else none.
    #[inline(always)]
    pub fn enter(&mut self, place: i32) -> [i32; 8] {
        self.mark(place);
        // Four bytes are read for each leap, which hold its bit wherever in its byte `place` is.
        // Plain loops, because `map` is not inlined here, and a call would halve the speed.
        let (around, mut blocked) = (&self.bytes[place as usize / 8 - self.furthest..], [0; 8]);
        let last = around.len().checked_sub(4).expect("`cover` made room");
        for (word, &jump) in blocked.iter_mut().zip(&self.byte_jumps) {
            // One check in place of the slice's two.
            assert!(jump as usize <= last);
            *word = bytemuck::pod_read_unaligned::<i32>(&around[jump as usize..][..4]).to_le();
        }
        for (word, jump) in blocked.iter_mut().zip(&self.bit_jumps) {
            *word = spread_bit(*word, (place & 7) + jump);
        }
        blocked
    }

    /// Makes room for every leap from `square`, which may change all places. False if that would
    /// pass the limit.
    pub fn cover(&mut self, square: Square) -> bool {
        // One row for rounding the square down, and one for rounding its jumps to whole bytes.
        let needed = square[0].abs().max(square[1].abs()) / self.spacing + 2 + self.reach;
        if needed > self.radius && needed <= MOST_RADIUS {
            // Growing by whole words lets rows be copied as they are.
            self.grow(((needed + needed / 2).min(MOST_RADIUS) as u32).next_multiple_of(32) as i32);
        }
        needed <= MOST_RADIUS
    }

    fn grow(&mut self, radius: i32) {
        // An odd number of words a row keeps the rows from sharing cache sets.
        let row_bytes = (2 * radius / 8 + 4) as usize;
        let mut bytes = vec![0; row_bytes * (2 * radius + 1) as usize];
        if self.radius >= 0 {
            let added = (radius - self.radius) as usize;
            for (row, old) in self.bytes.chunks(self.stride as usize / 8).enumerate() {
                // Rows never touched stay unbacked by memory.
                if old.iter().fold(0, |any, byte| any | byte) != 0 {
                    bytes[(row + added) * row_bytes + added / 8..][..old.len()]
                        .copy_from_slice(old);
                }
            }
        }
        (self.bytes, self.radius, self.stride) = (bytes, radius, 8 * row_bytes as i32);
        self.jumps = self.offsets.map(|[dx, dy]| dy * self.stride + dx);
        // A jump of -13 bits is -2 bytes and then 3 bits.
        let whole_bytes = self.jumps.map(|jump| jump.div_euclid(8));
        let back = whole_bytes.into_iter().fold(0, i32::min);
        self.furthest = -back as usize;
        self.byte_jumps = whole_bytes.map(|bytes| (bytes - back) as u32);
        self.bit_jumps = self.jumps.map(|jump| jump.rem_euclid(8));
        if self.board == Board::Diagonal {
            self.fence_quarter_plane();
        }
    }

    /// Squares off the board count as visited.
    fn fence_quarter_plane(&mut self) {
        for outside in self.radius - self.reach..self.radius {
            for along in self.radius - self.reach..=2 * self.radius {
                self.mark(outside * self.stride + along);
                self.mark(along * self.stride + outside);
            }
        }
    }
}

/// All ones if that bit of `word` is set, and else 0: the bit is moved up to the sign, and a signed
/// shift copies it back down. Bit 2 of `0b0100` gives `-1`.
#[inline(always)]
fn spread_bit(word: i32, bit: i32) -> i32 {
    word << ((31 - bit) & 31) >> 31
}
