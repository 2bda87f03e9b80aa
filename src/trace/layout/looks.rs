//! What each label stands for, and so how it looks, when nothing says.

use hashbrown::{HashMap, HashSet};

use super::color_scale::ValueRange;
use super::legend::Legend;
use super::{DrawOptions, LayoutInput};
use crate::input::plain_number;
use crate::puzzles::LETTER_PAINTS;
use crate::scene::cells::Cursor;
use crate::scene::{Color, Colormap, Theme};
use crate::text::is_unfit;
use crate::trace::Trace;
use crate::trace::parse::Label;

/// The commonest of these in the first board is empty; else the commonest of the others.
const EMPTY: [&str; 5] = [".", " ", "_", "-", ""];
const ELSE_EMPTY: [&str; 15] = [
    "⭘", "．", "・", "　", "None", "null", "nil", "False", "false", "·", "□", "░", "⬜", "⬛", "◻",
];
const WALLS: [&str; 7] = ["#", "█", "▓", "▒", "■", "🧱", "##"];
const SOKOBAN: &str = "#@+$*. -_";
/// Numbers share so many colours, which a GIF's palette can hold.
const BANDS: f64 = 47.0;
const DISCS: [&str; 3] = ["●", "•", "⬤"];
const RINGS: [&str; 2] = ["○", "◯"];
const LIVE: u32 = 0x45d9c8;
const TRAIL: u32 = 0x3f6fc0;
/// For X, which is the red car in most solvers of Rush Hour.
const RED: u32 = 0xef4b50;
/// Marks whose colour people expect.
const MARKS: [(&str, u32); 5] =
    [("@", 0x5b9dff), ("*", 0xffb454), ("~", 0x3f7fd9), ("·", LIVE), ("$", 0xffb454)];
/// Emoji that are just a colour: squares, then circles.
const SWATCHES: [(&str, u32); 9] = [
    ("🟥🔴", RED),
    ("🟧🟠", 0xf59342),
    ("🟨🟡", 0xf2d94e),
    ("🟩🟢", 0x4cc972),
    ("🟦🔵", 0x4a8cf7),
    ("🟪🟣", 0xa874e8),
    ("🟫🟤", 0xa0714f),
    ("⬜⚪", 0xe0e4eb),
    ("⬛⚫", 0x4a5468),
];

const SWATCH_NAMES: [&str; 9] =
    ["red", "orange", "yellow", "green", "blue", "purple", "brown", "white", "black"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Empty,
    Wall,
    /// A tile, or a part of a larger piece.
    Piece,
    /// A peg or a stone, and its hollow counterpart.
    Disc,
    Ring,
    /// Sokoban's.
    Goal,
    Box,
    Player,
}

#[derive(Clone, Copy, Debug)]
enum Paint {
    Own(Color),
    /// One of ours, which is darkened for the light theme.
    Usual(u32),
    /// A place on the theme's ramp.
    Ramp(f64),
    /// A gray of this strength, for cells under marks.
    Muted(f64),
    Wall,
}

#[derive(Clone, Debug)]
pub(super) struct Look {
    pub kind: Kind,
    /// What is written on it.
    pub text: String,
    /// Whether a goal lies under it.
    pub on_goal: bool,
    /// The label of what can move here, if anything can. It is the same on a goal as off it.
    pub piece: Option<u16>,
    paint: Paint,
}

impl Look {
    pub fn color(&self, theme: &Theme) -> Color {
        match self.paint {
            _ if self.kind == Kind::Empty => theme.panel,
            Paint::Own(color) => color,
            Paint::Usual(rgb) => {
                Color::hex(rgb).mix(Theme::DARK.background, if theme.dark { 0.0 } else { 0.14 })
            }
            Paint::Ramp(share) => Theme::DARK
                .ramp_at(share)
                .mix(Theme::DARK.text, if theme.dark { 0.12 } else { 0.0 }),
            Paint::Muted(share) => theme.cell.mix(theme.muted, 0.04 + 0.3 * share),
            Paint::Wall => theme.get_wall_color(),
        }
    }
}

/// A look for each label.
#[derive(Clone, Debug)]
pub(super) struct Looks(pub Vec<Look>);

impl std::ops::Index<u16> for Looks {
    type Output = Look;

    fn index(&self, label: u16) -> &Look {
        &self.0[usize::from(label)]
    }
}

