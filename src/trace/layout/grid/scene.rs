//! A run of boards as a scene: cells for what stays in place, and a sprite for each piece that slides.

use std::sync::Arc;

use super::Grid;
use super::pieces::{Pen, Piece, body, pieces};
use crate::error::Result;
use crate::scene::cells::Cursor;
use crate::scene::{Cells, Color, History, Point, Rect, Scene, Sprite, Theme, Tile, Track};
use crate::trace::layout::looks::Kind;
use crate::trace::layout::marks::{MarkStyle, add_overlay};
use crate::trace::layout::tracking::MAX_OUTLINED_BOARD_COUNT;

/// Up to this many cells a side, a board has a rim, and its sliding pieces their labels.
const SMALL_SIDE: usize = 48;
const RIM: f64 = 0.14;

impl Grid {
    pub(super) fn draw_boards(&self, theme: Theme) -> Result<Scene> {
        let labels = self.looks.0.iter().map(|look| look.text.chars().count());
        let pen = Pen {
            theme: &theme,
            longest_label: labels.max().unwrap_or(0),
            square: body(&[[0, 0]]),
        };
        let mut pieces = self
            .tokens
            .as_ref()
            .map(|tokens| pieces(tokens, &self.looks, self.columns))
            .unwrap_or_default();
        pieces.retain(|piece| {
            piece.cells.len() > 1 || piece.events.len() > 1 || piece.events[0].board > 0
        });
        let outside = self.outside();
        let mut cells = self.cells(&pieces, &outside, &pen)?;

        let board = Rect::new(0.0, 0.0, self.columns as f64, self.rows as f64);
        let is_small = self.rows.max(self.columns) <= SMALL_SIDE;
        let has_rim = is_small && outside.is_empty() && !self.is_walled();
        let view = if has_rim { board.grown(RIM) } else { board };
        if outside.is_empty() {
            cells.plate =
                Sprite::rect(view, if has_rim { 2.0 * RIM } else { 0.0 }).fill(theme.panel);
        }
        let mut scene = Scene::new("", view, theme);
        scene.cells = Some(cells);
        scene.sprites = pieces.iter().map(|piece| self.sprite(piece, is_small, &pen)).collect();
        let texts = Vec::from_iter(self.looks.0.iter().map(|look| look.text.clone()));
        add_overlay(&mut scene, &self.trace.overlay, &self.legend, MarkStyle::Fill(&texts))?;
        scene
            .sprites
            .extend(self.walker.iter().map(|it| it.draw_sprite([self.columns, self.rows], &theme)));
        Ok(scene)
    }

    fn edge(&self) -> impl Iterator<Item = usize> {
        let (rows, columns) = (self.rows, self.columns);
        (0..columns)
            .flat_map(move |column| [column, (rows - 1) * columns + column])
            .chain((0..rows).flat_map(move |row| [row * columns, (row + 1) * columns - 1]))
    }

    fn is_walled(&self) -> bool {
        self.edge().all(|cell| self.looks[self.trace.history.first()[cell]].kind == Kind::Wall)
    }

    /// The spaces beyond a wall that closes the board in, as around a Sokoban level.
    fn outside(&self) -> Vec<usize> {
        let (history, first) = (&self.trace.history, self.trace.history.first());
        let is_wall = |cell: usize| self.looks[first[cell]].kind == Kind::Wall;
        let (mut is_outside, mut waiting) =
            (vec![false; first.len()], self.edge().collect::<Vec<_>>());
        while let Some(cell) = waiting.pop() {
            if is_wall(cell) || std::mem::replace(&mut is_outside[cell], true) {
                continue;
            }
            if !self.trace.labels[usize::from(first[cell])].is_blank() {
                return Vec::new();
            }
            let column = cell % self.columns;
            let beside = [
                cell.checked_sub(self.columns),
                Some(cell + self.columns),
                (column > 0).then(|| cell - 1),
                (column + 1 < self.columns).then_some(cell + 1),
            ];
            waiting.extend(beside.into_iter().flatten().filter(|&cell| cell < first.len()));
        }
        let mut is_entered = false;
        if is_outside.contains(&true) {
            Cursor::new(history).seek(self.boards - 1, |cell, _| is_entered |= is_outside[cell]);
        }
        (0..first.len()).filter(|&cell| is_outside[cell] && !is_entered).collect()
    }

