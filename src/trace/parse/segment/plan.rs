//! Decides from a sample which uncertain lines are rows, and how the rows form boards.

use super::gap::Gap;
use super::period::Period;
use super::sequence::{RowSequence, measure_difference};
use crate::input::commonest;
use crate::trace::parse::ParseOptions;
use crate::trace::parse::item::{Fit, Item, Row};
use crate::trace::parse::symbols::Symbol;

/// Inference stops reading a sample after this many cells or rows.
const MAX_SAMPLE_CELL_COUNT: usize = 13_000_000;
const MAX_SAMPLE_ROW_COUNT: usize = 50_000;
/// The mismatches, the most credible first.
const MISMATCHES: [Mismatch; 6] = [
    Mismatch::Fit(Fit::Logged),
    Mismatch::Fit(Fit::Padded),
    Mismatch::Fit(Fit::Suffixed),
    Mismatch::Fit(Fit::Prefixed),
    Mismatch::Fit(Fit::UnknownLabels),
    Mismatch::Width,
];

#[derive(Clone, Copy)]
pub(in crate::trace::parse) struct RowWidth {
    pub column_count: usize,
    /// Whether the rows of a board may differ in length.
    pub is_ragged: bool,
}

/// Why a line may not be a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mismatch {
    Fit(Fit),
    /// It has another number of cells than its board.
    Width,
}

/// The rows of a sample under one format.
#[derive(Default)]
pub(in crate::trace::parse) struct SampleRows {
    rows: Vec<(Gap, Row)>,
    gap: Gap,
    cell_count: usize,
}

#[derive(Clone, Debug)]
pub(in crate::trace::parse) struct SegmentPlan {
    pub period: Period,
    /// The kinds of uncertain lines that are rows of most boards.
    pub(super) accepted_mismatches: Vec<Mismatch>,
    pub column_count: usize,
    /// Whether the rows of a board may differ in length.
    pub is_ragged: bool,
    /// The lines of the sample's rows.
    pub line_numbers: Vec<usize>,
    /// Whether most of them are nothing but cells.
    pub has_exact_rows: bool,
    /// The mean share of the cells that change from board to board.
    pub change_rate: f64,
}

impl SegmentPlan {
    /// A plan that outranks a lone block, for an input whose first nested list is an error.
    pub fn for_refused_literal() -> Self {
        let period = Period {
            row_count: 1,
            boundary: Some(Gap::BRACKET),
            folded_shape: None,
            regularity: 1.0,
            board_count: usize::from(u16::MAX),
            is_irregular: false,
        };
        Self {
            period,
            accepted_mismatches: Vec::new(),
            column_count: 1,
            is_ragged: false,
            line_numbers: Vec::new(),
            has_exact_rows: true,
            change_rate: 0.0,
        }
    }
}

impl SampleRows {
    pub fn push_item(&mut self, item: Item) {
        self.gap.add_item(&item);
        if let Item::Row(row) = item {
            self.cell_count += row.cells.len();
            self.rows.push((std::mem::take(&mut self.gap), row));
        }
    }

    pub fn is_full(&self) -> bool {
        self.cell_count >= MAX_SAMPLE_CELL_COUNT || self.rows.len() >= MAX_SAMPLE_ROW_COUNT
    }

    pub fn iter_cells(&self) -> impl Iterator<Item = Symbol> {
        self.rows.iter().flat_map(|(_, row)| row.cells.iter().copied())
    }

    /// The usual number of cells in a row, and whether it varies inside most nested lists.
    pub fn measure_width(&self) -> RowWidth {
        let widths = self.rows.iter().map(|(_, row)| row.cells.len());
        let boards = self.rows.chunk_by(|_, (gap, _)| !gap.has_bracket);
        let is_ragged = |board: &&[(Gap, Row)]| {
            board.iter().any(|it| it.1.cells.len() != board[0].1.cells.len())
        };
        let is_ragged = 2 * boards.clone().filter(is_ragged).count() > boards.count();
        let column_count = if is_ragged { widths.max() } else { commonest(widths) };
        RowWidth { column_count: column_count.unwrap_or(0), is_ragged }
    }

