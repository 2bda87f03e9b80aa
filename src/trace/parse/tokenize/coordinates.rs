//! Row and column numbers around a board.
//!
//! A counting row or column is data, unless it lies outside a frame, leaves its corner blank, or is
//! of another kind than the cells.

use hashbrown::HashSet;

use super::examples::{Examples, compute_share};
use super::fields::{count_fields, iter_fields};
use crate::input::commonest;
use crate::input::frame::{is_bar, is_rule};

/// So many lines of the sample are searched for column numbers.
const MAX_SEARCHED_LINE_COUNT: usize = 2000;

/// Where the rows have numbers, and the lines that number the columns.
#[derive(Clone, Debug, Default)]
pub(super) struct Coordinates {
    has_left_labels: bool,
    has_right_labels: bool,
    /// Strokes such as `--` that stand on both sides of every row.
    side_mark: Option<String>,
    rulers: HashSet<String>,
    /// The number of columns, if both the rows and the columns are numbered.
    pub column_count: Option<usize>,
}

/// Returns a row's label and the rest of it.
type LabelSplitter = fn(&str) -> Option<(&str, &str)>;

impl Coordinates {
    pub fn infer_coordinates(examples: &Examples) -> Self {
        let (counting_lines, rows) = partition_counting_lines(examples);
        if rows.is_empty() {
            return Self::default();
        }
        let counts = Self {
            has_left_labels: has_counting_labels(&rows, split_left_label),
            has_right_labels: has_counting_labels(&rows, split_right_label),
            ..Self::default()
        };
        let get_row_share = |predicate: &dyn Fn(&str) -> bool| {
            compute_share(rows.iter().map(|text| predicate(text)))
        };
        let is_other_kind =
            |label: &str| !rows.iter().any(|it| has_same_kind(counts.strip_labels(it), label));
        let find_first_label = |text: &str| text.chars().position(char::is_alphanumeric);
        let has_blank_corner = |ruler: &str| {
            counts.has_left_labels
                && get_row_share(&|row| find_first_label(row) < find_first_label(ruler)) > 0.75
        };
        let has_blank_right_corner = |ruler: &str| {
            counts.has_right_labels
                && !counts.has_left_labels
                && get_row_share(&|row| count_fields(row) == count_fields(ruler) + 1) > 0.75
        };
        let mut sample = examples.sample.iter().take(MAX_SEARCHED_LINE_COUNT);
        let has_right_ruler =
            sample.any(|line| is_counting_line(&line.text) && has_blank_right_corner(&line.text));
        let is_framed = get_row_share(&|row| row.contains(is_bar)) > 0.75;
        let is_ruler = |text: &&str| {
            (is_framed && !text.contains(is_bar))
                || has_blank_corner(text)
                || has_blank_right_corner(text)
                || ((is_other_kind(text) || has_more_labels(text, &rows, examples))
                    && !text.trim_start().starts_with(['[', '(']))
                || is_above_frame(text, examples)
        };

        let mut sample =
            examples.sample.iter().take(MAX_SEARCHED_LINE_COUNT).map(|it| it.text.as_str());
        let corner_ruler = sample.find(|text| {
            counts.has_left_labels && is_counting_line(text) && has_blank_corner(text)
        });
        let is_label = |split: LabelSplitter| {
            let (label, rest) = rows.iter().find_map(|text| split(text)).unwrap_or_default();
            // Between bars on both sides, a first or last cell looks like the others.
            (is_set_off_by_bar(rest) && !rows.iter().all(|row| has_outer_bars(row)))
                || is_other_kind(label)
        };
        let has_left_labels = counts.has_left_labels
            && (counts.has_right_labels
                || corner_ruler.is_some()
                || rows.iter().all(|row| has_punctuated_label(row))
                || is_label(split_left_label));
        Self {
            has_left_labels,
            has_right_labels: counts.has_right_labels
                && (has_left_labels || has_right_ruler || is_label(split_right_label)),
            rulers: counting_lines
                .into_iter()
                .filter(is_ruler)
                .map(|text| text.trim().into())
                .collect(),
            column_count: corner_ruler.map(count_fields),
            side_mark: find_side_mark(&rows).map(str::to_owned),
        }
    }

