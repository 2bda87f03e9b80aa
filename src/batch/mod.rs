//! Many puzzles at once: a range of leapers or a list of boards. They are solved on all cores and
//! reported in order, with a file each, one table, and for HTML an index.

mod list;
mod range;
mod record;

use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;

use crate::error::Error;
use crate::gallery::{Entry, get_index_path};
use crate::output::{Delivery, FileSystem, Format, Options, Output, Size, Storage, Written};
use crate::puzzles::Answer;
use crate::puzzles::leaper::Walk;
use crate::scene::{Scene, Theme};
use crate::storage::{Appearance, SceneWriter};

const THUMBNAIL: Size = Size::Exact(240, 240);

/// What to write for many puzzles.
#[derive(Clone, Debug)]
pub struct Batch {
    /// The format of each puzzle's file, if it gets one. Pages also get `index.html` and `thumbnails/`.
    pub format: Option<Format>,
    /// Where those go.
    pub folder: PathBuf,
    /// The `.csv` files for the table, which has a row a puzzle.
    pub tables: Vec<PathBuf>,
    /// The files that show all the puzzles in one picture or film.
    pub sheets: Vec<Output>,
    /// The colours.
    pub theme: Theme,
    /// Other colours for a sheet as a PDF, which is meant for a printer.
    pub paper_theme: Option<Theme>,
    /// A title for the index and the sheet, which also heads each member's name.
    pub title: Option<String>,
    /// How each file is written.
    pub options: Options,
    /// Where the files go; by default the [`FileSystem`].
    pub storage: Arc<dyn Storage>,
}

impl Default for Batch {
    fn default() -> Self {
        Self {
            format: None,
            folder: PathBuf::new(),
            tables: Vec::new(),
            sheets: Vec::new(),
            theme: Theme::default(),
            paper_theme: None,
            title: None,
            options: Options::default(),
            storage: Arc::new(FileSystem),
        }
    }
}

/// One puzzle of a batch.
#[derive(Debug)]
#[non_exhaustive]
pub struct Member<A> {
    /// The stem of its files' names.
    pub name: String,
    /// Its answer, or why it has none.
    pub answer: std::result::Result<A, Fault>,
    /// Its files.
    pub delivery: Delivery,
    /// Its part of the table and of the index.
    entry: Entry,
}

/// A puzzle that is malformed or past a limit. The others go on.
#[derive(Debug)]
#[non_exhaustive]
pub struct Fault {
    /// Which it is.
    pub subject: Subject,
    /// What is wrong with it.
    pub error: Error,
}

/// Names a puzzle of a batch, with the fields that its answer would start with.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(tag = "puzzle")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Subject {
    #[serde(rename = "knight")]
    Leaper(Walk),
    #[serde(rename = "rush-hour")]
    Row { line: usize },
}

/// The files that belong to a whole batch: its tables, its sheets, and its index if it has one.
pub type Summaries = Vec<(Output, Written)>;

impl Batch {
    /// Where the index goes.
    pub fn index(&self) -> PathBuf {
        get_index_path(&self.folder)
    }

    /// Whether a range or a list gets an index.
    pub fn has_index(&self) -> bool {
        self.format == Some(Format::Html)
    }

    fn get_appearance(&self) -> Appearance {
        Appearance { theme: self.theme, paper_theme: self.paper_theme, title: self.title.clone() }
    }

    /// Writes a puzzle's files, on the thread that calls it. `entry` has its label and its row.
    fn member<A: Answer>(
        &self,
        name: String,
        answer: std::result::Result<A, Fault>,
        mut entry: Entry,
    ) -> Member<A> {
        let delivery = match (&answer, self.format) {
            (Ok(answer), Some(format)) => {
                answer.scene(self.theme).map_or_else(Delivery::from, |scene| {
                    self.write(
                        &self.get_appearance().title_member(scene, &entry.name),
                        format,
                        &name,
                        &mut entry,
                    )
                })
            }
            _ => Delivery::default(),
        };
        if let Some(error) =
            answer.as_ref().err().map(|fault| &fault.error).or(delivery.failure.as_ref())
        {
            // The lines after the first show the forms of a board.
            entry.remark = error.to_string().lines().take(1).collect();
        }
        Member { name, answer, delivery, entry }
    }

    fn write(&self, scene: &Scene, format: Format, name: &str, entry: &mut Entry) -> Delivery {
        // The batch itself keeps the cores busy.
        let options = Options { threads: Some(1), ..self.options.clone() };
        let output = Output::in_directory(format, &self.folder, name);
        let mut delivery =
            SceneWriter::new(&*self.storage, &options).write_outputs(&[output], scene);
        if self.has_index() && delivery.failure.is_none() {
            let picture = format!("thumbnails/{name}.png");
            let thumbnail = Output { format: Format::Png, path: Some(self.folder.join(&picture)) };
            // The puzzle alone, and with no move given away.
            let still = if scene.moves.is_empty() { scene.still } else { -1.0 };
            let alone = Scene { panels: Vec::new(), still, ..scene.clone() };
            let options = Options { size: Some(THUMBNAIL), bare: true, ..options };
            delivery.failure = self.storage.write_scene(&thumbnail, &alone, &options).err();
            (entry.page, entry.picture) = (Some(format!("{name}.html")), Some(picture));
        }
        delivery
    }
}
