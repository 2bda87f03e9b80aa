//! Joins the lines of a literal that spans several into one [`Line`].

use std::collections::VecDeque;
use std::io::Read;

use super::{MAX_DEPTH, is_closer, is_opener, scan_text};
use crate::error::{Result, ensure};
use crate::trace::parse::limits::MAX_LINE_BYTES;
use crate::trace::parse::terminal::{Line, Terminal};
use crate::trace::parse::text::has_text;

/// A bracket that stays open for more lines, and holds no other bracket, was punctuation.
const MAX_FLAT_LINE_COUNT: usize = 10_000;
/// After this many consecutive lines of prose, an open literal counts as truncated.
const MAX_INNER_TEXT_LINE_COUNT: usize = 1000;

/// The input after the terminal and literal stages.
pub(crate) struct LineReader<R> {
    terminal: Terminal<R>,
    output: VecDeque<Line>,
    /// A line that was read but does not belong to the literal before it.
    lookahead: Option<Line>,
}

impl<R: Read> LineReader<R> {
    pub fn new(reader: R) -> Result<Self> {
        Ok(Self { terminal: Terminal::new(reader)?, output: VecDeque::new(), lookahead: None })
    }

    pub fn is_screen(&self) -> bool {
        self.terminal.is_screen()
    }

    pub fn read_line(&mut self) -> Result<Option<Line>> {
        let mut line = Line::default();
        Ok(self.read_line_into(&mut line)?.then_some(line))
    }

    /// Calls `visit` for the lines of `sample`, which were taken from this reader, and for the rest.
    pub fn visit_lines(
        mut self,
        sample: Vec<Line>,
        mut visit: impl FnMut(&Line) -> Result<()>,
    ) -> Result<()> {
        let (mut sample, mut line) = (sample.into_iter(), Line::default());
        while sample.next().map(|next| line = next).is_some() || self.read_line_into(&mut line)? {
            visit(&line)?;
        }
        Ok(())
    }

    #[inline]
    fn read_line_into(&mut self, line: &mut Line) -> Result<bool> {
        if self.output.is_empty() {
            match self.lookahead.take() {
                Some(next) => *line = next,
                None if self.terminal.read_line(line)? => {}
                None => return Ok(false),
            }
            let Some(depth) = count_open_brackets(&line.text) else { return Ok(true) };
            self.join_literal(std::mem::take(line), depth)?;
        }
        Ok(self.output.pop_front().map(|next| *line = next).is_some())
    }

    /// Queues any log lines inside the literal that starts in `joined`, and then the literal.
    fn join_literal(&mut self, mut joined: Line, mut depth: usize) -> Result<()> {
        let (opening, is_object) =
            (get_opening(&joined.text).map(str::to_owned), joined.text.contains('{'));
        let mut is_nested = depth > 1 || is_object;
        let (mut parts, mut last_number, mut text_count) = (vec![joined.clone()], joined.number, 0);
        let mut next = Line::default();
        while depth > 0 && self.terminal.read_line(&mut next)? {
            let line = std::mem::take(&mut next);
            let starts_next_literal =
                opening.is_some() && get_opening(&line.text) == opening.as_deref();
            if starts_next_literal
                || depth > MAX_DEPTH
                || text_count > MAX_INNER_TEXT_LINE_COUNT
                || (!is_nested && parts.len() > MAX_FLAT_LINE_COUNT)
            {
                self.lookahead = Some(line);
                break;
            }
            if (line.is_logged && !joined.is_logged) || is_log_line(&line.text, is_object) {
                text_count += 1;
                parts.extend((!is_nested).then(|| line.clone()));
                self.output.extend((self.output.len() < MAX_FLAT_LINE_COUNT).then_some(line));
                continue;
            }
            is_nested |= line.text.trim_start().starts_with(['[', '(', '{', '"', '\'']);
            scan_text(&line.text, &mut depth, |_, depth| depth == 0);
            // One newline per input line, so that offsets map to line numbers.
            let newlines = "\n".repeat(line.number.saturating_sub(last_number));
            joined.append(&Line::new(0, if newlines.is_empty() { " ".into() } else { newlines }));
            joined.append(&line);
            ensure!(
                joined.text.len() <= MAX_LINE_BYTES,
                "the list that starts on line {} is longer than the limit of {} MB; print one board or point per line",
                joined.number,
                MAX_LINE_BYTES / 1_000_000
            );
            (last_number, text_count) = (line.number, 0);
            parts.extend((!is_nested).then_some(line));
        }
        if depth > 0 && !is_nested {
            self.output = parts.into();
        } else {
            self.output.push_back(joined);
        }
        Ok(())
    }
}

/// The bracket depth at the end of `text`, if it is positive and the brackets start data.
#[inline]
fn count_open_brackets(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut start = memchr::memchr3(b'[', b'(', b'{', bytes)?;
    let mut depth = 0;
    while let Some(end) = scan_text(&text[start..], &mut depth, |_, depth| depth == 0) {
        start += end + memchr::memchr3(b'[', b'(', b'{', &bytes[start + end..])?;
    }
    let (before, after) = (&text[..start], text[start + 1..].trim_start());
    let is_detached = before
        .bytes()
        .last()
        .is_none_or(|it| it.is_ascii_alphanumeric() || b" \t:=!".contains(&it));
    let starts_data = match after.bytes().next() {
        // `:(` is no literal.
        None => bytes[start] != b'(' || !before.ends_with(':'),
        Some(next) => {
            is_opener(next)
                || next.is_ascii_digit()
                || b"\"'-".contains(&next)
                || bytes[start] != b'('
        }
    };
    (is_detached && starts_data).then_some(depth)
}

/// The first run of opening brackets, if data follows it on the line. A line with the same run as
/// an open literal starts the next literal.
fn get_opening(text: &str) -> Option<&str> {
    let start = text.bytes().position(is_opener)?;
    let length = text[start..].bytes().position(|byte| !is_opener(byte))?;
    let is_indented = start > 0 && text[..start].trim().is_empty();
    (!is_indented).then(|| &text[start..start + length])
}

/// Whether `text` is prose that another stream or a comment put inside a literal.
fn is_log_line(text: &str, is_in_object: bool) -> bool {
    let text = text.trim();
    let mut depth = 0;
    scan_text(text, &mut depth, |_, _| false);
    let count = |is_bracket: fn(u8) -> bool| text.bytes().filter(|&byte| is_bracket(byte)).count();
    let is_item =
        text.starts_with(['"', '\'']) || text.ends_with(',') || count(is_closer) > count(is_opener);
    let is_row = super::parse_list(text).is_some_and(|list| {
        list.is_closed && super::iter_literals(list.text).count() == 1 && !text.contains("/s]")
    });
    let is_field = is_in_object
        && super::find_key(text).is_some_and(|(key, _)| !key.starts_with(char::is_uppercase));
    depth == 0 && !is_item && !is_row && !is_field && has_text(text)
}
