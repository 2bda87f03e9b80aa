//! Builds the [`Trace`] from the accepted boards, without a leading goal or echoes of the start.

mod canvas;
mod captions;
mod drawing;
mod goal;
mod labels;

use self::canvas::Canvas;
pub(super) use self::canvas::find_alignment;
use self::captions::Captions;
use self::drawing::{find_margins, split_half_blocks};
use self::goal::{GOAL_SEARCH_COUNT, find_goal};
use self::labels::LabelIndex;
use super::Context;
use super::diagnostics::Role;
use super::limits::{MAX_BOARD_COUNT, MAX_STORED_BYTES, MAX_VALUE_COUNT};
use super::segment::{Block, TextRun};
use super::symbols::SymbolTable;
use crate::error::{Result, ensure};
use crate::puzzles::counted;
use crate::scene::cells::visit_changes;
use crate::trace::Trace;
use crate::trace::overlay::{Annotations, Overlay};

/// Echoes of the start may exceed the limit on boards by this many.
const MAX_ECHO_COUNT: usize = 10;

/// How boards of different sizes are positioned, and which blank edges are cropped.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Geometry {
    /// Whether all boards start in the same row, and in the same column.
    pub is_anchored: [bool; 2],
    /// Whether blank rows and columns at the edges may be indentation.
    pub has_blank_margins: bool,
}

#[derive(Default)]
pub(super) struct TraceBuilder {
    geometry: Geometry,
    skip_count: usize,
    /// The first boards, while they may include a goal.
    leading_boards: Option<Vec<Block>>,
    /// The number of boards so far, with those that were skipped or echoes.
    seen_count: usize,
    previous: Block,
    canvas: Option<Canvas>,
    label_index: LabelIndex,
    /// The cells in which the current board differs from the previous one, and their label indices.
    changes: Vec<(usize, u16)>,
    captions: Captions,
    /// All boards as numbers, once those are too many different ones to be labels.
    values: Vec<Box<[f32]>>,
    overlay: Overlay,
    row_names: Vec<String>,
    first_line_number: usize,
}

impl TraceBuilder {
    /// Without a `skip_count`, a leading goal is left out.
    pub fn new(geometry: Geometry, skip_count: Option<usize>) -> Self {
        let leading_boards = skip_count.is_none().then(Vec::new);
        Self { geometry, skip_count: skip_count.unwrap_or(0), leading_boards, ..Self::default() }
    }

    pub fn push_board(&mut self, block: Block, context: &mut Context) -> Result<()> {
        if let Some(boards) = self.leading_boards.as_mut().filter(|it| it.len() < GOAL_SEARCH_COUNT)
        {
            boards.push(block);
            return Ok(());
        }
        self.release_leading_boards(context)?;
        self.store_board(block, context)
    }

    fn release_leading_boards(&mut self, context: &mut Context) -> Result<()> {
        let Some(mut boards) = self.leading_boards.take() else { return Ok(()) };
        while let Some(index) = find_goal(&boards) {
            let message = "left out this board, which its caption names as the goal; pass --skip 0 to keep it";
            context.diagnostics.add_warning(boards.remove(index).get_first_line_number(), message);
        }
        boards.into_iter().try_for_each(|block| self.store_board(block, context))
    }

    fn count_stored(&self) -> usize {
        self.canvas.as_ref().map_or(0, |canvas| canvas.history.board_count()).max(self.values.len())
    }

    fn store_board(&mut self, block: Block, context: &mut Context) -> Result<()> {
        let line_number = block.get_first_line_number();
        self.seen_count += 1;
        if self.seen_count <= self.skip_count {
            return Ok(());
        }
        if self.count_stored() == MAX_BOARD_COUNT
            || self.seen_count - self.skip_count > MAX_BOARD_COUNT + MAX_ECHO_COUNT
        {
            let message = format!(
                "the input has more boards than the limit of {MAX_BOARD_COUNT}; print only every Nth board"
            );
            return Err(context.diagnostics.refuse_line(line_number, message));
        }
        if self.canvas.is_none() || self.is_echo(&block) {
            let cells = self.label_index.convert_board(&block, context)?;
            self.canvas = Some(Canvas::new(cells, block.shape)?);
            (self.captions, self.first_line_number) = (Captions::default(), line_number);
            self.row_names.clone_from(&block.row_names);
        } else if self.values.is_empty() {
            self.store_changes(&block, context)?;
        }
        self.store_values(&block, context.symbols)
            .and_then(|()| self.store_annotations(&block))
            .map_err(|error| context.diagnostics.refuse_line(line_number, error))?;
        self.captions.push_board(&block, context.diagnostics);
        let role = Role::Board(self.count_stored());
        block.line_numbers.iter().for_each(|&number| context.diagnostics.set_role(number, role));
        self.previous = block;
        Ok(())
    }

