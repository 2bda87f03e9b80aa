//! Makes a run of boards from one board and its moves.

mod hanoi;
mod notation;
mod rules;
mod rush_hour;
mod written;

use self::notation::{
    Direction, MAX_MOVE_COUNT, parse_cells, parse_directions, parse_tiles, split_label,
};
use self::rules::{Game, MoveResult};
use super::parse::diagnostics::Diagnostics;
use super::parse::literal::LineReader;
use super::parse::terminal::Line;
use super::parse::text::{has_text, is_decoration};
use super::parse::{ParseOptions, parse_lines};
use super::{Role, Trace};
use crate::error::{Result, ensure, invalid};
use crate::scene::History;

/// A longer input is not searched for moves.
pub(super) const MAX_INPUT_BYTES: usize = 4_000_000;
/// This many lines are tried as the start of the moves.
const MAX_CANDIDATE_COUNT: usize = 6;
/// The moves follow the board within this many lines.
const MAX_BOARD_LINE_COUNT: usize = 4100;

pub(super) struct Replay {
    /// The boards up to the first illegal move.
    pub trace: Trace,
    /// Why that move is illegal.
    pub fault: Option<String>,
    pub is_stacks: bool,
    /// The lines that hold moves.
    line_numbers: Vec<usize>,
}

impl Replay {
    fn mark_lines(&self, diagnostics: &mut Diagnostics) {
        self.line_numbers.iter().for_each(|&number| diagnostics.set_role(number, Role::Moves));
    }
}

fn read_lines(input: &[u8], max_count: usize) -> Result<Vec<Line>> {
    let mut reader = LineReader::new(input)?;
    std::iter::from_fn(|| reader.read_line().transpose()).take(max_count).collect()
}

/// The replay of `input`, if it is one board followed by moves, or the moves of the Towers of Hanoi.
/// `run` is what `input` gives as several boards, which lines of moves can resemble.
pub(super) fn detect_replay(
    input: &[u8],
    run: Option<&Trace>,
    run_diagnostics: &Diagnostics,
    options: &ParseOptions,
    diagnostics: &mut Diagnostics,
) -> Result<Option<Replay>> {
    if let Some(run) = run.filter(|run| run.count_boards() == 2)
        && let Some(replay) = replay_between(input, run)?
    {
        *diagnostics = run_diagnostics.clone();
        replay.mark_lines(diagnostics);
        return Ok(Some(replay));
    }
    if let Some(&Trace { line_range: [first_number, _], .. }) = run {
        // A run that starts with the first data is no list of moves.
        let lines = read_lines(input, first_number)?;
        // A first row of walls looks like a rule.
        let is_rule = |line: &Line| line.number < first_number && is_decoration(&line.text);
        let is_data = |line: &&Line| !line.is_blank() && !has_text(&line.text) && !is_rule(line);
        if lines.iter().find(is_data).is_some_and(|line| line.number == first_number) {
            return Ok(None);
        }
    }
    let Ok(lines) = read_lines(input, usize::MAX) else { return Ok(None) };
    let could_start_moves = |&index: &usize| {
        let (text, previous) = (&lines[index].text, &lines[index - 1]);
        let is_set_apart =
            previous.is_blank() || has_text(&previous.text) || text.contains([':', ',']);
        parse_directions(text).is_some()
            || (is_set_apart && (parse_tiles(text).is_some() || parse_cells(text).is_some()))
            || (text.contains(char::is_alphabetic)
                && written::parse_piece_moves(text, &[]).is_some())
    };
    let mut replay = hanoi::replay_moves(&lines);
    let starts = (1..lines.len().min(MAX_BOARD_LINE_COUNT))
        .filter(could_start_moves)
        .take(MAX_CANDIDATE_COUNT);
    for start in starts.take_while(|_| replay.is_none()).collect::<Vec<_>>() {
        let (mut trial, options) =
            (diagnostics.clone(), ParseOptions { keeps_lone_block: true, ..options.clone() });
        let trace =
            parse_lines(LineReader::new(&[][..])?, lines[..start].to_vec(), &options, &mut trial);
        let Ok(Some(trace)) = trace else { continue };
        // Only a run that lies within the moves can be a misreading of them.
        let precedes_moves = |run: &Trace| run.line_range[0] <= trace.line_range[1];
        if trace.count_boards() > 1
            || run.is_some_and(|run| {
                precedes_moves(run) || run.history.size() == trace.history.size()
            })
        {
            break;
        }
        replay = replay_lines(&trace, &lines[start..], false)?;
        if replay.is_some() {
            *diagnostics = trial;
            break;
        }
    }
    replay.iter().for_each(|replay| replay.mark_lines(diagnostics));
    Ok(replay)
}

