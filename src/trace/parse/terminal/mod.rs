//! Stage 1: bytes to lines of styled text.
//!
//! Plain lines pass through unchanged. [`stream`] decodes colors, clears and carriage returns.
//! Output that addresses the cursor is replayed on the emulated [`screen`] instead.

mod interleaving;
mod line;
mod screen;
mod stream;

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Chain, Cursor, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

pub(crate) use self::line::{BOLD, DIM, Line};
use self::screen::ScreenDecoder;
use self::stream::StreamDecoder;
use super::limits::{MAX_INPUT_BYTES, MAX_LINE_BYTES};
use crate::error::{Error, Result, ensure, invalid};

/// This much input decides between the two decoders.
const LOOKAHEAD_BYTES: u64 = 1 << 20;

type Utf8Reader<R> = Chain<Cursor<Vec<u8>>, DecodeReaderBytes<R, Vec<u8>>>;

/// The physical lines of the input, with their escape sequences.
pub(super) struct RawLines<R> {
    reader: BufReader<Utf8Reader<R>>,
    /// `\r` for input that has no `\n`, as classic Mac OS saves it.
    terminator: u8,
    line_count: usize,
    byte_count: usize,
}

impl<R: Read> RawLines<R> {
    pub fn new(reader: R) -> Result<Self> {
        let mut decoder = DecodeReaderBytesBuilder::new().strip_bom(true).build(reader);
        let mut lookahead = Vec::new();
        (&mut decoder).take(LOOKAHEAD_BYTES).read_to_end(&mut lookahead).map_err(to_read_error)?;
        let is_binary_byte = |byte: &&u8| matches!(byte, 1..=6 | 0x0e..=0x1a | 0x1c..=0x1f);
        let head = &lookahead[..lookahead.len().min(1 << 12)];
        ensure!(
            50 * head.iter().filter(is_binary_byte).count() <= head.len().max(100),
            "line 1: the input is not text; pass the output that the program prints"
        );
        let has_line_feed = lookahead.contains(&b'\n');
        let terminator = if has_line_feed || lookahead.starts_with(b"\r") { b'\n' } else { b'\r' };
        let reader = BufReader::with_capacity(1 << 16, Cursor::new(lookahead).chain(decoder));
        Ok(Self { reader, terminator, line_count: 0, byte_count: 0 })
    }

    fn get_lookahead(&self) -> &[u8] {
        self.reader.get_ref().get_ref().0.get_ref()
    }

    /// Replaces `line` with the next one, reusing its buffer. Returns `false` at the end of the input.
    #[inline]
    pub fn read_line(&mut self, line: &mut Line) -> Result<bool> {
        let (mut bytes, mut is_terminated) = (std::mem::take(&mut line.text).into_bytes(), false);
        bytes.clear();
        while !is_terminated {
            let buffer = self.reader.fill_buf().map_err(to_read_error)?;
            if buffer.is_empty() {
                break;
            }
            let end = memchr::memchr(self.terminator, buffer);
            bytes.extend_from_slice(&buffer[..end.unwrap_or(buffer.len())]);
            is_terminated = end.is_some();
            let consumed = end.map_or(buffer.len(), |end| end + 1);
            self.reader.consume(consumed);
            ensure!(
                bytes.len() <= MAX_LINE_BYTES,
                "line {} is longer than the limit of {} MB; print one board or point per line",
                self.line_count + 1,
                MAX_LINE_BYTES / 1_000_000
            );
        }
        if bytes.is_empty() && !is_terminated {
            return Ok(false);
        }
        self.line_count += 1;
        self.byte_count += bytes.len() + 1;
        ensure!(
            self.byte_count <= MAX_INPUT_BYTES,
            "at line {} the input passes the limit of {} GB; shorten it with head",
            self.line_count,
            MAX_INPUT_BYTES / 1_000_000_000
        );
        while bytes.pop_if(|byte| *byte == b'\r').is_some() {}
        // A truncated character is a cut, not a wrong encoding.
        if !is_terminated
            && let Err(error) = str::from_utf8(&bytes)
            && error.error_len().is_none()
        {
            bytes.truncate(error.valid_up_to());
        }
        line.text = String::from_utf8(bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
        line.styles.clear();
        (line.number, line.is_unterminated) = (self.line_count, !is_terminated);
        (line.starts_frame, line.is_logged) = (false, false);
        Ok(true)
    }
}

fn to_read_error(error: std::io::Error) -> Error {
    invalid!("cannot read the input: {error}")
}

enum Decoder {
    Stream(Box<StreamDecoder>),
    Screen(Box<ScreenDecoder>),
}

/// The lines that a terminal would show for the input, in order.
pub(crate) struct Terminal<R> {
    raw_lines: RawLines<R>,
    decoder: Decoder,
    /// A partly decoded physical line, and the byte offset of its rest.
    remainder: Option<(Line, usize)>,
    output: VecDeque<Line>,
    is_finished: bool,
}

impl<R: Read> Terminal<R> {
    pub fn new(reader: R) -> Result<Self> {
        let raw_lines = RawLines::new(reader)?;
        let decoder = match ScreenDecoder::detect(raw_lines.get_lookahead()) {
            Some(screen) => Decoder::Screen(Box::new(screen)),
            None => Decoder::Stream(Box::default()),
        };
        Ok(Self {
            raw_lines,
            decoder,
            remainder: None,
            output: VecDeque::new(),
            is_finished: false,
        })
    }

