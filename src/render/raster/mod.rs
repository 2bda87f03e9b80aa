//! A display list as pixels.

mod bitmap;
mod cells;
mod coverage;
mod damage;
mod lines;
mod painter;
mod pixel;
mod stamps;

pub(crate) use bitmap::Bitmap;
pub(crate) use coverage::run_length;
pub(crate) use damage::Area;
pub(crate) use painter::Painter;
pub(crate) use pixel::{Pixel, straight, touched};
