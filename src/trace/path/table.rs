//! Points in a table whose header names the columns.

use super::points::{is_ambiguous_number, parse_number};
use crate::input::table::{fields, separator};
use crate::scene::Point;
use crate::trace::parse::text::has_text;

const MAX_HEADER_BYTES: usize = 10_000;

pub(super) struct Table {
    separator: Option<char>,
    /// The columns of x and y.
    columns: [usize; 2],
    column_count: usize,
    /// Whether the header says `row` and `col`, so that y counts downward.
    pub has_rows: bool,
}

pub(super) enum TableRow {
    Point(Point),
    /// A field such as `1,000`.
    Ambiguous(String),
    /// Some coordinate is no number.
    Damaged,
    Other,
}

impl Table {
    pub fn from_header(text: &str) -> Option<Self> {
        let text = text.trim_start_matches(['#', ' ']);
        if text.len() > MAX_HEADER_BYTES || !text.contains(['x', 'X', 'w', 'W']) {
            return None;
        }
        let separator = separator([text.trim()].into_iter());
        let names = fields(&text.to_lowercase(), separator);
        let find_column =
            |expected: &[&str]| names.iter().position(|name| expected.contains(&name.as_str()));
        let cartesian = find_column(&["x"]).zip(find_column(&["y"]));
        let (x, y) = cartesian.or(find_column(&["col", "column"]).zip(find_column(&["row"])))?;
        let has_values = names.iter().any(|name| parse_number(name).is_some() || name == "=");
        (!has_values).then_some(Self {
            separator,
            columns: [x, y],
            column_count: names.len(),
            has_rows: cartesian.is_none(),
        })
    }

    #[inline]
    pub fn parse_row(&self, text: &str) -> TableRow {
        let owned;
        let fields: Vec<&str> = match self.separator {
            Some(_) if text.contains('"') => {
                owned = fields(text, self.separator);
                owned.iter().map(String::as_str).collect()
            }
            Some(separator) => text.split(separator).map(str::trim).collect(),
            None => text.split([' ', '\t', ',', ';']).filter(|field| !field.is_empty()).collect(),
        };
        // pandas and R print an index column that has no name.
        let offset = usize::from(self.separator.is_none() && fields.len() == self.column_count + 1);
        let [x, y] = self.columns.map(|column| fields.get(column + offset).copied().unwrap_or(""));
        if let Some(field) = [x, y].into_iter().find(|field| is_ambiguous_number(field)) {
            return TableRow::Ambiguous(field.into());
        }
        let is_row = self.separator.is_some() || fields.len() <= self.column_count + 1;
        let has_extra_value = self.separator == Some(',')
            && fields.iter().skip(self.column_count).any(|it| parse_number(it).is_some());
        match (parse_number(x), parse_number(y)) {
            (Some(x), Some(y)) if is_row && !has_extra_value => {
                TableRow::Point([x, if self.has_rows { -y } else { y }])
            }
            (None, None) if x != "..." && x != ".." => TableRow::Other,
            _ if self.separator.is_none() && has_text(text) => TableRow::Other,
            _ => TableRow::Damaged,
        }
    }
}
