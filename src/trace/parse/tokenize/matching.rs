//! Decides what one line is under a [`RowFormat`].

use super::coordinates::is_counting_line;
use super::embedded::{list_bodies, strip_prompt};
use super::fields::{IS_SEPARATOR, count_fields};
use super::{RowFormat, Tokenizer, find_row_list};
use crate::input::frame::{is_bar, is_rule};
use crate::trace::parse::item::{Fit, Item, Row, RowText};
use crate::trace::parse::symbols::{BLANK, Symbol, SymbolTable};
use crate::trace::parse::terminal::Line;
use crate::trace::parse::text::{is_decoration, is_exit_mark};

/// How the cells of a line compare with the vocabulary.
struct CellCounts {
    total: usize,
    visible: usize,
    /// Of the visible cells.
    known: usize,
    /// Whether all cells are known, the blank ones too.
    is_all_known: bool,
}

impl CellCounts {
    fn new(cells: &[Symbol], symbols: &SymbolTable) -> Self {
        let visible = cells.iter().filter(|&&cell| cell != BLANK);
        let (total, known) =
            (cells.len(), visible.clone().filter(|&&it| symbols.is_known(it)).count());
        let visible = visible.count();
        let is_all_known = known == visible && (visible == total || symbols.is_known(BLANK));
        Self { total, visible, known, is_all_known }
    }

    fn has_known_labels(&self) -> bool {
        self.total > 0 && 2 * self.known >= self.visible
    }

    fn is_mostly_known(&self) -> bool {
        2 * self.known > self.visible
    }

    fn has_blanks(&self) -> bool {
        self.visible < self.total
    }
}

