//! Turns rows of cells into a rectangle of squares, without rules and padding.

use super::cars::Squares;
use super::marks::{ELSE_EMPTY, EMPTY, WALL, ZEROS, is_label};
use super::{FORMS, Hints, cars, check_size};
use crate::error::{Result, ensure, invalid, quoted};
use crate::input::{Cut, Line, commonest, counts_up, plain_number};
use crate::puzzles::rush_hour::board::place_in_words;

/// No board of 16x16 takes more on one line.
pub(super) const MOST_LINE_BYTES: usize = 10_000;

#[derive(Clone, Debug)]
pub(super) struct GridRow<'a> {
    /// Its line, if it has one to itself.
    pub line: Option<&'a Line>,
    pub cells: Vec<&'a str>,
}

impl GridRow<'_> {
    pub fn is_blank(&self) -> bool {
        self.cells.iter().all(|cell| cell.is_empty())
    }

    pub fn text(&self) -> &str {
        self.line.map_or("", |line| &line.text)
    }

    pub fn number(&self) -> usize {
        self.line.map_or(0, |line| line.number)
    }

    pub fn numbers_columns(&self) -> bool {
        counts_up(self.cells.iter().copied().filter(|cell| !cell.is_empty()))
    }

    /// The columns of its first and last cell that is not blank.
    fn extent(&self) -> Option<(usize, usize)> {
        let is_filled = |cell: &&str| !cell.is_empty();
        self.cells.iter().position(is_filled).zip(self.cells.iter().rposition(is_filled))
    }

    /// `-` or `_`, if it holds nothing else.
    fn stroke(&self) -> Option<&'static str> {
        let is_all = |mark: &&str| self.cells.iter().all(|cell| cell == mark || cell.is_empty());
        ["-", "_"].into_iter().find(is_all).filter(|_| !self.is_blank())
    }

    fn place(&self) -> String {
        self.line.map_or(String::new(), |line| {
            format!(" (line {}, {})", line.number, quoted(line.text.trim()))
        })
    }
}

pub(super) fn square_side(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|&side| side * side == cells && side >= 3)
}

/// The rows of a line, which are joined by `/`, under the strictest cut that divides them.
pub(super) fn joined_rows(line: &str) -> Vec<Vec<&str>> {
    let rows = || line.trim().trim_matches('/').split('/');
    let divides = |cells: &Vec<&str>| cells.iter().filter(|cell| !cell.is_empty()).count() > 1;
    let cuts = Cut::candidates(rows()).into_iter();
    let mut readings = cuts.map(|cut| rows().map(|row| cut.cells(row)).collect::<Vec<_>>());
    readings.find(|rows| rows.iter().any(divides)).unwrap_or_else(|| vec![vec![line.trim()]])
}

/// A board on one line: rows joined by `/`, or n x n cells.
pub(super) fn on_one_line(line: &str, hints: &Hints) -> Result<Squares> {
    ensure!(
        line.len() <= MOST_LINE_BYTES,
        "the line takes {} bytes, and boards go from 3x3 to 16x16",
        line.len()
    );
    let mut rows = joined_rows(line);
    let has_words =
        rows.iter().flatten().any(|cell| !is_label(cell) && !super::marks::is_ground(cell));
    let is_folded = rows.len() == 1;
    if is_folded {
        let cells = rows.remove(0);
        let Some(side) = square_side(cells.len()) else {
            if has_words || cells.len() < 9 {
                return Err(super::unknown_form());
            }
            return Err(invalid!(
                "{} has {} squares, which is not n x n\n{FORMS}",
                quoted(line),
                cells.len()
            ));
        };
        rows = cells.chunks(side).map(<[&str]>::to_vec).collect();
    }
    let rows = rows.into_iter().map(|cells| GridRow { line: None, cells }).collect();
    if is_folded { rectangle(rows, hints) } else { grid(rows, false, hints) }
}

