//! Numbers as a heat map: the color is linear in the value, over the whole run.

use std::sync::Arc;

use hashbrown::HashMap;

use super::color_scale::{ColorScale, LEVEL_COUNT, ValueRange, format_value};
use super::marks::{MarkStyle, add_overlay};
use super::{DrawOptions, Layout, LayoutInput, Picture};
use crate::error::{Result, invalid};
use crate::scene::cells::CellLabels;
use crate::scene::{Align, Cells, Color, History, Rect, Scene, Sprite, Theme, Tile};
use crate::trace::Trace;

/// More different whole numbers than this are magnitudes, not tiles.
const MAX_DISCRETE_VALUE_COUNT: usize = 256;
/// Values are written on boards of up to this many cells a side.
const MAX_LABELED_SIDE: usize = 14;
/// Past this many tiles, further values get a color without text.
const MAX_TILE_COUNT: usize = 8000;
/// The tile of NaN and of words. The tiles before it are the levels.
const WALL_TILE: u16 = LEVEL_COUNT as u16;

fn iter_numbers(trace: &Trace) -> impl Iterator<Item = f64> {
    trace.labels.iter().filter_map(|label| label.parse_number())
}

pub(super) fn has_numbers(trace: &Trace) -> bool {
    2 * iter_numbers(trace).count() >= trace.labels.len()
}

/// Whether the cells are numbers that are not all whole, or very many different ones.
pub(super) fn is_continuous(trace: &Trace) -> bool {
    let has_many = iter_numbers(trace).count() > MAX_DISCRETE_VALUE_COUNT;
    !trace.values.is_empty()
        || (has_numbers(trace) && (has_many || iter_numbers(trace).any(|it| it.fract() != 0.0)))
}

fn measure_range(trace: &Trace) -> Option<ValueRange> {
    if trace.values.is_empty() {
        return ValueRange::from_values(iter_numbers(trace));
    }
    let widen = |[min, max]: [f32; 2], &value: &f32| {
        if value.is_finite() { [min.min(value), max.max(value)] } else { [min, max] }
    };
    let ends = trace.values.iter().flatten().fold([f32::INFINITY, f32::NEG_INFINITY], widen);
    ValueRange::from_values(ends.into_iter().map(f64::from))
}

#[derive(Debug)]
pub(super) struct Heatmap {
    trace: Arc<Trace>,
    options: DrawOptions,
    scale: ColorScale,
    /// Its cells are indices into `tiles`.
    history: Arc<History>,
    /// The level, or [`WALL_TILE`], and the text of each tile.
    tiles: Vec<(u16, String)>,
    /// Of several heat maps on one scale, the last shows the color bar.
    has_color_bar: bool,
}

