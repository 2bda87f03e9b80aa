//! The cells layer: a board whose cells change in place, at a cost that follows the changes.

use std::sync::Arc;

use super::{Color, Sprite};
use crate::error::{Result, ensure};

/// How one value of a cell looks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tile {
    /// Its colour where cells are too small to show a face.
    pub color: Color,
    /// Whether small cells of it touch, as walls do.
    pub solid: bool,
    /// Its look in the square from (0,0) to (1,1), as at step 0.
    pub face: Sprite,
}

impl Tile {
    /// A tile with a gap around it.
    pub fn new(color: Color, face: Sprite) -> Self {
        Self { color, solid: false, face }
    }
}

/// A board for each step of the counter. The cell in column `c` and row `r` has its top left
/// corner at `(c, r)`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cells {
    /// The boards. Their cells are indices into `tiles`.
    pub history: Arc<History>,
    /// The palette.
    pub tiles: Vec<Tile>,
    /// What lies under the cells, as at step 0.
    pub plate: Sprite,
    /// What each cell holds, for a tooltip.
    pub(crate) labels: Option<CellLabels>,
}

/// The text of every cell of every board.
#[derive(Clone, Debug)]
pub(crate) struct CellLabels {
    /// Its cells are indices into `texts`.
    pub history: Arc<History>,
    pub texts: Arc<[String]>,
}

impl Cells {
    /// Cells with nothing under them.
    pub fn new(history: impl Into<Arc<History>>, tiles: Vec<Tile>) -> Self {
        Self { history: history.into(), tiles, plate: Sprite::group([]), labels: None }
    }
}

/// Boards of one size, kept as the first and the changes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History {
    columns: usize,
    first: Vec<u16>,
    last: Vec<u16>,
    highest: u16,
    /// For each change, how many cells lie between it and the one before, then the old value XOR the
    /// new, so that the same bytes lead forward and back. Each number takes seven bits a byte, the
    /// lowest first, and has the eighth set on all its bytes but the last.
    changes: Vec<u8>,
    /// Where each board's changes end. The first board has none.
    ends: Vec<usize>,
}

/// Calls `visit` with each index at which `old` and `new`, which have one length, differ.
#[inline]
pub(crate) fn visit_changes<T: PartialEq>(old: &[T], new: &[T], mut visit: impl FnMut(usize)) {
    /// Multiplying by it gathers the low bits of eight bytes in the top byte: 0x0100_0001 gives 0b1001.
    const GATHER_BITS: u64 = 0x0102_0408_1020_4080;
    let ((old_chunks, old_rest), (new_chunks, new_rest)) =
        (old.as_chunks::<64>(), new.as_chunks::<64>());
    for (chunk_index, (old, new)) in old_chunks.iter().zip(new_chunks).enumerate() {
        if old == new {
            continue;
        }
        // One bit per cell, so that the comparison vectorizes and has no branch to mispredict.
        let flags: [u8; 64] = std::array::from_fn(|index| u8::from(old[index] != new[index]));
        let words = flags.as_chunks().0.iter().rev().map(|&bytes| u64::from_le_bytes(bytes));
        let mut mask = words.fold(0, |mask, word| mask << 8 | word.wrapping_mul(GATHER_BITS) >> 56);
        while mask != 0 {
            visit(64 * chunk_index + mask.trailing_zeros() as usize);
            mask &= mask - 1;
        }
    }
    let indices = (0..new_rest.len()).filter(|&index| old_rest[index] != new_rest[index]);
    indices.for_each(|index| visit(64 * new_chunks.len() + index));
}

impl History {
    /// Starts with `first`, which holds whole rows of so many `columns`.
    pub fn new(columns: usize, first: Vec<u16>) -> Result<Self> {
        ensure!(
            !first.is_empty() && first.len().is_multiple_of(columns),
            "{} cells make no whole rows of {columns}",
            first.len()
        );
        let highest = first.iter().copied().max().unwrap_or(0);
        Ok(Self {
            columns,
            last: first.clone(),
            first,
            highest,
            changes: Vec::new(),
            ends: vec![0],
        })
    }

    /// Adds a board.
    pub fn push(&mut self, board: &[u16]) -> Result<()> {
        ensure!(
            board.len() == self.last.len(),
            "a board has {} cells, and the first had {}",
            board.len(),
            self.last.len()
        );
        let mut changes = Vec::new();
        visit_changes(&self.last, board, |cell| changes.push((cell, board[cell])));
        self.push_changes(&changes);
        Ok(())
    }

