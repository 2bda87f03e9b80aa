//! The map of all positions, with a solution walking through it.

use std::sync::Arc;

use super::Search;
use crate::error::{Result, invalid};
use crate::puzzles::{counted, counted_in_picture, lead_in};
use crate::scene::{
    Color, ColorKey, Edge, Graph, Point, Rect, Route, Scene, Sprite, Theme, Track, Trail,
};
use crate::search::layout::lay_out;
use crate::search::positions::Positions;
use crate::search::{Budget, Spent};

/// This covers every 6x6 board of Rush Hour.
const MOST_POSITIONS: usize = 600_000;
/// More could not be told apart, so an even share of them is drawn.
const MOST_EDGES: usize = 150_000;
const MOST_DASHED_POINTS: usize = 2000;
const SIZE: [f64; 2] = [4000.0, 3600.0];
const MOST_STRETCH: f64 = 2.0;
const COLOR_BANDS: u32 = 26;
const FLOOD_SECONDS: f64 = 5.0;
const MOST_FLOOD_CAPTIONS: usize = 200;

/// How the graph of all positions is shown beside a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Map {
    /// Whole from the start.
    Whole,
    /// First flooded from the start, one move further at a time.
    Flooded,
}

/// Visits every position through `survey`, or says which limit that would pass.
pub(super) fn all_positions(
    search: &Search,
    survey: impl FnOnce(Budget) -> std::result::Result<Positions, Spent>,
) -> Result<Arc<Positions>> {
    /// The positions of any puzzle fit in this.
    const AMPLE_BYTES: u64 = 70_000_000;
    let budget = search.budget().at_most(MOST_POSITIONS + 1);
    survey(budget).map(Arc::new).map_err(|Spent| {
        if budget.check_clock().is_err() || budget.bytes < AMPLE_BYTES {
            invalid!(
                [TimeLimit, MemoryLimit],
                "the search reached its limits before it had visited every position; raise the time limit or the memory limit"
            )
        } else {
            invalid!(
                [Beside, Play],
                "this puzzle has more than 600,000 positions, which is the most that a map or a game holds; omit --beside and --play"
            )
        }
    })
}

impl Map {
    /// Puts the map beside `scene`. Each of `moves` is a piece and its offset after the move.
    pub(super) fn add_to(self, scene: &mut Scene, positions: &Positions, moves: &[(usize, i8)]) {
        let (theme, edges) = (scene.theme, positions.edges());
        let points = fitted(&lay_out(positions.count(), &edges, positions.start), positions.start);
        let corners = points.iter().map(|point| Rect::around(point.map(f64::from), 0.0, 0.0));
        let bounds = corners.reduce(Rect::joined).unwrap_or(Rect::between([0.0; 2], SIZE));
        let view = Rect::around(bounds.centre(), SIZE[0], bounds.height.max(SIZE[1] / 2.0));
        let mut panel = Scene::new("", view.grown(0.025 * SIZE[0]), theme);
        panel.labels.heading = match positions.count() {
            1 => "The only position".into(),
            count => format!("All {}", counted_in_picture(count as u64, "position")),
        };

        let (key, band_of) = coloring(positions, &theme);
        let level_of =
            |ends: [u32; 2]| ends.map(|end| positions.from_start[end as usize]).into_iter().max();
        let is_kept = |&(index, _): &(usize, _)| index * MOST_EDGES % edges.len() < MOST_EDGES;
        let kept = edges.iter().enumerate().filter(is_kept);
        let mut lines: Vec<Edge> =
            kept.map(|(_, &ends)| Edge { ends, color: band_of(ends[0]) }).collect();
        lines.sort_by_cached_key(|edge| {
            (level_of(edge.ends).filter(|_| self == Self::Flooded), edge.color)
        });
        // Thin enough that the corridors keep their weave. On light, a thin line looks fainter.
        let weight =
            if theme.dark { 3.0 } else { 3.4 } * (15_000.0 / lines.len().max(1) as f64).powf(0.35);
        let mut graph = Graph::new(points, lines, key.colors.clone(), weight);
        let mut ahead_shown = Track::new(1.0);
        if self == Self::Flooded {
            let shown_up_to =
                |level| graph.edges.partition_point(|edge| level_of(edge.ends) <= Some(level));
            graph.shown = flood(scene, positions, shown_up_to);
            ahead_shown = Track::new(0.0);
            ahead_shown.glide(-1.0, -0.5, 1.0);
        }

        let (way, head) = walk(positions, moves);
        let way: Vec<Point> = way.iter().map(|&node| graph.points[node].map(f64::from)).collect();
        let mut trail =
            Trail::new(Route::through(way[0], way[1..].iter().copied()), vec![theme.text], 17.0);
        trail.head = head;
        panel.sprites = markers(&way, ahead_shown, &theme);
        (panel.graph, panel.trail, panel.labels.key) = (Some(graph), Some(trail), Some(key));
        scene.panels.push(panel);
        scene.aspect = 16.0 / 9.0;
    }
}

