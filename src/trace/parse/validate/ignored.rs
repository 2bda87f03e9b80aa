//! Reports data that is not part of any board.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::error::Result;
use crate::puzzles::counted;
use crate::trace::parse::BoardShape;
use crate::trace::parse::diagnostics::Diagnostics;
use crate::trace::parse::segment::Block;

/// Consecutive unused lines.
struct LineRun {
    first_line_number: usize,
    shape: BoardShape,
    hasher: DefaultHasher,
    /// Whether it is reported even if it has only one line.
    has_board_labels: bool,
}

#[derive(Default)]
pub(in crate::trace::parse) struct IgnoredData {
    run: Option<LineRun>,
    /// The hash of the last reported run of text. A legend that recurs unchanged is reported once.
    last_hash: Option<u64>,
    /// The first line and the number of the ignored blocks of each shape.
    blocks: BTreeMap<BoardShape, (usize, usize)>,
    /// The first lines of the first and the latest board.
    board_span: Option<(usize, usize)>,
    /// The first reported line after the start of `board_span`.
    later_line_number: Option<usize>,
}

impl IgnoredData {
    /// Adds an unused line of `cell_count` cells. Returns whether it continues a block of such lines.
    pub fn push_line(
        &mut self,
        line_number: usize,
        content: impl Hash,
        cell_count: usize,
        has_board_labels: bool,
        diagnostics: &mut Diagnostics,
    ) -> bool {
        if let Some(run) = self.run.as_mut().filter(|run| {
            run.first_line_number + run.shape.rows == line_number && run.shape.columns == cell_count
        }) {
            run.shape.rows += 1;
            content.hash(&mut run.hasher);
            return true;
        }
        self.close_run(diagnostics);
        let shape = BoardShape { rows: 1, columns: cell_count };
        let mut hasher = DefaultHasher::new();
        content.hash(&mut hasher);
        self.run =
            Some(LineRun { first_line_number: line_number, shape, hasher, has_board_labels });
        false
    }

    pub fn close_run(&mut self, diagnostics: &mut Diagnostics) {
        let Some(run) = self.run.take() else { return };
        if !run.has_board_labels {
            let hash = Some(run.hasher.finish());
            if run.shape.rows == 1 || hash == self.last_hash {
                return;
            }
            self.last_hash = hash;
        }
        self.report_block(run.first_line_number, run.shape, diagnostics);
    }

    pub fn push_block(&mut self, block: &Block, diagnostics: &mut Diagnostics) {
        self.report_block(block.get_first_line_number(), block.shape, diagnostics);
    }

    /// Records that a board starts at `line_number`.
    pub fn extend_board_span(&mut self, line_number: usize) {
        self.board_span.get_or_insert((line_number, 0)).1 = line_number;
    }

    /// The first reported line that lies between two boards.
    pub fn find_inner_line_number(&self) -> Option<usize> {
        let (_, end) = self.board_span?;
        self.later_line_number.filter(|&line_number| line_number < end)
    }

    fn report_block(
        &mut self,
        line_number: usize,
        shape: BoardShape,
        diagnostics: &mut Diagnostics,
    ) {
        if self.board_span.is_some_and(|(start, _)| start < line_number) {
            self.later_line_number.get_or_insert(line_number);
        }
        if shape.rows == 1 {
            let cells = counted(shape.columns, "cell");
            return diagnostics.add_warning(
                line_number,
                format_args!("ignored a line of {cells} that belongs to no board"),
            );
        }
        diagnostics.add_warning(
            line_number,
            format_args!("ignored a block of {shape} that is unlike the boards"),
        );
        if shape.check_limits().is_ok() {
            self.blocks.entry(shape).or_insert((line_number, 0)).1 += 1;
        }
    }

    /// Refuses the input if blocks of another shape recur about as much as the `board_count` boards.
    pub fn check_competing_shapes(
        &self,
        shape: BoardShape,
        board_count: usize,
        diagnostics: &mut Diagnostics,
    ) -> Result<()> {
        let is_competing = |(other, (_, count)): &(&BoardShape, &(usize, usize))| {
            **other != shape
                && *count > 1
                && 2 * count * other.count_cells() >= board_count * shape.count_cells()
        };
        let Some((other, &(line_number, count))) = self.blocks.iter().find(is_competing) else {
            return Ok(());
        };
        Err(diagnostics.refuse_line(
            line_number,
            format_args!("two shapes recur about equally: {count} blocks of {other} from this line on, and {board_count} of {shape}; pass --shape {shape} or --shape {other}"),
        ))
    }
}
