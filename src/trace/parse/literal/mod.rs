//! Stage 2: JSON, Python, numpy and Java brackets, by one tolerant parser.
//!
//! A [`Literal`] is a slice of the text that is split on demand, so a literal of any size takes no
//! further memory. Where there are brackets they give the structure, and line wraps mean nothing.

mod annotations;
mod boards;
mod joiner;

use std::borrow::Cow;

pub(crate) use self::annotations::parse_cell;
pub(crate) use self::boards::ELLIPSIS;
pub(super) use self::boards::LiteralFormat;
pub(crate) use self::joiner::LineReader;
use super::terminal::Line;

/// Deeper brackets are no data.
pub(crate) const MAX_DEPTH: usize = 12;

/// A bracketed list, tuple, object or argument list.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Literal<'a> {
    /// From the opening bracket to the closing one, or to the end of the input if there is none.
    pub text: &'a str,
    pub is_closed: bool,
}

fn is_opener(byte: u8) -> bool {
    matches!(byte, b'[' | b'(' | b'{')
}

fn is_closer(byte: u8) -> bool {
    matches!(byte, b']' | b')' | b'}')
}

/// The index of the closing quote, if a string starts at `index` and ends on the same line.
#[inline]
fn find_string_end(bytes: &[u8], index: usize) -> Option<usize> {
    let quote = Some(bytes[index]).filter(|byte| matches!(byte, b'"' | b'\''))?;
    if index > 0 && bytes[index - 1].is_ascii_alphanumeric() {
        return None;
    }
    let mut end = index + 1;
    loop {
        end += memchr::memchr3(quote, b'\\', b'\n', bytes.get(end..)?)?;
        match bytes[end] {
            b'\\' => end += 2,
            byte => return (byte == quote).then_some(end),
        }
    }
}

/// The first index in `text` at which `is_stop` accepts the byte and the bracket depth after it.
/// Strings inside brackets are skipped. `depth` is updated as far as the scan went.
#[inline]
fn scan_text(text: &str, depth: &mut usize, is_stop: impl Fn(u8, usize) -> bool) -> Option<usize> {
    let (bytes, mut index) = (text.as_bytes(), 0);
    while let Some(&byte) = bytes.get(index) {
        match byte {
            b'[' | b'(' | b'{' => *depth += 1,
            b']' | b')' | b'}' => *depth = depth.saturating_sub(1),
            b'"' | b'\'' if *depth > 0 => index = find_string_end(bytes, index).unwrap_or(index),
            _ => {}
        }
        if is_stop(byte, *depth) {
            return Some(index);
        }
        index += 1;
    }
    None
}

/// The outermost literals in `text`.
pub(crate) fn iter_literals(mut text: &str) -> impl Iterator<Item = Literal<'_>> + Clone {
    std::iter::from_fn(move || {
        let rest = &text[memchr::memchr3(b'[', b'(', b'{', text.as_bytes())?..];
        let end = scan_text(rest, &mut 0, |_, depth| depth == 0);
        let literal;
        (literal, text) = rest.split_at(end.map_or(rest.len(), |end| end + 1));
        Some(Literal { text: literal, is_closed: end.is_some() })
    })
}

impl<'a> Literal<'a> {
    pub fn get_opener(self) -> u8 {
        self.text.as_bytes()[0]
    }

    pub fn get_content(self) -> &'a str {
        &self.text[1..self.text.len() - usize::from(self.is_closed)]
    }

    /// The trimmed items, separated by commas or, if there are none, by whitespace.
    pub fn iter_items(self) -> impl Iterator<Item = &'a str> + Clone {
        let content = self.get_content();
        let find_comma = |text| scan_text(text, &mut 1, |byte, depth| byte == b',' && depth == 1);
        let has_commas = find_key(content.trim_start()).is_some() || find_comma(content).is_some();
        let mut rest = Some(content);
        std::iter::from_fn(move || {
            let text = if has_commas { rest? } else { rest?.trim_start() };
            let end = match has_commas {
                true => find_comma(text),
                false => {
                    scan_text(text, &mut 1, |byte, depth| depth == 1 && byte.is_ascii_whitespace())
                }
            };
            rest = end.map(|end| &text[end + 1..]);
            let item = text[..end.unwrap_or(text.len())].trim_ascii();
            // Java prints a last cell that is a space as `,  ]`. A trailing comma is no item.
            (!item.is_empty() || end.is_some() || text == "  ").then_some(item)
        })
    }

    /// Whether no item is a list.
    pub fn is_flat(self) -> bool {
        let content = self.get_content().as_bytes();
        memchr::memchr3(b'[', b'(', b'{', content).is_none()
            || self.iter_items().all(|item| parse_list(item).is_none())
    }

    /// The value of the item with this key, in an object or among keyword arguments.
    pub fn find_value(self, key: &str) -> Option<&'a str> {
        // Splitting a long object takes far longer than this search.
        memchr::memmem::find(self.text.as_bytes(), key.as_bytes())?;
        self.iter_items()
            .filter_map(find_key)
            .find(|&(name, _)| name == key)
            .map(|(_, value)| value)
    }
}

