//! Output that is meant for a terminal, or that shares its pipe with standard error.

use super::read_boards;

const FRAMES: [[&str; 3]; 4] = [
    ["#####", "#@.$#", "#####"],
    ["#####", "#.@$#", "#####"],
    ["#####", "#..@#", "#####"],
    ["#####", "#.@.#", "#####"],
];
const CLEAR: &str = "\x1b[H\x1b[2J\x1b[3J";

fn print_frames(print_frame: impl Fn(usize, [&str; 3]) -> String) -> String {
    FRAMES.into_iter().enumerate().map(|(index, rows)| print_frame(index, rows)).collect()
}

fn print_plain_frames() -> String {
    print_frames(|_, rows| rows.join("\n") + "\n\n")
}

#[test]
fn every_way_to_redraw_gives_the_same_boards() {
    let expected = read_boards(print_plain_frames()).unwrap();
    assert_eq!(expected.len(), FRAMES.len());
    let address_rows = |_, rows: [&str; 3]| -> String {
        (3..).zip(rows).map(|(row, text)| format!("\x1b[{row};5H{text}")).collect()
    };
    let updates = "\x1b[2;2H.@\x1b[2;3H.@\x1b[2;3H@.";
    for text in [
        print_frames(|_, rows| format!("{CLEAR}{}\n", rows.join("\n"))),
        print_frames(|_, rows| format!("\x1bc{}", rows.join("\r\n"))),
        print_frames(|_, rows| format!("\x0c{}\n", rows.join("\n"))),
        print_frames(|_, rows| format!("{}\n\x1b[3A", rows.join("\x1b[K\n"))),
        print_frames(|_, rows| format!("\x1b[?25l\x1b[1m{}\x1b[0m\n\n", rows.join("\n"))),
        print_frames(address_rows),
        format!("\x1b[?1049h{CLEAR}{}{updates}\x1b[?1049l", FRAMES[0].join("\r\n")),
    ] {
        assert_eq!(read_boards(&text).as_ref(), Ok(&expected), "{text:?}");
    }
}

/// A buffered pipe is flushed at any byte, and other writers put their text there.
#[test]
fn another_stream_may_interrupt_at_any_byte() {
    let text = print_plain_frames();
    let expected = read_boards(&text);
    let progress_bar = "\r 50%|#####     | 1/2 [00:00<00:00,  9.80it/s]";
    for interruption in [
        CLEAR.repeat(2),
        "WARNING:root:slow step\n".into(),
        format!("{progress_bar}{progress_bar}\n"),
    ] {
        for offset in 0..text.len() {
            let input = format!("{}{interruption}{}", &text[..offset], &text[offset..]);
            assert_eq!(read_boards(&input), expected, "{input:?}");
        }
    }
}
