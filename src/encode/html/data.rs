//! The data that the player's script reads. `templates/player/types.d.ts` has the same shapes.

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use serde::Serialize;

use super::changes::Changes;
use super::game::GameData;
use crate::encode::job::Job;
use crate::encode::timeline::Schedule;
use crate::render::svg::path_data;
use crate::scene::cells::put_number;
use crate::scene::route::CHUNK;
use crate::scene::{
    Color, Counter, Graph, History, Numbering, Pace, Placement, Point, Rect, SQUARE_MARK,
    STEP_MARK, Scene, Theme, Track, Trail,
};
use crate::stage::cells::{CellsView, DETAIL, Detail};
use crate::stage::lines::{Ink, Lines};
use crate::stage::rig::Motion;
use crate::stage::{Drawing, Panel, Stage, squares};
use crate::text::CAP_HEIGHT;

#[derive(Serialize)]
pub(super) struct Film<'a> {
    counter: &'a Counter,
    bar_notches: f64,
    /// What stands for the step and for the square in a text, and whether it does in the caption.
    marks: [&'static str; 2],
    caption_counts: bool,
    caption: &'a Track<String>,
    paused_caption: &'a Option<Track<String>>,
    paused_steps: &'a [f64],
    pace: &'a Pace,
    steps: [u64; 2],
    hold: f64,
    loops: bool,
    still: f64,
    /// Whether the one panel fills the window. Else the nearest of `frames` is scaled.
    stretches: bool,
    /// The `unit` of a picture one pixel high.
    unit_a_pixel: f64,
    theme: &'a Theme,
    font: String,
    cap_height: f64,
    panels: Vec<PanelData<'a>>,
    frames: Vec<FrameData>,
    live: &'a [Motion<'a>],
    game: Option<GameData<'a>>,
}

#[derive(Serialize)]
struct PanelData<'a> {
    camera: &'a Track<Rect>,
    clips: bool,
    is_plot: bool,
    graph: Option<GraphData<'a>>,
    trail: Option<TrailData<'a>>,
    cells: Option<CellsData>,
}

#[derive(Serialize)]
struct FrameData {
    size: [u32; 2],
    panels: Vec<Place>,
}

#[derive(Serialize)]
struct Place {
    room: Rect,
    viewport: Rect,
    window: Rect,
    unit: f64,
}

#[derive(Serialize)]
struct TrailData<'a> {
    start: Point,
    steps: &'a [Point],
    count: usize,
    /// For each step along the route, its index in `steps`: so many bits, the lowest first, in base64.
    bits: u32,
    choices: String,
    chunk: usize,
    head: &'a Track<f64>,
    colors: &'a [Color],
    dots: bool,
    weight: f64,
    ink: Ink,
    numbering: Option<Numbering>,
    is_zero_based: bool,
    origin: Point,
    square_notes: &'a [(Point, String)],
    squares: squares::Look,
    opacity: &'a Track<f64>,
    squares_shown: &'a Track<f64>,
    unnumbered: &'a Track<Vec<Rect>>,
}

#[derive(Serialize)]
struct GraphData<'a> {
    /// The points' places; the edges' first ends, how far their second lie from those, and their colours.
    x: Changes,
    y: Changes,
    starts: Changes,
    spans: Changes,
    bands: Changes,
    count: usize,
    chunk: usize,
    shown: &'a Track<f64>,
    colors: &'a [Color],
    weight: f64,
    ink: Ink,
}

#[derive(Serialize)]
struct CellsData {
    size: [usize; 2],
    /// In base64, and in the form of a history's changes: the first board's cells, then for each
    /// later board the length of its changes in bytes, and those.
    boards: String,
    /// The text of each label, and their boards unless those are `boards`.
    labels: Option<(Vec<String>, Option<String>)>,
    tiles: Vec<TileData>,
    plate: Vec<Mark>,
    detail: Detail,
}

#[derive(Serialize)]
struct TileData {
    color: Color,
    solid: bool,
    face: Vec<Mark>,
}

/// A drawing for a canvas.
#[derive(Serialize)]
struct Mark {
    /// The scale, the turn, and the origin.
    place: [f64; 4],
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<(String, bool, f64)>,
    fill: Option<Color>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stroke: Option<(Color, f64)>,
}

/// The first and the last whole step that `pace` reaches.
pub(super) fn steps(scene: &Scene, pace: &Pace) -> [u64; 2] {
    [pace.step_at(0.0), pace.end()].map(|step| scene.counter.nearest(step))
}

impl<'a> Film<'a> {
    pub fn new(
        job: &'a Job,
        stages: &'a [Stage<'a>],
        schedule: &'a Schedule,
        still: f64,
        stretches: bool,
        live: &'a [Motion<'a>],
    ) -> Self {
        let (scene, first, pace) = (job.scene, &stages[0], &schedule.pace);
        let panel = |(index, panel): (usize, &'a Panel)| PanelData {
            camera: &panel.scene.camera,
            clips: panel.clips,
            is_plot: panel.scene.plot_scales.is_some(),
            graph: panel.scene.graph.as_ref().map(GraphData::new),
            trail: panel.scene.trail.as_ref().map(TrailData::new),
            cells: first.cells(index, still).map(CellsData::new),
        };
        let place = |&Panel { zoom_window, viewport, window, unit, .. }: &Panel| Place {
            room: zoom_window,
            viewport,
            window,
            unit,
        };
        let frame = |stage: &Stage| FrameData {
            size: stage.size,
            panels: stage.panels.iter().map(place).collect(),
        };
        Self {
            counter: &scene.counter,
            bar_notches: scene.counter.notches(),
            marks: [STEP_MARK, SQUARE_MARK],
            caption_counts: scene.caption_counts,
            caption: &scene.caption,
            paused_caption: &scene.paused_caption,
            paused_steps: &schedule.paused_steps,
            pace,
            steps: steps(scene, pace),
            hold: schedule.hold_seconds,
            loops: !job.options.once,
            still,
            stretches,
            unit_a_pixel: first.layout.unit / f64::from(first.size[0].min(first.size[1])),
            theme: &scene.theme,
            font: first.font.css_families(),
            cap_height: CAP_HEIGHT,
            panels: first.panels.iter().enumerate().map(panel).collect(),
            frames: stages.iter().map(frame).collect(),
            live,
            game: scene.game.as_deref().map(GameData::new),
        }
    }
}

