//! The command line's own definitions, so that a form needs no list of options.

use clap::builder::{Resettable, ValueParser};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction};
use puzzlereel::command::create_definition;
use serde_json::{Map, Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

fn describe_option(option: &Arg) -> Option<Value> {
    let value_name = option.get_value_names().and_then(<[_]>::first).map(ToString::to_string);
    let mut choices = option.get_possible_values();
    // The help then has this subcommand's values as the name.
    if option.is_hide_possible_values_set() {
        choices.retain(|it| value_name.as_ref().is_some_and(|name| name.contains(it.get_name())));
    }
    let takes_value = option.get_action().takes_values();
    let is_repeatable = matches!(option.get_action(), ArgAction::Append);
    let has_choices = takes_value && !is_repeatable;
    Some(json!({
        "name": option.get_long()?,
        "help": option.get_help().map(ToString::to_string),
        "heading": option.get_help_heading(),
        "valueName": value_name,
        "defaultValue": option.get_default_values().first().map(|it| it.to_string_lossy()),
        "choices": Value::from_iter(choices.iter().filter(|_| has_choices).map(|it| it.get_name())),
        "takesValue": takes_value,
        "isRepeatable": is_repeatable,
        "isHidden": option.is_hide_set(),
    }))
}

/// The options of each subcommand, as JSON.
#[wasm_bindgen(js_name = describeOptions)]
pub fn describe_options() -> String {
    let describe_subcommand = |subcommand: &clap::Command| {
        let options = Value::from_iter(subcommand.get_arguments().filter_map(describe_option));
        (subcommand.get_name().to_owned(), options)
    };
    Value::from_iter(create_definition().get_subcommands().map(describe_subcommand)).to_string()
}

/// The positional arguments of `args` and the values of each option by its long name, as JSON.
/// Values are not checked. There is no result for an unknown subcommand or option.
#[wasm_bindgen(js_name = splitOptions)]
pub fn split_options(args: Vec<String>) -> Option<String> {
    let relax_option = |option: Arg| match option.conflicts_with(Resettable::<clap::Id>::Reset) {
        option if option.get_id() == "board" && option.is_positional() => {
            option.allow_hyphen_values(true)
        }
        option if option.get_action().takes_values() => option.value_parser(ValueParser::string()),
        option => option,
    };
    let definition =
        create_definition().find_subcommand(args.first()?)?.clone().mut_args(relax_option);
    let matches = definition.clone().try_get_matches_from(args).ok()?;
    let (mut positionals, mut options) = (Vec::new(), Map::new());
    for option in definition.get_arguments() {
        let id = option.get_id().as_str();
        if matches.value_source(id) != Some(ValueSource::CommandLine) {
            continue;
        }
        let values = matches.get_raw(id)?.filter(|_| option.get_action().takes_values());
        let values = values.map(|value| value.to_string_lossy());
        match option.get_long() {
            Some(name) => drop(options.insert(name.into(), Value::from_iter(values))),
            None => positionals.extend(values),
        }
    }
    Some(json!({"positionals": positionals, "options": options}).to_string())
}
