//! Prints the members of a range or a list as they come, and keeps the highest exit status.

use std::fmt;

use crate::Result;
use crate::batch::{Batch, Fault, Member, Subject, Summaries};
use crate::puzzles::Answer;
use serde::Serialize;

use super::Status;
use super::errors::describe_error;
use super::host::ProgressEvent;
use super::plan::Plan;

pub struct BatchPrinter<'a> {
    plan: &'a Plan,
    subcommand: &'static str,
    total: Option<usize>,
    done_count: usize,
    status: Status,
}

/// With `--json`, a puzzle that has an error for an answer keeps its line in the output.
#[derive(Serialize)]
struct ErrorRecord {
    #[serde(flatten)]
    subject: Subject,
    error: String,
}

impl fmt::Display for ErrorRecord {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Subject::Row { line } = self.subject {
            write!(out, "line {line}: ")?;
        }
        out.write_str(&self.error)
    }
}

impl<'a> BatchPrinter<'a> {
    pub fn new(plan: &'a Plan, subcommand: &'static str, total: Option<usize>) -> Self {
        Self { plan, subcommand, total, done_count: 0, status: Status::Done }
    }

    pub fn print_members(&mut self, members: Vec<Member<impl Answer>>) -> Result<()> {
        // Answers are printed together, unless standard error has something to say between them.
        let (host, printer, mut text) = (&self.plan.host, &self.plan.printer, String::new());
        for Member { name, answer, delivery, .. } in members {
            let mut error_message = delivery
                .failure
                .as_ref()
                .map(|failure| format!("{name}: {}", describe_error(failure, self.subcommand)));
            let status = match answer {
                Ok(answer) => {
                    text += &printer.format_answer(&answer, &delivery.files);
                    delivery.failure.as_ref().map_or(Status::from_answer(&answer), Status::from)
                }
                Err(Fault { subject, error, .. }) => {
                    // The forms of a board, on the lines after the first, would hide the other rows.
                    let line = ErrorRecord {
                        subject,
                        error: describe_error(&error, self.subcommand).lines().take(1).collect(),
                    };
                    text.extend(printer.json.then(|| printer.format_answer(&line, &[])));
                    error_message = Some(line.to_string());
                    Status::from(&error)
                }
            };
            (self.status, self.done_count) = (self.status.max(status), self.done_count + 1);
            if error_message.is_some() || !delivery.files.is_empty() {
                printer.print_answers(&std::mem::take(&mut text))?;
                printer.print_files(&delivery.files);
                error_message.inspect(|error_message| {
                    host.print_message(&format!("error: {error_message}"))
                });
            }
        }
        match self.total {
            Some(total) => {
                host.report_progress(ProgressEvent::Advance { done: self.done_count, total })
            }
            None => {
                host.report_progress(ProgressEvent::Stage(&format!("{} done", self.done_count)))
            }
        }
        printer.print_answers(&text)?;
        if !self.plan.has_outputs() {
            host.exit_if_output_closed(self.status);
        }
        Ok(())
    }

    pub fn finish(self, batch: &Batch, summaries: &Summaries) -> Status {
        let Plan { host, printer, .. } = self.plan;
        host.report_progress(ProgressEvent::Finish);
        printer.print_files(summaries);
        if batch.has_index() || !batch.sheets.is_empty() {
            printer.open_files(summaries);
        } else {
            printer.open_path(&batch.folder);
        }
        self.status
    }
}
