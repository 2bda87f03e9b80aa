//! The values of options: ranges, sizes, angles, colours and positions.
#![no_main]

use puzzlereel::output::{Bytes, Size, Step};
use puzzlereel::puzzles::compass::Angle;
use puzzlereel::puzzles::laby_box::{LabyBox, Pins, Sliders};
use puzzlereel::puzzles::leaper::{Paint, Sides};
use puzzlereel::puzzles::rush_hour::BoardSize;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = (text.parse::<Size>(), text.parse::<Bytes>(), text.parse::<Step>());
    let _ = (text.parse::<Angle>(), text.parse::<Paint>(), text.parse::<BoardSize>());
    if let Ok(sides) = text.parse::<Sides>() {
        sides.leapers(&"0-1".parse().unwrap()).unwrap();
    }
    if let Ok(position) = text.parse() {
        let pins = text.parse::<Pins>().unwrap_or_default();
        let _ = LabyBox::new(Sliders::default(), pins, Some(position), text.parse().ok());
    }
});
