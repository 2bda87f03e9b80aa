//! Separates standard error from standard output after `2>&1`.
//!
//! A pipe receives standard output in blocks, so a progress bar or a log record can land anywhere,
//! even between two cells.

use super::line::Line;
use crate::trace::parse::logging::{find_log_record, find_progress_bar_end};
use crate::trace::parse::text::has_text;

/// Removes the bars that tqdm redraws after a carriage return.
#[derive(Default)]
pub(super) struct ProgressBarFilter {
    /// tqdm pads a bar with spaces to the width of the previous one.
    previous_width: usize,
    trailing_bar: Option<String>,
}

impl ProgressBarFilter {
    pub fn remove_bars(&mut self, text: &mut String) {
        let Some((first, rest)) = text.split_once('\r') else { return };
        let mut filtered = first.to_owned();
        for segment in rest.split('\r') {
            let Some(end) = find_progress_bar_end(segment) else {
                filtered.extend(["\r", segment]);
                self.trailing_bar = None;
                continue;
            };
            let (bar, after) = segment.split_at(end);
            let width = bar.chars().count();
            let space_count = after.bytes().take_while(|&byte| byte == b' ').count();
            let after = &after[space_count.min(self.previous_width.saturating_sub(width))..];
            self.previous_width = width;
            self.trailing_bar = after.is_empty().then(|| super::strip_controls(bar));
            filtered += after;
        }
        *text = filtered;
    }

    /// The bar at the end of the last filtered text, if there was one.
    pub fn take_trailing_bar(&mut self) -> Option<String> {
        self.trailing_bar.take()
    }
}

/// Moves log records out of the row that they interrupt.
#[derive(Default)]
pub(super) struct LogSeparator {
    /// The start of the interrupted row.
    fragment: Option<Line>,
}

impl LogSeparator {
    /// Whether [`Self::separate_line`] would change `line`.
    pub fn is_needed(&self, line: &Line) -> bool {
        self.fragment.is_some() || find_interruption(&line.text).is_some()
    }

    pub fn separate_line(&mut self, mut line: Line) -> Line {
        if find_log_record(&line.text) == Some(0) {
            return line;
        }
        if let Some(mut fragment) = self.fragment.take() {
            fragment.append(&line);
            line = fragment;
        }
        let Some(offset) = find_interruption(&line.text) else { return line };
        let record = line.split_off(offset);
        self.fragment = Some(line);
        record
    }

    pub fn take_fragment(&mut self) -> Option<Line> {
        self.fragment.take()
    }
}

/// The offset of a log record that directly follows a part of a row.
fn find_interruption(text: &str) -> Option<usize> {
    find_log_record(text).filter(|&offset| {
        let before = &text[..offset];
        !["", "[", "(", "\""].contains(&before.trim())
            && !before.ends_with("  ")
            && !has_text(before)
    })
}
