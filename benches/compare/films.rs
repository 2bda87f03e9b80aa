//! GIF, animated SVG and the page. An encoder that we race gets our finished frames for free.

use std::fs::File;
use std::io::{BufReader, Read};

use crate::timing::{Bench, heading, kilobytes, ratio, row, time};

pub const PUZZLES: [&str; 5] = ["knight 1 2", "knight 1 22", "rush-hour", "compass", "laby-box"];

pub fn matplotlib(bench: &Bench) {
    heading(
        "GIF against matplotlib",
        &["Animation", "Ours", "matplotlib", "Ratio", "Our size", "Its size"],
    );
    let film = "knight 1 2 --size 1000x1000 --speed 20 --color white";
    let ours = bench.median(&format!("$PZ {film} -o ours.gif")).seconds;
    let theirs = bench.median("MPLBACKEND=Agg python3 \"$BENCHES/baselines/knight_matplotlib.py\" 1 2 20 1000x1000 theirs.gif").seconds;
    row(&[
        format!("`{film}`"),
        time(ours),
        time(theirs),
        ratio(theirs / ours),
        kilobytes(bench.bytes("ours.gif")),
        kilobytes(bench.bytes("theirs.gif")),
    ]);
}

fn read_frame_size(bench: &Bench) -> (u32, u32) {
    let file = BufReader::new(File::open(bench.path("frames/00001.png")).unwrap());
    png::Decoder::new(file).read_header_info().unwrap().size()
}

/// Writes the film to `frames/` and `frames.rgb`, and gives ffmpeg's arguments for the latter.
pub fn ready_frames(bench: &Bench, film: &str, fps: u32) -> String {
    bench.once(&format!("rm -rf frames; $PZ {film} --fps {fps} -o frames/%05d.png; ffmpeg -v error -y -i frames/%05d.png -f rawvideo -pix_fmt rgb24 frames.rgb; sync"));
    let (width, height) = read_frame_size(bench);
    format!("-f rawvideo -pix_fmt rgb24 -s {width}x{height} -framerate {fps} -i frames.rgb")
}

pub fn gif(bench: &Bench) {
    heading(
        "GIF against ffmpeg and gifski",
        &[
            "Animation",
            "Ours",
            "ffmpeg",
            "Ratio",
            "Our size",
            "ffmpeg's",
            "Worst frame",
            "gifsicle saves",
            "gifski",
            "gifski's size",
        ],
    );
    let films =
        PUZZLES.iter().flat_map(|puzzle| [(*puzzle).to_owned(), format!("{puzzle} --size 1080p")]);
    for film in films.chain(["knight --camera follow".into()]) {
        let input = ready_frames(bench, &film, 25);
        let ours = bench.median(&format!("$PZ {film} -o ours.gif")).seconds;
        // Without dithering and with only the changed rectangle: its fastest and smallest.
        let theirs = bench.median(&format!(
            "ffmpeg -v error -y {input} -vf palettegen palette.png
             ffmpeg -v error -y {input} -i palette.png -lavfi paletteuse=dither=none:diff_mode=rectangle theirs.gif"
        ));
        bench.once("gifsicle -O3 ours.gif -o squeezed.gif");
        let size = bench.bytes("ours.gif");
        let mut cells = vec![
            format!("`{film}`"),
            time(ours),
            time(theirs.seconds),
            ratio(theirs.seconds / ours),
            kilobytes(size),
            kilobytes(bench.bytes("theirs.gif")),
        ];
        cells.push(format!("{:.1} dB", worst_gif_frame(bench)));
        cells
            .push(format!("{:.0}%", (100.0 * (1.0 - bench.bytes("squeezed.gif") / size)).max(0.0)));
        if bench.has("gifski") {
            let (width, height) = read_frame_size(bench);
            let gifski = bench
                .once(&format!(
                    "gifski -q --fps 25 -W {width} -H {height} -o gifski.gif frames/*.png"
                ))
                .seconds;
            cells.extend([time(gifski), kilobytes(bench.bytes("gifski.gif"))]);
        } else {
            cells.extend(["not installed".into(), String::new()]);
        }
        row(&cells);
    }
}

/// The least PSNR of `ours.gif` against `frames.rgb`. Both must be equally long.
fn worst_gif_frame(bench: &Bench) -> f64 {
    let mut decoder = gif::DecodeOptions::new()
        .read_info(BufReader::new(File::open(bench.path("ours.gif")).unwrap()))
        .unwrap();
    let (palette, width) = (
        decoder.global_palette().unwrap().as_chunks::<3>().0.to_vec(),
        usize::from(decoder.width()),
    );
    let mut shown = vec![[0; 3]; width * usize::from(decoder.height())];
    let (mut painted, mut frames) =
        (vec![0; 3 * shown.len()], File::open(bench.path("frames.rgb")).unwrap());
    let (mut worst, mut hundredths, mut compared) = (0, 0, 0);
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (line, row) in frame.buffer.chunks(frame.width.into()).zip(usize::from(frame.top)..) {
            let pixels = shown[row * width + usize::from(frame.left)..].iter_mut().zip(line);
            pixels
                .filter(|&(_, &index)| Some(index) != frame.transparent)
                .for_each(|(pixel, &index)| *pixel = palette[usize::from(index)]);
        }
        hundredths += u32::from(frame.delay);
        while 4 * compared < hundredths {
            frames.read_exact(&mut painted).expect("the GIF is no longer than the frames");
            worst = worst.max(
                shown
                    .as_flattened()
                    .iter()
                    .zip(&painted)
                    .map(|(&one, &two)| u64::from(one.abs_diff(two)).pow(2))
                    .sum(),
            );
            compared += 1;
        }
    }
    assert!(frames.read_exact(&mut painted).is_err(), "the GIF is shorter than the frames");
    10.0 * (255.0 * 255.0 * painted.len() as f64 / worst as f64).log10()
}

pub fn animated_svg(bench: &Bench) {
    heading("Animated SVG against our GIF", &["Animation", "Time", "Size", "The GIF's", "Ratio"]);
    for puzzle in ["knight 1 2", "rush-hour", "compass", "laby-box"] {
        let seconds = bench.median(&format!("$PZ {puzzle} -t animsvg -o film.svg")).seconds;
        bench.once(&format!("$PZ {puzzle} -o film.gif"));
        let [svg, gif] = ["film.svg", "film.gif"].map(|name| bench.bytes(name));
        row(&[
            format!("`{puzzle}`"),
            time(seconds),
            kilobytes(svg),
            kilobytes(gif),
            ratio(gif / svg),
        ]);
    }
}

pub fn page(bench: &Bench) {
    heading(
        "The page, in a 1920x1080 window",
        &["Page", "Gzipped", "Drawn after", "Scrubbing or dragging: median frame", "Slowest frame"],
    );
    for puzzle in PUZZLES.into_iter().chain([
        "rush-hour --play",
        "rush-hour --play --beside map",
        "knight 8 71",
    ]) {
        let timed = bench
            .once(&format!(
                "$PZ {puzzle} -o page.html >&2; gzip -fk9 page.html; node \"$BENCHES/../web/bench.js\" page.html"
            ))
            .stdout;
        let mut cells = vec![format!("`{puzzle}`"), kilobytes(bench.bytes("page.html.gz"))];
        cells.extend(timed.split_whitespace().map(|milliseconds| format!("{milliseconds} ms")));
        row(&cells);
    }
}
