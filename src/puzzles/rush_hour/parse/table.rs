//! A table of cars, as Amsterdam's Heuristieken course gives them.

use super::marks::is_label;
use super::red::with_red_car;
use super::{Hints, check_size};
use crate::error::{Result, ensure, invalid, quoted};
use crate::input::{Line, table};
use crate::puzzles::rush_hour::board::place_in_words;
use crate::puzzles::rush_hour::{Board, Car};

const COLUMNS: [&str; 5] = ["car", "orientation", "col", "row", "length"];
const SMALLEST_GUESS: usize = 6;

pub(super) struct Header<'a> {
    line: &'a Line,
    names: Vec<String>,
    separator: Option<char>,
    rows: &'a [Line],
}

impl<'a> Header<'a> {
    /// The first line that names at least two of the columns, if no car stands above it.
    pub fn find(lines: &'a [Line]) -> Option<Self> {
        let read = |line: &Line| {
            let separator = line.separator();
            (
                table::fields(&line.text.to_lowercase().replace("column", "col"), separator),
                separator,
            )
        };
        let is_header = |line: &Line| {
            let (names, _) = read(line);
            COLUMNS.iter().filter(|column| names.iter().any(|name| name == *column)).count() >= 2
        };
        let (line, rows) = table::from_header(lines, is_header)?.split_first()?;
        let (names, separator) = read(line);
        Some(Self { line, names, separator, rows })
    }

    /// Whether a line that is not among the rows could be one of them.
    pub fn could_hold(&self, line: &Line) -> bool {
        let fields = table::fields(&line.text, line.separator());
        self.columns().is_ok_and(|columns| car(&fields, &columns).is_ok())
    }

    fn columns(&self) -> Result<Vec<usize>> {
        COLUMNS.iter().map(|name| self.column(name)).collect()
    }

    fn column(&self, name: &str) -> Result<usize> {
        let mut places = (0..self.names.len()).filter(|&place| self.names[place] == name);
        let (place, number) = (places.next(), self.line.number);
        ensure!(
            places.next().is_none(),
            "the header on line {number} has two columns named {name}"
        );
        place.ok_or_else(|| {
            invalid!(
                "the header on line {number} has no column {name}; a table of cars needs {}",
                COLUMNS.join(",")
            )
        })
    }
}

pub(super) fn board(header: &Header, hints: &Hints) -> Result<Board> {
    let columns = header.columns()?;
    let mut cars: Vec<(usize, Car)> = Vec::new();
    for line in header.rows.iter().filter(|line| !line.is_blank()) {
        let fields = table::fields(&line.text, header.separator);
        let placed = car(&fields, &columns).and_then(|car| {
            ensure!(
                fields.iter().skip(header.names.len()).all(String::is_empty),
                "it has more fields than the header"
            );
            for (number, other) in &cars {
                ensure!(other.label != car.label, "car {} is already on line {number}", car.label);
                if let Some(cell) =
                    car.cells().find(|&cell| other.cells().any(|taken| taken == cell))
                {
                    return Err(invalid!(
                        "car {} overlaps car {} (line {number}) at {}",
                        car.label,
                        other.label,
                        place_in_words(cell)
                    ));
                }
            }
            Ok(car)
        });
        cars.push((
            line.number,
            placed.map_err(|error| error.within(format!("line {}", line.number)))?,
        ));
    }
    let extent =
        cars.iter().flat_map(|(_, car)| car.cells()).flatten().max().map_or(0, |last| last + 1);
    let given =
        hints.size.map_or_else(|| size_in_name(&hints.file_name), |size| Ok(Some(size.0)))?;
    let size = given.unwrap_or([extent.max(SMALLEST_GUESS); 2]);
    check_size(size)?;
    for (number, car) in &cars {
        if let Some(cell) = car.cells().find(|cell| cell[0] >= size[0] || cell[1] >= size[1]) {
            let source =
                if hints.size.is_some() { "was asked for" } else { "the file's name gives" };
            return Err(invalid!(
                [BoardSize],
                "line {number}: car {} reaches {}, off the {}x{} board that {source}",
                car.label,
                place_in_words(cell),
                size[0],
                size[1]
            ));
        }
    }
    with_red_car(size, cars.into_iter().map(|(_, car)| car).collect(), Vec::new(), Some("X"), hints)
}

fn car(fields: &[String], columns: &[usize]) -> Result<Car> {
    let [label, orientation, column, row, length] =
        std::array::from_fn(|column| fields.get(columns[column]).map_or("", String::as_str));
    ensure!(is_label(label), "{} is no label; a car's is 1 to 3 letters or digits", quoted(label));
    let vertical = match orientation.to_lowercase().as_str() {
        "h" | "horizontal" => false,
        "v" | "vertical" => true,
        _ => {
            return Err(invalid!(
                "car {label} has the orientation {}; give H or V",
                quoted(orientation)
            ));
        }
    };
    let number = |name: &str, field: &str, least: i32, hint: &str| {
        let number = table::whole_number(field).filter(|number| (least..=16).contains(number));
        number
            .map(|number| number as usize)
            .ok_or_else(|| invalid!("car {label} has the {name} {}; {hint}", quoted(field)))
    };
    let counted_from_one = "rows and columns count from 1, up to 16";
    let cell = [
        number("col", column, 1, counted_from_one)? - 1,
        number("row", row, 1, counted_from_one)? - 1,
    ];
    let axis = usize::from(vertical);
    Ok(Car {
        label: label.into(),
        vertical,
        lane: cell[1 - axis],
        place: cell[axis],
        length: number("length", length, 2, "a car takes 2 to 16 squares")?,
    })
}

/// The first `9x9` or the like in a file's name.
fn size_in_name(name: &str) -> Result<Option<[usize; 2]>> {
    let not_digit = |character: char| !character.is_ascii_digit();
    let size = name.match_indices(['x', 'X', '×']).find_map(|(at, cross)| {
        let (before, after) = (
            name[..at].rsplit(not_digit).next()?,
            name[at + cross.len()..].split(not_digit).next()?,
        );
        Some([before.parse::<usize>().ok()?, after.parse().ok()?])
    });
    if let Some([one, two]) = size {
        ensure!(
            one == two,
            [BoardSize],
            "the file's name says {one}x{two}, which could be columns or rows first; give the size as columns x rows"
        );
    }
    Ok(size)
}