impl Heatmap {
    pub fn new(LayoutInput { trace, peers, options }: LayoutInput) -> Result<Self> {
        let ends = peers
            .iter()
            .filter_map(|peer| measure_range(peer))
            .flat_map(|range| [range.min, range.max]);
        let range = ValueRange::from_values(ends).ok_or_else(|| {
            invalid!([Layout], "a heat map needs numbers, and these boards have none")
        })?;
        let scale = ColorScale::new(range, options.colormap, options.range);
        let [columns, rows] = trace.history.size();
        let has_text = !options.hides_labels && rows.max(columns) <= MAX_LABELED_SIDE;
        let are_whole = trace.values.is_empty() && iter_numbers(trace).all(|it| it.fract() == 0.0);
        let exponent = range.get_magnitude().max(f64::MIN_POSITIVE).log10().floor();
        let format_text = |value: f64| match exponent {
            -3.0..=5.0 => {
                let text = format!(
                    "{value:.*}",
                    if are_whole { 0 } else { (2.0 - exponent).clamp(0.0, 4.0) as usize }
                );
                if text.parse() == Ok(0.0) {
                    text.replace('-', "")
                } else {
                    text.replace('-', "−")
                }
            }
            _ => format_value(value, 2),
        };

        let mut tiles = Vec::from_iter((0..=WALL_TILE).map(|level| (level, String::new())));
        let mut tile_indices = HashMap::new();
        let get_level =
            |value: f64| if value.is_finite() { scale.get_level(value) as u16 } else { WALL_TILE };
        let mut find_tile = |value: f64, word: Option<&str>| {
            let level = get_level(value);
            if !has_text || (level == WALL_TILE && word.is_none()) || tiles.len() >= MAX_TILE_COUNT
            {
                return level;
            }
            *tile_indices
                .entry((level, word.map_or_else(|| format_text(value), String::from)))
                .or_insert_with_key(|key| {
                    tiles.push(key.clone());
                    tiles.len() as u16 - 1
                })
        };
        let mut boards = trace
            .values
            .iter()
            .map(|board| Vec::from_iter(board.iter().map(|&it| find_tile(it.into(), None))));
        let history = if let Some(first) = boards.next() {
            let mut history = History::new(columns, first)?;
            boards.try_for_each(|board| history.push(&board))?;
            history
        } else {
            // A word that comes later, as in a policy after its values, is written on its wall.
            let label_tiles =
                Vec::from_iter(trace.labels.iter().zip(0..=u16::MAX).map(|(label, index)| {
                    let value = label.parse_number();
                    let is_new_word =
                        has_text && value.is_none() && !trace.history.first().contains(&index);
                    find_tile(value.unwrap_or(f64::NAN), is_new_word.then_some(&label.text))
                }));
            trace.history.map_cells(|_, label| label_tiles[usize::from(label)])?
        };
        let has_color_bar = peers.last().is_none_or(|last| Arc::ptr_eq(last, trace));
        Ok(Self {
            trace: Arc::clone(trace),
            options: options.clone(),
            scale,
            history: history.into(),
            tiles,
            has_color_bar,
        })
    }
}

impl Picture for Heatmap {
    fn create_scene(&self, theme: Theme) -> Result<Scene> {
        let max_length = self.tiles.iter().map(|(_, text)| text.chars().count()).max().unwrap_or(0);
        let (text_size, square) =
            ((1.25 / max_length as f64).min(0.3), Sprite::rect(Rect::new(0.0, 0.0, 1.0, 1.0), 0.0));
        let create_tile = |(level, text): &(u16, String)| {
            let color: Color = if *level == WALL_TILE {
                theme.get_wall_color()
            } else {
                self.scale.get_color((*level).into())
            };
            let label = (!text.is_empty()).then(|| {
                Sprite::text(text, text_size, Align::Centre).fill(color.ink_on()).at([0.5; 2])
            });
            let mut tile = Tile::new(
                color,
                Sprite::group([square.clone().fill(color)].into_iter().chain(label)),
            );
            tile.solid = true;
            tile
        };
        let [columns, rows] = self.history.size().map(|side| side as f64);
        let board = Rect::new(0.0, 0.0, columns, rows);
        let (color_bar, view) = if self.options.hides_color_bar {
            (Vec::new(), board)
        } else {
            self.scale.draw_color_bar(board, &theme)
        };
        let mut scene = Scene::new("", view, theme);
        let describe_tile = |(level, text): &(u16, String)| match *level {
            _ if !text.is_empty() => text.clone(),
            WALL_TILE => "no value".into(),
            level => self.scale.describe_level(level.into()),
        };
        let texts = self.tiles.iter().map(describe_tile).collect();
        scene.cells = Some(Cells {
            labels: Some(CellLabels { history: Arc::clone(&self.history), texts }),
            ..Cells::new(Arc::clone(&self.history), self.tiles.iter().map(create_tile).collect())
        });
        add_overlay(&mut scene, &self.trace.overlay, &self.options.legend, MarkStyle::Outline)?;
        scene.sprites.extend(color_bar.into_iter().filter(|_| self.has_color_bar));
        Ok(scene)
    }

    fn get_layout(&self) -> Layout {
        Layout::Heatmap
    }
}
