//! Infers from a sample how an input writes its path.

use super::points::{LinePoints, Notation};
use super::table::{Table, TableRow};
use crate::input::is_comment;
use crate::trace::parse::terminal::Line;
use crate::trace::parse::text::has_text;

pub(super) enum PathFormat {
    Points(PointFormat),
    NumberedBoard,
}

pub(super) enum PointFormat {
    /// With the number of the header's line.
    Table(Table, usize),
    Text(Notation),
}

pub(super) fn infer_format(sample: &[Line]) -> Option<PathFormat> {
    if let Some(table) = find_table(sample) {
        return Some(PathFormat::Points(table));
    }
    let best = select_notation(sample);
    let rows = sample.iter().flat_map(|line| line.text.split(['\n', ']']));
    let row_count = rows.filter(|text| !has_text(text) && count_numbers(text) > 2).count();
    let is_board = match best {
        // The line `8 8` or `Start: (0, 0)` above a board is no path.
        Some((_, count)) if count <= 2 => row_count > count,
        Some((_, count)) => row_count > 2 * count && count_points(sample, Notation::Brackets) < 3,
        None => row_count > 1 || sample.iter().filter(|it| is_sparse_row(&it.text)).count() > 1,
    };
    let points = best.map(|(notation, _)| PathFormat::Points(PointFormat::Text(notation)));
    if is_board { Some(PathFormat::NumberedBoard) } else { points }
}

fn find_table(sample: &[Line]) -> Option<PointFormat> {
    sample.iter().enumerate().find_map(|(index, line)| {
        let table = Table::from_header(&line.text)?;
        let mut rows = sample[index + 1..].iter().map(|it| table.parse_row(&it.text));
        rows.any(|row| !matches!(row, TableRow::Other))
            .then_some(PointFormat::Table(table, line.number))
    })
}

/// The notation with the most points, and their number. Bare numbers also occur inside the other
/// notations, so a later notation must have twice as many.
fn select_notation(sample: &[Line]) -> Option<(Notation, usize)> {
    let mut best: Option<(Notation, usize)> = None;
    for notation in [Notation::Brackets, Notation::Named, Notation::Chess, Notation::Bare] {
        let best_count = best.map_or(0, |(_, count)| count);
        if 2 * best_count > sample.len() {
            break;
        }
        let count = count_points(sample, notation);
        if count > 2 * best_count {
            best = Some((notation, count));
        }
    }
    best
}

fn count_points(sample: &[Line], notation: Notation) -> usize {
    let lines = sample.iter().filter(|line| !is_comment(&line.text));
    lines.map(|line| LinePoints::scan_line(line, notation).points.len()).sum()
}

pub(super) fn count_numbers(text: &str) -> usize {
    text.split(|it: char| !it.is_numeric() && it != '.')
        .filter(|it| it.contains(char::is_numeric))
        .count()
}

/// Whether `text` could be a row of a board on which few squares are numbered.
fn is_sparse_row(text: &str) -> bool {
    !has_text(text) && text.contains(char::is_numeric) && text.split_whitespace().count() > 2
}
