//! What can go wrong, sorted by who can mend it.

use std::fmt::{self, Display};
use std::io;
use std::path::{Path, PathBuf};

/// Every failure of this library. The message names the cause and, where there is one, the way out.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A puzzle or an option is malformed, or lies past a stated limit.
    #[error("{0}")]
    Input(String),
    /// As [`Self::Input`], where a setting is at fault or would settle the matter.
    #[error("{message}")]
    Setting {
        /// The cause.
        message: String,
        /// The settings to look at.
        settings: &'static [Setting],
    },
    /// A file could not be written.
    #[error("cannot write {}: {source}", path.display())]
    Write {
        /// The file that was asked for.
        path: PathBuf,
        /// The system's reason.
        source: io::Error,
    },
    /// ffmpeg is missing, or lacks an encoder.
    #[error("{0}")]
    Ffmpeg(String),
    /// ffmpeg ran, and failed.
    #[error("{0}")]
    Encoding(String),
    /// The work was stopped through its [`crate::Cancel`].
    #[error("the work was cancelled")]
    Cancelled,
    /// No film fits under the size cap.
    #[error(
        "nothing fits in {cap} bytes: the smallest file reached is {smallest} bytes; raise the limit to that"
    )]
    TooLarge {
        /// The cap, in bytes.
        cap: u64,
        /// The size at the lowest quality that is tried.
        smallest: u64,
    },
}

/// Something that the caller chooses, so that a program can name its own option for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Setting {
    Size,
    Fps,
    Duration,
    Hold,
    Speed,
    Step,
    From,
    To,
    MaxSize,
    Font,
    Ffmpeg,
    OutDir,
    TimeLimit,
    MemoryLimit,
    Start,
    MaxSteps,
    Red,
    Exit,
    BoardSize,
    Walls,
    Replay,
    Shape,
    Skip,
    Motion,
    Board,
    Target,
    Pins,
    Sheet,
    Beside,
    Play,
    Escapes,
    Camera,
    Layout,
    Moves,
    Pause,
    Note,
}

impl Error {
    /// The settings that are at fault, or that would settle the matter.
    pub fn settings(&self) -> &'static [Setting] {
        match self {
            Self::Setting { settings, .. } => settings,
            Self::TooLarge { .. } => &[Setting::MaxSize],
            Self::Ffmpeg(_) => &[Setting::Ffmpeg],
            _ => &[],
        }
    }

    /// Whether the input or a setting is at fault, and not the machine.
    pub fn is_bad_input(&self) -> bool {
        matches!(self, Self::Input(_) | Self::Setting { .. })
    }

    /// Says where in the input the fault lies, such as in which file or on which line.
    pub fn within(self, place: impl Display) -> Self {
        self.reworded(|message| format!("{place}: {message}"))
    }

    /// A failed write, to a destination that [`Self::with_path`] may name later.
    pub(crate) fn from_write(source: io::Error) -> Self {
        Self::Write { path: "the output".into(), source }
    }

    /// Names the destination of a failed write. `None` is standard output.
    pub(crate) fn with_path(mut self, destination: Option<&Path>) -> Self {
        if let Self::Write { path, .. } = &mut self {
            *path = destination.unwrap_or(Path::new("standard output")).to_owned();
        }
        self
    }

    pub(crate) fn reworded(mut self, reword: impl FnOnce(&str) -> String) -> Self {
        if let Self::Input(message) | Self::Setting { message, .. } = &mut self {
            *message = reword(message);
        }
        self
    }
}

/// A part of the input that was left out, or an option that had no effect.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Warning {
    /// The input line that it concerns, from 1.
    pub line: Option<usize>,
    /// What happened, and why.
    pub message: String,
}

impl Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(formatter, "line {line}: {}", self.message),
            None => formatter.write_str(&self.message),
        }
    }
}

/// A result with this library's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// Builds an error for bad input from a format string, after a list of [`Setting`]s if any apply.
macro_rules! invalid {
    ([$($setting:ident),+], $($message:tt)*) => {
        $crate::Error::Setting {
            message: format!($($message)*),
            settings: &[$($crate::Setting::$setting),+],
        }
    };
    ($($message:tt)*) => { $crate::Error::Input(format!($($message)*)) };
}

/// Returns an [`invalid`] error unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)*) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::error::invalid!($($message)*));
        }
    };
}

pub(crate) use {ensure, invalid};

/// Users' text, made short and printable enough to stand in a message.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    let start: String = text.chars().take(SHOWN).collect();
    let more = if start.len() < text.len() { "..." } else { "" };
    format!("'{}{more}'", start.escape_debug())
}
