//! Finds the best quality at which an animation fits [`super::Options::max_size`].
//!
//! One number, the reduction, interpolates between quality levels that first lower what is least
//! visible. A few real encodings find the smallest reduction that fits.

use super::Written;
use super::frames::FrameRenderer;
use super::job::Job;
use crate::error::{Error, Result};
use crate::scene::Blend;

/// An animation is not reduced below this height or width, nor below this frame rate.
const MIN_SIDE_PIXELS: f64 = 160.0;
const MIN_FPS: f64 = 3.0;
/// Each attempt targets this share of the limit, since a file above the limit costs another attempt.
const TARGET_SHARE: f64 = 0.92;
/// A file with this share of the limit is not worth another attempt.
const ACCEPTED_SHARE: f64 = 0.8;
/// After this many attempts, any file that fits is accepted.
const DEFAULT_ATTEMPT_COUNT: usize = 4;
/// Each attempt raises the reduction by at least this much.
const MIN_REDUCTION_STEP: f64 = 0.05;
/// The size is assumed to halve at least this often for each level.
const MIN_HALVINGS_PER_LEVEL: f64 = 0.25;

/// The settings at one reduction. Each level gives roughly half the bytes of the previous one.
#[derive(Clone, Copy)]
pub(crate) struct QualityLevel {
    /// The share of the frame rate.
    pub rate: f64,
    /// The share of the width and of the height.
    pub side: f64,
    /// The format's own measure of quality, such as the palette size.
    pub depth: f64,
}

/// The quality levels of a format.
pub(crate) struct QualityLevels {
    /// The first is the full quality.
    pub levels: [QualityLevel; 8],
    /// Describes the change from the first depth to the second.
    pub describe_depth: fn(u32, u32) -> String,
}

/// One encoding of an animation.
pub(crate) struct Attempt<'a, T> {
    pub renderer: FrameRenderer<'a>,
    pub depth: u32,
    pub output: T,
}

impl QualityLevels {
    fn get_max_reduction(&self) -> f64 {
        (self.levels.len() - 1) as f64
    }

    fn interpolate_level(&self, reduction: f64) -> QualityLevel {
        let index = (reduction as usize).min(self.levels.len() - 2);
        let (one, two, share) =
            (self.levels[index], self.levels[index + 1], reduction - index as f64);
        QualityLevel {
            rate: one.rate.blend(two.rate, share),
            side: one.side.blend(two.side, share),
            depth: one.depth.blend(two.depth, share),
        }
    }

    /// Returns the best attempt that fits the job's size limit, or without a limit the first.
    /// `encode` takes a renderer and a depth, and returns the size in bytes and its output.
    pub fn select_quality<'a, T>(
        &self,
        job: &Job<'a>,
        mut encode: impl FnMut(&FrameRenderer, u32) -> Result<(u64, T)>,
    ) -> Result<(Attempt<'a, T>, Written)> {
        let (timeline, max_bytes) =
            (job.create_timeline()?, job.get_max_bytes().unwrap_or(u64::MAX));
        let attempt = search_reduction(max_bytes, self.get_max_reduction(), |reduction| {
            let level = self.interpolate_level(reduction);
            let fps = (timeline.fps * level.rate).round().max(MIN_FPS).min(timeline.fps);
            let timeline = timeline.resampled(if reduction > 0.0 { fps } else { timeline.fps });
            let renderer = FrameRenderer::new(job, scale_size(job.size, level.side), timeline);
            let depth = level.depth.round() as u32;
            let (byte_count, output) = encode(&renderer, depth)?;
            Ok((byte_count, Attempt { renderer, depth, output }))
        })?;

        let (size, fps) = (attempt.renderer.stage.size, attempt.renderer.timeline.fps);
        let (full_fps, full_depth) = (timeline.fps, self.levels[0].depth as u32);
        let ([width, height], [full_width, full_height]) = (size, job.size);
        let losses = [
            (fps < full_fps).then(|| format!("frames ({full_fps} to {fps:.0} a second)")),
            (attempt.depth != full_depth).then(|| (self.describe_depth)(full_depth, attempt.depth)),
            (size != job.size)
                .then(|| format!("pixels ({full_width}x{full_height} to {width}x{height})")),
        ];
        let losses = losses.into_iter().flatten().collect();
        let seconds = Some(timeline.seconds());
        Ok((attempt, Written { pixels: Some(size), seconds, losses, ..Written::default() }))
    }
}

/// `size` times `scale`, with even sides of at least [`MIN_SIDE_PIXELS`], and never larger.
fn scale_size(size: [u32; 2], scale: f64) -> [u32; 2] {
    let scale = scale.max(MIN_SIDE_PIXELS / f64::from(size[0].min(size[1])));
    let scale_side = |side: u32| 2 * (f64::from(side) * scale / 2.0).round() as u32;
    if scale < 1.0 { size.map(scale_side) } else { size }
}

/// The size of an animation at one reduction.
#[derive(Clone, Copy)]
struct Measurement {
    reduction: f64,
    byte_count: u64,
}

impl Measurement {
    /// How often the size halves for each level between this measurement and `smaller`.
    fn measure_slope(self, smaller: Self) -> f64 {
        (self.byte_count as f64 / smaller.byte_count as f64).log2()
            / (smaller.reduction - self.reduction)
    }
}

/// The output of `encode` at about the smallest reduction that fits `max_bytes`. The logarithm of the
/// size falls about linearly with the reduction, so this uses the secant method.
fn search_reduction<T>(
    max_bytes: u64,
    max_reduction: f64,
    mut encode: impl FnMut(f64) -> Result<(u64, T)>,
) -> Result<T> {
    let (mut min_byte_count, output) = encode(0.0)?;
    if min_byte_count <= max_bytes {
        return Ok(output);
    }
    let mut too_large = Measurement { reduction: 0.0, byte_count: min_byte_count };
    let (mut best, mut slope) = (None::<(Measurement, T)>, 1.0);
    for attempt_count in 2.. {
        slope = best.as_ref().map_or(slope, |&(fitting, _)| too_large.measure_slope(fitting));
        let halvings = (too_large.byte_count as f64 / (TARGET_SHARE * max_bytes as f64)).log2();
        let reduction =
            (too_large.reduction + (halvings / slope).max(MIN_REDUCTION_STEP)).min(max_reduction);
        let (byte_count, output) = encode(reduction)?;
        let measurement = Measurement { reduction, byte_count };
        min_byte_count = min_byte_count.min(byte_count);
        if byte_count <= max_bytes {
            best = Some((measurement, output));
        } else {
            slope = too_large.measure_slope(measurement).max(MIN_HALVINGS_PER_LEVEL);
            too_large = measurement;
        }
        let is_accepted = |(fitting, _): &mut (Measurement, T)| {
            fitting.byte_count as f64 >= ACCEPTED_SHARE * max_bytes as f64
                || attempt_count >= DEFAULT_ATTEMPT_COUNT
                || fitting.reduction <= too_large.reduction
        };
        if let Some((_, output)) = best.take_if(is_accepted) {
            return Ok(output);
        }
        if best.is_none() && reduction == max_reduction {
            break;
        }
    }
    Err(Error::TooLarge { cap: max_bytes, smallest: min_byte_count })
}
