//! Groups a sample's lines into families: runs of similar lines without prose.

use hashbrown::{HashMap, HashSet};

use super::coordinates::is_counting_line;
use super::embedded::find_longest_body;
use super::examples::Examples;
use super::fields::count_fields;
use super::prose::ProseDetector;
use crate::input::commonest;
use crate::input::frame::{is_bar, is_rule};
use crate::trace::parse::literal::LiteralFormat;
use crate::trace::parse::terminal::Line;
use crate::trace::parse::text::{find_repeated_character, has_text};

const MAX_FAMILY_COUNT: usize = 3;
/// Inference reads this much of a family, but always the minimum number of lines.
const MAX_EXAMPLE_BYTES: usize = 24_000;
const MAX_EXAMPLE_LINE_COUNT: usize = 600;
const MIN_EXAMPLE_LINE_COUNT: usize = 24;
/// An alphabet is collected from the start of each line.
const MAX_ALPHABET_LINE_LENGTH: usize = 400;
/// A prefix recurs within this many lines.
const PREFIX_SEARCH_DISTANCE: usize = 6;

pub(in crate::trace::parse) struct Family<'a> {
    /// Its first lines.
    pub examples: Examples<'a>,
    /// The numbers of all its lines, in order.
    pub line_numbers: Vec<usize>,
}

/// A property that the rows of one board share.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Feature {
    Length(usize),
    DelimiterCount(usize),
    FieldCount(usize),
}

/// A line that could be a row.
struct DataLine<'a> {
    line_number: usize,
    text: &'a str,
    features: [Option<Feature>; 3],
}

impl<'a> DataLine<'a> {
    fn new(line_number: usize, text: &'a str) -> Self {
        let delimiter_count = text.matches(|it| is_bar(it) || it == ',' || it == '\t').count();
        let (length, field_count) = (text.chars().count(), count_fields(text));
        let features = [
            (length > 1).then_some(Feature::Length(length)),
            (delimiter_count > 0).then_some(Feature::DelimiterCount(delimiter_count)),
            (field_count > 1).then_some(Feature::FieldCount(field_count)),
        ];
        Self { line_number, text, features }
    }

    /// Every line has the feature `None`.
    fn has_feature(&self, feature: Option<Feature>) -> bool {
        feature.is_none() || self.features.contains(&feature)
    }
}

type Run<'a> = Vec<DataLine<'a>>;

/// The families of `sample`, the largest first. Rows that always have text beside them form further
/// families.
pub(in crate::trace::parse) fn list_families<'a>(
    sample: &'a [Line],
    prose: &ProseDetector,
) -> Vec<Family<'a>> {
    let has_drawn_walls = has_irregular_rules(sample);
    let is_prose =
        |index: usize| prose.is_prose(&sample[index].text) && !is_letter_row(sample, index);
    let is_prose: Vec<bool> = (0..sample.len()).map(is_prose).collect();
    let drawn_lines = sample.iter().zip(&is_prose).filter(|it| !it.1).map(|it| it.0.text.as_str());
    let alphabet = collect_alphabet(
        drawn_lines.filter(|text| find_repeated_character(text).is_none()),
        MAX_EXAMPLE_LINE_COUNT,
    );
    let is_skipped = |index: usize| {
        let Line { text, starts_frame, .. } = &sample[index];
        let is_empty_row = sample[index].is_blank() && text.len() > 1 && !starts_frame;
        is_empty_row || is_banner(sample, index, &alphabet) || (is_rule(text) && !has_drawn_walls)
    };
    let is_skipped: Vec<bool> = (0..sample.len()).map(is_skipped).collect();

    let whole_lines = collect_runs(sample, &is_skipped, |index| {
        (!is_prose[index]).then_some(&sample[index].text)
    });
    let bodies = collect_runs(sample, &is_skipped, |index| {
        is_prose[index].then(|| find_body(sample, index, prose))?
    });
    let mut families = Vec::new();
    for mut runs in [whole_lines, bodies] {
        for family in std::iter::from_fn(|| extract_family(&mut runs)).take(MAX_FAMILY_COUNT) {
            let line_numbers = family.iter().flatten().map(|line| line.line_number).collect();
            let examples = Examples { runs: select_examples(family), has_drawn_walls, sample };
            families.push(Family { examples, line_numbers });
        }
    }
    families
}

/// The runs of adjacent lines for which `get_text` gives a possible row.
fn collect_runs<'a>(
    sample: &'a [Line],
    is_skipped: &[bool],
    get_text: impl Fn(usize) -> Option<&'a str>,
) -> Vec<Run<'a>> {
    let (mut runs, mut run) = (Vec::new(), Run::new());
    for (index, line) in sample.iter().enumerate().filter(|&(index, _)| !is_skipped[index]) {
        let is_excluded = || {
            line.is_blank()
                || is_arrow_part(&line.text)
                || LiteralFormat::has_nested_list(&line.text)
        };
        let text = if is_excluded() { None } else { get_text(index) };
        if (line.starts_frame || text.is_none()) && !run.is_empty() {
            runs.push(std::mem::take(&mut run));
        }
        run.extend(text.map(|text| DataLine::new(line.number, text)));
    }
    runs.extend((!run.is_empty()).then_some(run));
    runs
}

