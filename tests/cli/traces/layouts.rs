//! The picture that each kind of input gets.

use puzzlereel::scene::Colormap;

use serde_json::json;

use crate::support::{Desk, Gif, PROGRAM, Run, assert_has};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/traces");

/// A version 1 `.npy` file.
fn encode_array(element_type: &str, is_fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if is_fortran { "True" } else { "False" };
    let header =
        format!("{{'descr': '{element_type}', 'fortran_order': {order}, 'shape': ({shape}), }}\n");
    [b"\x93NUMPY\x01\x00".as_slice(), &(header.len() as u16).to_le_bytes(), header.as_bytes(), data]
        .concat()
}

/// The color at the center of each of `count` cells in one row.
fn sample_cells(desk: &Desk, arguments: &str, count: u32) -> Vec<[u8; 3]> {
    desk.ok(&format!("boards {arguments} --bare --hide labels --size {}x40 -o a.png", 40 * count));
    let image = desk.picture("a.png");
    (0..count).map(|index| image[(40 * index + 20, 20)].0).collect()
}

#[test]
fn a_heat_map_is_linear_in_the_value() {
    let desk = Desk::new();
    desk.put("in.json", "[[0,1,2.5,7.5,10]]\n[[0,1,2.5,7.5,9]]");
    let options = "in.json --layout heatmap";
    for (more, shares) in
        [("", [0.0, 0.1, 0.25, 0.75, 1.0]), ("--range 0..5", [0.0, 0.2, 0.5, 1.0, 1.0])]
    {
        let colors = sample_cells(&desk, &format!("{options} --colormap black,white {more}"), 5);
        assert!(
            colors
                .iter()
                .zip(shares)
                .all(|(color, share)| (f64::from(color[0]) - 255.0 * share).abs() < 2.0),
            "{colors:?}"
        );
    }
    assert_eq!(sample_cells(&desk, options, 5)[0], Colormap::VIRIDIS.get_color(0.0).0[..3]);
    desk.put("in.json", "[[-1,0,4]]\n[[-1,0,3]]");
    assert!(
        sample_cells(&desk, options, 3)[1].iter().all(|&channel| channel > 230),
        "0 is not white"
    );
}

#[test]
fn a_heat_map_takes_any_number_of_different_values() {
    let desk = Desk::new();
    let get_value = |index: usize| format!("{}", (100_001 + index) as f64 / 1000.0);
    let print_row =
        |row: usize| Vec::from_iter((0..200).map(|column| get_value(200 * row + column))).join(" ");
    let text: String =
        (0..600).map(|row| print_row(row) + if row % 200 == 199 { "\n\n" } else { "\n" }).collect();
    desk.put("in.txt", text);
    assert_eq!(desk.json("boards in.txt -o a.csv")["layout"], "heatmap");
    let table = desk.text("a.csv");
    assert!(
        table
            .lines()
            .skip(1)
            .map(|line| line.rsplit(',').next().unwrap())
            .eq((0..120_000).map(get_value))
    );
}

#[test]
fn arrays_of_any_type_and_order_give_the_same_boards() {
    let desk = Desk::new();
    let (by_row, by_column) = ([1, 2, 0, 3, 1, 2, 3, 0_u8], [1, 1, 0, 3, 2, 2, 3, 0]);
    let doubles = by_row.map(|it| f64::from(it).to_be_bytes()).concat();
    let frames = [&by_row[..4], &by_row[4..]]
        .map(|frame| encode_array("|i1", false, "2, 2", frame))
        .concat();
    for array in [
        encode_array(">f8", false, "2, 2, 2", &doubles),
        encode_array("|u1", true, "2, 2, 2", &by_column),
        encode_array(
            "<f2",
            false,
            "2, 2, 2",
            &by_row.map(|it| [0, [0, 0x3c, 0x40, 0x42][usize::from(it)]]).concat(),
        ),
        frames,
    ] {
        let run = Run::of(desk.tool(PROGRAM, "boards -o a.csv"), &array);
        assert_eq!(run.stdout, "2 boards of 2x2\n", "{}", run.stderr);
        assert_eq!(
            desk.text("a.csv"),
            "step,row,column,label\n0,1,1,1\n0,1,2,2\n0,2,1,0\n0,2,2,3\n1,2,1,3\n1,2,2,0\n"
        );
    }
    for (array, message) in [
        (encode_array("|u1", false, "2, 2, 2", &by_row[..7]), "cut off in frame 2"),
        (encode_array("<c8", false, "1, 1", &by_row), "not numeric"),
        (encode_array("|u1", false, "1, 2, 2, 2", &by_row), "4 dimensions"),
        (encode_array("<f8", false, "9, 99999, 99999", &[]), "2000"),
    ] {
        desk.put("a.npy", array);
        desk.refuses("boards a.npy", 2, message);
    }
}

