//! The boards that anyone's own program prints, whatever the puzzle.

use std::fmt;
use std::io::Read;
use std::sync::Arc;

use serde::Serialize;

use super::layout::{self, LayoutInput, Picture, format_value};
pub use super::layout::{DrawOptions, Layout, Legend, LegendRule, Motion, ValueRange};
pub use super::parse::BoardShape;
use super::parse::diagnostics::Diagnostics;
use super::parse::{ParseOptions, ShapeRule, parse_boards};
use super::{Explanation, Trace, array, moves};
use crate::error::{Error, Result, Warning, ensure, invalid};
use crate::puzzles::{Answer, counted};
use crate::scene::cells::{Cursor, visit_changes};
use crate::scene::{Scene, StepTable, Theme};

/// The significant digits of a heat map's values in a table.
const TABLE_DIGIT_COUNT: usize = 6;

/// What the outputs need, which decides how a lone block of rows is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    /// Only the answer or a table. A lone block is split where its rows repeat.
    #[default]
    Data,
    /// A still picture and no animation. A lone block stays one board.
    Still,
    /// An animation. A lone block that does not repeat is refused.
    Animation,
}

/// How to read and draw the boards.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// Rows and columns. Blocks of other shapes are skipped, each with a warning.
    pub shape: Option<BoardShape>,
    /// The number of leading boards to leave out. Without it, a leading goal is left out.
    pub skip: Option<usize>,
    /// What the outputs need.
    pub purpose: Purpose,
    /// The text of moves to replay on the input's one board.
    pub moves: Option<Vec<u8>>,
    /// How the boards are drawn.
    pub drawing: DrawOptions,
    /// The animation's title.
    pub title: String,
}

/// A run of boards that has been read, and not yet laid out.
#[derive(Debug)]
pub struct Run {
    trace: Arc<Trace>,
    warnings: Vec<Warning>,
    /// Why a replayed move is illegal.
    fault: Option<String>,
    is_stacks: bool,
    title: String,
}

impl Run {
    /// Reads printed boards as they stream in, a board and its moves, or `.npy` arrays.
    pub fn read(reader: impl Read, hints: &Hints) -> Result<Self> {
        Self::parse_input(reader, hints, &mut Diagnostics::default())
    }

    fn parse_input(
        mut reader: impl Read,
        hints: &Hints,
        diagnostics: &mut Diagnostics,
    ) -> Result<Self> {
        let mut head = Vec::new();
        let result = reader.by_ref().take(moves::MAX_INPUT_BYTES as u64).read_to_end(&mut head);
        result.map_err(|error| invalid!("cannot read the input: {error}"))?;
        let options = ParseOptions {
            shape_rule: hints.shape.map_or(ShapeRule::Infer, ShapeRule::Select),
            skip_count: hints.skip,
            keeps_lone_block: hints.purpose == Purpose::Still || hints.moves.is_some(),
        };
        let is_array = head.starts_with(array::MAGIC);
        ensure!(
            !is_array || !diagnostics.records_roles(),
            "an array has no lines to explain; omit --explain"
        );
        let (input, mut board_diagnostics) = (head.as_slice().chain(reader), diagnostics.clone());
        let parsed = match is_array {
            true => array::read_arrays(input, hints.skip.unwrap_or(0)),
            false => parse_boards(input, &options, &mut board_diagnostics),
        };
        let mut replay = None;
        if !is_array && head.len() < moves::MAX_INPUT_BYTES && hints.moves.is_none() {
            let run = parsed.as_ref().ok().filter(|trace| trace.count_boards() > 1);
            replay = moves::detect_replay(&head, run, &board_diagnostics, &options, diagnostics)?;
        }
        let mut trace = match &replay {
            Some(replay) => replay.trace.clone(),
            None => {
                *diagnostics = board_diagnostics;
                parsed?
            }
        };
        if let Some(text) = &hints.moves {
            trace = replay.insert(moves::replay_text(&trace, text)?).trace.clone();
        }
        if replay.is_none() {
            check_lone_board(&trace, hints, diagnostics)?;
        }
        Ok(Self {
            trace: layout::convert_styles_to_marks(trace)?.into(),
            warnings: diagnostics.list_warnings(),
            is_stacks: replay.as_ref().is_some_and(|it| it.is_stacks),
            fault: replay.and_then(|it| it.fault),
            title: hints.title.clone(),
        })
    }
}

/// A run of boards in its layout.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "puzzle", rename = "boards")]
pub struct Report {
    /// The number of boards.
    pub boards: usize,
    /// The number of rows.
    pub rows: usize,
    /// The number of columns.
    pub columns: usize,
    /// The kind of picture; never `Auto`.
    pub layout: Layout,
    /// `Slide` or `Change`.
    pub motion: Motion,
    warnings: Vec<Warning>,
    #[serde(skip)]
    fault: Option<String>,
    #[serde(skip)]
    trace: Arc<Trace>,
    #[serde(skip)]
    picture: Arc<dyn Picture>,
    #[serde(skip)]
    options: DrawOptions,
    #[serde(skip)]
    title: String,
}

impl Report {
    /// Reads one [`Run`], and lays it out.
    pub fn read(reader: impl Read, hints: &Hints) -> Result<Self> {
        Self::from_run(Run::read(reader, hints)?, &[], &hints.drawing)
    }

