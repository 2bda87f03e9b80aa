//! The numbered squares under a trail. They fade away as the camera pulls back, their numbers first.
//!
//! `web/templates/player/squares.js` draws the same from [`LOOK`], and a browser test compares them.

use hashbrown::HashMap;
use serde::Serialize;

use super::drawing::Viewpoint;
use super::{Drawing, Panel};
use crate::scene::sprite::{Text, Words};
use crate::scene::track::smooth;
use crate::scene::{Align, Placement, Rect, Trail};
use crate::text::CAP_HEIGHT;

/// Lengths are shares of a square's side, unless they say otherwise.
#[derive(Serialize)]
pub(crate) struct Look {
    /// The sides, in pixels of a picture 720 high, between which squares and numbers appear.
    squares_appear: [f64; 2],
    numbers_appear: [f64; 2],
    side: f64,
    radius: f64,
    /// A square that the window's edge cuts by this much has faded away.
    overhang: f64,
    /// How much of the trail's colour a visited square takes.
    tint: f64,
    /// A number's size is `number_room` over its digits, and at most `largest_number`.
    number_room: f64,
    largest_number: f64,
    /// From the square's corner to the left end of the number's middle line.
    number_at: [f64; 2],
    /// In ems: the margin of the patch that keeps the trail off a number.
    patch: f64,
}

pub(crate) const LOOK: Look = Look {
    squares_appear: [18.0, 32.0],
    numbers_appear: [28.0, 38.0],
    side: 0.95,
    radius: 0.1,
    overhang: 0.2,
    tint: 0.3,
    number_room: 1.25,
    largest_number: 0.25,
    number_at: [0.08, 0.19],
    patch: 0.14,
};

/// The squares, which lie under the trail, and their numbers, which lie over it.
pub(super) fn draw<'a>(
    from: Viewpoint<'a>,
    panel: &Panel,
    trail: &Trail,
    shown: f64,
) -> [Vec<Drawing<'a>>; 2] {
    let (camera, window, theme) = (panel.camera(from.step), panel.window, &from.stage.scene.theme);
    let (side, reached) = (camera.scale, trail.reached(from.step));
    let [opacity, number_opacity] = [LOOK.squares_appear, LOOK.numbers_appear]
        .map(|[unseen, seen]| shown * smooth((side / panel.unit - unseen) / (seen - unseen)));
    let [mut squares, mut numbers] = [Vec::new(), Vec::new()];
    if trail.numbering.is_none() || opacity <= 0.0 {
        return [squares, numbers];
    }
    // A trail that steps back takes its squares with it.
    let strength = trail.opacity.at(from.step).clamp(0.0, 1.0);
    let unnumbered = trail.unnumbered.held(from.step);
    let seen = camera.seen_in(window).grown(1.0);
    let [columns, rows] = [[seen.x, seen.right()], [seen.y, seen.bottom()]]
        .map(|[low, high]| low as i32..=high as i32);
    let visited: HashMap<_, _> = (trail.route.near(0..reached, seen))
        .map(|(index, point)| (point.map(|value| value.round() as i32), index))
        .filter(|([x, y], _)| columns.contains(x) && rows.contains(y))
        .collect();
    for [x, y] in rows.clone().flat_map(|y| columns.clone().map(move |x| [x, y])) {
        let rect =
            Rect::around(camera.apply([x.into(), y.into()]), LOOK.side * side, LOOK.side * side);
        let held = window.joined(rect);
        let whole = smooth(
            1.0 - (held.width - window.width).max(held.height - window.height)
                / (LOOK.overhang * side),
        );
        let Some(number) = trail.get_number([x, y.saturating_neg()]).filter(|_| whole > 0.0) else {
            continue;
        };
        let (color, ink) = match visited.get(&[x, y]) {
            Some(&index) => (
                theme.panel.mix(trail.color(index), LOOK.tint * strength.sqrt()),
                theme.muted.mix(theme.text, strength * strength),
            ),
            None => (if (x ^ y) & 1 == 0 { theme.cell } else { theme.panel }, theme.muted),
        };
        squares.push(Drawing::rect(rect, LOOK.radius * side, color.faded(opacity * whole)));
        let centre = Rect::new(x.into(), y.into(), 0.0, 0.0);
        if number_opacity > 0.0 && !unnumbered.iter().any(|area| area.holds(centre)) {
            let digits = number.to_string();
            let size = (LOOK.number_room / digits.len() as f64).min(LOOK.largest_number);
            let text = Text {
                words: Words::Fixed(digits),
                size,
                bold: false,
                align: Align::Left,
                most_width: None,
            };
            let place = Placement { origin: [rect.x, rect.y], ..camera }.moved_to(LOOK.number_at);
            let run = from.text(&text, place, ink.faded(number_opacity * whole)).sharpened();
            let ([left, base], em) = (run.anchor.origin, run.anchor.scale);
            let digits =
                Rect::new(left, base - CAP_HEIGHT * em, run.shaped.width * em, CAP_HEIGHT * em);
            let patch = color.faded(number_opacity * whole);
            numbers.push(Drawing::rect(digits.grown(LOOK.patch * em), LOOK.patch * em, patch));
            numbers.push(Drawing::Text(run));
        }
    }
    [squares, numbers]
}
