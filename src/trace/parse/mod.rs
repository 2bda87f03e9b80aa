//! Reads the boards in a program's output, in stages that each have one job.
//!
//! 1. [`terminal`]: bytes to lines of styled text.
//! 2. [`literal`]: bracketed lists, which give their own structure.
//! 3. [`tokenize`]: lines to rows of cells.
//! 4. [`segment`]: rows to blocks.
//! 5. [`validate`]: blocks to boards, warnings or a refusal.
//!
//! [`format`] runs stages 2 to 4 on a sample to fix the format. The [`pipeline`] then streams all
//! input through the stages into the [`store`], which keeps only what changes.

pub(crate) mod diagnostics;
mod format;
mod item;
pub(crate) mod limits;
mod links;
pub(crate) mod literal;
mod logging;
mod pipeline;
mod segment;
mod shape;
mod store;
mod symbols;
pub(crate) mod terminal;
pub(crate) mod text;
mod tokenize;
mod validate;

use std::io::Read;

use self::diagnostics::Diagnostics;
use self::format::Format;
use self::literal::LineReader;
use self::pipeline::Pipeline;
pub use self::shape::BoardShape;
pub(crate) use self::symbols::Label;
use self::symbols::SymbolTable;
use self::terminal::Line;
use self::tokenize::ProseDetector;
use super::Trace;
use crate::error::{Error, Result, ensure, invalid};

/// The sample starts at this size, and grows until it holds enough boards.
const MIN_SAMPLE_BYTES: usize = 64_000;
const MAX_SAMPLE_BYTES: usize = 32_000_000;
const MAX_SAMPLE_LINE_COUNT: usize = 200_000;
const MIN_SAMPLE_BOARD_COUNT: usize = 4;

/// How to print boards, for a message.
pub(crate) const EXAMPLE: &str =
    "Print each board as rows of cells, with a blank line or a heading between boards:

  Start
  1 2 3
  4 0 6
  Move 1
  1 2 3
  4 6 0

Cells may also be single characters, as in #.@$.#";

/// What is known about the boards' shape.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum ShapeRule {
    #[default]
    Infer,
    /// Blocks of other shapes are skipped with a warning.
    Select(BoardShape),
    /// A damaged board is an error.
    Require(BoardShape),
}

impl ShapeRule {
    fn get_shape(self) -> Option<BoardShape> {
        match self {
            Self::Infer => None,
            Self::Select(shape) | Self::Require(shape) => Some(shape),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ParseOptions {
    pub shape_rule: ShapeRule,
    /// The number of leading boards to leave out. Without it, a leading goal is left out.
    pub skip_count: Option<usize>,
    /// Whether a lone block stays one board even if its rows repeat.
    pub keeps_lone_block: bool,
}

/// What the validator and the store read and report to.
struct Context<'a> {
    symbols: &'a mut SymbolTable,
    diagnostics: &'a mut Diagnostics,
}

pub(crate) fn parse_boards(
    reader: impl Read,
    options: &ParseOptions,
    diagnostics: &mut Diagnostics,
) -> Result<Trace> {
    parse_lines(LineReader::new(reader)?, Vec::new(), options, diagnostics)?
        .ok_or_else(|| report_no_board(options))
}

/// Reads the boards in `sample`, which are lines already taken from `reader`, and in the rest.
/// Returns `None` if there is no board.
pub(crate) fn parse_lines(
    mut reader: LineReader<impl Read>,
    mut sample: Vec<Line>,
    options: &ParseOptions,
    diagnostics: &mut Diagnostics,
) -> Result<Option<Trace>> {
    options.shape_rule.get_shape().map(BoardShape::check_limits).transpose()?;
    let Some((format, prose, has_links)) = infer_format(&mut reader, &mut sample, options)? else {
        return Ok(None);
    };
    let mut pipeline = Pipeline::new(format, prose, options, reader.is_screen());
    reader.visit_lines(sample, |line| match has_links {
        true => pipeline.push_line(&links::erase_links(line), diagnostics),
        false => pipeline.push_line(line, diagnostics),
    })?;
    pipeline.finish(diagnostics)
}

/// Extends `sample` until it shows the format. A few boards are not enough: a log of one-line states
/// may still be followed by drawn boards. The flag tells whether cells have links between them.
fn infer_format(
    reader: &mut LineReader<impl Read>,
    sample: &mut Vec<Line>,
    options: &ParseOptions,
) -> Result<Option<(Format, ProseDetector, bool)>> {
    let (mut byte_count, mut target_byte_count, mut has_ended) = (0, MIN_SAMPLE_BYTES, false);
    loop {
        while !has_ended && byte_count < target_byte_count && sample.len() < MAX_SAMPLE_LINE_COUNT {
            let line = reader.read_line()?;
            has_ended = line.is_none();
            byte_count += line.as_ref().map_or(0, |line| line.text.len() + 1);
            sample.extend(line);
        }
        ensure!(!sample.iter().all(Line::is_blank) || !has_ended, "the input is empty\n{EXAMPLE}");
        let is_final =
            has_ended || byte_count >= MAX_SAMPLE_BYTES || sample.len() >= MAX_SAMPLE_LINE_COUNT;
        let has_links = links::has_links(sample);
        let erased = has_links.then(|| Vec::from_iter(sample.iter().map(links::erase_links)));
        let sample = erased.as_ref().unwrap_or(sample);
        let prose = ProseDetector::new(sample);
        match Format::infer_format(sample, &prose, options) {
            Some(format)
                if is_final || format.plan.period.board_count >= MIN_SAMPLE_BOARD_COUNT =>
            {
                return Ok(Some((format, prose, has_links)));
            }
            None if is_final => return Ok(None),
            format => {
                let board_count = format.map_or(1, |it| it.plan.period.board_count.max(1));
                let estimate = byte_count * (MIN_SAMPLE_BOARD_COUNT + 1) / board_count;
                target_byte_count = estimate.min(MAX_SAMPLE_BYTES);
            }
        }
    }
}

fn report_no_board(options: &ParseOptions) -> Error {
    match options.shape_rule.get_shape() {
        Some(shape) => invalid!(
            "no board of {shape} was found from line 1 on; check --shape ROWSxCOLUMNS, or omit it\n{EXAMPLE}"
        ),
        None => invalid!(
            "no board was found from line 1 on; --explain shows how each line was read\n{EXAMPLE}"
        ),
    }
}
