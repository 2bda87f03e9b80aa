//! Paths that are given by numbers: a board numbered in the order of the visits, or the numbers of
//! squares on a spiral or diagonal board.

use std::io::Read;

use super::lists::{MAX_COORDINATE, MAX_DISTINCT_STEP_COUNT, MAX_POINT_COUNT};
use super::points::parse_number;
use super::route::RouteBuilder;
use super::unused::{UnusedLines, is_numeric_line};
use super::{FORMS, ParsedPath};
use crate::error::{Result, ensure, invalid};
use crate::input::{commonest, plain_number};
use crate::puzzles::leaper::{Board, centre_of};
use crate::trace::parse::diagnostics::Diagnostics;
use crate::trace::parse::literal::LineReader;
use crate::trace::parse::terminal::Line;
use crate::trace::parse::text::iter_words;
use crate::trace::parse::{ParseOptions, parse_lines};
use crate::trace::{Role, Trace};

/// In choosing the path's name, a line counts as at most this many numbers.
const MAX_NAME_WEIGHT: usize = 1000;

pub(super) fn read_numbered_board(
    reader: LineReader<impl Read>,
    sample: Vec<Line>,
    diagnostics: &mut Diagnostics,
) -> Result<ParsedPath> {
    let options = ParseOptions { keeps_lone_block: true, ..ParseOptions::default() };
    let trace = parse_lines(reader, sample, &options, diagnostics)?.ok_or_else(|| {
        invalid!("the numbers from line 1 on are neither points nor a board; print each point as x,y\n{FORMS}")
    })?;
    let ([columns, rows], [first_line, last_line]) = (trace.history.size(), trace.line_range);
    let board_count = trace.history.board_count();
    if board_count > 1 {
        let message = format!(
            "the input has {board_count} boards, up to line {last_line}, and a path is one board; keep one with head or tail, or animate them with 'puzzlereel boards'"
        );
        return Err(diagnostics.refuse_line(first_line, message));
    }
    ensure!(
        trace.values.is_empty(),
        "line {first_line}: the board has too many numbers; print each point as x,y"
    );
    let visits = list_visits(&trace);
    if let Some(fault) = find_numbering_fault(&visits) {
        let message = format!(
            "read as a board of {rows}x{columns} numbered in the order of the visits, this {fault}; for points in more than two columns, name x and y in a header; for square numbers, pass --board spiral or --board diagonal\n{FORMS}"
        );
        return Err(diagnostics.refuse_line(first_line, message));
    }
    let mut route = RouteBuilder::default();
    for (_, cell) in visits {
        route.push_point([(cell % columns) as f64, (rows - 1 - cell / columns) as f64]);
    }
    Ok(ParsedPath {
        routes: vec![route.finish(false)],
        board_size: Some([columns, rows]),
        is_zero_based: false,
    })
}

/// The number and the index of each visited cell, in the order of the numbers.
fn list_visits(trace: &Trace) -> Vec<(u32, usize)> {
    let parse_label =
        |&label: &u16| plain_number(&trace.labels[usize::from(label)].text).parse().ok();
    let numbers = trace.history.first().iter().map(parse_label).enumerate();
    let mut visits: Vec<(u32, usize)> =
        numbers.filter_map(|(cell, number)| Some((number?, cell))).collect();
    visits.sort_unstable();
    // Where 0 recurs, it marks the squares that were not visited.
    if visits.get(1).is_some_and(|&(number, _)| number == 0) {
        visits.retain(|&(number, _)| number > 0);
    }
    visits
}

/// Why `visits` do not count up from 0 or 1.
fn find_numbering_fault(visits: &[(u32, usize)]) -> Option<String> {
    let first_number = visits.first().map_or(1, |&(number, _)| number.min(1));
    match (first_number..).zip(visits).find(|&(expected, &(found, _))| expected != found) {
        Some((expected, &(found, _))) if found < expected => Some(format!("has {found} twice")),
        Some((expected, _)) => Some(format!("lacks {expected}")),
        None => (visits.len() < 2).then(|| "has no numbers".into()),
    }
}

/// The words before a line's last colon, and the numbers after it if there is nothing else.
pub(super) fn split_numbers(text: &str) -> (String, Option<Vec<f64>>) {
    let (name, rest) = text.rsplit_once([':', '=']).unwrap_or(("", text));
    let fields = rest.split(|it: char| it.is_whitespace() || ",;|[](){}\"'".contains(it));
    let fields = fields.filter(|field| !["", "->", "=>", "→"].contains(field));
    let numbers: Option<Vec<f64>> = fields.map(parse_number).collect();
    (iter_words(name).collect(), numbers.filter(|numbers| !numbers.is_empty()))
}

