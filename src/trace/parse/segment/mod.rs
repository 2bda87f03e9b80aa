//! Stage 4: rows to blocks, at the program's own separators.
//!
//! A block is atomic. It is split only where the boards repeat, joined only across a log line, and
//! never cropped: one that does not fit is passed on as it is, for the validate stage to judge.

mod block;
mod gap;
mod period;
mod plan;
mod repetition;
mod selection;
mod sequence;

use std::mem::take;

use crate::error::{Result, ensure};
use crate::trace::overlay::Annotations;

pub(super) use self::block::{Block, Damage, TextLine, TextRun};
use self::gap::Gap;
use self::plan::Mismatch;
pub(super) use self::plan::{RowWidth, SampleRows, SegmentPlan};
pub(super) use self::sequence::measure_difference;
use super::BoardShape;
use super::item::{Fit, Item, Row};
use super::limits::MAX_SIDE;
use super::logging::is_progress_bar;
use super::symbols::Symbol;

/// A block may hold this many lines that turn out to be no rows.
const MAX_EXTRA_ROW_COUNT: usize = 4 * MAX_SIDE;

/// What the segmenter passes on.
pub(super) enum Segment {
    Block(Block),
    /// A line that looks like a row, but belongs to no block.
    StrayRow(Row),
}

/// A possible row, and what precedes it.
struct Entry {
    row: Row,
    gap: Gap,
    text_before: TextRun,
    is_json: bool,
}

pub(super) struct Segmenter {
    plan: SegmentPlan,
    /// Whether a block of several boards' height is always split, because the shape was given.
    is_shape_given: bool,
    entries: Vec<Entry>,
    /// Blocks with too few rows, which may be one board that log lines interrupt.
    short_blocks: Vec<Vec<Entry>>,
    gap: Gap,
    text: TextRun,
    is_json: bool,
    annotations: Option<Box<Annotations>>,
    /// The text since the last block, from entries that were no rows.
    unused_text: TextRun,
    previous_cells: Vec<Symbol>,
    pub output: Vec<Segment>,
}

impl Segmenter {
    pub fn new(plan: SegmentPlan, is_shape_given: bool) -> Self {
        Self {
            plan,
            is_shape_given,
            entries: Vec::new(),
            short_blocks: Vec::new(),
            gap: Gap::default(),
            text: TextRun::default(),
            is_json: false,
            annotations: None,
            unused_text: TextRun::default(),
            previous_cells: Vec::new(),
            output: Vec::new(),
        }
    }

    /// Makes a board of another size the model for the next ones.
    pub fn adopt_shape(&mut self, shape: BoardShape) {
        if self.plan.period.boundary.is_some() {
            (self.plan.period.row_count, self.plan.column_count) = (shape.rows, shape.columns);
        }
    }

    /// Drops the pending text, which turned out to be data.
    pub fn discard_text(&mut self) {
        self.text = TextRun::default();
    }

    #[inline]
    pub fn push_item(&mut self, line_number: usize, item: Item) -> Result<()> {
        self.gap.add_item(&item);
        match item {
            Item::Text(text) if !is_progress_bar(text) => {
                self.text.push_line(TextLine { line_number, text: text.into() })
            }
            Item::Bracket { is_json } => self.is_json = is_json,
            Item::Annotations(annotations) => self.annotations = Some(annotations),
            Item::Row(row) => {
                let (gap, text_before) = (take(&mut self.gap), take(&mut self.text));
                return self.push_entry(Entry { row, gap, text_before, is_json: self.is_json });
            }
            _ => {}
        }
        if self.plan.period.boundary.is_some_and(|it| self.gap.contains(it))
            && !self.entries.is_empty()
        {
            self.close_block();
        }
        Ok(())
    }

    fn push_entry(&mut self, entry: Entry) -> Result<()> {
        if self.plan.period.boundary.is_none() {
            self.push_unseparated_entry(entry);
            return Ok(());
        }
        self.entries.push(entry);
        ensure!(
            self.entries.len() <= MAX_SIDE + MAX_EXTRA_ROW_COUNT,
            "line {}: the block has more than the limit of {MAX_SIDE} rows; if boards run together there, pass --shape ROWSxCOLUMNS",
            self.entries[0].row.line_number
        );
        Ok(())
    }

    /// Ends the input, and returns the text after the last block.
    pub fn finish(&mut self) -> TextRun {
        self.close_block();
        self.release_short_blocks();
        self.unused_text.append(take(&mut self.text));
        take(&mut self.unused_text)
    }

    /// Where boards run together, an uncertain line is a row if it resembles the row that is due.
    fn push_unseparated_entry(&mut self, mut entry: Entry) {
        let column_count = self.plan.column_count;
        let is_row = self.plan.find_mismatch(&entry.row, column_count).is_none_or(|mismatch| {
            let expected = self.previous_cells.chunks(column_count).nth(self.entries.len());
            self.plan.accepted_mismatches.contains(&mismatch)
                || expected.is_some_and(|it| measure_difference(it, &entry.row.cells) <= 0.5)
                || (mismatch == Mismatch::Width && !self.entries.is_empty())
        });
        if !is_row {
            self.reject_row(entry.row, &mut entry.text_before);
            self.text = entry.text_before;
            return;
        }
        self.entries.push(entry);
        if self.entries.len() == self.plan.period.row_count {
            let entries = take(&mut self.entries);
            self.emit_block(entries, column_count);
        }
    }

