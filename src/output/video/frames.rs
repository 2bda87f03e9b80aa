//! The frames of a video, for a host that has its own encoder.

use std::ops::Range;

use serde::Serialize;

use super::planes::{Converter, Sampling};
use crate::encode::frames::FrameRenderer;
use crate::encode::{Format, Job, Options};
use crate::error::Result;
use crate::ordered::PipelineLimits;
use crate::scene::Scene;

/// The size and the timing of a video.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct VideoInfo {
    /// Width and height in pixels.
    pub size: [u32; 2],
    /// Frames per second.
    pub fps: f64,
    /// The number of different images.
    pub image_count: usize,
    /// The number of frames. Those past the last image repeat it.
    pub frame_count: usize,
}

/// Passes the images of the MP4 of `scene` that lie in `indices` to `consume`, as 8-bit 4:2:0 planes
/// in limited-range BT.709.
pub fn render_video_images(
    scene: &Scene,
    options: &Options,
    indices: Range<usize>,
    mut consume: impl FnMut(&[u8]),
) -> Result<VideoInfo> {
    let mut info = VideoInfo::default();
    Job::run_with(Format::Mp4, scene, options, |job| {
        let mut timeline = job.create_timeline()?;
        let (image_count, frame_count) = (timeline.steps.len(), timeline.frames());
        info = VideoInfo { size: job.size, fps: timeline.fps, image_count, frame_count };
        timeline.steps = timeline.steps.into_iter().take(indices.end).skip(indices.start).collect();
        let renderer = FrameRenderer::new(job, job.size, timeline);
        let converter = Converter::new(Sampling::Quartered, &renderer);
        let mut planes = vec![0; converter.picture_bytes()];
        renderer.render_frames(
            PipelineLimits::new(1, 1, 1),
            || converter,
            |patches| {
                converter.apply(&patches, &mut planes);
                consume(&planes);
                Ok(())
            },
        )?;
        Ok(job.describe_image())
    })?;
    Ok(info)
}
