//! `--pause`, `--note`, `--accent` and `--view`, and the captions of stills.

use crate::support::{Desk, Gif};

const BOARD: &str = "AA...OP..Q.OPXXQ.OP..Q..B...CCB.RRR.";

fn read_text(desk: &Desk, arguments: &str) -> String {
    desk.ok(&format!("{arguments} -o a.svg"));
    desk.words("a.svg").join("|").replace('\u{2060}', "")
}

#[test]
fn a_still_names_the_next_move_and_none_after_the_last() {
    let desk = Desk::new();
    let answer = desk.ok(&format!("rush-hour {BOARD} -t data")).stdout;
    let moves = Vec::from_iter(answer.lines().skip(1).map(|line| line.split_once(". ").unwrap().1));
    for (step, instruction) in moves.iter().enumerate() {
        let text = read_text(&desk, &format!("rush-hour {BOARD} --step {step}"));
        assert!(text.ends_with(&format!("Next: {instruction}")), "{text}");
    }
    let text = read_text(&desk, &format!("rush-hour {BOARD} --step 8"));
    assert!(text.ends_with("Move 8 of 8|Solved in 8 moves, the fewest possible"), "{text}");
}

#[test]
fn a_pause_holds_one_frame_and_adds_to_the_duration() {
    let desk = Desk::new();
    desk.put("in.txt", "1 2\n0 3\n\n1 2\n3 0\n\n1 0\n3 2\n");
    for (puzzle, step) in
        [("compass", "2"), ("knight", "20"), ("boards in.txt", "1"), ("boards in.txt", "end")]
    {
        let decode = |options: &str| {
            desk.ok(&format!("{puzzle} --size 200 --hide bar {options} -o a.gif"));
            Gif::decode(&desk.read("a.gif"))
        };
        let (plain, paused) = (decode(""), decode(&format!("--pause {step}=5")));
        assert_eq!(paused.hundredths(), plain.hundredths() + 500, "{puzzle}");
        let still_count = |gif: &Gif| {
            (0..(gif.hundredths() / 10).saturating_sub(46))
                .filter(|&it| gif.at(10 * it) == gif.at(10 * it + 460))
                .count()
        };
        assert!(still_count(&paused) > still_count(&plain), "{puzzle}");
        assert_eq!(decode(&format!("--note {step}=why")).hundredths(), plain.hundredths() + 200);
        assert_eq!(
            decode(&format!("--note {step}=why --pause {step}=0")).hundredths(),
            plain.hundredths()
        );
        assert_eq!(decode(&format!("--pause {step}=5 --duration 9")).hundredths(), 900);
    }
    let get_report = |options: &str| {
        desk.ok(&format!("compass --size 64 {options} -o a.mp4 -o a.html -o a.anim.svg")).stderr
    };
    assert_eq!(
        [
            get_report("").matches("8.0 s").count(),
            get_report("--pause 2=3").matches("11.0 s").count()
        ],
        [3, 3]
    );
}

#[test]
fn a_note_is_the_caption_of_its_step_only() {
    let desk = Desk::new();
    desk.put("in.txt", "1 2\n0 3\n\n1 2\n3 0\n\n1 0\n3 2\n\n0 1\n3 2\n");
    for puzzle in
        ["rush-hour", "knight", "knight 1 2-3 --sheet", "boards in.txt", "boards in.txt in.txt"]
    {
        let has_note = |step: u32| {
            read_text(&desk, &format!("{puzzle} --note '2=a=b {{step}}' --step {step}"))
                .contains("a=b {step}")
        };
        assert_eq!([1, 2, 3].map(has_note), [false, true, false], "{puzzle}");
    }
    let long_note = format!("rush-hour --note '2={}end'", "a long note ".repeat(12));
    assert_eq!(
        read_text(&desk, &format!("{long_note} --step 2"))
            .split('|')
            .filter(|it| it.contains("long"))
            .count(),
        3
    );
    assert!(!read_text(&desk, &format!("{long_note} --step 3")).contains("long"));
    assert!(read_text(&desk, "compass --sheet --note 2=why").contains("why"));
    assert!(read_text(&desk, "compass --step end --note end=done").ends_with("done"));
    desk.ok("compass --note '1=</script>' -o a.html");
    assert_eq!(desk.text("a.html").matches("</script>").count(), 2);
}

#[test]
fn the_accent_colors_the_bar_and_the_highlight() {
    let desk = Desk::new();
    desk.ok("rush-hour --accent '#00ffcc' --size 360 --duration 2 -o a.gif -o a.svg -o a.html");
    let gif = Gif::decode(&desk.read("a.gif"));
    assert_eq!(gif.pictures.last().unwrap()[(180, 359)].0, [0, 255, 204]);
    assert!(
        desk.text("a.svg").contains("stroke=\"#00ffcc\"")
            && desk.text("a.html").contains("--highlight: #00ffcc")
    );
}

#[test]
fn a_view_shows_only_its_region() {
    let desk = Desk::new();
    desk.put("in.txt", "-50,2\n50,2\n");
    // The line y = 2 crosses the view a quarter of the way from its top.
    desk.ok("path in.txt --view -5.5,-3.5,5.5,3.5 --color white --bare --size 240x160 -o a.png");
    let image = desk.picture("a.png");
    assert!([0, 120, 239].iter().all(|&x| image[(x, 40)][0] > 100 && image[(x, 120)][0] < 30));
    let text = read_text(&desk, "knight --view 2,2,-2,-2");
    assert!(text.contains("|25|") && !text.contains("|26|"), "{text}");
}

#[test]
fn invalid_values_are_refused() {
    let desk = Desk::new();
    for (arguments, expected) in [
        ("compass --pause 2", "STEP=SECONDS"),
        ("compass --pause 2=nan", "STEP=SECONDS"),
        ("compass --pause 7=1", "from 0 to 6"),
        ("compass --pause 1=1 --from 2", "outside the range"),
        ("compass --pause 1=4 --duration 5", "4 s of pauses"),
        ("compass --pause 1=4 -t png", "--pause suits none"),
        ("compass --note why", "STEP=TEXT"),
        ("compass --note 1=why --bare", "omit --bare"),
        ("compass --accent transparent", "opaque"),
        ("knight --view 0,0,0,5", "X0,Y0,X1,Y1"),
        ("knight --view 0,0,5,5 --camera follow", "omit --camera"),
    ] {
        desk.refuses(arguments, 2, expected);
    }
}

#[test]
fn the_laby_box_states_the_goal_that_is_checked() {
    let desk = Desk::new();
    assert!(
        read_text(&desk, "laby-box --target 0,0,3,3,3")
            .contains("Reach the dashed position 0,0,3,3,3")
    );
    for (options, goal) in
        [("", "Reach the dashed position -2,14,1,1,1"), ("--target free", "Free the lower slider")]
    {
        desk.ok(&format!("laby-box --play {options} -o a.html"));
        assert!(desk.text("a.html").contains(&format!("\"goal\":\"{goal}\"")));
    }
}
