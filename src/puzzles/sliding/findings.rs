//! All that is asked about one puzzle of sliding pieces, within one time limit.

use std::fmt;
use std::sync::Arc;

use web_time::Instant;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Map, Measure, Move, Script, Search, Solution, Verdict, map};
use crate::puzzles::counted;
use crate::scene::game::{Cue, Game, Piece};
use crate::scene::{Scene, Sprite, Theme};
use crate::search::positions::Positions;
use crate::search::{Budget, Spent};

/// What Rush Hour and the Laby Box both can do.
pub(crate) trait Sliding {
    fn solve(&self, search: &Search) -> Verdict;
    fn count(&self, search: &Search) -> Option<usize>;
    fn positions(&self, budget: Budget) -> Result<Positions, Spent>;
    fn replay(&self, moves: Vec<Move>) -> crate::Result<Solution>;
    /// For each of `moves`, its piece among the positions' and that piece's offset after it.
    fn arrivals(&self, moves: &[Move]) -> crate::Result<Vec<(usize, i8)>>;
    fn scene(&self, solution: &Solution, theme: Theme) -> crate::Result<Scene>;
    /// What a reader plays with.
    fn props(&self, positions: &Positions, theme: Theme) -> (Vec<Piece>, Vec<(Sprite, Cue)>);
    fn goal(&self) -> String;
}

/// What to find out.
#[derive(Clone, Default)]
pub struct Question {
    /// The measure, and the limits for all the searching together.
    pub search: Search,
    /// Whether to count the positions that can be reached.
    pub count: bool,
    /// Whether to start from the position that is furthest from solved.
    pub hardest: bool,
    /// Moves to check and show, in place of the best.
    pub replay: Option<Script>,
    /// The graph of all positions, to show beside the puzzle. They are counted too.
    pub map: Option<Map>,
    /// Whether a page opens as a puzzle for its reader to try.
    pub play: bool,
}

/// The solution, or the judgement of a replay.
#[derive(Clone, Debug)]
pub struct Findings {
    verdict: Verdict,
    replay: Option<Replay>,
    /// If asked for: the count, unless it was past the limits.
    positions: Option<Option<usize>>,
    /// For a map or a game.
    all: Option<Arc<Positions>>,
    map: Option<Map>,
    play: bool,
}

#[derive(Clone, Debug)]
struct Replay {
    solution: Solution,
    /// What is wrong with the move after those, if there is one.
    illegal: Option<String>,
}

impl Replay {
    /// As many of the moves as are legal.
    fn new(puzzle: &impl Sliding, Script { moves, fault, .. }: &Script) -> crate::Result<Self> {
        let (solution, illegal) = match puzzle.replay(moves.clone()) {
            Ok(solution) => (
                solution,
                fault.as_ref().map(|fault| format!("move {} is illegal: {fault}", moves.len() + 1)),
            ),
            Err(error) => {
                let first = |count: usize| puzzle.replay(moves[..count].to_vec());
                let counts: Vec<usize> = (1..=moves.len()).collect();
                let legal = counts.partition_point(|&count| first(count).is_ok());
                (first(legal)?, Some(error.to_string()))
            }
        };
        let is_cut_short = illegal.is_some();
        Ok(Self {
            solution: Solution {
                solved: solution.solved && !is_cut_short,
                is_cut_short,
                ..solution
            },
            illegal,
        })
    }
}

impl Findings {
    /// The time limit runs from `started`.
    pub(crate) fn new(
        puzzle: &impl Sliding,
        question: &Question,
        started: Instant,
    ) -> crate::Result<Self> {
        let search = || question.search.remaining(started);
        // First, so that a puzzle with too many is refused before any long search.
        let Question { map, play, .. } = *question;
        let all_positions = || map::all_positions(&search(), |budget| puzzle.positions(budget));
        let all = (map.is_some() || play).then(all_positions).transpose()?;
        let replayed =
            question.replay.as_ref().map(|script| Replay::new(puzzle, script)).transpose()?;
        let verdict = puzzle.solve(&Search {
            break_ties: question.search.break_ties && replayed.is_none(),
            ..search()
        });
        let proved =
            |verdict: &Verdict| verdict.solution().filter(|best| best.optimal.is_some()).cloned();
        let replay = replayed.map(|Replay { mut solution, illegal }| {
            let (least, measure) = (proved(&verdict), question.search.minimize);
            let cost = |of: &Solution| {
                if measure == Measure::Moves { of.moves.len() as u64 } else { of.squares() }
            };
            let is_least = solution.solved
                && least.as_ref().is_some_and(|least| cost(least) == cost(&solution));
            solution.optimal = is_least.then_some(measure);
            let fewest = match measure {
                Measure::Moves => least,
                Measure::Squares => proved(&puzzle.solve(&Search {
                    minimize: Measure::Moves,
                    break_ties: false,
                    ..search()
                })),
            };
            solution.fewest = fewest.map(|best| best.moves.len());
            Replay { solution, illegal }
        });
        let count = || all.as_ref().map(|all| all.count()).or_else(|| puzzle.count(&search()));
        let positions = (question.count || map.is_some()).then(count);
        Ok(Self { verdict, replay, positions, all, map, play })
    }

    /// The moves that are shown: those of the replay, or else the best found.
    pub fn shown(&self) -> Option<&Solution> {
        self.replay.as_ref().map(|replay| &replay.solution).or(self.verdict.solution())
    }

