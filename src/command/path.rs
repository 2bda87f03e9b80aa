//! `puzzlereel path`

use std::path::PathBuf;

use crate::Result;
use crate::output::Feature;
use crate::puzzles::leaper::Board;
use crate::scene::Colormap;
use crate::trace::path::{Coordinates, FORMS, Hints, Paint, Report, Style, View};
use clap::Args;

use super::arguments::{CommonArguments, OutputArguments, hide_puzzle_options};
use super::host::{ProgressEvent, SharedHost};
use super::plan::Plan;
use super::request::{OptionRequirement, Request};
use super::{Status, input};

/// The path that your own program prints, drawn as the knight's is
///
/// It reads points as x,y, chess squares, one board whose numbers give the order of the visits, or
/// with --board the numbers of squares.
#[derive(Args)]
#[command(
    allow_negative_numbers = true,
    mut_args(hide_puzzle_options),
    after_help = "\
Examples:
  puzzlereel path tour.txt                           out/tour.anim.gif
  python walk.py | puzzlereel path -o walk.mp4
  puzzlereel path b316667.txt --board spiral -t html"
)]
pub struct PathCommand {
    /// A file, or - for standard input [default: -]
    #[arg(value_name = "FILE | -")]
    file: Option<PathBuf>,
    /// The input is the numbers of squares on this board, alone or as an OEIS b-file
    #[arg(long)]
    board: Option<Board>,
    /// How to read bare pairs
    #[arg(long, value_enum, default_value_t, conflicts_with = "board")]
    coordinates: Coordinates,
    /// Print how each input line was read, instead of the answer and the default file
    #[arg(long)]
    explain: bool,
    /// How the path is drawn [default: line]
    #[arg(long)]
    style: Option<Style>,
    /// A CSS colour, random, or gradient for colour by age [default: gradient]
    #[arg(long)]
    color: Option<Paint>,
    /// Colours by age: a name such as viridis, or CSS colours such as navy,gold
    #[arg(long, value_name = "NAME | COLORS", conflicts_with = "color")]
    colormap: Option<Colormap>,
    /// Show only this region, with a still camera
    #[arg(long, value_name = "X0,Y0,X1,Y1", allow_hyphen_values = true)]
    view: Option<View>,
    /// Instead of --duration: N steps a frame, evenly
    #[arg(long, value_name = "N", conflicts_with = "duration")]
    speed: Option<f64>,
    #[command(flatten)]
    outputs: OutputArguments,
    #[command(flatten)]
    common: CommonArguments,
}

impl PathCommand {
    pub fn run(self, host: &SharedHost) -> Result<Status> {
        let file = input::choose_path(
            host,
            self.file,
            "python walk.py | puzzlereel path -o walk.gif",
            FORMS,
        )?;
        let requirements = vec![
            OptionRequirement::new("--style", self.style.is_some(), Feature::Picture),
            OptionRequirement::new("--view", self.view.is_some(), Feature::Picture),
            OptionRequirement::new("--color", self.color.is_some(), Feature::Picture),
            OptionRequirement::new("--colormap", self.colormap.is_some(), Feature::Picture),
        ];
        let (speed, is_explained) = (self.speed, self.explain);
        let request =
            Request { requirements, speed, is_explained, ..Request::for_input(&file, "path") };
        let title = input::derive_title(host, &file);
        let plan = Plan::new(host, &self.outputs, &self.common, request)?;
        host.report_progress(ProgressEvent::Stage("reading"));
        let (style, paint) = (
            self.style.unwrap_or_default(),
            self.color.or(self.colormap.map(Paint::Mapped)).unwrap_or_default(),
        );
        let hints = Hints {
            board: self.board,
            coordinates: self.coordinates,
            style,
            paint,
            is_camera_still: self.speed.is_some(),
            view: self.view,
            title,
        };
        plan.finish(&input::read_input(host, &file, |reader| match self.explain {
            true => plan.print_explanation(Report::explain_input(reader, &hints)?),
            false => Report::read(reader, &hints),
        })?)
    }
}
