//! Stage 5: decides which blocks are boards, and refuses a reading that shows signs of a wrong cut.
//!
//! Nothing that looks like data is left out without a warning.

mod faults;
mod ignored;
mod sizes;

use self::faults::{describe_fault, has_elision, is_board_prefix, resembles_row};
use self::ignored::IgnoredData;
use self::sizes::{SizeRecord, is_related};
use super::diagnostics::{Diagnostics, ELISION_MESSAGE, Role};
use super::item::Row;
use super::segment::{Block, Damage, SegmentPlan, TextRun};
use super::store::TraceBuilder;
use super::{BoardShape, Context, ParseOptions, ShapeRule};
use crate::error::{Error, Result};
use crate::trace::Trace;

/// Blocks before the first one of the usual height are held up to these numbers.
const MAX_LEADING_CELL_COUNT: usize = 8_000_000;
const MAX_LEADING_BLOCK_COUNT: usize = 10_000;
/// Further consecutive damaged blocks get no role.
const MAX_DAMAGED_BLOCK_COUNT: usize = 100;

pub(super) struct Validator {
    shape_rule: ShapeRule,
    /// The usual height, until a block has it.
    awaited_row_count: Option<usize>,
    is_irregular: bool,
    is_ragged: bool,
    /// Blocks before the first usual one. They are boards if that one continues them.
    leading_blocks: Vec<Block>,
    leading_cell_count: usize,
    /// The last block that was accepted. It reaches the builder when the next does.
    last_board: Option<Block>,
    /// Damaged blocks since `last_board`. If no board follows, the output was cut off.
    damaged_blocks: Vec<Block>,
    /// The first line inside a board that is neither a row nor prose, and the number of such boards.
    inner_data: Option<(usize, usize)>,
    first_error: Option<Error>,
    sizes: SizeRecord,
    pub ignored: IgnoredData,
    builder: TraceBuilder,
}

impl Validator {
    pub fn new(plan: &SegmentPlan, options: &ParseOptions, builder: TraceBuilder) -> Self {
        let period = plan.period;
        let row_count = period.folded_shape.map_or(period.row_count, |shape| shape.rows);
        Self {
            shape_rule: options.shape_rule,
            awaited_row_count: (!period.is_irregular).then_some(row_count),
            is_irregular: period.is_irregular,
            is_ragged: plan.is_ragged,
            leading_blocks: Vec::new(),
            leading_cell_count: 0,
            last_board: None,
            damaged_blocks: Vec::new(),
            inner_data: None,
            first_error: None,
            sizes: SizeRecord::new(plan.is_ragged),
            ignored: IgnoredData::default(),
            builder,
        }
    }

    /// The last accepted block.
    pub fn get_last_board(&self) -> Option<&Block> {
        self.last_board.as_ref()
    }

    /// The shape of the last two boards, if they have the same. One board of another size may be damaged.
    pub fn find_established_shape(&self) -> Option<BoardShape> {
        let shape = self.last_board.as_ref()?.shape;
        (self.is_irregular || self.sizes.get_last_shape() == Some(shape)).then_some(shape)
    }

    pub fn push_stray_row(&mut self, row: &Row, context: &mut Context) {
        self.ignored.push_line(row.line_number, (), row.cells.len(), true, context.diagnostics);
    }

    pub fn push_block(&mut self, block: Block, context: &mut Context) -> Result<()> {
        if let Some(shape) = self.shape_rule.get_shape() {
            return self.match_shape(block, shape, context);
        }
        if let Some(row_count) = self.awaited_row_count {
            let is_usual = block.shape.rows == row_count && block.damage.is_none();
            self.leading_cell_count += block.cells.len();
            self.leading_blocks.push(block);
            let is_full = self.leading_cell_count > MAX_LEADING_CELL_COUNT
                || self.leading_blocks.len() > MAX_LEADING_BLOCK_COUNT;
            return if is_usual || is_full { self.release_leading_blocks(context) } else { Ok(()) };
        }
        let is_unrelated =
            self.last_board.as_ref().is_some_and(|last| !self.is_same_run(last, &block, context));
        self.classify_block(block, is_unrelated, context)
    }

