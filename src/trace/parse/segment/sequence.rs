//! The rows of a sample, and how well they agree with earlier rows.

use super::gap::Gap;
use crate::trace::parse::symbols::Symbol;

/// Bounds the cell comparisons for one period.
pub(super) const MAX_COMPARISON_COUNT: usize = 200_000;

/// The rows of a sample, each with the gap before it.
pub(super) struct RowSequence<'a> {
    pub rows: Vec<(Gap, &'a [Symbol])>,
    pub column_count: usize,
}

/// The share of the cells that differ between two rows or boards.
pub(in crate::trace::parse) fn measure_difference(one: &[Symbol], two: &[Symbol]) -> f64 {
    let equal_count: u32 = one.iter().zip(two).map(|(one, two)| u32::from(one == two)).sum();
    1.0 - f64::from(equal_count) / one.len().max(two.len()).max(1) as f64
}

impl RowSequence<'_> {
    pub fn iter_gaps(&self) -> impl Iterator<Item = Gap> + Clone {
        self.rows.iter().map(|&(gap, _)| gap)
    }

    /// The mean share of cells that differ from the row `lag` rows earlier; 1 if there is none.
    pub fn measure_lag(&self, lag: usize) -> f64 {
        let pair_count = self.rows.len().saturating_sub(lag);
        // An odd stride, so that it seldom shares a factor with the period.
        let stride = (pair_count * self.column_count / MAX_COMPARISON_COUNT) | 1;
        let indices = (0..pair_count).step_by(stride);
        let sum: f64 =
            indices.map(|it| measure_difference(self.rows[it].1, self.rows[it + lag].1)).sum();
        if pair_count == 0 { 1.0 } else { sum / pair_count.div_ceil(stride) as f64 }
    }

    /// The standard deviation of a measurement at `lag`, if cells differ at random with `probability`.
    pub fn measure_deviation(&self, probability: f64, lag: usize) -> f64 {
        let cell_count = self.rows.len().saturating_sub(lag) * self.column_count;
        (probability * (1.0 - probability) / cell_count.clamp(1, MAX_COMPARISON_COUNT) as f64)
            .sqrt()
    }
}
