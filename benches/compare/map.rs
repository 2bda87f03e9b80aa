//! The map of positions, against Graphviz laying out the same graph.

use std::fmt::Write;

use puzzlereel::Theme;
use puzzlereel::puzzles::Answer;
use puzzlereel::puzzles::rush_hour::{CARD_38, Report};
use puzzlereel::puzzles::sliding::{Map, Question};

use crate::timing::{Bench, heading, ratio, row, time};

const LARGE: &str = "HBBKooHooKCCoIAALMoIDDLMEEJooNxoJGGN";

pub fn map(bench: &Bench) {
    let question = Question { map: Some(Map::Whole), ..Question::default() };
    let scene =
        Report::new(CARD_38.parse().unwrap(), &question).unwrap().scene(Theme::DARK).unwrap();
    let (graph, mut dot) = (scene.panels[0].graph.as_ref().unwrap(), String::new());
    graph
        .edges
        .iter()
        .for_each(|edge| writeln!(dot, "{} -- {}", edge.ends[0], edge.ends[1]).unwrap());
    std::fs::write(bench.path("map.dot"), format!("graph {{\n{dot}}}\n")).unwrap();
    let theirs = bench.median("sfdp -Goverlap=true -Tplain map.dot");
    assert_eq!(theirs.stdout.matches("\nnode ").count(), graph.points.len());

    let [small, large] = [CARD_38, LARGE].map(|board| {
        bench.median(&format!("$PZ rush-hour {board} --beside map -o map.png")).seconds
    });
    heading(
        "`rush-hour --beside map` as a PNG, against sfdp",
        &["Card 38", "sfdp", "Ratio", "147,355 positions", "Against card 38"],
    );
    row(&[
        time(small),
        time(theirs.seconds),
        ratio(theirs.seconds / small),
        time(large),
        ratio(large / small),
    ]);
}
