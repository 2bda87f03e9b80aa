//! A board of cells as it looks at one step: on whole pixels, in as much detail as there is room for.

use std::ops::Range;

use serde::Serialize;

use super::Stage;
use crate::scene::cells::Cursor;
use crate::scene::{Cells, Placement, Point, Rect};

/// Sizes in pixels from which more shows. The page gets them in its data.
#[derive(Serialize)]
pub(crate) struct Detail {
    /// A cell has a gap of one pixel to its right and below it, unless it is solid.
    pub(super) gap_from: f64,
    /// A cell shows its face, and not just its colour.
    face_from: f64,
    /// A text on a face is large enough to read.
    pub(super) text_from: f64,
}

pub(crate) const DETAIL: Detail = Detail { gap_from: 5.0, face_from: 12.0, text_from: 6.0 };

#[derive(Clone, Copy)]
pub(crate) struct CellsView<'a> {
    pub(super) stage: &'a Stage<'a>,
    /// Its panel's index.
    pub panel: usize,
    pub cells: &'a Cells,
    /// The index of the board that shows.
    pub board: usize,
    pub camera: Placement,
    pub window: Rect,
}

impl<'a> CellsView<'a> {
    pub(super) fn new(
        stage: &'a Stage<'a>,
        panel: usize,
        cells: &'a Cells,
        board: usize,
        camera: Placement,
    ) -> Self {
        Self { stage, panel, cells, board, camera, window: stage.panels[panel].window }
    }

    /// The pixel at which the column or the row at `index` starts.
    #[inline]
    pub fn edge(&self, axis: usize, index: usize) -> f64 {
        // Where several cells share a pixel, the first of them starts it.
        (self.camera.origin[axis].round() + index as f64 * self.camera.scale + 1e-6).floor()
    }

    /// The columns or the rows that touch the pixels from `start` up to `end`.
    pub fn between(&self, axis: usize, start: f64, end: f64) -> Range<usize> {
        let count = self.cells.history.size()[axis];
        let first_from = |pixel: f64| {
            ((pixel - self.camera.origin[axis].round() - 1e-6) / self.camera.scale).ceil()
        };
        let first =
            if self.camera.scale > 1.0 { first_from(start + 1.0) - 1.0 } else { first_from(start) };
        (first as usize).min(count)..(first_from(end) as usize).min(count)
    }

    /// The columns and the rows that touch the window.
    pub fn in_view(&self) -> [Range<usize>; 2] {
        let window = self.window;
        [
            self.between(0, window.x.floor(), window.right().ceil()),
            self.between(1, window.y.floor(), window.bottom().ceil()),
        ]
    }

    /// Each cell in view: its tile, and its top left corner.
    pub fn shown(&self) -> impl Iterator<Item = (u16, Point)> {
        let mut cursor = Cursor::new(&self.cells.history);
        cursor.seek(self.board, |_, _| {});
        let ([columns, rows], width) = (self.in_view(), self.cells.history.size()[0]);
        let cells = rows.flat_map(move |row| columns.clone().map(move |column| (column, row)));
        cells.map(move |(column, row)| {
            (cursor.board[row * width + column], [self.edge(0, column), self.edge(1, row)])
        })
    }

    /// The pixels that a cell takes each way, at most.
    pub fn side(&self) -> f64 {
        (self.camera.scale - 1e-6).ceil().max(1.0)
    }

    pub fn shows_faces(&self) -> bool {
        self.side() >= DETAIL.face_from
    }
}
