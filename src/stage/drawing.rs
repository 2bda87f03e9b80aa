//! The items of a display list, and how sprites become them.

use std::sync::Arc;

use tiny_skia::Path;

use super::cells::CellsView;
use super::lines::LinesView;
use super::{Panel, Stage};
use crate::scene::sprite::{Shape, Text, Words};
use crate::scene::{Align, Color, Curve, Placement, Point, Rect, Sprite};
use crate::text::{CAP_HEIGHT, Shaped, Style};

pub(crate) struct Item<'a> {
    pub drawing: Drawing<'a>,
    /// What it is cut off at, besides the picture's edge.
    pub clip: Option<Rect>,
}

impl Item<'_> {
    /// A layer as it is in a picture that is `factor` times as large.
    pub fn layer_scaled(&self, factor: f64) -> Option<Self> {
        let drawing = match self.drawing {
            Drawing::Lines(view) => Drawing::Lines(view.scaled(factor)),
            Drawing::Cells(mut view) => {
                (view.camera, view.window) =
                    (view.camera.scaled(factor), view.window.scaled(factor, [0.0; 2]));
                Drawing::Cells(view)
            }
            Drawing::Shape { .. } | Drawing::Text(_) => return None,
        };
        Some(Self { drawing, clip: self.clip.map(|clip| clip.scaled(factor, [0.0; 2])) })
    }
}

/// A colour's alpha holds every opacity that bears on it. Strokes have round ends and joins.
pub(crate) enum Drawing<'a> {
    Shape {
        figure: Figure<'a>,
        place: Placement,
        fill: Option<Color>,
        /// With its width in the figure's own units.
        stroke: Option<(Color, f64)>,
    },
    Text(TextRun),
    Lines(LinesView<'a>),
    Cells(CellsView<'a>),
}

/// An outline about an origin.
#[derive(Clone, Copy)]
pub(crate) enum Figure<'a> {
    Path(&'a Path),
    /// A rectangle with its top left corner at the origin.
    Box {
        size: [f64; 2],
        radius: f64,
    },
    /// From the origin to this point.
    Line(Point),
}

impl Figure<'_> {
    pub fn path(self) -> Option<Path> {
        match self {
            Self::Path(path) => Some(path.clone()),
            Self::Box { size, radius } => {
                Curve::default().rounded(Rect::between([0.0; 2], size), radius).finish()
            }
            Self::Line(end) => Curve::starting_at([0.0; 2]).line_to(end).finish(),
        }
    }
}

/// One line of text.
pub(crate) struct TextRun {
    pub shaped: Arc<Shaped>,
    /// From ems, about the point of the baseline that `align` names.
    pub anchor: Placement,
    pub align: Align,
    pub color: Color,
    /// In ems: how wide it may be in a viewer's own font.
    pub most_width: Option<f64>,
}

impl TextRun {
    /// From ems, about the left end of the baseline.
    pub fn start(&self) -> Placement {
        let share = match self.align {
            Align::Left => 0.0,
            Align::Centre => 0.5,
            Align::Right => 1.0,
        };
        self.anchor.moved_to([-share * self.shaped.width, 0.0])
    }

    /// Moves upright text to a pixel's edge, which is what keeps small text sharp.
    pub(super) fn sharpened(mut self) -> Self {
        if self.anchor.turn == 0.0 {
            self.anchor.origin[1] = self.anchor.origin[1].round();
        }
        self
    }
}

impl Drawing<'_> {
    pub fn rect(rect: Rect, radius: f64, color: Color) -> Self {
        let figure = Figure::Box { size: [rect.width, rect.height], radius };
        Self::Shape {
            figure,
            place: Placement::PIXELS.moved_to([rect.x, rect.y]),
            fill: Some(color),
            stroke: None,
        }
    }
}

/// Where sprites are seen from: their panel, if they have one, and the step.
#[derive(Clone, Copy)]
pub(super) struct Viewpoint<'a> {
    pub stage: &'a Stage<'a>,
    pub panel: Option<&'a Panel<'a>>,
    pub step: f64,
}

