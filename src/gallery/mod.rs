//! An index page for a family of films: pictures that open each player, and a table that sorts.

pub(crate) mod heat_map;

use std::path::{Path, PathBuf};

use minijinja::context;
use minijinja::value::Serde;
use serde::Serialize;

use self::heat_map::HeatMap;
use crate::encode::html::template;
use crate::encode::{CountingWriter, Format, Options, Written};
use crate::error::{Error, Result, ensure};
use crate::render::svg::root_style;
use crate::scene::Theme;
use crate::storage::{Output, Storage};
use crate::text::Font;

const GENERATOR_TAG: &str = r#"<meta name="generator" content="puzzlereel">"#;
/// An index of version 0.1 has no tag, and is known by these.
const UNTAGGED_TEMPLATE: [&str; 3] = [
    "</title>\n<link rel=\"icon\" href=\"data:,\">\n<style>\n:root { color-scheme: ",
    "\nli > a { display: block; text-decoration: none; outline-offset: -2px; }\n",
    "[aria-sort=descending] button::after { content: \" ▼\"; }\n</style>\n</head>\n<body>\n<main>\n<h1>",
];
const HEAD_BYTES: u64 = 16_384;

/// One film of a family.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Entry {
    /// What it is called.
    pub name: String,
    /// Its answer in a few words, or for a bad row why it has none.
    pub remark: String,
    /// Whether an earlier one has the same picture, so that only the table lists this one.
    pub is_twin: bool,
    /// Its player, relative to the index, with `/` between folders. A bad row has none.
    pub page: Option<String>,
    /// Its picture, likewise.
    pub picture: Option<String>,
    /// More files to link to, likewise.
    pub files: Vec<String>,
    /// Its row of the table.
    pub cells: Vec<String>,
}

/// The contents of an index page.
#[derive(Clone, Debug, Default)]
pub(crate) struct Gallery {
    /// The heading.
    pub title: String,
    /// The colours.
    pub theme: Theme,
    /// The table's headings. With none there is no table, and the pictures are shown large.
    pub columns: Vec<String>,
    /// The films.
    pub entries: Vec<Entry>,
    /// Charts above the pictures.
    pub heat_maps: Vec<HeatMap>,
}

/// The index in `output_directory`.
pub(crate) fn get_index_path(output_directory: &Path) -> PathBuf {
    output_directory.join("index.html")
}

impl Gallery {
    /// Refuses a `path` that cannot be written, or that holds a file other than an index of ours.
    pub fn check_path(storage: &dyn Storage, path: &Path, options: &Options) -> Result<()> {
        storage.check_output(&Output::file(path)?, options)?;
        let existing = storage.read_existing_file(path, HEAD_BYTES);
        let Some(head) = existing.map_err(|it| Error::from_write(it).with_path(Some(path)))? else {
            return Ok(());
        };
        let head = String::from_utf8_lossy(&head);
        ensure!(
            head.contains(GENERATOR_TAG)
                || UNTAGGED_TEMPLATE.iter().all(|part| head.contains(part)),
            [OutDir],
            "{} is not an index that puzzlereel wrote, so it is left alone; move it, or choose another folder",
            path.display()
        );
        Ok(())
    }

    /// Writes the index to `path`, if [`Self::check_path`] allows it.
    pub fn write_index(
        &self,
        storage: &dyn Storage,
        path: &Path,
        options: &Options,
    ) -> Result<(Output, Written)> {
        Self::check_path(storage, path, options)?;
        let to_error = |source| Error::from_write(source).with_path(Some(path));
        let values = context! {
            title => &self.title,
            generator => GENERATOR_TAG,
            theme => Serde(&self.theme),
            columns => Serde(&self.columns),
            entries => Serde(&self.entries),
            charts => self.heat_maps.iter().map(|map| map.values(&self.theme)).collect::<Result<Vec<_>>>()?,
            chart_size => Serde(heat_map::SIZE),
            root_style => root_style(&Font::default()),
            script => template::bundle_modules(&[include_str!("../../templates/index.js")]).map_err(to_error)?,
        };
        let output = Output { format: Format::Html, path: Some(path.to_owned()) };
        let mut file = CountingWriter::new(storage.create_file(&output, options)?);
        template::render_template(include_str!("../../templates/index.html"), values, &mut file)
            .map_err(to_error)?;
        file.inner.commit()?;
        Ok((output, Written { bytes: file.byte_count, ..Written::default() }))
    }
}
