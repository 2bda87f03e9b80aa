//! Finds how many rows make a board: from the program's own separators, checked against how well
//! each row agrees with the row one board earlier.

use hashbrown::HashMap;

use super::gap::Gap;
use super::sequence::RowSequence;
use crate::trace::parse::limits::MAX_SIDE;
use crate::trace::parse::{BoardShape, ParseOptions};

/// Separators give the boards if at least this share of the rows lies in blocks of one height.
const MIN_REGULARITY: f64 = 0.5;

/// Rows per column, beyond which a block that has separators inside is several boards.
const MAX_ASPECT_RATIO: usize = 4;

/// How rows form boards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::trace::parse) struct Period {
    pub row_count: usize,
    /// What separates boards. `None` if they run together, and are counted off.
    pub boundary: Option<Gap>,
    /// The shape of the board, if each row is a whole one.
    pub folded_shape: Option<BoardShape>,
    /// The share of the sample's rows that lie in blocks of `row_count` rows.
    pub regularity: f64,
    /// The number of boards in the sample.
    pub board_count: usize,
    /// Whether there is no usual height, as when the board grows at every step.
    pub is_irregular: bool,
}

impl RowSequence<'_> {
    pub fn infer_period(&self, options: &ParseOptions) -> Option<Period> {
        let has_brackets = self.rows.first()?.0.has_bracket;
        let boundaries: Vec<Gap> =
            if has_brackets { vec![Gap::BRACKET] } else { Gap::list_boundaries().collect() };
        if let Some(shape) = options.shape_rule.get_shape() {
            return self.fit_shape(shape, &boundaries);
        }
        let may_split =
            !options.keeps_lone_block || self.iter_gaps().skip(1).any(|gap| gap.has_text);
        if let Some(shape) = self.find_sliding_square().filter(|_| may_split) {
            return Some(self.fold_rows(shape));
        }
        // Separators may lie between several sorts, or between their passes.
        if may_split && !has_brackets && self.is_rearranged_list() {
            return Some(self.create_fixed_period(1));
        }
        let period = if has_brackets {
            self.find_regular_blocks(&boundaries, 1)
        } else if let Some(period) = self.find_regular_blocks(&boundaries, 2) {
            self.join_bands(period).or_else(|| self.split_blocks(period)).or(Some(period))
        } else {
            (may_split || self.has_blocks()).then(|| self.find_repetition(MAX_SIDE)).flatten()
        };
        period.or_else(|| self.find_irregular_blocks(&boundaries))
    }

    /// The mean share of cells that differ between consecutive boards. Blocks of other heights would
    /// put the rows out of step, and are left out.
    pub fn measure_change_rate(&self, period: Period) -> f64 {
        let blocks =
            self.rows.chunk_by(|_, (gap, _)| period.boundary.is_none_or(|it| !gap.contains(it)));
        let rows: Vec<_> =
            blocks.filter(|it| it.len() == period.row_count).flatten().copied().collect();
        let boards = Self { rows, ..*self };
        if boards.rows.len() > period.row_count { &boards } else { self }
            .measure_lag(period.row_count)
    }

    /// The period of boards that nothing separates, and that have `row_count` rows each.
    pub fn create_fixed_period(&self, row_count: usize) -> Period {
        let board_count = self.rows.len() / row_count;
        let regularity = (board_count * row_count) as f64 / self.rows.len() as f64;
        Period {
            row_count,
            boundary: None,
            folded_shape: None,
            regularity,
            board_count,
            is_irregular: false,
        }
    }

    /// The period of boards of `shape` that stand on a line each.
    fn fold_rows(&self, shape: BoardShape) -> Period {
        Period { folded_shape: Some(shape), ..self.create_fixed_period(1) }
    }

    fn has_blocks(&self) -> bool {
        let mut gaps = self.iter_gaps().skip(1);
        gaps.clone().any(|gap| gap.blank_count > 0 || gap.has_frame_start)
            && gaps.any(Gap::is_empty)
    }

    /// The number of rows in each block between `boundary` gaps.
    fn list_heights(&self, boundary: Gap) -> Vec<usize> {
        self.rows.chunk_by(|_, (gap, _)| !gap.contains(boundary)).map(<[_]>::len).collect()
    }

    /// The period of the blocks that have `row_count` rows. A shorter last block is cut off, and does
    /// not lower the regularity.
    fn measure_blocks(&self, boundary: Gap, heights: &[usize], row_count: usize) -> Period {
        let (mut board_count, mut open_row_count) = (0, 0);
        for &height in heights {
            // A log line splits a block that text ends, so the parts count together.
            let is_continued = boundary.has_text && open_row_count + height <= row_count;
            let total = if is_continued { open_row_count + height } else { height };
            board_count += usize::from(total == row_count);
            open_row_count = if total < row_count { total } else { 0 };
        }
        let regularity =
            (board_count * row_count) as f64 / (self.rows.len() - open_row_count).max(1) as f64;
        Period {
            boundary: Some(boundary),
            regularity,
            board_count,
            ..self.create_fixed_period(row_count)
        }
    }

    fn fit_shape(&self, shape: BoardShape, boundaries: &[Gap]) -> Option<Period> {
        if self.column_count != shape.columns && self.column_count == shape.count_cells() {
            return Some(self.fold_rows(shape));
        }
        let periods = boundaries
            .iter()
            .map(|&it| self.measure_blocks(it, &self.list_heights(it), shape.rows));
        let best =
            periods.reduce(|best, it| if it.regularity > best.regularity { it } else { best })?;
        let has_joined_boards = |&boundary: &Gap| {
            let heights = self.list_heights(boundary);
            !boundary.has_bracket
                && (heights == [2 * shape.rows] || heights.iter().any(|&it| it > 2 * shape.rows))
        };
        let heights = self.list_heights(Gap { blank_count: 1, ..Gap::default() });
        let is_spliced = |&&height: &&usize| height > shape.rows && height % shape.rows != 0;
        let would_splice =
            heights.len() > 1 && 2 * heights.iter().filter(is_spliced).count() > heights.len();
        let is_counted = !would_splice
            && best.regularity < MIN_REGULARITY
            && best.board_count < 2
            && boundaries.iter().any(has_joined_boards);
        Some(if is_counted { self.create_fixed_period(shape.rows) } else { best })
    }

    /// The height at which some separator recurs.
    fn find_regular_blocks(&self, boundaries: &[Gap], min_row_count: usize) -> Option<Period> {
        let find_period = |&boundary: &Gap| {
            let heights = self.list_heights(boundary);
            let mut counts: HashMap<usize, usize> = HashMap::new();
            heights.iter().for_each(|&height| *counts.entry(height).or_default() += 1);
            let recurring =
                counts.into_iter().filter(|&(height, count)| count > 1 && height >= min_row_count);
            let (height, _) = recurring.max_by_key(|&(height, count)| (height * count, height))?;
            Some(self.measure_blocks(boundary, &heights, height))
                .filter(|it| it.regularity >= MIN_REGULARITY)
        };
        let mut periods: Vec<Period> = boundaries.iter().filter_map(find_period).collect();
        periods.sort_by(|one, two| {
            one.row_count.cmp(&two.row_count).then(two.regularity.total_cmp(&one.regularity))
        });
        periods.dedup_by_key(|period| period.row_count);
        periods.into_iter().reduce(|best, it| if self.prefers_taller(it, best) { it } else { best })
    }

    /// A taller period wins if its boards agree better, as a Sudoku does over its bands.
    fn prefers_taller(&self, taller: Period, shorter: Period) -> bool {
        // Text between the shorter blocks makes them boards, unless it splits them unevenly.
        let is_inner_text =
            |gap: &Gap| gap.has_text && taller.boundary.is_some_and(|it| !gap.contains(it));
        let has_inner_text =
            2 * self.iter_gaps().skip(1).filter(is_inner_text).count() >= taller.board_count;
        let is_more_regular = taller.regularity > shorter.regularity + 0.1;
        let is_square = taller.row_count == self.column_count;
        // A puzzle and its solution hardly agree. Then rules in a square, or rules that leave blocks
        // of uneven height, divide a board into bands.
        let has_bands = !has_inner_text
            && shorter.boundary.is_some_and(|it| it.rule_count > 0)
            && (is_square || is_more_regular);
        let [difference, shorter_difference] =
            [taller, shorter].map(|it| self.measure_lag(it.row_count));
        let deviation = self.measure_deviation(shorter_difference, taller.row_count);
        // Several solutions may share their first moves, but no board is that tall.
        let agrees_better = difference < 0.9 * shorter_difference
            && (taller.row_count <= MAX_ASPECT_RATIO * self.column_count || is_more_regular)
            && (is_square || is_more_regular || shorter_difference - difference > 2.0 * deviation);
        (agrees_better || (has_bands && difference < 1.5 * shorter_difference))
            && (difference > 0.0 || is_square)
            && (is_more_regular
                || (!has_inner_text && taller.regularity > shorter.regularity - 0.1))
    }

    /// Blocks of different heights, or a lone block.
    fn find_irregular_blocks(&self, boundaries: &[Gap]) -> Option<Period> {
        let is_plausible = |(boundary, heights): &(Gap, Vec<usize>)| {
            let has_tall_blocks =
                4 * heights.iter().filter(|&&it| it > 1).sum::<usize>() >= 3 * self.rows.len();
            // Rules inside a lone board separate nothing.
            let is_inner_rule =
                boundary.rule_count == 1 && boundary.blank_count == 0 && heights.len() <= 3;
            (has_tall_blocks || boundary.has_bracket) && !is_inner_rule
        };
        let candidates =
            boundaries.iter().map(|&it| (it, self.list_heights(it))).filter(is_plausible);
        let (boundary, heights) =
            candidates.reduce(|best, it| if best.1.len() == 1 { it } else { best })?;
        let row_count = heights.iter().copied().find(|&height| height > 1).unwrap_or(1);
        let board_count =
            heights.iter().filter(|&&height| height > 1 || boundary.has_bracket).count();
        let period = self.measure_blocks(boundary, &heights, row_count);
        Some(Period { board_count, is_irregular: board_count > 2, ..period })
    }
}
