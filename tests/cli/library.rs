//! The library, as a program that depends on it uses it.

use std::sync::Arc;

use proptest::prelude::*;
use puzzlereel::batch::Batch;
use puzzlereel::output::{Part, Progress, Size};
use puzzlereel::puzzles::rush_hour::{Board, CARD_38, Hints, Input};
use puzzlereel::puzzles::sliding::{Question, Search, Verdict};
use puzzlereel::scene::{Align, Cells, Color, History, Rect, Route, Sprite, Track, Trail};
use puzzlereel::{Cancel, Error, Format, Options, Scene, Setting, Theme};

use crate::random_scene::{LAST_STEP, random_scene};
use crate::support::{Desk, Gif, decode_png, seeded};

fn sized(width: u32, height: u32) -> Options {
    Options { size: Some(Size::Exact(width, height)), ..Options::default() }
}

fn bytes(scene: &Scene, format: Format, options: &Options) -> puzzlereel::Result<Vec<u8>> {
    let mut file = Vec::new();
    puzzlereel::write_to(scene, format, &mut file, options).map(|_| file)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn painting_frame_after_frame_equals_painting_each_afresh(seed: u64, width in 60..420_u32, bare: bool, threads in 1..4_usize) {
        let (desk, mut scene) = (Desk::new(), random_scene(seed));
        // The poster makes the film go backward once.
        let options = Options { fps: Some(4.0), hold: Some(0.0), poster: true, hide: vec![Part::Bar], bare, threads: Some(threads), ..sized(width, 260) };
        puzzlereel::write(&scene, desk.path("%d.png"), &options).unwrap();
        for (frame, quarters) in (1..).zip([4 * LAST_STEP].into_iter().chain(0..=4 * LAST_STEP)) {
            scene.still = quarters as f64 / 4.0;
            let afresh = decode_png(&bytes(&scene, Format::Png, &options).unwrap());
            prop_assert!(afresh.to_rgb8() == desk.picture(&format!("{frame}.png")), "at step {}", scene.still);
        }
    }
}

/// Each way to put a number into a scene.
const SPOILERS: [fn(&mut Scene, f64); 16] = [
    |scene, number| scene.camera = Track::new(Rect::new(0.0, 0.0, number, number)),
    |scene, number| scene.camera.glide(7.0, 8.0, Rect::new(number, 0.0, 1.0, 1.0)),
    |scene, number| scene.aspect = number,
    |scene, number| scene.still = number,
    |scene, number| scene.counter.turns_at = number,
    |scene, number| scene.caption.jump(number, "late".into()),
    |scene, number| scene.sprites.push(Sprite::circle(number).fill(Color::hex(0))),
    |scene, number| scene.sprites.push(Sprite::circle(1.0).stroke(Color::hex(0), number)),
    |scene, number| {
        scene.sprites.push(Sprite::lines([[[0.0; 2], [number; 2]]]).stroke(Color::hex(0), 1.0))
    },
    |scene, number| scene.sprites.push(Sprite::text("a", number, Align::Left)),
    |scene, number| scene.sprites.push(Sprite::symbol('♞', number).fill(Color::hex(0))),
    |scene, number| scene.sprites.push(Sprite::circle(1.0).fill(Color::hex(0)).at([number, 0.0])),
    |scene, number| scene.sprites[0].turn = Track::new(number),
    |scene, number| scene.sprites[0].opacity = Track::new(number),
    |scene, number| {
        scene.trail = Some(Trail::new(
            Route::through([0.0; 2], [[number, 1.0], [1.0, number]]),
            vec![Color::hex(0)],
            0.001,
        ))
    },
    |scene, number| {
        scene.trail =
            Some(Trail::new(Route::through([0.0; 2], [[1.0; 2]]), vec![Color::hex(0)], number))
    },
];

