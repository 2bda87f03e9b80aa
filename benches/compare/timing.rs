//! Runs and times whole commands in a scratch folder.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_puzzlereel");
pub const BENCHES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches");

pub struct Bench {
    folder: tempfile::TempDir,
    runs: usize,
    data: Option<PathBuf>,
}

pub struct Timed {
    pub seconds: f64,
    pub stdout: String,
    pub stderr: String,
}

impl Bench {
    pub fn new(runs: usize, data: Option<PathBuf>) -> Self {
        Self {
            folder: tempfile::tempdir().unwrap(),
            runs,
            data: data.map(|data| data.canonicalize().unwrap()),
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn data(&self, name: &str) -> PathBuf {
        self.data.as_deref().expect("this group needs --data").join(name)
    }

    pub fn bytes(&self, name: &str) -> f64 {
        self.path(name).metadata().unwrap().len() as f64
    }

    /// `$PZ` stands for the program.
    fn shell(&self, script: &str) -> Command {
        let mut command = Command::new("sh");
        command
            .args(["-ec", script])
            .current_dir(self.folder.path())
            .env("PZ", PROGRAM)
            .env("BENCHES", BENCHES);
        command
    }

    pub fn once(&self, script: &str) -> Timed {
        let started = Instant::now();
        let output = self.shell(script).output().unwrap();
        let seconds = started.elapsed().as_secs_f64();
        let [stdout, stderr] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        assert!(output.status.success(), "{script}: {stderr}");
        Timed { seconds, stdout, stderr }
    }

    pub fn median(&self, script: &str) -> Timed {
        self.median_of(|| self.once(script))
    }

    /// The seconds of each, from runs by turns.
    pub fn medians(&self, scripts: [&str; 2]) -> [f64; 2] {
        let rounds: Vec<_> =
            (0..self.runs).map(|_| scripts.map(|script| self.once(script).seconds)).collect();
        [0, 1].map(|side| {
            let mut seconds: Vec<f64> = rounds.iter().map(|round| round[side]).collect();
            seconds.sort_by(f64::total_cmp);
            seconds[seconds.len() / 2]
        })
    }

    pub fn median_of(&self, run: impl Fn() -> Timed) -> Timed {
        let mut runs = vec![run()];
        if runs[0].seconds < 10.0 {
            runs.extend((1..self.runs).map(|_| run()));
        }
        runs.sort_by(|one, two| one.seconds.total_cmp(&two.seconds));
        runs.swap_remove(runs.len() / 2)
    }

    /// Runs the program, and gives its own peak memory in MB, without ffmpeg's. Linux only.
    pub fn with_memory(&self, arguments: &str) -> (Timed, f64) {
        let log = self.path("stdout");
        let started = Instant::now();
        let mut child = self
            .shell(&format!("exec \"$PZ\" {arguments} -q"))
            .stdout(File::create(&log).unwrap())
            .spawn()
            .unwrap();
        let mut peak = f64::NAN;
        while child.try_wait().unwrap().is_none() {
            let status =
                std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
            peak =
                number_after(&status, "VmHWM:").map_or(peak, |kilobytes| kilobytes * 1024.0 / 1e6);
            std::thread::sleep(Duration::from_millis(2));
        }
        assert!(child.wait().unwrap().success(), "{arguments}");
        (
            Timed {
                seconds: started.elapsed().as_secs_f64(),
                stdout: std::fs::read_to_string(log).unwrap(),
                stderr: String::new(),
            },
            peak,
        )
    }

    pub fn has(&self, program: &str) -> bool {
        self.shell(&format!("command -v {program}")).output().unwrap().status.success()
    }
}

pub fn quote(path: &Path) -> String {
    shlex::try_quote(path.to_str().unwrap()).unwrap().into_owned()
}

pub fn number_after(text: &str, mark: &str) -> Option<f64> {
    text.rsplit_once(mark)?.1.split_whitespace().next()?.parse().ok()
}

pub fn heading(title: &str, columns: &[&str]) {
    println!("\n## {title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

pub fn row(cells: &[String]) {
    println!("| {} |", cells.join(" | "));
}

pub fn time(seconds: f64) -> String {
    format!("{seconds:.*} s", if seconds < 0.1 { 3 } else { 1 + usize::from(seconds < 10.0) })
}

pub fn ratio(ratio: f64) -> String {
    format!("{ratio:.*}x", usize::from(ratio < 20.0) + usize::from(ratio < 2.0))
}

pub fn kilobytes(bytes: f64) -> String {
    format!("{:.0} KB", bytes / 1e3)
}
