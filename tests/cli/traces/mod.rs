//! `boards` and `path`: what other people's programs print.

mod diagnostics;
mod drawing;
mod formats;
mod generator;
mod layouts;
mod paths;
mod properties;
mod refusals;
mod samples;
mod terminals;

use puzzlereel::trace::boards::{Hints, Report};

/// Rows of labels.
type Board = Vec<Vec<String>>;

/// Every board of `report`, with its labels trimmed.
fn list_boards(report: &Report) -> Vec<Board> {
    let get_board = |index| {
        let cells = report.board(index);
        let trim_row = |row: &[String]| row.iter().map(|label| label.trim().to_owned()).collect();
        cells.chunks(report.columns).map(trim_row).collect()
    };
    (0..report.boards).map(get_board).collect()
}

fn read_boards(input: impl AsRef<[u8]>) -> Result<Vec<Board>, String> {
    let report = Report::read(input.as_ref(), &Hints::default());
    report.map(|report| list_boards(&report)).map_err(|error| error.to_string())
}
