//! Errors in the terms of the command line.

use std::ops::Range;
use std::sync::LazyLock;

use crate::{Error, Setting};

/// What starts a further remedy in a message.
const CLAUSE_SEPARATORS: [&str; 3] = [", or ", "; ", "\n"];

/// The error's message, with the relevant options at the end of its first line. It suggests only
/// options that `subcommand` has, since the library's errors serve several subcommands.
pub(super) fn describe_error(error: &Error, subcommand: &str) -> String {
    static OPTIONS: LazyLock<Vec<(String, String)>> = LazyLock::new(list_options);
    let is_available = |flag: &str| OPTIONS.iter().any(|it| it.0 == subcommand && it.1 == flag);
    let mut message = error.to_string();
    for (_, flag) in OPTIONS.iter().filter(|(_, flag)| !is_available(flag)) {
        while let Some(clause) = find_remedy(&message, flag) {
            message.replace_range(clause, "");
        }
    }
    let mut flags = Vec::from_iter(error.settings().iter().map(|&setting| get_flag(setting)));
    flags.retain(|flag| is_available(flag));
    if flags.iter().any(|flag| !message.contains(flag)) {
        let end = message.find('\n').unwrap_or(message.len());
        message.insert_str(end, &format!(" (see {})", flags.join(", ")));
    }
    message
}

/// The name of each subcommand, with each option that its help lists.
fn list_options() -> Vec<(String, String)> {
    let list_own = |subcommand: &clap::Command| {
        let names = subcommand
            .get_arguments()
            .filter(|it| !it.is_hide_set())
            .filter_map(|it| it.get_long());
        Vec::from_iter(names.map(|name| (subcommand.get_name().into(), format!("--{name}"))))
    };
    super::create_definition().get_subcommands().flat_map(list_own).collect()
}

/// The last clause of `message` that names `flag`, unless that is the first, which gives the cause.
fn find_remedy(message: &str, flag: &str) -> Option<Range<usize>> {
    let is_whole_word = |&(index, _): &(usize, &str)| {
        !message[index + flag.len()..].starts_with(|it: char| it == '-' || it.is_alphanumeric())
    };
    let (index, _) = message.rmatch_indices(flag).find(is_whole_word)?;
    let start = CLAUSE_SEPARATORS.iter().filter_map(|it| message[..index].rfind(it)).max()?;
    let length = CLAUSE_SEPARATORS.iter().filter_map(|it| message[index..].find(it)).min();
    Some(start..length.map_or(message.len(), |length| index + length))
}

fn get_flag(setting: Setting) -> &'static str {
    match setting {
        Setting::Size => "--size",
        Setting::Fps => "--fps",
        Setting::Duration => "--duration",
        Setting::Hold => "--hold",
        Setting::Speed => "--speed",
        Setting::Step => "--step",
        Setting::From => "--from",
        Setting::To => "--to",
        Setting::MaxSize => "--max-size",
        Setting::Font => "--font",
        Setting::Ffmpeg => "--ffmpeg",
        Setting::OutDir => "--out-dir",
        Setting::TimeLimit => "--time-limit",
        Setting::MemoryLimit => "--memory-limit",
        Setting::Start => "--start",
        Setting::MaxSteps => "--max-steps",
        Setting::Red => "--red",
        Setting::Exit => "--exit",
        Setting::BoardSize => "--board-size",
        Setting::Walls => "--walls",
        Setting::Replay => "--replay",
        Setting::Shape => "--shape",
        Setting::Skip => "--skip",
        Setting::Motion => "--motion",
        Setting::Board => "--board",
        Setting::Target => "--target",
        Setting::Pins => "--pins",
        Setting::Sheet => "--sheet",
        Setting::Beside => "--beside",
        Setting::Play => "--play",
        Setting::Escapes => "--escapes",
        Setting::Camera => "--camera",
        Setting::Layout => "--layout",
        Setting::Moves => "--moves",
        Setting::Pause => "--pause",
        Setting::Note => "--note",
    }
}
