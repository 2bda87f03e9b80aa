//! The things in a picture: shapes, text, and groups of them.

use std::sync::Arc;

use tiny_skia::{Path, StrokeDash, Transform};

use super::{Color, Curve, Point, Rect, Track};
use crate::text::{Font, Style};

/// Which part of a text stands at its sprite's position. Up and down, text is always centred.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Align {
    /// Its left end.
    Left,
    /// Its middle.
    Centre,
    /// Its right end.
    Right,
}

#[derive(Clone, Debug)]
pub(crate) enum Words {
    /// Shown as typed.
    Fixed(String),
    /// In these, `{step}` stands for the counter.
    Changing(Track<String>),
    /// The scene's caption, which may be too long a track to copy.
    Caption,
}

#[derive(Clone, Debug)]
pub(crate) struct Text {
    pub words: Words,
    pub size: f64,
    pub bold: bool,
    pub align: Align,
    /// A wider line is set smaller.
    pub most_width: Option<f64>,
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Group(Vec<Sprite>),
    /// Clones share it, and so share their footprint in the painter.
    Path(Arc<Path>),
    Text(Text),
    /// A shape that was given a number such as NaN. Writing the scene then fails.
    Malformed,
}

/// A shape, a text or a group, with the tracks that move it.
#[derive(Clone, Debug)]
pub struct Sprite {
    /// Where its origin lies in its parent.
    pub position: Track<[f64; 2]>,
    /// Degrees anticlockwise about its origin; not wrapped, so 720 is two turns.
    pub turn: Track<f64>,
    /// From 0, unseen, to 1.
    pub opacity: Track<f64>,
    pub(crate) shape: Shape,
    pub(crate) fill: Option<Color>,
    pub(crate) stroke: Option<(Color, f64)>,
    pub(crate) marker: bool,
    pub(crate) rides_trail: bool,
}

impl Sprite {
    fn new(shape: Shape) -> Self {
        let (position, turn, opacity) = (Track::new([0.0; 2]), Track::new(0.0), Track::new(1.0));
        Self {
            position,
            turn,
            opacity,
            shape,
            fill: None,
            stroke: None,
            marker: false,
            rides_trail: false,
        }
    }

    fn path(path: Option<Path>) -> Self {
        Self::new(path.map_or(Shape::Group(Vec::new()), |path| Shape::Path(path.into())))
    }

    pub(crate) fn words(words: Words, size: f64, align: Align) -> Self {
        Self::new(Shape::Text(Text { words, size, bold: false, align, most_width: None }))
    }

    /// Any outline of lines and curves.
    pub fn curve(curve: Curve) -> Self {
        if curve.is_malformed() { Self::new(Shape::Malformed) } else { Self::path(curve.finish()) }
    }

    /// Sprites that move as one. Later ones lie on top.
    pub fn group(children: impl IntoIterator<Item = Sprite>) -> Self {
        Self::new(Shape::Group(children.into_iter().collect()))
    }

    /// A rectangle with rounded corners.
    pub fn rect(rect: Rect, radius: f64) -> Self {
        Self::rects([rect], radius)
    }

    /// Many rectangles as one shape, with no seams where they touch.
    pub fn rects(rects: impl IntoIterator<Item = Rect>, radius: f64) -> Self {
        Self::curve(rects.into_iter().fold(Curve::default(), |all, rect| all.rounded(rect, radius)))
    }

    /// A circle about the origin.
    pub fn circle(radius: f64) -> Self {
        Self::curve(Curve::default().circle(radius))
    }

    /// Open lines, each through its points.
    pub fn lines<Line: AsRef<[Point]>>(lines: impl IntoIterator<Item = Line>) -> Self {
        Self::curve(
            lines.into_iter().fold(Curve::default(), |all, line| all.through(line.as_ref())),
        )
    }

    /// A closed figure through `corners`.
    pub fn polygon(corners: &[Point]) -> Self {
        Self::curve(Curve::default().through(corners).close())
    }

