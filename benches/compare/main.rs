//! Races puzzlereel against its baselines, checks that both sides agree, and prints Markdown tables.
//!
//! `cargo bench -- --data DIR [GROUP ...]`; see docs/performance.md.

mod app;
mod films;
mod first_build;
mod heatmap;
mod layouts;
mod map;
mod parsing;
mod printed;
mod solvers;
mod timing;
mod video;
mod wide;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

use crate::timing::Bench;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Group {
    Matplotlib,
    Gif,
    Mp4,
    Mp4Matplotlib,
    WebmMov,
    Svg,
    Page,
    Boards,
    Heatmap,
    Parsing,
    Map,
    Sweep,
    RushList,
    RushLarge,
    RushRandom,
    Commands,
    Growth,
    Wide,
    Python,
    App,
    Layouts,
    Build,
}

#[derive(Parser)]
struct Arguments {
    /// The folder with fogleman-18k.txt and heuristieken/
    #[arg(long)]
    data: Option<PathBuf>,
    /// The program of release 0.2.0, which the group `parsing` needs
    #[arg(long)]
    baseline: Option<PathBuf>,
    /// Runs of each command, of which the median counts. One that takes over 10 s runs once
    #[arg(long, default_value_t = 3)]
    runs: usize,
    /// Which to run [default: all]
    groups: Vec<Group>,
    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let arguments = Arguments::parse();
    let bench = Bench::new(arguments.runs, arguments.data);
    for group in Group::value_variants()
        .iter()
        .filter(|group| arguments.groups.is_empty() || arguments.groups.contains(group))
    {
        match group {
            Group::Matplotlib => films::matplotlib(&bench),
            Group::Gif => films::gif(&bench),
            Group::Mp4 => video::mp4(&bench),
            Group::Mp4Matplotlib => video::mp4_matplotlib(&bench),
            Group::WebmMov => video::with_alpha(&bench),
            Group::Svg => films::animated_svg(&bench),
            Group::Page => films::page(&bench),
            Group::Boards => printed::boards(&bench),
            Group::Parsing => {
                let baseline = arguments.baseline.as_ref().expect("this group needs --baseline");
                parsing::compare_parsers(&bench, &baseline.canonicalize().unwrap());
            }
            Group::Heatmap => heatmap::compare_heatmaps(&bench),
            Group::Map => map::map(&bench),
            Group::Sweep => solvers::sweep(&bench),
            Group::RushList => solvers::rush_list(&bench),
            Group::RushLarge => solvers::rush_large(&bench),
            Group::RushRandom => solvers::rush_random(&bench),
            Group::Commands => wide::commands(&bench),
            Group::Growth => wide::growth(&bench),
            Group::Wide => wide::matrix(&bench),
            Group::Python => printed::python(&bench),
            Group::App => app::compare_app(&bench),
            Group::Layouts => layouts::time_layouts(&bench),
            Group::Build => first_build::clean_build(&bench),
        }
    }
}
