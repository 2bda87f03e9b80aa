//! Reads the two sliders.

use std::io::Read;

use crate::error::{Result, ensure, invalid, quoted};
use crate::input::table::without_preamble;
use crate::input::{self, Block, Cut, Line, Lines, Role, frame, lists, plain_number};

pub(super) const MOST_COLUMNS: usize = 64;
const MOST_ROWS: usize = 16;
const MOST_BYTES: usize = 100_000;
const FORM: &str = "Sliders are two blocks of rows, the upper first and a blank line between, with # or 1 for wood and . or 0 for a cut";
pub(super) const NAMES: [&str; 2] = ["upper", "lower"];
/// These also occur in remarks about rows, so they are names only in a note of few words.
const OTHER_NAMES: [&str; 2] = ["top", "bottom"];
const FEW_WORDS: usize = 4;

/// Sebastian Wernicke's box.
const ORIGINAL: &str = "\
#######################    #######################
###.....#...#.#.#...###    ....#.....#...#.....###
#####.#####.#.#.#.#.###    ###.#.###.#.#.#.#.#####
###.....#.....#...#.###    ###.#...#.#.#.#.#...###
#######.#.#########.###    ###.###.#.#.#.#####.###
###.....#.....#.....###    ###.....#...#.......###
#######################    #######################";

/// The two mazes. The default is the original box.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sliders {
    /// For the upper and the lower: rows of cells, true for wood.
    pub(crate) wood: [Vec<Vec<bool>>; 2],
}

impl Default for Sliders {
    fn default() -> Self {
        Self::read(ORIGINAL.as_bytes()).expect("the original box is valid")
    }
}

impl Sliders {
    /// Reads two blocks of rows, bare or as Python lists, one after the other or side by side.
    pub fn read(reader: impl Read) -> Result<Self> {
        let lines = Lines::new(reader).up_to(MOST_BYTES, "a file of sliders")?;
        let mut lines = lists::unfold(without_preamble(&lines), 1)?;
        frame::unframe(&mut lines);
        let lines = lines.iter().flat_map(name_apart).map(|line| (role(&line), line));
        let (blocks, below) = input::blocks(lines);
        let halves = blocks.first().and_then(|both| side_by_side(&both.rows));
        let (mut rows, is_reversed) = match (&blocks[..], halves) {
            ([one, two], _) => {
                ([one.rows.clone(), two.rows.clone()], is_reversed(one, two, &below)?)
            }
            ([both], Some(halves)) => {
                let names = both
                    .notes
                    .iter()
                    .chain(&below)
                    .rev()
                    .map(names)
                    .find(|names| !names.is_empty());
                (halves, is_reversed_side_by_side(&names.unwrap_or_default())?)
            }
            _ => {
                return Err(invalid!(
                    "the number of blocks of rows is {}, not 2. {FORM}",
                    blocks.len()
                ));
            }
        };
        if is_reversed {
            rows.reverse();
        }
        let wood = [wood(&rows[0], NAMES[0])?, wood(&rows[1], NAMES[1])?];
        ensure!(
            wood[0].len() == wood[1].len(),
            "the upper slider has {} rows and the lower {}; a pin passes through both, so they need the same",
            wood[0].len(),
            wood[1].len()
        );
        Ok(Self { wood })
    }

    pub(super) fn rows(&self) -> usize {
        self.wood[0].len()
    }

    pub(super) fn width(&self, slider: usize) -> i32 {
        self.wood[slider][0].len() as i32
    }
}

fn is_wood(cell: &str) -> Option<bool> {
    match &*plain_number(cell) {
        "#" | "1" | "True" | "true" => Some(true),
        "." | "0" | "False" | "false" => Some(false),
        _ => None,
    }
}

/// A name may stand before a slider's first row, as in `upper: ###`.
fn name_apart(line: &Line) -> Vec<Line> {
    match line.text.rsplit_once(['=', ':']).filter(|_| !frame::is_rule(&line.text)) {
        Some((name, row)) if role(&line.with(row)) == Role::Row => {
            vec![line.with(format!("{name}:")), line.with(row)]
        }
        _ => vec![line.clone()],
    }
}

fn role(line: &Line) -> Role {
    let count = |is_kind: fn(char) -> bool| line.text.chars().filter(|&it| is_kind(it)).count();
    let is_named = line.text.contains(['=', ':']);
    if line.is_blank() || frame::is_rule(&line.text) {
        Role::Gap
    } else if Cut::Fields.cells(&line.text).into_iter().all(|cell| is_wood(cell).is_some()) {
        Role::Row
    } else if is_named || count(char::is_alphabetic) > count(|it| "#1.0".contains(it)) {
        Role::Note
    } else {
        Role::Row
    }
}

