//! An arrow that walks over the board, as one piece that turns.

use crate::input::commonest;
use crate::scene::cells::Cursor;
use crate::scene::{Color, History, Scene, Sprite, Theme, Track};
use crate::trace::Trace;
use crate::trace::layout::tracking::{Event, animate_item, glide_straight};

/// Up, right, down and left.
const ARROWS: [[&str; 4]; 3] = [["^", ">", "v", "<"], ["↑", "→", "↓", "←"], ["▲", "▶", "▼", "◀"]];
const COLOR: Color = Color::hex(0xffb454);

#[derive(Clone, Debug)]
pub(super) struct Walker {
    /// On each board: its cell, and its quarter turns clockwise from up.
    states: Vec<(usize, usize)>,
}

impl Walker {
    /// The walker and the boards without it, if every board has exactly one arrow and that changes.
    pub fn extract_from(trace: &Trace) -> Option<(Self, History)> {
        let find_direction =
            |text: &str| ARROWS.iter().find_map(|set| set.iter().position(|it| *it == text));
        let directions: Vec<_> =
            trace.labels.iter().map(|label| find_direction(&label.text)).collect();
        let get_direction = |label: u16| directions[usize::from(label)];
        let (history, mut first) = (&trace.history, trace.history.first().to_vec());
        let mut arrows = (0..first.len()).filter(|&cell| get_direction(first[cell]).is_some());
        let start = arrows.next().filter(|_| arrows.next().is_none())?;
        let mut states = vec![(start, get_direction(first[start])?)];
        let is_floor = |label: &u16| {
            [".", " ", "_", "-", "·"].contains(&trace.labels[usize::from(*label)].text.as_str())
        };
        first[start] = commonest(first.iter().copied().filter(is_floor))?;

        let (mut rest, mut cursor) =
            (History::new(history.size()[0], first).ok()?, Cursor::new(history));
        let mut changed = Vec::new();
        for board in 1..history.board_count() {
            cursor.seek(board, |cell, _| changed.push(cell));
            let previous = states[board - 1].0;
            let unchanged = (!changed.contains(&previous)).then_some(previous);
            let mut arrows = changed
                .iter()
                .copied()
                .chain(unchanged)
                .filter_map(|cell| Some((cell, get_direction(cursor.board[cell])?)));
            states.push(arrows.next().filter(|_| arrows.next().is_none())?);
            let changes = changed.drain(..).map(|cell| (cell, cursor.board[cell]));
            rest.push_changes(&Vec::from_iter(changes.filter(|&(cell, label)| {
                get_direction(label).is_none() && rest.last()[cell] != label
            })));
        }
        states.iter().any(|&state| state != states[0]).then_some((Self { states }, rest))
    }

    pub fn draw_sprite(&self, [columns, rows]: [usize; 2], theme: &Theme) -> Sprite {
        let mut turn = Track::new(90.0 * self.states[0].1 as f64);
        for (index, pair) in self.states.windows(2).enumerate().filter(|(_, it)| it[0].1 != it[1].1)
        {
            let (from, to) = Scene::span_of_move(index);
            let quarter_turns = (pair[1].1 + 5 - pair[0].1) % 4;
            turn.glide(from, from.midpoint(to), turn.last() + 90.0 * (quarter_turns as f64 - 1.0));
        }
        let size = 1.0_f64.max(rows.max(columns) as f64 / 40.0);
        let corners = [[0.0, -0.38], [0.32, 0.34], [0.0, 0.16], [-0.32, 0.34]]
            .map(|corner| corner.map(|it| it * size));
        let mut arrow = Sprite::polygon(&corners).fill(COLOR).stroke(theme.text, 0.05 * size);
        arrow.turn = turn;
        let mut events = Vec::from_iter(
            self.states.iter().enumerate().map(|(board, it)| Event { board, cell: Some(it.0) }),
        );
        events.dedup_by_key(|event| event.cell);
        let get_center =
            |cell: usize| [(cell % columns) as f64 + 0.5, (cell / columns) as f64 + 0.5];
        animate_item(&events, get_center, &glide_straight, |_| vec![arrow])
    }
}
