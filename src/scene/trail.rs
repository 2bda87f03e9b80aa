//! The trail layer: a path that is drawn as the film goes on.

use std::sync::Arc;

use super::track::Blend;
use super::{Color, Numbering, Point, Rect, Route, Track};

/// A route that is drawn as the film goes on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trail {
    /// The points.
    pub route: Arc<Route>,
    /// For each step, the fractional index of the point that the trail has reached.
    pub head: Track<f64>,
    /// Colours from old to new, each for an equal share of the route. There must be one at least.
    pub colors: Vec<Color>,
    /// A dot on each point, instead of a line through them.
    pub dots: bool,
    /// The width of the line or of a dot, in the scene's units.
    pub weight: f64,
    /// From 0, unseen, to 1.
    pub opacity: Track<f64>,
    /// Numbered squares under it, which show wherever the camera is close enough to read them.
    pub numbering: Option<Numbering>,
    /// Their opacity. A reader who zooms in sees them all the same.
    pub squares_shown: Track<f64>,
    /// Where they go without their numbers, since sprites show those.
    pub unnumbered: Track<Vec<Rect>>,
    /// Whether the squares are numbered from 0, so one lower than by `numbering`.
    pub(crate) is_zero_based: bool,
    /// The path's own coordinates at the scene's (0,0), with y down.
    pub(crate) origin: Point,
    /// The tooltips of squares that the route leaves out.
    pub(crate) square_notes: Vec<(Point, String)>,
}

impl Trail {
    /// A line of this weight that reaches its first point at step 1, and one more at each step.
    pub fn new(route: impl Into<Arc<Route>>, colors: Vec<Color>, weight: f64) -> Self {
        let (route, mut head) = (route.into(), Track::new(0.0));
        let last = route.point_count() as f64;
        head.jump(1.0, 0.0);
        head.line(last, last - 1.0);
        Self {
            route,
            head,
            colors,
            dots: false,
            weight,
            opacity: Track::new(1.0),
            numbering: None,
            squares_shown: Track::new(1.0),
            unnumbered: Track::new(Vec::new()),
            is_zero_based: false,
            origin: [0.0; 2],
            square_notes: Vec::new(),
        }
    }

    /// How many points have been reached at `step`.
    pub(crate) fn reached(&self, step: f64) -> usize {
        (self.head.at(step) as usize).saturating_add(1).min(self.route.point_count())
    }

    /// Where the head is at `step`.
    pub(crate) fn head_at(&self, step: f64) -> Point {
        let last = self.reached(step) - 1;
        self.route
            .point(last)
            .blend(self.route.point(last + 1), self.head.at(step).max(0.0).fract())
    }

    /// The number of the last square reached at `step`.
    pub(crate) fn number_reached(&self, step: f64) -> Option<u64> {
        let [x, y] = self.route.point(self.reached(step) - 1);
        self.get_number([x as i32, -y as i32])
    }

    /// The number of `square`, which has y up.
    pub(crate) fn get_number(&self, square: [i32; 2]) -> Option<u64> {
        Some(self.numbering?.number(square)? - u64::from(self.is_zero_based))
    }

    pub(crate) fn color(&self, index: usize) -> Color {
        let band = index as u64 * self.colors.len() as u64 / self.route.point_count() as u64;
        self.colors[band as usize]
    }
}
