//! A box, and the rules that every solution is replayed through.

use super::parse::{MOST_OFFSET, MOST_PINS};
use super::sliders::NAMES;
use super::{Pins, Position, Sliders, Target};
use crate::error::{Error, Result, Setting};
use crate::puzzles::sliding::{Move, Solution};

/// The two offsets, then the pins' rows; 0 for the pins that a box lacks.
pub(super) type Parts = [i8; 2 + MOST_PINS];
pub(super) const LOWER: usize = 1;

/// Sliders and pins, with a legal start and target. The default is the original puzzle.
#[derive(Clone, Debug)]
pub struct LabyBox {
    pub(super) sliders: Sliders,
    pub(super) pins: Vec<i32>,
    pub(super) start: Parts,
    /// Nothing stands for [`Target::Free`].
    pub(super) target: Option<Parts>,
}

impl Default for LabyBox {
    fn default() -> Self {
        Self::new(Sliders::default(), Pins::default(), None, None)
            .expect("the original puzzle is valid")
    }
}

impl LabyBox {
    /// By default the start has offsets 0 and 0, the target -2 and 14, and both every pin in row 1.
    pub fn new(
        sliders: Sliders,
        pins: Pins,
        start: Option<Position>,
        target: Option<Target>,
    ) -> Result<Self> {
        let mut laby = Self::without_start(sliders, pins, target)?;
        let start = start.unwrap_or_else(|| Position::create_default_start(laby.pins.len()));
        laby.start = laby.checked(Setting::Start, start)?;
        Ok(laby)
    }

    pub(super) fn without_start(
        sliders: Sliders,
        pins: Pins,
        target: Option<Target>,
    ) -> Result<Self> {
        let mut laby = Self { sliders, pins: pins.0, start: Parts::default(), target: None };
        laby.target = match target {
            Some(Target::Free) => None,
            Some(Target::At(position)) => Some(laby.checked(Setting::Target, position)?),
            None => Some(
                laby.checked(Setting::Target, Position::create_default_target(laby.pins.len()))?,
            ),
        };
        Ok(laby)
    }

    fn checked(&self, setting: Setting, position: Position) -> Result<Parts> {
        let (what, settings): (_, &[_]) = match setting {
            Setting::Start => ("start", &[Setting::Start]),
            _ => ("target", &[Setting::Target]),
        };
        let refusal =
            |words| Error::Setting { message: format!("the {what} {position} {words}"), settings };
        let fault = |reason: String| refusal(format!("is not legal: {reason}"));
        if position.0.len() != self.part_count() {
            return Err(refusal(format!(
                "needs {} numbers: the upper and lower offsets, then a row for each pin",
                self.part_count()
            )));
        }
        let mut parts = Parts::default();
        for (part, &value) in position.0.iter().enumerate() {
            parts[part] = self.in_range(part, value.into()).map_err(fault)?;
        }
        self.check_pins(&parts).map(|()| parts).map_err(fault)
    }

    pub(super) fn part_count(&self) -> usize {
        2 + self.pins.len()
    }

    /// The name of a part in a [`Move`].
    pub(super) fn name_of(part: usize) -> String {
        NAMES.get(part).map_or_else(|| format!("pin{}", part - 1), |&name| name.into())
    }

    fn in_range(&self, part: usize, value: i64) -> std::result::Result<i8, String> {
        let last_row = self.sliders.rows() as i64 - 1;
        match NAMES.get(part) {
            Some(name) if value.abs() > MOST_OFFSET.into() => Err(format!(
                "the {name} slider's offset would be {value}, and the limit is {MOST_OFFSET} either way"
            )),
            None if !(0..=last_row).contains(&value) => Err(format!(
                "pin {} would be in row {value}, and rows go from 0 to {last_row}",
                part - 1
            )),
            _ => Ok(value as i8),
        }
    }

    #[inline]
    pub(super) fn is_in_wood(&self, parts: &Parts, pin: usize, slider: usize) -> bool {
        let column = usize::try_from(self.pins[pin] - i32::from(parts[slider]));
        column.is_ok_and(|column| {
            self.sliders.wood[slider][parts[2 + pin] as usize].get(column) == Some(&true)
        })
    }

    fn check_pins(&self, parts: &Parts) -> std::result::Result<(), String> {
        let stuck = (0..self.pins.len())
            .flat_map(|pin| [(pin, 0), (pin, LOWER)])
            .find(|&(pin, slider)| self.is_in_wood(parts, pin, slider));
        stuck.map_or(Ok(()), |(pin, slider)| {
            let (row, column) = (parts[2 + pin], self.pins[pin] - i32::from(parts[slider]));
            Err(format!("pin {} would stand in wood of the {} slider, at its row {row}, column {column} (from 0)", pin + 1, NAMES[slider]))
        })
    }

    /// The least offset at which a slider has passed every pin to the right.
    pub(super) fn clear_offset(&self) -> i32 {
        self.pins.iter().max().map_or(0, |last| last + 1)
    }

    pub(super) fn is_solved(&self, parts: &Parts) -> bool {
        self.target.map_or_else(
            || i32::from(parts[LOWER]) >= self.clear_offset(),
            |target| target == *parts,
        )
    }

    /// The start.
    pub fn start(&self) -> Position {
        Position(self.start[..self.part_count()].iter().map(|&value| value.into()).collect())
    }

    /// Checks `moves` against the rules. The error names the first illegal one.
    pub fn replay(&self, moves: Vec<Move>) -> Result<Solution> {
        let end = self.follow(&moves, |_, _| {})?;
        Ok(Solution::unproved(moves, self.is_solved(&end)))
    }

    /// Makes `moves`, showing `moved` each part and its value after the move.
    pub(super) fn follow(&self, moves: &[Move], mut moved: impl FnMut(usize, i8)) -> Result<Parts> {
        let mut parts = self.start;
        for (index, slide) in moves.iter().enumerate() {
            let names = || (0..self.part_count()).map(Self::name_of);
            let part = names().position(|name| name == slide.piece.to_lowercase().replace(' ', ""));
            let part = part.ok_or_else(|| {
                slide.illegal(
                    index,
                    format!("the pieces are {}", names().collect::<Vec<_>>().join(", ")),
                )
            })?;
            self.slide(&mut parts, part, slide.by)
                .map_err(|reason| slide.illegal(index, reason))?;
            moved(part, parts[part]);
        }
        Ok(parts)
    }

    pub(super) fn slide(
        &self,
        parts: &mut Parts,
        part: usize,
        by: i32,
    ) -> std::result::Result<(), String> {
        if by == 0 {
            return Err("it goes nowhere".into());
        }
        for _ in 0..by.unsigned_abs() {
            parts[part] = self.in_range(part, i64::from(parts[part]) + i64::from(by.signum()))?;
            self.check_pins(parts)?;
        }
        Ok(())
    }

    /// Each of `moves` in words, such as `Pin 3 down 2`.
    pub fn instructions(&self, moves: &[Move]) -> Vec<String> {
        let words = |slide: &Move| match slide.piece.to_lowercase().strip_prefix("pin") {
            Some(number) => format!("Pin {} {}", number.trim(), slide.way(true)),
            None => format!(
                "{} slider {}",
                if slide.piece.eq_ignore_ascii_case(NAMES[LOWER]) { "Lower" } else { "Upper" },
                slide.way(false)
            ),
        };
        moves.iter().map(words).collect()
    }
}
