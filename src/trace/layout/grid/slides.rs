//! Finds where cells moved from one board to the next. That needs no notion of a piece.

use hashbrown::HashMap;

use crate::scene::History;
use crate::scene::cells::Cursor;
use crate::trace::layout::looks::Looks;

/// Each becomes a sprite with a track, so there is a limit to both.
pub(super) const MOST_TOKENS: usize = 20_000;
pub(super) const MOST_EVENTS: usize = 1_000_000;
/// A vector is looked for among so many of the nearest cells that were filled.
const NEAREST: usize = 16;
/// More labels than this, each going its own way, are a shuffle and no move.
const MOST_VECTORS: usize = 4;
/// So many changing steps show whether a run slides.
const SURVEYED_STEPS: usize = 5000;

/// What differs between two boards, as far as things that can move go.
struct Difference<'a> {
    looks: &'a Looks,
    columns: usize,
    new: &'a [u16],
    /// What stood before on each cell where that has changed, in reading order.
    old: Vec<(usize, Option<u16>)>,
}

/// From one cell to another.
type Slide = (usize, usize);

impl<'a> Difference<'a> {
    /// Moves `cursor` on to the board at `index`.
    fn next(cursor: &'a mut Cursor, index: usize, columns: usize, looks: &'a Looks) -> Self {
        let mut old = Vec::new();
        cursor.seek(index, |cell, label| old.push((cell, looks[label].piece)));
        old.retain(|&(cell, piece)| piece != looks[cursor.board[cell]].piece);
        Self { looks, columns, new: &cursor.board, old }
    }

    fn now(&self, cell: usize) -> Option<u16> {
        self.looks[self.new[cell]].piece
    }

    fn before(&self, cell: usize) -> Option<u16> {
        self.old
            .binary_search_by_key(&cell, |&(cell, _)| cell)
            .map_or_else(|_| self.now(cell), |index| self.old[index].1)
    }

    /// The slides that turn the old board into the new, if there are any.
    fn slides(&self) -> Option<Vec<Slide>> {
        let mut lost: Vec<u16> = self.old.iter().filter_map(|&(_, piece)| piece).collect();
        let mut gained: Vec<u16> =
            self.old.iter().filter_map(|&(cell, _)| self.now(cell)).collect();
        if lost.len() != gained.len() {
            return None;
        }
        lost.sort_unstable();
        gained.sort_unstable();
        if lost != gained {
            return None;
        }
        lost.dedup();
        self.by_one_vector(|piece| piece).or_else(|| {
            let each =
                |&label: &u16| self.by_one_vector(|piece| piece.filter(|&piece| piece == label));
            let slides: Option<Vec<_>> =
                (lost.len() <= MOST_VECTORS).then(|| lost.iter().map(each).collect())?;
            slides.map(|slides| slides.concat())
        })
    }

    /// The shortest vector that moves the vacated cells, with whatever they run into, onto exactly
    /// the new board. `seen` says which pieces count.
    fn by_one_vector(&self, seen: impl Fn(Option<u16>) -> Option<u16>) -> Option<Vec<Slide>> {
        let (before, now) = (|cell| seen(self.before(cell)), |cell| seen(self.now(cell)));
        let changed: Vec<usize> = self
            .old
            .iter()
            .map(|&(cell, _)| cell)
            .filter(|&cell| before(cell) != now(cell))
            .collect();
        let vacated: Vec<usize> =
            changed.iter().copied().filter(|&cell| now(cell).is_none()).collect();
        let place = |cell: usize| [(cell % self.columns) as isize, (cell / self.columns) as isize];
        let [x, y] = place(*vacated.first()?);
        let filled =
            changed.iter().filter(|&&cell| before(cell).is_none()).map(|&cell| place(cell));
        let mut ways: Vec<[isize; 2]> = filled.map(|[to_x, to_y]| [to_x - x, to_y - y]).collect();
        let length = |&[dx, dy]: &[isize; 2]| dx * dx + dy * dy;
        ways.sort_by_key(length);
        // A chain of pushes covers the way in several equal parts.
        let parts = |&[dx, dy]: &[isize; 2]| {
            (1..=dx.abs().max(dy.abs()))
                .filter(move |part| dx % part == 0 && dy % part == 0)
                .map(move |part| [dx / part, dy / part])
        };
        let mut vectors: Vec<[isize; 2]> = ways.iter().take(NEAREST).flat_map(parts).collect();
        vectors.sort_by_key(length);
        vectors.into_iter().find_map(|[dx, dy]| {
            let (mut slides, mut explained) = (Vec::new(), vacated.len());
            for &start in &vacated {
                let mut from = start;
                while before(from).is_some() {
                    let [x, y] = place(from);
                    let column =
                        usize::try_from(x + dx).ok().filter(|&column| column < self.columns)?;
                    let to = usize::try_from(y + dy).ok()? * self.columns + column;
                    if to >= self.new.len() || now(to) != before(from) {
                        return None;
                    }
                    explained += usize::from(before(to) != now(to));
                    slides.push((from, to));
                    from = to;
                }
            }
            (explained == changed.len()).then_some(slides)
        })
    }
}

