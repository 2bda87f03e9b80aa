//! One still image as a PNG.

use std::io::Write;

use super::Written;
use super::job::Job;
use crate::error::{Error, Result};
use crate::render::raster::Painter;

pub(super) fn write_still(job: &Job, sink: &mut dyn Write) -> Result<Written> {
    let stage = job.create_stage();
    let mut painter = Painter::new(job.size, job.get_background());
    painter.paint(&stage.display(job.get_still_step()?));
    let png = painter.bitmap().png(|_| Ok(()));
    png.and_then(|bytes| sink.write_all(&bytes)).map_err(Error::from_write)?;
    Ok(job.describe_image())
}
