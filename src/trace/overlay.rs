//! Marks and a path over the boards.

use hashbrown::HashSet;

use crate::error::{Result, ensure, quoted};
use crate::scene::{Color, History};

const MAX_MARK_COUNT: usize = 32;

/// What one JSON object adds to its board. Cells are a row and a column.
#[derive(Clone, Debug, Default)]
pub(crate) struct Annotations {
    pub marks: Vec<(String, Vec<[usize; 2]>)>,
    pub path: Vec<[usize; 2]>,
}

/// A set of cells that changes from board to board.
#[derive(Clone, Debug)]
pub(crate) struct Mark {
    /// Empty for a terminal style.
    pub name: String,
    pub color: Option<Color>,
    /// Its cell on each board, as long as it never has several.
    pub positions: Option<Vec<Option<usize>>>,
}

/// A segment of the path appears or disappears.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SegmentEvent {
    pub board: usize,
    /// Two cell indices, in ascending order.
    pub cells: [usize; 2],
    pub is_shown: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Overlay {
    pub marks: Vec<Mark>,
    /// For each board and cell: 0, or 1 more than the index of its top mark.
    pub history: Option<History>,
    pub segment_events: Vec<SegmentEvent>,
    /// The segments on the last board.
    segments: HashSet<[usize; 2]>,
}

impl Overlay {
    /// Whether any mark covers several cells.
    pub fn has_areas(&self) -> bool {
        self.marks.iter().any(|mark| mark.positions.is_none())
    }

    pub fn count_bytes(&self) -> usize {
        self.history.as_ref().map_or(0, History::change_bytes)
            + size_of_val(&self.segment_events[..])
    }

    /// Adds the annotations of the board at index `board`. Earlier boards that were not added have none.
    pub fn push_board(
        &mut self,
        board: usize,
        [columns, rows]: [usize; 2],
        annotations: &Annotations,
    ) -> Result<()> {
        let to_index = |&[row, column]: &[usize; 2]| {
            ensure!(
                row < rows && column < columns,
                "the cell [{row}, {column}] is outside the board of {rows}x{columns}; cells are [row, column] from 0"
            );
            Ok(row * columns + column)
        };
        let mut cells = vec![0; rows * columns];
        for (name, members) in &annotations.marks {
            let index = self.find_mark(name)?;
            let members: Vec<usize> = members.iter().map(to_index).collect::<Result<_>>()?;
            let mark = &mut self.marks[index];
            mark.positions.take_if(|_| members.len() > 1);
            if let Some(positions) = &mut mark.positions {
                positions.resize(board, None);
                positions.push(members.first().copied());
            }
            // A mark that may be drawn as a dot leaves the mark under it.
            for cell in members {
                if mark.positions.is_none() || cells[cell] == 0 {
                    cells[cell] = index as u16 + 1;
                }
            }
        }
        if self.history.is_none() {
            let first = if board == 0 { cells.clone() } else { vec![0; cells.len()] };
            self.history = Some(History::new(columns, first)?);
        }
        if let Some(history) = self.history.as_mut().filter(|_| board > 0) {
            (history.board_count()..board).for_each(|_| history.push_changes(&[]));
            history.push(&cells)?;
        }
        let path: Vec<usize> = annotations.path.iter().map(to_index).collect::<Result<_>>()?;
        self.replace_path(board, &path);
        Ok(())
    }

    fn find_mark(&mut self, name: &str) -> Result<usize> {
        if let Some(index) = self.marks.iter().position(|mark| mark.name == name) {
            return Ok(index);
        }
        ensure!(
            self.marks.len() < MAX_MARK_COUNT,
            "the mark {} is past the limit of {MAX_MARK_COUNT} names; reuse the names",
            quoted(name)
        );
        self.marks.push(Mark { name: name.into(), color: None, positions: Some(Vec::new()) });
        Ok(self.marks.len() - 1)
    }

    /// Makes the path lead through the cells of `path` from this `board` on.
    pub fn replace_path(&mut self, board: usize, path: &[usize]) {
        let segments: HashSet<_> =
            path.windows(2).map(|it| [it[0].min(it[1]), it[0].max(it[1])]).collect();
        let mut changed: Vec<_> = segments.symmetric_difference(&self.segments).copied().collect();
        changed.sort_unstable();
        let to_event = |cells| SegmentEvent { board, cells, is_shown: segments.contains(&cells) };
        self.segment_events.extend(changed.into_iter().map(to_event));
        self.segments = segments;
    }

    /// Adds the segment between two cells to the path, from this `board` on.
    pub fn extend_path(&mut self, board: usize, from: usize, to: usize) {
        let cells = [from.min(to), from.max(to)];
        if self.segments.insert(cells) {
            self.segment_events.push(SegmentEvent { board, cells, is_shown: true });
        }
    }
}