/// `spaced` says that blank cells are spaces, which editors take off the ends of lines.
pub(super) fn grid(mut rows: Vec<GridRow>, spaced: bool, hints: &Hints) -> Result<Squares> {
    drop_rules(&mut rows, hints)?;
    if spaced {
        ensure!(
            !has_mark_for_empty(&rows, ""),
            "the rows are ragged, or hold spaces beside another mark for an empty square"
        );
        let widths = || rows.iter().map(|row| row.cells.len());
        let (narrowest, widest) = (widths().min().unwrap_or(0), widths().max().unwrap_or(0));
        ensure!(
            widest <= MOST_LINE_BYTES / 100,
            "the rows are {widest} wide, and boards go from 3x3 to 16x16"
        );
        ensure!(
            narrowest == widest || widest == rows.len() || hints.size.is_some(),
            [BoardSize],
            "spaces mark the empty squares, so the grid's edges can't be seen; mark them with '.', or give its size"
        );
        rows.iter_mut().for_each(|row| row.cells.resize(widest, ""));
    }
    rectangle(rows, hints)
}

/// Whether some mark besides `other_than` stands for the empty squares.
fn has_mark_for_empty(rows: &[GridRow], other_than: &str) -> bool {
    let places = |mark: &str| -> Vec<[usize; 2]> {
        let cells = rows.iter().enumerate().flat_map(|(row, GridRow { cells, .. })| {
            cells.iter().enumerate().map(move |(column, cell)| ([column, row], cell))
        });
        cells.filter(|(_, cell)| plain_number(cell) == mark).map(|(place, _)| place).collect()
    };
    let is_no_car = |mark: &&str| {
        let places = places(mark);
        !places.is_empty() && cars::car(mark, &places).is_err()
    };
    EMPTY.iter().chain(&ELSE_EMPTY).any(|&mark| mark != other_than && !places(mark).is_empty())
        || ZEROS.iter().any(is_no_car)
}

/// A row of only `-` or `_` is a rule if the board has another mark for empty.
fn drop_rules(rows: &mut Vec<GridRow>, hints: &Hints) -> Result<()> {
    let width = commonest(
        rows.iter()
            .filter(|row| row.stroke().is_none() && !row.is_blank())
            .map(|row| row.cells.len()),
    );
    let (Some(width), true) = (width, rows.iter().any(|row| row.stroke().is_some())) else {
        return Ok(());
    };
    let wanted = hints.size.map(|size| size.0[1]);
    if wanted == Some(rows.len()) {
        return Ok(());
    }
    let others: Vec<GridRow> = rows.iter().filter(|row| row.stroke().is_none()).cloned().collect();
    let holds = |mark: &str| others.iter().any(|row| row.cells.contains(&mark));
    let are_rules =
        ["-", "_"].map(|mark| has_mark_for_empty(&others, mark) || (holds("") && !holds(mark)));
    rows.retain(|row| {
        row.stroke()
            .is_none_or(|mark| !are_rules[usize::from(mark == "_")] && row.cells.len() < width + 2)
    });
    // What is left of them may be rules still, if the board is square without.
    let is_unbroken = |row: &GridRow| {
        row.stroke()
            .is_some_and(|mark| row.line.is_none_or(|line| line.text.contains(&mark.repeat(3))))
    };
    let edges = [rows.first(), rows.last()].map(|row| usize::from(row.is_some_and(is_unbroken)));
    let without = rows.len() - edges[0] - edges[1];
    if without < rows.len() && wanted == Some(without) {
        *rows = rows[edges[0]..edges[0] + without].to_vec();
    }
    ensure!(
        wanted.is_some() || !(without..rows.len()).contains(&width),
        [BoardSize],
        "the dashes at the grid's edge could be a rule or a row of empty squares; give the board's size"
    );
    Ok(())
}

