//! Video through ffmpeg, which gets finished YUV frames and only encodes them.

mod ffmpeg;
mod frames;
mod h264;
mod planes;
mod prores;
mod vp9;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;

use ffmpeg_sidecar::command::FfmpegCommand;

use self::ffmpeg::FfmpegProcess;
pub use self::frames::{VideoInfo, render_video_images};
use self::planes::{Converter, Sampling};
use super::atomic_file::StagingDirectory;
use crate::encode::frames::FrameRenderer;
use crate::encode::size_limit::{QualityLevel, QualityLevels};
use crate::encode::{Format, Job, Options, Written};
use crate::error::{Error, Result};
use crate::ordered::PipelineLimits;

/// An editor can cut a video at a key frame without encoding it again. They are no closer, since one
/// can be as large as all the changes between two.
const KEY_FRAME_SECONDS: f64 = 10.0;

struct Codec {
    name: &'static str,
    /// ffmpeg's names for its encoders, the best first.
    encoders: &'static [&'static str],
    sampling: Sampling,
    /// Adds the settings for an animation, an encoder and a quantizer offset.
    add_settings: fn(&mut FfmpegCommand, &FrameRenderer, &str, u32),
    /// Adjusts the planes of a frame of this size before it is sent.
    prepare_frame: fn(&mut [u8], [u32; 2]),
    /// Adjusts the finished file.
    repair_file: fn(&Path) -> io::Result<()>,
}

/// Quality levels for `--max-size`. The depth is added to the quantizer.
const QUALITY_LEVELS: QualityLevels = QualityLevels {
    levels: [
        QualityLevel { rate: 1.0, side: 1.0, depth: 0.0 },
        QualityLevel { rate: 1.0, side: 1.0, depth: 6.0 },
        QualityLevel { rate: 0.8, side: 0.85, depth: 9.0 },
        QualityLevel { rate: 0.67, side: 0.67, depth: 11.0 },
        QualityLevel { rate: 0.5, side: 0.5, depth: 12.0 },
        QualityLevel { rate: 0.45, side: 0.38, depth: 14.0 },
        QualityLevel { rate: 0.35, side: 0.26, depth: 16.0 },
        QualityLevel { rate: 0.2, side: 0.15, depth: 20.0 },
    ],
    describe_depth: |_, offset| format!("fine detail (quantiser up by {offset})"),
};

