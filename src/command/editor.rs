//! The puzzle of a command as JSON, for a host that lets the user edit it.

use serde_json::{Value, json};

use super::host::SharedHost;
use super::{Command, CommandError, Subcommand};
use crate::Result;
use crate::puzzles::compass::{Compass, RingName};
use crate::puzzles::laby_box::{Pins, Position, Sliders, Target};
use crate::puzzles::rush_hour::{Board, Input, get_car_color};

/// The board, the compass or the box that `command` would solve, with its defaults filled in. It is
/// `null` for the other subcommands and for a list, and need not be solvable or complete.
pub fn describe_puzzle(
    command: &Command,
    host: &SharedHost,
) -> std::result::Result<Value, CommandError> {
    let describe = || -> Result<Value> {
        Ok(match &command.subcommand {
            Subcommand::RushHour(arguments) => match arguments.read_input(host)?.0 {
                Input::One(board) => describe_board(&board),
                Input::List(_) => Value::Null,
            },
            Subcommand::Compass(arguments) => {
                describe_compass(&arguments.build_partial_compass()?.0)
            }
            Subcommand::LabyBox(arguments) => describe_box(
                &arguments.read_sliders(host)?.unwrap_or_default(),
                &arguments.pins.clone().unwrap_or_default(),
                arguments.start.as_ref(),
                arguments.target.as_ref(),
            ),
            _ => Value::Null,
        })
    };
    describe().map_err(|error| CommandError::new(&error, &command.name))
}

fn describe_board(board: &Board) -> Value {
    let cars = board.cars().iter().enumerate().map(|(index, car)| {
        let color = get_car_color(&car.label, index == 0);
        json!({"label": car.label, "vertical": car.vertical, "start": car.cell(car.place), "length": car.length, "color": color})
    });
    let palette = ('A'..='Z')
        .map(|label| json!({"label": label, "color": get_car_color(&label.to_string(), false)}));
    json!({
        "text": board.to_string(),
        "size": board.size(),
        "exit": board.exit(),
        "cars": Value::from_iter(cars),
        "walls": board.walls,
        "palette": Value::from_iter(palette),
    })
}

fn describe_compass(compass: &Compass) -> Value {
    let rings = RingName::ALL.map(|name| {
        let ring = compass.rings[name as usize];
        json!({"name": name.to_string(), "degrees": ring.angle.degrees(), "marks": ring.marks, "clockwise": ring.clockwise})
    });
    let groups = compass
        .groups
        .each_ref()
        .map(|names| Value::from_iter(names.iter().map(RingName::to_string)));
    json!({"rings": rings, "groups": groups})
}

fn describe_box(
    sliders: &Sliders,
    pins: &Pins,
    start: Option<&Position>,
    target: Option<&Target>,
) -> Value {
    let default_target = Position::create_default_target(pins.0.len());
    json!({
        "wood": sliders.wood,
        "pins": pins.0,
        "start": start.unwrap_or(&Position::create_default_start(pins.0.len())).0,
        "target": match target {
            Some(Target::At(position)) => &position.0,
            _ => &default_target.0,
        },
    })
}
