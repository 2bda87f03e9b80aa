//! Numbers on an endless board of squares, as formulas, since no list could hold them.

use serde::Serialize;

/// A part of the board, and the formula for its numbers. As on a chart, y runs up here.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Region {
    /// The squares where `a*x + b*y + c` is 0 or more for each `[a, b, c]`.
    pub bounds: &'static [[i32; 3]],
    /// The factors of x², xy, y², x, y and 1.
    pub terms: [f32; 6],
}

/// A number for each square of some regions. Where two overlap, the first counts.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Numbering(pub &'static [Region]);

impl Numbering {
    /// The number on the square at `x` and `y`, if it belongs to the board.
    pub fn number(self, square: [i32; 2]) -> Option<u64> {
        let [x, y] = square.map(f64::from);
        let holds = |bound: &[i32; 3]| {
            let [a, b, c] = bound.map(f64::from);
            a * x + b * y + c >= 0.0
        };
        let region = self.0.iter().find(|region| region.bounds.iter().all(holds))?;
        let powers = [x * x, x * y, y * y, x, y, 1.0];
        let terms =
            region.terms.iter().zip(powers).map(|(&factor, power)| f64::from(factor) * power);
        Some(terms.sum::<f64>() as u64)
    }
}
