//! Decodes output that only moves forward, apart from carriage returns and whole redraws.

use std::collections::VecDeque;

use avt::ansi::{EdScope, Function};

use super::find_chunk_end;
use super::interleaving::{LogSeparator, ProgressBarFilter};
use super::line::{Line, Style};
use crate::trace::parse::limits::MAX_SIDE;

#[derive(Default)]
pub(super) struct StreamDecoder {
    parser: avt::Parser,
    progress_bars: ProgressBarFilter,
    logs: LogSeparator,
    style: Style,
    current: Line,
    /// The text before a clear in mid-line, and the number of clears that follow it.
    interrupted: Option<(Line, usize)>,
    /// The lengths of the last output lines.
    recent_lengths: [usize; 4],
    /// Whether the current physical line has produced an output line.
    has_output: bool,
}

impl StreamDecoder {
    /// Whether `line` needs no decoding.
    #[inline]
    pub fn is_plain(&mut self, line: &Line) -> bool {
        // No early exit, so that the loop vectorizes. 0xc2 starts the C1 controls.
        let is_control =
            |byte: u8| (byte < b' ') & (byte != b'\t') | (byte == 0x7f) | (byte == 0xc2);
        let is_plain = !line.text.bytes().fold(false, |found, byte| found | is_control(byte))
            && self.style == Style::default()
            && !self.current.starts_frame
            && self.current.text.is_empty()
            && !self.logs.is_needed(line);
        if is_plain {
            self.record_length(line.text.len());
        }
        is_plain
    }

    fn record_length(&mut self, length: usize) {
        let [_, second, third, fourth] = self.recent_lengths;
        self.recent_lengths = [second, third, fourth, length];
    }

    /// Decodes a part of `line` from byte `offset`. Returns the line and an offset if more remains.
    pub fn decode_line(
        &mut self,
        mut line: Line,
        offset: usize,
        output: &mut VecDeque<Line>,
    ) -> Option<(Line, usize)> {
        if offset == 0 {
            self.progress_bars.remove_bars(&mut line.text);
            // C programs print an unset cell as NUL.
            if line.text.contains('\0') {
                line.text = line.text.replace('\0', " ");
            }
            self.has_output = false;
        }
        let end = find_chunk_end(&line.text, offset);
        let mut parser = std::mem::take(&mut self.parser);
        for function in parser.feed(&line.text[offset..end]) {
            self.execute_function(function, line.number, output);
        }
        if end < line.text.len() {
            self.parser = parser;
            return Some((line, end));
        }
        // The newline of a finished progress bar does not end the row that the bar interrupted.
        let trailing_bar = self.progress_bars.take_trailing_bar();
        if let Some(bar) = trailing_bar.as_ref().filter(|_| self.current.text.is_empty()) {
            output.push_back(Line::new(line.number, bar));
        } else if trailing_bar.is_none() {
            self.resolve_interruption(output);
            if !self.current.text.is_empty() || !self.has_output {
                self.current.is_unterminated = line.is_unterminated;
                self.end_line(line.number, output);
            }
        }
        None
    }

    pub fn finish(&mut self, output: &mut VecDeque<Line>) {
        if !self.current.text.is_empty() {
            self.end_line(self.current.number, output);
        }
        output.extend(self.logs.take_fragment());
    }

    fn execute_function(&mut self, function: Function, number: usize, output: &mut VecDeque<Line>) {
        if self.current.text.is_empty() {
            self.current.number = number;
        }
        match function {
            Function::Print(text) => self.current.push_text(&text, self.style),
            Function::Ht => self.current.push_text("\t", self.style),
            Function::Cuf(count) => {
                let spaces = " ".repeat(usize::from(count).clamp(1, MAX_SIDE));
                self.current.push_text(&spaces, Style::default());
            }
            Function::Bs => {
                let last = self.current.text.char_indices().next_back();
                self.current.split_off(last.map_or(0, |(index, _)| index));
            }
            Function::Sgr(operations) => {
                operations.as_slice().iter().for_each(|&it| self.style.apply_operation(it));
            }
            // Overwritten text was visible for a moment, so it is a line of its own.
            Function::Cr | Function::Cha(0 | 1) => {
                self.resolve_interruption(output);
                if self.current.is_blank() {
                    self.current.split_off(0);
                } else {
                    self.end_line(number, output);
                }
            }
            // Inside a physical line, `Lf` is a form feed.
            Function::Ed(_)
            | Function::Cup(..)
            | Function::Cuu(_)
            | Function::Cpl(_)
            | Function::Ris
            | Function::Decrc
            | Function::Scorc
            | Function::Lf => self.start_frame(function == Function::Ed(EdScope::All), output),
            _ => {}
        }
    }

    fn start_frame(&mut self, is_clear: bool, output: &mut VecDeque<Line>) {
        if !self.current.text.is_empty() {
            self.resolve_interruption(output);
            self.interrupted = Some((std::mem::take(&mut self.current), 0));
        }
        if let Some((_, clear_count)) = &mut self.interrupted {
            *clear_count += usize::from(is_clear);
        }
        self.current.starts_frame = true;
    }

    /// `os.system("clear")` bypasses the program's buffer, so its clears arrive wherever that was last
    /// flushed, even inside a row. Such a row is joined again.
    fn resolve_interruption(&mut self, output: &mut VecDeque<Line>) {
        let Some((mut before, clear_count)) = self.interrupted.take() else { return };
        let is_known_length = |length: usize| self.recent_lengths.contains(&length);
        if clear_count > 1
            || (is_known_length(before.text.len() + self.current.text.len())
                && !is_known_length(before.text.len()))
        {
            before.append(&self.current);
            self.current = before;
        } else {
            self.push_line(before, output);
        }
    }

    fn end_line(&mut self, number: usize, output: &mut VecDeque<Line>) {
        let line = std::mem::take(&mut self.current);
        let number = if line.text.is_empty() { number } else { line.number };
        self.push_line(Line { number, ..line }, output);
    }

    fn push_line(&mut self, line: Line, output: &mut VecDeque<Line>) {
        self.record_length(line.text.len());
        self.has_output = true;
        output.push_back(self.logs.separate_line(line));
    }
}
