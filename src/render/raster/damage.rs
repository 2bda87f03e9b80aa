//! Which parts of a frame must be drawn again, to the nearest tile.

use std::ops::Range;

use crate::scene::Rect;

/// Even, so that a damaged area never splits a pair of chroma samples.
const TILE: usize = 16;

/// A rectangle of whole pixels.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Area {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Area {
    pub fn whole([width, height]: [u32; 2]) -> Self {
        Self { columns: 0..width as usize, rows: 0..height as usize }
    }

    /// The pixels of `self` that `rect` touches.
    pub(super) fn within(&self, rect: Rect) -> Self {
        self.meet(&Self {
            columns: rect.x as usize..rect.right().ceil() as usize,
            rows: rect.y as usize..rect.bottom().ceil() as usize,
        })
    }

    pub(super) fn meet(&self, other: &Self) -> Self {
        let meet =
            |one: &Range<usize>, two: &Range<usize>| one.start.max(two.start)..one.end.min(two.end);
        Self { columns: meet(&self.columns, &other.columns), rows: meet(&self.rows, &other.rows) }
    }

    pub(super) fn rect(&self) -> Rect {
        let [left, right, top, bottom] =
            [self.columns.start, self.columns.end, self.rows.start, self.rows.end]
                .map(|edge| edge as f64);
        Rect::between([left, top], [right, bottom])
    }

    pub fn is_empty(&self) -> bool {
        self.columns.is_empty() || self.rows.is_empty()
    }

    /// Each row's indices in a frame of this width.
    pub fn lines(&self, width: usize) -> impl Iterator<Item = Range<usize>> + '_ {
        self.rows
            .clone()
            .map(move |row| row * width + self.columns.start..row * width + self.columns.end)
    }
}

pub(super) struct Damage {
    part: Area,
    across: usize,
    tiles: Vec<bool>,
}

impl Damage {
    /// A part of a frame that is all still to be drawn.
    pub fn new(part: Area) -> Self {
        let [across, down] = [part.columns.end, part.rows.end].map(|end| end.div_ceil(TILE));
        let mut damage = Self { part: part.clone(), across, tiles: vec![false; across * down] };
        damage.add(&part);
        damage
    }

    #[inline]
    pub fn add(&mut self, area: &Area) {
        if !area.is_empty() {
            for row in area.rows.start / TILE..area.rows.end.div_ceil(TILE) {
                for tile in &mut self.tiles[row * self.across..]
                    [area.columns.start / TILE..area.columns.end.div_ceil(TILE)]
                {
                    *tile = true;
                }
            }
        }
    }

    /// Empties the damage into `areas`: strips one tile high, in reading order.
    pub fn take(&mut self, areas: &mut Vec<Area>) {
        areas.clear();
        for (row, tiles) in self.tiles.chunks(self.across).enumerate() {
            let mut column = 0;
            for run in tiles.chunk_by(|one, two| one == two) {
                if run[0] {
                    let strip = Area {
                        columns: column * TILE..(column + run.len()) * TILE,
                        rows: row * TILE..(row + 1) * TILE,
                    };
                    areas.push(strip.meet(&self.part));
                }
                column += run.len();
            }
        }
        self.tiles.fill(false);
    }
}
