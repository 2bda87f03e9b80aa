//! Tells prose from rows in one input, where words may be cells and headings may have no word.

use hashbrown::{HashMap, HashSet};

use super::fields::iter_fields;
use crate::input::frame::is_rule;
use crate::trace::parse::terminal::Line;
use crate::trace::parse::text::{has_text, is_text_token};

/// A heading such as `T 12` is at most this long.
const MAX_HEADING_BYTES: usize = 12;
/// Longer lines are not searched for words that are cells.
const MAX_WORD_ROW_BYTES: usize = 10_000;

#[derive(Clone, Debug, Default)]
pub(in crate::trace::parse) struct ProseDetector {
    /// Words that are cells, such as `red` or `WALL`.
    cell_words: HashSet<String>,
    /// The text before the counter in headings such as `T 1` or `#2`.
    heading_prefixes: HashSet<String>,
}

impl ProseDetector {
    pub fn new(sample: &[Line]) -> Self {
        Self {
            cell_words: find_cell_words(sample),
            heading_prefixes: find_heading_prefixes(sample),
        }
    }

    #[inline]
    pub fn is_heading(&self, text: &str) -> bool {
        !self.heading_prefixes.is_empty()
            && split_heading(text).is_some_and(|(it, _)| self.heading_prefixes.contains(it))
    }

    pub fn is_prose(&self, text: &str) -> bool {
        self.is_heading(text)
            || (has_text(text)
                && (self.cell_words.is_empty()
                    || !iter_fields(text).any(|field| self.cell_words.contains(field))
                    || iter_fields(text).any(|field| self.is_prose_token(field))))
    }

    pub fn is_prose_token(&self, token: &str) -> bool {
        let is_cell = |field: &str| self.cell_words.contains(field) || !is_text_token(field);
        is_text_token(token) && (self.cell_words.is_empty() || !iter_fields(token).all(is_cell))
    }
}

/// A word is a cell if it occurs in several columns, in lines with as many fields as a neighbor.
/// The words of a log message keep their column.
fn find_cell_words(sample: &[Line]) -> HashSet<String> {
    let lines = sample.iter().map(|line| line.text.as_str());
    let lines: Vec<&str> = lines.filter(|text| !is_rule(text) && !text.trim().is_empty()).collect();
    let count_fields = |index: usize| lines.get(index).map_or(0, |text| iter_fields(text).count());
    let mut first_columns: HashMap<&str, usize> = HashMap::new();
    let (mut words, mut word_rows) = (HashSet::new(), Vec::new());
    for (index, text) in lines.iter().enumerate() {
        if text.len() > MAX_WORD_ROW_BYTES || !has_text(text) {
            continue;
        }
        let is_label = |field: &str| {
            !is_text_token(field)
                || field.chars().all(|it| it.is_alphanumeric() || "_.".contains(it))
        };
        let neighbor_counts = [index.wrapping_sub(1), index + 1].map(count_fields);
        if neighbor_counts.contains(&count_fields(index)) && iter_fields(text).all(is_label) {
            word_rows.push(*text);
            for (column, word) in iter_fields(text).enumerate().filter(|(_, it)| is_text_token(it))
            {
                if *first_columns.entry(word).or_insert(column) != column {
                    words.insert(word);
                }
            }
        }
    }
    // In a row of words, at most one is rare, such as the one `GOAL`.
    let is_word_row = |text: &&&str| {
        let count = |is_known: bool| {
            iter_fields(text)
                .filter(|it| is_text_token(it) && words.contains(it) == is_known)
                .count()
        };
        count(false) == 0 || (count(false) == 1 && count(true) >= 2)
    };
    let rows: Vec<&str> = word_rows.iter().filter(is_word_row).copied().collect();
    let row_words =
        rows.iter().flat_map(|text| iter_fields(text)).filter(|field| is_text_token(field));
    let distinct_words: HashSet<String> = row_words.clone().map(str::to_owned).collect();
    if row_words.count() >= 2 * distinct_words.len() { distinct_words } else { HashSet::new() }
}

fn split_heading(text: &str) -> Option<(&str, u64)> {
    let text = Some(text.trim().trim_end_matches([':', '.']))
        .filter(|it| it.len() <= MAX_HEADING_BYTES)?;
    let (prefix, digits) = text.split_at(text.find(|character: char| character.is_ascii_digit())?);
    let name = prefix.trim_end();
    let is_name = name == "#" || (!name.is_empty() && name.chars().all(char::is_alphabetic));
    Some((name, digits.parse().ok().filter(|_| is_name)?))
}

fn find_heading_prefixes(sample: &[Line]) -> HashSet<String> {
    let mut counters: HashMap<&str, Vec<u64>> = HashMap::new();
    for (prefix, counter) in sample.iter().filter_map(|line| split_heading(&line.text)) {
        counters.entry(prefix).or_default().push(counter);
    }
    let is_counting =
        |values: &[u64]| values.len() > 1 && values.is_sorted_by(|one, two| one < two);
    counters
        .into_iter()
        .filter(|(_, values)| is_counting(values))
        .map(|(it, _)| it.into())
        .collect()
}
