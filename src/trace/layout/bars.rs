//! One row of numbers in each state, as bars that trade places.

use std::sync::Arc;

use super::color_scale::ValueRange;
use super::tracking::{Item, animate_item, glide_straight, track_items};
use super::{Layout, LayoutInput, Motion, Picture};
use crate::error::Result;
use crate::scene::{Align, Colormap, Rect, Scene, Sprite, Theme, Track};
use crate::trace::Trace;

/// The height of the chart, as a share of its width.
const HEIGHT_SHARE: f64 = 0.6;
const MAX_LABELED_BAR_COUNT: usize = 40;

#[derive(Debug)]
pub(super) struct Bars {
    trace: Arc<Trace>,
    items: Vec<Item>,
    range: ValueRange,
    color_range: ValueRange,
    colormap: Option<Colormap>,
    has_labels: bool,
}

impl Bars {
    pub fn new(LayoutInput { trace, peers, options }: LayoutInput) -> Option<Self> {
        let [columns, rows] = trace.history.size();
        if rows > 1
            || !trace.labels.iter().all(|label| label.is_blank() || label.parse_number().is_some())
        {
            return None;
        }
        let labels = peers.iter().chain([trace]).flat_map(|peer| &peer.labels);
        let range = ValueRange::from_values(labels.filter_map(|label| label.parse_number()))?;
        Some(Self {
            trace: Arc::clone(trace),
            items: track_items(&trace.history, |label| {
                !trace.labels[usize::from(label)].is_blank()
            })?,
            range,
            color_range: options.range.unwrap_or(range),
            colormap: options.colormap,
            has_labels: !options.hides_labels && columns <= MAX_LABELED_BAR_COUNT,
        })
    }
}

impl Picture for Bars {
    fn create_scene(&self, theme: Theme) -> Result<Scene> {
        let width = self.trace.history.size()[0] as f64;
        let (height, min, max) =
            (HEIGHT_SHARE * width.max(6.0), self.range.min.min(0.0), self.range.max.max(0.0));
        let scale = height / (max - min).max(f64::MIN_POSITIVE);
        let get_y = |value: f64| if value == 0.0 { 0.0 } else { -value * scale };
        let max_length = self.trace.labels.iter().map(|label| label.text.len()).max().unwrap_or(1);
        let text_size = (0.035 * width.max(6.0)).min(1.5 / max_length as f64);
        let bottom = get_y(min) + if self.has_labels { 2.0 * text_size } else { 0.1 };
        let mut scene =
            Scene::new("", Rect::between([0.0, get_y(min) - height - 0.1], [width, bottom]), theme);
        let draw_bar = |label: u16, moving: Track<f64>| {
            let label = &self.trace.labels[usize::from(label)];
            let value = label.parse_number().unwrap_or(0.0);
            let share = self.color_range.get_share(value);
            // The dark end of viridis would vanish on the dark theme, and its light end on the light one.
            let default_color =
                Colormap::VIRIDIS.get_color(0.25 + share * if theme.dark { 0.72 } else { 0.6 });
            let length = get_y(value).abs().max(0.006 * height);
            let shape = Sprite::rect(
                Rect::new(-0.4, if value < 0.0 { 0.0 } else { -length }, 0.8, length),
                0.12_f64.min(length / 2.0),
            );
            let text = Sprite::text(&label.text, text_size, Align::Centre)
                .fill(theme.muted)
                .at([0.0, bottom - 0.7 * text_size]);
            let bar =
                shape.clone().fill(self.colormap.map_or(default_color, |it| it.get_color(share)));
            let outline =
                shape.stroke(theme.get_highlight_color(), (0.007 * width).min(0.2)).shown(moving);
            [bar, outline].into_iter().chain(self.has_labels.then_some(text)).collect()
        };
        // The tallest are drawn first, so that none hides another as they pass.
        let mut items = Vec::from_iter(&self.items);
        let get_length = |item: &Item| {
            self.trace.labels[usize::from(item.label)].parse_number().map_or(0.0, f64::abs)
        };
        items.sort_by(|one, two| get_length(two).total_cmp(&get_length(one)));
        scene.sprites.extend(items.into_iter().map(|item| {
            animate_item(
                &item.events,
                |cell| [cell as f64 + 0.5, 0.0],
                &glide_straight,
                |moving| draw_bar(item.label, moving),
            )
        }));
        Ok(scene)
    }

    fn get_layout(&self) -> Layout {
        Layout::Bars
    }

    fn get_motion(&self) -> Motion {
        Motion::Slide
    }
}