/// How an input lists square numbers.
struct NumberFormat {
    /// The words before the path's numbers.
    name: String,
    /// An OEIS b-file has two numbers per line, of which the first counts up.
    is_b_file: bool,
}

impl NumberFormat {
    fn infer_format(sample: &[Line]) -> Option<Self> {
        let lines = sample.iter().map(|line| split_numbers(&line.text));
        let lines: Vec<(String, Vec<f64>)> =
            lines.filter_map(|(name, it)| Some((name, it?))).collect();
        let names = lines
            .iter()
            .flat_map(|(name, it)| std::iter::repeat_n(name, it.len().min(MAX_NAME_WEIGHT)));
        let is_b_file = matches!(&lines[..], [(_, one), (_, two), ..] if one.len() == 2 && two.len() == 2 && two[0] == one[0] + 1.0);
        Some(Self { name: commonest(names)?.clone(), is_b_file })
    }

    /// The numbers in `text`, if they belong to the path.
    fn parse_line(&self, text: &str) -> Option<Vec<f64>> {
        let (name, numbers) = split_numbers(text);
        // A long list may be named on its first line only, and a list by steps may name its ends.
        let is_end = !self.name.is_empty()
            && ["start", "goal"].iter().any(|it| it.eq_ignore_ascii_case(&name));
        numbers.filter(|it| name.is_empty() || name == self.name || (is_end && it.len() == 1))
    }
}

pub(super) fn read_square_numbers(
    reader: LineReader<impl Read>,
    sample: Vec<Line>,
    board: Board,
    diagnostics: &mut Diagnostics,
) -> Result<ParsedPath> {
    let format = NumberFormat::infer_format(&sample).ok_or_else(|| {
        invalid!("no square numbers were found from line 1 on; omit --board for x,y pairs")
    })?;
    let (mut numbers, mut previous_index, mut unused) = (Vec::new(), None, UnusedLines::default());
    reader.visit_lines(sample, |line| {
        let Some(mut values) = format.parse_line(&line.text) else {
            return unused.push_line(line, is_numeric_line(&line.text), numbers.len(), diagnostics);
        };
        unused.check_before_point(diagnostics)?;
        if format.is_b_file {
            let index = values.remove(0);
            if values.len() != 1
                || previous_index.replace(index).is_some_and(|it| index != it + 1.0)
            {
                let message = "this is not the next row of the b-file; correct its index";
                return Err(diagnostics.refuse_line(line.number, message));
            }
        }
        if let Some(fault) = find_number_fault(&values, numbers.len()) {
            return Err(diagnostics.refuse_line(line.number, fault));
        }
        diagnostics.set_role(line.number, Role::Point(numbers.len() + 1));
        numbers.extend(values.into_iter().map(|value| value as u32));
        Ok(())
    })?;
    unused.finish(diagnostics);

    let (offset, mut route) = (u32::from(numbers.contains(&0)), RouteBuilder::default());
    for [x, y] in
        numbers.into_iter().filter_map(|number| board.square(number + offset)).map(centre_of)
    {
        route.push_point([x, -y]);
        ensure!(
            route.count_distinct_steps() <= MAX_DISTINCT_STEP_COUNT,
            "the input has more different steps than the limit of {MAX_DISTINCT_STEP_COUNT}; shorten it with head"
        );
    }
    Ok(ParsedPath {
        routes: vec![route.finish(false)],
        board_size: None,
        is_zero_based: offset > 0,
    })
}

/// Why `values` cannot follow `point_count` square numbers.
fn find_number_fault(values: &[f64], point_count: usize) -> Option<String> {
    let is_square = |value: f64| value.fract() == 0.0 && (0.0..=MAX_COORDINATE).contains(&value);
    if let Some(value) = values.iter().find(|&&value| !is_square(value)) {
        return Some(format!(
            "{value} is no square number, which is an integer from 0 to {MAX_COORDINATE}; omit --board for x,y pairs"
        ));
    }
    (point_count + values.len() > MAX_POINT_COUNT).then(|| {
        format!(
            "the input has more points than the limit of {MAX_POINT_COUNT}; shorten it with head"
        )
    })
}
