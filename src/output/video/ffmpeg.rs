//! Runs ffmpeg through ffmpeg-sidecar, selects its encoder, and reports its errors.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::ChildStdin;
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use ffmpeg_sidecar::child::FfmpegChild;
use ffmpeg_sidecar::command::FfmpegCommand;

use super::Codec;
use crate::encode::Options;
use crate::error::{Error, Result};
use crate::output::cleanup::{CleanupGuard, CleanupResource, lock_mutex};

const INSTALL_ADVICE: &str = "install it with 'sudo apt install ffmpeg', 'brew install ffmpeg' or 'winget install ffmpeg', or name one; GIF and HTML need none";
/// This much of each end of a stream is kept, so that endless output cannot fill memory.
const KEPT_BYTES: usize = 1 << 17;
const POLL_INTERVAL: Duration = Duration::from_millis(2);
/// A wrapper script may leave a process behind that keeps the pipes open.
const STREAM_TIMEOUT: Duration = Duration::from_secs(2);

/// The output of `-encoders` for each program that has been asked.
static ENCODER_LISTINGS: Mutex<BTreeMap<PathBuf, String>> = Mutex::new(BTreeMap::new());

pub(super) fn get_program(options: &Options) -> &Path {
    options.ffmpeg.as_deref().unwrap_or(Path::new("ffmpeg"))
}

pub(super) fn create_command(options: &Options) -> FfmpegCommand {
    let mut command = FfmpegCommand::new_with_path(get_program(options));
    command.hide_banner().args(["-loglevel", "error"]).overwrite();
    command
}

/// Calls `encode` with each encoder of `codec` until one works, or returns the first one's error.
/// Nearly every ffmpeg has the best encoder, and listing them is slow, so that is tried unlisted.
pub(super) fn try_encoders<T>(
    options: &Options,
    codec: &Codec,
    mut encode: impl FnMut(&str) -> Result<T>,
) -> Result<T> {
    let best_encoder = codec.encoders[0];
    let best_error = match encode(best_encoder) {
        Err(error @ Error::Encoding(_)) => error,
        result => return result,
    };
    let encoders = list_encoders(options, codec)?;
    let mut first_error = (encoders[0] == best_encoder).then_some(best_error);
    for encoder in encoders.into_iter().filter(|&it| it != best_encoder) {
        match encode(encoder) {
            Err(error @ Error::Encoding(_)) => _ = first_error.get_or_insert(error),
            result => return result,
        }
    }
    Err(first_error.expect("at least one encoder is listed"))
}

pub(super) fn start_listing(options: &Options) -> Result<FfmpegProcess> {
    let mut command = create_command(options);
    command.arg("-encoders");
    FfmpegProcess::spawn(command)
}

/// The encoders for `codec` that ffmpeg has, the best first. Fails if there is none.
pub(super) fn list_encoders(options: &Options, codec: &Codec) -> Result<Vec<&'static str>> {
    let (program, mut listings) = (get_program(options), lock_mutex(&ENCODER_LISTINGS));
    if !listings.contains_key(program) {
        let listing = start_listing(options)?.wait_for_output();
        listings.insert(program.to_owned(), listing.map_err(|it| Error::Ffmpeg(it.to_string()))?);
    }
    let is_listed = |name: &&str| {
        listings[program].lines().any(|line| line.split_whitespace().nth(1) == Some(name))
    };
    let encoders: Vec<_> = codec.encoders.iter().copied().filter(is_listed).collect();
    if encoders.is_empty() {
        return Err(Error::Ffmpeg(format!(
            "{} has no {} encoder ({}), so this video needs a full build: {INSTALL_ADVICE}",
            program.display(),
            codec.name,
            codec.encoders.join(", ")
        )));
    }
    Ok(encoders)
}

/// A running ffmpeg. Dropping it kills the process.
pub(super) struct FfmpegProcess {
    pub stdin: ChildStdin,
    child: Arc<Mutex<FfmpegChild>>,
    stdout: Receiver<String>,
    stderr: Receiver<String>,
    _guard: CleanupGuard,
}

impl FfmpegProcess {
    pub fn spawn(mut command: FfmpegCommand) -> Result<Self> {
        let mut spawned = None;
        let guard = CleanupGuard::new(|| {
            let mut child = command.spawn()?;
            let streams = child.take_stdin().zip(child.take_stdout()).zip(child.take_stderr());
            let child = Arc::new(Mutex::new(child));
            spawned = streams.zip(Some(Arc::clone(&child)));
            Ok(CleanupResource::Process(child))
        });
        let guard = guard.map_err(|error: io::Error| {
            let program = command.as_inner().get_program().display();
            Error::Ffmpeg(format!(
                "video needs ffmpeg, and '{program}' can't be run: {error}; {INSTALL_ADVICE}"
            ))
        })?;
        let (((stdin, stdout), stderr), child) = spawned.expect("all three streams are piped");
        // The most that Linux allows. The default of 64 KB only takes more context switches.
        #[cfg(target_os = "linux")]
        let _ = rustix::pipe::fcntl_setpipe_size(&stdin, 1 << 20);
        Ok(Self {
            stdin,
            child,
            stdout: drain_stream(stdout),
            stderr: drain_stream(stderr),
            _guard: guard,
        })
    }

    /// Closes standard input, waits for the exit, and returns the standard output.
    pub fn wait_for_output(self) -> Result<String> {
        drop(self.stdin);
        // Polled, because a blocking wait would hold the lock that Ctrl-C needs for the kill.
        let status = loop {
            let status = lock_mutex(&self.child).as_inner_mut().try_wait();
            match status
                .map_err(|error| Error::Encoding(format!("cannot wait for ffmpeg: {error}")))?
            {
                Some(status) => break status,
                None => std::thread::sleep(POLL_INTERVAL),
            }
        };
        let receive_text =
            |stream: Receiver<String>| stream.recv_timeout(STREAM_TIMEOUT).unwrap_or_default();
        if status.success() {
            return Ok(receive_text(self.stdout));
        }
        let summary = summarize_log(&receive_text(self.stderr));
        Err(Error::Encoding(format!("ffmpeg failed ({status}): {summary}")))
    }
}

/// Reads `stream` on a thread, since ffmpeg blocks on a full pipe, and sends its start and its end.
/// ffmpeg-sidecar's own log parser would keep a line of any length.
fn drain_stream(mut stream: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        let mut kept = Vec::new();
        while stream
            .by_ref()
            .take(KEPT_BYTES as u64)
            .read_to_end(&mut kept)
            .is_ok_and(|count| count > 0)
        {
            if kept.len() > 2 * KEPT_BYTES {
                kept.splice(KEPT_BYTES..kept.len() - KEPT_BYTES, *b"\n");
            }
        }
        sender.send(String::from_utf8_lossy(&kept).into_owned())
    });
    receiver
}

/// The first and the last lines of `log`. Newer versions start with the cause; older ones end with it.
fn summarize_log(log: &str) -> String {
    const LINES_AT_EACH_END: usize = 3;
    const MAX_LINE_LENGTH: usize = 240;
    let mut lines: Vec<&str> = log.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    lines.dedup();
    if lines.len() > 2 * LINES_AT_EACH_END {
        lines.splice(LINES_AT_EACH_END..lines.len() - LINES_AT_EACH_END, ["..."]);
    }
    for line in &mut lines {
        *line =
            &line[line.char_indices().nth_back(MAX_LINE_LENGTH).map_or(0, |(start, _)| start)..];
    }
    if lines.is_empty() { "it gave no reason".into() } else { lines.join("; ") }
}
