//! The drawings in their groups, with the tracks that move them, for a back end that plays the film.

use std::ops::Not;

use serde::Serialize;

use super::drawing::Viewpoint;
use super::{Drawing, Stage, TextRun};
use crate::scene::sprite::{Shape, Words};
use crate::scene::{Placement, Point, Sprite, Track};

pub(crate) enum Part<'a> {
    /// In the coordinates of its group.
    Drawing(Drawing<'a>),
    Group {
        place: Placement,
        /// Its own times its parents'. It fades each drawing by itself, as the painter does.
        opacity: f64,
        motion: Motion<'a>,
        parts: Vec<Part<'a>>,
    },
}

/// What changes about a group.
#[derive(Default, Serialize)]
pub(crate) struct Motion<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<&'a Track<Point>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    turn: Option<&'a Track<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opacity: Option<&'a Track<f64>>,
    #[serde(skip_serializing_if = "Not::not")]
    marker: bool,
    #[serde(skip_serializing_if = "Not::not")]
    rides: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<&'a Track<String>>,
    /// Every layout has the caption, which may be long, so the page holds it once.
    #[serde(skip_serializing_if = "Not::not")]
    caption: bool,
    #[serde(skip)]
    source: Option<Source<'a>>,
}

/// The sprite that a group stands for.
#[derive(Clone, Copy)]
struct Source<'a> {
    from: Viewpoint<'a>,
    sprite: &'a Sprite,
    /// Of its contents, within the group.
    inner: Placement,
}

/// For a back end that has no script to read the tracks, and samples them instead.
impl<'a> Motion<'a> {
    /// The steps at which its place may jump, or start or stop moving.
    pub fn turning_points(&self) -> Vec<f64> {
        let Some(Source { from, sprite, .. }) = self.source else { return Vec::new() };
        let scene = from.panel.map(|panel| panel.scene);
        let camera = scene.filter(|_| self.marker).into_iter().flat_map(|it| it.camera.steps());
        let head = scene
            .and_then(|it| it.trail.as_ref())
            .filter(|_| self.rides)
            .into_iter()
            .flat_map(|it| it.head.steps());
        sprite.position.steps().chain(sprite.turn.steps()).chain(camera).chain(head).collect()
    }

    /// Whether it follows a trail's every step, and so can't be blended between samples.
    pub fn rides(&self) -> bool {
        self.rides
    }

    /// The group's place at `step`, if that ever changes.
    pub fn place(&self, step: f64) -> Option<Placement> {
        let Source { from, sprite, .. } = self.source.filter(|_| self.position.is_some())?;
        Some(Viewpoint { step, ..from }.own_place(sprite, self.marker))
    }

    /// The steps at which its text changes, besides those of the counter.
    pub fn wordings(&self) -> Option<impl Iterator<Item = f64>> {
        let caption = self.source.filter(|_| self.caption).map(|it| &it.from.stage.scene.caption);
        self.text.or(caption).map(Track::steps)
    }

    pub fn words(&self, step: f64) -> Option<TextRun> {
        let Source { from, sprite, inner } = self.source?;
        let Drawing::Text(run) = Viewpoint { step, ..from }.drawing(sprite, inner, 1.0)? else {
            return None;
        };
        Some(if from.panel.is_none() { run.sharpened() } else { run })
    }
}

/// What a sprite has from the groups above it.
#[derive(Clone, Copy)]
struct Inherited {
    /// From its coordinates to those of the nearest group that moves.
    place: Placement,
    opacity: f64,
    /// Whether a marker gets its own size here. Inside another, or in the frame, it has that already.
    sizes_markers: bool,
}

impl<'a> Stage<'a> {
    /// One panel's sprites, in the scene's coordinates.
    pub fn rig_panel(&'a self, index: usize, step: f64) -> Vec<Part<'a>> {
        let panel = &self.panels[index];
        let top = Inherited { place: Placement::PIXELS, opacity: 1.0, sizes_markers: true };
        Viewpoint { stage: self, panel: Some(panel), step }.rig(&panel.scene.sprites, top)
    }

    /// Sprites of the frame, which are in pixels.
    pub fn rig_frame(&'a self, sprites: &'a [Sprite], step: f64) -> Vec<Part<'a>> {
        let top = Inherited { place: Placement::PIXELS, opacity: 1.0, sizes_markers: false };
        Viewpoint { stage: self, panel: None, step }.rig(sprites, top)
    }
}

impl<'a> Viewpoint<'a> {
    fn rig(self, sprites: &'a [Sprite], above: Inherited) -> Vec<Part<'a>> {
        sprites.iter().flat_map(|sprite| self.parts(sprite, above)).collect()
    }

    fn own_place(self, sprite: &Sprite, is_marker: bool) -> Placement {
        let panel = self.panel.filter(|_| is_marker);
        let scale = panel.map_or(1.0, |panel| panel.unit / panel.camera(self.step).scale);
        Placement { scale, turn: sprite.turn.at(self.step), origin: self.position(sprite) }
    }

    fn parts(self, sprite: &'a Sprite, above: Inherited) -> Vec<Part<'a>> {
        let inside = |inherited: Inherited| match self.drawing(sprite, inherited.place, 1.0) {
            Some(drawing) => vec![Part::Drawing(drawing)],
            None => self.rig(sprite.children(), inherited),
        };
        let is_marker = above.sizes_markers && sprite.marker;
        let own = self.own_place(sprite, is_marker);
        let folded =
            Placement { turn: above.place.turn + own.turn, ..above.place.moved_to(own.origin) };
        let opacity = above.opacity * sprite.opacity.at(self.step).clamp(0.0, 1.0);
        let below = Inherited {
            place: folded,
            opacity,
            sizes_markers: above.sizes_markers && !sprite.marker,
        };
        let words = if let Shape::Text(text) = &sprite.shape { Some(&text.words) } else { None };
        let moves =
            sprite.position.changes() || sprite.turn.changes() || is_marker || sprite.rides_trail;
        let motion = Motion {
            position: moves.then_some(&sprite.position),
            turn: (moves && sprite.turn.values().any(|&turn| turn != 0.0)).then_some(&sprite.turn),
            opacity: sprite
                .opacity
                .values()
                .any(|&opacity| opacity != 1.0)
                .then_some(&sprite.opacity),
            marker: is_marker,
            rides: sprite.rides_trail,
            text: if let Some(Words::Changing(words)) = words { Some(words) } else { None },
            caption: matches!(words, Some(Words::Caption)),
            source: Some(Source {
                from: self,
                sprite,
                inner: if moves { Placement::PIXELS } else { folded },
            }),
        };
        if moves {
            let parts = inside(Inherited { place: Placement::PIXELS, ..below });
            let group = Part::Group { place: own, opacity, motion, parts };
            // Its track is in its parent's coordinates, so a parent that stands still is a group too.
            return if above.place == Placement::PIXELS {
                vec![group]
            } else {
                vec![fixed(above, group)]
            };
        }
        if motion.opacity.is_none() && motion.text.is_none() && !motion.caption {
            return inside(below);
        }
        vec![Part::Group { place: Placement::PIXELS, opacity, motion, parts: inside(below) }]
    }
}

fn fixed<'a>(above: Inherited, part: Part<'a>) -> Part<'a> {
    let motion = Motion::default();
    Part::Group { place: above.place, opacity: above.opacity, motion, parts: vec![part] }
}