    #[inline]
    pub fn is_ruler(&self, text: &str) -> bool {
        !self.rulers.is_empty() && self.rulers.contains(text.trim())
    }

    pub fn has_labels(&self) -> bool {
        self.has_left_labels || self.has_right_labels
    }

    /// `text` without its row labels.
    #[inline]
    pub fn strip_labels<'a>(&self, mut text: &'a str) -> &'a str {
        if self.has_left_labels {
            text = split_left_label(text).map_or(text, |(_, rest)| rest);
        }
        if self.has_right_labels {
            text = split_right_label(text).map_or(text, |(_, rest)| rest);
        }
        self.side_mark.as_ref().and_then(|mark| strip_side_marks(text, mark)).unwrap_or(text)
    }
}

fn strip_side_marks<'a>(text: &'a str, mark: &str) -> Option<&'a str> {
    text.trim().strip_prefix(mark)?.strip_suffix(mark)?.strip_prefix(' ')?.strip_suffix(' ')
}

fn find_side_mark<'a>(rows: &[&'a str]) -> Option<&'a str> {
    let is_stroke = |character: char| "-=:~!*+".contains(character);
    let mark =
        rows[rows.len() / 2].split_whitespace().next().filter(|it| it.chars().all(is_stroke))?;
    let has_marks =
        |row: &&str| strip_side_marks(row, mark).is_some_and(|inner| !inner.contains(mark));
    (compute_share(rows.iter().map(has_marks)) > 0.95).then_some(mark)
}

/// The distinct examples that only count, and the other examples.
fn partition_counting_lines<'a>(examples: &Examples<'a>) -> (HashSet<&'a str>, Vec<&'a str>) {
    // A numbered row may count too, as `0  1 2 3` does, but has one field more than the ruler.
    let field_count = commonest(examples.iter_lines().map(count_fields)).unwrap_or(0);
    let has_short_ruler =
        examples.iter_lines().any(|it| is_counting_line(it) && count_fields(it) + 1 == field_count);
    let is_counting = |text: &&str| {
        is_counting_line(text) && !(has_short_ruler && count_fields(text) == field_count)
    };
    let (counting_lines, rows): (Vec<&str>, Vec<&str>) =
        examples.iter_lines().partition(is_counting);
    (counting_lines.into_iter().collect(), rows)
}

/// A number, or a letter's position in the alphabet.
fn parse_coordinate(label: &str) -> Option<i64> {
    match label.as_bytes() {
        &[letter] if letter.is_ascii_alphabetic() => Some(i64::from(letter | 0x20) - 96),
        _ => label.parse().ok(),
    }
}

/// Whether `text` only counts, as `1 2 3`, `a b c` or `0123456789012` do.
pub(super) fn is_counting_line(text: &str) -> bool {
    let is_margin = |it: char| it.is_whitespace() || is_bar(it) || "[]".contains(it);
    let text = text.trim_matches(is_margin);
    // The corner may hold one symbol.
    let text = text
        .strip_prefix(|it| "+\\/#*_-,;".contains(it))
        .unwrap_or(text)
        .trim_start_matches(is_margin);
    is_sequence(iter_fields(text).map(|field| field.trim_end_matches([':', '.'])))
        || is_sequence(text.split_inclusive(|_| true))
}

fn is_sequence<'a>(labels: impl Iterator<Item = &'a str> + Clone) -> bool {
    let is_next = |from: i64, to: i64| from.checked_add(1) == Some(to) || (from, to) == (9, 0);
    let mut pairs = labels.clone().zip(labels.clone().skip(1)).map(|(one, two)| {
        parse_coordinate(one).zip(parse_coordinate(two)).filter(|_| has_same_kind(one, two))
    });
    labels.clone().nth(2).is_some()
        && (pairs.clone().all(|pair| pair.is_some_and(|(one, two)| is_next(one, two)))
            || pairs.all(|pair| pair.is_some_and(|(one, two)| is_next(two, one))))
}

