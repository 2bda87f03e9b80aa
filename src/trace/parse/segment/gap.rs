//! What lies between two rows.

use crate::trace::parse::item::Item;

/// More blank lines or rules than this count as this many.
const MAX_COUNT: u8 = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(in crate::trace::parse) struct Gap {
    pub has_text: bool,
    pub has_frame_start: bool,
    pub has_bracket: bool,
    pub rule_count: u8,
    pub blank_count: u8,
}

impl Gap {
    pub const BRACKET: Self = Self {
        has_text: false,
        has_frame_start: false,
        has_bracket: true,
        rule_count: 0,
        blank_count: 0,
    };

    pub fn add_item(&mut self, item: &Item) {
        match item {
            Item::Blank => self.blank_count = MAX_COUNT.min(self.blank_count + 1),
            Item::Rule => self.rule_count = MAX_COUNT.min(self.rule_count + 1),
            Item::FrameStart => self.has_frame_start = true,
            Item::Bracket { .. } => self.has_bracket = true,
            Item::Text(_) => self.has_text = true,
            Item::Padding | Item::Row(_) | Item::Annotations(_) => {}
        }
    }

    /// Both gaps together, as around a row that is left out.
    pub fn join(self, other: Self) -> Self {
        Self {
            has_text: self.has_text || other.has_text,
            has_frame_start: self.has_frame_start || other.has_frame_start,
            has_bracket: self.has_bracket || other.has_bracket,
            rule_count: MAX_COUNT.min(self.rule_count + other.rule_count),
            blank_count: MAX_COUNT.min(self.blank_count + other.blank_count),
        }
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// Whether this gap has at least everything that `other` has.
    pub fn contains(self, other: Self) -> bool {
        self.has_text >= other.has_text
            && self.has_frame_start >= other.has_frame_start
            && self.has_bracket >= other.has_bracket
            && self.rule_count >= other.rule_count
            && self.blank_count >= other.blank_count
    }

    /// The gaps that could separate boards, the most reliable first: log lines and stray clears can
    /// occur anywhere.
    pub fn list_boundaries() -> impl Iterator<Item = Self> {
        let counts =
            (0..=MAX_COUNT).flat_map(|rules| (0..=MAX_COUNT).map(move |blanks| (rules, blanks)));
        let separators = counts.skip(1).map(|(rule_count, blank_count)| Self {
            rule_count,
            blank_count,
            ..Self::default()
        });
        let text = Self { has_text: true, ..Self::default() };
        separators.chain([
            Self { has_frame_start: true, ..Self::default() },
            text,
            Self { blank_count: 1, ..text },
        ])
    }
}
