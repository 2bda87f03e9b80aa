//! A route that also keeps its coordinates exactly.

use crate::scene::route::Builder;
use crate::scene::{Point, Route};

/// A [`Route`] stores steps, and adding those up can round. The corrections restore the input's digits.
#[derive(Clone, Debug)]
pub(super) struct ExactRoute {
    /// In the scene's coordinates, so with y down.
    pub route: std::sync::Arc<Route>,
    /// The index and the value of each point that the route has rounded.
    corrections: Vec<(usize, Point)>,
}

#[derive(Default)]
pub(super) struct RouteBuilder {
    builder: Builder,
    corrections: Vec<(usize, Point)>,
    pub point_count: usize,
    /// With y up.
    pub first_point: Point,
    pub last_point: Point,
    min_y: f64,
}

impl RouteBuilder {
    /// Adds `point`, which has y up.
    #[inline]
    pub fn push_point(&mut self, point: Point) {
        let flipped = [point[0], -point[1]];
        if self.point_count == 0 {
            (self.builder, self.first_point, self.min_y) = (Builder::new(flipped), point, point[1]);
        } else {
            self.builder.push(flipped);
        }
        if self.builder.get_position() != flipped {
            self.corrections.push((self.point_count, point));
        }
        (self.point_count, self.last_point, self.min_y) =
            (self.point_count + 1, point, self.min_y.min(point[1]));
    }

    /// The steps that take more than a few bytes each.
    pub fn count_distinct_steps(&self) -> usize {
        self.builder.distinct_steps().max(self.corrections.len())
    }

    /// With `has_rows`, y is a negated row number, and is shifted to count up from the last row.
    pub fn finish(mut self, has_rows: bool) -> ExactRoute {
        let shift = if has_rows { self.min_y } else { 0.0 };
        self.corrections.iter_mut().for_each(|(_, [_, y])| *y -= shift);
        ExactRoute {
            route: self.builder.finish([0.0, shift]).into(),
            corrections: self.corrections,
        }
    }
}

impl ExactRoute {
    /// The point at `index`, with y up.
    pub fn get_point(&self, index: usize) -> Point {
        let ([x, y], found) =
            (self.route.point(index), self.corrections.binary_search_by_key(&index, |it| it.0));
        found.map_or([x + 0.0, 0.0 - y], |position| self.corrections[position].1)
    }

    /// Each point, with y up.
    pub fn iter_points(&self) -> impl Iterator<Item = Point> + '_ {
        let mut corrections = self.corrections.iter().peekable();
        self.route.points().enumerate().map(move |(index, [x, y])| {
            corrections.next_if(|it| it.0 == index).map_or([x + 0.0, 0.0 - y], |&(_, point)| point)
        })
    }
}
