//! Reads someone's own answer to a board: a table, moves in words, or the boards that they printed.

use std::io::Read;

use super::written;
use crate::error::{Result, Warning, ensure, invalid};
use crate::input::plain_number;
use crate::puzzles::rush_hour::Board;
use crate::puzzles::sliding::{Move, Script, move_list};
use crate::scene::cells::Cursor;
use crate::trace::Trace;
use crate::trace::parse::diagnostics::Diagnostics;
use crate::trace::parse::{BoardShape, ParseOptions, ShapeRule, parse_boards};

impl Board {
    /// Reads moves for this board. The red car's last move may run off it, and counts to the edge.
    pub fn read_moves(&self, reader: impl Read) -> Result<Script> {
        let mut input = Vec::new();
        // UTF-16 takes two bytes for each that counts toward the limit.
        let outcome = reader.take(2 * move_list::MOST_BYTES as u64 + 4).read_to_end(&mut input);
        outcome.map_err(|error| invalid!("cannot read the input: {error}"))?;
        let lines = move_list::lines(input.as_slice())?;
        let is_car = |slide: &Move| self.cars.iter().any(|car| car.label == slide.piece);
        let mut script = match move_list::from_lines(&lines) {
            Ok(moves) if moves.iter().all(is_car) || move_list::is_table(&lines) => moves.into(),
            Err(error) if move_list::is_table(&lines) => return Err(error),
            _ => match self.read_printed_moves(&input)? {
                Some(script) => script,
                None => written::read(&lines, self)?,
            },
        };
        move_list::check_length(&script.moves)?;
        self.stop_at_exit(&mut script.moves);
        Ok(script)
    }

    /// The moves between the boards in `input`, or `None` if it has no boards with these cars.
    fn read_printed_moves(&self, input: &[u8]) -> Result<Option<Script>> {
        let shape = BoardShape { rows: self.size[1], columns: self.size[0] };
        let parse = |shape_rule, diagnostics: &mut Diagnostics| {
            parse_boards(
                input,
                &ParseOptions { shape_rule, ..ParseOptions::default() },
                diagnostics,
            )
        };
        let has_all_cars = |trace: &Trace| {
            let has_label =
                |label: &str| trace.labels.iter().any(|it| plain_number(&it.text) == label);
            trace.history.board_count() > 1 && self.cars.iter().all(|car| has_label(&car.label))
        };
        if !parse(ShapeRule::Select(shape), &mut Diagnostics::default())
            .is_ok_and(|it| has_all_cars(&it))
        {
            return Ok(None);
        }
        // Skipping a damaged board would hide a move.
        let mut diagnostics = Diagnostics::default();
        let trace = parse(ShapeRule::Require(shape), &mut diagnostics)?;
        let mut warnings = diagnostics.list_warnings();
        // Their remedies are options of `boards`.
        for Warning { message, .. } in &mut warnings {
            let remedy = message.find("--").and_then(|index| message[..index].rfind([';', ',']));
            message.truncate(remedy.unwrap_or(message.len()));
        }
        Ok(Some(Script { warnings, ..self.moves_between(&trace)? }))
    }

    /// The moves that lead from this position through each printed board.
    fn moves_between(&self, trace: &Trace) -> Result<Script> {
        let car_of: Vec<Option<usize>> = trace
            .labels
            .iter()
            .map(|label| self.cars.iter().position(|car| car.label == plain_number(&label.text)))
            .collect();
        let (mut board, mut moves, mut cursor) =
            (self.clone(), Vec::new(), Cursor::new(&trace.history));
        for index in 0..trace.history.board_count() {
            cursor.seek(index, |_, _| {});
            let mut cells = vec![Vec::new(); self.cars.len()];
            for (cell, car) in cursor
                .board
                .iter()
                .enumerate()
                .filter_map(|(cell, &label)| Some((cell, car_of[usize::from(label)]?)))
            {
                cells[car].push([cell % self.size[0], cell / self.size[0]]);
            }
            let mut wanted = Vec::new();
            for (number, (car, cells)) in board.cars.iter().zip(&cells).enumerate() {
                let is_leaving = number == 0 && cells.len() < car.length;
                let place = if is_leaving {
                    self.goal()
                } else {
                    cells.first().map_or(0, |cell| cell[usize::from(car.vertical)])
                };
                if !is_leaving
                    && !cells
                        .iter()
                        .copied()
                        .eq((place..place + car.length).map(|along| car.cell(along)))
                {
                    let fault = format!(
                        "in printed board {}, car {} is not whole in its lane",
                        index + 1,
                        car.label
                    );
                    return Ok(Script { fault: Some(fault), ..moves.into() });
                }
                wanted.extend((place != car.place).then(|| Move {
                    piece: car.label.clone(),
                    by: place as i32 - car.place as i32,
                }));
            }
            ensure!(
                index > 0 || wanted.len() <= 1,
                "the first printed board, on line {}, is not this board, nor one move from it",
                trace.line_range[0]
            );
            // Where several cars have moved, they go in an order that works, if there is one.
            while let Some((next, after)) = wanted.iter().enumerate().find_map(|(next, slide)| {
                Some((next, board.after(std::slice::from_ref(slide)).ok()?))
            }) {
                board = after;
                moves.push(wanted.remove(next));
            }
            if !wanted.is_empty() {
                moves.extend(wanted);
                break;
            }
        }
        Ok(moves.into())
    }

    /// Shortens the red car's closing moves to end at the exit, as the toy's cards drive it out.
    fn stop_at_exit(&self, moves: &mut Vec<Move>) {
        let (red, outward) = (&self.cars[0], if self.exit.is_ahead() { 1 } else { -1 });
        let is_red = |slide: &&Move| slide.piece == red.label;
        let mut place = red.place as i64
            + moves.iter().filter(is_red).map(|slide| i64::from(slide.by)).sum::<i64>();
        while let Some(last) = moves
            .last_mut()
            .filter(|last| last.piece == red.label && i64::from(last.by) * outward > 0)
        {
            let beyond = ((place - self.goal() as i64) * outward).min(i64::from(last.by).abs());
            if beyond <= 0 {
                break;
            }
            (last.by, place) = (last.by - (beyond * outward) as i32, place - beyond * outward);
            moves.pop_if(|last| last.by == 0);
        }
    }
}
