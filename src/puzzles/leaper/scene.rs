//! A leaper's path as a scene.

use std::sync::Arc;

use super::{Board, Camera, Look, Path, RULE, Style, centre_of, follow, plot};
use crate::puzzles::counted;
use crate::puzzles::trails::{self, Weave, camera};
use crate::scene::{Align, Counter, Scene, Sprite, StepTable, Theme, Track, Trail};

/// The film stops at each of the first so many traps, and counts them in the picture.
const TOLD_TRAPS: usize = 9;
const SECONDS_A_TRAP: f64 = 0.9;

impl Path {
    /// The film of this walk.
    pub fn scene(&self, look: Look, theme: Theme) -> Scene {
        let (summary, last) = (&self.summary, self.summary.length as f64);
        let mut scene = self.panel(look, theme, last);
        scene.counter =
            Counter { label: "Step {step}".into(), first: 1, last: summary.length, turns_at: 1.0 };
        (scene.title, scene.summary) = (self.title(), summary.outcome());
        (scene.still, scene.table) = (last, Some(self.table()));
        let camera_mode = if look.view.is_some() { Camera::Fit } else { look.camera };
        if camera_mode == Camera::Follow {
            follow::direct(self, &mut scene);
        } else {
            let direct = if camera_mode == Camera::Fit { camera::stand } else { camera::grow };
            direct(&mut scene, &self.route);
            (scene.axes, scene.labels.key) = (true, look.paint.key("leap", &theme));
            self.narrate(&mut scene, if look.has_plot { "On square {square}" } else { RULE });
        }
        if look.has_plot {
            plot::add_to(&mut scene, self);
        }
        scene
    }

    /// It tells neither whether the leaper is trapped, nor when.
    fn title(&self) -> String {
        let leaper = self.summary.leaper;
        let who = match leaper.species() {
            Some("Knight") => "knight".into(),
            species => format!("{leaper} {}", species.unwrap_or("leaper").to_lowercase()),
        };
        format!(
            "The {who} on {}",
            if self.board == Board::Diagonal { "the diagonals" } else { "a spiral" }
        )
    }

    fn narrate(&self, scene: &mut Scene, opening: &str) {
        (scene.caption, scene.caption_counts) = (Track::new(opening.into()), true);
        let last = self.summary.length as f64;
        for (count, closed) in (1..).zip(&self.closed) {
            let (step, number) = (closed.index as f64 + 1.0, self.board.number(closed.square));
            scene
                .caption
                .jump(step, format!("Trap {count}, on square {number}: step back, and go on"));
            if count <= TOLD_TRAPS && step < last {
                scene.pace.pause_at(step, SECONDS_A_TRAP);
            }
        }
        let escapes = match self.closed.len() {
            0 => String::new(),
            count => format!(", after {}", counted(count, "escape")),
        };
        scene.caption.jump(last, self.summary.outcome() + &escapes);
    }

    /// The whole path and its markers, drawn evenly from step 1 to step `last`.
    pub(super) fn panel(&self, look: Look, theme: Theme, last: f64) -> Scene {
        let (summary, leaps) = (&self.summary, self.summary.length as f64 - 1.0);
        let mut scene = Scene::new("", self.view_of(self.route.point_count()), theme);
        let weight = self.weave().weight(look.style, &theme);
        let mut trail = Trail::new(Arc::clone(&self.route), look.paint.colors(&theme), weight);
        (trail.dots, trail.numbering) =
            (look.style == Style::Scatter, Some(self.board.numbering()));
        (trail.head, trail.squares_shown) = (Track::new(0.0), Track::new(0.0));
        trail.head.jump(1.0, 0.0);
        trail.head.line(last, leaps);
        let describe_trap = |index: usize| {
            let closed = &self.closed[index];
            (
                centre_of(closed.square),
                format!("trap {}, reached from step {}", index + 1, closed.index + 1),
            )
        };
        trail.square_notes = (0..self.closed.len()).map(describe_trap).collect();
        if let Some(view) = look.view {
            view.apply_to(&mut scene, [0.0; 2], true);
            trail.squares_shown = Track::new(1.0);
        }
        scene.trail = Some(trail);

        let from = |step: f64, opacity: f64| {
            let mut shown = Track::new(0.0);
            shown.jump(step, opacity);
            shown
        };
        for (count, closed) in (1..).zip(&self.closed) {
            let step = 1.0 + closed.index as f64 * (last - 1.0) / leaps.max(1.0);
            scene
                .sprites
                .push(trap_mark(count, &theme).at(centre_of(closed.square)).shown(from(step, 1.0)));
        }
        let trapped = from(last, f64::from(u8::from(summary.trapped)));
        scene.sprites.extend(trails::markers(self.route.point(0), trapped, &theme));
        scene
    }

    fn weave(&self) -> Weave {
        let summary = &self.summary;
        let [a, b] = summary.leaper.0.map(f64::from);
        Weave {
            spacing: summary.leaper.common_factor().into(),
            step: a.hypot(b),
            density: summary.density.unwrap_or(0.0).min(1.0),
            extent: summary.x_diam.max(summary.y_diam).into(),
        }
    }

    fn table(&self) -> StepTable {
        let path = self.clone();
        StepTable::new(&["step", "number", "x", "y"], move |row| {
            (1_u64..)
                .zip(path.squares())
                .try_for_each(|(step, (number, [x, y]))| row(&[&step, &number, &x, &y]))
        })
    }
}

/// A ring on a square that is closed, with the count of its trap or else a cross.
fn trap_mark(count: usize, theme: &Theme) -> Sprite {
    let ring = |radius| Sprite::circle(radius).fill(theme.background).stroke(theme.end, 2.2);
    let cross = Sprite::lines([[[-2.6, -2.6], [2.6, 2.6]], [[2.6, -2.6], [-2.6, 2.6]]]);
    let parts = match count {
        ..=TOLD_TRAPS => [
            ring(11.0),
            Sprite::text(count.to_string(), 15.0, Align::Centre).bold().fill(theme.text),
        ],
        _ => [ring(6.6), cross.stroke(theme.text, 1.8)],
    };
    Sprite::group(parts).marker()
}