#[test]
fn marks_come_from_json_and_from_styles() {
    let desk = Desk::new();
    desk.put(
        "in.json",
        "{\"board\":[[1,2,3]]}\n{\"marks\":{\"<a>\":[[0,0],[0,2]]}}\n{\"path\":[[0,0],[0,1]]}\n",
    );
    desk.put("in.txt", "123\n456\n\n\x1b[31m1\x1b[0m2\x1b[31m3\x1b[0m\n456\n");
    let [first, second, third] = sample_cells(&desk, "in.json --step 1 --legend '<a>=lime'", 3)[..]
    else {
        panic!()
    };
    assert!(second[1] < 150 && [first, third] == [[0, 255, 0]; 2], "{first:?}");
    desk.ok("boards in.json -o a.svg -o a.html");
    assert!(
        desk.words("a.svg").ends_with(&["&lt;a&gt;".into(), "path".into()])
            && !desk.text("a.html").contains("<a>")
    );
    desk.ok("boards in.txt --step 1 --legend 1=blue -o a.svg");
    assert!(desk.text("a.svg").contains("#e5484d"));
    desk.put("in.json", "{\"board\":[[1,2]]}\n{\"marks\":{\"a\":[[1,0]]}}\n");
    desk.refuses("boards in.json", 2, "line 2: the cell [1, 0] is outside");
    // Lists of cells among boards are no moves.
    desk.put(
        "in.json",
        [0, 1, 2]
            .map(|it| {
                format!("{{\"board\":[[0.5,{it},1],[0,0,0]],\"marks\":{{\"agent\":[[0,{it}]]}}}}\n")
            })
            .concat(),
    );
    assert_eq!(desk.json("boards in.json")["layout"], "heatmap");
}

#[test]
fn several_inputs_get_a_panel_and_an_answer_each() {
    let desk = Desk::new();
    desk.put("short.txt", "{step} a\n0.5 1\n1 1\n\n{step} b\n1.5 1\n1 1\n");
    desk.put("long.txt", "0.5 1\n1 1\n\n8.5 1\n1 1\n\n9.5 1\n1 1\n");
    let answers = desk.ok("boards short.txt long.txt --json --step 2 -o a.svg -o a.csv").lines();
    assert_eq!([&answers[0]["boards"], &answers[1]["boards"]], [2, 3]);
    let words = desk.words("a.svg").join("|").replace('\u{2060}', "");
    assert!(
        ["short", "long", "{step} b", "Step 2 of 2"].iter().all(|it| words.contains(it)),
        "{words}"
    );
    assert!(desk.text("a.csv").ends_with("long,2,1,1,9.5\n"));
}

#[test]
fn moves_are_read_in_each_spelling_and_checked() {
    let desk = Desk::new();
    let (level, tiles) = ("######\n#@ $.#\n######\n", "1 2 3\n4 0 5\n7 8 6\n");
    for (board, moves, last_change) in [
        (level, "2r", "2,2,5,*"),
        (level, "right, right", "2,2,5,*"),
        (level, "[(1, 1), (1, 2), (1, 3)]", "2,2,5,*"),
        (tiles, "Moves: 5 6", "2,3,3,0"),
        (tiles, "RD", "2,3,3,0"),
        // Only the tiles' reading ends in order.
        (tiles, "left up", "2,3,3,0"),
        ("AB..\nAC..\n", "B right 2", "2,1,4,B"),
    ] {
        desk.put("board.txt", board);
        desk.put("both.txt", format!("{board}\n{moves}\n"));
        for arguments in [format!("board.txt --moves '{moves}'"), "both.txt".into()] {
            desk.ok(&format!("boards {arguments} -o a.csv"));
            assert_eq!(desk.text("a.csv").lines().last(), Some(last_change), "{moves}");
        }
    }
    for (input, message, board_count) in [
        (format!("{level}3r"), "line 4: move 3 is illegal", 3),
        ("S.#\n...\n\nright right\n".into(), "move 2 is illegal: (0, 2) is a wall", 2),
        ("disk 1 from A to B\ndisk 2 from A to B\n".into(), "move 2 is illegal", 2),
    ] {
        desk.put("in.txt", input);
        let run = desk.run("boards in.txt --json --size 64 -o a.gif");
        assert!(
            run.status == 2 && run.stderr.contains(message) && run.stderr.contains("wrote a.gif"),
            "{run:?}"
        );
        assert_eq!(run.json()["boards"], board_count);
    }
    // Rows of further boards are no tiles to move.
    desk.put("in.txt", format!("Next:\n{tiles}Next:\n1 2 3\n4 5 0\n7 8 6\n").repeat(6000));
    assert_eq!(desk.json("boards in.txt")["boards"], 12_000);
    desk.put("in.txt", format!("{level}999999999r"));
    desk.refuses("boards in.txt", 2, "limit of 100000");
}

