//! Cells between whitespace and punctuation.

use hashbrown::HashSet;
use unicode_width::UnicodeWidthStr;

use super::examples::{Examples, compute_share};
use super::slots::{LocatedToken, Slots, locate_tokens};
use crate::input::commonest;
use crate::input::frame::is_bar;
use crate::trace::parse::item::Fit;
use crate::trace::parse::limits::MAX_CELL_COUNT;
use crate::trace::parse::text::{
    count_graphemes, find_repeated_character, get_offset, is_number, is_symbol_run,
};

/// Whether each ASCII character separates fields.
pub(super) const IS_SEPARATOR: [bool; 128] = {
    let (mut table, mut separators) = ([false; 128], b" \t\n,;|[](){}\"".as_slice());
    while let [separator, rest @ ..] = separators {
        (table[*separator as usize], separators) = (true, rest);
    }
    table
};

#[inline]
fn is_separator(character: char) -> bool {
    let is_wide_separator = || character.is_whitespace() || is_bar(character);
    IS_SEPARATOR.get(character as usize).copied().unwrap_or_else(is_wide_separator)
}

/// The parts of `text` between whitespace, commas, bars and brackets.
pub(super) fn iter_fields(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|field| !field.is_empty())
}

pub(in crate::trace::parse) fn count_fields(text: &str) -> usize {
    iter_fields(text).count()
}

/// Whether the rows are a Sudoku's, in groups such as `530 070 000`.
pub(super) fn has_digit_groups(examples: &Examples) -> bool {
    let is_group =
        |field: &str| field.bytes().all(|it| it.is_ascii_digit() || b"._-".contains(&it));
    let is_decimal = |field: &str| field.as_bytes()[1] == b'.' && is_number(field);
    let has_distinct_digits =
        |text: &str| ('1'..='9').all(|digit| text.matches(digit).count() <= 1);
    let is_sudoku_row = |text: &str| {
        let fields = iter_fields(text);
        fields.clone().map(str::len).eq([3; 3])
            && fields.clone().all(is_group)
            && !fields.clone().all(is_decimal)
            && has_distinct_digits(text)
    };
    examples.get_share(is_sudoku_row) > 0.9
}

#[derive(Clone, Debug, Default)]
pub(super) struct Fields {
    /// Whether only whitespace separates, since bars or brackets are cells.
    pub keeps_punctuation: bool,
    /// The symbol of the tokens between all cells, as in `2 *** 4 *** 0`.
    pub spacer: Option<char>,
    slots: Option<Slots>,
    /// Whether most boards have a cell that is only spaces.
    has_blank_cells: bool,
    /// Whether rows lack the spaces of their last blank cells.
    is_trimmed: bool,
    pub is_ragged: bool,
    pub column_count: usize,
}

impl Fields {
    pub fn infer_tokenizer(examples: &Examples) -> Option<Self> {
        // The same punctuation in every row is a frame.
        let is_punctuation =
            |character: char| is_separator(character) && !character.is_whitespace();
        let has_varying_punctuation =
            examples.get_consistency(|it| it.matches(is_punctuation).count()) < 0.6;
        let try_fit = |keeps_punctuation| {
            Self { keeps_punctuation, spacer: find_spacer(examples), ..Self::default() }
                .fit_to_examples(examples)
        };
        match examples.has_drawn_walls {
            _ if has_digit_groups(examples) => None,
            true => try_fit(true).filter(|it| !it.has_long_labels(examples)),
            false => try_fit(false).or_else(|| has_varying_punctuation.then(|| try_fit(true))?),
        }
    }

    /// For rows of numbers or words whose lengths differ.
    pub fn infer_ragged_tokenizer(examples: &Examples) -> Option<Self> {
        let column_count = examples.iter_lines().map(count_fields).max()?;
        let tokenizer = Self { is_ragged: true, column_count, ..Self::default() };
        let has_fields = examples.get_share(|text| count_fields(text) > 1) > 0.3;
        (has_fields && !tokenizer.has_symbol_runs(examples)).then_some(tokenizer)
    }

