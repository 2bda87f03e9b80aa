//! Pixels and their blending.

use bytemuck::cast;
use wide::{u8x16, u16x8};

use crate::scene::Color;

/// Premultiplied red, green, blue and alpha, in that order in memory.
pub(crate) type Pixel = u32;

/// A buffer that has really been written. Untouched zeros that are read before they are written
/// fault twice, and the second fault interrupts every other core.
pub(crate) fn touched<T: Clone>(length: usize, value: T) -> Vec<T> {
    let mut buffer = std::hint::black_box(Vec::with_capacity(length));
    buffer.resize(length, value);
    buffer
}

pub(super) fn premultiplied(Color([red, green, blue, alpha]): Color, opacity: f64) -> Pixel {
    faded(Pixel::from_ne_bytes([red, green, blue, 255]), (f64::from(alpha) * opacity + 0.5) as u8)
}

/// Multiplies every channel by `share / 255`, two at a time, so that a loop fills vector registers.
#[inline]
pub(super) fn faded(pixel: Pixel, share: u8) -> Pixel {
    const LOW_BYTES: u32 = 0x00ff_00ff;
    let scaled = |pair: u32| {
        let product = (pair & LOW_BYTES) * u32::from(share) + 0x0080_0080;
        ((product + ((product >> 8) & LOW_BYTES)) >> 8) & LOW_BYTES
    };
    scaled(pixel) | scaled(pixel >> 8) << 8
}

#[inline]
pub(super) fn alpha(pixel: Pixel) -> u8 {
    (Pixel::from_le(pixel) >> 24) as u8
}

#[inline]
pub(super) fn over(top: Pixel, below: Pixel) -> Pixel {
    top + faded(below, 255 - alpha(top))
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
pub(super) fn lay_over(tops: &[Pixel], line: &mut [Pixel]) {
    line.iter_mut().zip(tops).for_each(|(below, &top)| *below = over(top, *below));
}

/// A colour that is laid on pixel by pixel, with another share of each.
#[derive(Clone, Copy)]
pub(super) struct Brush {
    opaque: u16x8,
    /// Times a share of 255, this is the colour's weight of 256, with 16 more bits.
    strength: u32,
}

impl Brush {
    pub fn new(Color([red, green, blue, alpha]): Color, opacity: f64) -> Self {
        const FULL: f64 = 256.0 * 65536.0 / 255.0;
        Self {
            opaque: widened([Pixel::from_ne_bytes([red, green, blue, 255]); 2]),
            strength: ((f64::from(alpha) / 255.0 * opacity).min(1.0) * FULL) as u32,
        }
    }

    /// Covers `share / 255` of each pixel. Two fill a vector register, and take no longer than one.
    #[inline]
    pub fn dab(self, shares: [u8; 2], pixels: [Pixel; 2]) -> [Pixel; 2] {
        const EACH_CHANNEL: u64 = 0x0001_0001_0001_0001;
        let weight = |share: u8| (self.strength * u32::from(share) + 0x8000) >> 16;
        let weights: u16x8 = cast(shares.map(|share| u64::from(weight(share)) * EACH_CHANNEL));
        let mixed = self.opaque * weights + widened(pixels) * (256 - weights) + 128;
        let channels = cast(mixed >> 8_u32);
        cast::<_, [[Pixel; 2]; 2]>(u8x16::narrow_i16x8(channels, channels))[0]
    }
}

/// Gives each channel 16 bits.
#[inline]
fn widened(pixels: [Pixel; 2]) -> u16x8 {
    u16x8::from_u8x16_low(cast([pixels, [0; 2]]))
}

/// Its colour at full strength, and its alpha. One that is wholly clear is black.
#[inline]
pub(crate) fn straight(pixel: Pixel) -> [u8; 4] {
    let [red, green, blue, alpha] = pixel.to_ne_bytes();
    if matches!(alpha, 0 | 255) {
        return [red, green, blue, alpha];
    }
    let full =
        |channel: u8| ((u32::from(channel) * 255 + u32::from(alpha) / 2) / u32::from(alpha)) as u8;
    [full(red), full(green), full(blue), alpha]
}
