//! The words around each panel: a heading above it, and a colour key and a label below.

use super::layout::tidy_title;
use super::{Framing, Panel, Part};
use crate::scene::{Align, ColorKey, Rect, Scene, Sprite};
use crate::text::Style;

/// Sizes in pixels of a picture 720 high.
const LABEL: f64 = 22.0;
const LARGEST_LABEL: f64 = 19.0;
const HEADING: f64 = 19.0;
const KEY: f64 = 16.0;
/// In ems.
const LINE: f64 = 1.7;
const SPACE: f64 = 0.3;
const KEY_STRIP: f64 = 12.0;
/// Labels that would shrink below this share of their size put their remark on a second line.
const LEAST_ON_ONE_LINE: f64 = 0.8;

pub(super) struct Lettering<'a> {
    root: &'a Scene,
    framing: &'a Framing,
    unit: f64,
    /// All labels have one size, and as many lines: none if no panel has one.
    label_size: f64,
    label_lines: usize,
    /// In ems, the widest label on one line and on two.
    widest: [f64; 2],
}

impl<'a> Lettering<'a> {
    pub fn new(
        root: &'a Scene,
        scenes: &[&Scene],
        unit: f64,
        frame_unit: f64,
        framing: &'a Framing,
    ) -> Self {
        let label_size = (LABEL * unit).min(LARGEST_LABEL * frame_unit);
        let mut lettering =
            Self { root, framing, unit, label_size, label_lines: 0, widest: [0.0; 2] };
        for scene in scenes {
            let [number, title, remark] = lettering.label(scene).map(|(_, ems)| ems);
            let [on_one, on_two] = lettering.widest;
            lettering.widest =
                [on_one.max(number + title + remark), on_two.max(number + title).max(remark)];
        }
        lettering.label_lines = usize::from(lettering.widest[0] > 0.0);
        lettering
    }

    /// Suits the labels to panels of this width.
    pub fn fit(&mut self, width: f64) {
        let [on_one, on_two] = self.widest.map(|ems| width / ems / self.label_size);
        let share = if on_one < LEAST_ON_ONE_LINE && on_two > on_one {
            self.label_lines = 2;
            on_two
        } else {
            on_one
        };
        // One long label shrinks by itself, and not all the others with it.
        self.label_size *= share.clamp(0.7, 1.0);
    }

    /// A panel's number, title and remark, each with its width in ems, a space included.
    fn label(&self, scene: &Scene) -> [(String, f64); 3] {
        let is_shown = self.framing.shows(Part::Caption) && !std::ptr::eq(scene, self.root);
        let parts = [
            (&scene.labels.number, Style::PLAIN),
            (&scene.title, Style::BOLD),
            (&scene.labels.remark, Style::PLAIN),
        ];
        parts.map(|(words, style)| match tidy_title(words) {
            words if words.is_empty() || !is_shown => (String::new(), 0.0),
            words => {
                let ems = self.framing.font.shape(&words, style).width;
                (words, ems + if style.bold { 0.0 } else { 2.0 * SPACE })
            }
        })
    }

