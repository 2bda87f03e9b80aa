//! A list of Rush Hour boards.

use std::io::Read;

use super::record::Record;
use super::{Batch, Fault, Member, Subject, Summaries};
use crate::error::{Result, ensure};
use crate::gallery::Entry;
use crate::ordered::{PipelineLimits, run_pipeline};
use crate::puzzles::rush_hour::{Hints, List, Report, Row};
use crate::puzzles::sliding::Question;
use crate::puzzles::{Answer, counted};
use crate::scene::{Scene, Theme};

const COLUMNS: [&str; 7] =
    ["line", "board", "solvable", "optimal", "moves", "squares", "positions"];
/// Boards up to 6x6 take so little time that handing them out singly would cost as much again.
const SMALL_BOARDS_TOGETHER: usize = 64;
const SMALL_BOARD_BYTES: usize = 36;

impl Batch {
    /// Answers `question` for each row as it is read, and gives `take` the next few members whenever
    /// they are ready. Their files are named `name-LINE`. Rows that run at once share the memory limit.
    pub fn boards(
        &self,
        name: &str,
        mut list: List<impl Read + Send>,
        hints: &Hints,
        question: &Question,
        mut take: impl FnMut(Vec<Member<Report>>) -> Result<()>,
    ) -> Result<Summaries> {
        ensure!(
            question.replay.is_none(),
            [Replay],
            "--replay checks one board, and the input is a list of boards; pass one board, or omit --replay"
        );
        let (threads, mut question) = (rayon::current_num_threads(), question.clone());
        question.search.memory_limit /= threads as u64;
        let columns =
            &COLUMNS[..COLUMNS.len() - usize::from(!question.count && question.map.is_none())];
        let mut record = Record::new(self, format!("Rush Hour: {name}"), columns)?;

        let together = if self.format.is_some() { 1 } else { SMALL_BOARDS_TOGETHER };
        let is_small =
            |row: &Result<Row>| row.as_ref().is_ok_and(|row| row.text().len() <= SMALL_BOARD_BYTES);
        let handfuls = std::iter::from_fn(|| {
            let mut rows = vec![list.next()?];
            while rows.len() < together && list.has_ready() && is_small(rows.last()?) {
                rows.extend(list.next());
            }
            Some(rows)
        });
        let member = |row: Result<Row>| row.map(|row| self.row(name, &row, hints, &question));
        let worker = |rows: Vec<_>, give: &dyn Fn(Vec<_>) -> bool| {
            _ = give(rows.into_iter().map(member).collect())
        };
        let limits = PipelineLimits::new(threads, 32, 1);
        let mut on_sheet = Vec::new();
        run_pipeline(
            handfuls,
            limits,
            || worker,
            |members: Vec<Result<Member<Report>>>| {
                let reports = members.iter().flatten().flat_map(|member| &member.answer);
                for report in reports.filter(|_| !self.sheets.is_empty()) {
                    Scene::check_sheet(on_sheet.len() + 1)?;
                    on_sheet.push(report.clone());
                }
                record.pass_on(members, &mut take)
            },
        )?;
        record.finish(Vec::new(), |theme| worksheet(&on_sheet, theme))
    }

    fn row(&self, name: &str, row: &Row, hints: &Hints, question: &Question) -> Member<Report> {
        let line = row.line();
        let mut report = row.board(hints).and_then(|board| Report::new(board, question));
        let mut entry = Entry { cells: vec![line.to_string()], ..Entry::default() };
        if let Ok(report) = &mut report {
            report.line = Some(line);
            let (findings, solution) = (&report.findings, report.findings.shown());
            // A spreadsheet would take a leading '-' for a formula.
            let is_as_typed = !question.hardest && !row.text().starts_with('-');
            let rest = [
                Some(if is_as_typed { row.text().into() } else { report.board().to_string() }),
                findings.solvable().map(|solvable| solvable.to_string()),
                solution.map(|solution| solution.optimal().is_some().to_string()),
                solution.map(|solution| solution.moves().len().to_string()),
                solution.map(|solution| solution.squares().to_string()),
                findings.positions().map(|positions| positions.to_string()),
            ];
            entry.cells.extend(rest.map(Option::unwrap_or_default));
            [entry.name, entry.remark] = label(report);
        }
        let answer = report.map_err(|error| Fault { subject: Subject::Row { line }, error });
        self.member(format!("{name}-{line}"), answer, entry)
    }
}

/// As a still, it shows the boards unsolved. As a film, it solves them all at once.
fn worksheet(reports: &[Report], theme: Theme) -> Result<Scene> {
    let panel = |report: &Report| {
        let mut panel = report.scene(theme)?;
        [panel.title, panel.labels.remark] = label(report);
        Ok(panel)
    };
    let mut sheet =
        Scene::sheet_of("Rush Hour", reports.iter().map(panel).collect::<Result<_>>()?, theme);
    if let Some(longest) = sheet.panels.iter().max_by_key(|panel| panel.counter.last) {
        (sheet.counter, sheet.pace, sheet.still) =
            (longest.counter.clone(), longest.pace.clone(), -1.0);
    }
    sheet.counter.label = "Free the striped red car".into();
    (sheet.summary, sheet.poster) = (counted(reports.len(), "board"), Some(sheet.still));
    Ok(sheet)
}

/// What a row is called, and what it takes.
fn label(report: &Report) -> [String; 2] {
    let answer = match (report.findings.shown(), report.findings.solvable()) {
        (Some(solution), _) => counted(solution.moves().len(), "move"),
        (None, Some(_)) => "no solution".into(),
        (None, None) => "not solved".into(),
    };
    [format!("Board {}", report.line.unwrap_or(1)), answer]
}
