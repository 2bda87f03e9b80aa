//! The trapped knight and other leapers.
//!
//! On an endless numbered board, a leaper always leaps to the lowest-numbered square that it has
//! not visited, until none is in reach.

mod board;
mod choices;
mod follow;
mod look;
mod plot;
mod report;
mod scene;
mod side_by_side;
mod sweep;
mod visited;
mod walker;

use std::fmt;
use std::sync::Arc;

use serde::Serialize;

pub(crate) use self::board::centre_of;
use self::board::square_at;
pub use self::board::{Board, Square};
pub use self::look::{Camera, Look};
pub use self::report::Report;
pub(crate) use self::side_by_side::side_by_side;
pub use self::sweep::{Sides, Starts, Walk, sweep};
use self::walker::Walker;
use super::trails;
pub use super::trails::{Paint, Style, View};
use crate::error::{Result, ensure, invalid};
use crate::scene::{Rect, Route};

const RULE: &str = "Always to the lowest-numbered free square";
const MOST_SIDE: u32 = 2000;
const MOST_START: u32 = 100_000_000;
const MOST_ESCAPES: u32 = 10_000;
const MOST_SQUARES: u64 = 2_000_000_000;
/// A path that is kept takes a byte a square.
const MOST_KEPT_SQUARES: u64 = 250_000_000;
/// Where a leaper that was never seen trapped is stopped.
const ENDLESS_SQUARES: u64 = 10_000;

/// A piece that leaps `a` squares along one axis and `b` along the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Leaper([u32; 2]);

impl Leaper {
    /// The chess knight.
    pub const KNIGHT: Self = Self([1, 2]);

    /// The (a,b)-leaper. Each side is at most 2000, and one at least is above 0.
    pub fn new(a: u32, b: u32) -> Result<Self> {
        ensure!(
            a > 0 || b > 0,
            "a (0,0) leaper never leaves its square; give at least one side above 0"
        );
        ensure!(
            a.max(b) <= MOST_SIDE,
            "a leaper's sides go up to {MOST_SIDE}, and ({a},{b}) is past that"
        );
        Ok(Self([a, b]))
    }

    /// `a` and `b`, as given.
    pub fn sides(self) -> [u32; 2] {
        self.0
    }

    /// Walks to the end and keeps every square.
    pub fn walk(self, rules: Rules) -> Result<Path> {
        let mut walker = Walker::new(self, rules, MOST_KEPT_SQUARES)?;
        let (mut leaps, mut closed) = (Vec::new(), Vec::<Closed>::new());
        walker::record(&mut walker, &mut leaps);
        while closed.len() < rules.escapes.unwrap_or(0) as usize && walker.is_trapped() {
            let Some(leap) = leaps.pop() else { break };
            let square = walker.step_back(leap);
            // Those that were met from this square are now met from the one before.
            let met_from_here = closed.iter_mut().rev().take_while(|it| it.index > leaps.len());
            met_from_here.for_each(|it| it.index = leaps.len());
            closed.push(Closed { square, index: leaps.len() });
            walker::record(&mut walker, &mut leaps);
        }
        let summary = walker.finish()?;
        Ok(Path {
            summary,
            closed,
            board: rules.board,
            route: Arc::new(Route::of_choices(
                centre_of(rules.start_square()?),
                self.offsets().map(centre_of).into(),
                leaps,
            )),
        })
    }

    /// Walks to the end and keeps only the answer.
    pub fn summarize(self, rules: Rules) -> Result<Summary> {
        if rules.escapes.is_some() {
            return self.walk(rules).map(|path| path.summary);
        }
        let mut walker = [Walker::new(self, rules, MOST_SQUARES)?];
        walker::race(&mut walker);
        walker[0].finish()
    }

    /// The stem of its files' names.
    pub fn file_name(self) -> String {
        format!("knightPath-{}-{}", self.0[0], self.0[1])
    }

    /// Such as `Camel (1,3)`, or just the sides if fairy chess has no name for it.
    pub fn name(self) -> String {
        self.species().map_or(self.to_string(), |species| format!("{species} {self}"))
    }

    fn species(self) -> Option<&'static str> {
        Some(match self.shape() {
            [0, 1] => "Wazir",
            [1, 1] => "Ferz",
            [0, 2] => "Dabbaba",
            [1, 2] => "Knight",
            [2, 2] => "Alfil",
            [1, 3] => "Camel",
            [2, 3] => "Zebra",
            [1, 4] => "Giraffe",
            [3, 4] => "Antelope",
            [1, 6] => "Flamingo",
            _ => return None,
        })
    }

    /// The shorter side and the longer. (b,a) walks the same path as (a,b).
    pub(crate) fn shape(self) -> [u32; 2] {
        [self.0[0].min(self.0[1]), self.reach()]
    }

    fn offsets(self) -> [Square; 8] {
        let [a, b] = self.0.map(|side| side as i32);
        [[a, b], [b, a], [b, -a], [a, -b], [-a, -b], [-b, -a], [-b, a], [-a, b]]
    }

    fn reach(self) -> u32 {
        self.0[0].max(self.0[1])
    }

    fn common_factor(self) -> u32 {
        let [mut a, mut b] = self.0;
        while b > 0 {
            (a, b) = (b, a % b);
        }
        a
    }
}

