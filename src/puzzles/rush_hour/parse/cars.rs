//! Finds the cars and the walls among a grid's squares.

use super::Hints;
use super::marks::{ELSE_EMPTY, EMPTY, WALL, ZEROS};
use super::red::with_red_car;
use crate::error::{Result, ensure, invalid};
use crate::puzzles::rush_hour::board::{Cell, place_in_words};
use crate::puzzles::rush_hour::{Board, Car};

/// Rows of equal length.
pub(super) type Squares = Vec<Vec<String>>;

/// Each mark with its cells, both in reading order.
type Groups<'a> = Vec<(&'a str, Vec<Cell>)>;

/// `usual_red` is the red car's label in this form of input, if it has one.
pub(super) fn board(squares: &Squares, usual_red: Option<&str>, hints: &Hints) -> Result<Board> {
    let (mut groups, empty) = (groups(squares), marks_for_empty(squares, hints)?);
    groups.retain(|(label, _)| !empty.contains(label));
    let wall = match hints.walls.as_deref() {
        Some(mark) => mark,
        None if x_is_car(&groups, hints)? => WALL,
        None => "x",
    };
    let (walls, cars): (Groups, Groups) =
        groups.into_iter().partition(|&(label, _)| label == WALL || label == wall);
    let cars = cars.iter().map(|(label, cells)| car(label, cells)).collect::<Result<_>>()?;
    let walls = walls.into_iter().flat_map(|(_, cells)| cells).collect();
    with_red_car([squares[0].len(), squares.len()], cars, walls, usual_red, hints)
}

fn groups(squares: &Squares) -> Groups<'_> {
    let mut groups = Groups::new();
    for (row, cells) in squares.iter().enumerate() {
        for (column, label) in cells.iter().enumerate() {
            match groups.iter_mut().find(|(known, _)| known == label) {
                Some((_, cells)) => cells.push([column, row]),
                None => groups.push((label, vec![[column, row]])),
            }
        }
    }
    groups
}

/// Whether `wanted` is one straight run, if it is on the board.
fn is_car(groups: &Groups, wanted: &str) -> Option<bool> {
    let group = groups.iter().find(|(label, _)| *label == wanted);
    group.map(|(label, cells)| car(label, cells).is_ok())
}

pub(super) fn marks_for_empty(squares: &Squares, hints: &Hints) -> Result<Vec<&'static str>> {
    let is_used = |mark: &&str| {
        hints.walls.as_deref() != Some(mark) && squares.iter().flatten().any(|cell| cell == mark)
    };
    let usual: Vec<&str> = EMPTY.into_iter().chain([""]).filter(is_used).collect();
    if !usual.is_empty() {
        return Ok(usual);
    }
    if let Some(mark) = ELSE_EMPTY.into_iter().find(is_used) {
        return Ok(vec![mark]);
    }
    let zeros: Vec<&str> = ZEROS.into_iter().filter(is_used).collect();
    if zeros.len() < 2 {
        return Ok(zeros);
    }
    let groups = groups(squares);
    let empty: Vec<&str> =
        zeros.into_iter().filter(|mark| is_car(&groups, mark) == Some(false)).collect();
    ensure!(
        !empty.is_empty(),
        "either 'o' or '0' could mark the empty squares; mark them with '.'"
    );
    Ok(empty)
}

/// Among capitals `x` is a wall, and among small letters a car.
fn x_is_car(groups: &Groups, hints: &Hints) -> Result<bool> {
    if hints.red.as_deref() == Some("x") {
        return Ok(true);
    }
    let has = |case: fn(char) -> bool| {
        groups.iter().any(|(label, _)| *label != "x" && label.chars().any(case))
    };
    if !has(char::is_lowercase) || is_car(groups, "x") != Some(true) {
        return Ok(false);
    }
    // A large board runs on from the capitals into the small letters.
    ensure!(
        !has(char::is_uppercase) || is_car(groups, "w").is_some(),
        [Walls],
        "x could be a wall or a car, since the other cars have both capital and small letters; say that the walls are x, or that they are #"
    );
    Ok(true)
}

/// `cells` are in reading order.
pub(super) fn car(label: &str, cells: &[Cell]) -> Result<Car> {
    let first = cells[0];
    ensure!(
        cells.len() > 1,
        "car {label} at {} has only one square; a car needs two or more, and a wall is '#'",
        place_in_words(first)
    );
    let vertical = cells[1][0] == first[0];
    let axis = usize::from(vertical);
    let car = Car {
        label: label.into(),
        vertical,
        lane: first[1 - axis],
        place: first[axis],
        length: cells.len(),
    };
    let Some((index, &stray)) =
        cells.iter().enumerate().find(|&(index, &cell)| cell != car.cell(car.place + index))
    else {
        return Ok(car);
    };
    let touches = cells[..index]
        .iter()
        .any(|cell| cell[0].abs_diff(stray[0]) + cell[1].abs_diff(stray[1]) == 1);
    let (first, stray) = (place_in_words(first), place_in_words(stray));
    ensure!(
        touches,
        "car {label} is split: it starts at {first}, and has another square at {stray}; give each car its own label"
    );
    Err(invalid!(
        "car {label} is bent: it starts at {first}, and turns at {stray}; a car is one straight run"
    ))
}
