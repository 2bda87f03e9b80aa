//! The path that anyone's own program prints.

mod format;
mod lists;
mod numbered;
mod points;
mod read;
mod route;
mod scene;
mod table;
mod tours;
mod unused;

use std::fmt;
use std::io::Read;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use self::read::read_path;
use self::route::ExactRoute;
use super::Explanation;
use super::parse::diagnostics::Diagnostics;
use crate::error::{Result, Warning};
use crate::puzzles::leaper::Board;
pub use crate::puzzles::trails::{Paint, Style, View};
use crate::puzzles::{Answer, counted};
use crate::scene::{Point, Route, Scene, StepTable, Theme};

/// The notations of a path, for a message.
pub(crate) const FORMS: &str = "A path is one of:
  points, one per line or in brackets       0,0   or   [(0, 0), (2, 1), (4, 0)]
  a table whose header names the columns    x,y   or   row,col
  chess squares                             a1 b3 c5
  one board, numbered in the order of the visits";

struct ParsedPath {
    /// One, or each state of a path that changes.
    routes: Vec<ExactRoute>,
    /// The columns and rows of its board, if the input shows them.
    board_size: Option<[usize; 2]>,
    /// Whether the input is square numbers that start at 0.
    is_zero_based: bool,
}

/// What the two numbers of a bare pair are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "command", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Coordinates {
    /// x and y, with y up
    #[default]
    Xy,
    /// Row and column, with rows counted from the top
    Rowcol,
}

/// How to read and draw the path.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// The board whose square numbers the input lists.
    pub board: Option<Board>,
    /// How bare pairs are read.
    pub coordinates: Coordinates,
    /// Line or dots.
    pub style: Style,
    /// The color.
    pub paint: Paint,
    /// Whether the whole path is in view from the start. Otherwise the camera zooms out.
    pub is_camera_still: bool,
    /// The region to show, with a still camera.
    pub view: Option<View>,
    /// The animation's title.
    pub title: String,
}

/// A width or a height, without the rounding error of the subtraction.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Extent(f64);

impl Extent {
    fn new(value: f64) -> Self {
        Self(format!("{value:.11e}").parse().unwrap_or(value))
    }
}

impl Serialize for Extent {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 {
            serializer.serialize_i64(self.0 as i64)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}

/// A coordinate. Integers are formatted as such, which is several times faster.
struct Coordinate(f64);

impl fmt::Display for Coordinate {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if self.0.fract() == 0.0 { (self.0 as i64).fmt(formatter) } else { self.0.fmt(formatter) }
    }
}

/// A path that has been read.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "puzzle", rename = "path")]
pub struct Report {
    /// The number of points, the first included.
    pub length: usize,
    x_diam: Extent,
    y_diam: Extent,
    /// The number of paths, if each replaces the previous one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub paths: Option<usize>,
    warnings: Vec<Warning>,
    /// In the scene's coordinates, so with y down.
    #[serde(skip)]
    route: Arc<Route>,
    /// The last is the path.
    #[serde(skip)]
    exact_routes: Arc<[ExactRoute]>,
    /// The columns and rows of its board, if the input shows them.
    #[serde(skip)]
    board_size: Option<[usize; 2]>,
    #[serde(skip)]
    is_zero_based: bool,
    #[serde(skip)]
    hints: Hints,
}

impl Report {
    /// Reads a path as it streams in.
    pub fn read(reader: impl Read, hints: &Hints) -> Result<Self> {
        Self::parse_input(reader, hints, &mut Diagnostics::default())
    }

    /// Reads a path, and records the role of each line, even if the input is refused.
    pub fn explain_input(reader: impl Read, hints: &Hints) -> Result<Explanation<Self>> {
        Explanation::new(reader, |input, diagnostics| Self::parse_input(input, hints, diagnostics))
    }

    fn parse_input(
        reader: impl Read,
        hints: &Hints,
        diagnostics: &mut Diagnostics,
    ) -> Result<Self> {
        let ParsedPath { routes, board_size, is_zero_based } =
            read_path(reader, hints, diagnostics)?;
        let route = Arc::clone(&routes[routes.len() - 1].route);
        let bounds = route.bounds(route.point_count());
        Ok(Self {
            length: route.point_count(),
            x_diam: Extent::new(bounds.width),
            y_diam: Extent::new(bounds.height),
            warnings: diagnostics.list_warnings(),
            route,
            paths: Some(routes.len()).filter(|&count| count > 1),
            exact_routes: routes.into(),
            board_size,
            is_zero_based,
            hints: hints.clone(),
        })
    }

    /// Each point in turn, with y up.
    pub fn points(&self) -> impl Iterator<Item = Point> + '_ {
        self.get_exact_route().iter_points()
    }

    fn get_exact_route(&self) -> &ExactRoute {
        &self.exact_routes[self.exact_routes.len() - 1]
    }

    fn create_table(&self) -> StepTable {
        let routes = Arc::clone(&self.exact_routes);
        // Only a path that changes has the first column.
        let first_column = usize::from(self.paths.is_none());
        StepTable::new(&["path", "step", "x", "y"][first_column..], move |write_row| {
            (1_u64..).zip(routes.iter()).try_for_each(|(path, route)| {
                (1_u64..).zip(route.iter_points()).try_for_each(|(step, [x, y])| {
                    let row: [&dyn fmt::Display; 4] =
                        [&path, &step, &Coordinate(x), &Coordinate(y)];
                    write_row(&row[first_column..])
                })
            })
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [[x, y], [end_x, end_y]] = [0, self.length - 1]
            .map(|index| self.get_exact_route().get_point(index).map(Coordinate));
        let (points, width, height) = (counted(self.length, "point"), self.x_diam.0, self.y_diam.0);
        let subject =
            self.paths.map_or("A path".into(), |count| format!("{count} paths, the last"));
        write!(
            formatter,
            "{subject} of {points}, from ({x},{y}) to ({end_x},{end_y}), {width} wide and {height} high"
        )
    }
}

impl Answer for Report {
    fn scene(&self, theme: Theme) -> Result<Scene> {
        if self.paths.is_none() {
            return self.film(theme);
        }
        let colors = self.hints.paint.colors(&theme);
        let mut scene = tours::create_scene(
            &self.exact_routes,
            &self.hints.title,
            colors[colors.len() / 4],
            theme,
        )?;
        scene.table = Some(self.create_table());
        self.hints.view.inspect(|view| view.apply_to(&mut scene, [0.0; 2], false));
        Ok(scene)
    }

    fn get_warnings(&self) -> &[Warning] {
        &self.warnings
    }
}