impl fmt::Display for Leaper {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "({},{})", self.0[0], self.0[1])
    }
}

/// Where a walk starts, and when it is cut short.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// The numbering.
    pub board: Board,
    /// The number of the first square.
    pub start: u32,
    /// Stops after this many squares. Without it, (n,n) and (0,n) stop after 10,000.
    pub max_steps: Option<u64>,
    /// At each of the first so many traps, steps back and goes on. That square stays closed.
    pub escapes: Option<u32>,
}

impl Default for Rules {
    fn default() -> Self {
        Self { board: Board::Spiral, start: 1, max_steps: None, escapes: None }
    }
}

impl Rules {
    /// Refuses a start, or a number of steps or escapes, that is out of range.
    pub fn check(self) -> Result<()> {
        self.start_square().map(drop)
    }

    fn start_square(self) -> Result<Square> {
        let steps = self.max_steps.unwrap_or(1);
        ensure!(
            (1..=MOST_SQUARES).contains(&steps),
            [MaxSteps],
            "a limit of {steps} squares is out of range: it takes 1 to {MOST_SQUARES}"
        );
        let escapes = self.escapes.unwrap_or(0);
        ensure!(
            escapes <= MOST_ESCAPES,
            [Escapes],
            "{escapes} escapes are too many: the limit is {MOST_ESCAPES}"
        );
        let square = (self.start <= MOST_START).then(|| self.board.square(self.start)).flatten();
        square.ok_or_else(|| {
            invalid!(
                [Start],
                "a start on square {} is out of range: it takes 1 to {MOST_START}",
                self.start
            )
        })
    }

    fn most_squares(self, Leaper([a, b]): Leaper) -> u64 {
        self.max_steps.unwrap_or(if a == b || a == 0 || b == 0 {
            ENDLESS_SQUARES
        } else {
            u64::MAX
        })
    }
}

/// The answer for one leaper.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// Whose answer it is.
    pub leaper: Leaper,
    /// False if the walk was cut short.
    pub trapped: bool,
    /// The squares visited, the first included.
    pub length: u64,
    /// The number of the last square.
    pub last: u64,
    /// The highest number visited.
    pub highest: u64,
    /// The largest x less the smallest.
    pub x_diam: u32,
    /// The largest y less the smallest.
    pub y_diam: u32,
    /// The length over the product of the diameters, unless that is 0.
    pub density: Option<f64>,
}

impl Summary {
    /// How the walk ends, such as `Trapped on square 2084`.
    pub fn outcome(&self) -> String {
        if self.trapped {
            format!("Trapped on square {}", self.last)
        } else {
            format!("Stopped on square {}, not trapped", self.last)
        }
    }
}

/// The answer line. Scripts parse it, so it never changes.
impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { leaper, length, x_diam, y_diam, .. } = self;
        let density = self.density.map_or("n/a".into(), |density| format!("{density:.5}"));
        let remark = if self.trapped { "" } else { " , not trapped" };
        write!(
            out,
            "Knight path of shape {leaper} , Length = {length} , xDiam = {x_diam} , yDiam = {y_diam} , Density = {density}{remark}"
        )
    }
}

/// A trap that the leaper stepped back from.
#[derive(Clone, Copy, Debug)]
struct Closed {
    square: Square,
    /// The index of the square of the path at which it turned aside.
    index: usize,
}

/// A whole walk.
#[derive(Clone, Debug)]
pub struct Path {
    /// The answer.
    pub summary: Summary,
    closed: Vec<Closed>,
    board: Board,
    route: Arc<Route>,
}

impl Path {
    /// Each square in turn, with its number.
    pub fn squares(&self) -> impl Iterator<Item = (u64, Square)> + '_ {
        self.route.points().map(square_at).map(|square| (self.board.number(square), square))
    }

    /// The number of each square on which it was trapped, the last included.
    pub fn traps(&self) -> Vec<u64> {
        let closed = self.closed.iter().map(|closed| self.board.number(closed.square));
        closed.chain(self.summary.trapped.then_some(self.summary.last)).collect()
    }

    /// The square at `index`, from 0.
    fn square(&self, index: usize) -> Square {
        square_at(self.route.point(index))
    }

    /// A view that holds the first `count` squares.
    fn view_of(&self, count: usize) -> Rect {
        let bounds = self.route.bounds(count);
        let side = bounds.width.max(bounds.height);
        // Centred, the quarter plane's view would show much that is off the board.
        let in_corner = Rect::new(bounds.x, bounds.bottom() - side, side, side);
        trails::square_view(if self.board == Board::Diagonal { in_corner } else { bounds })
    }
}
