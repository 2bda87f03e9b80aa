//! A block of rows: the output of the segment stage.

use crate::trace::overlay::Annotations;
use crate::trace::parse::BoardShape;
use crate::trace::parse::item::Row;
use crate::trace::parse::logging::is_progress_bar;
use crate::trace::parse::symbols::{BLANK, Symbol};
use crate::trace::parse::text::format_caption;

/// A line of text near a board.
#[derive(Clone, Debug)]
pub(in crate::trace::parse) struct TextLine {
    pub line_number: usize,
    pub text: String,
}

/// The first and the last line of text between two blocks. Either may be a caption.
#[derive(Clone, Debug, Default)]
pub(in crate::trace::parse) struct TextRun {
    first: Option<TextLine>,
    /// Present only if there are several lines.
    last: Option<TextLine>,
}

impl TextRun {
    pub fn push_line(&mut self, line: TextLine) {
        *if self.first.is_none() { &mut self.first } else { &mut self.last } = Some(line);
    }

    pub fn append(&mut self, other: Self) {
        [other.first, other.last].into_iter().flatten().for_each(|line| self.push_line(line));
    }

    pub fn get_first(&self) -> Option<&TextLine> {
        self.first.as_ref()
    }

    pub fn get_last(&self) -> Option<&TextLine> {
        self.last.as_ref().or(self.first.as_ref())
    }
}

/// A row that does not fit its block.
#[derive(Clone, Copy, Debug)]
pub(in crate::trace::parse) enum Damage {
    RowWidth {
        line_number: usize,
        cell_count: usize,
    },
    /// The block is out of step with the previous one, so a row is missing or extra before it.
    Misalignment,
}

#[derive(Clone, Debug, Default)]
pub(in crate::trace::parse) struct Block {
    /// Row after row. Short rows are padded with blanks.
    pub cells: Vec<Symbol>,
    pub shape: BoardShape,
    pub line_numbers: Vec<usize>,
    pub damage: Option<Damage>,
    /// The first line inside it that is no row.
    pub interruption: Option<TextLine>,
    pub text_before: TextRun,
    /// The text beside its rows.
    pub side_text: String,
    /// The text before each row, if all rows have one.
    pub row_names: Vec<String>,
    pub annotations: Option<Box<Annotations>>,
    /// Whether it is a JSON value by itself.
    pub is_json: bool,
}

impl Block {
    /// `column_count` is `None` if the rows may differ in length.
    pub fn from_rows<'a>(
        rows: impl Iterator<Item = &'a Row> + Clone,
        column_count: Option<usize>,
    ) -> Self {
        let widths = rows.clone().map(|row| row.cells.len());
        let shape = BoardShape {
            rows: widths.clone().count(),
            columns: column_count.or(widths.max()).unwrap_or(0),
        };
        let mut block = Self {
            shape,
            line_numbers: rows.clone().map(|row| row.line_number).collect(),
            ..Self::default()
        };
        if shape.check_limits().is_err() && shape.rows > 1 {
            return block;
        }
        block.cells.reserve_exact(shape.count_cells());
        for (index, row) in rows.clone().enumerate() {
            if row.cells.len() != shape.columns && column_count.is_some() {
                block.damage.get_or_insert(Damage::RowWidth {
                    line_number: row.line_number,
                    cell_count: row.cells.len(),
                });
            }
            block.cells.extend_from_slice(&row.cells);
            block.cells.resize((index + 1) * shape.columns, BLANK);
        }
        let texts = rows.filter_map(|row| row.text.as_deref());
        // A prefix on several rows names the rows, not the board.
        let prefixes = texts.clone().map(|text| &text.prefix).filter(|prefix| !prefix.is_empty());
        let has_one_prefix = prefixes.clone().count() == 1;
        if shape.rows > 1 && prefixes.clone().count() == shape.rows {
            block.row_names = prefixes
                .map(|prefix| format_caption(prefix.trim_end_matches([':', '=', ' '])))
                .collect();
        }
        for text in texts {
            let prefix = Some(&text.prefix).filter(|it| has_one_prefix && !is_progress_bar(it));
            for part in prefix.into_iter().chain([&text.suffix]).filter(|part| !part.is_empty()) {
                block.side_text.extend([" ", part]);
            }
        }
        block
    }

    /// Widens the block to `column_count` with blank cells.
    pub fn pad_columns(&mut self, column_count: usize) {
        if column_count > self.shape.columns {
            let padding = std::iter::repeat_n(&BLANK, column_count - self.shape.columns);
            let rows = self.cells.chunks(self.shape.columns.max(1));
            self.cells = rows.flat_map(|row| row.iter().chain(padding.clone())).copied().collect();
            self.cells.resize(self.shape.rows * column_count, BLANK);
            self.shape.columns = column_count;
        }
    }

    pub fn get_first_line_number(&self) -> usize {
        self.line_numbers[0]
    }
}
