//! The Towers of Hanoi from their moves alone. The start follows from them.

use std::collections::BTreeMap;

use super::Replay;
use crate::input::commonest;
use crate::scene::History;
use crate::trace::Trace;
use crate::trace::parse::Label;
use crate::trace::parse::terminal::Line;
use crate::trace::parse::text::{format_caption, has_text};

const MAX_PEG_COUNT: usize = 12;
const MAX_DISK_COUNT: usize = 100;
const PEG_WORDS: [&str; 8] = ["peg", "rod", "tower", "pole", "stack", "pin", "post", "source"];

/// The disks on each peg, from the bottom.
type Pegs<'a> = BTreeMap<&'a str, Vec<usize>>;

struct DiskMove<'a> {
    line: &'a Line,
    size: Option<u16>,
    pegs: [&'a str; 2],
}

fn parse_move(line: &Line) -> Option<DiskMove<'_>> {
    let words: Vec<&str> = line.text.split_whitespace().collect();
    let find_word = |word: &str| words.iter().position(|it| it.eq_ignore_ascii_case(word));
    let (from, to) = find_word("from").zip(find_word("to")).filter(|(from, to)| from < to)?;
    fn find_peg<'a>(words: &[&'a str]) -> Option<&'a str> {
        let names = words.iter().map(|word| word.trim_matches(['.', '\'', '"', '[', ']']));
        let name = names
            .clone()
            .find(|it| !PEG_WORDS.contains(&it.to_lowercase().as_str()))
            .or(names.clone().next());
        name.filter(|name| {
            words.len() <= 2 && !name.is_empty() && name.chars().all(char::is_alphanumeric)
        })
    }
    let size = words[..from].last().and_then(|word| word.trim_start_matches('#').parse().ok());
    Some(DiskMove {
        line,
        size,
        pegs: [find_peg(&words[from + 1..to])?, find_peg(&words[to + 1..])?],
    })
}

/// Moves in any language or notation: the lines of one pattern, in which only two pegs vary, perhaps
/// after a counter and the number of a disk.
fn parse_patterned_moves<'a>(lines: &[&'a Line]) -> Option<Vec<DiskMove<'a>>> {
    let split_words = |line: &'a Line| {
        Vec::from_iter(
            line.text.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()),
        )
    };
    let word_count = commonest(lines.iter().map(|line| split_words(line).len()))?;
    let mut rows = Vec::from_iter(lines.iter().map(|&line| (line, split_words(line))));
    rows.retain(|(line, words)| {
        words.len() == word_count && (has_text(&line.text) || line.text.contains(['>', '→']))
    });
    let is_variable = |&column: &usize| {
        let has_value = |row: usize, value: usize| rows[row].1[column].parse() == Ok(value);
        let is_counter = (0..2).any(|first| (0..rows.len()).all(|row| has_value(row, first + row)));
        !is_counter && rows.iter().any(|row| row.1[column] != rows[0].1[column])
    };
    let (size, from, to) = match Vec::from_iter((0..word_count).filter(is_variable))[..] {
        [from, to] => (None, from, to),
        [size, from, to] => (Some(size), from, to),
        _ => return None,
    };
    let to_move = |(line, words): &(&'a Line, Vec<&'a str>)| {
        let size = size.map(|column| words[column].parse()).transpose().ok()?;
        Some(DiskMove { line, size, pegs: [words[from], words[to]] })
    };
    rows.iter().map(to_move).collect()
}

