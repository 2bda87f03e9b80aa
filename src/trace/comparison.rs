//! Several runs of boards side by side.

use std::sync::Arc;

use super::boards::Report;
use crate::error::Result;
use crate::puzzles::Answer;
use crate::scene::{Align, Rect, Scene, Sprite, StepTable, Theme, Track, escape_marks};

/// The size of a panel's caption, as a share of the panel's width.
const CAPTION_SHARE: f64 = 0.062;

/// A panel for each of `reports`, under its title. All advance together, and each holds its last board.
pub fn create_comparison(reports: &[Report], theme: Theme) -> Result<Scene> {
    let mut panels: Vec<Scene> =
        reports.iter().map(|report| report.scene(theme)).collect::<Result<_>>()?;
    let has_captions = panels.iter().any(|panel| panel.caption.values().any(|it| !it.is_empty()));
    let (mut legend, mut tables) = (Vec::new(), Vec::new());
    for panel in &mut panels {
        for entry in std::mem::take(&mut panel.labels.legend) {
            legend.extend((!legend.contains(&entry)).then_some(entry));
        }
        tables.extend(panel.table.take().map(|table| (panel.title.clone(), table)));
        panel.labels.heading = std::mem::take(&mut panel.title);
        if has_captions {
            add_caption(panel);
        }
    }
    let longest = panels.iter().max_by_key(|panel| panel.counter.last);
    let steps = longest.map(|it| (it.counter.clone(), it.pace.clone(), it.summary.clone()));
    let views = panels.iter().map(|panel| panel.camera.last());
    let total_aspect: f64 = views.map(|view| view.width / view.height).sum();
    let mut scene = Scene::sheet_of("", panels, theme);
    if scene.panels.len() <= 4 && total_aspect < 6.0 && scene.panels.len() != 4 {
        (scene.aspect, scene.height) = ((0.66 * total_aspect + 0.15).clamp(1.0, 3.0), 560.0);
    }
    if let Some(steps) = steps {
        (scene.counter, scene.pace, scene.summary) = steps;
    }
    (scene.labels.legend, scene.skips_missing_text) = (legend, true);
    scene.table =
        Some(StepTable::new(&["file", "step", "row", "column", "label"], move |write_row| {
            tables.iter().try_for_each(|(name, table)| {
                Arc::clone(&table.rows)(&mut |row| {
                    write_row(&[&[name as &dyn std::fmt::Display], row].concat())
                })
            })
        }));
    Ok(scene)
}

/// Puts the panel's own caption under its board, since only the whole scene has a line for one.
fn add_caption(panel: &mut Scene) {
    let view = *panel.camera.last();
    let size = CAPTION_SHARE * view.width.max(view.height);
    let steps = std::iter::once(f64::MIN).chain(panel.caption.steps());
    let mut text = Track::new(String::new());
    // In a changing text, braces would name a number.
    for (step, caption) in steps.map(|step| (step, escape_marks(panel.caption.held(step)))) {
        if step == f64::MIN { text = Track::new(caption) } else { text.jump(step, caption) }
    }
    let sprite =
        Sprite::changing_text(text, size, Align::Centre).fitting(view.width).fill(panel.theme.text);
    panel.sprites.push(sprite.at([view.centre()[0], view.bottom() + 1.2 * size]));
    panel.camera = Track::new(Rect { height: view.height + 2.0 * size, ..view });
}