    fn heading<'s>(&self, scene: &'s Scene) -> Option<&'s String> {
        Some(&scene.labels.heading).filter(|it| !it.is_empty() && self.framing.shows(Part::Caption))
    }

    fn key<'s>(&self, scene: &'s Scene) -> Option<&'s ColorKey> {
        scene.labels.key.as_ref().filter(|_| self.framing.shows(Part::Caption))
    }

    fn key_height(&self, scene: &Scene) -> f64 {
        self.key(scene).map_or(0.0, |_| LINE * KEY * self.unit)
    }

    /// What the words leave of `room` for the picture.
    pub fn inside(&self, scene: &Scene, room: Rect) -> Rect {
        let above = self.heading(scene).map_or(0.0, |_| (LINE * HEADING * self.unit).round());
        let label = [0.0, LINE, LINE + 1.15][self.label_lines] * self.label_size;
        let height = room.height - above - (label + self.key_height(scene)).round();
        Rect::new(room.x, room.y + above, room.width, height.max(1.0))
    }

    pub fn around(&self, panel: &Panel) -> Vec<Sprite> {
        let (scene, middle, width) = (panel.scene, panel.viewport.centre()[0], panel.room.width);
        let mut sprites = Vec::new();
        if let Some(heading) = self.heading(scene) {
            let (size, middle) = (HEADING * self.unit, panel.room.centre()[0]);
            let text = Sprite::text(heading, size, Align::Centre).fitting(width);
            sprites
                .push(text.fill(self.root.theme.muted).at([middle, panel.viewport.y - 1.1 * size]));
        }
        if let Some(key) = self.key(scene) {
            sprites.extend(self.key_sprites(
                key,
                [middle, panel.foot + 0.6 * self.key_height(scene)],
                width,
            ));
        }
        let line = panel.foot + self.key_height(scene) + 0.55 * LINE * self.label_size;
        sprites.extend(self.label_sprites(scene, [middle, line], width));
        sprites
    }

    fn label_sprites(&self, scene: &Scene, [middle, line]: [f64; 2], width: f64) -> Vec<Sprite> {
        let (theme, [number, title, remark]) = (&self.root.theme, self.label(scene));
        let is_stacked = self.label_lines == 2;
        let ems = number.1 + title.1 + if is_stacked { 0.0 } else { remark.1 };
        let size = self.label_size.min(width / ems);
        // Each is anchored where it meets its neighbour, so a viewer's wider font can't make them touch.
        let start = middle + (number.1 - ems / 2.0) * size;
        let end = start + title.1 * size;
        let (align, x) = match () {
            () if number.1 > 0.0 => (Align::Left, start),
            () if remark.1 > 0.0 && !is_stacked => (Align::Right, end),
            () => (Align::Centre, middle),
        };
        // With such a font, each may take the free space on its side and no more.
        let get_max_width =
            |own_ems: f64| (own_ems * size).min(width) * 1.001 + (width - ems * size) / 2.0;
        let quiet = |(words, own_ems): (String, f64), align| {
            Sprite::text(words, size, align).fitting(get_max_width(own_ems)).fill(theme.muted)
        };
        let remark_sprite = if is_stacked {
            quiet((remark.0, remark.1), Align::Centre).at([middle, line + 1.15 * self.label_size])
        } else {
            quiet((format!("· {}", remark.0), remark.1), Align::Left).at([end + SPACE * size, line])
        };
        let parts = [
            (number.1, quiet((number.0, number.1), Align::Right).at([start - SPACE * size, line])),
            (
                title.1,
                Sprite::text(title.0, size, align)
                    .bold()
                    .fitting(get_max_width(title.1))
                    .fill(theme.text)
                    .at([x, line]),
            ),
            (remark.1, remark_sprite),
        ];
        parts.into_iter().filter_map(|(ems, sprite)| (ems > 0.0).then_some(sprite)).collect()
    }

    fn key_sprites(&self, key: &ColorKey, [middle, line]: [f64; 2], width: f64) -> Vec<Sprite> {
        let [left, right] = key
            .ends
            .each_ref()
            .map(|words| self.framing.font.shape(words, Style::PLAIN).width + 2.0 * SPACE);
        let size = (KEY * self.unit).min(width / (left + right + KEY_STRIP / 4.0));
        let length = (KEY_STRIP * size).min(width - (left + right) * size);
        let start = middle + ((left - right) * size - length) / 2.0;
        let edge = |band: usize| (start + length * band as f64 / key.colors.len() as f64).round();
        let height = (0.45 * size).round().max(1.0);
        let top = (line - height / 2.0).round();
        let bands = key.colors.iter().enumerate().map(|(band, &color)| {
            // Each runs on under the next, since bands that only touch show seams when scaled.
            let end = edge(key.colors.len().min(band + 2));
            Sprite::rect(Rect::between([edge(band), top], [end, top + height]), 0.0).fill(color)
        });
        let ends =
            [(Align::Right, -2.0 * SPACE * size), (Align::Left, length + 2.0 * SPACE * size)];
        let words = key.ends.iter().zip(ends).map(|(words, (align, x))| {
            Sprite::text(words, size, align).fill(self.root.theme.muted).at([start + x, line])
        });
        bands.chain(words).collect()
    }
}
