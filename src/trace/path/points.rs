//! Finds the points in one line, whatever text surrounds them.

use crate::input::table::typed_number;
use crate::scene::Point;
use crate::trace::parse::literal::{
    ELLIPSIS, LineLocator, Literal, MAX_DEPTH, find_key, iter_literals, parse_list, unwrap_scalar,
};
use crate::trace::parse::terminal::Line;
use crate::trace::parse::text::{get_offset, has_any_word, has_text, iter_words};

/// The names of the two coordinates. Rows count downward, so they come as negative y.
const AXIS_NAMES: [([&str; 3], [&str; 3]); 2] =
    [(["x"; 3], ["y"; 3]), (["col", "column", "c"], ["row", "r", "r"])];
/// A pair after one of these words is a size.
const SIZE_WORDS: [&str; 4] = ["size", "shape", "dimension", "dimensions"];
/// These words link the points of one list.
const LINK_WORDS: [&str; 7] = ["to", "then", "and", "array", "np", "point", "x"];

/// How a line writes its points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Notation {
    /// `(1, 2)`, `[1 2]` or `{"x": 1, "y": 2}`.
    Brackets,
    /// `x=1 y=2` or `row 1, col 2`.
    Named,
    /// `a1`, `Nb3` or `e2e4`.
    Chess,
    /// `1,2` or `1 2`.
    Bare,
}

impl Notation {
    /// The common case, in one pass: `text` is two numbers with a comma, and nothing else.
    #[inline]
    pub fn parse_plain_point(self, text: &str) -> Option<Point> {
        let content = match (self, text.as_bytes()) {
            (Self::Brackets, [b'(', .., b')'] | [b'[', .., b']']) => &text[1..text.len() - 1],
            (Self::Bare, _) => text,
            _ => return None,
        };
        let (x, y) = content.split_at(content.bytes().position(|byte| byte == b',')?);
        Some([parse_plain_number(x.trim_ascii())?, parse_plain_number(y[1..].trim_ascii())?])
    }
}

/// Consecutive points of a line under one name.
#[derive(Debug, Default)]
pub(super) struct Group<'a> {
    /// The key or the text before the first point.
    pub name: &'a str,
    /// The index in [`LinePoints::points`] of its first point.
    pub start: usize,
    /// Whether brackets enclose its points.
    pub is_enclosed: bool,
}

#[derive(Debug, Default)]
pub(super) struct LinePoints<'a> {
    /// Each point, with y up, and its input line.
    pub points: Vec<(Point, usize)>,
    pub groups: Vec<Group<'a>>,
    /// Whether y is a negated row number.
    pub has_rows: bool,
    /// Whether keys name the coordinates.
    pub has_keys: bool,
    /// A pair such as `1,000`, which could also be one number.
    pub ambiguous_number: Option<&'a str>,
    /// The line of an ellipsis that stands for items of a list.
    pub elided_line_number: Option<usize>,
}

#[inline]
fn parse_plain_number(text: &str) -> Option<f64> {
    // Most are small integers, which parse faster as such.
    text.parse::<i32>()
        .map(f64::from)
        .ok()
        .or_else(|| text.parse().ok().filter(|it: &f64| it.is_finite()))
}

#[inline]
pub(super) fn parse_number(text: &str) -> Option<f64> {
    parse_plain_number(text).or_else(|| typed_number(text).filter(|number| number.is_finite()))
}

/// A number, or a fraction such as `1/2` or Python's `Fraction(1, 2)`.
#[inline]
fn parse_coordinate(text: &str) -> Option<f64> {
    parse_number(unwrap_scalar(text)).or_else(|| {
        let arguments = text.strip_prefix("Fraction(").and_then(|it| it.strip_suffix(')'));
        let (numerator, denominator) =
            arguments.map_or(text.split_once('/'), |it| it.split_once(", "))?;
        Some(parse_number(numerator)? / parse_number(denominator)?).filter(|it| it.is_finite())
    })
}

/// Whether `text` is a number such as `1,000`, whose comma may group thousands or mark decimals.
pub(super) fn is_ambiguous_number(text: &str) -> bool {
    text.trim_start_matches('-').split_once(',').is_some_and(|(whole, rest)| {
        (1..=3).contains(&whole.len())
            && !whole.starts_with('0')
            && rest.split(',').all(|group| group.len() == 3)
            && text.bytes().all(|byte| byte.is_ascii_digit() || b",-".contains(&byte))
    })
}

struct Scanner<'a> {
    text: &'a str,
    locator: LineLocator<'a>,
    /// The end of the last point.
    offset: usize,
    result: LinePoints<'a>,
}

