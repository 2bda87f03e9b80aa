//! Finds each pixel's colour in the palette.

use hashbrown::HashSet;

use super::palette::{KEEP, Palette, Rgb, rgb};
use crate::render::raster::{Pixel, touched};

/// In levels of a channel.
const BOX_SIDE: u8 = 4;
const BOXES_A_SIDE: usize = 256 / BOX_SIDE as usize;
const BOXES: usize = BOXES_A_SIDE.pow(3);

const RECENT_COUNT: usize = 4096;

/// Nearly equal colours share a box, and the answer for its middle.
pub(super) struct Matcher {
    terms: Terms,
    /// For each box, its index if that is known, or else `KEEP`.
    boxes: Box<[u8; BOXES]>,
    /// The boxes that hold several of the palette's colours. There each colour is looked up itself.
    crowded: HashSet<usize>,
    /// Recent pixels of those boxes with their indices, by a hash of the pixel.
    recent: Box<[(Pixel, u8); RECENT_COUNT]>,
}

fn box_of(pixel: Pixel) -> usize {
    let [red, green, blue] = rgb(pixel).map(|channel| usize::from(channel / BOX_SIDE));
    (red * BOXES_A_SIDE + green) * BOXES_A_SIDE + blue
}

/// Fibonacci hashing.
fn hash_pixel(pixel: Pixel) -> usize {
    (pixel.wrapping_mul(0x9e37_79b9) >> (Pixel::BITS - RECENT_COUNT.ilog2())) as usize
}

impl Matcher {
    pub fn new(palette: &Palette) -> Self {
        let mut boxes: Box<[u8; BOXES]> =
            touched(BOXES, KEEP).try_into().expect("it has that length");
        let mut crowded = HashSet::new();
        // A colour of the palette must come out exactly, so it has its box.
        for (&[red, green, blue], index) in palette.colors.iter().zip(1..=u8::MAX) {
            let place = box_of(Pixel::from_ne_bytes([red, green, blue, 0]));
            crowded.extend((std::mem::replace(&mut boxes[place], index) != KEEP).then_some(place));
        }
        crowded.iter().for_each(|&place| boxes[place] = KEEP);
        let terms = Terms::new(&palette.colors);
        Self {
            recent: Box::new([(0, nearest(&terms, [0; 3])); RECENT_COUNT]),
            terms,
            boxes,
            crowded,
        }
    }

    pub fn index_all(&mut self, pixels: &[Pixel], indices: &mut [u8]) {
        // Most of a picture is flat, and there one look-up serves a whole group.
        let ((groups, rest), (targets, rest_targets)) =
            (pixels.as_chunks::<8>(), indices.as_chunks_mut::<8>());
        for (group, target) in groups.iter().zip(targets) {
            if *group == [group[0]; 8] {
                *target = [self.index(group[0]); 8];
            } else {
                self.index_each(group, target);
            }
        }
        self.index_each(rest, rest_targets);
    }

    #[inline]
    fn index_each(&mut self, pixels: &[Pixel], indices: &mut [u8]) {
        pixels.iter().zip(indices).for_each(|(&pixel, index)| *index = self.index(pixel));
    }

    #[inline]
    fn index(&mut self, pixel: Pixel) -> u8 {
        match self.boxes[box_of(pixel)] {
            KEEP => match self.recent[hash_pixel(pixel)] {
                (recent, index) if recent == pixel => index,
                _ => self.search(pixel),
            },
            index => index,
        }
    }

    #[cold]
    fn search(&mut self, pixel: Pixel) -> u8 {
        let place = box_of(pixel);
        if self.crowded.contains(&place) {
            let index = nearest(&self.terms, rgb(pixel));
            self.recent[hash_pixel(pixel)] = (pixel, index);
            return index;
        }
        let middle = rgb(pixel).map(|channel| channel / BOX_SIDE * BOX_SIDE + BOX_SIDE / 2);
        self.boxes[place] = nearest(&self.terms, middle);
        self.boxes[place]
    }
}

/// The squared distance from a palette's colour `p` to a colour `c` is `p·p - 2 p·c + c·c`, and the
/// last term is the same for every `p`. The others are kept times 256, with the index in the low byte.
struct Terms {
    squares: Vec<i32>,
    factors: [Vec<i32>; 3],
}

impl Terms {
    fn new(colors: &[Rgb]) -> Self {
        let square = |color: &Rgb| color.iter().map(|&part| i32::from(part).pow(2)).sum::<i32>();
        Self {
            squares: colors
                .iter()
                .zip(1..)
                .map(|(color, index)| square(color) << 8 | index)
                .collect(),
            factors: [0, 1, 2]
                .map(|channel| colors.iter().map(|color| i32::from(color[channel]) << 9).collect()),
        }
    }
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn nearest(terms: &Terms, color: Rgb) -> u8 {
    let ([reds, greens, blues], [red, green, blue]) = (&terms.factors, color.map(i32::from));
    let products =
        reds.iter().zip(greens).zip(blues).map(|((r, g), b)| r * red + g * green + b * blue);
    terms
        .squares
        .iter()
        .zip(products)
        .fold(i32::MAX, |best, (square, product)| best.min(square - product)) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_palettes_own_colours_are_exact_and_any_other_is_near_the_best() {
        let mut random = fastrand::Rng::with_seed(4);
        let mut any = || [(); 3].map(|()| random.u8(..));
        let close = [[0, 0, 0], [1, 0, 0], [3, 3, 2], [255, 255, 254], [255; 3]];
        let colors: Vec<Rgb> = close.into_iter().chain((0..250).map(|_| any())).collect();
        let asked: Vec<Rgb> = (0..20_000).map(|_| any()).chain(colors.clone()).collect();
        let pixels =
            asked.iter().map(|&[red, green, blue]| Pixel::from_ne_bytes([red, green, blue, 255]));
        let mut indices = vec![KEEP; asked.len()];
        Matcher::new(&Palette { colors: colors.clone() })
            .index_all(&Vec::from_iter(pixels), &mut indices);
        for (wanted, index) in asked.iter().zip(indices) {
            let distance = |color: &Rgb| {
                (0..3)
                    .map(|part| f64::from(color[part].abs_diff(wanted[part])).powi(2))
                    .sum::<f64>()
                    .sqrt()
            };
            let least = colors.iter().map(distance).fold(f64::MAX, f64::min);
            // The way across its box, and back.
            let slack = if least == 0.0 { 0.0 } else { 2.0 * 3_f64.sqrt() * f64::from(BOX_SIDE) };
            assert!(distance(&colors[usize::from(index) - 1]) <= least + slack, "{wanted:?}");
        }
    }
}
