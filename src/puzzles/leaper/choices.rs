//! A close shot of some leaps, with the numbers that each of them compares.
//!
//! Near leapers have the numbers on their squares. For the others those would be too small, and
//! stand on plates in a ring around the leaper instead, one for each eighth of a turn.

use std::f64::consts::FRAC_PI_4;
use std::ops::RangeInclusive;

use super::{Path, Square, centre_of};
use crate::scene::{Align, Color, Point, Rect, Sprite, Theme};

const TILE: f64 = 0.95;
/// The width of a bold digit, in ems.
const DIGIT: f64 = 0.66;
/// A number on a square must be this high, as a share of the view.
const LEAST_NUMBER: f64 = 0.034;
/// In lengths of a leap: a plate's size, and how far its near edge is from the leaper.
const PLATE: [f64; 2] = [0.84, 0.38];
const PLATE_DISTANCE: f64 = 1.2;

/// What a square in reach is to the leaper.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Standing {
    Lowest,
    Free,
    Visited,
}

pub(super) struct Candidate {
    pub number: u64,
    pub square: Square,
    pub standing: Standing,
}

impl Path {
    /// The squares in reach of the one at `index`, lowest first.
    pub(super) fn candidates(&self, index: usize) -> Vec<Candidate> {
        let here = self.square(index);
        let reach = 2.0 * f64::from(self.summary.leaper.reach()) + 1.0;
        let near = self.route.near(0..index + 1, Rect::around(centre_of(here), reach, reach));
        let closed = self
            .closed
            .iter()
            .filter(|closed| closed.index <= index)
            .map(|closed| centre_of(closed.square));
        let squares = self.summary.leaper.offsets().map(|[dx, dy]| [here[0] + dx, here[1] + dy]);
        let is_in_reach = |point: &Point| squares.map(centre_of).contains(point);
        let visited: Vec<Point> =
            near.map(|(_, point)| point).chain(closed).filter(is_in_reach).collect();
        let candidate = |square| {
            let standing = if visited.contains(&centre_of(square)) {
                Standing::Visited
            } else {
                Standing::Free
            };
            Some(Candidate { number: self.board.numbering().number(square)?, square, standing })
        };
        let mut candidates: Vec<Candidate> = squares.into_iter().filter_map(candidate).collect();
        candidates.sort_unstable_by_key(|candidate| candidate.number);
        candidates.dedup_by_key(|candidate| candidate.number);
        if let Some(lowest) = candidates.iter_mut().find(|it| it.standing == Standing::Free) {
            lowest.standing = Standing::Lowest;
        }
        candidates
    }
}

pub(super) struct Shot<'a> {
    path: &'a Path,
    theme: Theme,
    /// What holds all its numbers.
    pub view: Rect,
    /// The length of a leap, if the numbers stand on plates.
    plates: Option<f64>,
}

impl<'a> Shot<'a> {
    /// The shot of the choices on the squares at `indices`.
    pub fn new(path: &'a Path, indices: RangeInclusive<usize>, theme: Theme) -> Self {
        let framed = |plates| {
            let shot = Self { path, theme, view: Rect::new(0.0, 0.0, 1.0, 1.0), plates };
            Self { view: shot.view_of(indices.clone()), ..shot }
        };
        let on_squares = framed(None);
        let numbers = indices.clone().flat_map(|index| path.candidates(index)).map(|it| it.number);
        let highest = numbers.max().unwrap_or(1);
        let extent = on_squares.view.height.max(on_squares.view.width / 1.4);
        if 0.86 * TILE / (DIGIT * highest.to_string().len().max(3) as f64) >= LEAST_NUMBER * extent
        {
            return on_squares;
        }
        let [a, b] = path.summary.leaper.0.map(f64::from);
        framed(Some(a.hypot(b).max(2.0)))
    }

    /// What holds the numbers of the choices on the squares at `indices`.
    pub fn view_of(&self, indices: RangeInclusive<usize>) -> Rect {
        let seat = |index| {
            Rect::around(centre_of(self.path.square(index)), 1.0, 1.0)
                .grown(self.plates.unwrap_or(0.0) * 0.6)
        };
        let places = indices.clone().flat_map(|index| {
            let here = self.path.square(index);
            self.path
                .candidates(index)
                .into_iter()
                .map(move |it| self.place(here, it.square))
                .chain([seat(index)])
        });
        let view = places.fold(seat(*indices.start()), Rect::joined);
        view.grown(0.008 * view.height)
    }

