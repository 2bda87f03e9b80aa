//! Writes a scene to the file system: atomic files, numbered frames and video.

mod atomic_file;
mod cleanup;
mod destination;
mod frames;
mod video;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use self::atomic_file::{AtomicFile, StagingDirectory};
#[doc(hidden)]
pub use self::cleanup::clean_up_before_exit;
use self::destination::{Destination, IgnoreBrokenPipe};
pub use self::video::{VideoInfo, render_video_images};
pub use crate::encode::{
    Bytes, Feature, Format, Note, Options, Pause, Progress, Size, Step, Timing, Written,
};
use crate::encode::{Job, encode_job};
use crate::error::{Error, Result};
use crate::scene::Scene;
pub use crate::stage::Part;
pub use crate::storage::{Delivery, Output, OutputFile, Storage, encode_file};

/// The local file system, and ffmpeg for video. A file appears whole or not at all, and missing
/// directories are created.
#[derive(Clone, Copy, Debug, Default)]
pub struct FileSystem;

impl Storage for FileSystem {
    fn create_file(&self, output: &Output, options: &Options) -> Result<Box<dyn OutputFile>> {
        let path = output.path.as_deref();
        Ok(match Destination::resolve(path, &options.inputs)? {
            Destination::File(_) => Box::new(AtomicFile::create(path, &options.inputs)?),
            Destination::Stream(stream_path) => {
                let file = File::create(stream_path);
                Box::new(IgnoreBrokenPipe(
                    file.map_err(|it| Error::from_write(it).with_path(path))?,
                ))
            }
            Destination::Stdout => Box::new(IgnoreBrokenPipe(io::stdout())),
        })
    }

    fn read_existing_file(&self, path: &Path, max_bytes: u64) -> io::Result<Option<Vec<u8>>> {
        if !path.is_file() {
            return Ok(None);
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(max_bytes).read_to_end(&mut bytes).map(|_| Some(bytes))
    }

    /// Does not wait for ffmpeg to list its encoders, which takes a tenth as long as a short video.
    fn check_output(&self, output: &Output, options: &Options) -> Result<()> {
        let (path, is_video) = (output.path.as_deref(), output.format.has(Feature::Video));
        if matches!(Destination::resolve(path, &options.inputs)?, Destination::File(_)) || is_video
        {
            StagingDirectory::create(path, &options.inputs)?;
        }
        if is_video { video::check_program(options) } else { Ok(()) }
    }

    fn check_encoder(&self, format: Format, options: &Options) -> Result<()> {
        if format.has(Feature::Video) { video::check_encoder(format, options) } else { Ok(()) }
    }

    fn write_scene(&self, output: &Output, scene: &Scene, options: &Options) -> Result<Written> {
        let (format, path) = (output.format, output.path.as_deref());
        if format.has(Feature::Numbered) {
            Job::run_with(format, scene, options, |job| frames::write_frames(job, path))
        } else if format.has(Feature::Video) {
            let mut stdout = IgnoreBrokenPipe(io::stdout());
            Job::run_with(format, scene, options, |job| video::write_video(job, path, &mut stdout))
        } else {
            encode_file(self, output, scene, options)
        }
    }
}

impl Output {
    /// Finds, before any long work, what would stop [`Self::write`]: bad options, a path that cannot
    /// be written, or no suitable ffmpeg.
    pub fn check(&self, options: &Options) -> Result<()> {
        self.check_options(options)?;
        FileSystem.check_output(self, options)?;
        FileSystem.check_encoder(self.format, options)
    }

    /// Writes `scene` to the [`FileSystem`].
    pub fn write(&self, scene: &Scene, options: &Options) -> Result<Written> {
        FileSystem.write_scene(self, scene, options)
    }
}

/// Writes `scene` into `sink`. Only video needs a temporary file.
pub fn write_to(
    scene: &Scene,
    format: Format,
    mut sink: impl Write,
    options: &Options,
) -> Result<Written> {
    Job::run_with(format, scene, options, |job| match format.has(Feature::Video) {
        true => video::write_video(job, None, &mut sink),
        false => encode_job(job, &mut sink),
    })
}
