//! Turns `--type` and `--output` into outputs, and refuses an option that suits none of them.

use std::path::{Path, PathBuf};

use crate::error::{ensure, invalid};
use crate::output::{Feature, Part};
use crate::{Error, Format, Options, Output, Result};

use super::arguments::{Beside, CommonArguments, OutputArguments, OutputType};
use super::host::{SharedHost, Stream};
use super::printer::{describe_destination, is_viewable};
use super::request::{OptionRequirement, Request};

pub struct Outputs {
    /// What goes into the output directory.
    pub directory_format: Option<Format>,
    /// The files of `--output`.
    pub named: Vec<Output>,
}

impl Outputs {
    pub fn select_outputs(arguments: &OutputArguments, request: &Request) -> Result<Self> {
        let is_stdout = |path: &Path| {
            ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].map(Path::new).contains(&path)
        };
        let to_stdout = arguments.output.iter().any(|path| is_stdout(path));
        let has_single_image = !request.is_batch || arguments.sheet;
        let default_format =
            if arguments.sheet && !request.is_sheet_animated { Format::Png } else { Format::Gif };
        let default_format = if arguments.play { Format::Html } else { default_format };
        let has_default_file = !arguments.json && !request.is_explained;
        let default_format = (arguments.play
            || has_single_image && (to_stdout || has_default_file))
            .then_some(default_format);
        let typed = arguments.output_type.map_or(default_format, OutputType::get_format);
        let mut named = Vec::new();
        for path in &arguments.output {
            let mut output =
                if is_stdout(path) { typed.map(Output::stdout) } else { Some(Output::file(path)?) };
            // Both are .svg files, so the type tells which is meant, unless another name does.
            let is_animated_svg =
                |path: &PathBuf| Format::from_path(path).is_ok_and(|it| it == Format::AnimSvg);
            if typed == Some(Format::AnimSvg)
                && !to_stdout
                && !arguments.output.iter().any(is_animated_svg)
            {
                output
                    .iter_mut()
                    .filter(|it| it.format == Format::Svg)
                    .for_each(|it| it.format = Format::AnimSvg);
            }
            if !has_single_image
                && output.as_ref().is_none_or(|output| output.format != Format::Csv)
            {
                return Err(Error::Input(format!(
                    "for a range or a list, -o takes only a .csv file, not {}; use -t TYPE and --out-dir for a file each, or --sheet for one of all",
                    path.display()
                )));
            }
            named.extend(output.filter(|output| !named.contains(output)));
        }
        // A type that was asked for is written to the output directory too, unless a named file has its extension.
        let find_format =
            |path: &Path| Format::from_path(&Path::new("a").with_extension(path.extension()?)).ok();
        let has_named_file = |format: &Format| {
            let expected = find_format(&Path::new("a").with_extension(format.file_suffix()));
            to_stdout || arguments.output.iter().any(|path| find_format(path) == expected)
        };
        let is_requested = |format: &Format| {
            // A batch's table is no sheet.
            let has_only_tables =
                request.is_batch && named.iter().all(|it: &Output| it.format == Format::Csv);
            arguments.output.is_empty()
                || (arguments.sheet && has_only_tables)
                || (arguments.output_type.is_some() && !has_named_file(format))
        };
        Ok(Self { directory_format: typed.filter(is_requested), named })
    }
}

fn list_common_requirements(common: &CommonArguments, has_speed: bool) -> Vec<OptionRequirement> {
    let is_transparent = common.background.is_some_and(|color| !color.is_opaque());
    let requirements = [
        ("--size", common.size.is_some(), Feature::Picture),
        ("--theme", common.theme.is_some(), Feature::Picture),
        ("--background", common.background.is_some(), Feature::Picture),
        ("--accent", common.accent.is_some(), Feature::Picture),
        ("--note", !common.note.is_empty(), Feature::Picture),
        ("--pause", !common.pause.is_empty(), Feature::Time),
        ("--title", common.title.is_some(), Feature::Picture),
        ("--font", common.font.is_some(), Feature::Picture),
        ("--bare", common.bare, Feature::Picture),
        ("--hide", !common.hide.is_empty(), Feature::Picture),
        // A page has no frames, but --speed counts in them.
        ("--fps", common.fps.is_some(), if has_speed { Feature::Time } else { Feature::Frames }),
        ("--speed", has_speed, Feature::Time),
        ("--duration", common.duration.is_some(), Feature::Time),
        ("--hold", common.hold.is_some(), Feature::Time),
        ("--no-loop", common.no_loop, Feature::Time),
        ("--background transparent", is_transparent, Feature::Alpha),
        ("--step", common.step.is_some(), Feature::Step),
        ("--poster", common.poster, Feature::Frames),
        ("--max-size", common.max_size.is_some(), Feature::SizeCap),
    ];
    requirements
        .map(|(option, is_given, feature)| OptionRequirement { option, is_given, feature })
        .into()
}

