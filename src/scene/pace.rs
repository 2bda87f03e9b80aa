//! Time against steps.

use serde::Serialize;

use super::track::Blend;

/// Maps seconds to a fractional step and back, through points joined by straight lines.
#[derive(Clone, Debug, Serialize)]
pub struct Pace(Vec<[f64; 2]>);

const SECONDS: usize = 0;
const STEP: usize = 1;
/// How far a pause advances, so that steps still map to times. Frames round it away.
const PAUSE_STEPS: f64 = 4e-7;

impl Pace {
    /// A film that opens on `step`. A step before the first gives an opening pause.
    pub fn starting_at(step: f64) -> Self {
        Self(vec![[0.0, step]])
    }

    /// Goes on evenly to `step`, in `seconds` more. Ignored unless both move forward.
    pub fn then(&mut self, seconds: f64, step: f64) {
        if seconds > 0.0 && step > self.end() {
            self.0.push([self.seconds() + seconds, step]);
        }
    }

    /// Opens on the earlier `step` instead, `seconds` before all the rest.
    pub(crate) fn open_on(&mut self, step: f64, seconds: f64) {
        self.0.iter_mut().for_each(|point| point[SECONDS] += seconds);
        self.0.insert(0, [0.0, step]);
    }

    /// Stays on `step` for `seconds`, before it goes on as it did.
    pub(crate) fn pause_at(&mut self, step: f64, seconds: f64) {
        let (time, later) = (self.time_of(step), step + PAUSE_STEPS);
        let [before, after] = [step, later].map(|at| self.0.partition_point(|it| it[STEP] < at));
        self.0[after..].iter_mut().for_each(|point| point[SECONDS] += seconds);
        self.0.splice(before..after, [[time, step], [time + seconds, later]]);
    }

    /// The running time, without the hold.
    pub fn seconds(&self) -> f64 {
        self.0[self.0.len() - 1][SECONDS]
    }

    /// The step of the finished picture.
    pub fn end(&self) -> f64 {
        self.0[self.0.len() - 1][STEP]
    }

    /// The step shown after `seconds`.
    pub fn step_at(&self, seconds: f64) -> f64 {
        self.look_up(SECONDS, seconds, STEP)
    }

    /// When `step` is shown.
    pub fn time_of(&self, step: f64) -> f64 {
        self.look_up(STEP, step, SECONDS)
    }

    pub(crate) fn is_usable(&self) -> bool {
        self.0.as_flattened().iter().all(|&value| super::is_usable(value))
    }

    fn look_up(&self, known: usize, value: f64, wanted: usize) -> f64 {
        let passed = self.0.partition_point(|point| point[known] <= value);
        let before = self.0[passed.saturating_sub(1)];
        match self.0.get(passed) {
            Some(after) if passed > 0 => before[wanted]
                .blend(after[wanted], (value - before[known]) / (after[known] - before[known])),
            _ => before[wanted],
        }
    }

    /// The times at which its speed changes, from its start to its end.
    pub(crate) fn turning_times(&self) -> impl Iterator<Item = f64> {
        self.0.iter().map(|point| point[SECONDS])
    }

    /// The part from one step to another, at the same speed.
    pub(crate) fn between(&self, from: f64, to: f64) -> Self {
        let [from, to] = [from, to].map(|step| step.clamp(self.0[0][STEP], self.end()));
        let inside = self.0.iter().copied().filter(|point| point[STEP] > from && point[STEP] < to);
        let (start, end) = (self.time_of(from), (to > from).then(|| [self.time_of(to), to]));
        Self(
            [[start, from]]
                .into_iter()
                .chain(inside)
                .chain(end)
                .map(|[time, step]| [time - start, step])
                .collect(),
        )
    }

    /// The same rhythm in another running time.
    pub(crate) fn lasting(&self, seconds: f64) -> Self {
        let stretch = if self.seconds() > 0.0 { seconds / self.seconds() } else { 1.0 };
        Self(self.0.iter().map(|&[time, step]| [time * stretch, step]).collect())
    }
}
