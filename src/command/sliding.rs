//! The options that `rush-hour` and `laby-box` share.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crate::Result;
use crate::output::Bytes;
use crate::puzzles::sliding::{Map, Measure, Question, Script, Search};
use clap::Args;

use super::arguments::{Beside, OutputArguments};
use super::host::Reader;
use super::host::{ProgressEvent, SharedHost};
use super::input;

pub const SIDE_PANEL_HELP: &str =
    "Add a map of all positions. With search, it is first flooded from the start";
pub const SIDE_PANELS: &[Beside] = &[Beside::Map, Beside::Search];

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct SearchArguments {
    /// What to have least of
    ///
    /// The other breaks ties. Also spelt car_swaps and move_count
    #[arg(long, value_enum, default_value_t, value_name = "MEASURE")]
    minimize: Measure,
    /// Also count the positions that can be reached
    #[arg(long)]
    count: bool,
    /// Check and animate these moves instead
    ///
    /// Our own output; for Rush Hour also XR3, X right 3 or printed boards
    #[arg(long, value_name = "FILE", conflicts_with = "hardest", allow_hyphen_values = true)]
    pub replay: Option<PathBuf>,
    /// Seconds for the search
    ///
    /// Past them, the best solution so far is given, marked as not proved
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = parse_seconds)]
    time_limit: Duration,
    /// Memory for the search
    #[arg(long, value_name = "BYTES", default_value = "2GB", hide_short_help = true)]
    memory_limit: Bytes,
}

fn parse_seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    text.parse()
        .ok()
        .filter(|seconds| (0.001..=1e6).contains(seconds))
        .map(Duration::from_secs_f64)
        .ok_or("it takes 0.001 to 1000000 seconds")
}

impl SearchArguments {
    /// `read_moves` reads the file of `--replay`.
    pub fn create_question(
        &self,
        host: &SharedHost,
        hardest: bool,
        outputs: &OutputArguments,
        read_moves: impl FnOnce(Reader) -> Result<Script>,
    ) -> Result<Question> {
        let progress_host = Arc::clone(host);
        let on_better = move |moves, squares| {
            let message =
                format!("best so far: {moves} moves, {squares} squares; looking for better");
            progress_host.report_progress(ProgressEvent::Stage(&message));
        };
        let search = Search {
            minimize: self.minimize,
            time_limit: self.time_limit,
            memory_limit: self.memory_limit.0,
            on_better: Some(Arc::new(on_better)),
            ..Search::default()
        };
        let replay = self
            .replay
            .as_ref()
            .map(|path| input::read_input(host, path, read_moves))
            .transpose()?;
        let map = outputs
            .beside
            .map(|beside| if beside == Beside::Search { Map::Flooded } else { Map::Whole });
        Ok(Question { search, count: self.count, hardest, replay, map, play: outputs.play })
    }
}
