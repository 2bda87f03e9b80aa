//! Reads a list of moves to replay.

use std::io::Read;

use serde::Deserialize;

use super::Move;
use crate::error::{Result, ensure, invalid, quoted};
use crate::input::{Line, Lines, table};

const MOST_MOVES: usize = 100_000;
pub(crate) const MOST_BYTES: usize = 4_000_000;
const FORM: &str = "a move is a piece and a number of squares, such as A,-1";

/// Reads moves from a `car,move` or `piece,move` table, a move a row, or from an answer in JSON.
pub fn read_moves(reader: impl Read) -> Result<Vec<Move>> {
    let moves = from_lines(&lines(reader)?)?;
    check_length(&moves).map(|()| moves)
}

pub(crate) fn lines(reader: impl Read) -> Result<Vec<Line>> {
    let lines = Lines::new(reader).up_to(MOST_BYTES, "a list of moves")?;
    let lines = table::without_preamble(&lines);
    ensure!(!lines.is_empty(), "the list of moves is empty; {FORM}");
    Ok(lines.to_vec())
}

pub(crate) fn from_lines(lines: &[Line]) -> Result<Vec<Move>> {
    if lines[0].text.trim_start().starts_with(['{', '[']) {
        from_json(lines)
    } else {
        from_rows(lines)
    }
}

/// Whether a header or the keys of our JSON say that these lines are meant for [`from_lines`].
pub(crate) fn is_table(lines: &[Line]) -> bool {
    lines.iter().any(|line| {
        columns(&table::fields(&line.text, line.separator()))
            .is_some_and(|_| !line.text.contains(char::is_numeric))
            || line.text.contains(r#""solution""#)
    })
}

pub(crate) fn check_length(moves: &[Move]) -> Result<()> {
    ensure!(
        moves.len() <= MOST_MOVES,
        "the list has {} moves, and the limit is {MOST_MOVES}",
        moves.len()
    );
    Ok(())
}

/// The places of the piece and of its move, if these are a header's fields.
fn columns(fields: &[String]) -> Option<(usize, usize)> {
    let find = |names: &[&str]| {
        fields.iter().position(|field| names.contains(&field.to_lowercase().as_str()))
    };
    find(&["car", "piece"]).zip(find(&["move", "by"]))
}

fn from_json(lines: &[Line]) -> Result<Vec<Move>> {
    #[derive(Deserialize)]
    struct Answer {
        solution: Vec<Move>,
    }
    let json = lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n");
    let moves = if json.trim_start().starts_with('[') {
        serde_json::from_str(&json)
    } else {
        serde_json::from_str(&json).map(|answer: Answer| answer.solution)
    };
    moves.map_err(|error| {
        invalid!(
            r#"the moves are not one answer with a "solution", as puzzlereel prints it: {error}"#
        )
    })
}

fn from_rows(mut lines: &[Line]) -> Result<Vec<Move>> {
    let separator = table::separator(
        lines.iter().rev().filter(|line| !line.is_blank()).take(1).map(|line| line.text.as_str()),
    );
    let fields = |line: &Line| table::fields(&line.text, separator);
    let columns = |line: &Line| columns(&fields(line));
    let bare_move = |line: &Line| match fields(line).as_slice() {
        [piece, by, rest @ ..] if rest.iter().all(String::is_empty) => {
            table::whole_number(by).map(|by| Move { piece: piece.clone(), by })
        }
        _ => None,
    };
    // A title such as "Board 7" looks like a move, but no header follows a move.
    if let Some(rest) = table::after_title(lines)
        && columns(&lines[0]).is_none()
        && (bare_move(&lines[0]).is_none() || rest.iter().any(|line| columns(line).is_some()))
    {
        lines = rest;
    }
    let table = table::from_header(lines, |line| columns(line).is_some());
    let (header, rows) = table.map_or((None, lines), |table| (columns(&table[0]), &table[1..]));
    let rows = rows.iter().filter(|line| !line.is_blank());
    rows.map(|line| {
        let slide = match header {
            Some((piece, by)) => {
                let fields = fields(line);
                fields
                    .get(piece)
                    .zip(fields.get(by).and_then(|by| table::whole_number(by)))
                    .map(|(piece, by)| Move { piece: piece.clone(), by })
            }
            None => bare_move(line),
        };
        slide.ok_or_else(|| {
            invalid!(
                "line {} of the moves, {}, is no move; {FORM}",
                line.number,
                quoted(&line.text)
            )
        })
    })
    .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_gives_the_same_moves() {
        let expected = [Move { piece: "A".into(), by: -1 }, Move { piece: "B2".into(), by: 3 }];
        for text in [
            "car,move\nA,-1\nB2,3\n",
            "Board 7\n\nMove;Car;Note\r\n-1;A;x\r\n+3;B2;\r\n;;\r\n",
            "A −1\n\nB2 3.0",
            "# Saved: 2016-06-10\nWhat,How far\ncar,move\nA,－１\nB2,3",
            r#"{"moves":2,"solution":[{"piece":"A","by":-1},{"piece":"B2","by":3}]}"#,
        ] {
            assert_eq!(read_moves(text.as_bytes()).unwrap(), expected, "{text}");
        }
        assert!(
            read_moves("car,move\nA,1\nB,1.5".as_bytes())
                .unwrap_err()
                .to_string()
                .starts_with("line 3")
        );
        for text in ["1,A\nmove,car\n2,B", "A 1\ncar,move\nB,2"] {
            assert!(read_moves(text.as_bytes()).is_err(), "a move above the header was lost");
        }
    }
}