    /// Where the number of `square` stands, seen from `here`.
    fn place(&self, here: Square, square: Square) -> Rect {
        let [[x, y], [to_x, to_y]] = [here, square].map(centre_of);
        let Some(leap) = self.plates else { return Rect::around([to_x, to_y], TILE, TILE) };
        let ([a, b], mut angle) = (self.path.summary.leaper.shape(), (to_y - y).atan2(to_x - x));
        if a > 0 && a < b {
            angle = ((angle / FRAC_PI_4).floor() + 0.5) * FRAC_PI_4;
        }
        let [across, down] = PLATE.map(|side| leap * (PLATE_DISTANCE + side / 2.0));
        Rect::around(
            [x + across * angle.cos(), y + down * angle.sin()],
            leap * PLATE[0],
            leap * PLATE[1],
        )
    }

    /// Where the board's own numbers would lie under those of `squares`, or be lost among them.
    pub fn covered(&self, squares: impl IntoIterator<Item = Square>) -> Vec<Rect> {
        match self.plates {
            Some(_) => vec![self.view.scaled(100.0, self.view.centre())],
            None => squares
                .into_iter()
                .map(|square| Rect::around(centre_of(square), 1.0, 1.0))
                .collect(),
        }
    }

    /// The leaper, about the centre of its square.
    pub fn piece(&self) -> Sprite {
        let (height, drop) = self.plates.map_or((0.5, 0.16), |leap| (0.4 * leap, 0.0));
        let piece = Sprite::symbol('♞', height);
        let rim = piece.clone().stroke(self.theme.background, 0.1 * height);
        Sprite::group([rim, piece.fill(self.theme.text)].map(|it| it.at([0.0, drop])))
    }

    /// The number of the square at `index`, where the leaper doesn't cover it.
    pub fn seat(&self, index: usize, color: Color) -> Sprite {
        let (square, fill) = (self.path.square(index), self.theme.panel.mix(color, 0.4));
        let [x, y] = centre_of(square);
        let (plate, line) = match self.plates {
            Some(leap) => {
                let plate = Rect::around([x, y + 0.4 * leap], 0.72 * leap, 0.3 * leap);
                (plate, plate)
            }
            None => (Rect::around([x, y], TILE, TILE), Rect::around([x, y - 0.28], TILE, 0.44)),
        };
        Sprite::group([
            plate_sprite(plate, fill, color, 0.05),
            number(self.path.board.number(square), line, self.theme.text),
        ])
    }

    /// A candidate of the leap from `here`, drawn as having this standing.
    pub fn candidate(&self, here: Square, candidate: &Candidate, standing: Standing) -> Sprite {
        let (theme, place) = (&self.theme, self.place(here, candidate.square));
        let (fill, edge, ink) = match standing {
            Standing::Lowest => (theme.accent, theme.accent, theme.accent.ink_on()),
            Standing::Free => (theme.background, theme.text, theme.text),
            Standing::Visited => (theme.background, theme.end, theme.text),
        };
        let (mut parts, mut line) = (
            Vec::new(),
            Rect::around(place.centre(), place.width, place.height.min(0.75 * place.width)),
        );
        let mut crossed = Rect::around([place.centre()[0], place.y + 0.72 * TILE], 0.26, 0.26);
        if let Some(leap) = self.plates {
            let square = centre_of(candidate.square);
            parts.push(Sprite::lines([[square, place.centre()]]).stroke(edge, 0.014 * leap));
            parts
                .push(Sprite::circle(0.075 * leap).fill(fill).stroke(edge, 0.02 * leap).at(square));
            crossed = Rect::around(square, 0.06 * leap, 0.06 * leap);
        } else if standing == Standing::Visited {
            line = Rect { height: 0.54, ..place };
        }
        parts.extend([plate_sprite(place, fill, edge, 0.045), number(candidate.number, line, ink)]);
        if standing == Standing::Visited {
            let Rect { x, y, width, .. } = crossed;
            let cross =
                Sprite::lines([[[x, y], [x + width, y + width]], [[x + width, y], [x, y + width]]]);
            parts.push(cross.stroke(theme.end, 0.26 * width));
        }
        Sprite::group(parts)
    }
}

/// `rim` is a share of its height.
fn plate_sprite(plate: Rect, fill: Color, edge: Color, rim: f64) -> Sprite {
    Sprite::rect(Rect::around([0.0; 2], plate.width, plate.height), 0.12 * plate.height)
        .fill(fill)
        .stroke(edge, rim * plate.height)
        .at(plate.centre())
}

/// As large as `line` has room for.
fn number(number: u64, line: Rect, ink: Color) -> Sprite {
    let text = Sprite::text(number.to_string(), 0.72 * line.height, Align::Centre);
    text.bold().fitting(0.86 * line.width).fill(ink).at(line.centre())
}
