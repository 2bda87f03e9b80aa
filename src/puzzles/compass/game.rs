//! The compass for a reader to try. A position is the counts of presses, modulo 6.

use super::{Compass, Counts, GROUPS, TASK, look};
use crate::scene::game::{Cue, Game, Piece, Shown};
use crate::scene::{Rect, Theme};

impl Compass {
    pub(super) fn game(&self, theme: &Theme) -> Game {
        let (groups, positions, solutions) =
            (0..self.group_count(), Vec::from_iter(self.all_counts()), self.solutions());
        let wherever = |holds: &dyn Fn(Counts) -> bool| {
            Cue::when(Shown::At(
                (0..positions.len()).filter(|&index| holds(positions[index])).collect(),
            ))
        };
        let mut props = vec![(look::dial(theme), Cue::default())];
        props.push((look::beam(theme.accent), wherever(&|counts| solutions.contains(&counts))));
        for name in self.ring_names() {
            let (ring, [_, band]) = (self.rings[name as usize], look::band(name, theme));
            let turn = |group: usize| {
                if self.groups[group].contains(&name) { 60.0 * ring.stride() as f64 } else { 0.0 }
            };
            props.push((band, Cue::default()));
            props.push((
                look::face(name, ring, theme),
                Cue { turns: groups.clone().map(turn).collect(), ..Cue::default() },
            ));
            props.push((look::tick(name, theme), wherever(&|counts| self.arrives(name, counts))));
        }
        for group in groups.clone() {
            props.push((
                self.card(group, None, theme).at(self.card_place(group)),
                Cue::handle(group),
            ));
            props.push((
                look::card_outline(theme).at(self.card_place(group)),
                Cue::when(Shown::Active(group)),
            ));
        }
        let to_go = |counts: &Counts| {
            let presses = |solution: &Counts| {
                (0..3).map(|group| u32::from(6 + solution[group] - counts[group]) % 6).sum()
            };
            solutions.iter().map(presses).min()
        };
        let piece = |group: usize| Piece {
            label: GROUPS[group].into(),
            axis: None,
            bounds: Rect::around([0.0; 2], 0.0, 0.0),
            target: None,
        };
        Game {
            goal: TASK.into(),
            pieces: groups.clone().map(piece).collect(),
            props,
            offsets: positions
                .iter()
                .flat_map(|counts| &counts[groups.clone()])
                .map(|&it| it as i8)
                .collect(),
            start: 0,
            to_go: positions.iter().map(to_go).collect(),
        }
    }
}