impl<'a> LinePoints<'a> {
    pub fn scan_line(line: &'a Line, notation: Notation) -> Self {
        let text = line.text.as_str();
        let mut scanner =
            Scanner { text, locator: LineLocator::new(line), offset: 0, result: Self::default() };
        match notation {
            Notation::Brackets => {
                iter_literals(text).for_each(|it| scanner.scan_literal(it, None, 0))
            }
            Notation::Named => scanner.scan_named_numbers(),
            Notation::Chess => scanner.scan_squares(),
            Notation::Bare => scanner.scan_bare_pairs(),
        }
        scanner.result
    }

    /// Each group with its points.
    pub fn iter_groups(&self) -> impl Iterator<Item = (&Group<'a>, &[(Point, usize)])> {
        let ends = self.groups.iter().skip(1).map(|group| group.start).chain([self.points.len()]);
        self.groups.iter().zip(ends).map(|(group, end)| (group, &self.points[group.start..end]))
    }
}

impl<'a> Scanner<'a> {
    fn get_offset(&self, slice: &str) -> usize {
        get_offset(self.text, slice)
    }

    /// Adds the point that `source` spells. `key` names the list that encloses it.
    #[inline]
    fn push_point(&mut self, point: Point, source: &'a str, key: Option<&'a str>) {
        let start = self.get_offset(source);
        let before = &self.text[self.offset.min(start)..start];
        self.offset = start + source.len();
        let last_word = iter_words(before).last();
        if last_word.is_some_and(|word| has_any_word(word, &SIZE_WORDS)) {
            return;
        }
        let starts_group = self.result.groups.last().is_none_or(|group| match key {
            Some(key) => !std::ptr::eq(group.name, key),
            None => {
                group.is_enclosed
                    || iter_words(before)
                        .any(|word| word.len() > 1 && !has_any_word(word, &LINK_WORDS))
            }
        });
        if starts_group {
            let (name, is_enclosed) = (key.unwrap_or(before), key.is_some());
            self.result.groups.push(Group { name, start: self.result.points.len(), is_enclosed });
        }
        self.result.points.push((point, self.locator.find_line_number(source)));
    }

    fn scan_literal(&mut self, literal: Literal<'a>, key: Option<&'a str>, depth: usize) {
        if let Some(point) = self.parse_point(literal) {
            return self.push_point(point, literal.text, key);
        }
        let start = self.get_offset(literal.text);
        let key = key.unwrap_or(&self.text[self.offset.min(start)..start]);
        let is_list = literal.get_opener() == b'[';
        for item in literal.iter_items().filter(|_| depth < MAX_DEPTH) {
            if item == ELLIPSIS && !self.result.points.is_empty() {
                self.result.elided_line_number = Some(self.locator.find_line_number(item));
            }
            // In a list of records, the records' keys name no separate lists.
            let is_in_list = self
                .result
                .groups
                .last()
                .is_some_and(|group| std::ptr::eq(group.name, key) && depth > 0)
                && !is_list;
            let item_key = find_key(item).filter(|_| !is_in_list).map_or(key, |(name, _)| name);
            let inner = parse_list(item)
                .or_else(|| iter_literals(item).next().filter(|_| !item.starts_with(['"', '\''])));
            inner.into_iter().for_each(|inner| self.scan_literal(inner, Some(item_key), depth + 1));
        }
    }

    #[inline]
    fn parse_point(&mut self, literal: Literal<'a>) -> Option<Point> {
        let mut items = literal.iter_items().filter(|_| literal.is_closed);
        let first = items.next()?;
        if let Some(x) = parse_coordinate(first) {
            let y = parse_coordinate(items.next()?)?;
            return items.next().is_none().then_some([x, y]);
        }
        if let Some((x, y)) = literal.get_content().split_once(';') {
            return Some([parse_number(x.trim())?, parse_number(y.trim())?]);
        }
        find_key(first)?;
        let fields = literal.iter_items().filter_map(find_key);
        self.combine_fields(
            fields.filter_map(|(name, value)| Some((name, parse_coordinate(value)?))),
        )
    }

