//! Shares the room among a scene's panels.

use super::labels::Lettering;
use super::layout::Layout;
use super::{Framing, Panel, Part};
use crate::scene::{Placement, Rect, Scene};

/// In pixels of a picture 720 high.
const GAP: f64 = 20.0;
/// Among more panels than this, gaps, labels and markers shrink with the panels.
const ROOMY_PANELS: f64 = 4.0;

fn gather<'a>(scene: &'a Scene, shown: &mut Vec<&'a Scene>) {
    shown.extend((scene.has_layers() || scene.panels.is_empty()).then_some(scene));
    scene.panels.iter().for_each(|panel| gather(panel, shown));
}

/// The panels in a grid of equal rooms, with as many columns as show them largest. Their labels
/// join the layout's lettering.
pub(super) fn arrange<'a>(
    root: &'a Scene,
    layout: &mut Layout,
    framing: &Framing,
) -> Vec<Panel<'a>> {
    let mut scenes = Vec::new();
    gather(root, &mut scenes);
    let (whole, count) = (layout.room, scenes.len());
    let unit = layout.unit * (ROOMY_PANELS / count as f64).sqrt().min(1.0);
    let room_at = |index: usize, columns: usize| {
        let share = |start: f64, length: f64, place: usize, of: usize| {
            let pitch = (length + GAP * unit) / of as f64;
            [start + pitch * place as f64, pitch - GAP * unit].map(f64::round)
        };
        let [x, width] = share(whole.x, whole.width, index % columns, columns);
        let [y, height] = share(whole.y, whole.height, index / columns, count.div_ceil(columns));
        Rect::new(x, y, width.max(1.0), height.max(1.0))
    };
    let mut lettering = Lettering::new(root, &scenes, unit, layout.unit, framing);
    let shown_area = |columns: usize| -> f64 {
        let area = |scene: &&Scene| {
            let (view, room) = (scene.camera.at(0.0), lettering.inside(scene, room_at(0, columns)));
            view.width * view.height * Placement::fitting(view, room).scale.powi(2)
        };
        scenes.iter().map(area).sum()
    };
    let areas = (1..=count).map(|columns| (shown_area(columns), columns));
    // Of grids that show them equally large, the narrowest leaves the fewest gaps in its last row.
    let (_, columns) =
        areas.fold((0.0, 1), |best, next| if next.0 > 1.001 * best.0 { next } else { best });
    lettering.fit(room_at(0, columns).width);

    let place = |(index, &scene): (usize, &&'a Scene)| {
        let room = lettering.inside(scene, room_at(index, columns));
        let mut panel = Panel::new(scene, room, unit, scene.clips || count > 1);
        let has_axes = scene.axes && framing.shows(Part::Axes);
        if has_axes || !scene.camera.changes() && (!framing.bare || scene.cells.is_some()) {
            panel.settle(has_axes);
        }
        let labels = lettering.around(&panel);
        if !labels.is_empty() {
            panel.zoom_window =
                Rect::between([room.x, panel.viewport.y], [room.right(), panel.foot]);
        }
        layout.lettering.extend(labels);
        panel
    };
    scenes.iter().enumerate().map(place).collect()
}
