//! A heat map from `.npy`, against matplotlib.

use crate::timing::{Bench, heading, kilobytes, ratio, row, time};

const OPTIONS: &str = "--size 720x720 --speed 1 --hold 0 --fps 25";
/// Writes `frames.npy`: 300 frames of 128x128 floats, in which a moving source heats a plate.
pub const SIMULATION: &str = "import numpy as np
plate, frames = np.zeros((128, 128)), []
for step in range(300):
    y, x = (int(64 + 36 * f(step / 24)) for f in (np.sin, np.cos))
    for _ in range(20):
        plate[y - 4 : y + 4, x - 4 : x + 4] = 100
        plate += 0.24 * (sum(np.roll(plate, by, axis) for by in (1, -1) for axis in (0, 1)) - 4 * plate)
    frames.append(plate.copy())
np.save('frames.npy', np.array(frames))";

pub fn compare_heatmaps(bench: &Bench) {
    heading(
        &format!("`boards frames.npy {OPTIONS}` against matplotlib"),
        &["Format", "Ours", "matplotlib", "Ratio", "Our size", "Its size"],
    );
    std::fs::write(bench.path("simulate.py"), SIMULATION).unwrap();
    bench.once("python3 simulate.py");
    for format in ["gif", "mp4"] {
        let ours =
            bench.median(&format!("$PZ boards frames.npy {OPTIONS} -o ours.{format}")).seconds;
        let baseline = format!(
            "python3 \"$BENCHES/baselines/heatmap_matplotlib.py\" frames.npy 720 theirs.{format}"
        );
        let theirs = bench.median(&baseline).seconds;
        let names = ["ours", "theirs"].map(|name| format!("{name}.{format}"));
        let [our_count, their_count] = names.each_ref().map(|name| {
            bench.once(&format!("ffprobe -v error -count_packets -show_entries stream=nb_read_packets -of csv=p=0 {name}")).stdout
        });
        assert_eq!(our_count, their_count, "frames");
        let [our_size, their_size] = names.map(|name| kilobytes(bench.bytes(&name)));
        row(&[
            format.to_uppercase(),
            time(ours),
            time(theirs),
            ratio(theirs / ours),
            our_size,
            their_size,
        ]);
    }
}
