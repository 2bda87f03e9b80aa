//! Reads moves as people write them: `XR3`, `X right 3`, `X+3`, `('X', 3)`, and our own wording.

use super::notation::split_label;
use crate::error::{Result, invalid, quoted};
use crate::input::Line;
use crate::puzzles::rush_hour::{Board, Car};
use crate::puzzles::sliding::{Move, Script};
use crate::trace::parse::text::has_word;

const FORM: &str = "a move is a car and its way, such as XR3, X right 3 or X,-1";
/// Each with whether it is vertical, and its sign. A word comes before its first letter.
const DIRECTIONS: [(&[&str], bool, i32); 4] = [
    (&["right", "r", "→"], false, 1),
    (&["left", "l", "←"], false, -1),
    (&["down", "d", "↓"], true, 1),
    (&["up", "u", "↑"], true, -1),
];
/// Words that may stand in a move and say nothing.
const FILLERS: [&str; 12] = [
    "moves", "move", "cars", "car", "by", "to", "the", "squares", "square", "steps", "step", "then",
];

/// A move as it is written.
struct Written<'a> {
    piece: &'a str,
    by: i32,
    /// Whether its direction is up or down, if it names one.
    vertical: Option<bool>,
}

pub(super) fn read(lines: &[Line], board: &Board) -> Result<Script> {
    let mut labels: Vec<&str> = board.cars.iter().map(|car| car.label.as_str()).collect();
    // A whole label wins: `AD 2` is car AD where there is one.
    labels.sort_by_key(|label| std::cmp::Reverse(label.len()));
    let (mut written, mut note_amid) = (Vec::new(), None);
    for line in
        lines.iter().filter(|line| !line.is_blank() && !crate::input::is_comment(&line.text))
    {
        let text = line.text.replace(['−', '–'], "-");
        let after_name =
            text.split_once([':', '=']).filter(|(name, _)| has_word(name)).map(|(_, rest)| rest);
        let moves = moves_in(&text, &labels)
            .or_else(|| moves_in(after_name?, &labels).filter(|moves| !moves.is_empty()));
        let no_move = |line: &Line| {
            invalid!(
                "line {} of the moves, {}, is no move; {FORM}",
                line.number,
                quoted(&line.text)
            )
        };
        match moves {
            Some(moves) => {
                note_amid
                    .filter(|_| !moves.is_empty())
                    .map_or(Ok(()), |note| Err(no_move(note)))?;
                written.extend(
                    moves
                        .into_iter()
                        .map(|it| (Move { piece: it.piece.into(), by: it.by }, it.vertical)),
                );
            }
            // Words may stand above the moves and below them, but a slip of the hand is no remark.
            None if has_word(&text) && !starts_with_label(&text, &labels) => {
                note_amid = note_amid.or(written.first().map(|_| line))
            }
            None => return Err(no_move(line)),
        }
    }
    if written.is_empty() && !lines.iter().any(|line| line.text.contains("0 moves")) {
        return Err(invalid!("no moves were found; {FORM}"));
    }
    let car = |slide: &Move| board.cars.iter().find(|car: &&Car| car.label == slide.piece);
    let crosswise = written.iter().position(|(slide, vertical)| {
        vertical.zip(car(slide)).is_some_and(|(vertical, car)| vertical != car.vertical)
    });
    let fault = crosswise.map(|index| {
        let (slide, vertical) = &written[index];
        format!(
            "car {} can't go {}, across its lane",
            slide.piece,
            slide.way(*vertical == Some(true))
        )
    });
    written.truncate(crosswise.unwrap_or(usize::MAX));
    Ok(Script {
        moves: written.into_iter().map(|(slide, _)| slide).collect(),
        fault,
        ..Script::default()
    })
}

/// A move of a lettered piece on any board.
pub(super) struct PieceMove {
    pub piece: String,
    /// In cells, positive to the right or down.
    pub distance: i32,
    /// `None` if it has a sign and no direction.
    pub is_vertical: Option<bool>,
}

