//! Finds a row inside a line that also has text: a prompt before it, or a note beside it.

use std::ops::Range;

use super::find_row_list;
use super::prose::ProseDetector;
use crate::input::frame::{is_bar, is_rule};
use crate::trace::parse::text::{
    find_word, get_offset, is_exit_mark, is_number, is_word, iter_words,
};

/// Tokens that separate text from the cells.
const CONNECTORS: [&str; 9] = ["-", "|", ":", "=", ">", "->", "=>", "<-", "<--"];
/// Only this many gaps from either end of a region are tried as the row's end.
const MAX_GAP_COUNT: usize = 4;
const MAX_REGION_COUNT: usize = 8;
/// A number with fewer digits is a statistic, not a board on one line.
const MIN_BOARD_DIGIT_COUNT: usize = 9;

/// The slices of `text` that could be a row, the most likely first. `row_length` is the usual number
/// of characters in a row.
pub(super) fn list_bodies<'a>(
    text: &'a str,
    prose: &ProseDetector,
    row_length: Option<usize>,
) -> impl Iterator<Item = &'a str> {
    let spans = list_regions(text, prose).into_iter().flat_map(move |region| {
        let spans = list_spans(text, &region, row_length);
        spans.into_iter().filter(move |span| is_set_apart(text, &region, span))
    });
    spans.filter(|span| span.len() < text.len()).map(|span| &text[span])
}

/// The text after a prompt of several words, such as `Enter your move: `. A pipe lacks the newline
/// that the user types, so the next row follows on the same line.
pub(super) fn strip_prompt(text: &str) -> Option<&str> {
    let end = [": ", "? "].iter().filter_map(|ending| text.rfind(ending)).max()? + 2;
    iter_words(&text[..end]).filter(|it| is_word(it)).nth(1).map(|_| &text[end..])
}

/// The most likely row in a line of prose, before the format is known.
pub(super) fn find_longest_body<'a>(text: &'a str, prose: &ProseDetector) -> Option<&'a str> {
    if let Some(list) = find_row_list(text) {
        let is_long = list.text.contains(',') && list.iter_items().nth(2).is_some();
        if is_long || (list.get_opener() == b'[' && !prose.is_prose(list.text)) {
            return Some(list.text);
        }
    }
    let body = list_bodies(text, prose, None).next().filter(|body| !is_rule(body))?;
    if body.trim_start().starts_with(is_bar) && body.matches(is_bar).count() > 1 {
        return Some(body.trim_end_matches(|character| !is_bar(character)));
    }
    // A number that belongs to the text may remain, as in `cost 3   AA..B.XX.`.
    let is_most = |part: &&str| 4 * part.trim().len() >= 3 * body.trim().len();
    let last_token = body
        .split_whitespace()
        .last()
        .filter(|it| it.len() >= MIN_BOARD_DIGIT_COUNT)
        .filter(is_most);
    let longest_part =
        body.split('\t').flat_map(|part| part.split("   ")).max_by_key(|part| part.trim().len());
    let longest_part =
        longest_part.filter(|it| is_most(it) || (it.trim().len() > 3 && !it.trim().contains(' ')));
    let body = last_token.or(longest_part).unwrap_or(body);
    (body.trim().len() >= if is_number(body.trim()) { MIN_BOARD_DIGIT_COUNT } else { 3 })
        .then_some(body)
}

/// The stretches of `text` between its prose tokens, the longest first. Cells that touch a word
/// belong to a stretch.
fn list_regions(text: &str, prose: &ProseDetector) -> Vec<Range<usize>> {
    let (mut regions, mut start, mut is_prose) = (Vec::new(), 0, false);
    for token in text.split_whitespace() {
        // In `Row 3:`, the number belongs to the word before it.
        is_prose = prose.is_prose_token(token) || (is_prose && token.ends_with(':'));
        if is_prose {
            regions.push(start..get_offset(text, token) + find_word(token).unwrap_or(0));
            start = get_offset(text, token) + find_prose_end(token);
        }
    }
    regions.push(start..text.len());
    regions.retain(|region| region.len() > 1);
    regions.sort_by_key(|region| std::cmp::Reverse(region.len()));
    regions.truncate(MAX_REGION_COUNT);
    regions
}