fn split_left_label(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(|it: char| it.is_whitespace() || is_bar(it));
    let inside_bracket = text.strip_prefix(['[', '(']).map(str::trim_start);
    let text = inside_bracket.unwrap_or(text);
    let is_letter = text.starts_with(|it: char| it.is_ascii_alphabetic())
        && !text[1..].starts_with(char::is_alphanumeric);
    let digit_count = text.bytes().take_while(u8::is_ascii_digit).count();
    let (label, mut rest) = text.split_at(if is_letter { 1 } else { digit_count });
    if inside_bracket.is_some() {
        rest = rest.strip_prefix([']', ')'])?;
    }
    let after_dot = rest.strip_prefix('.').filter(|rest| rest.starts_with("  "));
    (!label.is_empty())
        .then_some((label, rest.strip_prefix([':', ')']).or(after_dot).unwrap_or(rest)))
}

fn split_right_label(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_end_matches(|it: char| it.is_whitespace() || is_bar(it));
    let (rest, label) =
        text.split_at(text.trim_end_matches(|it: char| it.is_ascii_alphanumeric()).len());
    parse_coordinate(label).map(|_| (label, rest.strip_suffix(' ').unwrap_or(rest)))
}

/// Whether `text` has characters of the same kind, digits or letters, as `label`.
fn has_same_kind(text: &str, label: &str) -> bool {
    let is_number = label.contains(|character: char| character.is_ascii_digit());
    text.contains(|it: char| if is_number { it.is_ascii_digit() } else { it.is_ascii_alphabetic() })
}

/// Whether every board has the counting line `text`, which has more different labels than all `rows`
/// together, as `1 2 3 4 5 6 7` has above a game of 0, 1 and 2.
fn has_more_labels(text: &str, rows: &[&str], examples: &Examples) -> bool {
    let labels: HashSet<&str> = rows.iter().flat_map(|row| iter_fields(row)).collect();
    let whole_runs = &examples.runs[..examples.runs.len() - 1];
    let is_in_every_board =
        !whole_runs.is_empty() && whole_runs.iter().all(|run| run.contains(&text));
    is_in_every_board && count_fields(text) > labels.len().max(2) + 1
}

/// Whether the labels that `split` finds count up or down, and restart with each board.
fn has_counting_labels(rows: &[&str], split: LabelSplitter) -> bool {
    let values: Vec<i64> =
        rows.iter().filter_map(|text| parse_coordinate(split(text)?.0)).collect();
    let has_step = |step: i64| {
        let is_step = |pair: &[i64]| pair[0].checked_add(step) == Some(pair[1]);
        compute_share(values.windows(2).map(is_step)) >= 0.55
            && compute_share(values.windows(2).map(|it| is_step(it) || it[1] == values[0])) >= 0.85
    };
    values.len() >= 3 && 4 * values.len() >= 3 * rows.len() && (has_step(1) || has_step(-1))
}

/// Whether `row` starts with a label such as `3:` or `[3]`.
fn has_punctuated_label(row: &str) -> bool {
    split_left_label(row)
        .is_some_and(|(_, rest)| row[..row.len() - rest.len()].ends_with([':', ')', ']']))
}

fn has_outer_bars(text: &str) -> bool {
    text.trim().starts_with(is_bar) && text.trim().ends_with(is_bar)
}

/// Whether the `rest` of a row is framed, or has one bar that only the label can explain.
fn is_set_off_by_bar(rest: &str) -> bool {
    has_outer_bars(rest) || (rest.matches(is_bar).count() == 1 && count_fields(rest) > 1)
}

/// Whether `text` heads every board, above a rule and rows that have no rules between them.
fn is_above_frame(text: &str, examples: &Examples) -> bool {
    let is_row = |other: &str| !is_rule(other) && !other.trim().is_empty();
    let windows = examples.sample.windows(4).take(MAX_SEARCHED_LINE_COUNT);
    let mut occurrences = windows.filter(|lines| lines[0].text == text).peekable();
    examples.runs.iter().all(|run| run.contains(&text))
        && occurrences.peek().is_some()
        && occurrences.all(|lines| {
            let [rule, first, second] = [1, 2, 3].map(|index| lines[index].text.as_str());
            is_rule(rule)
                && is_row(first)
                && is_row(second)
                && first.len().abs_diff(second.len()) < 3
        })
}
