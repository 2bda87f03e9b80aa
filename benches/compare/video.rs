//! MP4, WebM and MOV. An encoder that we race gets our finished frames for free.

use crate::films::{PUZZLES, ready_frames};
use crate::printed::flooded_maze;
use crate::timing::{Bench, heading, kilobytes, number_after, ratio, row, time};

/// Stands in for ffmpeg, and keeps its arguments and its input.
const RECORDER: &str = r#"#!/bin/sh
case "$*" in *-encoders*) exec ffmpeg "$@";; esac
printf '%s\n' "$@" | sed '$d' > arguments
tee ready | ffmpeg "$@"
"#;

/// Our seconds, and those that our own call of ffmpeg takes on ready frames: the floor. They are
/// close, so they run by turns, and a change in the machine's speed falls on both.
fn with_ffmpeg_alone(bench: &Bench, film: &str, extension: &str) -> [f64; 2] {
    std::fs::write(bench.path("recorder"), RECORDER).unwrap();
    bench.once(&format!(
        "chmod +x recorder; $PZ {film} --ffmpeg ./recorder -o alone.{extension}; sync"
    ));
    let seconds = bench.medians([
        &format!("$PZ {film} -o ours.{extension}"),
        &format!("ffmpeg $(cat arguments) alone.{extension} < ready"),
    ]);
    let [alone, ours] = ["alone", "ours"].map(|name| format!("{name}.{extension}"));
    assert_eq!(bench.bytes(&alone), bench.bytes(&ours));
    bench.once("rm ready");
    // We correct the frame headers of a MOV after ffmpeg has written it.
    if extension != "mov" {
        bench.once(&format!("cmp {alone} {ours}"));
    }
    seconds
}

fn frames_of(bench: &Bench, name: &str) -> usize {
    let count = "-count_packets -show_entries stream=nb_read_packets -of csv=p=0";
    bench.once(&format!("ffprobe -v error {count} {name}")).stdout.trim().parse().unwrap()
}

pub fn mp4(bench: &Bench) {
    heading(
        "MP4 at 1080p against ffmpeg's defaults",
        &[
            "Animation",
            "Ours",
            "ffmpeg",
            "Ratio",
            "Against ffmpeg alone",
            "Our size",
            "Size ratio",
            "Our PSNR",
            "Its PSNR",
        ],
    );
    std::fs::write(bench.path("maze.txt"), flooded_maze(61)).unwrap();
    for puzzle in PUZZLES.into_iter().chain([
        "knight 5 12 --duration 5",
        "knight 1 2-7 --sheet",
        "rush-hour --beside search",
        "boards maze.txt",
        "knight --camera follow",
    ]) {
        let input = ready_frames(bench, &format!("{puzzle} --size 1080p"), 30);
        let theirs = bench
            .median(&format!("ffmpeg -v error -y {input} -c:v libx264 -pix_fmt yuv420p theirs.mp4"))
            .seconds;
        let [ours, alone] = with_ffmpeg_alone(bench, puzzle, "mp4");
        let [our_psnr, their_psnr] = ["ours.mp4", "theirs.mp4"].map(|name| {
            assert_eq!(frames_of(bench, name), bench.path("frames").read_dir().unwrap().count(), "frames of {name}");
            let compare = "[0]scale=flags=accurate_rnd+full_chroma_int,format=gbrp[decoded];[1]format=gbrp[painted];[decoded][painted]psnr";
            format!("{:.2} dB", number_after(&bench.once(&format!("ffmpeg -i {name} {input} -lavfi '{compare}' -f null -")).stderr, "average:").unwrap())
        });
        let size = bench.bytes("ours.mp4");
        row(&[
            format!("`{puzzle}`"),
            time(ours),
            time(theirs),
            ratio(theirs / ours),
            ratio(ours / alone),
            kilobytes(size),
            ratio(size / bench.bytes("theirs.mp4")),
            our_psnr,
            their_psnr,
        ]);
    }
}

pub fn mp4_matplotlib(bench: &Bench) {
    heading(
        "MP4 at 1080p against matplotlib",
        &["Animation", "Frames", "Ours", "matplotlib", "Ratio"],
    );
    for (sides, speed) in [("1 2", 7), ("1 22", 613)] {
        let film = format!("knight {sides} --speed {speed} --fps 25 --hold 0");
        let ours = bench.median(&format!("$PZ {film} -o ours.mp4")).seconds;
        let theirs = bench.median(&format!(
            "MPLBACKEND=Agg python3 \"$BENCHES/baselines/knight_matplotlib.py\" {sides} {speed} 1920x1080 theirs.mp4"
        ));
        let frames = frames_of(bench, "ours.mp4");
        assert_eq!(frames, frames_of(bench, "theirs.mp4"), "frames of {film}");
        row(&[
            format!("`{film}`"),
            frames.to_string(),
            time(ours),
            time(theirs.seconds),
            ratio(theirs.seconds / ours),
        ]);
    }
}

pub fn with_alpha(bench: &Bench) {
    heading(
        "WebM and MOV at 1080p against ffmpeg alone",
        &["Animation", "Plays for", "Ours", "ffmpeg alone", "Ratio", "Size"],
    );
    for extension in ["webm", "mov"] {
        for film in ["knight 1 22", "rush-hour --duration 5", "compass --background transparent"] {
            let name = format!("ours.{extension}");
            let [ours, alone] = with_ffmpeg_alone(bench, film, extension);
            row(&[
                format!("`{film} -o a.{extension}`"),
                time(frames_of(bench, &name) as f64 / 30.0),
                time(ours),
                time(alone),
                ratio(ours / alone),
                kilobytes(bench.bytes(&name)),
            ]);
        }
    }
}
