//! Many pictures in one: a board for each move, or several films side by side.

use std::ops::RangeInclusive;

use super::cells::Cursor;
use super::sprite::{Shape, Words};
use super::{Cells, History, MOST_PANELS, Rect, Scene, Sprite, Theme, Track};
use crate::error::{Result, ensure};

/// In pixels: the side of a square board on a sheet of the usual size, and the most for a sheet.
const BOARD_SIDE: f64 = 310.0;
const TALLEST: f64 = 4400.0;

impl Scene {
    /// Refuses more pictures than one sheet holds.
    pub(crate) fn check_sheet(count: usize) -> Result<()> {
        ensure!(
            count <= MOST_PANELS,
            [Sheet],
            "a sheet holds at most {MOST_PANELS} pictures, and this one would have more; select fewer steps or puzzles"
        );
        Ok(())
    }

    /// `panels` in a grid, in a picture of the shape and size that suit it. It has no pace yet.
    pub fn sheet_of(title: impl Into<String>, panels: Vec<Scene>, theme: Theme) -> Self {
        let mut sheet = Self::new(title, Rect::new(0.0, 0.0, 1.0, 1.0), theme);
        let count = panels.len().max(1);
        let views = panels.iter().map(|panel| panel.camera.at(0.0));
        let shape = views.map(|view| view.width / view.height).sum::<f64>() / count as f64;
        // The label makes each a little taller.
        let shape = (shape / 1.15).clamp(0.3, 3.0);
        let rows = count.div_ceil((count as f64 / shape).sqrt().ceil() as usize);
        let grid = [count.div_ceil(rows) as f64 * shape, rows as f64];
        let [width, height] = grid.map(|boards| boards * BOARD_SIDE / shape.sqrt());
        let [width, height] = [1.06 * width, 1.04 * height + 0.07 * width.min(height)];
        (sheet.aspect, sheet.height) = (width / height, height.clamp(480.0, TALLEST));
        Self { panels, is_sheet: true, ..sheet }
    }

    /// A still with a board for each of `steps`, over the move that comes next.
    pub(crate) fn sheet_of_steps(&self, steps: RangeInclusive<u64>) -> Result<Self> {
        ensure!(
            self.trail.is_none() && self.panels.is_empty(),
            [Sheet],
            "a sheet cannot show a growing path or several panels; omit --sheet, and pass --step for one still"
        );
        Self::check_sheet(steps.clone().take(MOST_PANELS + 1).count())?;
        let mut cursor = self.cells.as_ref().map(|cells| (cells, Cursor::new(&cells.history)));
        let board = |step: u64| {
            let mut panel = Self::new("", self.camera.at(step as f64), self.theme);
            panel.sprites = self.frozen(&self.sprites, step as f64);
            let index = (step - self.counter.first) as usize;
            if let Some((cells, cursor)) = &mut cursor {
                cursor.seek(index.min(cells.history.board_count() - 1), |_, _| {});
                let history = History::new(cells.history.size()[0], cursor.board.clone())?;
                panel.cells = Some(Cells { history: history.into(), ..cells.clone() });
            }
            (panel.labels.number, panel.title) = match self.moves.get(index) {
                // Printed boards come with captions of their own.
                _ if self.cells.is_some() || self.outcome.is_empty() => {
                    (format!("{step}."), self.caption.held(step as f64).clone())
                }
                Some(words) => (format!("{}.", index + 1), words.clone()),
                None => (String::new(), self.outcome.clone()),
            };
            let mut notes =
                self.labels.notes.iter().filter(|note| note.step.min(self.counter.last) == step);
            if let Some(note) = notes.next_back().filter(|note| note.text != panel.title) {
                panel.labels.remark.clone_from(&note.text);
            }
            Ok(panel)
        };
        let panels = steps.map(board).collect::<Result<_>>()?;
        let mut sheet = Self::sheet_of(&self.title, panels, self.theme);
        (sheet.counter.label, sheet.labels.legend) =
            (self.summary.clone(), self.labels.legend.clone());
        Ok(Self { skips_missing_text: self.skips_missing_text, ..sheet })
    }

    /// Those of `sprites` that show at `step`, as they are then.
    fn frozen(&self, sprites: &[Sprite], step: f64) -> Vec<Sprite> {
        let frozen = |sprite: &Sprite| {
            let mut shape = match &sprite.shape {
                Shape::Group(children) => Shape::Group(self.frozen(children, step)),
                other => other.clone(),
            };
            if let Shape::Text(text) = &mut shape
                && let Words::Changing(words) = &text.words
            {
                text.words = Words::Fixed(self.filled_in(words.held(step), step));
            }
            Sprite {
                position: Track::new(sprite.position.at(step)),
                turn: Track::new(sprite.turn.at(step)),
                opacity: Track::new(sprite.opacity.at(step)),
                shape,
                ..*sprite
            }
        };
        sprites.iter().filter(|sprite| sprite.opacity.at(step) > 0.0).map(frozen).collect()
    }
}
