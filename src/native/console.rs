//! The terminal: answers on standard output; the progress bar and messages on standard error.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use puzzlereel::command::ProgressEvent;

/// Work that finishes sooner shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(500);
const TICK_INTERVAL: Duration = Duration::from_millis(100);

static IS_OUTPUT_CLOSED: AtomicBool = AtomicBool::new(false);
static BAR: LazyLock<ProgressBar> = LazyLock::new(ProgressBar::hidden);

pub fn update_progress_bar(event: ProgressEvent) {
    let set_template = |template| {
        BAR.set_style(ProgressStyle::with_template(template).expect("the templates are valid"))
    };
    match event {
        ProgressEvent::Start if io::stderr().is_terminal() => {
            std::thread::spawn(|| {
                std::thread::sleep(BAR_DELAY);
                BAR.set_draw_target(ProgressDrawTarget::stderr());
                BAR.enable_steady_tick(TICK_INTERVAL);
            });
        }
        ProgressEvent::Start => {}
        ProgressEvent::Stage(message) => {
            set_template("{spinner} {elapsed} {wide_msg}");
            BAR.unset_length();
            BAR.set_message(message.to_owned());
        }
        ProgressEvent::Advance { done, total } => {
            if BAR.length() != Some(total as u64) {
                set_template("{spinner} {elapsed} {bar:28} {pos}/{len} {wide_msg}");
                BAR.set_length(total as u64);
            }
            BAR.set_position(done as u64);
        }
        ProgressEvent::Finish => BAR.finish_and_clear(),
    }
}

/// Writes a line to standard error. A failure to do so cannot be reported anywhere.
pub fn print_message(line: &str) {
    let _ = BAR.suspend(|| io::stderr().write_all(format!("{line}\n").as_bytes()));
}

/// Writes to standard output. A reader that closes it early, as `head` does, ends only the printing.
pub fn print_output(text: &str) -> io::Result<()> {
    if is_output_closed() {
        return Ok(());
    }
    match BAR
        .suspend(|| io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush()))
    {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => {
            IS_OUTPUT_CLOSED.store(true, Ordering::Relaxed);
            Ok(())
        }
        result => result,
    }
}

pub fn is_output_closed() -> bool {
    IS_OUTPUT_CLOSED.load(Ordering::Relaxed)
}
