//! Colours, and the two themes.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use crate::error::{Error, invalid, quoted};

/// Red, green, blue and alpha in sRGB. Parses from any CSS colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 4]);

impl Color {
    /// The opaque colour `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue, 255])
    }

    /// The colour that lies `share` of the way to `other`.
    pub fn mix(self, other: Self, share: f64) -> Self {
        Self(std::array::from_fn(|channel| {
            (f64::from(self.0[channel]) * (1.0 - share) + f64::from(other.0[channel]) * share)
                .round() as u8
        }))
    }

    /// The WCAG contrast ratio, from 1 to 21.
    pub fn contrast(self, other: Self) -> f32 {
        let [one, two] = [self, other].map(|Self([red, green, blue, _])| {
            let [red, green, blue, _] =
                csscolorparser::Color::from_rgba8(red, green, blue, 255).to_linear_rgba();
            0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
        });
        one.max(two) / one.min(two)
    }

    /// Near black or white, whichever reads better on this colour.
    pub fn ink_on(self) -> Self {
        let [dark, light] = [Theme::DARK.background, Self::hex(0xffffff)];
        if self.contrast(dark) > self.contrast(light) { dark } else { light }
    }

    /// The same colour with its alpha multiplied by `opacity`.
    pub fn faded(self, opacity: f64) -> Self {
        let Self([red, green, blue, alpha]) = self;
        Self([red, green, blue, (f64::from(alpha) * opacity + 0.5) as u8])
    }

    /// Whether nothing shows through it.
    pub fn is_opaque(self) -> bool {
        self.0[3] == 255
    }
}

impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        csscolorparser::parse(text).map(|color| Self(color.to_rgba8())).map_err(|_| {
            invalid!("{} is no CSS colour; try white, '#3d7bff' or 'rgb(0 128 255)'", quoted(text))
        })
    }
}

impl fmt::Display for Color {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let channels = if self.is_opaque() { &self.0[..3] } else { &self.0 };
        out.write_str("#")?;
        channels.iter().try_for_each(|channel| write!(out, "{channel:02x}"))
    }
}

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The colours that every scene shares.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Theme {
    /// Behind everything. Always opaque.
    pub background: Color,
    /// Boards and boxes.
    pub panel: Color,
    /// Squares on a panel.
    pub cell: Color,
    /// Titles and captions.
    pub text: Color,
    /// Counters and ticks.
    pub muted: Color,
    /// The progress bar, and whatever is picked out.
    pub accent: Color,
    /// Where a path begins.
    pub start: Color,
    /// Where a path ends.
    pub end: Color,
    /// Blue, cyan, green, yellow and orange: a trail from old to new.
    pub ramp: [Color; 5],
    /// Whether the background is the dark side.
    pub dark: bool,
    /// Leaves the background out of the formats that can.
    pub transparent: bool,
}

impl Theme {
    /// Light on dark; the default.
    pub const DARK: Self = Self {
        background: Color::hex(0x0f1218),
        panel: Color::hex(0x1a1f29),
        cell: Color::hex(0x232a37),
        text: Color::hex(0xeef1f6),
        muted: Color::hex(0x8d97a8),
        accent: Color::hex(0xffb454),
        start: Color::hex(0x3ddc84),
        end: Color::hex(0xff4d4f),
        ramp: [
            Color::hex(0x4474ff),
            Color::hex(0x2cc8ee),
            Color::hex(0x5cf0a0),
            Color::hex(0xffe066),
            Color::hex(0xff8452),
        ],
        dark: true,
        transparent: false,
    };

    /// Dark on light.
    pub const LIGHT: Self = Self {
        background: Color::hex(0xfbfcfe),
        panel: Color::hex(0xe9edf3),
        cell: Color::hex(0xd9dfe9),
        text: Color::hex(0x161b24),
        muted: Color::hex(0x535d6e),
        accent: Color::hex(0xb45f06),
        start: Color::hex(0x128a48),
        end: Color::hex(0xd4232b),
        ramp: [
            Color::hex(0x2149d6),
            Color::hex(0x0787ab),
            Color::hex(0x16914c),
            Color::hex(0xa98600),
            Color::hex(0xd9480f),
        ],
        dark: false,
        transparent: false,
    };

    /// For printing: the light theme on white, which takes no ink.
    pub const PAPER: Self = Self { background: Color::hex(0xffffff), ..Self::LIGHT };

    /// The theme whose text reads best on `background`, with that background.
    pub fn suiting(background: Color) -> Self {
        let prefers_light =
            background.contrast(Self::LIGHT.text) > background.contrast(Self::DARK.text);
        if prefers_light && background.is_opaque() { Self::LIGHT } else { Self::DARK }
            .on(background)
    }

    /// This theme on another background. One that is not opaque stands for `transparent`.
    pub fn on(self, background: Color) -> Self {
        if !background.is_opaque() {
            return Self { transparent: true, ..self };
        }
        // On a mid-tone background, grey text would vanish.
        let muted = (0..=10)
            .map(|tenths| self.muted.mix(self.text, f64::from(tenths) / 10.0))
            .find(|muted| muted.contrast(background) >= 4.5)
            .unwrap_or(self.text);
        let [panel, cell] = [0.06, 0.11].map(|share| background.mix(self.text, share));
        Self { background, panel, cell, muted, ..self }
    }

    /// The outline of a moving piece, and the player's buttons: the accent if it is not the theme's
    /// own, and else the color of text.
    pub(crate) fn get_highlight_color(&self) -> Color {
        if [Self::DARK.accent, Self::LIGHT.accent].contains(&self.accent) {
            self.text
        } else {
            self.accent
        }
    }

    /// The color of walls, pegs and other fixed parts.
    pub(crate) fn get_wall_color(&self) -> Color {
        self.muted.mix(self.panel, if self.dark { 0.56 } else { 0.25 })
    }

    /// The ramp's colour at `share`, from 0 to 1.
    pub fn ramp_at(&self, share: f64) -> Color {
        let place = share.clamp(0.0, 1.0) * 4.0;
        let stop = (place as usize).min(3);
        self.ramp[stop].mix(self.ramp[stop + 1], place - stop as f64)
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self::DARK
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_ink_stands_out_from_its_background() {
        for theme in [Theme::DARK, Theme::LIGHT] {
            let ramp = (0..=20).map(|stop| theme.ramp_at(f64::from(stop) / 20.0));
            for ink in ramp.chain([theme.accent, theme.start, theme.end]) {
                assert!(ink.contrast(theme.background) >= 3.0, "{ink} on {}", theme.background);
            }
            assert!(theme.muted.contrast(theme.cell) >= 4.5);
        }
    }

    #[test]
    fn a_background_picks_its_theme() {
        let dark = |name: &str| Theme::suiting(name.parse().unwrap()).dark;
        assert_eq!(["white", "ivory", "navy", "transparent"].map(dark), [false, false, true, true]);
    }
}
