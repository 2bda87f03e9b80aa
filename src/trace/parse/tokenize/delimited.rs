//! Cells between delimiters, which may be blank: `1,,3`, `| X |   |` or `[X][ ]`.

use unicode_width::UnicodeWidthStr;

use super::examples::{Examples, compute_share};
use super::fields::has_digit_groups;
use crate::input::commonest;
use crate::input::frame::{is_bar, is_rule};
use crate::trace::parse::limits::MAX_CELL_COUNT;
use crate::trace::parse::text::is_symbol_run;

/// `|` stands for every vertical bar, and `]` and `)` for cells in brackets. The semicolon precedes
/// the comma, which beside it is a decimal mark.
const DELIMITERS: [char; 6] = ['|', ';', ',', '\t', ']', ')'];

#[derive(Clone, Debug)]
pub(super) struct Delimited {
    delimiter: char,
    /// Whether the text before the first and after the last delimiter is outside the board.
    has_outer_delimiter: [bool; 2],
    /// The width of the blank pieces that lie between cells, as in `| X || O |`.
    spacer_width: Option<usize>,
}

impl Delimited {
    pub fn infer_tokenizer(examples: &Examples) -> Option<Self> {
        let is_allowed = |&delimiter: &char| delimiter != '|' || !examples.has_drawn_walls;
        let mut tokenizers = DELIMITERS
            .into_iter()
            .chain(find_custom_delimiter(examples))
            .filter(is_allowed)
            .filter_map(|it| Self::infer_layout(it, examples));
        tokenizers.find(|it| it.is_valid(examples)).filter(|_| !has_digit_groups(examples))
    }

    /// Finds the pieces between delimiters that are no cells.
    fn infer_layout(delimiter: char, examples: &Examples) -> Option<Self> {
        let tokenizer = Self { delimiter, has_outer_delimiter: [false; 2], spacer_width: None };
        let count_pieces = |text: &str| tokenizer.iter_pieces(text).count();
        if examples.get_share(|text| count_pieces(text) > 1) < 0.75 {
            return None;
        }
        let piece_count =
            commonest(examples.iter_lines().map(count_pieces)).filter(|&it| it > 1)?;
        let lines = examples.iter_lines().filter(|text| count_pieces(text) == piece_count);
        let rows: Vec<Vec<&str>> =
            lines.map(|text| tokenizer.iter_pieces(text).collect()).collect();
        let get_blank_share = |column: usize| {
            compute_share(rows.iter().map(|row| tokenizer.trim_piece(row[column]).is_empty()))
        };
        let widths: Vec<usize> = (0..piece_count)
            .map(|column| commonest(rows.iter().map(|row| row[column].len())).unwrap_or(0))
            .collect();
        let (last, cell_width) = (piece_count - 1, widths[1..].iter().copied().max().unwrap_or(0));

        // Without a frame, an outer cell that stays blank is about as wide as the inner ones.
        let is_narrow = |edge: usize| {
            // Lines of padding may end at the last delimiter, so a quarter of the rows decide.
            let is_cell =
                |row: &Vec<&str>| !row[edge].is_empty() && row[edge].len() + 1 >= cell_width;
            compute_share(rows.iter().map(is_cell)) < 0.25 || !tokenizer.has_bars()
        };
        let is_blank_edge =
            |edge: usize| get_blank_share(edge) >= if tokenizer.has_bars() { 0.9 } else { 1.0 };
        let is_outside = |edge: usize, opposite: usize| {
            is_blank_edge(edge)
                && (is_narrow(edge) || (is_blank_edge(opposite) && is_narrow(opposite)))
        };
        let is_spacer =
            |&column: &usize| widths[column] < cell_width && get_blank_share(column) == 1.0;
        let spacer_width = (1..last).filter(is_spacer).map(|column| widths[column]).max();
        let is_distinct = |width: usize| {
            (1..last).all(|it| is_spacer(&it) || rows.iter().all(|row| row[it].len() > width))
        };
        Some(Self {
            has_outer_delimiter: [is_outside(0, last), is_outside(last, 0)],
            spacer_width: spacer_width
                .filter(|&width| "|\t".contains(delimiter) && is_distinct(width)),
            ..tokenizer
        })
    }