/// The possible row in a line of prose. Unlike other prose, a prefix repeats on nearby lines.
fn find_body<'a>(sample: &'a [Line], index: usize, prose: &ProseDetector) -> Option<&'a str> {
    let text = sample[index].text.as_str();
    let body = find_longest_body(text, prose)?;
    let get_first_word = |index: usize| {
        sample.get(index)?.text.split(|it: char| !it.is_alphabetic()).find(|it| !it.is_empty())
    };
    let mut nearby = index.saturating_sub(PREFIX_SEARCH_DISTANCE)..=index + PREFIX_SEARCH_DISTANCE;
    let has_prefix =
        nearby.any(|other| other != index && get_first_word(other) == get_first_word(index));
    (has_prefix || text.trim_start().starts_with(body.trim_start())).then_some(body)
}

/// Removes and returns the runs with the feature that most neighboring lines share.
fn extract_family<'a>(runs: &mut Vec<Run<'a>>) -> Option<Vec<Run<'a>>> {
    let mut weights: HashMap<Option<Feature>, usize> = HashMap::new();
    let lines = runs.iter().flatten();
    for (line, next) in lines.clone().zip(lines.skip(1)) {
        for feature in line.features.into_iter().filter(|&it| it.is_some() && next.has_feature(it))
        {
            *weights.entry(feature).or_default() += line.text.len();
        }
    }
    let feature = weights.into_iter().max_by_key(|&(it, weight)| (weight, it)).and_then(|it| it.0);

    // A list of moves may have as many fields as the rows, but has other punctuation.
    let is_move = |text: &str| (text.contains(", ") && text.contains('(')) || text.contains("->");
    let has_moves = |run: &Run| {
        let members = run.iter().filter(|line| line.has_feature(feature));
        commonest(members.take(MIN_EXAMPLE_LINE_COUNT).map(|line| is_move(line.text)))
    };
    let usual = commonest(runs.iter().flat_map(|run| vec![has_moves(run); run.len()]).flatten())?;
    let mut family: Vec<Run> = runs.extract_if(.., |run| has_moves(run) == Some(usual)).collect();
    for run in &mut family {
        let strays = remove_stray_lines(run, feature);
        runs.extend((strays.len() > 1).then_some(strays));
    }
    family.retain(|run| !run.is_empty());
    Some(family)
}

/// Removes and returns the lines of `run` that only touch a board, such as a size or a score.
fn remove_stray_lines<'a>(run: &mut Run<'a>, feature: Option<Feature>) -> Run<'a> {
    let edges = [&run[0], &run[run.len() - 1]];
    // Beside rows without spaces, one line with spaces is a caption, however long it is.
    let has_space = |line: &DataLine| line.text.trim().contains(' ');
    let has_caption = run.len() > 2
        && edges.iter().any(|line| has_space(line) && line.text.starts_with(char::is_alphanumeric))
        && run.iter().filter(|line| has_space(line)).count() == 1;
    if !has_caption && run.iter().all(|line| line.has_feature(feature)) {
        return Vec::new();
    }
    let members = run.iter().filter(|line| line.has_feature(feature)).map(|line| line.text);
    let alphabet = collect_alphabet(members.clone(), MIN_EXAMPLE_LINE_COUNT);
    let has_frame =
        members.clone().next().is_some() && members.clone().all(|it| it.starts_with(is_bar));
    let row_length = commonest(members.map(str::len)).unwrap_or(0);
    let edge_numbers = edges.map(|line| line.line_number);
    let is_unlike = |&DataLine { line_number, text, .. }: &DataLine| {
        let visible = text.chars().filter(|character| !character.is_whitespace());
        let foreign = visible.clone().filter(|it| !alphabet.contains(it) && !it.is_ascii_digit());
        let tolerance =
            if edge_numbers.contains(&line_number) { 0 } else { visible.clone().count() / 2 };
        // The row with the red car may have letters of its own, and an exit mark.
        let resembles_row = text.len().abs_diff(row_length) <= 2
            && visible.clone().any(|it| alphabet.contains(&it));
        let is_short_number =
            2 * text.len() <= row_length && text.starts_with(char::is_alphanumeric);
        let lacks_frame = has_frame
            && !text.contains(is_bar)
            && text.contains(char::is_alphanumeric)
            && !is_counting_line(text);
        is_short_number || lacks_frame || (foreign.count() > tolerance && !resembles_row)
    };
    let is_stray = |line: &mut DataLine| {
        (has_caption && has_space(line)) || (!line.has_feature(feature) && is_unlike(line))
    };
    run.extract_if(.., is_stray).collect()
}

