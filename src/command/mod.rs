//! Everything that the program does, for any [`Host`]: parse a [`Command`], and pass it to
//! [`run_command`].

mod arguments;
mod batch;
mod boards;
mod compass;
mod demo;
mod editor;
mod errors;
mod host;
mod input;
mod knight;
mod laby_box;
mod outputs;
mod path;
mod plan;
mod printer;
mod request;
mod rush_hour;
mod sliding;

use std::ffi::OsString;
use std::sync::Arc;

use clap::{Args, CommandFactory, FromArgMatches, Parser};

pub use self::editor::describe_puzzle;
use self::host::SharedHost;
pub use self::host::{Host, ProgressEvent, Reader, Stream};
use crate::puzzles::Answer;
use crate::puzzles::rush_hour::Board;
use crate::{Error, Result};

/// The exit statuses. Of several, the highest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Everything that was requested was done.
    #[default]
    Done = 0,
    /// There is no solution, or none was found within the limits.
    NoSolution = 1,
    /// The input or an option is invalid.
    BadInput = 2,
    /// An output could not be written.
    NoOutput = 3,
}

impl Status {
    fn from_answer(answer: &impl Answer) -> Self {
        if answer.is_solved() { Self::Done } else { Self::NoSolution }
    }
}

impl From<&Error> for Status {
    fn from(error: &Error) -> Self {
        if error.is_bad_input() { Self::BadInput } else { Self::NoOutput }
    }
}

/// Makes `Subcommand`, and its `run` from each subcommand's own.
macro_rules! subcommands {
    ($($name:ident($arguments:ty),)*) => {
        /// Solves a puzzle and turns the solution into a GIF, an MP4 or one HTML page.
        #[derive(Parser)]
        #[command(
            name = "puzzlereel",
            version,
            after_help = "\
Examples:
  puzzlereel demo --open                  all four puzzles, in the browser
  puzzlereel knight                       the trapped knight, as out/knightPath-1-2.anim.gif
  puzzlereel rush-hour board.txt -t mp4   the shortest solution, as out/board.mp4
  python solver.py | puzzlereel boards    whatever your own solver prints

Exit status: 0 done, 1 no solution, 2 bad input, 3 an output could not be made."
        )]
        enum Subcommand {
            $($name($arguments),)*
        }

        impl Subcommand {
            fn run(self, host: &SharedHost) -> Result<Status> {
                match self {
                    $(Self::$name(arguments) => arguments.run(host),)*
                }
            }
        }
    };
}

subcommands! {
    Knight(knight::Knight),
    RushHour(rush_hour::RushHour),
    Compass(compass::CompassCommand),
    LabyBox(laby_box::LabyCommand),
    Boards(boards::Boards),
    Path(path::PathCommand),
    Demo(demo::Demo),
    Completions(Completions),
}

/// Print a script that completes commands in your shell
#[derive(Args)]
#[command(after_help = "\
Examples:
  puzzlereel completions bash > ~/.local/share/bash-completion/completions/puzzlereel
  puzzlereel completions fish > ~/.config/fish/completions/puzzlereel.fish")]
struct Completions {
    /// The shell to write it for
    shell: clap_complete::Shell,
}

impl Completions {
    fn run(self, host: &SharedHost) -> Result<Status> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Subcommand::command(), "puzzlereel", &mut script);
        host.print_output(&String::from_utf8_lossy(&script)).map(|()| Status::Done)
    }
}

/// A parsed command line.
pub struct Command {
    subcommand: Subcommand,
    name: String,
}

impl Command {
    /// Parses `arguments`, of which the first is the program's name. The error may be a request for
    /// help or for the version.
    pub fn parse_arguments(arguments: &[OsString]) -> std::result::Result<Self, clap::Error> {
        let subcommand = Subcommand::try_parse_from(arguments);
        let subcommand = subcommand.or_else(|error| parse_dashed_board(arguments).ok_or(error))?;
        // No option can precede the subcommand.
        let name =
            arguments.get(1).map(|name| name.to_string_lossy().into_owned()).unwrap_or_default();
        Ok(Self { subcommand, name })
    }
}

/// The definition of every subcommand and option.
pub fn create_definition() -> clap::Command {
    Subcommand::command()
}

/// A board whose first square is an empty '-' looks like an unknown option.
fn parse_dashed_board(arguments: &[OsString]) -> Option<Subcommand> {
    let parser = Subcommand::command().mut_subcommand("rush-hour", |subcommand| {
        subcommand.mut_arg("board", |board| board.allow_hyphen_values(true))
    });
    let subcommand =
        Subcommand::from_arg_matches(&parser.try_get_matches_from(arguments).ok()?).ok()?;
    let Subcommand::RushHour(rush_hour) = &subcommand else { return None };
    let text = rush_hour.board.as_ref()?.to_str()?;
    let is_board = text.matches('-').count() > 3 || text.parse::<Board>().is_ok();
    is_board.then_some(subcommand)
}

/// Why a command failed.
#[derive(Clone, Debug)]
pub struct CommandError {
    /// The exit status.
    pub status: Status,
    /// The cause, in the terms of the command line.
    pub message: String,
}

impl CommandError {
    fn new(error: &Error, subcommand: &str) -> Self {
        Self { status: Status::from(error), message: errors::describe_error(error, subcommand) }
    }
}

/// Runs `command` with the input, files and messages of `host`.
pub fn run_command(
    command: Command,
    host: Arc<dyn Host>,
) -> std::result::Result<Status, CommandError> {
    command.subcommand.run(&host).map_err(|error| CommandError::new(&error, &command.name))
}