/// The rows cut in two at the widest gap in each.
fn side_by_side(rows: &[Line]) -> Option<[Vec<Line>; 2]> {
    let is_gap = |character: char| character.is_whitespace() || ",;|".contains(character);
    let mut halves = [Vec::new(), Vec::new()];
    for row in rows {
        let text = row.text.trim_matches(is_gap);
        let widest = text.split(|character| !is_gap(character)).max_by_key(|gap| gap.len())?;
        let parts: Vec<&str> = text.split(widest).collect();
        if widest.is_empty() || parts.len() != 2 || parts.iter().any(|part| part.len() < 2) {
            return None;
        }
        halves.iter_mut().zip(parts).for_each(|(half, part)| half.push(row.with(part)));
    }
    Some(halves)
}

/// The sliders that a note names, in its order, each with whether the note is indented.
fn names(note: &Line) -> Vec<(usize, bool)> {
    let text = note.text.to_lowercase();
    let words = || text.split(|it: char| !it.is_alphabetic()).filter(|word| !word.is_empty());
    let is_short = words().count() <= FEW_WORDS;
    let slider = |word: &str| {
        let word = word.trim_start_matches("slider").trim_end_matches("slider");
        let other = OTHER_NAMES.iter().position(|&name| name == word).filter(|_| is_short);
        NAMES.iter().position(|name| word.starts_with(name)).or(other)
    };
    let is_indented = text.starts_with([' ', '\t', ',', ';']);
    let mut names: Vec<_> =
        words().filter_map(slider).map(|slider| (slider, is_indented)).collect();
    names.dedup();
    names
}

fn unclear_names() -> crate::Error {
    invalid!(
        "the names don't make clear which slider is which; write 'upper' above one and 'lower' above the other"
    )
}

/// Whether the names say that the lower slider comes first.
fn is_reversed(one: &Block<Line>, two: &Block<Line>, below: &[Line]) -> Result<bool> {
    let nearest = |notes: &[Line]| -> Vec<usize> {
        let named = notes.iter().rev().map(names).find(|names| !names.is_empty());
        named.into_iter().flatten().map(|(slider, _)| slider).collect()
    };
    match (&nearest(&one.notes)[..], &nearest(&two.notes)[..], &nearest(below)[..]) {
        // Names under their blocks, in the usual order.
        ([], [0], [1]) => Ok(false),
        ([], [_], [_]) | ([0], [0], _) | ([1], [1], _) => Err(unclear_names()),
        ([first], _, _) => Ok(*first == 1),
        (_, [second], _) => Ok(*second == 0),
        ([1, ..], _, _) | (_, _, [0]) => Err(unclear_names()),
        _ => Ok(false),
    }
}

fn is_reversed_side_by_side(names: &[(usize, bool)]) -> Result<bool> {
    match *names {
        [] => Ok(false),
        [(slider, false)] | [(slider, _), _] => Ok(slider == 1),
        _ => Err(unclear_names()),
    }
}

/// The cells of each row: its fields if those are numbers, and else their characters.
fn cells(rows: &[Line]) -> Vec<Vec<&str>> {
    let cut = Cut::candidates(rows.iter().map(|row| row.text.as_str()))[0];
    let mut fields: Vec<Vec<&str>> = rows.iter().map(|row| cut.cells(&row.text)).collect();
    // A column that is blank all the way down is a spreadsheet's padding.
    let widest = fields.iter().map(Vec::len).max().unwrap_or(0);
    let mut is_used = vec![false; widest];
    for (column, field) in fields.iter().flat_map(|row| row.iter().enumerate()) {
        is_used[column] |= !field.is_empty();
    }
    for row in &mut fields {
        let mut is_used = is_used.iter();
        row.retain(|_| is_used.next() == Some(&true));
    }
    let is_number = |field: &&str| {
        is_wood(field).is_some()
            || (field.replace(',', ".").parse::<f64>().is_ok()
                && field.trim_start_matches('-').find(['.', ',']) == Some(1))
    };
    if fields.iter().any(|row| row.len() > 1) && fields.iter().flatten().all(is_number) {
        return fields;
    }
    let characters = |field| match Cut::Fields.cells(field)[..] {
        [] => vec![""],
        ref words => words.iter().flat_map(|word| Cut::Characters.cells(word)).collect(),
    };
    fields.into_iter().map(|row| row.into_iter().flat_map(characters).collect()).collect()
}