/// Where cells could start in a prose `token`: after `move:` in `move:1`, but not inside `f=12`.
fn find_prose_end(token: &str) -> usize {
    let punctuation_end = token.trim_end_matches(|it| !":]>?%!=)：？！）".contains(it)).len();
    let letter_end = token.trim_end_matches(|character: char| !character.is_alphabetic()).len();
    let is_value =
        token[..punctuation_end].ends_with('=') || (letter_end == 0 && !token.contains('%'));
    if is_value { token.len() } else { punctuation_end.max(letter_end) }
}

/// The parts of `region` that start and end at a gap, a bar, or `row_length` from one of its ends.
fn list_spans(text: &str, region: &Range<usize>, row_length: Option<usize>) -> Vec<Range<usize>> {
    let (Range { start, end }, content) = (region.clone(), &text[region.clone()]);
    let tokens =
        content.split_whitespace().map(|it| get_offset(text, it)..get_offset(text, it) + it.len());
    let (mut starts, mut ends) = (vec![start], vec![end]);
    if start > 0 {
        let is_connector = |token: &str| {
            CONNECTORS.contains(&token) && (!"-|>".contains(token) || text[..start].contains(token))
        };
        let after_prefix = tokens
            .clone()
            .next()
            .filter(|it| is_connector(&text[it.clone()]))
            .map_or(start, |it| it.end);
        starts = vec![
            after_prefix + usize::from(text[after_prefix..end].starts_with([' ', '\t'])),
            after_prefix,
        ];
    }
    if end < text.len() {
        ends.insert(0, start + content.trim_end_matches([' ', '(', '[', '\t']).len());
    }
    starts.extend(tokens.clone().skip(1).take(MAX_GAP_COUNT).map(|token| token.start));
    ends.extend(tokens.rev().skip(1).take(MAX_GAP_COUNT).map(|token| token.end));
    ends.extend(
        content.rmatch_indices(is_bar).next().map(|(index, bar)| start + index + bar.len()),
    );

    let from_start = row_length
        .and_then(|it| text[starts[0]..].char_indices().nth(it))
        .map(|it| starts[0]..starts[0] + it.0);
    let from_end =
        row_length.and_then(|it| text[..end].char_indices().nth_back(it - 1)).map(|it| it.0..end);
    let between_gaps = starts.iter().flat_map(|&start| ends.iter().map(move |&end| start..end));
    let spans = from_start.into_iter().chain(from_end).chain(between_gaps);
    spans.filter(|span| start <= span.start && span.start < span.end && span.end <= end).collect()
}

/// Whether what `span` leaves of `region` is set apart from it. Otherwise that would be cells too.
fn is_set_apart(text: &str, region: &Range<usize>, span: &Range<usize>) -> bool {
    let (before, body, after) =
        (&text[region.start..span.start], &text[span.clone()], &text[span.end..region.end]);
    let is_side_apart = |leftover: &str, gap: &str, edge: Option<char>, touches_prose: bool| {
        let is_frame_side = edge.is_some_and(is_bar)
            && !leftover.contains(is_bar)
            && body.matches(is_bar).count() > 1;
        let belongs_to_prose = leftover.contains(char::is_alphabetic)
            || leftover.split_whitespace().all(|token| CONNECTORS.contains(&token))
            || gap.len() > 1
            || body.trim().len() < body.len();
        leftover.trim_matches([' ', '\t', '(', '[']).is_empty()
            || is_exit_mark(leftover.trim())
            || is_frame_side
            || (touches_prose && belongs_to_prose)
            || body
                .trim()
                .split(|it: char| !it.is_whitespace())
                .all(|inner| measure_gap(inner) < measure_gap(gap))
    };
    let (gap_before, gap_after) =
        (&before[before.trim_end().len()..], &after[..after.len() - after.trim_start().len()]);
    is_side_apart(before, gap_before, body.trim().chars().next(), region.start > 0)
        && is_side_apart(after, gap_after, body.trim().chars().next_back(), region.end < text.len())
}

/// A tab is wider than any number of spaces.
fn measure_gap(gap: &str) -> (usize, usize) {
    (gap.matches('\t').count(), gap.len())
}
