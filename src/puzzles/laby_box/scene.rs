//! A solution as a scene. The sliders lie one above the other, and each pin is drawn in both.
//! One cell is one unit.

use super::LabyBox;
use super::rules::{LOWER, Parts};
use crate::error::Result;
use crate::puzzles::lead_in;
use crate::puzzles::sliding::Solution;
use crate::scene::game::{Cue, Piece, Shown};
use crate::scene::{Align, Color, Point, Rect, Scene, Sprite, Theme, Track};
use crate::search::positions::Positions;

const FREE_TASK: &str = "Free the lower slider";
const GAP: f64 = 0.5;
const RIM: f64 = 0.7;
const PIN_LABEL: f64 = 1.0;
/// The first view has this much room on each side of the box.
const ELBOW_ROOM: f64 = 1.6;
/// A view that must grow anyway grows by up to this factor more, if that spares a later move.
const FORESIGHT: f64 = 1.12;
const WHITE: Color = Color::hex(0xffffff);
const CUT: Color = Color::hex(0x24170c);
const STEEL: Color = Color::hex(0xd5dce6);
const STEEL_RIM: Color = Color::hex(0x5f6a7b);

impl LabyBox {
    /// The film of `solution`. Fails if its moves are not legal in this box.
    pub fn scene(&self, solution: &Solution, theme: Theme) -> Result<Scene> {
        let mut positions: Vec<_> = (0..self.part_count())
            .map(|part| Track::new(self.place(part, self.start[part])))
            .collect();
        let case = self.case();
        let mut scene = Scene::new("Laby Box", case, theme);
        let words = self.instructions(solution.moves());
        // The animation ends with the slider sliding out, if it can do so from the target.
        let fixed_target = self.target.filter(|&target| {
            self.pull_out(target).is_none() && i32::from(target[LOWER]) < self.clear_offset()
        });
        let task = fixed_target.map_or(FREE_TASK.into(), |_| self.task());
        let (from, to) = solution.narrate(&mut scene, task, "piece", words);

        // For each move: its part, where that starts, and how far the sliders then reach.
        let (mut movers, mut reaches, mut parts) = (Vec::new(), Vec::new(), self.start);
        self.follow(solution.moves(), |part, value| {
            let (from, to) = lead_in::glide(movers.len());
            movers.push((part, *positions[part].last()));
            positions[part].glide(from, to, self.place(part, value));
            parts[part] = value;
            reaches.push(((from - 1.0, to - 0.3), self.reach(&parts)));
        })?;
        if let Some(parts) = self.pull_out(parts).filter(|_| solution.solved()) {
            positions[LOWER].glide(from, to, self.place(LOWER, parts[LOWER]));
            reaches.push(((from, to), self.reach(&parts)));
        }
        let first = self.reach(&self.start).joined(self.reach(&fixed_target.unwrap_or(self.start)));
        scene.camera = camera(
            Rect::around(first.centre(), first.width + 2.0 * ELBOW_ROOM, first.height),
            &reaches,
        );
        scene.aspect = Scene::aspect_for(*scene.camera.last());

        scene.sprites.push(self.ground(&theme));
        for (part, position) in positions.into_iter().enumerate() {
            let outlined = lead_in::during((0..movers.len()).filter(|&it| movers[it].0 == part));
            let [resting, moving] = self.part(part, &theme);
            let mut sprite = Sprite::group([resting, moving.shown(outlined)]);
            sprite.position = position;
            scene.sprites.push(sprite);
        }
        scene.sprites.extend(fixed_target.map(|target| self.draw_target(&target, &theme)));
        let marks = movers
            .iter()
            .zip(solution.moves())
            .map(|(&(part, start), slide)| ((part.min(2), slide.by), start));
        scene.sprites.extend(lead_in::marks(marks, |(part, by)| self.arrow(part, by)));
        Ok(scene)
    }

    /// The goal that is checked.
    pub(super) fn task(&self) -> String {
        self.target.map_or(FREE_TASK.into(), |target| {
            let values = Vec::from_iter(target[..self.part_count()].iter().map(i8::to_string));
            format!("Reach the dashed position {}", values.join(","))
        })
    }

