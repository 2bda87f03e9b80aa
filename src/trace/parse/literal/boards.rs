//! Finds boards in nested lists: lists of rows, lists of strings, and objects with a `"board"`.

use hashbrown::HashMap;
use unicode_segmentation::UnicodeSegmentation;

use super::annotations::{is_annotation_only, parse_annotations};
use super::{
    LineLocator, Literal, MAX_DEPTH, decode_scalar, find_key, is_string, iter_literals, parse_list,
};
use crate::error::{Result, ensure, invalid, quoted};
use crate::trace::parse::BoardShape;
use crate::trace::parse::diagnostics::ELISION_MESSAGE;
use crate::trace::parse::item::{Item, ItemSink, Row, RowText};
use crate::trace::parse::limits::MAX_CELL_COUNT;
use crate::trace::parse::symbols::{BLANK, Symbol, SymbolTable};
use crate::trace::parse::terminal::Line;
use crate::trace::parse::text::{get_offset, is_decoration, is_symbol_run, is_word};

/// numpy prints this in place of the cells that it leaves out.
pub(crate) const ELLIPSIS: &str = "...";
const SIBLING_BRACKETS: [u8; 2] = *b" [";
const MAX_SAMPLE_BOARD_COUNT: usize = 200;
/// More text than this after a board is other data, and no caption.
const MAX_SUFFIX_BYTES: usize = 1000;

/// Where a board's rows come from.
#[derive(Clone, Copy)]
enum Rows<'a> {
    Lists(Literal<'a>),
    Strings(Literal<'a>),
    /// Lists side by side without outer brackets, as in `[3, 2] [1] []`.
    Siblings(&'a str),
    /// Those of the previous board, for an object that only has marks.
    Previous(Literal<'a>),
}

#[derive(Clone, Copy)]
struct Board<'a> {
    rows: Rows<'a>,
    /// Its key, unless that is `board`.
    key: &'a str,
    /// The object that has it under `board`.
    object: Option<Literal<'a>>,
}

impl<'a> Board<'a> {
    fn get_text(self) -> &'a str {
        match self.rows {
            Rows::Lists(list) | Rows::Strings(list) | Rows::Previous(list) => list.text,
            Rows::Siblings(text) => text,
        }
    }

    fn iter_rows(self) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        match self.rows {
            Rows::Lists(list) | Rows::Strings(list) => Box::new(list.iter_items()),
            Rows::Siblings(text) => Box::new(iter_literals(text).map(|list| list.text)),
            Rows::Previous(_) => Box::new(std::iter::empty()),
        }
    }

    /// The key and the bracket types. They tell boards from other lists, such as a path.
    fn get_signature(self) -> (&'a str, [u8; 2]) {
        let brackets = match self.rows {
            Rows::Lists(list) => {
                let first_row = list.iter_items().next().and_then(parse_list);
                [list.get_opener(), first_row.map_or(b'[', Literal::get_opener)]
            }
            Rows::Strings(_) | Rows::Previous(_) => *b"[[",
            Rows::Siblings(_) => SIBLING_BRACKETS,
        };
        (self.key, brackets)
    }

    /// The number of rows, and of cells in the longest row.
    fn measure_size(self) -> [usize; 2] {
        let count_cells = |row: &str| match self.rows {
            Rows::Strings(_) => row.chars().count().saturating_sub(2),
            _ => parse_list(row).map_or(0, |list| list.iter_items().count()),
        };
        self.iter_rows()
            .fold([0; 2], |[rows, columns], row| [rows + 1, columns.max(count_cells(row))])
    }
}

/// It also accepts `NaN` and `Infinity`, which Python's `json.dumps` writes.
fn is_valid_json(text: &str) -> bool {
    let is_valid = |text: &str| serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok();
    is_valid(text)
        || (text.contains(['N', 'I'])
            && is_valid(&text.replace("NaN", "0").replace("Infinity", "0")))
}

