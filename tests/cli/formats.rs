//! The formats for an editor and a paper, parts of a film, and the animated SVG as a file.

use image::{Rgb, RgbImage, RgbaImage};
use serde_json::json;

use crate::support::{Desk, Gif, Run, assert_has, decode_png, psnr};

fn over(picture: &RgbaImage, grey: u8) -> RgbImage {
    RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let [red, green, blue, alpha] = picture[(x, y)].0.map(u32::from);
        Rgb([red, green, blue]
            .map(|it| ((it * alpha + u32::from(grey) * (255 - alpha) + 127) / 255) as u8))
    })
}

fn with_alpha(desk: &Desk, name: &str) -> RgbaImage {
    decode_png(&desk.read(name)).to_rgba8()
}

/// ffmpeg's own VP9 decoder drops the alpha.
fn decode(desk: &Desk, name: &str) {
    let decoder = if name.ends_with("webm") { "-c:v libvpx-vp9" } else { "" };
    let arguments = format!(
        "-v error -y {decoder} -i {name} -sws_flags accurate_rnd+full_chroma_int -pix_fmt rgba decoded-%d.png"
    );
    assert_eq!(Run::of(desk.tool("ffmpeg", &arguments), b"").status, 0);
}

#[test]
fn webm_and_mov_agree_with_the_painter_over_white_and_over_black() {
    for film in ["rush-hour --to 4", "knight --theme light", "compass", "knight 1 22"] {
        let desk = Desk::new();
        desk.ok(&format!("{film} --size 480x360 --duration 1 --fps 12 --background transparent -o a.webm -o a.mov -o %d.png"));
        for (name, least) in [("a.webm", 29.0), ("a.mov", 46.0)] {
            decode(&desk, name);
            assert!(!desk.path("decoded-13.png").exists());
            for (frame, grey) in (1..=12).flat_map(|frame| [(frame, 0), (frame, 255)]) {
                let [painted, decoded] =
                    ["", "decoded-"].map(|it| with_alpha(&desk, &format!("{it}{frame}.png")));
                let quality = psnr(&over(&painted, grey), &over(&decoded, grey));
                assert!(
                    quality > least && decoded[(2, 2)][3] < 3,
                    "{film}, {name}, frame {frame}: {quality} dB"
                );
            }
        }
    }
}

#[test]
fn white_on_nothing_has_no_dark_fringe() {
    let desk = Desk::new();
    desk.ok("knight --color white --bare --to 9 --size 320x320 --duration 1 --fps 30 --background transparent -o a.webm -o a.mov -o %d.png");
    for name in ["a.webm", "a.mov"] {
        decode(&desk, name);
        let (painted, decoded) = (with_alpha(&desk, "30.png"), with_alpha(&desk, "decoded-30.png"));
        // The clear pixels next to the line count too, since a player blends with them when it scales.
        let is_near = |(x, y, _): &(u32, u32, _)| {
            x > &0
                && painted[(x - 1, *y)].0[..3] == [255; 3]
                && x.abs_diff(160).max(y.abs_diff(160)) > 12
        };
        let greens: Vec<u32> =
            decoded.enumerate_pixels().filter(is_near).map(|(_, _, it)| it[1].into()).collect();
        assert!(
            greens.len() > 500 && greens.iter().sum::<u32>() / greens.len() as u32 > 240,
            "{name}"
        );
    }
}

