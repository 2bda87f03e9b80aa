//! How a leaper's path is shown.

use super::{Paint, Style, View};

/// What the camera does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "command", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Camera {
    /// Opens close on the first leaps, and pulls back to the whole path
    #[default]
    Grow,
    /// Has room for the whole path from the start
    Fit,
    /// Explains the rule close up, pulls back, and closes in on the trap
    Follow,
}

/// The choices for a leaper's scene.
#[derive(Clone, Copy, Debug, Default)]
pub struct Look {
    /// Line or dots.
    pub style: Style,
    /// The colour.
    pub paint: Paint,
    /// The camera.
    pub camera: Camera,
    /// Whether a plot of the square's number at each step stands beside it.
    pub has_plot: bool,
    /// The region to show, with a still camera in place of `camera`.
    pub view: Option<View>,
}
