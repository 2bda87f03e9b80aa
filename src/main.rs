//! The native host: a terminal, the file system and signals.

mod native {
    pub mod console;
    pub mod signals;
}

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use puzzlereel::command::{Command, Host, ProgressEvent, Reader, Status, Stream, run_command};
use puzzlereel::output::{FileSystem, Storage};
use puzzlereel::{Error, Result};

use self::native::{console, signals};

struct NativeHost;

impl Host for NativeHost {
    fn open_stdin(&self) -> Reader {
        Box::new(io::stdin())
    }

    fn open_file(&self, path: &Path) -> io::Result<Reader> {
        Ok(Box::new(File::open(path)?))
    }

    fn is_regular_file(&self, path: &Path) -> io::Result<bool> {
        path.metadata().map(|metadata| metadata.is_file())
    }

    fn get_storage(&self) -> Arc<dyn Storage> {
        Arc::new(FileSystem)
    }

    fn print_output(&self, text: &str) -> Result<()> {
        console::print_output(text)
            .map_err(|source| Error::Write { path: "standard output".into(), source })
    }

    fn print_message(&self, line: &str) {
        console::print_message(line);
    }

    fn report_progress(&self, event: ProgressEvent) {
        console::update_progress_bar(event);
    }

    fn is_terminal(&self, stream: Stream) -> bool {
        match stream {
            Stream::Input => io::stdin().is_terminal(),
            Stream::Output => io::stdout().is_terminal(),
        }
    }

    fn set_thread_count(&self, thread_count: Option<usize>) -> Result<()> {
        let builder = rayon::ThreadPoolBuilder::new().num_threads(thread_count.unwrap_or(0));
        let builder = if thread_count == Some(1) { builder.use_current_thread() } else { builder };
        builder.build_global().map_err(|error| {
            Error::Input(format!("can't start the threads: {error}; lower --jobs"))
        })
    }

    fn open_browser(&self, path: &Path) {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        if webbrowser::open(&path.to_string_lossy()).is_err() {
            self.print_message(&format!("found no browser; open {}", path.display()));
        }
    }

    fn exit_if_output_closed(&self, status: Status) {
        if console::is_output_closed() {
            self.report_progress(ProgressEvent::Finish);
            std::process::exit(status as i32);
        }
    }
}

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().collect();
    let command = Command::parse_arguments(&arguments).unwrap_or_else(|error| error.exit());
    let result = signals::run_until_signal(|| run_command(command, Arc::new(NativeHost)));
    let status = result.unwrap_or_else(|error| {
        console::update_progress_bar(ProgressEvent::Finish);
        console::print_message(&format!("error: {}", error.message));
        error.status
    });
    ExitCode::from(status as u8)
}