#[test]
fn a_malformed_scene_is_an_error_and_an_odd_one_no_panic() {
    let options = Options { fps: Some(1.0), ..sized(120, 90) };
    for (seed, spoil) in (0..48).zip(SPOILERS.iter().cycle()) {
        for number in
            [f64::NAN, f64::INFINITY, -1e300, 1e12, -1e12, 3e9, 1e6, 1e-9, 1e-300, 0.0, -1.0]
        {
            let mut scene = random_scene(seed);
            scene.still = 3.0;
            spoil(&mut scene, number);
            for format in [Format::Gif, Format::Svg, Format::AnimSvg, Format::Pdf, Format::Html] {
                let outcome = bytes(&scene, format, &options);
                assert!(
                    number.abs() < 1e100 || outcome.is_err_and(|error| error.is_bad_input()),
                    "{seed}: {number}"
                );
            }
        }
    }
    let others: [fn(&mut Scene); 5] = [
        |scene| scene.counter.first = 99,
        |scene| scene.pace.then(f64::INFINITY, 99.0),
        |scene| scene.cells = Some(Cells::new(History::new(1, vec![7]).unwrap(), Vec::new())),
        |scene| scene.trail = Some(Trail::new(Route::through([0.0; 2], []), Vec::new(), 1.0)),
        |scene| {
            scene.sprites =
                vec![(0..100).fold(Sprite::circle(1.0), |inner, _| Sprite::group([inner]))]
        },
    ];
    for spoil in others {
        let mut scene = random_scene(0);
        spoil(&mut scene);
        assert!(bytes(&scene, Format::Png, &options).is_err_and(|error| error.is_bad_input()));
    }
}

#[test]
fn panels_stand_side_by_side_or_stack_as_the_frame_suits() {
    let filled = |color: u32| {
        let square = Rect::new(0.0, 0.0, 1.0, 1.0);
        let mut panel = Scene::new("", square, Theme::DARK);
        panel.sprites.push(Sprite::rect(square, 0.0).fill(Color::hex(color)));
        panel
    };
    let mut scene = filled(0xff0000);
    scene.panels.push(filled(0x0000ff));
    for (size, second) in [([400, 200], (300, 100)), ([200, 400], (100, 300))] {
        let picture =
            Gif::decode(&bytes(&scene, Format::StillGif, &sized(size[0], size[1])).unwrap())
                .pictures
                .remove(0);
        assert_eq!([picture[(100, 100)].0, picture[second].0], [[255, 0, 0], [0, 0, 255]]);
    }
}

#[test]
fn cancelled_work_stops_and_leaves_nothing() {
    let (desk, cancel) = (Desk::new(), Cancel::default());
    let switch = cancel.clone();
    let progress = Some(Progress(Arc::new(move |done, _| {
        assert!(done <= 3, "it went on");
        if done == 3 {
            switch.cancel();
        }
    })));
    let options = Options { cancel: cancel.clone(), progress, ..sized(100, 100) };
    assert!(matches!(
        puzzlereel::write(&random_scene(1), desk.path("a.mp4"), &options),
        Err(Error::Cancelled)
    ));
    assert!(desk.files().is_empty());
    let board: Board = "HBBKooHooKCCoIAALMoIDDLMEEJooNxoJGGN".parse().unwrap();
    let search = Search { cancel, ..Search::default() };
    assert_eq!((board.count(&search), board.solve(&search)), (None, Verdict::Unknown));
}

#[test]
fn a_list_gets_its_table_and_gallery_and_a_fault_names_no_flag() {
    let (desk, text) = (Desk::new(), format!("{CARD_38}\nBB..................................\n"));
    let Ok(Input::List(list)) = Input::read(text.as_bytes(), &Hints::default()) else {
        panic!("no list")
    };
    let batch = Batch {
        format: Some(Format::Html),
        folder: desk.path(""),
        tables: vec![desk.path("all.csv")],
        ..Batch::default()
    };
    let mut answers = Vec::new();
    let take = |members: Vec<puzzlereel::batch::Member<_>>| {
        answers.extend(members.into_iter().map(|member| member.answer));
        Ok(())
    };
    batch.boards("cards", *list, &Hints::default(), &Question::default(), take).unwrap();
    let [Ok(report), Err(fault)] = &answers[..] else { panic!("{answers:?}") };
    assert_eq!(report.findings.shown().unwrap().length(), "51 moves, 83 squares");
    assert!(
        fault.error.settings().contains(&Setting::Red) && !fault.error.to_string().contains("--")
    );
    assert_eq!(desk.files(), ["all.csv", "cards-1.html", "index.html", "thumbnails/cards-1.png"]);
}
