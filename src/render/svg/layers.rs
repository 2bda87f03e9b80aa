//! Trails, graphs and cells: as outlines, or as a bitmap where a viewer would choke on those.

use std::io;

use base64::prelude::{BASE64_STANDARD, Engine};
use hashbrown::HashMap;

use super::Svg;
use super::markup::{Short, bounds, paint, transform};
use crate::render::Outlined;
use crate::render::raster::{Bitmap, Pixel};
use crate::stage::cells::CellsView;
use crate::stage::lines::{LinesView, Stretch, Stroke};
use crate::stage::{Drawing, Item};

/// A page shows these only without scripts, so they are kept light.
const PAGE: Outlined = Outlined { segments: 5000, cells: 900 };
const PAGE_BITMAP_BYTES: usize = 14_000;

impl Svg<'_> {
    pub(super) fn is_too_rich(&self, drawing: &Drawing) -> bool {
        !if self.is_page { PAGE } else { Outlined::STILL }.holds(drawing)
    }

    pub(super) fn bitmap(&mut self, item: &Item, size: [u32; 2]) -> io::Result<()> {
        let (full, place) = Bitmap::of_item(item, size);
        let most_bytes = if self.is_page { PAGE_BITMAP_BYTES } else { usize::MAX };
        let encoded = |bitmap: &Bitmap<Vec<Pixel>>| {
            bitmap.png(|_| Ok(())).map(|png| BASE64_STANDARD.encode(png))
        };
        // A coarse pixel takes about a byte, and less where the picture is smooth.
        let mut pixels = 2.0 * most_bytes as f64;
        let mut data = if self.is_page { encoded(&full.coarse(pixels))? } else { encoded(&full)? };
        while data.len() > most_bytes {
            pixels *= 0.9 * most_bytes as f64 / data.len() as f64;
            data = encoded(&full.coarse(pixels))?;
        }
        put!(
            self.markup,
            r#"<image {} preserveAspectRatio="none" xlink:href="data:image/png;base64,{data}"/>"#,
            bounds(place)
        );
        Ok(())
    }

    pub(super) fn lines(&mut self, view: &LinesView) {
        put!(self.markup, r#"<g fill="none"{}>"#, transform(view.camera));
        for Stretch { indices, color, width } in view.stretches() {
            let data = stroke_data(&view.strokes(indices));
            let style = format!(
                r#"{} stroke-width="{}""#,
                paint("stroke", color, self.is_page),
                Short(width)
            );
            self.styled(style, &format!(r#"<path d="{data}"/>"#));
        }
        self.markup += "</g>";
    }

    pub(super) fn cells(&mut self, view: &CellsView) {
        let mut ids = HashMap::new();
        for (tile, [x, y]) in view.shown() {
            let id = *ids.entry(tile).or_insert_with(|| self.define_tile(view, tile));
            put!(self.markup, r##"<use xlink:href="#d{id}" x="{x}" y="{y}"/>"##);
        }
    }

    pub(super) fn define_tile(&mut self, view: &CellsView, tile: u16) -> usize {
        let face = self.apart(&view.tile(tile, [0.0; 2]));
        // Scaled by a viewer, cells that touch would show seams.
        let edges = if view.cells.tiles[usize::from(tile)].solid || !view.shows_faces() {
            r#" shape-rendering="crispEdges""#
        } else {
            ""
        };
        self.define("g", &format!("{edges}>{face}</g>"))
    }
}

/// Path data in which each point is given from the one before.
pub(super) fn stroke_data(strokes: &[Stroke]) -> String {
    let (mut data, mut last) = (String::new(), [0.0; 2]);
    let mut go = |data: &mut String, to: [f64; 2]| {
        for axis in [0, 1] {
            let length = (to[axis] - last[axis] + 0.0) as f32;
            let is_apart = length < 0.0 || data.ends_with('m');
            put!(*data, "{}{length}", if is_apart { "" } else { " " });
            // As a reader adds it up, so that no rounding piles up.
            last[axis] += f64::from(length);
        }
    };
    for stroke in strokes {
        if !stroke.is_joined {
            data.push('m');
            go(&mut data, stroke.from);
        }
        // After a move, further points are lines.
        go(&mut data, stroke.to);
    }
    data
}
