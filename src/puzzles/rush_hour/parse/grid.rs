//! Finds the one grid in a text, among its title, its frame and its comments.
//!
//! A board comes alone, so its own rules are the evidence: each cell is ground, or has a twin next
//! to it. A line where most cells are neither is no row, and a cut where many are is not the cut.

use super::clues::Clues;
use super::marks::is_ground;
use super::squares::{self, GridRow};
use super::{FORMS, Hints, cars, unknown_form};
use crate::error::{Error, Result, ensure, invalid, quoted};
use crate::input::{self, Block, Cut, Line, Role, commonest, counts_up, frame, lists};
use crate::puzzles::rush_hour::Board;

/// Typos spoil a cell or two. Where fewer than this share fit, the text is something else.
const LEAST_FITTING: f64 = 0.82;

pub(super) fn board(lines: &[Line], hints: &Hints) -> Result<Board> {
    let mut lines = lists::unfold(lines, lists::LONGEST_QUOTED_LABEL)?;
    let clues = Clues::take(&mut lines);
    let mut first_fault = None;
    for cut in Cut::candidates(lines.iter().map(|line| line.text.as_str())) {
        match read(&lines, cut, &clues, hints) {
            None => {}
            // The other cuts would close up a spreadsheet's blank cells.
            Some(Err(fault)) if !matches!(cut, Cut::Delimiter(_)) => {
                _ = first_fault.get_or_insert(fault)
            }
            Some(outcome) => return outcome,
        }
    }
    first_fault.map_or_else(|| on_last_line(&lines, hints), Err)
}

/// A board on a line of its own, perhaps under a title.
fn on_last_line(lines: &[Line], hints: &Hints) -> Result<Board> {
    let mut filled = lines.iter().rev().filter(|line| !line.is_blank());
    let last = filled.next().ok_or_else(|| invalid!("the input is empty\n{FORMS}"))?;
    let board =
        squares::on_one_line(&last.text, hints).and_then(|grid| cars::board(&grid, None, hints));
    match filled.next() {
        None => board,
        Some(_) if filled.next().is_none() && board.is_ok() => board,
        Some(_) => Err(unknown_form()),
    }
}

/// The board under one cut, or what is wrong with it. Nothing if that cut shows no grid.
fn read(lines: &[Line], cut: Cut, clues: &Clues, hints: &Hints) -> Option<Result<Board>> {
    let mut rows: Vec<GridRow> = lines
        .iter()
        .map(|line| GridRow { line: Some(line), cells: cut.cells(&line.text) })
        .collect();
    let roles = roles(&rows);
    drop_row_numbers(&mut rows, &roles);
    let (blocks, below) = input::blocks(roles.into_iter().zip(rows));
    let all: Vec<&[&str]> =
        blocks.iter().flat_map(|block| &block.rows).map(|row| &row.cells[..]).collect();
    let [fitting, filled] = (0..all.len())
        .map(|index| fit(&all, index))
        .fold([0, 0], |sum, row| [sum[0] + row[0], sum[1] + row[1]]);
    let width = commonest(all.iter().map(|cells| cells.len()))?;
    let is_divided = |cells: &&[&str]| cells.iter().filter(|cell| !cell.is_empty()).count() > 1;
    let is_grid = all.len() >= 2
        && all.iter().any(is_divided)
        && fitting as f64 > LEAST_FITTING * filled as f64;
    is_grid.then(|| {
        let rows = one_grid(blocks, &below, width)?;
        let hints = clues.hints(hints)?;
        let grid = squares::grid(rows.clone(), matches!(cut, Cut::Columns(_)), &hints)?;
        let board = cars::board(&grid, clues.red(), &hints)?;
        clues.check(&board, &rows).map(|()| board)
    })
}

/// A first column that counts is no cars, unless most of its cells go on to the right.
fn drop_row_numbers(rows: &mut [GridRow], roles: &[Role]) {
    let is_row = |(row, role): &(&mut GridRow, &Role)| **role == Role::Row && !row.is_blank();
    let rows: Vec<&mut GridRow> =
        rows.iter_mut().zip(roles).filter(is_row).map(|(row, _)| row).collect();
    let alone = rows.iter().filter(|row| row.cells.get(1) != row.cells.first()).count();
    if counts_up(rows.iter().map(|row| row.cells[0])) && 2 * alone > rows.len() {
        rows.into_iter().for_each(|row| _ = row.cells.remove(0));
    }
}

