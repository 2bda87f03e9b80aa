//! The short form of keybrl/hksr-compass: `0+1,4-4,0+2/oi,om,mi`.

use std::str::FromStr;

use super::{Angle, Compass, MOST_MARKS, Ring, RingName, TARGET};
use crate::error::{Error, Result, ensure, invalid, quoted};

const FORM: &str = "The short form is as in 0+1,4-4,0+2/oi,om,mi: the outer, middle and inner ring, then / and the rings that each button turns. Options such as --inner 60 are the alternative; see --help";
const OUTSIDE_IN: [RingName; 3] = [RingName::Outer, RingName::Middle, RingName::Inner];

impl FromStr for Compass {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let plain = text
            .to_lowercase()
            .replace(char::is_whitespace, "")
            .replace(['−', '–'], "-")
            .replace('，', ",");
        read(&plain)
            .map_err(|error| error.reworded(|cause| format!("{}: {cause}.\n{FORM}", quoted(text))))
    }
}

fn read(text: &str) -> Result<Compass> {
    let (rings, groups) =
        text.split_once('/').ok_or_else(|| invalid!("it has no / before its groups"))?;
    let rings: Vec<Option<Ring>> = rings.split(',').map(ring).collect::<Result<_>>()?;
    let mut groups: Vec<Vec<RingName>> = groups.split(',').map(group).collect::<Result<_>>()?;
    groups.pop_if(|last| last.is_empty());
    ensure!(
        matches!(groups.len(), 2 | 3) && !groups.iter().any(Vec::is_empty),
        "it needs two or three groups, each with a ring"
    );
    let count = rings.iter().flatten().count();
    ensure!(count >= 2 && rings.len() <= 3, "it needs two or three rings");

    let is_turned = |name: &RingName| groups.iter().flatten().any(|it| it == name);
    // Of two rings without a gap for the third, only the groups can tell which they are.
    let names: Vec<RingName> =
        OUTSIDE_IN.into_iter().filter(|name| rings.len() == 3 || is_turned(name)).collect();
    ensure!(
        names.len() == rings.len(),
        "it has two rings and its groups name {}; leave a gap for the missing ring, as in 1+2,,3-1/o,oi",
        names.len()
    );
    let mut compass = Compass { rings: [Ring::ABSENT; 3], groups: Default::default() };
    for (name, ring) in names.into_iter().zip(rings) {
        ensure!(
            ring.is_some() || !is_turned(&name),
            "a group turns the {name} ring, which is left out"
        );
        compass.rings[name as usize] = ring.unwrap_or(Ring::ABSENT);
    }
    compass.groups.iter_mut().zip(groups).for_each(|(own, given)| *own = given);
    Ok(compass)
}

fn ring(text: &str) -> Result<Option<Ring>> {
    if matches!(text, "" | "-") {
        return Ok(None);
    }
    let read = |(place, marks): (&str, &str)| {
        let place = place.parse::<u8>().ok().filter(|&place| place < 6)?;
        let marks = marks.parse().ok().filter(|&it| it <= MOST_MARKS && !marks.starts_with('+'))?;
        Some(Ring {
            angle: Angle::sixths(i64::from(TARGET.0) - i64::from(place)),
            marks,
            clockwise: text.contains('+'),
        })
    };
    let ring = text.split_once(['+', '-']).and_then(read);
    ring.map(Some).ok_or_else(|| {
        invalid!(
            "the ring {} is invalid; write its position (0 to 5, in steps of 60° clockwise from the target), then + for clockwise or - for anticlockwise, then its number of marks (0 to {MOST_MARKS}), as in 4-2",
            quoted(text)
        )
    })
}

fn group(letters: &str) -> Result<Vec<RingName>> {
    let name = |letter| RingName::ALL.into_iter().find(|name| name.to_string().starts_with(letter));
    let names: Option<Vec<RingName>> = letters.chars().map(name).collect();
    let is_once_each = |names: &Vec<RingName>| {
        (1..names.len()).all(|index| !names[..index].contains(&names[index]))
    };
    names.filter(is_once_each).ok_or_else(|| {
        invalid!("the group {} is not some of the letters o, m and i, each once", quoted(letters))
    })
}
