//! What anyone's own solver prints: a run of [`boards`], or a [`path`].

mod array;
pub mod boards;
mod comparison;
mod layout;
mod moves;
mod overlay;
pub(crate) mod parse;
pub mod path;

use std::sync::Arc;

use hashbrown::HashMap;

pub use self::comparison::create_comparison;
use self::overlay::Overlay;
use self::parse::Label;
pub use self::parse::diagnostics::{Explanation, Role};
use crate::scene::History;
use crate::scene::cells::Cursor;

/// The states that a program printed, stored as changes.
#[derive(Clone, Debug)]
pub(crate) struct Trace {
    /// Its cells are indices into `labels`. If there are `values`, it gives only the size.
    pub history: Arc<History>,
    pub labels: Vec<Label>,
    /// Each board as numbers, if those are too many different ones to be labels.
    pub values: Vec<Box<[f32]>>,
    pub overlay: Overlay,
    /// Each caption, with the index of the first board that has it.
    pub captions: Vec<(usize, String)>,
    /// The text before each row, if all rows have one.
    pub row_names: Vec<String>,
    /// The number of cells in each row, if the rest of a row is padding.
    pub row_lengths: Vec<usize>,
    /// The first line of the first board, and the last line of the last; zeros for an array.
    pub line_range: [usize; 2],
}

impl Trace {
    fn new(history: History, labels: Vec<Label>) -> Self {
        Self {
            history: history.into(),
            labels,
            values: Vec::new(),
            overlay: Overlay::default(),
            captions: Vec::new(),
            row_names: Vec::new(),
            row_lengths: Vec::new(),
            line_range: [0; 2],
        }
    }

    fn count_boards(&self) -> usize {
        self.history.board_count().max(self.values.len())
    }

    /// Whether `cell` is a part of its row, and not padding.
    fn has_cell(&self, cell: usize) -> bool {
        let [columns, _] = self.history.size();
        self.row_lengths.get(cell / columns).is_none_or(|&length| cell % columns < length)
    }

    /// Every board of `history` as numbers. A label that is no number becomes NaN.
    fn expand_values(history: &History, labels: &[Label]) -> Vec<Box<[f32]>> {
        let numbers = Vec::from_iter(
            labels.iter().map(|label| label.parse_number().map_or(f32::NAN, |it| it as f32)),
        );
        let mut cursor = Cursor::new(history);
        let expand_board = |board: usize| {
            cursor.seek(board, |_, _| {});
            cursor.board.iter().map(|&label| numbers[usize::from(label)]).collect()
        };
        (0..history.board_count()).map(expand_board).collect()
    }

    /// The same boards with labels in place of values, or `None` if they are too many for that.
    fn convert_values_to_labels(&self) -> Option<Self> {
        let (mut labels, mut indices) = (Vec::new(), HashMap::new());
        let mut find_label = |&value: &f32| {
            let index = *indices.entry(value.to_bits()).or_insert(labels.len());
            labels.extend(
                (index == labels.len())
                    .then(|| Label::from_text(&layout::format_value(value.into(), 4))),
            );
            u16::try_from(index).ok()
        };
        let mut boards = self
            .values
            .iter()
            .map(|board| board.iter().map(&mut find_label).collect::<Option<Vec<_>>>());
        let mut history = History::new(self.history.size()[0], boards.next()??).ok()?;
        boards.try_for_each(|board| history.push(&board?).ok())?;
        Some(Self::new(history, labels))
    }
}
