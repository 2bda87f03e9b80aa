//! Draws a trail or a graph into a layer that persists, so that a frame pays only for its new lines.
//!
//! A path may have millions of steps, each a plain segment or dot, so they are blended straight
//! from their distance to each pixel: a general path filler would be many times slower.
//! `web/templates/player/lines.js` draws the same way, and a browser test compares the two.

use std::ops::Range;

use super::Area;
use super::damage::Damage;
use super::pixel::{self, Brush, Pixel};
use crate::scene::{Color, Placement};
use crate::stage::lines::LinesView;

/// The pixels within `limits` whose centres lie between `low` and `high`.
#[inline]
fn centres_between(low: f64, high: f64, limits: &Range<usize>) -> Range<usize> {
    ((low + 0.5) as i64).max(limits.start as i64) as usize
        ..((high + 0.5) as i64).min(limits.end as i64).max(0) as usize
}

pub(super) struct LinesLayer {
    window: Area,
    pixels: Vec<Pixel>,
    /// The camera and the opacity that it was drawn with.
    look: Option<(Placement, f64)>,
    drawn: usize,
}

impl LinesLayer {
    pub fn new(window: Area) -> Self {
        Self {
            pixels: pixel::touched(window.columns.len() * window.rows.len(), 0),
            window,
            look: None,
            drawn: 0,
        }
    }

    /// Brings the layer to `view`.
    pub fn advance(&mut self, view: &LinesView, damage: &mut Damage) {
        let LinesView { lines, camera, reached, opacity, .. } = *view;
        if self.look.replace((camera, opacity)).is_some_and(|before| before != (camera, opacity))
            || reached < self.drawn
        {
            self.pixels.fill(0);
            self.drawn = 0;
            damage.add(&self.window);
        }
        let near = self.window.rect().grown(view.width(0) + 1.0);
        view.segments(self.drawn..reached, |index, from, to| {
            let [from, to] = [from, to].map(|end| camera.apply(end));
            let is_aside = from[1].max(to[1]) < near.y || from[1].min(to[1]) > near.bottom();
            if !is_aside && let Some((radius, opacity)) = view.pen(index) {
                let color = view.color(index);
                if lines.are_dots() || opacity > view.ink.hairline {
                    self.stroke(from, to, radius, Brush::new(color, opacity), damage)
                } else {
                    self.hairline(from, to, color, opacity, damage)
                }
            }
        });
        self.drawn = reached;
    }

    /// Blends a segment one pixel wide, as [`Self::stroke`] would to within a shade, at two pixels
    /// for each along it (Wu's method). Dense trails consist of these.
    fn hairline(
        &mut self,
        from: [f64; 2],
        to: [f64; 2],
        color: Color,
        opacity: f64,
        damage: &mut Damage,
    ) {
        const ONE: f64 = 65536.0;
        /// Far outside any picture, and from where no sum overflows.
        const FARTHEST: f64 = 1e15;
        /// Damage is noted in pieces this long, so that a slanted line doesn't claim its whole box.
        const PIECE: usize = 32;
        let long = usize::from((to[1] - from[1]).abs() > (to[0] - from[0]).abs());
        let short = 1 - long;
        let slope = (to[short] - from[short]) / (to[long] - from[long]);
        let limits = [self.window.columns.clone(), self.window.rows.clone()];
        let [pitch, side_pitch] = [long, short].map(|axis| [1, limits[0].len()][axis]);
        let (breadth, pixels) = (limits[short].len(), self.pixels.as_mut_slice());
        // A slanted line has more length for each pixel along it.
        let brush = Brush::new(color, opacity * (1.0 + slope * slope).sqrt());
        let along =
            centres_between(from[long].min(to[long]), from[long].max(to[long]), &limits[long]);
        let mut aside = ((from[short] + (along.start as f64 + 0.5 - from[long]) * slope
            - 0.5
            - limits[short].start as f64)
            * ONE)
            .clamp(-FARTHEST, FARTHEST) as i64;
        let rise = (slope * ONE) as i64;
        for start in along.clone().step_by(PIECE) {
            let (piece, first) = (start..along.end.min(start + PIECE), aside >> 16);
            let mut base = (start - limits[long].start) * pitch;
            for _ in piece.clone() {
                let (near, share) = ((aside >> 16) as usize, (aside >> 8) as u8);
                if near < breadth - 1 {
                    let [one, two] = [near, near + 1].map(|across| base + across * side_pitch);
                    [pixels[one], pixels[two]] =
                        brush.dab([!share, share], [pixels[one], pixels[two]]);
                }
                (aside, base) = (aside + rise, base + pitch);
            }
            let edge = |across: i64| across.clamp(0, breadth as i64) as usize + limits[short].start;
            let across = edge(first.min(aside >> 16))..edge(first.max(aside >> 16) + 2);
            let sides = [piece, across];
            damage.add(&Area { columns: sides[long].clone(), rows: sides[short].clone() });
        }
    }

    /// Blends a segment with round ends.
    fn stroke(
        &mut self,
        from: [f64; 2],
        to: [f64; 2],
        radius: f64,
        brush: Brush,
        damage: &mut Damage,
    ) {
        let Area { columns, rows } = self.window.clone();
        let reach = radius + 0.5;
        let [dx, dy] = [to[0] - from[0], to[1] - from[1]];
        let squared = dx * dx + dy * dy;
        let [left, right] = [from[0].min(to[0]) - reach, from[0].max(to[0]) + reach];
        let (slope, spread) = if dy.abs() > 1e-9 {
            (dx / dy, reach * squared.sqrt() / dy.abs())
        } else {
            (0.0, f64::INFINITY)
        };
        let per_length = if squared > 0.0 { 1.0 / squared } else { 0.0 };
        for row in centres_between(from[1].min(to[1]) - reach, from[1].max(to[1]) + reach, &rows) {
            let y = row as f64 + 0.5 - from[1];
            let middle = from[0] + y * slope;
            let touched = centres_between(
                (middle - spread).max(left),
                (middle + spread).min(right),
                &columns,
            );
            let line = &mut self.pixels[(row - rows.start) * columns.len()..][..columns.len()];
            for column in touched.clone() {
                let x = column as f64 + 0.5 - from[0];
                let along = ((x * dx + y * dy) * per_length).clamp(0.0, 1.0);
                let [aside_x, aside_y] = [x - along * dx, y - along * dy];
                let share = reach as f32 - ((aside_x * aside_x + aside_y * aside_y) as f32).sqrt();
                let below = &mut line[column - columns.start];
                [*below, _] = brush.dab([(share * 255.0) as u8; 2], [*below; 2]);
            }
            damage.add(&Area { columns: touched, rows: row..row + 1 });
        }
    }

    /// Blends the layer over `area` of a frame, which must lie in its window.
    pub fn show(&self, area: &Area, frame: &mut [Pixel], frame_width: usize) {
        for (row, line) in area.rows.clone().zip(area.lines(frame_width)) {
            let own = (row - self.window.rows.start) * self.window.columns.len()
                + area.columns.start
                - self.window.columns.start;
            pixel::lay_over(&self.pixels[own..], &mut frame[line]);
        }
    }
}
