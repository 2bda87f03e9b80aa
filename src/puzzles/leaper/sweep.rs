//! Many leapers at once: ranges of them, and their answers on all cores.

use std::ops::RangeInclusive;
use std::str::FromStr;

use hashbrown::HashMap;

use super::walker::{Walker, race};
use super::{Leaper, MOST_SIDE, MOST_SQUARES, MOST_START, Rules, Summary};
use crate::error::{Error, Result, ensure, invalid, quoted};
use crate::ordered::{PipelineLimits, run_pipeline};

const MOST_PAIRS: usize = 1_000_000;
const MOST_WALKS: usize = 2_000_000;
const WALKS_TOGETHER: usize = 5;
/// Past this reach a walk's table is so large that one at a time is best for cache and memory.
const FARTHEST_TOGETHER: u32 = 250;

/// A number or a range, as it was written: `3-3` is a range.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Span {
    range: RangeInclusive<u32>,
    is_range: bool,
}

impl Span {
    fn read(text: &str, limits: RangeInclusive<u32>) -> Result<Self> {
        let end = |digits: &str| {
            digits.trim().parse().ok().filter(|end| limits.contains(end)).ok_or_else(|| {
                let (text, least, most) = (quoted(text), limits.start(), limits.end());
                invalid!(
                    "{text} is neither a number from {least} to {most} nor a range such as 1-20"
                )
            })
        };
        let ends = text.split_once(['-', '–']);
        let (first, last) = ends.unwrap_or((text, text));
        let (first, last) = (end(first)?, end(last)?);
        ensure!(first <= last, "the range {first}-{last} runs backward; write {last}-{first}");
        Ok(Self { range: first..=last, is_range: ends.is_some() })
    }

    fn single(&self) -> Option<u32> {
        (!self.is_range).then(|| *self.range.start())
    }
}

/// One side of a leaper, or a range of sides. Parses from `3` or `1-20`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sides(Span);

impl FromStr for Sides {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Span::read(text, 0..=MOST_SIDE).map(Self)
    }
}

/// The number of a first square, or a range of them. Parses from `76` or `1-100`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Starts(Span);

impl FromStr for Starts {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Span::read(text, 1..=MOST_START).map(Self)
    }
}

impl Starts {
    /// The number, if it was not given as a range.
    pub fn single(&self) -> Option<u32> {
        self.0.single()
    }

    /// Each of `leapers` from each of the squares. A single square is left to the rules.
    pub fn walks(&self, leapers: &[Leaper]) -> Result<Vec<Walk>> {
        let count = leapers.len().saturating_mul(self.0.range.clone().count());
        ensure!(
            count <= MOST_WALKS,
            [Start],
            "that makes {count} walks, and the limit is {MOST_WALKS}; split them over several runs"
        );
        let from_each = |&leaper| {
            self.0
                .range
                .clone()
                .map(move |start| Walk { leaper, start: self.0.is_range.then_some(start) })
        };
        Ok(leapers.iter().flat_map(from_each).collect())
    }
}

/// One member of a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Walk {
    /// Who walks.
    pub leaper: Leaper,
    /// Its first square, in a range of those.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<u32>,
}

impl Walk {
    /// The stem of its files' names.
    pub fn file_name(self) -> String {
        self.leaper.file_name()
            + &self.start.map(|start| format!("-start-{start}")).unwrap_or_default()
    }

    /// `rules`, from its own start.
    pub fn under(self, rules: Rules) -> Rules {
        Rules { start: self.start.unwrap_or(rules.start), ..rules }
    }

    /// The same for two walks that take the same path.
    pub(crate) fn path_key(self) -> ([u32; 2], Option<u32>) {
        (self.leaper.shape(), self.start)
    }
}

impl Sides {
    /// The number, if it was not given as a range.
    pub fn single(&self) -> Option<u32> {
        self.0.single()
    }

