//! One picture as a PDF, or a sheet as pages to print.

use std::io::Write;

use super::Written;
use super::job::Job;
use crate::error::{Error, Result};
use crate::render::pdf::Pdf;
use crate::scene::Scene;
use crate::stage::Checked;

/// A pixel is 1/96 inch, as in CSS, and a point 1/72.
const POINTS_A_PIXEL: f64 = 0.75;
/// In points: the longest side that PDF allows.
const LONGEST: f64 = 14_400.0;
/// As wide as A4 and as high as Letter, so that it fits both. It is laid out in half points.
const PAPER: [u32; 2] = [2 * 595, 2 * 792];
const MOST_ON_A_PAGE: usize = 30;

pub(super) fn write_document(job: &Job, sink: &mut dyn Write) -> Result<Written> {
    let (mut pdf, step) = (Pdf::new(), job.get_still_step()?);
    let is_on_paper = job.scene.is_sheet && job.options.size.is_none();
    let size = if is_on_paper { PAPER } else { job.size };
    let points = if is_on_paper {
        0.5
    } else {
        POINTS_A_PIXEL.min(LONGEST / f64::from(size[0].max(size[1])))
    };
    let pages = job.scene.is_sheet.then(|| pages(job.scene));
    for scene in pages.as_deref().unwrap_or(std::slice::from_ref(job.scene)) {
        job.options.cancel.check()?;
        let stage = Checked::new(scene, job.checked.framing.clone(), true)?.stage(size);
        pdf.add_page(&stage.display(step), size, points, job.get_background())
            .map_err(Error::from_write)?;
    }
    sink.write_all(&pdf.finish(&job.checked.title())).map_err(Error::from_write)?;
    Ok(Written { pixels: (!is_on_paper).then_some(size), ..Written::default() })
}

/// The panels of `sheet`, shared about evenly over as few pages as hold them, and at one size on all.
fn pages(sheet: &Scene) -> Vec<Scene> {
    let count = sheet.panels.len().div_ceil(MOST_ON_A_PAGE).max(1);
    // Sixes make whole rows on a page, whether the boards are wide or square.
    let each = if count > 1 {
        sheet.panels.len().div_ceil(count).next_multiple_of(6)
    } else {
        sheet.panels.len().max(1)
    };
    let mut frame = sheet.clone();
    let panels = std::mem::take(&mut frame.panels);
    let page = |(panels, number): (&[Scene], usize)| {
        let mut page = Scene { panels: panels.to_vec(), ..frame.clone() };
        page.panels.resize(each, Scene::new("", *panels[0].camera.last(), sheet.theme));
        if count > 1 {
            page.title += &format!(" ({number}/{count})");
        }
        page
    };
    panels.chunks(each).zip(1..).map(page).collect()
}
