//! The player: one HTML file with the picture as SVG and data, and a script that moves it.

mod changes;
mod data;
mod game;
pub(crate) mod template;

use std::io::{self, Write};

use minijinja::context;
use minijinja::value::Serde;

use self::data::Film;
use super::Written;
use super::job::{Job, opens_as_game};
use super::timeline::Schedule;
use crate::error::{Error, Result};
use crate::render::svg::{Svg, bounds, root_style, transform};
use crate::scene::{Placement, Scene, Theme};
use crate::stage::rig::Part;
use crate::stage::{self, Stage};

/// From wide to tall, a small frame in a blog, and a phone on its side. The page scales the nearest.
const SHAPES: [[u32; 2]; 6] =
    [[1280, 720], [960, 720], [720, 720], [380, 600], [460, 300], [760, 320]];

macro_rules! module {
    ($name:literal) => {
        include_str!(concat!("../../../templates/player/", $name, ".js"))
    };
}

/// A module of the player, and whether a panel needs it.
type Module = (&'static str, fn(&Scene) -> bool);

/// Each comes after those that it imports.
const PLAYER: [Module; 17] = [
    (module!("tracks"), |_| true),
    (module!("lines"), |scene| scene.trail.is_some() || scene.graph.is_some()),
    (module!("graph"), |scene| scene.graph.is_some()),
    (module!("route"), |scene| scene.trail.is_some()),
    (module!("squares"), |scene| scene.trail.is_some()),
    (module!("cells"), |scene| scene.cells.is_some()),
    (module!("panel"), |_| true),
    (module!("picture"), |_| true),
    (module!("playback"), |_| true),
    (module!("explore"), Scene::has_ground),
    (module!("controls"), |_| true),
    (module!("positions"), |scene| scene.game.is_some()),
    (module!("props"), |scene| scene.game.is_some()),
    (module!("game"), |scene| scene.game.is_some()),
    (module!("hands"), |scene| scene.game.is_some()),
    (module!("host"), |_| true),
    (module!("main"), |_| true),
];

pub(super) fn write_player(job: &Job, sink: &mut dyn Write) -> Result<Written> {
    let schedule = Schedule::new(job.scene, job.options, job.get_fps())?;
    write_page(job, job.get_still_step()?, &schedule, sink).map_err(Error::from_write)?;
    Ok(Written { seconds: Some(schedule.get_seconds()), ..Written::default() })
}

fn write_page(job: &Job, still: f64, schedule: &Schedule, sink: &mut dyn Write) -> io::Result<()> {
    // The first shows without scripts.
    let mut stages = vec![job.create_stage()];
    // With nothing around one puzzle, the script simply fits it to the window.
    let stretches =
        job.options.bare && matches!(&stages[0].panels[..], [only] if only.scene.cells.is_none());
    let others = SHAPES.into_iter().filter(|&size| !stretches && size != job.size);
    stages.extend(others.map(|size| job.checked.stage(size)));
    let first = &stages[0];

    let mut svg = Svg::new(true);
    let ground: Vec<_> =
        (0..first.panels.len()).flat_map(|panel| first.ground(panel, still)).collect();
    svg.items(&ground, job.size)?;
    let ground = svg.take();
    let panels: Vec<_> =
        (0..first.panels.len()).map(|index| panel_markup(&mut svg, first, index, still)).collect();
    let frames: Vec<_> = stages.iter().map(|stage| frame_markup(&mut svg, stage, still)).collect();

    let is_needed = |(_, needs): &Module| first.panels.iter().any(|panel| needs(panel.scene));
    let modules: Vec<&str> =
        PLAYER.into_iter().filter(is_needed).map(|(source, _)| source).collect();
    let style = minifier::css::minify(include_str!("../../../templates/player.css"))
        .map_err(io::Error::other)?;
    let film = template::to_script_json(&Film::new(
        job,
        &stages,
        schedule,
        still,
        stretches,
        &svg.motions,
    ))?;
    // It keeps apart the saved states of different pages at one address.
    let mut checksum = flate2::Crc::new();
    [&film, &job.scene.title].iter().for_each(|text| checksum.update(text.as_bytes()));
    let theme = &job.scene.theme;
    let page = context! {
            title => job.checked.title(),
            summary => &job.scene.summary,
            theme => Serde(theme),
            highlight => Serde(theme.get_highlight_color()),
            ink_on_accent => Serde(theme.accent.ink_on()),
            checksum => checksum.sum(),
            opens_as_game => opens_as_game(job.format, job.scene, job.options),
            max_move_length => job.scene.moves.iter().map(|it| it.chars().count()).max(),
            paper => Serde(&Theme::LIGHT),
            goal => job.scene.game.as_ref().map(|game| &game.goal),
            has_caption => job.checked.framing.shows(stage::Part::Caption),
            moves => Serde(&job.scene.moves),
            steps => Serde(data::steps(job.scene, &schedule.pace)),
            size => Serde(job.size),
            has_canvas => first.panels.iter().any(|panel| panel.scene.has_ground()),
            root_style => root_style(&first.font),
            style => style.to_string(),
            script => template::bundle_modules(&modules)?,
    film, ground, panels, frames,
        };
    template::render_template(include_str!("../../../templates/player.html"), page, sink)
}

/// A panel's sprites, and the props of its game.
fn panel_markup<'a>(
    svg: &mut Svg<'a>,
    stage: &'a Stage<'a>,
    index: usize,
    still: f64,
) -> minijinja::Value {
    let panel = &stage.panels[index];
    svg.group("camera", panel.camera(still), stage.rig_panel(index, still));
    let (sprites, mut props) = (svg.take(), Vec::new());
    if let Some(game) = &panel.scene.game {
        for (sprite, cue) in &game.props {
            svg.parts(stage.rig_frame(std::slice::from_ref(sprite), still));
            let piece = cue.handle.map(|piece| &game.pieces[piece].label);
            props.push(context! { piece, markup => svg.take(), is_shown => cue.shown.is_none() });
        }
    }
    context! {
        sprites,
        props,
        camera => transform(panel.camera(still)),
        window => bounds(panel.window),
        clips => panel.clips,
        is_map => panel.scene.graph.is_some(),
    }
}

/// What one layout has under the panels, and over them.
fn frame_markup<'a>(svg: &mut Svg<'a>, stage: &'a Stage<'a>, still: f64) -> minijinja::Value {
    for panel in &stage.panels {
        svg.group("axes", Placement::PIXELS, stage.rig_frame(&panel.backdrop, still));
    }
    let under = svg.take();
    svg.parts(stage.rig_frame(&stage.layout.lettering, still));
    if let Some(bar) = stage.bar(still) {
        svg.group("bar", Placement::PIXELS, bar.map(Part::Drawing).into());
    }
    context! { under, over => svg.take() }
}
