//! Undoes the lists of Python, JSON and the like: a row gets a line, and a board a gap after it.

use super::Line;
use super::cut::QUOTES;
use crate::error::{Result, ensure};

/// No row, however it is wrapped, and no list of rows takes more lines.
const MOST_HELD_LINES: usize = 10_000;

/// A list of longer strings is a list of rows, where labels may be more than a character.
pub(crate) const LONGEST_QUOTED_LABEL: usize = 2;

/// Turns lines that may hold lists into plain ones, as they come.
pub(crate) struct Unfolder {
    /// A list of strings that are all longer than this is a board, and any other list is a row.
    longest_label: usize,
    /// For each open bracket, whether it is a list, and not a call such as `array(`.
    open: Vec<bool>,
    /// Whether the innermost list has held no other so far.
    is_leaf: bool,
    quote: Option<char>,
    /// The text since the last bracket, a piece for each line that it spans.
    held: Vec<Line>,
}

impl Unfolder {
    pub fn new(longest_label: usize) -> Self {
        Self { longest_label, open: Vec::new(), is_leaf: false, quote: None, held: Vec::new() }
    }

    /// Adds the plain lines that `line` completes to `plain`.
    pub fn feed(&mut self, line: &Line, plain: &mut Vec<Line>) {
        if self.open.is_empty() && !starts_list(&line.text) {
            return plain.push(line.with(unquoted(&line.text)));
        }
        self.quote = None;
        let mut start = 0;
        for (at, character) in line.text.char_indices() {
            if self.quote.is_some() {
                self.quote.take_if(|quote| *quote == character);
            } else if self.is_leaf && QUOTES.contains(&character) {
                self.quote = Some(character);
            } else if "[(".contains(character) {
                let before = &line.text[start..at];
                let is_call = character == '(' && before.ends_with(char::is_alphanumeric);
                let is_name = |it: char| is_call && (it.is_alphanumeric() || "._".contains(it));
                self.held.push(line.with(before.trim_end_matches(is_name)));
                self.give_notes(plain);
                self.open.push(!is_call);
                (self.is_leaf, start) = (!is_call, at + 1);
            } else if "])".contains(character) && !self.open.is_empty() {
                self.held.push(line.with(&line.text[start..at]));
                self.close(line, plain);
                start = at + 1;
            }
        }
        self.held.push(line.with(&line.text[start..]));
        if self.held.len() > MOST_HELD_LINES {
            // That bracket started no list after all.
            (self.open, self.is_leaf) = (Vec::new(), false);
        }
        if !self.is_leaf {
            self.give_notes(plain);
        }
    }

    fn close(&mut self, line: &Line, plain: &mut Vec<Line>) {
        let is_list = self.open.pop() == Some(true);
        if !std::mem::take(&mut self.is_leaf) {
            // What follows the list in a call, such as its dtype, says nothing about the board.
            if is_list {
                self.give_notes(plain)
            } else {
                self.held.clear()
            }
            return plain.extend(is_list.then(|| line.with("")));
        }
        let mut pieces = std::mem::take(&mut self.held);
        pieces.retain(|piece| !piece.text.trim().is_empty());
        if self.open.contains(&true) {
            // A long row of a nested list may be wrapped.
            let row = pieces.iter().map(|piece| piece.text.as_str()).collect::<Vec<_>>().join(" ");
            plain.extend(pieces.first().map(|first| first.with(unquoted(bare(&row)))));
        } else if let Some(rows) = self.rows_in_strings(&pieces) {
            plain.extend(rows.into_iter().chain([line.with("")]));
        } else {
            plain.extend(pieces.iter().map(|piece| piece.with(bare(&piece.text))));
        }
    }

    fn rows_in_strings(&self, pieces: &[Line]) -> Option<Vec<Line>> {
        let mut rows = Vec::new();
        for piece in pieces {
            let mut rest = bare(&piece.text);
            while !rest.is_empty() && !super::is_comment(rest) {
                let (string, after) = first_string(rest)?;
                rows.push(piece.with(string));
                rest = bare(after);
            }
        }
        let are_rows = rows.iter().all(|row| row.text.chars().count() > self.longest_label);
        (are_rows && !rows.is_empty()).then_some(rows)
    }

    /// Text between lists, such as a name or a comment, gets a line of its own.
    fn give_notes(&mut self, plain: &mut Vec<Line>) {
        let notes = self.held.drain(..).map(|piece| piece.with(bare(&piece.text)));
        plain.extend(notes.filter(|note| !note.text.is_empty()));
    }
}

/// All of `lines`, unfolded.
pub(crate) fn unfold(lines: &[Line], longest_label: usize) -> Result<Vec<Line>> {
    let (mut unfolder, mut plain) = (Unfolder::new(longest_label), Vec::new());
    lines.iter().for_each(|line| unfolder.feed(line, &mut plain));
    ensure!(unfolder.open.is_empty(), "a bracket is never closed, so the text may be cut short");
    Ok(plain)
}

/// A list starts a line, or follows a name. A bracket in a title starts none.
fn starts_list(line: &str) -> bool {
    let Some((before, rest)) = line.split_once(['[', '(']) else { return false };
    let is_square = line[before.len()..].starts_with('[');
    let nests = rest.trim_start().starts_with(['[', '(', '"', '\'']);
    let is_named = before.trim().is_empty() || before.trim_end().ends_with(['=', ':']);
    nests || (is_square && is_named) || (rest.trim().is_empty() && !before.contains(['.', '#']))
}

/// Without the commas and spaces around it.
fn bare(text: &str) -> &str {
    text.trim_matches(|character: char| character.is_whitespace() || ",;".contains(character))
}

/// The string that `text` starts with, and the rest.
fn first_string(text: &str) -> Option<(&str, &str)> {
    let quote = text.chars().next().filter(|first| QUOTES.contains(first))?;
    text[1..].split_once(quote)
}

/// The inside of a line that is one string.
fn unquoted(line: &str) -> &str {
    let string = first_string(line.trim()).filter(|(_, after)| ["", ","].contains(after));
    string.map_or(line, |(inside, _)| inside)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Lines;

    fn unfolded(text: &str) -> Vec<String> {
        let lines = Lines::new(text.as_bytes()).up_to(1000, "").unwrap();
        unfold(&lines, 1).unwrap().into_iter().map(|line| line.text).collect()
    }

    #[test]
    fn rows_get_lines_and_boards_get_gaps() {
        assert_eq!(
            unfolded("a = np.array([[1, 2],\n [3,\n4]], dtype=int)"),
            ["a =", "1, 2", "3, 4", ""]
        );
        assert_eq!(unfolded("['#[', \" ]\"]"), ["#[", " ]", ""]);
        assert_eq!(
            unfolded("Card 38 (expert) [hard]\n['a', 'b'],"),
            ["Card 38 (expert) [hard]", "'a', 'b'"]
        );
        assert_eq!(
            unfolded("[((1,2),(3,4)), ((5,6),(7,8))]"),
            ["1,2", "3,4", "", "5,6", "7,8", "", ""]
        );
    }
}
