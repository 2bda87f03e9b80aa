//! Recognizes prose, log records and decoration in one line, without knowing the boards' format.

use std::cell::LazyCell;

use unicode_segmentation::UnicodeSegmentation;

use crate::input::frame::is_rule;
use crate::text::is_unfit;

/// Words that programs print as cell values.
const VALUE_WORDS: [&str; 12] = [
    "None", "True", "False", "true", "false", "null", "nil", "inf", "Inf", "nan", "NaN", "Infinity",
];
/// Only the start of a longer run of letters is examined.
const MAX_WORD_LENGTH: usize = 40;
const MAX_CAPTION_LENGTH: usize = 120;

/// Whether `letters` could be a word of a natural language, unlike `AAB`, `xoxo` or `rnbqk`.
pub(crate) fn is_word(letters: &str) -> bool {
    let characters = letters.chars().take(MAX_WORD_LENGTH);
    let mut pairs = characters.clone().zip(characters.clone().skip(1));
    let mut triples = pairs
        .clone()
        .zip(characters.skip(2))
        .map(|((one, two), three)| [one == two, two == three, one == three]);
    let has_three_distinct = triples.clone().any(|is_equal| is_equal == [false; 3]);
    if !letters.is_ascii() {
        // Chinese and Japanese have no case, and their words are often two characters long.
        let is_uncased = |letter: char| !letter.is_lowercase() && !letter.is_uppercase();
        return has_three_distinct
            || pairs.any(|(one, two)| one != two && is_uncased(one) && is_uncased(two));
    }
    has_three_distinct
        && letters.bytes().any(|letter| b"aeiouy".contains(&letter.to_ascii_lowercase()))
        && !triples.any(|is_equal| is_equal == [true; 3])
        && !VALUE_WORDS.contains(&letters)
}

/// Whether `text` has a word in lower case. Capitals may be the labels of a move, as in `ADR`.
pub(crate) fn has_word(text: &str) -> bool {
    iter_words(text).any(|letters| is_word(letters) && !letters.chars().all(char::is_uppercase))
}

/// The runs of letters in `text`.
pub(crate) fn iter_words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|character: char| !character.is_alphabetic()).filter(|word| !word.is_empty())
}

/// Whether `text` has one of `words`, in any case.
pub(crate) fn has_any_word(text: &str, words: &[&str]) -> bool {
    iter_words(text).any(|word| words.iter().any(|it| it.eq_ignore_ascii_case(word)))
}

/// The byte offset of the first word in `token`.
pub(super) fn find_word(token: &str) -> Option<usize> {
    // Capitals among marks for empty cells are pieces, as in `AOP..Q` or `RROA--`.
    let has_empty_cells = LazyCell::new(|| {
        let has_dashes = token.matches(['-', '_']).count() > 1 && !token.starts_with("---");
        token.trim_end_matches('.').contains(['.', '#']) || is_symbol_run(token) || has_dashes
    });
    let is_pieces = |letters: &str| letters.chars().all(char::is_uppercase) && *has_empty_cells;
    let mut runs = token.split(|character: char| !character.is_alphabetic());
    let word =
        runs.find(|letters| letters.len() >= 3 && is_word(letters) && !is_pieces(letters))?;
    Some(get_offset(token, word))
}

/// Whether `token`, which has no spaces, is a word, `name=3`, `name:`, a time of day or a percentage.
pub(super) fn is_text_token(token: &str) -> bool {
    let is_assignment = token.split_once(['=', ':']).is_some_and(|(name, value)| {
        name.trim_start_matches(['(', '[']).starts_with(char::is_alphabetic)
            && name.chars().all(|it| it.is_alphanumeric() || "_()[".contains(it))
            && value.chars().next().is_none_or(|it| it.is_alphanumeric() || "-+([".contains(it))
    });
    is_assignment
        || find_pattern(token, "00:00").is_some()
        || find_pattern(token, "0%").is_some()
        || find_word(token).is_some()
}

/// A necessary condition for text, which most rows fail. No loop exits early, so that each vectorizes.
pub(super) fn could_have_text(line: &[u8]) -> bool {
    fn has_byte(line: &[u8], is_match: impl Fn(u8) -> bool) -> bool {
        line.iter().fold(false, |found, &byte| found | is_match(byte))
    }
    let has_three_letters = || {
        let triples = line.iter().zip(&line[1..]).zip(line.get(2..).unwrap_or(&[]));
        triples.fold(false, |found, ((one, two), three)| {
            let are_letters =
                one.is_ascii_alphabetic() & two.is_ascii_alphabetic() & three.is_ascii_alphabetic();
            found | (are_letters & (one != two) & (two != three) & (one != three))
        })
    };
    // In UTF-8, symbols and box drawing start with 0xe2, and emoji with 0xf0.
    let is_letter_start = |byte: u8| (byte >= 0xc3) & (byte != 0xe2) & (byte != 0xf0);
    has_byte(line, |byte| is_letter_start(byte) | (byte == b':') | (byte == b'%'))
        || (has_byte(line, |byte| byte.is_ascii_alphabetic())
            && (has_three_letters() || has_byte(line, |byte| (byte == b'=') | (byte == b'?'))))
}

/// Whether `line` has a text token, or is a prompt such as `X? `.
pub(crate) fn has_text(line: &str) -> bool {
    could_have_text(line.as_bytes())
        && (line.split_whitespace().any(is_text_token)
            || line.strip_suffix("? ").is_some_and(|it| it.chars().all(char::is_alphabetic))
            || ["a = 0", "a = -0", "a) = 0"].iter().any(|it| find_pattern(line, it).is_some()))
}

