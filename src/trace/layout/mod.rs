//! Chooses how a [`Trace`] is drawn, and turns it into a scene.

mod bars;
mod chess;
mod color_scale;
mod grid;
mod heatmap;
mod hex;
mod legend;
mod looks;
mod marks;
mod narration;
mod stacks;
mod styles;
mod sudoku;
mod tracking;

use std::sync::Arc;

use serde::Serialize;

use self::bars::Bars;
use self::chess::Chess;
pub use self::color_scale::ValueRange;
pub(super) use self::color_scale::format_value;
use self::grid::Grid;
pub use self::grid::Motion;
use self::heatmap::Heatmap;
use self::hex::Hex;
pub use self::legend::{Legend, LegendRule};
use self::stacks::Stacks;
pub(super) use self::styles::convert_styles_to_marks;
use self::sudoku::Sudoku;
use super::Trace;
use crate::error::{Result, Warning, ensure, invalid, quoted};
use crate::scene::cells::CellLabels;
use crate::scene::{Colormap, Scene, Theme};

/// The kind of picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "command", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Layout {
    /// The first that suits: stacks, bars, hex, a grid whose pieces slide, heatmap, grid
    #[default]
    Auto,
    /// Tiles, with chess pieces and Sudoku boxes where those apply
    Grid,
    /// Colour by value, with a colour bar
    Heatmap,
    /// Disks on pegs, or balls in tubes
    Stacks,
    /// One row of numbers, as bars that trade places
    Bars,
    /// Hexagons
    Hex,
}

/// The user's choices for the picture.
#[derive(Clone, Debug, Default)]
pub struct DrawOptions {
    /// The kind of picture.
    pub layout: Layout,
    /// Colors and names for labels and marks.
    pub legend: Legend,
    /// Whether the pieces of a grid slide.
    pub motion: Motion,
    /// The colors of numbers.
    pub colormap: Option<Colormap>,
    /// The values at the two ends of the color map.
    pub range: Option<ValueRange>,
    /// Writes no text on cells.
    pub hides_labels: bool,
    /// Draws no color bar.
    pub hides_color_bar: bool,
}

/// What a layout is built from.
#[derive(Clone, Copy)]
pub(super) struct LayoutInput<'a> {
    pub trace: &'a Arc<Trace>,
    /// All traces that share one color scale, this one included.
    pub peers: &'a [Arc<Trace>],
    pub options: &'a DrawOptions,
}

/// A trace in one layout.
pub(super) trait Picture: std::fmt::Debug + Send + Sync {
    /// The layers and the camera, without title, steps or captions.
    fn create_scene(&self, theme: Theme) -> Result<Scene>;

    fn get_layout(&self) -> Layout {
        Layout::Grid
    }

    fn get_motion(&self) -> Motion {
        Motion::Change
    }

    /// The boards as the answer and the table give them, if the layout rearranges the printed cells.
    fn get_arranged_trace(&self) -> Option<Arc<Trace>> {
        None
    }
}

fn share_picture(picture: impl Picture + 'static) -> Arc<dyn Picture> {
    Arc::new(picture)
}

