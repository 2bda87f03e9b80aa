//! Pixels that stand alone, and their form as a PNG.

use std::io;

use image::{ImageBuffer, Rgba, imageops};

use super::{Pixel, straight};

#[derive(Clone, Copy)]
pub(crate) struct Bitmap<Pixels> {
    pub pixels: Pixels,
    pub size: [u32; 2],
    pub has_alpha: bool,
}

impl Bitmap<Vec<Pixel>> {
    /// This bitmap in about so many pixels, and in five bits a channel, which compress far better.
    pub fn coarse(&self, pixels: f64) -> Self {
        let [width, height] = self.size;
        let full =
            ImageBuffer::<Rgba<u8>, _>::from_raw(width, height, bytemuck::cast_slice(&self.pixels))
                .expect("a bitmap has its size");
        let share = (pixels / self.pixels.len() as f64).sqrt().min(1.0);
        let size = self.size.map(|side| (f64::from(side) * share).ceil().max(1.0) as u32);
        let small = imageops::thumbnail(&full, size[0], size[1]);
        let pixels =
            small.pixels().map(|pixel| Pixel::from_ne_bytes(pixel.0) & 0xf8f8_f8f8).collect();
        Self { pixels, size, ..*self }
    }
}

impl<Pixels: AsRef<[Pixel]>> Bitmap<Pixels> {
    /// `adjust` may change the encoder's settings, or add chunks.
    pub fn png(
        &self,
        adjust: impl FnOnce(&mut png::Encoder<&mut Vec<u8>>) -> Result<(), png::EncodingError>,
    ) -> io::Result<Vec<u8>> {
        let pixels = self.pixels.as_ref().iter().copied();
        let (samples, color) = if self.has_alpha {
            (pixels.map(straight).collect::<Vec<_>>().into_flattened(), png::ColorType::Rgba)
        } else {
            let opaque = |[red, green, blue, _]: [u8; 4]| [red, green, blue];
            (
                pixels.map(Pixel::to_ne_bytes).map(opaque).collect::<Vec<_>>().into_flattened(),
                png::ColorType::Rgb,
            )
        };
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.size[0], self.size[1]);
        encoder.set_color(color);
        encoder.set_deflate_compression(png::DeflateCompression::Level(4));
        adjust(&mut encoder)?;
        encoder.set_filter(png::Filter::Up);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&samples).and_then(|()| writer.finish())?;
        Ok(file)
    }
}