    /// The mismatch of each row. Adjacent rows of another width are a board of that width, unless
    /// they touch rows of the usual width.
    fn list_mismatches(
        &self,
        RowWidth { column_count, is_ragged }: RowWidth,
    ) -> Vec<Option<Mismatch>> {
        let mut mismatches = Vec::with_capacity(self.rows.len());
        let is_adjacent = |gap: &Gap| !gap.has_text && gap.blank_count == 0 && !gap.has_frame_start;
        for block in self.rows.chunk_by(|_, (gap, _)| is_adjacent(gap)) {
            let widths = block.iter().map(|(_, row)| row.cells.len());
            let has_usual_width =
                block.len() == 1 || widths.clone().filter(|&it| it == column_count).count() > 1;
            let width = if has_usual_width { Some(column_count) } else { commonest(widths) };
            let has_any_width = is_ragged || self.rows[0].0.has_bracket;
            mismatches.extend(block.iter().map(|(_, row)| match row.fit {
                Fit::Exact => {
                    (!has_any_width && Some(row.cells.len()) != width).then_some(Mismatch::Width)
                }
                fit => Some(Mismatch::Fit(fit)),
            }));
        }
        mismatches
    }

    /// The certain rows, and those whose mismatch is one of `accepted_mismatches`.
    fn select_rows(
        &self,
        mismatches: &[Option<Mismatch>],
        accepted_mismatches: Vec<Mismatch>,
        column_count: usize,
    ) -> Selection<'_> {
        let sequence = RowSequence { rows: Vec::new(), column_count };
        let mut selection = Selection {
            sequence,
            accepted_mismatches,
            mismatches: Vec::new(),
            line_numbers: Vec::new(),
        };
        let mut pending = Gap::default();
        for ((gap, row), &mismatch) in self.rows.iter().zip(mismatches) {
            pending = pending.join(*gap);
            if mismatch.is_none_or(|it| selection.accepted_mismatches.contains(&it)) {
                selection.sequence.rows.push((std::mem::take(&mut pending), &row.cells));
                selection.mismatches.push(mismatch);
                selection.line_numbers.push(row.line_number);
            }
        }
        selection
    }

    pub fn infer_plan(&self, width: RowWidth, options: &ParseOptions) -> Option<SegmentPlan> {
        if width.column_count == 0 {
            return None;
        }
        let mismatches = self.list_mismatches(width);
        let mut best = self.select_rows(&mismatches, Vec::new(), width.column_count);
        let mut best_period = best.sequence.infer_period(options);
        for mismatch in MISMATCHES.into_iter().filter(|&it| mismatches.contains(&Some(it))) {
            let extended = self.select_rows(
                &mismatches,
                [&best.accepted_mismatches[..], &[mismatch]].concat(),
                width.column_count,
            );
            let is_weak = matches!(mismatch, Mismatch::Width | Mismatch::Fit(Fit::UnknownLabels));
            if !(is_weak && extended.is_mostly(|it| it == Some(mismatch)))
                && let Some(period) = extended.sequence.infer_period(options)
                && best_period.is_none_or(|without| extended.are_rows(mismatch, period, without))
            {
                (best, best_period) = (extended, Some(period));
            }
        }
        let period = best_period?;
        let has_exact_rows =
            best.is_mostly(|it| matches!(it, None | Some(Mismatch::Fit(Fit::Logged))));
        (has_exact_rows || best.has_regular_boards(period)).then(|| SegmentPlan {
            period,
            change_rate: best.sequence.measure_change_rate(period),
            accepted_mismatches: best.accepted_mismatches,
            column_count: width.column_count,
            is_ragged: width.is_ragged,
            line_numbers: best.line_numbers,
            has_exact_rows,
        })
    }
}

/// The lines of a sample that count as rows if `accepted_mismatches` do.
struct Selection<'a> {
    accepted_mismatches: Vec<Mismatch>,
    sequence: RowSequence<'a>,
    /// For each row.
    mismatches: Vec<Option<Mismatch>>,
    line_numbers: Vec<usize>,
}