/// What the boards as a whole say of their labels.
struct Census<'a> {
    labels: &'a [Label],
    /// How often each is in the first board.
    counts: Vec<usize>,
    /// Whether each ever comes or goes.
    changes: Vec<bool>,
    is_sokoban: bool,
    /// Whether most spaces of the first board lie outside a wall, so that they are not its floor.
    has_outer_spaces: bool,
}

impl<'a> Census<'a> {
    fn new(Trace { history, labels, row_lengths, .. }: &'a Trace) -> Self {
        let (mut counts, mut changes) = (vec![0; labels.len()], vec![false; labels.len()]);
        history.first().iter().for_each(|&cell| counts[usize::from(cell)] += 1);
        let (mut cursor, mut constant_count) = (Cursor::new(history), labels.len());
        for board in 1..history.board_count() {
            cursor.seek(board, |_, old| {
                constant_count -=
                    usize::from(!std::mem::replace(&mut changes[usize::from(old)], true))
            });
            if constant_count == 0 {
                break;
            }
        }
        for (&first, &last) in
            history.first().iter().zip(history.last()).filter(|(first, last)| first != last)
        {
            [changes[usize::from(first)], changes[usize::from(last)]] = [true; 2];
        }
        let is_blank = |label: &&u16| labels[usize::from(**label)].is_blank();
        let rows = history.first().chunks(history.size()[0]);
        let margins = rows.map(|row| {
            let margin = row.iter().take_while(is_blank).count();
            let inner =
                &row[margin..row.len() - row[margin..].iter().rev().take_while(is_blank).count()];
            let is_walled = [inner.first(), inner.last()].iter().all(|it| {
                it.is_some_and(|&it| !EMPTY.contains(&labels[usize::from(it)].text.as_str()))
            });
            if is_walled { row.len() - inner.len() } else { 0 }
        });
        let [outer_count, blank_count] =
            [margins.sum(), history.first().iter().filter(is_blank).count()];
        let has_outer_spaces = 10 * outer_count >= 9 * blank_count || !row_lengths.is_empty();
        let mut census = Self { labels, counts, changes, is_sokoban: false, has_outer_spaces };
        let has = |marks: &str| {
            census.used().any(|(_, label)| label.text.len() == 1 && marks.contains(&label.text))
        };
        let is_sokoban =
            census.used().all(|(_, label)| label.text.len() <= 1 && SOKOBAN.contains(&label.text))
                && has("@+")
                && has("$*")
                && has("#");
        census.is_sokoban = is_sokoban;
        census
    }

    /// Text that was passed over has labels too.
    fn used(&self) -> impl Iterator<Item = (usize, &'a Label)> + Clone {
        self.labels
            .iter()
            .enumerate()
            .filter(|&(index, _)| self.counts[index] > 0 || self.changes[index])
    }

    /// The labels that stand for an empty cell.
    fn empties(&self) -> Vec<usize> {
        let commonest = |is_such: &dyn Fn(&Label) -> bool| {
            self.used()
                .filter(|(_, label)| is_such(label))
                .map(|(index, _)| index)
                .max_by_key(|&index| self.counts[index])
        };
        let is_goal = |label: &Label| {
            self.is_sokoban
                && label.text == "."
                && self.used().any(|(_, other)| [" ", "-", "_"].contains(&other.text.as_str()))
        };
        let is_outside = |label: &Label| self.has_outer_spaces && label.is_blank();
        let marked = commonest(&|label| {
            EMPTY.contains(&label.text.as_str()) && !is_goal(label) && !is_outside(label)
        });
        let are_numbers = self
            .used()
            .all(|(_, label)| label.parse_number().is_some() || label.text.trim().is_empty());
        let zero = commonest(&|label| are_numbers && label.parse_number() == Some(0.0));
        let other =
            commonest(&|label| ELSE_EMPTY.contains(&label.text.trim_end_matches('\u{fe0f}')));
        let blanks = self.used().filter(|(_, label)| label.is_blank()).map(|(index, _)| index);
        marked.or(other).into_iter().chain(zero).chain(blanks).collect()
    }
}

impl<'a> Census<'a> {
    fn list_filled(&self, legend: &Legend) -> Vec<(usize, &'a Label)> {
        let empties = self.empties();
        let is_empty = |index: usize, label: &Label| {
            legend.find_color(&label.text).map_or(empties.contains(&index), |it| it.is_none())
        };
        self.used().filter(|&(index, label)| !is_empty(index, label)).collect()
    }
}

