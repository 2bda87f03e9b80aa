//! Refuses a malformed scene, so that nothing after it has to.

use hashbrown::HashSet;

use super::layout::tidy_title;
use super::{Framing, Part};
use crate::error::{Result, ensure, invalid};
use crate::scene::sprite::{Shape, Words};
use crate::scene::{Cells, Graph, MOST_PANELS, Rect, Scene, Sprite, Track, Trail, is_usable};
use crate::text::{Font, Style, is_unfit};

const MOST_TITLE_CHARACTERS: usize = 500;
/// Of groups in groups, and of panels in panels.
const DEEPEST: usize = 64;
const LEAST_VIEW: f64 = 1e-9;

struct Checker<'a> {
    /// The font that must have every character, if the text is to be painted.
    font: Option<&'a Font>,
    /// A character is looked up once, since a film may have a million captions.
    drawable: HashSet<char>,
    /// The characters that it lacks, if those may be left out.
    skipped: Option<Vec<char>>,
    panels: usize,
    has_labels: bool,
}

impl<'a> Checker<'a> {
    fn new(font: Option<&'a Font>, has_labels: bool) -> Self {
        Self { font, drawable: HashSet::new(), skipped: None, panels: 0, has_labels }
    }
}

/// Gives the characters that will be left out.
pub(super) fn scene(scene: &Scene, framing: &Framing, paints_text: bool) -> Result<Vec<char>> {
    let font = paints_text.then_some(&framing.font);
    let (counter, mut checker) = (&scene.counter, Checker::new(font, framing.shows(Part::Caption)));
    if framing.shows(Part::Title) {
        checker.title(&scene.title)?;
    }
    checker.skipped = scene.skips_missing_text.then(Vec::new);
    ensure!(
        counter.first <= counter.last && is_usable(counter.last as f64),
        "the counter runs from {} to {}, which is backward or too far",
        counter.first,
        counter.last
    );
    ensure!(
        counter.turns_at > 0.0 && counter.turns_at <= 1.0,
        "the counter must turn above 0 and at most at 1, not at {}",
        counter.turns_at
    );
    ensure!(
        scene.pace.is_usable() && is_usable(scene.still) && scene.poster.is_none_or(is_usable),
        "the pace and the steps of the still and the poster must be finite"
    );
    ensure!(
        [scene.aspect, scene.height].into_iter().all(is_size),
        "the aspect and the height must be finite and above 0"
    );
    if framing.shows(Part::Caption) {
        checker.words(&scene.caption)?;
        scene.labels.notes.iter().try_for_each(|note| checker.text(&note.text))?;
    }
    if framing.shows(Part::Counter) {
        checker.text(&counter.label)?;
    }
    checker.panel(scene, 0).map(|()| checker.skipped.unwrap_or_default())
}

/// Refuses a title that is too long, or that `font` can't paint.
pub(crate) fn check_title(title: &str, font: Option<&Font>) -> Result<()> {
    Checker::new(font, false).title(title)
}

fn track<T>(track: &Track<T>, what: &str, is_sound: impl Fn(&T) -> bool) -> Result<()> {
    ensure!(track.is_in_order(), "the keys of {what} must lie at finite steps, in order");
    ensure!(
        track.values().all(is_sound),
        "{what} holds a value that is not finite, or out of range"
    );
    Ok(())
}