    fn is_valid(&self, examples: &Examples) -> bool {
        let split = |text| {
            let mut cells = Vec::new();
            self.split_row(text, &mut cells).map(|_| cells).unwrap_or_default()
        };
        let is_label = |cell: &&str| !cell.contains(char::is_whitespace) && !is_symbol_run(cell);
        let is_row = |cells: Vec<&str>| cells.len() > 1 && cells.iter().all(is_label);
        // In a wider table, a rare cell may hold several marks with a space between them.
        let is_table = self.has_bars()
            && examples.get_share(|text| split(text).len() > 3) >= 0.9
            && compute_share(examples.iter_lines().flat_map(split).map(|it| is_label(&it))) >= 0.85;
        (is_table || examples.get_share(|text| is_row(split(text))) >= 0.75)
            && examples.get_consistency(|text| split(text).len()) >= 0.6
            && examples.iter_lines().any(|text| split(text).iter().any(|cell| !cell.is_empty()))
    }

    pub fn has_bars(&self) -> bool {
        self.delimiter == '|' || !DELIMITERS.contains(&self.delimiter)
    }

    fn get_opener(&self) -> Option<char> {
        [(']', '['), (')', '(')].into_iter().find(|it| it.0 == self.delimiter).map(|it| it.1)
    }

    fn iter_pieces<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> {
        let delimiter = self.delimiter;
        text.split(move |it| it == delimiter || (delimiter == '|' && is_bar(it)))
    }

    /// `piece` without whitespace, quotes and brackets. A blank one keeps a position inside the piece,
    /// and so its color.
    #[inline]
    fn trim_piece<'a>(&self, piece: &'a str) -> &'a str {
        // `|_Q_|___|` pads its cells with underscores.
        let is_padding = |it: char| {
            it.is_whitespace()
                || "\"'[]()".contains(it)
                || is_bar(it)
                || (it == '_' && self.has_bars())
        };
        let cell = match piece.trim() {
            cell if cell.len() <= 1 && self.get_opener().is_none() => cell,
            cell => cell.trim_matches(is_padding),
        };
        if cell.is_empty() {
            piece.get(piece.len() / 2..piece.len() / 2).unwrap_or("")
        } else {
            cell
        }
    }

    pub fn split_row<'a>(&self, text: &'a str, cells: &mut Vec<&'a str>) -> Option<()> {
        let mut pieces = self.iter_pieces(text).take(MAX_CELL_COUNT + 3).enumerate().peekable();
        while let Some((index, piece)) = pieces.next() {
            let (cell, is_first, is_last) =
                (self.trim_piece(piece), index == 0, pieces.peek().is_none());
            let lacks_opener =
                self.get_opener().is_some_and(|it| !is_last && !piece.trim_start().starts_with(it));
            if lacks_opener || (is_first && is_last) {
                return None;
            }
            let is_edge = (is_first && self.has_outer_delimiter[0] && self.get_opener().is_none())
                || (is_last && self.has_outer_delimiter[1]);
            let is_spacer = self.spacer_width.is_some_and(|width| piece.len() <= width);
            let is_divider =
                !self.has_bars() && !piece.trim().is_empty() && piece.trim().chars().all(is_bar);
            if !(((is_edge || is_spacer) && cell.is_empty()) || is_divider) {
                cells.push(cell);
            }
        }
        Some(())
    }
}

/// A character such as `l`, `!` or `:` that draws a table's vertical lines: it stands at both ends
/// of every row and at even intervals between, with room for a label and a space.
fn find_custom_delimiter(examples: &Examples) -> Option<char> {
    let row = commonest(examples.iter_lines())?.trim();
    let bar = row.chars().next().filter(|&it| row.ends_with(it) && !it.is_ascii_digit())?;
    let list_widths = |text: &str| text.trim().split(bar).map(|it| it.width()).collect::<Vec<_>>();
    let widths = list_widths(row);
    let is_table = matches!(widths[..], [_, width @ (3..), _, .., _] if widths[2..widths.len() - 1].iter().all(|&it| it == width));
    let is_shared = || examples.get_share(|text| list_widths(text) == widths) > 0.9;
    (is_table && examples.sample.iter().any(|line| is_rule(&line.text)) && is_shared())
        .then_some(bar)
}