/// How many cells of a row fit a board, and how many it has, the blank ones aside. A twin in the
/// next row may be a column off, so that one missing cell doesn't spoil the rest.
fn fit(rows: &[&[&str]], index: usize) -> [usize; 2] {
    let cells = rows[index];
    let has_twin = |column: usize| {
        let near =
            |row: usize| (column.saturating_sub(1)..=column + 1).map(move |near| (row, near));
        let mut around = (index.saturating_sub(1)..=index + 1).flat_map(near);
        around.any(|(row, near)| {
            (row, near) != (index, column)
                && rows.get(row).and_then(|cells| cells.get(near)) == Some(&cells[column])
        })
    };
    let filled = || (0..cells.len()).filter(|&column| !cells[column].is_empty());
    let fits = |&column: &usize| {
        is_ground(cells[column]) || (cells[column].chars().count() <= 24 && has_twin(column))
    };
    [filled().filter(fits).count(), filled().count()]
}

fn roles(rows: &[GridRow]) -> Vec<Role> {
    let is_rule = |row: &GridRow| {
        frame::is_rule(row.text()) && !row.cells.iter().all(|cell| ["-", "_", ""].contains(cell))
    };
    let filled: Vec<usize> = (0..rows.len())
        .filter(|&index| !rows[index].is_blank() && !is_rule(&rows[index]))
        .collect();
    let cells: Vec<&[&str]> = filled.iter().map(|&index| &rows[index].cells[..]).collect();
    let mut roles: Vec<Role> = rows
        .iter()
        .map(|row| match row.cells.len() {
            _ if is_rule(row) => Role::Nothing,
            3.. => Role::Row,
            _ => Role::Gap,
        })
        .collect();
    for (place, &index) in filled.iter().enumerate() {
        let ([fitting, count], row) = (fit(&cells, place), &rows[index]);
        roles[index] = if 2 * fitting > count && row.cells.len() > 1 {
            Role::Row
        } else if input::is_comment(row.text()) && row.text().contains(char::is_whitespace) {
            Role::Nothing
        } else {
            Role::Note
        };
    }
    roles
}

/// The rows of the grid. No line that could be one of them is passed over.
fn one_grid<'a>(
    mut blocks: Vec<Block<GridRow<'a>>>,
    below: &[GridRow<'a>],
    width: usize,
) -> Result<Vec<GridRow<'a>>> {
    let is_apart = |block: &Block<GridRow>| match &block.rows[..] {
        [only] => only.cells.len() != width,
        rows => {
            rows.iter().all(GridRow::is_blank) && rows.iter().all(|row| row.cells.len() != width)
        }
    };
    let titles = blocks[..blocks.len() - 1].iter().take_while(|block| is_apart(block)).count();
    blocks.drain(..titles);
    let count: usize = blocks.iter().map(|block| block.rows.len()).sum();
    let is_double_spaced = blocks.iter().all(|block| block.rows.len() == 1);
    let mut rows = Vec::new();
    for (index, Block { mut notes, rows: mut more }) in blocks.into_iter().enumerate() {
        if index == 0 {
            // The blank row that a spreadsheet has under its title is no row of the board.
            let is_title = |note: &GridRow| {
                note.number() + 1 == more[0].number()
                    && !note.text().trim_end().ends_with(['=', ':'])
            };
            if notes.last().is_some_and(is_title)
                && more[0].is_blank()
                && count != width
                && more.len() > 1
            {
                more.remove(0);
            }
            // A line that would make the grid square is its top row, however badly typed.
            let is_top_row = |note: &mut GridRow| {
                note.number() + 1 == more[0].number()
                    && count + 1 == width
                    && note.cells.len().abs_diff(width) <= 1
                    && !note.numbers_columns()
            };
            notes = Vec::from_iter(notes.pop_if(is_top_row));
        } else if notes.is_empty() && !is_double_spaced && count != width {
            let first: &GridRow = &rows[0];
            ensure!(
                rows.len() > 1,
                "line {} could be a title or the top row; remove it, or the blank line after it",
                first.number()
            );
            return Err(after_the_end(&more[0]));
        }
        rows.extend(notes.into_iter().chain(more));
    }
    match below.iter().find(|note| !note.numbers_columns()) {
        Some(note)
            if rows.len() + 1 == width
                && note.cells.len().abs_diff(width) <= 1
                && below.len() == 1 =>
        {
            rows.push(note.clone())
        }
        Some(note) => return Err(after_the_end(note)),
        None => {}
    }
    Ok(rows)
}

fn after_the_end(row: &GridRow) -> Error {
    invalid!(
        "line {}, {}, comes after the end of the grid; a file holds one grid, or a board a line",
        row.number(),
        quoted(row.text())
    )
}