/// The disks of each peg at the start, from the bottom, as indices into the returned sizes. A disk
/// that leaves a peg on which none is known was there from the start.
fn infer_start<'a>(moves: &[DiskMove<'a>]) -> Option<(Pegs<'a>, Vec<u16>)> {
    let mut start: Pegs =
        moves.iter().flat_map(|it| it.pegs).map(|peg| (peg, Vec::new())).collect();
    let (mut stacks, mut sizes) = (start.clone(), Vec::new());
    for DiskMove { size, pegs: [from, to], .. } in moves {
        let disk = stacks.get_mut(from)?.pop().unwrap_or(sizes.len());
        if disk == sizes.len() {
            sizes.push(size.unwrap_or(disk as u16 + 1));
            start.get_mut(from)?.insert(0, disk);
        }
        stacks.get_mut(to)?.push(disk);
        if sizes.len() > MAX_DISK_COUNT || start.len() > MAX_PEG_COUNT {
            return None;
        }
    }
    Some((start, sizes))
}

/// `None` unless `lines` are such moves and prose.
pub(super) fn replay_moves(lines: &[Line]) -> Option<Replay> {
    let lines =
        Vec::from_iter(lines.iter().filter(|line| line.text.contains(char::is_alphanumeric)));
    if !lines.iter().all(|line| has_text(&line.text) || line.text.contains(['>', '→'])) {
        return None;
    }
    let is_majority = |moves: &Vec<DiskMove>| !moves.is_empty() && 2 * moves.len() >= lines.len();
    let moves = Vec::from_iter(lines.iter().filter_map(|line| parse_move(line)));
    if is_majority(&moves) {
        return apply_moves(&moves);
    }
    // Without the words, only a whole solution is known to be one.
    let moves = parse_patterned_moves(&lines).filter(is_majority)?;
    apply_moves(&moves).filter(|Replay { trace, fault, .. }| {
        let ([disk_count, peg_count], history) = (trace.history.size(), &trace.history);
        let is_one_tower = |board: &[u16]| board.chunks(disk_count).any(|peg| !peg.contains(&0));
        fault.is_none()
            && peg_count == 3
            && disk_count > 1
            && is_one_tower(history.first())
            && is_one_tower(history.last())
    })
}

fn apply_moves(moves: &[DiskMove]) -> Option<Replay> {
    let (mut stacks, sizes) = infer_start(moves)?;
    // Label 0 is the blank.
    let encode_stacks = |stacks: &Pegs| {
        let cells = stacks.values().map(|stack| stack.iter().map(|&disk| disk as u16 + 1));
        Vec::from_iter(cells.flat_map(|cells| cells.chain(std::iter::repeat(0)).take(sizes.len())))
    };
    let mut history = History::new(sizes.len(), encode_stacks(&stacks)).ok()?;
    let (mut captions, mut fault) = (Vec::new(), None);
    for (index, DiskMove { line, size, pegs: [from, to] }) in moves.iter().enumerate() {
        let disk = stacks.get_mut(from)?.pop()?;
        let below =
            stacks[to].last().map(|&below| sizes[below]).filter(|&below| below < sizes[disk]);
        let reason = match (size.filter(|&size| size != sizes[disk]), below) {
            (Some(size), _) => Some(format!("disk {size} is not on top of {from}")),
            (_, Some(below)) => {
                Some(format!("disk {} would lie on the smaller disk {below}", sizes[disk]))
            }
            _ => None,
        };
        if let Some(reason) = reason {
            fault = Some(format!("line {}: move {} is illegal: {reason}", line.number, index + 1));
            break;
        }
        stacks.get_mut(to)?.push(disk);
        history.push(&encode_stacks(&stacks)).ok()?;
        captions.push((index + 1, format_caption(&line.text)));
    }
    let texts = [" ".into()].into_iter().chain(sizes.iter().map(u16::to_string));
    let trace = Trace {
        captions,
        row_names: stacks.keys().map(|&name| name.into()).collect(),
        line_range: [moves[0].line.number, moves[moves.len() - 1].line.number],
        ..Trace::new(history, texts.map(|text| Label::from_text(&text)).collect())
    };
    Some(Replay {
        trace,
        fault,
        line_numbers: moves.iter().map(|it| it.line.number).collect(),
        is_stacks: true,
    })
}
