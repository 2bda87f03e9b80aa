//! The counter, the pace and the captions of a run.

use super::Motion;
use crate::puzzles::counted;
use crate::scene::{Scene, Track};
use crate::trace::Trace;

/// The player lists the captions of up to this many steps.
const MAX_LISTED_STEP_COUNT: usize = 2000;

/// A step of a short run takes `step_seconds`. A longer run takes `root_seconds` times the square root
/// of its steps, up to `max_seconds`.
struct Pacing {
    step_seconds: f64,
    root_seconds: f64,
    max_seconds: f64,
}

const SLIDE_PACING: Pacing = Pacing { step_seconds: 0.8, root_seconds: 2.0, max_seconds: 24.0 };
const CHANGE_PACING: Pacing = Pacing { step_seconds: 0.7, root_seconds: 1.3, max_seconds: 16.0 };

pub(super) fn add_steps(scene: &mut Scene, trace: &Trace, motion: Motion) {
    let step_count = trace.count_boards() - 1;
    let (pacing, steps) =
        (if motion == Motion::Slide { SLIDE_PACING } else { CHANGE_PACING }, step_count as f64);
    let seconds = (pacing.step_seconds * steps).min(pacing.root_seconds * steps.sqrt());
    scene.set_steps("Step", step_count, seconds.min(pacing.max_seconds));
    for (board, caption) in &trace.captions {
        match board.checked_sub(1) {
            Some(index) => scene.caption.jump(Scene::span_of_move(index).0, caption.clone()),
            None => scene.caption = Track::new(caption.clone()),
        }
    }
    if trace.captions.len() > 2 && step_count <= MAX_LISTED_STEP_COUNT {
        scene.moves =
            (1..=step_count).map(|step| scene.caption.held(step as f64).clone()).collect();
    }
    scene.summary = counted(step_count, "step");
    if step_count == 0 {
        scene.counter.label.clear();
    }
}
