//! Lists with items that move between their ends: disks on pegs, or balls in tubes.

use std::sync::Arc;

use super::looks::Looks;
use super::tracking::{Item, animate_item, track_items};
use super::{Layout, LayoutInput, Motion, Picture};
use crate::error::Result;
use crate::scene::cells::Cursor;
use crate::scene::{Align, Color, Curve, History, Point, Rect, Scene, Sprite, Theme, Track};
use crate::trace::Trace;
use crate::trace::parse::Label;

/// What fills the unused part of a stack that is printed at full length.
const PADDING_LABELS: [&str; 6] = ["0", ".", "_", "-", "|", "None"];
const MAX_STACK_COUNT: usize = 64;
/// In item heights, as are all lengths here.
const TUBE_PITCH: f64 = 1.7;
const MIN_PEG_PITCH: f64 = 4.6;

#[derive(Debug)]
pub(super) struct Stacks {
    /// A stack is a row, and its items are columns from the bottom.
    trace: Arc<Trace>,
    looks: Looks,
    items: Vec<Item>,
    /// The largest number, if the items are disks.
    max_size: Option<f64>,
    hides_labels: bool,
}

/// The items of a row, which blanks may only follow.
fn get_stack<'a>(row: &'a [u16], is_item: &[bool]) -> Option<&'a [u16]> {
    let (stack, rest) =
        row.split_at(row.iter().take_while(|&&it| is_item[usize::from(it)]).count());
    rest.iter().all(|&it| !is_item[usize::from(it)]).then_some(stack)
}

/// Whether the items only move between the ends of the rows, whose heights differ as a board's do not.
fn are_stacks(history: &History, is_item: &[bool]) -> bool {
    let ([columns, _], mut cursor) = (history.size(), Cursor::new(history));
    let (mut previous, mut has_uneven_rows, mut has_moves) = (cursor.board.clone(), false, false);
    for board in 0..history.board_count() {
        cursor.seek(board, |_, _| {});
        let (mut removed, mut added, mut heights) = (Vec::new(), Vec::new(), Vec::new());
        for (old, new) in previous.chunks(columns).zip(cursor.board.chunks(columns)) {
            let Some((old, new)) = get_stack(old, is_item).zip(get_stack(new, is_item)) else {
                return false;
            };
            if !old.starts_with(new) && !new.starts_with(old) {
                return false;
            }
            removed.extend(old.iter().skip(new.len()).copied());
            added.extend(new.iter().skip(old.len()).copied());
            heights.push(new.len());
        }
        removed.sort_unstable();
        added.sort_unstable();
        if removed != added {
            return false;
        }
        has_moves |= !added.is_empty();
        has_uneven_rows |= heights.iter().any(|&height| height + 2 <= columns);
        previous.clone_from(&cursor.board);
    }
    has_uneven_rows && has_moves
}

/// The boards with each stack reversed, for a program that prints the top first.
fn reverse_stacks(history: &History, is_item: &[bool]) -> Option<History> {
    let ([columns, _], mut cursor) = (history.size(), Cursor::new(history));
    let mut reverse_board = |board: usize| {
        cursor.seek(board, |_, _| {});
        let mut cells = cursor.board.clone();
        for row in cells.chunks_mut(columns) {
            let height = get_stack(row, is_item)?.len();
            row[..height].reverse();
        }
        Some(cells)
    };
    let mut reversed = History::new(columns, reverse_board(0)?).ok()?;
    (1..history.board_count()).try_for_each(|board| reversed.push(&reverse_board(board)?).ok())?;
    Some(reversed)
}

/// The boards with each column as a row from the bottom, if the columns are stacks.
fn convert_columns_to_rows(trace: &Trace) -> Option<Trace> {
    let ([columns, rows], mut cursor) = (trace.history.size(), Cursor::new(&trace.history));
    let is_item = Vec::from_iter(
        trace.labels.iter().map(|it| !it.is_blank() && !PADDING_LABELS.contains(&it.text.as_str())),
    );
    let mut rotate_board = |board: usize| {
        cursor.seek(board, |_, _| {});
        let cells =
            (0..rows * columns).map(|cell| (rows - 1 - cell % rows) * columns + cell / rows);
        let cells = Vec::from_iter(cells.map(|cell| cursor.board[cell]));
        cells.chunks(rows).all(|stack| get_stack(stack, &is_item).is_some()).then_some(cells)
    };
    let mut history = History::new(rows, rotate_board(0)?).ok()?;
    (1..trace.history.board_count())
        .try_for_each(|board| history.push(&rotate_board(board)?).ok())?;
    let to_label = |(label, &is_item): (&Label, &bool)| {
        if is_item { label.clone() } else { Label::from_text(" ") }
    };
    are_stacks(&history, &is_item).then(|| Trace {
        history: history.into(),
        labels: trace.labels.iter().zip(&is_item).map(to_label).collect(),
        row_names: Vec::new(),
        ..trace.clone()
    })
}

impl Stacks {
    /// Stacks that are printed as rows or as columns. With `is_requested`, any rows are drawn as
    /// stacks, and `0` or `.` may pad them.
    pub fn new(input: LayoutInput, is_requested: bool) -> Option<Self> {
        let is_small = input.trace.history.size().iter().all(|&side| side <= MAX_STACK_COUNT);
        let from_columns = || {
            let trace = Arc::new(is_small.then(|| convert_columns_to_rows(input.trace))??);
            Self::from_rows(LayoutInput { trace: &trace, ..input }, false)
        };
        Self::from_rows(input, false)
            .or_else(from_columns)
            .or_else(|| is_requested.then(|| Self::from_rows(input, true))?)
    }

