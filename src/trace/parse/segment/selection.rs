//! Applies a [`SegmentPlan`] to one block: which of its lines are rows, and how many boards they make.

use super::plan::{Mismatch, SegmentPlan};
use super::{Block, Entry, measure_difference};
use crate::input::commonest;
use crate::trace::parse::item::{Fit, Row};
use crate::trace::parse::symbols::Symbol;

/// A lost row is searched for at no more than about this many positions.
const MAX_SHIFT_COUNT: usize = 16;

impl SegmentPlan {
    pub(super) fn find_mismatch(&self, row: &Row, column_count: usize) -> Option<Mismatch> {
        match row.fit {
            Fit::Exact => {
                (!self.is_ragged && row.cells.len() != column_count).then_some(Mismatch::Width)
            }
            fit => Some(Mismatch::Fit(fit)),
        }
    }

    /// The width of most certain rows in `entries`; the current width if it is as common.
    pub(super) fn find_width(&self, entries: &[Entry]) -> usize {
        let rows = entries.iter().map(|entry| &entry.row);
        let current_count = rows.clone().filter(|row| row.cells.len() == self.column_count).count();
        if self.is_ragged || 2 * current_count >= entries.len().min(2 * self.period.row_count) {
            return self.column_count;
        }
        let widths = rows.filter(|row| row.fit == Fit::Exact).map(|row| row.cells.len());
        commonest(widths).unwrap_or(self.column_count)
    }

    /// The certain rows, and as many uncertain ones as complete the board, the most credible first.
    pub(super) fn select_rows(&self, entries: &[Entry], column_count: usize) -> Vec<bool> {
        let mismatches: Vec<_> =
            entries.iter().map(|it| self.find_mismatch(&it.row, column_count)).collect();
        let first_certain = mismatches.iter().position(Option::is_none).unwrap_or(entries.len());
        let last_certain = mismatches.iter().rposition(Option::is_none).unwrap_or(entries.len());
        let is_accepted = |mismatch: Mismatch| self.accepted_mismatches.contains(&mismatch);
        let mut uncertain: Vec<(usize, Mismatch)> =
            mismatches.iter().enumerate().filter_map(|(index, it)| Some((index, (*it)?))).collect();
        uncertain.sort_by_key(|&(index, mismatch)| {
            let distance = first_certain.saturating_sub(index) + index.saturating_sub(last_certain);
            (!is_accepted(mismatch), distance, mismatch == Mismatch::Width)
        });
        let certain_count = entries.len() - uncertain.len();
        let accepted_count = uncertain.iter().filter(|it| is_accepted(it.1)).count();
        let is_complete = (certain_count + accepted_count).is_multiple_of(self.period.row_count);
        let added_count = if is_complete || self.period.is_irregular {
            accepted_count
        } else {
            self.period.row_count.saturating_sub(certain_count)
        };
        let mut is_selected: Vec<bool> = mismatches.iter().map(Option::is_none).collect();
        uncertain.iter().take(added_count).for_each(|&(index, _)| is_selected[index] = true);
        is_selected
    }

    /// Whether `rows` are boards whose separator is missing or unusual, rather than one taller board.
    pub(super) fn is_several_boards(&self, rows: &[&Entry], is_shape_given: bool) -> bool {
        let row_count = self.period.row_count;
        if rows.len() <= row_count || self.period.is_irregular {
            return false;
        }
        let has_gaps = rows.iter().step_by(row_count).skip(1).all(|entry| !entry.gap.is_empty());
        if !rows.len().is_multiple_of(row_count) {
            return has_gaps && rows[1].gap.is_empty();
        }
        let pairs = rows.iter().zip(&rows[row_count..]);
        let differences =
            pairs.map(|(one, two)| measure_difference(&one.row.cells, &two.row.cells));
        let difference = differences.sum::<f64>() / (rows.len() - row_count) as f64;
        has_gaps
            || difference <= 2.0 * self.change_rate + 0.1
            || (is_shape_given && difference < 0.75)
    }

    /// Whether `block` differs unusually from the `previous` board, but not once it is shifted by a row.
    pub(super) fn is_misaligned(&self, previous: &[Symbol], block: &Block) -> bool {
        let (cells, rows, width) = (&block.cells, block.shape.rows, block.shape.columns);
        if previous.len() != cells.len() || rows < 2 {
            return false;
        }
        // A lost row shifts only the rows after it, and brings in the top row of the next board.
        let measure_shift = |one: &[Symbol], two: &[Symbol]| {
            let drop_row = |row: usize| {
                [&one[..row * width], &one[(row + 1) * width..], &one[..width]].concat()
            };
            let lost_rows = (0..rows).step_by(1 + rows / MAX_SHIFT_COUNT);
            lost_rows.map(|row| measure_difference(&drop_row(row), two)).fold(1.0, f64::min)
        };
        let difference = measure_difference(previous, cells);
        difference > 1.5 * self.change_rate + 0.1
            && measure_shift(previous, cells).min(measure_shift(cells, previous)) < 0.5 * difference
    }
}
