//! Things that appear and vanish. Those that always do so together share one animation.

use std::hash::Hash;

use hashbrown::HashMap;

use super::Film;
use super::keyframes::Way;

/// When a thing shows.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Showing {
    /// The samples at which it appears, vanishes, appears again and so on.
    flips: Vec<usize>,
    in_still: bool,
}

impl Film<'_, '_> {
    /// Samples `things_at` at the start and at each of `steps`. Gives the things in groups, each with
    /// the attributes that show it, in the order in which they first appear.
    pub(super) fn flipbook<Thing: Clone + Eq + Hash>(
        &mut self,
        steps: impl IntoIterator<Item = f64>,
        mut things_at: impl FnMut(&mut Self, f64) -> Vec<Thing>,
    ) -> Vec<(String, Vec<Thing>)> {
        let (clock, mut places, mut things) =
            (self.clock, HashMap::new(), Vec::<(Thing, Showing)>::new());
        let times = clock.times(steps);
        let samples = times.iter().map(|&time| clock.step_after(time)).zip((0..).map(Some));
        for (step, sample) in samples.chain([(clock.still, None)]) {
            for thing in things_at(self, step) {
                let place = *places.entry(thing).or_insert_with_key(|thing| {
                    things.push((thing.clone(), Showing::default()));
                    things.len() - 1
                });
                let Showing { flips, in_still } = &mut things[place].1;
                match (sample, flips.last_mut()) {
                    (None, _) => *in_still = true,
                    (Some(sample), Some(vanishing)) if *vanishing >= sample => {
                        *vanishing = sample + 1
                    }
                    (Some(sample), _) => flips.extend([sample, sample + 1]),
                }
            }
        }
        let (mut places, mut groups) = (HashMap::new(), Vec::new());
        for (thing, showing) in things {
            let place = *places.entry(showing).or_insert_with_key(|showing| {
                groups.push((self.showing(showing, &times), Vec::new()));
                groups.len() - 1
            });
            groups[place].1.push(thing);
        }
        groups
    }

    fn showing(&mut self, Showing { flips, in_still }: &Showing, times: &[f64]) -> String {
        let key = |time: f64, opacity: usize| (time, format!("opacity:{opacity}"), Way::Hold);
        let hidden_first = (flips.first() != Some(&0)).then(|| key(0.0, 0));
        let flipped = flips.iter().zip([1, 0].into_iter().cycle());
        let flipped =
            flipped.filter_map(|(&sample, opacity)| Some(key(*times.get(sample)?, opacity)));
        let keys: Vec<_> = hidden_first.into_iter().chain(flipped).collect();
        let animation = self.animation(&keys, &format!("opacity:{}", u8::from(*in_still)));
        format!("{}{animation}", if *in_still { "" } else { r#" opacity="0""# })
    }

    /// Writes a group with these attributes, or without any just its contents.
    pub(super) fn put_group(&mut self, attributes: &str, contents: &str) {
        let is_one_element = contents.matches('<').count() == 1;
        match contents.strip_suffix("/>") {
            _ if attributes.is_empty() => self.svg.markup += contents,
            Some(element) if is_one_element && !element.contains(" style=") => {
                put!(self.svg.markup, "{element}{attributes}/>")
            }
            _ => put!(self.svg.markup, "<g{attributes}>{contents}</g>"),
        }
    }
}
