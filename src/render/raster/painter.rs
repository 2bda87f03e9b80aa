//! Paints frames. A frame depends on its display list alone, but only what differs from the frame
//! painted before is drawn again.

use std::ops::Range;

use hashbrown::{HashMap, HashSet};

use super::cells::CellsLayer;
use super::damage::Damage;
use super::lines::LinesLayer;
use super::pixel::{self, Pixel};
use super::stamps::{Source, Stamp, Stamper};
use super::{Area, Bitmap};
use crate::scene::Color;
use crate::scene::Rect;
use crate::stage::cells::CellsView;
use crate::stage::{Drawing, Item};

/// It knows outlines by their address, so all its lists must borrow from one stage.
pub(crate) struct Painter<'a> {
    size: [u32; 2],
    /// The part of the frame that it paints.
    part: Area,
    background: Option<Pixel>,
    stamper: Stamper,
    shown: Vec<Stamp>,
    /// The layers that persist from frame to frame.
    lines: HashMap<usize, LinesLayer>,
    cells: HashMap<usize, CellsLayer<'a>>,
    damage: Damage,
    changed: Vec<Area>,
    pixels: Vec<Pixel>,
}

impl<'a> Painter<'a> {
    pub fn new(size: [u32; 2], background: Option<Color>) -> Self {
        Self {
            size,
            part: Area::whole(size),
            background: background.map(|color| pixel::premultiplied(color, 1.0)),
            stamper: Stamper::new(size),
            shown: Vec::new(),
            lines: HashMap::new(),
            cells: HashMap::new(),
            damage: Damage::new(Area::whole(size)),
            changed: Vec::new(),
            pixels: vec![0; size[0] as usize * size[1] as usize],
        }
    }

    /// A new painter that paints only these rows.
    pub fn within(self, rows: Range<usize>) -> Self {
        let part = Area { rows, ..self.part };
        Self { damage: Damage::new(part.clone()), part, ..self }
    }

    pub fn width(&self) -> usize {
        self.size[0] as usize
    }

    /// The frame painted last.
    pub fn pixels(&self) -> &[Pixel] {
        &self.pixels
    }

    pub fn bitmap(&self) -> Bitmap<&[Pixel]> {
        Bitmap { pixels: &self.pixels, size: self.size, has_alpha: self.background.is_none() }
    }

    /// Where the frame painted last may differ from the one before: strips with even edges, in
    /// reading order, that do not overlap.
    pub fn changed(&self) -> &[Area] {
        &self.changed
    }

    pub fn paint(&mut self, items: &[Item<'a>]) {
        items.iter().for_each(|item| self.add(item));
        let stamps = self.stamper.take();
        add_differences(&self.shown, &stamps, &mut self.damage);
        self.shown = stamps;
        self.damage.take(&mut self.changed);
        self.repaint();
    }

    fn add(&mut self, Item { drawing, clip }: &Item<'a>) {
        let window = clip.map_or(self.part.clone(), |clip| self.part.within(clip));
        match drawing {
            &Drawing::Shape { figure, place, fill, stroke } => {
                for (color, width) in fill.map(|color| (color, 0.0)).into_iter().chain(stroke) {
                    self.stamper.add(figure, place, width, color, &window);
                }
            }
            Drawing::Text(run) => self.stamper.add_text(run, &window),
            Drawing::Lines(_) | Drawing::Cells(_) if window.is_empty() => {}
            Drawing::Lines(view) => {
                let layer =
                    self.lines.entry(view.layer).or_insert_with(|| LinesLayer::new(window.clone()));
                layer.advance(view, &mut self.damage);
                self.stamper.add_layer(Source::Lines(view.layer), window);
            }
            Drawing::Cells(view) => {
                let layer = self
                    .cells
                    .entry(view.panel)
                    .or_insert_with(|| CellsLayer::new(*view, window.clone(), paint_tile));
                match layer.advance(*view, &mut self.damage) {
                    Some(items) => items.iter().for_each(|item| self.add(item)),
                    None => self.stamper.add_layer(Source::Cells(view.panel), window),
                }
            }
        }
    }

    fn repaint(&mut self) {
        let (width, pixels) = (self.width(), &mut self.pixels);
        for band in self.changed.chunk_by(|one, two| one.rows == two.rows) {
            let rows = &band[0].rows;
            let crosses = |stamp: &&Stamp| {
                stamp.area.rows.start < rows.end && rows.start < stamp.area.rows.end
            };
            let stamps: Vec<&Stamp> = self.shown.iter().filter(crosses).collect();
            for area in band {
                area.lines(width).for_each(|line| pixels[line].fill(self.background.unwrap_or(0)));
                for stamp in &stamps {
                    let common = stamp.area.meet(area);
                    match &stamp.source {
                        _ if common.is_empty() => {}
                        Source::Footprint { coverage, origin, color } => {
                            coverage.stamp(*origin, *color, &common, pixels, width)
                        }
                        Source::Lines(layer) => self.lines[layer].show(&common, pixels, width),
                        Source::Cells(panel) => self
                            .cells
                            .get_mut(panel)
                            .into_iter()
                            .for_each(|layer| layer.show(&common, pixels, width)),
                    }
                }
            }
        }
    }
}

fn add_differences(before: &[Stamp], now: &[Stamp], damage: &mut Damage) {
    let head = before.iter().zip(now).take_while(|(one, two)| one == two).count();
    let (before, now) = (&before[head..], &now[head..]);
    let [old, new] = [before, now].map(|stamps| stamps.iter().collect::<HashSet<_>>());
    old.symmetric_difference(&new).for_each(|stamp| damage.add(&stamp.area));
    // Stamps in both lists may still have changed their order, or how often they occur.
    let mut kept_now = now.iter().filter(|stamp| old.contains(stamp));
    for stamp in before.iter().filter(|stamp| new.contains(stamp)) {
        let partner = kept_now.next();
        if partner != Some(stamp) {
            partner.into_iter().chain([stamp]).for_each(|stamp| damage.add(&stamp.area));
        }
    }
    kept_now.for_each(|stamp| damage.add(&stamp.area));
}

fn paint_tile(view: &CellsView, tile: u16) -> Vec<Pixel> {
    let items: Vec<Item> =
        view.tile(tile, [0.0; 2]).into_iter().map(|drawing| Item { drawing, clip: None }).collect();
    let mut painter = Painter::new([view.side() as u32; 2], None);
    painter.paint(&items);
    painter.pixels().to_vec()
}

impl Bitmap<Vec<Pixel>> {
    /// One layer alone, with the place that the bitmap takes in a picture of `size`.
    pub fn of_item(item: &Item, size: [u32; 2]) -> (Self, Rect) {
        /// A vector file may be of any size, so its bitmaps have no more pixels than this a side.
        const LONGEST: f64 = 4096.0;
        let factor = (LONGEST / f64::from(size[0].max(size[1]))).min(1.0);
        let (item, size) =
            (item.layer_scaled(factor), size.map(|side| (f64::from(side) * factor).ceil() as u32));
        let (mut painter, whole) = (Painter::new(size, None), Area::whole(size));
        painter.paint(item.as_slice());
        let area = item
            .and_then(|item| item.clip)
            .map(|clip| whole.within(clip))
            .filter(|area| !area.is_empty())
            .unwrap_or(whole);
        let pixels =
            area.lines(painter.width()).flat_map(|line| &painter.pixels()[line]).copied().collect();
        let size = [area.columns.len() as u32, area.rows.len() as u32];
        (Self { pixels, size, has_alpha: true }, area.rect().scaled(1.0 / factor, [0.0; 2]))
    }
}