pub(super) fn select_picture(
    input: LayoutInput,
    warnings: &mut Vec<Warning>,
) -> Result<Arc<dyn Picture>> {
    let LayoutInput { trace, options, .. } = input;
    let has_label = |name: &str| {
        trace.labels.iter().any(|label| label.text == name)
            || trace.overlay.marks.iter().any(|mark| mark.name == name)
    };
    let unused_rules =
        options.legend.0.iter().filter(|_| Arc::ptr_eq(trace, &input.peers[0])).filter(|rule| {
            let is_in_peer =
                input.peers.iter().any(|peer| peer.labels.iter().any(|it| it.text == rule.label));
            !has_label(&rule.label) && !is_in_peer
        });
    warnings.extend(unused_rules.map(|rule| Warning {
        line: None,
        message: format!("--legend names {}, which no cell holds", quoted(&rule.label)),
    }));

    let has_values = !trace.values.is_empty();
    match options.layout {
        Layout::Heatmap => Heatmap::new(input).map(share_picture),
        Layout::Auto if has_values && trace.history.size()[1] > 1 => {
            Heatmap::new(input).map(share_picture)
        }
        Layout::Auto | Layout::Bars if has_values => {
            let labeled = trace.convert_values_to_labels().map(Arc::new);
            let bars =
                labeled.and_then(|it| Bars::new(LayoutInput { trace: &it, peers: &[], options }));
            ensure!(
                bars.is_some() || options.layout == Layout::Auto,
                [Layout],
                "bars need one row of few numbers in each state"
            );
            bars.map_or_else(
                || Heatmap::new(input).map(share_picture),
                |bars| Ok(share_picture(bars)),
            )
        }
        _ if has_values => Err(invalid!(
            [Layout],
            "these numbers are too many different ones for any layout but heatmap"
        )),
        Layout::Stacks => Stacks::new(input, true).map(share_picture).ok_or_else(|| {
            invalid!([Layout], "stacks need a list of items in each row, as in [3, 2] [1] []")
        }),
        Layout::Bars => Bars::new(input).map(share_picture).ok_or_else(|| {
            invalid!([Layout], "bars need one row of numbers in each state, as in [3, 1, 2]")
        }),
        Layout::Hex => Hex::new(input, true).map(share_picture).ok_or_else(|| {
            invalid!([Layout], "these boards have too many cells or changes for hexagons")
        }),
        Layout::Grid => select_grid(input, warnings),
        Layout::Auto => {
            let is_plain =
                trace.overlay.marks.is_empty() && trace.overlay.segment_events.is_empty();
            let special = is_plain.then(|| {
                (Stacks::new(input, false).map(share_picture))
                    .or_else(|| Bars::new(input).map(share_picture))
                    .or_else(|| Hex::new(input, false).map(share_picture))
            });
            if let Some(picture) = special.flatten() {
                return Ok(picture);
            }
            let is_continuous = input.peers.iter().any(|peer| heatmap::is_continuous(peer));
            if is_continuous && heatmap::has_numbers(trace) && !grid::has_sliding_pieces(input) {
                return Heatmap::new(input).map(share_picture);
            }
            select_grid(input, warnings)
        }
    }
}

fn select_grid(input: LayoutInput, warnings: &mut Vec<Warning>) -> Result<Arc<dyn Picture>> {
    let overlay = &input.trace.overlay;
    let is_plain = input.options.legend.0.is_empty()
        && overlay.marks.is_empty()
        && overlay.segment_events.is_empty();
    let game = is_plain.then(|| {
        Chess::new(input).map(share_picture).or_else(|| Sudoku::new(input).map(share_picture))
    });
    game.flatten().map_or_else(|| Grid::new(input, warnings).map(share_picture), Ok)
}

/// The whole scene of `picture`, which shows `trace`.
pub(super) fn create_scene(
    picture: &dyn Picture,
    trace: &Trace,
    options: &DrawOptions,
    theme: Theme,
) -> Result<Scene> {
    /// The share of an image's height that the boards have.
    const BOARD_SHARE: f64 = 0.82;
    let mut scene = picture.create_scene(theme)?;
    if let Some(cells) = scene.cells.as_mut().filter(|it| it.history.size() == trace.history.size())
    {
        cells.labels.get_or_insert_with(|| CellLabels {
            history: Arc::clone(&trace.history),
            texts: trace.labels.iter().map(|label| label.text.trim().into()).collect(),
        });
    }
    let view = *scene.camera.last();
    scene.aspect = (BOARD_SHARE * view.width / view.height + 0.1).clamp(1.0, 16.0 / 9.0);
    scene.skips_missing_text = true;
    scene.labels.legend = marks::list_legend_entries(&trace.overlay, &options.legend, &theme);
    narration::add_steps(&mut scene, trace, picture.get_motion());
    Ok(scene)
}
