//! `puzzlereel demo`

use std::path::Path;

use clap::Args;

use super::Status;
use super::arguments::{CommonArguments, OutputArguments};
use super::host::{ProgressEvent, SharedHost};
use super::plan::Plan;
use super::request::Request;
use crate::gallery::{Entry, Gallery, get_index_path};
use crate::puzzles::leaper::{Camera, Leaper, Look, Rules, Walk};
use crate::puzzles::sliding::{Map, Question};
use crate::puzzles::{Answer, compass, laby_box, leaper, rush_hour};
use crate::storage::SceneWriter;
use crate::trace::boards;
use crate::{Error, Format, Output, Result, Scene, Theme};

/// What `examples/solvers/fifteen.py` prints.
const SOLVER_OUTPUT: &str = include_str!("../../assets/fifteen.txt");
/// The scenes that are also written as video.
const VIDEO_NAMES: [&str; 4] = ["knightPath-1-2", "rush-hour", "compass", "laby-box"];
const SHEET_LEAPERS: [[u32; 2]; 6] = [[1, 2], [1, 3], [1, 4], [2, 3], [3, 4], [2, 5]];
/// The first is each entry's link, and the second its image.
const FORMATS: [Format; 2] = [Format::Html, Format::Gif];

/// The four puzzles and four more animations, as GIF and HTML with an index; the puzzles as MP4 too
#[derive(Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  puzzlereel demo --open
  puzzlereel demo --theme light --out-dir slides --no-video"
)]
pub struct Demo {
    /// Make no MP4, even if ffmpeg is there
    #[arg(long)]
    no_video: bool,
    #[command(flatten)]
    common: CommonArguments,
}

impl Demo {
    pub fn run(self, host: &SharedHost) -> Result<Status> {
        let (directory, storage) = (&self.common.out_dir, host.get_storage());
        // The options are checked against one scene's files.
        let paths = FORMATS.map(|format| Output::in_directory(format, directory, "compass").path);
        let arguments = OutputArguments {
            output: paths.into_iter().flatten().collect(),
            ..OutputArguments::default()
        };
        let plan = Plan::new(host, &arguments, &self.common, Request::default())?;
        let video_format =
            match (!self.no_video).then(|| storage.check_encoder(Format::Mp4, &plan.options)) {
                Some(Err(Error::Ffmpeg(reason))) => {
                    plan.printer.print_note(&format!("leaving out the MP4s: {reason}"));
                    None
                }
                result => result.transpose()?.map(|()| Format::Mp4),
            };
        let index_path = get_index_path(directory);
        Gallery::check_path(&*storage, &index_path, &plan.options)?;

        host.report_progress(ProgressEvent::Stage("writing"));
        let (theme, title) = (plan.appearance.theme, plan.appearance.title.clone());
        let mut gallery =
            Gallery { title: title.unwrap_or("puzzlereel".into()), theme, ..Gallery::default() };
        for (name, scene) in create_scenes(theme)? {
            let formats =
                FORMATS.into_iter().chain(video_format.filter(|_| VIDEO_NAMES.contains(&name)));
            gallery.entries.push(write_entry(&plan, directory, name, formats.collect(), scene)?);
        }
        let index = gallery.write_index(&*storage, &index_path, &plan.options)?;
        host.report_progress(ProgressEvent::Finish);
        plan.printer.print_files(&[index]);
        plan.printer.open_path(&index_path);
        Ok(Status::Done)
    }
}

/// Writes `scene` in `formats`, and prints its summary.
fn write_entry(
    plan: &Plan,
    directory: &Path,
    name: &str,
    formats: Vec<Format>,
    scene: Scene,
) -> Result<Entry> {
    let outputs: Vec<_> =
        formats.iter().map(|&it| Output::in_directory(it, directory, name)).collect();
    let (title, remark) = (scene.title.clone(), scene.summary.clone());
    let (storage, options) = (plan.host.get_storage(), plan.create_progress_options());
    let scene = plan.appearance.title_member(scene, &title);
    let delivery = SceneWriter::new(&*storage, &options).write_outputs(&outputs, &scene);
    plan.printer.print_files(&delivery.files);
    plan.host.print_output(&format!("{title}: {remark}\n"))?;
    delivery.failure.map_or(Ok(()), Err)?;
    let files: Vec<_> = formats.iter().map(|it| format!("{name}.{}", it.file_suffix())).collect();
    let [page, picture] = [0, 1].map(|index| Some(files[index].clone()));
    Ok(Entry { name: title, remark, page, picture, files, ..Entry::default() })
}

/// Each scene, with the stem of its files.
fn create_scenes(theme: Theme) -> Result<Vec<(&'static str, Scene)>> {
    let knight =
        |look| leaper::Report::new(Leaper::KNIGHT, Rules::default(), look, true)?.scene(theme);
    let rush_hour =
        |question| rush_hour::Report::new(rush_hour::CARD_38.parse()?, &question)?.scene(theme);
    let create_walk = |[a, b]: [u32; 2]| {
        let leaper = Leaper::new(a, b)?;
        Ok((Walk { leaper, start: None }, leaper.walk(Rules::default())?))
    };
    let walks: Vec<_> = SHEET_LEAPERS.into_iter().map(create_walk).collect::<Result<_>>()?;
    let mut leapers = leaper::side_by_side(&walks, Look::default(), theme);
    leapers.summary = "side by side".into();
    let hints = boards::Hints { title: "A solver’s own printout".into(), ..Default::default() };
    let mut map =
        rush_hour(Question { map: Some(Map::Flooded), play: true, ..Question::default() })?;
    map.summary = "the map of all its positions; click to try it".into();
    Ok(vec![
        ("rush-hour-map", map),
        ("knight-rule", knight(Look { camera: Camera::Follow, ..Look::default() })?),
        ("leapers", leapers),
        ("laby-box", laby_box::Report::as_set(&Question::default())?.scene(theme)?),
        ("knightPath-1-2", knight(Look::default())?),
        ("rush-hour", rush_hour(Question::default())?),
        ("compass", compass::Report::new(Default::default(), false).scene(theme)?),
        ("boards", boards::Report::read(SOLVER_OUTPUT.as_bytes(), &hints)?.scene(theme)?),
    ])
}
