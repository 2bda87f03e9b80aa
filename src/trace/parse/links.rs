//! The strokes that some programs draw between the cells of a hexagonal board.
//!
//! ```text
//! 0 . - X - .
//!    \ / \ / \
//!   1 . - O - .
//! ```

use super::terminal::Line;

const HORIZONTAL_LINK: &str = " - ";

fn is_link_row(text: &str) -> bool {
    text.contains("\\ / \\ /") || text.contains("/ \\ / \\")
}

/// Whether `lines` have a row of slashes between two rows of linked cells.
pub(super) fn has_links(lines: &[Line]) -> bool {
    lines.windows(3).any(|lines| {
        lines[0].text.contains(HORIZONTAL_LINK)
            && is_link_row(&lines[1].text)
            && lines[2].text.contains(HORIZONTAL_LINK)
    })
}

/// `line` with only its cells. Row and column numbers and the marks of the edges have no links.
pub(super) fn erase_links(line: &Line) -> Line {
    let tokens = Vec::from_iter(line.text.split_whitespace());
    let is_margin = tokens.len() > 2
        && tokens
            .iter()
            .all(|&token| token == tokens[0] || token.bytes().all(|it| it.is_ascii_digit()));
    let mut erased = line.clone();
    if is_link_row(&line.text) || is_margin {
        erased = Line::new(line.number, "");
        erased.starts_frame = line.starts_frame;
    } else if line.text.contains(HORIZONTAL_LINK) && tokens.iter().all(|token| token.len() <= 4) {
        for (index, token) in tokens.iter().enumerate() {
            let is_cell =
                [index.wrapping_sub(1), index + 1].iter().any(|&it| tokens.get(it) == Some(&"-"));
            if let Some(offset) = line.find_offset(token).filter(|_| !is_cell) {
                erased.text.replace_range(offset..offset + token.len(), &" ".repeat(token.len()));
            }
        }
    }
    erased
}