    /// `parts` with the lower slider pulled past the pins, unless they block it.
    fn pull_out(&self, mut parts: Parts) -> Option<Parts> {
        let distance = self.clear_offset() + 2 - i32::from(parts[LOWER]);
        (distance > 0 && self.slide(&mut parts, LOWER, distance).is_ok()).then_some(parts)
    }

    /// The area of a slider, or the center of a pin's upper end.
    fn get_bounds(&self, part: usize, value: i8) -> Rect {
        let [x, y] = self.place(part, value);
        match part {
            0 | LOWER => {
                Rect::new(x, y, self.sliders.width(part).into(), self.sliders.rows() as f64)
            }
            _ => Rect::new(x, y, 0.0, 0.0),
        }
    }

    /// A dashed outline where `target` has each part.
    fn draw_target(&self, target: &Parts, theme: &Theme) -> Sprite {
        let draw_part = |part: usize| {
            let bounds = self.get_bounds(part, target[part]);
            let outline = if part < 2 {
                Sprite::rect(bounds.grown(0.12), 0.3)
            } else {
                Sprite::rect(bounds.grown(0.56), 0.56)
            };
            outline.dashed(0.3).stroke(theme.start, 0.13)
        };
        Sprite::group((0..self.part_count()).map(draw_part))
    }

    /// The sliders and pins for a reader to move, under the arrows of a hint.
    pub(super) fn props(
        &self,
        positions: &Positions,
        theme: Theme,
    ) -> (Vec<Piece>, Vec<(Sprite, Cue)>) {
        let (mut pieces, mut arrows) = (Vec::new(), Vec::new());
        let mut props = vec![(self.ground(&theme), Cue::default())];
        for part in 0..self.part_count() {
            let (place, [resting, moving]) =
                (self.place(part, self.start[part]), self.part(part, &theme));
            pieces.push(Piece {
                label: Self::name_of(part),
                axis: Some(if part < 2 { [1.0, 0.0] } else { [0.0, 1.0] }),
                bounds: self.get_bounds(part, self.start[part]).grown(0.2),
                target: self.target.map(|target| self.get_bounds(part, target[part]).grown(0.4)),
            });
            // A pin is too thin for a finger, so it has an unseen grip.
            let grip = Rect::new(-1.1, -1.0, 2.2, self.sliders.rows() as f64 + GAP + 2.0);
            let grip = Sprite::rects((part >= 2).then_some(grip), 0.0).fill(WHITE.faded(0.0));
            props.push((Sprite::group([grip, resting]).at(place), Cue::handle(part)));
            props.push((moving.at(place), Cue::when(Shown::Active(part))));
            let arrow = |by| (self.arrow(part, by).at(place), Cue::when(Shown::Hint(part, by)));
            arrows.extend(positions.slides(part).map(arrow));
        }
        props.extend(self.target.map(|target| (self.draw_target(&target, &theme), Cue::default())));
        props.extend(arrows);
        (pieces, props)
    }

    /// The origin of a part with this offset or in this row.
    fn place(&self, part: usize, value: i8) -> Point {
        match part.checked_sub(2) {
            None => [value.into(), part as f64 * (self.sliders.rows() as f64 + GAP)],
            Some(pin) => [f64::from(self.pins[pin]) + 0.5, f64::from(value) + 0.5],
        }
    }

    /// The box, and the numbers of its pins.
    fn ground(&self, theme: &Theme) -> Sprite {
        let numbers = (1_u8..).zip(&self.pins).map(|(number, &column)| {
            let label = Sprite::text(number.to_string(), PIN_LABEL, Align::Centre).bold();
            label.fill(theme.muted).at([f64::from(column) + 0.5, self.case().y - 0.7 * PIN_LABEL])
        });
        Sprite::group([Sprite::rect(self.case(), 0.8).fill(theme.cell)].into_iter().chain(numbers))
    }

    /// A part at rest, and what is added while it moves.
    fn part(&self, part: usize, theme: &Theme) -> [Sprite; 2] {
        if part < 2 {
            self.slider(part, theme)
        } else {
            pin(self.sliders.rows() as f64 + GAP, theme)
        }
    }

    /// It holds the pins, and both sliders when they are home.
    fn case(&self) -> Rect {
        let left = self.pins.iter().fold(0, |left, &pin| left.min(pin));
        let right = self.clear_offset().max(self.sliders.width(0)).max(self.sliders.width(LOWER));
        Rect::between([left.into(), 0.0], [right.into(), 2.0 * self.sliders.rows() as f64 + GAP])
            .grown(RIM)
    }

