//! A long path through any points, kept at a byte a point if its steps repeat.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::{Point, Rect};

/// How many points share a box, by which those out of view are passed over.
pub(crate) const CHUNK: usize = 512;

/// Where a stretch of the path starts, and the box that it stays in, the point before included.
#[derive(Clone, Copy, Debug)]
struct Chunk {
    first: Point,
    low: Point,
    high: Point,
}

impl Chunk {
    fn hold(&mut self, point: Point) {
        for (axis, value) in point.into_iter().enumerate() {
            // Comparisons, since `min` and `max` spend time on NaN.
            self.low[axis] = if value < self.low[axis] { value } else { self.low[axis] };
            self.high[axis] = if value > self.high[axis] { value } else { self.high[axis] };
        }
    }
}

/// For each step along the path, its index among the distinct steps.
#[derive(Clone, Debug)]
enum Choices {
    Narrow(Vec<u8>),
    Wide(Vec<u32>),
}

impl Default for Choices {
    fn default() -> Self {
        Self::Narrow(Vec::new())
    }
}

/// A route whose points come one by one.
#[derive(Default)]
pub(crate) struct Builder {
    start: Point,
    here: Point,
    steps: Vec<Point>,
    /// Indices into `steps`. An index takes a sixth of the memory of an entry with its step.
    step_indices: HashTable<u32>,
    hasher: DefaultHashBuilder,
    choices: Choices,
}

impl Builder {
    pub fn new(start: Point) -> Self {
        Self { start, here: start, ..Self::default() }
    }

    /// The last point, as the route will give it.
    pub fn get_position(&self) -> Point {
        self.here
    }

    pub fn distinct_steps(&self) -> usize {
        self.steps.len()
    }

    pub fn push(&mut self, point: Point) {
        let step = [point[0] - self.here[0] + 0.0, point[1] - self.here[1] + 0.0];
        // As a reader of the route will add it up, so that no rounding piles up.
        self.here = [self.here[0] + step[0], self.here[1] + step[1]];
        let bits = step.map(f64::to_bits);
        let get_bits = |&index: &u32| self.steps[index as usize].map(f64::to_bits);
        let entry = self.step_indices.entry(
            self.hasher.hash_one(bits),
            |index| get_bits(index) == bits,
            |index| self.hasher.hash_one(get_bits(index)),
        );
        let choice = *entry.or_insert(self.steps.len() as u32).get();
        if choice as usize == self.steps.len() {
            self.steps.push(step);
        }
        match (&mut self.choices, u8::try_from(choice)) {
            (Choices::Narrow(choices), Ok(choice)) => choices.push(choice),
            (Choices::Narrow(choices), Err(_)) => {
                self.choices =
                    Choices::Wide(choices.iter().map(|&it| it.into()).chain([choice]).collect());
            }
            (Choices::Wide(choices), _) => choices.push(choice),
        }
    }

    /// The route, moved by `shift`.
    pub fn finish(self, shift: Point) -> Route {
        Route::new([self.start[0] + shift[0], self.start[1] + shift[1]], self.steps, self.choices)
    }
}

/// Points in order.
#[derive(Clone, Debug)]
pub struct Route {
    steps: Vec<Point>,
    choices: Choices,
    count: usize,
    chunks: Vec<Chunk>,
}

impl Route {
    /// The route from `start` on through `rest`.
    pub fn through(start: Point, rest: impl IntoIterator<Item = Point>) -> Self {
        let mut builder = Builder::new(start);
        rest.into_iter().for_each(|point| builder.push(point));
        builder.finish([0.0; 2])
    }

    /// The route from `start` that takes `steps[choice]` for each of `choices`.
    pub(crate) fn of_choices(start: Point, steps: Vec<Point>, choices: Vec<u8>) -> Self {
        Self::new(start, steps, Choices::Narrow(choices))
    }

    fn new(start: Point, steps: Vec<Point>, choices: Choices) -> Self {
        let count = 1 + match &choices {
            Choices::Narrow(choices) => choices.len(),
            Choices::Wide(choices) => choices.len(),
        };
        let mut route = Self { steps, choices, count, chunks: Vec::new() };
        let mut here = start;
        for first in (0..count).step_by(CHUNK) {
            let mut chunk = Chunk { first: route.arrive(here, first), low: here, high: here };
            for index in first..count.min(first + CHUNK) {
                here = route.arrive(here, index);
                chunk.hold(here);
            }
            route.chunks.push(chunk);
        }
        route
    }

    /// The distinct steps.
    pub(crate) fn steps(&self) -> &[Point] {
        &self.steps
    }

    /// Which of them leaves the point at `index`.
    #[inline]
    pub(crate) fn choice(&self, index: usize) -> usize {
        match &self.choices {
            Choices::Narrow(choices) => choices[index].into(),
            Choices::Wide(choices) => choices[index] as usize,
        }
    }

    /// The step that arrives at the point at `index`; none for the start.
    #[inline]
    pub(crate) fn step_to(&self, index: usize) -> Point {
        index.checked_sub(1).map_or([0.0; 2], |before| self.steps[self.choice(before)])
    }

    #[inline]
    fn arrive(&self, from: Point, index: usize) -> Point {
        let [dx, dy] = self.step_to(index);
        [from[0] + dx, from[1] + dy]
    }

    /// How many points it has, the start included.
    pub fn point_count(&self) -> usize {
        self.count
    }

    /// The point at `index`, from 0; the last one past the end.
    pub fn point(&self, index: usize) -> Point {
        let index = index.min(self.count - 1);
        (index / CHUNK * CHUNK + 1..=index)
            .fold(self.chunks[index / CHUNK].first, |here, next| self.arrive(here, next))
    }

    /// Every point, in order.
    pub fn points(&self) -> impl Iterator<Item = Point> + '_ {
        self.stretch(0..self.count).map(|(_, point)| point)
    }

    /// The least rectangle that holds the first `count` points.
    pub fn bounds(&self, count: usize) -> Rect {
        let (count, first) = (count.min(self.count), self.point(0));
        let whole = self.chunks[..count / CHUNK].iter().flat_map(|chunk| [chunk.low, chunk.high]);
        let rest = self.stretch(count / CHUNK * CHUNK..count).map(|(_, point)| point);
        let mut all = Chunk { first, low: first, high: first };
        whole.chain(rest).for_each(|point| all.hold(point));
        Rect::between(all.low, all.high)
    }

    pub(crate) fn stretch(
        &self,
        indices: Range<usize>,
    ) -> impl Iterator<Item = (usize, Point)> + '_ {
        let mut here = self.point(indices.start.saturating_sub(1));
        indices.map(move |index| {
            here = self.arrive(here, index);
            (index, here)
        })
    }

    /// The points among `indices` whose steps may touch `area`, and some more.
    pub(crate) fn near(
        &self,
        indices: Range<usize>,
        area: Rect,
    ) -> impl Iterator<Item = (usize, Point)> + '_ {
        (indices.start / CHUNK..indices.end.div_ceil(CHUNK))
            .filter(move |&chunk| {
                let Chunk { low, high, .. } = self.chunks[chunk];
                low[0] <= area.right()
                    && high[0] >= area.x
                    && low[1] <= area.bottom()
                    && high[1] >= area.y
            })
            .flat_map(move |chunk| {
                self.stretch(indices.start.max(chunk * CHUNK)..indices.end.min((chunk + 1) * CHUNK))
            })
    }
}
