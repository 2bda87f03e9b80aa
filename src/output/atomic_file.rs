//! Makes files appear whole or not at all.
//!
//! They are staged in a directory beside their destination, so that a rename commits them, they get
//! the default permissions, and ffmpeg never has to parse a user's file name.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::cleanup::{CleanupGuard, CleanupResource, run_uninterrupted};
use super::destination::{Destination, IgnoreBrokenPipe};
use crate::error::{Error, Result};
use crate::storage::OutputFile;

/// Holds numbered files until they are committed. Dropping it removes them.
pub(super) struct StagingDirectory {
    path: PathBuf,
    /// `None` for standard output.
    destination: Option<PathBuf>,
    inputs: Vec<PathBuf>,
    _guard: CleanupGuard,
}

impl StagingDirectory {
    /// Fails if `destination` is not writable, or is one of `inputs`.
    pub fn create(destination: Option<&Path>, inputs: &[PathBuf]) -> Result<Self> {
        let parent = match Destination::resolve(destination, inputs)? {
            Destination::File(path) => {
                path.ancestors().skip(1).find(|it| it.exists()).unwrap_or(&path).to_owned()
            }
            Destination::Stream(_) | Destination::Stdout => std::env::temp_dir(),
        };
        let mut path = PathBuf::new();
        let guard = CleanupGuard::new(|| {
            // Not hidden: a snap's ffmpeg may not write into `~/.anything`.
            let directory =
                tempfile::Builder::new().prefix("puzzlereel-").suffix(".tmp").tempdir_in(parent);
            // The error's kind alone leaves out the random name.
            path = directory
                .map_err(|error| Error::from_write(error.kind().into()).with_path(destination))?
                .keep();
            Ok(CleanupResource::Directory(path.clone()))
        })?;
        Ok(Self {
            path,
            destination: destination.map(Path::to_owned),
            inputs: inputs.to_vec(),
            _guard: guard,
        })
    }

    /// An error that names the destination.
    pub fn to_error(&self, source: io::Error) -> Error {
        Error::from_write(source).with_path(self.destination.as_deref())
    }

    pub fn get_staged_path(&self, index: usize) -> PathBuf {
        self.path.join(index.to_string())
    }

    /// Commits the file with this `index` as the destination. `stdout` takes it if there is none.
    pub fn commit_file(self, index: usize, stdout: &mut dyn Write) -> Result<()> {
        let path = self.destination.clone();
        self.commit_files([(index, path)], Vec::new(), stdout)
    }

    /// Moves the file with each index to its path, and removes `outdated_paths`. If any step fails,
    /// all files are as they were.
    pub fn commit_files(
        self,
        files: impl IntoIterator<Item = (usize, Option<PathBuf>)>,
        outdated_paths: Vec<PathBuf>,
        stdout: &mut dyn Write,
    ) -> Result<()> {
        let mut renames = Vec::new();
        for (index, path) in files {
            let staged_path = self.get_staged_path(index);
            let copy_into = |sink: &mut dyn Write| {
                io::copy(&mut File::open(&staged_path)?, sink).and_then(|_| sink.flush())
            };
            let result = match Destination::resolve(path.as_deref(), &self.inputs)? {
                Destination::File(path) => {
                    renames.push((staged_path, path));
                    continue;
                }
                Destination::Stream(path) => {
                    File::create(path).and_then(|it| copy_into(&mut IgnoreBrokenPipe(it)))
                }
                Destination::Stdout => copy_into(stdout),
            };
            result.map_err(|source| self.to_error(source))?;
        }
        run_uninterrupted(|| self.rename_files(renames, outdated_paths))
            .map_err(|source| self.to_error(source))
    }

    fn rename_files(
        &self,
        renames: Vec<(PathBuf, PathBuf)>,
        mut old_paths: Vec<PathBuf>,
    ) -> io::Result<()> {
        for (staged_path, path) in &renames {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            if let Ok(metadata) = fs::metadata(path) {
                // A private file stays private. Some file systems have no permissions to copy.
                let _ = fs::set_permissions(staged_path, metadata.permissions());
                // One rename is atomic. For several, the old files are backed up first.
                old_paths.extend((renames.len() > 1).then(|| path.clone()));
            }
        }
        let to_backup = |(index, path)| (path, self.path.join(format!("backup-{index}")));
        let renames: Vec<_> =
            old_paths.into_iter().enumerate().map(to_backup).chain(renames).collect();
        for (done_count, (from, to)) in renames.iter().enumerate() {
            fs::rename(from, to).inspect_err(|_| {
                renames[..done_count].iter().rev().for_each(|(from, to)| _ = fs::rename(to, from))
            })?;
        }
        Ok(())
    }
}

/// A file that replaces its destination when it is committed.
pub(super) struct AtomicFile {
    /// It is closed before its directory is removed, as Windows requires.
    file: File,
    directory: StagingDirectory,
}

impl AtomicFile {
    pub fn create(destination: Option<&Path>, inputs: &[PathBuf]) -> Result<Self> {
        let directory = StagingDirectory::create(destination, inputs)?;
        let file =
            File::create(directory.get_staged_path(0)).map_err(|it| directory.to_error(it))?;
        Ok(Self { file, directory })
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl OutputFile for AtomicFile {
    fn commit(self: Box<Self>) -> Result<()> {
        drop(self.file);
        self.directory.commit_file(0, &mut io::stdout())
    }
}
