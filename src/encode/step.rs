//! A step as the user names it, and the pauses and notes on one.

use std::str::FromStr;

use crate::error::{Error, Result, Setting, ensure, invalid, quoted};
use crate::scene::Scene;

const MAX_PAUSE_SECONDS: f64 = 600.0;
const MAX_NOTE_LENGTH: usize = 200;

/// A step of an animation. Parses from a number or `end`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Step {
    /// The step that the counter shows.
    Number(u32),
    /// The last frame.
    End,
}

impl Step {
    /// The fractional step of `scene`. `settings` are to blame if it has none such.
    pub(super) fn of(self, scene: &Scene, settings: &'static [Setting]) -> Result<f64> {
        let (first, last) = (scene.counter.first, scene.counter.last);
        match self {
            Self::End => Ok(scene.pace.end()),
            Self::Number(step) if (first..=last).contains(&step.into()) => Ok(step.into()),
            Self::Number(step) => Err(Error::Setting {
                message: format!(
                    "step {step} does not exist; pass a step from {first} to {last}, or 'end' for the last frame"
                ),
                settings,
            }),
        }
    }
}

impl FromStr for Step {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text {
            "end" => Ok(Self::End),
            _ => text
                .parse()
                .map(Self::Number)
                .map_err(|_| invalid!("{} is no step; give a whole number or 'end'", quoted(text))),
        }
    }
}

/// Holds one step of an animation. Parses from `STEP=SECONDS`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pause {
    pub(super) step: Step,
    pub(super) seconds: f64,
}

impl FromStr for Pause {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (step, seconds) = text.split_once('=').unwrap_or((text, ""));
        let seconds = seconds.trim().trim_end_matches('s').parse().ok();
        let seconds =
            seconds.filter(|it| (0.0..=MAX_PAUSE_SECONDS).contains(it)).ok_or_else(|| {
                invalid!(
                    "expected STEP=SECONDS with 0 to {MAX_PAUSE_SECONDS} seconds, such as 12=3"
                )
            })?;
        Ok(Self { step: step.trim().parse()?, seconds })
    }
}

/// Replaces the caption of one step, and pauses there. Parses from `STEP=TEXT`.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub(super) step: Step,
    pub(super) text: String,
}

impl FromStr for Note {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (step, text) = text.split_once('=').ok_or_else(|| {
            invalid!("expected STEP=TEXT, such as '12=The truck must move first'")
        })?;
        let text = Vec::from_iter(text.split_whitespace()).join(" ");
        ensure!(
            text.chars().count() <= MAX_NOTE_LENGTH,
            "the note {} is longer than the limit of {MAX_NOTE_LENGTH} characters; shorten it",
            quoted(&text)
        );
        Ok(Self { step: step.trim().parse()?, text })
    }
}
