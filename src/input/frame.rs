//! Rules and frames, which are drawn around a board and are no part of it.

pub(crate) use super::cut::is_bar;
use super::{Line, commonest, counts_up};

/// Whether a line is drawn only with the strokes of a frame. If it is all `-` or `_`, it may still
/// be a row of empty squares.
pub(crate) fn is_rule(line: &str) -> bool {
    let is_level = |character: char| {
        "-=_~–—".contains(character) || (('─'..='╿').contains(&character) && !is_bar(character))
    };
    let is_stroke = |character: char| {
        is_level(character)
            || is_bar(character)
            || character.is_whitespace()
            || "+:".contains(character)
    };
    line.chars().all(is_stroke) && line.chars().filter(|&stroke| is_level(stroke)).count() >= 3
}

/// A gap in the side of a frame, or a mark beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Opening {
    /// The number of its line.
    pub line: usize,
    pub is_left: bool,
}

/// The places of a frame's two sides along a line, in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Frame {
    left: usize,
    right: usize,
}

impl Frame {
    /// The frame of a line that has nothing after its last bar, with what stands before its first.
    fn of(line: &str) -> Option<(Self, &str)> {
        let (before, inside) = line.trim_end().strip_suffix(is_bar)?.split_once(is_bar)?;
        let left = before.chars().count();
        Some((Self { left, right: left + 1 + inside.chars().count() }, before))
    }

    /// The frame that most of the lines with a bar are in, if only row numbers stand outside it.
    pub fn find<'a>(lines: impl Iterator<Item = &'a str>) -> Option<Self> {
        let barred: Vec<&str> =
            lines.filter(|line| line.contains(is_bar) && !is_rule(line)).collect();
        let closed: Vec<(Self, &str)> = barred.iter().filter_map(|line| Self::of(line)).collect();
        let numbers = barred.iter().filter_map(|line| line.split(is_bar).next());
        let is_bare = closed.iter().filter(|(_, before)| before.trim().is_empty()).count();
        let is_framed = 3 * is_bare >= 2 * barred.len()
            || (3 * closed.len() >= 2 * barred.len() && counts_up(numbers));
        commonest(closed.iter().map(|&(frame, _)| frame)).filter(|_| is_framed && closed.len() >= 2)
    }

    /// What a line holds inside the frame, and whether it is open on the left and on the right.
    /// Nothing if the line is not in the frame.
    pub fn inside(self, line: &str) -> Option<(&str, [bool; 2])> {
        let at = |place: usize| line.char_indices().nth(place);
        let [left, right] = [self.left, self.right].map(at);
        let [has_left, has_right] =
            [left, right].map(|side| side.is_some_and(|(_, it)| is_bar(it)));
        let starts_with_bar = line.trim_start().starts_with(is_bar);
        // The rows of a Markdown table need not line up.
        if let Some((own, before)) = Self::of(line).filter(|_| starts_with_bar) {
            let is_gap = own.left == self.left && own.right < self.right && right.is_some();
            if !is_gap {
                let inside = line[before.len()..].trim_end();
                return Some((inside.strip_prefix(is_bar)?.strip_suffix(is_bar)?, [false; 2]));
            }
        }
        let start = left.map(|(start, side)| start + side.len_utf8())?;
        let end = right.map_or(line.len(), |(end, _)| end);
        let points_left = line[..start].contains(['<', '←']);
        let has_mark = line[end..].chars().skip(1).any(|mark| !mark.is_whitespace());
        (has_left || has_right)
            .then(|| (&line[start..end], [!has_left || points_left, !has_right || has_mark]))
    }
}

/// Takes away the frame around a lone board, if it has one, and gives the frame's openings.
pub(crate) fn unframe(lines: &mut Vec<Line>) -> Vec<Opening> {
    let Some(frame) = Frame::find(lines.iter().map(|line| line.text.as_str())) else {
        return Vec::new();
    };
    drop_blank_markdown_header(lines);
    let mut openings = Vec::new();
    for line in lines {
        if let Some((inside, open)) = frame.inside(&line.text) {
            let sides = [true, false].into_iter().zip(open).filter(|&(_, is_open)| is_open);
            openings.extend(sides.map(|(is_left, _)| Opening { line: line.number, is_left }));
            *line = line.with(inside);
        }
    }
    openings
}

/// Markdown has no table without a header, so people leave that blank.
fn drop_blank_markdown_header(lines: &mut Vec<Line>) {
    let Some(first) = lines.iter().position(|line| Frame::of(&line.text).is_some()) else { return };
    let is_rule_at = |index: usize| lines.get(index).is_some_and(|line| is_rule(&line.text));
    let is_blank = lines[first].text.chars().all(|mark| mark.is_whitespace() || is_bar(mark));
    if is_blank && is_rule_at(first + 1) && !first.checked_sub(1).is_some_and(is_rule_at) {
        lines.drain(first..first + 2);
    }
}