    /// Whether `block` belongs to the same run as its neighbor `board`.
    fn is_same_run(&self, board: &Block, block: &Block, context: &Context) -> bool {
        let is_stray_line =
            block.shape.rows == 1 && board.shape.rows > 2 && !self.is_irregular && !block.is_json;
        board.shape == block.shape
            || (self.is_ragged && board.shape.rows == block.shape.rows)
            || (!is_stray_line && is_related(board, block, context.symbols))
    }

    fn release_leading_blocks(&mut self, context: &mut Context) -> Result<()> {
        let blocks = std::mem::take(&mut self.leading_blocks);
        let mut is_unrelated = vec![false; blocks.len()];
        let mut next_board = blocks.last();
        for (index, block) in blocks.iter().enumerate().rev() {
            is_unrelated[index] =
                next_board.is_some_and(|next| !self.is_same_run(next, block, context));
            if !is_unrelated[index] && block.damage.is_none() {
                next_board = Some(block);
            }
        }
        self.awaited_row_count = None;
        blocks
            .into_iter()
            .zip(is_unrelated)
            .try_for_each(|(block, it)| self.classify_block(block, it, context))
    }

    fn classify_block(
        &mut self,
        block: Block,
        is_unrelated: bool,
        context: &mut Context,
    ) -> Result<()> {
        if is_unrelated {
            self.ignored.push_block(&block, context.diagnostics);
        } else if block.damage.is_some() {
            self.hold_damaged_block(block);
        } else {
            self.accept_board(block, context)?;
        }
        Ok(())
    }

    /// With a given shape, a block that does not have it is no board.
    fn match_shape(
        &mut self,
        mut block: Block,
        shape: BoardShape,
        context: &mut Context,
    ) -> Result<()> {
        let is_padded =
            self.is_ragged && block.shape.rows == shape.rows && block.shape.columns < shape.columns;
        if block.damage.is_none() && (block.shape == shape || is_padded) {
            block.pad_columns(shape.columns);
            return self.accept_board(block, context);
        }
        let is_required = matches!(self.shape_rule, ShapeRule::Require(_));
        if is_required && block.shape.rows > 1 && block.shape.columns.abs_diff(shape.columns) < 2 {
            self.hold_damaged_block(block);
        } else {
            let (_, fault) = describe_fault(&block, shape, |number| format!("line {number}"));
            let message = format!("skipped the block that starts here: {fault}");
            context.diagnostics.add_warning(block.get_first_line_number(), message);
        }
        Ok(())
    }

    fn accept_board(&mut self, block: Block, context: &mut Context) -> Result<()> {
        let line_number = block.get_first_line_number();
        block.shape.check_limits().map_err(|error| {
            context
                .diagnostics
                .refuse_line(line_number, format!("{error}; print a part of the board"))
        })?;
        if self.last_board.is_none() && has_elision(&block, context.symbols) {
            return Err(context.diagnostics.refuse_line(line_number, ELISION_MESSAGE));
        }
        for damaged in std::mem::take(&mut self.damaged_blocks) {
            self.refuse_block(&damaged, block.shape, context.diagnostics);
        }
        self.ignored.extend_board_span(line_number);
        match self.last_board.replace(block) {
            Some(previous) => self.build_board(previous, context),
            None => Ok(()),
        }
    }

    fn build_board(&mut self, block: Block, context: &mut Context) -> Result<()> {
        if let Some(line) =
            block.interruption.as_ref().filter(|it| resembles_row(&it.text, context.symbols))
        {
            let message = "ignored this line, which is inside a board but unlike its rows";
            context.diagnostics.add_warning(line.line_number, message);
            self.inner_data.get_or_insert((line.line_number, 0)).1 += 1;
        }
        self.sizes.record_board(&block);
        self.builder.push_board(block, context)
    }

    fn hold_damaged_block(&mut self, block: Block) {
        if self.damaged_blocks.len() < MAX_DAMAGED_BLOCK_COUNT {
            self.damaged_blocks.push(block);
        }
    }