    /// Reads printed boards, and records the role of each line, even if the input is refused.
    pub fn explain_input(reader: impl Read, hints: &Hints) -> Result<Explanation<Self>> {
        Explanation::new(reader, |input, diagnostics| {
            Self::from_run(Run::parse_input(input, hints, diagnostics)?, &[], &hints.drawing)
        })
    }

    /// Lays out `runs` on one color scale, for [`super::create_comparison`].
    pub fn from_runs(runs: Vec<Run>, options: &DrawOptions) -> Result<Vec<Self>> {
        let peers = Vec::from_iter(runs.iter().map(|run| Arc::clone(&run.trace)));
        runs.into_iter().map(|run| Self::from_run(run, &peers, options)).collect()
    }

    fn from_run(run: Run, peers: &[Arc<Trace>], options: &DrawOptions) -> Result<Self> {
        let Run { trace, mut warnings, fault, is_stacks, title } = run;
        let layout = if is_stacks && options.layout == Layout::Auto {
            Layout::Stacks
        } else {
            options.layout
        };
        let options = DrawOptions { layout, ..options.clone() };
        let peers = if peers.is_empty() { std::slice::from_ref(&trace) } else { peers };
        let picture = layout::select_picture(
            LayoutInput { trace: &trace, peers, options: &options },
            &mut warnings,
        )?;
        let trace = picture.get_arranged_trace().unwrap_or(trace);
        let ([columns, rows], boards) = (trace.history.size(), trace.count_boards());
        let (layout, motion) = (picture.get_layout(), picture.get_motion());
        Ok(Self {
            boards,
            rows,
            columns,
            layout,
            motion,
            warnings,
            fault,
            trace,
            picture,
            options,
            title,
        })
    }

    /// The labels of the board at `index`, from 0, row after row; the last board past the end.
    pub fn board(&self, index: usize) -> Vec<String> {
        let index = index.min(self.boards - 1);
        if let Some(values) = self.trace.values.get(index) {
            return values
                .iter()
                .map(|&value| format_value(value.into(), TABLE_DIGIT_COUNT))
                .collect();
        }
        let mut cursor = Cursor::new(&self.trace.history);
        cursor.seek(index, |_, _| {});
        cursor.board.iter().map(|&cell| self.trace.labels[usize::from(cell)].text.clone()).collect()
    }

    fn create_table(&self) -> StepTable {
        let (trace, columns) = (Arc::clone(&self.trace), self.columns);
        StepTable::new(&["step", "row", "column", "label"], move |write_row| {
            let mut cursor = Cursor::new(&trace.history);
            let mut cells = Vec::from_iter(
                (0..trace.history.first().len()).filter(|&cell| trace.has_cell(cell)),
            );
            for step in 0..trace.count_boards() {
                let values = trace.values.get(step);
                match values {
                    Some(values) if step > 0 => {
                        let [old, new] = [&trace.values[step - 1], values]
                            .map(|it| bytemuck::cast_slice::<f32, u32>(it));
                        visit_changes(old, new, |cell| cells.push(cell));
                    }
                    Some(_) => {}
                    None => cursor.seek(step, |cell, _| cells.push(cell)),
                }
                for cell in cells.drain(..) {
                    let value =
                        values.map(|values| format_value(values[cell].into(), TABLE_DIGIT_COUNT));
                    let label = value
                        .as_ref()
                        .unwrap_or_else(|| &trace.labels[usize::from(cursor.board[cell])].text);
                    write_row(&[&step, &(cell / columns + 1), &(cell % columns + 1), label])?;
                }
            }
            Ok(())
        })
    }
}

/// Refuses a single board that can't be animated, or that is so tall that it probably is several.
fn check_lone_board(trace: &Trace, hints: &Hints, diagnostics: &mut Diagnostics) -> Result<()> {
    let ([columns, rows], [line_number, _]) = (trace.history.size(), trace.line_range);
    let is_doubtful =
        line_number > 0 && hints.shape.is_none() && (rows > 2 * columns || rows * rows <= columns);
    let is_refused = match hints.purpose {
        Purpose::Still => false,
        Purpose::Data => is_doubtful,
        Purpose::Animation => true,
    };
    if trace.count_boards() > 1 || !is_refused {
        return Ok(());
    }
    let cause = format!(
        "the input has only one board, of {rows}x{columns}; pass -t png for a picture of it"
    );
    ensure!(line_number > 0, "{cause}, or save frames x rows x columns");
    Err(diagnostics.refuse_line(
        line_number,
        format!("{cause}, or --shape ROWSxCOLUMNS if it is several boards"),
    ))
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} of {}x{}", counted(self.boards, "board"), self.rows, self.columns)?;
        match self.trace.line_range {
            [0, _] => Ok(()),
            [first, last] => write!(formatter, ", from line {first} to line {last}"),
        }
    }
}

impl Answer for Report {
    fn scene(&self, theme: Theme) -> Result<Scene> {
        let mut scene = layout::create_scene(&*self.picture, &self.trace, &self.options, theme)?;
        (scene.title, scene.table) = (self.title.clone(), Some(self.create_table()));
        Ok(scene)
    }

    fn fault(&self) -> Option<Error> {
        self.fault.clone().map(Error::Input)
    }

    fn get_warnings(&self) -> &[Warning] {
        &self.warnings
    }
}
