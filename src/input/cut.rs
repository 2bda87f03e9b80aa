//! Divides a line into cells.

use std::borrow::Cow;

use unicode_segmentation::UnicodeSegmentation;

/// The semicolon comes first, since where it is used a comma may be a decimal mark.
pub(super) const DELIMITERS: [char; 4] = [';', ',', '\t', '|'];
pub(super) const QUOTES: [char; 2] = ['"', '\''];
/// Labels of up to three characters, and a space.
const WIDEST_COLUMN: usize = 4;

/// An upright stroke of a frame.
pub(crate) fn is_bar(character: char) -> bool {
    matches!(character, '|' | '│' | '┃' | '║')
}

/// The separator that these lines use, if it is not just spaces.
pub(crate) fn separator<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> Option<char> {
    DELIMITERS.into_iter().find(|&separator| lines.clone().any(|line| line.contains(separator)))
}

/// A way to divide a line into cells. A blank cell comes out as `""`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cut {
    /// At each of these marks, as a spreadsheet does, so that a cell may be blank.
    Delimiter(char),
    /// At runs of spaces, delimiters, brackets and bars.
    Fields,
    /// Between characters, without the line's indentation.
    Characters,
    /// Every so many characters, so that spaces may stand for a cell.
    Columns(usize),
}

impl Cut {
    /// The cuts worth trying on these lines, strictest first.
    pub fn candidates<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> Vec<Self> {
        let is_used = |mark: &char| lines.clone().any(|line| line.contains(*mark));
        let delimiters = DELIMITERS.into_iter().filter(is_used).map(Self::Delimiter);
        let columns = (1..=WIDEST_COLUMN).filter(|_| is_used(&' ')).map(Self::Columns);
        delimiters.chain([Self::Fields, Self::Characters]).chain(columns).collect()
    }

    pub fn cells(self, line: &str) -> Vec<&str> {
        match self {
            Self::Delimiter(mark) => {
                let divides = |character| character == mark || (mark == '|' && is_bar(character));
                let wraps = |character: char| {
                    character.is_whitespace()
                        || QUOTES.contains(&character)
                        || is_bracket(character)
                };
                let unframed =
                    line.trim().strip_prefix(is_bar).and_then(|rest| rest.strip_suffix(is_bar));
                let is_against_cells = |inside: &&str| mark != '|' && !inside.starts_with(mark);
                unframed
                    .filter(is_against_cells)
                    .unwrap_or(line)
                    .split(divides)
                    .map(|cell| cell.trim_matches(wraps))
                    .collect()
            }
            Self::Fields => fields(line),
            Self::Characters => {
                let wraps =
                    |character: char| character.is_whitespace() || ",;\"'".contains(character);
                columns(line.trim_matches(wraps), 1)
            }
            Self::Columns(width) => columns(line, width),
        }
    }
}

fn is_bracket(character: char) -> bool {
    matches!(character, '[' | ']' | '(' | ')' | '{' | '}')
}

fn is_separator(character: char) -> bool {
    !character.is_ascii_alphanumeric()
        && (character.is_whitespace()
            || DELIMITERS.contains(&character)
            || is_bracket(character)
            || is_bar(character))
}

/// Whatever stands in quotes is one field, as numpy's `' '` is.
fn fields(line: &str) -> Vec<&str> {
    let mut fields = Vec::new();
    let mut rest = line.trim_start_matches(is_separator);
    while let Some(first) = rest.chars().next() {
        let quoted = QUOTES.contains(&first).then(|| rest[1..].split_once(first)).flatten();
        let (field, after) =
            quoted.unwrap_or_else(|| rest.split_at(rest.find(is_separator).unwrap_or(rest.len())));
        fields.push(field.trim());
        rest = after.trim_start_matches(is_separator);
    }
    fields
}

fn columns(line: &str, width: usize) -> Vec<&str> {
    let mut edges: Vec<usize> = if line.is_ascii() {
        (0..line.len()).step_by(width).collect()
    } else {
        line.grapheme_indices(true).map(|(start, _)| start).step_by(width).collect()
    };
    edges.push(line.len());
    edges.windows(2).map(|edges| line[edges[0]..edges[1]].trim()).collect()
}

/// A whole number that was printed as a float, such as `2.`, `2,0` or `2.0e+00`, without its
/// fraction. Any other cell stays as it is.
pub(crate) fn plain_number(cell: &str) -> Cow<'_, str> {
    let is_float = cell.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit())
        && cell.contains(['.', ',']);
    let number = is_float.then(|| cell.replace(',', ".").parse::<f64>().ok()).flatten();
    number
        .filter(|number| number.fract() == 0.0 && number.abs() < 1e15)
        .map_or(cell.into(), |number| (number as i64).to_string().into())
}

/// Whether these number the rows or columns of a board: 1, 2, 3 or a, b, c, or the same backward.
pub(crate) fn counts_up<'a>(labels: impl IntoIterator<Item = &'a str>) -> bool {
    let value = |label: &str| match label.trim().trim_end_matches([':', '.', ')']).as_bytes() {
        &[letter] if letter.is_ascii_alphabetic() => Some(i64::from(letter | 0x20) - 96),
        digits => str::from_utf8(digits).ok()?.parse().ok(),
    };
    let Some(mut values) = labels.into_iter().map(value).collect::<Option<Vec<i64>>>() else {
        return false;
    };
    if values.first() > values.last() {
        values.reverse();
    }
    values.len() >= 3
        && (0..=1).contains(&values[0])
        && values.iter().zip(values[0]..).all(|(&value, wanted)| value == wanted)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cut_keeps_its_kind_of_blank_cell() {
        assert_eq!(Cut::Delimiter(',').cells("('A', , \"10\")"), ["A", "", "10"]);
        assert_eq!(Cut::Fields.cells("│ ['A' ' '  10] │"), ["A", "", "10"]);
        assert_eq!(Cut::Columns(3).cells(" A    10"), ["A", "", "10"]);
        assert_eq!(Cut::Characters.cells("  e\u{301} 🟩,"), ["e\u{301}", "", "🟩"]);
    }

    #[test]
    fn only_whole_floats_lose_their_fraction() {
        let cells = ["2.", "-1,0", "1.100e+01", "0.5", "1..", ".", "10"];
        assert_eq!(cells.map(plain_number), ["2", "-1", "11", "0.5", "1..", ".", "10"]);
    }
}
