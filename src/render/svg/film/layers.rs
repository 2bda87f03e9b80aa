//! The layers under a panel's sprites, as they change.

use hashbrown::HashMap;

use super::super::layers::stroke_data;
use super::super::markup::{Bare, Short, paint, transform};
use super::keyframes::{Signal, Way};
use super::{Film, TOLERANCE};
use crate::scene::cells::Cursor;
use crate::scene::{Blend, Placement, Trail};
use crate::stage::lines::{Lines, LinesView, Stretch};

impl<'a> Film<'a, '_> {
    pub(super) fn ground(&mut self, index: usize) {
        let panel = &self.stage.panels[index];
        if !panel.scene.has_ground() {
            return;
        }
        self.svg.open_clip(panel.window);
        self.through_camera(index, |film| {
            film.cells(index);
            panel.scene.graph.iter().for_each(|graph| film.lines(index, Lines::Graph(graph)));
        });
        if let Some(trail) = &panel.scene.trail {
            self.squares(index, trail, 0);
            let fading = self.fading(&trail.opacity);
            self.within(&fading, |film| {
                film.through_camera(index, |film| film.lines(index, Lines::Trail(trail)))
            });
            self.squares(index, trail, 1);
        }
        self.svg.markup += "</g>";
    }

    /// They are drawn as in the still, and scaled from there if the camera moves.
    fn cells(&mut self, index: usize) {
        let stage = self.stage;
        let Some(view) = stage.cells(index, self.clock.still) else { return };
        let (mut cursor, columns) =
            (Cursor::new(&view.cells.history), view.cells.history.size()[0]);
        let groups = self.flipbook(self.clock.ticks(&stage.scene.counter), |_, step| {
            cursor.seek(stage.cells(index, step).map_or(0, |view| view.board), |_, _| {});
            cursor.board.iter().copied().enumerate().collect()
        });
        let Placement { scale, origin, .. } = view.camera;
        let in_pixels =
            Placement { scale: 1.0 / scale, turn: 0.0, origin: origin.map(|it| -it / scale) };
        let (plate, mut ids) = (self.svg.apart(&view.plate(view.camera)), HashMap::new());
        self.within(&transform(in_pixels), |film| {
            film.put_group("", &plate);
            for (showing, cells) in groups {
                let mut markup = String::new();
                for (cell, tile) in cells {
                    let id = *ids.entry(tile).or_insert_with(|| film.svg.define_tile(&view, tile));
                    let [x, y] = [view.edge(0, cell % columns), view.edge(1, cell / columns)];
                    put!(markup, r##"<use xlink:href="#d{id}" x="{x}" y="{y}"/>"##);
                }
                film.put_group(&showing, &markup);
            }
        });
    }

    /// The squares if `level` is 0, and their numbers if it is 1.
    fn squares(&mut self, index: usize, trail: &Trail, level: usize) {
        if trail.numbering.is_none() || trail.squares_shown.values().all(|&opacity| opacity <= 0.0)
        {
            return;
        }
        let steps = self.clock.frames().into_iter().chain(trail.unnumbered.steps());
        let groups = self.flipbook(steps, |film, step| {
            let is_shown = trail.squares_shown.at(step) > 0.0;
            let drawings = &film.stage.squares(index, step, f64::from(u8::from(is_shown)))[level];
            // A number and its patch come and go as one, which keeps them in order.
            drawings.chunks(1 + level).map(|together| film.svg.apart(together)).collect()
        });
        let fading = self.fading(&trail.squares_shown);
        self.within(&fading, |film| {
            groups.iter().for_each(|(showing, markup)| film.put_group(showing, &markup.concat()))
        });
    }

    fn lines(&mut self, index: usize, lines: Lines<'a>) {
        let (stage, clock) = (self.stage, self.clock);
        let view_at = |step| stage.lines(index, lines, step);
        let mut whole = view_at(clock.still);
        let steps = clock.frames().into_iter().chain([clock.pace.end(), clock.still]);
        // All that the film reaches, wherever the camera is, and with the step under way at its end.
        whole.reached =
            (steps.map(|step| view_at(step).reached).max().unwrap_or(0) + 1).min(lines.count());
        (whole.window, whole.opacity) = (whole.window.grown(1e15), 1.0);
        let stretches: Vec<_> =
            whole.stretches().map(|it| (self.widening(index, &view_at, &it), it)).collect();
        self.within(r#" fill="none""#, |film| {
            for alike in stretches.chunk_by(|one, two| one.0 == two.0) {
                film.within(&alike[0].0, |film| {
                    for (_, stretch) in alike {
                        match lines {
                            Lines::Trail(trail) if !trail.dots => {
                                film.drawn_on(&whole, stretch, trail)
                            }
                            _ => film.appearing(&whole, stretch, &view_at),
                        }
                    }
                });
            }
        });
    }

    /// The attributes that keep a stretch as wide as it should be, whatever the camera does.
    fn widening(
        &mut self,
        index: usize,
        view_at: &dyn Fn(f64) -> LinesView<'a>,
        stretch: &Stretch,
    ) -> String {
        let at = |step| [view_at(step).outline_width(stretch.indices.start)];
        let css = |[width]: [f64; 1]| format!("stroke-width:{}px", Short(width));
        let signal =
            Signal { at: &at, tolerance: [0.15 * stretch.width], wild: Way::Line, css: &css };
        let rests = self.stage.panels[index].scene.camera.rests();
        let steps = rests.iter().flat_map(|(steps, _)| [steps.start, steps.end]);
        format!(r#" stroke-width="{}"{}"#, Short(stretch.width), self.follow(&signal, steps))
    }

    /// A line grows as its one dash slides along it.
    fn drawn_on(&mut self, whole: &LinesView, stretch: &Stretch, trail: &Trail) {
        let mut lengths = vec![0.0];
        whole.segments(stretch.indices.clone(), |_, from, to| {
            lengths.push(lengths[lengths.len() - 1] + (to[0] - from[0]).hypot(to[1] - from[1]));
        });
        let (first, length) = (stretch.indices.start as f64 - 1.0, lengths[lengths.len() - 1]);
        // Before its start, the dash lies a little short of the line, where not even its cap shows.
        let (dash, short) = (1.001 * length + stretch.width, stretch.width);
        let at = |step| match (trail.head.at(step) - first).min(lengths.len() as f64 - 1.0) {
            ..=0.0 => [dash + short],
            place => {
                let [before, after] = [place.floor(), place.ceil()].map(|it| lengths[it as usize]);
                [dash - before.blend(after, place.fract())]
            }
        };
        let precision = 10_f64.powf((self.scale / TOLERANCE).log10().ceil().max(0.0));
        let rounded = |units: f64| Bare((units * precision).ceil() / precision);
        let css = |[offset]: [f64; 1]| format!("stroke-dashoffset:{}px", rounded(offset));
        let signal = Signal {
            at: &at,
            tolerance: [4.0 * TOLERANCE / self.scale],
            wild: Way::Line,
            css: &css,
        };
        let ends =
            [first, first + stretch.indices.len() as f64].map(|place| self.step_past(trail, place));
        let animation = self.follow(&signal, trail.head.steps().chain(ends));
        let (data, color) = (
            stroke_data(&whole.strokes(stretch.indices.clone())),
            paint("stroke", stretch.color, false),
        );
        let [dash, gap, offset] = [dash, 2.0 * dash + short, at(self.clock.still)[0]].map(rounded);
        put!(
            self.svg.markup,
            r#"<path d="{data}"{color} stroke-dasharray="{dash} {gap}" stroke-dashoffset="{offset}"{animation}/>"#
        );
    }

    /// The step at which a head that only goes forward passes `place`.
    fn step_past(&self, trail: &Trail, place: f64) -> f64 {
        let (mut low, mut high) = (self.clock.pace.step_at(0.0), self.clock.pace.end());
        for _ in 0..f64::MANTISSA_DIGITS {
            let middle = low.midpoint(high);
            if trail.head.at(middle) > place { high = middle } else { low = middle }
        }
        low
    }

    /// Dots and edges appear a frame's worth at a time, since a dash starts anew on each.
    fn appearing(
        &mut self,
        whole: &LinesView,
        stretch: &Stretch,
        view_at: &dyn Fn(f64) -> LinesView<'a>,
    ) {
        let (clock, indices) = (self.clock, &stretch.indices);
        let reached = |step| view_at(step).reached.clamp(indices.start, indices.end);
        let mut steps = clock.frames();
        steps.dedup_by_key(|step| reached(clock.step_after(clock.pace.time_of(*step))));
        let groups = self.flipbook(steps, |_, step| (indices.start..reached(step)).collect());
        self.within(&paint("stroke", stretch.color, false), |film| {
            for (showing, indices) in groups {
                let runs = indices.chunk_by(|one, two| one + 1 == *two);
                let strokes: Vec<_> =
                    runs.flat_map(|run| whole.strokes(run[0]..run[0] + run.len())).collect();
                film.put_group(&showing, &format!(r#"<path d="{}"/>"#, stroke_data(&strokes)));
            }
        });
    }
}
