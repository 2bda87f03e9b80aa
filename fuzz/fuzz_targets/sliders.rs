//! Whatever is read as sliders can be searched and drawn.
#![no_main]

use puzzlereel::Theme;
use puzzlereel::puzzles::laby_box::{LabyBox, Sliders, Target};
use puzzlereel::puzzles::sliding::Search;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let search = Search { memory_limit: 20_000, ..Search::default() };
    let hardest =
        |sliders| LabyBox::hardest(sliders, "1".parse().unwrap(), Some(Target::Free), &search);
    if let Ok(hardest) = Sliders::read(input).and_then(hardest)
        && let Some(solution) = hardest.laby.solve(&search).solution()
    {
        hardest.laby.scene(solution, Theme::DARK).unwrap();
    }
});
