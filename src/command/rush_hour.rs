//! `puzzlereel rush-hour`

use std::io::Cursor;
use std::path::{Path, PathBuf};

use crate::Result;
use crate::puzzles::rush_hour::{BoardSize, CARD_38, Exit, Hints, Input, Report};
use clap::Args;

use super::Status;
use super::arguments::{CommonArguments, OutputArguments, describe_side_panels};
use super::batch::BatchPrinter;
use super::host::Reader;
use super::host::SharedHost;
use super::input;
use super::plan::Plan;
use super::request::Request;
use super::sliding::{SIDE_PANEL_HELP, SIDE_PANELS, SearchArguments};

/// Rush Hour: the shortest way out for the red car
///
/// A board is a grid (a row a line, or rows joined by /), one line of n x n characters, or a table
/// with the header car,orientation,col,row,length. A file with a board on each line is a list.
#[derive(Args)]
#[command(
    allow_negative_numbers = true,
    mut_arg("beside", describe_side_panels("map|search", SIDE_PANEL_HELP)),
    after_help = "\
Examples:
  puzzlereel rush-hour                                      card 38, as out/rush-hour.anim.gif
  puzzlereel rush-hour AA...OP..Q.OPXXQ.OP..Q..B...CCB.RRR. -o board.mp4
  puzzlereel rush-hour Rushhour9x9_4.csv --replay mine.csv  watch and check your own answer
  puzzlereel rush-hour --beside map -t mp4                  with the map of all its positions
  puzzlereel rush-hour boards.txt -o answers.csv            solve a list"
)]
pub struct RushHour {
    /// A board, a file, or - for standard input [default: card 38]
    #[arg(value_name = "BOARD | FILE | -")]
    pub board: Option<PathBuf>,
    /// The red car, for when the input doesn't say
    #[arg(long, value_name = "LABEL")]
    red: Option<String>,
    /// The side of the exit [default: right]
    #[arg(long, value_name = "SIDE")]
    exit: Option<Exit>,
    /// The board's size, as N or as columns x rows, for when the input doesn't say
    #[arg(long, value_name = "N", hide_short_help = true)]
    board_size: Option<BoardSize>,
    /// A character for walls besides #. With # itself, x is a car [default: x among capitals]
    #[arg(long, value_name = "MARK", allow_hyphen_values = true, hide_short_help = true)]
    walls: Option<String>,
    /// Start from the reachable position that is furthest from solved
    #[arg(long)]
    hardest: bool,
    #[command(flatten)]
    search: SearchArguments,
    #[command(flatten)]
    outputs: OutputArguments,
    #[command(flatten)]
    common: CommonArguments,
}

impl RushHour {
    /// The argument, if it names a file or standard input.
    fn find_file(&self, host: &SharedHost) -> Option<&PathBuf> {
        self.board
            .as_ref()
            .filter(|board| input::is_stdin(board) || host.is_regular_file(board).is_ok())
    }

    pub fn read_input(&self, host: &SharedHost) -> Result<(Input<Reader>, Hints)> {
        let file = self.find_file(host);
        let file_name = file.and_then(|file| file.file_name()).unwrap_or_default();
        let hints = Hints {
            red: self.red.clone(),
            exit: self.exit,
            size: self.board_size,
            walls: self.walls.clone(),
            file_name: file_name.to_string_lossy().into_owned(),
        };
        let parsed = match file {
            Some(file) => input::read_input(host, file, |reader| Input::read(reader, &hints))?,
            None => read_argument(host, self.board.as_deref().unwrap_or(CARD_38.as_ref()), &hints)?,
        };
        Ok((parsed, hints))
    }

    pub fn run(self, host: &SharedHost) -> Result<Status> {
        let (file, (parsed, hints)) = (self.find_file(host), self.read_input(host)?);
        let read_moves = |reader| match &parsed {
            Input::One(board) => board.read_moves(reader),
            // The batch refuses a replay.
            Input::List(_) => Ok(Default::default()),
        };
        let (name, mut question) = (
            input::derive_name(file, "rush-hour"),
            self.search.create_question(host, self.hardest, &self.outputs, read_moves)?,
        );
        let inputs = file.into_iter().chain(&self.search.replay).cloned().collect();
        let create_plan = |name, is_batch| {
            Plan::new(
                host,
                &self.outputs,
                &self.common,
                Request {
                    name,
                    is_batch,
                    inputs,
                    side_panels: SIDE_PANELS,
                    is_playable: true,
                    ..Request::default()
                },
            )
        };
        match parsed {
            Input::One(board) => create_plan(name, false)?.finish(&Report::new(board, &question)?),
            Input::List(list) => {
                let plan = create_plan(
                    if self.outputs.sheet { name.clone() } else { format!("{name}-1") },
                    true,
                )?;
                // The bar counts the rows.
                question.search.on_better = None;
                let batch = plan.create_batch();
                let mut printer = BatchPrinter::new(&plan, "rush-hour", None);
                let summaries = batch
                    .boards(&name, *list, &hints, &question, |next| printer.print_members(next))?;
                Ok(printer.finish(&batch, &summaries))
            }
        }
    }
}

/// Reads an argument that names no file. A board has dots and slashes too, so only what is no board
/// is taken for a missing file.
fn read_argument(host: &SharedHost, argument: &Path, hints: &Hints) -> Result<Input<Reader>> {
    let text = argument.to_string_lossy().into_owned();
    let could_be_path =
        text.trim_start_matches(['.', '/']).matches('.').count() < 3 && !text.contains('\n');
    let extension = argument.extension().unwrap_or_default().to_ascii_lowercase();
    let has_known_extension =
        ["txt", "csv", "tsv", "json", "py", "dat"].iter().any(|known| extension == *known);
    Input::read(Box::new(Cursor::new(text)) as Reader, hints).map_err(|error| {
        match input::open_input(host, argument) {
            Err(missing) if has_known_extension && could_be_path => missing,
            _ if could_be_path => error.within("no file has that name, and as a board"),
            _ => error,
        }
    })
}