    /// Adds a board that differs from the last by `changes`: cell indices, ascending, and new values.
    pub(crate) fn push_changes(&mut self, changes: &[(usize, u16)]) {
        let mut next = 0;
        for &(cell, value) in changes {
            put_number(&mut self.changes, cell - next);
            put_number(&mut self.changes, (value ^ self.last[cell]).into());
            (self.last[cell], self.highest, next) = (value, self.highest.max(value), cell + 1);
        }
        self.ends.push(self.changes.len());
    }

    /// The same boards with each value replaced by `convert`, which takes a cell index and its value.
    pub(crate) fn map_cells(&self, convert: impl Fn(usize, u16) -> u16) -> Result<Self> {
        let first = self.first.iter().enumerate().map(|(cell, &value)| convert(cell, value));
        let (mut mapped, mut cursor) =
            (Self::new(self.columns, first.collect())?, Cursor::new(self));
        let mut changes = Vec::new();
        for board in 1..self.board_count() {
            changes.clear();
            cursor.seek(board, |cell, _| changes.push((cell, 0)));
            changes.retain_mut(|(cell, value)| {
                *value = convert(*cell, cursor.board[*cell]);
                *value != mapped.last[*cell]
            });
            mapped.push_changes(&changes);
        }
        Ok(mapped)
    }

    /// Columns and rows.
    pub fn size(&self) -> [usize; 2] {
        [self.columns, self.first.len() / self.columns]
    }

    /// How many boards there are.
    pub fn board_count(&self) -> usize {
        self.ends.len()
    }

    /// The first board, row after row.
    pub fn first(&self) -> &[u16] {
        &self.first
    }

    /// The last board, row after row.
    pub fn last(&self) -> &[u16] {
        &self.last
    }

    pub(crate) fn change_bytes(&self) -> usize {
        self.changes.len()
    }

    pub(crate) fn highest(&self) -> u16 {
        self.highest
    }

    /// The changes that lead to the board at `index`, as they are kept.
    pub(crate) fn packed_changes(&self, index: usize) -> &[u8] {
        &self.changes[self.ends[index.saturating_sub(1)]..self.ends[index]]
    }
}

/// Adds a number in the form of [`History::changes`].
#[inline]
pub(crate) fn put_number(bytes: &mut Vec<u8>, mut number: usize) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

#[inline]
fn take_number(bytes: &mut &[u8]) -> Option<usize> {
    let (mut number, mut shift) = (0, 0);
    loop {
        let byte = *bytes.split_off_first()?;
        number |= usize::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(number);
        }
        shift += 7;
    }
}

/// One board of a history, which can move to any other.
pub(crate) struct Cursor<'a> {
    history: &'a History,
    index: usize,
    pub board: Vec<u16>,
}

impl<'a> Cursor<'a> {
    pub fn new(history: &'a History) -> Self {
        Self { history, index: 0, board: history.first.clone() }
    }

    /// Moves to the board at `index`, and shows `changing` each cell on the way, with its old value.
    #[inline]
    pub fn seek(&mut self, index: usize, mut changing: impl FnMut(usize, u16)) {
        for board in self.index.min(index) + 1..=self.index.max(index) {
            let (mut bytes, mut cell) = (self.history.packed_changes(board), 0);
            while let Some((gap, flip)) = take_number(&mut bytes).zip(take_number(&mut bytes)) {
                cell += gap;
                changing(cell, self.board[cell]);
                self.board[cell] ^= flip as u16;
                cell += 1;
            }
        }
        self.index = index;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cursor_finds_every_board_from_any_other() {
        let mut random = fastrand::Rng::with_seed(4);
        let mut boards = vec![vec![0; 600]];
        let mut history = History::new(30, boards[0].clone()).unwrap();
        for _ in 0..50 {
            let mut board = boards[boards.len() - 1].clone();
            (0..random.usize(..20).pow(2))
                .for_each(|_| board[random.usize(..600)] = random.u16(..) >> random.u8(..16));
            history.push(&board).unwrap();
            boards.push(board);
        }
        let mut cursor = Cursor::new(&history);
        for index in (0..200).map(|_| random.usize(..boards.len())) {
            cursor.seek(index, |_, _| {});
            assert_eq!(cursor.board, boards[index]);
        }
    }
}