    /// A symbol such as '♞' as a shape about the origin, so that it needs no font in a browser.
    pub fn symbol(character: char, height: f64) -> Self {
        let shaped = Font::default().shape(&character.to_string(), Style::PLAIN);
        let Some(glyph) = shaped.glyphs.first().filter(|_| shaped.missing.is_empty()) else {
            return Self::text(character, height, Align::Centre);
        };
        let bounds = glyph.outline.bounds();
        let scale = height as f32 / bounds.height();
        let (x, y) = (bounds.x() + bounds.width() / 2.0, bounds.y() + bounds.height() / 2.0);
        let centred = Transform::from_translate(-x, -y).post_scale(scale, scale);
        let path =
            Path::clone(&glyph.outline).transform(centred).filter(|_| super::is_usable(height));
        path.map_or(Self::new(Shape::Malformed), |path| Self::path(Some(path)))
    }

    /// One line of text, shown as given.
    pub fn text(content: impl Into<String>, size: f64, align: Align) -> Self {
        Self::words(Words::Fixed(content.into()), size, align)
    }

    /// One line of text that changes. In it, `{step}` stands for the counter, and `{square}` for the
    /// number that the scene's trail has reached.
    pub fn changing_text(content: Track<String>, size: f64, align: Align) -> Self {
        Self::words(Words::Changing(content), size, align)
    }

    /// Sets a text smaller wherever it would be wider than `width`.
    pub fn fitting(mut self, width: f64) -> Self {
        if let Shape::Text(text) = &mut self.shape {
            text.most_width = Some(width);
        }
        self
    }

    /// Sets a text in bold.
    pub fn bold(mut self) -> Self {
        if let Shape::Text(text) = &mut self.shape {
            text.bold = true;
        }
        self
    }

    /// Fills a shape or a text.
    pub fn fill(self, color: Color) -> Self {
        Self { fill: Some(color), ..self }
    }

    /// Outlines a shape, with round joins and ends.
    pub fn stroke(self, color: Color, width: f64) -> Self {
        Self { stroke: Some((color, width)), ..self }
    }

    /// Cuts a shape's outline into dashes and gaps of `length`, for a stroke.
    pub fn dashed(mut self, length: f64) -> Self {
        if let Shape::Path(path) = &self.shape {
            // The curves' pieces are found to within a pixel of a picture of this scale.
            let scale = (8.0 / length) as f32;
            let dash = StrokeDash::new(vec![length as f32; 2], 0.0);
            let dashes = dash.and_then(|dash| path.dash(&dash, scale));
            self.shape = Self::path(dashes).shape;
        }
        self
    }

    /// Puts the origin at `position`, until that track gains keys.
    pub fn at(self, position: [f64; 2]) -> Self {
        Self { position: Track::new(position), ..self }
    }

    /// Turns it anticlockwise, until that track gains keys.
    pub fn turned(self, degrees: f64) -> Self {
        Self { turn: Track::new(degrees), ..self }
    }

    /// Gives it this opacity track.
    pub fn shown(self, opacity: Track<f64>) -> Self {
        Self { opacity, ..self }
    }

    /// Keeps its size whatever the camera does: it is measured in pixels of a picture 720 high.
    /// For a sprite at the top of a scene.
    pub fn marker(self) -> Self {
        Self { marker: true, ..self }
    }

    /// Moves it with the head of the scene's trail. For a sprite at the top of a scene.
    pub fn riding_trail(self) -> Self {
        Self { rides_trail: true, ..self }
    }

    /// The same sprite, with all that it draws under one more opacity track.
    pub(crate) fn with_contents_shown(self, opacity: Track<f64>) -> Self {
        let contents = Self { fill: self.fill, stroke: self.stroke, ..Self::new(self.shape) };
        Self { shape: Shape::Group(vec![contents.shown(opacity)]), ..self }
    }

    pub(crate) fn children(&self) -> &[Sprite] {
        if let Shape::Group(children) = &self.shape { children } else { &[] }
    }
}