/// The key, and each position's colour in it: by moves to go, or without a solution by moves made.
fn coloring<'a>(
    positions: &'a Positions,
    theme: &Theme,
) -> (ColorKey, impl Fn(u32) -> u8 + use<'a>) {
    let ramp = if theme.dark {
        [0xff7f56, 0xb06cf5, 0x4a7dff, 0x27bcd9, 0x3ddc84]
    } else {
        [0xd9480f, 0x8a3fd4, 0x2149d6, 0x0787ab, 0x128a48]
    };
    let theme = Theme { ramp: ramp.map(Color::hex), ..*theme };
    let colors =
        (0..COLOR_BANDS).map(|band| theme.ramp_at(f64::from(band) / f64::from(COLOR_BANDS - 1)));
    let moves = positions.to_go.as_ref().unwrap_or(&positions.from_start);
    let most = moves.iter().copied().max().unwrap_or(0);
    let ends = match positions.to_go {
        Some(_) => [format!("{} to go", counted(most as usize, "move")), "solved".into()],
        None => [format!("{} away", counted(most as usize, "move")), "the start".into()],
    };
    let band_of = move |node: u32| {
        (COLOR_BANDS - 1 - moves[node as usize] * (COLOR_BANDS - 1) / most.max(1)) as u8
    };
    (ColorKey { colors: colors.collect(), ends }, band_of)
}

/// Opens `scene` with the flood. Gives how many edges show at each step, from how many do up to a level.
fn flood(
    scene: &mut Scene,
    positions: &Positions,
    shown_up_to: impl Fn(u32) -> usize,
) -> Track<f64> {
    let deepest = positions.from_start.iter().copied().max().unwrap_or(0) as usize;
    let mut found = vec![0; deepest + 1];
    positions.from_start.iter().for_each(|&level| found[level as usize] += 1);
    (1..=deepest).for_each(|level| found[level] += found[level - 1]);
    let (mut shown, mut caption) =
        (Track::new(0.0), Track::new("Search outward from the start".into()));
    let (first, levels) = (-2.0, deepest.min(MOST_FLOOD_CAPTIONS));
    // It rests for a moment at each end.
    let step_at = |part: usize| first + 0.1 + 0.78 * part as f64 / levels.max(1) as f64;
    shown.jump(step_at(0), 0.0);
    for part in 1..=levels {
        let level = deepest * part / levels;
        shown.line(step_at(part), shown_up_to(level as u32) as f64);
        let count = counted_in_picture(found[level], "position");
        caption.jump(step_at(part - 1), format!("{count} within {}", counted(level, "move")));
    }
    caption.jump(first + 1.0, scene.caption.held(first).clone());
    scene.caption.open_with(caption);
    scene.pace.open_on(first, FLOOD_SECONDS.min(1.0 + 0.4 * levels as f64));
    shown
}

/// The positions that the moves pass, square by square, and how far along them each step is.
fn walk(positions: &Positions, moves: &[(usize, i8)]) -> (Vec<usize>, Track<f64>) {
    let ranges: Vec<[i8; 2]> = (0..positions.pieces).map(|piece| positions.range(piece)).collect();
    let (mut way, mut head) = (vec![positions.start], Track::new(0.0));
    let mut offsets = positions.offsets(positions.start).to_vec();
    for (index, &(piece, offset)) in moves.iter().enumerate() {
        // A slider that is pulled further than it need be stays where it became free.
        let offset = offset.clamp(ranges[piece][0], ranges[piece][1]);
        while offsets[piece] != offset {
            offsets[piece] += offset.cmp(&offsets[piece]) as i8;
            way.extend(positions.find(&offsets));
        }
        let (from, to) = lead_in::glide(index);
        head.glide(from, to, (way.len() - 1) as f64);
    }
    (way, head)
}

fn markers(way: &[Point], ahead_shown: Track<f64>, theme: &Theme) -> Vec<Sprite> {
    let dashes = Sprite::lines((way.len() <= MOST_DASHED_POINTS).then_some(way)).dashed(26.0);
    let end = Sprite::circle(7.0).stroke(theme.text, 2.0).at(way[way.len() - 1]).marker();
    let head = Sprite::group([
        Sprite::circle(13.0).fill(theme.accent.faded(0.35)),
        Sprite::circle(6.8).fill(theme.accent).stroke(theme.background, 2.0),
    ]);
    vec![
        dashes.stroke(theme.text.faded(0.7), 8.0).shown(ahead_shown.clone()),
        end.shown(ahead_shown),
        Sprite::circle(4.6).fill(theme.text).at(way[0]).marker(),
        head.marker().riding_trail(),
    ]
}

/// Turns and stretches `points` to fill the map best, with `start` toward the top left.
fn fitted(points: &[[f32; 2]], start: usize) -> Vec<[u16; 2]> {
    const TURNS: i32 = 12;
    let attempt = |turn: i32| {
        // From a slope, and not an angle, since a sine may differ between machines.
        let slope = f64::from(2 * turn - TURNS) / f64::from(TURNS);
        let [cos, sin] = [1.0 - slope * slope, 2.0 * slope].map(|it| it / (1.0 + slope * slope));
        let turned = move |point: &[f32; 2]| {
            let [x, y] = point.map(f64::from);
            [x * cos - y * sin, x * sin + y * cos]
        };
        let dot = |point| Rect::around(turned(point), 1e-6, 1e-6);
        let bounds = points.iter().map(dot).fold(dot(&points[start]), Rect::joined);
        let [across, down] = [SIZE[0] / bounds.width, SIZE[1] / bounds.height];
        let scales = [across.min(MOST_STRETCH * down), down.min(MOST_STRETCH * across)];
        (turned, bounds, scales)
    };
    let area = |turn: &i32| attempt(*turn).2.iter().product::<f64>().to_bits();
    let (turned, bounds, scales) = attempt((0..TURNS).max_by_key(area).unwrap_or(0));
    let (first, centre) = (turned(&points[start]), bounds.centre());
    let place = |point| {
        [0, 1].map(|axis| {
            let toward = (centre[axis] - first[axis]).signum();
            (SIZE[axis] / 2.0 + toward * (turned(point)[axis] - centre[axis]) * scales[axis])
                .round() as u16
        })
    };
    points.iter().map(place).collect()
}
