//! A chart of the length of a path for each of some whole x and y.

use minijinja::{Value, context};

use crate::error::Result;
use crate::render::svg::{Svg, bounds};
use crate::scene::{Align, Rect, Scene, Sprite, Theme, grouped};
use crate::stage::chart::Axes;
use crate::stage::{Checked, Framing};

pub(super) const SIZE: [u32; 2] = [640, 530];
const PLOT: Rect = Rect { x: 50.0, y: 12.0, width: 480.0, height: 480.0 };
/// A cell is too small for its value below this size of text.
const LEAST_TEXT: f64 = 9.0;

/// Shows the lengths by colour, on a logarithmic scale.
#[derive(Clone, Debug)]
pub(crate) struct HeatMap {
    /// What the values are, and what x and y are.
    pub caption: String,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug)]
pub(crate) struct Cell {
    pub place: [i32; 2],
    /// Nothing for a path that was cut short, whose length says nothing.
    pub length: Option<u64>,
    /// What it is called, and the page that it opens.
    pub name: String,
    pub page: Option<String>,
}

impl HeatMap {
    /// What the index's template needs for a picture of [`SIZE`].
    pub fn values(&self, theme: &Theme) -> Result<Value> {
        let span = |axis: usize| {
            let places = || self.cells.iter().map(|cell| f64::from(cell.place[axis]));
            places().fold(f64::MAX, f64::min) - 0.5..places().fold(f64::MIN, f64::max) + 0.5
        };
        let axes = Axes { plot: PLOT, x: span(0), y: span(1), text_size: 13.0, is_plot: false };
        let lengths = || self.cells.iter().filter_map(|cell| cell.length);
        let ends = lengths().min().zip(lengths().max());
        let (least, most) = ends.map_or((1.0, 1.0), |(least, most)| (least as f64, most as f64));
        let size =
            [PLOT.width / (axes.x.end - axes.x.start), PLOT.height / (axes.y.end - axes.y.start)];
        let text_size = (size[0] / (0.62 * grouped(most as u64).len().max(5) as f64 + 0.3))
            .min(size[1])
            .min(15.0);
        let cell = |cell: &Cell| {
            let [x, y] = cell.place.map(f64::from);
            let centre =
                [PLOT.x + (x - axes.x.start) * size[0], PLOT.y + (axes.y.end - y) * size[1]];
            let share = |length: u64| (length as f64 / least).ln() / (most / least).ln().max(1e-9);
            let color = cell.length.map_or(theme.cell, |length| theme.ramp_at(share(length)));
            context! {
                name => &cell.name,
                page => &cell.page,
                bounds => bounds(Rect::around(centre, size[0], size[1])),
                fill => color.to_string(),
                ink => color.ink_on().to_string(),
                value => (text_size >= LEAST_TEXT).then(|| cell.length.map_or("free".into(), grouped)),
                x => centre[0].round(),
                y => (centre[1] + 0.36 * text_size).round(),
            }
        };
        let cells: Vec<Value> = self.cells.iter().map(cell).collect();
        let sprites = axes
            .draw(theme)
            .into_iter()
            .chain(ends.into_iter().flat_map(|ends| key(ends, theme)))
            .collect();
        let scene = Scene {
            sprites,
            ..Scene::new("", Rect::between([0.0; 2], SIZE.map(f64::from)), *theme)
        };
        let stage =
            Checked::new(&scene, Framing { bare: true, ..Framing::default() }, false)?.stage(SIZE);
        let mut svg = Svg::new(true);
        svg.parts(stage.rig_panel(0, 0.0));
        let is_any_free = self.cells.iter().any(|cell| cell.length.is_none());
        Ok(
            context! { markup => svg.take(), caption => &self.caption, text_size => text_size.floor(), cells, is_any_free },
        )
    }
}

fn key((least, most): (u64, u64), theme: &Theme) -> Vec<Sprite> {
    const BANDS: u32 = 48;
    let height = PLOT.height / f64::from(BANDS);
    let bands = (0..BANDS).map(f64::from).map(|band| {
        let rect =
            Rect::new(PLOT.right() + 14.0, PLOT.bottom() - height * (band + 1.0), 12.0, height);
        Sprite::rect(rect, 0.0).fill(theme.ramp_at(band / f64::from(BANDS - 1)))
    });
    let middle = (least as f64 * most as f64).sqrt() as u64;
    let marks = [(least, PLOT.bottom() - 6.0), (middle, PLOT.centre()[1]), (most, PLOT.y + 6.0)];
    let labels = marks.map(|(value, y)| {
        Sprite::text(grouped(value), 13.0, Align::Left)
            .fill(theme.muted)
            .at([PLOT.right() + 32.0, y])
    });
    bands.chain(labels).collect()
}
