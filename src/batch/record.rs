//! Takes a batch's members in order, and writes its tables, its index and its sheets.

use std::fmt::Display;

use super::{Batch, Member, Summaries};
use crate::encode::CountingWriter;
use crate::encode::csv::TableWriter;
use crate::error::{Error, Result, ensure};
use crate::gallery::Gallery;
use crate::gallery::heat_map::HeatMap;
use crate::output::{Format, Output, OutputFile, Written};
use crate::scene::{Scene, Theme};
use crate::storage::SceneWriter;

type TableFile = TableWriter<CountingWriter<Box<dyn OutputFile>>>;

pub(super) struct Record<'a> {
    batch: &'a Batch,
    gallery: Gallery,
    tables: Vec<(Output, TableFile)>,
}

fn to_error(output: &Output, source: std::io::Error) -> Error {
    Error::from_write(source).with_path(output.path.as_deref())
}

impl<'a> Record<'a> {
    pub fn new(batch: &'a Batch, title: String, columns: &[&str]) -> Result<Self> {
        if batch.has_index() {
            Gallery::check_path(&*batch.storage, &batch.index(), &batch.options)?;
        }
        let mut tables = Vec::new();
        for path in &batch.tables {
            let output = Output { format: Format::Csv, path: Some(path.clone()) };
            let file = CountingWriter::new(batch.storage.create_file(&output, &batch.options)?);
            let table = TableWriter::new(file, columns).map_err(|it| to_error(&output, it))?;
            tables.push((output, table));
        }
        let gallery = Gallery {
            title: batch.title.clone().unwrap_or(title),
            theme: batch.theme,
            columns: columns.iter().map(|&column| column.into()).collect(),
            ..Gallery::default()
        };
        Ok(Self { batch, gallery, tables })
    }

    /// Notes the next members and hands them to `take`. Fails only if the rest would fail too, as on
    /// a full disk, and then after handing on those before.
    pub fn pass_on<A>(
        &mut self,
        members: Vec<Result<Member<A>>>,
        take: &mut impl FnMut(Vec<Member<A>>) -> Result<()>,
    ) -> Result<()> {
        let mut noted = Vec::new();
        let outcome = members.into_iter().try_for_each(|member| {
            let mut member = member?;
            let is_its_own = |failure: &mut Error| {
                failure.is_bad_input() || matches!(failure, Error::TooLarge { .. })
            };
            let fatal = member.delivery.failure.take_if(|failure| !is_its_own(failure));
            let outcome = fatal.map_or_else(|| self.note(&mut member), Err);
            noted.push(member);
            outcome
        });
        take(noted).and(outcome).and(self.batch.options.cancel.check())
    }

    fn note<A>(&mut self, member: &mut Member<A>) -> Result<()> {
        let mut entry = std::mem::take(&mut member.entry);
        entry.cells.resize(self.gallery.columns.len(), String::new());
        for (output, table) in &mut self.tables {
            let row: Vec<&dyn Display> = entry.cells.iter().map(|cell| cell as _).collect();
            table.row(&row).map_err(|source| to_error(output, source))?;
        }
        self.gallery.entries.extend(self.batch.has_index().then_some(entry));
        Ok(())
    }

    /// `sheet` makes the picture of all members, if that is wanted.
    pub fn finish(
        self,
        heat_maps: Vec<HeatMap>,
        sheet: impl Fn(Theme) -> Result<Scene>,
    ) -> Result<Summaries> {
        let (mut files, batch) = (Vec::new(), self.batch);
        for (output, table) in self.tables {
            let file = table.finish().map_err(|source| to_error(&output, source))?;
            file.inner.commit()?;
            files.push((output, Written { bytes: file.byte_count, ..Written::default() }));
        }
        if batch.has_index() {
            let gallery = Gallery { heat_maps, ..self.gallery };
            files.push(gallery.write_index(&*batch.storage, &batch.index(), &batch.options)?);
        }
        let create_sheet = |theme| {
            let sheet = sheet(theme)?;
            ensure!(!sheet.panels.is_empty(), [Sheet], "there is no puzzle to put on the sheet");
            Ok(sheet)
        };
        let writer = SceneWriter::new(&*batch.storage, &batch.options);
        let delivery =
            writer.write_themed_outputs(&batch.sheets, &batch.get_appearance(), create_sheet);
        delivery.failure.map_or(Ok(()), Err)?;
        files.extend(delivery.files);
        Ok(files)
    }
}