/// The first match of `pattern`, in which `0` matches any digit and `a` any ASCII letter.
pub(super) fn find_pattern(text: &str, pattern: &str) -> Option<usize> {
    let is_match = |(&byte, expected): (&u8, u8)| match expected {
        b'0' => byte.is_ascii_digit(),
        b'a' => byte.is_ascii_alphabetic(),
        _ => byte == expected,
    };
    let mut windows = text.as_bytes().windows(pattern.len());
    windows.position(|window| window.iter().zip(pattern.bytes()).all(is_match))
}

/// Whether `line` is a rule, a banner of one repeated symbol, an arrow or a code fence.
pub(crate) fn is_decoration(line: &str) -> bool {
    let mut symbols = line.chars().filter(|character| !character.is_whitespace());
    let is_arrow_part =
        |it: char| "|/\\'^<>-=vV".contains(it) || ('←'..='⇿').contains(&it) || "▼▽⬇│".contains(it);
    let first = symbols.clone().next().filter(|first| !first.is_alphanumeric());
    is_rule(line)
        || line.starts_with("```")
        || (symbols.clone().all(is_arrow_part) && !line.trim().is_empty())
        || first.is_some_and(|first| symbols.all(|symbol| symbol == first))
}

/// Whether `text` is nothing but ellipses, as pandas and numpy print in place of rows.
pub(crate) fn is_elided_row(text: &str) -> bool {
    let mut tokens = text.split_whitespace().peekable();
    tokens.peek().is_some() && tokens.all(|token| ["..", "..."].contains(&token))
}

/// The character that `text` repeats at least five times, with nothing else.
pub(super) fn find_repeated_character(text: &str) -> Option<char> {
    text.chars().next().filter(|&first| text.len() > 4 && text.chars().all(|it| it == first))
}

pub(super) fn count_graphemes(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { iter_graphemes(text).count() }
}

/// Whether `character` is one of the usual cells, of which no two form one grapheme.
fn is_standalone(character: char) -> bool {
    matches!(character, ' '..='~' | '·' | '←'..='\u{2bff}' | '🌀'..='🏺' | '🐀'..='\u{1faff}')
}

/// The graphemes of `text`. Unicode's rules are slow, so they apply only where they can matter.
pub(super) fn iter_graphemes(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let mut characters = text.chars();
        let first = characters.next()?;
        let is_whole = is_standalone(first) && characters.next().is_none_or(is_standalone);
        let length = if is_whole { first.len_utf8() } else { text.graphemes(true).next()?.len() };
        let grapheme;
        (grapheme, text) = text.split_at(length);
        Some(grapheme)
    })
}

/// The byte offset of `slice`, which must be a part of `text`.
pub(crate) fn get_offset(text: &str, slice: &str) -> usize {
    slice.as_ptr().addr() - text.as_ptr().addr()
}

pub(super) fn is_number(token: &str) -> bool {
    token.contains(|character: char| character.is_ascii_digit()) && token.parse::<f64>().is_ok()
}

/// Whether `token` is several cells without separators, such as `#..#` or `AA.B`, and no one label.
pub(super) fn is_symbol_run(token: &str) -> bool {
    let is_symbol =
        |character: &char| !character.is_alphanumeric() && !"-+<>()[]* ".contains(*character);
    let symbol_count = token.chars().filter(is_symbol).count();
    let is_uniform = token.chars().all(|character| token.starts_with(character));
    token.len() >= 3
        && token.graphemes(true).nth(2).is_some()
        && symbol_count >= 2
        && !(is_uniform && token.chars().count() <= 4)
        && !is_number(token)
}

/// Whether `text` marks the exit of a Rush Hour board.
pub(super) fn is_exit_mark(text: &str) -> bool {
    let is_arrow_part = |character: char| "<>-=←→⇒⇐ ".contains(character);
    let name = text.trim_matches(is_arrow_part);
    ["K", "exit", "Exit", "EXIT"].contains(&name)
        || (name.is_empty() && text.contains(['<', '>', '←', '→', '⇒', '⇐']))
}

/// `text` on one line, and shortened to fit under a board.
pub(crate) fn format_caption(text: &str) -> String {
    let words = text.split(|character: char| character.is_whitespace() || is_unfit(character));
    let mut caption = String::with_capacity(text.len().min(MAX_CAPTION_LENGTH));
    for word in words.filter(|word| !word.is_empty()).take(MAX_CAPTION_LENGTH) {
        caption.extend((!caption.is_empty()).then_some(' '));
        caption += word;
    }
    if let Some((end, _)) = caption.char_indices().nth(MAX_CAPTION_LENGTH) {
        caption.replace_range(end.., "…");
    }
    caption
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn graphemes_agree_with_the_unicode_rules() {
        for character in (' '..='\u{1ffff}').filter(|&it| is_standalone(it)) {
            let text =
                format!("a{character}{character}\u{fe0f}{character}\u{200d}🔥🇫🇷🇫🇷👍🏽{character}");
            assert!(iter_graphemes(&text).eq(text.graphemes(true)), "{character:?}");
        }
    }

    #[test]
    fn prose_is_text_and_rows_are_not() {
        for line in
            ["Step 1", "MOVE UP", "g=0 h=3", "f = 3", "12:30 1 2", "40% 1", "初始状态", "Шаг 1"]
        {
            assert!(has_text(line), "{line}");
        }
        for line in ["1 2 3", "AAB..O", "rnbqkbnr", "None True", "x o x", "#o==#", "曹曹", "█· █"]
        {
            assert!(!has_text(line), "{line}");
        }
    }
}
