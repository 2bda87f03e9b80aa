//! The pace and the camera of a path that grows. Step `n` shows its first `n` points.
//!
//! The camera moves briefly, and early: while it moves, every line must be drawn and sent again.

use crate::scene::track::smooth;
use crate::scene::{Blend, Pace, Rect, Route, Scene, Track};

/// How long the whole path takes to draw.
const SECONDS: f64 = 10.0;
/// The first steps come this many a second.
const SLOW: f64 = 3.0;

/// Draws the whole path under a camera that stands still.
pub fn stand(scene: &mut Scene, route: &Route) {
    scene.pace = Pace::starting_at(1.0);
    speed_up(&mut scene.pace, route.point_count() as f64, SECONDS, 1.2);
}

/// Opens close on the first steps, and pulls back to the scene's view when they have filled that.
pub fn grow(scene: &mut Scene, route: &Route) {
    const OPENING_SECONDS: f64 = 1.9;
    const PULL_BACK_SECONDS: f64 = 0.56;
    /// The opening shows about so many steps, and no more than the second.
    const OPENING_STEPS: [usize; 2] = [40, 400];
    let (whole, count) = (*scene.camera.last(), route.point_count());
    // Halving about the start keeps squares on whole pixels.
    let views = [16.0, 8.0, 4.0, 2.0].map(|times: f64| whole.scaled(1.0 / times, route.point(0)));
    let opening =
        views.into_iter().map(|view| (view, fitting(route, view, 0.9).min(OPENING_STEPS[1])));
    let Some((close, filled)) = opening
        .into_iter()
        .find(|&(_, count)| count >= OPENING_STEPS[0])
        .filter(|it| 3 * it.1 < count)
    else {
        return stand(scene, route);
    };
    (scene.camera, scene.pace) = (Track::new(close), Pace::starting_at(1.0));
    speed_up(&mut scene.pace, filled as f64, OPENING_SECONDS, 0.5 * OPENING_SECONDS);
    // By then it is as far as an even pace would have brought it in a little more than that time.
    let rest = SECONDS - OPENING_SECONDS - PULL_BACK_SECONDS;
    let pulled_back = (filled as f64).blend(count as f64, 1.5 * PULL_BACK_SECONDS / rest);
    // A spiral's width grows with the root of its steps, so these rise by even ratios as the view does.
    let step_at = |_, time: f64| {
        filled as f64 * (pulled_back / filled as f64).powf(time.blend(smooth(time), 0.6))
    };
    pull_back(scene, route, whole, PULL_BACK_SECONDS, step_at);
    scene.pace.then(rest, count as f64);
}

/// How many points from the start stay within the middle `share` of `view`.
pub fn fitting(route: &Route, view: Rect, share: f64) -> usize {
    let inner = view.scaled(share, view.centre());
    let holds = |count: f64| inner.holds(route.bounds(count as usize));
    highest_where(holds, 1.0, route.point_count() as f64 + 0.5) as usize
}

/// How many points from the start take no more than `share` of `view` either way, wherever they lie.
pub fn filling(route: &Route, view: Rect, share: f64) -> usize {
    let is_small = |count: f64| {
        let bounds = route.bounds(count as usize);
        bounds.width <= share * view.width && bounds.height <= share * view.height
    };
    highest_where(is_small, 1.0, route.point_count() as f64 + 0.5) as usize
}

/// Pulls back to `target`, with the path always in view. `step_at` gives the step for a view and its
/// share of the time.
pub fn pull_back(
    scene: &mut Scene,
    route: &Route,
    target: Rect,
    seconds: f64,
    step_at: impl Fn(Rect, f64) -> f64,
) {
    let (start, keys) = (*scene.camera.last(), (8.0 * seconds).max(8.0) as u32);
    scene.camera.jump(scene.pace.end(), start);
    for time in (1..=keys).map(|key| f64::from(key) / f64::from(keys)) {
        let view = zoomed(start, target, time);
        let step = step_at(view, time).max(scene.pace.end() + 1.0 / f64::from(2 * keys));
        // It is moved, and not widened, so that it keeps its shape.
        let path = route.bounds(step as usize + 1).grown(0.01 * view.height);
        let x = view.x.max(path.right() - view.width).min(path.x);
        let y = view.y.max(path.bottom() - view.height).min(path.y);
        scene.pace.then(seconds / f64::from(keys), step);
        scene.camera.line(step, if time < 1.0 { Rect { x, y, ..view } } else { view });
    }
}

/// The view at a share of the `time` of an eased move whose scale changes evenly, as a lens's does.
pub fn zoomed(start: Rect, target: Rect, time: f64) -> Rect {
    let ratio = target.height / start.height;
    match smooth(time) {
        1.0 => target,
        share if (ratio - 1.0).abs() < 0.01 => start.blend(target, share),
        share => start.blend(target, (ratio.powf(share) - 1.0) / (ratio - 1.0)),
    }
}

/// Goes on to step `last` in at most `seconds`: slowly at first, then faster, and after `rising`
/// seconds at a steady rush.
pub fn speed_up(pace: &mut Pace, last: f64, seconds: f64, rising: f64) {
    /// The speed rises in this many slices of time.
    const SLICES: u32 = 12;
    let (steps, slice_seconds) = (last - pace.end(), rising / f64::from(SLICES));
    if steps <= SLOW * seconds {
        return pace.then(steps / SLOW, last);
    }
    // The rush is `boost` times as fast as the start. In between, the speed grows by even ratios.
    let steps_in = |slice: u32, boost: f64| {
        let risen = smooth(f64::from(slice) / f64::from(SLICES));
        slice_seconds * SLOW * boost.powf(risen)
    };
    let falls_short = |boost: f64| {
        (0..SLICES).map(|slice| steps_in(slice, boost)).sum::<f64>()
            + (seconds - rising) * SLOW * boost
            < steps
    };
    let boost = highest_where(falls_short, 1.0, last);
    for slice in 0..SLICES {
        // Sixteenths are short to write in a page.
        pace.then(slice_seconds, (16.0 * (pace.end() + steps_in(slice, boost))).floor() / 16.0);
    }
    pace.then(seconds - rising, last);
}

/// Bisects by ratio for the highest value from `low` to `high` at which `holds` is still true.
fn highest_where(holds: impl Fn(f64) -> bool, mut low: f64, mut high: f64) -> f64 {
    /// As many as an `f64` has digits to settle.
    const HALVINGS: usize = 50;
    for _ in 0..HALVINGS {
        let middle = (low * high).sqrt();
        if holds(middle) { low = middle } else { high = middle }
    }
    low
}
