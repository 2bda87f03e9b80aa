//! Streams lines through the stages, under a fixed [`Format`].

use super::Context;
use super::ParseOptions;
use super::diagnostics::{Diagnostics, ELISION_MESSAGE, Role};
use super::format::Format;
use super::item::Item;
use super::limits::MAX_IDLE_LINE_COUNT;
use super::literal::LiteralFormat;
use super::segment::{Segment, Segmenter};
use super::store::TraceBuilder;
use super::terminal::Line;
use super::tokenize::{ProseDetector, count_fields};
use super::validate::Validator;
use crate::error::Result;
use crate::trace::Trace;

/// A number of at most this many characters, on a line by itself, is a counter and not a row.
const MAX_COUNTER_LENGTH: usize = 6;

pub(super) struct Pipeline {
    format: Format,
    prose: ProseDetector,
    segmenter: Segmenter,
    validator: Validator,
    /// The number of the last line, if it is a row without a newline.
    unterminated_line: Option<usize>,
}

impl Pipeline {
    pub fn new(
        format: Format,
        prose: ProseDetector,
        options: &ParseOptions,
        is_screen: bool,
    ) -> Self {
        let builder = TraceBuilder::new(format.get_geometry(is_screen), options.skip_count);
        let is_shape_given = options.shape_rule.get_shape().is_some();
        Self {
            segmenter: Segmenter::new(format.plan.clone(), is_shape_given),
            validator: Validator::new(&format.plan, options, builder),
            format,
            prose,
            unterminated_line: None,
        }
    }

    pub fn push_line(&mut self, line: &Line, diagnostics: &mut Diagnostics) -> Result<()> {
        let Self { format, prose, segmenter, validator, unterminated_line } = self;
        let may_be_cut_off = line.is_unterminated && format.lines.get_row_format().is_some();
        format.lines.read_line(line, &mut format.symbols, &mut |line_number, item, symbols| {
            let mut is_unused_data = false;
            match &item {
                Item::Blank | Item::Rule | Item::Padding | Item::Bracket { .. } => {
                    diagnostics.set_role(line_number, Role::Separator);
                }
                Item::Row(_) if may_be_cut_off => *unterminated_line = Some(line_number),
                Item::Text(text)
                    if text.trim().len() == line.text.trim().len() && !prose.is_prose(text) =>
                {
                    is_unused_data = report_unused_text(line_number, text, validator, diagnostics);
                }
                _ => {}
            }
            segmenter.push_item(line_number, item)?;
            if is_unused_data {
                segmenter.discard_text();
            }
            validate_segments(segmenter, validator, &mut Context { symbols, diagnostics })
        })?;

        if count_table_rows(&line.text).is_some_and(|count| count > format.plan.period.row_count) {
            return Err(diagnostics.refuse_line(line.number, ELISION_MESSAGE));
        }
        let last_board = validator.get_last_board();
        last_board.inspect(|board| format.adopt_width(board.shape));
        let last_board_line = last_board.map_or(1, |board| board.get_first_line_number());
        if line.number > last_board_line + MAX_IDLE_LINE_COUNT {
            let message = format!(
                "no board follows within the limit of {MAX_IDLE_LINE_COUNT} lines; shorten the input with head"
            );
            return Err(diagnostics.refuse_line(last_board_line, message));
        }
        Ok(())
    }

    /// The trace, or `None` if there was no board.
    pub fn finish(mut self, diagnostics: &mut Diagnostics) -> Result<Option<Trace>> {
        // A blank line releases a line that the format still holds.
        self.push_line(&Line::default(), diagnostics)?;
        let text_after = self.segmenter.finish();
        let mut context = Context { symbols: &mut self.format.symbols, diagnostics };
        validate_segments(&mut self.segmenter, &mut self.validator, &mut context)?;
        self.validator.finish(text_after, self.unterminated_line, &mut context)
    }
}

/// The row count in `[100 rows x 3 columns]`, which pandas prints under a shortened table.
#[inline]
fn count_table_rows(text: &str) -> Option<usize> {
    text.strip_suffix(" columns]")?.strip_prefix('[')?.split_once(" rows x ")?.0.parse().ok()
}

/// Records a line that is neither a row nor prose. Returns whether it is data, and so no caption.
fn report_unused_text(
    line_number: usize,
    text: &str,
    validator: &mut Validator,
    diagnostics: &mut Diagnostics,
) -> bool {
    let cell_count = Some(count_fields(text)).filter(|&it| it > 1).unwrap_or(text.chars().count());
    let is_counter = text.len() <= MAX_COUNTER_LENGTH && text.trim().parse::<f64>().is_ok();
    if cell_count < 2 || is_counter {
        return false;
    }
    let is_list = LiteralFormat::has_nested_list(text);
    validator.ignored.push_line(line_number, text, cell_count, is_list, diagnostics) || is_list
}

#[inline]
fn validate_segments(
    segmenter: &mut Segmenter,
    validator: &mut Validator,
    context: &mut Context,
) -> Result<()> {
    if segmenter.output.is_empty() {
        return Ok(());
    }
    for segment in segmenter.output.drain(..) {
        match segment {
            Segment::Block(block) => validator.push_block(block, context)?,
            Segment::StrayRow(row) => validator.push_stray_row(&row, context),
        }
    }
    if let Some(shape) = validator.find_established_shape() {
        segmenter.adopt_shape(shape);
    }
    Ok(())
}
