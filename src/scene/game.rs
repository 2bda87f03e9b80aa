//! A puzzle for the reader of a page to try. It holds no rule: a move is legal if every position on
//! its way is in the set.

use serde::Serialize;

use super::{Point, Rect, Sprite};

#[derive(Debug)]
pub(crate) struct Game {
    /// What to do, in a few words.
    pub goal: String,
    pub pieces: Vec<Piece>,
    /// All that is drawn, from the bottom up, as at the start.
    pub props: Vec<(Sprite, Cue)>,
    /// For each position, an offset for each piece. They are sorted, as the points of a map are.
    pub offsets: Vec<i8>,
    pub start: usize,
    /// For each position, the fewest moves that solve it, if any do.
    pub to_go: Option<Vec<u32>>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Piece {
    pub label: String,
    /// The way that it slides as its offset grows by 1. Without one it is pressed: each press is a
    /// move, and adds 1 to an offset that wraps around.
    pub axis: Option<Point>,
    /// Its place at the start. The camera makes room wherever it goes.
    pub bounds: Rect,
    /// Where the goal has it, if that is drawn. The camera keeps this in view.
    pub target: Option<Rect>,
}

/// How a sprite follows the game. Pieces are given by their index.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Cue {
    /// The piece that the reader takes hold of through it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub handle: Option<usize>,
    /// The piece that it slides with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slides: Option<usize>,
    /// For each piece, the degrees that a press of it turns this sprite by.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub turns: Vec<f64>,
    #[serde(flatten)]
    pub shown: Option<Shown>,
}

/// When a sprite shows, if not always.
#[derive(Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Shown {
    /// While this piece is held, has the focus, or is hinted at.
    Active(usize),
    /// While the hint is to move this piece so far.
    Hint(usize, i32),
    /// Where this piece would arrive, while it is hinted at.
    Arrival(usize),
    /// In these positions.
    At(Vec<usize>),
}

impl Cue {
    pub fn handle(piece: usize) -> Self {
        Self { handle: Some(piece), slides: Some(piece), ..Self::default() }
    }

    /// It slides with its piece, if it has one.
    pub fn when(shown: Shown) -> Self {
        let slides = match shown {
            Shown::Active(piece) | Shown::Hint(piece, _) | Shown::Arrival(piece) => Some(piece),
            Shown::At(_) => None,
        };
        Self { slides, shown: Some(shown), ..Self::default() }
    }
}
