//! Solves a puzzle and turns the solution into a GIF, an MP4 or one HTML page.
//!
//! A puzzle in [`puzzles`] gives a solution, a solution gives a [`Scene`], and [`write()`] or an
//! [`Output`] writes any scene in any format. [`batch`] does that for a range or a list, and
//! `command` runs a whole command line.
//!
//! A struct of settings, such as [`Options`], may gain fields. Fill it with
//! `..Default::default()`, and that breaks nothing.

pub mod batch;
mod cancel;
#[cfg(feature = "command")]
pub mod command;
mod encode;
mod error;
mod gallery;
mod input;
mod ordered;
pub mod output;
pub mod puzzles;
mod render;
pub mod scene;
mod search;
mod stage;
mod storage;
mod text;
pub mod trace;

use std::path::Path;

pub use cancel::Cancel;
pub use error::{Error, Result, Setting, Warning};
pub use output::{Format, Options, Output, Written, write_to};
pub use scene::{Scene, Theme};
pub use text::Font;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

/// Writes `scene` to `path`, in the format that its extension names.
pub fn write(scene: &Scene, path: impl AsRef<Path>, options: &Options) -> Result<Written> {
    Output::file(path)?.write(scene, options)
}
