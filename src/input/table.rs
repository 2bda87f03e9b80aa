//! Tables under a header: their fields, their numbers, and what stands above them.

use unicode_normalization::UnicodeNormalization;

use super::Line;
pub(crate) use super::cut::separator;

/// The fields of a line, trimmed and unquoted.
pub(crate) fn fields(line: &str, separator: Option<char>) -> Vec<String> {
    let unquoted = |field: &str| field.trim().trim_matches(['"', '\'']).trim().to_owned();
    match separator {
        None => line.split_whitespace().map(unquoted).collect(),
        Some(separator) if !line.contains('"') => line.split(separator).map(unquoted).collect(),
        Some(separator) => {
            let mut reader = csv::ReaderBuilder::new()
                .has_headers(false)
                .delimiter(separator as u8)
                .from_reader(line.as_bytes());
            reader
                .records()
                .flatten()
                .next()
                .map(|record| record.iter().map(unquoted).collect())
                .unwrap_or_default()
        }
    }
}

/// A number as a spreadsheet or a word processor writes it.
pub(crate) fn typed_number(field: &str) -> Option<f64> {
    field.nfkc().collect::<String>().replace(['−', '–'], "-").replace(',', ".").parse().ok()
}

/// The same, if it is whole.
pub(crate) fn whole_number(field: &str) -> Option<i32> {
    // "1.000" could be a thousand.
    let plain: String = field.nfkc().collect();
    let number =
        typed_number(field).filter(|_| !plain.ends_with(".000") && !plain.ends_with(",000"));
    number
        .filter(|number| number.fract() == 0.0 && number.abs() <= i32::MAX.into())
        .map(|number| number as i32)
}

/// Drops blank lines at the start, and Excel's line that names the separator.
pub(crate) fn without_preamble(lines: &[Line]) -> &[Line] {
    let skipped = lines
        .iter()
        .take_while(|line| {
            line.text.trim().is_empty() || line.text.trim_start_matches('"').starts_with("sep=")
        })
        .count();
    &lines[skipped..]
}

/// The lines from a table's header on, if only notes stand above it. A line with a number among its
/// fields, cut at the header's separator or its own, could be a row, and is never passed over.
pub(crate) fn from_header(lines: &[Line], is_header: impl Fn(&Line) -> bool) -> Option<&[Line]> {
    let (notes, table) = lines.split_at(lines.iter().position(is_header)?);

    let mut above = notes
        .iter()
        .flat_map(|line| [&table[0], line].map(|model| fields(&line.text, model.separator())))
        .flatten();
    above.all(|field| whole_number(&field).is_none()).then_some(table)
}

/// The lines after the first, if a blank one follows it.
pub(crate) fn after_title(lines: &[Line]) -> Option<&[Line]> {
    match lines {
        [title, blank, rest @ ..]
            if !title.is_blank() && blank.is_blank() && !rest.iter().all(Line::is_blank) =>
        {
            Some(without_preamble(rest))
        }
        _ => None,
    }
}