fn wood(rows: &[Line], name: &str) -> Result<Vec<Vec<bool>>> {
    let cells = cells(rows);
    let width = cells[0].len();
    ensure!(
        rows.len() <= MOST_ROWS && (1..=MOST_COLUMNS).contains(&width),
        "the {name} slider has {width} columns and {} rows; the limits are {MOST_COLUMNS} and {MOST_ROWS}",
        rows.len()
    );
    let read_row = |(index, (line, cells)): (usize, (&Line, Vec<&str>))| {
        let stray = |cell: &str| {
            let cell = if cell.is_empty() { "a blank cell".into() } else { quoted(cell) };
            invalid!(
                "line {}, {}, holds {cell}, which is neither wood nor a cut. {FORM}",
                line.number,
                quoted(line.text.trim())
            )
        };
        let row: Vec<bool> = cells
            .iter()
            .map(|cell| is_wood(cell).ok_or_else(|| stray(cell)))
            .collect::<Result<_>>()?;
        ensure!(
            row.len() == width,
            "row {index} of the {name} slider has {} cells, and row 0 has {width} (rows count from 0)",
            row.len()
        );
        Ok(row)
    };
    rows.iter().zip(cells).enumerate().map(read_row).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_gives_the_same_sliders() {
        let expected = Sliders::read("###\n#..\n\n.#.\n##.\n".as_bytes()).unwrap();
        assert_eq!(expected.wood[1], [[false, true, false], [true, true, false]]);
        for text in [
            "upper   lower\n###   .#.\n#..   ##.",
            "\u{feff}My box\r\n\r\nUpper:\r\n1 1 1\r\n1 0 0\r\nLower:\r\n0 1 0\r\n1 1 0",
            "1;1;1\n1;0;0\n;;\n0;1;0\n1;1;0",
            "upper_slider = [[1, 1, 1],\n  [1, 0,\n 0]]\nlower_slider = [\n  [0, 1, 0],\n  [1, 1, 0],\n]",
            "# the lower one\nlower = ['.#.', '##.']\n\nupper = np.array([\n\"###\",\n\"#..\",\n])",
            "[1,1,1],\n[1,0,0],\n\n[0,1,0],\n[1,1,0]",
            "1.0,1.0,1.0\n1.0,0.0,0.0\n\n0.0,1.0,0.0\n1.0,1.0,0.0",
            "1,0;1,0;1,0\n1,0;0,0;0,0\n\n0,0;1,0;0,0\n1,0;1,0;0,0",
            "[[1. 1. 1.]\n [1. 0. 0.]]\n[[0. 1. 0.]\n [1. 1. 0.]]",
            "1.0e+00 1.0e+00 1.0e+00\n1.0e+00 0.0e+00 0.0e+00\n\n0.0e+00 1.0e+00 0.0e+00\n1.0e+00 1.0e+00 0.0e+00",
            "[[True, True, True], [True, False, False]]\n[[False, True, False], [True, True, False]]",
            "lower   upper\n.#.   ###\n##.   #..",
            "bottom,,,,top\n0,1,0,,1,1,1\n1,1,0,,1,0,0",
            "lower\n.#.\n##.\n\n###\n#..",
            ".#.\n##.\n\nupperSlider:\n###\n#..",
            "bottom: .#.\n##.\ntop: ###\n#..",
            "###\n#..\n# row 0 is the one at the top\n.#.\n##.",
            "+---+\n|###|\n|#..|\n+---+\n\n+---+\n|.#.|\n|##.|\n+---+",
            "[[[1,1,1],[1,0,0]]]\n[['.','#','.'],['#','#','.']]",
        ] {
            assert_eq!(Sliders::read(text.as_bytes()).unwrap(), expected, "{text}");
        }
    }

    #[test]
    fn what_could_be_read_two_ways_is_refused() {
        for (text, words) in [
            ("1.0,0.1\n\n1.0,0.0", "'0.1'"),
            ("1,,1\n,1,1\n\n1,1,\n1,,1", "blank cell"),
            ("upper\n##\n\nupper\n#.", "names"),
            ("lower, then upper\n##\n\n#.", "names"),
            ("##\nlower\n\n#.\nupper", "names"),
        ] {
            let message = Sliders::read(text.as_bytes()).unwrap_err().to_string();
            assert!(message.contains(words), "{text}: {message}");
        }
    }
}
