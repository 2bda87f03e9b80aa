//! The square's number at each step, as a plot beside the path.

use super::{Path, square_at};
use crate::scene::{Rect, Route, Scene, Sprite, Track, Trail, grouped};

/// More dots would only cover each other, so an even share of the steps is plotted.
const MOST_DOTS: usize = 20_000;
const ASPECT: f64 = 1.1;
/// Dots lie on a grid of about this many lines each way, which keeps a page's data short.
const FINENESS: f64 = 2000.0;

pub(super) fn add_to(scene: &mut Scene, path: &Path) {
    let Some(walk) = &scene.trail else { return };
    let (theme, count) = (scene.theme, path.route.point_count());
    let stride = count.div_ceil(MOST_DOTS);
    let dots = count.div_ceil(stride);
    let pitch = (FINENESS / dots as f64).ceil();
    let width = pitch * dots as f64;
    let height = width / ASPECT;
    let scales = [stride as f64 / pitch, 1.04 * path.summary.highest as f64 / height];
    let grain = (height / FINENESS).ceil();
    let dot = |index: usize| {
        let number = path.board.number(square_at(path.route.point(index * stride)));
        [
            pitch * index as f64 + (1.0 / scales[0]).round(),
            -(number as f64 / scales[1] / grain).round() * grain,
        ]
    };
    let weight = width * (0.2 / (dots as f64).sqrt()).clamp(0.003, 0.02);
    let mut trail =
        Trail::new(Route::through(dot(0), (1..dots).map(dot)), walk.colors.clone(), weight);
    (trail.dots, trail.head) = (true, Track::new(0.0));
    trail.head.jump(1.0, 0.0);
    trail.head.line(((dots - 1) * stride + 1) as f64, (dots - 1) as f64);

    let mut plot = Scene::new("", Rect::new(0.0, -height, width, height), theme);
    plot.labels.heading = match stride {
        1 => "The square’s number at each step".into(),
        _ => format!("The square’s number, every {} steps", grouped(stride as u64)),
    };
    if stride == 1 {
        let head = Sprite::circle(5.4).fill(theme.text).stroke(theme.background, 1.8);
        plot.sprites.push(head.marker().riding_trail());
    }
    (plot.trail, plot.axes, plot.plot_scales) = (Some(trail), true, Some(scales));
    scene.panels.push(plot);
    (scene.aspect, scene.axes) = (16.0 / 9.0, false);
}
