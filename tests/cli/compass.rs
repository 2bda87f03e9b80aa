//! The Navigation Compass.

use std::collections::{HashSet, VecDeque};

use proptest::prelude::*;
use puzzlereel::Theme;
use puzzlereel::puzzles::compass::{Angle, Compass, Ring, RingName};
use serde_json::json;

use crate::support::{Desk, assert_has, seeded};

const EXAMPLE: &str = "compass --inner 60 --middle 0 --outer 180 --marks-inner 4 --marks-middle 3 --marks-outer 1 \
    --inner-cw --middle-cw --outer-cw -a inner -b middle outer -c inner outer";

#[test]
fn the_example_takes_six_presses_however_it_is_typed() {
    let desk = Desk::new();
    let all = [[0, 5, 1], [1, 3, 3], [2, 1, 5], [3, 5, 1], [4, 3, 3], [5, 1, 5]];
    let respelt = EXAMPLE
        .replace("--inner 60", "--inner -300")
        .replace("--outer 180", "--outer=540")
        .replace("-a ", "--group-a ")
        .replace("marks-inner", "marks-i");
    for command in ["compass", EXAMPLE, &format!("{respelt} -N 5 --middle 720")] {
        assert_eq!(
            desk.json(&format!("{command} --all")),
            json!({"puzzle": "compass", "solvable": true, "presses": 6, "counts": [0, 5, 1], "all": all})
        );
    }
    let words = desk.ok("compass -o presses.csv").stdout;
    assert!(
        words.contains("inner at 60° (1 o'clock), 4 marks, clockwise; middle at 0° (3 o'clock)")
            && words.contains("press B 5 times (it turns middle and outer)")
    );
    assert_eq!(desk.text("presses.csv"), "step,group\n1,B\n2,B\n3,B\n4,B\n5,B\n6,C\n");
}

#[test]
fn repeated_groups_and_stuck_rings_are_answered_exactly() {
    let desk = Desk::new();
    let answer = desk.json("compass --inner 60 --middle 60 --outer 180 --marks-inner 2 --marks-middle 2 --marks-outer 1 -a inner middle -b inner middle -c outer --all");
    assert_has(&answer, json!({"presses": 1, "counts": [0, 1, 0]}));
    assert_eq!(answer["all"].as_array().unwrap().len(), 12);
    let run = desk.run("compass --inner 0 --middle 0 --outer 0 --marks-inner 2 --marks-middle 1 --marks-outer 1 -a inner -b middle -c outer");
    assert!(
        run.status == 1
            && run.stdout.contains("the inner ring can never reach 180°")
            && desk.files() == ["out/compass.anim.gif"],
        "{run:?}"
    );
}

#[test]
fn the_short_form_is_read_and_a_ring_or_a_group_may_be_lacking() {
    let desk = Desk::new();
    for form in ["0+1,4-4,0+2/oi,om,mi", "'0+1, 4−4, 0+2 / OI, om, im'"] {
        assert_has(
            &desk.json(&format!("compass {form}")),
            json!({"counts": [1, 5, 2], "presses": 8}),
        );
    }
    let by_options =
        "--outer 120 --marks-outer 1 --outer-cw --inner 0 --marks-inner 1 -a outer -b outer inner";
    for form in ["1+1,3-1/o,oi", "1+1,,3-1/o,oi,", by_options] {
        assert_has(
            &desk.json(&format!("compass {form} --all")),
            json!({"counts": [2, 3], "all": [[2, 3]]}),
        );
        let words =
            desk.ok(&format!("compass {form} -o a.svg")).stdout + &desk.words("a.svg").join(" ");
        assert!(
            words.contains("B×3") && !words.contains("middle") && !words.contains("press C"),
            "{words}"
        );
    }
    for (form, words) in [
        ("1+1,3-1/o,o", "leave a gap"),
        ("1+1,,3-1/o,om", "middle ring, which is left out"),
        ("6+1,0+1,0+1/o,m", "'6+1'"),
        ("0+1,0+1,0+1/o,mx", "'mx'"),
        ("0+1,0+1,0+1/om", "two or three groups"),
        ("0+1,0+1,0+1/o,m --inner 60", "not both"),
    ] {
        desk.refuses(&format!("compass {form}"), 2, words);
    }
}

#[test]
fn what_is_wrong_or_missing_is_named() {
    let desk = Desk::new();
    desk.refuses(&EXAMPLE.replace("60", "45"), 2, "'45' is no multiple of 60");
    desk.refuses(&EXAMPLE.replace("-a inner", "-a centre"), 2, "'centre'");
    desk.refuses(&EXAMPLE.replace("--marks-middle 3", ""), 2, "needs --marks-middle");
    desk.refuses("compass --inner-cw", 2, "--group-b");
}

#[test]
fn each_ring_turns_its_own_way_through_its_whole_angle() {
    let scene = Compass::default().scene([0, 5, 1], Theme::DARK);
    let turning = scene.sprites.iter().filter(|sprite| sprite.turn.at(0.0) != sprite.turn.at(6.0));
    let angles: Vec<_> =
        turning.map(|sprite| [0.0, 1.0, 5.0, 6.0].map(|step| sprite.turn.at(step))).collect();
    assert_eq!(
        angles,
        [[60.0, 60.0, 60.0, -180.0], [0.0, -180.0, -900.0, -900.0], [180.0, 120.0, -120.0, -180.0]]
    );
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn it_agrees_with_pressing_one_button_at_a_time(rings in [(0..6_i64, 0..8_u16, any::<bool>()), (0..6_i64, 0..8_u16, any::<bool>()), (0..6_i64, 0..8_u16, any::<bool>())], masks in [1..8_u8, 1..8_u8, 1..8_u8]) {
        let groups = masks.map(|mask| RingName::ALL.into_iter().filter(|&ring| mask >> ring as u8 & 1 == 1).collect());
        let compass = Compass { rings: rings.map(|(sixths, marks, clockwise)| Ring { angle: Angle::sixths(sixths), marks, clockwise }), groups };
        let press = |degrees: [i64; 3], group: usize| -> [i64; 3] {
            std::array::from_fn(|ring| (degrees[ring] + i64::from(masks[group] >> ring & 1) * i64::from(rings[ring].1) * if rings[ring].2 { -60 } else { 60 }).rem_euclid(360))
        };
        let start = rings.map(|ring| 60 * ring.0);
        let (mut queue, mut seen) = (VecDeque::from([(start, 0)]), HashSet::from([start]));
        while queue.front().is_some_and(|&(degrees, _)| degrees != [180; 3]) {
            let (degrees, presses) = queue.pop_front().unwrap();
            queue.extend((0..3).map(|group| (press(degrees, group), presses + 1)).filter(|next| seen.insert(next.0)));
        }
        prop_assert_eq!(compass.solve().map(|counts| counts.iter().sum::<u8>()), queue.front().map(|found| found.1));
        for counts in compass.solutions() {
            let presses = (0..3).flat_map(|group| std::iter::repeat_n(group, counts[group].into()));
            prop_assert_eq!(presses.fold(start, press), [180; 3]);
        }
    }
}
