//! How the dial, its rings and the groups' cards are drawn, with the dial about the origin.

use super::{Compass, GROUPS, Ring, RingName, TARGET};
use crate::scene::{Align, Color, Point, Rect, Sprite, Theme};

const DIAL: f64 = 240.0;
const RADII: [f64; 3] = [84.0, 141.0, 198.0];
const BAND: f64 = 36.0;
const CARD: [f64; 2] = [212.0, 146.0];
const CARD_GAP: f64 = 14.0;
/// Right of a card's rings: where its words stand.
pub(super) const CARD_WORDS: f64 = 46.0;

fn paints(theme: &Theme) -> [Color; 3] {
    if theme.dark { [0x4db2da, 0x9d7ee8, 0x45b8a0] } else { [0x1178a3, 0x7450cc, 0x158069] }
        .map(Color::hex)
}

pub(super) fn view() -> Rect {
    let width = 3.0 * CARD[0] + 2.0 * CARD_GAP;
    Rect::new(-width / 2.0, -DIAL, width, 2.0 * DIAL + CARD_GAP + CARD[1]).grown(3.0)
}

/// What lies under the rings: the six positions, and a faint beam on the target.
pub(super) fn dial(theme: &Theme) -> Sprite {
    let mut sprites = vec![Sprite::circle(DIAL).fill(theme.panel)];
    for degrees in (0..360).step_by(60).filter(|&degrees| degrees != TARGET.degrees()) {
        let spoke = [
            Sprite::lines([[[48.0, 0.0], [DIAL - 11.0, 0.0]]])
                .stroke(theme.muted.mix(theme.panel, 0.5), 3.0),
            Sprite::circle(6.0).fill(theme.muted).at([DIAL - 11.0, 0.0]),
        ];
        sprites.push(Sprite::group(spoke).turned(degrees.into()));
        let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
        let label = Sprite::text(
            format!("{degrees}°"),
            22.0,
            if cos > 0.0 { Align::Left } else { Align::Right },
        );
        sprites.push(label.fill(theme.muted).at([(DIAL + 16.0) * cos, -(DIAL + 16.0) * sin]));
    }
    sprites.extend([
        beam(theme.accent.faded(0.25)),
        Sprite::circle(42.0).fill(theme.cell),
        Sprite::polygon(&[[-DIAL - 8.0, 0.0], [-DIAL - 42.0, -20.0], [-DIAL - 42.0, 20.0]])
            .fill(theme.accent),
    ]);
    Sprite::group(sprites)
}

pub(super) fn beam(color: Color) -> Sprite {
    Sprite::rect(Rect::new(-DIAL, -14.0, DIAL - 40.0, 28.0), 3.0).fill(color)
}

/// A ring's band, which looks the same at any angle: unlit, and lit.
pub(super) fn band(name: RingName, theme: &Theme) -> [Sprite; 2] {
    [theme.panel, paints(theme)[name as usize]]
        .map(|color| Sprite::circle(RADII[name as usize]).stroke(color, BAND))
}

/// What turns on a band, at the ring's first angle.
pub(super) fn face(name: RingName, ring: Ring, theme: &Theme) -> Sprite {
    let radius = RADII[name as usize];
    let forward = if ring.clockwise { -1.0 } else { 1.0 };
    let on_band = |sprite: Sprite, ahead: f64| {
        Sprite::group([sprite.at([radius, 0.0])]).turned((forward * ahead / radius).to_degrees())
    };
    let ink = if theme.dark { theme.background } else { theme.panel };
    // More than twelve would run round the inner ring; so many are written as a number.
    let marks: Vec<Sprite> = match ring.marks {
        ..=12 => (0..ring.marks)
            .map(|mark| on_band(Sprite::circle(6.5).fill(ink), -42.0 - 19.0 * f64::from(mark)))
            .collect(),
        many => vec![on_band(
            Sprite::text(many.to_string(), 22.0, Align::Centre).bold().fill(ink).turned(-90.0),
            -56.0,
        )],
    };
    let chevron =
        Sprite::lines([[[-8.0, 5.0 * forward], [0.0, -5.0 * forward], [8.0, 5.0 * forward]]])
            .stroke(ink, 4.5);
    let pointer = Sprite::polygon(&[[26.0, 0.0], [-18.0, -18.0], [-18.0, 18.0]])
        .fill(Color::hex(0xffffff))
        .stroke(Theme::DARK.background, 2.5);
    let parts = marks.into_iter().chain([on_band(chevron, 46.0), on_band(pointer, 0.0)]);
    Sprite::group(parts).turned(ring.angle.degrees().into())
}

/// Shows that a ring has arrived.
pub(super) fn tick(name: RingName, theme: &Theme) -> Sprite {
    let parts = [
        Sprite::circle(27.0).fill(theme.accent).stroke(theme.background, 2.5),
        Sprite::lines([[[-12.0, 1.0], [-3.5, 10.0], [12.0, -9.0]]]).stroke(theme.background, 6.0),
    ];
    Sprite::group(parts).at([-RADII[name as usize], 0.0])
}

fn plate() -> Sprite {
    Sprite::rect(Rect::around([0.0; 2], CARD[0], CARD[1]), 18.0)
}

pub(super) fn card_outline(theme: &Theme) -> Sprite {
    plate().stroke(theme.accent, 4.0)
}

impl Compass {
    pub(super) fn card_place(&self, group: usize) -> Point {
        let across = group as f64 - (self.group_count() - 1) as f64 / 2.0;
        [(CARD[0] + CARD_GAP) * across, DIAL + CARD_GAP + CARD[1] / 2.0]
    }

    /// A group's letter and its rings, with its `presses` if they may be told.
    pub(super) fn card(&self, group: usize, presses: Option<usize>, theme: &Theme) -> Sprite {
        let is_turned = |name: &RingName| self.groups[group].contains(name);
        let icon = self.ring_names().map(|name| {
            let (color, width) = if is_turned(&name) {
                (paints(theme)[name as usize], 9.0)
            } else {
                (theme.muted.faded(0.4), 1.5)
            };
            Sprite::circle(11.0 + 12.5 * f64::from(name as u8))
                .stroke(color, width)
                .at([-53.0, -19.0])
        });
        let names: Vec<String> =
            self.ring_names().filter(is_turned).map(|name| name.to_string()).collect();
        let heading = match presses {
            Some(count) => Sprite::text(format!("{}×{count}", GROUPS[group]), 50.0, Align::Centre)
                .at([CARD_WORDS, -27.0]),
            None => Sprite::text(GROUPS[group], 72.0, Align::Centre).at([CARD_WORDS, -19.0]),
        };
        let words = [
            heading.bold().fitting(100.0).fill(if presses == Some(0) {
                theme.muted
            } else {
                theme.text
            }),
            Sprite::text(names.join(" + "), 25.0, Align::Centre)
                .fitting(CARD[0] - 22.0)
                .fill(theme.text)
                .at([0.0, 47.0]),
        ];
        Sprite::group([plate().fill(theme.panel)].into_iter().chain(icon).chain(words))
    }
}
