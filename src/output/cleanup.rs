//! What must not outlive the process: staging directories and running encoders.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ffmpeg_sidecar::child::FfmpegChild;

/// Another thread may still be adding frames to a directory, which fails a removal.
const MAX_REMOVAL_COUNT: usize = 20;

pub(super) enum CleanupResource {
    Directory(PathBuf),
    Process(Arc<Mutex<FfmpegChild>>),
}

impl CleanupResource {
    fn release(&self) {
        match self {
            Self::Directory(path) => {
                _ = (0..MAX_REMOVAL_COUNT)
                    .any(|_| std::fs::remove_dir_all(path).is_ok() || !path.exists())
            }
            Self::Process(child) => {
                let mut child = lock_mutex(child);
                let _ = child.kill();
                let _ = child.wait();
            }
        }
    }
}

static RESOURCES: Mutex<Vec<Arc<CleanupResource>>> = Mutex::new(Vec::new());

/// Locks `mutex`, even if it is poisoned.
pub(super) fn lock_mutex<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Releases its resource when dropped.
pub(super) struct CleanupGuard(Arc<CleanupResource>);

impl CleanupGuard {
    /// [`clean_up_before_exit`] cannot run between `acquire` and the registration of its resource.
    pub fn new<E>(acquire: impl FnOnce() -> Result<CleanupResource, E>) -> Result<Self, E> {
        let mut resources = lock_mutex(&RESOURCES);
        let resource = Arc::new(acquire()?);
        resources.push(Arc::clone(&resource));
        Ok(Self(resource))
    }
}

impl Drop for CleanupGuard {
    fn drop(&mut self) {
        let mut resources = lock_mutex(&RESOURCES);
        resources.retain(|other| !Arc::ptr_eq(other, &self.0));
        self.0.release();
    }
}

/// Runs `work` to its end before [`clean_up_before_exit`] takes effect.
pub(super) fn run_uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    let _lock = lock_mutex(&RESOURCES);
    work()
}

/// Kills every ffmpeg and removes every unfinished file, as on Ctrl-C. Threads that are writing then
/// block forever, so the process must exit.
pub fn clean_up_before_exit() {
    let resources = lock_mutex(&RESOURCES);
    // Newest first: an encoder stops before its directory is removed.
    resources.iter().rev().for_each(|resource| resource.release());
    std::mem::forget(resources);
}