impl Looks {
    /// Looks for items that are no part of a grid. A color's name gives its color.
    pub fn for_items(LayoutInput { trace, options, .. }: LayoutInput, is_item: &[bool]) -> Self {
        let items =
            Vec::from_iter(trace.labels.iter().zip(is_item).filter(|it| *it.1).map(|it| it.0));
        let paints = Paints::new(&items, options, false);
        let create_look = |label: &Label| {
            let is_name = label.text.len() > 2
                && label.text.chars().all(char::is_alphabetic)
                && !label.text.chars().all(|it| it.is_ascii_hexdigit());
            let name = label.text.to_lowercase();
            let swatch = SWATCHES.iter().zip(SWATCH_NAMES).find(|(it, swatch_name)| {
                *swatch_name == name || (it.0.contains(&name) && !name.is_empty())
            });
            let named = swatch
                .map(|(it, _)| Color::hex(it.1))
                .or_else(|| name.parse().ok().filter(|it: &Color| is_name && it.is_opaque()));
            let color = options.legend.find_color(&label.text).flatten().or(label.color).or(named);
            let text =
                if named.is_some() { String::new() } else { label.text.replace(is_unfit, "") };
            Look {
                kind: Kind::Piece,
                text,
                on_goal: false,
                piece: None,
                paint: color.map_or_else(|| paints.pick(label), Paint::Own),
            }
        };
        Self(trace.labels.iter().map(create_look).collect())
    }

    pub fn new(LayoutInput { trace, peers, options }: LayoutInput) -> Self {
        let (census, legend) = (Census::new(trace), &options.legend);
        let filled = census.list_filled(legend);
        let is_empty = |index: usize| filled.binary_search_by_key(&index, |it| it.0).is_err();
        let others = peers
            .iter()
            .filter(|_| peers.len() > 1)
            .flat_map(|peer| Census::new(peer).list_filled(legend));
        let mut all_labels = Vec::from_iter(filled.iter().copied().chain(others).map(|it| it.1));
        all_labels.sort_by_key(|label| &label.text);
        all_labels.dedup();
        // X is the red car, or a player. Where it only accumulates, it is a trail.
        let count_x = |board: &[u16]| {
            board
                .iter()
                .filter(|&&it| trace.labels[usize::from(it)].text.eq_ignore_ascii_case("x"))
                .count()
        };
        let has_opponent = all_labels.iter().any(|label| label.text.eq_ignore_ascii_case("o"));
        let has_trail =
            !has_opponent && count_x(trace.history.last()) > count_x(trace.history.first()) + 1;
        let paints = Paints::new(&all_labels, options, has_trail);
        let has_style_marks = trace.overlay.marks.iter().any(|mark| mark.color.is_some());
        let first_of = |marks: [&str; 2]| {
            census.labels.iter().position(|label| marks.contains(&label.text.as_str())).unwrap_or(0)
        };
        let look = |(index, label): (usize, &Label)| {
            let text = label.text.as_str();
            let is_stroke =
                text.chars().all(|mark| ('─'..='╿').contains(&mark) || "+|-".contains(mark))
                    && !census.changes[index]
                    && text.chars().count() == 1;
            // Where they are all that there is, and they come and go, they are alive.
            // Where they are absent at first, they draw a route.
            let is_wall = WALLS.contains(&text)
                && !((filled.len() == 1 || census.counts[index] <= 1) && census.changes[index])
                || (is_stroke && census.counts[index] > 3);
            let (kind, piece) = match text {
                _ if is_empty(index) => (Kind::Empty, None),
                _ if is_wall => (Kind::Wall, None),
                "." if census.is_sokoban => (Kind::Goal, None),
                "$" | "*" if census.is_sokoban => (Kind::Box, Some(first_of(["$", "*"]))),
                "@" | "+" if census.is_sokoban => (Kind::Player, Some(first_of(["@", "+"]))),
                _ if DISCS.contains(&text) => (Kind::Disc, Some(index)),
                _ if RINGS.contains(&text) => (Kind::Ring, None),
                _ => (Kind::Piece, Some(index)),
            };
            let swatch = SWATCHES.iter().find(|(marks, _)| {
                !text.is_empty() && marks.contains(text.trim_end_matches('\u{fe0f}'))
            });
            let paint = match (legend.find_color(text).flatten().or(label.color), kind, swatch) {
                (Some(color), ..) => Paint::Own(color),
                (_, Kind::Wall | Kind::Empty, _) => Paint::Wall,
                (_, Kind::Goal, _) => Paint::Usual(0x3ddc84),
                (_, Kind::Box, _) => Paint::Usual(MARKS[4].1),
                (_, Kind::Player, _) => Paint::Usual(MARKS[0].1),
                (.., Some(&(_, rgb))) => Paint::Usual(rgb),
                (_, Kind::Ring, _) => Paint::Usual(0x8d97a8),
                (_, Kind::Disc, _) => Paint::Usual(LIVE),
                _ => match paints.pick(label) {
                    Paint::Ramp(share) if trace.overlay.has_areas() => Paint::Muted(share),
                    Paint::Usual(_) if has_style_marks => Paint::Muted(0.5),
                    paint => paint,
                },
            };
            let is_named = legend.0.iter().any(|rule| rule.label == text && rule.name.is_some());
            // A mark says nothing if it is the only one, or is a mere dot.
            let is_plain = (filled.len() == 1
                && (!text.starts_with(char::is_alphabetic)
                    || ["O", "o", "X", "x", "True", "true"].contains(&text)))
                || (has_trail && text.eq_ignore_ascii_case("x"))
                || is_named
                || swatch.is_some()
                || EMPTY.contains(&text)
                || WALLS.contains(&text)
                || text == "·";
            let shown = if kind == Kind::Piece && !is_plain && !options.hides_labels {
                plain_number(text).replace(is_unfit, "")
            } else {
                String::new()
            };
            Look {
                kind,
                text: shown,
                on_goal: census.is_sokoban
                    && (kind == Kind::Goal || "*+".contains(text) && !text.is_empty()),
                piece: piece.map(|piece| piece as u16),
                paint,
            }
        };
        Self(census.labels.iter().enumerate().map(look).collect())
    }
}

