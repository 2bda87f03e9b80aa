//! Reads lines in a [`RowFormat`], and settles what depends on the adjacent lines.

use super::RowFormat;
use super::embedded::strip_prompt;
use crate::error::Result;
use crate::trace::parse::item::{Fit, Item, ItemSink, Row};
use crate::trace::parse::symbols::{BLANK, SymbolTable};
use crate::trace::parse::terminal::Line;

#[derive(Clone, Debug)]
pub(in crate::trace::parse) struct RowReader {
    pub format: RowFormat,
    /// The number of rows since the last line that was none.
    adjacent_row_count: usize,
    /// The number of cells in the previous line; 0 if it was no row.
    previous_width: usize,
    /// Whether the previous line had a logger's prefix.
    was_logged: bool,
    /// Whether the previous line was a row after text.
    was_prefixed: bool,
    /// A line with few cells, held until the next line shows what it is.
    narrow_row: Option<Row>,
}

impl RowReader {
    pub fn new(format: RowFormat) -> Self {
        Self {
            format,
            adjacent_row_count: 0,
            previous_width: 0,
            was_logged: false,
            was_prefixed: false,
            narrow_row: None,
        }
    }

    #[inline]
    pub fn read_line(
        &mut self,
        line: &Line,
        symbols: &mut SymbolTable,
        sink: &mut impl ItemSink,
    ) -> Result<()> {
        let item = self.format.match_line(line, symbols);
        let width = if let Item::Row(row) = &item { row.cells.len() } else { 0 };
        let continues_block = width > 0 && width == self.previous_width && !line.starts_frame;
        let is_prefixed = matches!(&item, Item::Row(row) if row.fit == Fit::Prefixed);
        let was_prefixed = std::mem::replace(&mut self.was_prefixed, is_prefixed);
        // A log message of several lines has the prefix on its first.
        let starts_message = line.is_logged && !self.was_logged;
        (self.previous_width, self.was_logged) = (width, line.is_logged);
        self.adjacent_row_count = if width > 0 { self.adjacent_row_count + 1 } else { 0 };

        // A narrow line is a caption, such as a position, unless it starts a block of narrow rows.
        if let Some(Row { line_number, cells, text, .. }) = self.narrow_row.take() {
            let text = text.unwrap_or_default().whole;
            let item = if continues_block {
                Item::Row(Row::new(line_number, cells))
            } else {
                Item::Text(&text)
            };
            sink(line_number, item, symbols)?;
        }
        if line.starts_frame || starts_message {
            sink(line.number, Item::FrameStart, symbols)?;
        }
        let item = match item {
            Item::Row(row) if row.fit == Fit::Narrow && !continues_block => {
                self.narrow_row = Some(row);
                return Ok(());
            }
            Item::Row(row) if row.fit == Fit::Narrow => Item::Row(Row::new(line.number, row.cells)),
            Item::Row(row) if self.is_padding(&row) => Item::Padding,
            // A prompt separates the boards like a line of its own.
            Item::Row(mut row)
                if row.fit == Fit::Prefixed
                    && !was_prefixed
                    && strip_prompt(&line.text).is_some() =>
            {
                let prompt = row.text.as_mut().map(|text| std::mem::take(&mut text.prefix));
                sink(line.number, Item::Text(&prompt.unwrap_or_default()), symbols)?;
                Item::Row(row)
            }
            // An unusual rule separates more, as `=====` does between boards that contain `-----`.
            Item::Rule if line.text != self.format.usual_rule => {
                sink(line.number, Item::Rule, symbols)?;
                Item::Rule
            }
            item => item,
        };
        sink(line.number, item, symbols)
    }

    fn is_padding(&self, row: &Row) -> bool {
        self.format.label_line_index.is_some_and(|index| index + 1 != self.adjacent_row_count)
            && row.cells.iter().all(|&cell| cell == BLANK)
    }
}
