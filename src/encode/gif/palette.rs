//! One palette for a whole GIF, fitted to sample frames, with no dithering.

use std::collections::BTreeSet;
use std::convert::Infallible;
use std::ops::Range;

use hashbrown::HashMap;

use crate::encode::frames::FrameRenderer;
use crate::ordered::{PipelineLimits, run_pipeline};
use crate::render::raster::Pixel;
use crate::scene::Color;

/// The index of "as in the frame before". No colour has it.
pub(super) const KEEP: u8 = 0;
/// The index of the first colour, which is the background wherever that shows.
pub(super) const BACKGROUND: u8 = 1;

/// Pictures that are sampled, spread over the renderer.
const SAMPLES: usize = 12;
/// About this many rows of each are counted.
const SAMPLED_ROWS: usize = 360;

/// With fewer, the edges of text turn rough.
const FEWEST_COLORS: usize = 48;

pub(super) type Rgb = [u8; 3];

pub(super) struct Palette {
    pub colors: Vec<Rgb>,
}

impl Palette {
    /// At most `limit` colours, which must be under 256.
    pub fn fit(renderer: &FrameRenderer, limit: usize) -> Self {
        let mut counts = count_colors(renderer);
        let mut colors = Vec::new();
        for Color([red, green, blue, _]) in renderer.stage.theme_colors() {
            colors.extend(counts.remove(&[red, green, blue]).map(|_| [red, green, blue]));
        }
        // Some room is left for the edges of text. More cell colours than that are clustered too.
        let cells: BTreeSet<Rgb> = renderer
            .stage
            .cell_colors()
            .map(|Color([red, green, blue, _])| [red, green, blue])
            .collect();
        let are_few = cells.len() <= (limit - colors.len()) * 3 / 4;
        for color in cells.into_iter().filter(|color| !colors.contains(color)).collect::<Vec<_>>() {
            if are_few {
                counts.remove(&color);
                colors.push(color);
            } else {
                *counts.entry(color).or_default() += 1;
            }
        }
        let mut shades: Vec<(Rgb, u32)> = counts.into_iter().collect();
        let [width, height] = renderer.stage.size.map(f64::from);
        colors.extend(cluster(
            &mut shades,
            limit - colors.len(),
            width * height / row_stride(renderer) as f64,
        ));
        Self { colors }
    }

    /// The GIF's colour table.
    pub fn table(&self) -> Vec<u8> {
        // A viewer that paints the canvas in colour 0 then paints the background.
        self.colors.first().into_iter().chain(&self.colors).flatten().copied().collect()
    }

    /// The bits that an index needs, and that GIF asks for at least.
    pub fn bits(&self) -> u8 {
        (self.colors.len() + 1).next_power_of_two().ilog2().max(2) as u8
    }
}

pub(super) fn rgb(pixel: Pixel) -> Rgb {
    let [red, green, blue, _] = pixel.to_ne_bytes();
    [red, green, blue]
}

fn row_stride(renderer: &FrameRenderer) -> usize {
    (renderer.stage.size[1] as usize / SAMPLED_ROWS).max(1)
}

fn count_colors(renderer: &FrameRenderer) -> HashMap<Rgb, u32> {
    let steps = &renderer.timeline.steps;
    let last = steps.len() - 1;
    // An ending is short but has colours of its own, as a piece fades.
    let ending = [6, 12].map(|before| last.saturating_sub(before));
    let mut samples: Vec<f64> = (0..=SAMPLES)
        .map(|sample| last * sample / SAMPLES)
        .chain(ending)
        .map(|picture| steps[picture])
        .collect();
    samples.sort_by(f64::total_cmp);
    samples.dedup();
    // Each half has a thread, since the samples of a trail must be drawn one after another.
    let height = renderer.stage.size[1] as usize;
    let halves = [0..height / 2, height / 2..height];
    let worker = |rows, give: &dyn Fn(_) -> bool| _ = give(count_in(renderer, rows, &samples));
    let limits = PipelineLimits::new(renderer.options.threads().min(halves.len()), 1, 1);
    let mut all = HashMap::new();
    let Ok(()) = run_pipeline(
        halves.into_iter(),
        limits,
        || worker,
        |counts| {
            for (color, count) in std::mem::replace(&mut all, counts) {
                *all.entry(color).or_default() += count;
            }
            Ok::<_, Infallible>(())
        },
    );
    all
}

