//! An animation as numbered PNG files.

use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use super::atomic_file::StagingDirectory;
use super::destination::is_read_only;
use crate::encode::frame_pattern::FramePattern;
use crate::encode::frames::{FrameEncoder, FrameRenderer};
use crate::encode::{Job, Written};
use crate::error::{Result, invalid};
use crate::ordered::PipelineLimits;
use crate::render::raster::Painter;

/// The keyword of the PNG text chunk that holds the pattern that wrote a frame. Two patterns can
/// match one file name: `take101.png` is frame 1 of `take1%02d.png` and frame 101 of `take%02d.png`.
const PATTERN_KEYWORD: &str = "puzzlereel pattern";

struct PngEncoder<'a> {
    pattern_name: &'a str,
}

impl FrameEncoder for PngEncoder<'_> {
    type Output = io::Result<Vec<u8>>;

    fn encode_frame(&mut self, painter: &Painter) -> Self::Output {
        painter.bitmap().png(|encoder| {
            encoder.set_compression(png::Compression::Fast);
            encoder.add_itxt_chunk(PATTERN_KEYWORD.into(), self.pattern_name.into())
        })
    }
}

/// The pattern that wrote the frame at `path`, or `None` for any other file.
fn read_pattern_name(path: &Path) -> Option<String> {
    let file = path.is_file().then(|| File::open(path).ok())??;
    let reader = png::Decoder::new(BufReader::new(file)).read_info().ok()?;
    reader.info().utf8_text.iter().find(|chunk| chunk.keyword == PATTERN_KEYWORD)?.get_text().ok()
}

/// The existing files that `pattern` numbers past `last_number`, in order.
fn list_later_files(pattern: &FramePattern, last_number: usize) -> Vec<PathBuf> {
    let entries = fs::read_dir(pattern.path.with_file_name(".")).into_iter().flatten().flatten();
    let numbers =
        entries.filter_map(|entry| pattern.parse_frame_number(entry.file_name().to_str()?));
    let mut numbers: Vec<usize> = numbers.filter(|&number| number > last_number).collect();
    numbers.sort_unstable();
    numbers.into_iter().map(|number| pattern.get_frame_path(number)).collect()
}

/// Writes every frame, those of the hold too, and removes the rest of an older run.
pub(super) fn write_frames(job: &Job, path: Option<&Path>) -> Result<Written> {
    let pattern = path
        .and_then(FramePattern::from_path)
        .ok_or_else(|| invalid!("numbered frames need a name such as frames/%04d.png"))?;
    let directory = StagingDirectory::create(path, &job.options.inputs)?;
    let renderer = FrameRenderer::new(job, job.size, job.create_timeline()?);
    let (pattern_name, mut frame_count, mut bytes) = (pattern.to_canonical_name(), 0, 0);
    renderer.render_frames(
        PipelineLimits::new(job.options.threads(), 1, 2),
        || PngEncoder { pattern_name: &pattern_name },
        |png| {
            let png = png.map_err(|source| directory.to_error(source))?;
            let is_last = frame_count + 1 == renderer.timeline.steps.len();
            for _ in 0..if is_last { renderer.timeline.held } else { 1 } {
                (frame_count, bytes) = (frame_count + 1, bytes + png.len() as u64);
                fs::write(directory.get_staged_path(frame_count), &png)
                    .map_err(|it| directory.to_error(it))?;
            }
            Ok(())
        },
    )?;
    let (outdated_paths, kept) =
        list_later_files(&pattern, frame_count).into_iter().partition(|path| {
            read_pattern_name(path).as_ref() == Some(&pattern_name) && !is_read_only(path)
        });
    job.options.cancel.check()?;
    let files = (1..=frame_count).map(|number| (number, Some(pattern.get_frame_path(number))));
    directory.commit_files(files, outdated_paths, &mut io::stdout())?;
    Ok(Written { seconds: Some(renderer.timeline.seconds()), bytes, kept, ..job.describe_image() })
}
