//! The web app, against the native program and gifenc.

use crate::timing::{Bench, heading};

pub fn compare_app(bench: &Bench) {
    heading(
        "The web app in Chromium",
        &["GIF", "App", "Native, `-j 1`", "App / native", "gifenc", "gifenc / app"],
    );
    print!(
        "{}",
        bench
            .once("\"$BENCHES/../web/build\" >&2; node \"$BENCHES/../web/bench-app.js\" \"$PZ\" .")
            .stdout
    );
}
