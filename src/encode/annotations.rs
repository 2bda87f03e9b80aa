//! Applies an author's pauses and notes to a scene.

use std::collections::BTreeMap;

use super::options::Options;
use super::step::Note;
use crate::error::{Error, Result, Setting};
use crate::scene::Scene;

const DEFAULT_NOTE_SECONDS: f64 = 2.0;

/// Each step at which the animation pauses, in ascending order, with the seconds.
pub(super) fn list_pauses(scene: &Scene, options: &Options) -> Result<Vec<(f64, f64)>> {
    let [from, to] = options.part_of(scene)?;
    let notes = options.notes.iter().map(|it| (it.step, DEFAULT_NOTE_SECONDS, &[Setting::Note]));
    let pauses = options.pauses.iter().map(|it| (it.step, it.seconds, &[Setting::Pause]));
    // The bits of a float that is not negative are in the order of its value.
    let mut seconds_by_step = BTreeMap::new();
    for (step, seconds, settings) in notes.chain(pauses) {
        let step = step.of(scene, settings)?;
        if !(from..=to).contains(&step) {
            let message = format!(
                "step {step} is outside the range of --from and --to; widen the range, or choose a step in it"
            );
            return Err(Error::Setting { message, settings });
        }
        seconds_by_step.insert(step.max(0.0).to_bits(), (step, seconds));
    }
    Ok(seconds_by_step.into_values().filter(|&(_, seconds)| seconds > 0.0).collect())
}

/// Sets the captions of the notes, and those of a paused animation at each of `paused_steps`.
pub(super) fn apply_captions(
    scene: &mut Scene,
    options: &Options,
    paused_steps: &[f64],
) -> Result<()> {
    paused_steps.iter().for_each(|&step| scene.show_paused_caption(step));
    for Note { step, text } in &options.notes {
        scene.set_note(step.of(scene, &[Setting::Note])?, text);
    }
    Ok(())
}
