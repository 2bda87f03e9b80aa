//! A newcomer's first wait, beside that for release 0.2.0.

use crate::timing::{Bench, heading, ratio, row, time};

const BASELINE_COMMIT: &str = "4bc2c15";

pub fn clean_build(bench: &Bench) {
    heading("A clean `cargo build --release`", &["Now", "0.2.0", "Ratio"]);
    let [now, then] = ["HEAD", BASELINE_COMMIT].map(|commit| {
        bench.once(&format!(
            "git clone -q \"$BENCHES/..\" {commit}; cd {commit}; git checkout -q {commit}; cargo fetch --locked"
        ));
        bench.once(&format!("cd {commit}; cargo build --release --locked --target-dir target")).seconds
    });
    row(&[time(now), time(then), ratio(now / then)]);
}
