//! The frame that every scene shares: title left, counter right, caption below, a progress bar.

use unicode_normalization::UnicodeNormalization;

use super::{Framing, Part};
use crate::scene::sprite::Words;
use crate::scene::{Align, Rect, Scene, Sprite, Track};
use crate::text::{Font, Style};

/// Of the captions, only so many of the longest are measured. Any wider one shrinks by itself.
const MEASURED_CAPTIONS: usize = 8;
/// One long caption doesn't make all of them smaller than this share of their size.
const LEAST_CAPTION: f64 = 0.6;

/// In pixels of an image 720 high.
const WRAPPED_NOTE_SIZE: f64 = 22.0;
/// A game shows this in place of the counter.
const WIDEST_GAME_COUNTER: &str = "000 moves made";

/// A picture this much taller than wide fills a phone, whose apps lay their own controls over these
/// shares of its top and its bottom.
const PHONE_SHAPE: f64 = 1.7;
const PHONE_COVERS: [f64; 2] = [0.11, 0.18];

/// Where the frame's parts lie in a picture of one size, in pixels.
pub(crate) struct Layout {
    /// One pixel of a picture 720 high: the measure of text, margins and markers.
    pub unit: f64,
    /// The space between the title and the caption.
    pub room: Rect,
    /// The progress bar when it is full.
    pub bar: Option<Rect>,
    /// The text, over the puzzle.
    pub lettering: Vec<Sprite>,
}

impl Layout {
    pub fn new(scene: &Scene, size: [u32; 2], framing: &Framing) -> Self {
        let [width, height] = size.map(f64::from);
        let (side, room) = (width.min(height), Rect::new(0.0, 0.0, width, height));
        let mut layout = Self { unit: side / 720.0, room, bar: None, lettering: Vec::new() };
        if framing.bare {
            return layout;
        }
        // Text shrinks more slowly than the picture, so that it still reads at 320 pixels.
        layout.unit = layout.unit.max(layout.unit.powf(0.6).max(0.55).min(side / 300.0));
        if height >= PHONE_SHAPE * width {
            let [top, bottom] = PHONE_COVERS.map(|share| (share * height).round());
            layout.room = Rect::new(0.0, top, width, height - top - bottom);
        }
        let margin = (36.0 * side / 720.0).round();
        let top = layout.add_heading(scene, margin, framing).round();
        let mut bottom = layout.add_footing(scene, margin, framing).round();
        if framing.shows(Part::Legend) && !scene.labels.legend.is_empty() {
            let room = Rect::between([margin, top], [width - margin, bottom]);
            let (sprites, height) =
                super::legend::draw_legend(scene, room, layout.unit, &framing.font);
            layout.lettering.extend(sprites);
            bottom -= height.round();
        }
        layout.room = Rect::new(margin, top, width - 2.0 * margin, (bottom - top).max(1.0));
        layout
    }

    /// Adds the title and the counter, and gives where the room under them starts.
    fn add_heading(&mut self, scene: &Scene, margin: f64, framing: &Framing) -> f64 {
        let (inner, top, unit, font) =
            (self.room.width - 2.0 * margin, self.room.y, self.unit, &framing.font);
        if !framing.shows(Part::Title) && !framing.shows(Part::Counter) {
            return top + 0.6 * margin;
        }
        let [title, label] = [(Part::Title, &scene.title), (Part::Counter, &scene.counter.label)]
            .map(|(part, words)| if framing.shows(part) { words } else { "" });
        let last_label = scene.filled_in(label, scene.counter.last as f64);
        let measure_counter =
            |text: &str| font.shape(text, Style { bold: false, tabular: true }).width;
        let game_ems = scene.game.as_ref().map_or(0.0, |_| measure_counter(WIDEST_GAME_COUNTER));
        let counter_ems = measure_counter(&last_label).max(game_ems);
        let counter_size = (22.0 * unit).min(0.46 * inner / counter_ems);
        let title_room = inner - counter_ems * counter_size - 16.0 * unit;
        let (lines, title_size) = fit_title(title, 28.0 * unit, title_room, font);
        let line_at =
            |index: usize| top + 0.6 * margin + 20.0 * unit + 1.25 * title_size * index as f64;
        let last_line = line_at(lines.len().saturating_sub(1));
        self.lettering.extend(lines.into_iter().enumerate().map(|(index, line)| {
            let title =
                Sprite::text(line, title_size, Align::Left).bold().fitting(title_room.max(1.0));
            title.fill(scene.theme.text).at([margin, line_at(index)])
        }));
        let label = Sprite::changing_text(Track::new(label.into()), counter_size, Align::Right)
            .fitting(counter_ems * counter_size + 8.0 * unit);
        let on_baseline = line_at(0) + 0.36 * (title_size - counter_size);
        self.lettering.push(label.fill(scene.theme.muted).at([margin + inner, on_baseline]));
        last_line + 28.0 * unit
    }

