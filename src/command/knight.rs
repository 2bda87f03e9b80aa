//! `puzzlereel knight`

use crate::error::ensure;
use crate::output::Feature;
use crate::puzzles::counted;
use crate::puzzles::leaper::{
    Board, Camera, Leaper, Look, Paint, Report, Rules, Sides, Starts, Style, View,
};
use crate::scene::Colormap;
use crate::{Error, Result};
use clap::{Args, ValueEnum};

use super::Status;
use super::arguments::{
    Beside, CommonArguments, OutputArguments, OutputType, describe_side_panels, hide_option,
};
use super::batch::BatchPrinter;
use super::host::SharedHost;
use super::plan::Plan;
use super::request::{OptionRequirement, Request};

/// The trapped knight, or any other leaper, on an endless numbered board
///
/// The leaper always leaps to the lowest-numbered square that it has not visited, until none is in
/// reach.
#[derive(Args)]
#[command(
    allow_negative_numbers = true,
    mut_arg("play", hide_option),
    mut_arg(
        "beside",
        describe_side_panels("plot", "Add a plot of the square's number at each step")
    ),
    override_usage = "puzzlereel knight [X Y] [TYPE] [line|scatter] [OPTIONS]",
    after_help = "\
Examples:
  puzzlereel knight                             out/knightPath-1-2.anim.gif
  puzzlereel knight 1 4 mp4 scatter             a video of dots
  puzzlereel knight --camera follow -o rule.gif explain the rule, close up
  puzzlereel knight 1 2-4 --sheet               three leapers side by side
  puzzlereel knight 1-20 1-20 data              a line for each leaper
  puzzlereel knight 1-6 1-6 html                a page each, and an index with a heat map"
)]
pub struct Knight {
    /// X and Y, each a number or a range such as 1-20 [default: 1 2]; then a type and a style, as
    /// for --type and --style
    #[arg(value_name = "WORDS")]
    words: Vec<String>,
    /// How the path is drawn [default: line]
    #[arg(long, hide_short_help = true)]
    style: Option<Style>,
    /// A CSS colour, random, or gradient for colour by age [default: gradient]
    #[arg(long)]
    color: Option<Paint>,
    /// Colours by age: a name such as viridis, or CSS colours such as navy,gold
    #[arg(long, value_name = "NAME | COLORS", conflicts_with = "color")]
    colormap: Option<Colormap>,
    /// What the camera does [default: grow; fit with --speed]
    #[arg(long)]
    camera: Option<Camera>,
    /// Show only this region, with a still camera
    #[arg(long, value_name = "X0,Y0,X1,Y1", allow_hyphen_values = true)]
    view: Option<View>,
    /// Instead of --duration: N leaps a frame, evenly
    #[arg(long, value_name = "N", conflicts_with = "duration")]
    speed: Option<f64>,
    /// The number of the first square, or a range such as 1-100
    #[arg(long, value_name = "N", default_value = "1")]
    start: Starts,
    /// At each of the first N traps, step back and go on; that square stays closed
    #[arg(long, value_name = "N")]
    escapes: Option<u32>,
    /// How the squares are numbered
    #[arg(long, value_enum, default_value_t)]
    board: Board,
    /// Stop after N squares [default: 10000 for (n,n) and (0,n), which are never trapped]
    #[arg(long, value_name = "N", hide_short_help = true)]
    max_steps: Option<u64>,
    #[command(flatten)]
    outputs: OutputArguments,
    #[command(flatten)]
    common: CommonArguments,
}

