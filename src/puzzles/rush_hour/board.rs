//! A board, and the rules that every solution is replayed through.

use std::fmt;

use crate::error::Result;
use crate::puzzles::sliding::{Move, Solution};

/// A column and a row, from 0 at the top left.
pub(super) type Cell = [usize; 2];

pub(super) fn place_in_words([column, row]: Cell) -> String {
    format!("row {}, column {}", row + 1, column + 1)
}

/// The edge that the red car must touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "command", derive(clap::ValueEnum))]
#[derive(serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Exit {
    Right,
    Left,
    Top,
    Bottom,
}

impl Exit {
    pub(super) fn is_vertical(self) -> bool {
        matches!(self, Self::Top | Self::Bottom)
    }

    /// Whether it lies in the positive direction.
    pub(crate) fn is_ahead(self) -> bool {
        matches!(self, Self::Right | Self::Bottom)
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// A car or a truck.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Car {
    /// As the user wrote it.
    pub label: String,
    /// Whether it moves up and down.
    pub vertical: bool,
    /// The row that it moves in, or the column if it is vertical; from 0.
    pub lane: usize,
    /// Its first square along the lane, from 0.
    pub place: usize,
    /// In squares; 2 or more.
    pub length: usize,
}

impl Car {
    /// The cell at `along` in its lane.
    pub(crate) fn cell(&self, along: usize) -> Cell {
        if self.vertical { [self.lane, along] } else { [along, self.lane] }
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        (self.place..self.place + self.length).map(|along| self.cell(along))
    }

    fn covers(&self, cell: Cell) -> bool {
        let axis = usize::from(self.vertical);
        cell[1 - axis] == self.lane && (self.place..self.place + self.length).contains(&cell[axis])
    }
}

/// A legal position. Parse one from text, or use [`super::Input`] for files and lists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(crate) size: [usize; 2],
    /// The red car first.
    pub(crate) cars: Vec<Car>,
    pub(crate) walls: Vec<Cell>,
    pub(crate) exit: Exit,
}

impl Board {
    /// Columns and rows.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    /// The cars, the red one first.
    pub fn cars(&self) -> &[Car] {
        &self.cars
    }

    /// Where the red car leaves.
    pub fn exit(&self) -> Exit {
        self.exit
    }

    pub(super) fn lane_length(&self, car: &Car) -> usize {
        self.size[usize::from(car.vertical)]
    }

    /// The red car's place when it touches the exit.
    pub(crate) fn goal(&self) -> usize {
        if self.exit.is_ahead() { self.lane_length(&self.cars[0]) - self.cars[0].length } else { 0 }
    }

    /// Whether the red car touches the exit.
    pub fn is_solved(&self) -> bool {
        self.cars[0].place == self.goal()
    }

    /// Every move that can be made from here.
    pub fn legal_moves(&self) -> Vec<Move> {
        let slides = |(car, way): (&Car, i32)| {
            let farther = (1..).map(|squares| Move { piece: car.label.clone(), by: way * squares });
            farther.take_while(|slide| self.mover(slide).is_ok()).collect::<Vec<_>>()
        };
        self.cars.iter().flat_map(|car| [(car, -1), (car, 1)]).flat_map(slides).collect()
    }

    /// The position after `moves`. The error names the first illegal one.
    pub fn after(&self, moves: &[Move]) -> Result<Self> {
        self.follow(moves, |_, _| {})
    }

    /// Checks `moves` against the rules. The error names the first illegal one.
    pub fn replay(&self, moves: Vec<Move>) -> Result<Solution> {
        let end = self.after(&moves)?;
        Ok(Solution::unproved(moves, end.is_solved()))
    }

    /// Makes `moves`, showing `moved` each car's index and its state after the move.
    pub(super) fn follow(
        &self,
        moves: &[Move],
        mut moved: impl FnMut(usize, &Car),
    ) -> Result<Self> {
        let mut board = self.clone();
        for (index, slide) in moves.iter().enumerate() {
            let car = board.mover(slide).map_err(|reason| slide.illegal(index, reason))?;
            board.cars[car].place = board.cars[car].place.wrapping_add_signed(slide.by as isize);
            moved(car, &board.cars[car]);
        }
        Ok(board)
    }

    /// The index of the car that `slide` moves, or why it is illegal.
    fn mover(&self, slide: &Move) -> std::result::Result<usize, String> {
        let index = self
            .cars
            .iter()
            .position(|car| car.label == slide.piece)
            .ok_or("the board has no such car")?;
        let car = &self.cars[index];
        if slide.by == 0 {
            return Err("it goes nowhere".into());
        }
        let front = if slide.by > 0 { car.place + car.length - 1 } else { car.place };
        for distance in 1..=slide.by.unsigned_abs() as isize {
            let along = front
                .checked_add_signed(distance * slide.by.signum() as isize)
                .filter(|&along| along < self.lane_length(car));
            let cell = car.cell(along.ok_or_else(|| {
                format!("going {}, it would leave the board", slide.way(car.vertical))
            })?);
            let blocker = self
                .cars
                .iter()
                .find(|other| other.covers(cell))
                .map(|other| format!("car {}", other.label));
            if let Some(blocker) =
                blocker.or_else(|| self.walls.contains(&cell).then(|| "a wall".into()))
            {
                return Err(format!(
                    "going {}, it would hit {blocker} at {}",
                    slide.way(car.vertical),
                    place_in_words(cell)
                ));
            }
        }
        Ok(index)
    }

    /// Each of `moves` in words, such as `E down 1`.
    pub fn instructions(&self, moves: &[Move]) -> Vec<String> {
        let is_vertical =
            |label: &str| self.cars.iter().any(|car| car.vertical && car.label == label);
        moves
            .iter()
            .map(|slide| format!("{} {}", slide.piece, slide.way(is_vertical(&slide.piece))))
            .collect()
    }
}

/// One line that parses to the same cars and walls.
impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut rows = vec![vec!["."; self.size[0]]; self.size[1]];
        self.walls.iter().for_each(|&[column, row]| rows[row][column] = "#");
        for car in &self.cars {
            car.cells().for_each(|[column, row]| rows[row][column] = &car.label);
        }
        let short = self.cars.iter().all(|car| car.label.chars().count() == 1);
        let rows: Vec<String> =
            rows.iter().map(|row| row.join(if short { "" } else { " " })).collect();
        out.write_str(&rows.join(if short && self.size[0] == self.size[1] { "" } else { "/" }))
    }
}
