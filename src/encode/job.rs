//! One scene in one format, checked and ready for its encoder.

use std::borrow::Cow;

use super::Written;
use super::annotations::{apply_captions, list_pauses};
use super::format::{Feature, Format};
use super::options::{Options, Size};
use super::timeline::{Schedule, Timeline};
use crate::error::{Result, Setting};
use crate::scene::{Color, Scene};
use crate::stage::{Checked, Framing, Part, Stage};

pub(crate) struct Job<'a> {
    pub format: Format,
    pub scene: &'a Scene,
    pub options: &'a Options,
    pub checked: Checked<'a>,
    pub size: [u32; 2],
}

/// `scene` with the captions that `options` ask for, or its sheet.
fn select_scene<'a>(format: Format, scene: &'a Scene, options: &Options) -> Result<Cow<'a, Scene>> {
    let is_sheet = options.sheet && format.has(Feature::Still) && !scene.is_sheet;
    let mut scene = Cow::Borrowed(scene);
    if format.has(Feature::Picture) && (scene.paused_caption.is_some() || !options.notes.is_empty())
    {
        let mut paused_steps = Vec::new();
        if format.has(Feature::Time) {
            paused_steps.extend(list_pauses(&scene, options)?.into_iter().map(|(step, _)| step));
            let end_steps = options.part_of(&scene)?.into_iter().zip([options.from, options.to]);
            paused_steps.extend(end_steps.filter_map(|(step, option)| option.and(Some(step))));
        }
        if format.has(Feature::Step) && !is_sheet && !opens_as_game(format, &scene, options) {
            paused_steps.push(find_still_step(format, &scene, options)?);
        }
        apply_captions(scene.to_mut(), options, &paused_steps)?;
    }
    if !is_sheet {
        return Ok(scene);
    }
    Checked::new(&scene, Framing { bare: true, ..Framing::default() }, false)?;
    let [first, last] = options.part_of(&scene)?.map(|step| scene.counter.nearest(step));
    scene.sheet_of_steps(first..=last).map(Cow::Owned)
}

/// Whether a page without scripts shows the puzzle to try, and not a still of its solution.
pub(super) fn opens_as_game(format: Format, scene: &Scene, options: &Options) -> bool {
    format == Format::Html && scene.game.is_some() && options.step.is_none()
}

fn find_still_step(format: Format, scene: &Scene, options: &Options) -> Result<f64> {
    let still = options.step.map_or(Ok(scene.still), |step| step.of(scene, &[Setting::Step]))?;
    let is_animated = format.has(Feature::Time) && options.step.is_none();
    let [from, to] = if is_animated { options.part_of(scene)? } else { [still; 2] };
    Ok(still.clamp(from, to))
}

impl<'a> Job<'a> {
    /// Passes the job for `scene` to `write`, unless `format` cannot show it with these options.
    pub fn run_with(
        format: Format,
        scene: &Scene,
        options: &Options,
        write: impl FnOnce(&Job) -> Result<Written>,
    ) -> Result<Written> {
        let scene = select_scene(format, scene, options)?;
        let job = Job::new(format, &scene, options)?;
        let written = write(&job)?;
        Ok(Written { missing: job.checked.missing, ..written })
    }

    fn new(format: Format, scene: &'a Scene, options: &'a Options) -> Result<Self> {
        options.check()?;
        let hidden_bar = format.has(Feature::Still).then_some(Part::Bar);
        let framing = Framing {
            font: options.font.clone(),
            bare: options.bare || !format.has(Feature::Picture),
            hidden: options.hide.iter().copied().chain(hidden_bar).collect(),
        };
        let checked = Checked::new(scene, framing, !format.has(Feature::Text))?;
        let size = if format.has(Feature::Video) {
            // 4:2:0 has one color sample for two pixels in each direction.
            let size = options.size.unwrap_or(Size::Width(1920)).pixels(16.0 / 9.0, format)?;
            size.map(|side| side.next_multiple_of(2))
        } else {
            let to_exact_size = |[width, height]: [u32; 2]| Size::Exact(width, height);
            let size = options.size.unwrap_or_else(|| to_exact_size(checked.usual_size()));
            size.pixels(scene.aspect, format)?
        };
        let job = Self { format, scene, options, checked, size };
        if format.has(Feature::Frames) {
            job.create_timeline()?;
        }
        if format.has(Feature::Step) {
            job.get_still_step()?;
        }
        if format.has(Feature::Time) {
            Schedule::new(scene, options, job.get_fps())?;
        }
        Ok(job)
    }

    pub fn create_stage(&self) -> Stage<'a> {
        self.checked.stage(self.size)
    }

    /// `None` if the background is transparent.
    pub fn get_background(&self) -> Option<Color> {
        self.checked.background(self.format.has(Feature::Alpha))
    }

    pub fn get_fps(&self) -> f64 {
        self.options.fps.unwrap_or(self.format.default_fps()).min(self.format.max_fps())
    }

    /// The size limit, if there is one and it applies to this format.
    pub fn get_max_bytes(&self) -> Option<u64> {
        self.options.max_size.filter(|_| self.format.has(Feature::SizeCap)).map(|size| size.0)
    }

    pub fn create_timeline(&self) -> Result<Timeline> {
        Timeline::new(self.scene, self.options, self.get_fps())
    }

    pub fn get_still_step(&self) -> Result<f64> {
        find_still_step(self.format, self.scene, self.options)
    }

    /// The result for an image of the job's size.
    pub fn describe_image(&self) -> Written {
        Written { pixels: Some(self.size), ..Written::default() }
    }
}
