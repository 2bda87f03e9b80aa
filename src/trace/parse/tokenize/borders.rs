//! The sides of a frame around rows of characters, such as `|` and `|`, or `['` and `']`.

use super::examples::Examples;
use crate::input::commonest;
use crate::input::frame::is_bar;
use crate::trace::parse::text::{count_graphemes, is_exit_mark};

/// At least this share of the rows has a border. One row may be open, as for an exit.
const MIN_BORDER_SHARE: f64 = 0.65;

#[derive(Clone, Debug, Default)]
pub(super) struct Borders {
    left: String,
    /// The number of characters up to the end of the left border.
    left_width: usize,
    right: String,
    /// The usual number of characters between the borders.
    pub inner_length: usize,
}

fn find_left_border(text: &str) -> &str {
    let text = text.trim_start();
    let inner = match text.starts_with(is_bar) {
        true => text.trim_start_matches(is_bar),
        false => text.trim_start_matches(['[', '(', '"', '\'']),
    };
    &text[..text.len() - inner.len()]
}

fn find_right_border(text: &str) -> &str {
    let text = text.trim_end();
    &text[text.trim_end_matches(|it| is_bar(it) || "])\"',".contains(it)).len()..]
}

impl Borders {
    /// Without `may_have_frame`, every character is a cell.
    pub fn infer_borders(examples: &Examples, may_have_frame: bool) -> Self {
        let infer_side = |find_border: fn(&str) -> &str| {
            let border = commonest(examples.iter_lines().map(find_border)).unwrap_or("");
            // `[][]  []` is a wall of wide cells, not a bracketed row.
            let is_cell = !border.starts_with(is_bar)
                && examples.get_share(|it| it.matches(border).count() > 1) > 0.25;
            let is_border =
                examples.get_share(|text| find_border(text) == border) >= MIN_BORDER_SHARE;
            if may_have_frame && is_border && !is_cell { border.to_owned() } else { String::new() }
        };
        let (left, right) = (infer_side(find_left_border), infer_side(find_right_border));
        let indentation =
            commonest(examples.iter_lines().map(|it| it.len() - it.trim_start().len()));
        let left_width = indentation.unwrap_or(0) + left.chars().count();
        let mut borders = Self { left, left_width, right, inner_length: 0 };
        let rows = examples.iter_lines().filter_map(|text| borders.strip_borders(text));
        borders.inner_length = commonest(rows.map(count_graphemes)).unwrap_or(0);
        borders
    }

    /// The text between the borders, if at least one of them is there.
    #[inline]
    pub fn strip_borders<'a>(&self, text: &'a str) -> Option<&'a str> {
        if self.left.is_empty() && self.right.is_empty() {
            return Some(text);
        }
        let after_left =
            text.trim_start().strip_prefix(self.left.as_str()).filter(|_| !self.left.is_empty());
        let inner = after_left.or_else(|| self.skip_open_left(text))?;
        match self.strip_right(inner) {
            None => after_left.map(|_| self.cut_open_right(inner)),
            closed => closed,
        }
    }

    fn skip_open_left<'a>(&self, text: &'a str) -> Option<&'a str> {
        if self.left.is_empty() {
            return Some(text);
        }
        let (margin, inner) = text.split_at(text.char_indices().nth(self.left_width)?.0);
        (margin.trim().is_empty() || is_exit_mark(margin)).then_some(inner)
    }

    /// The last row of a list has no comma.
    fn strip_right<'a>(&self, inner: &'a str) -> Option<&'a str> {
        let mut borders = [self.right.as_str(), self.right.trim_end_matches(',')].into_iter();
        borders
            .find_map(|border| inner.trim_end().strip_suffix(border).filter(|_| !border.is_empty()))
    }

    fn cut_open_right<'a>(&self, inner: &'a str) -> &'a str {
        let end = inner
            .char_indices()
            .nth(self.inner_length)
            .filter(|_| self.inner_length > 0 && !self.right.is_empty());
        end.map(|(end, _)| inner.split_at(end))
            .filter(|(_, rest)| rest.trim().is_empty())
            .map_or(inner, |it| it.0)
    }
}
