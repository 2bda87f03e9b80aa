//! Stage 3: lines to rows of cells.
//!
//! [`families`] finds runs of similar lines. The majority of a family fixes one [`RowFormat`], whose
//! tokenizer is a list, [`delimited`] cells, [`fields`] or [`characters`]. Every line is then matched
//! against that format, and never changes it.

mod borders;
mod characters;
mod coordinates;
mod delimited;
mod embedded;
mod examples;
mod families;
mod fields;
mod matching;
mod prose;
mod reader;
mod row_format;
mod slots;
mod wide_cells;

use self::characters::Characters;
use self::delimited::Delimited;
use self::examples::Examples;
pub(super) use self::families::{Family, list_families};
use self::fields::Fields;
pub(super) use self::fields::count_fields;
pub(super) use self::prose::ProseDetector;
pub(super) use self::reader::RowReader;
pub(super) use self::row_format::RowFormat;
use super::item::Fit;
use super::limits::MAX_CELL_COUNT;
use super::literal::{Literal, MAX_DEPTH, iter_literals, unwrap_scalar};
use crate::input::commonest;

/// A way to divide a row into cells.
#[derive(Clone, Debug)]
enum Tokenizer {
    /// The items of a flat list, as in `[1, 2, 3]`.
    List,
    Delimited(Delimited),
    Fields(Fields),
    Characters(Characters),
}

impl Tokenizer {
    /// The tokenizers that suit `examples`, the most explicit structure first.
    fn list_candidates(examples: &Examples) -> Vec<Self> {
        // Without commas or quotes, brackets are only a frame around fields.
        let has_lists = examples.get_share(|text| parse_whole_list(text).is_some()) >= 0.75
            && examples.get_share(|text| text.contains([',', '\'', '"'])) >= 0.25;
        // Lines of colored spaces are cells only among characters.
        let visible = examples.filter_lines(|text| !text.trim().is_empty());
        let mut candidates = Vec::from_iter(has_lists.then_some(Self::List));
        candidates.extend(Delimited::infer_tokenizer(&visible).map(Self::Delimited));
        candidates.extend(Fields::infer_tokenizer(&visible).map(Self::Fields));
        candidates.extend(Characters::list_candidates(examples).into_iter().map(Self::Characters));
        candidates.extend(Fields::infer_ragged_tokenizer(examples).map(Self::Fields));
        candidates
    }

    /// The number of cells in `rows`, and whether it varies inside a board.
    fn measure_rows(&self, rows: &Examples) -> Option<(usize, bool)> {
        let count_cells = |text| {
            let mut cells = Vec::new();
            self.split_row(text, 0, &mut cells).map_or(0, |_| cells.len())
        };
        let is_ragged = match self {
            Self::Fields(fields) => return Some((fields.column_count, fields.is_ragged)),
            Self::List => rows.runs.len() > 1 && rows.is_varying(count_cells),
            Self::Delimited(_) => false,
            Self::Characters(characters) => characters.is_ragged,
        };
        let counts = rows.iter_lines().map(count_cells);
        Some((if is_ragged { counts.max() } else { commonest(counts) }?, is_ragged))
    }

    /// Replaces `cells` with those of `text`, where `column_count` are expected. A blank cell is `""`
    /// or a space. Returns `None` if `text` does not have this format.
    fn split_row<'a>(
        &self,
        text: &'a str,
        column_count: usize,
        cells: &mut Vec<&'a str>,
    ) -> Option<Fit> {
        cells.clear();
        match self {
            Self::List => {
                let items = parse_whole_list(text)?.iter_items().take(MAX_CELL_COUNT + 1);
                cells.extend(items.map(|item| unwrap_scalar(item).trim()));
            }
            Self::Delimited(delimited) => delimited.split_row(text, cells)?,
            Self::Fields(fields) => return Some(fields.split_row(text, column_count, cells)),
            Self::Characters(characters) => characters.split_row(text, cells)?,
        }
        Some(Fit::Exact)
    }
}

/// The flat list that is all of `text`.
fn parse_whole_list(text: &str) -> Option<Literal<'_>> {
    let content = text.trim().trim_end_matches([',', ';']);
    iter_literals(content)
        .next()
        .filter(|it| it.text.len() == content.len() && it.is_closed && it.is_flat())
}

/// The longest flat list at any depth in `text`.
fn find_row_list(text: &str) -> Option<Literal<'_>> {
    fn search_lists(text: &str, depth: usize) -> Option<Literal<'_>> {
        let lists = iter_literals(text).filter(|list| list.is_closed && depth < MAX_DEPTH);
        let flat_lists = lists.filter_map(|list| {
            if list.is_flat() { Some(list) } else { search_lists(list.get_content(), depth + 1) }
        });
        flat_lists.max_by_key(|list| (list.text.matches(',').count(), list.get_opener() == b'['))
    }
    search_lists(text, 0)
}