    fn close_block(&mut self) {
        let (row_count, entries) = (self.plan.period.row_count, take(&mut self.entries));
        if entries.is_empty() {
            return;
        }
        let is_short = entries.len() < row_count && !self.plan.period.is_irregular;
        if !is_short || !self.continues_short_blocks(&entries) {
            self.release_short_blocks();
        }
        if !is_short {
            return self.emit_rows(entries);
        }
        self.short_blocks.push(entries);
        let has_row_width =
            |it: &&Entry| it.row.cells.len() == self.plan.column_count || self.plan.is_ragged;
        if self.short_blocks.iter().flatten().filter(has_row_width).count() >= row_count {
            let joined = self.short_blocks.drain(..).flatten().collect();
            self.emit_rows(joined);
        }
    }

    /// Whether `entries` follow a log line or a stray clear, and fit into one board with the held rows.
    fn continues_short_blocks(&self, entries: &[Entry]) -> bool {
        let (gap, row_count) = (entries[0].gap, self.plan.period.row_count);
        let rows = self.short_blocks.iter().flatten().chain(entries);
        (gap.has_text || gap.has_frame_start)
            && !gap.has_bracket
            && self.short_blocks.len() < row_count
            && rows.filter(|it| it.row.fit == Fit::Exact).count() <= row_count
    }

    /// Emits the short blocks one by one, since they make no board together.
    fn release_short_blocks(&mut self) {
        take(&mut self.short_blocks).into_iter().for_each(|block| self.emit_rows(block));
    }

    /// Emits a complete block, after deciding which of its uncertain lines are rows.
    fn emit_rows(&mut self, entries: Vec<Entry>) {
        let (row_count, column_count) =
            (self.plan.period.row_count, self.plan.find_width(&entries));
        let is_certain =
            |entry: &Entry| self.plan.find_mismatch(&entry.row, column_count).is_none();
        if entries[0].gap.has_bracket
            || (entries.len() == row_count && entries.iter().all(is_certain))
        {
            return self.emit_block(entries, column_count);
        }
        let is_selected = self.plan.select_rows(&entries, column_count);
        let selected: Vec<&Entry> =
            entries.iter().zip(&is_selected).filter(|it| *it.1).map(|it| it.0).collect();
        let is_split = column_count == self.plan.column_count
            && self.plan.is_several_boards(&selected, self.is_shape_given);
        let block_height = if is_split { row_count } else { selected.len() };

        // `text` collects what precedes the next selected row.
        let (mut rows, mut text) = (Vec::new(), take(&mut self.unused_text));
        for (mut entry, is_selected) in entries.into_iter().zip(is_selected) {
            text.append(take(&mut entry.text_before));
            if !is_selected {
                self.reject_row(entry.row, &mut text);
                continue;
            }
            rows.push(Entry { text_before: take(&mut text), ..entry });
            if rows.len() == block_height {
                self.emit_block(take(&mut rows), column_count);
            }
        }
        self.emit_block(rows, column_count);
        self.unused_text = text;
    }

    /// An uncertain line that is no row is text, unless it holds nothing but cells.
    fn reject_row(&mut self, row: Row, text: &mut TextRun) {
        match row.text {
            Some(parts) if is_progress_bar(&parts.whole) => {}
            Some(parts) => {
                text.push_line(TextLine { line_number: row.line_number, text: parts.whole })
            }
            None => self.output.push(Segment::StrayRow(row)),
        }
    }

    fn emit_block(&mut self, mut entries: Vec<Entry>, column_count: usize) {
        let Some(first) = entries.first_mut() else { return };
        let (mut text_before, is_json) = (take(&mut self.unused_text), first.is_json);
        text_before.append(take(&mut first.text_before));
        let rows = entries.iter().map(|entry| &entry.row);
        let mut block = Block::from_rows(rows, (!self.plan.is_ragged).then_some(column_count));
        block.interruption =
            entries.iter().find_map(|entry| entry.text_before.get_first()).cloned();
        if self.plan.period.boundary.is_none() && block.damage.is_none() {
            block.damage = self
                .plan
                .is_misaligned(&self.previous_cells, &block)
                .then_some(Damage::Misalignment);
            self.previous_cells.clone_from(&block.cells);
        }
        let folded_shape =
            self.plan.period.folded_shape.filter(|it| it.count_cells() == block.cells.len());
        let shape = folded_shape.unwrap_or(block.shape);
        self.output.push(Segment::Block(Block {
            text_before,
            is_json,
            shape,
            annotations: self.annotations.take(),
            ..block
        }));
        // The allocation serves the next block.
        entries.clear();
        if self.entries.capacity() == 0 {
            self.entries = entries;
        }
    }
}
