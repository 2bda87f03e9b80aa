//! Lines that probably are rows of one format, and statistics over them.

use crate::trace::parse::terminal::Line;

/// In a single run of more lines than this, one damaged row makes no property vary.
const LONG_RUN_LENGTH: usize = 12;

#[derive(Clone, Debug, Default)]
pub(in crate::trace::parse) struct Examples<'a> {
    /// Each run is adjacent lines, apart from rules.
    pub runs: Vec<Vec<&'a str>>,
    /// Whether lines such as `+--+  +` are walls, so that no stroke is a frame.
    pub has_drawn_walls: bool,
    /// The sample, whose lines the examples are slices of.
    pub sample: &'a [Line],
}

pub(super) fn compute_share(outcomes: impl Iterator<Item = bool>) -> f64 {
    let (mut hit_count, mut count) = (0_u32, 0_u32);
    for outcome in outcomes {
        hit_count += u32::from(outcome);
        count += 1;
    }
    f64::from(hit_count) / f64::from(count.max(1))
}

impl<'a> Examples<'a> {
    pub fn iter_lines(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.runs.iter().flatten().copied()
    }

    /// The share of the lines that satisfy `predicate`.
    pub fn get_share(&self, predicate: impl Fn(&'a str) -> bool) -> f64 {
        compute_share(self.iter_lines().map(predicate))
    }

    /// The share of the adjacent pairs of lines that have the same `property`; 1 without pairs.
    pub fn get_consistency<T: PartialEq>(&self, property: impl Fn(&'a str) -> T) -> f64 {
        let pairs = self.runs.iter().flat_map(|run| run.windows(2));
        1.0 - compute_share(pairs.map(|pair| property(pair[0]) != property(pair[1])))
    }

    /// Whether `property` varies inside most runs.
    pub fn is_varying<T: PartialEq>(&self, property: impl Fn(&'a str) -> T) -> bool {
        let has_changes = |run: &Vec<&'a str>| {
            let changes = run.windows(2).filter(|pair| property(pair[0]) != property(pair[1]));
            let is_only_run = self.runs.len() == 1 && run.len() > LONG_RUN_LENGTH;
            changes.count() > if is_only_run { 2 } else { 0 }
        };
        compute_share(self.runs.iter().filter(|run| run.len() > 1).map(has_changes)) > 0.5
    }

    /// The same examples with each line replaced by `convert`, or dropped.
    pub fn filter_map_lines(&self, convert: impl Fn(&'a str) -> Option<&'a str>) -> Self {
        let convert_run = |run: &Vec<&'a str>| run.iter().filter_map(|it| convert(it)).collect();
        let runs = self.runs.iter().map(convert_run).filter(|run: &Vec<_>| !run.is_empty());
        Self { runs: runs.collect(), ..*self }
    }

    pub fn filter_lines(&self, predicate: impl Fn(&'a str) -> bool) -> Self {
        self.filter_map_lines(|text| predicate(text).then_some(text))
    }

    /// For each example, its sample line if that has terminal styles.
    pub fn list_styled_lines(&self) -> Vec<Option<&'a Line>> {
        let mut styled: Vec<&Line> = self.sample.iter().filter(|line| line.has_styles()).collect();
        styled.sort_by_key(|line| line.text.as_ptr());
        let find_line = |text: &str| {
            let count = styled.partition_point(|line| line.text.as_ptr() <= text.as_ptr());
            styled[..count].last().copied().filter(|line| line.find_offset(text).is_some())
        };
        self.iter_lines().map(find_line).collect()
    }
}