/// Whether a list of strings is a board of characters rather than one row of labels.
fn has_string_rows(list: Literal, is_outermost: bool) -> bool {
    let strings = list.iter_items().map(decode_scalar);
    let lengths = strings.clone().map(|string| string.chars().count());
    let has_equal_lengths =
        lengths.clone().min() == lengths.clone().max() && lengths.max() > Some(2);
    list.iter_items().all(is_string)
        && (strings.clone().any(|string| is_symbol_run(&string))
            || (is_outermost && has_equal_lengths && !strings.clone().all(|it| is_word(&it))))
}

/// Whether `item` is a flat list of cells. Under a declared board, any strings are cells.
fn is_row(item: &str, is_declared: bool) -> bool {
    let Some(row) = parse_list(item).filter(|row| row.is_flat()) else { return item == ELLIPSIS };
    let Some(first) = row.iter_items().next() else { return true };
    find_key(first).is_none() && (is_declared || !is_string(first) || !has_string_rows(row, false))
}

/// Calls `visit` for each board in `list`, which is at this bracket `depth`.
fn visit_boards<'a>(
    list: Literal<'a>,
    context: Board<'a>,
    depth: usize,
    visit: &mut dyn FnMut(Board<'a>) -> Result<()>,
) -> Result<()> {
    let Some(first) = list.iter_items().next().filter(|_| depth < MAX_DEPTH) else { return Ok(()) };
    if let Some(value) = find_key(first).and_then(|_| parse_list(list.find_value("board")?)) {
        return visit_boards(
            value,
            Board { key: "", object: Some(list), ..context },
            depth + 1,
            visit,
        );
    }
    if context.object.is_none()
        && list.get_opener() == b'{'
        && list.is_closed
        && is_annotation_only(list)
    {
        return visit(Board { rows: Rows::Previous(list), key: "", object: Some(list) });
    }
    let is_declared = context.object.is_some();
    let is_row = |item: &str| is_row(item, is_declared);
    let has_only_strings = is_string(first) && list.iter_items().all(is_string);
    if has_only_strings && (is_declared || has_string_rows(list, depth == 0)) {
        return visit(Board { rows: Rows::Strings(list), ..context });
    }
    // The last item of a truncated list may be any fragment.
    if is_row(first) && (!list.is_closed || list.iter_items().all(is_row)) {
        return visit(Board { rows: Rows::Lists(list), ..context });
    }
    for item in list.iter_items() {
        let key = find_key(item).map_or(context.key, |(key, _)| key);
        if let Some(inner) = parse_list(item) {
            visit_boards(inner, Board { key, ..context }, depth + 1, visit)?;
        }
    }
    Ok(())
}

fn visit_line<'a>(text: &'a str, visit: &mut dyn FnMut(Board<'a>) -> Result<()>) -> Result<()> {
    let context = Board { rows: Rows::Siblings(text), key: "", object: None };
    let lists = iter_literals(text);
    let is_row = |list: Literal| list.get_opener() == b'[' && list.is_closed && list.is_flat();
    if let Some((first, last)) = lists.clone().next().zip(lists.clone().skip(1).last())
        && lists.clone().all(is_row)
    {
        let [start, last_start] = [first, last].map(|it| get_offset(text, it.text));
        let rows = Rows::Siblings(&text[start..last_start + last.text.len()]);
        return visit(Board { rows, ..context });
    }
    lists.into_iter().try_for_each(|list| visit_boards(list, context, 0, visit))
}

/// The format of an input whose boards are nested lists.
#[derive(Clone, Debug)]
pub(crate) struct LiteralFormat {
    key: String,
    brackets: [u8; 2],
    /// The usual number of rows and columns.
    size: [usize; 2],
    /// Another key whose lists are as likely to be the boards.
    competing_key: Option<String>,
    /// The rows of the last board, if an object declared it.
    previous_rows: Vec<Vec<Symbol>>,
}

/// The nested lists of one key, bracket type and size in a sample.
#[derive(Clone, Copy, Default)]
struct Occurrences<'a> {
    count: usize,
    last_text: &'a str,
    has_changed: bool,
}

