//! Which step each frame of a film shows.

use super::annotations::list_pauses;
use super::{Options, Timing};
use crate::error::{Result, ensure};
use crate::scene::{Blend, Pace, Scene};

const MOST_FRAMES: f64 = 100_000.0;

pub(crate) struct Timeline {
    /// A step for each picture. The last is the finished one.
    pub steps: Vec<f64>,
    /// For how many frames the last picture stays; at least 1.
    pub held: usize,
    pub fps: f64,
}

impl Timeline {
    pub fn new(scene: &Scene, options: &Options, fps: f64) -> Result<Self> {
        let Schedule { mut pace, hold_seconds, .. } = Schedule::new(scene, options, fps)?;
        let mut held = (hold_seconds * fps).round().max(1.0);
        let poster = f64::from(u8::from(options.poster));
        let mut moving = (pace.seconds() * fps - 1e-6).ceil().max(0.0);
        if let Timing::Seconds(seconds) = options.timing {
            let frames = (seconds * fps).round() - poster;
            ensure!(
                frames >= 2.0,
                [Duration, Fps],
                "{seconds} s at {fps} frames a second leave no room for a first and a last frame; raise the duration or the frame rate"
            );
            moving = if pace.seconds() > 0.0 { (frames - held).max(1.0) } else { 0.0 };
            held = (frames - moving).max(1.0);
            pace = pace.lasting(moving / fps);
        }
        ensure!(
            moving + held <= MOST_FRAMES,
            [Duration, Speed, Fps],
            "this animation would have {} frames, and the limit is {MOST_FRAMES}; shorten it, or lower its frame rate",
            moving + held
        );
        // Rounded, so that a step that is meant to be whole is whole.
        let step_at = |frame: usize| (pace.step_at(frame as f64 / fps) * 1e6).round() / 1e6;
        // Where frames skip moves, each shows a whole position, and not pieces caught halfway.
        let steps = (0..moving as usize).map(|frame| match step_at(frame) {
            step if scene.counter.turns_at < 0.5 && step_at(frame + 1) - step >= 1.0 => {
                step.round()
            }
            step => step,
        });
        let steps = options
            .poster
            .then_some(
                scene.poster.map_or(pace.end(), |it| it.clamp(pace.step_at(0.0), pace.end())),
            )
            .into_iter()
            .chain(steps)
            .chain([pace.end()])
            .collect();
        Ok(Self { steps, held: held as usize, fps })
    }

    /// The same film, of the same length, at about `fps`, which is no more than it has.
    pub fn resampled(&self, fps: f64) -> Self {
        let frames = (self.seconds() * fps).round().max(2.0).min(self.frames() as f64) as usize;
        let last = self.steps.len() - 1;
        // Between two pictures the step is blended, or the motion would stutter.
        let places = (0..frames - 1)
            .map(|frame| (frame * self.frames()) as f64 / frames as f64)
            .take_while(|&place| place < last as f64);
        let step_at = |place: f64| {
            self.steps[place as usize].blend(self.steps[place as usize + 1], place.fract())
        };
        let steps: Vec<f64> = places.map(step_at).chain([self.steps[last]]).collect();
        Self {
            held: frames + 1 - steps.len(),
            steps,
            fps: self.fps * (frames as f64 / self.frames() as f64),
        }
    }

    pub fn frames(&self) -> usize {
        self.steps.len() - 1 + self.held
    }

    pub fn seconds(&self) -> f64 {
        self.frames() as f64 / self.fps
    }
}

/// The timing of a scene under the options.
pub(super) struct Schedule {
    pub pace: Pace,
    /// How long the last frame stays, a pause on it included.
    pub hold_seconds: f64,
    /// The earlier steps that have a pause.
    pub paused_steps: Vec<f64>,
}

impl Schedule {
    pub fn new(scene: &Scene, options: &Options, fps: f64) -> Result<Self> {
        let ([from, to], mut pauses) = (options.part_of(scene)?, list_pauses(scene, options)?);
        let pause_seconds: f64 = pauses.iter().map(|&(_, seconds)| seconds).sum();
        let mut pace = match options.timing {
            Timing::Natural => scene.pace.between(from, to),
            Timing::Seconds(seconds) => {
                let motion_seconds = seconds - options.hold() - pause_seconds;
                ensure!(
                    motion_seconds > 0.0,
                    [Duration, Pause, Note],
                    "the duration of {seconds} s includes {pause_seconds} s of pauses and the hold of {} s; raise the duration, or shorten the pauses",
                    options.hold()
                );
                scene.pace.between(from, to).lasting(motion_seconds)
            }
            Timing::StepsPerFrame(speed) => {
                let [first, last] =
                    [scene.counter.first, scene.counter.last].map(|step| step as f64);
                let mut pace = Pace::starting_at(first);
                pace.then((last - first) / speed / fps, last);
                pace.then(scene.pace.seconds() - scene.pace.time_of(last), scene.pace.end());
                pace.between(from, to)
            }
        };
        let final_pause = pauses.pop_if(|(step, _)| *step >= pace.end());
        pauses.iter().for_each(|&(step, seconds)| pace.pause_at(step, seconds));
        Ok(Self {
            pace,
            hold_seconds: options.hold() + final_pause.map_or(0.0, |(_, seconds)| seconds),
            paused_steps: pauses.into_iter().map(|(step, _)| step).collect(),
        })
    }

    pub fn get_seconds(&self) -> f64 {
        self.pace.seconds() + self.hold_seconds
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::{Rect, Theme};

    fn timeline(options: Options) -> Timeline {
        let mut scene = Scene::new("", Rect::new(0.0, 0.0, 1.0, 1.0), Theme::DARK);
        scene.set_moves("Move", "", vec![String::new(); 10], 0.4);
        Timeline::new(&scene, &options, 25.0).unwrap()
    }

    #[test]
    fn a_duration_includes_the_hold_and_the_poster() {
        for (hold, poster, held) in
            [(None, false, 50), (Some(0.0), false, 1), (Some(1.0), true, 25)]
        {
            let timeline = timeline(Options {
                timing: Timing::Seconds(6.0),
                hold,
                poster,
                ..Options::default()
            });
            assert_eq!((timeline.frames(), timeline.held), (150, held));
            assert_eq!(timeline.steps[0], if poster { 10.0 } else { -1.0 });
        }
    }

    #[test]
    fn an_even_speed_ends_on_the_last_step() {
        let timeline =
            timeline(Options { timing: Timing::StepsPerFrame(3.0), ..Options::default() });
        assert_eq!(timeline.steps, [0.0, 3.0, 6.0, 9.0, 10.0]);
    }
}