/// The moves on `line`, if it has some and nothing else. `labels` are the pieces, the longest first.
pub(super) fn parse_piece_moves(line: &str, labels: &[&str]) -> Option<Vec<PieceMove>> {
    let moves = moves_in(line, labels).or_else(|| moves_in(split_label(line).1, labels))?;
    let to_move = |it: Written| PieceMove {
        piece: it.piece.into(),
        distance: it.by,
        is_vertical: it.vertical,
    };
    (!moves.is_empty()).then(|| moves.into_iter().map(to_move).collect())
}

fn starts_with_label(line: &str, labels: &[&str]) -> bool {
    let rest = past_fillers(past_numbering(line).unwrap_or(line));
    let first = rest.split(|character: char| !character.is_alphanumeric()).next().unwrap_or("");
    labels.contains(&first) && !first.starts_with(|first: char| first.is_ascii_digit())
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || ",;:()[]{}'\"|>".contains(character)
}

fn past_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    text.get(..word.len())
        .filter(|start| start.eq_ignore_ascii_case(word))
        .map(|_| &text[word.len()..])
}

fn past_fillers(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(is_gap);
        let whole_word = |word: &&str| {
            past_word(text, word).filter(|rest| !rest.starts_with(char::is_alphanumeric))
        };
        match FILLERS.iter().find_map(whole_word).or_else(|| text.strip_prefix("->")) {
            Some(rest) => text = rest,
            None => return text,
        }
    }
}

/// The digits that `text` starts with, and the rest.
fn digits(text: &str) -> (&str, &str) {
    text.split_at(text.find(|character: char| !character.is_ascii_digit()).unwrap_or(text.len()))
}

/// What follows `12.`, `12)` or `Move 12:`, if something does.
fn past_numbering(text: &str) -> Option<&str> {
    let (number, rest) = digits(past_fillers(text));
    rest.strip_prefix(['.', ')', ':'])
        .filter(|rest| !number.is_empty() && rest.contains(char::is_alphanumeric))
}

/// Nothing unless the whole line is moves.
fn moves_in<'a>(line: &'a str, labels: &[&'a str]) -> Option<Vec<Written<'a>>> {
    let (mut moves, mut rest) = (Vec::new(), line.trim_end().trim_end_matches('.'));
    let is_numbered = past_numbering(rest).is_some();
    loop {
        rest = past_fillers(past_numbering(rest).filter(|_| is_numbered).unwrap_or(rest));
        if rest.is_empty() {
            return Some(moves);
        }
        // A car that the board lacks is read too, so that the replay can say so.
        let unknown = rest.chars().next().filter(char::is_ascii_uppercase).map(|_| &rest[..1]);
        let mut pieces =
            labels.iter().copied().filter(|label| rest.starts_with(label)).chain(unknown);
        let (written, after) =
            pieces.find_map(|piece| way(piece, &rest[piece.len()..], is_numbered))?;
        moves.push(written);
        rest = after;
    }
}

/// The move of `piece` that `text` starts with, and the rest.
fn way<'a>(piece: &'a str, text: &'a str, is_numbered: bool) -> Option<(Written<'a>, &'a str)> {
    let start = past_fillers(text);
    let named = DIRECTIONS.iter().find_map(|&(words, vertical, sign)| {
        let rest = words
            .iter()
            .find_map(|word| past_word(start.strip_prefix('-').unwrap_or(start), word))?;
        (!rest.starts_with(char::is_alphabetic)).then_some((vertical, sign, rest))
    });
    let Some((vertical, sign, after)) = named else {
        let (number, rest) = digits(start.strip_prefix(['+', '-']).unwrap_or(start));
        // In `13`, a label can't be told from a count.
        let is_apart = start.len() < text.len()
            || number.len() + rest.len() < start.len()
            || piece.ends_with(char::is_alphabetic);
        let by = number.parse::<i32>().ok().filter(|_| is_apart)?
            * if start.starts_with('-') { -1 } else { 1 };
        return Some((
            Written { piece, by, vertical: None },
            rest.strip_prefix(".0").unwrap_or(rest),
        ));
    };
    let (number, rest) = digits(past_fillers(after.strip_prefix('-').unwrap_or(after)));
    let is_next_number = is_numbered && rest.starts_with('.') && past_numbering(after).is_some();
    let (squares, rest) =
        if number.is_empty() || is_next_number { (1, after) } else { (number.parse().ok()?, rest) };
    Some((Written { piece, by: sign * squares, vertical: Some(vertical) }, rest))
}
