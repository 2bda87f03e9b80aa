//! What a subcommand adds to the common options.

use std::path::PathBuf;

use super::arguments::Beside;
use super::input;
use crate::output::Feature;

#[derive(Default)]
pub struct Request {
    /// The name of the files, or in a batch of the first one.
    pub name: String,
    /// Whether it is a range or a list.
    pub is_batch: bool,
    /// Whether `--sheet` is an animation by default, and not a still image.
    pub is_sheet_animated: bool,
    /// Whether a reader can try it.
    pub is_playable: bool,
    /// What it can show beside its puzzle.
    pub side_panels: &'static [Beside],
    /// Its own options that suit only some formats.
    pub requirements: Vec<OptionRequirement>,
    /// Steps a frame, in place of a duration.
    pub speed: Option<f64>,
    /// Whether `--explain` replaces the answer and the default file.
    pub is_explained: bool,
    /// The files that no output may replace.
    pub inputs: Vec<PathBuf>,
}

impl Request {
    pub fn with_name(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// For a subcommand that reads `file`, which names its outputs.
    pub fn for_input(file: &PathBuf, subcommand: &str) -> Self {
        let name = input::derive_name(Some(file), subcommand);
        Self { name, inputs: vec![file.clone()], ..Self::default() }
    }
}

/// An option that needs an output with a feature.
#[derive(Clone, Copy)]
pub struct OptionRequirement {
    pub option: &'static str,
    pub is_given: bool,
    pub feature: Feature,
}

impl OptionRequirement {
    pub fn new(option: &'static str, is_given: bool, feature: Feature) -> Self {
        Self { option, is_given, feature }
    }
}
