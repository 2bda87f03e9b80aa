//! The camera that explains the rule: the numbering, the first choices close up, the whole path, and
//! the last choices.

use std::ops::Range;

use super::choices::{Shot, Standing};
use super::{Board, Path, RULE, centre_of};
use crate::puzzles::trails::camera;
use crate::scene::{Align, Blend, INSTANT, Pace, Point, Rect, Scene, Sprite, Track, Trail};

/// How long each of the first leaps takes, and each of the last.
const FIRST_LEAPS: [f64; 4] = [2.3, 1.5, 1.2, 1.1];
const LAST_LEAPS: [f64; 2] = [1.7, 1.5];
/// Within an explained step: when the leaper takes off, and when it lands.
const FLIGHT: (f64, f64) = (0.4, 0.7);
/// The share of the view's height that the path takes while the camera pulls back, and at its end.
const FILL: [f64; 2] = [0.76, 0.88];
/// While the camera moves, every pixel of a GIF must be sent again.
const PULL_BACK_SECONDS: f64 = 2.0;
const CLOSE_IN_SECONDS: f64 = 0.56;
/// The camera closes in on the trap alone if that takes less than this share of its view.
const CLOSER: f64 = 0.7;
/// The path steps back for the last leaps, so that the squares that matter stand out.
const FADED: f64 = 0.3;

struct Director<'a> {
    path: &'a Path,
    scene: &'a mut Scene,
    trail: Trail,
    /// The opacity of the markers, which stand in for the leaper while the camera is far.
    far: Track<f64>,
}

/// Sets the camera, the pace, the captions and the tracks of a scene that has the whole path.
pub(super) fn direct(path: &Path, scene: &mut Scene) {
    let Some(mut trail) = scene.trail.take() else { return };
    let (last, theme, markers) =
        (path.route.point_count() - 1, scene.theme, std::mem::take(&mut scene.sprites));
    let first_leaps = FIRST_LEAPS.len().min(last);
    let last_leaps =
        if path.summary.trapped { LAST_LEAPS.len().min(last - first_leaps) } else { 0 };
    trail.head = Track::new(0.0);
    (scene.aspect, scene.clips, scene.counter.turns_at) = (16.0 / 9.0, true, FLIGHT.1);
    let mut director = Director { path, scene, trail, far: Track::new(0.0) };

    let opening = Shot::new(path, 0..=first_leaps.saturating_sub(1), theme);
    director.wind_out(opening.view);
    director.explain(&opening, 0..first_leaps, &FIRST_LEAPS, 0.0);
    director.rush(last - last_leaps);
    if path.summary.trapped {
        let closing = Shot::new(path, last - last_leaps..=last, theme);
        let arrival = director.close_in(closing.view);
        director.explain(&closing, last - last_leaps..last, &LAST_LEAPS, arrival);
    }
    let Director { trail, far, .. } = director;
    (scene.trail, scene.still) = (Some(trail), scene.pace.end());
    for marker in markers {
        // Markers keep their size only at the top of a scene, so each is faded from within.
        scene.sprites.push(marker.with_contents_shown(far.clone()));
    }
}

/// Shows a sprite from one step to another.
fn between(from: f64, to: f64) -> Track<f64> {
    let mut shown = Track::new(0.0);
    shown.jump(from, 1.0);
    shown.jump(to, 0.0);
    shown
}