    /// Whether `block` repeats the start, as when a program echoes its input. In JSON every board counts.
    fn is_echo(&self, block: &Block) -> bool {
        self.count_stored() == 1
            && self.values.is_empty()
            && block.annotations.is_none()
            && !(block.is_json && self.previous.is_json)
            && (block.shape, &block.cells) == (self.previous.shape, &self.previous.cells)
    }

    /// Switches from labels to values when the labels overflow, and from then on stores `block`.
    fn store_values(&mut self, block: &Block, symbols: &SymbolTable) -> Result<()> {
        let Some(canvas) = self.canvas.as_ref().filter(|_| self.label_index.has_overflowed) else {
            return Ok(());
        };
        ensure!(
            canvas.history.size() == [block.shape.columns, block.shape.rows],
            "boards with this many different numbers must all have one size; pad them"
        );
        let board_count = canvas.history.board_count().max(self.values.len() + 1);
        ensure!(
            board_count.saturating_mul(block.cells.len()) <= MAX_VALUE_COUNT,
            "the input has more values than the limit of {MAX_VALUE_COUNT}; print only every Nth board"
        );
        if self.values.is_empty() {
            self.values = Trace::expand_values(&canvas.history, &self.label_index.labels);
            // This is the board that overflowed.
            self.values.pop();
        }
        self.values.push(block.cells.iter().map(|&symbol| symbols.get_value(symbol)).collect());
        Ok(())
    }

    fn store_annotations(&mut self, block: &Block) -> Result<()> {
        if block.annotations.is_none() && self.overlay.history.is_none() {
            return Ok(());
        }
        let (empty, size) = (Annotations::default(), [block.shape.columns, block.shape.rows]);
        let canvas_size = self.canvas.as_ref().map(|canvas| canvas.history.size());
        ensure!(canvas_size == Some(size), "boards with marks must all have one size; pad them");
        self.overlay.push_board(
            self.count_stored() - 1,
            size,
            block.annotations.as_deref().unwrap_or(&empty),
        )?;
        let megabytes = MAX_STORED_BYTES / 1_000_000;
        ensure!(
            self.overlay.count_bytes() <= MAX_STORED_BYTES,
            "the marks pass the limit of {megabytes} MB; print only every Nth board"
        );
        Ok(())
    }

    fn store_changes(&mut self, block: &Block, context: &mut Context) -> Result<()> {
        let Some(canvas) = &mut self.canvas else { return Ok(()) };
        let (line_number, is_anchored) = (block.get_first_line_number(), self.geometry.is_anchored);
        if block.shape == self.previous.shape {
            self.changes.clear();
            visit_changes(&self.previous.cells, &block.cells, |cell| self.changes.push((cell, 0)));
            for (cell, label) in &mut self.changes {
                *label = self.label_index.convert_cell(block, *cell, context)?;
            }
            canvas.push_changes(&mut self.changes, block.shape);
        } else {
            let (aligned, _) = find_alignment(&self.previous, block);
            let offset = [0, 1].map(|axis| if is_anchored[axis] { 0 } else { aligned[axis] });
            let cells = self.label_index.convert_board(block, context)?;
            let get_padding =
                |cells: &[u16]| self.label_index.choose_padding(cells, is_anchored[1]);
            canvas.push_resized_board(&cells, block.shape, offset, get_padding).map_err(
                |error| {
                    context
                        .diagnostics
                        .refuse_line(line_number, format!("{error}; print a part of the board"))
                },
            )?;
        }
        if canvas.history.change_bytes() + self.captions.count_bytes() > MAX_STORED_BYTES {
            let megabytes = MAX_STORED_BYTES / 1_000_000;
            let message = format!(
                "the changes between boards pass the limit of {megabytes} MB; print only every Nth board"
            );
            return Err(context.diagnostics.refuse_line(line_number, message));
        }
        Ok(())
    }

    /// The trace, or `None` if there was no board.
    pub fn finish(mut self, text_after: &TextRun, context: &mut Context) -> Result<Option<Trace>> {
        self.release_leading_boards(context)?;
        let Some(mut canvas) = self.canvas else {
            let (boards, skip_count) = (counted(self.seen_count, "board"), self.skip_count);
            ensure!(
                self.seen_count == 0,
                "the input has {boards}, so --skip {skip_count} leaves none; pass a smaller number"
            );
            return Ok(None);
        };
        let labels = self.label_index.labels;
        canvas.shrink_to_fit()?;
        if self.geometry.has_blank_margins && self.values.is_empty() {
            let is_screen = self.geometry.is_anchored[0];
            canvas.crop_margins(find_margins(&canvas.history, &labels, is_screen))?;
        }
        let (history, labels) =
            split_half_blocks(&canvas.history, &labels)?.unwrap_or((canvas.history, labels));
        let last_line_number = self.previous.line_numbers.last().copied().unwrap_or(0);
        Ok(Some(Trace {
            values: self.values,
            overlay: self.overlay,
            row_names: self.row_names,
            captions: self.captions.finish(text_after, context.diagnostics),
            line_range: [self.first_line_number, last_line_number],
            ..Trace::new(history, labels)
        }))
    }
}
