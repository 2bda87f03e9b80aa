//! Interns cell labels, so that the later stages compare integers.

use hashbrown::HashMap;

use super::terminal::Line;
use super::text::{could_have_text, is_number};
use crate::scene::Color;

/// An index into a [`SymbolTable`].
pub(super) type Symbol = u32;

/// The symbol of a blank cell.
pub(super) const BLANK: Symbol = 0;
/// The symbol of every label that arrives when the table is full.
pub(super) const OVERFLOW: Symbol = 1;
/// Bounds the memory for labels that are never part of a board, such as statistics.
const MAX_SYMBOL_COUNT: usize = 1 << 20;
/// With this many labels in the table, a new number is encoded in its symbol instead.
const MAX_INTERNED_NUMBER_COUNT: usize = 70_000;
/// A symbol with this bit holds the other 31 bits of an `f32`, without its lowest.
const NUMBER_FLAG: Symbol = 1 << 31;
/// Larger whole numbers would lose a digit that way.
const MAX_EXACT_NUMBER: f32 = 4e6;
const UNASSIGNED: Symbol = Symbol::MAX;

/// What a cell shows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Label {
    pub text: String,
    /// Its color in a terminal.
    pub color: Option<Color>,
}

impl Label {
    pub fn from_text(text: &str) -> Self {
        Self { text: text.into(), color: None }
    }

    /// Its value, if it is a finite number.
    pub fn parse_number(&self) -> Option<f64> {
        self.text.parse().ok().filter(|number: &f64| number.is_finite())
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty() && self.color.is_none()
    }
}

/// All labels seen so far. The vocabulary is the subset that occurs in boards.
#[derive(Clone)]
pub(super) struct SymbolTable {
    labels: Vec<Label>,
    /// Stands for every number that is encoded in its symbol.
    number_label: Label,
    is_in_vocabulary: Vec<bool>,
    /// Whether the vocabulary has numbers, which admits every number.
    has_numbers: bool,
    /// The distinct characters of the vocabulary with the letters first, until they could spell text.
    alphabet: String,
    could_spell_text: bool,
    by_byte: [Symbol; 256],
    /// As `by_byte`, for the vocabulary only.
    known_by_byte: [Symbol; 256],
    /// Uncolored labels of up to eight bytes, packed into the key.
    by_short_text: HashMap<u64, Symbol>,
    by_label: HashMap<(Option<Color>, String), Symbol>,
}

impl Default for SymbolTable {
    fn default() -> Self {
        let mut by_byte = [UNASSIGNED; 256];
        by_byte[usize::from(b' ')] = BLANK;
        Self {
            labels: [" ", "…"].map(Label::from_text).into(),
            number_label: Label::from_text("0.5"),
            is_in_vocabulary: vec![false; 2],
            has_numbers: false,
            alphabet: String::new(),
            could_spell_text: false,
            by_byte,
            known_by_byte: [UNASSIGNED; 256],
            by_short_text: HashMap::new(),
            by_label: HashMap::new(),
        }
    }
}

#[derive(Hash)]
struct LabelKey<'a>(Option<Color>, &'a str);

impl hashbrown::Equivalent<(Option<Color>, String)> for LabelKey<'_> {
    fn equivalent(&self, key: &(Option<Color>, String)) -> bool {
        self.0 == key.0 && self.1 == key.1
    }
}

impl SymbolTable {
    /// The symbol for `cell`, which takes its color from `line`.
    #[inline]
    pub fn intern_cell(&mut self, cell: &str, line: &Line) -> Symbol {
        let color = line.has_styles().then(|| line.get_style(cell).get_cell_color(cell)).flatten();
        self.intern_label(cell, color)
    }

    #[inline]
    pub fn intern_label(&mut self, text: &str, color: Option<Color>) -> Symbol {
        let existing = match (text.as_bytes(), color) {
            ([], None) => BLANK,
            (&[byte], None) => self.by_byte[usize::from(byte)],
            (bytes, None) if bytes.len() <= 8 => {
                self.by_short_text.get(&pack_bytes(bytes)).copied().unwrap_or(UNASSIGNED)
            }
            _ => self.by_label.get(&LabelKey(color, text)).copied().unwrap_or(UNASSIGNED),
        };
        if existing == UNASSIGNED { self.insert_label(text, color) } else { existing }
    }

    #[cold]
    fn insert_label(&mut self, text: &str, color: Option<Color>) -> Symbol {
        if self.labels.len() >= MAX_INTERNED_NUMBER_COUNT
            && let Some(number) = text.parse::<f32>().ok().filter(|it| it.is_finite())
            && (number.abs() < MAX_EXACT_NUMBER
                || text.contains(['.', 'e'])
                || self.labels.len() == MAX_SYMBOL_COUNT)
        {
            return NUMBER_FLAG | number.to_bits() >> 1;
        }
        if self.labels.len() == MAX_SYMBOL_COUNT {
            return OVERFLOW;
        }
        let symbol = self.labels.len() as Symbol;
        match (text.as_bytes(), color) {
            (&[byte], None) => self.by_byte[usize::from(byte)] = symbol,
            (bytes, None) if bytes.len() <= 8 => {
                _ = self.by_short_text.insert(pack_bytes(bytes), symbol)
            }
            _ => _ = self.by_label.insert((color, text.into()), symbol),
        }
        // A color does not change whether a label belongs to the boards.
        let plain_symbol = color.map(|_| self.find_plain_symbol(text));
        let is_known = plain_symbol.flatten().is_some_and(|plain| self.is_known(plain));
        self.is_in_vocabulary.push(is_known || (self.has_numbers && is_number(text)));
        self.labels.push(Label { text: if text.is_empty() { " " } else { text }.into(), color });
        symbol
    }