impl LiteralFormat {
    /// The kind of nested list that recurs with the most cells in `sample`.
    pub fn infer_format(sample: &[Line], shape: Option<BoardShape>) -> Option<Self> {
        let (mut counts, mut board_count) = (HashMap::<_, Occurrences>::new(), 0);
        let _ = sample.iter().try_for_each(|line| {
            visit_line(&line.text, &mut |board| {
                let size = board.measure_size();
                let is_board =
                    size[1] > 1 || (size[1] == 1 && !matches!(board.rows, Rows::Siblings(_)));
                if is_board
                    && shape.is_none_or(|it| it.columns == size[1] || it.count_cells() == size[1])
                {
                    let kind = (board.object.is_some(), board.get_signature(), size);
                    let found = counts.entry(kind).or_default();
                    found.has_changed |= found.count > 0 && found.last_text != board.get_text();
                    (found.count, found.last_text) = (found.count + 1, board.get_text());
                    board_count += 1;
                }
                (board_count < MAX_SAMPLE_BOARD_COUNT).then_some(()).ok_or(crate::Error::Cancelled)
            })
        });
        // One line with two bracketed phrases is prose.
        counts.retain(|(_, (_, brackets), _), _| *brackets != SIBLING_BRACKETS || board_count > 1);
        let (&(_, (key, brackets), size), best) = counts.iter().max_by_key(|&(kind, found)| {
            let (is_declared, _, [rows, columns]) = *kind;
            (is_declared, found.has_changed, found.count.min(2), found.count * rows * columns, kind)
        })?;
        let competitors = counts.iter().filter(|&(&(_, (other, _), other_size), found)| {
            let is_alike = other_size == size && found.count == best.count && found.has_changed;
            is_alike && other != key && !key.is_empty() && !other.is_empty()
        });
        let competing_key = competitors.map(|((_, (other, _), _), _)| other.to_string()).min();
        Some(Self { key: key.into(), brackets, size, competing_key, previous_rows: Vec::new() })
    }

    /// Whether `text` holds a nested list with a row of several cells.
    pub fn has_nested_list(text: &str) -> bool {
        let mut is_found = false;
        let _ = visit_line(text, &mut |board| {
            is_found |= !matches!(board.rows, Rows::Strings(_)) && board.measure_size()[1] > 1;
            if is_found { Err(crate::Error::Cancelled) } else { Ok(()) }
        });
        is_found
    }

    fn is_accepted(&self, board: Board) -> bool {
        board.object.is_some()
            || board.get_signature() == (self.key.as_str(), self.brackets)
            || (board.key.is_empty() && board.measure_size() == self.size)
    }

