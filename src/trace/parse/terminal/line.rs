//! A line of styled text, as the later stages see it.

use avt::Pen;
use avt::ansi::SgrOp;

use crate::scene::Color;
use crate::trace::parse::logging::measure_log_prefix;

/// Black, red, green, yellow, blue, magenta, cyan and white, then their bright variants.
const BASIC_COLORS: [u32; 16] = [
    0x2b303b, 0xe5484d, 0x30b56a, 0xe2b93b, 0x4a7dff, 0xb561e0, 0x2bb8cf, 0xc9d0db, 0x6b7484,
    0xff6b6b, 0x5ce08f, 0xffdc5e, 0x7aa2ff, 0xd98cff, 0x5fe0f0, 0xffffff,
];

/// These stand for the weight of uncolored text. No real color has their alpha.
pub(crate) const BOLD: Color = Color([0, 0, 0, 1]);
pub(crate) const DIM: Color = Color([0, 0, 0, 2]);

/// The terminal attributes of a character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Style {
    foreground: Option<Color>,
    background: Option<Color>,
    is_inverse: bool,
    /// [`BOLD`] or [`DIM`].
    weight: Option<Color>,
}

impl Style {
    pub(super) fn apply_operation(&mut self, operation: SgrOp) {
        match operation {
            SgrOp::Reset => *self = Self::default(),
            SgrOp::SetBoldIntensity => self.weight = Some(BOLD),
            SgrOp::SetFaintIntensity => self.weight = Some(DIM),
            SgrOp::ResetIntensity => self.weight = None,
            SgrOp::SetInverse => self.is_inverse = true,
            SgrOp::ResetInverse => self.is_inverse = false,
            SgrOp::SetForegroundColor(color) => self.foreground = Some(convert_color(color)),
            SgrOp::ResetForegroundColor => self.foreground = None,
            SgrOp::SetBackgroundColor(color) => self.background = Some(convert_color(color)),
            SgrOp::ResetBackgroundColor => self.background = None,
            _ => {}
        }
    }

    /// The color of the cell's area. It is the only color that a space shows.
    pub fn get_fill_color(self) -> Option<Color> {
        let default_foreground = Color::hex(BASIC_COLORS[7]);
        if self.is_inverse { self.foreground.or(Some(default_foreground)) } else { self.background }
    }

    /// The color that identifies a cell with this `label`.
    pub fn get_cell_color(self, label: &str) -> Option<Color> {
        self.get_fill_color()
            .or(self.foreground.or(self.weight).filter(|_| !label.trim().is_empty()))
    }
}

impl From<&Pen> for Style {
    fn from(pen: &Pen) -> Self {
        Self {
            foreground: pen.foreground().map(convert_color),
            background: pen.background().map(convert_color),
            is_inverse: pen.is_inverse(),
            weight: pen.is_bold().then_some(BOLD).or(pen.is_faint().then_some(DIM)),
        }
    }
}

/// xterm's 256 colors are the basic ones, a cube with six levels per channel, and 24 grays.
fn convert_color(color: avt::Color) -> Color {
    let get_level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    match color {
        avt::Color::RGB(rgb) => Color([rgb.r, rgb.g, rgb.b, 255]),
        avt::Color::Indexed(index @ ..16) => Color::hex(BASIC_COLORS[usize::from(index)]),
        avt::Color::Indexed(index @ 16..232) => {
            let [red, green, blue] = [36, 6, 1].map(|unit| get_level((index - 16) / unit % 6));
            Color([red, green, blue, 255])
        }
        avt::Color::Indexed(index) => Color::hex(0x01_0101 * (8 + 10 * u32::from(index - 232))),
    }
}

/// Text without escape sequences. It contains newlines only if a literal spans input lines.
#[derive(Clone, Debug, Default)]
pub(crate) struct Line {
    /// The input line on which it starts, from 1.
    pub number: usize,
    pub text: String,
    /// The byte offset at which each style starts. Empty for plain text.
    pub(super) styles: Vec<(usize, Style)>,
    /// Whether the screen was cleared, or the cursor moved back, just before it.
    pub starts_frame: bool,
    /// Whether a logger's prefix was removed from it.
    pub is_logged: bool,
    /// Whether the input ends inside it, so that it may be truncated.
    pub is_unterminated: bool,
}

impl Line {
    pub fn new(number: usize, text: impl Into<String>) -> Self {
        Self { number, text: text.into(), ..Self::default() }
    }

    pub fn has_styles(&self) -> bool {
        !self.styles.is_empty()
    }

    /// Whether a terminal would show nothing on this line.
    pub fn is_blank(&self) -> bool {
        self.text.trim_start().is_empty()
            && self.styles.iter().all(|(_, style)| style.get_fill_color().is_none())
    }

    /// The byte offset of `slice`, if it is a part of this line's text.
    pub fn find_offset(&self, slice: &str) -> Option<usize> {
        let offset = slice.as_ptr().addr().checked_sub(self.text.as_ptr().addr())?;
        (offset + slice.len() <= self.text.len()).then_some(offset)
    }

    /// The style at the start of `slice`; the default style if it is no part of this line.
    pub fn get_style(&self, slice: &str) -> Style {
        self.find_offset(slice).map_or_else(Style::default, |offset| self.get_style_at(offset))
    }

    fn get_style_at(&self, offset: usize) -> Style {
        let run_count = self.styles.partition_point(|&(start, _)| start <= offset);
        run_count.checked_sub(1).map_or_else(Style::default, |index| self.styles[index].1)
    }

    pub fn push_text(&mut self, text: &str, style: Style) {
        let current = self.styles.last().map_or_else(Style::default, |&(_, style)| style);
        if style != current && !text.is_empty() {
            self.styles.push((self.text.len(), style));
        }
        self.text += text;
    }

    pub fn append(&mut self, other: &Self) {
        let (mut start, mut style) = (0, Style::default());
        for &(end, next_style) in &other.styles {
            self.push_text(&other.text[start..end], style);
            (start, style) = (end, next_style);
        }
        self.push_text(&other.text[start..], style);
        self.is_unterminated = other.is_unterminated;
    }

    /// Removes a logger's prefix, and the source location that rich adds at the end.
    #[inline]
    pub(super) fn strip_log_prefix(&mut self) {
        let Some(length) = measure_log_prefix(&self.text) else { return };
        let location =
            self.text[length..].rsplit_once("  ").filter(|(_, last)| last.contains(".py:"));
        self.split_off(location.map_or(self.text.len(), |(message, _)| length + message.len()));
        self.text.drain(..length);
        self.styles.iter_mut().for_each(|(start, _)| *start = start.saturating_sub(length));
        self.is_logged = true;
    }

    /// Removes and returns the text from byte `offset` on, without its styles.
    pub(super) fn split_off(&mut self, offset: usize) -> Self {
        self.styles.retain(|&(start, _)| start < offset);
        Self::new(self.number, self.text.split_off(offset))
    }
}
