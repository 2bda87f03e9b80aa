//! A range of leapers, or of their first squares.

use std::collections::BTreeMap;

use hashbrown::HashSet;

use super::record::Record;
use super::{Batch, Fault, Member, Subject, Summaries};
use crate::error::{Result, ensure};
use crate::gallery::Entry;
use crate::gallery::heat_map::{Cell, HeatMap};
use crate::ordered::{PipelineLimits, run_pipeline};
use crate::puzzles::counted_in_picture;
use crate::puzzles::leaper::{self, Camera, Look, Report, Rules, Summary, Walk};
use crate::scene::Scene;

const COLUMNS: [&str; 8] = ["a", "b", "length", "last", "highest", "x_diam", "y_diam", "trapped"];
/// A sheet keeps all its paths, at a byte a square.
const MOST_SHEET_SQUARES: u64 = 250_000_000;

impl Batch {
    /// Makes each walk, and gives `take` the next few members whenever they are ready.
    pub fn leapers(
        &self,
        walks: &[Walk],
        rules: Rules,
        look: Look,
        mut take: impl FnMut(Vec<Member<Report>>) -> Result<()>,
    ) -> Result<Summaries> {
        let has_sheet = !self.sheets.is_empty();
        if has_sheet {
            Scene::check_sheet(
                walks.iter().map(|walk| walk.path_key()).collect::<HashSet<_>>().len(),
            )?;
            ensure!(
                look.camera != Camera::Follow,
                [Camera, Sheet],
                "--camera follow needs one leaper, and --sheet shows several; omit one of the two"
            );
        }
        let start = walks.iter().any(|walk| walk.start.is_some()).then_some("start");
        let columns: Vec<&str> = COLUMNS.into_iter().chain(start).collect();
        let mut record = Record::new(self, "Trapped leapers".into(), &columns)?;
        let (mut seen, mut cells, mut paths, mut squares) =
            (HashSet::new(), Vec::new(), Vec::new(), 0);
        let mut pass_on = |(walk, mut member): (Walk, Member<Report>)| {
            member.entry.is_twin = (has_sheet || self.has_index()) && !seen.insert(walk.path_key());
            if let Ok(report) = &mut member.answer {
                let (entry, Summary { length, trapped, .. }) = (&member.entry, report.summary);
                let cell = || Cell {
                    place: walk
                        .start
                        .and_then(|it| rules.board.square(it))
                        .unwrap_or(walk.leaper.sides().map(u32::cast_signed)),
                    length: trapped.then_some(length),
                    name: format!("{}, {}", entry.name, entry.remark),
                    page: entry.page.clone(),
                };
                cells.extend(self.has_index().then(|| (walk, cell())));
                if let Some(path) = report.path.take().filter(|_| !member.entry.is_twin) {
                    squares += report.summary.length;
                    ensure!(
                        squares <= MOST_SHEET_SQUARES,
                        [Sheet],
                        "a sheet holds paths of {MOST_SHEET_SQUARES} squares in all, and these have more; narrow the range, or pass --max-steps"
                    );
                    paths.push((walk, path));
                }
            }
            record.pass_on(vec![Ok(member)], &mut take)
        };
        let leapers_differ = walks.iter().any(|walk| walk.leaper != walks[0].leaper);
        if self.format.is_none() && !has_sheet && rules.escapes.is_none() {
            leaper::sweep(walks, rules, |walk, summary| {
                let report = summary.map(|it| Report::of_summary(it, walk.under(rules), look));
                pass_on((walk, self.leaper(walk, report, leapers_differ)))
            })?;
        } else {
            let worker = |&walk: &Walk, give: &dyn Fn(_) -> bool| {
                let report = Report::new(walk.leaper, walk.under(rules), look, true);
                let mut member = self.leaper(walk, report, leapers_differ);
                // A path may be large, and the member may have to wait.
                member.answer.iter_mut().for_each(|report| _ = report.path.take_if(|_| !has_sheet));
                give((walk, member));
            };
            let limits = PipelineLimits::new(rayon::current_num_threads(), 8, 1);
            run_pipeline(walks.iter(), limits, || worker, pass_on)?;
        }
        record.finish(heat_maps(cells), |theme| Ok(leaper::side_by_side(&paths, look, theme)))
    }

    fn leaper(
        &self,
        walk: Walk,
        mut report: Result<Report>,
        leapers_differ: bool,
    ) -> Member<Report> {
        let cells = walk.leaper.sides().map(|side| side.to_string()).to_vec();
        let mut entry = Entry { name: walk.label(leapers_differ), cells, ..Entry::default() };
        if let Ok(report) = &mut report {
            report.start = walk.start;
            let Summary { length, last, highest, x_diam, y_diam, trapped, .. } = report.summary;
            let figures = [length, last, highest, x_diam.into(), y_diam.into()];
            entry.cells.extend(figures.map(|value| value.to_string()));
            entry.cells.push(trapped.to_string());
            entry.remark =
                counted_in_picture(length, "square") + if trapped { "" } else { ", not trapped" };
        }
        entry.cells.resize(COLUMNS.len(), String::new());
        entry.cells.extend(walk.start.map(|start| start.to_string()));
        let answer = report.map_err(|error| Fault { subject: Subject::Leaper(walk), error });
        self.member(walk.file_name(), answer, entry)
    }
}

/// The lengths by the leapers' sides, or for each leaper by its first square's place on the board.
fn heat_maps(cells: Vec<(Walk, Cell)>) -> Vec<HeatMap> {
    let mut maps = BTreeMap::new();
    for (Walk { leaper, start }, cell) in cells {
        let caption = || match start {
            Some(_) => format!(
                "{}: squares visited from each first square, where that lies on the board",
                leaper.name()
            ),
            None => "Squares visited by each leaper: a across, b up".into(),
        };
        let key = start.map(|_| leaper.sides());
        maps.entry(key)
            .or_insert_with(|| HeatMap { caption: caption(), cells: Vec::new() })
            .cells
            .push(cell);
    }
    maps.into_values().collect()
}
