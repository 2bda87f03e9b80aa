//! The built program, run as a user runs it.

mod boards;
mod compass;
mod directing;
mod explaining;
mod families;
#[cfg(unix)]
mod faults;
mod files;
mod films;
mod formats;
mod hints;
mod knight;
mod laby_box;
mod library;
#[cfg(unix)]
mod manual;
mod misreads;
mod pictures;
#[path = "../support/random_scene.rs"]
mod random_scene;
mod refusals;
mod replays;
mod rush_hour;
mod support;
mod traces;
