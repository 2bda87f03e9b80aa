//! Reports the lines that hold no point. One that resembles a point is an error between points, and
//! a warning before or after them.

use crate::error::{Error, Result, quoted};
use crate::trace::Role;
use crate::trace::parse::diagnostics::{Diagnostics, ELISION_MESSAGE};
use crate::trace::parse::terminal::Line;
use crate::trace::parse::text::{has_text, is_decoration, is_elided_row};

/// Lines without a point may outnumber the points by this many.
const MAX_UNUSED_LINE_COUNT: usize = 1_000_000;

#[derive(Default)]
pub(super) struct UnusedLines {
    line_count: usize,
    /// The first line since the last point that resembles one.
    damaged_line: Option<Line>,
    /// The last line that was reported, or that continues a reported block of data.
    last_data_line_number: Option<usize>,
}

impl UnusedLines {
    /// `point_count` is the number of points before `line`.
    pub fn push_line(
        &mut self,
        line: &Line,
        resembles_point: bool,
        point_count: usize,
        diagnostics: &mut Diagnostics,
    ) -> Result<()> {
        self.line_count += 1;
        if self.line_count > MAX_UNUSED_LINE_COUNT + point_count {
            let message = format!(
                "more lines than the limit of {MAX_UNUSED_LINE_COUNT} hold no point; filter the input with grep"
            );
            return Err(diagnostics.refuse_line(line.number, message));
        }
        let text = line.text.trim();
        let is_empty_row = text.chars().all(|it| it.is_whitespace() || ",;\"".contains(it));
        let resembles_point = resembles_point || (is_elided_row(text) && point_count > 0);
        let is_data = resembles_point || (!has_text(text) && text.len() > 2);
        if is_empty_row || (is_decoration(text) && !resembles_point) {
            diagnostics.set_role(line.number, Role::Separator);
        } else if resembles_point && point_count > 0 && self.damaged_line.is_none() {
            self.damaged_line = Some(line.clone());
        } else if is_data
            && self.last_data_line_number.replace(line.number) != Some(line.number - 1)
        {
            let message =
                format!("ignored the data from {} on, which holds no point", quoted(text));
            diagnostics.add_warning(line.number, message);
        }
        Ok(())
    }

    #[inline]
    pub fn check_before_point(&self, diagnostics: &mut Diagnostics) -> Result<()> {
        self.damaged_line
            .as_ref()
            .map_or(Ok(()), |line| Err(refuse_damaged_point(line, diagnostics)))
    }

    pub fn finish(self, diagnostics: &mut Diagnostics) {
        if let Some(line) = self.damaged_line {
            let message = format!("ignored {} after the last point", quoted(line.text.trim()));
            diagnostics.add_warning(line.number, message);
        }
    }
}

pub(super) fn refuse_damaged_point(line: &Line, diagnostics: &mut Diagnostics) -> Error {
    if is_elided_row(&line.text) {
        return diagnostics.refuse_line(line.number, ELISION_MESSAGE);
    }
    let text = quoted(line.text.trim());
    diagnostics.refuse_line(
        line.number,
        format!("{text} is not a point like the other lines; correct or delete it"),
    )
}

/// Whether `text` has digits and no words.
pub(super) fn is_numeric_line(text: &str) -> bool {
    !has_text(text) && text.contains(char::is_numeric)
}
