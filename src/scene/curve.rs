//! Outlines of lines and Bézier curves.

use tiny_skia::{Path, PathBuilder};

use super::{Point, Rect};

/// An outline under way. [`super::Sprite::curve`] makes it a shape.
#[derive(Clone, Debug, Default)]
pub struct Curve {
    path: PathBuilder,
    has_bad_number: bool,
}

impl Curve {
    /// An outline that starts at `point`.
    pub fn starting_at(point: Point) -> Self {
        Self::default().move_to(point)
    }

    fn add<const COUNT: usize>(
        mut self,
        points: [Point; COUNT],
        add: impl FnOnce(&mut PathBuilder, [[f32; 2]; COUNT]),
    ) -> Self {
        self.has_bad_number |= !points.as_flattened().iter().all(|&value| super::is_usable(value));
        add(&mut self.path, points.map(|point| point.map(|value| value as f32)));
        self
    }

    /// Starts another part at `point`.
    pub fn move_to(self, point: Point) -> Self {
        self.add([point], |path, [[x, y]]| path.move_to(x, y))
    }

    /// Goes straight to `point`.
    pub fn line_to(self, point: Point) -> Self {
        self.add([point], |path, [[x, y]]| path.line_to(x, y))
    }

    /// Goes to `point` on a quadratic curve that leans toward `bend`.
    pub fn quad_to(self, bend: Point, point: Point) -> Self {
        self.add([bend, point], |path, [[x1, y1], [x, y]]| path.quad_to(x1, y1, x, y))
    }

    /// Goes to `point` on a cubic curve that leaves toward `first` and arrives from `second`.
    pub fn cubic_to(self, first: Point, second: Point, point: Point) -> Self {
        self.add([first, second, point], |path, [[x1, y1], [x2, y2], [x, y]]| {
            path.cubic_to(x1, y1, x2, y2, x, y)
        })
    }

    /// Joins this part's end to its start.
    pub fn close(self) -> Self {
        self.add([], |path, []| path.close())
    }

    /// Adds a part that runs through `points`.
    pub(crate) fn through(self, points: &[Point]) -> Self {
        let Some((&first, rest)) = points.split_first() else { return self };
        rest.iter().fold(self.move_to(first), |curve, &point| curve.line_to(point))
    }

    pub(crate) fn circle(self, radius: f64) -> Self {
        self.add([[radius; 2]], |path, [[radius, _]]| path.push_circle(0.0, 0.0, radius))
    }

    /// Adds a rectangle with rounded corners.
    pub(crate) fn rounded(self, rect: Rect, radius: f64) -> Self {
        let (left, top, right, bottom) = (rect.x, rect.y, rect.right(), rect.bottom());
        let radius = radius.min(rect.width / 2.0).min(rect.height / 2.0).max(0.0);
        // Each corner, clockwise, with the direction in which the outline arrives at it.
        let corners = [
            (right, top, 1.0, 0.0),
            (right, bottom, 0.0, 1.0),
            (left, bottom, -1.0, 0.0),
            (left, top, 0.0, -1.0),
        ];
        let turn = |curve: Self, (x, y, dx, dy): (f64, f64, f64, f64)| {
            let curve = curve.line_to([x - dx * radius, y - dy * radius]);
            if radius > 0.0 {
                curve.quad_to([x, y], [x - dy * radius, y + dx * radius])
            } else {
                curve
            }
        };
        corners.into_iter().fold(self.move_to([left + radius, top]), turn).close()
    }

    pub(crate) fn is_malformed(&self) -> bool {
        self.has_bad_number
    }

    /// Nothing if it is empty.
    pub(crate) fn finish(self) -> Option<Path> {
        self.path.finish()
    }
}