fn count_in(renderer: &FrameRenderer, rows: Range<usize>, samples: &[f64]) -> HashMap<Rgb, u32> {
    let (mut painter, mut counts) = (renderer.create_painter().within(rows), HashMap::new());
    for &step in samples {
        painter.paint(&renderer.stage.display(step));
        let areas = painter.changed().iter();
        for line in areas.flat_map(|area| area.lines(painter.width()).step_by(row_stride(renderer)))
        {
            for run in painter.pixels()[line].chunk_by(|one, two| one == two) {
                *counts.entry(rgb(run[0])).or_default() += run.len() as u32;
            }
        }
    }
    counts
}

/// Shades that will share one colour.
struct Cluster<'a> {
    shades: &'a mut [(Rgb, u32)],
    weight: f64,
    mean: [f64; 3],
    /// The weighted squared error along each channel.
    error: [f64; 3],
}

impl<'a> Cluster<'a> {
    fn new(shades: &'a mut [(Rgb, u32)]) -> Self {
        let (mut weight, mut sums, mut squares) = (0, [0_u64; 3], [0_u64; 3]);
        for &(color, count) in &*shades {
            weight += u64::from(count);
            for channel in 0..3 {
                sums[channel] += u64::from(count) * u64::from(color[channel]);
                squares[channel] += u64::from(count) * u64::from(color[channel]).pow(2);
            }
        }
        let mean = sums.map(|sum| sum as f64 / weight as f64);
        let error =
            [0, 1, 2].map(|channel| squares[channel] as f64 - sums[channel] as f64 * mean[channel]);
        Self { shades, weight: weight as f64, mean, error }
    }

    fn total_error(&self) -> f64 {
        self.error.iter().sum()
    }

    fn halves(self) -> [Self; 2] {
        let channel =
            (0..3).max_by(|&one, &two| self.error[one].total_cmp(&self.error[two])).unwrap_or(0);
        let mut below = 0;
        for index in 0..self.shades.len() {
            // Which side it is on can't be predicted, and a needless swap does no harm.
            let is_below = f64::from(self.shades[index].0[channel]) < self.mean[channel];
            self.shades.swap(index, below);
            below += usize::from(is_below);
        }
        let (low, high) = self.shades.split_at_mut(below.clamp(1, self.shades.len() - 1));
        [Self::new(low), Self::new(high)]
    }

    /// A flat area keeps its colour exactly.
    fn color(&self) -> Rgb {
        let flat = self.shades.iter().find(|shade| f64::from(shade.1) > self.weight / 2.0);
        flat.map_or(self.mean.map(|mean| mean.round() as u8), |shade| shade.0)
    }
}

/// Each colour makes the file larger, so the more there are, the more error is put up with: the mean
/// square for each channel, over all samples, as if they were one picture.
fn tolerated_error(colors: usize) -> f64 {
    if colors < FEWEST_COLORS { 0.0 } else { (colors as f64 / 74.0).powi(3) }
}

/// Halves the cluster with the most error, until that is small for a picture of so many `pixels` or
/// there are `limit`.
fn cluster(shades: &mut [(Rgb, u32)], limit: usize, pixels: f64) -> Vec<Rgb> {
    if shades.is_empty() {
        return Vec::new();
    }
    let mut clusters = vec![Cluster::new(shades)];
    while clusters.len() < limit
        && clusters.iter().map(Cluster::total_error).sum::<f64>()
            > 3.0 * pixels * tolerated_error(clusters.len())
    {
        let divisible = clusters.iter().enumerate().filter(|(_, cluster)| cluster.shades.len() > 1);
        let Some((worst, _)) =
            divisible.max_by(|one, two| one.1.total_error().total_cmp(&two.1.total_error()))
        else {
            break;
        };
        let halves = clusters.swap_remove(worst).halves();
        clusters.extend(halves);
    }
    clusters.iter().map(Cluster::color).collect()
}
