//! The table of formats.

use std::path::Path;

use super::frame_pattern::FramePattern;
use crate::error::{Result, invalid};

/// Browsers show a delay under two hundredths of a second as a tenth.
pub(super) const MAX_GIF_FPS: f64 = 50.0;

/// What a format may have, and so which options suit it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Feature {
    /// It is drawn, so it has a size, colours and a title.
    Picture,
    /// It plays, so it has a duration and a hold.
    Time,
    /// It has frames, so it has a frame rate and may open with a poster.
    Frames,
    /// It shows one step, or does so where it can't play.
    Step,
    /// It shows nothing but that, so it has no progress bar, and may be a sheet.
    Still,
    /// It can leave the background out.
    Alpha,
    /// It can be made to fit a size.
    SizeCap,
    /// It is plain text, and leaves to the viewer the characters that no font here has.
    Text,
    /// It is made of outlines, so it may be of any size.
    Vector,
    /// It is many files, named by a pattern.
    Numbered,
    /// It is encoded by ffmpeg, has even sides, and is 1080p by default.
    Video,
}

struct FormatSpec {
    /// Its name for `--type`. Without one, only a file name selects it.
    name: Option<&'static str>,
    description: &'static str,
    /// What follows the puzzle's name and a dot in the output directory.
    suffix: &'static str,
    /// The extensions that select it.
    extensions: &'static [&'static str],
    features: &'static [Feature],
    default_fps: f64,
    max_fps: f64,
}

const DEFAULT: FormatSpec = FormatSpec {
    name: None,
    description: "",
    suffix: "",
    extensions: &[],
    features: &[],
    default_fps: 25.0,
    max_fps: f64::INFINITY,
};
const VIDEO: FormatSpec = FormatSpec {
    features: &[Feature::Picture, Feature::Time, Feature::Frames, Feature::SizeCap, Feature::Video],
    default_fps: 30.0,
    ..DEFAULT
};

macro_rules! formats {
    ($(#[doc = $description:literal] $format:ident: { $($field:ident: $value:expr,)* ..$base:ident })*) => {
        /// What a scene can be written as.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Format {
            $(#[doc = $description] $format,)*
        }

        impl Format {
            /// Every format.
            pub const ALL: &[Self] = &[$(Self::$format),*];

            fn get_spec(self) -> &'static FormatSpec {
                use Feature::*;
                match self {
                    $(Self::$format => &const { FormatSpec { description: $description, $($field: $value,)* ..$base } },)*
                }
            }
        }
    };
}

formats! {
    /// The animation, as a GIF
    Gif: {
        name: Some("animgif"), suffix: "anim.gif", extensions: &["gif"], max_fps: MAX_GIF_FPS,
        features: &[Picture, Time, Frames, SizeCap], ..DEFAULT
    }
    /// One still picture, as a GIF
    StillGif: {
        name: Some("gif"), suffix: "gif",
        features: &[Picture, Step, Still], ..DEFAULT
    }
    /// Every frame as a PNG, under a name such as `frames/%04d.png`
    Frames: {
        extensions: &["png"],
        features: &[Picture, Time, Frames, Alpha, Numbered], ..DEFAULT
    }
    /// One still picture, as a PNG
    Png: {
        name: Some("png"), suffix: "png", extensions: &["png"],
        features: &[Picture, Step, Still, Alpha], ..DEFAULT
    }
    /// The animation, as an SVG without scripts
    AnimSvg: {
        name: Some("animsvg"), suffix: "anim.svg", extensions: &["anim.svg"],
        features: &[Picture, Time, Step, Alpha, Text, Vector], ..DEFAULT
    }
    /// One still picture, as an SVG
    Svg: {
        name: Some("svg"), suffix: "svg", extensions: &["svg"],
        features: &[Picture, Step, Still, Alpha, Text, Vector], ..DEFAULT
    }
    /// One still picture, or a sheet's pages, as a PDF
    Pdf: {
        name: Some("pdf"), suffix: "pdf", extensions: &["pdf"],
        features: &[Picture, Step, Still, Alpha, Vector], ..DEFAULT
    }
    /// H.264 in MP4, through ffmpeg
    Mp4: { name: Some("mp4"), suffix: "mp4", extensions: &["mp4"], ..VIDEO }
    /// H.264 in AVI, through ffmpeg
    Avi: { name: Some("avi"), suffix: "avi", extensions: &["avi"], ..VIDEO }
    /// VP9 in WebM, through ffmpeg
    WebM: {
        name: Some("webm"), suffix: "webm", extensions: &["webm"],
        features: &[Picture, Time, Frames, SizeCap, Alpha, Video], ..VIDEO
    }
    /// ProRes 4444 in MOV, for video editors, through ffmpeg
    Mov: {
        name: Some("mov"), suffix: "mov", extensions: &["mov"],
        features: &[Picture, Time, Frames, Alpha, Video], ..VIDEO
    }
    /// The player, in one file
    Html: {
        name: Some("html"), suffix: "html", extensions: &["html", "htm"],
        features: &[Picture, Time, Step, Alpha, Text], ..DEFAULT
    }
    /// The steps, as a table
    Csv: { suffix: "csv", extensions: &["csv"], features: &[Text], ..DEFAULT }
}

impl Format {
    /// The format that a file's name asks for.
    pub fn from_path(path: &Path) -> Result<Self> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_match = |format: &Self| {
            format
                .get_spec()
                .extensions
                .iter()
                .any(|extension| name.ends_with(&format!(".{extension}")))
                && (!format.has(Feature::Numbered) || FramePattern::from_path(path).is_some())
        };
        Self::ALL.iter().copied().find(is_match).ok_or_else(|| {
            let mut known: Vec<_> = Self::ALL
                .iter()
                .flat_map(|format| format.get_spec().extensions.first().copied())
                .collect();
            known.dedup();
            invalid!(
                "the extension of {} names no format; use .{}",
                path.display(),
                known.join(", .")
            )
        })
    }

    /// Its name as a type, such as `animgif`. Some formats are asked for only by a file's name.
    pub fn name(self) -> Option<&'static str> {
        self.get_spec().name
    }

    /// What it is, in a few words.
    pub fn description(self) -> &'static str {
        self.get_spec().description.trim_start()
    }

    /// What follows a puzzle's name and a dot in the name of its file, such as `anim.gif`.
    pub fn file_suffix(self) -> &'static str {
        self.get_spec().suffix
    }

    /// Whether it has `feature`.
    pub fn has(self, feature: Feature) -> bool {
        self.get_spec().features.contains(&feature)
    }

    /// The most frames a second that it can show. A higher rate is lowered to this.
    pub fn max_fps(self) -> f64 {
        self.get_spec().max_fps
    }

    pub(super) fn default_fps(self) -> f64 {
        self.get_spec().default_fps
    }
}