#[test]
fn each_video_is_what_it_says_in_the_right_colours_with_a_key_frame_every_ten_seconds() {
    let desk = Desk::new();
    desk.ok("rush-hour --size 200 --fps 12 --background '#1e5aa0' -o a.webm -o a.mov -o a.mp4");
    for (name, stream) in [
        ("a.webm", json!({"codec_name": "vp9", "pix_fmt": "yuv420p"})),
        ("a.mov", json!({"codec_name": "prores", "profile": "4444"})),
        ("a.mp4", json!({"codec_name": "h264"})),
    ] {
        assert_has(&desk.probe(name), stream);
        assert_has(
            &desk.probe(name),
            json!({"color_space": "bt709", "nb_read_frames": "288", "seconds": 24.0}),
        );
        let corner = desk.video_frames(name)[0][(2, 60)].0;
        assert!(
            corner.iter().zip([0x1e, 0x5a, 0xa0]).all(|(it, wanted)| it.abs_diff(wanted) <= 3),
            "{name}: {corner:?}"
        );
        let flags = Run::of(
            desk.tool(
                "ffprobe",
                &format!("-v error -show_entries packet=flags -of csv=p=0 {name}"),
            ),
            b"",
        );
        assert!(flags.stdout.split('K').all(|between| between.lines().count() <= 120), "{name}");
    }
    assert!(
        desk.ok("knight 1 22 --size 720p --duration 3 --max-size 150KB -o b.webm")
            .stderr
            .contains("gave up")
    );
    assert!(desk.read("b.webm").len() <= 150_000);
}

fn pdf_page(desk: &Desk, width: u32) -> RgbImage {
    // Finer and then scaled down, since poppler draws no line thinner than a pixel.
    let run = Run::of(
        desk.tool(
            "pdftoppm",
            &format!("-png -singlefile -scale-to-x {} -scale-to-y -1 a.pdf page", 4 * width),
        ),
        b"",
    );
    assert!(run.status == 0 && run.stderr.is_empty(), "{run:?}");
    desk.picture("page.png")
}

#[test]
fn a_pdf_agrees_with_the_png_and_is_vector_but_for_what_is_too_rich() {
    let printed = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/printed");
    for (film, bitmaps) in [
        ("knight --hide title,counter,caption".into(), 0),
        ("knight 1 4 scatter --color '#ff000080'".into(), 0),
        ("knight --camera follow --step 3".into(), 0),
        ("rush-hour --beside map --step 21 --title '引航 <é>'".into(), 0),
        ("compass --step 2 --theme light".into(), 0),
        (format!("boards '{printed}/sokoban.txt'"), 0),
        ("knight 8 71".into(), 1),
    ] {
        let desk = Desk::new();
        desk.ok(&format!("{film} --size 600x400 -o a.pdf -o a.png"));
        let [ours, theirs] = [desk.picture("a.png"), pdf_page(&desk, 600)]
            .map(|it| image::imageops::thumbnail(&it, 150, 100));
        assert!(psnr(&ours, &theirs) > 29.0, "{film}: {} dB", psnr(&ours, &theirs));
        assert_eq!(
            Run::of(desk.tool("pdfimages", "-list a.pdf"), b"").stdout.matches(" rgb ").count(),
            bitmaps,
            "{film}"
        );
    }
}

