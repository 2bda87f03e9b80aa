//! Stores boards of varying size on one grid, aligned so that most cells stay in place.

use std::ops::Range;

use crate::error::Result;
use crate::scene::History;
use crate::scene::cells::Cursor;
use crate::trace::parse::BoardShape;
use crate::trace::parse::segment::Block;

/// Bounds the cell comparisons for aligning one board.
const MAX_COMPARISON_COUNT: usize = 4_000_000;

/// The row and column of `new`'s corner relative to `old`'s at which most cells agree, and the share
/// of the overlapping cells that do.
pub(in crate::trace::parse) fn find_alignment(old: &Block, new: &Block) -> ([isize; 2], f64) {
    let get_sides = |shape: BoardShape| [shape.rows, shape.columns].map(|side| side as isize);
    let ([old_rows, old_columns], [new_rows, new_columns]) =
        (get_sides(old.shape), get_sides(new.shape));
    let (row_slack, column_slack) = (old_rows - new_rows, old_columns - new_columns);
    let (rows, columns) = (old_rows.min(new_rows), old_columns.min(new_columns));
    let offset_count = (row_slack.unsigned_abs() + 1) * (column_slack.unsigned_abs() + 1);
    let tries_all = offset_count * (rows * columns) as usize <= MAX_COMPARISON_COUNT;
    let list_offsets = |slack: isize| -> Vec<isize> {
        if tries_all {
            (0..=slack.abs()).map(|it| it * slack.signum()).collect()
        } else {
            vec![0, slack / 2, slack]
        }
    };
    let count_equal = |[top, left]: [isize; 2]| -> usize {
        let count_row = |row: isize| {
            let old_row = &old.cells[((row + top.max(0)) * old_columns + left.max(0)) as usize..];
            let new_row = &new.cells[((row - top.min(0)) * new_columns - left.min(0)) as usize..];
            old_row.iter().zip(&new_row[..columns as usize]).filter(|(old, new)| old == new).count()
        };
        (0..rows).map(count_row).sum()
    };
    let lefts = list_offsets(column_slack);
    let offsets = list_offsets(row_slack)
        .into_iter()
        .flat_map(|top| lefts.iter().map(move |&left| [top, left]));
    let scored = offsets.map(|offset| (offset, count_equal(offset)));
    let (offset, equal_count) =
        scored.reduce(|best, it| if it.1 > best.1 { it } else { best }).unwrap_or_default();
    (offset, equal_count as f64 / (rows * columns).max(1) as f64)
}

/// Rows and columns, relative to the corner of the first board.
pub(super) type Area = [Range<isize>; 2];

pub(super) struct Canvas {
    pub history: History,
    /// The area of `history`. It has slack, so that a growing board seldom moves the history.
    allocated: Area,
    /// The area that any board has covered.
    used: Area,
    /// The corner of the last board.
    corner: [isize; 2],
    /// The label of the cells outside a board.
    padding: Option<u16>,
}

fn get_area(corner: [isize; 2], shape: BoardShape) -> Area {
    [corner[0]..corner[0] + shape.rows as isize, corner[1]..corner[1] + shape.columns as isize]
}

/// `cells`, which cover `from`, cropped or padded to cover `to`.
fn reframe_cells(cells: &[u16], from: &Area, to: &Area, padding: u16) -> Vec<u16> {
    let mut result = vec![padding; to[0].len() * to[1].len()];
    let [rows, columns] =
        [0, 1].map(|axis| from[axis].start.max(to[axis].start)..from[axis].end.min(to[axis].end));
    for row in rows.filter(|_| !columns.is_empty()) {
        let get_index = |area: &Area| {
            (row - area[0].start) as usize * area[1].len()
                + (columns.start - area[1].start) as usize
        };
        result[get_index(to)..][..columns.len()]
            .copy_from_slice(&cells[get_index(from)..][..columns.len()]);
    }
    result
}

impl Canvas {
    pub fn new(cells: Vec<u16>, shape: BoardShape) -> Result<Self> {
        let area = get_area([0, 0], shape);
        Ok(Self {
            history: History::new(shape.columns, cells)?,
            allocated: area.clone(),
            used: area,
            corner: [0, 0],
            padding: None,
        })
    }

    /// Adds a board of the previous one's `shape`. The indices in `changes` are relative to that board.
    pub fn push_changes(&mut self, changes: &mut [(usize, u16)], shape: BoardShape) {
        if get_area(self.corner, shape) != self.allocated {
            let [top, left] =
                [0, 1].map(|axis| (self.corner[axis] - self.allocated[axis].start) as usize);
            for (cell, _) in changes.iter_mut() {
                *cell = (top + *cell / shape.columns) * self.allocated[1].len()
                    + left
                    + *cell % shape.columns;
            }
        }
        self.history.push_changes(changes);
    }

    /// Adds a board whose corner is `offset` from the previous board's.
    pub fn push_resized_board(
        &mut self,
        cells: &[u16],
        shape: BoardShape,
        offset: [isize; 2],
        get_padding: impl FnOnce(&[u16]) -> u16,
    ) -> Result<()> {
        self.corner = [self.corner[0] + offset[0], self.corner[1] + offset[1]];
        let area = get_area(self.corner, shape);
        let padding = *self
            .padding
            .get_or_insert_with(|| get_padding(&[self.history.first(), cells].concat()));
        self.used = [0, 1].map(|axis| {
            self.used[axis].start.min(area[axis].start)..self.used[axis].end.max(area[axis].end)
        });
        BoardShape { rows: self.used[0].len(), columns: self.used[1].len() }.check_limits()?;
        let grow = |axis: usize| {
            let (Range { start, end }, allocated) =
                (self.used[axis].clone(), &self.allocated[axis]);
            let slack = (end - start) / 4;
            (if start < allocated.start { start - slack } else { allocated.start })
                ..(if end > allocated.end { end + slack } else { allocated.end })
        };
        self.reframe_history([grow(0), grow(1)])?;
        self.history.push(&reframe_cells(cells, &area, &self.allocated, padding))
    }

    /// Removes the slack.
    pub fn shrink_to_fit(&mut self) -> Result<()> {
        self.reframe_history(self.used.clone())
    }

    /// Removes this many rows at the top and the bottom, and columns at the left and the right.
    pub fn crop_margins(&mut self, [top, bottom, left, right]: [usize; 4]) -> Result<()> {
        let [rows, columns] = self.allocated.clone();
        self.reframe_history([
            rows.start + top as isize..rows.end - bottom as isize,
            columns.start + left as isize..columns.end - right as isize,
        ])
    }

    fn reframe_history(&mut self, area: Area) -> Result<()> {
        if area == self.allocated {
            return Ok(());
        }
        let (mut cursor, padding) = (Cursor::new(&self.history), self.padding.unwrap_or(0));
        let mut history = History::new(
            area[1].len(),
            reframe_cells(&cursor.board, &self.allocated, &area, padding),
        )?;
        for index in 1..self.history.board_count() {
            cursor.seek(index, |_, _| {});
            history.push(&reframe_cells(&cursor.board, &self.allocated, &area, padding))?;
        }
        (self.history, self.allocated) = (history, area);
        Ok(())
    }
}
