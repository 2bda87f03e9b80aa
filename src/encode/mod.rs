//! Encodes a scene into any [`Write`], with no file system. Nothing here knows a puzzle.

mod annotations;
pub(crate) mod csv;
mod format;
pub(crate) mod frame_pattern;
pub(crate) mod frames;
mod gif;
pub(crate) mod html;
mod job;
mod options;
mod pdf;
mod png;
pub(crate) mod size_limit;
mod step;
mod svg;
mod timeline;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

pub use self::format::{Feature, Format};
pub(crate) use self::job::Job;
pub use self::options::{Bytes, Options, Progress, Size, Timing};
pub use self::step::{Note, Pause, Step};
use crate::error::{Error, Result};

const BUFFER_BYTES: usize = 1 << 16;

/// What was written.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Written {
    /// Width and height, for a format that has them.
    pub pixels: Option<[u32; 2]>,
    /// The duration of an animation, the hold included.
    pub seconds: Option<f64>,
    /// The size of the file, or of all numbered frames.
    pub bytes: u64,
    /// What was reduced to fit [`Options::max_size`].
    pub losses: Vec<String>,
    /// Files numbered past the last frame that were not removed: they are read-only, or another
    /// pattern or program wrote them.
    pub kept: Vec<PathBuf>,
    /// The characters that were left out, since no font has them. See
    /// [`crate::Scene::skips_missing_text`].
    pub missing: Vec<char>,
}

type Encoder = fn(&Job, &mut dyn Write) -> Result<Written>;

/// The encoder of `format`. Video and numbered frames have none, since they need a file system.
pub(crate) fn find_encoder(format: Format) -> Result<Encoder> {
    Ok(match format {
        Format::Gif => gif::write_animation,
        Format::StillGif => gif::write_still,
        Format::Png => png::write_still,
        Format::AnimSvg => svg::write_animation,
        Format::Svg => svg::write_still,
        Format::Pdf => pdf::write_document,
        Format::Html => html::write_player,
        Format::Csv => csv::write_steps,
        Format::Frames => {
            return Err(Error::Input("numbered frames need a directory; write a GIF".into()));
        }
        Format::Mp4 | Format::Avi | Format::WebM | Format::Mov => {
            return Err(Error::Ffmpeg("video needs ffmpeg, which cannot run here".into()));
        }
    })
}

/// Refuses what the job's encoder cannot show, before any of it is written.
pub(crate) fn check_job(job: &Job) -> Result<()> {
    if job.format == Format::AnimSvg { svg::check_animation(job) } else { Ok(()) }
}

/// Encodes `job` into `sink`, and flushes that.
pub(crate) fn encode_job(job: &Job, sink: &mut dyn Write) -> Result<Written> {
    let encode = find_encoder(job.format)?;
    check_job(job)?;
    let mut writer = BufWriter::with_capacity(BUFFER_BYTES, CountingWriter::new(sink));
    let written = encode(job, &mut writer)?;
    writer.flush().map_err(Error::from_write)?;
    Ok(Written { bytes: writer.get_ref().byte_count, ..written })
}

/// Counts the bytes that pass through it.
pub(crate) struct CountingWriter<W> {
    pub inner: W,
    pub byte_count: u64,
}

impl<W> CountingWriter<W> {
    pub fn new(inner: W) -> Self {
        Self { inner, byte_count: 0 }
    }
}

impl<W: Write> Write for CountingWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.inner.write(bytes).inspect(|&count| self.byte_count += count as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}
