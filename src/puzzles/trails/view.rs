//! A fixed region for the camera.

use std::str::FromStr;

use crate::error::{Error, Result, invalid};
use crate::scene::{Point, Rect, Scene, Track};

const MAX_COORDINATE: f64 = 1e9;
const MIN_SIDE: f64 = 1e-6;

/// The region of a path to show. Parses from `X0,Y0,X1,Y1`, two opposite corners with y up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View(Rect);

impl FromStr for View {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parse_number =
            |text: &str| text.trim().parse().ok().filter(|it: &f64| it.abs() <= MAX_COORDINATE);
        let numbers: Option<Vec<f64>> = text.split(',').map(parse_number).collect();
        match numbers.as_deref() {
            Some(&[x0, y0, x1, y1]) if (x1 - x0).abs().min((y1 - y0).abs()) >= MIN_SIDE => {
                Ok(Self(Rect::between([x0.min(x1), -y0.max(y1)], [x0.max(x1), -y0.min(y1)])))
            }
            _ => Err(invalid!(
                "expected X0,Y0,X1,Y1, two opposite corners such as -10,-10,10,10, with X0 unlike X1, Y0 unlike Y1, and none beyond {MAX_COORDINATE}"
            )),
        }
    }
}

impl View {
    /// Fixes the camera of `scene`, whose (0,0) is at `origin` of the path. With `has_squares`, the
    /// region includes the whole squares at its corners.
    pub(crate) fn apply_to(self, scene: &mut Scene, origin: Point, has_squares: bool) {
        let Self(Rect { x, y, width, height }) = self;
        let region = Rect::new(x - origin[0], y - origin[1], width, height).grown(if has_squares {
            0.5
        } else {
            0.0
        });
        (scene.camera, scene.aspect, scene.clips) =
            (Track::new(region), Scene::aspect_for(region), true);
    }
}
