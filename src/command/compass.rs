//! `puzzlereel compass`

use crate::error::ensure;
use crate::puzzles::compass::{Angle, Compass, MOST_MARKS, Report, Ring, RingName};
use crate::{Error, Result};
use clap::{ArgAction, Args, value_parser};

use super::Status;
use super::arguments::{CommonArguments, OutputArguments, hide_option};
use super::host::SharedHost;
use super::plan::Plan;
use super::request::Request;

/// The Navigation Compass of Honkai: Star Rail: the fewest presses that line up the rings
///
/// Give the short form, or each ring's angle and marks and the groups. A ring or a third group that
/// the puzzle lacks may be left out. With none of them, an example is solved.
#[derive(Args)]
// As Python's argparse does, so that Navigation-Compass-Solver's command lines run unchanged.
#[command(
    allow_negative_numbers = true,
    mut_arg("beside", hide_option),
    infer_long_args = true,
    args_override_self = true,
    after_help = "\
Read each angle off the screen as a clock position:
  3 o'clock is 0, 1 o'clock is 60, 11 o'clock is 120, 9 o'clock is 180 (the target), 7 o'clock is 240, 5 o'clock is 300.

Examples:
  puzzlereel compass
  puzzlereel compass 0+1,4-4,0+2/oi,om,mi
  puzzlereel compass --inner 60 --middle 0 --outer 180 --inner-cw --middle-cw --outer-cw \\
      --marks-inner 4 --marks-middle 3 --marks-outer 1 -a inner -b middle outer -c inner outer"
)]
pub struct CompassCommand {
    /// The outer, middle and inner ring, then the groups, as in 0+1,4-4,0+2/oi,om,mi
    ///
    /// The ring 4-2 is 4 steps of 60° clockwise from the target, turns anticlockwise (-), and has 2 marks
    #[arg(value_name = "SHORT_FORM")]
    short_form: Option<String>,
    /// Where the inner ring points: 0 is 3 o'clock, 60 is 1, 120 is 11
    #[arg(long, value_name = "DEGREES")]
    inner: Option<Angle>,
    /// Where the middle ring points
    #[arg(long, value_name = "DEGREES")]
    middle: Option<Angle>,
    /// Where the outer ring points
    #[arg(long, value_name = "DEGREES")]
    outer: Option<Angle>,
    /// The inner ring's bright marks. A press turns it by 60° for each
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(..=i64::from(MOST_MARKS)))]
    marks_inner: Option<u16>,
    /// The middle ring's marks
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(..=i64::from(MOST_MARKS)))]
    marks_middle: Option<u16>,
    /// The outer ring's marks
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(..=i64::from(MOST_MARKS)))]
    marks_outer: Option<u16>,
    /// The inner ring turns clockwise
    #[arg(long)]
    inner_cw: bool,
    /// The middle ring turns clockwise
    #[arg(long)]
    middle_cw: bool,
    /// The outer ring turns clockwise
    #[arg(long)]
    outer_cw: bool,
    /// The rings that group A turns
    #[arg(short = 'a', long, value_name = "RING", num_args = 1.., value_delimiter = ',', action = ArgAction::Set, ignore_case = true)]
    group_a: Vec<RingName>,
    /// The rings that group B turns
    #[arg(short = 'b', long, value_name = "RING", num_args = 1.., value_delimiter = ',', action = ArgAction::Set, ignore_case = true)]
    group_b: Vec<RingName>,
    /// The rings that group C turns
    #[arg(short = 'c', long, value_name = "RING", num_args = 1.., value_delimiter = ',', action = ArgAction::Set, ignore_case = true)]
    group_c: Vec<RingName>,
    /// List every solution with counts below 6
    #[arg(long)]
    all: bool,
    /// Accepted for Navigation-Compass-Solver's sake; an exact search needs no cap
    #[arg(short = 'N', long, alias = "max", value_name = "N", hide_short_help = true)]
    maxit: Option<u64>,
    #[command(flatten)]
    outputs: OutputArguments,
    #[command(flatten)]
    common: CommonArguments,
}

impl CompassCommand {
    pub fn run(self, host: &SharedHost) -> Result<Status> {
        let mut report = Report::new(self.build_compass()?, self.all);
        report.play = self.outputs.play;
        let request = Request { is_playable: true, ..Request::with_name("compass") };
        Plan::new(host, &self.outputs, &self.common, request)?.finish(&report)
    }

    fn build_compass(&self) -> Result<Compass> {
        let (compass, missing) = self.build_partial_compass()?;
        ensure!(
            missing.is_empty(),
            "the compass still needs {}; see 'puzzlereel compass --help'",
            missing.join(", ")
        );
        Ok(compass)
    }

    /// The compass as far as it is given, and the options that it lacks.
    pub fn build_partial_compass(&self) -> Result<(Compass, Vec<String>)> {
        let given = [
            (self.inner, self.marks_inner, self.inner_cw),
            (self.middle, self.marks_middle, self.middle_cw),
            (self.outer, self.marks_outer, self.outer_cw),
        ];
        let groups = [&self.group_a, &self.group_b, &self.group_c].map(Vec::clone);
        let has_options = given != [(None, None, false); 3] || !groups.iter().all(Vec::is_empty);
        match (&self.short_form, has_options) {
            (None, false) => return Ok((Compass::default(), Vec::new())),
            (Some(text), false) => return Ok((text.parse()?, Vec::new())),
            (Some(_), true) => {
                return Err(Error::Input(
                    "give the short form or the options for rings and groups, not both".into(),
                ));
            }
            (None, true) => {}
        }
        let is_named = |&name: &RingName| {
            given[name as usize] != (None, None, false)
                || groups.iter().flatten().any(|&it| it == name)
        };
        let named: Vec<RingName> = RingName::ALL.into_iter().filter(is_named).collect();
        let (mut rings, mut missing) = ([Ring::ABSENT; 3], Vec::new());
        for name in if named.len() < 2 { RingName::ALL.into() } else { named } {
            let (angle, marks, clockwise) = given[name as usize];
            missing.extend(angle.is_none().then(|| format!("--{name}")));
            missing.extend(marks.is_none().then(|| format!("--marks-{name}")));
            if let Some((angle, marks)) = angle.zip(marks) {
                rings[name as usize] = Ring { angle, marks, clockwise };
            }
        }
        let lacking = ['a', 'b'].iter().zip(&groups).filter(|(_, rings)| rings.is_empty());
        missing.extend(lacking.map(|(name, _)| format!("--group-{name}")));
        Ok((Compass { rings, groups }, missing))
    }
}
