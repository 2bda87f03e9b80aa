//! Draws a board of cells. A frame pays only for the cells that changed.

use std::ops::Range;

use super::Area;
use super::damage::Damage;
use super::pixel::{self, Pixel};
use crate::scene::cells::Cursor;
use crate::stage::Item;
use crate::stage::cells::CellsView;

/// Returns the pixels of one tile of a view.
type TilePainter = fn(&CellsView, u16) -> Vec<Pixel>;

/// Cells larger than this many pixels are so few that each is stamped like a sprite.
const LARGEST_COPIED: f64 = 96.0;

const COPIED_PIXEL_COUNT: usize = 8;

pub(super) struct CellsLayer<'a> {
    paint_tile: TilePainter,
    view: CellsView<'a>,
    window: Area,
    cursor: Cursor<'a>,
    /// Each tile's pixels at the view's scale, once it has been needed.
    tiles: Vec<Vec<Pixel>>,
    /// The pixel at which each column and each row starts, and at last where they end.
    edges: [Vec<isize>; 2],
    line: Vec<Pixel>,
}

impl<'a> CellsLayer<'a> {
    pub fn new(view: CellsView<'a>, window: Area, paint_tile: TilePainter) -> Self {
        let cursor = Cursor::new(&view.cells.history);
        Self {
            paint_tile,
            view,
            window,
            cursor,
            tiles: Vec::new(),
            edges: Default::default(),
            line: Vec::new(),
        }
    }

    /// Brings the layer to `view`. Where cells are large, it leaves them to the caller instead, and
    /// gives the items to draw.
    pub fn advance(&mut self, view: CellsView<'a>, damage: &mut Damage) -> Option<Vec<Item<'a>>> {
        let before = std::mem::replace(&mut self.view, view);
        let size = view.cells.history.size();
        if view.side() > LARGEST_COPIED {
            self.cursor.seek(view.board, |_, _| {});
            let [columns, rows] = view.in_view();
            let cells = rows.flat_map(|row| columns.clone().map(move |column| (column, row)));
            let tile = |(column, row)| {
                view.tile(
                    self.cursor.board[row * size[0] + column],
                    [view.edge(0, column), view.edge(1, row)],
                )
            };
            return Some(
                cells
                    .flat_map(tile)
                    .map(|drawing| Item { drawing, clip: Some(view.window) })
                    .collect(),
            );
        }
        if before.camera != view.camera || self.tiles.is_empty() {
            self.tiles = vec![Vec::new(); view.cells.tiles.len()];
            self.edges = [0, 1].map(|axis| {
                (0..=size[axis])
                    .map(|index| view.edge(axis, index).clamp(-1e9, 1e9) as isize)
                    .collect()
            });
            damage.add(&self.window);
        }
        let (edges, window) = (&self.edges, &self.window);
        let pixels = |axis: usize, index: usize| {
            let (start, end) = (edges[axis][index], edges[axis][index + 1]);
            start.max(0) as usize..end.max(start + 1).max(0) as usize
        };
        self.cursor.seek(view.board, |cell, _| {
            damage.add(
                &Area { columns: pixels(0, cell % size[0]), rows: pixels(1, cell / size[0]) }
                    .meet(window),
            );
        });
        None
    }

    /// Blends the cells over `area` of a frame.
    pub fn show(&mut self, area: &Area, frame: &mut [Pixel], frame_width: usize) {
        let [across, down] = self.edges.each_ref().map(|edges| {
            edges[0].max(0) as usize
                ..edges[edges.len() - 1].max(edges[edges.len() - 2] + 1).max(0) as usize
        });
        let area = area.meet(&Area { columns: across, rows: down });
        if area.is_empty() {
            return;
        }
        let columns = self.view.between(0, area.columns.start as f64, area.columns.end as f64);
        let side = self.view.side() as usize;
        // What the line was last made for: a row of cells, and a row of pixels within it.
        let (mut made, mut is_opaque) = (None, false);
        for (y, target) in area.rows.clone().zip(area.lines(frame_width)) {
            let rows = self.view.between(1, y as f64, y as f64 + 1.0);
            let within = ((y as isize - self.edges[1][rows.start]).max(0) as usize).min(side - 1);
            // Without a face, all of a cell's pixel rows are alike but the last.
            let wanted = (
                rows.start,
                if self.view.shows_faces() || within + 1 == side { within } else { 0 },
            );
            if made.replace(wanted) != Some(wanted) {
                self.line.clear();
                if self.view.camera.scale < 1.0 {
                    self.add_means(rows, &area.columns);
                } else {
                    self.add_tiles(wanted, columns.clone(), &area.columns);
                }
                is_opaque =
                    pixel::alpha(self.line.iter().fold(!0, |all, pixel| all & pixel)) == 255;
            }
            if is_opaque && self.line.len() == target.len() {
                frame[target].copy_from_slice(&self.line);
            } else {
                pixel::lay_over(&self.line, &mut frame[target]);
            }
        }
    }

    fn add_tiles(
        &mut self,
        (row, within): (usize, usize),
        columns: Range<usize>,
        pixels: &Range<usize>,
    ) {
        let (side, board_width) = (self.view.side() as usize, self.edges[0].len() - 1);
        let Some(cells) = self.cursor.board.get(row * board_width..(row + 1) * board_width) else {
            return;
        };
        let edges = &self.edges[0][columns.start..=columns.end];
        let get_offset = |pixel: isize| (pixel - edges[0]).max(0) as usize;
        let length = get_offset(edges[edges.len() - 1]);
        self.line.resize(length + side.max(COPIED_PIXEL_COUNT), 0);
        for (&cell, &left) in cells[columns].iter().zip(edges) {
            let tile = &mut self.tiles[usize::from(cell)];
            if tile.is_empty() {
                *tile = (self.paint_tile)(&self.view, cell);
                tile.extend([0; COPIED_PIXEL_COUNT]);
            }
            let (source, target) = (&tile[within * side..], &mut self.line[get_offset(left)..]);
            // A copy of constant length needs no call. The next cell overwrites the excess.
            if side <= COPIED_PIXEL_COUNT {
                target[..COPIED_PIXEL_COUNT].copy_from_slice(&source[..COPIED_PIXEL_COUNT]);
            } else {
                target[..side].copy_from_slice(&source[..side]);
            }
        }
        self.line.truncate(length.min(get_offset(pixels.end as isize)));
        self.line.drain(..get_offset(pixels.start as isize).min(self.line.len()));
    }

    /// Where several cells share a pixel, it has their mean colour.
    fn add_means(&mut self, rows: Range<usize>, pixels: &Range<usize>) {
        let board_width = self.edges[0].len() - 1;
        let mut sums = vec![([0_u64; 4], 0_u64); pixels.len()];
        let columns = self.view.between(0, pixels.start as f64, pixels.end as f64);
        for row in rows {
            for column in columns.clone() {
                let color = self.view.cells.tiles
                    [usize::from(self.cursor.board[row * board_width + column])]
                .color;
                let Some((sum, count)) =
                    sums.get_mut((self.edges[0][column] as usize).wrapping_sub(pixels.start))
                else {
                    continue;
                };
                let channels = pixel::premultiplied(color, 1.0).to_ne_bytes();
                sum.iter_mut().zip(channels).for_each(|(sum, channel)| *sum += u64::from(channel));
                *count += 1;
            }
        }
        let mean = |(sum, count): ([u64; 4], u64)| {
            Pixel::from_ne_bytes(sum.map(|sum| (sum / count.max(1)) as u8))
        };
        self.line.extend(sums.into_iter().map(mean));
    }
}
