//! A path that changes: the same points in another order on each line, as from 2-opt.

use std::collections::{BTreeMap, BTreeSet};

use super::route::ExactRoute;
use crate::error::{Result, ensure};
use crate::puzzles::counted;
use crate::scene::{Color, Point, Rect, Scene, Sprite, Theme, Track};

/// Each different segment is a sprite.
const MAX_SEGMENT_COUNT: usize = 50_000;
const SECONDS_PER_PATH: f64 = 0.5;
const MAX_SECONDS: f64 = 16.0;

/// A point that can be ordered and compared exactly.
type PointKey = [u64; 2];

fn iter_keys(route: &ExactRoute) -> impl Iterator<Item = PointKey> {
    route.iter_points().map(|point| point.map(f64::to_bits))
}

/// Whether `routes` visit the same points, and not all in the same order.
pub(super) fn are_tours(routes: &[ExactRoute]) -> bool {
    let [first, others @ ..] = routes else { return false };
    if others.iter().any(|route| route.route.point_count() != first.route.point_count()) {
        return false;
    }
    others.iter().any(|route| !iter_keys(route).eq(iter_keys(first))) && {
        let points = BTreeSet::from_iter(iter_keys(first));
        points.len() > 2
            && others.iter().all(|route| BTreeSet::from_iter(iter_keys(route)) == points)
    }
}

/// Each of `tours` replaces the previous one, over fixed dots. What a step changes is highlighted.
pub(super) fn create_scene(
    tours: &[ExactRoute],
    title: &str,
    color: Color,
    theme: Theme,
) -> Result<Scene> {
    let bounds = tours[0].route.bounds(usize::MAX);
    let extent = bounds.width.max(bounds.height);
    let view = Rect::around(
        bounds.centre(),
        bounds.width.max(extent / 4.0),
        bounds.height.max(extent / 4.0),
    );
    let mut scene = Scene::new(title, view.grown(0.04 * extent), theme);
    // For each segment: when it shows, and when it is new.
    let mut opacities = BTreeMap::<[PointKey; 2], [Track<f64>; 2]>::new();
    let (mut previous, mut lengths) = (BTreeSet::new(), Vec::new());
    for (index, tour) in tours.iter().enumerate() {
        let pairs = iter_keys(tour).zip(iter_keys(tour).skip(1));
        let segments = BTreeSet::from_iter(pairs.map(|(one, two)| [one.min(two), one.max(two)]));
        for &segment in segments.symmetric_difference(&previous) {
            let [shown, new] = opacities
                .entry(segment)
                .or_insert([Track::new(f64::from(u8::from(index == 0))), Track::new(0.0)]);
            let Some((from, to)) = index.checked_sub(1).map(Scene::span_of_move) else { continue };
            shown.jump(from, f64::from(u8::from(segments.contains(&segment))));
            if segments.contains(&segment) {
                new.jump(from, 1.0);
                new.jump(to, 0.0);
            }
        }
        ensure!(
            opacities.len() <= MAX_SEGMENT_COUNT,
            "the paths have more different segments than the limit of {MAX_SEGMENT_COUNT}; print only every Nth path"
        );
        let steps = tour.iter_points().zip(tour.iter_points().skip(1));
        lengths.push(steps.map(|([x0, y0], [x1, y1])| (x1 - x0).hypot(y1 - y0)).sum::<f64>());
        previous = segments;
    }

    let to_point = |key: PointKey| -> Point { [f64::from_bits(key[0]), -f64::from_bits(key[1])] };
    let points = BTreeSet::from_iter(iter_keys(&tours[0]));
    let width = extent * (0.05 / (points.len() as f64).sqrt()).min(0.008);
    for (segment, [shown, new]) in opacities {
        let line = Sprite::lines([segment.map(to_point)]);
        scene.sprites.push(line.clone().stroke(color, width).shown(shown));
        scene.sprites.extend(new.changes().then(|| line.stroke(theme.accent, width).shown(new)));
    }
    let dot = Sprite::circle(1.5 * width).fill(theme.text);
    scene.sprites.extend(points.into_iter().map(|point| dot.clone().at(to_point(point))));

    let step_count = tours.len() - 1;
    scene.set_steps("Step", step_count, (SECONDS_PER_PATH * step_count as f64).min(MAX_SECONDS));
    let decimal_count = (3.0 - lengths[step_count].log10().floor()).clamp(0.0, 9.0) as usize;
    let mut captions = lengths.iter().map(|length| format!("Length {length:.decimal_count$}"));
    scene.caption = Track::new(captions.next().unwrap_or_default());
    captions
        .enumerate()
        .for_each(|(index, caption)| scene.caption.jump(Scene::span_of_move(index).0, caption));
    (scene.summary, scene.still) = (counted(tours.len(), "path"), step_count as f64);
    Ok(scene)
}
