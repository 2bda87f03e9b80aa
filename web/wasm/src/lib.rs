//! Runs a command line in memory, for JavaScript.

mod definition;
mod memory;
mod video;

use std::ffi::OsString;
use std::sync::Arc;

use puzzlereel::command::{self, Command, Host, Status, run_command};
use wasm_bindgen::prelude::wasm_bindgen;

use self::memory::{Listener, MemoryHost};
use self::video::Video;

/// What a command printed and wrote.
#[wasm_bindgen]
pub struct CommandResult {
    /// The exit status.
    pub status: u8,
    host: Arc<MemoryHost>,
}

#[wasm_bindgen]
impl CommandResult {
    /// Standard output.
    #[wasm_bindgen(getter)]
    pub fn stdout(&self) -> Vec<u8> {
        self.host.storage.take_file(None).unwrap_or_default()
    }

    /// Standard error.
    #[wasm_bindgen(getter)]
    pub fn stderr(&self) -> String {
        self.host.get_messages().iter().flat_map(|message| [message, "\n"]).collect()
    }

    /// Each message of standard error. One may have several lines.
    #[wasm_bindgen(getter)]
    pub fn messages(&self) -> Vec<String> {
        self.host.get_messages()
    }

    /// Removes the output file at `path`, and returns its content.
    #[wasm_bindgen(js_name = takeFile)]
    pub fn take_file(&self, path: &str) -> Option<Vec<u8>> {
        self.host.storage.take_file(Some(path.as_ref()))
    }

    /// The MP4 that the command asked for, which is still to be encoded.
    #[wasm_bindgen(js_name = takeVideo)]
    pub fn take_video(&self) -> Option<Video> {
        self.host.storage.take_video()
    }
}

fn parse_args(args: Vec<String>) -> Result<Command, clap::Error> {
    let arguments = ["puzzlereel".into()].into_iter().chain(args).map(OsString::from);
    Command::parse_arguments(&Vec::from_iter(arguments))
}

/// Runs `args`, the command line after `puzzlereel`, with `stdin` as standard input.
#[wasm_bindgen(js_name = runCommand)]
pub fn run_args(args: Vec<String>, stdin: Vec<u8>, listener: Option<Listener>) -> CommandResult {
    let host = Arc::new(MemoryHost::new(stdin, false));
    memory::set_listener(listener);
    let status = match parse_args(args) {
        Ok(command) => run_command(command, host.clone()).unwrap_or_else(|error| {
            host.print_message(&format!("error: {}", error.message));
            error.status
        }),
        Err(error) if error.use_stderr() => {
            host.print_message(error.to_string().trim_end());
            Status::BadInput
        }
        Err(help) => {
            host.print_output(&help.to_string()).map_or(Status::NoOutput, |()| Status::Done)
        }
    };
    CommandResult { status: status as u8, host }
}

/// The long names of the options in `args` that none of its outputs would use. It solves nothing.
#[wasm_bindgen(js_name = listUnsuitedOptions)]
pub fn list_unsuited_options(args: Vec<String>, stdin: Vec<u8>) -> Vec<String> {
    let host = Arc::new(MemoryHost::new(stdin, true));
    // Any other fault is reported by the real run.
    let _ = parse_args(args).map(|command| run_command(command, host.clone()));
    let get_name = |text: &String| Some(text.strip_prefix("--")?.split(' ').next()?.to_owned());
    host.get_unsuited_options().iter().filter_map(get_name).collect()
}

/// The puzzle of `args` as JSON, or nothing if it cannot be read.
#[wasm_bindgen(js_name = describePuzzle)]
pub fn describe_puzzle(args: Vec<String>, stdin: Vec<u8>) -> Option<String> {
    let host: Arc<dyn Host> = Arc::new(MemoryHost::new(stdin, true));
    Some(command::describe_puzzle(&parse_args(args).ok()?, &host).ok()?.to_string())
}
