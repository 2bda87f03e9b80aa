//! Scenes with every kind of layer, track and panel, the same for the same seed.

use fastrand::Rng;
use puzzlereel::scene::{
    Align, Cells, Color, Counter, Curve, Edge, Graph, History, Pace, Point, Rect, Route, Sprite,
    Tile, Track, Trail,
};
use puzzlereel::{Scene, Theme};

pub const LAST_STEP: u64 = 6;

pub fn random_scene(seed: u64) -> Scene {
    let random = &mut Rng::with_seed(seed);
    let theme = if random.bool() { Theme::DARK } else { Theme::LIGHT };
    let mut scene = panel(random, theme);
    scene.panels = (0..random.usize(..3)).map(|_| panel(random, theme)).collect();
    scene.counter =
        Counter { label: "Step {step}".into(), first: 0, last: LAST_STEP, turns_at: 0.25 };
    scene.pace = Pace::starting_at(0.0);
    scene.pace.then(LAST_STEP as f64, LAST_STEP as f64);
    scene
}

fn panel(random: &mut Rng, theme: Theme) -> Scene {
    // From cells that are stamped, through faces and plain colours, to several cells a pixel.
    let side = f64::from([2, 8, 8, 40, 130, 700][random.usize(..6)]);
    let view = Rect::new(0.0, 0.0, side, side).grown(0.1 * side);
    let mut scene = Scene::new("A panel", view, theme);
    if random.u8(..3) == 0 {
        scene.camera.glide(1.0, 4.0, Rect::around(point(random, side), 0.7 * side, 0.7 * side));
    }
    (scene.axes, scene.clips) = (random.bool(), random.bool());
    scene.cells = random.bool().then(|| cells(random, side as usize));
    scene.graph = (random.u8(..3) == 0).then(|| graph(random, side));
    scene.trail = random.bool().then(|| trail(random, side));
    scene.sprites = (0..random.usize(2..6)).map(|_| sprite(random, side, 2)).collect();
    scene.sprites.push(Sprite::circle(9.0).fill(color(random)).marker().riding_trail());
    scene
}

fn point(random: &mut Rng, reach: f64) -> Point {
    [random.f64() * reach, random.f64() * reach]
}

fn color(random: &mut Rng) -> Color {
    Color([
        random.u8(..),
        random.u8(..),
        random.u8(..),
        if random.u8(..4) == 0 { 140 } else { 255 },
    ])
}

fn sprite(random: &mut Rng, reach: f64, depth: u8) -> Sprite {
    let size = reach * (0.1 + 0.2 * random.f64());
    let mut sprite = match random.u8(..if depth == 0 { 4 } else { 7 }) {
        0 => Sprite::rect(Rect::around([0.0; 2], size, 2.0 * size), size / 4.0).fill(color(random)),
        1 => Sprite::circle(size).fill(color(random)).stroke(color(random), size / 3.0),
        2 => {
            let [first, second, end] = [(); 3].map(|()| point(random, 2.0 * size));
            Sprite::curve(Curve::starting_at([0.0; 2]).cubic_to(first, second, end))
                .stroke(color(random), size / 4.0)
        }
        3 => Sprite::changing_text(Track::new("{step}".into()), size / 3.0, Align::Centre)
            .fill(color(random)),
        _ => Sprite::group((0..3).map(|_| sprite(random, reach / 2.0, depth - 1))),
    }
    .at(point(random, reach));
    for step in (0..LAST_STEP).map(|step| step as f64) {
        match random.u8(..6) {
            0 => sprite.position.glide(step, step + 0.9, point(random, reach)),
            1 => sprite.turn.glide(step, step + 0.9, 360.0 * random.f64()),
            2 => sprite.opacity.glide(step, step + 0.9, [0.0, 0.5, 1.0][random.usize(..3)]),
            _ => {}
        }
    }
    sprite
}

fn trail(random: &mut Rng, side: f64) -> Trail {
    let count = [3, 12, 40][random.usize(..3)];
    let start = point(random, side);
    let route = Route::through(start, (1..count).map(|_| point(random, side)).collect::<Vec<_>>());
    let mut trail = Trail::new(route, vec![color(random), color(random)], side / 100.0);
    (trail.dots, trail.head) = (random.bool(), Track::new(0.0));
    trail.head.jump(0.0, 0.0);
    trail.head.line(LAST_STEP as f64, f64::from(count - 1));
    trail.opacity.glide(2.0, 3.0, 0.6);
    trail
}

fn graph(random: &mut Rng, side: f64) -> Graph {
    let points = (0..20).map(|_| point(random, side).map(|at| at.round() as u16)).collect();
    let edge = |index: u8| Edge { ends: [random.u32(..20), random.u32(..20)], color: index / 15 };
    let edges = (0..30).map(edge).collect();
    let mut graph = Graph::new(points, edges, vec![color(random), color(random)], side / 300.0);
    graph.shown = Track::new(0.0);
    graph.shown.glide(0.0, LAST_STEP as f64, 30.0);
    graph
}

fn cells(random: &mut Rng, side: usize) -> Cells {
    let mut board = vec![0; side * side];
    let mut history = History::new(side, board.clone()).unwrap();
    for _ in 0..LAST_STEP {
        let ([left, top], value) =
            (point(random, side as f64).map(|at| at as usize), random.u16(..3));
        for row in top..side.min(top + side / 3 + 1) {
            board[row * side..][left..side.min(left + side / 3 + 1)].fill(value);
        }
        history.push(&board).unwrap();
    }
    let tile = |_| {
        let color = color(random);
        let mut tile =
            Tile::new(color, Sprite::rect(Rect::new(0.1, 0.1, 0.8, 0.8), 0.2).fill(color));
        tile.solid = random.bool();
        tile
    };
    Cells::new(history, (0..3).map(tile).collect())
}
