//! Turns drawings into stamps: a footprint, a place and a colour each.
//!
//! Footprints are shared between frames, so two stamps that look alike are equal, and what changed
//! between two frames is what their lists do not have in common.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use hashbrown::HashMap;
use tiny_skia::{LineCap, LineJoin, Path, PathBuilder, PathSegment, Point, Stroke, Transform};

use super::Area;
use super::coverage::Coverage;
use super::pixel::{self, Pixel};
use crate::scene::{Color, Placement, Rect};
use crate::stage::{Figure, TextRun};

/// Shapes are placed to this part of a pixel, which is as fine as tiny-skia's anti-aliasing sees.
const SUBPIXELS: f64 = 4.0;
/// Past this total weight, footprints that are out of use are dropped.
const CACHE_WEIGHT: usize = 400_000;

/// In pixels. Further out, an `f32` is too coarse for tiny-skia to cut a path, and it panics.
const FARTHEST: f32 = 1e6;

pub(super) enum Source {
    Footprint {
        coverage: Rc<Coverage>,
        origin: [i32; 2],
        color: Pixel,
    },
    /// A layer, which tells of its own changes.
    Lines(usize),
    Cells(usize),
}

pub(super) struct Stamp {
    pub source: Source,
    /// The pixels that it may touch.
    pub area: Area,
}

impl Stamp {
    fn identity(&self) -> (*const Coverage, [i32; 2], Pixel) {
        match &self.source {
            Source::Footprint { coverage, origin, color } => {
                (Rc::as_ptr(coverage), *origin, *color)
            }
            Source::Lines(layer) => (std::ptr::null(), [*layer as i32, 0], 0),
            Source::Cells(panel) => (std::ptr::null(), [*panel as i32, 1], 0),
        }
    }
}

impl PartialEq for Stamp {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity() && self.area == other.area
    }
}

impl Eq for Stamp {}

impl Hash for Stamp {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

fn identity(figure: Figure) -> [u64; 4] {
    match figure {
        Figure::Path(path) => [0, std::ptr::from_ref(path).addr() as u64, 0, 0],
        Figure::Box { size, radius } => [1, size[0].to_bits(), size[1].to_bits(), radius.to_bits()],
        Figure::Line([x, y]) => [2, x.to_bits(), y.to_bits(), 0],
    }
}

/// How far a figure strays from its origin along either axis.
fn reach(figure: Figure) -> f64 {
    match figure {
        Figure::Path(path) => {
            let bounds = path.bounds();
            bounds.right().max(bounds.bottom()).max(-bounds.left()).max(-bounds.top()).into()
        }
        Figure::Box { size: [x, y], .. } | Figure::Line([x, y]) => x.abs().max(y.abs()),
    }
}

#[derive(PartialEq, Eq, Hash)]
struct Footprint {
    figure: [u64; 4],
    /// Scale, turn and stroke width.
    look: [u64; 3],
    /// The place of the figure's origin, from the footprint's own.
    offset: [u64; 2],
    /// A figure much larger than the frame is cut to it, and so serves one place only.
    is_cut: bool,
}

/// Collects the stamps of one frame after another.
pub(super) struct Stamper {
    frame: Rect,
    footprints: HashMap<Footprint, Rc<Coverage>>,
    weight: usize,
    stamps: Vec<Stamp>,
}

impl Stamper {
    pub fn new(size: [u32; 2]) -> Self {
        Self {
            frame: Area::whole(size).rect(),
            footprints: HashMap::new(),
            weight: 0,
            stamps: Vec::new(),
        }
    }

    /// Hands over the stamps collected so far.
    pub fn take(&mut self) -> Vec<Stamp> {
        if self.weight > CACHE_WEIGHT {
            self.footprints.retain(|_, coverage| Rc::strong_count(coverage) > 1);
            self.weight = 0;
        }
        std::mem::take(&mut self.stamps)
    }

    pub fn add_layer(&mut self, source: Source, area: Area) {
        self.stamps.push(Stamp { source, area });
    }

    pub fn add_text(&mut self, run: &TextRun, window: &Area) {
        let start = run.start();
        for glyph in &run.shaped.glyphs {
            self.add(
                Figure::Path(&glyph.outline),
                start.moved_to(glyph.at),
                0.0,
                run.color,
                window,
            );
        }
    }

    /// Adds `figure`, filled if `stroke` is 0.
    pub fn add(
        &mut self,
        figure: Figure,
        place: Placement,
        stroke: f64,
        color: Color,
        window: &Area,
    ) {
        let reach = (reach(figure) + stroke) * place.scale * std::f64::consts::SQRT_2 + 1.0;
        if window.within(Rect::around(place.origin, 2.0 * reach, 2.0 * reach)).is_empty() {
            return;
        }
        let is_cut = reach > 2.0 * self.frame.width.max(self.frame.height);
        let fine = place.origin.map(|value| (value * SUBPIXELS).round() / SUBPIXELS);
        let origin = fine.map(|value| if is_cut { 0 } else { value.floor() as i32 });
        let offset = [0, 1].map(|axis| fine[axis] - f64::from(origin[axis]));
        let look = [place.scale, place.turn, stroke].map(f64::to_bits);
        let footprint =
            Footprint { figure: identity(figure), look, offset: offset.map(f64::to_bits), is_cut };
        let coverage = self.footprints.entry(footprint).or_insert_with(|| {
            let coverage = outline(figure, Placement { origin: offset, ..place }, stroke)
                .and_then(|path| Coverage::new(&path, is_cut.then_some(self.frame)))
                .unwrap_or_default();
            self.weight += coverage.weight();
            Rc::new(coverage)
        });
        let area = window.within(coverage.bounds(origin));
        if !area.is_empty() {
            let (coverage, color) = (Rc::clone(coverage), pixel::premultiplied(color, 1.0));
            self.stamps.push(Stamp { source: Source::Footprint { coverage, origin, color }, area });
        }
    }
}

/// The path in pixels whose inside is to be filled.
fn outline(figure: Figure, place: Placement, stroke: f64) -> Option<Path> {
    let scale = place.scale as f32;
    let transform = Transform::from_scale(scale, scale)
        .post_rotate(-place.turn as f32)
        .post_translate(place.origin[0] as f32, place.origin[1] as f32);
    let path = within_reach(figure.path()?.transform(transform)?)?;
    if stroke == 0.0 {
        return Some(path);
    }
    path.stroke(
        &Stroke {
            width: (stroke as f32 * scale).min(FARTHEST),
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        },
        1.0,
    )
}

/// `path`, with the points that lie absurdly far outside any picture drawn in.
fn within_reach(path: Path) -> Option<Path> {
    if reach(Figure::Path(&path)) <= FARTHEST.into() {
        return Some(path);
    }
    let near =
        |point: Point| (point.x.clamp(-FARTHEST, FARTHEST), point.y.clamp(-FARTHEST, FARTHEST));
    let mut drawn_in = PathBuilder::new();
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(to) => drawn_in.move_to(near(to).0, near(to).1),
            PathSegment::LineTo(to)
            | PathSegment::QuadTo(_, to)
            | PathSegment::CubicTo(_, _, to) => drawn_in.line_to(near(to).0, near(to).1),
            PathSegment::Close => drawn_in.close(),
        }
    }
    drawn_in.finish()
}
