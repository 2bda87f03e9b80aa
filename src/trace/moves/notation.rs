//! The ways in which a solver writes its moves on one line.

use crate::trace::parse::literal::{iter_literals, parse_cell};
use crate::trace::parse::text::has_word;

/// The limit on moves, with run lengths expanded.
pub(super) const MAX_MOVE_COUNT: usize = 100_000;
/// Words that may stand among moves and say nothing.
const FILLERS: [&str; 12] = [
    "move",
    "moves",
    "go",
    "then",
    "and",
    "tile",
    "slide",
    "push",
    "blank",
    "the",
    "direction",
    "action",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Up,
    Right,
    Down,
    Left,
}

impl Direction {
    const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];
    /// Its words, and the characters that spell it in a string of moves.
    const SPELLINGS: [([&str; 2], &str); 4] = [
        (["up", "north"], "uU^↑"),
        (["right", "east"], "rR>→"),
        (["down", "south"], "dDv↓"),
        (["left", "west"], "lL<←"),
    ];

    pub fn get_name(self) -> &'static str {
        Self::SPELLINGS[self as usize].0[0]
    }

    pub fn reverse(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// The neighbor of `cell` on a board of this size.
    pub fn find_neighbor(self, cell: usize, [columns, rows]: [usize; 2]) -> Option<usize> {
        match self {
            Self::Up => cell.checked_sub(columns),
            Self::Right => (cell % columns + 1 < columns).then_some(cell + 1),
            Self::Down => (cell / columns + 1 < rows).then_some(cell + columns),
            Self::Left => (!cell.is_multiple_of(columns)).then(|| cell - 1),
        }
    }

    pub fn between(from: usize, to: usize, size: [usize; 2]) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.find_neighbor(from, size) == Some(to))
    }
}

/// Splits off a name or a number before the moves, as in `Solution: ` or `12. `.
pub(super) fn split_label(line: &str) -> (&str, &str) {
    let digit_count = line.trim_start().bytes().take_while(u8::is_ascii_digit).count();
    let after_number = line.trim_start()[digit_count..]
        .strip_prefix(['.', ')', ':'])
        .filter(|it| digit_count > 0 && it.starts_with(' '));
    let after_name = line
        .rsplit_once([':', '='])
        .filter(|(name, _)| has_word(name) && !name.contains(['[', '{']));
    after_name.or(after_number.map(|rest| ("", rest))).unwrap_or(("", line))
}

fn iter_tokens(text: &str) -> impl Iterator<Item = &str> {
    let tokens = text.split(|it: char| it.is_whitespace() || ",;()[]{}'\"|.".contains(it));
    let tokens = tokens.flat_map(|token| token.split("->")).flat_map(|token| token.split('-'));
    tokens.filter(|token| {
        !token.is_empty() && !FILLERS.iter().any(|it| it.eq_ignore_ascii_case(token))
    })
}

/// Direction words, or `LURD` with run lengths. At most one more than [`MAX_MOVE_COUNT`] is returned.
pub(super) fn parse_directions(line: &str) -> Option<Vec<Direction>> {
    let (mut directions, mut run_length) = (Vec::new(), None::<usize>);
    let find_direction = |is_match: &dyn Fn([&str; 2], &str) -> bool| {
        Direction::SPELLINGS
            .iter()
            .position(|it| is_match(it.0, it.1))
            .map(|index| Direction::ALL[index])
    };
    for token in iter_tokens(split_label(line).1) {
        let word =
            find_direction(&|words, _| words.iter().any(|it| it.eq_ignore_ascii_case(token)));
        for character in token.chars().take(if word.is_some() { 1 } else { usize::MAX }) {
            if let Some(digit) = character.to_digit(10) {
                run_length =
                    Some(run_length.unwrap_or(0).saturating_mul(10).saturating_add(digit as usize));
                continue;
            }
            let direction =
                word.or_else(|| find_direction(&|_, characters| characters.contains(character)))?;
            let count = run_length.take().unwrap_or(1).min(MAX_MOVE_COUNT + 1 - directions.len());
            directions.extend(std::iter::repeat_n(direction, count));
        }
    }
    (run_length.is_none() && !directions.is_empty()).then_some(directions)
}

/// The numbers of tiles. One number after a name, as in `Moves: 14`, is a statistic.
pub(super) fn parse_tiles(line: &str) -> Option<Vec<u32>> {
    let (name, rest) = split_label(line);
    let tiles: Vec<u32> =
        iter_tokens(rest).map(|token| token.parse().ok()).collect::<Option<_>>()?;
    let is_statistic = tiles.len() == 1
        && !name.is_empty()
        && (!name.contains(char::is_numeric) || name.contains(['=', ':']))
        && !rest.contains('[');
    (!tiles.is_empty() && !is_statistic).then_some(tiles)
}

/// Cells as `(row, column)`, in a list or one after another.
pub(super) fn parse_cells(line: &str) -> Option<Vec<[usize; 2]>> {
    let (name, rest) = split_label(line);
    let mut cells = Vec::new();
    for literal in iter_literals(rest) {
        match parse_cell(literal.text) {
            Some(cell) => cells.push(cell),
            None => cells.extend(literal.iter_items().map(parse_cell).collect::<Option<Vec<_>>>()?),
        }
    }
    // `Start: (0, 0)` and `Goal: (3, 4)` are not steps.
    let is_remark = cells.len() == 1 && !name.is_empty() && !name.contains(char::is_numeric);
    (!cells.is_empty() && !is_remark).then_some(cells)
}