    /// The boards, with floor where a sprite stands.
    fn cells(&self, pieces: &[Piece], outside: &[usize], pen: &Pen) -> Result<Cells> {
        let mut tiles: Vec<Tile> = self.looks.0.iter().map(|look| pen.tile(look)).collect();
        let printed = &self.trace.history;
        let Some(next) = u16::try_from(tiles.len() + 2)
            .ok()
            .filter(|_| !pieces.is_empty() || !outside.is_empty())
        else {
            return Ok(Cells::new(Arc::clone(printed), tiles));
        };
        let [floor, goal, nothing] = [next - 2, next - 1, next];
        let ring = Sprite::circle(0.18).stroke(pen.theme.start, 0.07).at([0.5; 2]);
        tiles.extend([
            Tile::new(pen.theme.panel, pen.floor()),
            Tile::new(
                pen.theme.panel.mix(pen.theme.start, 0.5),
                Sprite::group([pen.floor(), ring]),
            ),
            Tile::new(Color([0; 4]), Sprite::group([])),
        ]);
        tiles[usize::from(floor)].solid = true;
        let under_sprite = |label: u16| match &self.looks[label] {
            look if look.piece.is_none() || pieces.is_empty() => label,
            look if look.on_goal => goal,
            _ => floor,
        };
        let mut board = printed.first().to_vec();
        for piece in pieces.iter().filter(|piece| piece.events[0].board == 0) {
            let first = piece.events[0].cell.unwrap_or(0) as usize;
            for cell in piece
                .cells
                .iter()
                .map(|&[x, y]| first.wrapping_add_signed(y * self.columns as isize + x))
            {
                board[cell] = under_sprite(board[cell]);
            }
        }
        outside.iter().for_each(|&cell| board[cell] = nothing);
        let (mut history, mut cursor, mut changed) =
            (History::new(self.columns, board.clone())?, Cursor::new(printed), Vec::new());
        for index in 1..self.boards {
            cursor.seek(index, |cell, _| changed.push(cell));
            changed.drain(..).for_each(|cell| board[cell] = under_sprite(cursor.board[cell]));
            history.push(&board)?;
        }
        Ok(Cells::new(history, tiles))
    }

    fn sprite(&self, piece: &Piece, is_labelled: bool, pen: &Pen) -> Sprite {
        let corner = |cell: u32| -> Point {
            [(cell as usize % self.columns) as f64, (cell as usize / self.columns) as f64]
        };
        let (first, theme) = (piece.events[0], pen.theme);
        let look = &self.looks[first.label];
        let flag = |is_set: bool| f64::from(u8::from(is_set));
        let mut position = Track::new(corner(first.cell.unwrap_or(0)));
        let [mut shown, mut on_goal, mut outlined] =
            [first.board == 0, look.on_goal, false].map(|is_set| Track::new(flag(is_set)));
        for event in piece.events.iter().filter(|event| event.board > 0) {
            let (from, to) = Scene::span_of_move(event.board as usize - 1);
            match event.cell {
                Some(cell) if event.slides => position.glide(from, to, corner(cell)),
                Some(cell) => position.jump(from, corner(cell)),
                None => {}
            }
            shown.change(from, flag(event.cell.is_some()));
            on_goal.change(
                if event.slides { to } else { from },
                flag(self.looks[event.label].on_goal),
            );
            if event.slides && self.boards <= MAX_OUTLINED_BOARD_COUNT {
                outlined.jump(from, 1.0);
                outlined.jump(to, 0.0);
            }
        }
        let mut parts = Vec::new();
        match look.kind {
            Kind::Box => parts.extend([
                pen.packing_case(look.color(theme)),
                pen.packing_case(theme.start).shown(on_goal),
            ]),
            Kind::Piece => {
                let shape =
                    if piece.cells.len() == 1 { pen.square.clone() } else { body(&piece.cells) };
                parts.push(shape.clone().fill(look.color(theme)));
                parts.extend(
                    pen.label(look, middle(&piece.cells))
                        .filter(|_| is_labelled && !piece.is_drawn),
                );
                parts.extend(
                    outlined
                        .changes()
                        .then(|| shape.stroke(theme.get_highlight_color(), 0.045).shown(outlined)),
                );
            }
            _ => parts.push(pen.figure(look)),
        }
        let mut sprite = Sprite::group(parts).shown(shown);
        sprite.position = position;
        sprite
    }
}

/// The middle of a piece that is a rectangle, or else of its cell that is nearest to that.
fn middle(cells: &[[isize; 2]]) -> Point {
    let square = |&[x, y]: &[isize; 2]| Rect::new(x as f64, y as f64, 1.0, 1.0);
    let bounds = cells.iter().map(square).fold(square(&cells[0]), Rect::joined);
    if bounds.width * bounds.height == cells.len() as f64 {
        return bounds.centre();
    }
    let distance = |[x, y]: &Point| (x - bounds.centre()[0]).hypot(y - bounds.centre()[1]);
    cells
        .iter()
        .map(|cell| square(cell).centre())
        .min_by(|one, two| distance(one).total_cmp(&distance(two)))
        .unwrap_or_default()
}
