//! What a command needs from its environment.

use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use super::Status;
use crate::Result;
use crate::output::Storage;

/// An open input.
pub type Reader = Box<dyn Read + Send>;
pub(super) type SharedHost = Arc<dyn Host>;

/// A standard stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    /// Standard input.
    Input,
    /// Standard output.
    Output,
}

/// A change in the progress of a command.
#[derive(Clone, Copy, Debug)]
pub enum ProgressEvent<'a> {
    /// Progress may be shown from now on. With `--quiet` this never comes.
    Start,
    /// A stage with this description starts. Its length is not known yet.
    Stage(&'a str),
    /// The current stage has advanced.
    Advance {
        /// The number of frames or puzzles that are done.
        done: usize,
        /// Their total number.
        total: usize,
    },
    /// The work is done.
    Finish,
}

/// The environment of a command: a terminal and its files, or a page in a browser.
pub trait Host: Send + Sync {
    /// Opens standard input.
    fn open_stdin(&self) -> Reader;

    /// Opens the file at `path`.
    fn open_file(&self, path: &Path) -> io::Result<Reader>;

    /// Whether `path` is a regular file, and not a pipe or a device. Fails if it does not exist.
    fn is_regular_file(&self, path: &Path) -> io::Result<bool>;

    /// Where output files go.
    fn get_storage(&self) -> Arc<dyn Storage>;

    /// Writes `text` to standard output.
    fn print_output(&self, text: &str) -> Result<()>;

    /// Writes a line to standard error.
    fn print_message(&self, line: &str);

    /// Updates the progress display.
    fn report_progress(&self, _event: ProgressEvent) {}

    /// Takes the answer in one short line, as soon as it is known.
    fn report_headline(&self, _text: &str) {}

    /// Whether a command is to stop, as cancelled, once its options are checked.
    fn is_dry_run(&self) -> bool {
        false
    }

    /// In a dry run, takes each option that no output would use. Otherwise that is an error.
    fn report_unsuited_option(&self, _option: &str) {}

    /// Whether `stream` is a terminal.
    fn is_terminal(&self, _stream: Stream) -> bool {
        false
    }

    /// Sizes rayon's thread pool before any work. `None` is all cores.
    fn set_thread_count(&self, _thread_count: Option<usize>) -> Result<()> {
        Ok(())
    }

    /// Shows the file at `path` in a browser.
    fn open_browser(&self, _path: &Path) {}

    /// Ends the command with `status` if the reader of standard output has closed it. Other threads
    /// may be deep in a search, so the command cannot return promptly by itself.
    fn exit_if_output_closed(&self, _status: Status) {}
}
