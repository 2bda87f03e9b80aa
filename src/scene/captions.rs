//! Captions that replace a scene's own on single steps.

use super::labels::StepNote;
use super::{INSTANT, SQUARE_MARK, STEP_MARK, Scene, Track};

/// A caption is one line, so a longer note is drawn in its place, wrapped.
const MAX_CAPTION_NOTE_LENGTH: usize = 60;

/// `text` with an invisible word joiner in each mark, so that no number replaces it.
pub(crate) fn escape_marks(text: &str) -> String {
    [STEP_MARK, SQUARE_MARK]
        .iter()
        .fold(text.into(), |text, mark| text.replace(mark, &mark.replace('{', "{\u{2060}")))
}

impl Scene {
    /// Makes the caption at the whole `step` that of an animation which is paused there.
    pub(crate) fn show_paused_caption(&mut self, step: f64) {
        if let Some(paused) = &self.paused_caption {
            self.caption.replace_range(step..step + INSTANT, paused.held(step).clone());
        }
    }

    /// Shows `text` as the caption for as long as the counter shows `step`.
    pub(crate) fn set_note(&mut self, step: f64, text: &str) {
        let (first, turns_at) = (self.counter.first as f64, self.counter.turns_at);
        let start = if step > first { step - 1.0 + turns_at } else { f64::MIN };
        let end = if step < self.pace.end() { step + turns_at } else { f64::MAX };
        // An ending that follows the last step starts just after it.
        let start = if step > self.counter.last as f64 {
            self.counter.last as f64 + INSTANT
        } else {
            start
        };
        let end =
            if step == self.counter.last as f64 && end < f64::MAX { step + INSTANT } else { end };
        let is_wrapped = text.chars().count() > MAX_CAPTION_NOTE_LENGTH;
        let caption = match () {
            () if is_wrapped => String::new(),
            () if self.caption_counts => escape_marks(text),
            () => text.into(),
        };
        for track in self.paused_caption.iter_mut().chain([&mut self.caption]) {
            track.replace_range(start..end, caption.clone());
        }
        let mut opacity = Track::new(0.0);
        opacity.replace_range(start..end, 1.0);
        self.labels.notes.retain(|note| note.step != step as u64);
        self.labels.notes.push(StepNote {
            step: step as u64,
            text: text.into(),
            opacity: is_wrapped.then_some(opacity),
        });
    }
}