    fn from_rows(input: LayoutInput, is_requested: bool) -> Option<Self> {
        let (printed, [columns, rows]) = (input.trace, input.trace.history.size());
        let is_padding =
            |text: &str| text.trim().is_empty() || (is_requested && PADDING_LABELS.contains(&text));
        let is_item: Vec<bool> =
            printed.labels.iter().map(|label| !is_padding(&label.text)).collect();
        let has_stacks =
            printed.history.first().chunks(columns).all(|row| get_stack(row, &is_item).is_some());
        if !(2..=MAX_STACK_COUNT).contains(&rows)
            || !has_stacks
            || !(is_requested || is_item.contains(&false))
        {
            return None;
        }
        let trace = if are_stacks(&printed.history, &is_item) {
            Arc::clone(printed)
        } else if let Some(history) =
            reverse_stacks(&printed.history, &is_item).filter(|it| are_stacks(it, &is_item))
        {
            Arc::new(Trace { history: history.into(), ..Trace::clone(printed) })
        } else {
            is_requested.then(|| Arc::clone(printed))?
        };
        let items = track_items(&trace.history, |label| is_item[usize::from(label)])?;
        let sizes = items.iter().map(|item| {
            trace.labels[usize::from(item.label)].parse_number().filter(|&it| it >= 0.0)
        });
        let max_size = sizes
            .collect::<Option<Vec<f64>>>()
            .and_then(|sizes| sizes.into_iter().reduce(f64::max));
        Some(Self {
            looks: Looks::for_items(input, &is_item),
            trace,
            items,
            max_size,
            hides_labels: input.options.hides_labels,
        })
    }

    fn draw_item(&self, label: u16, pitch: f64, moving: Track<f64>, theme: &Theme) -> Vec<Sprite> {
        let (look, size) =
            (&self.looks[label], self.trace.labels[usize::from(label)].parse_number());
        let shape = match size.zip(self.max_size) {
            Some((size, max_size)) => {
                let width = 0.92 * pitch * (size + 1.0) / (max_size + 1.0);
                Sprite::rect(Rect::around([0.0; 2], width.max(1.1), 0.92), 0.46)
            }
            None => Sprite::circle(0.46),
        };
        let color: Color = look.color(theme);
        let text =
            Sprite::text(&look.text, 0.5, Align::Centre).bold().fitting(0.8).fill(color.ink_on());
        let text = (!look.text.is_empty() && !self.hides_labels).then_some(text);
        [shape.clone().fill(color), shape.stroke(theme.get_highlight_color(), 0.09).shown(moving)]
            .into_iter()
            .chain(text)
            .collect()
    }
}

impl Picture for Stacks {
    fn create_scene(&self, theme: Theme) -> Result<Scene> {
        let [capacity, stack_count] = self.trace.history.size();
        let height = capacity as f64 + if self.max_size.is_some() { 0.7 } else { 0.25 };
        let pitch =
            if self.max_size.is_some() { MIN_PEG_PITCH.max(0.62 * height) } else { TUBE_PITCH };
        let (width, lift_y, color) =
            (pitch * stack_count as f64, -height - 0.8, theme.get_wall_color());
        let get_x = |stack: usize| (stack as f64 + 0.5) * pitch;
        let text_size = (0.04 * width.max(height)).min(0.5 * pitch);
        let has_names = self.trace.row_names.len() == stack_count;
        let bottom = 0.6 + if has_names { 2.2 * text_size } else { 0.0 };
        let mut scene =
            Scene::new("", Rect::between([-0.2, lift_y - 0.7], [width + 0.2, bottom]), theme);

        for x in (0..stack_count).map(get_x) {
            scene.sprites.push(match self.max_size {
                Some(_) => {
                    Sprite::rect(Rect::new(x - 0.14, -height, 0.28, height + 0.2), 0.14).fill(color)
                }
                None => {
                    let wall = Curve::starting_at([x - 0.6, -height]).line_to([x - 0.6, -0.5]);
                    let wall = wall
                        .cubic_to([x - 0.6, 0.32], [x + 0.6, 0.32], [x + 0.6, -0.5])
                        .line_to([x + 0.6, -height]);
                    Sprite::curve(wall).fill(theme.panel).stroke(color, 0.08)
                }
            });
        }
        scene.sprites.extend(
            self.max_size.map(|_| Sprite::rect(Rect::new(0.0, 0.03, width, 0.4), 0.2).fill(color)),
        );
        let names = self.trace.row_names.iter().enumerate().filter(|_| has_names);
        scene.sprites.extend(names.map(|(stack, name)| {
            let text = Sprite::text(name, text_size, Align::Centre).fitting(0.95 * pitch);
            text.fill(theme.muted).at([get_x(stack), bottom - 0.9 * text_size])
        }));

        let get_position =
            |cell: usize| -> Point { [get_x(cell / capacity), -0.5 - (cell % capacity) as f64] };
        let lift_and_drop = |position: &mut Track<Point>, (from, to): (f64, f64), target: Point| {
            let (start, third) = (*position.last(), (to - from) / 3.0);
            if start[0] != target[0] {
                position.glide(from, from + third, [start[0], lift_y]);
                position.glide(from + third, to - third, [target[0], lift_y]);
            }
            position.glide(to - third, to, target);
        };
        scene.sprites.extend(self.items.iter().map(|item| {
            animate_item(&item.events, get_position, &lift_and_drop, |moving| {
                self.draw_item(item.label, pitch, moving, &theme)
            })
        }));
        Ok(scene)
    }

    fn get_layout(&self) -> Layout {
        Layout::Stacks
    }

    fn get_motion(&self) -> Motion {
        Motion::Slide
    }

    fn get_arranged_trace(&self) -> Option<Arc<Trace>> {
        Some(Arc::clone(&self.trace))
    }
}
