//! What the pictures look like. Run with `BLESS=1` to accept a deliberate change.

use std::path::Path;

use image::{Rgb, RgbImage};

use crate::support::{Desk, PROGRAM, Run, decode_png, psnr};

#[test]
fn pictures_match_their_references() {
    for (name, command) in [
        ("knight", "knight --size 320x320"),
        ("follow-light", "knight --camera follow --step 3 --theme light --size 480x270"),
        (
            "rush-hour-light",
            "rush-hour IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM --step 12 --theme light --size 320x320",
        ),
        (
            "compass-tall",
            "compass --step 3 --size 270x480 --title 'Énigme, γρίφος, головоломка: a title that is far too long for one line'",
        ),
        ("laby-box", "laby-box --step 41 --size 480x270"),
        ("map", "rush-hour --beside map --step 21 --size 480x270"),
        (
            "sheet",
            "rush-hour AA...OP..Q.OPXXQ.OP..Q..B...CCB.RRR. --sheet --theme light --size 400",
        ),
    ] {
        let (desk, reference) = (
            Desk::new(),
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/data/reference/{name}.png")),
        );
        desk.ok(&format!("{command} -o actual.png"));
        if std::env::var_os("BLESS").is_some() {
            std::fs::write(&reference, desk.read("actual.png")).unwrap();
        }
        let (expected, actual) =
            (decode_png(&std::fs::read(reference).unwrap()).to_rgb8(), desk.picture("actual.png"));
        if psnr(&expected, &actual) < 50.0 {
            let width = actual.width();
            let sheet = RgbImage::from_fn(3 * width, actual.height(), |x, y| {
                let (one, two) = (expected[(x % width, y)], actual[(x % width, y)]);
                [one, Rgb([if one == two { 0 } else { 255 }; 3]), two][(x / width) as usize]
            });
            let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
            let mut encoder = png::Encoder::new(
                std::fs::File::create(&path).unwrap(),
                sheet.width(),
                sheet.height(),
            );
            encoder.set_color(png::ColorType::Rgb);
            encoder.write_header().unwrap().write_image_data(&sheet).unwrap();
            panic!("{name} changed; expected, difference and actual are in {}", path.display());
        }
    }
}

#[test]
fn every_puzzle_draws_at_any_shape_and_keeps_off_the_edges() {
    let desk = Desk::new();
    for puzzle in [
        "knight 0 1",
        "knight --max-steps 1",
        "knight 1 9 --camera follow --max-steps 9",
        "rush-hour",
        "compass",
        "laby-box",
    ] {
        for size in ["16x16", "8000x16", "16x900", "320x320", "story"] {
            desk.ok(&format!(
                "{puzzle} --size {size} --duration 0.3 --title '{}' -o a.png -o a.gif -o a.html",
                "long ".repeat(30)
            ));
            let picture = desk.picture("a.png");
            let (width, height) = picture.dimensions();
            let mut sides =
                (0..height - 10).flat_map(|y| [picture[(0, y)], picture[(width - 1, y)]]);
            assert!(
                width.min(height) < 320 || sides.all(|pixel| pixel.0 == [0x0f, 0x12, 0x18]),
                "{puzzle} at {size}"
            );
        }
    }
}

#[test]
fn the_background_is_as_asked() {
    let desk = Desk::new();
    let corner = |options: &str| {
        desk.ok(&format!("knight {options} -o a.png"));
        decode_png(&desk.read("a.png")).to_rgba8()[(0, 0)].0
    };
    assert_eq!(
        ["--background ivory", "--background transparent -o a.gif", "--theme light"].map(corner),
        [[255, 255, 240, 255], [0; 4], [251, 252, 254, 255]]
    );
    assert_eq!(
        crate::support::Gif::decode(&desk.read("a.gif")).pictures[0][(0, 0)].0,
        [0x0f, 0x12, 0x18]
    );
}

#[test]
fn an_accent_draws_the_same_composed_or_not_and_a_browser_gets_any_script() {
    let desk = Desk::new();
    desk.ok("compass --title 'é' -o one.png");
    desk.ok("compass --title 'e\u{301}' -o two.png");
    assert!(desk.read("one.png") == desk.read("two.png"));
    desk.ok("compass --title '\u{10fffd} <b>' -o a.svg -o a.html");
    assert!(desk.text("a.svg").contains(">\u{10fffd} &lt;b&gt;</text>"));
}

#[test]
fn latin_text_needs_none_of_the_systems_fonts_and_a_given_font_comes_first() {
    let desk = Desk::new();
    desk.put("none.conf", "<fontconfig/>");
    let without_system_fonts = |options: &str| {
        let mut command = desk.tool(PROGRAM, &format!("compass {options}"));
        command.env("FONTCONFIG_FILE", desk.path("none.conf"));
        Run::of(command, b"")
    };
    desk.ok("compass --title 'Énigme ♞' -o with.png");
    assert_eq!(without_system_fonts("--title 'Énigme ♞' -o without.png").status, 0);
    assert!(desk.read("with.png") == desk.read("without.png"));
    let bold = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/fonts/Inter-Bold.ttf");
    desk.ok(&format!("compass --title 'Énigme ♞' --font {bold} -o bold.png"));
    assert!(desk.read("with.png") != desk.read("bold.png"));

    if cfg!(target_os = "linux") {
        assert!(without_system_fonts("--title 引航罗盘 -o a.gif").stderr.contains("(see --font)"));
        let chinese = Run::of(desk.tool("fc-match", "-f %{file} :lang=zh-cn"), b"").stdout;
        assert_eq!(
            without_system_fonts(&format!("--title 引航罗盘 -o a.gif --font '{chinese}'")).status,
            0
        );
    }
}

#[test]
fn inkscape_shows_an_svg_as_we_paint_it() {
    for film in [
        "knight --camera follow --step end",
        "knight --color '#ff000080'",
        "knight 1 4 scatter",
        "knight 1 30",
        "knight 8 71",
        "compass --step 2",
    ] {
        let desk = Desk::new();
        desk.ok(&format!("{film} --size 600x400 -o a.svg -o ours.png"));
        assert_eq!(Run::of(desk.tool("inkscape", "a.svg -o theirs.png"), b"").status, 0);
        // Anti-aliasing averages out.
        let [ours, theirs] = ["ours.png", "theirs.png"]
            .map(|name| image::imageops::thumbnail(&desk.picture(name), 150, 100));
        assert!(psnr(&ours, &theirs) > 28.0, "{film}: {} dB", psnr(&ours, &theirs));
    }
}
