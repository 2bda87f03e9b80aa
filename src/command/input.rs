//! A file that is named on the command line, or standard input for `-`.

use std::path::{Path, PathBuf};

use super::host::{Reader, SharedHost, Stream};
use crate::error::{Result, ensure, invalid};

pub fn is_stdin(path: &Path) -> bool {
    path == "-"
}

pub fn open_input(host: &SharedHost, path: &Path) -> Result<Reader> {
    if is_stdin(path) {
        return Ok(host.open_stdin());
    }
    host.open_file(path).map_err(|error| invalid!("cannot read {}: {error}", path.display()))
}

/// Opens `path` for `read`, and adds the file name to its errors.
pub fn read_input<T>(
    host: &SharedHost,
    path: &Path,
    read: impl FnOnce(Reader) -> Result<T>,
) -> Result<T> {
    read(open_input(host, path)?)
        .map_err(|error| if is_stdin(path) { error } else { error.within(path.display()) })
}

/// The stem of an input file, which names the outputs.
pub fn derive_name(path: Option<&PathBuf>, subcommand: &str) -> String {
    let stem = path.filter(|path| !is_stdin(path)).and_then(|path| path.file_stem());
    stem.map_or(subcommand.into(), |stem| stem.to_string_lossy().into_owned())
}

/// The default title: the stem of `path` without control characters, or none for a pipe.
pub fn derive_title(host: &SharedHost, path: &Path) -> String {
    let stem =
        path.file_stem().filter(|_| !is_stdin(path) && host.is_regular_file(path).unwrap_or(false));
    stem.unwrap_or_default().to_string_lossy().replace(char::is_control, " ")
}

/// `file`, or else standard input. A terminal would wait in silence, so it gets an example instead.
pub fn choose_path(
    host: &SharedHost,
    file: Option<PathBuf>,
    example: &str,
    forms: &str,
) -> Result<PathBuf> {
    ensure!(
        file.is_some() || !host.is_terminal(Stream::Input),
        "name a file, or pipe a program's output in: {example}\n{forms}"
    );
    Ok(file.unwrap_or("-".into()))
}
