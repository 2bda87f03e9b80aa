//! Tables as CSV.

use std::fmt::{Display, Write as _};
use std::io::{self, Write};

use super::Written;
use super::job::Job;
use crate::error::{Error, Result};
use crate::scene::Scene;

pub(super) fn write_steps(job: &Job, sink: &mut dyn Write) -> Result<Written> {
    write_rows(job.scene, sink).map(|()| Written::default()).map_err(Error::from_write)
}

fn write_rows(scene: &Scene, sink: &mut dyn Write) -> io::Result<()> {
    let header = scene.table.as_ref().map_or(&["step", "move"][..], |steps| &steps.header);
    let mut table = TableWriter::new(sink, header)?;
    match &scene.table {
        Some(steps) => (steps.rows)(&mut |row| table.row(row))?,
        None => {
            (1_u64..).zip(&scene.moves).try_for_each(|(step, text)| table.row(&[&step, text]))?
        }
    }
    table.finish().map(drop)
}

pub(crate) struct TableWriter<W: Write> {
    csv: csv::Writer<W>,
    field: String,
}

impl<W: Write> TableWriter<W> {
    pub fn new(file: W, header: &[&str]) -> io::Result<Self> {
        let mut csv = csv::Writer::from_writer(file);
        csv.write_record(header)?;
        Ok(Self { csv, field: String::new() })
    }

    pub fn row(&mut self, fields: &[&dyn Display]) -> io::Result<()> {
        for field in fields {
            self.field.clear();
            write!(self.field, "{field}").map_err(io::Error::other)?;
            if is_formula(&self.field) {
                self.field.insert(0, '\'');
            }
            self.csv.write_field(&self.field)?;
        }
        Ok(self.csv.write_record(None::<&[u8]>)?)
    }

    /// Flushes the table, and returns its writer.
    pub fn finish(self) -> io::Result<W> {
        self.csv.into_inner().map_err(|error| error.into_error())
    }
}

/// Whether a spreadsheet would work it out, instead of showing it. A number or a mere sign is safe.
fn is_formula(field: &str) -> bool {
    field.starts_with(['=', '+', '-', '@'])
        && field.parse::<f64>().is_err()
        && field.contains(char::is_alphanumeric)
}
