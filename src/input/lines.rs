//! Text as people save it: lines with any ending, in UTF-8 or in UTF-16 with its mark.

use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::error::{Result, ensure, invalid};

const MOST_LINE_BYTES: usize = 4_000_000;

#[derive(Clone, Debug)]
pub(crate) struct Line {
    /// From 1.
    pub number: usize,
    pub text: String,
}

impl Line {
    /// Other text that comes from the same line.
    pub fn with(&self, text: impl Into<String>) -> Self {
        Self { number: self.number, text: text.into() }
    }

    /// The separator that this line uses, judged by itself.
    pub fn separator(&self) -> Option<char> {
        super::cut::separator([self.text.trim()].into_iter())
    }

    /// A spreadsheet saves an empty row as its separators.
    pub fn is_blank(&self) -> bool {
        self.text
            .chars()
            .all(|character| character.is_whitespace() || matches!(character, ',' | ';' | '"'))
    }
}

pub(crate) struct Lines<R> {
    reader: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    number: usize,
    after_return: bool,
    failed: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(reader: R) -> Self {
        let decoded = DecodeReaderBytesBuilder::new().strip_bom(true).build(reader);
        Self {
            reader: BufReader::with_capacity(1 << 16, decoded),
            number: 0,
            after_return: false,
            failed: false,
        }
    }

    /// Whether a whole line can be had without waiting.
    pub fn has_ready(&self) -> bool {
        self.reader.buffer().iter().skip(1).any(|&byte| byte == b'\n')
    }

    /// All the rest, which may take `most_bytes`.
    pub fn up_to(self, most_bytes: usize, what: &str) -> Result<Vec<Line>> {
        let mut bytes = 0;
        self.map(|line| {
            bytes += line.as_ref().map_or(0, |line| line.text.len() + 1);
            ensure!(
                bytes <= most_bytes,
                "{what} may take {most_bytes} bytes, and this file is longer"
            );
            line
        })
        .collect()
    }

    fn read_line(&mut self) -> Result<Option<Line>> {
        let (mut bytes, mut ended) = (Vec::new(), false);
        while !ended {
            let buffer = self
                .reader
                .fill_buf()
                .map_err(|error| invalid!("cannot read the input: {error}"))?;
            let Some(&first) = buffer.first() else { break };
            let start = usize::from(std::mem::take(&mut self.after_return) && first == b'\n');
            let end = memchr::memchr2(b'\r', b'\n', &buffer[start..]).map(|length| start + length);
            bytes.extend(&buffer[start..end.unwrap_or(buffer.len())]);
            (ended, self.after_return) =
                (end.is_some(), end.is_some_and(|end| buffer[end] == b'\r'));
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.reader.consume(used);
            ensure!(
                bytes.len() <= MOST_LINE_BYTES,
                "line {} is longer than the limit of {MOST_LINE_BYTES} bytes",
                self.number + 1
            );
        }
        self.number += 1;
        // Text pasted from a README or a chat may still have its code fence.
        if bytes.starts_with(b"```") {
            (bytes, ended) = (Vec::new(), true);
        }
        Ok((ended || !bytes.is_empty()).then(|| Line {
            number: self.number,
            text: String::from_utf8(bytes)
                .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()),
        }))
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<Line>;

    fn next(&mut self) -> Option<Result<Line>> {
        let line = if self.failed { None } else { self.read_line().transpose() };
        self.failed |= line.as_ref().is_none_or(Result::is_err);
        line
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_ending_and_encoding_gives_the_same_lines() {
        let utf16: Vec<u8> =
            "\u{feff}a\r\n\r\né".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [
            "a\n\né\n".as_bytes(),
            "\u{feff}a\r\n\r\né\r\n".as_bytes(),
            "a\r\ré".as_bytes(),
            &utf16,
        ] {
            assert_eq!(
                Lines::new(bytes).map(|line| line.unwrap().text).collect::<Vec<_>>(),
                ["a", "", "é"]
            );
        }
    }
}
