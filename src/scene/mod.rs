//! A film as plain data. Puzzles build a [`Scene`], and every format draws it.

mod captions;
pub(crate) mod cells;
pub(crate) mod colormap;
mod curve;
pub(crate) mod game;
mod geometry;
mod graph;
mod labels;
mod numbering;
mod pace;
pub(crate) mod route;
mod sheet;
pub(crate) mod sprite;
mod steps;
mod theme;
pub(crate) mod track;
mod trail;

use std::sync::Arc;

use serde::Serialize;

pub(crate) use captions::escape_marks;
pub use cells::{Cells, History, Tile};
pub use colormap::Colormap;
pub use curve::Curve;
pub(crate) use geometry::{Placement, is_usable};
pub use geometry::{Point, Rect};
pub use graph::{Edge, Graph};
pub(crate) use labels::grouped;
pub use labels::{ColorKey, Labels, LegendEntry};
pub use numbering::{Numbering, Region};
pub use pace::Pace;
pub use route::Route;
pub use sprite::{Align, Sprite};
pub use steps::{RowSink, StepTable};
pub use theme::{Color, Theme};
pub use track::{Blend, Track};
pub use trail::Trail;

/// In a text that changes, this stands for the counter.
pub(crate) const STEP_MARK: &str = "{step}";
/// And this for the number of the square that the scene's trail has reached.
pub(crate) const SQUARE_MARK: &str = "{square}";
pub(crate) const MOST_PANELS: usize = 1000;
/// The least part of a step. Move `n` plays from step `n - 1 + INSTANT` to step `n`.
pub(crate) const INSTANT: f64 = 1.0 / 1024.0;
/// A long replay is hurried, so that its default film stays within the limit on frames.
const LONGEST_SECONDS: f64 = 600.0;
const OPENING_SECONDS: f64 = 0.6;
const MOST_NOTCHES: u64 = 64;

/// The whole steps of a film, and how the picture counts them.
#[derive(Clone, Debug, Serialize)]
pub struct Counter {
    /// The text at the top right, such as `Move {step} of 51`.
    #[serde(skip)]
    pub label: String,
    /// The lowest step shown.
    pub first: u64,
    /// The highest step shown.
    pub last: u64,
    /// How far past a whole step the next one is shown: above 0, and at most 1.
    pub turns_at: f64,
}

impl Counter {
    /// The whole step that is shown at a fractional one.
    pub fn at(&self, step: f64) -> u64 {
        self.nearest(step + 1.0 - self.turns_at)
    }

    /// In how many parts the progress bar fills.
    pub(crate) fn notches(&self) -> f64 {
        (self.last - self.first).clamp(1, MOST_NOTCHES) as f64
    }

    /// `step` rounded down, but no further than its first or its last.
    pub(crate) fn nearest(&self, step: f64) -> u64 {
        (step as u64).max(self.first).min(self.last)
    }
}

/// Everything that a film shows, for any size and format.
///
/// Its picture has four layers, from the bottom up: cells, a graph, a trail, and sprites.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scene {
    /// The text at the top left.
    pub title: String,
    /// The colours of the frame.
    pub theme: Theme,
    /// The steps.
    pub counter: Counter,
    /// The line under the puzzle.
    pub caption: Track<String>,
    /// The caption of a still or a paused animation at a whole step, if that differs.
    pub(crate) paused_caption: Option<Track<String>>,
    /// Whether `{step}` and `{square}` in the caption stand for numbers, as in a text that changes.
    pub caption_counts: bool,
    /// The quiet words around the picture.
    pub labels: Labels,
    /// The part of the scene that is in view. It is scaled to fit, never stretched.
    pub camera: Track<Rect>,
    /// Width over height of a picture whose size is not given.
    pub aspect: f64,
    /// The height of such a picture in pixels, unless it is a video.
    pub height: f64,
    /// Whether to rule and number the view, which should then keep its shape.
    pub axes: bool,
    /// For a plot: what the axes count for each unit of the scene, across and up.
    pub plot_scales: Option<[f64; 2]>,
    /// Whether sprites are cut off where the other layers are. Else one on the edge may overhang.
    pub clips: bool,
    /// A board whose cells change in place.
    pub cells: Option<Cells>,
    /// Many thin lines.
    pub graph: Option<Graph>,
    /// A long path.
    pub trail: Option<Trail>,
    /// The pieces. Later ones lie on top.
    pub sprites: Vec<Sprite>,
    /// More pictures beside this scene's own, or below it in a tall frame. Each shows its layers
    /// through its camera, at this scene's step and with its title as a label.
    pub panels: Vec<Scene>,
    /// Whether the panels are alike, so that pages may share them out.
    pub is_sheet: bool,
    /// Whether a character that no font has is left out of labels and captions, and told of in
    /// [`crate::Written::missing`]. Else it is refused wherever it would have to be painted.
    pub skips_missing_text: bool,
    /// The film's own timing.
    pub pace: Pace,
    /// The step that a still picture shows unless asked for another.
    pub still: f64,
    /// The step that a poster shows, if not the last.
    pub poster: Option<f64>,
    /// The words under the last board of a sheet, such as `Solved`.
    pub outcome: String,
    /// The answer in a few words, for the page and a sheet.
    pub summary: String,
    /// Each move in words, for the page's list.
    pub moves: Vec<String>,
    /// The steps for a `.csv` file. Without them, it lists the moves.
    pub table: Option<StepTable>,
    /// What a page offers its reader to try, before the film.
    pub(crate) game: Option<Arc<game::Game>>,
}

