//! `puzzlereel laby-box`

use std::path::PathBuf;

use crate::Result;
use crate::puzzles::laby_box::{Pins, Position, Report, Sliders, Target};
use crate::puzzles::sliding::read_moves;
use clap::Args;

use super::arguments::{CommonArguments, OutputArguments, describe_side_panels};
use super::host::SharedHost;
use super::plan::Plan;
use super::request::Request;
use super::sliding::{SIDE_PANEL_HELP, SIDE_PANELS, SearchArguments};
use super::{Status, input};

/// The Laby Box: the shortest way through two sliding mazes with pins through both
///
/// Offsets are positive to the right. Rows and columns count from 0, and pins from 1.
#[derive(Args)]
#[command(
    allow_negative_numbers = true,
    mut_arg("beside", describe_side_panels("map|search", SIDE_PANEL_HELP)),
    after_help = "\
Examples:
  puzzlereel laby-box                        the original box, as out/laby-box.anim.gif
  puzzlereel laby-box -t data                the moves, to follow with the box in hand
  puzzlereel laby-box --hardest --json       the hardest starts
  puzzlereel laby-box --start 0,0,1,3,5 --target free -t html"
)]
pub struct LabyCommand {
    /// Other sliders: two blocks of rows, upper first, with # or 1 for wood [default: the original box]
    file: Option<PathBuf>,
    /// upper,lower,row,row,row [default: 0,0,1,1,1]
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true, conflicts_with = "hardest")]
    pub start: Option<Position>,
    /// A position, or 'free' for the lower slider past the pins [default: -2,14,1,1,1]
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    pub target: Option<Target>,
    /// The pins' columns [default: 3,9,15]
    #[arg(long, value_name = "COLUMNS", allow_hyphen_values = true)]
    pub pins: Option<Pins>,
    /// Of the starts with both sliders home, solve the hardest, and list all that tie
    #[arg(long)]
    hardest: bool,
    #[command(flatten)]
    search: SearchArguments,
    #[command(flatten)]
    outputs: OutputArguments,
    #[command(flatten)]
    common: CommonArguments,
}

impl LabyCommand {
    pub fn read_sliders(&self, host: &SharedHost) -> Result<Option<Sliders>> {
        self.file.as_ref().map(|file| input::read_input(host, file, Sliders::read)).transpose()
    }

    pub fn run(self, host: &SharedHost) -> Result<Status> {
        let sliders = self.read_sliders(host)?;
        let question =
            self.search.create_question(host, self.hardest, &self.outputs, |reader| {
                read_moves(reader).map(Into::into)
            })?;
        let inputs = self.file.iter().chain(&self.search.replay).cloned().collect();
        let request = Request {
            inputs,
            side_panels: SIDE_PANELS,
            is_playable: true,
            ..Request::with_name(input::derive_name(self.file.as_ref(), "laby-box"))
        };
        let plan = Plan::new(host, &self.outputs, &self.common, request)?;
        let report = match (sliders, self.pins, self.start, self.target) {
            (None, None, None, None) if question.replay.is_none() => Report::as_set(&question),
            (sliders, pins, start, target) => Report::new(
                sliders.unwrap_or_default(),
                pins.unwrap_or_default(),
                start,
                target,
                &question,
            ),
        };
        plan.finish(&report?)
    }
}