/// The replay of directions that lead from the first of the two boards of `run` to the second.
fn replay_between(input: &[u8], run: &Trace) -> Result<Option<Replay>> {
    let mut lines = read_lines(input, MAX_BOARD_LINE_COUNT)?;
    lines.retain(|line| line.number > run.line_range[0] && parse_directions(&line.text).is_some());
    let history = History::new(run.history.size()[0], run.history.first().to_vec())?;
    let start = Trace { history: history.into(), captions: Vec::new(), ..run.clone() };
    let list_last_labels = |trace: &Trace| {
        Vec::from_iter(
            trace.history.last().iter().map(|&it| trace.labels[usize::from(it)].text.clone()),
        )
    };
    Ok(replay_lines(&start, &lines, false)?.filter(|replay| {
        replay.fault.is_none() && list_last_labels(&replay.trace) == list_last_labels(run)
    }))
}

/// Replays `moves`, which the user gave separately, on the one board of `trace`.
pub(super) fn replay_text(trace: &Trace, moves: &[u8]) -> Result<Replay> {
    let board_count = trace.count_boards();
    ensure!(
        board_count == 1,
        [Moves],
        "moves need one board to start from, and the input has {board_count}"
    );
    replay_lines(trace, &read_lines(moves, usize::MAX)?, true)?.ok_or_else(|| {
        invalid!(
            [Moves],
            "these are no moves for this board. Sokoban and a maze with one start take LURD, direction words or (row, column) cells; numbered tiles take tiles or directions; lettered pieces take moves such as 'A down 2'"
        )
    })
}

/// Each move with the number of its line.
type MoveList<T> = Vec<(T, usize)>;

/// The moves that `parse` finds in `lines`. `None` if there are none, or if other data lies among them.
fn collect_moves<T>(
    lines: &[Line],
    parse: impl Fn(&str) -> Option<Vec<T>>,
) -> Result<Option<MoveList<T>>> {
    let mut moves = Vec::new();
    for line in lines.iter().filter(|line| !line.is_blank()) {
        match parse(&line.text) {
            Some(found) => moves.extend(found.into_iter().map(|it| (it, line.number))),
            None if has_text(&line.text) || is_decoration(&line.text) => {}
            None => return Ok(None),
        }
        ensure!(
            moves.len() <= MAX_MOVE_COUNT,
            "line {}: there are more moves than the limit of {MAX_MOVE_COUNT}; pass fewer",
            line.number
        );
    }
    Ok((!moves.is_empty()).then_some(moves))
}

fn apply_moves<T>(
    mut game: Game,
    moves: &[(T, usize)],
    mut apply: impl FnMut(&mut Game, &T) -> MoveResult,
) -> (Game, Replay) {
    let fault = moves.iter().find_map(|(it, line_number)| {
        let reason = apply(&mut game, it).err()?;
        Some(format!("line {line_number}: move {} is illegal: {reason}", game.count_moves() + 1))
    });
    let mut line_numbers = Vec::from_iter(moves.iter().map(|it| it.1));
    line_numbers.dedup();
    let mut trace = game.clone().into_trace();
    trace.line_range[1] = trace.line_range[1].max(line_numbers.last().copied().unwrap_or(0));
    (game, Replay { trace, fault, is_stacks: false, line_numbers })
}

/// With `are_moves`, the user says that `lines` are moves, so a doubtful list is replayed too.
fn replay_lines(trace: &Trace, lines: &[Line], are_moves: bool) -> Result<Option<Replay>> {
    if !trace.values.is_empty() {
        return Ok(None);
    }
    let (game, directions) = (Game::new(trace), collect_moves(lines, parse_directions)?);
    if let Some(blank) = game.find_blank_tile() {
        return match directions {
            Some(directions) => Ok(Some(replay_blank(&game, blank, &directions))),
            None => replay_tiles(game, blank, lines, are_moves),
        };
    }
    let (size, player, start) = (game.size, game.find_sokoban_player(), game.find_maze_start());
    let pieces = game.list_pieces();
    let labels = Vec::from_iter(pieces.iter().map(String::as_str));
    let piece_moves = collect_moves(lines, |text| written::parse_piece_moves(text, &labels))?;
    let has_pieces = piece_moves
        .as_ref()
        .is_some_and(|it| labels.contains(&it[0].0.piece.as_str()) && labels.len() > 2);
    if let Some(moves) = piece_moves.filter(|_| has_pieces && player.is_none()) {
        return replay_pieces(game, &moves).map(Some);
    }
    if let (Some(mut player), Some(directions)) = (player, &directions) {
        return Ok(Some(
            apply_moves(game, directions, |game, &it| game.move_player(&mut player, it)).1,
        ));
    }
    if let (Some(mut walker), Some(directions)) = (start, &directions) {
        let mut game = game;
        game.start_walk(walker);
        let apply = |game: &mut Game, it: &Direction| {
            let target = it.find_neighbor(walker, size);
            game.move_walker(&mut walker, target)
        };
        return Ok(Some(apply_moves(game, directions, apply).1));
    }
    Ok(collect_moves(lines, parse_cells)?
        .and_then(|cells| replay_cells(game, player, start, &cells, are_moves)))
}