impl Director<'_> {
    /// Moves the camera to `target` between two steps.
    fn zoom(&mut self, target: Rect, from: f64, to: f64) {
        const KEYS: u32 = 12;
        let start = *self.scene.camera.last();
        self.scene.camera.jump(from, start);
        for time in (1..=KEYS).map(|key| f64::from(key) / f64::from(KEYS)) {
            self.scene.camera.line(from.blend(to, time), camera::zoomed(start, target, time));
        }
    }

    /// Up to step 0: the numbers wind out from 1, and give way to the board in `first_view`.
    fn wind_out(&mut self, first_view: Rect) {
        const SIDE: u32 = 7;
        let (board, theme) = (self.path.board, self.scene.theme);
        let (count, words) = match board {
            Board::Diagonal => (SIDE * (SIDE + 1) / 2, "along the diagonals"),
            _ => (SIDE * SIDE, "in a spiral"),
        };
        let points: Vec<Point> =
            (1..=count).filter_map(|number| board.square(number)).map(centre_of).collect();
        let squares = points.iter().map(|&point| Rect::around(point, 1.0, 1.0));
        let view = squares.reduce(Rect::joined).unwrap_or(first_view);
        let is_near = first_view.joined(view).height < 1.3 * view.height.min(first_view.height);
        let first_view = if is_near { first_view.joined(view) } else { first_view };
        self.scene.camera = Track::new(if is_near { first_view } else { view });
        self.scene.caption = Track::new(format!("Number the squares {words}"));
        self.scene.pace = Pace::starting_at(-2.0);
        self.scene.pace.then(3.0, -1.0);
        self.scene.pace.then(if is_near { 0.24 } else { 0.8 }, 0.0);

        let (mut fading, mut numbers) = (Track::new(1.0), Vec::new());
        fading.glide(-1.0, 0.0, 0.0);
        let tint = theme.background.mix(theme.ramp[0], 0.38);
        let is_joined = |pair: &&[Point]| pair[1][0] < pair[0][0] || board == Board::Spiral;
        let band = |pairs: &[&[Point]]| {
            Sprite::lines(pairs.iter().copied().filter(is_joined))
                .stroke(tint, if board == Board::Spiral { 0.8 } else { 0.3 })
        };
        let pairs: Vec<&[Point]> = points.windows(2).collect();
        for (index, &point) in points.iter().enumerate() {
            // The first few come one by one.
            let step = -2.0 + 0.85 * (index as f64 / f64::from(count - 1)).powf(0.6);
            let stretch = Sprite::group([
                Sprite::circle(if board == Board::Spiral { 0.4 } else { 0.34 })
                    .fill(tint)
                    .at(point),
                band(&pairs[index.saturating_sub(1)..index]),
            ]);
            self.scene.sprites.push(stretch.shown(between(step, -1.0)));
            let number =
                Sprite::text((index + 1).to_string(), 0.42, Align::Centre).bold().fill(theme.text);
            numbers.push(number.at(point).shown(between(step, 0.0)));
        }
        // As one shape, it fades without showing where its stretches overlap.
        let whole = band(&pairs).shown(between(-1.0, 0.0));
        self.scene.sprites.push(Sprite::group([whole].into_iter().chain(numbers)).shown(fading));
        if !is_near {
            self.zoom(first_view, -1.0, 0.0);
        }
        self.trail.unnumbered = Track::new(vec![first_view.joined(view).grown(1e6)]);
        self.trail.squares_shown.glide(if is_near { -1.0 } else { -0.3 }, 0.0, 1.0);
        let start = board.number(self.path.square(0));
        self.scene.caption.jump(0.0, format!("Start on square {start}"));
        self.scene.pace.then(1.0, FLIGHT.1);
    }

    /// Plays the leaps from the squares at `indices`, each in its `seconds`. The leaper shows from
    /// step `seated` on, and the trap too if the leaps end on it.
    fn explain(&mut self, shot: &Shot, indices: Range<usize>, seconds: &[f64], seated: f64) {
        let (path, theme, end) = (self.path, self.scene.theme, indices.end);
        let mut seat_from = seated;
        self.trail.unnumbered.jump(seated, shot.covered([path.square(indices.start)]));
        for (index, &seconds) in indices.zip(seconds) {
            let (step, arrival) = (index as f64 + 1.0, self.scene.pace.end());
            let (take_off, landing) = (step + FLIGHT.0, step + FLIGHT.1);
            let chosen = arrival.blend(take_off, 0.4);
            self.show_choice(shot, index, arrival..take_off, chosen);
            self.scene
                .sprites
                .push(shot.seat(index, theme.ramp[0]).shown(between(seat_from, take_off)));
            seat_from = take_off;
            self.trail.unnumbered.jump(take_off, shot.covered([path.square(index + 1)]));
            let words = if index == 0 {
                "Leap to the lowest free square in reach:"
            } else {
                "The lowest free square is"
            };
            self.scene
                .caption
                .jump(arrival, format!("{words} {}", path.board.number(path.square(index + 1))));
            self.trail.head.glide(take_off, landing, step);
            self.scene.pace.then(seconds, landing);
        }
        let (step, arrival) = (end as f64 + 1.0, self.scene.pace.end());
        let is_trap = path.summary.trapped && end + 1 == path.route.point_count();
        let (until, color) = if is_trap { (step + 9.0, theme.end) } else { (step, theme.ramp[0]) };
        self.scene.sprites.push(shot.seat(end, color).shown(between(seat_from, until)));
        self.scene
            .sprites
            .push(Sprite::group([shot.piece()]).riding_trail().shown(between(seated, until)));
        self.scene.pace.then(0.3, step);
        if is_trap {
            self.show_choice(shot, end, arrival..until, until);
            let count = path.candidates(end).len();
            self.scene.caption.jump(
                arrival,
                format!("{}: all {count} in reach are visited", path.summary.outcome()),
            );
            let [from, to] = [0.4, 0.75].map(|share| step + share);
            self.scene.pace.then(1.2, step + 1.0);
            let trap = shot.view_of(end..=end);
            if trap.height < CLOSER * shot.view.height {
                self.trail.squares_shown.glide(from - 0.1, from, 0.0);
                self.zoom(trap, from, to);
            }
        }
    }

    /// Shows the candidates of the square at `index` during `steps`, and from `chosen` on the lowest.
    fn show_choice(&mut self, shot: &Shot, index: usize, steps: Range<f64>, chosen: f64) {
        let (here, candidates) = (self.path.square(index), self.path.candidates(index));
        let drawn = |candidate, standing| shot.candidate(here, candidate, standing);
        let (lowest, others): (Vec<_>, Vec<_>) =
            candidates.iter().partition(|it| it.standing == Standing::Lowest);
        let others = Sprite::group(others.into_iter().map(|it| drawn(it, it.standing)));
        self.scene.sprites.push(others.shown(between(steps.start, steps.end)));
        for candidate in lowest {
            self.scene
                .sprites
                .push(drawn(candidate, Standing::Free).shown(between(steps.start, chosen)));
            self.scene
                .sprites
                .push(drawn(candidate, Standing::Lowest).shown(between(chosen, steps.end)));
        }
        let squares = candidates.iter().map(|candidate| candidate.square);
        self.trail.unnumbered.jump(steps.start, shot.covered(squares.chain([here])));
    }

    /// Goes on to the square at `index`, ever faster, while the camera pulls back.
    fn rush(&mut self, index: usize) {
        let (route, from, to) = (&self.path.route, self.scene.pace.end(), index as f64 + 1.0);
        if from > to {
            return;
        }
        self.scene.caption.jump(from, RULE.into());
        self.trail.head.jump(from, from - 1.0);
        self.trail.head.line(to, to - 1.0);
        self.far.jump(from, 1.0);
        let close = *self.scene.camera.last();
        let was_unnumbered =
            self.trail.unnumbered.last().iter().copied().filter(|area| area.width > 1.0);
        self.trail.unnumbered.jump(from, was_unnumbered.collect());
        let filled = (camera::fitting(route, close, FILL[1]) as f64).min(to).min(from + 60.0);
        let seconds = ((filled - from) / 6.0).min(1.8);
        camera::speed_up(&mut self.scene.pace, filled, seconds, 0.8 * seconds);
        let (filled, pace) = (self.scene.pace.end(), &self.scene.pace);
        self.trail.squares_shown.glide(pace.step_at(pace.seconds() - 0.2).max(from), filled, 0.0);

        let bounds = route.bounds(route.point_count());
        let whole = bounds.scaled(1.0 / FILL[1], bounds.centre()).joined(close);
        if whole != close && filled + 2.0 < to {
            let step_at = |view, _| (camera::filling(route, view, FILL[0]) as f64).min(to - 1.0);
            camera::pull_back(self.scene, route, whole, PULL_BACK_SECONDS, step_at);
        }
        let steps = to - self.scene.pace.end();
        self.scene.pace.then((steps / 6.0).min(2.6), to);
        if !self.path.summary.trapped {
            self.scene.caption.jump(to, self.path.summary.outcome());
        }
    }

    /// Rests on the whole path, and closes in on `view`. Gives the step at which it is there.
    fn close_in(&mut self, view: Rect) -> f64 {
        let step = self.scene.pace.end();
        let [from, to, shown] = [1.0, 33.0, 49.0].map(|instants| step + instants * INSTANT);
        self.scene.pace.then(0.9, from);
        self.scene.pace.then(CLOSE_IN_SECONDS, to);
        self.scene.pace.then(0.16, shown);
        self.zoom(view, from, to);
        self.trail.opacity.glide(from, to, FADED);
        self.trail.squares_shown.glide(to, shown, 1.0);
        self.far.jump(to, 0.0);
        to
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzles::leaper::{Camera, Leaper, Look, Rules};
    use crate::scene::Theme;
    use crate::stage::{Checked, Drawing, Framing, Stage};
    use crate::text::CAP_HEIGHT;

    /// The numbers that show at `step`, each with its height and its place in pixels.
    fn numbers(stage: &Stage, step: f64) -> Vec<(u64, f64, Rect)> {
        let number = |drawing| {
            let Drawing::Text(run) = drawing else { return None };
            let ([x, base], em) = (run.start().origin, run.anchor.scale);
            let place =
                Rect::new(x, base - CAP_HEIGHT * em, run.shaped.width * em, CAP_HEIGHT * em);
            Some((run.shaped.text.parse().ok()?, em, place))
        };
        stage.display(step).into_iter().filter_map(|item| number(item.drawing)).collect()
    }

    fn overlap(one: Rect, two: Rect) -> bool {
        one.x < two.right() && two.x < one.right() && one.y < two.bottom() && two.y < one.bottom()
    }

    #[test]
    fn every_leaper_to_12_shows_each_number_that_it_compares_large_and_clear() {
        let look = Look { camera: Camera::Follow, ..Look::default() };
        let from_1 = (1..=12).flat_map(|b| (0..=b).map(move |a| (a, b, Board::Spiral, 1)));
        let others = [
            (1, 2, Board::Diagonal, 1),
            (1, 2, Board::Spiral, 99_999_999),
            (5, 6, Board::Diagonal, 40),
        ];
        for (a, b, board, start) in from_1.chain(others) {
            let rules = Rules {
                board,
                start,
                max_steps: Some(if a == b || a == 0 { 500 } else { 300_000 }),
                escapes: None,
            };
            let path = Leaper::new(a, b).unwrap().walk(rules).unwrap();
            let scene = path.scene(look, Theme::DARK);
            let stage = Checked::new(&scene, Framing::default(), true).unwrap().stage([1280, 720]);
            let last = path.route.point_count() - 1;
            let closing = (last - LAST_LEAPS.len()..=last).filter(|_| path.summary.trapped);
            for index in (0..FIRST_LEAPS.len()).chain(closing) {
                let shown = numbers(&stage, index as f64 + 1.2);
                let own = board.number(path.square(index));
                for wanted in path.candidates(index).iter().map(|it| it.number).chain([own]) {
                    let found = shown.iter().find(|it| it.0 == wanted);
                    let is_clear = |&(_, em, place): &(_, f64, _)| {
                        em >= if start < 100 { 17.0 } else { 9.0 }
                            && stage.panels[0].window.holds(place)
                    };
                    assert!(
                        found.is_some_and(is_clear),
                        "({a},{b}) on {own}: {wanted} is {found:?}"
                    );
                }
                for (place, one) in shown.iter().enumerate() {
                    let other = shown[..place].iter().find(|other| overlap(one.2, other.2));
                    assert!(other.is_none(), "({a},{b}) on {own}: {one:?} lies on {other:?}");
                }
            }
        }
    }

    #[test]
    fn the_path_keeps_near_three_quarters_of_the_height() {
        for (a, b) in [(1, 2), (1, 3), (2, 3), (1, 4), (3, 4), (1, 22)] {
            let path = Leaper::new(a, b).unwrap().walk(Rules::default()).unwrap();
            let scene = path.scene(Look { camera: Camera::Follow, ..Look::default() }, Theme::DARK);
            for step in (1..10).map(|tenths| (path.summary.length * tenths / 10) as usize) {
                let (view, bounds) = (scene.camera.at(step as f64), path.route.bounds(step));
                let share = bounds.height / view.height;
                assert!(
                    view.holds(bounds) && (0.6..0.9).contains(&share),
                    "({a},{b}) at {step}: {share}"
                );
            }
        }
    }
}
