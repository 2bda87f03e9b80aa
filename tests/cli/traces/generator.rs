//! Random runs of boards, printed in the ways that programs print them.

use fastrand::Rng;

use super::Board;

/// One way to print a run. The first boards of a longer run are the same as a shorter one.
#[derive(Clone, Debug)]
pub struct Layout {
    seed: u64,
    rows: usize,
    columns: usize,
    labels: Vec<String>,
    separator: &'static str,
    borders: [&'static str; 2],
    cell_width: usize,
    has_coordinates: bool,
    outer_rule: &'static str,
    inner_rule: &'static str,
    heading_style: usize,
}

/// The lines of one board.
pub struct PrintedBoard {
    pub board: Board,
    /// Each line, and whether it is a row.
    pub lines: Vec<(String, bool)>,
}

fn choose<T: Copy>(random: &mut Rng, options: &[T]) -> T {
    options[random.usize(..options.len())]
}

impl Layout {
    pub fn new(seed: u64) -> Self {
        let random = &mut Rng::with_seed(seed);
        let (rows, columns) = (random.usize(3..8), random.usize(3..8));
        let to_labels = |labels: &[&str]| labels.iter().map(|&label| label.to_owned()).collect();
        let labels: Vec<String> = match random.u8(..7) {
            0 => (0..rows * columns).map(|number| number.to_string()).collect(),
            1 => to_labels(&["0", "1"]),
            2 => to_labels(&[".", ".", ".", "#", "@", "O"]),
            3 => to_labels(&["-", "-", "X", "B", "Q"]),
            4 => to_labels(&["0", "0", "2", "4", "16", "128", "-1"]),
            5 => to_labels(&["⬜", "⬜", "🟩", "█", "·"]),
            _ => to_labels(&["None", "red", "blue", "green"]),
        };
        let label_width = labels.iter().map(|label| label.chars().count()).max().unwrap();
        let separators = [" ", " ", "  ", ",", ", ", ";", "\t", " | ", "|", "", ""];
        let separator = choose(random, &separators[..if label_width > 1 { 9 } else { 11 }]);
        let borders = choose(
            random,
            &[
                ["", ""],
                ["", ""],
                ["", ""],
                ["    ", ""],
                ["", " "],
                ["[", "]"],
                ["| ", " |"],
                ["│", "│"],
            ],
        );
        Self {
            seed,
            rows,
            columns,
            labels,
            separator,
            borders,
            cell_width: if random.bool() { label_width } else { 0 },
            has_coordinates: random.u8(..3) == 0 && !separator.is_empty() && borders[0] == "| ",
            outer_rule: choose(random, &["", "", "", "+-----------+", "====="]),
            inner_rule: if separator.contains('|') && random.bool() { "---+---+---" } else { "" },
            heading_style: random.usize(..7),
        }
    }

    fn format_row(&self, index: usize, cells: &[String]) -> String {
        let width = self.cell_width;
        let cells: Vec<String> = cells.iter().map(|cell| format!("{cell:>width$}")).collect();
        let number = if self.has_coordinates { format!("{} ", index + 1) } else { String::new() };
        format!("{number}{}{}{}", self.borders[0], cells.join(self.separator), self.borders[1])
    }

    fn format_board(&self, step: usize, board: Board) -> PrintedBoard {
        let heading = match self.heading_style {
            0 => vec![String::new()],
            1 => vec![format!("Step {step}:")],
            2 => vec![String::new(), format!("T {step}")],
            3 => vec![format!("g={step} h={} f=12", step % 7)],
            4 => vec!["\x1b[2J\x1b[H".into()],
            5 => vec![String::new(), format!("--- move number {step} ---"), String::new()],
            _ => vec![String::new(), "  |".into(), " \\'/".into(), String::new()],
        };
        let ruler = (1..=self.columns).map(|column| format!(" {column}")).collect::<String>();
        let ruler = self.has_coordinates.then(|| format!("   {ruler}"));
        let get_rule = |rule: &str| (!rule.is_empty()).then(|| (rule.to_owned(), false));
        let mut lines: Vec<_> = heading.into_iter().chain(ruler).map(|it| (it, false)).collect();
        for (index, cells) in board.iter().enumerate() {
            lines.extend(get_rule(if index == 0 { self.outer_rule } else { self.inner_rule }));
            lines.push((self.format_row(index, cells), true));
        }
        lines.extend(get_rule(self.outer_rule));
        PrintedBoard { board, lines }
    }

    /// Each board is the previous one with two different cells exchanged.
    pub fn print_boards(&self, board_count: usize) -> Vec<PrintedBoard> {
        let mut random = Rng::with_seed(self.seed);
        let labels = self.labels.iter().cycle().take(self.rows * self.columns);
        let mut cells: Vec<String> = labels.cloned().collect();
        random.shuffle(&mut cells);
        let mut boards = Vec::new();
        while boards.len() < board_count {
            let (one, two) = (random.usize(..cells.len()), random.usize(..cells.len()));
            if cells[one] != cells[two] {
                cells.swap(one, two);
                boards.push(self.format_board(
                    boards.len(),
                    cells.chunks(self.columns).map(<[_]>::to_vec).collect(),
                ));
            }
        }
        boards
    }
}

pub fn join_lines(boards: &[PrintedBoard]) -> String {
    boards.iter().flat_map(|board| &board.lines).map(|(text, _)| format!("{text}\n")).collect()
}

pub fn list_expected(boards: &[PrintedBoard]) -> Vec<Board> {
    boards.iter().map(|printed| printed.board.clone()).collect()
}
