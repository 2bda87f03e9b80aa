//! Several walks in one film, growing together.

use super::{Look, Path, Walk};
use crate::puzzles::counted_in_picture;
use crate::scene::{Counter, Pace, Scene, Theme};

const SECONDS: f64 = 10.0;
/// Up to so many fit a picture of the usual size.
const ROOMY: f64 = 15.0;

impl Walk {
    /// Such as `Camel (1,3)` or `From square 76`, among walks that differ in their leapers or not.
    pub(crate) fn label(self, leapers_differ: bool) -> String {
        match self.start {
            None => self.leaper.name(),
            Some(start) if leapers_differ => format!("{} from {start}", self.leaper.name()),
            Some(start) => format!("From square {start}"),
        }
    }
}

/// Such as `six leapers`.
fn in_words(count: usize, noun: &str) -> String {
    let words = "no one two three four five six seven eight nine ten eleven twelve";
    let counted = counted_in_picture(count as u64, noun);
    words
        .split(' ')
        .nth(count)
        .map_or(counted.clone(), |word| counted.replacen(&count.to_string(), word, 1))
}

/// The steps are those of the longest walk, and the others keep in proportion.
pub(crate) fn side_by_side(walks: &[(Walk, Path)], look: Look, theme: Theme) -> Scene {
    let longest = walks.iter().map(|(_, path)| path.summary.length).max().unwrap_or(1);
    let leapers_differ = walks.iter().any(|(walk, _)| walk.leaper != walks[0].0.leaper);
    let panel = |(walk, path): &(Walk, Path)| {
        let mut panel = path.panel(look, theme, longest as f64);
        panel.title = walk.label(leapers_differ);
        panel.labels.remark = counted_in_picture(path.summary.length, "square");
        panel
    };
    let traps = walks.iter().map(|(_, path)| path.traps().len()).sum();
    let noun = if walks.iter().any(|(walk, _)| walk.start.is_some()) { "start" } else { "leaper" };
    let mut title = format!("{}, {}", in_words(walks.len(), noun), in_words(traps, "trap"));
    title[..1].make_ascii_uppercase();
    let mut sheet = Scene::sheet_of(&title, walks.iter().map(panel).collect(), theme);
    (sheet.aspect, sheet.height) =
        (16.0 / 9.0, 720.0 * (walks.len() as f64 / ROOMY).sqrt().clamp(1.0, 6.0));
    sheet.counter = Counter { label: String::new(), first: 1, last: longest, turns_at: 1.0 };
    (sheet.summary, sheet.still, sheet.pace) = (title, longest as f64, Pace::starting_at(1.0));
    // A path's width grows with the root of its steps, so it widens quickly at first.
    sheet.pace.then(0.04 * SECONDS, 1.0 + 0.01 * (longest - 1) as f64);
    sheet.pace.then(0.96 * SECONDS, longest as f64);
    sheet
}
