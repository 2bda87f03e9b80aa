//! Recognizes what loggers and progress bars add to a program's output.

use super::text::{find_pattern, get_offset};

const LOG_LEVELS: [&str; 8] =
    ["DEBUG", "INFO", "WARNING", "WARN", "ERROR", "CRITICAL", "TRACE", "FATAL"];
const TIME_PATTERNS: [&str; 3] = ["00:00:00", "0000-00-00", "0000/00/00"];
/// A logger's prefix has at most this many tokens.
const MAX_PREFIX_TOKEN_COUNT: usize = 12;

/// The offset of a record of Python's `logging`: `LEVEL:name:`, or its default timestamp.
pub(super) fn find_log_record(text: &str) -> Option<usize> {
    let mut colons = memchr::memchr_iter(b':', text.as_bytes());
    let (first, _) = colons.next().zip(colons.next())?;
    let has_name = text[first + 1..].starts_with(|it: char| it.is_alphabetic() || it == '_');
    let level = LOG_LEVELS.iter().find(|&level| has_name && text[..first].ends_with(level));
    let timestamp_start = first.checked_sub("0000-00-00 00".len()).filter(|&start| {
        text.get(start..)
            .is_some_and(|rest| find_pattern(rest, "0000-00-00 00:00:00,000") == Some(0))
    });
    level.map(|level| first - level.len()).or(timestamp_start)
}

/// The length of a logger's prefix, such as `INFO:root:` or `2027-01-09 12:00:01 - solver - INFO - `.
#[inline]
pub(super) fn measure_log_prefix(text: &str) -> Option<usize> {
    let could_be_prefix = match *text.as_bytes().first()? {
        b'0'..=b'9' => matches!(text.as_bytes().get(2..5)?, [b':', ..] | [_, _, b'-' | b'/']),
        b'[' => {
            text[1..].starts_with(|it: char| it.is_ascii_alphabetic())
                || text.bytes().take(16).any(|it| it == b':')
        }
        _ => LOG_LEVELS.iter().any(|level| text.starts_with(level) && text.len() > level.len()),
    };
    could_be_prefix.then(|| scan_log_prefix(text))?
}

/// What a token of a logger's prefix is.
#[derive(Clone, Copy, PartialEq)]
enum PrefixToken {
    Level,
    Time,
    /// A thread, a logger or a source location.
    Name,
    Connector,
}

fn is_connector(token: &str) -> bool {
    ["-", "|", ":", "--"].contains(&token)
}

fn classify_token(token: &str, next: &str, follows_level: bool) -> Option<PrefixToken> {
    let content = token.trim_matches(['[', ']', ':']);
    let is_level = |level: &&str| {
        *level == content || (token.starts_with('[') && level.eq_ignore_ascii_case(content))
    };
    let is_identifier = content.starts_with(|it: char| it.is_alphabetic() || it == '_')
        && content.len() > 2
        && !content.contains([',', '|', ';', '\t']);
    let is_thread =
        token.starts_with('[') && token.ends_with(']') && !content.contains(char::is_uppercase);
    // After the level, a plain word before a dash may be the start of the message.
    let is_linked = is_connector(next) && (!follows_level || content.contains(['.', ':', '_']));
    if LOG_LEVELS.iter().any(is_level) {
        Some(PrefixToken::Level)
    } else if TIME_PATTERNS.iter().any(|it| find_pattern(token, it).is_some()) {
        Some(PrefixToken::Time)
    } else if is_identifier && (is_thread || is_linked || LOG_LEVELS.contains(&next)) {
        Some(PrefixToken::Name)
    } else {
        is_connector(token).then_some(PrefixToken::Connector)
    }
}

fn scan_log_prefix(text: &str) -> Option<usize> {
    if text.starts_with(char::is_alphabetic) && find_log_record(text) == Some(0) {
        return Some(text.len() - text.splitn(3, ':').last()?.len());
    }
    let mut tokens =
        text.split(' ').filter(|token| !token.is_empty()).take(MAX_PREFIX_TOKEN_COUNT).peekable();
    let (mut last_token, mut has_connector, mut has_level) = (None, false, false);
    while let Some(token) = tokens.next() {
        let next = tokens.peek().copied().unwrap_or("");
        let mut is_last = false;
        match classify_token(token, next, has_level) {
            Some(PrefixToken::Level) => has_level = true,
            Some(PrefixToken::Time) => {}
            Some(PrefixToken::Name) if last_token.is_some() => {
                has_connector |= has_level && !token.starts_with('[')
            }
            // After the level, a connector belongs to the prefix only if an earlier one did.
            Some(PrefixToken::Connector) if has_level && has_connector => {
                is_last = !next.contains(".py") && !next.contains("__");
            }
            Some(PrefixToken::Connector) if last_token.is_some() && !has_level => {
                // Without a level, only the time and a dash are certain to be the logger's.
                is_last = !LOG_LEVELS.iter().any(|level| text.contains(level));
                // Go's `log`, whose dates have slashes, prints no dash.
                if is_last && (token != "-" || text.as_bytes()[4] == b'/') {
                    break;
                }
                has_connector = true;
            }
            _ => break,
        }
        last_token = Some(token);
        if is_last {
            break;
        }
    }
    last_token.map(|token| (get_offset(text, token) + token.len() + 1).min(text.len()))
}

/// The end of a tqdm bar, such as `40%|##  | 2/5 [00:00<00:01, 9.80it/s]`, at the start of `text`.
pub(super) fn find_progress_bar_end(text: &str) -> Option<usize> {
    let timer = find_pattern(text, "[00:00").or_else(|| find_pattern(text, "[0:00:00"))?;
    let end = timer + text[timer..].find(']')? + 1;
    (text[timer..end].contains("/s") || text[timer..end].contains("s/")).then_some(end)
}

pub(super) fn is_progress_bar(text: &str) -> bool {
    text.contains(['%', '[']) && (text.contains("%|") || find_progress_bar_end(text).is_some())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_prefix_ends_where_the_message_starts() {
        for prefix in [
            "INFO:root:",
            "[INFO] ",
            "DEBUG: ",
            "2027/01/09 12:00:01 ",
            "2027-01-09 12:00:01,250 INFO ",
            "2027-01-09 12:00:01,250 - solver - INFO - ",
            "12:00:01.250 [main] INFO  com.example.Solver - ",
            "2027-01-09 12:00:01.250 | INFO     | __main__:run:7 - ",
        ] {
            for message in ["- - Q", "| 1 | 2 |", "Step 1:", ""] {
                let length = measure_log_prefix(&format!("{prefix}{message}"));
                assert_eq!(length, Some(prefix.len()), "{prefix}{message}");
            }
        }
        assert_eq!(["[1, 2]", "12 34", "[Step 1]"].map(measure_log_prefix), [None; 3]);
    }
}