impl Selection<'_> {
    fn is_mostly(&self, predicate: impl Fn(Option<Mismatch>) -> bool) -> bool {
        2 * self.mismatches.iter().filter(|&&it| predicate(it)).count() > self.mismatches.len()
    }

    /// Fragments of prose can resemble rows, but form no regular boards.
    fn has_regular_boards(&self, period: Period) -> bool {
        let is_compact =
            |rows: &&[usize]| rows.windows(2).all(|pair| pair[1].abs_diff(pair[0]) <= 2);
        let compact_count = self.line_numbers.chunks(period.row_count).filter(is_compact).count();
        !period.is_irregular
            && period.regularity > 0.7
            && 2 * compact_count > period.board_count
            && period.board_count * period.row_count * self.sequence.column_count > 8
    }

    /// Whether the lines with `mismatch` are rows, so that `with` replaces `without`. They are if they
    /// complete boards, or if they persist from board to board as rows do and captions don't.
    fn are_rows(&self, mismatch: Mismatch, with: Period, without: Period) -> bool {
        if with.row_count == without.row_count {
            let makes_boards_recur =
                without.board_count < 2 && with.board_count > without.board_count;
            return with.regularity > without.regularity || makes_boards_recur;
        }
        if with.board_count < without.board_count.min(2)
            || with.regularity < without.regularity - 0.25
        {
            return false;
        }
        let is_square = |period: Period| period.row_count == self.sequence.column_count;
        // A prompt between every other pair of boards does not join them.
        if is_square(without) && without.regularity > 0.9 && with.row_count > 2 * without.row_count
        {
            return false;
        }
        // A board that no prompt precedes shows the full height.
        let evens_heights = mismatch == Mismatch::Fit(Fit::Prefixed)
            && with.regularity == 1.0
            && without.regularity < 1.0;
        if evens_heights || (with.regularity > 0.9 && self.is_inside_boards(mismatch, with)) {
            return true;
        }
        let Some(change) = self.measure_change(with, |it| it == Some(mismatch)) else {
            return !is_square(without)
                && (with.board_count == 1 || with.regularity > without.regularity);
        };
        let other_change = self.measure_change(with, |it| it != Some(mismatch)).unwrap_or(1.0);
        match (is_square(without), is_square(with)) {
            _ if mismatch == Mismatch::Fit(Fit::Logged) => true,
            (false, true) => true,
            (true, false) => change > 0.0 && change <= (1.5 * other_change).min(0.3),
            _ => change <= 0.5 + 0.5 * other_change,
        }
    }

    /// Whether most lines with `mismatch` have rows above and below, and most boards have such a line.
    fn is_inside_boards(&self, mismatch: Mismatch, period: Period) -> bool {
        let continues_board = |index: usize| {
            let gap = self.sequence.rows.get(index).map(|row| row.0);
            index > 0 && gap.zip(period.boundary).is_some_and(|(gap, it)| !gap.contains(it))
        };
        let indices =
            (0..self.mismatches.len()).filter(|&index| self.mismatches[index] == Some(mismatch));
        let inner =
            indices.clone().filter(|&index| continues_board(index) && continues_board(index + 1));
        2 * inner.count() > indices.count().max(period.board_count)
    }

    /// The mean difference from the previous board, over the rows whose mismatch satisfies `predicate`.
    fn measure_change(
        &self,
        period: Period,
        predicate: impl Fn(Option<Mismatch>) -> bool,
    ) -> Option<f64> {
        let rows = &self.sequence.rows;
        let indices =
            (period.row_count..rows.len()).filter(|&index| predicate(self.mismatches[index]));
        let differences: Vec<f64> = indices
            .map(|it| measure_difference(rows[it].1, rows[it - period.row_count].1))
            .collect();
        (!differences.is_empty())
            .then(|| differences.iter().sum::<f64>() / differences.len() as f64)
    }
}
