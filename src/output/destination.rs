//! Decides how a path is written, and refuses one that must not be.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};

use same_file::Handle;

use crate::error::{Error, Result, invalid};
use crate::storage::OutputFile;

pub(super) enum Destination {
    /// A regular file. Links are followed, so that they stay links.
    File(PathBuf),
    /// A device or a pipe, which is written into and not replaced.
    Stream(PathBuf),
    Stdout,
}

impl Destination {
    /// Fails if `path` is a directory, a read-only file, or one of `inputs`. `None` is standard output.
    pub fn resolve(path: Option<&Path>, inputs: &[PathBuf]) -> Result<Self> {
        let Some(given_path) = path else { return Ok(Self::Stdout) };
        let to_error = |source| Error::from_write(source).with_path(Some(given_path));
        let path = &remove_missing_parents(&std::path::absolute(given_path).map_err(to_error)?);
        match fs::metadata(path) {
            Ok(metadata) if metadata.is_dir() => Err(to_error(ErrorKind::IsADirectory.into())),
            Ok(metadata) if metadata.is_file() => {
                if let Some(input) = inputs.iter().find(|input| is_same_file(input, path)) {
                    let name =
                        if input == "-" { "on standard input".as_ref() } else { input.as_path() };
                    return Err(invalid!(
                        "the output {} would replace the input {}; give it another name",
                        given_path.display(),
                        name.display()
                    ));
                }
                if is_read_only(path) {
                    let message = "the file is read-only; make it writable, or choose another name";
                    return Err(to_error(io::Error::new(ErrorKind::PermissionDenied, message)));
                }
                fs::canonicalize(path).map(Self::File).map_err(to_error)
            }
            Ok(_) => Ok(Self::Stream(path.clone())),
            Err(error) if error.kind() == ErrorKind::NotFound => match fs::read_link(path) {
                Ok(target) => Self::resolve(Some(&path.with_file_name("").join(target)), inputs),
                Err(_) => Ok(Self::File(path.clone())),
            },
            Err(error) => Err(to_error(error)),
        }
    }
}

/// Whether `input`, which is `-` for standard input, is the regular file at `path`.
fn is_same_file(input: &Path, path: &Path) -> bool {
    let handle = match input == "-" {
        true => Handle::stdin().ok(),
        // Opening a named pipe would block.
        false => input.is_file().then(|| Handle::from_path(input).ok()).flatten(),
    };
    handle.is_some_and(|input| Handle::from_path(path).is_ok_and(|output| input == output))
}

/// Whether the permissions of the file at `path` forbid writing. A rename ignores them, and so does
/// `open` for the superuser.
pub(super) fn is_read_only(path: &Path) -> bool {
    let opened = File::options().write(true).open(path);
    opened.is_err_and(|error| error.kind() == ErrorKind::PermissionDenied)
        || fs::metadata(path).is_ok_and(|metadata| metadata.permissions().readonly())
}

/// `new/../board.csv` is `board.csv` once `new` is created, so it must be checked as such before.
fn remove_missing_parents(path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for component in path.components() {
        if component == Component::ParentDir && !result.exists() {
            result.pop();
        } else {
            result.push(component);
        }
    }
    result
}

/// A stream whose reader may close it early, as `head` does, without that being an error.
pub(super) struct IgnoreBrokenPipe<W>(pub W);

fn replace_broken_pipe<T>(result: io::Result<T>, value: T) -> io::Result<T> {
    result
        .or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(value) } else { Err(error) })
}

impl<W: Write> Write for IgnoreBrokenPipe<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        replace_broken_pipe(self.0.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        replace_broken_pipe(self.0.flush(), ())
    }
}

impl<W: Write> OutputFile for IgnoreBrokenPipe<W> {
    fn commit(mut self: Box<Self>) -> Result<()> {
        self.flush().map_err(Error::from_write)
    }
}
