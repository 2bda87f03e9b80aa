//! What holds for every way of printing boards.

use fastrand::Rng;
use puzzlereel::puzzles::Answer;
use puzzlereel::trace::boards::{Hints, Report};
use puzzlereel::trace::{Explanation, Role};

use super::generator::{Layout, PrintedBoard, join_lines, list_expected};
use super::{list_boards, read_boards};

const LOG_LINES: [&str; 5] = [
    "DEBUG open=14",
    "2027-01-09 12:00:01,250 - solver - INFO - expanded 120 nodes",
    "WARNING:root:depth limit 3 reached",
    "(pruned a branch)",
    "\r100%|██████████| 5/5 [00:01<00:00,  4.10it/s]",
];
const PREFIXES: [&str; 4] = [
    "INFO:root:",
    "2027-01-09 12:00:01,250 INFO ",
    "Your move: ",
    "\r 40%|████      | 2/5 [00:00<00:01,  9.80it/s]",
];

/// Runs `check` on `count` layouts, and reports the first failures. Shrinking a seed would not help.
fn check_layouts(count: u64, check: impl Fn(Layout, &mut Rng) -> Result<(), String>) {
    let run_case = |seed| {
        check(Layout::new(seed), &mut Rng::with_seed(seed))
            .err()
            .map(|it| format!("seed {seed}: {it}"))
    };
    let failures: Vec<String> = (0..count).filter_map(run_case).collect();
    assert!(
        failures.is_empty(),
        "{} failures:\n{}",
        failures.len(),
        failures[..failures.len().min(5)].join("\n")
    );
}

fn check_condition(holds: bool, context: impl std::fmt::Display) -> Result<(), String> {
    if holds { Ok(()) } else { Err(format!("\n{context}")) }
}

/// Checks that `text` gives exactly `boards`, and returns its explanation.
fn check_boards(text: &str, boards: &[PrintedBoard]) -> Result<Explanation<Report>, String> {
    let explanation = Report::explain_input(text.as_bytes(), &Hints::default()).unwrap();
    let report = explanation.result.as_ref().map_err(|error| format!("{error}\n{explanation}"))?;
    let (actual, expected) = (list_boards(report), list_expected(boards));
    let mismatch =
        actual.iter().flatten().zip(expected.iter().flatten()).find(|(one, two)| one != two);
    check_condition(actual == expected, format_args!("{report}: {mismatch:?}\n{explanation}"))?;
    Ok(explanation)
}

#[test]
fn every_line_has_its_role() {
    check_layouts(1000, |layout, random| {
        let boards = layout.print_boards(random.usize(3..8));
        let text =
            format!("Solving with A*...\n{}Solved! 1893 nodes, 0.04 s\n", join_lines(&boards));
        let text = if random.bool() { text.replace('\n', "\r\n") } else { text };
        let explanation = check_boards(&text, &boards)?;
        let roles: Vec<Role> = explanation.iter_lines().map(|(role, _)| role).collect();
        let lines = (1..)
            .zip(&boards)
            .flat_map(|(number, it)| it.lines.iter().map(move |line| (number, line.1)));
        let is_expected = |((number, is_row), &role): ((usize, bool), &Role)| {
            if is_row { role == Role::Board(number) } else { role <= Role::Caption }
        };
        let has_warnings =
            explanation.result.as_ref().is_ok_and(|it| !it.get_warnings().is_empty());
        check_condition(
            roles.len() == text.lines().count()
                && lines.zip(&roles[1..]).all(is_expected)
                && !has_warnings,
            &explanation,
        )
    });
}

#[test]
fn no_row_is_lost_or_ignored_without_a_message() {
    check_layouts(1000, |layout, random| {
        let mut boards = layout.print_boards(6);
        let row = boards[random.usize(..6)].lines.iter().rfind(|line| line.1).unwrap().clone();
        let (lines, is_deleted) = (&mut boards[random.usize(1..5)].lines, random.bool());
        if is_deleted {
            lines.remove(lines.iter().position(|line| line.1).unwrap());
        } else {
            lines.insert(random.usize(..=lines.len()), row);
        }
        let text = join_lines(&boards);
        let explanation = Report::explain_input(text.as_bytes(), &Hints::default()).unwrap();
        let roles: Vec<Role> = explanation.iter_lines().map(|(role, _)| role).collect();
        let Ok(report) = &explanation.result else {
            return check_condition(roles.contains(&Role::Invalid), &explanation);
        };
        let has_warning = |number| report.get_warnings().iter().any(|it| it.line == Some(number));
        let mut lines = (1..).zip(boards.iter().flat_map(|board| &board.lines)).zip(roles);
        let is_reported = lines.all(|((number, line), role)| {
            !line.1 || matches!(role, Role::Board(_)) || has_warning(number)
        });
        check_condition(!is_deleted && is_reported && report.boards == 6, &explanation)
    });
}

#[test]
fn log_lines_prefixes_and_progress_bars_change_no_cell() {
    check_layouts(1000, |layout, random| {
        let (mut boards, count) = (layout.print_boards(5), random.usize(1..4));
        for index in random.choose_multiple(0..5, count) {
            let lines = &mut boards[index].lines;
            let position = random.usize(..lines.len());
            if random.bool() {
                lines.insert(position, (random.choice(LOG_LINES).unwrap().into(), false));
            } else {
                lines[position].0.insert_str(0, random.choice(PREFIXES).unwrap());
            }
        }
        check_boards(&join_lines(&boards), &boards).map(drop)
    });
}

#[test]
fn a_prefix_on_every_line_changes_no_cell() {
    check_layouts(500, |layout, random| {
        let (boards, prefix) = (layout.print_boards(4), PREFIXES[random.usize(..2)]);
        let text: String =
            join_lines(&boards).lines().map(|line| format!("{prefix}{line}\n")).collect();
        check_boards(&text, &boards).map(drop)
    });
}

#[test]
fn a_cut_at_any_byte_of_the_last_board_keeps_the_earlier_boards() {
    check_layouts(60, |layout, random| {
        let whole_count = random.usize(2..5);
        let boards = layout.print_boards(whole_count + 1);
        let (text, expected) = (join_lines(&boards), list_expected(&boards[..whole_count]));
        (join_lines(&boards[..whole_count]).len()..text.len()).try_for_each(|end| {
            let (input, shown) =
                (&text.as_bytes()[..end], String::from_utf8_lossy(&text.as_bytes()[..end]));
            let actual = read_boards(input).map_err(|error| format!("{error}\n{shown}"))?;
            check_condition(actual.starts_with(&expected) && actual.len() <= boards.len(), shown)
        })
    });
}

#[test]
fn a_run_reads_the_same_at_ten_boards_and_at_ten_thousand() {
    check_layouts(20, |layout, _| {
        let boards = layout.print_boards(10_000);
        check_boards(&join_lines(&boards[..10]), &boards[..10])?;
        let report = Report::read(join_lines(&boards).as_bytes(), &Hints::default())
            .map_err(|it| it.to_string())?;
        let is_equal =
            (0..10).chain([5000, 9999]).all(|it| report.board(it) == boards[it].board.concat());
        check_condition(
            is_equal && report.boards == boards.len() && report.get_warnings().is_empty(),
            report,
        )
    });
}
