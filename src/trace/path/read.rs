//! Reads a path as it streams in, in the notation that its first lines show.

use std::io::Read;

use super::format::{PathFormat, PointFormat, count_numbers, infer_format};
use super::lists::ListCollector;
use super::numbered::{read_numbered_board, read_square_numbers, split_numbers};
use super::points::{Group, LinePoints, Notation};
use super::table::{Table, TableRow};
use super::unused::{UnusedLines, is_numeric_line, refuse_damaged_point};
use super::{Coordinates, FORMS, Hints, ParsedPath};
use crate::error::{Error, Result, ensure, invalid, quoted};
use crate::input::is_comment;
use crate::scene::Point;
use crate::trace::Role;
use crate::trace::parse::diagnostics::{Diagnostics, ELISION_MESSAGE};
use crate::trace::parse::literal::{LineReader, iter_literals};
use crate::trace::parse::terminal::Line;
use crate::trace::parse::text::{has_any_word, has_text};

const MIN_SAMPLE_LINE_COUNT: usize = 1000;
const MAX_SAMPLE_LINE_COUNT: usize = 256_000;
const MAX_SAMPLE_BYTES: usize = 16_000_000;
const CHESS_BOARD_SIDE: usize = 8;

pub(super) fn read_path(
    reader: impl Read,
    &Hints { board, coordinates, .. }: &Hints,
    diagnostics: &mut Diagnostics,
) -> Result<ParsedPath> {
    let mut reader = LineReader::new(reader)?;
    let (mut sample, mut byte_count, mut line_limit) = (Vec::new(), 0, MIN_SAMPLE_LINE_COUNT);
    let format = loop {
        while sample.len() < line_limit
            && byte_count < MAX_SAMPLE_BYTES
            && let Some(line) = reader.read_line()?
        {
            byte_count += line.text.len();
            sample.push(line);
        }
        let format = infer_format(&sample);
        let is_final = sample.len() < line_limit || line_limit == MAX_SAMPLE_LINE_COUNT;
        if format.is_some() || board.is_some() || is_final {
            break format;
        }
        line_limit *= 4;
    };
    ensure!(!sample.iter().all(Line::is_blank), "the input is empty\n{FORMS}");
    match (format, board) {
        (Some(PathFormat::Points(PointFormat::Table(_, line_number))), Some(_)) => {
            let message = "this header names coordinates, not square numbers; omit --board";
            Err(diagnostics.refuse_line(line_number, message))
        }
        (_, Some(board)) => read_square_numbers(reader, sample, board, diagnostics),
        (Some(PathFormat::NumberedBoard), None) => read_numbered_board(reader, sample, diagnostics),
        (Some(PathFormat::Points(format)), None) => {
            read_points(reader, sample, &format, coordinates, diagnostics)
        }
        (None, None) => Err(report_no_point(&sample, diagnostics)),
    }
}

fn report_no_point(sample: &[Line], diagnostics: &mut Diagnostics) -> Error {
    let Some(line) = sample.iter().find(|line| split_numbers(&line.text).1.is_some()) else {
        return invalid!(
            "no point was found from line 1 on; --explain shows how each line was read\n{FORMS}"
        );
    };
    let message = "this line has numbers, but no x,y pair; for square numbers, pass --board spiral or --board diagonal";
    diagnostics.refuse_line(line.number, format!("{message}\n{FORMS}"))
}

enum LineContent<'a> {
    Header,
    /// One point and nothing else.
    Point(Point),
    Points(LinePoints<'a>),
    Unused {
        resembles_point: bool,
    },
}

