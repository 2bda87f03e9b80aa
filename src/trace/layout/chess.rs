//! Chess and the N queens: pieces on a checkered board.

use std::sync::Arc;

use super::tracking::{Item, MAX_OUTLINED_BOARD_COUNT, animate_item, glide_straight, track_items};
use super::{LayoutInput, Motion, Picture};
use crate::error::Result;
use crate::scene::cells::Cursor;
use crate::scene::{Color, Point, Rect, Scene, Sprite, Theme, Track};
use crate::trace::Trace;

/// King, queen, rook, bishop, knight and pawn: white and then black.
const NOTATIONS: [&str; 2] = ["KQRBNPkqrbnp", "♔♕♖♗♘♙♚♛♜♝♞♟"];
const PIECE_HEIGHTS: [f64; 6] = [0.8, 0.78, 0.7, 0.78, 0.74, 0.66];
const EMPTY_LABELS: [&str; 9] = [".", " ", "_", "-", "·", "⭘", "0", "*", "．"];
const QUEEN_SIDES: std::ops::RangeInclusive<usize> = 4..=40;
const SQUARE_COLORS: [Color; 2] = [Color::hex(0xaab3c7), Color::hex(0x66718c)];

#[derive(Debug)]
pub(super) struct Chess {
    trace: Arc<Trace>,
    /// The index in a notation of each label that is a piece.
    pieces: Vec<Option<usize>>,
    items: Vec<Item>,
    is_game: bool,
}

fn find_piece(text: &str) -> Option<usize> {
    let mut characters = text.trim_end_matches(['\u{fe0e}', '\u{fe0f}']).chars();
    let character = characters.next().filter(|_| characters.next().is_none())?;
    NOTATIONS.iter().find_map(|notation| notation.chars().position(|it| it == character))
}

impl Chess {
    pub fn new(LayoutInput { trace, options, .. }: LayoutInput) -> Option<Self> {
        let pieces: Vec<_> = trace.labels.iter().map(|label| find_piece(&label.text)).collect();
        let has_only_pieces =
            trace.labels.iter().zip(&pieces).all(|(label, piece)| {
                piece.is_some() || EMPTY_LABELS.contains(&label.text.as_str())
            });
        let [columns, rows] = trace.history.size();
        let count_pieces = |board: &[u16], piece: Option<usize>| {
            board
                .iter()
                .filter(|&&it| {
                    pieces[usize::from(it)].is_some_and(|it| piece.is_none_or(|piece| it == piece))
                })
                .count()
        };
        let is_game = rows == 8
            && [0, 6].iter().all(|&king| count_pieces(trace.history.first(), Some(king)) == 1);
        let is_queens = QUEEN_SIDES.contains(&rows)
            && pieces.iter().flatten().map(|piece| piece % 6).eq([1])
            && [trace.history.first(), trace.history.last()]
                .iter()
                .all(|board| count_pieces(board, None) <= rows);
        if !has_only_pieces
            || rows != columns
            || !(is_game || is_queens)
            || options.motion == Motion::Change
        {
            return None;
        }
        let items = track_items(&trace.history, |label| pieces[usize::from(label)].is_some())?;
        Some(Self { trace: Arc::clone(trace), pieces, items, is_game })
    }

    /// Tints the squares that the last move changed.
    fn draw_highlights(&self, theme: &Theme) -> Vec<Sprite> {
        let (history, mut cursor) = (&self.trace.history, Cursor::new(&self.trace.history));
        let mut opacities = vec![Track::new(0.0); history.first().len()];
        for board in 1..history.board_count() {
            let mut is_changed = vec![false; opacities.len()];
            cursor.seek(board, |cell, _| is_changed[cell] = true);
            for (opacity, is_changed) in opacities.iter_mut().zip(is_changed) {
                opacity.change(Scene::span_of_move(board - 1).0, f64::from(u8::from(is_changed)));
            }
        }
        let color = SQUARE_COLORS[0].mix(theme.accent, 0.7);
        let changing = opacities.into_iter().enumerate().filter(|(_, opacity)| opacity.changes());
        changing
            .map(|(cell, opacity)| {
                Sprite::rect(self.get_square(cell), 0.0).fill(color).shown(opacity)
            })
            .collect()
    }

    fn get_square(&self, cell: usize) -> Rect {
        let side = self.trace.history.size()[0];
        Rect::new((cell % side) as f64, (cell / side) as f64, 1.0, 1.0)
    }
}

fn draw_piece(piece: usize) -> Vec<Sprite> {
    let (height, dark) = (PIECE_HEIGHTS[piece % 6], Color::hex(0x14171d));
    let solid = NOTATIONS[1].chars().nth(6 + piece % 6).unwrap_or('♟');
    let shape = Sprite::symbol(solid, height).at([0.0, 0.4 - height / 2.0]);
    match piece < 6 {
        true => vec![shape.clone().stroke(dark, 0.05), shape.fill(Color::hex(0xffffff))],
        false => vec![shape.fill(dark)],
    }
}

impl Picture for Chess {
    fn create_scene(&self, theme: Theme) -> Result<Scene> {
        let side = self.trace.history.size()[0];
        let board = Rect::new(0.0, 0.0, side as f64, side as f64);
        let mut scene = Scene::new("", board, theme);
        let dark_squares = (0..side * side).filter(|cell| (cell / side + cell % side) % 2 == 1);
        scene.sprites = vec![
            Sprite::rect(board, 0.0).fill(SQUARE_COLORS[0]),
            Sprite::rects(dark_squares.map(|cell| self.get_square(cell)), 0.0)
                .fill(SQUARE_COLORS[1]),
        ];
        if self.is_game && self.trace.history.board_count() <= MAX_OUTLINED_BOARD_COUNT {
            scene.sprites.extend(self.draw_highlights(&theme));
        }
        let get_center = |cell: usize| -> Point { self.get_square(cell).centre() };
        let shapes: Vec<_> =
            self.pieces.iter().map(|piece| piece.map(draw_piece).unwrap_or_default()).collect();
        scene.sprites.extend(self.items.iter().map(|item| {
            animate_item(&item.events, get_center, &glide_straight, |_| {
                shapes[usize::from(item.label)].clone()
            })
        }));
        Ok(scene)
    }

    fn get_motion(&self) -> Motion {
        Motion::Slide
    }
}