    /// The tokenizer, if tokens are the cells of `examples`.
    fn fit_to_examples(self, examples: &Examples) -> Option<Self> {
        let count_tokens = |text: &str| self.iter_tokens(text).count();
        let mut counts: Vec<usize> = examples.iter_lines().map(count_tokens).collect();
        counts.sort_unstable();
        let usual_count = commonest(counts.iter().copied())?;
        let width_consistency = examples.get_consistency(|text| text.width());
        let outlier_count = if width_consistency == 1.0 { 0 } else { counts.len() / 10 };
        let full_count = counts[counts.len() - 1 - outlier_count];
        let has_long_labels = self.has_long_labels(examples);
        if full_count < 2
            || self.has_symbol_runs(examples)
            || (!has_long_labels && is_staggered(examples))
        {
            return None;
        }

        let lines: Vec<_> = examples.iter_lines().map(|text| self.locate_tokens(text)).collect();
        let slots = Slots::infer_slots(&lines, full_count);
        let column_count = slots.as_ref().map_or(full_count, Slots::count_slots);
        let has_gaps = column_count > full_count || examples.is_varying(count_tokens);
        if has_gaps
            && usual_count == counts[0]
            && usual_count > 1
            && self.has_side_notes(examples, &slots)
        {
            return Some(Self {
                slots: Slots::infer_slots(&lines, usual_count),
                column_count: usual_count,
                ..self
            });
        }
        if has_gaps && has_long_labels && self.has_few_letters(examples) {
            return None;
        }

        // Single characters among many spaces are cut by position instead.
        let filled_share =
            counts.iter().sum::<usize>() as f64 / (counts.len() * column_count) as f64;
        let has_inner_bars =
            examples.get_share(|it| it.trim().trim_matches(is_bar).contains(is_bar)) > 0.6;
        let rows =
            examples.filter_lines(|text| text.len() > 3 || count_tokens(text) + 1 >= column_count);
        let filled_rows = rows.filter_lines(|text| count_tokens(text) > 0);
        let is_in_slots = |text| {
            slots.as_ref().is_some_and(|it| it.assign_tokens(self.locate_tokens(text)).is_some())
        };
        let is_aligned = filled_rows.get_share(is_in_slots) >= 0.9
            && (has_long_labels || has_inner_bars || filled_share > 0.75);
        let has_equal_counts = usual_count > 1
            && column_count == full_count
            && examples.get_consistency(count_tokens) >= 0.75
            && (has_long_labels || examples.get_share(|text| text.trim().contains("    ")) < 0.5);
        let has_one_blank = has_long_labels
            && usual_count == full_count
            && examples.get_share(|text| count_tokens(text) + 1 >= full_count) >= 0.95;
        // Lines of one length whose tokens don't line up are characters among spaces.
        let is_scattered = has_gaps && width_consistency > 0.95;
        (is_aligned || ((has_equal_counts || has_one_blank) && !is_scattered)).then(|| Self {
            has_blank_cells: has_gaps,
            is_trimmed: has_gaps && rows.get_consistency(|text| text.width()) < 0.95,
            column_count: if has_gaps { column_count } else { usual_count },
            slots,
            ..self
        })
    }

