//! Checks what was requested before any long work, and writes one puzzle's answer and files.

use std::path::PathBuf;
use std::sync::Arc;

use super::Status;
use super::arguments::{CommonArguments, OutputArguments};
use super::host::{ProgressEvent, SharedHost};
use super::outputs::{Outputs, check_outputs};
use super::printer::{Printer, describe_destination};
use super::request::Request;
use crate::batch::Batch;
use crate::output::{Feature, Progress, Step, Timing};
use crate::puzzles::Answer;
use crate::storage::{Appearance, SceneWriter};
use crate::trace::Explanation;
use crate::{Error, Format, Options, Output, Result, Scene, Theme};

pub struct Plan {
    pub host: SharedHost,
    pub printer: Printer,
    pub appearance: Appearance,
    pub options: Options,
    output_directory: PathBuf,
    /// The format of the file in the output directory, which is then the first of `outputs`.
    directory_format: Option<Format>,
    /// For a batch: its tables, and its sheets or its first member's file.
    outputs: Vec<Output>,
    is_explained: bool,
    /// Where the files for a notebook go.
    preview_directory: Option<PathBuf>,
}

impl Plan {
    pub fn new(
        host: &SharedHost,
        arguments: &OutputArguments,
        common: &CommonArguments,
        request: Request,
    ) -> Result<Self> {
        let mut options = Options {
            inputs: request.inputs.clone(),
            sheet: arguments.sheet,
            ..common.create_options(host)?
        };
        options.timing = request.speed.map_or(options.timing, Timing::StepsPerFrame);
        options.check()?;
        let Outputs { directory_format, named } = Outputs::select_outputs(arguments, &request)?;
        let typed =
            directory_format.map(|it| Output::in_directory(it, &common.out_dir, &request.name));
        let mut outputs: Vec<Output> = typed.into_iter().chain(named).collect();
        let preview_directory = arguments.preview_dir.clone().filter(|_| {
            !request.is_batch && (arguments.output_type.is_none() || !outputs.is_empty())
        });
        // Without other outputs, the page is the one that the options must suit.
        let page = preview_directory
            .as_ref()
            .filter(|_| arguments.output.is_empty() && arguments.output_type.is_none());
        if let Some(directory) = page {
            outputs = vec![Output::in_directory(
                if arguments.sheet { Format::Png } else { Format::Html },
                directory,
                if arguments.sheet { "still" } else { "animation" },
            )];
        }
        let printer = Printer::new(host, arguments, common, &outputs);
        check_outputs(
            host,
            &outputs,
            arguments,
            common,
            &request,
            printer.opens_browser,
            &options,
        )?;
        if host.is_dry_run() {
            return Err(Error::Cancelled);
        }
        host.set_thread_count(common.jobs)?;
        if !common.quiet {
            host.report_progress(ProgressEvent::Start);
        }
        let is_in_directory = |output: &Output| {
            output.path.as_ref().is_some_and(|it| it.starts_with(&common.out_dir))
        };
        if common.has_custom_directory() && !outputs.iter().any(is_in_directory) {
            printer.print_note("nothing goes into --out-dir: it is for the files of -t, and -o takes its paths as they are");
        }
        host.report_progress(ProgressEvent::Stage("solving"));
        let appearance = Appearance {
            theme: common.get_theme(),
            paper_theme: arguments.sheet.then(|| common.get_paper_theme()),
            title: common.title.clone(),
        };
        Ok(Self {
            host: Arc::clone(host),
            printer,
            appearance,
            options,
            output_directory: common.out_dir.clone(),
            directory_format,
            outputs,
            is_explained: request.is_explained,
            preview_directory,
        })
    }

    pub fn has_outputs(&self) -> bool {
        !self.outputs.is_empty()
    }

    pub fn has_output_with(&self, feature: Feature) -> bool {
        self.outputs.iter().any(|output| output.format.has(feature))
    }

    /// The outputs of a range or a list.
    pub fn create_batch(&self) -> Batch {
        let format = self.directory_format.filter(|_| !self.options.sheet);
        let shared_outputs = self.outputs.iter().skip(usize::from(format.is_some())).cloned();
        let (sheets, tables): (Vec<_>, Vec<_>) =
            shared_outputs.partition(|it| it.format.has(Feature::Picture));
        let Appearance { theme, paper_theme, title } = self.appearance.clone();
        Batch {
            format,
            folder: self.output_directory.clone(),
            tables: tables.into_iter().filter_map(|output| output.path).collect(),
            sheets,
            theme,
            paper_theme,
            title,
            options: self.options.clone(),
            storage: self.host.get_storage(),
        }
    }

    /// Prints the role of each input line, and returns the result of reading them.
    pub fn print_explanation<Report>(&self, explanation: Explanation<Report>) -> Result<Report> {
        self.printer.print_answers(&explanation.to_string())?;
        explanation.result
    }

    /// The options, with each frame reported to the host.
    pub fn create_progress_options(&self) -> Options {
        let host = Arc::clone(&self.host);
        let on_frame =
            move |done, total| host.report_progress(ProgressEvent::Advance { done, total });
        Options { progress: Some(Progress(Arc::new(on_frame))), ..self.options.clone() }
    }

    /// Writes the files of one puzzle, and prints its answer even if those fail.
    pub fn finish(&self, answer: &impl Answer) -> Result<Status> {
        self.finish_all(std::slice::from_ref(answer), |theme| answer.scene(theme))
    }

    /// The same for several answers that share one scene.
    pub fn finish_all(
        &self,
        answers: &[impl Answer],
        create_scene: impl Fn(Theme) -> Result<Scene>,
    ) -> Result<Status> {
        let Self { host, printer, .. } = self;
        answers.iter().for_each(|answer| host.report_headline(&answer.format_headline()));
        let on_start = |output: &Output| {
            host.report_progress(ProgressEvent::Stage(&format!(
                "writing {}",
                describe_destination(output)
            )));
        };
        let (storage, options) = (host.get_storage(), self.create_progress_options());
        let writer = SceneWriter { storage: &*storage, options: &options, on_start: &on_start };
        let mut delivery =
            writer.write_themed_outputs(&self.outputs, &self.appearance, &create_scene);
        if let Some(directory) = &self.preview_directory {
            delivery.files.retain(|(output, _)| {
                !output.path.as_ref().is_some_and(|it| it.starts_with(directory))
            });
            if !self
                .outputs
                .iter()
                .any(|it| matches!(it.format, Format::Gif | Format::StillGif | Format::Png))
            {
                // It is only a convenience, so its failure is not the command's.
                let options = Options {
                    step: options.step.or(options.to).or(Some(Step::End)),
                    size: None,
                    ..self.options.clone()
                };
                let still = [Output::in_directory(Format::Png, directory, "still")];
                SceneWriter::new(&*storage, &options).write_themed_outputs(
                    &still,
                    &self.appearance,
                    create_scene,
                );
            }
        }
        host.report_progress(ProgressEvent::Finish);
        for answer in answers {
            if !self.is_explained {
                printer.print_answers(&printer.format_answer(answer, &delivery.files))?;
            }
            for warning in answer.get_warnings() {
                host.print_message(&format!("warning: {warning}"));
            }
            if answer.reached_limits() {
                printer.print_note("raise --time-limit or --memory-limit to search on");
            }
        }
        printer.print_files(&delivery.files);
        delivery.failure.map_or(Ok(()), Err)?;
        printer.open_files(&delivery.files);
        let status = answers.iter().map(Status::from_answer).max().unwrap_or_default();
        answers.iter().find_map(Answer::fault).map_or(Ok(status), Err)
    }
}