/// The codec of a video format, and ffmpeg's arguments for its container.
fn get_codec(format: Format) -> (&'static Codec, &'static [&'static str]) {
    match format {
        Format::Avi => (&h264::CODEC, &["-f", "avi"]),
        // Without `bitexact`, the file gets a random identifier and differs from run to run.
        Format::WebM => (&vp9::CODEC, &["-fflags", "+bitexact", "-f", "webm"]),
        Format::Mov => (&prores::CODEC, &["-movflags", "+write_colr", "-f", "mov"]),
        _ => (&h264::CODEC, &["-movflags", "+faststart", "-f", "mp4"]),
    }
}

/// Fails if ffmpeg cannot be started.
pub(super) fn check_program(options: &Options) -> Result<()> {
    ffmpeg::start_listing(options).map(drop)
}

/// Fails if ffmpeg has no encoder for `format`.
pub(super) fn check_encoder(format: Format, options: &Options) -> Result<()> {
    ffmpeg::list_encoders(options, get_codec(format).0).map(drop)
}

/// Writes the job's video to `path`, or into `stdout` if there is none.
pub(super) fn write_video(
    job: &Job,
    path: Option<&Path>,
    stdout: &mut dyn Write,
) -> Result<Written> {
    let (directory, mut attempt_indices) =
        (StagingDirectory::create(path, &job.options.inputs)?, 0..);
    let (codec, _) = get_codec(job.format);
    let (attempt, written) = QUALITY_LEVELS.select_quality(job, |renderer, quantizer_offset| {
        ffmpeg::try_encoders(job.options, codec, |encoder| {
            let index = attempt_indices.next().unwrap_or_default();
            let path = directory.get_staged_path(index);
            let byte_count = encode_video(renderer, job.format, encoder, quantizer_offset, &path)?;
            Ok((byte_count, (index, byte_count)))
        })
    })?;
    let (index, bytes) = attempt.output;
    (codec.repair_file)(&directory.get_staged_path(index)).map_err(|it| directory.to_error(it))?;
    job.options.cancel.check()?;
    directory.commit_file(index, stdout)?;
    Ok(Written { bytes, ..written })
}

/// Returns the size of the file at `path`.
fn encode_video(
    renderer: &FrameRenderer,
    format: Format,
    encoder: &str,
    quantizer_offset: u32,
    path: &Path,
) -> Result<u64> {
    let ((codec, container_arguments), options) = (get_codec(format), renderer.options);
    let converter = Converter::new(codec.sampling, renderer);
    let key_frame_interval = (KEY_FRAME_SECONDS * renderer.timeline.fps).floor().max(1.0);
    let mut url = OsString::from("file:");
    url.push(path);

    let mut command = ffmpeg::create_command(options);
    // Without this, a failed last write, as on a full disk, still ends with status 0.
    command.arg("-xerror");
    add_input(&mut command, renderer, converter.pixel_format());
    command.args(["-g", &key_frame_interval.to_string()]).codec_video(encoder);
    (codec.add_settings)(&mut command, renderer, encoder, quantizer_offset);
    command.args(container_arguments).output(url);
    let mut process = FfmpegProcess::spawn(command)?;

    let mut planes = vec![0; converter.picture_bytes()];
    let send_result = renderer.render_frames(
        choose_limits(options.threads(), planes.len()),
        || converter,
        |patches| {
            converter.apply(&patches, &mut planes);
            (codec.prepare_frame)(&mut planes, renderer.stage.size);
            process.stdin.write_all(&planes).map_err(|error| {
                Error::Encoding(format!("ffmpeg stopped reading before the last frame: {error}"))
            })
        },
    );
    options.cancel.check()?;
    // ffmpeg's own message says more than a broken pipe does.
    process.wait_for_output().and(send_result)?;
    path.metadata().ok().map(|it| it.len()).filter(|&length| length > 0).ok_or_else(|| {
        Error::Encoding(format!(
            "{} ended without writing a video",
            ffmpeg::get_program(options).display()
        ))
    })
}

/// Frames are rendered ahead, while the encoder works. Under a moving camera each takes `frame_bytes`.
fn choose_limits(thread_count: usize, frame_bytes: usize) -> PipelineLimits {
    const MAX_QUEUED_BYTES: usize = 50_000_000;
    const RUN_LENGTHS: [usize; 2] = [2, 8];
    let frame_count = MAX_QUEUED_BYTES / frame_bytes;
    // The encoder needs the other cores, and each further painter repaints at the start of each run.
    let painter_count = thread_count.div_ceil(2).min(frame_count / RUN_LENGTHS[0]).max(1);
    PipelineLimits {
        worker_count: if thread_count > 1 { painter_count } else { 0 },
        queued_item_count: 1,
        queued_result_count: (frame_count / (painter_count + 1))
            .clamp(RUN_LENGTHS[0], RUN_LENGTHS[1]),
    }
}

fn add_input(command: &mut FfmpegCommand, renderer: &FrameRenderer, pixel_format: &str) {
    // Given for the input too, or newer versions convert the frames to match the output's tags.
    let color_arguments =
        || "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc bt709".split(' ');
    let (timeline, [width, height]) = (&renderer.timeline, renderer.stage.size);
    command.format("rawvideo").pix_fmt(pixel_format).size(width, height).args(color_arguments());
    command.args(["-framerate", &timeline.fps.to_string()]).input("pipe:0").args(color_arguments());
    if timeline.held > 1 {
        // ffmpeg repeats the last frame, which saves sending it.
        command.args(["-vf", &format!("tpad=stop_mode=clone:stop={}", timeline.held - 1)]);
    }
    let thread_count = renderer.options.threads();
    if std::thread::available_parallelism().is_ok_and(|core_count| thread_count < core_count.get())
    {
        command.args(["-threads", &thread_count.to_string()]);
    }
}