impl Knight {
    pub fn run(mut self, host: &SharedHost) -> Result<Status> {
        let requirements = vec![
            OptionRequirement::new("--style", self.style.is_some(), Feature::Picture),
            OptionRequirement::new("--view", self.view.is_some(), Feature::Picture),
            OptionRequirement::new("--color", self.color.is_some(), Feature::Picture),
            OptionRequirement::new("--colormap", self.colormap.is_some(), Feature::Picture),
            OptionRequirement::new("--camera", self.camera.is_some(), Feature::Picture),
        ];
        ensure!(
            self.view.is_none() || matches!(self.camera, None | Some(Camera::Fit)),
            "--view has a still camera; omit --camera or --view"
        );
        let [x, y] = self.parse_words()?;
        let rules = Rules {
            board: self.board,
            start: self.start.single().unwrap_or(1),
            max_steps: self.max_steps,
            escapes: self.escapes,
        };
        rules.check()?;
        let look = Look {
            style: self.style.unwrap_or_default(),
            paint: self.color.or(self.colormap.map(Paint::Mapped)).unwrap_or_default(),
            // An even speed is for a steady picture.
            camera: self.camera.or(self.speed.map(|_| Camera::Fit)).unwrap_or_default(),
            view: self.view,
            has_plot: self.outputs.beside == Some(Beside::Plot),
        };
        let create_plan = |name: String, is_batch| {
            let request = Request {
                is_batch,
                is_sheet_animated: is_batch,
                side_panels: &[Beside::Plot],
                requirements,
                speed: self.speed,
                ..Request::with_name(name)
            };
            Plan::new(host, &self.outputs, &self.common, request)
        };
        let single = x.single().zip(y.single()).map(|(a, b)| Leaper::new(a, b)).transpose()?;
        if let Some(leaper) = single.filter(|_| self.start.single().is_some()) {
            if self.outputs.sheet {
                return Err(Error::Input("--sheet sets leapers side by side, so it needs a range, as in 'knight 1 2-4' or '--start 1-6'".into()));
            }
            let plan = create_plan(leaper.file_name(), false)?;
            let report = Report::new(leaper, rules, look, plan.has_outputs())?;
            let status = plan.finish(&report);
            // The answer line has no room for it, and the JSON has it.
            if !self.outputs.json {
                plan.printer.print_note(&report.outcome());
            }
            return status;
        }
        let (leapers, left_out) = single.map_or_else(|| x.leapers(&y), |it| Ok((vec![it], 0)))?;
        let walks = self.start.walks(&leapers)?;
        let first = walks.first().filter(|_| !self.outputs.sheet);
        let plan =
            create_plan(first.map_or("knightPath-sheet".into(), |walk| walk.file_name()), true)?;
        if left_out > 0 {
            plan.printer.print_note(&format!(
                "left out {}: (1,1) and pairs with a common factor",
                counted(left_out, "pair")
            ));
        }
        let batch = plan.create_batch();
        let mut printer = BatchPrinter::new(&plan, "knight", Some(walks.len()));
        let summaries = batch.leapers(&walks, rules, look, |next| printer.print_members(next))?;
        Ok(printer.finish(&batch, &summaries))
    }

    /// Takes a type or a style from the bare words, and gives the two sides.
    fn parse_words(&mut self) -> Result<[Sides; 2]> {
        let mut sides = Vec::new();
        for word in &self.words {
            if let Ok(kind) = OutputType::from_str(word, true) {
                set_once(&mut self.outputs.output_type, kind, word, "type")?;
            } else if let Ok(style) = Style::from_str(word, true) {
                set_once(&mut self.style, style, word, "style")?;
            } else if word.starts_with(char::is_alphabetic) {
                let types = OutputType::value_variants()
                    .iter()
                    .map(|kind| kind.get_name())
                    .collect::<Vec<_>>()
                    .join(", ");
                return Err(Error::Input(format!(
                    "'{word}' is no number, range, type ({types}) or style (line, scatter)"
                )));
            } else {
                sides.push(word.parse()?);
            }
        }
        if sides.is_empty() {
            sides = vec!["1".parse()?, "2".parse()?];
        }
        sides.try_into().map_err(|sides: Vec<Sides>| {
            Error::Input(format!(
                "a leaper has two sides, as in 'knight 1 2', but got {}",
                sides.len()
            ))
        })
    }
}

fn set_once<T: PartialEq + Copy>(
    setting: &mut Option<T>,
    value: T,
    word: &str,
    what: &str,
) -> Result<()> {
    match setting.replace(value) {
        Some(other) if other != value => {
            Err(Error::Input(format!("'{word}' is a second {what}; give only one")))
        }
        _ => Ok(()),
    }
}