    /// Whether the puzzle has a solution, if that is known.
    pub fn solvable(&self) -> Option<bool> {
        (self.verdict != Verdict::Unknown || self.is_solved())
            .then_some(self.verdict != Verdict::Unsolvable)
    }

    /// For a replay: the fewest moves possible, if that is proved.
    pub fn best(&self) -> Option<usize> {
        self.replay.as_ref()?.solution.fewest
    }

    /// For a replay: why its first illegal move is so.
    pub fn fault(&self) -> Option<crate::Error> {
        self.replay.as_ref()?.illegal.clone().map(crate::Error::Input)
    }

    /// How many positions can be reached, if that was asked and they fit the limits.
    pub fn positions(&self) -> Option<usize> {
        self.positions.flatten()
    }

    pub(crate) fn is_solved(&self) -> bool {
        self.shown().is_some_and(|solution| solution.solved)
    }

    pub(crate) fn reached_limits(&self) -> bool {
        self.verdict == Verdict::Unknown
            || self.verdict.solution().is_some_and(|best| best.optimal.is_none())
    }

    pub(crate) fn scene(&self, puzzle: &impl Sliding, theme: Theme) -> crate::Result<Scene> {
        let none = Solution::unproved(Vec::new(), false);
        let solution = self.shown().unwrap_or(&none);
        let mut scene = puzzle.scene(solution, theme)?;
        match self.verdict {
            _ if self.shown().is_some() => {}
            Verdict::Unsolvable => scene.stand_still("It has no solution"),
            _ => scene.stand_still("No solution was found within the limits"),
        }
        if let Some((map, all)) = self.map.zip(self.all.as_ref()) {
            map.add_to(&mut scene, all, &puzzle.arrivals(solution.moves())?);
        }
        if let Some(all) = self.all.as_ref().filter(|_| self.play) {
            let ((pieces, props), Positions { offsets, start, to_go, .. }) =
                (puzzle.props(all, theme), Positions::clone(all));
            scene.game =
                Some(Game { goal: puzzle.goal(), pieces, props, offsets, start, to_go }.into());
        }
        Ok(scene)
    }
}

impl Serialize for Findings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("solvable", &self.solvable())?;
        if let Some(solution) = self.shown() {
            fields.serialize_entry("optimal", &solution.optimal.is_some())?;
            fields.serialize_entry("moves", &solution.moves.len())?;
            fields.serialize_entry("squares", &solution.squares())?;
            fields.serialize_entry("solution", &solution.moves)?;
        }
        if let Some(Replay { solution: replayed, illegal }) = &self.replay {
            fields.serialize_entry("solved", &replayed.solved)?;
            fields.serialize_entry("best", &replayed.fewest)?;
            if replayed.joined_moves() < replayed.moves.len() {
                fields.serialize_entry("joined", &replayed.joined_moves())?;
            }
            if illegal.is_some() {
                fields.serialize_entry("illegal", &(replayed.moves.len() + 1))?;
            }
        }
        if let Some(positions) = self.positions {
            fields.serialize_entry("positions", &positions)?;
        }
        fields.end()
    }
}

/// The answer in one line, without the moves.
impl fmt::Display for Findings {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match (&self.replay, &self.verdict) {
            (Some(Replay { solution, illegal }), verdict) => {
                write!(out, "Replayed {}: ", solution.length())?;
                match (illegal, solution.solved) {
                    (Some(_), _) => write!(out, "move {} is illegal. ", solution.moves.len() + 1),
                    (None, true) => write!(out, "all legal, and they solve it. "),
                    (None, false) => write!(out, "all legal, but they do not solve it. "),
                }?;
                if solution.joined_moves() < solution.moves.len() {
                    write!(
                        out,
                        "With the slides of one piece in a row joined, that is {}. ",
                        counted(solution.joined_moves(), "move")
                    )?;
                }
                match solution.fewest {
                    Some(best) => write!(out, "The fewest possible is {}.", counted(best, "move")),
                    None if *verdict == Verdict::Unsolvable => write!(out, "It has no solution."),
                    None => write!(out, "The fewest possible was not proved within the limits."),
                }
            }
            (None, Verdict::Solved(solution)) => {
                write!(out, "Solved in {}: ", solution.length())?;
                match solution.optimal {
                    Some(first) if solution.ties_broken => {
                        write!(out, "the fewest {first} possible.")
                    }
                    Some(first) => write!(
                        out,
                        "the fewest {first} possible; ties were not settled within the limits."
                    ),
                    None => write!(out, "not proved shortest within the limits."),
                }
            }
            (None, Verdict::Unsolvable) => write!(out, "It has no solution."),
            (None, Verdict::Unknown) => {
                write!(out, "The search reached its limits without an answer.")
            }
        }?;
        match self.positions {
            Some(Some(positions)) => {
                write!(out, " {} can be reached.", counted(positions, "position"))
            }
            Some(None) => write!(out, " The positions are too many to count within the limits."),
            None => Ok(()),
        }
    }
}

/// Writes a numbered line for each instruction.
pub(crate) fn write_numbered(out: &mut fmt::Formatter, instructions: Vec<String>) -> fmt::Result {
    (1..).zip(instructions).try_for_each(|(number, words)| write!(out, "\n{number:>3}. {words}"))
}
