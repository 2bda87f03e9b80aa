//! One cell per character, inside an optional frame.

use hashbrown::HashSet;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::borders::Borders;
use super::examples::{Examples, compute_share};
use super::fields::{count_fields, has_digit_groups, iter_fields};
use super::wide_cells::WideCells;
use crate::input::frame::is_bar;
use crate::trace::parse::limits::MAX_CELL_COUNT;
use crate::trace::parse::text::{
    count_graphemes, find_repeated_character, is_number, iter_graphemes,
};

#[derive(Clone, Debug)]
pub(super) struct Characters {
    borders: Borders,
    /// The positions that hold a space or a bar in every row, as between a Sudoku's boxes.
    dividers: Vec<bool>,
    wide_cells: Option<WideCells>,
    pub has_space_cells: bool,
    pub is_ragged: bool,
}

fn is_divider(grapheme: &str) -> bool {
    grapheme == " " || grapheme.starts_with(is_bar)
}

impl Characters {
    /// The tokenizers that fit, the most likely first. Empty if characters are a wrong cut.
    pub fn list_candidates(examples: &Examples) -> Vec<Self> {
        if has_list_punctuation(examples) || has_spaced_numbers(examples) {
            return Vec::new();
        }
        let has_walls = examples.has_drawn_walls || examples.get_consistency(list_inner_bars) < 0.7;
        let borders = Borders::infer_borders(examples, !has_walls);
        let rows = examples.filter_map_lines(|text| borders.strip_borders(text));
        let plain = Self::infer_spaces(borders, &rows, has_walls);
        let layouts =
            if plain.dividers.is_empty() { WideCells::list_candidates(&rows) } else { Vec::new() };
        let is_ragged = rows.is_varying(|text| text.width());
        let widen = |layout| Self {
            wide_cells: Some(layout),
            has_space_cells: true,
            is_ragged,
            ..plain.clone()
        };
        let mut candidates: Vec<Self> = layouts.into_iter().map(widen).collect();
        candidates.insert(candidates.len().min(1), plain);
        candidates
    }

    /// Decides whether spaces are cells, indentation or dividers, and whether the rows are ragged.
    fn infer_spaces(borders: Borders, rows: &Examples, has_walls: bool) -> Self {
        let length = borders.inner_length;
        let is_banner =
            |text: &str| find_repeated_character(text).is_some() && count_graphemes(text) != length;
        let has_exit_mark = |text: &str| text.starts_with('K') || text.ends_with('K');
        let plain_rows = rows.filter_lines(|text| !is_banner(text) && !has_exit_mark(text));
        let mut dividers = vec![!has_walls; length];
        for text in plain_rows.iter_lines() {
            dividers
                .iter_mut()
                .zip(text.graphemes(true))
                .for_each(|(it, cell)| *it &= is_divider(cell));
        }

        let count_visible = |text: &str| count_graphemes(text.trim());
        let has_space = |text: &str| {
            dividers.iter().zip(text.graphemes(true)).any(|(&it, cell)| !it && cell == " ")
        };
        let is_only_indented = plain_rows.get_consistency(count_graphemes) < 1.0
            && !plain_rows.iter_lines().any(|text| text.trim().contains(' '))
            && !plain_rows.is_varying(count_visible);
        // A line of only spaces is an example only if they are colored.
        let has_colored_spaces = plain_rows.iter_lines().any(|text| text.trim().is_empty());
        let has_space_cells =
            has_colored_spaces || (plain_rows.get_share(has_space) > 0.02 && !is_only_indented);

        let is_ragged = if has_space_cells {
            // A short wall belongs to a ragged level; a long one is a banner.
            rows.filter_lines(|it| !is_banner(it) || count_graphemes(it) < length)
                .is_varying(count_graphemes)
        } else {
            plain_rows.is_varying(count_visible)
                && (rows.runs.len() > 1 || plain_rows.get_consistency(count_visible) < 0.5)
        };
        if has_space_cells {
            let mut first_row = plain_rows.iter_lines().next().unwrap_or("").graphemes(true);
            dividers
                .iter_mut()
                .for_each(|it| *it &= first_row.next().is_some_and(|cell| cell != " "));
        }
        let section_count = dividers.split(|&it| it).filter(|section| !section.is_empty()).count();
        dividers.truncate(if section_count > 1 { length } else { 0 });
        Self { borders, dividers, wide_cells: None, has_space_cells, is_ragged }
    }

    /// The part of `text` whose bytes are exactly its cells, if there is one.
    #[inline]
    pub fn get_cell_bytes<'a>(&self, text: &'a str) -> Option<&'a str> {
        let is_simple = self.wide_cells.is_none() && self.dividers.is_empty();
        let inner = self
            .borders
            .strip_borders(text)
            .filter(|it| is_simple && it.is_ascii() && it.len() <= MAX_CELL_COUNT)?;
        Some(if self.has_space_cells { inner } else { inner.trim_ascii() })
    }

    pub fn split_row<'a>(&self, text: &'a str, cells: &mut Vec<&'a str>) -> Option<()> {
        let inner = self.borders.strip_borders(text)?;
        if let Some(wide_cells) = self.wide_cells {
            cells.extend(wide_cells.iter_cells(inner));
            return Some(());
        }
        let is_cell = |&(index, cell): &(usize, &str)| {
            !(self.dividers.get(index) == Some(&true) && is_divider(cell))
        };
        let graphemes = iter_graphemes(inner).take(MAX_CELL_COUNT + 1).enumerate();
        cells.extend(graphemes.filter(is_cell).map(|(_, cell)| cell));
        if !self.has_space_cells {
            while cells.pop_if(|cell| cell.trim().is_empty()).is_some() {}
            cells.drain(..cells.iter().take_while(|cell| cell.trim().is_empty()).count());
        }
        Some(())
    }
}

/// The positions of the bars in `text`, unless they are only the sides of a frame.
fn list_inner_bars(text: &str) -> Vec<usize> {
    let bars = text.chars().enumerate().filter(|&(_, it)| is_bar(it)).map(|(index, _)| index);
    let has_inner_bars =
        bars.clone().count() > 2 || text.trim().trim_matches(is_bar).contains(is_bar);
    bars.filter(|_| has_inner_bars).collect()
}

/// Whether commas or tabs would become cells.
fn has_list_punctuation(examples: &Examples) -> bool {
    let is_list = |text: &str| {
        text.trim().contains('\t')
            || text.matches(", ").count() > 1
            || 4 * text.matches([',', ';']).count() > text.len()
    };
    examples.get_share(is_list) > 0.75
}

/// Whether numbers would be split into digits.
fn has_spaced_numbers(examples: &Examples) -> bool {
    let fields = examples.iter_lines().flat_map(iter_fields);
    let digits = || examples.iter_lines().flat_map(str::chars).filter(char::is_ascii_digit);
    examples.get_share(|text| count_fields(text) > 1) > 0.5
        && examples.get_consistency(str::len) < 0.95
        && compute_share(fields.clone().map(is_number)) > 0.75
        && fields.clone().any(|field| field.len() > 1 && is_number(field))
        && digits().collect::<HashSet<char>>().len() > 2
        && !has_digit_groups(examples)
}
