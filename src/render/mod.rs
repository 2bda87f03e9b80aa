//! Back ends. Each draws a stage's display list, and decides nothing.

pub(crate) mod pdf;
pub(crate) mod raster;
pub(crate) mod svg;

use crate::stage::Drawing;

/// How many segments and cells a vector file holds one by one. A bitmap stands in for more, on which
/// a viewer would choke.
#[derive(Clone, Copy)]
struct Outlined {
    segments: usize,
    cells: usize,
}

impl Outlined {
    const STILL: Self = Self { segments: 200_000, cells: 50_000 };

    fn holds(self, drawing: &Drawing) -> bool {
        match drawing {
            Drawing::Lines(view) => view.reached <= self.segments,
            Drawing::Cells(view) => {
                view.camera.scale >= 1.0
                    && view.in_view().iter().map(|range| range.len()).product::<usize>()
                        <= self.cells
            }
            Drawing::Shape { .. } | Drawing::Text(_) => true,
        }
    }
}
