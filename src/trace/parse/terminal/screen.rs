//! Replays output that addresses the cursor, as curses programs write it, and captures each frame.

use std::collections::VecDeque;

use avt::ansi::{DecMode, EdScope, Function};

use super::find_chunk_end;
use super::line::{Line, Style};
use crate::error::{Result, ensure};
use crate::trace::parse::limits::MAX_SIDE;

/// The emulator starts at this size and doubles on demand.
const INITIAL_SIZE: [usize; 2] = [128, 64];
/// Columns and rows: the largest board at two columns per cell, and room for text around it.
const MAX_SIZE: [usize; 2] = [2 * MAX_SIDE + 96, MAX_SIDE + 48];
/// A program that clears this often redraws whole frames, in any order of cells.
const MIN_REDRAW_CLEAR_COUNT: usize = 3;

pub(super) struct ScreenDecoder {
    parser: avt::Parser,
    terminal: avt::Terminal,
    ends_frames_only_at_clears: bool,
    /// Whether the screen was written since the last frame.
    is_dirty: bool,
    /// The furthest row and column that the cursor has reached since the last frame.
    furthest_position: (usize, usize),
    /// The row in which a line feed scrolls, if the program has set one.
    scroll_row: Option<usize>,
    /// The input line that last wrote each screen row, up to the last written row.
    line_numbers: Vec<usize>,
    /// The number of columns up to the last written one.
    column_count: usize,
    previous_frame: Vec<Line>,
}

fn is_clear(function: &Function) -> bool {
    matches!(function, Function::Ed(EdScope::All) | Function::Ris)
}

impl ScreenDecoder {
    /// A decoder, if `lookahead` prints after moving the cursor to any row but the first.
    pub fn detect(lookahead: &[u8]) -> Option<Self> {
        memchr::memchr(0x1b, lookahead)?;
        let (text, mut parser) = (String::from_utf8_lossy(lookahead), avt::Parser::new());
        let (mut has_moved, mut is_addressed, mut clear_count) = (false, false, 0);
        for function in parser.feed(&text) {
            clear_count += usize::from(is_clear(&function));
            match function {
                Function::Cup(2.., _)
                | Function::Cup(_, 2..)
                | Function::Vpa(2..)
                | Function::Cud(_) => has_moved = true,
                Function::Print(_) => is_addressed |= has_moved,
                Function::Lf | Function::Cup(..) => has_moved = false,
                _ => {}
            }
        }
        let create_decoder = || {
            Some(Self {
                parser: avt::Parser::new(),
                terminal: avt::Terminal::new(INITIAL_SIZE[0], INITIAL_SIZE[1]).ok()?,
                ends_frames_only_at_clears: clear_count >= MIN_REDRAW_CLEAR_COUNT,
                is_dirty: false,
                furthest_position: (0, 0),
                scroll_row: None,
                line_numbers: Vec::new(),
                column_count: 0,
                previous_frame: Vec::new(),
            })
        };
        // curses skips blank cells, so only a trial run shows the area that all frames share.
        let mut trial = is_addressed.then(create_decoder)??;
        for raw_line in text.lines().map(|text| Line::new(1, text)) {
            let mut remainder = Some((raw_line, 0));
            while let Some((line, offset)) = remainder {
                remainder = trial.decode_line(line, offset, &mut VecDeque::new()).ok().flatten();
            }
        }
        let mut decoder = create_decoder()?;
        let (columns, rows) = trial.terminal.size();
        decoder.terminal.resize(columns, rows);
        Some(Self { line_numbers: trial.line_numbers, column_count: trial.column_count, ..decoder })
    }

    /// Replays a part of `line` from byte `offset`. Returns the line and an offset if more remains.
    pub fn decode_line(
        &mut self,
        line: Line,
        offset: usize,
        output: &mut VecDeque<Line>,
    ) -> Result<Option<(Line, usize)>> {
        let end = find_chunk_end(&line.text, offset);
        let is_complete = end == line.text.len();
        // A terminal driver turns `\n` into `\r\n`.
        let newline = [Function::Cr, Function::Lf].into_iter();
        let newline = newline.filter(|_| is_complete && !line.is_unterminated);
        let mut parser = std::mem::take(&mut self.parser);
        for function in parser.feed(&line.text[offset..end]).chain(newline) {
            self.execute_function(function, line.number, output)?;
        }
        self.parser = parser;
        Ok((!is_complete).then_some((line, end)))
    }

