//! Infers the input's format from a sample, and reads lines in it.

use std::cmp::Reverse;

use super::item::{Item, ItemSink};
use super::literal::LiteralFormat;
use super::segment::{RowWidth, SampleRows, SegmentPlan};
use super::store::Geometry;
use super::symbols::SymbolTable;
use super::terminal::Line;
use super::tokenize::{Family, ProseDetector, RowFormat, RowReader, list_families};
use super::{BoardShape, ParseOptions};
use crate::error::{Error, Result};

/// How much more a cell counts in boards that the program separates, and in such boards as rows.
const SEPARATED_WEIGHT: usize = 2;
const DRAWN_WEIGHT: usize = 8;

#[derive(Clone)]
pub(super) enum LineFormat {
    Literals(LiteralFormat),
    Rows(Box<RowReader>),
}

impl LineFormat {
    #[inline]
    pub fn read_line(
        &mut self,
        line: &Line,
        symbols: &mut SymbolTable,
        sink: &mut impl ItemSink,
    ) -> Result<()> {
        match self {
            Self::Literals(format) => format.read_line(line, symbols, sink),
            Self::Rows(reader) => reader.read_line(line, symbols, sink),
        }
    }

    pub fn get_row_format(&self) -> Option<&RowFormat> {
        match self {
            Self::Literals(_) => None,
            Self::Rows(reader) => Some(&reader.format),
        }
    }

    /// The rows in `sample`, and whether one of its lines was refused.
    fn read_sample(mut self, sample: &[Line], symbols: &mut SymbolTable) -> (SampleRows, bool) {
        let mut rows = SampleRows::default();
        let mut sink = |_, item: Item, _: &mut SymbolTable| {
            rows.push_item(item);
            if rows.is_full() { Err(Error::Cancelled) } else { Ok(()) }
        };
        let outcome = sample.iter().try_for_each(|line| self.read_line(line, symbols, &mut sink));
        (rows, matches!(outcome, Err(Error::Input(_))))
    }
}

pub(super) struct Format {
    pub lines: LineFormat,
    pub symbols: SymbolTable,
    pub plan: SegmentPlan,
}

impl Format {
    /// The format of the group of similar lines that recurs as boards.
    pub fn infer_format(
        sample: &[Line],
        prose: &ProseDetector,
        options: &ParseOptions,
    ) -> Option<Self> {
        let families = list_families(sample, prose);
        let row_formats = families.iter().enumerate().filter_map(|(index, family)| {
            let format = Self::infer_row_format(family, prose, options)?;
            // The format of a minor family, such as arrows, must not claim the lines of another.
            let is_main = index == 0 && format.plan.has_exact_rows;
            (is_main || format.is_mostly_in(family)).then_some(format)
        });
        let formats = row_formats.chain(Self::infer_literal_format(sample, options));
        formats.reduce(|best, it| if it.get_rank() > best.get_rank() { it } else { best })
    }

    fn infer_row_format(
        family: &Family,
        prose: &ProseDetector,
        options: &ParseOptions,
    ) -> Option<Self> {
        let shape = options.shape_rule.get_shape();
        let mut candidates = RowFormat::list_candidates(&family.examples, prose).into_iter();
        let (format, mut symbols) =
            candidates.find(|(it, _)| shape.is_none_or(|shape| can_form_board(it, shape)))?;
        let width = RowWidth { column_count: format.column_count, is_ragged: format.is_ragged };
        let lines = LineFormat::Rows(RowReader::new(format).into());
        let (rows, _) = lines.clone().read_sample(family.examples.sample, &mut symbols);
        Some(Self { plan: rows.infer_plan(width, options)?, lines, symbols })
    }

    fn infer_literal_format(sample: &[Line], options: &ParseOptions) -> Option<Self> {
        let format = LiteralFormat::infer_format(sample, options.shape_rule.get_shape())?;
        let (lines, mut symbols) = (LineFormat::Literals(format), SymbolTable::default());
        let (rows, is_refused) = lines.clone().read_sample(sample, &mut symbols);
        rows.iter_cells().for_each(|symbol| symbols.add_to_vocabulary(symbol));
        // If the first literal is refused, reading the input in this format reports why.
        let plan = rows.infer_plan(rows.measure_width(), options);
        Some(Self {
            plan: plan.or(is_refused.then(SegmentPlan::for_refused_literal))?,
            lines,
            symbols,
        })
    }

    fn is_mostly_in(&self, family: &Family) -> bool {
        let rows = self.plan.line_numbers.iter();
        let member_count = rows.filter(|it| family.line_numbers.binary_search(it).is_ok()).count();
        2 * member_count >= self.plan.line_numbers.len()
    }

    /// Recurring boards outrank a lone block, and rows of only cells outrank rows among text. Then
    /// the weighted number of cells decides, and last the order in the input.
    fn get_rank(&self) -> impl PartialOrd {
        let SegmentPlan { period, column_count, .. } = self.plan;
        let is_recurring = period.board_count > 1 && self.plan.change_rate > 0.0;
        let is_explicit = self.plan.has_exact_rows || period.folded_shape.is_some();
        let weight = match &self.lines {
            _ if period.boundary.is_none() || period.is_irregular => 1,
            LineFormat::Rows(_) if period.board_count > 2 => DRAWN_WEIGHT,
            _ => SEPARATED_WEIGHT,
        };
        let cell_count = period.board_count * period.row_count * column_count;
        (
            is_recurring,
            is_explicit,
            weight * cell_count,
            Reverse(self.plan.line_numbers.first().copied()),
        )
    }

    pub fn get_geometry(&self, is_screen: bool) -> Geometry {
        Geometry {
            is_anchored: [is_screen, is_screen || self.plan.is_ragged],
            has_blank_margins: self.lines.get_row_format().is_some_and(RowFormat::has_space_cells),
        }
    }

    /// Makes the rows of `board` the model for the next ones, as a growing board needs.
    pub fn adopt_width(&mut self, board: BoardShape) {
        if let LineFormat::Rows(reader) = &mut self.lines
            && self.plan.period.folded_shape.is_none()
            && !self.plan.is_ragged
        {
            reader.format.column_count = board.columns;
        }
    }
}

fn can_form_board(format: &RowFormat, shape: BoardShape) -> bool {
    [shape.columns, shape.count_cells()].contains(&format.column_count)
        || (format.is_ragged && format.column_count < shape.columns)
}
