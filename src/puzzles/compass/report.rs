//! The answer for one compass.

use std::fmt;

use serde::Serialize;

use super::{Compass, Counts, GROUPS, Ring, RingName};
use crate::error::Result;
use crate::puzzles::{Answer, counted};
use crate::scene::{Scene, Theme};

/// What is known of one compass.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "puzzle", rename = "compass")]
pub struct Report {
    solvable: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    presses: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    counts: Option<Vec<u8>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    all: Option<Vec<Vec<u8>>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stuck: Vec<String>,
    /// Whether a page opens as a puzzle for its reader to try.
    #[serde(skip)]
    pub play: bool,
    #[serde(skip)]
    compass: Compass,
}

impl Report {
    /// Solves `compass`. With `lists_all`, the answer has every solution with counts below 6.
    pub fn new(compass: Compass, lists_all: bool) -> Self {
        let counts = compass.solve();
        let of_its_groups = |counts: Counts| counts[..compass.group_count()].to_vec();
        Self {
            solvable: counts.is_some(),
            presses: counts.map(|counts| counts.iter().sum()),
            counts: counts.map(of_its_groups),
            all: lists_all.then(|| compass.solutions().into_iter().map(of_its_groups).collect()),
            stuck: compass.stuck_rings().iter().map(RingName::to_string).collect(),
            play: false,
            compass,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let describe_ring = |name| {
            let Ring { angle, marks, clockwise } = self.compass.rings[name as usize];
            let direction = if clockwise { "clockwise" } else { "anticlockwise" };
            format!("{name} at {angle}, {}, {direction}", counted(marks.into(), "mark"))
        };
        let rings: Vec<String> = self.compass.ring_names().map(describe_ring).collect();
        writeln!(out, "Navigation Compass: {}.", rings.join("; "))?;
        let Some((counts, presses)) = self.counts.as_ref().zip(self.presses) else {
            write!(out, "It has no solution")?;
            if self.stuck.is_empty() {
                return write!(
                    out,
                    ": each ring can reach 180° (9 o'clock), but never all at once."
                );
            }
            let rings = if self.stuck.len() == 1 { "ring" } else { "rings" };
            return write!(
                out,
                ": the {} {rings} can never reach 180° (9 o'clock).",
                self.stuck.join(" and ")
            );
        };
        write!(out, "Solved in {}, the fewest possible:", counted(presses.into(), "press"))?;
        for (group, name) in GROUPS.into_iter().enumerate().take(counts.len()) {
            write!(
                out,
                "\n  press {name} {} (it turns {})",
                counted(counts[group].into(), "time"),
                self.compass.group_in_words(group)
            )?;
        }
        if let Some(all) = &self.all {
            let listed: Vec<String> = all.iter().map(|counts| bracketed(counts)).collect();
            write!(
                out,
                "\n{} as presses of {}: {}",
                counted(all.len(), "solution"),
                bracketed(&GROUPS[..counts.len()]),
                listed.join(" ")
            )?;
        }
        Ok(())
    }
}

/// Such as `(0,5,1)`.
fn bracketed(items: &[impl ToString]) -> String {
    format!("({})", items.iter().map(ToString::to_string).collect::<Vec<_>>().join(","))
}

impl Answer for Report {
    fn scene(&self, theme: Theme) -> Result<Scene> {
        let mut scene = self.compass.scene(self.compass.solve().unwrap_or_default(), theme);
        if !self.solvable {
            scene.stand_still("It has no solution");
        }
        scene.game = self.play.then(|| self.compass.game(&theme).into());
        Ok(scene)
    }

    fn format_headline(&self) -> String {
        let Some(counts) = &self.counts else {
            return self.to_string().lines().skip(1).collect();
        };
        let presses = GROUPS.iter().zip(counts).filter_map(|(group, count)| match count {
            0 => None,
            1 => Some(format!("{group} once")),
            _ => Some(format!("{group} {count} times")),
        });
        match Vec::from_iter(presses).join(", then ") {
            presses if presses.is_empty() => "The rings are already lined up".into(),
            presses => format!("Press {presses}"),
        }
    }

    fn is_solved(&self) -> bool {
        self.solvable
    }
}
