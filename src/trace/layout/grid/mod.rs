//! Boards as a grid of tiles, on which pieces slide or cells change in place.

mod pieces;
mod scene;
mod slides;
mod walker;

use std::sync::Arc;

use serde::Serialize;

use self::slides::Tokens;
use self::walker::Walker;
use super::legend::Legend;
use super::looks::Looks;
use super::{LayoutInput, Picture};
use crate::error::{Result, Warning, ensure};
use crate::scene::{Scene, Theme};
use crate::trace::Trace;

/// How one board turns into the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "command", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Motion {
    /// Slide where the boards show that pieces moved
    #[default]
    Auto,
    /// Pieces slide wherever they can
    Slide,
    /// Cells change in place
    Change,
}

#[derive(Clone, Debug)]
pub(super) struct Grid {
    trace: Arc<Trace>,
    boards: usize,
    rows: usize,
    columns: usize,
    looks: Looks,
    /// Present if pieces slide.
    tokens: Option<Tokens>,
    walker: Option<Walker>,
    legend: Legend,
}

fn is_sliding(input: LayoutInput, looks: &Looks) -> bool {
    match input.options.motion {
        Motion::Auto => slides::mostly_slides(&input.trace.history, looks),
        motion => motion == Motion::Slide,
    }
}

pub(super) fn has_sliding_pieces(input: LayoutInput) -> bool {
    is_sliding(input, &Looks::new(input))
}

impl Grid {
    pub fn new(input: LayoutInput, warnings: &mut Vec<Warning>) -> Result<Self> {
        let motion = input.options.motion;
        let (walker, trace) =
            match Walker::extract_from(input.trace).filter(|_| motion != Motion::Change) {
                Some((walker, history)) => (
                    Some(walker),
                    Arc::new(Trace { history: history.into(), ..Trace::clone(input.trace) }),
                ),
                None => (None, Arc::clone(input.trace)),
            };
        let input = LayoutInput { trace: &trace, ..input };
        let looks = Looks::new(input);
        let is_sliding = is_sliding(input, &looks);
        let tokens = is_sliding.then(|| Tokens::follow(&trace.history, &looks)).flatten();
        if is_sliding && tokens.is_none() {
            let limits =
                format!("{} movable cells and {} moves", slides::MOST_TOKENS, slides::MOST_EVENTS);
            ensure!(motion == Motion::Auto, [Motion], "pieces slide only up to {limits}");
            warnings.push(Warning {
                line: None,
                message: format!("cells change in place, since pieces slide only up to {limits}"),
            });
        }
        let ([columns, rows], boards) = (trace.history.size(), trace.history.board_count());
        Ok(Self {
            legend: input.options.legend.clone(),
            trace,
            boards,
            rows,
            columns,
            looks,
            tokens,
            walker,
        })
    }
}

impl Picture for Grid {
    fn create_scene(&self, theme: Theme) -> Result<Scene> {
        self.draw_boards(theme)
    }

    fn get_motion(&self) -> Motion {
        let has_dot = self.trace.overlay.marks.iter().any(|mark| mark.positions.is_some());
        if self.tokens.is_some() || self.walker.is_some() || has_dot {
            Motion::Slide
        } else {
            Motion::Change
        }
    }
}
