//! Renders the frames of an animation on all cores, and passes them on in order.

use std::ops::Range;

use super::job::Job;
use super::options::Options;
use super::timeline::Timeline;
use crate::error::Result;
use crate::ordered::{PipelineLimits, run_pipeline};
use crate::render::raster::Painter;
use crate::scene::Color;
use crate::stage::Stage;

/// The memory of all painters together: at most the first figure up to 1080p. Larger frames get as
/// many painters as 1080p does, while those fit in the second.
const PAINTER_MEMORY_BYTES: [usize; 2] = [150_000_000, 450_000_000];
const PAINTER_COUNT_AT_1080P: usize = 6;
/// A frame, a trail's layer, and an encoder's own buffers and queued frames.
const BYTES_PER_PIXEL: usize = 12;

/// Converts painted frames to what a format stores. Each thread has its own.
pub(crate) trait FrameEncoder {
    type Output: Send;

    /// Takes the frame before the next one to encode, which another thread encodes.
    fn skip_frame(&mut self, _painter: &Painter) {}

    fn encode_frame(&mut self, painter: &Painter) -> Self::Output;
}

pub(crate) struct FrameRenderer<'a> {
    pub stage: Stage<'a>,
    pub options: &'a Options,
    pub timeline: Timeline,
    pub background: Option<Color>,
}

impl<'a> FrameRenderer<'a> {
    pub fn new(job: &Job<'a>, size: [u32; 2], timeline: Timeline) -> Self {
        let (stage, background) = (job.checked.stage(size), job.get_background());
        Self { stage, options: job.options, timeline, background }
    }

    pub fn create_painter(&self) -> Painter<'_> {
        Painter::new(self.stage.size, self.background)
    }

    /// Passes each frame of the timeline to `consume`, encoded. An item of `limits` is a run of
    /// `queued_result_count` frames: longer runs repaint less at their start, and queue more frames.
    pub fn render_frames<E: FrameEncoder>(
        &self,
        mut limits: PipelineLimits,
        create_encoder: impl Fn() -> E + Sync,
        mut consume: impl FnMut(E::Output) -> Result<()>,
    ) -> Result<()> {
        let (steps, [width, height]) = (&self.timeline.steps, self.stage.size);
        let painter_bytes = BYTES_PER_PIXEL * width as usize * height as usize;
        let total_bytes = painter_bytes
            .saturating_mul(PAINTER_COUNT_AT_1080P)
            .clamp(PAINTER_MEMORY_BYTES[0], PAINTER_MEMORY_BYTES[1]);
        limits.worker_count = limits.worker_count.min(total_bytes / painter_bytes);
        let run_length = limits.queued_result_count;
        let starts = (0..steps.len()).step_by(run_length);
        let runs = starts.map(|start| start..steps.len().min(start + run_length));
        let create_worker = || {
            let (mut painter, mut encoder) = (self.create_painter(), create_encoder());
            let mut next_index = 0;
            move |mut indices: Range<usize>, emit: &dyn Fn(E::Output) -> bool| {
                if indices.start != std::mem::replace(&mut next_index, indices.end) {
                    painter.paint(&self.stage.display(steps[indices.start - 1]));
                    encoder.skip_frame(&painter);
                }
                indices.all(|index| {
                    painter.paint(&self.stage.display(steps[index]));
                    emit(encoder.encode_frame(&painter))
                });
            }
        };
        let mut done_count = 0;
        run_pipeline(runs, limits, create_worker, |frame| {
            self.options.cancel.check()?;
            done_count += 1;
            if let Some(progress) = &self.options.progress {
                progress.0(done_count, steps.len());
            }
            consume(frame)
        })
    }
}