    fn find_plain_symbol(&self, text: &str) -> Option<Symbol> {
        match text.as_bytes() {
            [] => Some(BLANK),
            &[byte] => Some(self.by_byte[usize::from(byte)]).filter(|&symbol| symbol != UNASSIGNED),
            bytes => self.by_short_text.get(&pack_bytes(bytes)).copied(),
        }
    }

    /// A symbol for each byte of `text`, which must be ASCII.
    pub fn intern_bytes(&mut self, text: &str) -> Vec<Symbol> {
        let symbols: Vec<Symbol> =
            text.bytes().map(|byte| self.by_byte[usize::from(byte)]).collect();
        if !has_unassigned(&symbols) {
            return symbols;
        }
        (0..text.len()).map(|index| self.intern_label(&text[index..=index], None)).collect()
    }

    /// A symbol for each byte of `text`, if all are in the vocabulary.
    #[inline]
    pub fn find_known_bytes(&self, text: &str) -> Option<Vec<Symbol>> {
        let cells: Vec<Symbol> =
            text.bytes().map(|byte| self.known_by_byte[usize::from(byte)]).collect();
        (!has_unassigned(&cells)).then_some(cells)
    }

    /// A symbol for each field of `text`, if there are `count`, all short, ASCII and in the vocabulary.
    #[inline]
    pub fn find_known_fields(
        &self,
        text: &str,
        is_separator: &[bool; 128],
        count: usize,
    ) -> Option<Vec<Symbol>> {
        let (mut cells, mut packed) = (Vec::with_capacity(count), 0_u64);
        for &byte in text.as_bytes().iter().chain(b" ") {
            if !*is_separator.get(usize::from(byte))? {
                packed = packed.checked_mul(1 << 8)? | u64::from(byte);
            } else if packed > 0 {
                let symbol = match u8::try_from(packed) {
                    Ok(byte) => self.known_by_byte[usize::from(byte)],
                    Err(_) => {
                        self.by_short_text.get(&packed).copied().filter(|&it| self.is_known(it))?
                    }
                };
                cells.push(Some(symbol).filter(|&it| it != UNASSIGNED && cells.len() < count)?);
                packed = 0;
            }
        }
        (cells.len() == count).then_some(cells)
    }

    /// Whether a row of known labels could also be text.
    pub fn could_spell_text(&self) -> bool {
        self.could_spell_text
    }

    pub fn get_label(&self, symbol: Symbol) -> &Label {
        self.labels.get(symbol as usize).unwrap_or(&self.number_label)
    }

    /// The number that `symbol` encodes, if it has no label of its own.
    pub fn decode_number(symbol: Symbol) -> Option<f32> {
        (symbol & NUMBER_FLAG != 0).then(|| f32::from_bits(symbol << 1))
    }

    /// The value of `symbol`; NaN for a word.
    #[inline]
    pub fn get_value(&self, symbol: Symbol) -> f32 {
        Self::decode_number(symbol)
            .unwrap_or_else(|| self.get_label(symbol).text.parse().unwrap_or(f32::NAN))
    }

    pub fn count_symbols(&self) -> usize {
        self.labels.len()
    }

    #[inline]
    pub fn is_known(&self, symbol: Symbol) -> bool {
        self.is_in_vocabulary.get(symbol as usize).copied().unwrap_or(self.has_numbers)
    }

    pub fn count_known(&self, symbols: &[Symbol]) -> usize {
        symbols.iter().filter(|&&symbol| self.is_known(symbol)).count()
    }

    pub fn add_to_vocabulary(&mut self, symbol: Symbol) {
        let Some(Label { text, color }) = self.labels.get(symbol as usize) else {
            self.has_numbers = true;
            return;
        };
        if let (&[byte], None) = (text.as_bytes(), color) {
            self.known_by_byte[usize::from(byte)] = symbol;
        }
        if std::mem::replace(&mut self.is_in_vocabulary[symbol as usize], true) {
            return;
        }
        for character in text.chars() {
            if !self.could_spell_text && !self.alphabet.contains(character) {
                let index = if character.is_ascii_alphabetic() { 0 } else { self.alphabet.len() };
                self.alphabet.insert(index, character);
                self.could_spell_text = could_have_text(self.alphabet.as_bytes());
            }
        }
        if !self.has_numbers && is_number(text) {
            self.has_numbers = true;
            for (is_known, label) in self.is_in_vocabulary.iter_mut().zip(&self.labels) {
                *is_known |= is_number(&label.text);
            }
        }
    }
}

/// It has no early exit, so that it vectorizes.
#[inline]
fn has_unassigned(symbols: &[Symbol]) -> bool {
    symbols.iter().fold(false, |found, &symbol| found | (symbol == UNASSIGNED))
}

#[inline]
fn pack_bytes(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |packed, &byte| packed << 8 | u64::from(byte))
}