    #[inline]
    fn iter_tokens<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        let Self { keeps_punctuation, spacer, .. } = *self;
        let is_gap =
            move |it: char| if keeps_punctuation { it.is_whitespace() } else { is_separator(it) };
        text.split(is_gap).filter(move |token| token.chars().any(|it| Some(it) != spacer))
    }

    fn iter_all_tokens<'a>(
        &self,
        examples: &Examples<'a>,
    ) -> impl Iterator<Item = &'a str> + Clone {
        examples.iter_lines().flat_map(|text| self.iter_tokens(text))
    }

    fn locate_tokens<'a>(&self, text: &'a str) -> Vec<LocatedToken<'a>> {
        locate_tokens(text, self.iter_tokens(text))
    }

    fn has_long_labels(&self, examples: &Examples) -> bool {
        self.iter_all_tokens(examples).any(|token| count_graphemes(token) > 1)
    }

    /// Whether the tokens use so few characters that `XX O` is four cells rather than two labels.
    fn has_few_letters(&self, examples: &Examples) -> bool {
        let alphabet: HashSet<char> = self.iter_all_tokens(examples).flat_map(str::chars).collect();
        let has_leading_zero = |token: &str| token.len() > 1 && token.starts_with('0');
        let mut lengths =
            self.iter_all_tokens(examples).filter(|it| has_leading_zero(it)).map(str::len);
        let is_no_number = alphabet.len() == 1
            || lengths.next().is_some_and(|first| lengths.any(|it| it != first));
        alphabet.len() <= 3 && (is_no_number || !alphabet.iter().any(char::is_ascii_digit))
    }

    /// Whether the longer lines have a number beside the row, rather than the others blank cells.
    fn has_side_notes(&self, examples: &Examples, slots: &Option<Slots>) -> bool {
        let has_inner_blank = |text| {
            let cells =
                slots.as_ref().and_then(|slots| slots.assign_tokens(self.locate_tokens(text)));
            cells.is_some_and(|cells| !cells.is_sorted_by_key(|cell| cell.is_empty()))
        };
        let has_wide_gap = |text: &str| text.trim().contains("   ") || text.contains('\t');
        !examples.iter_lines().any(has_inner_blank) && examples.iter_lines().any(has_wide_gap)
    }

    /// Whether the tokens are pieces of a drawing, such as `#  @ ###`, rather than labels.
    fn has_symbol_runs(&self, examples: &Examples) -> bool {
        let spaced = examples.filter_lines(|text| self.iter_tokens(text).nth(1).is_some());
        let symbol_tokens =
            self.iter_all_tokens(&spaced).filter(|it| !it.contains(char::is_alphanumeric));
        let lengths: HashSet<usize> = symbol_tokens.clone().map(count_graphemes).collect();
        // A symbol that is a token by itself is a cell wherever it touches another.
        let symbols: HashSet<char> = symbol_tokens.filter_map(|token| token.parse().ok()).collect();
        let has_touching_cells = |token: &str| {
            token.contains(|it| symbols.contains(&it))
                && count_graphemes(token) > 1
                && !is_number(token)
        };
        let is_run = |token: &str| is_symbol_run(token) || has_touching_cells(token);
        let walls: HashSet<char> =
            examples.iter_lines().filter_map(|it| find_repeated_character(it.trim())).collect();
        let is_enclosing = |&wall: &char| {
            spaced.get_share(|it| it.trim().starts_with(wall) && it.trim().ends_with(wall)) > 0.9
        };
        compute_share(self.iter_all_tokens(&spaced).map(is_run)) > 0.05
            || lengths.len() > 2
            || walls.iter().any(is_enclosing)
    }

    #[inline]
    pub fn split_row<'a>(
        &self,
        text: &'a str,
        column_count: usize,
        cells: &mut Vec<&'a str>,
    ) -> Fit {
        cells.extend(self.iter_tokens(text).take(MAX_CELL_COUNT + 1));
        if cells.len() >= column_count || self.is_ragged {
            return Fit::Exact;
        }
        if let Some(slots) = self.slots.as_ref().filter(|it| it.count_slots() == column_count)
            && (self.is_trimmed || slots.is_covered_by(text))
            && let Some(assigned) = slots.assign_tokens(self.locate_tokens(text))
        {
            *cells = assigned;
            return if slots.is_covered_by(text) { Fit::Exact } else { Fit::Padded };
        }
        if self.has_blank_cells && cells.len() + 1 == column_count {
            insert_blank_cell(text, cells)
        } else {
            Fit::Exact
        }
    }
}

/// The symbol of every second field, if that field is always the same and all others are numbers or
/// letters.
fn find_spacer(examples: &Examples) -> Option<char> {
    let spacer = iter_fields(examples.iter_lines().next()?).nth(1)?;
    let symbol = spacer
        .chars()
        .next()
        .filter(|&first| !first.is_alphanumeric() && spacer.chars().all(|it| it == first))?;
    let is_expected = |(index, field): (usize, &str)| {
        if index % 2 == 1 { field == spacer } else { field.contains(char::is_alphanumeric) }
    };
    let is_spaced =
        |text| count_fields(text) >= 5 && iter_fields(text).enumerate().all(is_expected);
    (examples.get_share(is_spaced) > 0.95).then_some(symbol)
}

/// Whether each row starts half a cell from the previous one, as on a hexagonal board.
fn is_staggered(examples: &Examples) -> bool {
    examples.get_consistency(|text| (text.len() - text.trim_start().len()) % 2) < 0.25
}

/// Inserts a blank cell at the widest gap of `text`, or else at its end.
fn insert_blank_cell<'a>(text: &'a str, cells: &mut Vec<&'a str>) -> Fit {
    // As if a separator stood before the line, and two after it.
    let starts = cells.iter().map(|cell| get_offset(text, cell) + 1).chain([text.len() + 2]);
    let ends =
        [0].into_iter().chain(cells.iter().map(|cell| get_offset(text, cell) + cell.len() + 1));
    let gaps = starts.zip(ends).map(|(start, end)| start - end);
    let (index, gap) = gaps.enumerate().max_by_key(|&(_, gap)| gap).unwrap_or_default();
    cells.insert(index, "");
    if gap > 2 { Fit::Exact } else { Fit::Padded }
}