    fn execute_function(
        &mut self,
        function: Function,
        line_number: usize,
        output: &mut VecDeque<Line>,
    ) -> Result<()> {
        let cursor = self.terminal.cursor();
        let is_print = matches!(function, Function::Print(_) | Function::Rep(_));
        let is_erase = matches!(function, Function::El(_) | Function::Ed(_));
        let is_write = is_print
            || is_erase
            || matches!(function, Function::Ech(_) | Function::Dch(_) | Function::Ich(_));
        let is_screen_erase = matches!(function, Function::Ed(_));
        let position = (cursor.row, cursor.col);
        if is_clear(&function) || is_screen_exit(&function) || (is_erase && position == (0, 0)) {
            self.end_frame(output);
            self.previous_frame.clear();
        } else if (self.is_scroll(&function) || (is_write && position < self.furthest_position))
            && !self.ends_frames_only_at_clears
        {
            self.end_frame(output);
        }
        if let Function::Decstbm(_, bottom) = function {
            self.scroll_row = usize::from(bottom).checked_sub(1);
        }
        self.grow_for(&function, line_number)?;
        self.terminal.execute(function);

        // The column of a cursor on its way to the next write means nothing.
        let cursor = self.terminal.cursor();
        self.is_dirty |= is_write && !is_screen_erase;
        if self.is_dirty {
            let position = (cursor.row, if is_write { cursor.col } else { 0 });
            self.furthest_position = self.furthest_position.max(position);
        }
        if is_print {
            self.line_numbers.resize(self.line_numbers.len().max(cursor.row + 1), line_number);
            self.line_numbers[cursor.row] = line_number;
            self.column_count = self.column_count.max(cursor.col);
        }
        Ok(())
    }

    /// curses starts an update by scrolling the rows that it can reuse.
    fn is_scroll(&self, function: &Function) -> bool {
        use Function::{Decstbm, Dl, Il, Lf, Ri, Sd, Su};
        matches!(function, Decstbm(..) | Dl(_) | Il(_) | Ri | Sd(_) | Su(_))
            || (*function == Lf && Some(self.terminal.cursor().row) == self.scroll_row)
    }

    /// Enlarges the emulator so that `function` neither wraps nor scrolls.
    fn grow_for(&mut self, function: &Function, line_number: usize) -> Result<()> {
        let cursor = self.terminal.cursor();
        let [column, row] = match *function {
            Function::Print(ref text) => [cursor.col + 2 * text.chars().count(), cursor.row],
            Function::Rep(count) | Function::Cuf(count) => [cursor.col + usize::from(count), 0],
            Function::Cud(count) => [0, cursor.row + usize::from(count)],
            Function::Cup(row, column) => [column.into(), row.into()],
            Function::Cha(column) => [column.into(), 0],
            Function::Vpa(row) => [0, row.into()],
            _ => [cursor.col + 8, cursor.row + 1],
        };
        ensure!(
            cursor.col + 1 < MAX_SIZE[0] && cursor.row + 1 < MAX_SIZE[1],
            "line {line_number} moves the cursor past the limit of {} columns and {} rows; print boards without cursor movement",
            MAX_SIZE[0],
            MAX_SIZE[1]
        );
        let (columns, rows) = self.terminal.size();
        if column >= columns || row >= rows {
            let grow = |size: usize, index: usize| size.max((index + 1).next_power_of_two());
            let size = [grow(columns, column).min(MAX_SIZE[0]), grow(rows, row).min(MAX_SIZE[1])];
            self.terminal.resize(size[0], size[1]);
        }
        Ok(())
    }

    /// Appends the screen's rows to `output`, if they differ from the previous frame.
    pub fn end_frame(&mut self, output: &mut VecDeque<Line>) {
        self.furthest_position = (0, 0);
        if !std::mem::take(&mut self.is_dirty) {
            return;
        }
        let rows = self.terminal.screen().visible_rows().zip(&self.line_numbers);
        let mut frame: Vec<Line> =
            rows.map(|(row, &number)| self.convert_row(row, number)).collect();
        let has_same_content =
            |(new, old): (&Line, &Line)| new.text == old.text && new.styles == old.styles;
        let is_unchanged = frame.len() == self.previous_frame.len()
            && frame.iter().zip(&self.previous_frame).all(has_same_content);
        if !is_unchanged && !frame.iter().all(Line::is_blank) {
            frame[0].starts_frame = true;
            output.extend(frame.iter().cloned());
            self.previous_frame = frame;
        }
    }

    /// A screen does not record which spaces were printed, so every row has the full width.
    fn convert_row(&self, row: &avt::Row, line_number: usize) -> Line {
        let mut line = Line::new(line_number, "");
        for cell in row.cells().iter().take(self.column_count).filter(|cell| cell.width() > 0) {
            line.push_text(cell.char().encode_utf8(&mut [0; 4]), Style::from(cell.pen()));
        }
        line
    }
}

/// Whether `function` leaves the alternate screen, which discards it.
fn is_screen_exit(function: &Function) -> bool {
    let is_alternate = |mode: &DecMode| {
        matches!(mode, DecMode::AltScreenBuffer | DecMode::SaveCursorAltScreenBuffer)
    };
    matches!(function, Function::Decrst(modes) if modes.as_slice().iter().any(is_alternate))
}
