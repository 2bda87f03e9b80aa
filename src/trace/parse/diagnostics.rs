//! Warnings, and the role of each input line for `--explain`.

use std::fmt;
use std::io::Read;

use super::limits::MAX_EXPLAINED_BYTES;
use super::terminal::{Line, RawLines, strip_controls};
use crate::error::{Error, Result, Warning, ensure, invalid};

/// Further warnings are counted in one more entry.
const MAX_WARNING_COUNT: usize = 100;

/// The cause and the remedy for an array or a table that was printed in part.
pub(crate) const ELISION_MESSAGE: &str = "values were left out and printed as '...'; print all of them, with np.set_printoptions(threshold=sys.maxsize) or DataFrame.to_string()";

/// What the parser made of a line. A line with several roles reports the last variant among them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Role {
    /// Text or data that was not used.
    #[default]
    Ignored,
    /// A blank line, a rule, a frame, or a line of column numbers.
    Separator,
    /// The caption of a board, or the header of a table.
    Caption,
    /// Moves to replay on a board.
    Moves,
    /// It holds the point with this number, from 1, and perhaps later points.
    Point(usize),
    /// It holds a row of the board with this number, from 1, and perhaps later boards.
    Board(usize),
    /// The cause of a refusal.
    Invalid,
}

impl fmt::Display for Role {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Ignored => formatter.write_str("ignored"),
            Self::Separator => formatter.write_str("separator"),
            Self::Caption => formatter.write_str("caption"),
            Self::Moves => formatter.write_str("moves"),
            Self::Point(number) => write!(formatter, "point {number}"),
            Self::Board(number) => write!(formatter, "board {number}"),
            Self::Invalid => formatter.write_str("invalid"),
        }
    }
}

/// Collects warnings and, if enabled, roles.
#[derive(Clone, Debug, Default)]
pub(crate) struct Diagnostics {
    warnings: Vec<Warning>,
    omitted_warning_count: usize,
    /// Indexed by line number.
    roles: Option<Vec<Role>>,
}

impl Diagnostics {
    pub fn records_roles(&self) -> bool {
        self.roles.is_some()
    }

    #[inline]
    pub fn set_role(&mut self, line_number: usize, role: Role) {
        let Some(roles) = &mut self.roles else { return };
        roles.resize(roles.len().max(line_number + 1), Role::Ignored);
        let current = &mut roles[line_number];
        if std::mem::discriminant(current) != std::mem::discriminant(&role) {
            *current = role.max(*current);
        }
    }

    pub fn add_warning(&mut self, line_number: usize, message: impl fmt::Display) {
        if self.warnings.len() <= MAX_WARNING_COUNT {
            self.warnings.push(Warning { line: Some(line_number), message: message.to_string() });
        } else {
            self.omitted_warning_count += 1;
        }
    }

    /// Marks a line as invalid, and returns the error for it. `message` has the cause and a remedy.
    pub fn refuse_line(&mut self, line_number: usize, message: impl fmt::Display) -> Error {
        self.set_role(line_number, Role::Invalid);
        invalid!("line {line_number}: {message}\n--explain shows how each line was read")
    }

    /// The warnings so far, in the order of their lines.
    pub fn list_warnings(&self) -> Vec<Warning> {
        let mut warnings = self.warnings.clone();
        warnings.sort_by_key(|warning| warning.line);
        if let Some(last) = warnings.last_mut().filter(|_| self.omitted_warning_count > 0) {
            let count = self.omitted_warning_count;
            last.message += &format!("; {count} more warnings are omitted, see --explain");
        }
        warnings
    }
}

/// The role of each line of an input. `Display` gives `LINE<TAB>ROLE<TAB>TEXT` for each.
#[derive(Debug)]
pub struct Explanation<Report> {
    input: Vec<u8>,
    roles: Vec<Role>,
    /// What reading the input gave.
    pub result: Result<Report>,
}

impl<Report> Explanation<Report> {
    pub(crate) fn new(
        reader: impl Read,
        parse: impl FnOnce(&[u8], &mut Diagnostics) -> Result<Report>,
    ) -> Result<Self> {
        let mut input = Vec::new();
        let outcome = reader.take(MAX_EXPLAINED_BYTES as u64 + 1).read_to_end(&mut input);
        outcome.map_err(|error| invalid!("cannot read the input: {error}"))?;
        ensure!(
            input.len() <= MAX_EXPLAINED_BYTES,
            "the input is longer than the limit of {} MB for --explain; shorten it with head",
            MAX_EXPLAINED_BYTES / 1_000_000
        );
        let mut diagnostics = Diagnostics { roles: Some(Vec::new()), ..Diagnostics::default() };
        let result = parse(&input, &mut diagnostics);
        Ok(Self { input, roles: diagnostics.roles.unwrap_or_default(), result })
    }

    /// The role and the text of each line, without escape sequences.
    pub fn iter_lines(&self) -> impl Iterator<Item = (Role, String)> {
        let mut raw_lines = RawLines::new(self.input.as_slice()).ok();
        let mut line = Line::default();
        std::iter::from_fn(move || {
            raw_lines.as_mut()?.read_line(&mut line).ok().filter(|&has_line| has_line)?;
            let text = strip_controls(&line.text);
            let minimum = if text.trim().is_empty() { Role::Separator } else { Role::Ignored };
            Some((self.roles.get(line.number).map_or(minimum, |&role| role.max(minimum)), text))
        })
    }
}

impl<Report> fmt::Display for Explanation<Report> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut lines = (1_usize..).zip(self.iter_lines());
        lines.try_for_each(|(number, (role, text))| writeln!(formatter, "{number}\t{role}\t{text}"))
    }
}
