//! Frames as planes of BT.709 YUV, and of alpha where there is no background. Only what changed is
//! converted.

use crate::encode::frames::{FrameEncoder, FrameRenderer};
use crate::render::raster::{Area, Painter, Pixel, straight};
use crate::scene::Color;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sampling {
    /// 4:2:0 in 8 bits: one colour for four pixels.
    Quartered,
    /// 4:4:4 in 10 bits.
    Whole,
}

/// The changed areas of a frame: for each, the samples of one plane after another.
pub(super) struct Patches {
    areas: Vec<Area>,
    samples: Vec<u8>,
}

#[derive(Clone, Copy)]
pub(super) struct Converter {
    sampling: Sampling,
    /// With alpha: the colour of clear pixels that are far from any other.
    clear: Option<Color>,
    size: [usize; 2],
}

impl Converter {
    pub fn new(sampling: Sampling, renderer: &FrameRenderer) -> Self {
        let clear = renderer.background.is_none().then_some(renderer.stage.scene.theme.background);
        Self { sampling, clear, size: renderer.stage.size.map(|side| side as usize) }
    }

    pub fn pixel_format(self) -> &'static str {
        match (self.sampling, self.clear) {
            (Sampling::Quartered, None) => "yuv420p",
            (Sampling::Quartered, Some(_)) => "yuva420p",
            (Sampling::Whole, None) => "yuv444p10le",
            (Sampling::Whole, Some(_)) => "yuva444p10le",
        }
    }

    /// For each plane, the part of it that holds `area`, in bytes across and rows down.
    fn planes(self, area: &Area) -> impl Iterator<Item = Area> {
        let planes = [false, true, true].into_iter().chain(self.clear.map(|_| false));
        planes.map(move |is_color| {
            let [across, down] = match self.sampling {
                Sampling::Whole => [4, 2],
                Sampling::Quartered if is_color => [1, 1],
                Sampling::Quartered => [2, 2],
            };
            let Area { columns, rows } = area;
            Area {
                columns: columns.start * across / 2..columns.end * across / 2,
                rows: rows.start * down / 2..rows.end * down / 2,
            }
        })
    }

    fn bytes(self, area: &Area) -> usize {
        self.planes(area).map(|plane| plane.columns.len() * plane.rows.len()).sum()
    }

    fn whole(self) -> Area {
        Area { columns: 0..self.size[0], rows: 0..self.size[1] }
    }

    pub fn picture_bytes(self) -> usize {
        self.bytes(&self.whole())
    }

    pub fn apply(self, patches: &Patches, picture: &mut [u8]) {
        let (mut samples, whole) = (patches.samples.as_slice(), self.whole());
        for area in &patches.areas {
            let mut start = 0;
            for (part, plane) in self.planes(area).zip(self.planes(&whole)) {
                for line in part.lines(plane.columns.end) {
                    let (row, rest) = samples.split_at(line.len());
                    picture[start..][line].copy_from_slice(row);
                    samples = rest;
                }
                start += plane.columns.end * plane.rows.end;
            }
        }
    }

    /// Straight colours. A clear pixel takes that of its neighbours, since a codec or a player that
    /// blends it with them would else draw a dark fringe.
    fn unblended(self, painter: &Painter, area: &Area, clear: Color, colors: &mut Vec<[u8; 4]>) {
        const REACH: usize = 2;
        let ([width, height], pixels) = (self.size, painter.pixels());
        let Color([red, green, blue, _]) = clear;
        let around = |at: usize, end: usize| at.saturating_sub(REACH)..end.min(at + REACH + 1);
        let mut sums = Vec::new();
        for y in area.rows.clone() {
            // For each column, the sum of its pixels near this row. They are weighted by their alpha already.
            let columns =
                around(area.columns.start, width).start..around(area.columns.end - 1, width).end;
            sums.clear();
            sums.resize(columns.len(), 0_u64);
            for row in around(y, height) {
                let line = &pixels[row * width..][columns.clone()];
                sums.iter_mut().zip(line).for_each(|(sum, &pixel)| *sum += spread(pixel));
            }
            colors.extend(area.columns.clone().map(|x| match pixels[y * width + x] {
                0 => match around(x, width).map(|column| sums[column - columns.start]).sum::<u64>()
                {
                    0 => [red, green, blue, 0],
                    sum => [0, 1, 2, 3].map(|channel| {
                        if channel == 3 {
                            0
                        } else {
                            (255 * (sum >> (16 * channel) & 0xffff) / (sum >> 48)) as u8
                        }
                    }),
                },
                pixel => straight(pixel),
            }));
        }
    }
}

/// Its channels at 16 bits each, so that one sum adds all four.
fn spread(pixel: Pixel) -> u64 {
    let [red, green, blue, alpha] = pixel.to_ne_bytes().map(u64::from);
    red | green << 16 | blue << 32 | alpha << 48
}

impl FrameEncoder for Converter {
    type Output = Patches;