    /// Whether the lines are rows of an emulated screen, so that cells have absolute positions.
    pub fn is_screen(&self) -> bool {
        matches!(self.decoder, Decoder::Screen(_))
    }

    /// Replaces `line` with the next one. Returns `false` at the end of the input.
    #[inline]
    pub fn read_line(&mut self, line: &mut Line) -> Result<bool> {
        let mut is_plain = false;
        if self.output.is_empty() && self.remainder.is_none() && self.raw_lines.read_line(line)? {
            if let Decoder::Stream(stream) = &mut self.decoder {
                is_plain = stream.is_plain(line);
            }
            if !is_plain {
                self.remainder = Some((std::mem::take(line), 0));
            }
        }
        if !is_plain {
            let Some(decoded) = self.decode_line()? else { return Ok(false) };
            *line = decoded;
        }
        line.strip_log_prefix();
        Ok(true)
    }

    fn decode_line(&mut self) -> Result<Option<Line>> {
        while self.output.is_empty() && !self.is_finished {
            let (mut next, mut line) = (self.remainder.take(), Line::default());
            if next.is_none() && self.raw_lines.read_line(&mut line)? {
                next = Some((line, 0));
            }
            self.is_finished = next.is_none();
            let output = &mut self.output;
            match (&mut self.decoder, next) {
                (Decoder::Stream(stream), Some((line, offset))) => {
                    self.remainder = stream.decode_line(line, offset, output);
                }
                (Decoder::Screen(screen), Some((line, offset))) => {
                    self.remainder = screen.decode_line(line, offset, output)?;
                }
                (Decoder::Stream(stream), None) => stream.finish(output),
                (Decoder::Screen(screen), None) => screen.end_frame(output),
            }
        }
        Ok(self.output.pop_front())
    }
}

/// The end of the part of `text` from `offset` that is decoded at once. A physical line can hold any
/// number of frames, and decoding it in parts keeps the queue of output lines short.
fn find_chunk_end(text: &str, offset: usize) -> usize {
    const CHUNK_BYTES: usize = 256;
    let search_start = text.len().min(offset + CHUNK_BYTES);
    let control = memchr::memchr2(0x1b, b'\r', &text.as_bytes()[search_start..]);
    control.map_or(text.len(), |index| search_start + index)
}

/// `text` without escape sequences and control characters, except tabs.
pub(super) fn strip_controls(text: &str) -> String {
    let (mut parser, mut plain) = (avt::Parser::new(), String::new());
    for function in parser.feed(text) {
        match function {
            avt::ansi::Function::Print(printed) => plain += &printed,
            avt::ansi::Function::Ht => plain.push('\t'),
            _ => {}
        }
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The decoded lines, with `^` before each that starts a frame.
    fn decode(input: &[u8]) -> Vec<String> {
        let mut terminal = Terminal::new(input).unwrap();
        let mut line = Line::default();
        std::iter::from_fn(|| terminal.read_line(&mut line).unwrap().then(|| line.clone()))
            .map(|line| format!("{}{}", if line.starts_frame { "^" } else { "" }, line.text))
            .collect()
    }

    #[test]
    fn line_endings_and_encodings_give_the_same_lines() {
        let utf16: Vec<u8> =
            "\u{feff}a\r\n\r\né".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for input in ["a\n\né\n", "\u{feff}a\r\r\n\r\né\r\n", "a\r\ré"].map(str::as_bytes) {
            assert_eq!(decode(input), ["a", "", "é"]);
        }
        assert_eq!(decode(&utf16), ["a", "", "é"]);
    }

    #[test]
    fn a_clear_ends_a_line_unless_it_interrupts_a_row() {
        assert_eq!(decode(b"ab\ncd\x1b[H\x1b[2Jef\n"), ["ab", "cd", "^ef"]);
        assert_eq!(decode(b"ab\nc\x1b[H\x1b[2Jd\n"), ["ab", "cd"]);
    }

    #[test]
    fn standard_error_is_separated_from_the_row_that_it_interrupts() {
        let bar = "\r 50%|#####     | 1/2 [00:00<00:00,  9.80it/s]";
        assert_eq!(decode(format!("1 2{bar}{bar}\n 3\n4\n").as_bytes()), ["1 2 3", "4"]);
        assert_eq!(decode(b"1 2INFO:root:a\nINFO:root:b\n 3\n"), ["a", "b", "1 2 3"]);
    }

    #[test]
    fn an_addressed_screen_gives_a_frame_when_the_cursor_moves_back() {
        assert_eq!(
            decode(b"ab\ncd\n\x1b[2;2HX\x1b[1;1HY"),
            ["^ab", "cd", "^ab", "cX", "^Yb", "cX"]
        );
    }
}