/// Hands out colours so that no two labels share one while there are enough.
struct Paints {
    /// The numbers at the ends of the colors, or their logarithms.
    range: Option<ValueRange>,
    /// Whether all numbers are powers of two, as in 2048, which are spaced evenly.
    is_logarithmic: bool,
    colormap: Option<Colormap>,
    by_text: HashMap<String, u32>,
    is_alone: bool,
}

impl Paints {
    fn new(labels: &[&Label], options: &DrawOptions, has_trail: bool) -> Self {
        let numbers = labels.iter().filter_map(|label| label.parse_number());
        let is_power = |number: f64| number.fract() == 0.0 && (number as u64).is_power_of_two();
        let is_logarithmic = options.range.is_none() && numbers.clone().all(is_power);
        let range = options.range.or(ValueRange::from_values(
            numbers.map(|it| if is_logarithmic { it.log2() } else { it }),
        ));
        let mut texts = Vec::from_iter(
            labels.iter().filter(|it| it.parse_number().is_none()).map(|it| it.text.as_str()),
        );
        texts.retain(|text| !WALLS.contains(text));
        let expected = |text: &str| match text.as_bytes() {
            b"X" | b"x" => Some(if has_trail { TRAIL } else { RED }),
            &[letter] if letter.is_ascii_alphabetic() => {
                Some(LETTER_PAINTS[usize::from(letter.to_ascii_uppercase() - b'A')])
            }
            _ => MARKS.iter().find(|(mark, _)| *mark == text).map(|&(_, rgb)| rgb),
        };
        texts.sort_by_key(|&text| (expected(text).is_none(), text));
        let (mut by_text, mut taken) = (HashMap::new(), HashSet::new());
        for (place, text) in texts.into_iter().enumerate() {
            // Far apart in the list, and so in hue, from one to the next.
            let spare = (0..LETTER_PAINTS.len())
                .map(|turn| LETTER_PAINTS[(2 + 11 * turn) % LETTER_PAINTS.len()]);
            let free = expected(text).into_iter().chain(spare).find(|rgb| !taken.contains(rgb));
            taken.insert(
                *by_text
                    .entry(text.to_owned())
                    .or_insert(free.unwrap_or(LETTER_PAINTS[place % LETTER_PAINTS.len()])),
            );
        }
        Self {
            range,
            is_logarithmic,
            colormap: options.colormap,
            by_text,
            is_alone: labels.len() == 1,
        }
    }

    fn pick(&self, label: &Label) -> Paint {
        match label.parse_number().zip(self.range) {
            _ if self.is_alone => Paint::Usual(LIVE),
            Some((value, range)) => {
                let share = range.get_share(if self.is_logarithmic { value.log2() } else { value });
                let share = (share * BANDS).round() / BANDS;
                self.colormap
                    .map_or(Paint::Ramp(share), |colormap| Paint::Own(colormap.get_color(share)))
            }
            None => Paint::Usual(self.by_text.get(&label.text).copied().unwrap_or(LIVE)),
        }
    }
}
