//! The Navigation Compass of Honkai: Star Rail: turn the rings until all point at 180°.
//!
//! Presses commute, and six of one group change nothing, so trying all 216 triples of counts below
//! 6 finds every solution, and the best.

mod game;
mod look;
mod report;
mod scene;
mod short_form;

use std::fmt;
use std::str::FromStr;

pub use self::report::Report;
use crate::error::{Error, Result, invalid, quoted};

/// The groups' names.
pub const GROUPS: [char; 3] = ['A', 'B', 'C'];
/// The most sixths of a turn that a press may turn a ring by.
pub(crate) const MOST_MARKS: u16 = 360;
const TASK: &str = "Line up the rings with the arrow";
const TARGET: Angle = Angle(3);

/// Which ring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "command", derive(clap::ValueEnum))]
#[allow(missing_docs)]
pub enum RingName {
    Inner,
    Middle,
    Outer,
}

impl RingName {
    /// From the inside out.
    pub const ALL: [Self; 3] = [Self::Inner, Self::Middle, Self::Outer];
}

impl fmt::Display for RingName {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// A multiple of 60°, anticlockwise from 3 o'clock. Parses from degrees, of any sign and size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Angle(u8);

impl Angle {
    /// The angle of so many sixths of a turn.
    pub fn sixths(sixths: i64) -> Self {
        Self(sixths.rem_euclid(6) as u8)
    }

    /// From 0 to 300.
    pub fn degrees(self) -> u16 {
        60 * u16::from(self.0)
    }
}

impl FromStr for Angle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let degrees = text
            .trim()
            .trim_end_matches('°')
            .parse::<i32>()
            .ok()
            .filter(|degrees| degrees % 60 == 0);
        let fault = || {
            invalid!(
                "{} is no multiple of 60 degrees; 0 is 3 o'clock, 60 is 1, 120 is 11, 180 is 9, 240 is 7, 300 is 5",
                quoted(text)
            )
        };
        degrees.map(|degrees| Self::sixths((degrees / 60).into())).ok_or_else(fault)
    }
}

/// Such as `60° (1 o'clock)`.
impl fmt::Display for Angle {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}° ({} o'clock)", self.degrees(), (15 - 2 * self.0) % 12)
    }
}

/// One ring.
#[derive(Clone, Copy, Debug)]
pub struct Ring {
    /// Where it points at the start.
    pub angle: Angle,
    /// The sixths of a turn that a press turns it by.
    pub marks: u16,
    /// Whether it turns clockwise.
    pub clockwise: bool,
}

impl Ring {
    /// Stands in for a ring that a puzzle lacks. No group may turn it.
    pub const ABSENT: Self = Self { angle: TARGET, marks: 0, clockwise: false };

    /// Sixths of a turn a press, anticlockwise.
    fn stride(self) -> i64 {
        if self.clockwise { -i64::from(self.marks) } else { self.marks.into() }
    }
}

/// How often to press groups A, B and C.
pub type Counts = [u8; 3];

/// A whole puzzle. Parses from the short form, such as `0+1,4-4,0+2/oi,om,mi`.
#[derive(Clone, Debug)]
pub struct Compass {
    /// Inner, middle and outer.
    pub rings: [Ring; 3],
    /// The rings that A, B and C turn. C turns none if the puzzle lacks it.
    pub groups: [Vec<RingName>; 3],
}

/// The example in the README of Navigation-Compass-Solver.
impl Default for Compass {
    fn default() -> Self {
        use RingName::{Inner, Middle, Outer};
        let rings = [(1, 4), (0, 3), (3, 1)].map(|(sixths, marks)| Ring {
            angle: Angle(sixths),
            marks,
            clockwise: true,
        });
        Self { rings, groups: [vec![Inner], vec![Middle, Outer], vec![Inner, Outer]] }
    }
}

impl Compass {
    /// The rings that it has, from the inside out.
    pub fn ring_names(&self) -> impl Iterator<Item = RingName> + '_ {
        RingName::ALL.into_iter().filter(|name| {
            let Ring { angle, marks, .. } = self.rings[*name as usize];
            (angle, marks) != (TARGET, 0) || self.groups.iter().flatten().any(|it| it == name)
        })
    }

    /// How many groups it has: 2 or 3.
    pub fn group_count(&self) -> usize {
        GROUPS.len() - usize::from(self.groups[2].is_empty())
    }

    /// Every solution with counts below 6, ordered by A and then B.
    pub fn solutions(&self) -> Vec<Counts> {
        self.all_counts()
            .filter(|&counts| RingName::ALL.iter().all(|&ring| self.arrives(ring, counts)))
            .collect()
    }

    /// The solution with the fewest presses; among ties, the lowest count for A, then B.
    pub fn solve(&self) -> Option<Counts> {
        self.solutions().into_iter().min_by_key(|counts| counts.iter().sum::<u8>())
    }

    /// The rings that no presses bring to 180°, even alone.
    pub fn stuck_rings(&self) -> Vec<RingName> {
        RingName::ALL
            .into_iter()
            .filter(|&ring| !self.all_counts().any(|counts| self.arrives(ring, counts)))
            .collect()
    }

    /// The rings of a group in words, such as `middle and outer`.
    pub fn group_in_words(&self, group: usize) -> String {
        let names: Vec<String> = RingName::ALL
            .iter()
            .filter(|ring| self.groups[group].contains(ring))
            .map(RingName::to_string)
            .collect();
        match &names[..] {
            [] => "nothing".into(),
            [one] => one.clone(),
            [most @ .., last] => format!("{} and {last}", most.join(", ")),
        }
    }

    fn arrives(&self, name: RingName, counts: Counts) -> bool {
        let ring = self.rings[name as usize];
        let presses: i64 = self
            .groups
            .iter()
            .zip(counts)
            .filter(|(group, _)| group.contains(&name))
            .map(|(_, count)| i64::from(count))
            .sum();
        Angle::sixths(i64::from(ring.angle.0) + presses * ring.stride()) == TARGET
    }

    fn all_counts(&self) -> impl Iterator<Item = Counts> + use<> {
        let for_each_c = if self.group_count() == 2 { 6 } else { 1 };
        (0..216).step_by(for_each_c).map(|index| [index / 36, index / 6 % 6, index % 6])
    }
}