fn read_points(
    reader: LineReader<impl Read>,
    sample: Vec<Line>,
    format: &PointFormat,
    coordinates: Coordinates,
    diagnostics: &mut Diagnostics,
) -> Result<ParsedPath> {
    let (mut lists, mut unused) = (ListCollector::default(), UnusedLines::default());
    let mut has_rows = matches!(format, PointFormat::Table(table, _) if table.has_rows);
    let swaps_pairs = coordinates == Coordinates::Rowcol
        && matches!(format, PointFormat::Text(Notation::Brackets | Notation::Bare));
    let convert_pair = |[row, column]: Point| [column, -row];
    reader.visit_lines(sample, |line| {
        let content = match format {
            PointFormat::Table(table, header_line_number) => {
                scan_table_row(line, table, *header_line_number, diagnostics)?
            }
            PointFormat::Text(notation) => scan_text(line, *notation, diagnostics)?,
        };
        match content {
            LineContent::Header => diagnostics.set_role(line.number, Role::Caption),
            LineContent::Unused { resembles_point } => {
                lists.push_heading(&line.text);
                unused.push_line(line, resembles_point, lists.point_count, diagnostics)?;
            }
            LineContent::Point(point) => {
                unused.check_before_point(diagnostics)?;
                has_rows |= swaps_pairs;
                let point = if swaps_pairs { convert_pair(point) } else { point };
                lists.push_group(0, &Group::default(), &[(point, line.number)], diagnostics)?;
            }
            LineContent::Points(mut found) => {
                unused.check_before_point(diagnostics)?;
                if swaps_pairs && !found.has_keys {
                    found.points.iter_mut().for_each(|(point, _)| *point = convert_pair(*point));
                    has_rows = true;
                }
                has_rows |= found.has_rows;
                for (position, (group, points)) in found.iter_groups().enumerate() {
                    lists.push_group(position, group, points, diagnostics)?;
                }
            }
        }
        Ok(())
    })?;
    unused.finish(diagnostics);
    let routes = lists.select_path(has_rows, diagnostics)?;
    let route = routes.last().ok_or_else(|| report_no_point(&[], diagnostics))?;
    let board_size = matches!(format, PointFormat::Text(Notation::Chess)).then(|| {
        let bounds = route.route.bounds(usize::MAX);
        [bounds.right(), -bounds.y].map(|last| CHESS_BOARD_SIDE.max(last as usize + 1))
    });
    Ok(ParsedPath { routes, board_size, is_zero_based: false })
}

#[inline]
fn scan_table_row(
    line: &Line,
    table: &Table,
    header_line_number: usize,
    diagnostics: &mut Diagnostics,
) -> Result<LineContent<'static>> {
    let is_above_header = line.number < header_line_number;
    match table.parse_row(&line.text) {
        _ if line.number == header_line_number => Ok(LineContent::Header),
        TableRow::Point(_) if is_above_header => {
            Err(diagnostics
                .refuse_line(line.number, "this point is above the header; move it below"))
        }
        TableRow::Point(point) => Ok(LineContent::Point(point)),
        _ if is_above_header => Ok(LineContent::Unused { resembles_point: false }),
        TableRow::Ambiguous(field) => Err(refuse_ambiguous_number(&field, line, diagnostics)),
        TableRow::Damaged if !line.is_unterminated => Err(refuse_damaged_point(line, diagnostics)),
        _ => Ok(LineContent::Unused { resembles_point: is_numeric_line(&line.text) }),
    }
}

#[inline]
fn scan_text<'a>(
    line: &'a Line,
    notation: Notation,
    diagnostics: &mut Diagnostics,
) -> Result<LineContent<'a>> {
    if let Some(point) = notation.parse_plain_point(&line.text) {
        return Ok(LineContent::Point(point));
    }
    if is_comment(&line.text) {
        return Ok(LineContent::Unused { resembles_point: false });
    }
    let found = LinePoints::scan_line(line, notation);
    if let Some(number) = found.ambiguous_number {
        return Err(refuse_ambiguous_number(number, line, diagnostics));
    }
    if let Some(line_number) = found.elided_line_number {
        return Err(diagnostics.refuse_line(line_number, ELISION_MESSAGE));
    }
    let has_few_numbers = |text: &str| {
        !has_text(text) && ((1..=3).contains(&count_numbers(text)) || has_any_word(text, &["nan"]))
    };
    let mut literals = iter_literals(&line.text);
    if found.points.is_empty() {
        let resembles_point = match notation {
            Notation::Brackets => {
                literals.any(|it| it.text.contains(',') && has_few_numbers(it.text))
            }
            _ => has_few_numbers(&line.text),
        };
        return Ok(LineContent::Unused { resembles_point });
    }
    if let Some(open) = literals.find(|it| !it.is_closed && it.text.contains(char::is_numeric)) {
        let message =
            format!("the list {} is never closed, so the path may be cut off", quoted(open.text));
        diagnostics.add_warning(line.number, message);
    }
    Ok(LineContent::Points(found))
}

fn refuse_ambiguous_number(number: &str, line: &Line, diagnostics: &mut Diagnostics) -> Error {
    let (integer, decimal) = (number.replace(',', ""), number.replacen(',', ".", 1));
    let message = format!(
        "the comma in {} may separate thousands or mark decimals; write {integer} or {decimal}",
        quoted(number)
    );
    diagnostics.refuse_line(line.number, message)
}