/// The error for an `option` that has no effect on `outputs`, with the files that it `suits`.
fn report_unsuited_option(
    option: &str,
    outputs: &[Output],
    suits: &dyn Fn(Format) -> bool,
) -> Error {
    let describe_output = |output: &Output| match output.format {
        Format::Gif => format!("{}, an animation", describe_destination(output)),
        _ => describe_destination(output),
    };
    let written = Vec::from_iter(outputs.iter().map(describe_output)).join("; ");
    let written = if outputs.is_empty() { "no file is written" } else { &written };
    let formats = Format::ALL
        .iter()
        .filter(|&&it| suits(it) && it.name().is_some() && it != Format::StillGif);
    let suffixes =
        Vec::from_iter(formats.map(|&it| if it == Format::Gif { "gif" } else { it.file_suffix() }));
    invalid!(
        "{option} suits none of the outputs ({written}); omit it, or pass -o with a file that ends in .{}",
        suffixes.join(", .")
    )
}

/// Finds all that would stop the outputs, or that they would pass over.
pub fn check_outputs(
    host: &SharedHost,
    outputs: &[Output],
    arguments: &OutputArguments,
    common: &CommonArguments,
    request: &Request,
    opens_browser: bool,
    options: &Options,
) -> Result<()> {
    let require_output = |option: &str, suits: &dyn Fn(Format) -> bool| {
        if outputs.iter().any(|output| suits(output.format)) {
            return Ok(());
        }
        if host.is_dry_run() {
            host.report_unsuited_option(option);
            return Ok(());
        }
        Err(report_unsuited_option(option, outputs, suits))
    };
    ensure!(
        common.note.is_empty() || !(common.bare || common.hide.contains(&Part::Caption)),
        "--note is shown as a caption; omit --bare and --hide caption, or use --pause"
    );
    if let Some(beside) = arguments.beside.filter(|beside| !request.side_panels.contains(beside)) {
        return Err(Error::Input(match beside {
            Beside::Plot => "--beside plot is for knight".into(),
            Beside::Map | Beside::Search => {
                "--beside map and search are for rush-hour and laby-box".into()
            }
        }));
    }
    if arguments.sheet
        && !request.is_batch
        && common.step.is_some()
        && !outputs.iter().any(|it| it.format == Format::Html)
    {
        return Err(Error::Input(
            "--sheet shows every step; omit --step, or select steps with --from and --to".into(),
        ));
    }
    if arguments.play && !request.is_playable {
        return Err(Error::Input("--play is for rush-hour, laby-box and compass".into()));
    }
    if arguments.play {
        require_output("--play", &|format| format == Format::Html)?;
    }
    let mut requirements = list_common_requirements(common, request.speed.is_some());
    requirements.extend([
        OptionRequirement::new(
            "--sheet",
            arguments.sheet,
            if request.is_batch { Feature::Picture } else { Feature::Still },
        ),
        OptionRequirement::new(
            "--beside plot",
            arguments.beside == Some(Beside::Plot),
            Feature::Picture,
        ),
    ]);
    for requirement in
        requirements.iter().chain(&request.requirements).filter(|requirement| requirement.is_given)
    {
        require_output(requirement.option, &|format| format.has(requirement.feature))?;
    }
    for (option, _) in
        [("--from", common.from), ("--to", common.to)].iter().filter(|(_, step)| step.is_some())
    {
        let is_sheet_of_steps = arguments.sheet && !request.is_batch;
        require_output(option, &|format| {
            format.has(Feature::Time) || (is_sheet_of_steps && format.has(Feature::Still))
        })?;
    }
    if let Some(fps) = common.fps {
        let max_fps = Format::Gif.max_fps();
        ensure!(
            outputs.iter().any(|it| it.format.has(Feature::Time) && fps <= it.format.max_fps()),
            "--fps {fps} is too high for a GIF, which shows at most {max_fps} frames a second; lower it, or pass -t mp4"
        );
    }
    if common.title.is_some() && common.bare {
        require_output("--title with --bare", &|format| format == Format::Html)?;
    }
    if opens_browser && !outputs.iter().any(is_viewable) {
        return Err(Error::Input(
            "--open needs an image, an animation or an HTML file; pass -t html, or omit --open"
                .into(),
        ));
    }
    for output in outputs {
        if output.path.is_none()
            && !output.format.has(Feature::Text)
            && host.is_terminal(Stream::Output)
        {
            return Err(Error::Input(
                "-o - would send a binary file to the terminal; redirect it, or name a file".into(),
            ));
        }
        common.title.iter().try_for_each(|title| output.check_title(title, options))?;
        output.check_options(options)?;
        host.get_storage().check_output(output, options)?;
    }
    Ok(())
}
