//! The answer for one leaper.

use std::fmt;

use serde::Serialize;

use super::{Leaper, Look, Path, Rules, Summary};
use crate::error::Result;
use crate::puzzles::Answer;
use crate::scene::{Scene, Theme};

/// What a leaper's walk comes to.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "puzzle", rename = "knight")]
pub struct Report {
    /// The figures.
    #[serde(flatten)]
    pub summary: Summary,
    /// The number of the first square, in a range of those.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<u32>,
    /// If it was to escape: the number of each square on which it was trapped, the last included.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub traps: Option<Vec<u64>>,
    #[serde(skip)]
    rules: Rules,
    #[serde(skip)]
    look: Look,
    #[serde(skip)]
    pub(crate) path: Option<Path>,
}

impl Report {
    /// Walks to the end. Without `keeps_path` that takes far less memory, and a film walks again.
    pub fn new(leaper: Leaper, rules: Rules, look: Look, keeps_path: bool) -> Result<Self> {
        let path =
            (keeps_path || rules.escapes.is_some()).then(|| leaper.walk(rules)).transpose()?;
        let summary =
            path.as_ref().map_or_else(|| leaper.summarize(rules), |path| Ok(path.summary))?;
        let traps = path.as_ref().filter(|_| rules.escapes.is_some()).map(Path::traps);
        Ok(Self { traps, path, ..Self::of_summary(summary, rules, look) })
    }

    pub(crate) fn of_summary(summary: Summary, rules: Rules, look: Look) -> Self {
        Self { summary, start: None, traps: None, rules, look, path: None }
    }

    /// How the walk ends, after any escapes, in words.
    pub fn outcome(&self) -> String {
        const MOST_LISTED: usize = 12;
        let traps = self.traps.as_deref().unwrap_or_default();
        let escaped = &traps[..traps.len().saturating_sub(self.summary.trapped.into())];
        let listed: Vec<String> = escaped.iter().take(MOST_LISTED).map(u64::to_string).collect();
        match escaped.len() {
            0 => self.summary.outcome(),
            count => {
                let more = if count > MOST_LISTED {
                    format!(" and {} more", count - MOST_LISTED)
                } else {
                    String::new()
                };
                format!(
                    "{}, after stepping back from {}{more}",
                    self.summary.outcome(),
                    listed.join(", ")
                )
            }
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.summary.fmt(out)?;
        self.start.map_or(Ok(()), |start| write!(out, " , Start = {start}"))
    }
}

impl Answer for Report {
    fn format_headline(&self) -> String {
        format!("{} after {} squares", self.summary.outcome(), self.summary.length)
    }

    fn scene(&self, theme: Theme) -> Result<Scene> {
        let path = self.path.clone().map_or_else(|| self.summary.leaper.walk(self.rules), Ok)?;
        Ok(path.scene(self.look, theme))
    }
}
