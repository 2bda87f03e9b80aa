//! A path as a scene: on its board, with numbers, if that is small, and else on a chart.

use std::sync::Arc;

use hashbrown::HashSet;

use super::{Report, Style};
use crate::error::Result;
use crate::puzzles::counted;
use crate::puzzles::trails::{self, Weave, camera};
use crate::scene::{
    Align, Cells, Color, Counter, History, Pace, Rect, Route, Scene, Sprite, Theme, Tile, Track,
    Trail, grouped,
};

/// A board of more squares a side, or a path of more points, leaves no room for numbers.
const SMALL_SIDE: f64 = 20.0;
const MOST_NUMBERED: usize = 999;
/// On a board each step is to be followed, within the most seconds.
const SECONDS_A_STEP: f64 = 0.3;
const MOST_SECONDS: f64 = 16.0;
/// So many points at the start show how long the steps are.
const SAMPLED_STEPS: usize = 100_000;

impl Report {
    pub(super) fn film(&self, theme: Theme) -> Result<Scene> {
        let last = self.length as f64;
        let mut scene = match self.small_board() {
            Some(board) => self.on_board(board, theme)?,
            None => self.on_chart(theme),
        };
        scene.counter = Counter {
            label: format!("Step {{step}} of {}", grouped(self.length as u64)),
            first: 1,
            last: self.length as u64,
            turns_at: 1.0,
        };
        (scene.summary, scene.still, scene.table) =
            (counted(self.length, "point"), last, Some(self.create_table()));
        Ok(scene)
    }

    fn is_on_squares(&self) -> bool {
        self.route
            .steps()
            .iter()
            .chain([&self.route.point(0)])
            .flatten()
            .all(|value| value.fract() == 0.0)
    }

    /// The centres of the board's corner squares, if the path stays on a small one.
    fn small_board(&self) -> Option<Rect> {
        let mut board = self.route.bounds(self.length);
        if let Some([columns, rows]) =
            self.board_size.map(|size| size.map(|side| side as f64 - 1.0))
        {
            board = Rect::new(0.0, -rows, columns, rows);
        }
        let is_small = board.width.max(board.height) < SMALL_SIDE && self.length <= MOST_NUMBERED;
        // On a numbered board, or going over the same squares again and again, numbers would mislead.
        let is_plain = || {
            3 * self
                .route
                .points()
                .map(|point| point.map(|value| value as i64))
                .collect::<HashSet<_>>()
                .len()
                > 2 * self.length
        };
        (is_small && self.hints.board.is_none() && self.is_on_squares() && is_plain())
            .then_some(board)
    }

    fn on_board(&self, board: Rect, theme: Theme) -> Result<Scene> {
        let [columns, rows] = [board.width, board.height].map(|side| side as usize + 1);
        let mut points = self.route.points().map(|[x, y]| [x - board.x + 0.5, y - board.y + 0.5]);
        let route = Route::through(points.next().unwrap_or_default(), points);
        let mut scene =
            Scene::new(&self.hints.title, Rect::new(0.0, 0.0, columns as f64, rows as f64), theme);
        // As on a chessboard, the bottom left square is dark.
        let shades = (0..rows * columns)
            .map(|cell| ((cell % columns + rows - 1 - cell / columns) % 2) as u16);
        let square = |color| Tile {
            solid: true,
            ..Tile::new(color, Sprite::rect(Rect::new(0.0, 0.0, 1.0, 1.0), 0.0).fill(color))
        };
        let shown = if theme.dark { [theme.panel, theme.cell] } else { [theme.cell, theme.panel] };
        scene.cells =
            Some(Cells::new(History::new(columns, shades.collect())?, shown.map(square).into()));

        let mut trail = Trail::new(route, self.hints.paint.colors(&theme), 0.055);
        (trail.dots, trail.origin) =
            (self.hints.style == Style::Scatter, [board.x - 0.5, board.y - 0.5]);
        self.hints.view.inspect(|view| view.apply_to(&mut scene, trail.origin, true));
        let (disc, size) = (Sprite::circle(0.33), if self.length < 100 { 0.34 } else { 0.27 });
        let numbered = |number: Sprite, fill: Color| {
            Sprite::group([disc.clone().fill(fill), number.bold().fill(fill.ink_on())])
        };
        for (index, point) in trail.route.points().enumerate() {
            let mut reached = Track::new(0.0);
            reached.jump(index as f64 + 1.0, 1.0);
            let number = Sprite::text((index + 1).to_string(), size, Align::Centre);
            scene.sprites.push(numbered(number, trail.color(index)).at(point).shown(reached));
        }
        let count = Sprite::changing_text(Track::new("{step}".into()), size, Align::Centre);
        scene.sprites.push(numbered(count, theme.text).riding_trail());
        scene.trail = Some(trail);
        scene.pace = Pace::starting_at(1.0);
        scene.pace.then(
            (SECONDS_A_STEP * (self.length - 1) as f64).min(MOST_SECONDS),
            self.length as f64,
        );
        Ok(scene)
    }

    fn on_chart(&self, theme: Theme) -> Scene {
        let (bounds, last) = (self.route.bounds(self.length), self.length as f64);
        let extent = bounds.width.max(bounds.height).max(1e-6);
        let is_on_squares = self.is_on_squares();
        let is_oblong = extent > 1.5 * bounds.width.min(bounds.height);
        let view = if is_on_squares && !is_oblong {
            trails::square_view(bounds)
        } else {
            Rect::around(
                bounds.centre(),
                bounds.width.max(extent / 4.0),
                bounds.height.max(extent / 4.0),
            )
            .grown(0.05 * extent)
        };
        // Points off any grid are taken to lie about evenly.
        let spacing = if is_on_squares { 1.0 } else { extent / last.sqrt().max(40.0) };
        let steps = (1..self.length.min(SAMPLED_STEPS)).map(|index| self.route.step_to(index));
        let step = steps.map(|[dx, dy]| dx.hypot(dy)).sum::<f64>()
            / (last.min(SAMPLED_STEPS as f64) - 1.0).max(1.0);
        let squares = (bounds.width / spacing).max(1.0) * (bounds.height / spacing).max(1.0);
        let weave = Weave {
            spacing: 1.0,
            step: (step / spacing).max(1.0),
            density: (last / squares).min(1.0),
            extent: extent / spacing,
        };

        let weight = spacing * weave.weight(self.hints.style, &theme);
        let mut trail =
            Trail::new(Arc::clone(&self.route), self.hints.paint.colors(&theme), weight);
        (trail.dots, trail.numbering) =
            (self.hints.style == Style::Scatter, self.hints.board.map(|board| board.numbering()));
        let (mut scene, mut ended) = (Scene::new(&self.hints.title, view, theme), Track::new(0.0));
        ended.jump(last, 1.0);
        scene.sprites = trails::markers(self.route.point(0), ended, &theme).into();
        (trail.squares_shown, trail.is_zero_based) =
            (Track::new(f64::from(u8::from(self.hints.view.is_some()))), self.is_zero_based);
        self.hints.view.inspect(|view| view.apply_to(&mut scene, [0.0; 2], is_on_squares));
        (scene.trail, scene.axes) = (Some(trail), true);
        scene.labels.key = self.hints.paint.key("step", &theme);
        let is_camera_still = self.hints.is_camera_still || self.hints.view.is_some();
        let direct = if is_camera_still { camera::stand } else { camera::grow };
        direct(&mut scene, &self.route);
        scene
    }
}