#[test]
fn a_vector_file_may_be_of_any_size() {
    let desk = Desk::new();
    for film in ["knight --size 7016x9933", "knight 8 71 --size 70160x99330"] {
        desk.ok(&format!("{film} -o a.svg -o a.pdf"));
        desk.ok(&format!("{} --size 283x400 -o a.png", film.split(" --").next().unwrap()));
        let [ours, theirs] = [desk.picture("a.png"), pdf_page(&desk, 283)]
            .map(|it| image::imageops::thumbnail(&it, 14, 20));
        assert!(psnr(&ours, &theirs) > 20.0, "{film}: {} dB", psnr(&ours, &theirs));
    }
    assert!(desk.text("a.svg").contains(r#"width="70160" height="99330""#));
}

#[test]
fn a_sheet_prints_on_white_pages_of_at_most_30_boards() {
    let desk = Desk::new();
    for (options, pages, corner) in [("", 2, 255), ("--from 10 --to 39 --theme dark", 1, 0x0f)] {
        desk.ok(&format!("rush-hour --sheet {options} -o a.pdf -o a.png"));
        let facts = Run::of(desk.tool("pdfinfo", "a.pdf"), b"")
            .stdout
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        assert!(
            facts.contains(&format!("Pages: {pages} ")) && facts.contains("595 x 792 pts"),
            "{facts}"
        );
        assert_eq!(
            [pdf_page(&desk, 50)[(1, 1)][0], desk.picture("a.png")[(1, 1)][0]],
            [corner, 0x0f]
        );
    }
}

#[test]
fn a_part_of_a_film_keeps_its_pace_and_its_pictures() {
    let desk = Desk::new();
    desk.ok("rush-hour --size 200 --hide bar --from 10 --to 15 -o part.gif -o %02d.png -o from.png --step 10");
    desk.ok("rush-hour --size 200 --step 15 -o to.png");
    assert_eq!(Gif::decode(&desk.read("part.gif")).hundredths(), 5 * 40 + 200);
    assert!(
        desk.picture("01.png") == desk.picture("from.png")
            && desk.picture("51.png") == desk.picture("to.png")
    );
    for (options, hundredths) in [
        ("--to 5", 60 + 200 + 200),
        ("--from 50", 40 + 100 + 200),
        ("--from 3 --to 9 --duration 7", 700),
    ] {
        desk.ok(&format!("rush-hour --size 100 {options} -o a.gif"));
        assert_eq!(Gif::decode(&desk.read("a.gif")).hundredths(), hundredths, "{options}");
    }
}

#[test]
fn an_animated_svg_is_small_and_stands_alone() {
    let desk = Desk::new();
    for puzzle in ["rush-hour", "compass", "laby-box", "knight 1 2"] {
        desk.ok(&format!("{puzzle} -o a.anim.svg -o a.gif -o a.png"));
        let svg = desk.text("a.anim.svg");
        assert!(5 * svg.len() < desk.read("a.gif").len(), "{puzzle}: {} bytes", svg.len());
        assert!(
            svg.contains("@keyframes")
                && !["<script", "<text", "@font-face", "<image"].iter().any(|it| svg.contains(it))
        );
        // A program that doesn't animate shows the still.
        assert_eq!(Run::of(desk.tool("inkscape", "a.anim.svg -o theirs.png"), b"").status, 0);
        let [ours, theirs] = ["a.png", "theirs.png"]
            .map(|name| image::imageops::thumbnail(&desk.picture(name), 180, 180));
        assert!(psnr(&ours, &theirs) > 32.0, "{puzzle}: {} dB", psnr(&ours, &theirs));
    }
    desk.ok("compass -t animsvg -o logo.svg");
    assert!(desk.text("logo.svg").contains("@keyframes") && !desk.path("out").exists());
    let life = ["#...", "##..", "#..."]
        .map(|cells| format!("{}\n", cells.repeat(50)).repeat(200))
        .join("\n");
    desk.put("life.txt", life);
    desk.refuses("boards life.txt -t animsvg", 2, "as a GIF");
}

#[test]
fn prores_with_alpha_follows_its_specification() {
    const WIDTH: usize = 368;
    const HEIGHT: usize = 200;
    let desk = Desk::new();
    desk.ok(&format!(
        "knight 1 22 --size {WIDTH}x{HEIGHT} --duration 1 --fps 8 --background transparent -o a.mov"
    ));
    let bytes = desk.read("a.mov");
    let headers = bytes.windows(22).filter(|header| header.starts_with(b"icpf"));
    // Bitstream version 1, and 16 bits of alpha with no reserved bit set.
    assert_eq!(Vec::from_iter(headers.map(|header| [header[7], header[21]])), [[1, 2]; 8]);

    let decode =
        desk.tool("ffmpeg", "-v error -i a.mov -vf alphaextract -f rawvideo -pix_fmt gray16le -");
    let alpha = Run::of(decode, b"").bytes;
    let mut edge_count = 0;
    for frame in alpha.as_chunks::<2>().0.chunks(WIDTH * HEIGHT) {
        for last_row in frame.chunks(16 * WIDTH).map(|rows| &rows[rows.len() - WIDTH..]) {
            for slice_end in [128, 256, 320, 352, 368] {
                assert_eq!(last_row[slice_end - 2], last_row[slice_end - 1]);
                edge_count += usize::from(last_row[slice_end - 3] != last_row[slice_end - 2]);
            }
        }
    }
    assert!(edge_count > 0, "no edge meets the end of a slice");
}