/// Whether over half of the steps that change anything slide, so that Life never slides by chance.
pub(super) fn mostly_slides(history: &History, looks: &Looks) -> bool {
    let (mut cursor, mut changing, mut sliding) = (Cursor::new(history), 0, 0);
    let surveyed = (history.board_count() - 1).min(SURVEYED_STEPS);
    for index in 1..history.board_count() {
        let difference = Difference::next(&mut cursor, index, history.size()[0], looks);
        if difference.old.is_empty() {
            continue;
        }
        changing += 1;
        sliding += usize::from(difference.slides().is_some());
        if changing == surveyed || 2 * (changing - sliding) > surveyed {
            break;
        }
    }
    2 * sliding > changing
}

/// Where a token is from one board on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Event {
    pub board: u32,
    /// Nothing while it is off the board.
    pub cell: Option<u32>,
    /// Whether it slid there.
    pub slides: bool,
    /// The label that it has there.
    pub label: u16,
}

/// Each cell that can move, followed through all the boards.
#[derive(Clone, Debug)]
pub(super) struct Tokens(pub Vec<Vec<Event>>);

impl Tokens {
    /// Nothing past the limits.
    pub fn follow(history: &History, looks: &Looks) -> Option<Self> {
        let (mut tokens, mut standing) = (Vec::<Vec<Event>>::new(), HashMap::new());
        // The tokens that are off the board, by their piece, to be used again.
        let (mut spare, mut events) = (HashMap::<u16, Vec<usize>>::new(), 0);
        let mut cursor = Cursor::new(history);
        for index in 0..history.board_count() {
            let mut difference = Difference::next(&mut cursor, index, history.size()[0], looks);
            if index == 0 {
                let filled =
                    (0..difference.new.len()).filter(|&cell| difference.now(cell).is_some());
                difference.old = filled.take(MOST_TOKENS + 1).map(|cell| (cell, None)).collect();
            }
            let slides = difference.slides();
            let mut moved: Vec<(usize, Option<usize>)> = Vec::new();
            if let Some(slides) = &slides {
                moved.extend(
                    slides
                        .iter()
                        .filter_map(|(from, to)| Some((standing.remove(from)?, Some(*to)))),
                );
            } else {
                // In reverse, so that the cells of a piece come back in their order.
                for &(cell, piece) in difference.old.iter().rev() {
                    if let Some((token, piece)) = standing.remove(&cell).zip(piece) {
                        spare.entry(piece).or_default().push(token);
                        moved.push((token, None));
                    }
                }
                for (cell, piece) in difference
                    .old
                    .iter()
                    .filter_map(|&(cell, _)| Some((cell, difference.now(cell)?)))
                {
                    let token = spare.get_mut(&piece).and_then(Vec::pop).unwrap_or(tokens.len());
                    tokens.resize(tokens.len().max(token + 1), Vec::new());
                    moved.push((token, Some(cell)));
                }
            }
            for (token, cell) in moved {
                standing.extend(cell.map(|cell| (cell, token)));
                let before = tokens[token].pop_if(|last| last.board == index as u32);
                let label = cell
                    .map(|cell| difference.new[cell])
                    .or(tokens[token].last().map(|last| last.label))
                    .unwrap_or(0);
                tokens[token].push(Event {
                    board: index as u32,
                    cell: cell.map(|cell| cell as u32),
                    slides: slides.is_some(),
                    label,
                });
                events += usize::from(before.is_none() && index > 0);
            }
            if tokens.len() > MOST_TOKENS || events > MOST_EVENTS {
                return None;
            }
        }
        Some(Self(tokens))
    }
}
