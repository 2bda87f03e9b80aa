//! One scene's place in the picture: its camera's view, on whole pixels, inside its axes.

use super::chart::Axes;
use crate::scene::{Placement, Rect, Scene, Sprite, Track};

/// A view gives up this much of its size, at most, to have a whole number of pixels a unit.
const LEAST_SNAPPED: f64 = 0.88;
/// A camera that rests more often than this has no axes in a page until its last views.
const MOST_RULED_RESTS: usize = 8;

/// One scene's layers and their place, in pixels.
pub(crate) struct Panel<'a> {
    pub scene: &'a Scene,
    /// All the space that is its own.
    pub room: Rect,
    /// The part of the room that is free of labels, which a reader's zoom may fill.
    pub zoom_window: Rect,
    /// What the camera's view is fitted into.
    pub viewport: Rect,
    /// What the layers under the sprites are cut off at.
    pub window: Rect,
    /// Whether the sprites are too.
    pub clips: bool,
    /// The measure of its markers and lines: the layout's, or less among many panels.
    pub unit: f64,
    /// The axes of each view at which the camera rests, under the layers.
    pub backdrop: Vec<Sprite>,
    /// Where the view and its axes would end unsnapped, which is the same all along a row of panels.
    pub(super) foot: f64,
}

impl<'a> Panel<'a> {
    pub(super) fn new(scene: &'a Scene, room: Rect, unit: f64, clips: bool) -> Self {
        let foot = room.bottom();
        Self {
            scene,
            room,
            zoom_window: room,
            viewport: room,
            window: room,
            clips,
            unit,
            backdrop: Vec::new(),
            foot,
        }
    }

    /// From the scene's coordinates to pixels.
    pub fn camera(&self, step: f64) -> Placement {
        Placement::fitting(self.scene.camera.at(step), self.viewport)
    }

    /// The axes at `step`, if it has any and the backdrop lacks them.
    pub(super) fn moving_axes(&self, step: f64) -> Option<Axes> {
        let is_unseen = |axes: &Sprite| axes.opacity.at(step) == 0.0;
        (!self.backdrop.is_empty() && self.backdrop.iter().all(is_unseen))
            .then(|| self.axes(self.camera(step).seen_in(self.viewport)))
    }

    fn axes(&self, view: Rect) -> Axes {
        let [across, up] = self.scene.plot_scales.unwrap_or([1.0; 2]);
        Axes {
            plot: self.viewport,
            x: across * view.x..across * view.right(),
            y: up * -view.bottom()..up * -view.y,
            text_size: (14.0 * self.unit).max(9.0_f64.min(17.0 * self.unit)),
            is_plot: self.scene.plot_scales.is_some(),
        }
    }

    /// Puts the camera's last view on whole pixels, inside its axes if it has them.
    pub(super) fn settle(&mut self, has_axes: bool) {
        let (view, mut space) = (*self.scene.camera.last(), self.room);
        let Axes { x, y, text_size, is_plot, .. } = self.axes(view);
        let [left, below] = if has_axes { Axes::margins(&x, &y, text_size) } else { [0.0; 2] };
        if has_axes {
            // The labels may reach into the margin. A plot's last label overhangs its right end.
            let x = space.x - (18.0 * self.unit).min(space.x / 2.0) + left;
            let width = space.right() - x - if is_plot { left / 3.0 } else { 0.0 };
            let height = space.height - below - text_size / 2.0;
            space = Rect::new(x, space.y + text_size / 2.0, width.max(1.0), height.max(1.0));
        }
        let largest = Placement::fitting(view, space).scale;
        let scale = snapped(largest, self.scene.cells.is_some());
        let centre = [self.room.centre()[0], space.centre()[1]];
        let mut viewport = Rect::around(centre, view.width * scale, view.height * scale);
        viewport.x = (viewport.x.max(space.x) - view.x * scale).round() + view.x * scale;
        viewport.y = (viewport.y - view.y * scale).round() + view.y * scale;
        (self.viewport, self.foot) =
            (viewport, space.centre()[1] + view.height * largest / 2.0 + below);
        if has_axes {
            let rests = self.scene.camera.rests().into_iter().rev().take(MOST_RULED_RESTS);
            let axes = rests.map(|(steps, &view)| {
                let mut shown = Track::new(f64::from(u8::from(steps.start == f64::MIN)));
                shown.change(steps.start, 1.0);
                if steps.end < f64::MAX {
                    shown.jump(steps.end, 0.0);
                }
                Sprite::group(self.axes(view).draw(&self.scene.theme)).shown(shown)
            });
            self.backdrop = axes.collect();
            // A plot's dots may lie on its edge.
            self.window = if is_plot { viewport.grown((text_size / 2.0).ceil()) } else { viewport };
        }
    }
}

/// At a whole number of pixels a square, all squares look alike: no moiré, and a smaller GIF.
/// Cells get that at any cost, or else a whole number of them to a pixel.
fn snapped(scale: f64, has_cells: bool) -> f64 {
    // A scale that is meant to be whole may fall short by a rounding.
    let whole = (scale + 1e-9).floor();
    if has_cells && whole < 1.0 {
        1.0 / (1.0 / scale - 1e-9).ceil()
    } else if has_cells || whole > LEAST_SNAPPED * scale {
        whole
    } else {
        scale
    }
}