impl RowFormat {
    #[inline]
    pub(super) fn match_line<'a>(&self, line: &'a Line, symbols: &mut SymbolTable) -> Item<'a> {
        let text = line.text.as_str();
        if text.is_empty() {
            Item::Blank
        } else if self.coordinates.is_ruler(text)
            || (self.label_line_index.is_some() && is_rule(text))
        {
            Item::Rule
        } else if let Some(cells) = self.match_known_row(line, symbols) {
            Item::Row(Row::new(line.number, cells))
        } else if self.rules.contains(text) {
            Item::Rule
        } else if !self.has_room_for_row(text, symbols) && self.prose.is_prose(text) {
            Item::Text(text)
        } else {
            self.match_cells(line, symbols)
        }
    }

    /// The common case, in one pass: a plain row of the expected width, with only known labels.
    #[inline]
    fn match_known_row(&self, line: &Line, symbols: &SymbolTable) -> Option<Vec<Symbol>> {
        let text = Some(self.coordinates.strip_labels(&line.text))
            .filter(|_| !line.has_styles() && !line.is_logged)?;
        let cells = match &self.tokenizer {
            Tokenizer::Characters(characters) => symbols.find_known_bytes(
                characters.get_cell_bytes(text).filter(|it| it.len() == self.column_count)?,
            ),
            Tokenizer::Fields(fields) if !fields.keeps_punctuation && fields.spacer.is_none() => {
                symbols.find_known_fields(text, &IS_SEPARATOR, self.column_count)
            }
            _ => None,
        };
        let could_be_prose = symbols.could_spell_text() || self.prose.is_heading(text);
        cells.filter(|_| !could_be_prose || !self.prose.is_prose(text))
    }

    fn has_room_for_row(&self, text: &str, symbols: &SymbolTable) -> bool {
        match self.tokenizer {
            _ if self.is_ragged => true,
            Tokenizer::Characters(_) => text.len() >= self.column_count,
            _ => symbols.is_known(BLANK) || count_fields(text) >= self.column_count,
        }
    }

    fn match_cells<'a>(&self, line: &'a Line, symbols: &mut SymbolTable) -> Item<'a> {
        let text = line.text.as_str();
        let (cells, fit) =
            self.split_symbols(text, line, symbols).unwrap_or((Vec::new(), Fit::Exact));
        let counts = CellCounts::new(&cells, symbols);
        let has_full_width = counts.total == self.column_count;
        let is_known_row = has_full_width && counts.is_all_known;
        let is_by_characters = matches!(self.tokenizer, Tokenizer::Characters(_));
        if line.is_blank() {
            return if is_known_row && fit == Fit::Exact {
                self.create_row(line, cells, fit)
            } else {
                Item::Blank
            };
        }
        if !is_by_characters && text.trim().is_empty() {
            return Item::Padding;
        }
        let may_spell_words = self.has_letter_rows || matches!(self.tokenizer, Tokenizer::List);
        let is_prose = self.prose.is_prose(text) && !(is_known_row && may_spell_words);
        if is_known_row && !is_prose {
            return self.create_row(line, cells, fit);
        }
        if self.is_separator(line, &counts) {
            return Item::Rule;
        }

        // A new label is no longer than the known ones, unlike the arrow in `1 2 --> 1 3`.
        let is_too_long = |&cell: &Symbol| {
            !symbols.is_known(cell)
                && symbols.get_label(cell).text.chars().count() > self.max_label_length + 1
        };
        let has_new_space = is_by_characters && counts.has_blanks() && !symbols.is_known(BLANK);
        let is_data = !is_prose
            && counts.has_known_labels()
            && !has_new_space
            && !cells.iter().any(is_too_long);
        if is_data && (has_full_width || self.is_ragged) {
            return self.create_row(line, cells, fit);
        }
        if let Some(row) = self.find_embedded_row(line, symbols) {
            return Item::Row(row);
        }
        let fit = if self.has_row_shape(text, &cells, is_prose, symbols) {
            Fit::UnknownLabels
        } else if is_data
            && !line.is_logged
            && (2 * counts.total > self.column_count || line.is_unterminated)
        {
            Fit::Exact
        } else if is_data && !line.is_logged && counts.total > 1 && counts.is_all_known {
            Fit::Narrow
        } else if self.is_ragged && !is_prose && text.trim_end_matches([',', ' ']).ends_with("[]") {
            Fit::Exact
        } else {
            return if is_decoration(text) { Item::Rule } else { Item::Text(text) };
        };
        self.create_row(line, cells, fit)
    }

    fn create_row(&self, line: &Line, cells: Vec<Symbol>, fit: Fit) -> Item<'static> {
        let is_logged = line.is_logged
            && fit == Fit::Exact
            && (cells.len() == self.column_count || self.is_ragged);
        let fit = if is_logged { Fit::Logged } else { fit };
        let text = (fit != Fit::Exact)
            .then(|| RowText { whole: line.text.clone(), ..RowText::default() }.into());
        Item::Row(Row { line_number: line.number, cells, fit, text })
    }

    /// Whether `line`, which is no row of known labels, is decoration or numbers the columns.
    fn is_separator(&self, line: &Line, counts: &CellCounts) -> bool {
        let (text, has_full_width) = (line.text.as_str(), counts.total == self.column_count);
        // One new symbol in a blank row is a piece, not an arrow.
        let is_sparse_row = has_full_width && 2 * counts.visible < counts.total;
        let has_unknown_symbols = (counts.total == 0 || !counts.is_all_known)
            && (is_rule(text) || (counts.known == 0 && !is_sparse_row));
        let is_offset =
            counts.total > 2 && (self.coordinates.has_labels() || text.starts_with(' '));
        let could_be_ruler =
            !has_full_width && !line.is_unterminated && (is_offset || !counts.has_known_labels());
        (has_unknown_symbols && is_decoration(text)) || (could_be_ruler && is_counting_line(text))
    }

    /// Whether `cells` have the shape of a row, though not its labels.
    fn has_row_shape(
        &self,
        text: &str,
        cells: &[Symbol],
        is_prose: bool,
        symbols: &SymbolTable,
    ) -> bool {
        let counts = CellCounts::new(cells, symbols);
        let is_enclosed = matches!(*cells, [first, _, .., last] if symbols.is_known(first) && symbols.is_known(last));
        // Among fields, `move 1 2` has the shape of a row, but does not line up with the rows.
        let is_aligned = !matches!(self.tokenizer, Tokenizer::Fields(_))
            || (!counts.has_blanks()
                && self.row_length.is_none_or(|it| it == text.chars().count()));
        (cells.len() == self.column_count || (self.is_ragged && is_enclosed))
            && (!is_prose || (counts.is_mostly_known() && is_aligned))
    }

    fn find_embedded_row(&self, line: &Line, symbols: &mut SymbolTable) -> Option<Row> {
        let text = line.text.as_str();
        let bodies: Vec<&str> = if let Tokenizer::List = self.tokenizer {
            vec![find_row_list(text)?.text]
        } else {
            // A row of letters may spell a word, and so look like a part of the text beside it.
            let is_drawn = |token: &&str| {
                token.len() < text.trim().len()
                    && token.contains(|it: char| !it.is_alphabetic() && it != ':')
            };
            let first_token = text.split_whitespace().next().filter(is_drawn);
            let without_exit = text.strip_suffix('K').or(text.strip_prefix('K'));
            list_bodies(text, &self.prose, self.row_length)
                .chain(strip_prompt(text))
                .chain(without_exit)
                .chain(first_token)
                .collect()
        };
        let rows = bodies.into_iter().filter_map(|body| self.match_body(body, line, symbols));
        rows.min_by_key(|&(_, is_all_known)| !is_all_known).map(|(row, _)| row)
    }

    /// The row in `body`, which is a slice of `line`, and whether all its labels are known.
    fn match_body(
        &self,
        body: &str,
        line: &Line,
        symbols: &mut SymbolTable,
    ) -> Option<(Row, bool)> {
        let (cells, fit) = self.split_symbols(body, line, symbols)?;
        let (counts, start) = (CellCounts::new(&cells, symbols), line.find_offset(body)?);
        let is_list = matches!(self.tokenizer, Tokenizer::List);
        let has_row_width = cells.len() == self.column_count
            || (self.is_ragged && (is_list || (body.trim().len() > 2 && counts.is_all_known)));
        let is_in_table = body.matches(is_bar).count() > cells.len() && !is_rule(body);
        let has_row_labels = (counts.is_all_known || counts.is_mostly_known() || is_in_table)
            && (!counts.has_blanks() || symbols.is_known(BLANK))
            && (start == 0 || !body.trim().is_empty());
        if fit != Fit::Exact || !has_row_width || !has_row_labels {
            return None;
        }
        let parts = [&line.text[..start], &line.text[start + body.len()..]].map(str::trim);
        let [prefix, suffix] =
            parts.map(|part| if is_exit_mark(part) { String::new() } else { part.into() });
        let fit = if prefix.is_empty() { Fit::Suffixed } else { Fit::Prefixed };
        let text = Some(RowText { whole: line.text.clone(), prefix, suffix }.into());
        Some((Row { line_number: line.number, cells, fit, text }, counts.is_all_known))
    }
}
