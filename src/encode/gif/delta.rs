//! Finds what a frame changes, and compresses just that.

use std::ops::Range;

use super::lzw::Lzw;
use super::matcher::Matcher;
use super::palette::{KEEP, Palette};
use crate::encode::frames::FrameEncoder;
use crate::render::raster::{Painter, run_length, touched};

/// Changes with a block of so many unchanged pixels between them have plain `KEEP` there.
const GAP: usize = 8;

pub(super) struct Delta {
    matcher: Matcher,
    /// The picture that a viewer is showing.
    shown: Vec<u8>,
    /// Within the painter's changed areas: the new index, or `KEEP`.
    changes: Vec<u8>,
    /// Rows, each with columns that begin and end with a change, in reading order.
    stretches: Vec<(usize, Range<usize>)>,
    lzw: Lzw,
}

impl Delta {
    pub fn new(palette: &Palette, [width, height]: [u32; 2]) -> Self {
        let pixels = width as usize * height as usize;
        Self {
            matcher: Matcher::new(palette),
            shown: touched(pixels, KEEP),
            changes: vec![KEEP; pixels],
            stretches: Vec::new(),
            lzw: Lzw::new(palette.bits()),
        }
    }

    fn find_stretches(&mut self, painter: &Painter) {
        self.stretches.clear();
        for band in painter.changed().chunk_by(|one, two| one.rows == two.rows) {
            for row in band[0].rows.clone() {
                let line = &self.changes[row * painter.width()..];
                for area in band {
                    let (mut at, end) = (area.columns.start, area.columns.end);
                    while let Some(stretch) = first_stretch(&line[at..end]) {
                        self.stretches.push((row, at + stretch.start..at + stretch.end));
                        at += stretch.end;
                    }
                }
            }
        }
    }
}

/// From the first change to the last one before a gap. Changes and `KEEP` alternate unpredictably,
/// so the gap is looked for a block at a time.
fn first_stretch(changes: &[u8]) -> Option<Range<usize>> {
    let start = if *changes.first()? == KEEP { run_length(changes) } else { 0 };
    let blocks = changes[start..].as_chunks::<GAP>().0;
    let gap = blocks.iter().position(|block| *block == [KEEP; GAP]);
    let end = gap.map_or(changes.len(), |blocks| start + GAP * blocks);
    Some(start..start + changes[start..end].iter().rposition(|&index| index != KEEP)? + 1)
}

impl FrameEncoder for Delta {
    /// Nothing if the frame is the same as the one before.
    type Output = Option<gif::Frame<'static>>;

    fn skip_frame(&mut self, painter: &Painter) {
        let (pixels, width) = (painter.pixels(), painter.width());
        for area in painter.changed() {
            for (row, line) in area.lines(width).enumerate() {
                let (changes, above) = (
                    &mut self.changes[line.clone()],
                    line.start.wrapping_sub(width)..line.end.wrapping_sub(width),
                );
                // Within a cell or a flat area, a row of pixels equals the row above.
                if row > 0 && pixels[line.clone()] == pixels[above.clone()] {
                    changes.copy_from_slice(&self.shown[above]);
                } else {
                    self.matcher.index_all(&pixels[line.clone()], changes);
                }
                for (shown, change) in self.shown[line].iter_mut().zip(changes) {
                    let index = *change;
                    *change = if std::mem::replace(shown, index) == index { KEEP } else { index };
                }
            }
        }
    }

    fn encode_frame(&mut self, painter: &Painter) -> Self::Output {
        self.skip_frame(painter);
        self.find_stretches(painter);
        let (top, bottom) = (self.stretches.first()?.0, self.stretches.last()?.0 + 1);
        let left = self.stretches.iter().map(|(_, columns)| columns.start).min()?;
        let width = self.stretches.iter().map(|(_, columns)| columns.end).max()? - left;

        self.lzw.begin();
        let mut sent = 0;
        for (row, columns) in &self.stretches {
            let start = (row - top) * width + columns.start - left;
            self.lzw.keep(start - sent);
            let [changes, shown] = [&self.changes, &self.shown]
                .map(|picture| &picture[row * painter.width()..][columns.clone()]);
            self.lzw.put(changes, shown);
            sent = start + columns.len();
        }
        self.lzw.keep(width * (bottom - top) - sent);
        Some(frame([left, top, width, bottom - top].map(|value| value as u16), self.lzw.end()))
    }
}

fn frame([left, top, width, height]: [u16; 4], data: Vec<u8>) -> gif::Frame<'static> {
    gif::Frame {
        left,
        top,
        width,
        height,
        transparent: Some(KEEP),
        dispose: gif::DisposalMethod::Keep,
        buffer: data.into(),
        ..Default::default()
    }
}

/// A frame that changes nothing.
pub(super) fn idle_frame() -> gif::Frame<'static> {
    let mut idle = frame([0, 0, 1, 1], vec![KEEP]);
    idle.make_lzw_pre_encoded();
    idle
}
