//! The options that every puzzle takes.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::host::SharedHost;
use crate::error::ensure;
use crate::output::{Bytes, Note, Part, Pause, Size, Step, Timing};
use crate::scene::Color;
use crate::{Error, Font, Format, Options, Result, Theme};
use clap::builder::{PossibleValue, RangedU64ValueParser};
use clap::{Arg, Args, ValueEnum};

const DEFAULT_OUTPUT_DIRECTORY: &str = "out";

/// What `--type` writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputType {
    File(Format),
    Screen,
    Data,
}

impl OutputType {
    pub fn get_format(self) -> Option<Format> {
        match self {
            Self::File(format) => Some(format),
            Self::Screen => Some(Format::Html),
            Self::Data => None,
        }
    }

    pub fn get_name(self) -> &'static str {
        match self {
            Self::File(format) => format.name().unwrap_or_default(),
            Self::Screen => "screen",
            Self::Data => "data",
        }
    }
}

impl ValueEnum for OutputType {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<OutputType>> = LazyLock::new(|| {
            let named = Format::ALL.iter().filter(|format| format.name().is_some());
            named
                .copied()
                .map(OutputType::File)
                .chain([OutputType::Screen, OutputType::Data])
                .collect()
        });
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.get_name()).help(match self {
            Self::File(format) => {
                format!("{}: NAME.{}", format.description(), format.file_suffix())
            }
            Self::Screen => "The player, opened in the browser".into(),
            Self::Data => "No file, only the answer".into(),
        }))
    }
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum ThemeName {
    Dark,
    Light,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Beside {
    /// Rush Hour and Laby Box: all positions, and the solution's way through them
    Map,
    /// The same, first flooded from the start
    Search,
    /// Knight: the square's number at each step
    Plot,
}

/// What is written, where, and what is printed.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Output")]
pub struct OutputArguments {
    /// What to write into out/ [default: animgif]
    ///
    /// --out-dir names another folder. For a range, a list or --json the default is data
    #[arg(short = 't', long = "type", value_name = "TYPE")]
    pub output_type: Option<OutputType>,
    /// A file to write instead, in the format of its extension
    ///
    /// .gif, .anim.svg, .mp4, .webm, .mov, .avi, .html, .png, .svg, .pdf, .csv,
    /// frames/%04d.png, or - for the type on standard output. Can be repeated
    #[arg(short, long, value_name = "PATH", allow_hyphen_values = true)]
    pub output: Vec<PathBuf>,
    /// Print the answer as JSON, a line a puzzle
    #[arg(long)]
    pub json: bool,
    /// For the Python module: also write, unreported, what a notebook shows of one puzzle
    #[arg(long, hide = true)]
    pub preview_dir: Option<PathBuf>,
    /// A board for each move, or all of a range or a list in one
    ///
    /// For one puzzle it is a still. For a range or a list, all members in one image or animation
    #[arg(long, conflicts_with = "beside", help_heading = "Picture")]
    pub sheet: bool,
    /// A second picture that shows why
    #[arg(long, value_name = "WHAT", help_heading = "Picture")]
    pub beside: Option<Beside>,
    /// The page opens as a puzzle to try
    #[arg(long, conflicts_with = "sheet", help_heading = "Picture")]
    pub play: bool,
}

/// The options that `demo` shares with the puzzles.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Output")]
pub struct CommonArguments {
    /// The folder for files that are not named by --output
    #[arg(long, value_name = "DIR", default_value = DEFAULT_OUTPUT_DIRECTORY, allow_hyphen_values = true, hide_short_help = true)]
    pub out_dir: PathBuf,
    /// Open the result in the browser
    #[arg(long)]
    pub open: bool,
    /// Print only the answer and errors
    #[arg(short, long, hide_short_help = true)]
    pub quiet: bool,
    /// Threads to use [default: all cores]
    #[arg(short, long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=1024), hide_short_help = true)]
    pub jobs: Option<usize>,
    /// The ffmpeg to run for video [default: the one on PATH]
    #[arg(long, value_name = "PATH", env = "PUZZLEREEL_FFMPEG", hide_short_help = true)]
    pub ffmpeg: Option<std::ffi::OsString>,

    /// WxH, a width, 720p, 1080p, 4k, square or story
    ///
    /// [default: video 1080p; pictures 720 high]
    #[arg(long, help_heading = "Picture")]
    pub size: Option<Size>,
    /// The colours [default: dark]
    #[arg(long, help_heading = "Picture")]
    pub theme: Option<ThemeName>,
    /// A CSS colour, or transparent
    ///
    /// A colour also picks the theme. GIF, MP4 and AVI can't be transparent
    #[arg(long, value_name = "COLOR", value_parser = parse_background, help_heading = "Picture")]
    pub background: Option<Color>,
    /// The colour of the progress bar, the highlights and the player's buttons
    #[arg(long, value_name = "COLOR", value_parser = parse_accent, help_heading = "Picture")]
    pub accent: Option<Color>,
    /// Your own title
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = "Picture")]
    pub title: Option<String>,
    /// A font file to use first. The built-in Inter follows, then the system's fonts
    #[arg(long, value_name = "FILE", help_heading = "Picture", hide_short_help = true)]
    pub font: Option<PathBuf>,
    /// The puzzle alone, with no text, axes or bar
    #[arg(long, help_heading = "Picture")]
    pub bare: bool,
    /// Parts to leave out, joined by commas
    #[arg(
        long,
        value_name = "PARTS",
        value_delimiter = ',',
        help_heading = "Picture",
        hide_short_help = true
    )]
    pub hide: Vec<Part>,
    /// The step that a still shows: a number or 'end'
    ///
    /// [default: knight end, others 0]
    #[arg(long, help_heading = "Picture")]
    pub step: Option<Step>,

    /// Frames a second; a GIF takes at most 50 [default: GIF 25, video 30]
    #[arg(long, help_heading = "Animation", hide_short_help = true)]
    pub fps: Option<f64>,
    /// Seconds from first frame to last, the hold included
    ///
    /// [default: knight 12, others 0.4 a move]
    #[arg(long, value_name = "SECONDS", help_heading = "Animation")]
    pub duration: Option<f64>,
    /// Start on this step
    #[arg(long, value_name = "STEP", help_heading = "Animation", hide_short_help = true)]
    pub from: Option<Step>,
    /// End on this step
    #[arg(long, value_name = "STEP", help_heading = "Animation", hide_short_help = true)]
    pub to: Option<Step>,
    /// Seconds that the last picture stays [default: 2]
    #[arg(long, value_name = "SECONDS", help_heading = "Animation", hide_short_help = true)]
    pub hold: Option<f64>,
    /// Hold that step for so many seconds. Can be repeated
    #[arg(long, value_name = "STEP=SECONDS", help_heading = "Animation")]
    pub pause: Vec<Pause>,
    /// Show TEXT as that step's caption, and pause there for 2 s. Can be repeated
    #[arg(long, value_name = "STEP=TEXT", help_heading = "Animation")]
    pub note: Vec<Note>,
    /// Play once
    #[arg(long, help_heading = "Animation", hide_short_help = true)]
    pub no_loop: bool,
    /// Open with the finished picture for an instant, so that a thumbnail isn't empty
    #[arg(long, help_heading = "Animation", hide_short_help = true)]
    pub poster: bool,
    /// The best-looking GIF or video that fits, such as 2MB or 500KB
    #[arg(long, value_name = "BYTES", help_heading = "Animation")]
    pub max_size: Option<Bytes>,
}