    fn encode_frame(&mut self, painter: &Painter) -> Patches {
        let areas = painter.changed().to_vec();
        let mut samples = vec![0; areas.iter().map(|area| self.bytes(area)).sum()];
        let (mut rest, mut colors) = (samples.as_mut_slice(), Vec::new());
        for area in &areas {
            colors.clear();
            match self.clear {
                Some(clear) => self.unblended(painter, area, clear, &mut colors),
                None => area.lines(painter.width()).for_each(|line| {
                    colors.extend_from_slice(bytemuck::cast_slice(&painter.pixels()[line]))
                }),
            }
            let own = rest.split_off_mut(..self.bytes(area)).expect("sized for these areas");
            match self.sampling {
                Sampling::Quartered => fill_quartered(&colors, area.columns.len(), own),
                Sampling::Whole => fill_whole(&colors, own),
            }
        }
        Patches { areas, samples }
    }
}

/// For Y, U and V in 8 bits: the value of black, and what full red, green and blue add. These are
/// BT.709's weights, times the 219 steps of Y and the 224 of U and V.
const PLANES: [(f32, [f32; 3]); 3] = [
    (16.0, [46.559, 156.629, 15.812]),
    (128.0, [-25.664, -86.336, 112.0]),
    (128.0, [112.0, -101.730, -10.270]),
];

/// One plane's formula in fixed point.
#[derive(Clone, Copy)]
struct Formula {
    base: i32,
    weights: [i32; 3],
}

impl Formula {
    /// The result is `output_scale` times that of 8 bits, for channels that go up to `max_channel`.
    fn new(plane: usize, max_channel: f32, output_scale: f32) -> Self {
        let ((black, weights), scale) = (PLANES[plane], output_scale * 65536.0);
        Self {
            base: (black * scale) as i32 + 32768,
            weights: weights.map(|it| (it * scale / max_channel).round() as i32),
        }
    }

    #[inline(always)]
    fn compute_sample(self, [red, green, blue]: [u32; 3]) -> i32 {
        let [red_weight, green_weight, blue_weight] = self.weights;
        (self.base
            + red_weight * red as i32
            + green_weight * green as i32
            + blue_weight * blue as i32)
            >> 16
    }
}

#[inline(always)]
fn split_channels(color: [u8; 4]) -> [u32; 3] {
    let bits = u32::from_le_bytes(color);
    [bits & 255, bits >> 8 & 255, bits >> 16 & 255]
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn fill_quartered(colors: &[[u8; 4]], width: usize, samples: &mut [u8]) {
    let (y_plane, rest) = samples.split_at_mut(colors.len());
    let (u_plane, rest) = rest.split_at_mut(colors.len() / 4);
    let (v_plane, alpha_plane) = rest.split_at_mut(colors.len() / 4);
    let [y_formula, u_formula, v_formula] =
        [(0, 255.0), (1, 1020.0), (2, 1020.0)].map(|(plane, max)| Formula::new(plane, max, 1.0));
    for (sample, &color) in y_plane.iter_mut().zip(colors) {
        *sample = y_formula.compute_sample(split_channels(color)) as u8;
    }
    let chroma_rows = u_plane.chunks_exact_mut(width / 2).zip(v_plane.chunks_exact_mut(width / 2));
    for ((u_row, v_row), rows) in chroma_rows.zip(colors.chunks_exact(2 * width)) {
        let (upper, lower) = rows.split_at(width);
        let blocks = upper.as_chunks::<2>().0.iter().zip(lower.as_chunks::<2>().0);
        for ((u_sample, v_sample), (upper, lower)) in u_row.iter_mut().zip(v_row).zip(blocks) {
            // The four pixels are added two channels at a time.
            let pixels = [upper[0], upper[1], lower[0], lower[1]].map(u32::from_le_bytes);
            let [even, odd] =
                [0, 8].map(|shift| pixels.iter().map(|it| it >> shift & 0x00ff_00ff).sum::<u32>());
            let sums = [even & 0xffff, odd & 0xffff, even >> 16];
            (*u_sample, *v_sample) =
                (u_formula.compute_sample(sums) as u8, v_formula.compute_sample(sums) as u8);
        }
    }
    alpha_plane.iter_mut().zip(colors).for_each(|(sample, color)| *sample = color[3]);
}

fn fill_whole(colors: &[[u8; 4]], samples: &mut [u8]) {
    let mut planes = samples.as_chunks_mut::<2>().0.chunks_mut(colors.len());
    for (index, plane) in planes.by_ref().take(PLANES.len()).enumerate() {
        let formula = Formula::new(index, 255.0, 4.0);
        for (sample, &color) in plane.iter_mut().zip(colors) {
            *sample = (formula.compute_sample(split_channels(color)) as u16).to_le_bytes();
        }
    }
    for (sample, color) in planes.flatten().zip(colors) {
        *sample = (((u32::from(color[3]) * 1023 + 127) / 255) as u16).to_le_bytes();
    }
}
