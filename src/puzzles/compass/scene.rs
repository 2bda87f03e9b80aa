//! The presses as a scene.

use super::{Compass, Counts, GROUPS, RingName, TARGET, TASK, look};
use crate::puzzles::{counted, lead_in};
use crate::scene::{Blend, Scene, Sprite, StepTable, Theme, Track};

const DIMMED: f64 = 0.45;
/// A press may turn a ring most of the way round, so it takes longer than a slide.
const SECONDS_A_PRESS: f64 = 0.8;

impl Compass {
    /// The film of pressing each group so often, A first.
    pub fn scene(&self, counts: Counts, theme: Theme) -> Scene {
        let presses: Vec<usize> =
            (0..3).flat_map(|group| std::iter::repeat_n(group, counts[group].into())).collect();
        let mut scene = Scene::new("Navigation Compass", look::view(), theme);
        let words = presses
            .iter()
            .map(|&group| format!("{} turns {}", GROUPS[group], self.group_in_words(group)))
            .collect();
        lead_in::set_moves(&mut scene, "Press", TASK.into(), words, SECONDS_A_PRESS);
        scene.summary = counted(presses.len(), "press");
        let pressed = presses.clone();
        scene.table = Some(StepTable::new(&["step", "group"], move |row| {
            (1_u32..).zip(&pressed).try_for_each(|(step, &group)| row(&[&step, &GROUPS[group]]))
        }));
        let lined_up = RingName::ALL.iter().all(|&ring| self.arrives(ring, counts));
        let [outcome, joint] =
            if lined_up { ["Lined up", "in"] } else { ["Not lined up", "after"] };
        let (from, to) = scene.add_ending(0.6, format!("{outcome} {joint} {}", scene.summary));
        scene.outcome = outcome.into();

        let mut glow = Track::new(0.0);
        glow.glide(from, from.blend(to, 0.7), f64::from(u8::from(lined_up)));
        scene.sprites = vec![look::dial(&theme), look::beam(theme.accent).shown(glow)];
        scene
            .sprites
            .extend(self.ring_names().flat_map(|name| self.turning_ring(name, &presses, &theme)));
        scene.sprites.extend(
            (0..self.group_count()).map(|group| self.counting_card(group, &presses, &theme)),
        );
        scene
    }

    /// With a pip for each press, which lights up when it is made.
    fn counting_card(&self, group: usize, presses: &[usize], theme: &Theme) -> Sprite {
        let own: Vec<usize> = (0..presses.len()).filter(|&index| presses[index] == group).collect();
        let pips = own.iter().enumerate().map(|(place, &index)| {
            let mut made = Track::new(0.0);
            made.jump(lead_in::glide(index).0, 1.0);
            let pip = [
                Sprite::circle(6.0).stroke(theme.muted, 2.0),
                Sprite::circle(7.2).fill(theme.accent).shown(made),
            ];
            Sprite::group(pip).at([
                look::CARD_WORDS + 19.0 * (place as f64 - (own.len() as f64 - 1.0) / 2.0),
                12.0,
            ])
        });
        let outline = look::card_outline(theme).shown(lead_in::during(own.iter().copied()));
        Sprite::group([self.card(group, Some(own.len()), theme), outline].into_iter().chain(pips))
            .at(self.card_place(group))
    }

    /// It is lit for the presses that turn it, and has a tick while it rests on the target.
    fn turning_ring(&self, name: RingName, presses: &[usize], theme: &Theme) -> [Sprite; 4] {
        let ring = self.rings[name as usize];
        let ([unlit, mut lit], mut face) = (look::band(name, theme), look::face(name, ring, theme));
        let has_arrived = |face: &Sprite| {
            f64::from(u8::from(face.turn.last().rem_euclid(360.0) == f64::from(TARGET.degrees())))
        };
        let mut arrived = Track::new(has_arrived(&face));
        for (press, &group) in presses.iter().enumerate() {
            let ((from, to), turns) = (lead_in::glide(press), self.groups[group].contains(&name));
            if turns && ring.marks > 0 {
                face.turn.glide(from, to, face.turn.last() + 60.0 * ring.stride() as f64);
                arrived.change(from, 0.0);
                arrived.change(to, has_arrived(&face));
            }
            lit.opacity.change(lead_in::announced(press), if turns { 1.0 } else { DIMMED });
        }
        lit.opacity.change(lead_in::announced(presses.len()), 1.0);
        [unlit, lit, face, look::tick(name, theme).shown(arrived)]
    }
}
