//! Prints answers as text or JSON, and a line for each file.

use std::fmt::Display;
use std::path::Path;

use crate::output::Feature;
use crate::puzzles::counted;
use crate::{Format, Output, Result, Written};
use serde::Serialize;

use super::arguments::{CommonArguments, OutputArguments, OutputType};
use super::host::SharedHost;

pub struct Printer {
    host: SharedHost,
    pub json: bool,
    /// Whether the result is to be opened in the browser.
    pub opens_browser: bool,
    quiet: bool,
    /// Whether a file has standard output to itself.
    answers_on_stderr: bool,
    fps: Option<f64>,
}

impl Printer {
    pub fn new(
        host: &SharedHost,
        arguments: &OutputArguments,
        common: &CommonArguments,
        outputs: &[Output],
    ) -> Self {
        Self {
            host: host.clone(),
            json: arguments.json,
            opens_browser: common.open || arguments.output_type == Some(OutputType::Screen),
            quiet: common.quiet,
            answers_on_stderr: outputs.iter().any(|output| output.path.is_none()),
            fps: common.fps,
        }
    }

    /// An answer as it is printed, with its newline.
    pub fn format_answer(
        &self,
        answer: &(impl Serialize + Display),
        files: &[(Output, Written)],
    ) -> String {
        #[derive(Serialize)]
        struct WithFiles<'a, A> {
            #[serde(flatten)]
            answer: &'a A,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            files: Vec<String>,
        }
        if !self.json {
            return format!("{answer}\n");
        }
        let files = files
            .iter()
            .filter(|(output, _)| output.path.is_some())
            .map(|(output, _)| describe_destination(output))
            .collect();
        serde_json::to_string(&WithFiles { answer, files }).expect("an answer is plain data") + "\n"
    }

    pub fn print_answers(&self, answers: &str) -> Result<()> {
        if !self.answers_on_stderr {
            return self.host.print_output(answers);
        }
        answers.lines().for_each(|line| self.host.print_message(line));
        Ok(())
    }

    /// Prints a line to standard error, unless `--quiet` is given.
    pub fn print_note(&self, line: &str) {
        if !self.quiet {
            self.host.print_message(line);
        }
    }

    /// A line for each file written.
    pub fn print_files(&self, files: &[(Output, Written)]) {
        for (output, written) in files {
            let pixels = written.pixels.map(|[width, height]| format!("{width}x{height}"));
            let seconds = written.seconds.map(|seconds| format!("{seconds:.1} s"));
            let details: Vec<String> = [pixels, seconds, Some(format!("{} bytes", written.bytes))]
                .into_iter()
                .flatten()
                .collect();
            let remark =
                self.format_remark(output.format, written).map(|remark| format!("; {remark}"));
            self.print_note(&format!(
                "wrote {} ({}){}",
                describe_destination(output),
                details.join(", "),
                remark.unwrap_or_default()
            ));
            if !written.missing.is_empty() {
                let missing: String = written.missing.iter().take(12).collect();
                self.host.print_message(&format!(
                    "warning: left out {missing}: no font here has them (see --font)"
                ));
            }
            if let [first, others @ ..] = &written.kept[..] {
                let more = if others.is_empty() {
                    String::new()
                } else {
                    format!(" and {}", counted(others.len(), "more file"))
                };
                self.print_note(&format!(
                    "kept {}{more}: numbered past the last frame, but read-only or not written by this pattern",
                    first.display()
                ));
            }
        }
    }

    fn format_remark(&self, format: Format, written: &Written) -> Option<String> {
        if format == Format::StillGif {
            Some("one still picture: animgif makes the animation".into())
        } else if !written.losses.is_empty() {
            Some(format!("to fit, gave up {}", written.losses.join(", ")))
        } else {
            let is_slowed = format.has(Feature::Frames) && self.fps? > format.max_fps();
            is_slowed
                .then(|| format!("at {} frames a second, the most that it shows", format.max_fps()))
        }
    }

    /// Opens `path` in the browser, if that was requested.
    pub fn open_path(&self, path: &Path) {
        if self.opens_browser {
            self.host.open_browser(path);
        }
    }

    /// The same for those of `files` that a browser can show.
    pub fn open_files(&self, files: &[(Output, Written)]) {
        let outputs = files.iter().map(|(output, _)| output).filter(|it| is_viewable(it));
        outputs.filter_map(|output| output.path.as_deref()).for_each(|path| self.open_path(path));
    }
}

pub fn describe_destination(output: &Output) -> String {
    output.path.as_ref().map_or("standard output".into(), |path| path.display().to_string())
}

/// Whether a browser can show it.
pub fn is_viewable(output: &Output) -> bool {
    output.path.is_some()
        && output.format.has(Feature::Picture)
        && !output.format.has(Feature::Numbered)
}
