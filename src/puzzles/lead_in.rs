//! Each move is announced before it is made: as soon as the one before has arrived, and so also in
//! a still of that step.

use std::collections::BTreeMap;

use crate::scene::{Point, Scene, Sprite, Track};

/// Within a move's step: when its piece sets off, and when it arrives.
const GLIDE: (f64, f64) = (0.22, 0.85);
/// The opening shows the puzzle alone until this step.
const FIRST_ANNOUNCED: f64 = -0.3;

/// The steps between which a piece glides for the move at `index`.
pub(super) fn glide(index: usize) -> (f64, f64) {
    (index as f64 + GLIDE.0, index as f64 + GLIDE.1)
}

/// The step from which the move at `index` is the one to watch.
pub(super) fn announced(index: usize) -> f64 {
    index.checked_sub(1).map_or(FIRST_ANNOUNCED, |before| glide(before).1)
}

/// An opacity track that shows a sprite for the moves at `indices`, which rise.
pub(super) fn during(indices: impl IntoIterator<Item = usize>) -> Track<f64> {
    let (mut opacity, mut indices) = (Track::new(0.0), indices.into_iter().peekable());
    while let Some(index) = indices.next() {
        opacity.change(announced(index), 1.0);
        if indices.peek() != Some(&(index + 1)) {
            opacity.jump(announced(index + 1), 0.0);
        }
    }
    opacity
}

/// As [`Scene::set_moves`]. A still or a paused animation names the move that is announced.
pub(super) fn set_moves(
    scene: &mut Scene,
    noun: &str,
    opening: String,
    moves: Vec<String>,
    seconds_each: f64,
) {
    let mut paused = Track::new(opening.clone());
    for (index, instruction) in moves.iter().enumerate() {
        let task = if index == 0 { format!("{opening}. ") } else { String::new() };
        paused.jump(index as f64, format!("{task}Next: {instruction}"));
    }
    scene.set_moves(noun, opening, moves, seconds_each);
    scene.paused_caption = Some(paused);
}

/// A mark for each move, with one sprite for all marks of a kind. `marks` gives each move's kind and
/// place, and `draw` the sprite for a kind.
pub(super) fn marks<Kind: Ord + Copy>(
    marks: impl IntoIterator<Item = (Kind, Point)>,
    draw: impl Fn(Kind) -> Sprite,
) -> Vec<Sprite> {
    let mut uses = BTreeMap::<Kind, Vec<(usize, Point)>>::new();
    for (index, (kind, point)) in marks.into_iter().enumerate() {
        uses.entry(kind).or_default().push((index, point));
    }
    let sprite = |(kind, uses): (Kind, Vec<(usize, Point)>)| {
        let mut sprite = Sprite::group([draw(kind)]).at(uses[0].1);
        uses.iter().for_each(|&(index, point)| sprite.position.change(announced(index), point));
        sprite.shown(during(uses.iter().map(|&(index, _)| index)))
    };
    uses.into_iter().map(sprite).collect()
}

/// An arrow from the origin to the right, or down, or for a negative `length` the other way. Its
/// head has sides of about `head`.
pub(super) fn arrow(length: f64, vertical: bool, head: f64) -> Sprite {
    let back = length - head * length.signum();
    let lines: [&[Point]; 2] =
        [&[[0.0; 2], [length, 0.0]], &[[back, -head], [length, 0.0], [back, head]]];
    Sprite::lines(lines).turned(if vertical { -90.0 } else { 0.0 })
}
