//! A host whose input, files and messages are all in memory.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{self, Cursor, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use puzzlereel::command::{Host, ProgressEvent, Reader};
use puzzlereel::output::{OutputFile, Storage};
use puzzlereel::{Error, Format, Options, Output, Result, Scene, Written};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::video::Video;

#[wasm_bindgen]
extern "C" {
    /// Is told what a command does while it runs.
    #[wasm_bindgen(
        typescript_type = "{ onStage(text: string): void; onAdvance(share: number): void; onHeadline(text: string): void }"
    )]
    pub type Listener;

    #[wasm_bindgen(method, js_name = onStage)]
    fn report_stage(this: &Listener, text: &str);

    #[wasm_bindgen(method, js_name = onAdvance)]
    fn report_advance(this: &Listener, share: f64);

    #[wasm_bindgen(method, js_name = onHeadline)]
    fn report_headline(this: &Listener, text: &str);
}

thread_local! {
    /// A JavaScript object cannot be a field of a `Host`, which must be `Sync`.
    static LISTENER: RefCell<Option<Listener>> = const { RefCell::new(None) };
}

pub fn set_listener(listener: Option<Listener>) {
    LISTENER.set(listener);
}

fn notify_listener(notify: impl FnOnce(&Listener)) {
    LISTENER.with_borrow(|listener| listener.as_ref().map(notify));
}

fn lock_mutex<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Clone, Debug, Default)]
pub struct MemoryStorage {
    /// The content of each path. `None` is standard output.
    files: Arc<Mutex<HashMap<Option<PathBuf>, Vec<u8>>>>,
    video: Arc<Mutex<Option<Video>>>,
}

impl MemoryStorage {
    pub fn take_file(&self, path: Option<&Path>) -> Option<Vec<u8>> {
        lock_mutex(&self.files).remove(&path.map(Path::to_owned))
    }

    pub fn take_video(&self) -> Option<Video> {
        lock_mutex(&self.video).take()
    }
}

impl Storage for MemoryStorage {
    fn create_file(&self, output: &Output, _: &Options) -> Result<Box<dyn OutputFile>> {
        Ok(Box::new(MemoryFile {
            storage: self.clone(),
            path: output.path.clone(),
            bytes: Vec::new(),
        }))
    }

    fn check_output(&self, output: &Output, options: &Options) -> Result<()> {
        match (output.format, options.max_size) {
            (Format::Mp4, None) => Ok(()),
            (Format::Mp4, Some(_)) => Err(Error::Input(
                "in a browser, --max-size works only for a GIF; omit it, or run the command in a terminal".into(),
            )),
            (format, _) => self.check_encoder(format, options),
        }
    }

    fn write_scene(&self, output: &Output, scene: &Scene, options: &Options) -> Result<Written> {
        if output.format != Format::Mp4 {
            return puzzlereel::output::encode_file(self, output, scene, options);
        }
        output.check_scene(scene, options)?;
        let options = Options { progress: None, ..options.clone() };
        *lock_mutex(&self.video) = Some(Video { scene: scene.clone(), options });
        Ok(Written::default())
    }
}

struct MemoryFile {
    storage: MemoryStorage,
    path: Option<PathBuf>,
    bytes: Vec<u8>,
}

impl Write for MemoryFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl OutputFile for MemoryFile {
    fn commit(self: Box<Self>) -> Result<()> {
        lock_mutex(&self.storage.files).insert(self.path, self.bytes);
        Ok(())
    }
}

pub struct MemoryHost {
    pub storage: MemoryStorage,
    stdin: Mutex<Vec<u8>>,
    messages: Mutex<Vec<String>>,
    is_dry_run: bool,
    unsuited_options: Mutex<Vec<String>>,
}

impl MemoryHost {
    pub fn new(stdin: Vec<u8>, is_dry_run: bool) -> Self {
        Self {
            storage: MemoryStorage::default(),
            stdin: Mutex::new(stdin),
            messages: Mutex::default(),
            is_dry_run,
            unsuited_options: Mutex::default(),
        }
    }

    pub fn get_messages(&self) -> Vec<String> {
        lock_mutex(&self.messages).clone()
    }

    pub fn get_unsuited_options(&self) -> Vec<String> {
        lock_mutex(&self.unsuited_options).clone()
    }
}

impl Host for MemoryHost {
    fn open_stdin(&self) -> Reader {
        Box::new(Cursor::new(std::mem::take(&mut *lock_mutex(&self.stdin))))
    }

    fn open_file(&self, _: &Path) -> io::Result<Reader> {
        Err(ErrorKind::NotFound.into())
    }

    fn is_regular_file(&self, _: &Path) -> io::Result<bool> {
        Err(ErrorKind::NotFound.into())
    }

    fn get_storage(&self) -> Arc<dyn Storage> {
        Arc::new(self.storage.clone())
    }

    fn print_output(&self, text: &str) -> Result<()> {
        lock_mutex(&self.storage.files).entry(None).or_default().extend(text.bytes());
        Ok(())
    }

    fn print_message(&self, line: &str) {
        lock_mutex(&self.messages).push(line.into());
    }

    fn report_progress(&self, event: ProgressEvent) {
        notify_listener(|listener| match event {
            ProgressEvent::Stage(text) => listener.report_stage(text),
            ProgressEvent::Advance { done, total } => {
                listener.report_advance(done as f64 / total as f64)
            }
            ProgressEvent::Start | ProgressEvent::Finish => {}
        });
    }

    fn report_headline(&self, text: &str) {
        notify_listener(|listener| listener.report_headline(text));
    }

    fn is_dry_run(&self) -> bool {
        self.is_dry_run
    }

    fn report_unsuited_option(&self, option: &str) {
        lock_mutex(&self.unsuited_options).push(option.into());
    }
}