impl<'a> TrailData<'a> {
    fn new(trail: &'a Trail) -> Self {
        let route = &trail.route;
        let bits = route.steps().len().next_power_of_two().ilog2();
        let (mut bytes, mut pending, mut pending_bits) = (Vec::new(), 0_u64, 0);
        for index in 0..route.point_count() - 1 {
            pending |= (route.choice(index) as u64) << pending_bits;
            pending_bits += bits;
            while pending_bits >= 8 {
                bytes.push(pending as u8);
                (pending, pending_bits) = (pending >> 8, pending_bits - 8);
            }
        }
        bytes.push(pending as u8);
        Self {
            start: route.point(0),
            steps: route.steps(),
            count: route.point_count(),
            bits,
            choices: BASE64_STANDARD_NO_PAD.encode(bytes),
            chunk: CHUNK,
            head: &trail.head,
            colors: &trail.colors,
            dots: trail.dots,
            weight: trail.weight,
            ink: Lines::Trail(trail).ink(),
            numbering: trail.numbering,
            is_zero_based: trail.is_zero_based,
            origin: trail.origin,
            square_notes: &trail.square_notes,
            squares: squares::LOOK,
            opacity: &trail.opacity,
            squares_shown: &trail.squares_shown,
            unnumbered: &trail.unnumbered,
        }
    }
}

impl<'a> GraphData<'a> {
    fn new(graph: &'a Graph) -> Self {
        let Graph { points, edges, .. } = graph;
        let [x, y] = [0, 1].map(|axis| points.iter().map(|point| point[axis].into()).collect());
        Self {
            x,
            y,
            starts: edges.iter().map(|edge| edge.ends[0].into()).collect(),
            spans: edges
                .iter()
                .map(|edge| i64::from(edge.ends[1]) - i64::from(edge.ends[0]))
                .collect(),
            bands: edges.iter().map(|edge| edge.color.into()).collect(),
            count: edges.len(),
            chunk: CHUNK,
            shown: &graph.shown,
            colors: &graph.colors,
            weight: graph.weight,
            ink: Lines::Graph(graph).ink(),
        }
    }
}

fn encode_history(history: &History) -> String {
    let mut bytes = Vec::new();
    history.first().iter().for_each(|&cell| put_number(&mut bytes, cell.into()));
    for changes in (1..history.board_count()).map(|board| history.packed_changes(board)) {
        put_number(&mut bytes, changes.len());
        bytes.extend(changes);
    }
    BASE64_STANDARD_NO_PAD.encode(bytes)
}

impl CellsData {
    fn new(view: CellsView) -> Self {
        let history = &view.cells.history;
        // So large that no rounding to whole pixels shows.
        const FINE: f64 = 1000.0;
        let (fine, marks) =
            (Placement { scale: FINE, ..Placement::PIXELS }, |drawings: Vec<Drawing>| {
                drawings.iter().filter_map(|drawing| Mark::new(drawing, FINE)).collect()
            });
        let tiles = view.cells.tiles.iter().zip(0..=u16::MAX).map(|(tile, index)| TileData {
            color: tile.color,
            solid: tile.solid,
            face: marks(view.face(index, fine)),
        });
        Self {
            size: history.size(),
            boards: encode_history(history),
            labels: view.cells.labels.as_ref().map(|labels| {
                (
                    labels.texts.to_vec(),
                    (labels.history != *history).then(|| encode_history(&labels.history)),
                )
            }),
            tiles: tiles.collect(),
            plate: marks(view.plate(fine)),
            detail: DETAIL,
        }
    }
}

impl Mark {
    fn new(drawing: &Drawing, pixels_a_unit: f64) -> Option<Self> {
        let in_units = |Placement { scale, turn, origin: [x, y] }| {
            let [scale, x, y] = [scale, x, y].map(|pixels: f64| pixels.round() / pixels_a_unit);
            [scale, turn, x, y]
        };
        match drawing {
            &Drawing::Shape { figure, place, fill, stroke } => Some(Self {
                place: in_units(place),
                path: Some(path_data(&figure.path()?)),
                text: None,
                fill,
                stroke,
            }),
            Drawing::Text(run) => {
                let text = (
                    run.shaped.text.clone(),
                    run.shaped.style.bold,
                    (run.shaped.width * 100.0).round() / 100.0,
                );
                Some(Self {
                    place: in_units(run.start()),
                    path: None,
                    text: Some(text),
                    fill: Some(run.color),
                    stroke: None,
                })
            }
            Drawing::Lines(_) | Drawing::Cells(_) => None,
        }
    }
}