    /// Records the refusal of `block`. Reading continues, so that every line gets its role.
    fn refuse_block(&mut self, block: &Block, shape: BoardShape, diagnostics: &mut Diagnostics) {
        block.line_numbers.iter().for_each(|&number| diagnostics.set_role(number, Role::Invalid));
        let (line_number, fault) = describe_fault(block, shape, |_| "this row".into());
        let remedy = match (self.shape_rule, block.damage) {
            (_, Some(Damage::Misalignment)) => "print a blank line after each board".into(),
            (ShapeRule::Require(_), _) => "correct it".into(),
            _ => format!("correct it, or pass --shape {shape} to skip the boards that do not fit"),
        };
        self.first_error
            .get_or_insert(diagnostics.refuse_line(line_number, format!("{fault}; {remedy}")));
    }

    /// Builds the last board, unless it is cut off. Returns a block that is left out for that reason.
    fn resolve_last_blocks(
        &mut self,
        unterminated_line: Option<usize>,
        context: &mut Context,
    ) -> Result<Option<Block>> {
        let last_block = self.damaged_blocks.last().or(self.last_board.as_ref());
        let is_truncated =
            last_block.is_some_and(|it| it.line_numbers.last().copied() == unterminated_line);
        let mut incomplete = std::mem::take(&mut self.damaged_blocks);
        if let Some(last) = self.last_board.take() {
            if self.sizes.is_cut_off(&last, is_truncated && incomplete.is_empty(), context.symbols)
            {
                incomplete.insert(0, last);
            } else {
                self.build_board(last, context)?;
            }
        }
        // Only one board can be cut off.
        match (incomplete.as_slice(), self.sizes.find_usual_shape()) {
            ([], _) => {}
            ([block], Some(_)) if is_truncated || is_board_prefix(block) => {
                let message = "the last board is cut off, and was left out";
                context.diagnostics.add_warning(block.get_first_line_number(), message);
                return Ok(incomplete.pop());
            }
            ([block, ..], shape) => {
                self.refuse_block(block, shape.unwrap_or(block.shape), context.diagnostics)
            }
        }
        Ok(None)
    }

    /// Applies the checks that need the whole run, whose boards mostly have `shape`.
    fn check_run(&mut self, shape: BoardShape, diagnostics: &mut Diagnostics) -> Result<()> {
        if let Some(block) = self.sizes.find_damaged_board() {
            self.refuse_block(&block, shape, diagnostics);
        }
        let board_count = self.sizes.count_boards();
        if self.shape_rule.get_shape().is_some() {
            return Ok(());
        }
        if let Some((line_number, _)) = self.inner_data.filter(|it| 2 * it.1 > board_count) {
            let message = format!(
                "most boards have a line like this one, which is unlike their other rows; correct it if it is a row, or pass --shape {shape} to ignore it"
            );
            return Err(diagnostics.refuse_line(line_number, message));
        }
        self.ignored.check_competing_shapes(shape, board_count, diagnostics)?;
        match self.ignored.find_inner_line_number() {
            Some(line_number) if self.sizes.is_erratic() => {
                let message = "the boards keep changing size, and this line may be a row of one; print every board at one size, with . for an empty cell";
                Err(diagnostics.refuse_line(line_number, message))
            }
            _ => Ok(()),
        }
    }

    /// `unterminated_line` is the number of the last line, if it is a row without a newline.
    pub fn finish(
        mut self,
        text_after: TextRun,
        unterminated_line: Option<usize>,
        context: &mut Context,
    ) -> Result<Option<Trace>> {
        self.release_leading_blocks(context)?;
        self.ignored.close_run(context.diagnostics);
        let cut_off = self.resolve_last_blocks(unterminated_line, context)?;
        let shape = self.sizes.find_usual_shape();
        let run_check = shape.map_or(Ok(()), |shape| self.check_run(shape, context.diagnostics));
        // The builder gives lines their roles, so it also finishes for an input that is refused.
        let trace = self.builder.finish(&cut_off.map_or(text_after, |it| it.text_before), context);
        match self.first_error {
            Some(error) => Err(error),
            None => run_check.and(trace),
        }
    }
}
