//! GIF: one palette, and after the first frame only what changed.

mod delta;
mod lzw;
mod matcher;
mod palette;

use std::io::{self, Write};

use self::delta::{Delta, idle_frame};
use self::palette::Palette;
use super::format::MAX_GIF_FPS;
use super::frames::FrameRenderer;
use super::job::Job;
use super::size_limit::{QualityLevel, QualityLevels};
use super::timeline::Timeline;
use super::{CountingWriter, Written};
use crate::error::{Error, Result};
use crate::ordered::PipelineLimits;

const MAX_COLOR_COUNT: u32 = 255;
/// In hundredths of a second.
const MIN_DELAY: u64 = (100.0 / MAX_GIF_FPS) as u64;
const FRAMES_PER_RUN: usize = 24;
/// A larger attempt for `--max-size` is only measured, and is encoded again if it is selected.
const MAX_ATTEMPT_BYTES: u64 = 32_000_000;

/// Quality levels for `--max-size`. The depth is the palette size.
const QUALITY_LEVELS: QualityLevels = QualityLevels {
    levels: [
        QualityLevel { rate: 1.0, side: 1.0, depth: 255.0 },
        QualityLevel { rate: 0.55, side: 0.95, depth: 96.0 },
        QualityLevel { rate: 0.46, side: 0.75, depth: 64.0 },
        QualityLevel { rate: 0.4, side: 0.56, depth: 52.0 },
        QualityLevel { rate: 0.34, side: 0.41, depth: 44.0 },
        QualityLevel { rate: 0.27, side: 0.31, depth: 32.0 },
        QualityLevel { rate: 0.2, side: 0.23, depth: 24.0 },
        QualityLevel { rate: 0.12, side: 0.15, depth: 16.0 },
    ],
    describe_depth: |full, reduced| format!("colours ({full} to {reduced})"),
};

pub(super) fn write_animation(job: &Job, sink: &mut dyn Write) -> Result<Written> {
    let (attempt, written) = QUALITY_LEVELS.select_quality(job, |renderer, color_count| {
        let Some(max_bytes) = job.get_max_bytes() else { return Ok((0, None)) };
        let capacity = max_bytes.min(MAX_ATTEMPT_BYTES) as usize;
        let mut buffer = CountingWriter::new(BoundedBuffer { bytes: Some(Vec::new()), capacity });
        encode_gif(renderer, color_count, &mut buffer)?;
        Ok((buffer.byte_count, buffer.inner.bytes))
    })?;
    match attempt.output {
        Some(bytes) => sink.write_all(&bytes).map_err(Error::from_write)?,
        None => encode_gif(&attempt.renderer, attempt.depth, sink)?,
    }
    Ok(written)
}

pub(super) fn write_still(job: &Job, sink: &mut dyn Write) -> Result<Written> {
    let fps = job.get_fps().min(MAX_GIF_FPS);
    let timeline = Timeline { steps: vec![job.get_still_step()?], held: 1, fps };
    encode_gif(&FrameRenderer::new(job, job.size, timeline), MAX_COLOR_COUNT, sink)?;
    Ok(job.describe_image())
}

fn to_error(error: gif::EncodingError) -> Error {
    Error::from_write(match error {
        gif::EncodingError::Io(source) => source,
        other => io::Error::other(other),
    })
}

fn encode_gif(renderer: &FrameRenderer, color_count: u32, sink: &mut dyn Write) -> Result<()> {
    let (timeline, [width, height]) = (&renderer.timeline, renderer.stage.size);
    let palette = Palette::fit(renderer, color_count as usize);
    let mut encoder =
        gif::Encoder::new(sink, width as u16, height as u16, &palette.table()).map_err(to_error)?;
    if !renderer.options.once && timeline.frames() > 1 {
        encoder.set_repeat(gif::Repeat::Infinite).map_err(to_error)?;
    }
    // Rounding the running total, and not each delay, keeps the duration exact.
    let get_time = |frame_index: usize| (frame_index as f64 * 100.0 / timeline.fps).round() as u64;
    let mut writer = GifFrameWriter { encoder, pending_frame: None, time: 0 };
    let mut frame_indices = 0..;
    renderer.render_frames(
        // Two runs are queued, since one under a moving camera takes as long as several others.
        PipelineLimits::new(renderer.options.threads(), 2, FRAMES_PER_RUN),
        || Delta::new(&palette, renderer.stage.size),
        |frame| {
            let time = frame_indices.next().map_or(0, get_time);
            frame.map_or(Ok(()), |frame| writer.push_frame(Some(frame), time))
        },
    )?;
    let end_time = get_time(timeline.frames());
    if timeline.held > 1 {
        // Some viewers ignore the last frame's delay, so the hold must not be on it.
        writer.push_frame(Some(idle_frame()), end_time - MIN_DELAY)?;
    }
    writer.push_frame(None, end_time)?;
    writer.encoder.into_inner().map(drop).map_err(to_error)
}

/// Holds each frame back until its delay is known.
struct GifFrameWriter<W: Write> {
    encoder: gif::Encoder<W>,
    pending_frame: Option<gif::Frame<'static>>,
    /// When the pending frame starts, in hundredths of a second.
    time: u64,
}

impl<W: Write> GifFrameWriter<W> {
    /// Ends the pending frame at `time`, when `next` starts.
    fn push_frame(&mut self, next: Option<gif::Frame<'static>>, time: u64) -> Result<()> {
        while let Some(mut frame) = self.pending_frame.take() {
            frame.delay = u16::try_from(time - self.time).unwrap_or(u16::MAX / 2);
            self.encoder.write_lzw_pre_encoded_frame(&frame).map_err(to_error)?;
            self.time += u64::from(frame.delay);
            self.pending_frame = (self.time < time).then(idle_frame);
        }
        self.pending_frame = next;
        Ok(())
    }
}

/// Keeps what is written to it, or nothing if that exceeds `capacity`.
struct BoundedBuffer {
    bytes: Option<Vec<u8>>,
    capacity: usize,
}

impl Write for BoundedBuffer {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        self.bytes.take_if(|bytes| bytes.len() + more.len() > self.capacity);
        self.bytes.iter_mut().for_each(|bytes| bytes.extend_from_slice(more));
        Ok(more.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
