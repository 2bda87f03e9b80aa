//! Fits CSS keyframes to a value that changes with the step.

use std::collections::BTreeMap;

use super::super::markup::Bare;
use crate::scene::track::smooth;
use crate::scene::{Blend, Counter, Pace};

/// In seconds: far less than a frame, and more than any rounding.
const BLINK: f64 = 1e-5;

/// The time of a film that plays by itself.
pub(crate) struct Clock<'a> {
    pub pace: &'a Pace,
    /// In seconds, the hold included.
    pub length: f64,
    /// What changes too often to follow is sampled at this rate.
    pub fps: f64,
    pub loops: bool,
    /// The step that shows where nothing plays.
    pub still: f64,
}

/// How a keyframe leads to the next.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Way {
    Hold,
    Line,
    Glide,
}

impl Way {
    pub fn css(self) -> &'static str {
        match self {
            Self::Hold => "step-end",
            Self::Line => "linear",
            // With x at a third and two thirds, this is exactly `smooth`.
            Self::Glide => "cubic-bezier(.333,0,.667,1)",
        }
    }

    fn share(self, time: f64) -> f64 {
        match self {
            Self::Hold => 0.0,
            Self::Line => time,
            Self::Glide => smooth(time),
        }
    }
}

/// A time in seconds, the CSS that holds then, and the way on.
pub(super) type Keyframe = (f64, String, Way);

/// A value of some numbers, and how closely each must be followed.
pub(super) struct Signal<'a, const COUNT: usize> {
    pub at: &'a dyn Fn(f64) -> [f64; COUNT],
    pub tolerance: [f64; COUNT],
    /// The way from one frame to the next where it changes too wildly for a closer fit.
    pub wild: Way,
    pub css: &'a dyn Fn([f64; COUNT]) -> String,
}

impl Clock<'_> {
    /// The step just after `time`, so that whatever changes at that time has changed.
    pub fn step_after(&self, time: f64) -> f64 {
        self.pace.step_at(time + BLINK)
    }

    /// The times of `steps`, with the start and the end, in order.
    pub fn times(&self, steps: impl IntoIterator<Item = f64>) -> Vec<f64> {
        let mut times: Vec<f64> = steps.into_iter().map(|step| self.pace.time_of(step)).collect();
        times.extend([0.0, self.pace.seconds()]);
        times.sort_by(f64::total_cmp);
        times.dedup_by(|later, time| *later - *time < 2.0 * BLINK);
        times
    }

    /// The steps at which the counter turns, or those of the frames if it turns more often.
    pub fn ticks(&self, counter: &Counter) -> Vec<f64> {
        let frames = self.frames();
        if counter.last - counter.first > frames.len() as u64 {
            return frames;
        }
        (counter.first..counter.last).map(|step| step as f64 + counter.turns_at).collect()
    }

    /// The step of each frame.
    pub fn frames(&self) -> Vec<f64> {
        let frames = 0..(self.pace.seconds() * self.fps).ceil() as usize;
        frames.map(|frame| self.pace.step_at(frame as f64 / self.fps)).collect()
    }

    /// Keyframes for `signal`, which is smooth between `steps`.
    pub(super) fn fit<const COUNT: usize>(
        &self,
        signal: &Signal<COUNT>,
        steps: impl IntoIterator<Item = f64>,
    ) -> Vec<Keyframe> {
        let mut keys = Vec::new();
        let knots = self.pace.turning_times().map(|time| self.pace.step_at(time));
        for span in self.times(steps.into_iter().chain(knots)).windows(2) {
            self.fit_span(signal, span[0], span[1], &mut keys);
        }
        keys.push((self.pace.seconds(), (signal.css)((signal.at)(self.pace.end())), Way::Hold));
        // The end of one span is mostly the start of the next, and a value that stays needs no key.
        keys.dedup_by(|next, key| {
            let is_same = next.1 == key.1 && key.2 == Way::Hold;
            let is_twin = is_same && next.0 - key.0 < 20.0 * BLINK;
            key.2 = if is_twin { next.2 } else { key.2 };
            is_twin || (is_same && next.2 == Way::Hold)
        });
        keys
    }

    fn fit_span<const COUNT: usize>(
        &self,
        signal: &Signal<COUNT>,
        from: f64,
        to: f64,
        keys: &mut Vec<Keyframe>,
    ) {
        let at =
            |share: f64| (signal.at)(self.pace.step_at((from + BLINK).blend(to - BLINK, share)));
        let (start, end) = (at(0.0), at(1.0));
        let samples = [0.07, 0.23, 0.41, 0.59, 0.77, 0.93].map(|share| (share, at(share)));
        let follows = |way: &Way| {
            samples.iter().chain([&(1.0, end)]).all(|(share, value)| {
                let off =
                    |part: usize| start[part].blend(end[part], way.share(*share)) - value[part];
                (0..COUNT).all(|part| off(part).abs() <= signal.tolerance[part])
            })
        };
        let middle = (from.midpoint(to) * self.fps).round() / self.fps;
        let way = match [Way::Hold, Way::Line, Way::Glide].into_iter().find(follows) {
            None if middle > from + 0.2 / self.fps && middle < to - 0.2 / self.fps => {
                self.fit_span(signal, from, middle, keys);
                return self.fit_span(signal, middle, to, keys);
            }
            way => way.unwrap_or(signal.wild),
        };
        keys.push((from, (signal.css)(start), way));
        if way != Way::Hold {
            keys.push(((to - 10.0 * BLINK).max(from), (signal.css)(end), Way::Hold));
        }
    }

    /// The body of an `@keyframes` rule, and the way for those keys that name none.
    pub(super) fn rule(&self, keys: &[Keyframe]) -> (String, Way) {
        // A key that leads to its own value may take any way.
        let way_of = |index: usize| {
            keys.get(index + 1).filter(|next| next.1 != keys[index].1).map(|_| keys[index].2)
        };
        let uses = |way: &Way| (0..keys.len()).filter(|&index| way_of(index) == Some(*way)).count();
        let usual =
            [Way::Glide, Way::Line, Way::Hold].into_iter().max_by_key(uses).unwrap_or(Way::Hold);
        // To a millisecond at least. Keys that would share a place are kept apart.
        let parts = 10_f64.powf((1000.0 * self.length).log10().ceil().max(4.0));
        let (mut blocks, mut earliest) = (BTreeMap::<_, Vec<String>>::new(), 0.0);
        let last = keys.last().map(|(_, css, _)| (self.length, css, None));
        for (time, css, way) in
            keys.iter().enumerate().map(|(index, key)| (key.0, &key.1, way_of(index))).chain(last)
        {
            let place = (time / self.length * parts).floor().max(earliest).min(parts);
            earliest = place + 1.0;
            let percent = format!("{}%", Bare(place / (parts / 100.0)));
            blocks.entry((css, way.filter(|&way| way != usual))).or_default().push(percent);
        }
        let block = |((css, way), places): ((&String, Option<Way>), Vec<String>)| {
            let way = way.map(|way| format!(";animation-timing-function:{}", way.css()));
            format!("{}{{{css}{}}}", places.join(","), way.unwrap_or_default())
        };
        (blocks.into_iter().map(block).collect(), usual)
    }
}
