//! The legend: a swatch and a name for each color.

use crate::scene::{Align, Rect, Scene, Sprite};
use crate::text::{Font, Style};

/// In pixels of an image 720 high.
const TEXT_SIZE: f64 = 18.0;
/// In ems.
const SWATCH_WIDTH: f64 = 1.35;
const ENTRY_GAP: f64 = 1.3;
const LINE_HEIGHT: f64 = 1.7;
const MAX_NAME_WIDTH: f64 = 16.0;
/// The legend shrinks rather than take more lines.
const MAX_LINE_COUNT: f64 = 3.0;

/// Centered lines at the bottom of `room`, and the height that they take.
pub(super) fn draw_legend(scene: &Scene, room: Rect, unit: f64, font: &Font) -> (Vec<Sprite>, f64) {
    let measure_name = |name: &str| font.shape(name, Style::PLAIN).width.min(MAX_NAME_WIDTH);
    let entries = Vec::from_iter(
        scene
            .labels
            .legend
            .iter()
            .map(|it| (it, SWATCH_WIDTH + measure_name(&it.name) + ENTRY_GAP)),
    );
    let (total_width, max_width) =
        entries.iter().fold((0.0, 0.0_f64), |(sum, max), it| (sum + it.1, max.max(it.1)));
    let size = (TEXT_SIZE * unit)
        .min(room.width / (total_width / MAX_LINE_COUNT + max_width / 2.0).max(max_width));
    let mut line_width = entries[0].1;
    let lines = Vec::from_iter(entries.chunk_by(|_, (_, width)| {
        let fits = (line_width + width - ENTRY_GAP) * size <= room.width;
        line_width = if fits { line_width + width } else { *width };
        fits
    }));
    let (height, mut sprites) = ((LINE_HEIGHT * lines.len() as f64 + 0.3) * size, Vec::new());
    for (index, line) in lines.iter().enumerate() {
        let y = room.bottom() - (LINE_HEIGHT * (lines.len() - index) as f64 - 1.0) * size;
        let mut x =
            room.centre()[0] - (line.iter().map(|it| it.1).sum::<f64>() - ENTRY_GAP) * size / 2.0;
        for &(entry, width) in *line {
            let swatch = Rect::around(
                [x + 0.45 * size, y],
                0.9 * size,
                if entry.is_line { 0.3 } else { 0.9 } * size,
            );
            let name = Sprite::text(&entry.name, size, Align::Left)
                .fitting((width - SWATCH_WIDTH - 0.5) * size);
            sprites.push(Sprite::rect(swatch, 0.15 * size).fill(entry.color));
            sprites.push(name.fill(scene.theme.muted).at([x + SWATCH_WIDTH * size, y]));
            x += width * size;
        }
    }
    (sprites, height)
}
