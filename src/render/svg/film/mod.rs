//! A whole film as SVG that plays by CSS alone. Its attributes hold the still, which is what shows
//! wherever the CSS is not played.

mod flipbook;
mod keyframes;
mod layers;

use hashbrown::HashMap;

pub(crate) use self::keyframes::Clock;
use self::keyframes::{Keyframe, Signal, Way};
use super::Svg;
use super::markup::{Bare, Short, paint, transform};
use super::text::use_glyph;
use crate::scene::{Color, Placement, Track};
use crate::stage::rig::{Motion, Part};
use crate::stage::{Drawing, Stage};

/// In pixels: how far anything may be from where it belongs.
const TOLERANCE: f64 = 0.4;

struct Film<'a, 'c> {
    svg: Svg<'a>,
    stage: &'a Stage<'a>,
    clock: &'c Clock<'c>,
    /// The number of each `@keyframes` rule, by its body.
    rules: HashMap<String, usize>,
    style: String,
    /// The most pixels that a unit takes in the panel under way.
    scale: f64,
}

/// A piece of a text that changes.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Letter {
    /// Its definition, the bits of its line's size and turn, and its place in thousandths of an em.
    Glyph { id: usize, line: [u64; 2], color: Color, at: [i64; 2] },
    /// A whole line that the viewer must set.
    Line(String),
}

/// All that goes inside the root element, above the background.
pub(crate) fn markup<'a>(stage: &'a Stage<'a>, clock: &Clock) -> String {
    let mut film = Film {
        svg: Svg::new(false),
        stage,
        clock,
        rules: HashMap::new(),
        style: String::new(),
        scale: 1.0,
    };
    for (index, panel) in stage.panels.iter().enumerate() {
        film.scale = 1.0;
        film.parts(stage.rig_frame(&panel.backdrop, clock.still));
        film.scale = panel
            .scene
            .camera
            .values()
            .map(|&view| Placement::fitting(view, panel.viewport).scale)
            .fold(0.0, f64::max);
        film.ground(index);
        panel.clips.then(|| film.svg.open_clip(panel.window));
        film.through_camera(index, |film| film.parts(stage.rig_panel(index, clock.still)));
        film.svg.markup.extend(panel.clips.then_some("</g>"));
    }
    film.scale = 1.0;
    film.parts(stage.rig_frame(&stage.layout.lettering, clock.still));
    film.bar();
    let calm = "@media(prefers-reduced-motion:reduce){*{animation:none!important}}";
    format!("<style>{calm}{}</style>\n{}", film.style, film.svg.take())
}

