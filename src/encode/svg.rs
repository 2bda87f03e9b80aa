//! One picture as an SVG that editors open too, and the film as one that plays in `<img>`.

use std::io::{self, Write};

use minijinja::HtmlEscape;

use super::Written;
use super::job::Job;
use super::timeline::Schedule;
use crate::error::{Error, Result, ensure};
use crate::render::svg::film::{self, Clock};
use crate::render::svg::{Svg, root_style};
use crate::scene::{Scene, Sprite};

const NAMESPACES: &str =
    r#"xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#;

/// A browser draws all of an SVG anew for each frame, and more than this would stutter.
const MOST_PARTS: usize = 60_000;
/// A cell or a change of one costs a browser as much as so many lines.
const CELL_COST: usize = 3;
/// What changes too often to follow is sampled at a GIF's rate, or in a long film this often.
const MOST_SAMPLES: f64 = 1500.0;

pub(super) fn write_still(job: &Job, sink: &mut dyn Write) -> Result<Written> {
    let (stage, step) = (job.create_stage(), job.get_still_step()?);
    let mut svg = Svg::new(false);
    svg.items(&stage.display(step), job.size).map_err(Error::from_write)?;
    write_document(job, &svg.take(), sink).map_err(Error::from_write)
}

pub(super) fn write_animation(job: &Job, sink: &mut dyn Write) -> Result<Written> {
    let (stage, length) = (job.create_stage(), job.create_timeline()?.seconds());
    let pace = Schedule::new(job.scene, job.options, job.get_fps())?.pace;
    let fps = job.get_fps().min(MOST_SAMPLES / length);
    let clock =
        Clock { pace: &pace, length, fps, loops: !job.options.once, still: job.get_still_step()? };
    let written =
        write_document(job, &film::markup(&stage, &clock), sink).map_err(Error::from_write)?;
    Ok(Written { seconds: Some(length), ..written })
}

pub(super) fn check_animation(job: &Job) -> Result<()> {
    let parts = parts_of(job.scene);
    ensure!(
        parts <= MOST_PARTS,
        "this animation is too large for an animated SVG: it has about {parts} lines, cells and movements, and a browser plays {MOST_PARTS} smoothly. Write it as a GIF"
    );
    job.create_timeline().map(drop)
}

fn parts_of(scene: &Scene) -> usize {
    fn of_sprite(sprite: &Sprite) -> usize {
        let keys = sprite.position.steps().len()
            + sprite.turn.steps().len()
            + sprite.opacity.steps().len();
        1 + keys + sprite.children().iter().map(of_sprite).sum::<usize>()
    }
    let cells = scene
        .cells
        .iter()
        .map(|cells| CELL_COST * (cells.history.first().len() + cells.history.change_bytes() / 2));
    let lines = scene
        .trail
        .iter()
        .map(|trail| trail.route.point_count())
        .chain(scene.graph.iter().map(|graph| graph.edges.len()));
    let words = scene.caption.values().map(|words| CELL_COST * words.len());
    cells
        .chain(lines)
        .chain(words)
        .chain(scene.sprites.iter().map(of_sprite))
        .chain(scene.panels.iter().map(parts_of))
        .sum()
}

fn write_document(job: &Job, content: &str, sink: &mut dyn Write) -> io::Result<Written> {
    let [width, height] = job.size;
    let (size, style) =
        (format!(r#"width="{width}" height="{height}""#), root_style(&job.options.font));
    writeln!(
        sink,
        r#"<svg {NAMESPACES} {size} viewBox="0 0 {width} {height}" role="img" {style}>"#
    )?;
    if !job.options.bare {
        writeln!(sink, "<title>{}</title>", HtmlEscape(&job.checked.title()))?;
    }
    if let Some(background) = job.get_background() {
        writeln!(sink, r#"<rect {size} fill="{background}"/>"#)?;
    }
    writeln!(sink, "{content}</svg>")?;
    Ok(job.describe_image())
}
