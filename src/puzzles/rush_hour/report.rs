//! The answer for one board.

use std::fmt;

use web_time::Instant;

use serde::Serialize;

use super::{Board, Exit};
use crate::error::{Error, Result, Warning};
use crate::puzzles::Answer;
use crate::puzzles::sliding::{
    Findings, Move, Question, Search, Sliding, Solution, Verdict, write_numbered,
};
use crate::scene::game::{Cue, Piece};
use crate::scene::{Scene, Sprite, Theme};
use crate::search::positions::Positions;
use crate::search::{Budget, Spent};

/// What is known of one board, and how that was read.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "puzzle", rename = "rush-hour")]
pub struct Report {
    /// Its line in a list. Its words then leave out the moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// The solution, or the judgement of a replay.
    #[serde(flatten)]
    pub findings: Findings,
    #[serde(rename = "board", skip_serializing_if = "Option::is_none")]
    hardest: Option<String>,
    red: String,
    rows: usize,
    columns: usize,
    exit: Exit,
    /// What a replay left out of its input.
    #[serde(skip_serializing_if = "Option::is_none")]
    warnings: Option<Vec<Warning>>,
    #[serde(skip)]
    board: Board,
}

impl Report {
    /// Answers `question` about `board`.
    pub fn new(board: Board, question: &Question) -> Result<Self> {
        let started = Instant::now();
        let board = if question.hardest { board.hardest(&question.search)? } else { board };
        let [columns, rows] = board.size;
        Ok(Self {
            line: None,
            findings: Findings::new(&board, question, started)?,
            hardest: question.hardest.then(|| board.to_string()),
            red: board.cars[0].label.clone(),
            rows,
            columns,
            exit: board.exit,
            warnings: question.replay.as_ref().map(|script| script.warnings.clone()),
            board,
        })
    }

    /// The position that the moves start from.
    pub fn board(&self) -> &Board {
        &self.board
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (board, [columns, rows]) = (&self.board, self.board.size());
        self.line.map_or(Ok(()), |line| write!(out, "Line {line}: "))?;
        write!(
            out,
            "Rush Hour, {columns}x{rows}, red car {}, exit at the {}. ",
            board.cars()[0].label,
            board.exit()
        )?;
        self.hardest.as_ref().map_or(Ok(()), |hardest| {
            write!(out, "The hardest position is {hardest} and is the start. ")
        })?;
        write!(out, "{}", self.findings)?;
        match self.findings.shown() {
            Some(solution) if self.line.is_none() => {
                write_numbered(out, board.instructions(solution.moves()))
            }
            _ => Ok(()),
        }
    }
}

impl Answer for Report {
    fn scene(&self, theme: Theme) -> Result<Scene> {
        self.findings.scene(&self.board, theme)
    }

    fn format_headline(&self) -> String {
        self.findings.to_string()
    }

    fn is_solved(&self) -> bool {
        self.findings.is_solved()
    }

    fn fault(&self) -> Option<Error> {
        self.findings.fault()
    }

    fn get_warnings(&self) -> &[Warning] {
        self.warnings.as_deref().unwrap_or_default()
    }

    fn reached_limits(&self) -> bool {
        self.findings.reached_limits()
    }
}

impl Sliding for Board {
    fn solve(&self, search: &Search) -> Verdict {
        self.solve(search)
    }

    fn count(&self, search: &Search) -> Option<usize> {
        self.count(search)
    }

    fn positions(&self, budget: Budget) -> std::result::Result<Positions, Spent> {
        self.positions(budget)
    }

    fn arrivals(&self, moves: &[Move]) -> Result<Vec<(usize, i8)>> {
        let mut arrivals = Vec::new();
        self.follow(moves, |car, moved| arrivals.push((car, moved.place as i8)))?;
        Ok(arrivals)
    }

    fn replay(&self, moves: Vec<Move>) -> Result<Solution> {
        self.replay(moves)
    }

    fn scene(&self, solution: &Solution, theme: Theme) -> Result<Scene> {
        self.scene(solution, theme)
    }

    fn props(&self, positions: &Positions, theme: Theme) -> (Vec<Piece>, Vec<(Sprite, Cue)>) {
        self.props(positions, theme)
    }

    fn goal(&self) -> String {
        self.task()
    }
}