/// The first lines of `family`. A single line counts if single lines are the rule, as in
/// double-spaced boards, or if it has only the characters of the longer runs.
fn select_examples<'a>(family: Vec<Run<'a>>) -> Vec<Vec<&'a str>> {
    let to_texts = |run: Run<'a>| run.iter().map(|line| line.text).collect::<Vec<_>>();
    let (singles, mut runs): (Vec<_>, Vec<_>) =
        family.into_iter().map(to_texts).partition(|run| run.len() == 1);
    if singles.len() > runs.iter().map(Vec::len).sum() {
        runs = vec![singles.concat()];
    } else {
        let alphabet = collect_alphabet(runs.iter().flatten().copied(), MIN_EXAMPLE_LINE_COUNT);
        runs.extend(
            singles.into_iter().filter(|run| run[0].chars().all(|it| alphabet.contains(&it))),
        );
    }
    let (mut byte_count, mut line_count) = (0, 0);
    for run in &mut runs {
        run.retain(|text| {
            (byte_count, line_count) = (byte_count + text.len(), line_count + 1);
            let has_room = byte_count <= MAX_EXAMPLE_BYTES && line_count <= MAX_EXAMPLE_LINE_COUNT;
            has_room || line_count <= MIN_EXAMPLE_LINE_COUNT
        });
    }
    runs.retain(|run| !run.is_empty());
    runs
}

fn collect_alphabet<'a>(lines: impl Iterator<Item = &'a str>, line_count: usize) -> HashSet<char> {
    let lines = lines.take(line_count);
    lines.flat_map(|text| text.chars().take(MAX_ALPHABET_LINE_LENGTH)).collect()
}

/// Whether the line at `index` is a row of letters that happens to spell a word, as `abcd` does.
fn is_letter_row(sample: &[Line], index: usize) -> bool {
    let text = sample[index].text.trim();
    let get_alike = |index: usize| {
        let other = Some(&sample.get(index)?.text).filter(|it| !it.ends_with("? "))?.trim();
        let is_alike = other.chars().count() == text.chars().count();
        (is_alike && !other.contains([' ', '\t', ':', '='])).then_some(other)
    };
    let shares_letters = |other: &str| {
        let letters = text.chars().take(MAX_ALPHABET_LINE_LENGTH);
        2 * letters.clone().filter(|&it| other.contains(it)).count() >= letters.count()
    };
    match [index.wrapping_sub(1), index, index + 1].map(get_alike) {
        [Some(_), Some(_), Some(_)] => true,
        [Some(other), Some(_), None] | [None, Some(_), Some(other)] => {
            has_text(other) || shares_letters(other)
        }
        _ => false,
    }
}

/// Whether the line at `index` repeats one symbol, and could not be made of the cells around it.
fn is_banner(sample: &[Line], index: usize, alphabet: &HashSet<char>) -> bool {
    let line = &sample[index];
    let is_symbol = |it: &char| !it.is_alphanumeric() && *it != ' ' && !line.has_styles();
    let is_spaced_row = |other: usize| {
        let other = sample.get(other).filter(|other| other.text.contains([' ', '\t', ',']));
        other.is_some_and(|other| other.text.chars().count() != line.text.chars().count())
    };
    find_repeated_character(&line.text).filter(is_symbol).is_some_and(|symbol| {
        (!alphabet.is_empty() && !alphabet.contains(&symbol))
            || (symbol == '*' && (is_spaced_row(index.wrapping_sub(1)) || is_spaced_row(index + 1)))
    })
}

/// Whether `text` is a line of a downward arrow between boards.
fn is_arrow_part(text: &str) -> bool {
    let text = text.trim();
    text.len() <= 12
        && (1..=4).contains(&text.chars().count())
        && text.chars().all(|it| "|│/\\'vV▼↓⬇".contains(it))
}

/// A frame's rules are symmetric, apart from one with an exit. The walls of a maze are not.
fn has_irregular_rules(sample: &[Line]) -> bool {
    // `+--+  +` has too few strokes for a rule, unless it is doubled.
    let is_wall = |text: &&str| {
        !text.starts_with(is_bar)
            && (is_rule(text) || (text.contains('+') && is_rule(&text.repeat(2))))
    };
    let get_pattern = |text: &str| -> Vec<_> {
        text.chars().map(|it| (it == ' ', "-=_~─━═–—".contains(it))).collect()
    };
    let patterns = sample.iter().map(|line| line.text.trim()).filter(is_wall).map(get_pattern);
    let asymmetric: HashSet<_> = patterns.filter(|it| !it.iter().eq(it.iter().rev())).collect();
    let usual_length = commonest(asymmetric.iter().map(Vec::len));
    asymmetric.iter().filter(|pattern| Some(pattern.len()) == usual_length).count() >= 2
}
