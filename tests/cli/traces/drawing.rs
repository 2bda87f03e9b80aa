//! How boards are drawn.

use serde_json::json;

use crate::support::{Desk, Gif};

#[test]
fn pieces_glide_cells_change_and_the_last_board_is_always_shown() {
    let desk = Desk::new();
    desk.put("in.txt", "A...\n....\n\n...A\n....\n");
    let columns = |options: &str| {
        desk.ok(&format!("boards in.txt --legend A=red --bare --size 200x100 {options} -o a.gif"));
        let left =
            |picture: &image::RgbImage| (0..200).find(|&x| picture[(x, 14)].0 == [255, 0, 0]);
        Gif::decode(&desk.read("a.gif"))
            .pictures
            .iter()
            .filter_map(left)
            .collect::<std::collections::BTreeSet<_>>()
            .len()
    };
    assert!(columns("") > 10 && columns("--motion change") == 2);

    let board = |step: usize| {
        format!(
            "{}\n{}\n\n",
            ["#...", ".#.."][step % 2],
            if step == 49_999 { "...Z" } else { "...." }
        )
    };
    desk.put("in.txt", (0..50_000).map(board).collect::<String>());
    desk.ok("boards in.txt --legend Z=#123456 --size 200 -o a.gif");
    let gif = Gif::decode(&desk.read("a.gif"));
    assert!(
        gif.hundredths() < 3000
            && gif.pictures.last().unwrap().pixels().any(|pixel| pixel.0 == [0x12, 0x34, 0x56])
    );
}

#[test]
fn labels_and_captions_stay_text() {
    let desk = Desk::new();
    let board = |label: &str| {
        json!({"board": [[label, "<b>"], ["@", "-1"]], "caption": "</script><i>{step} \u{10fffd}"})
            .to_string()
    };
    desk.put("in.jsonl", [board("=1+A1"), board("a,\"b")].join("\n"));
    assert!(
        desk.ok("boards in.jsonl -o a.csv -o a.svg -o a.html -o a.png")
            .stderr
            .contains("left out \u{10fffd}")
    );
    assert_eq!(
        desk.text("a.csv"),
        "step,row,column,label\n0,1,1,'=1+A1\n0,1,2,<b>\n0,2,1,@\n0,2,2,-1\n1,1,1,\"a,\"\"b\"\n"
    );
    for text in ["a.svg", "a.html"].map(|name| desk.text(name)) {
        assert!(!text.contains("<b>") && !text.contains("<i>") && text.contains("&lt;i&gt;{step}"));
    }
}
