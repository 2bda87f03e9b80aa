//! `puzzlereel boards`

use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Args;

use super::arguments::{CommonArguments, OutputArguments, hide_puzzle_options};
use super::host::{ProgressEvent, SharedHost};
use super::plan::Plan;
use super::request::{OptionRequirement, Request};
use super::{Status, input};
use crate::error::{Result, ensure, invalid};
use crate::output::{Feature, Part, Step};
use crate::scene::Colormap;
use crate::trace::boards::{
    BoardShape, DrawOptions, Hints, Layout, Legend, Motion, Purpose, Report, Run, ValueRange,
};
use crate::trace::create_comparison;
use crate::trace::parse::EXAMPLE;

const MAX_FILE_COUNT: usize = 36;
const MAX_MOVES_BYTES: u64 = 4_000_000;

/// The boards that your own program prints, whatever the puzzle
///
/// A board is a block of rows whose shape recurs. The line of text above it is its caption.
#[derive(Args)]
#[command(
    allow_negative_numbers = true,
    mut_args(hide_puzzle_options),
    after_help = "\
Examples:
  puzzlereel boards run.txt                          out/run.anim.gif
  python solver.py | puzzlereel boards -o demo.gif
  puzzlereel boards heat.npy --colormap magma -t mp4
  puzzlereel boards bfs.txt astar.txt dfs.txt        side by side
  puzzlereel boards level.txt --moves rRRllldRurD
  puzzlereel boards life.txt --speed 1 --legend '#=gold' -o life.mp4"
)]
pub struct Boards {
    /// Text, JSON or .npy, or - for standard input. Several files get a panel each [default: -]
    #[arg(value_name = "FILE | -")]
    files: Vec<PathBuf>,
    /// The kind of picture
    #[arg(long, value_enum, default_value_t)]
    layout: Layout,
    /// Moves to replay on the input's one board, or a file that has them
    #[arg(long, value_name = "TEXT | FILE", allow_hyphen_values = true)]
    moves: Option<PathBuf>,
    /// The colours of numbers: a name such as viridis or coolwarm, or CSS colours such as navy,gold
    #[arg(long, value_name = "NAME | COLORS")]
    colormap: Option<Colormap>,
    /// The values at the two ends of the colour map [default: the lowest and the highest]
    #[arg(long, value_name = "MIN..MAX", allow_hyphen_values = true)]
    range: Option<ValueRange>,
    /// Rows and columns. Blocks of other shapes are skipped, each with a warning
    #[arg(long, value_name = "RxC")]
    shape: Option<BoardShape>,
    /// Leave out the first N boards [default: only a leading goal]
    #[arg(long, value_name = "N")]
    skip: Option<usize>,
    /// Print how each input line was read, instead of the answer and the default file
    #[arg(long)]
    explain: bool,
    /// Instead of --duration: N boards a frame, evenly
    #[arg(long, value_name = "N", conflicts_with = "duration")]
    speed: Option<f64>,
    /// Colours for labels, such as '#=gray,@=dodgerblue'; none makes a label empty
    ///
    /// A name after the colour, as in 'o=gold:frontier', puts the label in a drawn legend
    #[arg(long, value_name = "LABEL=COLOR,...", allow_hyphen_values = true)]
    legend: Vec<Legend>,
    /// Whether pieces slide, or cells change in place
    #[arg(long, value_enum, default_value_t)]
    motion: Motion,
    #[command(flatten)]
    outputs: OutputArguments,
    #[command(flatten)]
    common: CommonArguments,
}

impl Boards {
    pub fn run(mut self, host: &SharedHost) -> Result<Status> {
        let example = "python solver.py | puzzlereel boards -o demo.gif";
        if self.files.is_empty() {
            self.files.push(input::choose_path(host, None, example, EXAMPLE)?);
        }
        let is_comparison = self.files.len() > 1;
        ensure!(
            self.files.len() <= MAX_FILE_COUNT,
            "at most {MAX_FILE_COUNT} files can be shown side by side"
        );
        ensure!(
            !is_comparison || !self.explain,
            "--explain takes one file; run it on each in turn"
        );
        ensure!(
            !is_comparison || !self.outputs.sheet,
            "--sheet takes one file; omit it to show the files side by side"
        );
        let moves_path = self
            .moves
            .as_ref()
            .filter(|it| input::is_stdin(it) || host.is_regular_file(it).is_ok());
        let request = Request {
            requirements: vec![
                OptionRequirement::new("--legend", !self.legend.is_empty(), Feature::Picture),
                OptionRequirement::new("--colormap", self.colormap.is_some(), Feature::Picture),
                OptionRequirement::new("--range", self.range.is_some(), Feature::Picture),
            ],
            speed: self.speed,
            is_explained: self.explain,
            inputs: self.files.iter().chain(moves_path).cloned().collect(),
            ..Request::with_name(input::derive_name(
                self.files.first().filter(|_| !is_comparison),
                "boards",
            ))
        };
        let plan = Plan::new(host, &self.outputs, &self.common, request)?;
        host.report_progress(ProgressEvent::Stage("reading"));
        let moves = match moves_path {
            Some(path) => Some(read_moves_file(host, path)?),
            None => self.moves.as_ref().map(|text| text.to_string_lossy().as_bytes().to_vec()),
        };
        let hints = Hints { moves, ..self.create_hints(&plan) };
        let create_hints =
            |path: &Path| Hints { title: input::derive_title(host, path), ..hints.clone() };
        if is_comparison {
            let read_run = |path: &PathBuf| {
                input::read_input(host, path, |reader| Run::read(reader, &create_hints(path)))
            };
            let reports = Report::from_runs(
                self.files.iter().map(read_run).collect::<Result<_>>()?,
                &hints.drawing,
            )?;
            return plan.finish_all(&reports, |theme| create_comparison(&reports, theme));
        }
        let hints = create_hints(&self.files[0]);
        plan.finish(&input::read_input(host, &self.files[0], |reader| match self.explain {
            true => plan.print_explanation(Report::explain_input(reader, &hints)?),
            false => Report::read(reader, &hints),
        })?)
    }

    fn create_hints(&self, plan: &Plan) -> Hints {
        let purpose = match [Feature::Time, Feature::Picture].map(|it| plan.has_output_with(it)) {
            [true, _] => Purpose::Animation,
            // A sheet or a later step needs several boards.
            [false, true]
                if self.outputs.sheet || matches!(self.common.step, Some(Step::Number(1..))) =>
            {
                Purpose::Data
            }
            [false, true] => Purpose::Still,
            [false, false] => Purpose::Data,
        };
        let drawing = DrawOptions {
            layout: self.layout,
            legend: Legend(self.legend.iter().flat_map(|legend| legend.0.clone()).collect()),
            motion: self.motion,
            colormap: self.colormap,
            range: self.range,
            hides_labels: self.common.hide.contains(&Part::Labels),
            hides_color_bar: self.common.bare || self.common.hide.contains(&Part::Legend),
        };
        Hints { shape: self.shape, skip: self.skip, purpose, drawing, ..Hints::default() }
    }
}

fn read_moves_file(host: &SharedHost, path: &Path) -> Result<Vec<u8>> {
    input::read_input(host, path, |reader| {
        let mut text = Vec::new();
        reader
            .take(MAX_MOVES_BYTES + 1)
            .read_to_end(&mut text)
            .map_err(|error| invalid!("cannot read the moves: {error}"))?;
        ensure!(
            text.len() as u64 <= MAX_MOVES_BYTES,
            "the moves pass the limit of {} MB",
            MAX_MOVES_BYTES / 1_000_000
        );
        Ok(text)
    })
}