    /// The point in `fields`, if they name both coordinates.
    fn combine_fields(
        &mut self,
        fields: impl Iterator<Item = (&'a str, f64)> + Clone,
    ) -> Option<Point> {
        let find_value = |names: [&str; 3]| {
            fields
                .clone()
                .find(|(name, _)| names.iter().any(|it| it.eq_ignore_ascii_case(name)))
                .map(|it| it.1)
        };
        let [cartesian, tabular] = AXIS_NAMES.map(|(x, y)| find_value(x).zip(find_value(y)));
        self.result.has_keys |= cartesian.or(tabular).is_some();
        self.result.has_rows |= cartesian.is_none() && tabular.is_some();
        cartesian.map(|(x, y)| [x, y]).or(tabular.map(|(column, row)| [column, -row]))
    }

    fn scan_named_numbers(&mut self) {
        let (mut fields, mut previous_end) = (Vec::new(), 0);
        for (source, value) in iter_numbers(self.text) {
            let start = self.get_offset(source);
            let before = self.text[previous_end..start].trim_end_matches([' ', '=', ':']);
            let name = &before[before.trim_end_matches(char::is_alphabetic).len()..];
            previous_end = start + source.len();
            fields.drain(..fields.len().saturating_sub(1));
            fields.push((name, value));
            if let Some(point) = self.combine_fields(fields.iter().copied()) {
                self.push_point(
                    point,
                    &self.text[self.get_offset(fields[0].0)..previous_end],
                    None,
                );
                fields.clear();
            }
        }
    }

    fn scan_squares(&mut self) {
        // Among words, `v2` or `t10` is more likely a name than a square.
        let max_coordinate = if has_text(self.text) { 7.0 } else { 99.0 };
        for word in self.text.split(|character: char| !character.is_alphanumeric()) {
            let parse_part = |part: &'a str| {
                Some((parse_square(part).filter(|[x, y]| x.max(*y) <= max_coordinate)?, part))
            };
            let parts = split_move(word).into_iter().filter(|part| !part.is_empty());
            let squares: Option<Vec<_>> = parts.map(parse_part).collect();
            for (point, source) in squares.into_iter().flatten() {
                self.push_point(point, source, None);
            }
        }
    }

    /// Two numbers are a point if the same separator links them, and no third.
    fn scan_bare_pairs(&mut self) {
        let text = self.text;
        let separator =
            [';', '\t'].into_iter().find(|&it| text.trim().trim_end_matches(';').contains(it));
        if let Some(separator) = separator.filter(|_| !has_text(text)) {
            let mut fields = text
                .split(separator)
                .map(|it| it.trim().trim_matches('"'))
                .filter(|it| !it.is_empty());
            if let (Some(x), Some(y), None) = (fields.next(), fields.next(), fields.next())
                && let Some((x_value, y_value)) = parse_number(x).zip(parse_number(y))
            {
                self.result.ambiguous_number =
                    [x, y].into_iter().find(|it| is_ambiguous_number(it));
                return self.push_point([x_value, y_value], text, None);
            }
        }
        let has_commas = text.trim_end_matches([',', ' ']).contains(',');
        let is_link = |gap: &str| {
            gap.trim_matches([' ', '\t', '"']) == if has_commas { "," } else { "" }
                || gap.trim() == "|"
        };
        let (mut linked, mut numbers) = (Vec::with_capacity(2), iter_numbers(text).peekable());
        while let Some((source, value)) = numbers.next() {
            linked.push((source, value));
            let end = self.get_offset(source) + source.len();
            if numbers.peek().is_some_and(|(next, _)| is_link(&text[end..self.get_offset(next)])) {
                continue;
            }
            if let [(first, x), (_, y)] = linked[..] {
                let source = &text[self.get_offset(first)..end];
                let is_count = source.len() < text.trim().len()
                    && is_ambiguous_number(source)
                    && has_text(text);
                if !is_count {
                    self.push_point([x, y], source, None);
                }
            }
            linked.clear();
        }
    }
}

/// The numbers in `text` that are not part of a word.
fn iter_numbers(text: &str) -> impl Iterator<Item = (&str, f64)> {
    let tokens = text.split(|it: char| !it.is_alphanumeric() && !"+-−–－./".contains(it));
    tokens.filter_map(|token| {
        // `0,0->1,2` and `at 1,2.` end a number with punctuation; `3.` alone numbers a step.
        let token = token.trim_end_matches('-');
        let is_last = |_: &&str| text.trim_end().len() == get_offset(text, token) + token.len();
        let token = token.strip_suffix('.').filter(is_last).unwrap_or(token);
        Some((token, parse_coordinate(token).filter(|_| token.contains(char::is_numeric))?))
    })
}

/// The two squares of a move such as `e2e4` or `g1xf3`. The second is empty for one square.
fn split_move(word: &str) -> [&str; 2] {
    let digits_start = word.find(|it: char| it.is_ascii_digit()).unwrap_or(word.len());
    let rest = word[digits_start..].trim_start_matches(|it: char| it.is_ascii_digit());
    [&word[..word.len() - rest.len()], rest]
}

/// Such as `a1`, `B3` or `Nxc5`.
fn parse_square(word: &str) -> Option<Point> {
    let (letters, rank) = word.split_at(word.find(|first: char| first.is_ascii_digit())?);
    let (&[file]
    | &[b'N' | b'K' | b'Q' | b'R' | b'B' | b'x', file]
    | &[b'N' | b'K' | b'Q' | b'R' | b'B', b'x', file]) = letters.as_bytes()
    else {
        return None;
    };
    let rank = rank.parse::<u8>().ok()?.checked_sub(1)?;
    file.is_ascii_alphabetic().then(|| [(file.to_ascii_lowercase() - b'a').into(), rank.into()])
}
