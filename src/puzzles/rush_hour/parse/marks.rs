//! What the cells of a grid mean: a car's label, an empty square or a wall.

use crate::input::plain_number;

/// Always empty. A blank cell is too, unless it is a spreadsheet's padding.
pub(super) const EMPTY: [&str; 3] = [".", "_", "-"];
/// Empty on a board that has none of those. Beside them, these could be walls.
pub(super) const ELSE_EMPTY: [&str; 4] = ["*", "-1", "None", "null"];
/// Empty on a board that has no other mark for it, and else labels.
pub(super) const ZEROS: [&str; 2] = ["o", "0"];
pub(super) const WALL: &str = "#";

pub(super) fn is_label(cell: &str) -> bool {
    (1..=3).contains(&cell.chars().count()) && cell.chars().all(char::is_alphanumeric)
}

/// Whether a cell may stand alone, as no square of a car does.
pub(super) fn is_ground(cell: &str) -> bool {
    let cell = &*plain_number(cell);
    [&EMPTY[..], &ELSE_EMPTY, &ZEROS, &[WALL, "x", ""]].iter().any(|marks| marks.contains(&cell))
}
