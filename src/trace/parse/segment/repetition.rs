//! Finds the boards where separators do not show them, from how the rows repeat.

use hashbrown::{HashMap, HashSet};

use super::period::Period;
use super::sequence::{MAX_COMPARISON_COUNT, RowSequence};
use crate::trace::parse::BoardShape;
use crate::trace::parse::limits::MAX_SIDE;
use crate::trace::parse::symbols::Symbol;

/// Blocks that differ by less than this share of their cells are whole boards.
const MIN_SPLIT_DIFFERENCE: f64 = 0.05;
/// Agreement that is this many standard deviations above a rival's is no accident.
const MIN_SIGNIFICANCE: f64 = 4.0;

impl RowSequence<'_> {
    /// A square whose bands are separated just as the boards are, or not at all from other boards.
    pub fn join_bands(&self, band: Period) -> Option<Period> {
        let side = self.column_count;
        let could_be_band = side > band.row_count
            && side.is_multiple_of(band.row_count)
            && (band.row_count + 1).pow(2) > side
            && (side > 4 || band.boundary.is_some_and(|it| it.rule_count > 0))
            && self.rows.len() >= side
            && self.iter_gaps().enumerate().all(|(index, gap)| index % side == 0 || !gap.has_text);
        let chance_difference = could_be_band.then(|| self.measure_chance_difference())??;
        let band_difference = self.measure_lag(band.row_count);
        let is_square_better =
            self.rows.len() < 2 * side || self.measure_lag(side) < 0.9 * band_difference;
        (band_difference > 0.8 * chance_difference && is_square_better)
            .then(|| self.create_fixed_period(side))
    }

    /// The probability that two random cells differ, if there are at least three labels.
    fn measure_chance_difference(&self) -> Option<f64> {
        let cells = self.rows.iter().flat_map(|row| row.1).take(MAX_COMPARISON_COUNT);
        let mut counts: HashMap<Symbol, f64> = HashMap::new();
        cells.for_each(|&cell| *counts.entry(cell).or_default() += 1.0);
        let cell_count: f64 = counts.values().sum();
        (counts.len() >= 3)
            .then(|| 1.0 - counts.values().map(|it| (it / cell_count).powi(2)).sum::<f64>())
    }

    /// A shorter period inside the blocks, as when a heading precedes every tenth board, or when the
    /// clears arrive wherever a buffer was flushed.
    pub fn split_blocks(&self, block: Period) -> Option<Period> {
        let block_difference =
            Some(self.measure_lag(block.row_count)).filter(|&it| it > MIN_SPLIT_DIFFERENCE)?;
        let has_clears = block.boundary.is_some_and(|gap| gap.has_frame_start);
        let max_ratio = if block.row_count > 2 * self.column_count { 0.9 } else { 0.5 };
        let is_better_part = |row_count: usize| {
            row_count > 1
                && (has_clears || block.row_count.is_multiple_of(row_count))
                && self.measure_lag(row_count) < max_ratio * block_difference
        };
        let max_row_count = (block.row_count / 2).min(MAX_SIDE);
        let period = (2..=max_row_count)
            .any(is_better_part)
            .then(|| self.find_repetition(max_row_count))??;
        is_better_part(period.row_count).then_some(period)
    }

    /// The period of boards that run together, or 1 for a list that is being sorted.
    pub fn find_repetition(&self, max_row_count: usize) -> Option<Period> {
        let max_lag = (self.rows.len() / 2).min(max_row_count).min(MAX_SIDE);
        let differences: Vec<f64> = (0..=max_lag).map(|lag| self.measure_lag(lag)).collect();
        let periods: Vec<usize> = (2..=max_lag)
            .filter(|&lag| self.is_clear_period(&differences[..=lag]) && self.fits_blank_lines(lag))
            .collect();

        // An oscillator agrees best after several boards, and then nothing would change.
        let min_difference = differences.iter().skip(1).copied().fold(1.0, f64::min);
        let is_moving = |&lag: &usize| {
            let difference = differences[lag];
            difference > 0.0
                && (min_difference == 0.0 || difference < (2.0 * min_difference).max(0.5))
        };
        let is_square_cycle =
            |&lag: &usize| lag % self.column_count == 0 && differences[lag] == 0.0;
        let is_square =
            periods.contains(&self.column_count) || periods.last().is_some_and(is_square_cycle);
        let moving = periods.iter().copied().rfind(is_moving);
        let row_count =
            is_square.then_some(self.column_count).or(moving).or(periods.first().copied());

        let has_whole_boards =
            |&lag: &usize| self.rows.len().is_multiple_of(lag) || self.rows.len() >= 3 * lag;
        let row_count =
            row_count.filter(has_whole_boards).or_else(|| self.is_sorting().then_some(1))?;
        Some(self.create_fixed_period(row_count))
    }

    /// Whether rows agree clearly better at the last lag than at every shorter one. `differences` is
    /// indexed by lag.
    fn is_clear_period(&self, differences: &[f64]) -> bool {
        let lag = differences.len() - 1;
        let (difference, rival) =
            (differences[lag], differences[1..lag].iter().copied().fold(1.0, f64::min));
        let deviation = self.measure_deviation(rival, lag);
        // Every other row of a maze is alike, so a flat board needs much better agreement.
        let max_ratio = if 3 * lag <= self.column_count || lag == 2 { 0.35 } else { 0.9 };
        difference < max_ratio * rival
            && (difference < 0.5 * rival || rival - difference > MIN_SIGNIFICANCE * deviation)
    }

    /// Whether blank lines mostly fall between boards of `row_count` rows, or are double spacing.
    fn fits_blank_lines(&self, row_count: usize) -> bool {
        let starts = self.iter_gaps().enumerate().filter(|(_, gap)| gap.blank_count > 0);
        let inner_count = starts.clone().filter(|(index, _)| index % row_count != 0).count();
        let start_count = starts.count();
        start_count > self.rows.len() / 2 || 4 * inner_count <= start_count
    }

    fn iter_changed_pairs(&self) -> impl Iterator<Item = (&[Symbol], &[Symbol])> + Clone {
        let pairs = self.rows.windows(2).map(|pair| (pair[0].1, pair[1].1));
        pairs
            .filter(|(old, new)| old != new)
            .take(1 + MAX_COMPARISON_COUNT / 10 / self.column_count)
    }

    fn count_first_labels(&self) -> usize {
        self.rows[0].1.iter().collect::<HashSet<_>>().len()
    }

    /// The square in which each row is the previous one after a straight slide.
    pub fn find_sliding_square(&self) -> Option<BoardShape> {
        let side = self.column_count.isqrt();
        if side * side != self.column_count || side < 2 || self.count_first_labels() < 3 {
            return None;
        }
        let slides: Vec<_> =
            self.iter_changed_pairs().map(|(old, new)| find_slide(old, new, side)).collect();
        let slide_count = slides.iter().flatten().count();
        // The start and the goal may precede the steps.
        let exempt_count = if slides.len() > 5 { 2 } else { 0 };
        let is_sliding =
            10 * (slide_count + exempt_count) >= 9 * slides.len() && 2 * slide_count > slides.len();
        (is_sliding && slides.contains(&Some(Axis::Vertical)) && (side > 2 || slides.len() > 2))
            .then_some(BoardShape { rows: side, columns: side })
    }

    /// Whether all rows hold the same items, and neighbors mostly in the same order, unlike a Sudoku's.
    pub fn is_rearranged_list(&self) -> bool {
        self.column_count > 4
            && self.iter_changed_pairs().all(|(old, new)| is_permutation(old, new))
            && self.is_sorting()
    }

    /// Whether each row is mostly the previous one with a few items exchanged, or with one item copied.
    fn is_sorting(&self) -> bool {
        let pairs = self.iter_changed_pairs();
        let is_assignment = |old: &[Symbol], new: &[Symbol]| {
            let mut changed = old.iter().zip(new).filter(|(old, new)| old != new);
            changed.clone().count() <= 2
                && new.len() > 4
                && changed.all(|(_, new)| self.rows[0].1.contains(new))
        };
        let sort_steps =
            pairs.clone().filter(|(old, new)| is_permutation(old, new) || is_assignment(old, new));
        self.count_first_labels() >= self.column_count.min(4)
            && self.measure_lag(1) < 0.75
            && 2 * sort_steps.count() > pairs.count()
    }
}

#[derive(PartialEq)]
enum Axis {
    Horizontal,
    Vertical,
}

/// The axis of the one row or column that `new` permutes, if both are squares of `side`.
fn find_slide(old: &[Symbol], new: &[Symbol], side: usize) -> Option<Axis> {
    let changed: Vec<usize> =
        (0..old.len()).filter(|&cell| new.get(cell) != Some(&old[cell])).collect();
    let is_vertical = changed.iter().all(|cell| cell % side == changed[0] % side);
    let is_horizontal = changed.iter().all(|cell| cell / side == changed[0] / side);
    let axis = is_vertical.then_some(Axis::Vertical).or(is_horizontal.then_some(Axis::Horizontal));
    axis.filter(|_| is_permutation(old, new))
}

fn is_permutation(one: &[Symbol], two: &[Symbol]) -> bool {
    let [mut one, mut two] = [one, two].map(<[Symbol]>::to_vec);
    one.sort_unstable();
    two.sort_unstable();
    one == two
}
