//! The `"marks"` and the `"path"` of a JSON board object.

use super::{Literal, decode_scalar, find_key, parse_list, unwrap_scalar};
use crate::error::{Result, invalid, quoted};
use crate::trace::overlay::Annotations;

/// Whether `object` annotates the previous board, and has none of its own.
pub(super) fn is_annotation_only(object: Literal) -> bool {
    let mut keys = object.iter_items().map(|item| find_key(item).map(|(key, _)| key));
    keys.all(|key| matches!(key, Some("marks" | "path" | "caption")))
}

/// `None` if `object` has neither key.
pub(super) fn parse_annotations(object: Literal) -> Result<Option<Annotations>> {
    let [marks, path] = ["marks", "path"]
        .map(|key| object.find_value(key).filter(|it| !["null", "None"].contains(it)));
    if !object.is_closed || (marks.is_none() && path.is_none()) {
        return Ok(None);
    }
    let mut annotations =
        Annotations { path: path.map_or(Ok(Vec::new()), parse_cells)?, ..Annotations::default() };
    let to_error =
        || invalid!("\"marks\" must map names to lists of cells, as in {{\"frontier\":[[0,2]]}}");
    let marks = marks.map(|text| parse_list(text).ok_or_else(to_error)).transpose()?;
    for item in marks.into_iter().flat_map(Literal::iter_items) {
        let (name, cells) = find_key(item).ok_or_else(to_error)?;
        annotations.marks.push((decode_scalar(name).into_owned(), parse_cells(cells)?));
    }
    Ok(Some(annotations))
}

/// A list of cells, or one cell by itself.
fn parse_cells(text: &str) -> Result<Vec<[usize; 2]>> {
    let to_error =
        |text: &str| invalid!("{} is no cell; write [row, column], counted from 0", quoted(text));
    if let Some(cell) = parse_cell(text) {
        return Ok(vec![cell]);
    }
    let items = parse_list(text).ok_or_else(|| to_error(text))?.iter_items();
    items.map(|item| parse_cell(item).ok_or_else(|| to_error(item))).collect()
}

pub(crate) fn parse_cell(text: &str) -> Option<[usize; 2]> {
    let mut numbers = parse_list(text)?.iter_items().map(|item| unwrap_scalar(item).parse().ok());
    let cell = [numbers.next()??, numbers.next()??];
    numbers.next().is_none().then_some(cell)
}
