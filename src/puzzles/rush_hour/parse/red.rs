//! Picks the red car.

use super::Hints;
use crate::error::{Result, ensure, invalid, quoted};
use crate::puzzles::rush_hour::board::Cell;
use crate::puzzles::rush_hour::{Board, Car, Exit};

const USUAL_REDS: [&str; 7] = ["X", "x", "A", "r", "R", "P", "1"];

/// `usual_red` is the red car's label in this form of input, if it has one.
pub(super) fn with_red_car(
    size: [usize; 2],
    mut cars: Vec<Car>,
    walls: Vec<Cell>,
    usual_red: Option<&str>,
    hints: &Hints,
) -> Result<Board> {
    let exit = hints.exit.unwrap_or(Exit::Right);
    let lane = (size[usize::from(!exit.is_vertical())] - 1) / 2;
    let red = match &hints.red {
        Some(label) => cars.iter().find(|car| car.label == *label).ok_or_else(|| {
            invalid!([Red], "no car is labelled {}; the cars are: {}", quoted(label), labels(&cars))
        })?,
        None => usual(&cars, usual_red, exit, lane)?,
    };
    let (lies, exits) =
        if red.vertical { ("vertical", "top or bottom") } else { ("horizontal", "right or left") };
    ensure!(
        red.vertical == exit.is_vertical(),
        [Exit],
        "the red car {} is {lies}, so it can't leave by the {exit}; make the exit {exits}",
        red.label
    );
    // In label order, so that the answer doesn't depend on how the board was written down.
    let red = red.label.clone();
    cars.sort_by(|one, two| (one.label != red, &one.label).cmp(&(two.label != red, &two.label)));
    Ok(Board { size, cars, walls, exit })
}

fn labels(cars: &[Car]) -> String {
    cars.iter().map(|car| car.label.as_str()).collect::<Vec<_>>().join(" ")
}

fn usual<'a>(cars: &'a [Car], by_form: Option<&str>, exit: Exit, lane: usize) -> Result<&'a Car> {
    let labelled = |label: &str| cars.iter().find(|car| car.label == label);
    let is_in_lane = |car: &&Car| (car.vertical, car.lane) == (exit.is_vertical(), lane);
    let by_place = USUAL_REDS.into_iter().filter_map(labelled).find(is_in_lane);
    let red = by_form.and_then(labelled).or(by_place).ok_or_else(|| {
        invalid!(
            [Red, Exit],
            "no red car: none of {} lies along {} {}; name it, and the exit if it is vertical. The cars are: {}",
            USUAL_REDS.join(" "),
            if exit.is_vertical() { "column" } else { "row" },
            lane + 1,
            labels(cars)
        )
    })?;
    if red.label != "A" {
        return Ok(red);
    }
    // A is also just the first letter, so a car that looks chosen outweighs it.
    let is_ahead = |car: &&Car| {
        (car.vertical, car.lane) == (red.vertical, red.lane)
            && (car.place > red.place) == exit.is_ahead()
    };
    let skips_letters = || ('B'..='W').any(|letter| labelled(&letter.to_string()).is_none());
    let rival = (["r", "R"].into_iter().filter_map(labelled).find(is_ahead))
        .or(labelled("X")
            .filter(|x| x.length == 2 && x.vertical == red.vertical && skips_letters()))
        .or(by_place.filter(|_| !is_in_lane(&red)));
    match rival {
        Some(rival) => Err(invalid!(
            [Red],
            "the red car could be A or {}; pass its label with --red",
            rival.label
        )),
        None => Ok(red),
    }
}
