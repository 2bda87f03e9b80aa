//! Sudoku: its boxes, and bold givens.

use std::sync::Arc;

use super::{LayoutInput, Picture};
use crate::error::Result;
use crate::scene::cells::Cursor;
use crate::scene::{Align, Cells, Rect, Scene, Sprite, Theme, Tile};
use crate::trace::Trace;

const BOX_SIDE: usize = 3;
const SIDE: usize = BOX_SIDE * BOX_SIDE;
/// Fewer digits than this are another puzzle's pieces.
const MIN_DIGIT_COUNT: usize = 17;
const EMPTY_LABELS: [&str; 7] = [".", " ", "_", "-", "·", "0", "*"];

#[derive(Debug)]
pub(super) struct Sudoku {
    trace: Arc<Trace>,
    /// The digit of each label, or 0.
    digits: Vec<u16>,
    /// For each cell, whether it never changes.
    is_constant: Vec<bool>,
}

/// Whether no row, column or box of `board` has a digit twice.
fn is_consistent(board: &[u16]) -> bool {
    let mut seen = [[0_u16; SIDE]; 3];
    board.iter().enumerate().filter(|(_, digit)| **digit > 0).all(|(cell, digit)| {
        let (row, column) = (cell / SIDE, cell % SIDE);
        let groups = [row, column, row / BOX_SIDE * BOX_SIDE + column / BOX_SIDE];
        seen.iter_mut().zip(groups).all(|(masks, group)| {
            masks[group] ^= 1 << digit;
            masks[group] & 1 << digit != 0
        })
    })
}

impl Sudoku {
    pub fn new(LayoutInput { trace, options, .. }: LayoutInput) -> Option<Self> {
        let history = Some(&trace.history).filter(|it| {
            it.size() == [SIDE; 2] && !options.hides_labels && options.colormap.is_none()
        })?;
        let parse_digit = |text: &str| {
            text.parse()
                .ok()
                .filter(|&it| it <= SIDE as u16)
                .or(EMPTY_LABELS.contains(&text).then_some(0))
        };
        let digits: Vec<u16> =
            trace.labels.iter().map(|label| parse_digit(&label.text)).collect::<Option<_>>()?;
        let [first, last] = [history.first(), history.last()]
            .map(|board| Vec::from_iter(board.iter().map(|&it| digits[usize::from(it)])));
        let mut is_constant = vec![true; SIDE * SIDE];
        Cursor::new(history).seek(history.board_count() - 1, |cell, _| is_constant[cell] = false);
        let has_digits = last.iter().filter(|&&digit| digit > 0).count() >= MIN_DIGIT_COUNT;
        (has_digits && is_consistent(&first)).then(|| Self {
            trace: Arc::clone(trace),
            digits,
            is_constant,
        })
    }
}

impl Picture for Sudoku {
    fn create_scene(&self, theme: Theme) -> Result<Scene> {
        // Tiles 0 to 9 are entries, and the next ten are givens.
        let tile_count = SIDE as u16 + 1;
        let history = self.trace.history.map_cells(|cell, label| {
            self.digits[usize::from(label)] + tile_count * u16::from(self.is_constant[cell])
        })?;
        let create_tile = |tile: u16| {
            let (digit, is_given) = (tile % tile_count, tile > tile_count);
            let color = if is_given { theme.cell.mix(theme.muted, 0.14) } else { theme.panel };
            let text = Sprite::text(digit.to_string(), 0.58, Align::Centre).at([0.5; 2]);
            let text =
                if is_given { text.bold().fill(theme.text) } else { text.fill(theme.accent) };
            let square = Sprite::rect(Rect::new(0.0, 0.0, 1.0, 1.0), 0.0).fill(color);
            Tile::new(color, Sprite::group([square].into_iter().chain((digit > 0).then_some(text))))
        };
        let side = SIDE as f64;
        let mut scene = Scene::new("", Rect::new(0.0, 0.0, side, side).grown(0.05), theme);
        scene.cells = Some(Cells::new(history, (0..2 * tile_count).map(create_tile).collect()));
        let draw_lines = |step: usize| {
            let positions = (0..=SIDE).step_by(step).map(|it| it as f64);
            Sprite::lines(
                positions.flat_map(|it| [[[it, 0.0], [it, side]], [[0.0, it], [side, it]]]),
            )
        };
        scene.sprites = vec![
            draw_lines(1).stroke(theme.get_wall_color(), 0.02),
            draw_lines(BOX_SIDE).stroke(theme.muted, 0.06),
        ];
        Ok(scene)
    }
}