#[test]
fn stacks_are_rows_from_the_bottom_whichever_end_is_printed_first() {
    let desk = Desk::new();
    desk.put("in.txt", "[1, 2, 3] [] []\n[2, 3] [] [1]\n[3] [2] [1]\n");
    assert_eq!(desk.json("boards in.txt -o a.csv")["layout"], "stacks");
    assert!(desk.text("a.csv").contains("0,1,1,3\n0,1,2,2\n0,1,3,1\n"));
}

#[test]
fn pairs_may_be_rows_and_columns() {
    let desk = Desk::new();
    desk.put("in.txt", "(0, 1)\n(2, 5)\n");
    desk.ok("path in.txt --coordinates rowcol -o a.csv");
    assert_eq!(desk.text("a.csv"), "step,x,y\n1,1,2\n2,5,0\n");
}

#[test]
fn every_layout_is_animated_in_every_format_and_makes_a_sheet() {
    let desk = Desk::new();
    for file in [
        "heat.npy",
        "dijkstra.jsonl",
        "hanoi-named.txt",
        "bubble-sort.txt",
        "hex-game.txt",
        "chess.txt",
        "tours.jsonl",
    ] {
        let input = format!(
            "{} {SAMPLES}/layouts/{file}",
            if file == "tours.jsonl" { "path" } else { "boards" }
        );
        desk.ok(&format!("{input} --size 160 --duration 1 --bare -o a.gif -o a.mp4 -o a.html -o a.anim.svg -o a.pdf"));
        let frames = Gif::decode(&desk.read("a.gif")).pictures;
        assert!(
            frames.first() != frames.last() && desk.text("a.anim.svg").contains("@keyframes"),
            "{file}"
        );
        desk.ok(&format!("{input} --sheet --to 4 -o a.svg"));
        assert!(desk.words("a.svg").contains(&"4.".into()), "{file}");
    }
}

#[test]
fn other_spellings_of_each_layout_are_recognized() {
    let desk = Desk::new();
    let hex_board = |cell: char| {
        format!(
            "0 . - . - .\n   \\ / \\ / \\\n  1 . - {cell} - .\n     \\ / \\ / \\\n    2 . - . - .\nNext move:\n"
        )
    };
    let queens = "X 0 0 3\n0 0 X 2\n0 0 0 1\na b c\n\n0 X 0 3\n0 0 0 2\nX 0 0 1\na b c\n";
    for (input, layout, [boards, rows, columns]) in [
        ("A B _\nB A _\n\n_ B _\nB A A\n\nB _ _\nB A A\n", "stacks", [3, 3, 2]),
        (
            "Scheibe 1 von A nach B\nScheibe 2 von A nach C\nScheibe 1 von B nach C\n",
            "stacks",
            [4, 3, 2],
        ),
        ("1. A -> B\n2. A -> C\n3. B -> C\n", "stacks", [4, 3, 2]),
        ("?\nMove from 0 to 1\nMove from 0 to 2\nMove from 1 to 2\n", "stacks", [4, 3, 2]),
        ("[4, 5, 1, 3, 2]\n[4, 5, 5, 3, 2]\n[4, 4, 5, 3, 2]\n[1, 4, 5, 3, 2]\n", "bars", [4, 1, 5]),
        (&['.', 'X', 'O'].map(hex_board).concat(), "hex", [3, 3, 3]),
        (
            "[3, 1, 2, 5, 4]\n[1, 3, 2, 5, 4]\n\n[3, 1, 2, 5, 4]\n[3, 1, 2, 4, 5]\n",
            "bars",
            [4, 1, 5],
        ),
        ("1 2 3\n4 0 5\n7 8 6\nsolution=[5, 6]\nlength=2, visited=7\n", "grid", [3, 3, 3]),
        (queens, "grid", [2, 3, 3]),
        ("1 2 3\n0 4 5\n7 8 6\n\nRRD\n1 2 3\n4 5 6\n7 8 0\n", "grid", [4, 3, 3]),
    ] {
        desk.put("in.txt", input);
        let expected =
            json!({"layout": layout, "boards": boards, "rows": rows, "columns": columns});
        assert_has(&desk.json("boards in.txt --size 64 -o a.gif"), expected);
    }
    desk.put("in.txt", "[0.5, 1]\n[2, 3]\n\n[1.5, 1]\n[2, 3]\n\n['R', 'D']\n['R', 'G']\n");
    desk.ok("boards in.txt --step end -o a.svg");
    assert!(desk.words("a.svg").contains(&"G".into()));
}

#[test]
fn the_keys_of_a_board_object_are_no_caption() {
    let desk = Desk::new();
    for (line, board_count) in [
        ("{\"board\": [[0.5, NaN], [1, 2]], \"key\": 1}\n", 3),
        ("{'board': [[0.5, nan], [1, 2]], 'key': 1}\n", 2),
    ] {
        desk.put("in.txt", line.repeat(2) + &line.replace("0.5", "1.5"));
        assert_eq!(desk.json("boards in.txt -o a.svg")["boards"], board_count);
        assert!(!desk.text("a.svg").contains("key"));
    }
}
