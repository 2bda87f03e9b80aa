//! Tells a board that grows or shrinks from one that is damaged, cut off, or no board of the run.

use hashbrown::HashMap;

use crate::trace::parse::BoardShape;
use crate::trace::parse::segment::Block;
use crate::trace::parse::store::find_alignment;
use crate::trace::parse::symbols::{Symbol, SymbolTable};

/// More consecutive boards of an unusual size than this are growth, unless they are very rare.
const MAX_DAMAGED_RUN_LENGTH: usize = 2;
/// Unusual sizes are very rare if the run has this many boards for each of them.
const BOARDS_PER_RARE_SIZE: usize = 10;

/// Whether `block`, which has another size, is a state of the same thing as `board`.
pub(super) fn is_related(board: &Block, block: &Block, symbols: &SymbolTable) -> bool {
    let (usual, other) = (board.shape, block.shape);
    if block.cells.is_empty() || board.cells.is_empty() {
        return true;
    }
    let is_part = other.columns == usual.columns
        || (other.rows == usual.rows && other.columns + 1 == usual.columns);
    let is_comparable = 4 * other.count_cells() >= usual.count_cells()
        && other.count_cells() <= 9 * usual.count_cells();
    2 * symbols.count_known(&block.cells) > block.cells.len()
        && (is_part || (is_comparable && find_alignment(board, block).1 >= 0.5))
}

/// Consecutive boards of one size.
struct SizeRun {
    shape: BoardShape,
    board_count: usize,
}

pub(super) struct SizeRecord {
    /// Whether only the height counts.
    is_ragged: bool,
    runs: Vec<SizeRun>,
    /// The first board of each of the first two runs, without its cells. One has an unusual size.
    first_boards: Vec<Block>,
    /// The last row of the last board, and that board's other labels.
    last_cells: Vec<Symbol>,
    has_shrunk: bool,
}

impl SizeRecord {
    pub fn new(is_ragged: bool) -> Self {
        Self {
            is_ragged,
            runs: Vec::new(),
            first_boards: Vec::new(),
            last_cells: Vec::new(),
            has_shrunk: false,
        }
    }

    fn get_size(&self, shape: BoardShape) -> [usize; 2] {
        [shape.rows, if self.is_ragged { 0 } else { shape.columns }]
    }

    pub fn record_board(&mut self, block: &Block) {
        let last_shape = self.get_last_shape();
        if last_shape.is_none_or(|last| self.get_size(last) != self.get_size(block.shape)) {
            self.has_shrunk |= last_shape.is_some_and(|last| block.shape.rows < last.rows);
            self.first_boards.extend((self.runs.len() < 2).then(|| Block {
                shape: block.shape,
                line_numbers: block.line_numbers.clone(),
                interruption: block.interruption.clone(),
                ..Block::default()
            }));
            self.runs.push(SizeRun { shape: block.shape, board_count: 0 });
        }
        if let Some(run) = self.runs.last_mut() {
            run.board_count += 1;
            run.shape.columns = run.shape.columns.max(block.shape.columns);
        }
        let kept_count =
            if block.cells.len() <= 256 { block.cells.len() } else { block.shape.columns };
        self.last_cells.clear();
        self.last_cells.extend_from_slice(&block.cells[block.cells.len() - kept_count..]);
    }

    pub fn get_last_shape(&self) -> Option<BoardShape> {
        self.runs.last().map(|run| run.shape)
    }

    pub fn count_boards(&self) -> usize {
        self.runs.iter().map(|run| run.board_count).sum()
    }

    /// Whether most boards differ in size from the previous one, and some lose rows and some columns.
    pub fn is_erratic(&self) -> bool {
        let loses_columns = |pair: &[SizeRun]| pair[1].shape.columns < pair[0].shape.columns;
        2 * self.runs.len() > self.count_boards()
            && self.has_shrunk
            && self.runs.windows(2).any(loses_columns)
    }

    /// The shape of most boards.
    pub fn find_usual_shape(&self) -> Option<BoardShape> {
        let mut counts: HashMap<[usize; 2], (usize, BoardShape)> = HashMap::new();
        for run in &self.runs {
            let (count, shape) = counts.entry(self.get_size(run.shape)).or_default();
            (*count, *shape) = (*count + run.board_count, run.shape.max(*shape));
        }
        counts.into_values().max().map(|(_, shape)| shape)
    }

    /// Whether `last`, the last block of the input, is a part of a board. `is_truncated` says that its
    /// last row has no newline.
    pub fn is_cut_off(&self, last: &Block, is_truncated: bool, symbols: &SymbolTable) -> bool {
        let Some(previous) = self.get_last_shape() else { return false };
        if !is_truncated
            && self
                .find_usual_shape()
                .is_some_and(|it| self.get_size(it) == self.get_size(last.shape))
        {
            return false;
        }
        let is_lower = last.shape.rows < previous.rows && (is_truncated || !self.has_shrunk);
        let is_narrower =
            !self.is_ragged && self.runs.len() == 1 && last.shape.columns < previous.columns;
        is_lower || is_narrower || (is_truncated && self.ends_in_partial_row(last, symbols))
    }

    /// Whether the last row of `block` looks like the start of a row of the previous board: its last
    /// label is `1` where a `15` has vanished, or a ragged row ends earlier.
    fn ends_in_partial_row(&self, block: &Block, symbols: &SymbolTable) -> bool {
        let count_trailing_blanks = |cells: &[Symbol]| {
            cells.iter().rev().take_while(|&&it| symbols.get_label(it).is_blank()).count()
        };
        let Some(&last) = block.cells.last() else { return false };
        let text = &symbols.get_label(last).text;
        let is_longer = |other: Symbol| {
            symbols
                .get_label(other)
                .text
                .strip_prefix(text.as_str())
                .is_some_and(|rest| !rest.is_empty())
        };
        let is_label_cut =
            self.last_cells.iter().any(|&it| is_longer(it) && !block.cells.contains(&it))
                || self
                    .last_cells
                    .last()
                    .is_some_and(|&it| is_longer(it) && !self.last_cells.contains(&last));
        is_label_cut
            || (self.is_ragged
                && count_trailing_blanks(&block.cells) > count_trailing_blanks(&self.last_cells))
    }

    /// The first board of an unusual size, if such boards are rare and the run returns to its size.
    pub fn find_damaged_board(&self) -> Option<Block> {
        let usual_size = self.get_size(self.find_usual_shape()?);
        let is_usual = |run: &SizeRun| self.get_size(run.shape) == usual_size;
        let stretches: Vec<&[SizeRun]> = self.runs.split(is_usual).collect();
        let count = |stretch: &[SizeRun]| stretch.iter().map(|run| run.board_count).sum::<usize>();
        let (leading, trailing) = (stretches.first()?, stretches.last()?);
        let unusual_count: usize = stretches.iter().map(|stretch| count(stretch)).sum();
        let board_count = self.count_boards();
        let is_brief = stretches.iter().all(|stretch| count(stretch) <= MAX_DAMAGED_RUN_LENGTH)
            || BOARDS_PER_RARE_SIZE * unusual_count < board_count;
        let is_damage = count(leading).max(count(trailing)) <= 1
            && count(trailing) < unusual_count
            && is_brief
            && (3 * unusual_count < board_count || (unusual_count == 1 && board_count > 2));
        let mut boards = self.runs.iter().zip(&self.first_boards);
        boards.find(|(run, _)| !is_usual(run) && is_damage).map(|(_, board)| board.clone())
    }
}
