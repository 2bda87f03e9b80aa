//! Values that change with the step, as sparse keys.

use std::ops::Range;

use serde::Serialize;

use super::Rect;

/// A value that a track can blend.
pub trait Blend: Copy {
    /// The value that lies `share` of the way from `self` to `other`.
    fn blend(self, other: Self, share: f64) -> Self;
}

impl Blend for f64 {
    fn blend(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }
}

impl Blend for [f64; 2] {
    fn blend(self, other: Self, share: f64) -> Self {
        [self[0].blend(other[0], share), self[1].blend(other[1], share)]
    }
}

impl Blend for Rect {
    fn blend(self, other: Self, share: f64) -> Self {
        let [x, y] = [self.x, self.y].blend([other.x, other.y], share);
        let [width, height] = [self.width, self.height].blend([other.width, other.height], share);
        Rect { x, y, width, height }
    }
}

/// How a key is reached from the one before.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Ease {
    Jump,
    Line,
    Glide,
}

/// The step, the value there, and the way to it.
#[derive(Clone, Debug, PartialEq, Serialize)]
struct Key<T>(f64, T, Ease);

/// A value for every fractional step. Add keys in the order of their steps.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Track<T> {
    first: T,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    keys: Vec<Key<T>>,
}

impl<T> Track<T> {
    /// A track that holds `first` until a key says otherwise.
    pub fn new(first: T) -> Self {
        Self { first, keys: Vec::new() }
    }

    /// Switches to `value` at `step`.
    pub fn jump(&mut self, step: f64, value: T) {
        self.keys.push(Key(step, value, Ease::Jump));
    }

    /// The value after the last key.
    pub fn last(&self) -> &T {
        self.keys.last().map_or(&self.first, |key| &key.1)
    }

    /// The value of the last key at or before `step`.
    pub fn held(&self, step: f64) -> &T {
        self.passed(step).checked_sub(1).map_or(&self.first, |index| &self.keys[index].1)
    }

    /// Plays `opening` first. Its last value stands in for this track's first.
    pub(crate) fn open_with(&mut self, opening: Self) {
        self.first = opening.first;
        self.keys.splice(0..0, opening.keys);
    }

    pub(crate) fn changes(&self) -> bool {
        !self.keys.is_empty()
    }

    /// The steps of its keys.
    pub(crate) fn steps(&self) -> impl ExactSizeIterator<Item = f64> {
        self.keys.iter().map(|key| key.0)
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &T> {
        std::iter::once(&self.first).chain(self.keys.iter().map(|key| &key.1))
    }

    /// Whether its keys lie at real steps, in order. A sum that is meant to be equal may fall short.
    pub(crate) fn is_in_order(&self) -> bool {
        self.keys.iter().all(|key| super::is_usable(key.0))
            && self.keys.is_sorted_by(|one, two| one.0 <= two.0 + 1e-6)
    }

    fn passed(&self, step: f64) -> usize {
        self.keys.partition_point(|key| key.0 <= step)
    }
}

impl<T: PartialEq> Track<T> {
    /// The steps from which and until which it stands still, with its value there.
    pub(crate) fn rests(&self) -> Vec<(Range<f64>, &T)> {
        let mut rests = vec![(f64::MIN..f64::MAX, &self.first)];
        for (index, Key(step, value, _)) in self.keys.iter().enumerate() {
            let last = rests.len() - 1;
            let is_resting = rests[last].0.end == f64::MAX;
            match (self.moves_after(index + 1), is_resting && rests[last].1 == value) {
                (false, true) => {}
                (is_moving, _) => {
                    rests[last].0.end = rests[last].0.end.min(*step);
                    rests.extend((!is_moving).then_some((*step..f64::MAX, value)));
                }
            }
        }
        rests
    }

    pub(crate) fn moves_at(&self, step: f64) -> bool {
        self.moves_after(self.passed(step))
    }

    /// Whether it is on its way to another value once so many keys are passed.
    fn moves_after(&self, passed: usize) -> bool {
        let (before, next) = (passed.checked_sub(1), self.keys.get(passed));
        before.zip(next).is_some_and(|(before, Key(_, value, ease))| {
            *ease != Ease::Jump && *value != self.keys[before].1
        })
    }

    /// Switches to `value` at `step`, unless it has that value already.
    pub fn change(&mut self, step: f64, value: T) {
        if *self.last() != value {
            self.jump(step, value);
        }
    }
}

impl<T: Clone> Track<T> {
    /// Holds `value` over `steps`, in a track that only jumps. `f64::MIN` and `f64::MAX` are open ends.
    pub(crate) fn replace_range(&mut self, steps: Range<f64>, value: T) {
        let resumed = (steps.end < f64::MAX)
            .then(|| Key(steps.end, self.held(steps.end).clone(), Ease::Jump));
        let replaced = self.keys.partition_point(|key| key.0 < steps.start)..self.passed(steps.end);
        let mut started = None;
        if steps.start == f64::MIN {
            self.first = value;
        } else {
            started = Some(Key(steps.start, value, Ease::Jump));
        }
        self.keys.splice(replaced, started.into_iter().chain(resumed));
    }
}

impl<T: Blend> Track<T> {
    /// Rests until step `from`, then eases to `value`, arriving at step `to`.
    pub fn glide(&mut self, from: f64, to: f64, value: T) {
        self.jump(from, *self.last());
        self.keys.push(Key(to, value, Ease::Glide));
    }

    /// Moves evenly from the last key to `value`, arriving at `step`.
    pub fn line(&mut self, step: f64, value: T) {
        self.keys.push(Key(step, value, Ease::Line));
    }

    /// The value at `step`.
    pub fn at(&self, step: f64) -> T {
        let passed = self.passed(step);
        let Some(Key(from, start, _)) = passed.checked_sub(1).map(|index| &self.keys[index]) else {
            return self.first;
        };
        match self.keys.get(passed) {
            None | Some(Key(_, _, Ease::Jump)) => *start,
            Some(Key(to, end, ease)) => {
                let share = (step - from) / (to - from);
                start.blend(*end, if *ease == Ease::Glide { smooth(share) } else { share })
            }
        }
    }
}

/// Eases 0 to 1 in and out, and holds outside that range.
pub(crate) fn smooth(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_glide_rests_before_and_after_and_eases_between() {
        let mut track = Track::new(10.0);
        track.glide(2.0, 4.0, 20.0);
        let samples = [0.0, 2.0, 2.5, 3.0, 4.0, 9.0].map(|step| track.at(step));
        assert_eq!(samples, [10.0, 10.0, 11.5625, 15.0, 20.0, 20.0]);
    }

    #[test]
    fn it_rests_between_its_moves_and_jumps() {
        let mut track = Track::new(1.0);
        track.glide(2.0, 4.0, 2.0);
        track.jump(5.0, 2.0);
        track.jump(6.0, 3.0);
        assert_eq!(track.rests(), [(f64::MIN..2.0, &1.0), (4.0..6.0, &2.0), (6.0..f64::MAX, &3.0)]);
        assert_eq!([1.0, 3.0, 4.0].map(|step| track.moves_at(step)), [false, true, false]);
    }

    #[test]
    fn a_jump_takes_effect_at_its_step() {
        let mut track = Track::new("before");
        track.jump(1.0, "after");
        assert_eq!([*track.held(0.999), *track.held(1.0)], ["before", "after"]);
    }
}
