//! Rows that are staggered by half a cell, as hexagons.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::looks::{Kind, Looks};
use super::{Layout, LayoutInput, Picture};
use crate::error::Result;
use crate::scene::cells::Cursor;
use crate::scene::{Align, History, Point, Rect, Scene, Sprite, Theme, Track};
use crate::trace::Trace;

/// Each label of each cell is a sprite.
const MAX_SPRITE_COUNT: usize = 40_000;
const MAX_CHANGE_BYTES: usize = 4_000_000;
/// The distance between rows, in cell widths.
const ROW_PITCH: f64 = 0.866;

#[derive(Debug)]
pub(super) struct Hex {
    /// Each row has only its own cells.
    trace: Arc<Trace>,
    looks: Looks,
    /// Where each row starts, in half cells.
    offsets: Vec<usize>,
    /// When each cell shows each label.
    opacities: BTreeMap<(usize, u16), Track<f64>>,
}

/// The first column and the number of cells of each row, if cells stand in every other column and
/// adjacent rows alternate.
fn find_staggered_rows(trace: &Trace) -> Option<Vec<(usize, usize)>> {
    let ([columns, rows], history) = (trace.history.size(), &trace.history);
    let mut is_used =
        Vec::from_iter(history.first().iter().map(|&it| !trace.labels[usize::from(it)].is_blank()));
    let has_neighbors = |is_used: &[bool]| {
        is_used.chunks(columns).any(|row| row.windows(2).any(|it| it[0] && it[1]))
    };
    if rows < 3 || has_neighbors(&is_used) {
        return None;
    }
    Cursor::new(history).seek(history.board_count() - 1, |cell, _| is_used[cell] = true);
    let parity = is_used[..columns].iter().position(|&it| it)? % 2;
    let measure_row = |(row, cells): (usize, &[bool])| {
        let mut used_columns = (0..columns).filter(|&column| cells[column]);
        let (first, last) = (used_columns.clone().next()?, used_columns.clone().next_back()?);
        used_columns
            .all(|column| (row + column) % 2 == parity)
            .then_some((first, (last - first) / 2 + 1))
    };
    let spans: Vec<_> =
        is_used.chunks(columns).enumerate().map(measure_row).collect::<Option<_>>()?;
    let (cell_count, used_count) =
        (spans.iter().map(|it| it.1).sum::<usize>(), is_used.iter().filter(|&&it| it).count());
    (cell_count >= 2 * rows && 5 * used_count >= 4 * cell_count).then_some(spans)
}

fn compact_rows(trace: &Trace, spans: &[(usize, usize)]) -> Option<Trace> {
    let (width, mut cursor) = (spans.iter().map(|it| it.1).max()?, Cursor::new(&trace.history));
    let blank = trace.labels.iter().position(|label| label.is_blank())? as u16;
    let mut compact_board = |board: usize| {
        cursor.seek(board, |_, _| {});
        let rows = cursor.board.chunks(trace.history.size()[0]).zip(spans);
        Vec::from_iter(rows.flat_map(|(row, &(first, count))| {
            (0..width).map(move |it| if it < count { row[first + 2 * it] } else { blank })
        }))
    };
    let mut history = History::new(width, compact_board(0)).ok()?;
    (1..trace.history.board_count())
        .try_for_each(|board| history.push(&compact_board(board)).ok())?;
    Some(Trace {
        history: history.into(),
        row_lengths: spans.iter().map(|it| it.1).collect(),
        ..trace.clone()
    })
}

impl Hex {
    /// With `is_requested`, every other row of a plain grid is shifted.
    pub fn new(input: LayoutInput, is_requested: bool) -> Option<Self> {
        let [columns, rows] = input.trace.history.size();
        if input.trace.history.change_bytes() > MAX_CHANGE_BYTES
            || rows * columns > MAX_SPRITE_COUNT
        {
            return None;
        }
        let (trace, offsets) = match find_staggered_rows(input.trace) {
            Some(spans) => {
                (compact_rows(input.trace, &spans)?.into(), spans.iter().map(|it| it.0).collect())
            }
            None => is_requested
                .then(|| (Arc::clone(input.trace), (0..rows).map(|row| row % 2).collect()))?,
        };
        let first = trace.history.first().iter().enumerate();
        let mut opacities: BTreeMap<_, _> =
            first.map(|(cell, &label)| ((cell, label), Track::new(1.0))).collect();
        let (mut cursor, mut changes) = (Cursor::new(&trace.history), Vec::new());
        for board in 1..trace.history.board_count() {
            cursor.seek(board, |cell, old| changes.push((cell, old)));
            let (from, to) = Scene::span_of_move(board - 1);
            for (cell, old) in changes.drain(..) {
                for (label, opacity) in [(old, 0.0), (cursor.board[cell], 1.0)] {
                    opacities.entry((cell, label)).or_insert_with(|| Track::new(0.0)).glide(
                        from,
                        from.midpoint(to),
                        opacity,
                    );
                }
            }
        }
        let looks = Looks::new(LayoutInput { trace: &trace, ..input });
        (opacities.len() <= MAX_SPRITE_COUNT).then_some(Self { trace, looks, offsets, opacities })
    }
}

impl Picture for Hex {
    fn create_scene(&self, theme: Theme) -> Result<Scene> {
        let [columns, rows] = self.trace.history.size();
        let get_center = |cell: usize| -> Point {
            [
                (cell % columns) as f64 + self.offsets[cell / columns] as f64 / 2.0,
                (cell / columns) as f64 * ROW_PITCH,
            ]
        };
        let corners = [0, 1, 2, 3, 4, 5]
            .map(|index| (60.0 * f64::from(index)).to_radians().sin_cos())
            .map(|(x, y)| [0.545 * x, 0.545 * y]);
        let (hexagon, cells) = (
            Sprite::polygon(&corners),
            (0..rows * columns).filter(|&cell| self.trace.has_cell(cell)),
        );
        let view = cells
            .clone()
            .map(|cell| Rect::around(get_center(cell), 1.0, 1.16))
            .reduce(Rect::joined);
        let mut scene = Scene::new("", view.unwrap_or(Rect::new(0.0, 0.0, 1.0, 1.0)), theme);
        let floor = Sprite::group([
            hexagon.clone().fill(theme.cell),
            Sprite::circle(0.06).fill(theme.background),
        ]);
        scene.sprites.extend(cells.map(|cell| floor.clone().at(get_center(cell))));
        for (&(cell, label), opacity) in &self.opacities {
            let (look, color) = (&self.looks[label], self.looks[label].color(&theme));
            let shape = match look.kind {
                Kind::Empty => continue,
                Kind::Wall => hexagon.clone().fill(color),
                Kind::Ring => Sprite::circle(0.26).stroke(color, 0.07),
                _ => Sprite::circle(if look.text.is_empty() { 0.31 } else { 0.38 }).fill(color),
            };
            let text = Sprite::text(&look.text, 0.4, Align::Centre)
                .bold()
                .fitting(0.62)
                .fill(color.ink_on());
            let parts = [shape].into_iter().chain((!look.text.is_empty()).then_some(text));
            scene.sprites.push(Sprite::group(parts).at(get_center(cell)).shown(opacity.clone()));
        }
        Ok(scene)
    }

    fn get_layout(&self) -> Layout {
        Layout::Hex
    }

    fn get_arranged_trace(&self) -> Option<Arc<Trace>> {
        Some(Arc::clone(&self.trace))
    }
}