    pub(in crate::trace::parse) fn read_line(
        &mut self,
        line: &Line,
        symbols: &mut SymbolTable,
        sink: &mut impl ItemSink,
    ) -> Result<()> {
        let (mut locator, mut board_count) = (LineLocator::new(line), 0);
        let text = line.text.trim();
        let is_json = text.starts_with(['[', '{']) && is_valid_json(text.trim_end_matches(','));
        visit_line(text, &mut |board| {
            let is_previous = matches!(board.rows, Rows::Previous(_));
            if !self.is_accepted(board) || (is_previous && self.previous_rows.is_empty()) {
                return Ok(());
            }
            if let Some(other) = &self.competing_key {
                let [key, other] = [&self.key, other].map(|it| quoted(it));
                return Err(invalid!(
                    "line {}: both {other} and {key} hold boards that change; name the one to draw \"board\"",
                    line.number
                ));
            }
            board_count += 1;
            let caption = match board.object.and_then(|object| object.find_value("caption")) {
                Some("null") => "".into(),
                Some(caption) => decode_scalar(caption),
                None if is_json || board_count > 1 => "".into(),
                None => {
                    get_surrounding_text(line, board.object.map_or(board.get_text(), |it| it.text))
                        .into()
                }
            };
            let line_number =
                locator.find_line_number(board.object.map_or(board.get_text(), |it| it.text));
            if !caption.is_empty() {
                sink(line_number, Item::Text(&caption), symbols)?;
            }
            sink(line_number, Item::Bracket { is_json }, symbols)?;
            let annotations = board.object.map(parse_annotations).transpose();
            if let Some(annotations) =
                annotations.map_err(|it| it.within(format_args!("line {line_number}")))?.flatten()
            {
                sink(line_number, Item::Annotations(annotations.into()), symbols)?;
            }
            if is_previous {
                let mut rows =
                    self.previous_rows.iter().map(|cells| Row::new(line_number, cells.clone()));
                rows.try_for_each(|row| sink(line_number, Item::Row(row), symbols))?;
            } else {
                self.previous_rows.clear();
            }
            for row in board.iter_rows() {
                let line_number = locator.find_line_number(row);
                let cells = read_cells(row, board, line, symbols)
                    .ok_or_else(|| invalid!("line {line_number}: {ELISION_MESSAGE}"))?;
                self.previous_rows.extend(board.object.map(|_| cells.clone()));
                let text = find_key(row)
                    .map(|(key, _)| RowText { prefix: key.into(), ..RowText::default() }.into());
                sink(
                    line_number,
                    Item::Row(Row { text, ..Row::new(line_number, cells) }),
                    symbols,
                )?;
            }
            let end = get_offset(text, board.get_text()) + board.get_text().len();
            let rest = text[end..].trim_start_matches([',', ' ', '\n']);
            ensure!(
                !rest.starts_with(ELLIPSIS) || !rest.ends_with([']', ')']),
                "line {}: {ELISION_MESSAGE}",
                locator.find_line_number(rest)
            );
            sink(locator.find_line_number(""), Item::Bracket { is_json: false }, symbols)
        })?;
        match board_count {
            0 if line.is_blank() => sink(line.number, Item::Blank, symbols),
            0 if is_decoration(text) => sink(line.number, Item::Rule, symbols),
            0 if text.starts_with(r#"{"board""#) => {
                sink(line.number, Item::Row(Row::new(line.number, Vec::new())), symbols)?;
                sink(line.number, Item::Bracket { is_json: false }, symbols)
            }
            0 if is_json => Ok(()),
            0 => sink(line.number, Item::Text(text), symbols),
            _ => Ok(()),
        }
    }
}

/// The cells of `row`, or `None` if numpy elided some.
fn read_cells(
    row: &str,
    board: Board,
    line: &Line,
    symbols: &mut SymbolTable,
) -> Option<Vec<Symbol>> {
    if let Rows::Strings(_) = board.rows {
        let text = decode_scalar(row);
        if text.is_ascii() {
            return Some(symbols.intern_bytes(&text[..text.len().min(MAX_CELL_COUNT + 1)]));
        }
        let graphemes = text.graphemes(true).take(MAX_CELL_COUNT + 1);
        return Some(graphemes.map(|cell| symbols.intern_label(cell, None)).collect());
    }
    let Some(list) = parse_list(row) else { return (row != ELLIPSIS).then(Vec::new) };
    let mut cells = Vec::new();
    for item in list.iter_items().take(MAX_CELL_COUNT + 1) {
        cells.push(match item {
            ELLIPSIS => return None,
            _ if item.len() == 1 => symbols.intern_cell(item, line),
            _ if is_string(item) && item[1..item.len() - 1].trim().is_empty() => BLANK,
            _ => symbols.intern_cell(&decode_scalar(item), line),
        });
    }
    // The last cell of a truncated row may itself be truncated.
    cells.truncate(cells.len().saturating_sub(usize::from(!list.is_closed)));
    Some(cells)
}

/// The text of `line` outside `board`, without the punctuation and the call around it.
fn get_surrounding_text(line: &Line, board: &str) -> String {
    let start = line.find_offset(board).unwrap_or(0);
    let (before, after) = (&line.text[..start], &line.text[start + board.len()..]);
    let before = before.strip_suffix("array(").unwrap_or(before);
    let after =
        if after.starts_with(", dtype") || after.len() > MAX_SUFFIX_BYTES { "" } else { after };
    let is_punctuation =
        |character: char| character.is_whitespace() || "[](){},".contains(character);
    let parts =
        [before, after].map(|part| if part.chars().all(is_punctuation) { "" } else { part });
    parts.join(" ").trim().into()
}