    /// The leapers with an x from `self` and a y from `other`, x first, without (1,1) and pairs with
    /// a common factor. Also gives how many pairs were left out.
    pub fn leapers(&self, other: &Self) -> Result<(Vec<Leaper>, usize)> {
        let pairs = self.0.range.clone().count() * other.0.range.clone().count();
        ensure!(
            pairs <= MOST_PAIRS,
            "these ranges hold {pairs} pairs, and the limit is {MOST_PAIRS}; split them over several runs"
        );
        let all =
            self.0.range.clone().flat_map(|x| other.0.range.clone().map(move |y| Leaper([x, y])));
        let leapers: Vec<_> =
            all.filter(|leaper| leaper.common_factor() == 1 && leaper.0 != [1, 1]).collect();
        let left_out = pairs - leapers.len();
        Ok((leapers, left_out))
    }
}

/// Gives `take` each walk with its answer, in order, as the threads of rayon's pool find them.
pub fn sweep<Failure>(
    walks: &[Walk],
    rules: Rules,
    mut take: impl FnMut(Walk, Result<Summary>) -> std::result::Result<(), Failure>,
) -> std::result::Result<(), Failure> {
    // For each path, how many walks still wait for it.
    let (mut wanted, mut distinct) = (HashMap::new(), Vec::new());
    for &walk in walks {
        let count: &mut u32 = wanted.entry(walk.path_key()).or_default();
        distinct.extend((*count == 0).then_some(walk));
        *count += 1;
    }
    let threads = rayon::current_num_threads();
    let are_near = walks.iter().all(|walk| walk.leaper.reach() <= FARTHEST_TOGETHER);
    let together = if are_near { WALKS_TOGETHER } else { 1 };
    let batch = (distinct.len() / (8 * threads)).clamp(1, together.pow(3));

    let (mut answers, mut waiting) = (HashMap::new(), walks.iter().peekable());
    let worker =
        || |batch: &[Walk], give: &dyn Fn(_) -> bool| walk_all(batch, rules, together, give);
    let limits = PipelineLimits::new(threads, 8, batch);
    run_pipeline(
        distinct.chunks(batch),
        limits,
        worker,
        |(walk, answer): (Walk, Result<Summary>)| {
            answers.insert(walk.path_key(), answer);
            while let Some(&walk) = waiting.next_if(|walk| answers.contains_key(&walk.path_key())) {
                let answer = match &answers[&walk.path_key()] {
                    Ok(summary) => Ok(Summary { leaper: walk.leaper, ..*summary }),
                    Err(error) => Err(Error::Setting {
                        message: error.to_string(),
                        settings: error.settings(),
                    }),
                };
                if *wanted.entry(walk.path_key()).and_modify(|count| *count -= 1).or_default() == 0
                {
                    answers.remove(&walk.path_key());
                }
                take(walk, answer)?;
            }
            Ok(())
        },
    )
}

/// Gives each walk with its answer, in the order in which they finish, until `give` says no.
fn walk_all(
    walks: &[Walk],
    rules: Rules,
    together: usize,
    give: &dyn Fn((Walk, Result<Summary>)) -> bool,
) {
    let (mut waiting, mut walking, mut walkers) = (walks.iter(), Vec::new(), Vec::new());
    loop {
        let answer = match (walkers.len() < together).then(|| waiting.next()).flatten() {
            // A step back needs the leaps before, which a race doesn't keep.
            Some(&walk) if rules.escapes.is_some() => {
                (walk, walk.leaper.summarize(walk.under(rules)))
            }
            Some(&walk) => match Walker::new(walk.leaper, walk.under(rules), MOST_SQUARES) {
                Ok(walker) => {
                    walking.push(walk);
                    walkers.push(walker);
                    continue;
                }
                Err(error) => (walk, Err(error)),
            },
            None if walkers.is_empty() => return,
            None => {
                let over = race(&mut walkers);
                (walking.swap_remove(over), walkers.swap_remove(over).finish())
            }
        };
        if !give(answer) {
            return;
        }
    }
}
