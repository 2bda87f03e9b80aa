//! A shape's anti-aliased footprint, worked out once and then stamped in any colour.

use tiny_skia::{FillRule, Mask, Path, Transform};

use super::Area;
use super::pixel::{self, Pixel};
use crate::scene::Rect;

/// Pixels side by side that a shape covers equally.
struct Span {
    column: u16,
    length: u16,
    share: u8,
}

#[derive(Default)]
pub(super) struct Coverage {
    corner: [i32; 2],
    width: u32,
    /// Where each row's spans begin, and at last where they all end.
    rows: Vec<u32>,
    spans: Vec<Span>,
}

impl Coverage {
    /// Fills `path`, which is in pixels, as far as it lies within `limit`.
    pub fn new(path: &Path, limit: Option<Rect>) -> Option<Self> {
        let mut bounds = path.bounds();
        if let Some(limit) = limit {
            bounds = bounds.intersect(&tiny_skia::Rect::from_xywh(
                limit.x as f32,
                limit.y as f32,
                limit.width as f32,
                limit.height as f32,
            )?)?;
        }
        let bounds = bounds.round_out()?;
        let mut mask = Mask::new(bounds.width(), bounds.height())?;
        mask.fill_path(
            path,
            FillRule::Winding,
            true,
            Transform::from_translate(-bounds.x() as f32, -bounds.y() as f32),
        );

        let mut coverage = Self {
            corner: [bounds.x(), bounds.y()],
            width: bounds.width(),
            rows: vec![0],
            spans: Vec::new(),
        };
        for row in mask.data().chunks(bounds.width() as usize) {
            let mut column = 0;
            while let Some(&share) = row.get(column) {
                let length = run_length(&row[column..]);
                if share > 0 {
                    coverage.spans.push(Span {
                        column: column as u16,
                        length: length as u16,
                        share,
                    });
                }
                column += length;
            }
            coverage.rows.push(coverage.spans.len() as u32);
        }
        Some(coverage)
    }

    /// A rough measure of the memory that it holds.
    pub fn weight(&self) -> usize {
        16 + self.spans.len() + self.rows.len()
    }

    pub fn bounds(&self, origin: [i32; 2]) -> Rect {
        let [x, y] = [0, 1].map(|axis| f64::from(origin[axis]) + f64::from(self.corner[axis]));
        Rect::new(x, y, self.width.into(), self.rows.len().saturating_sub(1) as f64)
    }

    /// Blends `color` into `area` of a frame. The area must lie within the bounds.
    pub fn stamp(
        &self,
        origin: [i32; 2],
        color: Pixel,
        area: &Area,
        frame: &mut [Pixel],
        frame_width: usize,
    ) {
        let [left, top] = [0, 1].map(|axis| (origin[axis] + self.corner[axis]) as isize);
        let [first, end] = [area.columns.start, area.columns.end].map(|column| column as isize);
        for row in area.rows.clone() {
            let own = (row as isize - top) as usize;
            let line = &mut frame[row * frame_width..][..frame_width];
            for span in &self.spans[self.rows[own] as usize..self.rows[own + 1] as usize] {
                let start = left + span.column as isize;
                let (from, to) = (start.max(first), (start + span.length as isize).min(end));
                if from < to {
                    let (pixels, top) =
                        (&mut line[from as usize..to as usize], pixel::faded(color, span.share));
                    if pixel::alpha(top) == 255 {
                        pixels.fill(top);
                    } else {
                        pixels.iter_mut().for_each(|below| *below = pixel::over(top, *below));
                    }
                }
            }
        }
    }
}

/// How many bytes at the start equal the first. Long runs are passed 16 bytes at a time.
pub(crate) fn run_length(bytes: &[u8]) -> usize {
    let Some(&first) = bytes.first() else { return 0 };
    let blocks =
        16 * bytes.as_chunks::<16>().0.iter().take_while(|block| **block == [first; 16]).count();
    blocks + bytes[blocks..].iter().take_while(|&&byte| byte == first).count()
}
