//! Tells terminal styles that mark cells from those that color a label.

use hashbrown::HashMap;

use super::marks::VISITED_COLOR;
use crate::error::Result;
use crate::scene::cells::Cursor;
use crate::scene::{Color, History};
use crate::trace::Trace;
use crate::trace::overlay::Mark;
use crate::trace::parse::Label;
use crate::trace::parse::terminal::{BOLD, DIM};

/// More styles than this shade the cells, and mark nothing.
const MAX_STYLE_COUNT: usize = 12;

/// Turns the styles that come and go on a cell, while its text stays, into marks.
pub(in crate::trace) fn convert_styles_to_marks(mut trace: Trace) -> Result<Trace> {
    let is_weight = |color: &Color| [BOLD, DIM].contains(color);
    let styles = list_changing_styles(&trace);
    if !styles.is_empty() {
        let find_mark = |label: &Label| {
            styles.iter().position(|&it| it == label.color && !label.text.trim().is_empty())
        };
        let marks: Vec<u16> = trace
            .labels
            .iter()
            .map(|label| find_mark(label).map_or(0, |it| it as u16 + 1))
            .collect();
        let history = trace.history.map_cells(|_, label| marks[usize::from(label)])?;
        let to_mark = |(style, value): (&Option<Color>, u16)| {
            let color = style.filter(|it| !is_weight(it)).unwrap_or(VISITED_COLOR);
            Mark {
                name: String::new(),
                color: Some(color),
                positions: list_positions(&history, value),
            }
        };
        trace.overlay.marks = styles.iter().zip(1..).map(to_mark).collect();
        trace.overlay.history = Some(history);
        trace
            .labels
            .iter_mut()
            .zip(marks)
            .filter(|&(_, mark)| mark > 0)
            .for_each(|(label, _)| label.color = None);
    } else if !trace.labels.iter().any(|label| label.color.as_ref().is_some_and(is_weight)) {
        return Ok(trace);
    }
    let (mut labels, mut indices) = (Vec::new(), HashMap::new());
    let mut merge_label = |label: &Label| {
        *indices
            .entry(Label { color: label.color.filter(|it| !is_weight(it)), ..label.clone() })
            .or_insert_with_key(|label| {
                labels.push(label.clone());
                labels.len() as u16 - 1
            })
    };
    let merged: Vec<u16> = trace.labels.iter().map(&mut merge_label).collect();
    let history = trace.history.map_cells(|_, label| merged[usize::from(label)])?.into();
    Ok(Trace { history, labels, ..trace })
}

/// The cell that holds `value` on each board, or `None` if any board has several.
fn list_positions(history: &History, value: u16) -> Option<Vec<Option<usize>>> {
    let mut cursor = Cursor::new(history);
    let mut cells = Vec::from_iter(0..cursor.board.len());
    let find_position = |board: usize| {
        cursor.seek(board, |cell, _| cells.push(cell));
        cells.retain(|&cell| cursor.board[cell] == value);
        cells.dedup();
        (cells.len() <= 1).then(|| cells.first().copied())
    };
    (0..history.board_count()).map(find_position).collect()
}

/// Empty unless some cell alternates between the neutral style, which is plain or dim, and another.
fn list_changing_styles(trace: &Trace) -> Vec<Option<Color>> {
    let Trace { history, labels, .. } = trace;
    if labels.iter().all(|label| label.color.is_none())
        || !trace.values.is_empty()
        || trace.overlay.history.is_some()
    {
        return Vec::new();
    }
    let (mut styles, mut cursor, mut changes) = (Vec::new(), Cursor::new(history), Vec::new());
    for board in 1..history.board_count() {
        cursor.seek(board, |cell, old| changes.push((cell, old)));
        for (cell, old) in changes.drain(..) {
            let [old, new] = [old, cursor.board[cell]].map(|label| &labels[usize::from(label)]);
            for style in [old.color, new.color]
                .into_iter()
                .filter(|_| old.text == new.text && !old.text.trim().is_empty())
            {
                styles.extend((!styles.contains(&style)).then_some(style));
            }
            if styles.len() > MAX_STYLE_COUNT {
                return Vec::new();
            }
        }
    }
    let Some(neutral) = [Some(DIM), None].into_iter().find(|it| styles.contains(it)) else {
        return Vec::new();
    };
    styles.retain(|&style| style != neutral);
    styles
}