    /// All that must be in view with the sliders at these offsets.
    fn reach(&self, parts: &Parts) -> Rect {
        let slider = |slider: usize| {
            Rect::new(parts[slider].into(), 0.0, self.sliders.width(slider).into(), 1.0).grown(0.2)
        };
        let case = self.case();
        case.joined(Rect { y: case.y - 1.3 * PIN_LABEL, ..case })
            .joined(slider(0))
            .joined(slider(LOWER))
    }

    /// The way that a part is about to go, from its origin: along a slider's top row, or beside a pin.
    fn arrow(&self, part: usize, by: i32) -> Sprite {
        let (by, is_pin) = (f64::from(by), part >= 2);
        let arrow = lead_in::arrow(by, is_pin, 0.34);
        let arrow = Sprite::group([arrow.clone().stroke(CUT, 0.36), arrow.stroke(WHITE, 0.18)]);
        let places: Vec<Point> = if is_pin {
            vec![[0.9, 0.0], [0.9, self.sliders.rows() as f64 + GAP]]
        } else {
            vec![[(f64::from(self.sliders.width(part)) - by) / 2.0, 0.5]]
        };
        Sprite::group(places.into_iter().map(|place| arrow.clone().at(place)))
    }

    fn slider(&self, slider: usize, theme: &Theme) -> [Sprite; 2] {
        let body = || {
            Sprite::rect(
                Rect::new(0.0, 0.0, self.sliders.width(slider).into(), self.sliders.rows() as f64),
                0.25,
            )
        };
        let mut cuts = Vec::new();
        for (row, cells) in self.sliders.wood[slider].iter().enumerate() {
            let mut column = 0.0;
            for run in cells.chunk_by(|one, two| one == two) {
                cuts.extend(
                    (!run[0]).then(|| Rect::new(column, row as f64, run.len() as f64, 1.0)),
                );
                column += run.len() as f64;
            }
        }
        let wood = Color::hex(
            if theme.dark { [0xdc8f41, 0xc2722c] } else { [0xcb7e30, 0xb0631f] }[slider],
        );
        [
            Sprite::group([body().fill(wood), Sprite::rects(cuts, 0.0).fill(CUT)]),
            body().stroke(theme.get_highlight_color(), 0.14),
        ]
    }
}

/// Stays on `first` until a slider needs more room. Each of `reaches` is what a move needs, with the
/// steps between which the camera may make room for it.
fn camera(first: Rect, reaches: &[((f64, f64), Rect)]) -> Track<Rect> {
    let (mut camera, mut busy_until) = (Track::new(first), 0.0_f64);
    for (index, &((from, to), reach)) in reaches.iter().enumerate() {
        if camera.last().grown(1e-9).holds(reach) {
            continue;
        }
        let least = camera.last().joined(reach);
        let views = reaches[index..].iter().scan(least, |view, (_, reach)| {
            *view = view.joined(*reach);
            Some(*view)
        });
        let view = views.take_while(|view| view.width <= FORESIGHT * least.width).last();
        camera.glide(from.max(busy_until), to, view.unwrap_or(least));
        busy_until = to;
    }
    camera
}

/// Both ends of a pin, `apart`, and a thread between them to show that they are one.
fn pin(apart: f64, theme: &Theme) -> [Sprite; 2] {
    let ends = |sprite: Sprite| [0.0, apart].map(|y| sprite.clone().at([0.0, y]));
    let thread = Sprite::lines([[[0.0, 0.0], [0.0, apart]]]);
    let color = if theme.accent == Theme::LIGHT.accent { Theme::DARK.accent } else { theme.accent };
    let moving = [thread.clone().stroke(WHITE, 0.2)]
        .into_iter()
        .chain(ends(Sprite::circle(0.37).fill(color).stroke(WHITE, 0.16)));
    let resting = [thread.stroke(STEEL.mix(STEEL_RIM, 0.3), 0.11)]
        .into_iter()
        .chain(ends(Sprite::circle(0.38).fill(STEEL).stroke(STEEL_RIM, 0.1)));
    [Sprite::group(resting), Sprite::group(moving)]
}
