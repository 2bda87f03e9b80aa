//! Animates a puzzle that puzzlereel doesn't ship: the Towers of Hanoi.
//!
//! `cargo run --release --example hanoi` writes out/hanoi.gif, out/hanoi.html and out/hanoi.mp4.

use puzzlereel::scene::{Align, Blend, Rect, Sprite};
use puzzlereel::{Options, Scene, Theme};

const DISCS: usize = 5;
const PEGS: [char; 3] = ['A', 'B', 'C'];
const PEG_SPACING: f64 = 7.0;
/// Discs travel at this height, clear of the pegs. In a scene, y runs down.
const CARRIED: f64 = -(DISCS as f64) - 1.8;

/// A disc, from 0 for the smallest, and the pegs that it leaves and joins.
struct Move {
    disc: usize,
    from: usize,
    to: usize,
}

fn solve(discs: usize, from: usize, to: usize, moves: &mut Vec<Move>) {
    if let Some(disc) = discs.checked_sub(1) {
        let spare = 3 - from - to;
        solve(disc, from, spare, moves);
        moves.push(Move { disc, from, to });
        solve(disc, spare, to, moves);
    }
}

/// The centre of a disc that lies on `below` others.
fn seat(peg: usize, below: usize) -> [f64; 2] {
    [(peg as f64 - 1.0) * PEG_SPACING, -0.5 - below as f64]
}

fn scene(moves: &[Move], theme: Theme) -> Scene {
    let mut scene =
        Scene::new("Towers of Hanoi", Rect::new(-11.0, CARRIED - 1.0, 22.0, 3.0 - CARRIED), theme);
    let words =
        moves.iter().map(|Move { disc, to, .. }| format!("Disc {} to {}", disc + 1, PEGS[*to]));
    scene.set_moves("Move", "Move the tower from A to C", words.collect(), 0.5);
    scene.summary = format!("{} moves", moves.len());
    scene.add_ending(0.3, format!("Solved in {}", scene.summary));

    scene.sprites.push(Sprite::rect(Rect::new(-10.5, 0.0, 21.0, 0.5), 0.2).fill(theme.cell));
    for (peg, name) in PEGS.into_iter().enumerate() {
        let [x, _] = seat(peg, 0);
        scene.sprites.push(Sprite::lines([[[x, 0.0], [x, CARRIED + 1.0]]]).stroke(theme.cell, 0.4));
        scene.sprites.push(Sprite::text(name, 0.7, Align::Centre).fill(theme.muted).at([x, 1.3]));
    }

    let disc = |disc: usize| {
        let body = Rect::around([0.0, 0.0], 2.0 + disc as f64, 0.92);
        let paint = theme.ramp_at(disc as f64 / (DISCS - 1) as f64);
        let label =
            Sprite::text((disc + 1).to_string(), 0.6, Align::Centre).bold().fill(theme.background);
        Sprite::group([Sprite::rect(body, 0.4).fill(paint), label]).at(seat(0, DISCS - 1 - disc))
    };
    let mut discs: Vec<Sprite> = (0..DISCS).map(disc).collect();
    let mut heights = [DISCS, 0, 0];
    for (index, &Move { disc, from, to }) in moves.iter().enumerate() {
        let (start, end) = Scene::span_of_move(index);
        let stops = [[seat(from, 0)[0], CARRIED], [seat(to, 0)[0], CARRIED], seat(to, heights[to])];
        for (leg, stop) in stops.into_iter().enumerate() {
            let [leave, arrive] =
                [leg, leg + 1].map(|thirds| start.blend(end, thirds as f64 / 3.0));
            discs[disc].position.glide(leave, arrive, stop);
        }
        heights[from] -= 1;
        heights[to] += 1;
    }
    scene.sprites.extend(discs);
    scene
}

fn main() -> puzzlereel::Result<()> {
    let mut moves = Vec::new();
    solve(DISCS, 0, 2, &mut moves);
    let scene = scene(&moves, Theme::DARK);
    for path in ["out/hanoi.gif", "out/hanoi.html", "out/hanoi.mp4"] {
        let written = puzzlereel::write(&scene, path, &Options::default())?;
        println!("wrote {path} ({} bytes)", written.bytes);
    }
    Ok(())
}
