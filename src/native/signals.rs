//! Ctrl-C and other signals leave no ffmpeg running and no unfinished file.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use puzzlereel::command::ProgressEvent;
use signal_hook::consts::signal::*;
use signal_hook::flag;

use super::console;

/// Runs `work`, unless a signal ends the process first.
pub fn run_until_signal<T>(work: impl FnOnce() -> T) -> T {
    let caught = Arc::new(AtomicUsize::new(0));
    // Registering fails only for signals that can't be caught, and these can.
    for signal in list_exit_signals() {
        let _ = flag::register_usize(signal, Arc::clone(&caught), signal as usize);
    }
    // Caught, a limit on file size fails the write as a full disk does, instead of killing us.
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());

    // Polled, since Windows has no way to wait for a signal.
    let seen = Arc::clone(&caught);
    let watcher = std::thread::spawn(move || {
        while caught.load(Ordering::Relaxed) == 0 {
            std::thread::sleep(Duration::from_millis(10));
        }
        let signal = caught.load(Ordering::Relaxed) as i32;
        puzzlereel::output::clean_up_before_exit();
        console::update_progress_bar(ProgressEvent::Finish);
        console::print_message("interrupted; unfinished files were removed");
        exit_by_signal(signal);
    });
    let outcome = work();
    // A terminal's Ctrl-C also reaches ffmpeg, whose death is then no failure to report.
    if seen.load(Ordering::Relaxed) != 0 {
        let _ = watcher.join();
    }
    outcome
}

#[cfg(unix)]
fn list_exit_signals() -> Vec<i32> {
    let mut signals = vec![SIGINT, SIGTERM, SIGQUIT, SIGXCPU, SIGALRM, SIGUSR1, SIGUSR2];
    // Under nohup a hang-up is ignored, and must stay so. No safe crate can ask for that.
    #[allow(unsafe_code)]
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in.
    let is_ignored = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(SIGHUP, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    };
    signals.extend((!is_ignored).then_some(SIGHUP));
    signals
}

#[cfg(windows)]
fn list_exit_signals() -> Vec<i32> {
    vec![SIGINT, SIGTERM, SIGBREAK]
}

/// Dying of the signal is what tells a shell to stop a loop or a script too.
#[cfg(unix)]
fn exit_by_signal(signal: i32) {
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    std::process::exit(128 + signal);
}

/// The C runtime's default action would exit with 3, which is one of our own statuses.
#[cfg(windows)]
fn exit_by_signal(_: i32) {
    const STATUS_CONTROL_C_EXIT: u32 = 0xc000_013a;
    std::process::exit(STATUS_CONTROL_C_EXIT.cast_signed());
}
