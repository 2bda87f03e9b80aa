//! Maps values to colors, and draws the color bar.

use std::str::FromStr;

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

use crate::error::{Error, Result, invalid, quoted};
use crate::scene::{Align, Color, Colormap, Rect, Sprite, Theme};

/// The number of different colors. With the theme's and the edges of text, they fit a GIF's palette.
pub(super) const LEVEL_COUNT: usize = 176;
const MAX_TICK_COUNT: usize = 6;

/// The values at the two ends of a color map. Parses from `MIN..MAX`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ValueRange {
    pub(super) min: f64,
    pub(super) max: f64,
}

impl FromStr for ValueRange {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parse_end =
            |text: &str| text.trim().parse::<f64>().ok().filter(|it| (*it as f32).is_finite());
        let ends = text.split_once("..").and_then(|(min, max)| parse_end(min).zip(parse_end(max)));
        let range = ends.filter(|(min, max)| min < max).map(|(min, max)| Self { min, max });
        range.ok_or_else(|| {
            invalid!(
                "{} is no range; pass MIN..MAX with MIN below MAX, such as -1..1",
                quoted(text)
            )
        })
    }
}

impl ValueRange {
    /// The range of the finite ones among `values`, if there are any.
    pub(super) fn from_values(values: impl Iterator<Item = f64>) -> Option<Self> {
        let ranges =
            values.filter(|value| value.is_finite()).map(|value| Self { min: value, max: value });
        ranges.reduce(|one, two| Self { min: one.min.min(two.min), max: one.max.max(two.max) })
    }

    /// Where `value` lies, from 0 to 1.
    pub(super) fn get_share(self, value: f64) -> f64 {
        if self.max > self.min {
            ((value - self.min) / (self.max - self.min)).clamp(0.0, 1.0)
        } else {
            0.5
        }
    }

    pub(super) fn get_magnitude(self) -> f64 {
        self.min.abs().max(self.max.abs())
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct ColorScale {
    colormap: Colormap,
    /// The values at the ends of the color map.
    range: ValueRange,
    /// The values that the color bar shows.
    shown_range: ValueRange,
}

impl ColorScale {
    /// By default, values of both signs get a diverging map with 0 in its middle.
    pub fn new(values: ValueRange, colormap: Option<Colormap>, range: Option<ValueRange>) -> Self {
        let shown_range = range.unwrap_or(values);
        let is_diverging = colormap.is_none() && shown_range.min < 0.0 && shown_range.max > 0.0;
        let magnitude = values.get_magnitude();
        let default_range =
            if is_diverging { ValueRange { min: -magnitude, max: magnitude } } else { values };
        let colormap =
            colormap.unwrap_or(if is_diverging { Colormap::DIVERGING } else { Colormap::VIRIDIS });
        Self { colormap, range: range.unwrap_or(default_range), shown_range }
    }

    #[inline]
    pub fn get_level(&self, value: f64) -> usize {
        (self.range.get_share(value) * (LEVEL_COUNT - 1) as f64 + 0.5) as usize
    }

    pub fn get_color(&self, level: usize) -> Color {
        self.colormap.get_color(level as f64 / (LEVEL_COUNT - 1) as f64)
    }

    /// The values that have the color of `level`.
    pub fn describe_level(&self, level: usize) -> String {
        let ValueRange { min, max } = self.range;
        let value = format_value(min + (max - min) * level as f64 / (LEVEL_COUNT - 1) as f64, 3);
        match level {
            0 => format!("about {value} or less"),
            _ if level == LEVEL_COUNT - 1 => format!("about {value} or more"),
            _ => format!("about {value}"),
        }
    }

    /// The bar to the right of `board`, and the area that both take.
    pub fn draw_color_bar(&self, board: Rect, theme: &Theme) -> (Vec<Sprite>, Rect) {
        let height = board.height.max(0.4 * board.width);
        let bar = Rect::new(
            board.right() + 0.035 * height,
            board.centre()[1] - height / 2.0,
            0.035 * height,
            height,
        );
        let ValueRange { min, max } = self.shown_range;
        let levels = self.get_level(min)..self.get_level(max) + 1;
        let get_top = |index: usize| {
            bar.bottom() - height * index.min(levels.len()) as f64 / levels.len() as f64
        };
        let bands = levels.clone().enumerate().map(|(index, level)| {
            // Each continues under the next ones, since bands that only touch show seams.
            let band = Rect::between([bar.x, get_top(index + 3)], [bar.right(), get_top(index)]);
            Sprite::rect(band, 0.0).fill(self.get_color(level))
        });

        let is_resolved = max - min > 1e-9 * self.shown_range.get_magnitude();
        let ticks = if is_resolved {
            RangedCoordf64::from(min..max).key_points(MAX_TICK_COUNT)
        } else {
            vec![min]
        };
        let (text_size, texts) = (
            0.034 * height.max(board.width).min(1.5 * height),
            ticks.iter().map(|&tick| format_value(tick, 6)),
        );
        let text_width =
            0.62 * text_size * texts.clone().map(|text| text.len()).max().unwrap_or(0) as f64;
        let text_x = bar.right() + 0.45 * text_size;
        let labels = ticks.iter().zip(texts).map(|(&tick, text)| {
            let y = bar.bottom() - height * self.shown_range.get_share(tick);
            let y = y.clamp(bar.y + 0.45 * text_size, bar.bottom() - 0.45 * text_size);
            Sprite::text(text.replace('-', "−"), text_size, Align::Left)
                .fill(theme.muted)
                .at([text_x, y])
        });
        (
            bands.chain(labels).collect(),
            board.joined(Rect { width: text_x + text_width - bar.x, ..bar }),
        )
    }
}

/// `value` with at most `digit_count` significant digits, and no trailing zeros.
pub(in crate::trace) fn format_value(value: f64, digit_count: usize) -> String {
    let rounded: f64 = format!("{value:.*e}", digit_count - 1).parse().unwrap_or(value);
    if rounded == 0.0 || !rounded.is_finite() || (1e-4..1e7).contains(&rounded.abs()) {
        format!("{}", rounded + 0.0)
    } else {
        format!("{rounded:e}")
    }
}