impl<'a> Viewpoint<'a> {
    /// The size of a marker.
    pub fn unit(self) -> f64 {
        self.panel.map_or(self.stage.layout.unit, |panel| panel.unit)
    }

    /// Where a sprite's origin lies in its parent.
    pub fn position(self, sprite: &Sprite) -> Point {
        let ridden =
            self.panel.and_then(|panel| panel.scene.trail.as_ref()).filter(|_| sprite.rides_trail);
        ridden.map_or_else(|| sprite.position.at(self.step), |trail| trail.head_at(self.step))
    }

    /// Adds the drawings of `sprites` and of all below them.
    pub fn flatten(
        self,
        sprites: &'a [Sprite],
        parent: Placement,
        opacity: f64,
        add: &mut impl FnMut(Drawing<'a>),
    ) {
        let is_camera_still =
            self.panel.is_some_and(|panel| !panel.scene.camera.moves_at(self.step));
        for sprite in sprites {
            let opacity = opacity * sprite.opacity.at(self.step).min(1.0);
            if opacity <= 0.0 {
                continue;
            }
            let mut place = Placement {
                scale: if sprite.marker { self.unit() } else { parent.scale },
                turn: parent.turn + sprite.turn.at(self.step),
                origin: parent.apply(self.position(sprite)),
            };
            if sprite.position.changes() && is_camera_still {
                // A piece that slides by whole pixels keeps its footprint, and costs an encoder little.
                let [now, rest] = [place.origin, parent.apply(sprite.position.at(f64::MIN))];
                place.origin = [0, 1].map(|axis| rest[axis] + (now[axis] - rest[axis]).round());
            }
            match self.drawing(sprite, place, opacity) {
                Some(Drawing::Text(run)) => add(Drawing::Text(run.sharpened())),
                Some(drawing) => add(drawing),
                None => self.flatten(sprite.children(), place, opacity, add),
            }
        }
    }

    /// Nothing for a group.
    pub fn drawing(
        self,
        sprite: &'a Sprite,
        place: Placement,
        opacity: f64,
    ) -> Option<Drawing<'a>> {
        match &sprite.shape {
            Shape::Path(path) => Some(Drawing::Shape {
                figure: Figure::Path(path),
                place,
                fill: sprite.fill.map(|color| color.faded(opacity)),
                stroke: sprite
                    .stroke
                    .filter(|stroke| stroke.1 > 0.0)
                    .map(|(color, width)| (color.faded(opacity), width)),
            }),
            Shape::Text(text) => {
                let color = sprite.fill.unwrap_or(self.stage.scene.theme.text);
                Some(Drawing::Text(self.text(text, place, color.faded(opacity))))
            }
            Shape::Group(_) | Shape::Malformed => None,
        }
    }

    pub fn text(self, text: &Text, place: Placement, color: Color) -> TextRun {
        let Stage { scene, font, .. } = self.stage;
        let style = Style { bold: text.bold, tabular: false };
        let counting = |words: &str| {
            let filled = scene.filled_in(words, self.step);
            font.shape(&filled, Style { tabular: filled != words, ..style })
        };
        let shaped = match &text.words {
            Words::Fixed(words) => font.shape(words, style),
            Words::Caption if scene.caption_counts => counting(scene.caption.held(self.step)),
            Words::Caption => font.shape(scene.caption.held(self.step), style),
            Words::Changing(words) => counting(words.held(self.step)),
        };
        let size = text.most_width.map_or(text.size, |most| text.size.min(most / shaped.width));
        let anchor =
            Placement { scale: place.scale * size, ..place }.moved_to([0.0, CAP_HEIGHT / 2.0]);
        TextRun {
            shaped,
            anchor,
            align: text.align,
            color,
            most_width: text.most_width.map(|most| most / size),
        }
    }
}
