//! What stands around a grid and says something about it: its size, its count of cars, and its exit.
//!
//! A course in Bandung gives `rows columns`, then the number of cars besides the red `P`, then the
//! grid with a `K` outside it at the exit. A frame shows the exit by a gap or an arrow.

use super::squares::GridRow;
use super::{BoardSize, Hints};
use crate::error::{Result, ensure};
use crate::input::{Cut, Line, commonest, frame};
use crate::puzzles::rush_hour::{Board, Exit};

const EXIT: char = 'K';
const RED: &str = "P";

#[derive(Default)]
pub(super) struct Clues {
    /// Rows and columns.
    size: Option<[usize; 2]>,
    other_cars: Option<usize>,
    exits: Vec<ExitMark>,
    has_lettered_exit: bool,
}

struct ExitMark {
    side: Exit,
    line: usize,
    /// For the top and the bottom: how many characters stand before it.
    indent: usize,
}

/// A `K` is outside the grid if it has a line to itself, or makes its row longer than the others.
fn take_lettered_exits(lines: &mut Vec<Line>) -> Vec<ExitMark> {
    let length = |line: &Line| line.text.chars().filter(|it| !it.is_whitespace()).count();
    let filled = || lines.iter().filter(|line| !line.is_blank());
    let (Some(usual), Some(last)) = (commonest(filled().map(length)), filled().next_back()) else {
        return Vec::new();
    };
    let (last, mut marks) = (last.number, Vec::new());
    let is_only_one = filled().map(|line| line.text.matches(EXIT).count()).sum::<usize>() == 1;
    lines.retain_mut(|line| {
        let Some(indent) = line.text.find(EXIT) else { return true };
        let (text, overhangs) = (line.text.trim(), length(line) == usual + 1);
        let is_alone = length(line) == 1;
        let (side, rest) = match (text.strip_prefix(EXIT), text.strip_suffix(EXIT)) {
            _ if is_alone && is_only_one => {
                (if line.number == last { Exit::Bottom } else { Exit::Top }, "")
            }
            (Some(rest), None) if overhangs && !rest.starts_with(EXIT) => (Exit::Left, rest),
            (None, Some(rest)) if overhangs && !rest.ends_with(EXIT) => (Exit::Right, rest),
            _ => return true,
        };
        marks.push(ExitMark { side, line: line.number, indent });
        *line = line.with(rest);
        !is_alone
    });
    marks
}

impl Clues {
    /// Takes the clues out of `lines`, and the frame too.
    pub fn take(lines: &mut Vec<Line>) -> Self {
        let mut clues = Self::default();
        let numbers = |line: &Line| -> Option<Vec<usize>> {
            Cut::Fields.cells(&line.text).into_iter().map(|field| field.parse().ok()).collect()
        };
        // No row of a board has just two cells, and a sparse one in a spreadsheet has more commas.
        let is_size = |line: &Line| {
            line.text.trim().matches([',', ';', '\t']).count() <= 1
                && numbers(line).is_some_and(|sides| {
                    sides.len() == 2 && sides.iter().all(|side| (3..=99).contains(side))
                })
        };
        let first =
            lines.iter().position(|line| !line.is_blank() && !crate::input::is_comment(&line.text));
        if let Some(first) = first.filter(|&first| is_size(&lines[first])) {
            clues.size = numbers(&lines.remove(first)).map(|sides| [sides[0], sides[1]]);
            let count = lines.get(first).filter(|line| line.text.trim().len() <= 2);
            clues.other_cars = count.and_then(|line| line.text.trim().parse().ok());
            lines.drain(first..first + usize::from(clues.other_cars.is_some()));
        }
        clues.exits.extend(frame::unframe(lines).into_iter().map(|opening| ExitMark {
            side: if opening.is_left { Exit::Left } else { Exit::Right },
            line: opening.line,
            indent: 0,
        }));
        if lines.iter().any(|line| line.text.contains(RED)) {
            let lettered = take_lettered_exits(lines);
            clues.has_lettered_exit = !lettered.is_empty();
            clues.exits.extend(lettered);
        }
        clues
    }

    /// The red car's label, if the form gives it.
    pub fn red(&self) -> Option<&'static str> {
        (self.has_lettered_exit || self.other_cars.is_some()).then_some(RED)
    }

    /// `given`, with what the text adds to it.
    pub fn hints(&self, given: &Hints) -> Result<Hints> {
        let mut hints = given.clone();
        if let Some([rows, columns]) = self.size.filter(|[rows, columns]| rows == columns) {
            hints.size = hints.size.or(format!("{columns}x{rows}").parse::<BoardSize>().ok());
        }
        match &self.exits[..] {
            [] => {}
            [mark] => {
                ensure!(
                    given.exit.is_none_or(|exit| exit == mark.side),
                    [Exit],
                    "line {} marks the exit at the {}, and another side was asked for",
                    mark.line,
                    mark.side
                );
                hints.exit = Some(mark.side);
            }
            [one, two, ..] => {
                ensure!(
                    given.exit.is_some(),
                    [Exit],
                    "lines {} and {} both mark an exit; say which side it is on",
                    one.line,
                    two.line
                );
            }
        }
        Ok(hints)
    }

    /// Refuses a board that is not what the text around it says.
    pub fn check(&self, board: &Board, rows: &[GridRow]) -> Result<()> {
        let ([width, height], red) = (board.size(), &board.cars()[0]);
        if let Some([one, two]) = self.size {
            ensure!(
                [[height, width], [width, height]].contains(&[one, two]),
                "the line '{one} {two}' gives a size, but the grid has {height} rows and {width} columns"
            );
        }
        if let Some(count) = self.other_cars {
            // Many such files count the red car too.
            let others = board.cars().len() - 1;
            ensure!(
                count == others || count == others + 1,
                "the file counts {count} cars besides the red one, but the grid has {others}"
            );
        }
        if let [mark] = &self.exits[..] {
            let is_red = |row: &&GridRow| row.cells.contains(&red.label.as_str());
            let in_lane = rows.iter().filter(is_red).any(|row| match mark.side.is_vertical() {
                true => row.text().find(&red.label) == Some(mark.indent) || red.lane == mark.indent,
                false => row.number() == mark.line,
            });
            ensure!(
                in_lane,
                "the exit that line {} marks is not in the lane of the red car {}",
                mark.line,
                red.label
            );
        }
        Ok(())
    }
}