fn parse_background(text: &str) -> Result<Color> {
    let color: Color = text.parse()?;
    if matches!(color.0[3], 0 | 255) {
        Ok(color)
    } else {
        Err(Error::Input("a background is either opaque or 'transparent'".into()))
    }
}

fn parse_accent(text: &str) -> Result<Color> {
    let color: Color = text.parse()?;
    ensure!(
        color.is_opaque(),
        "the accent must be opaque; pass a colour such as teal or '#3d7bff'"
    );
    Ok(color)
}

/// Leaves an option out of the help of a subcommand that refuses it.
pub fn hide_option(option: Arg) -> Arg {
    option.hide(true)
}

/// Hides `option` if it is `--play` or `--beside`, which only the built-in puzzles take.
pub fn hide_puzzle_options(option: Arg) -> Arg {
    if ["play", "beside"].contains(&option.get_id().as_str()) {
        hide_option(option)
    } else {
        option
    }
}

/// Makes the help of `--beside` name only one subcommand's values.
pub fn describe_side_panels(
    value_names: &'static str,
    help: &'static str,
) -> impl FnOnce(Arg) -> Arg {
    move |option| option.hide_possible_values(true).value_name(value_names).help(help)
}

impl CommonArguments {
    pub fn has_custom_directory(&self) -> bool {
        self.out_dir != Path::new(DEFAULT_OUTPUT_DIRECTORY)
    }

    pub fn get_theme(&self) -> Theme {
        let named = self.theme.map(|name| match name {
            ThemeName::Dark => Theme::DARK,
            ThemeName::Light => Theme::LIGHT,
        });
        self.apply_accent(match (named, self.background) {
            (Some(theme), Some(background)) => theme.on(background),
            (None, Some(background)) => Theme::suiting(background),
            (theme, None) => theme.unwrap_or_default(),
        })
    }

    fn apply_accent(&self, theme: Theme) -> Theme {
        Theme { accent: self.accent.unwrap_or(theme.accent), ..theme }
    }

    pub fn get_paper_theme(&self) -> Theme {
        self.apply_accent(match (self.theme, self.background) {
            (None, None) => Theme::PAPER,
            (None, Some(clear)) if !clear.is_opaque() => Theme::PAPER.on(clear),
            _ => self.get_theme(),
        })
    }

    pub fn create_options(&self, host: &SharedHost) -> Result<Options> {
        let load_font =
            |path: &PathBuf| Font::load(path, host.is_regular_file(path), || host.open_file(path));
        Ok(Options {
            font: self.font.as_ref().map(load_font).transpose()?.unwrap_or_default(),
            size: self.size,
            fps: self.fps,
            timing: self.duration.map_or(Timing::Natural, Timing::Seconds),
            hold: self.hold,
            pauses: self.pause.clone(),
            notes: self.note.clone(),
            once: self.no_loop,
            step: self.step,
            from: self.from,
            to: self.to,
            poster: self.poster,
            bare: self.bare,
            hide: self.hide.clone(),
            max_size: self.max_size,
            ffmpeg: self.ffmpeg.clone().filter(|program| !program.is_empty()).map(PathBuf::from),
            ..Options::default()
        })
    }
}