impl Checker<'_> {
    fn panel(&mut self, scene: &Scene, depth: usize) -> Result<()> {
        self.panels += scene.panels.len();
        ensure!(
            depth < DEEPEST && self.panels <= MOST_PANELS,
            "a scene may have {MOST_PANELS} panels, nested {DEEPEST} deep"
        );
        if self.has_labels {
            let labels = &scene.labels;
            let ends = labels.key.iter().flat_map(|key| &key.ends);
            let title = (depth > 0).then_some(&scene.title);
            let mut words = [&labels.heading, &labels.number, &labels.remark]
                .into_iter()
                .chain(ends)
                .chain(title);
            words.try_for_each(|words| self.title(words))?;
        }
        ensure!(
            scene.plot_scales.into_iter().flatten().all(is_size),
            "a plot's scales must be finite and above 0"
        );
        let has_area = |view: &Rect| {
            view.width.min(view.height) >= LEAST_VIEW
                && [view.x, view.y, view.width, view.height].into_iter().all(is_usable)
        };
        track(
            &scene.camera,
            "the camera, whose view needs a width and a height above 0,",
            has_area,
        )?;
        scene.graph.iter().try_for_each(graph)?;
        scene.trail.iter().try_for_each(trail)?;
        scene.cells.iter().try_for_each(|cells| self.cells(cells))?;
        scene.sprites.iter().try_for_each(|sprite| self.sprite(sprite, 0))?;
        scene.panels.iter().try_for_each(|panel| self.panel(panel, depth + 1))
    }

    fn cells(&mut self, cells: &Cells) -> Result<()> {
        let (highest, count) = (cells.history.highest(), cells.tiles.len());
        ensure!(
            usize::from(highest) < count,
            "a cell has the value {highest}, and there are {count} tiles"
        );
        let faces = cells.tiles.iter().map(|tile| &tile.face);
        faces.chain([&cells.plate]).try_for_each(|face| self.sprite(face, 0))
    }

    fn sprite(&mut self, sprite: &Sprite, depth: usize) -> Result<()> {
        ensure!(depth < DEEPEST, "groups may be nested {DEEPEST} deep");
        track(&sprite.position, "a sprite's position", |point| {
            point.iter().copied().all(is_usable)
        })?;
        track(&sprite.turn, "a sprite's turn", |&degrees| is_usable(degrees))?;
        track(&sprite.opacity, "a sprite's opacity", |&opacity| is_usable(opacity))?;
        ensure!(
            sprite.stroke.is_none_or(|(_, width)| is_length(width)),
            "a stroke's width must be finite, and 0 or more"
        );
        match &sprite.shape {
            Shape::Malformed => {
                return Err(invalid!("a shape has a size or a point that is not finite"));
            }
            Shape::Text(text) => {
                ensure!(
                    is_length(text.size) && text.most_width.is_none_or(is_length),
                    "a text's size and width must be finite, and 0 or more"
                );
                match &text.words {
                    Words::Fixed(words) => self.text(words)?,
                    Words::Changing(words) => self.words(words)?,
                    Words::Caption => {}
                }
            }
            Shape::Group(_) | Shape::Path(_) => {}
        }
        sprite.children().iter().try_for_each(|child| self.sprite(child, depth + 1))
    }

    fn title(&mut self, title: &str) -> Result<()> {
        let length = title.chars().count();
        ensure!(
            length <= MOST_TITLE_CHARACTERS,
            "the title has {length} characters, and the limit is {MOST_TITLE_CHARACTERS}"
        );
        self.text(&tidy_title(title))
    }

    fn words(&mut self, words: &Track<String>) -> Result<()> {
        track(words, "a text", |_| true)?;
        words.values().try_for_each(|text| self.text(text))
    }

    fn text(&mut self, text: &str) -> Result<()> {
        if let Some(character) = text.chars().find(|&it| is_unfit(it)) {
            return Err(invalid!(
                "text can't hold the control character U+{:04X}",
                u32::from(character)
            ));
        }
        let new = text.chars().filter(|&it| !it.is_ascii() && self.drawable.insert(it)).count();
        let Some(font) = self.font.filter(|_| new > 0) else { return Ok(()) };
        let named = |&character: &char| format!("'{character}' (U+{:04X})", u32::from(character));
        let shaped = font.shape(text, Style::PLAIN);
        if let Some(skipped) = &mut self.skipped {
            skipped.extend(
                shaped.missing.iter().filter(|it| !skipped.contains(it)).collect::<Vec<_>>(),
            );
            return Ok(());
        }
        let missing: Vec<String> = shaped.missing.iter().take(8).map(named).collect();
        ensure!(
            missing.is_empty(),
            [Font],
            "no font here has {}; give one that does, or write HTML or SVG, which can use the viewer's",
            missing.join(", ")
        );
        Ok(())
    }
}

fn is_length(value: f64) -> bool {
    value >= 0.0 && is_usable(value)
}

fn is_size(value: f64) -> bool {
    value > 0.0 && is_usable(value)
}

fn graph(Graph { points, edges, colors, shown, weight }: &Graph) -> Result<()> {
    ensure!(is_length(*weight), "a graph's weight must be finite, and 0 or more");
    ensure!(
        edges.iter().all(|edge| usize::from(edge.color) < colors.len()
            && edge.ends.iter().all(|&end| (end as usize) < points.len())),
        "an edge has a point or a colour that its graph lacks"
    );
    track(shown, "a graph's count of edges", |&count| is_length(count))
}

fn trail(trail: &Trail) -> Result<()> {
    ensure!(!trail.colors.is_empty(), "a trail needs at least one colour");
    ensure!(is_length(trail.weight), "a trail's weight must be finite, and 0 or more");
    let mut numbers = trail.route.steps().iter().flatten().copied().chain(trail.route.point(0));
    ensure!(numbers.all(is_usable), "a trail has a point that is not finite");
    track(&trail.opacity, "a trail's opacity", |&opacity| is_usable(opacity))?;
    track(&trail.squares_shown, "the opacity of a trail's squares", |&opacity| is_usable(opacity))?;
    track(&trail.unnumbered, "a trail's unnumbered areas", |_| true)?;
    track(&trail.head, "a trail's head", |&index| is_length(index))
}
