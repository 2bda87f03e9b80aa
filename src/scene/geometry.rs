//! Rectangles and placements. In a scene, x runs right and y runs down.

use serde::Serialize;

/// An x and a y.
pub type Point = [f64; 2];

/// Whether a number is one that a scene may hold. Larger ones would overflow a painter's.
pub(crate) fn is_usable(value: f64) -> bool {
    value.abs() <= 1e12
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Rect {
    /// The left edge.
    pub x: f64,
    /// The top edge.
    pub y: f64,
    /// The extent to the right.
    pub width: f64,
    /// The extent downward.
    pub height: f64,
}

impl Rect {
    /// The rectangle with this top left corner and size.
    pub fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self { x, y, width, height }
    }

    /// The rectangle with this centre and size.
    pub fn around([x, y]: [f64; 2], width: f64, height: f64) -> Self {
        Self::new(x - width / 2.0, y - height / 2.0, width, height)
    }

    /// The rectangle from its top left corner to its bottom right.
    pub fn between([left, top]: Point, [right, bottom]: Point) -> Self {
        Self::new(left, top, right - left, bottom - top)
    }

    /// The same rectangle with every edge moved outward by `margin`.
    pub fn grown(self, margin: f64) -> Self {
        Self::around(self.centre(), self.width + 2.0 * margin, self.height + 2.0 * margin)
    }

    /// The least rectangle that holds both.
    pub fn joined(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    /// The same rectangle, `factor` times as large about `point`.
    pub fn scaled(self, factor: f64, [x, y]: Point) -> Self {
        let [left, top] = [x + (self.x - x) * factor, y + (self.y - y) * factor];
        Self::new(left, top, self.width * factor, self.height * factor)
    }

    /// Whether all of `other` lies in it.
    pub fn holds(self, other: Self) -> bool {
        self.x <= other.x
            && self.y <= other.y
            && self.right() >= other.right()
            && self.bottom() >= other.bottom()
    }

    /// The middle.
    pub fn centre(self) -> [f64; 2] {
        [self.x + self.width / 2.0, self.y + self.height / 2.0]
    }

    /// The right edge.
    pub fn right(self) -> f64 {
        self.x + self.width
    }

    /// The bottom edge.
    pub fn bottom(self) -> f64 {
        self.y + self.height
    }
}

/// Scales, turns (anticlockwise, in degrees) and then shifts a sprite's coordinates into pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placement {
    pub scale: f64,
    pub turn: f64,
    pub origin: [f64; 2],
}

impl Placement {
    pub const PIXELS: Self = Self { scale: 1.0, turn: 0.0, origin: [0.0; 2] };

    /// Shows all of `view`, as large as it goes, in the middle of `room`.
    pub fn fitting(view: Rect, room: Rect) -> Self {
        let scale = (room.width / view.width).min(room.height / view.height);
        let origin = [0, 1].map(|axis| room.centre()[axis] - view.centre()[axis] * scale);
        Self { scale, turn: 0.0, origin }
    }

    pub fn apply(self, [x, y]: [f64; 2]) -> [f64; 2] {
        let (sin, cos) =
            if self.turn == 0.0 { (0.0, 1.0) } else { self.turn.to_radians().sin_cos() };
        [
            self.origin[0] + (x * cos + y * sin) * self.scale,
            self.origin[1] + (y * cos - x * sin) * self.scale,
        ]
    }

    /// The part of the scene that an upright placement shows in `window`.
    pub fn seen_in(self, window: Rect) -> Rect {
        let [x, y] = [window.x - self.origin[0], window.y - self.origin[1]];
        let [x, y, width, height] =
            [x, y, window.width, window.height].map(|pixels| pixels / self.scale);
        Rect { x, y, width, height }
    }

    /// The same placement in a picture that is `factor` times as large.
    pub fn scaled(self, factor: f64) -> Self {
        Self { scale: factor * self.scale, origin: self.origin.map(|it| factor * it), ..self }
    }

    /// The same placement with its origin at `point`.
    pub fn moved_to(self, point: [f64; 2]) -> Self {
        Self { origin: self.apply(point), ..self }
    }
}
