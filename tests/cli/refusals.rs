//! Bad options get one clear message, and leave no file.

use crate::support::Desk;

#[test]
fn bad_input_is_named() {
    let desk = Desk::new();
    for (arguments, words) in [
        ("knight --duration 1 --fps 1", "(see --duration, --fps)"),
        ("rush-hour boards/card38", "no file has that name"),
        ("knight 0 0", "(0,0)"),
        ("knight 5-2 3", "write 2-5"),
        ("knight 1", "two sides"),
        ("knight 1 2001", "0 to 2000"),
        ("knight -1 2", "'-1'"),
        ("knight 0-2000 0-2000", "limit is 1000000"),
        ("knight 1 2 webp", "'webp'"),
        ("knight 1 2 gif -t png", "second type"),
        ("knight --size 0x0", "0x0"),
        ("knight --size 9000x9000", "8192"),
        ("knight --fps 0", "frame rate of 0 is out of range: it takes 0.1 to 240 (see --fps)"),
        ("knight --fps 60", "at most 50"),
        ("knight -o film.webp", "film.webp"),
        ("knight --duration 2 --hold 3", "includes the hold"),
        ("knight --speed 0.001", "limit is 100000"),
        ("knight --speed 5 --duration 5", "--duration"),
        ("knight png --step 0", "1 to 2016"),
        ("knight -o a.gif -o b.png --step 2017", "1 to 2016"),
        ("knight png --from 5", "--from suits none"),
        ("knight --from 9 --to 5", "runs backward"),
        ("knight -o a.html --to 2017", "1 to 2016"),
        ("knight mov --max-size 1MB", "--max-size suits none"),
        ("knight --size 7016x9933 -o a.svg -o a.png", "8192"),
        ("knight 1 1000 animsvg", "as a GIF"),
        ("knight --step 5", "--step suits none"),
        ("knight png --max-size 1MB", "--max-size suits none"),
        (
            "knight --background transparent",
            "ends in .png, .anim.svg, .svg, .pdf, .webm, .mov, .html",
        ),
        ("knight --color blurple", "'blurple'"),
        ("knight --start 0", "a number from 1 to 100000000"),
        ("knight 1-3 1-3 -o all.gif", "only a .csv"),
        ("knight --title 'a \u{10fffd}'", "(U+10FFFD); give one that does"),
        ("knight --font missing.ttf", "missing.ttf: No such file"),
        ("knight --font .", "(see --font)"),
    ] {
        desk.refuses(arguments, 2, words);
    }
}

#[test]
fn no_number_may_be_nan_infinite_negative_or_enormous() {
    let desk = Desk::new();
    let knight = [
        "size",
        "fps",
        "duration",
        "speed",
        "hold",
        "max-size",
        "jobs",
        "max-steps",
        "start",
        "step",
    ];
    let others = [
        "rush-hour --time-limit",
        "rush-hour --memory-limit",
        "rush-hour --board-size",
        "laby-box --pins",
        "laby-box --start",
        "compass --inner",
        "compass --marks-inner",
        "compass --maxit",
    ];
    for option in knight
        .map(|option| format!("knight -o a.gif -o a.png --{option}"))
        .into_iter()
        .chain(others.map(String::from))
    {
        for value in ["nan", "inf", "-1", "1e300", "99999999999999999999999"] {
            desk.refuses(&format!("{option}={value}"), 2, option.rsplit(' ').next().unwrap());
        }
    }
}

#[test]
fn a_place_that_cannot_be_written_stops_every_output() {
    let desk = Desk::new();
    desk.put("plain", "a file, where a folder is needed");
    std::fs::create_dir(desk.path("folder.gif")).unwrap();
    desk.refuses("knight --out-dir plain/out", 3, "plain/out");
    desk.refuses("knight -o fine.png -o folder.gif", 3, "folder.gif");
    desk.refuses("knight -o fine.png -o film.mp4 --ffmpeg no-such-ffmpeg", 3, "apt install ffmpeg");
    desk.ok("knight png --ffmpeg no-such-ffmpeg");
}
