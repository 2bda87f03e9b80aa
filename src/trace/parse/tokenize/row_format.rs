//! Infers the format of the boards' rows from examples.

use hashbrown::HashSet;

use super::coordinates::Coordinates;
use super::examples::Examples;
use super::{ProseDetector, Tokenizer, find_row_list};
use crate::input::commonest;
use crate::input::frame::{is_bar, is_rule};
use crate::trace::parse::item::Fit;
use crate::trace::parse::limits::MAX_SIDE;
use crate::trace::parse::symbols::{BLANK, Symbol, SymbolTable};
use crate::trace::parse::terminal::Line;
use crate::trace::parse::text::{is_decoration, is_exit_mark};

/// A cell of a drawn table is at most this many lines high.
const MAX_CELL_HEIGHT: usize = 5;

#[derive(Clone, Debug)]
pub(in crate::trace::parse) struct RowFormat {
    pub(super) tokenizer: Tokenizer,
    pub(super) coordinates: Coordinates,
    pub(super) prose: ProseDetector,
    /// The expected number of cells. It follows the boards as they grow.
    pub column_count: usize,
    /// Whether the rows of one board differ in length.
    pub is_ragged: bool,
    /// The number of characters in a row, if most have the same.
    pub(super) row_length: Option<usize>,
    /// The number of characters in the longest label of the examples.
    pub(super) max_label_length: usize,
    /// Whether rows of letters may spell words.
    pub(super) has_letter_rows: bool,
    /// Rules that would pass as rows, such as `- - - - -` around `- 3 -`.
    pub(super) rules: HashSet<String>,
    /// The most common rule.
    pub(super) usual_rule: String,
    /// For cells that are several lines high: which of those lines holds the label.
    pub(super) label_line_index: Option<usize>,
}

impl RowFormat {
    /// The formats that suit `examples`, the best first, each with its vocabulary.
    pub fn list_candidates(examples: &Examples, prose: &ProseDetector) -> Vec<(Self, SymbolTable)> {
        let coordinates = Coordinates::infer_coordinates(examples);
        let labeled_rows = examples.filter_lines(|text| !coordinates.is_ruler(text));
        let rows = reduce_to_lists(
            labeled_rows.filter_map_lines(|it| Some(strip_exit_mark(coordinates.strip_labels(it)))),
        );
        let get_length = |text: &str| text.chars().count();
        let row_length = commonest(labeled_rows.iter_lines().map(get_length));
        let row_length = row_length
            .filter(|&it| it > 0 && labeled_rows.get_share(|text| get_length(text) == it) > 0.6);
        let rules =
            examples.sample.iter().map(|line| line.text.as_str()).filter(|text| is_rule(text));
        let usual_rule = commonest(rules).unwrap_or("");
        let has_letter_rows = rows.get_share(|text| prose.is_prose(text)) > 0.1;

        let create_format = |tokenizer: Tokenizer| {
            let (column_count, is_ragged) = tokenizer.measure_rows(&rows).filter(|it| it.0 > 1)?;
            let mut format = Self {
                tokenizer,
                coordinates: coordinates.clone(),
                prose: prose.clone(),
                column_count,
                is_ragged,
                row_length,
                max_label_length: 0,
                has_letter_rows,
                rules: HashSet::new(),
                usual_rule: usual_rule.into(),
                label_line_index: None,
            };
            let mut symbols = format.learn_vocabulary(&rows);
            format.rules = format.find_rules(rows.sample, &mut symbols);
            format.label_line_index = format.find_label_line(rows.sample, &mut symbols);
            Some((format, symbols))
        };
        // The most explicit structure wins, unless column numbers say how many cells a row has.
        let mut formats: Vec<_> =
            Tokenizer::list_candidates(&rows).into_iter().filter_map(create_format).collect();
        formats.sort_by_key(|(format, _)| coordinates.column_count != Some(format.column_count));
        formats
    }

    fn learn_vocabulary(&mut self, rows: &Examples) -> SymbolTable {
        let (mut symbols, mut cells) = (SymbolTable::default(), Vec::new());
        for text in rows.iter_lines() {
            let fit = self.tokenizer.split_row(text, self.column_count, &mut cells);
            let has_row_width =
                2 * cells.len() > self.column_count && cells.len() <= self.column_count + 1;
            for cell in cells.iter().filter(|_| fit.is_some() && (has_row_width || self.is_ragged))
            {
                let symbol = symbols.intern_label(cell, None);
                symbols.add_to_vocabulary(symbol);
                self.max_label_length = self.max_label_length.max(cell.chars().count());
            }
        }
        symbols
    }

