//! What films of a long path share: its colours, its width, its view, and its markers.

pub(crate) mod camera;
mod view;

use std::str::FromStr;

pub use self::view::View;
use crate::error::{Error, Result, invalid, quoted};
use crate::scene::{Color, ColorKey, Colormap, Point, Rect, Sprite, Theme, Track};

/// Enough to look continuous, and few enough for a GIF's palette.
const COLOR_BANDS: u32 = 37;

/// How the path is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "command", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Style {
    /// A line through the squares
    #[default]
    Line,
    /// A dot on each square
    Scatter,
}

/// The path's colour. Parses from `gradient`, `random` or a CSS colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paint {
    /// By age, from blue to orange.
    #[default]
    Gradient,
    /// One colour, picked anew for each scene, that stands out from the background.
    Random,
    /// This colour.
    Solid(Color),
    /// By age, along this color map.
    Mapped(Colormap),
}

impl FromStr for Paint {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text {
            "gradient" => Ok(Self::Gradient),
            "random" => Ok(Self::Random),
            _ => text.parse().map(Self::Solid).map_err(|_| {
                invalid!(
                    "{} is not gradient, random or a CSS colour such as white or '#3d7bff'",
                    quoted(text)
                )
            }),
        }
    }
}

impl Paint {
    /// What the colours stand for, if they do.
    pub(crate) fn key(self, noun: &str, theme: &Theme) -> Option<ColorKey> {
        let ends = ["first", "last"].map(|end| format!("{end} {noun}"));
        matches!(self, Self::Gradient | Self::Mapped(_))
            .then(|| ColorKey { colors: self.colors(theme), ends })
    }

    pub(crate) fn colors(self, theme: &Theme) -> Vec<Color> {
        match self {
            Self::Gradient => (0..COLOR_BANDS)
                .map(|band| theme.ramp_at(f64::from(band) / f64::from(COLOR_BANDS - 1)))
                .collect(),
            Self::Mapped(colormap) => (0..COLOR_BANDS)
                .map(|band| colormap.get_color(f64::from(band) / f64::from(COLOR_BANDS - 1)))
                .collect(),
            Self::Solid(color) => vec![color],
            Self::Random => {
                let lightness = if theme.dark { 0.68 } else { 0.3 };
                vec![Color(
                    csscolorparser::Color::from_hsla(360.0 * fastrand::f32(), 0.9, lightness, 1.0)
                        .to_rgba8(),
                )]
            }
        }
    }
}

/// A square view of whole squares about `bounds`, with a margin.
pub(crate) fn square_view(bounds: Rect) -> Rect {
    let extent = bounds.width.max(bounds.height);
    let side = extent + 1.0 + 2.0 * ((extent * 3.0 / 100.0).floor() + 1.0);
    let [x, y] = bounds.centre().map(|middle| middle - (side - 1.0) / 2.0);
    Rect::new(x.floor() - 0.5, y.floor() - 0.5, side, side)
}

/// What the width of a path's line depends on, in squares.
pub(crate) struct Weave {
    /// Between the rows and columns that it can reach.
    pub spacing: f64,
    /// The length of a step.
    pub step: f64,
    /// The share of the squares within its bounds that it visits.
    pub density: f64,
    /// The longer side of its bounds.
    pub extent: f64,
}

impl Weave {
    /// Thin enough that lines leave gaps however long the steps are. On light, a thin line looks fainter.
    pub fn weight(&self, style: Style, theme: &Theme) -> f64 {
        let Self { spacing, step, density, extent } = *self;
        // A sparse path has room to be drawn wider than its squares, so that it doesn't fade away.
        if style == Style::Scatter {
            return 0.84 * spacing.max((0.7 / density.sqrt()).min(extent / 200.0));
        }
        let widest = if theme.dark { 0.16 } else { 0.21 } * spacing.max(extent / 90.0);
        widest.min(0.22 * (step / spacing).min(20.0).sqrt() / (step * density))
    }
}

/// A dot on the `start`, and one that rides the trail and is marked as its end while `ended` shows.
pub(crate) fn markers(start: Point, ended: Track<f64>, theme: &Theme) -> [Sprite; 2] {
    let dot =
        |radius: f64, fill: Color, rim: Color| Sprite::circle(radius).fill(fill).stroke(rim, 1.8);
    let head = Sprite::group([
        dot(5.0, theme.text, theme.background),
        dot(7.2, theme.end, theme.text).shown(ended),
    ]);
    [dot(6.0, theme.start, theme.background).at(start).marker(), head.marker().riding_trail()]
}
