//! Columns that line up. Their positions recover blank cells, and split numbers that touch.

use std::ops::Range;

use hashbrown::HashSet;
use unicode_width::UnicodeWidthStr;

use crate::trace::parse::text::{get_offset, is_number};

/// A token and the terminal columns that it covers.
pub(super) type LocatedToken<'a> = (Range<usize>, &'a str);

/// `tokens` are slices of `text`, in order.
pub(super) fn locate_tokens<'a>(
    text: &str,
    tokens: impl Iterator<Item = &'a str>,
) -> Vec<LocatedToken<'a>> {
    let (mut offset, mut column) = (0, 0);
    let locate_token = |token: &'a str| {
        let token_offset = get_offset(text, token);
        let start = column + text[offset..token_offset].width();
        (offset, column) = (token_offset + token.len(), start + token.width().max(1));
        (start..column, token)
    };
    tokens.map(locate_token).collect()
}

/// The terminal columns of each cell of a row.
#[derive(Clone, Debug)]
pub(super) struct Slots {
    spans: Vec<Range<usize>>,
    is_left_aligned: bool,
}

impl Slots {
    /// The slots of the `lines` with `full_count` tokens or, if all have blanks, of all lines.
    pub fn infer_slots(lines: &[Vec<LocatedToken>], full_count: usize) -> Option<Self> {
        let iter_spans = |min_count: usize| {
            let lines =
                lines.iter().filter(move |line| (min_count..=full_count).contains(&line.len()));
            lines.flatten().map(|(span, _)| span.clone())
        };
        let of_all_lines = merge_spans(iter_spans(2).collect());
        let is_sparse = of_all_lines.len() > full_count;
        let spans =
            if is_sparse { of_all_lines } else { merge_spans(iter_spans(full_count).collect()) };
        let has_gaps = spans.windows(2).all(|pair| pair[0].end < pair[1].start);
        let (starts, ends): (HashSet<usize>, HashSet<usize>) =
            iter_spans(full_count).map(|span| (span.start, span.end)).unzip();
        let is_left_aligned = starts.len() < ends.len();
        (spans.len() == full_count || (is_sparse && has_gaps))
            .then_some(Self { spans, is_left_aligned })
    }

    pub fn count_slots(&self) -> usize {
        self.spans.len()
    }

    /// Whether `text` reaches the last slot.
    pub fn is_covered_by(&self, text: &str) -> bool {
        self.spans.last().is_some_and(|last| text.width() > last.start)
    }

    /// The cell in each slot, or `None` if `tokens` do not line up.
    pub fn assign_tokens<'a>(&self, tokens: Vec<LocatedToken<'a>>) -> Option<Vec<&'a str>> {
        let mut cells = vec![""; self.spans.len()];
        for (Range { mut start, end }, mut token) in tokens {
            let mut index = self.spans.partition_point(|span| span.end <= start);
            let get_touched = |index: usize| self.spans.get(index).filter(|span| span.start < end);
            // Only numbers fill their field, as in `01024` for 0 and 1024.
            while let Some((span, next)) = get_touched(index).zip(get_touched(index + 1)) {
                let boundary = if self.is_left_aligned { next.start } else { span.end };
                let (cell, rest) = token.split_at_checked(boundary.checked_sub(start)?)?;
                if !is_number(cell) || token.len() < 3 || !cells[index].is_empty() {
                    return None;
                }
                (cells[index], token, start, index) = (cell, rest, boundary, index + 1);
            }
            get_touched(index).filter(|_| cells[index].is_empty())?;
            cells[index] = token;
        }
        Some(cells)
    }
}

/// The union of `spans`, in order.
fn merge_spans(mut spans: Vec<Range<usize>>) -> Vec<Range<usize>> {
    spans.sort_unstable_by_key(|span| span.start);
    spans.dedup_by(|next, merged| {
        let overlaps = next.start < merged.end;
        if overlaps {
            merged.end = merged.end.max(next.end);
        }
        overlaps
    });
    spans
}
