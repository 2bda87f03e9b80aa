//! Cells that are several characters wide so that they look square: `██  ██` or `* *   *`.

use hashbrown::{HashMap, HashSet};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::examples::Examples;
use crate::trace::parse::limits::MAX_CELL_COUNT;
use crate::trace::parse::terminal::Line;
use crate::trace::parse::text::is_word;

const MAX_CELL_WIDTH: usize = 4;
const WORD_WIDTHS: std::ops::RangeInclusive<usize> = 4..=8;
/// Cells that are words have at most this many different ones.
const MAX_WORD_COUNT: usize = 3;
/// Fewer rows or cells could be doubled by chance.
const MIN_SIDE: usize = 3;

/// Both are in terminal columns.
#[derive(Clone, Copy, Debug)]
pub(super) struct WideCells {
    cell_width: usize,
    margin_width: usize,
}

impl WideCells {
    /// The widest cells that fit `rows`, and then the same without a blank first cell, which may be
    /// the gap after the row numbers.
    pub fn list_candidates(rows: &Examples) -> Vec<Self> {
        let styled_lines = rows.list_styled_lines();
        let find_best = |cell_width: usize| {
            let layouts = (0..cell_width).map(|margin_width| Self { cell_width, margin_width });
            let fitting =
                layouts.filter_map(|it| Some((it, it.find_evidence(rows, &styled_lines)?)));
            // The alignment that starts each cell at its label adds no blank column.
            fitting.min_by_key(|(_, cell)| cell.starts_with(' ')).map(|(layout, _)| layout)
        };
        let Some(best) = (2..=MAX_CELL_WIDTH).rev().find_map(find_best) else {
            return Vec::from_iter(Self::find_word_cells(rows));
        };
        let indented = Self { margin_width: best.margin_width + best.cell_width, ..best };
        [best, indented]
            .into_iter()
            .filter(|it| it.find_evidence(rows, &styled_lines).is_some())
            .collect()
    }

    /// The layout in which `rows` are a few words of one length with nothing between them, as in
    /// `WHITEBLACKWHITE`.
    fn find_word_cells(rows: &Examples) -> Option<Self> {
        let mut layouts = WORD_WIDTHS.map(|cell_width| Self { cell_width, margin_width: 0 });
        layouts.find(|layout| {
            let mut words = HashSet::new();
            let is_cell = |cell: &str| {
                cell.len() == layout.cell_width
                    && cell.chars().all(char::is_alphabetic)
                    && is_word(cell)
            };
            rows.iter_lines().all(|text| {
                text.len() > MAX_WORD_COUNT * layout.cell_width
                    && layout.iter_cells(text).all(|cell| {
                        words.insert(cell);
                        is_cell(cell) && words.len() <= MAX_WORD_COUNT
                    })
            })
        })
    }

    /// A cell that is doubled, spaced or filled, if each visible character of `rows` always occurs in
    /// the same cell text.
    fn find_evidence(self, rows: &Examples, styled_lines: &[Option<&Line>]) -> Option<String> {
        let mut cell_texts: HashMap<&str, String> = HashMap::new();
        let (mut evidence, mut max_cell_count) = (None, 0);
        for (text, line) in rows.iter_lines().zip(styled_lines) {
            let get_fill =
                |slice: &str| line.and_then(|line| line.get_style(slice).get_fill_color());
            let mut cells = self.iter_margin_and_cells(text);
            cells
                .next()
                .filter(|it| it.is_empty() || (it.trim().is_empty() && get_fill(it).is_none()))?;
            for (index, cell) in cells.enumerate() {
                let padded =
                    cell.to_owned() + &" ".repeat(self.cell_width.checked_sub(cell.width())?);
                let mut visible = cell.graphemes(true).filter(|&grapheme| grapheme != " ");
                let is_consistent = visible
                    .clone()
                    .all(|it| *cell_texts.entry(it).or_insert_with(|| padded.clone()) == padded);
                let has_one_fill = cell.graphemes(true).all(|it| get_fill(it) == get_fill(cell));
                if !is_consistent || !has_one_fill || trim_cell(cell).contains(' ') {
                    return None;
                }
                // `#.#.#.` is consistent too, but nothing in it is doubled or spaced.
                let is_evidence = match visible.next() {
                    Some(first) => first.len() < cell.len() && visible.all(|it| it == first),
                    None => evidence.is_none() && (get_fill(cell).is_some() || !text.is_ascii()),
                };
                evidence = if is_evidence { Some(padded) } else { evidence };
                max_cell_count = max_cell_count.max(index + 1);
            }
        }
        evidence.filter(|_| max_cell_count >= MIN_SIDE && styled_lines.len() >= MIN_SIDE)
    }

    fn iter_margin_and_cells(self, text: &str) -> impl Iterator<Item = &str> {
        let (mut rest, mut width) = (Some(text), self.margin_width);
        std::iter::from_fn(move || {
            let (text, mut column, mut end) = (rest?, 0, 0);
            for grapheme in text.graphemes(true) {
                if column >= width {
                    break;
                }
                (column, end) = (column + grapheme.width().max(1), end + grapheme.len());
            }
            (rest, width) = (text.get(end..).filter(|rest| !rest.is_empty()), self.cell_width);
            Some(&text[..end])
        })
    }

    pub fn iter_cells(self, text: &str) -> impl Iterator<Item = &str> {
        self.iter_margin_and_cells(text).skip(1).take(MAX_CELL_COUNT + 1).map(trim_cell)
    }
}

/// The label of a cell. A blank one keeps its position, and so its background color.
fn trim_cell(cell: &str) -> &str {
    let inner = cell.strip_prefix(['[', '(']).and_then(|rest| rest.strip_suffix([']', ')']));
    let label = inner.filter(|inner| !inner.is_empty()).unwrap_or(cell).trim();
    if label.is_empty() { &cell[..0] } else { label }
}
