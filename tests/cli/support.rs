//! Runs the program in a folder of its own, and decodes what it writes.

use std::path::{Path, PathBuf};
use std::process::Command;

use image::{DynamicImage, RgbImage, RgbaImage};
use serde_json::Value;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_puzzlereel");

pub struct Desk(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub bytes: Vec<u8>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: Command, input: &[u8]) -> Self {
        let output = assert_cmd::Command::from_std(command)
            .write_stdin(input)
            .timeout(std::time::Duration::from_secs(200))
            .output()
            .unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            status: output.status.code().unwrap_or(-1),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
            bytes: output.stdout,
        }
    }

    pub fn lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn put(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// The lines of text in an SVG, from the bottom layer up.
    pub fn words(&self, name: &str) -> Vec<String> {
        let text = self.text(name);
        text.split("aria-label=\"")
            .skip(1)
            .map(|rest| rest.split('"').next().unwrap().into())
            .collect()
    }

    pub fn picture(&self, name: &str) -> RgbImage {
        decode_png(&self.read(name)).to_rgb8()
    }

    /// Every file and empty folder, hidden ones too.
    pub fn files(&self) -> Vec<String> {
        fn below(path: &Path) -> Vec<PathBuf> {
            let inside: Vec<_> = std::fs::read_dir(path)
                .into_iter()
                .flatten()
                .flatten()
                .flat_map(|entry| below(&entry.path()))
                .collect();
            if inside.is_empty() { vec![path.to_owned()] } else { inside }
        }
        let names = below(self.0.path())
            .into_iter()
            .map(|path| path.strip_prefix(self.0.path()).unwrap().to_string_lossy().into_owned());
        let mut names: Vec<_> = names.filter(|name| !name.is_empty()).collect();
        names.sort();
        names
    }

    pub fn tool(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env_remove("PUZZLEREEL_FFMPEG")
            .args(shlex::split(arguments).unwrap());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(self.tool(PROGRAM, arguments), b"")
    }

    #[track_caller]
    pub fn ok(&self, arguments: &str) -> Run {
        let run = self.run(arguments);
        assert_eq!(run.status, 0, "{arguments}: {}", run.stderr);
        run
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        self.ok(&format!("{arguments} --json")).json()
    }

    /// Expects one message that holds `words`, this status, and no change to the folder.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, status: i32, words: &str) {
        let before = self.files();
        let run = self.run(arguments);
        assert!(
            run.status == status
                && run.stderr.contains(words)
                && run.stderr.matches("error: ").count() == 1,
            "{arguments}: {run:?}"
        );
        assert_eq!(self.files(), before, "{arguments}");
    }

    /// The first stream, with the container's duration and name added.
    pub fn probe(&self, name: &str) -> Value {
        let run = Run::of(
            self.tool(
                "ffprobe",
                &format!(
                    "-v error -count_frames -show_streams -show_format -of json 'file:{name}'"
                ),
            ),
            b"",
        );
        let (mut stream, format) = (run.json()["streams"][0].clone(), run.json()["format"].clone());
        stream["seconds"] = format["duration"].as_str().unwrap().parse::<f64>().unwrap().into();
        stream["container"] = format["format_name"].clone();
        stream
    }

    pub fn video_frames(&self, name: &str) -> Vec<RgbImage> {
        let stream = self.probe(name);
        let [width, height] = ["width", "height"].map(|side| stream[side].as_u64().unwrap() as u32);
        let decode = format!(
            "-v error -i {name} -sws_flags accurate_rnd+full_chroma_int -f rawvideo -pix_fmt rgb24 -"
        );
        let raw = Run::of(self.tool("ffmpeg", &decode), b"").bytes;
        raw.chunks((width * height * 3) as usize)
            .map(|frame| RgbImage::from_raw(width, height, frame.to_vec()).unwrap())
            .collect()
    }
}

/// A GIF as a viewer shows it.
pub struct Gif {
    pub pictures: Vec<RgbImage>,
    /// In hundredths of a second.
    pub delays: Vec<u32>,
    pub loops: bool,
}

impl Gif {
    pub fn decode(bytes: &[u8]) -> Self {
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        options.check_frame_consistency(true);
        let mut decoder = options.read_info(bytes).unwrap();
        let mut canvas = RgbaImage::new(decoder.width().into(), decoder.height().into());
        let (mut pictures, mut delays) = (Vec::new(), Vec::new());
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            assert!(frame.palette.is_none() && frame.dispose == gif::DisposalMethod::Keep);
            let patch =
                RgbaImage::from_raw(frame.width.into(), frame.height.into(), frame.buffer.to_vec())
                    .unwrap();
            image::imageops::overlay(&mut canvas, &patch, frame.left.into(), frame.top.into());
            assert!(canvas.pixels().all(|pixel| pixel[3] == 255));
            pictures.push(image::DynamicImage::from(canvas.clone()).to_rgb8());
            delays.push(frame.delay.into());
        }
        Self { pictures, delays, loops: decoder.repeat() == gif::Repeat::Infinite }
    }

    pub fn hundredths(&self) -> u32 {
        self.delays.iter().sum()
    }

    pub fn at(&self, hundredths: u32) -> &RgbImage {
        let ends = self
            .delays
            .iter()
            .scan(0, |end, delay| Some(*end + delay).inspect(|next| *end = *next));
        &self.pictures[ends.take_while(|&end| end <= hundredths).count()]
    }
}

pub fn decode_png(file: &[u8]) -> DynamicImage {
    let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let mut samples = vec![0; reader.output_buffer_size().unwrap()];
    let png::OutputInfo { width, height, color_type, .. } =
        reader.next_frame(&mut samples).unwrap();
    match color_type {
        png::ColorType::Rgba => RgbaImage::from_raw(width, height, samples).unwrap().into(),
        _ => RgbImage::from_raw(width, height, samples).unwrap().into(),
    }
}

pub fn psnr(one: &RgbImage, two: &RgbImage) -> f64 {
    assert_eq!(one.dimensions(), two.dimensions());
    let error: u64 =
        one.iter().zip(two.iter()).map(|(&one, &two)| u64::from(one.abs_diff(two)).pow(2)).sum();
    10.0 * (255.0 * 255.0 * one.len() as f64 / error as f64).log10()
}

/// Asserts that `answer` has every field of `expected`.
#[track_caller]
pub fn assert_has(answer: &Value, expected: Value) {
    for (name, value) in expected.as_object().unwrap() {
        assert_eq!(answer.get(name), Some(value), "{name} in {answer}");
    }
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(2016);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
