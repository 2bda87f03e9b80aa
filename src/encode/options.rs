//! How a scene is to be written, and the limits on that.

use std::fmt;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use super::format::{Feature, Format};
use super::step::{Note, Pause, Step};
use crate::Cancel;
use crate::error::{Error, Result, Setting, ensure, invalid, quoted};
use crate::scene::Scene;
use crate::stage::Part;
use crate::text::Font;

const SIDES: RangeInclusive<u32> = 16..=8192;
/// Further out, the numbers in a vector file would be too coarse.
const LONGEST_VECTOR_SIDE: u32 = 1_000_000;
const MOST_PIXELS: u32 = 8192 * 4608;

/// The size of a picture in pixels. Parses from `WxH`, a width, or a name such as `1080p`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Size {
    /// This width, and the height that suits the puzzle or the video.
    Width(u32),
    /// This width and this height.
    Exact(u32, u32),
}

impl Size {
    pub(crate) fn pixels(self, aspect: f64, format: Format) -> Result<[u32; 2]> {
        let [width, height] = match self {
            Self::Width(width) => {
                [width, ((f64::from(width) / aspect).round() as u32).max(*SIDES.start())]
            }
            Self::Exact(width, height) => [width, height],
        };
        let is_in_range = if format.has(Feature::Vector) {
            width.min(height) >= *SIDES.start() && width.max(height) <= LONGEST_VECTOR_SIDE
        } else {
            SIDES.contains(&width) && SIDES.contains(&height) && width * height <= MOST_PIXELS
        };
        ensure!(
            is_in_range,
            [Size],
            "a size of {width}x{height} is out of range: each side takes {} to {} pixels, and the whole at most as many as 8192x4608; in an SVG or a PDF, a side takes up to {LONGEST_VECTOR_SIDE}",
            SIDES.start(),
            SIDES.end()
        );
        Ok([width, height])
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |digits: &str| {
            digits.trim().parse().map_err(|_| invalid!("{} is no size; give WxH such as 800x600, a width, 720p, 1080p, 4k, square or story", quoted(text)))
        };
        let size = match text.to_lowercase().as_str() {
            "720p" => Self::Exact(1280, 720),
            "1080p" => Self::Exact(1920, 1080),
            "4k" => Self::Exact(3840, 2160),
            "8k" => Self::Exact(7680, 4320),
            "square" => Self::Exact(1080, 1080),
            "story" => Self::Exact(1080, 1920),
            other => match other.split_once(['x', '×']) {
                Some((width, height)) => Self::Exact(number(width)?, number(height)?),
                None => Self::Width(number(other)?),
            },
        };
        size.pixels(16.0 / 9.0, Format::Svg).map(|_| size)
    }
}

/// A file's size. Parses from a number with `B`, `KB`, `MB`, `GB`, `KiB`, `MiB` or `GiB`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bytes(pub u64);

impl FromStr for Bytes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let lower = text.trim().to_lowercase();
        let (number, unit) = lower.split_at(
            lower.find(|character: char| character.is_alphabetic()).unwrap_or(lower.len()),
        );
        let unit = match unit {
            "" | "b" => 1.0,
            "k" | "kb" => 1e3,
            "m" | "mb" => 1e6,
            "g" | "gb" => 1e9,
            "kib" => 1024.0,
            "mib" => 1024.0 * 1024.0,
            "gib" => 1024.0 * 1024.0 * 1024.0,
            _ => f64::NAN,
        };
        let bytes = number
            .trim()
            .parse::<f64>()
            .map(|number| (number * unit).round())
            .ok()
            .filter(|bytes| (1.0..=1e12).contains(bytes));
        bytes.map(|bytes| Self(bytes as u64)).ok_or_else(|| {
            invalid!("{} is no file size from 1B to 1000GB; try 2MB or 500KB", quoted(text))
        })
    }
}

/// How fast a film runs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Timing {
    /// At the scene's own pace.
    #[default]
    Natural,
    /// In the scene's rhythm, for this many seconds, the hold included.
    Seconds(f64),
    /// Evenly, at this many steps a frame.
    StepsPerFrame(f64),
}

/// A callback that is told how many frames are done, and of how many.
#[derive(Clone)]
pub struct Progress(pub Arc<dyn Fn(usize, usize) + Send + Sync>);

impl fmt::Debug for Progress {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("Progress")
    }
}

