//! Numbers the labels that occur in boards, in the order of their first appearance.

use hashbrown::HashMap;

use crate::error::Result;
use crate::input::commonest;
use crate::trace::parse::Context;
use crate::trace::parse::segment::Block;
use crate::trace::parse::symbols::{BLANK, Label, OVERFLOW, Symbol, SymbolTable};

const MAX_LABEL_COUNT: usize = 65_535;
const UNASSIGNED: u16 = u16::MAX;
/// The most common of these labels fills the cells outside a smaller board.
const EMPTY_LABELS: [&str; 5] = [".", "_", "-", "·", "0"];

#[derive(Default)]
pub(super) struct LabelIndex {
    pub labels: Vec<Label>,
    /// The index in `labels` of each symbol.
    indices: Vec<u16>,
    /// The same for symbols that encode a number.
    number_indices: HashMap<Symbol, u16>,
    /// Whether a number found no room. It then has the index 0.
    pub has_overflowed: bool,
}

impl LabelIndex {
    /// The label index of the cell at `position` in `block`.
    #[inline]
    pub fn convert_cell(
        &mut self,
        block: &Block,
        position: usize,
        context: &mut Context,
    ) -> Result<u16> {
        let symbol = block.cells[position];
        match self.indices.get(symbol as usize) {
            None | Some(&UNASSIGNED) => {
                let row = (position / block.shape.columns).min(block.line_numbers.len() - 1);
                self.add_label(symbol, block.line_numbers[row], context)
            }
            Some(&index) => Ok(index),
        }
    }

    pub fn convert_board(&mut self, block: &Block, context: &mut Context) -> Result<Vec<u16>> {
        (0..block.cells.len()).map(|position| self.convert_cell(block, position, context)).collect()
    }

    #[cold]
    fn add_label(
        &mut self,
        symbol: Symbol,
        line_number: usize,
        context: &mut Context,
    ) -> Result<u16> {
        if let Some(&index) = self.number_indices.get(&symbol) {
            return Ok(index);
        }
        if self.labels.len() == MAX_LABEL_COUNT && context.symbols.get_value(symbol).is_finite() {
            self.has_overflowed = true;
            return Ok(0);
        }
        if let Some(number) = SymbolTable::decode_number(symbol) {
            self.number_indices.insert(symbol, self.labels.len() as u16);
            self.labels.push(Label::from_text(&number.to_string()));
            return Ok(self.labels.len() as u16 - 1);
        }
        let label = context.symbols.get_label(symbol).clone();
        if self.has_overflowed {
            return Ok(0);
        }
        if symbol == OVERFLOW || self.labels.len() == MAX_LABEL_COUNT {
            let message = format!(
                "the boards have more different labels than the limit of {MAX_LABEL_COUNT}; use fewer"
            );
            return Err(context.diagnostics.refuse_line(line_number, message));
        }
        if label.text.contains(char::REPLACEMENT_CHARACTER) {
            let message = "this row is not valid UTF-8; save the file as UTF-8, or run Python with PYTHONUTF8=1";
            return Err(context.diagnostics.refuse_line(line_number, message));
        }
        if symbol != BLANK {
            context.symbols.add_to_vocabulary(symbol);
        }
        self.indices.resize(context.symbols.count_symbols(), UNASSIGNED);
        self.indices[symbol as usize] = self.labels.len() as u16;
        self.labels.push(label);
        Ok(self.indices[symbol as usize])
    }

    /// The label for cells outside a board: the blank one, or else the empty label among `cells`. The
    /// end of a ragged row is always blank.
    pub fn choose_padding(&mut self, cells: &[u16], is_ragged: bool) -> u16 {
        if let Some(blank) = self.labels.iter().position(Label::is_blank) {
            return blank as u16;
        }
        let is_empty =
            |&index: &u16| EMPTY_LABELS.contains(&self.labels[usize::from(index)].text.as_str());
        commonest(cells.iter().copied().filter(is_empty)).filter(|_| !is_ragged).unwrap_or_else(
            || {
                self.labels
                    .extend((self.labels.len() < MAX_LABEL_COUNT).then(|| Label::from_text(" ")));
                (self.labels.len() - 1) as u16
            },
        )
    }
}