    /// Adds the caption and the bar, and gives where the room above them ends.
    fn add_footing(&mut self, scene: &Scene, margin: f64, framing: &Framing) -> f64 {
        let (width, bottom, unit, font) =
            (self.room.width, self.room.bottom(), self.unit, &framing.font);
        let bar_height = (5.0 * unit).round().max(1.0);
        let bar = Rect::new(0.0, bottom - bar_height, width, bar_height);
        self.bar = framing.shows(Part::Bar).then_some(bar);
        if !framing.shows(Part::Caption) || (scene.is_sheet && scene.labels.notes.is_empty()) {
            return bar.y - 0.5 * margin;
        }
        let mut captions: Vec<&String> = scene.caption.values().collect();
        // The task with the first move is long, and shrinks by itself.
        if scene.paused_caption.as_ref().is_some_and(|it| it.held(0.0) == scene.caption.held(0.0))
            && captions.len() > 2
        {
            captions.retain(|&caption| !std::ptr::eq(caption, scene.caption.held(0.0)));
        }
        let nth = MEASURED_CAPTIONS.min(captions.len() - 1);
        captions.select_nth_unstable_by_key(nth, |caption| std::cmp::Reverse(caption.len()));
        let ems = |caption: &&String| font.shape(caption, Style::PLAIN).width;
        let longest = captions.iter().take(MEASURED_CAPTIONS).map(ems).fold(0.0, f64::max);
        let (inner, full) = (width - 2.0 * margin, 25.0 * unit);
        let size = (inner / longest).clamp(LEAST_CAPTION * full, full);
        let line = bar.y - 0.35 * margin - 17.0 * unit;
        let caption = Sprite::words(Words::Caption, size, Align::Centre).fitting(inner);
        self.lettering.push(caption.fill(scene.theme.text).at([width / 2.0, line]));
        let (note_size, mut top_line) = (WRAPPED_NOTE_SIZE * unit, line);
        for note in &scene.labels.notes {
            let Some(opacity) = &note.opacity else { continue };
            for (index, text) in
                font.wrap(&note.text, Style::PLAIN, inner / note_size).into_iter().rev().enumerate()
            {
                let y = line - 1.25 * note_size * index as f64;
                let text = Sprite::text(text, note_size, Align::Centre)
                    .fitting(inner)
                    .fill(scene.theme.text);
                self.lettering.push(text.at([width / 2.0, y]).shown(opacity.clone()));
                top_line = top_line.min(y);
            }
        }
        top_line - 23.0 * unit
    }
}

/// The title as it is drawn: accents composed, and all white space plain.
pub(super) fn tidy_title(title: &str) -> String {
    title.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect()
}

/// Shrinks a title a little, and wraps it if that is not enough. Gives the lines and their size.
fn fit_title(title: &str, full_size: f64, room: f64, font: &Font) -> (Vec<String>, f64) {
    let title = tidy_title(title);
    let attempts = [(1.0, 1), (0.9, 1), (0.8, 1), (0.8, 2), (0.7, 2), (0.7, 3), (0.62, 4)];
    let mut attempts = attempts
        .into_iter()
        .chain((1..40).map(|round| (0.62 * 0.92_f64.powi(round), 4 + round as usize)));
    let fitting = attempts.find_map(|(share, most_lines)| {
        let lines = font.wrap(&title, Style::BOLD, room / (full_size * share));
        (lines.len() <= most_lines).then_some((lines, full_size * share))
    });
    fitting.unwrap_or((vec![title], full_size))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_title_keeps_every_letter_inside_its_room() {
        for title in ["A rather long title ".repeat(10), "W".repeat(200)] {
            let (lines, size) = fit_title(&title, 24.0, 400.0, &Font::default());
            assert_eq!(lines.concat().replace(' ', ""), title.replace(' ', ""));
            assert!(
                lines
                    .iter()
                    .all(|line| Font::default().shape(line, Style::BOLD).width * size <= 400.0)
            );
        }
    }
}