/// The directions are the blank's, unless only the tiles' reading is legal or ends in order.
fn replay_blank(game: &Game, start: usize, directions: &[(Direction, usize)]) -> Replay {
    let [by_blank, by_tile] = [false, true].map(|is_reversed| {
        let mut blank = start;
        let (game, replay) = apply_moves(game.clone(), directions, |game, &it| {
            game.move_blank(&mut blank, if is_reversed { it.reverse() } else { it })
        });
        (replay.fault.is_none().then(|| game.is_in_order(blank)), replay)
    });
    if by_tile.0 > by_blank.0 { by_tile.1 } else { by_blank.1 }
}

fn replay_tiles(
    game: Game,
    mut blank: usize,
    lines: &[Line],
    are_moves: bool,
) -> Result<Option<Replay>> {
    // Several rows of bare numbers are the next board.
    let is_row = |line: &&Line| {
        parse_tiles(&line.text).is_some_and(|it| it.len() == game.size[0])
            && split_label(&line.text).0.is_empty()
    };
    let is_board = !are_moves && lines.iter().filter(is_row).count() > 1;
    let Some(tiles) = collect_moves(lines, parse_tiles)?.filter(|_| !is_board) else {
        return Ok(None);
    };
    let (game, replay) = apply_moves(game, &tiles, |game, &tile| game.move_tile(&mut blank, tile));
    let is_named =
        ["move", "solution"].iter().any(|word| lines[0].text.to_lowercase().contains(word));
    Ok((are_moves || is_named || game.count_moves() > 1 || replay.fault.is_none())
        .then_some(replay))
}

fn replay_pieces(game: Game, moves: &[(written::PieceMove, usize)]) -> Result<Replay> {
    let step_count: u64 = moves.iter().map(|(it, _)| u64::from(it.distance.unsigned_abs())).sum();
    ensure!(
        step_count <= MAX_MOVE_COUNT as u64,
        "there are more moves than the limit of {MAX_MOVE_COUNT}; pass fewer"
    );
    let steps = moves.iter().flat_map(|(it, line_number)| {
        let direction = if it.is_vertical.unwrap_or_else(|| game.is_vertical(&it.piece)) {
            Direction::Down
        } else {
            Direction::Right
        };
        let step =
            (it.piece.as_str(), if it.distance < 0 { direction.reverse() } else { direction });
        std::iter::repeat_n((step, *line_number), it.distance.unsigned_abs() as usize)
    });
    let steps = Vec::from_iter(steps);
    Ok(apply_moves(game, &steps, |game, &(piece, direction)| game.move_piece(piece, direction)).1)
}

/// `None` for a list of cells that is no walk, such as the positions of queens.
fn replay_cells(
    mut game: Game,
    player: Option<usize>,
    start: Option<usize>,
    cells: &[([usize; 2], usize)],
    are_moves: bool,
) -> Option<Replay> {
    let size @ [columns, rows] = game.size;
    let to_index = |&[row, column]: &[usize; 2]| {
        (row < rows && column < columns).then(|| row * columns + column)
    };
    let is_step = |pair: &&[([usize; 2], usize)]| {
        (0..2).all(|axis| pair[0].0[axis].abs_diff(pair[1].0[axis]) <= 1)
    };
    let is_walk = cells.len() > 1 && 2 * cells.windows(2).filter(is_step).count() >= cells.len();
    let mut walker = player.or(start).or(to_index(&cells[0].0)).filter(|_| is_walk || are_moves)?;
    let cells = &cells[usize::from(to_index(&cells[0].0) == Some(walker))..];
    if player.is_some() {
        let apply = |game: &mut Game, cell: &[usize; 2]| {
            let direction = to_index(cell).and_then(|cell| Direction::between(walker, cell, size));
            game.move_player(
                &mut walker,
                direction.ok_or(format!("({}, {}) is not next to the player", cell[0], cell[1]))?,
            )
        };
        return Some(apply_moves(game, cells, apply).1);
    }
    game.start_walk(walker);
    Some(apply_moves(game, cells, |game, cell| game.move_walker(&mut walker, to_index(cell))).1)
}
