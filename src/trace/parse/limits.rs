//! The limits on a solver's output. `docs/options.md` lists them.

/// The maximum number of rows, and of columns.
pub(crate) const MAX_SIDE: usize = 2000;
/// One line or literal may hold a whole board, or all boards.
pub(crate) const MAX_LINE_BYTES: usize = 64_000_000;
pub(crate) const MAX_INPUT_BYTES: usize = 2_000_000_000;
pub(crate) const MAX_BOARD_COUNT: usize = 1_000_000;
/// For the changes and the captions together. A change takes about two bytes.
pub(crate) const MAX_STORED_BYTES: usize = 200_000_000;
/// The values of all boards of a heat map, where they are too many different ones to be labels.
pub(crate) const MAX_VALUE_COUNT: usize = 100_000_000;
/// The maximum number of consecutive lines without a board.
pub(crate) const MAX_IDLE_LINE_COUNT: usize = 5_000_000;
/// `--explain` holds its input in memory.
pub(crate) const MAX_EXPLAINED_BYTES: usize = 50_000_000;
/// The cells of the largest board, which may stand on one line.
pub(crate) const MAX_CELL_COUNT: usize = MAX_SIDE * MAX_SIDE;