/// How to write a scene. Each format heeds the fields that suit it.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// By default 1920x1080 for video, and 720 high in the scene's own shape for pictures.
    pub size: Option<Size>,
    /// By default 25 for a GIF, which takes at most 50, and 30 for video.
    pub fps: Option<f64>,
    /// How fast the film runs.
    pub timing: Timing,
    /// Seconds that the last picture stays: by default 2, or a quarter of a film of 2 or less.
    pub hold: Option<f64>,
    /// Steps to hold. They add to the duration, unless that is [`Timing::Seconds`].
    pub pauses: Vec<Pause>,
    /// Captions for single steps. The animation pauses on each.
    pub notes: Vec<Note>,
    /// Plays once instead of looping.
    pub once: bool,
    /// The step of a still picture; by default the scene's choice.
    pub step: Option<Step>,
    /// The step that a film or a sheet starts on; by default its opening.
    pub from: Option<Step>,
    /// The step that it ends on; by default its ending.
    pub to: Option<Step>,
    /// Opens a film with the finished picture for one frame.
    pub poster: bool,
    /// The puzzle alone: no text, axes or bar.
    pub bare: bool,
    /// The parts of the frame to leave out.
    pub hide: Vec<Part>,
    /// Makes a still of a board for each move, and one for the end.
    pub sheet: bool,
    /// By default the built-in fonts, and then the system's.
    pub font: Font,
    /// The most that a GIF, an MP4, an AVI or a WebM may take.
    pub max_size: Option<Bytes>,
    /// The ffmpeg to run; by default the one on `PATH`.
    pub ffmpeg: Option<PathBuf>,
    /// By default as many as rayon's pool has.
    pub threads: Option<usize>,
    /// Files that no output may replace, under any name. `-` is standard input.
    pub inputs: Vec<PathBuf>,
    /// Told of each frame written.
    pub progress: Option<Progress>,
    /// Stops the writing.
    pub cancel: Cancel,
}

impl Options {
    /// Refuses numbers that are out of range, or at odds with each other.
    pub fn check(&self) -> Result<()> {
        let within = |name: &str, settings, value: Option<f64>, range: RangeInclusive<f64>| {
            let Some(value) = value.filter(|value| !range.contains(value)) else { return Ok(()) };
            let shown = if value.abs() < 1e15 { value.to_string() } else { format!("{value:e}") };
            let (least, most) = range.into_inner();
            let message =
                format!("a {name} of {shown} is out of range: it takes {least} to {most}");
            Err(Error::Setting { message, settings })
        };
        within("frame rate", &[Setting::Fps], self.fps, 0.1..=240.0)?;
        within("hold", &[Setting::Hold], self.hold, 0.0..=600.0)?;
        match self.timing {
            Timing::Natural => Ok(()),
            Timing::StepsPerFrame(speed) => {
                within("speed", &[Setting::Speed], Some(speed), 0.001..=1e9)
            }
            Timing::Seconds(seconds) => {
                within("duration", &[Setting::Duration], Some(seconds), 0.1..=3600.0)?;
                ensure!(
                    self.hold() < seconds,
                    [Duration, Hold],
                    "the duration of {seconds} s includes the hold of {} s, so it must be longer than that; raise the duration, or lower the hold",
                    self.hold()
                );
                Ok(())
            }
        }
    }

    /// The steps of `scene` between which its film runs.
    pub(crate) fn part_of(&self, scene: &Scene) -> Result<[f64; 2]> {
        let from = self.from.map_or(Ok(f64::MIN), |step| step.of(scene, &[Setting::From]))?;
        let to = self.to.map_or(Ok(f64::MAX), |step| step.of(scene, &[Setting::To]))?;
        ensure!(
            from <= to,
            [From, To],
            "the range from step {from} to step {to} runs backward; swap the two steps"
        );
        Ok([from, to])
    }

    pub(crate) fn hold(&self) -> f64 {
        const USUAL: f64 = 2.0;
        self.hold.unwrap_or(match self.timing {
            Timing::Seconds(seconds) if seconds <= USUAL => seconds / 4.0,
            _ => USUAL,
        })
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads.unwrap_or_else(rayon::current_num_threads).max(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_as_people_type_them() {
        let sizes = ["501x333", "640X480", "4K", "story", "320"]
            .map(|text| text.parse::<Size>().unwrap().pixels(1.0, Format::Png).unwrap());
        assert_eq!(sizes, [[501, 333], [640, 480], [3840, 2160], [1080, 1920], [320, 320]]);
        let caps =
            ["2MB", "500 kb", "1.5M", "1MiB", "900"].map(|text| text.parse::<Bytes>().unwrap().0);
        assert_eq!(caps, [2_000_000, 500_000, 1_500_000, 1_048_576, 900]);
    }
}
