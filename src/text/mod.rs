//! Text in any script: fonts, shaping and line breaks. Nothing else here knows a font.

mod outline;
mod shaper;

use std::fmt;
use std::io::{self, Read};
use std::sync::{Arc, LazyLock, Mutex, PoisonError, RwLock};

use hashbrown::HashMap;
use tiny_skia::Path;

use self::shaper::Shaper;
use crate::error::{Result, invalid};

/// The height of a capital, in ems. Text is centred on its capitals.
pub(crate) const CAP_HEIGHT: f64 = 0.727;
/// A counter makes a new line for each frame, so the oldest must go at some point.
const MOST_KEPT_LINES: usize = 4096;

/// Whether no picture can hold it: a control character, or one that XML forbids.
pub(crate) fn is_unfit(character: char) -> bool {
    character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}')
}

/// How a line is set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Style {
    pub bold: bool,
    /// Digits of equal width, so that a number that counts doesn't jitter.
    pub tabular: bool,
}

impl Style {
    pub const BOLD: Self = Self { bold: true, tabular: false };
    pub const PLAIN: Self = Self { bold: false, tabular: false };
}

/// One line of text, shaped. Lengths are in ems, from the left end of the baseline.
#[derive(Debug)]
pub(crate) struct Shaped {
    pub text: String,
    pub style: Style,
    pub width: f64,
    /// In the order in which they are seen. A space has none.
    pub glyphs: Vec<Glyph>,
    /// The characters that no font has.
    pub missing: Vec<char>,
}

#[derive(Debug)]
pub(crate) struct Glyph {
    /// Shared by all its uses, and kept for as long as the font.
    pub outline: Arc<Path>,
    pub at: [f64; 2],
}

/// The fonts that text is set in: your own if you give one, then Inter, then the system's.
/// A clone shares what has been shaped.
#[derive(Clone)]
pub struct Font(Arc<Fonts>);

struct Fonts {
    own_family: Option<String>,
    shaper: Mutex<Shaper>,
    /// For each style.
    kept: RwLock<[HashMap<String, Arc<Shaped>>; 4]>,
}

impl Default for Font {
    fn default() -> Self {
        static BUILT_IN: LazyLock<Font> = LazyLock::new(|| Font::with(Shaper::new(), None));
        BUILT_IN.clone()
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("Font").field(&self.0.own_family).finish()
    }
}

impl Font {
    fn with(shaper: Shaper, own_family: Option<String>) -> Self {
        Self(Arc::new(Fonts { own_family, shaper: Mutex::new(shaper), kept: RwLock::default() }))
    }

    /// Puts the TrueType or OpenType font in this file first.
    pub fn open(path: impl AsRef<std::path::Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::load(path, path.metadata().map(|it| it.is_file()), || std::fs::File::open(path))
    }

    /// As [`Self::open`], where `open` opens `path` and `is_file` says whether it is a regular file.
    pub(crate) fn load<R: Read>(
        path: &std::path::Path,
        is_file: io::Result<bool>,
        open: impl FnOnce() -> io::Result<R>,
    ) -> Result<Self> {
        let to_error = |reason: &dyn fmt::Display| {
            invalid!([Font], "cannot use the font {}: {reason}", path.display())
        };
        // A device may never end.
        if !is_file.map_err(|error| to_error(&error))? {
            return Err(to_error(&"it is no file"));
        }
        let (mut shaper, mut bytes) = (Shaper::new(), Vec::new());
        open()
            .and_then(|mut file| file.read_to_end(&mut bytes))
            .map_err(|error| to_error(&error))?;
        let family = shaper.put_first(bytes);
        let family =
            family.ok_or_else(|| to_error(&"it is no TrueType or OpenType font with outlines"))?;
        Ok(Self::with(shaper, Some(family)))
    }

    /// A value for CSS's `font-family`, for text that a viewer sets itself.
    pub(crate) fn css_families(&self) -> String {
        let is_plain = |character: &char| character.is_alphanumeric() || " -".contains(*character);
        let own =
            self.0.own_family.iter().map(|name| name.chars().filter(is_plain).collect::<String>());
        own.map(|name| format!("'{name}',")).collect::<String>() + "Inter,system-ui,sans-serif"
    }

    pub(crate) fn shape(&self, text: &str, style: Style) -> Arc<Shaped> {
        let slot = 2 * usize::from(style.bold) + usize::from(style.tabular);
        if let Some(line) =
            self.0.kept.read().unwrap_or_else(PoisonError::into_inner)[slot].get(text)
        {
            return Arc::clone(line);
        }
        let line = Arc::new(self.shaper().shape(text, style));
        let kept = &mut self.0.kept.write().unwrap_or_else(PoisonError::into_inner)[slot];
        if kept.len() == MOST_KEPT_LINES {
            kept.clear();
        }
        kept.insert(text.into(), Arc::clone(&line));
        line
    }

    /// Breaks `text` into lines of at most `ems`, and inside a word only if that is wider.
    pub(crate) fn wrap(&self, text: &str, style: Style, ems: f64) -> Vec<String> {
        if self.shape(text, style).width <= ems {
            return vec![text.into()];
        }
        self.shaper().wrap(text, style, ems)
    }

    fn shaper(&self) -> std::sync::MutexGuard<'_, Shaper> {
        self.0.shaper.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn width(text: &str) -> f64 {
        Font::default().shape(text, Style::BOLD).width
    }

    #[test]
    fn pairs_are_kerned_and_a_counter_keeps_its_width() {
        assert!(width("AV") < width("A") + width("V") - 0.03);
        let counter =
            |text| Font::default().shape(text, Style { bold: false, tabular: true }).width;
        assert!((counter("Move 11") - counter("Move 40")).abs() < 1e-6);
    }

    #[test]
    fn a_character_that_no_font_has_is_told() {
        assert_eq!(
            Font::default().shape("a \u{10fffd} ♞ \u{200f}", Style::PLAIN).missing,
            ['\u{10fffd}']
        );
    }
}