impl<'a> Film<'a, '_> {
    /// The attribute that plays `keys`, with a space before it; nothing if `still` is all that they show.
    fn animation(&mut self, keys: &[Keyframe], still: &str) -> String {
        if keys.iter().all(|key| key.1 == still) {
            return String::new();
        }
        let ((body, way), next) = (self.clock.rule(keys), self.rules.len());
        let number = *self.rules.entry(body).or_insert_with_key(|body| {
            put!(self.style, "@keyframes k{next}{{{body}}}");
            next
        });
        let ending = if self.clock.loops { "infinite" } else { "forwards" };
        format!(
            r#" style="animation:k{number} {}s {} {ending}""#,
            Short(self.clock.length),
            way.css()
        )
    }

    fn follow<const COUNT: usize>(
        &mut self,
        signal: &Signal<COUNT>,
        steps: impl IntoIterator<Item = f64>,
    ) -> String {
        let keys = self.clock.fit(signal, steps);
        self.animation(&keys, &(signal.css)((signal.at)(self.clock.still)))
    }

    /// The attributes of a group whose place changes. `scale` is the pixels that a unit of its parent
    /// takes, and `reach` how many of its own units its contents may lie from its origin.
    fn moving(
        &mut self,
        place: &dyn Fn(f64) -> Placement,
        steps: Vec<f64>,
        [scale, reach]: [f64; 2],
        wild: Way,
    ) -> String {
        let still = place(self.clock.still);
        let places = || steps.iter().map(|&step| place(step)).chain([place(f64::MIN)]);
        // All keys must name the same functions, or a browser would blend them as matrices.
        let (turns, scales) =
            (places().any(|it| it.turn != 0.0), places().any(|it| it.scale != 1.0));
        let precision = 10_f64.powf((scale / TOLERANCE).log10().ceil().max(0.0));
        let css = |[x, y, turn, scale]: [f64; 4]| {
            let [x, y] = [x, y].map(|it| Bare((it * precision).round() / precision));
            let turn = turns.then(|| format!("rotate({}deg)", Short(-turn)));
            let scale = scales.then(|| format!("scale({})", scale as f32));
            format!(
                "transform:translate({x}px,{y}px){}{}",
                turn.unwrap_or_default(),
                scale.unwrap_or_default()
            )
        };
        let at = |step| {
            let Placement { scale, turn, origin: [x, y] } = place(step);
            [x, y, turn, scale]
        };
        let tolerance = [TOLERANCE / scale, TOLERANCE / scale, 0.1, TOLERANCE / scale / reach];
        transform(still)
            + &self.follow(&Signal { at: &at, tolerance, wild, css: &css }, steps.iter().copied())
    }

    /// Writes `contents`, which are in a panel's own units.
    fn through_camera(&mut self, index: usize, contents: impl FnOnce(&mut Self)) {
        let panel = &self.stage.panels[index];
        let edges = panel
            .scene
            .camera
            .values()
            .flat_map(|view| [view.x, view.y, view.right(), view.bottom()]);
        let reach = edges.map(f64::abs).fold(1e-9, f64::max);
        let attributes = self.moving(
            &|step| panel.camera(step),
            panel.scene.camera.steps().collect(),
            [1.0, reach],
            Way::Line,
        );
        self.within(&attributes, contents);
    }

    fn fading(&mut self, opacity: &Track<f64>) -> String {
        let at = |step| [opacity.at(step).clamp(0.0, 1.0)];
        let css =
            |[opacity]: [f64; 1]| format!("opacity:{}", Bare((100.0 * opacity).round() / 100.0));
        let animation = self.follow(
            &Signal { at: &at, tolerance: [0.01], wild: Way::Line, css: &css },
            opacity.steps(),
        );
        match at(self.clock.still) {
            [1.0] => animation,
            [still] => format!(r#" opacity="{}"{animation}"#, Short(still)),
        }
    }

    /// Writes `contents` in a group with these attributes, if there are any.
    fn within(&mut self, attributes: &str, contents: impl FnOnce(&mut Self)) {
        self.svg.markup.extend((!attributes.is_empty()).then(|| format!("<g{attributes}>")));
        contents(self);
        self.svg.markup.extend((!attributes.is_empty()).then_some("</g>"));
    }

    fn parts(&mut self, parts: Vec<Part<'a>>) {
        for part in parts {
            match part {
                Part::Drawing(drawing) => self.svg.drawing(&drawing),
                Part::Group { place, motion, parts, .. } => self.group(place, &motion, parts),
            }
        }
    }

    fn group(&mut self, place: Placement, motion: &Motion<'a>, parts: Vec<Part<'a>>) {
        /// Only a marker changes its scale, and it is about this large.
        const MARKER_REACH: f64 = 14.0;
        let wild = if motion.rides() { Way::Hold } else { Way::Line };
        let placed = |step| motion.place(step).unwrap_or(place);
        let moving =
            self.moving(&placed, motion.turning_points(), [self.scale, MARKER_REACH], wild);
        let fading = motion.opacity.map(|opacity| self.fading(opacity)).unwrap_or_default();
        self.within(&moving, |film| {
            film.within(&fading, |film| match motion.wordings() {
                Some(steps) => film.changing_text(motion, steps),
                None => film.parts(parts),
            })
        });
    }

    /// A glyph that keeps its place, as most of a counter's do, is written once.
    fn changing_text(&mut self, motion: &Motion<'a>, steps: impl Iterator<Item = f64>) {
        let letters_at = |film: &mut Self, step| {
            let Some(run) = motion.words(step) else { return Vec::new() };
            if !run.shaped.missing.is_empty() {
                return vec![Letter::Line(film.svg.apart(&[Drawing::Text(run)]))];
            }
            let Placement { scale, turn, origin } = run.start();
            let start =
                Placement { scale: 1.0 / scale, turn: -turn, origin: [0.0; 2] }.apply(origin);
            let letter = |glyph: &crate::text::Glyph| Letter::Glyph {
                id: film.svg.define_glyph(glyph),
                line: [scale, turn].map(f64::to_bits),
                color: run.color,
                at: [0, 1].map(|axis| (1000.0 * (start[axis] + glyph.at[axis])).round() as i64),
            };
            run.shaped.glyphs.iter().map(letter).collect()
        };
        let ticks = self.clock.ticks(&self.stage.scene.counter);
        let groups = self.flipbook(steps.chain(ticks), letters_at);
        let look_of = |letter: &Letter| match *letter {
            Letter::Glyph { line, color, at, .. } => Some((line, color, at[1])),
            Letter::Line(_) => None,
        };
        let mut lines: Vec<_> = Vec::new();
        for (showing, letters) in &groups {
            for alike in letters.chunk_by(|one, two| look_of(one) == look_of(two)) {
                lines.push((look_of(&alike[0]), showing, alike));
            }
        }
        for alike in lines.chunk_by(|one, two| one.0 == two.0) {
            let look = alike[0].0.map(|(line, color, baseline)| {
                let [scale, turn] = line.map(f64::from_bits);
                let place = Placement { scale, turn, origin: [0.0; 2] }
                    .moved_to([0.0, baseline as f64 / 1000.0]);
                paint("fill", color, false) + &transform(place)
            });
            self.within(&look.unwrap_or_default(), |film| {
                for (_, showing, letters) in alike {
                    let mut markup = String::new();
                    letters.iter().for_each(|letter| match letter {
                        Letter::Glyph { id, at, .. } => {
                            use_glyph(&mut markup, *id, [at[0] as f64 / 1000.0, 0.0])
                        }
                        Letter::Line(line) => markup += line,
                    });
                    film.put_group(showing, &markup);
                }
            });
        }
    }

    /// It shows only while the film plays.
    fn bar(&mut self) {
        let (stage, scene) = (self.stage, self.stage.scene);
        let Some(bar) = stage.layout.bar else { return };
        let css = |[share]: [f64; 1]| {
            format!("transform:scaleX({})", Bare((1000.0 * share).round() / 1000.0))
        };
        let signal = Signal {
            at: &|step| [scene.progress(step)],
            tolerance: [2.0 / bar.width],
            wild: Way::Hold,
            css: &css,
        };
        let ticks = self.clock.ticks(&scene.counter);
        let is_stepped = ticks.len() as u64 == scene.counter.last - scene.counter.first;
        let keys = self.clock.fit(&signal, ticks.into_iter().filter(|_| is_stepped));
        let [playing, growing] = [&[(0.0, "opacity:1".into(), Way::Hold)], &keys[..]]
            .map(|keys| self.animation(keys, ""));
        let [whole, done] = [scene.theme.cell, scene.theme.accent]
            .map(|color| self.svg.apart(&[Drawing::rect(bar, 0.0, color)]));
        self.within(&format!(r#" opacity="0"{playing}"#), |film| {
            film.put_group("", &whole);
            film.put_group(&growing, &done);
        });
    }
}