/// The key and the value of `"key": value`, `key: value` or `key=value`.
pub(crate) fn find_key(item: &str) -> Option<(&str, &str)> {
    let first = *item.as_bytes().first()?;
    let (key, rest) = match find_string_end(item.as_bytes(), 0) {
        Some(end) => (&item[1..end], &item[end + 1..]),
        None if first.is_ascii_alphanumeric() || first == b'_' => {
            item.split_at(item.find(|it: char| !it.is_alphanumeric() && it != '_')?)
        }
        None => return None,
    };
    Some((key, rest.trim_start().strip_prefix([':', '='])?.trim_start()))
}

/// The brackets of an item such as `[1, 2]`, `key: [1, 2]` or `Point(1, 2)`, and whether a name
/// precedes them.
fn find_brackets(item: &str) -> Option<(Literal<'_>, bool)> {
    let value = find_key(item).map_or(item, |(_, value)| value);
    let text = value.trim_start_matches(|it: char| it.is_alphanumeric() || "_.:! ".contains(it));
    let is_literal = text.len() > 1 && is_opener(text.as_bytes()[0]);
    let is_closed = text.bytes().last().is_some_and(is_closer);
    is_literal.then_some((Literal { text, is_closed }, text.len() < value.len()))
}

/// The list that `item` is. `array([1, 2], dtype=int)` is one; `np.int64(3)` is not.
#[inline]
pub(crate) fn parse_list(item: &str) -> Option<Literal<'_>> {
    if item.len() < 2 {
        return None;
    }
    let (literal, is_call) = find_brackets(item)?;
    if !is_call || literal.get_opener() != b'(' {
        return Some(literal);
    }
    let mut arguments = literal.iter_items();
    match (arguments.next()?, arguments.find(|argument| !argument.starts_with("dtype"))) {
        (only, None) if find_key(only).is_none() => find_brackets(only).map(|(inner, _)| inner),
        _ => Some(literal),
    }
}

pub(crate) fn is_string(item: &str) -> bool {
    !item.is_empty() && find_string_end(item.as_bytes(), 0) == Some(item.len() - 1)
}

/// The text of a scalar item, without quotes or a wrapper such as `np.int64(3)`.
#[inline]
pub(crate) fn unwrap_scalar(item: &str) -> &str {
    let is_wrapped = item.len() > 2 && item.ends_with(')');
    let call = is_wrapped.then(|| find_brackets(item)).flatten().filter(|&(_, is_call)| is_call);
    let item = call.map_or(item, |(literal, _)| literal.get_content());
    if item.len() > 1 && is_string(item) { &item[1..item.len() - 1] } else { item }
}

/// As [`unwrap_scalar`], with JSON's escape sequences decoded.
pub(crate) fn decode_scalar(item: &str) -> Cow<'_, str> {
    let text = unwrap_scalar(item);
    let decoded = text.contains('\\').then(|| serde_json::from_str(&format!("\"{text}\"")).ok());
    decoded.flatten().map_or(Cow::Borrowed(text), Cow::Owned)
}

/// Maps slices of a multi-line literal to input line numbers, in time linear in their distance.
pub(crate) struct LineLocator<'a> {
    line: &'a Line,
    offset: usize,
    number: usize,
}

impl<'a> LineLocator<'a> {
    pub fn new(line: &'a Line) -> Self {
        Self { line, offset: 0, number: line.number }
    }

    /// The input line on which `slice` starts.
    pub fn find_line_number(&mut self, slice: &str) -> usize {
        let offset = self.line.find_offset(slice).unwrap_or(self.offset);
        let between = &self.line.text.as_bytes()[offset.min(self.offset)..offset.max(self.offset)];
        let count = memchr::memchr_iter(b'\n', between).count();
        self.number = if offset < self.offset { self.number - count } else { self.number + count };
        self.offset = offset;
        self.number
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_of_several_languages_give_the_same_cells() {
        for text in [
            "[1, \" \", \"a,]\"]",
            "row = ('1', ' ', 'a,]',)",
            "array([1 ' '\n 'a,]'])",
            "[np.int64(1), np.str_(' '), np.str_('a,]')]",
        ] {
            let list = iter_literals(text).next().unwrap();
            let list = if list.is_flat() { list } else { parse_list(text).unwrap() };
            let cells: Vec<&str> = list.iter_items().map(unwrap_scalar).collect();
            assert_eq!(cells, ["1", " ", "a,]"], "{text}");
        }
    }
}