impl Scene {
    /// An empty scene that shows `view`.
    pub fn new(title: impl Into<String>, view: Rect, theme: Theme) -> Self {
        Self {
            title: title.into(),
            theme,
            counter: Counter { label: String::new(), first: 0, last: 0, turns_at: INSTANT },
            caption: Track::new(String::new()),
            camera: Track::new(view),
            aspect: Self::aspect_for(view),
            paused_caption: None,
            caption_counts: false,
            labels: Labels::default(),
            height: 720.0,
            axes: false,
            plot_scales: None,
            graph: None,
            is_sheet: false,
            poster: None,
            outcome: String::new(),
            clips: false,
            skips_missing_text: false,
            cells: None,
            trail: None,
            sprites: Vec::new(),
            panels: Vec::new(),
            pace: Pace::starting_at(0.0),
            still: 0.0,
            summary: String::new(),
            moves: Vec::new(),
            table: None,
            game: None,
        }
    }

    /// Wide or square, whichever suits `view`.
    pub(crate) fn aspect_for(view: Rect) -> f64 {
        if view.width > 1.4 * view.height { 16.0 / 9.0 } else { 1.0 }
    }

    /// Sets the counter, the captions, the page's list and the pace for a puzzle of moves.
    /// `noun` is the counter's word, and `opening` the caption before the first move.
    pub fn set_moves(
        &mut self,
        noun: &str,
        opening: impl Into<String>,
        moves: Vec<String>,
        seconds_each: f64,
    ) {
        self.set_steps(noun, moves.len(), (seconds_each * moves.len() as f64).min(LONGEST_SECONDS));
        self.caption = Track::new(opening.into());
        for (index, words) in moves.iter().enumerate() {
            self.caption.jump(Self::span_of_move(index).0, words.clone());
        }
        (self.moves, self.outcome) = (moves, "The end".into());
    }

    /// Sets just the counter and the pace, for `count` steps that take `seconds` after a short opening.
    pub fn set_steps(&mut self, noun: &str, count: usize, seconds: f64) {
        let label = format!("{noun} {STEP_MARK} of {}", grouped(count as u64));
        self.counter = Counter { label, first: 0, last: count as u64, turns_at: INSTANT };
        self.pace = Pace::starting_at(-1.0);
        self.pace.then(OPENING_SECONDS, 0.0);
        self.pace.then(seconds, count as f64);
    }

    /// The steps between which a piece should glide for the move at `index`, from 0.
    /// It arrives a little early, so that the eye can tell one move from the next.
    pub fn span_of_move(index: usize) -> (f64, f64) {
        (index as f64 + INSTANT, index as f64 + 0.85)
    }

    /// An opacity track that shows a sprite during each move for which `moving` is true.
    pub fn during_moves(moving: impl IntoIterator<Item = bool>) -> Track<f64> {
        let mut opacity = Track::new(0.0);
        for (index, moves) in moving.into_iter().chain([false]).enumerate() {
            opacity.change(Self::span_of_move(index).0, f64::from(u8::from(moves)));
        }
        opacity
    }

    /// Lengthens the film by one uncounted step under `caption`, and returns the steps between
    /// which its action should play.
    pub fn add_ending(&mut self, seconds: f64, caption: impl Into<String>) -> (f64, f64) {
        let from = self.pace.end();
        let caption = caption.into();
        self.paused_caption.iter_mut().for_each(|paused| paused.jump(from, caption.clone()));
        self.caption.jump(from + INSTANT, caption);
        self.pace.then(seconds, from + 1.0);
        (from + INSTANT, from + 1.0)
    }

    /// Shows only the first picture, under `caption` and without a counter.
    pub fn stand_still(&mut self, caption: &str) {
        self.counter = Counter { label: String::new(), first: 0, last: 0, turns_at: INSTANT };
        self.paused_caption = None;
        (self.caption, self.summary) = (Track::new(caption.into()), caption.into());
        (self.pace, self.poster, self.outcome) = (Pace::starting_at(0.0), None, caption.into());
    }

    /// `text` with the numbers in place of its marks.
    pub(crate) fn filled_in(&self, text: &str, step: f64) -> String {
        let text = text.replace(STEP_MARK, &grouped(self.counter.at(step)));
        let trail = self.trail.as_ref().filter(|_| text.contains(SQUARE_MARK));
        match trail.and_then(|trail| trail.number_reached(step)) {
            Some(number) => text.replace(SQUARE_MARK, &number.to_string()),
            None => text,
        }
    }

    /// How full the progress bar is. It moves only with the counter, and by whole notches: a frame
    /// of a GIF costs more the further apart its changes lie.
    pub(crate) fn progress(&self, step: f64) -> f64 {
        let [first, now, last] = [self.counter.first, self.counter.at(step), self.counter.last]
            .map(|step| self.pace.time_of(step as f64));
        let share = if last > first { (now - first) / (last - first) } else { 1.0 };
        (share * self.counter.notches() + 1e-6).floor() / self.counter.notches()
    }

    /// Whether any of the layers under its sprites holds something.
    pub(crate) fn has_ground(&self) -> bool {
        self.cells.is_some() || self.graph.is_some() || self.trail.is_some()
    }

    /// Whether any of its own layers does.
    pub(crate) fn has_layers(&self) -> bool {
        self.has_ground() || !self.sprites.is_empty()
    }
}
