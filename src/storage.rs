//! Where output files go: the file system, or whatever a host such as a browser has instead.

use std::fmt::Debug;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::encode::{self, Feature, Format, Job, Options, Size, Written};
use crate::error::{Error, Result};
use crate::scene::{Scene, Theme};
use crate::stage;

/// A format, and where it goes.
#[derive(Clone, Debug, PartialEq)]
pub struct Output {
    /// What to write.
    pub format: Format,
    /// The file, or none for standard output.
    pub path: Option<PathBuf>,
}

impl Output {
    /// The file at `path`, in the format that its extension names.
    pub fn file(path: impl AsRef<Path>) -> Result<Self> {
        Ok(Self { format: Format::from_path(path.as_ref())?, path: Some(path.as_ref().to_owned()) })
    }

    /// The file for the puzzle `name` in `directory`, such as `out/compass.anim.gif`.
    pub fn in_directory(format: Format, directory: &Path, name: &str) -> Self {
        Self { format, path: Some(directory.join(format!("{name}.{}", format.file_suffix()))) }
    }

    /// Standard output.
    pub fn stdout(format: Format) -> Self {
        Self { format, path: None }
    }

    /// Refuses a title that is too long, or that this format cannot show.
    pub fn check_title(&self, title: &str, options: &Options) -> Result<()> {
        let is_painted = !self.format.has(Feature::Text) && !options.bare;
        stage::check_title(title, is_painted.then_some(&options.font))
    }

    /// Refuses a scene that is malformed, or that this output cannot show with these options.
    pub fn check_scene(&self, scene: &Scene, options: &Options) -> Result<()> {
        let check = |job: &Job| encode::check_job(job).map(|()| Written::default());
        Job::run_with(self.format, scene, options, check).map(drop)
    }

    /// Refuses options that are out of range for this format.
    pub(crate) fn check_options(&self, options: &Options) -> Result<()> {
        options.check()?;
        match options.size {
            Some(size @ Size::Exact(..)) if self.format.has(Feature::Picture) => {
                size.pixels(1.0, self.format).map(drop)
            }
            _ => Ok(()),
        }
    }
}

/// A file that is being written. Dropping it discards the file.
pub trait OutputFile: Write {
    /// Makes the file appear.
    fn commit(self: Box<Self>) -> Result<()>;
}

/// A destination for files. The provided methods handle every format but video and numbered frames.
pub trait Storage: Debug + Send + Sync {
    /// Opens the file of `output` for writing.
    fn create_file(&self, output: &Output, options: &Options) -> Result<Box<dyn OutputFile>>;

    /// Up to `max_bytes` of the file that a write to `path` would replace, if there is one.
    fn read_existing_file(&self, _path: &Path, _max_bytes: u64) -> io::Result<Option<Vec<u8>>> {
        Ok(None)
    }

    /// Finds quickly, before any long work, what would stop [`Self::write_scene`].
    fn check_output(&self, output: &Output, options: &Options) -> Result<()> {
        self.check_encoder(output.format, options)
    }

    /// Refuses a format that has no encoder here.
    fn check_encoder(&self, format: Format, _options: &Options) -> Result<()> {
        encode::find_encoder(format).map(drop)
    }

    /// Writes `scene` as `output`.
    fn write_scene(&self, output: &Output, scene: &Scene, options: &Options) -> Result<Written> {
        encode_file(self, output, scene, options)
    }
}

/// Encodes `scene` into a new file of `storage`.
pub fn encode_file(
    storage: &(impl Storage + ?Sized),
    output: &Output,
    scene: &Scene,
    options: &Options,
) -> Result<Written> {
    Job::run_with(output.format, scene, options, |job| {
        let mut file = storage.create_file(output, options)?;
        let written = encode::encode_job(job, &mut file)
            .map_err(|error| error.with_path(output.path.as_deref()))?;
        options.cancel.check()?;
        file.commit().map(|()| written)
    })
}

/// The files that were written for one scene, and what stopped the rest.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Delivery {
    /// In the order in which they were requested.
    pub files: Vec<(Output, Written)>,
    /// Why the next one was not written.
    pub failure: Option<Error>,
}

impl From<Error> for Delivery {
    fn from(failure: Error) -> Self {
        Self { files: Vec::new(), failure: Some(failure) }
    }
}

/// Writes several outputs of one scene.
#[derive(Clone, Copy)]
pub(crate) struct SceneWriter<'a> {
    pub storage: &'a dyn Storage,
    pub options: &'a Options,
    /// Called before each output is written.
    pub on_start: &'a dyn Fn(&Output),
}

/// The colors and the title that the user chose.
#[derive(Clone, Debug)]
pub(crate) struct Appearance {
    pub theme: Theme,
    /// Other colors for a PDF, which is meant for a printer.
    pub paper_theme: Option<Theme>,
    pub title: Option<String>,
}

impl Appearance {
    /// Titles `scene`, which is one of several, with the chosen title and its own `name`.
    pub fn title_member(&self, scene: Scene, name: &str) -> Scene {
        let title = self.title.as_ref().map_or(scene.title, |title| format!("{title}: {name}"));
        Scene { title, ..scene }
    }
}

impl<'a> SceneWriter<'a> {
    pub fn new(storage: &'a dyn Storage, options: &'a Options) -> Self {
        Self { storage, options, on_start: &|_| {} }
    }

    /// Writes each output until one fails. Nothing is written if any of them cannot show the scene.
    pub fn write_outputs(self, outputs: &[Output], scene: &Scene) -> Delivery {
        // The first is checked as it is written.
        if let Err(failure) =
            outputs.iter().skip(1).try_for_each(|it| it.check_scene(scene, self.options))
        {
            return failure.into();
        }
        let mut files = Vec::new();
        let result = outputs.iter().try_for_each(|output| {
            (self.on_start)(output);
            files.push((output.clone(), self.storage.write_scene(output, scene, self.options)?));
            Ok(())
        });
        Delivery { files, failure: result.err() }
    }

    /// As [`Self::write_outputs`], with the scene that `create_scene` returns for each output's theme.
    pub fn write_themed_outputs(
        self,
        outputs: &[Output],
        appearance: &Appearance,
        create_scene: impl Fn(Theme) -> Result<Scene>,
    ) -> Delivery {
        let get_theme = |output: &Output| {
            appearance
                .paper_theme
                .filter(|_| output.format == Format::Pdf)
                .unwrap_or(appearance.theme)
        };
        let mut all = Delivery::default();
        for group in outputs.chunk_by(|one, two| get_theme(one) == get_theme(two)) {
            let delivery =
                create_scene(get_theme(&group[0])).map_or_else(Delivery::from, |scene| {
                    let title = appearance.title.clone().unwrap_or(scene.title);
                    self.write_outputs(group, &Scene { title, ..scene })
                });
            all.files.extend(delivery.files);
            if delivery.failure.is_some() {
                return Delivery { failure: delivery.failure, ..all };
            }
        }
        all
    }
}