    /// The decorative lines of `sample` that are not as wide as the rows next to them.
    fn find_rules(&self, sample: &[Line], symbols: &mut SymbolTable) -> HashSet<String> {
        let mut count_cells =
            |line: &Line| self.split_symbols(&line.text, line, symbols).map(|it| it.0.len());
        let (mut rules, mut seen) = (HashSet::new(), HashSet::new());
        for (index, line) in sample.iter().enumerate() {
            if !is_decoration(&line.text)
                || (self.is_ragged && !is_rule(&line.text))
                || !seen.insert(&line.text)
            {
                continue;
            }
            let differs = |other: &&Line| other.text != line.text;
            let above = sample[..index].iter().rev().take(MAX_SIDE).find(differs);
            let below = sample[index..].iter().take(MAX_SIDE).find(differs);
            let mut rows = above
                .into_iter()
                .chain(below)
                .filter(|it| !is_rule(&it.text) && !self.prose.is_prose(&it.text));
            let count = count_cells(line);
            if count != Some(self.column_count) && !rows.any(|row| count_cells(row) == count) {
                rules.insert(line.text.clone());
            }
        }
        rules
    }

    /// The one line between two rules that is ever filled, if the cells are several lines high.
    fn find_label_line(&self, sample: &[Line], symbols: &mut SymbolTable) -> Option<usize> {
        if !matches!(&self.tokenizer, Tokenizer::Delimited(delimited) if delimited.has_bars()) {
            return None;
        }
        let mut is_filled = |line: &Line| {
            let (cells, _) = self.split_symbols(&line.text, line, symbols)?;
            (cells.len() == self.column_count).then(|| cells.iter().any(|&cell| cell != BLANK))
        };
        let lines: Vec<Option<bool>> = sample
            .iter()
            .map(|line| if is_rule(&line.text) { None } else { is_filled(line) })
            .collect();
        let bands: Vec<Vec<bool>> = lines
            .split(Option::is_none)
            .filter(|band| !band.is_empty())
            .map(|band| band.iter().flatten().copied().collect())
            .collect();
        let has_inner_rules = (1..sample.len().saturating_sub(1)).any(|index| {
            is_rule(&sample[index].text) && lines[index - 1].and(lines[index + 1]).is_some()
        });
        if !has_inner_rules {
            return None;
        }
        let (bands, others): (Vec<_>, Vec<_>) =
            bands.into_iter().partition(|it| (2..=MAX_CELL_HEIGHT).contains(&it.len()));
        let is_tall = bands.len() > 1 && bands.len() >= 4 * others.len();
        let mut filled = (0..MAX_CELL_HEIGHT)
            .filter(|&index| bands.iter().any(|it| it.get(index) == Some(&true)));
        filled.next().filter(|_| is_tall && filled.next().is_none())
    }

    /// Whether blank columns at the edges may be indentation rather than cells.
    pub fn has_space_cells(&self) -> bool {
        matches!(&self.tokenizer, Tokenizer::Characters(it) if it.has_space_cells)
    }

    /// The cells of `text`, which is a slice of `line`.
    pub(super) fn split_symbols(
        &self,
        text: &str,
        line: &Line,
        symbols: &mut SymbolTable,
    ) -> Option<(Vec<Symbol>, Fit)> {
        let text = self.coordinates.strip_labels(text);
        if let Tokenizer::Characters(characters) = &self.tokenizer
            && let Some(bytes) = characters.get_cell_bytes(text).filter(|_| !line.has_styles())
        {
            return Some((symbols.intern_bytes(bytes), Fit::Exact));
        }
        let mut cells = Vec::with_capacity(self.column_count + 1);
        let fit = self.tokenizer.split_row(text, self.column_count, &mut cells)?;
        Some((cells.iter().map(|cell| symbols.intern_cell(cell, line)).collect(), fit))
    }
}

/// If the rows are lists, whatever stands beside them, such as a step's number, is no part of them.
fn reduce_to_lists(rows: Examples) -> Examples {
    fn find_list(text: &str) -> Option<&str> {
        find_row_list(text)
            .map(|list| list.text)
            .filter(|it| 2 * it.len() > text.len() && it.contains(','))
    }
    if rows.get_share(|text| find_list(text).is_some()) > 0.9 {
        rows.filter_map_lines(find_list)
    } else {
        rows
    }
}

/// `text` without a mark such as `=>` after a frame or a gap.
fn strip_exit_mark(text: &str) -> &str {
    let trimmed = text.trim_end();
    let (row, mark) =
        trimmed.split_at(trimmed.trim_end_matches(|it| it != ' ' && !is_bar(it)).len());
    if !row.is_empty() && mark.len() > 1 && is_exit_mark(mark) { row.trim_end() } else { text }
}
