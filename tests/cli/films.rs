//! GIFs and videos, decoded and set beside the painter's own frames.

use serde_json::json;

use crate::support::{Desk, Gif, assert_has, psnr};

const FILMS: [&str; 8] = [
    "knight",
    "knight 1 22",
    "knight 1 4 scatter --theme light",
    "knight --camera follow",
    "rush-hour",
    "rush-hour --beside search",
    "compass",
    "laby-box",
];

#[test]
fn every_gif_frame_matches_the_painter_with_no_ghosts() {
    for film in FILMS {
        let desk = Desk::new();
        desk.ok(&format!("{film} --size 360x300 --duration 4 --hold 1 -o film.gif -o %03d.png"));
        let gif = Gif::decode(&desk.read("film.gif"));
        assert_eq!((gif.hundredths(), desk.files().len(), gif.loops), (400, 101, true), "{film}");
        let mut shown_as = std::collections::HashMap::new();
        for frame in 0..100 {
            let (painted, shown) =
                (desk.picture(&format!("{:03}.png", frame + 1)), gif.at(4 * frame));
            // A close-up of the whole gradient has more shades than one palette holds.
            let least = if film.contains("follow") { 34.0 } else { 38.0 };
            assert!(
                psnr(&painted, shown) >= least,
                "{film}, frame {frame}: {} dB",
                psnr(&painted, shown)
            );
            // A ghost is a pixel that shows something other than what its colour shows elsewhere.
            assert!(
                painted
                    .pixels()
                    .zip(shown.pixels())
                    .all(|(painted, shown)| shown_as.entry(*painted).or_insert(*shown) == shown),
                "{film}"
            );
        }
    }
}

#[test]
fn a_frame_depends_on_its_step_alone() {
    for film in FILMS {
        let desk = Desk::new();
        for jobs in [1, 2, 7] {
            desk.ok(&format!("{film} --size 300 --duration 7 --poster -j {jobs} -o {jobs}.gif"));
        }
        assert!(
            desk.read("1.gif") == desk.read("2.gif") && desk.read("1.gif") == desk.read("7.gif"),
            "{film}"
        );
        desk.ok(&format!(
            "{film} --size 300 --duration 2 --hold 0 -j 1 --hide bar -o %d.png -o end.png --step end"
        ));
        assert!(desk.picture("50.png") == desk.picture("end.png"), "{film}");
    }
}

#[test]
fn speed_sets_the_leaps_a_frame() {
    let desk = Desk::new();
    desk.ok("knight 1 2 --speed 20 --hold 0 --no-loop --hide bar --size 240 -o film.gif -o %d.png -o still.png --step 1001");
    let gif = Gif::decode(&desk.read("film.gif"));
    assert_eq!((gif.delays, gif.loops), (vec![4; 102], false));
    assert!(desk.picture("51.png") == desk.picture("still.png"));
}

#[test]
fn a_gif_keeps_time_at_any_rate_and_holds_before_its_last_frame() {
    let desk = Desk::new();
    for fps in [7, 30, 50] {
        desk.ok(&format!("knight --size 200 --duration 5 --fps {fps} --poster -o film.gif"));
        let gif = Gif::decode(&desk.read("film.gif"));
        assert_eq!((gif.hundredths(), gif.delays.iter().min()), (500, Some(&2)));
        assert!(gif.delays.ends_with(&[198, 2]), "{:?}", gif.delays);
        assert!(gif.pictures.first() == gif.pictures.last() && gif.pictures[0] != gif.pictures[1]);
    }
}

#[test]
fn a_video_is_what_plays_everywhere() {
    let desk = Desk::new();
    desk.ok("knight --size 501x333 --duration 3 --hold 1 -o film.mp4 -o film.avi");
    for name in ["film.mp4", "film.avi"] {
        let color = json!({"color_range": "tv", "color_space": "bt709", "color_primaries": "bt709", "color_transfer": "bt709"});
        assert_has(&desk.probe(name), color);
        let stream = json!({"codec_name": "h264", "profile": "High", "pix_fmt": "yuv420p", "width": 502, "height": 334, "nb_read_frames": "90", "seconds": 3.0});
        assert_has(&desk.probe(name), stream);
    }
    assert_eq!(desk.probe("film.avi")["container"], "avi");
    let file = desk.read("film.mp4");
    let place = |name: &[u8]| file.windows(4).position(|window| window == name).unwrap();
    assert!(place(b"moov") < place(b"mdat"), "not fast-start");
}

#[test]
fn video_frames_match_the_painter_in_shape_and_colour() {
    for film in FILMS {
        let desk = Desk::new();
        desk.ok(&format!("{film} --size 640x360 --duration 2 --fps 20 --background '#1e5aa0' -o film.mp4 -o %d.png"));
        let frames = desk.video_frames("film.mp4");
        assert_eq!(frames.len(), 40);
        for (index, frame) in frames.iter().enumerate() {
            let quality = psnr(frame, &desk.picture(&format!("{}.png", index + 1)));
            assert!(quality > 26.0, "{film}, frame {index}: {quality} dB");
            // Taking BT.601 for BT.709 would shift this colour by 7.
            let corner = frame.get_pixel(4, 4).0;
            assert!(
                corner
                    .iter()
                    .zip([0x1e, 0x5a, 0xa0])
                    .all(|(shown, wanted)| shown.abs_diff(wanted) <= 3),
                "{film}: {corner:?}"
            );
        }
    }
}

#[test]
fn standard_output_holds_the_file_alone() {
    let desk = Desk::new();
    for (kind, ending) in [("animgif", "anim.gif"), ("mp4", "mp4"), ("svg", "svg")] {
        let run = desk.ok(&format!("knight -t {kind} --size 160 -o -"));
        assert!(desk.ok(&format!("knight -t {kind} --size 160 -o /dev/stdout")).bytes == run.bytes);
        desk.ok(&format!("knight -t {kind} --size 160"));
        assert!(
            run.bytes == desk.read(&format!("out/knightPath-1-2.{ending}"))
                && run.stderr.contains("Length = 2016"),
            "{kind}"
        );
    }
}

#[test]
fn a_size_cap_is_met_and_keeps_the_whole_film() {
    let desk = Desk::new();
    let run =
        desk.ok("knight 1 22 --size 1080p --max-size 500KB --hide bar -o film.gif -o film.mp4");
    assert_eq!(run.stderr.matches("gave up").count(), 2, "{run:?}");
    for name in ["film.gif", "film.mp4"] {
        assert!((300_000..=500_000).contains(&desk.read(name).len()), "{run:?}");
    }
    let gif = Gif::decode(&desk.read("film.gif"));
    assert_eq!((gif.hundredths(), desk.probe("film.mp4")["seconds"].as_f64()), (1200, Some(12.0)));
    let last = gif.pictures.last().unwrap();
    desk.ok(&format!("knight 1 22 --size {}x{} -o end.png", last.width(), last.height()));
    assert!(last.height() >= 360 && psnr(last, &desk.picture("end.png")) > 30.0);

    assert!(!desk.ok("knight --max-size 10MB -o roomy.gif").stderr.contains("gave up"));
    desk.refuses("knight --max-size 1KB -o small.gif", 3, "smallest file reached is");
}