fn rectangle(mut rows: Vec<GridRow>, hints: &Hints) -> Result<Squares> {
    drop_padding(&mut rows, hints)?;
    let width = commonest(rows.iter().map(|row| row.cells.len())).unwrap_or(0);
    if let Some(index) = rows.iter().position(|row| row.cells.len() != width) {
        return Err(invalid!(
            "the rows are ragged: row {}{} has {} squares, and others have {width}",
            index + 1,
            rows[index].place(),
            rows[index].cells.len()
        ));
    }
    check_size([width, rows.len()])?;
    if let Some([columns, height]) = hints.size.map(|size| size.0) {
        ensure!(
            [columns, height] == [width, rows.len()],
            [BoardSize],
            "the size is given as {columns}x{height}, but the grid is {width}x{}",
            rows.len()
        );
    }
    let squares: Squares = rows
        .iter()
        .map(|row| row.cells.iter().map(|cell| plain_number(cell).into()).collect())
        .collect();
    let empty = cars::marks_for_empty(&squares, hints)?;
    let is_known = |cell: &String| {
        is_label(cell)
            || cell == WALL
            || empty.contains(&cell.as_str())
            || hints.walls.as_ref() == Some(cell)
    };
    for (index, (row, cells)) in rows.iter().zip(&squares).enumerate() {
        if let Some(column) = cells.iter().position(|cell| !is_known(cell)) {
            return Err(invalid!(
                "{} at {}{} is no label (1 to 3 letters or digits), empty square (.) or wall (#)",
                quoted(&cells[column]),
                place_in_words([column, index]),
                row.place()
            ));
        }
    }
    Ok(squares)
}

/// Spreadsheets add blank rows and columns, and people end rows with a comma.
fn drop_padding(rows: &mut Vec<GridRow>, hints: &Hints) -> Result<()> {
    let used = || rows.iter().enumerate().filter_map(|(index, row)| Some((index, row.extent()?)));
    let Some(((top, _), (bottom, _))) = used().next().zip(used().next_back()) else {
        return Ok(());
    };
    let (left, right) = used().fold((usize::MAX, 0), |(left, right), (_, (first, last))| {
        (left.min(first), right.max(last))
    });
    let size = [rows.iter().map(|row| row.cells.len()).max().unwrap_or(0), rows.len()];
    let tight = [right + 1 - left, bottom + 1 - top];
    let is_solid = used().all(|(index, (_, last))| !rows[index].cells[left..=last].contains(&""));
    let has =
        |marks: &[&str]| rows.iter().flat_map(|row| &row.cells).any(|cell| marks.contains(cell));

    let (corner, kept) = if is_solid
        && (has(&EMPTY) || has(&ELSE_EMPTY) || (has(&ZEROS) && size[0] != size[1]))
    {
        // Empty squares have their own mark, so a blank cell is none.
        rows.retain(|row| !row.is_blank());
        rows.iter_mut().for_each(|row| row.cells.retain(|cell| !cell.is_empty()));
        return Ok(());
    } else if let Some(wanted) =
        hints.size.map(|size| size.0).filter(|wanted| right < wanted[0] && bottom < wanted[1])
    {
        rows.resize(wanted[1], GridRow { line: None, cells: Vec::new() });
        rows.iter_mut().for_each(|row| row.cells.resize(wanted[0], ""));
        ([0, 0], wanted)
    } else if tight == size || (size[0] == size[1] && tight[0] != tight[1]) {
        ([0, 0], size)
    } else if tight[0] == tight[1] && size[0] != size[1] {
        ([left, top], tight)
    } else if size[0] == size[1] && (left > 0 || top > 0) {
        ([0, 0], size)
    } else {
        return Err(invalid!(
            [BoardSize],
            "the grid has blank rows or columns at its edge, which may or may not be part of the board; mark empty squares with '.', or give its size"
        ));
    };
    rows.truncate(corner[1] + kept[1]);
    rows.drain(..corner[1]);
    for row in rows {
        row.cells = row.cells.iter().copied().skip(corner[0]).take(kept[0]).collect();
    }
    Ok(())
}
