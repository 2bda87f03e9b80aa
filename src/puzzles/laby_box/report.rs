//! The answer for one box.

use std::fmt;

use web_time::Instant;

use serde::Serialize;

use super::{Hardest, LabyBox, Pins, Position, Sliders, Target};
use crate::error::{Error, Result};
use crate::puzzles::Answer;
use crate::puzzles::sliding::{
    Findings, Measure, Move, Question, Search, Sliding, Solution, Verdict, write_numbered,
};
use crate::scene::game::{Cue, Piece};
use crate::scene::{Scene, Sprite, Theme};
use crate::search::positions::Positions;
use crate::search::{Budget, Spent};

/// Of more starts that tie, the words list only so many.
const LISTED_STARTS: usize = 12;

/// What is known of one box.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "puzzle", rename = "laby-box")]
pub struct Report {
    /// The solution, or the judgement of a replay.
    #[serde(flatten)]
    pub findings: Findings,
    #[serde(skip_serializing_if = "Option::is_none")]
    starts: Option<Vec<Vec<i8>>>,
    #[serde(skip)]
    hardest: Option<(Hardest, Measure)>,
    #[serde(skip)]
    laby: LabyBox,
}

impl Report {
    /// Answers `question` about a box as [`LabyBox::new`] takes it. If the hardest start is asked
    /// for, that stands in for `start`.
    pub fn new(
        sliders: Sliders,
        pins: Pins,
        start: Option<Position>,
        target: Option<Target>,
        question: &Question,
    ) -> Result<Self> {
        let (started, search) = (Instant::now(), &question.search);
        let (laby, hardest) = if question.hardest {
            let hardest = LabyBox::hardest(sliders, pins, target, search)?;
            (hardest.laby.clone(), Some(hardest))
        } else {
            (LabyBox::new(sliders, pins, start, target)?, None)
        };
        Ok(Self {
            findings: Findings::new(&laby, question, started)?,
            starts: hardest.as_ref().map(|hardest| hardest.starts.clone()),
            hardest: hardest.map(|hardest| (hardest, search.minimize)),
            laby,
        })
    }

    /// Answers `question` about the original box. As it was set, that puzzle asks for the hardest
    /// start too, so the words give it.
    pub fn as_set(question: &Question) -> Result<Self> {
        let mut report = Self::new(Sliders::default(), Pins::default(), None, None, question)?;
        let find =
            || LabyBox::hardest(Sliders::default(), Pins::default(), None, &question.search).ok();
        report.hardest = report.hardest.or_else(|| Some((find()?, question.search.minimize)));
        Ok(report)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Laby Box from {}. {}", self.laby.start(), self.findings)?;
        if let Some(solution) = self.findings.shown() {
            write_numbered(out, self.laby.instructions(solution.moves()))?;
        }
        let Some((Hardest { starts, cost, legal, solvable, .. }, measure)) = &self.hardest else {
            return Ok(());
        };
        write!(out, "\nOf the {legal} starts with both sliders home, {solvable} can be solved.")?;
        let rows = |rows: &Vec<i8>| {
            format!("({})", rows.iter().map(i8::to_string).collect::<Vec<_>>().join(","))
        };
        let listed = starts.iter().take(LISTED_STARTS).map(rows).collect::<Vec<_>>().join(" ");
        let more = if starts.len() > LISTED_STARTS { " and more" } else { "" };
        match starts.len() {
            0 => Ok(()),
            1 => {
                write!(out, " The hardest takes {cost} {measure} and is unique: pin rows {listed}.")
            }
            ties => write!(
                out,
                " The hardest takes {cost} {measure} and is not unique: {ties} tie, with pin rows {listed}{more}."
            ),
        }
    }
}

impl Answer for Report {
    fn scene(&self, theme: Theme) -> Result<Scene> {
        self.findings.scene(&self.laby, theme)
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

    fn reached_limits(&self) -> bool {
        self.findings.reached_limits()
    }
}

impl Sliding for LabyBox {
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
        self.follow(moves, |part, offset| arrivals.push((part, offset)))?;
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
