//! How the endless board is numbered.

use crate::scene::{Numbering, Point, Region};

/// An x and a y. Unlike a scene's, its y runs up, as on a chart.
pub type Square = [i32; 2];

/// The point of a scene at the centre of a square.
pub(crate) fn centre_of([x, y]: Square) -> Point {
    [f64::from(x), f64::from(-y)]
}

pub(super) fn square_at([x, y]: Point) -> Square {
    [x as i32, -y as i32]
}

/// A numbering of the squares, from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "command", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Board {
    /// A square spiral about (0,0), anticlockwise from (1,0)
    #[default]
    Spiral,
    /// The quarter plane, one diagonal after another
    Diagonal,
}

/// The right, top, left and bottom sides of the rings.
const SPIRAL: [Region; 4] = [
    Region { bounds: &[[1, -1, 0], [1, 1, -1]], terms: [4.0, 0.0, 0.0, -3.0, 1.0, 1.0] },
    Region { bounds: &[[-1, 1, 0], [1, 1, 0]], terms: [0.0, 0.0, 4.0, -1.0, -1.0, 1.0] },
    Region { bounds: &[[-1, 1, 0], [-1, -1, 0]], terms: [4.0, 0.0, 0.0, -1.0, -1.0, 1.0] },
    Region { bounds: &[], terms: [0.0, 0.0, 4.0, 1.0, -3.0, 1.0] },
];
const DIAGONAL: [Region; 1] =
    [Region { bounds: &[[1, 0, 0], [0, 1, 0]], terms: [0.5, 1.0, 0.5, 0.5, 1.5, 1.0] }];

impl Board {
    /// The numbers, in the form that a scene takes.
    pub fn numbering(self) -> Numbering {
        Numbering(match self {
            Self::Spiral => &SPIRAL,
            Self::Diagonal => &DIAGONAL,
        })
    }

    /// The square that bears `number`. None bears 0.
    pub fn square(self, number: u32) -> Option<Square> {
        let before = i64::from(number.checked_sub(1)?);
        let [x, y] = match self {
            Self::Spiral => {
                // Ring r ends on (2r + 1)², in its bottom right corner. From there, go back.
                let ring = (before.isqrt() + 1) / 2;
                let back = (2 * ring + 1).pow(2) - 1 - before;
                let along = |side: i64| (back - 2 * ring * side).clamp(0, 2 * ring);
                [ring - along(0) + along(2), -ring + along(1) - along(3)]
            }
            Self::Diagonal => {
                let diagonal = ((8 * before + 1).isqrt() - 1) / 2;
                let y = before - diagonal * (diagonal + 1) / 2;
                [diagonal - y, y]
            }
        };
        Some([x as i32, y as i32])
    }

    /// The number of a square that is known to be on the board.
    pub(super) fn number(self, square: Square) -> u64 {
        self.numbering().number(square).expect("a leaper stays on the board")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_spiral_winds_anticlockwise() {
        let (mut here, mut heading, mut number) = ([0, 0], [1, 0], 1);
        for side in 2..80 {
            for _ in 0..side / 2 {
                assert_eq!(Board::Spiral.number(here), u64::from(number));
                assert_eq!(Board::Spiral.square(number), Some(here));
                (here, number) = ([here[0] + heading[0], here[1] + heading[1]], number + 1);
            }
            heading = [-heading[1], heading[0]];
        }
    }

    #[test]
    fn the_diagonal_board_is_a_quarter_plane() {
        for (x, y) in (-3..30).flat_map(|x| (-3..30).map(move |y| (x, y))) {
            let expected = (x >= 0 && y >= 0).then(|| ((x + y) * (x + y + 1) / 2 + y + 1) as u64);
            assert_eq!(Board::Diagonal.numbering().number([x, y]), expected);
            expected
                .inspect(|&number| assert_eq!(Board::Diagonal.square(number as u32), Some([x, y])));
        }
    }
}
