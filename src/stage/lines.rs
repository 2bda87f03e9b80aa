//! A trail or a graph as it looks at one step: how much of it, how wide, and how faint.

use std::ops::Range;

use serde::Serialize;

use super::Panel;
use crate::scene::{Color, Graph, Placement, Point, Rect, Trail};

/// Cairo draws nothing for a line under 0.05 pixels, so a thinner outline is made fainter instead.
const THINNEST: f64 = 0.15;

/// The numbers that say how lines are inked. The page gets them in its data.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Ink {
    /// In pixels of a picture 720 high.
    widest: f64,
    /// The first steps are shown one by one, so they start this wide however thin the rest are.
    opening: f64,
    /// They have half that width after so many steps.
    halved_after: f64,
    /// Dots too small to tell apart grow by this factor, up to `merged` pixels, instead of going dim.
    merging: f64,
    merged: f64,
    /// Eight bits can't blend fainter than this, so a denser trail leaves out steps instead.
    faintest: f64,
    /// Multiples of this spread evenly, so the steps that are kept form no bands.
    golden: f64,
    /// A line this faint can be strengthened for any slant without passing full opacity.
    pub hairline: f64,
}

/// Segments in an order. A trail's arrive at its points, so its first has no length.
#[derive(Clone, Copy)]
pub(crate) enum Lines<'a> {
    Trail(&'a Trail),
    Graph(&'a Graph),
}

impl Lines<'_> {
    pub fn ink(self) -> Ink {
        let line = Ink {
            widest: 4.0,
            opening: 1.4,
            halved_after: 60.0,
            merging: 1.0,
            merged: 1.5,
            faintest: 0.08,
            golden: 0.618_033_988_749_895,
            hairline: 0.7,
        };
        match self {
            Self::Graph(_) => Ink { widest: 1.6, opening: 0.0, ..line },
            _ if self.are_dots() => Ink { widest: 14.0, opening: 4.0, merging: 1.6, ..line },
            Self::Trail(_) => line,
        }
    }

    pub fn count(self) -> usize {
        match self {
            Self::Trail(trail) => trail.route.point_count(),
            Self::Graph(graph) => graph.edges.len(),
        }
    }

    pub fn are_dots(self) -> bool {
        matches!(self, Self::Trail(trail) if trail.dots)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct LinesView<'a> {
    /// Tells it from the other lines of its stage.
    pub layer: usize,
    pub lines: Lines<'a>,
    pub camera: Placement,
    pub window: Rect,
    /// How many of its segments show.
    pub reached: usize,
    pub opacity: f64,
    pub ink: Ink,
    /// In pixels, after the opening and at its start.
    settled: f64,
    opening: f64,
}

/// Segments that look alike.
pub(crate) struct Stretch {
    pub indices: Range<usize>,
    pub color: Color,
    /// In the scene's units.
    pub width: f64,
}

/// A straight part of an outline, in the scene's units.
#[derive(Clone, Copy)]
pub(crate) struct Stroke {
    pub from: Point,
    pub to: Point,
    /// Whether it starts where the one before ended.
    pub is_joined: bool,
}

impl<'a> LinesView<'a> {
    pub(super) fn new(index: usize, lines: Lines<'a>, panel: &Panel, step: f64) -> Self {
        let (camera, ink, &Panel { window, unit, .. }) = (panel.camera(step), lines.ink(), panel);
        let (layer, weight, reached, opacity) = match lines {
            Lines::Trail(trail) => (
                2 * index,
                trail.weight,
                trail.reached(step),
                trail.opacity.at(step).clamp(0.0, 1.0),
            ),
            Lines::Graph(graph) => (
                2 * index + 1,
                graph.weight,
                graph.edges.len().min(graph.shown.at(step) as usize),
                1.0,
            ),
        };
        let wanted = weight * camera.scale;
        let settled = wanted.max((ink.merging * wanted).min(ink.merged)).min(ink.widest * unit);
        let opening = ink.opening * unit;
        Self { layer, lines, camera, window, reached, opacity, ink, settled, opening }
    }

    /// The same in a picture that is `factor` times as large.
    pub(super) fn scaled(self, factor: f64) -> Self {
        let (camera, window) = (self.camera.scaled(factor), self.window.scaled(factor, [0.0; 2]));
        Self {
            camera,
            window,
            settled: factor * self.settled,
            opening: factor * self.opening,
            ..self
        }
    }

    /// The width in pixels of the segment at `index`.
    #[inline]
    pub fn width(&self, index: usize) -> f64 {
        (self.opening / (1.0 + index as f64 / self.ink.halved_after)).max(self.settled)
    }

    #[inline]
    pub fn color(&self, index: usize) -> Color {
        let color = match self.lines {
            Lines::Trail(trail) => trail.color(index),
            Lines::Graph(graph) => graph.colors[usize::from(graph.edges[index].color)],
        };
        if self.opacity < 1.0 { color.faded(self.opacity) } else { color }
    }

    /// For pixels: the radius and opacity of the segment at `index`, unless it is left out.
    #[inline]
    pub fn pen(&self, index: usize) -> Option<(f64, f64)> {
        let width = self.width(index);
        let opacity = if self.lines.are_dots() { width * width } else { width }.min(1.0);
        let turn = index as f64 * self.ink.golden;
        ((turn - turn as i64 as f64) * self.ink.faintest < opacity)
            .then(|| (width.max(1.0) / 2.0, opacity.max(self.ink.faintest)))
    }

    /// Visits the segments among `indices` that may touch the window, with their ends in the scene.
    #[inline]
    pub fn segments(&self, indices: Range<usize>, mut visit: impl FnMut(usize, Point, Point)) {
        match self.lines {
            Lines::Trail(Trail { route, dots, .. }) => {
                let seen = self.camera.seen_in(self.window.grown(self.width(0) + 1.0));
                route.near(indices, seen).for_each(|(index, [x, y])| {
                    let [dx, dy] = if *dots { [0.0; 2] } else { route.step_to(index) };
                    visit(index, [x - dx, y - dy], [x, y]);
                });
            }
            Lines::Graph(Graph { points, edges, .. }) => indices.for_each(|index| {
                let [from, to] = edges[index].ends.map(|end| points[end as usize].map(f64::from));
                visit(index, from, to);
            }),
        }
    }

    /// The width of a segment's outline, in the scene's units.
    pub fn outline_width(&self, index: usize) -> f64 {
        self.width(index).max(THINNEST) / self.camera.scale
    }

    /// For outlines: all that shows, in as few pieces as keep its look.
    pub fn stretches(&self) -> impl Iterator<Item = Stretch> {
        /// The opening thins step by step, and the eye misses a change this small.
        const ALIKE: f64 = 0.97;
        /// An outline doesn't darken where it crosses itself, so faint ones are kept short.
        const FAINT_SEGMENTS: usize = 32;
        let mut first = 0;
        std::iter::from_fn(move || {
            let start = (first < self.reached).then_some(first)?;
            let (color, width) = (self.color(start), self.width(start));
            let is_alike = |&index: &usize| {
                let now = self.width(index);
                self.color(index) == color
                    && now >= ALIKE * width
                    && (now == self.settled) == (width == self.settled)
            };
            let share = (width / THINNEST).min(1.0);
            let most = if share < 1.0 { FAINT_SEGMENTS } else { usize::MAX };
            first += (start..self.reached).take(most).take_while(is_alike).count();
            let color = color.faded(if self.lines.are_dots() { share * share } else { share });
            Some(Stretch { indices: start..first, color, width: self.outline_width(start) })
        })
    }

    /// The outline of some segments. Steps in one direction make one stroke.
    pub fn strokes(&self, indices: Range<usize>) -> Vec<Stroke> {
        let (mut strokes, mut last_step) = (Vec::<Stroke>::new(), [f64::NAN; 2]);
        self.segments(indices, |_, from, to| {
            let step = [to[0] - from[0], to[1] - from[1]];
            let is_near = |end: Point| {
                (end[0] - from[0]).abs().max((end[1] - from[1]).abs()) * self.camera.scale < 1e-6
            };
            match strokes.last_mut().filter(|last| is_near(last.to)) {
                Some(last) if step == last_step => last.to = to,
                last => {
                    let is_joined = last.is_some();
                    strokes.push(Stroke { from, to, is_joined });
                }
            }
            last_step = step;
        });
        strokes
    }
}
