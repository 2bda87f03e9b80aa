//! Input that is refused, and the remedy that each message names.

use crate::support::{Desk, PROGRAM, Run};

#[test]
fn what_is_no_run_of_boards_is_refused_with_an_example() {
    let desk = Desk::new();
    let binary: Vec<u8> = std::iter::repeat_with({
        let mut random = fastrand::Rng::with_seed(1);
        move || random.u8(..)
    })
    .take(9000)
    .collect();
    for content in [
        include_bytes!("../../../LICENSE-APACHE").as_slice(),
        b"",
        b"[[1,2]]\n{\"board\":0}\n{\"board\":0}\n",
    ] {
        desk.put("in.txt", content);
        desk.refuses("boards in.txt", 2, "  1 2 3\n  4 0 6");
    }
    desk.put("in.txt", binary);
    desk.refuses("boards in.txt", 2, "not text");
    desk.put("in.txt", "1 2\n3 0\n\n1 2\n0 3\n\n#.#\n.@.\n\n#.#\n@..\n");
    desk.refuses("boards in.txt", 2, "two shapes recur about equally");
    assert!(desk.ok("boards in.txt --shape 2x2 -t data").stdout.starts_with("2 boards of 2x2"));
    desk.put("in.txt", "1 2\n3 0\n\n1 2\n0 3\n\n#..#\n.@..\n\n#..#\n@...\n");
    desk.refuses("boards in.txt", 2, "two shapes recur about equally");
    assert!(desk.ok("boards in.txt --shape 2x4 -t data").stdout.starts_with("2 boards of 2x4"));
    desk.refuses("boards in.txt --shape 2x4 --skip 2", 2, "--skip");
    desk.put("in.txt", "1 2\n3 0\n\n1 2\n0 3\n\n0 2\n1 3\n\n7 7 7\n8 8 8\n");
    assert!(desk.ok("boards in.txt -t data").stderr.contains("ignored a block of 2x3"));
}

/// The first `--option value` or `-t value` in `message`.
fn find_advised_option(message: &str) -> String {
    let advice = message.split_once("pass ").unwrap_or_else(|| panic!("{message}")).1;
    advice.split_whitespace().take(2).collect::<Vec<_>>().join(" ")
}

fn print_run(board_count: usize, print_board: impl Fn(usize, String) -> String) -> String {
    let boards = ["1 2 3\n4 0 5\n6 7 8\n", "1 2 3\n4 5 0\n6 7 8\n", "1 2 0\n4 5 3\n6 7 8\n"];
    (0..board_count).map(|index| print_board(index, boards[index % 3].into())).collect()
}

/// Nine boards, in the fifth of which `original` is replaced.
fn print_damaged_run(original: &str, replacement: &str, separator: &str) -> String {
    print_run(9, |index, board| {
        board.replacen(original, replacement, usize::from(index == 4)) + separator
    })
}

#[test]
fn the_option_that_a_refusal_advises_reads_the_input() {
    let desk = Desk::new();
    for (command, input, cause, answer) in [
        (
            "boards",
            print_damaged_run("4 5 0", "4 5", "\n"),
            "line 18: this row has 2 cells",
            "8 boards of 3x3",
        ),
        (
            "boards",
            print_damaged_run("4 5 0", "4 5 0 9", "\n"),
            "line 18: this row has 4 cells",
            "8 boards of 3x3",
        ),
        (
            "boards",
            print_damaged_run("4 5 0\n", "", "\n"),
            "line 17: this board is 2x3",
            "8 boards of 3x3",
        ),
        (
            "boards",
            print_damaged_run("4 5 0\n", "4 5 0\n4 5 0\n", "\n"),
            "line 17: this board is 4x3",
            "8 boards of 3x3",
        ),
        (
            "boards",
            print_run(9, |_, it| it.replacen('\n', "\n? ! ? ! ? ! ? !\n", 1) + "\n"),
            "line 2: most boards",
            "9 boards of 3x3",
        ),
        (
            "boards",
            "1 2\n3 0\n\n1 2\n0 3\n\n#.#\n.@.\n\n#.#\n@..\n".into(),
            "two shapes",
            "2 boards of 2x",
        ),
        (
            "boards",
            print_run(1, |_, it| it),
            "line 1: the input has only one board",
            "1 board of 3x3",
        ),
        (
            "boards",
            print_damaged_run("4 5 0\n", "", "\n").trim_end().to_owned() + "\n8 8 8\n",
            "line 17: this board is 2x3",
            "7 boards of 3x3",
        ),
        (
            "boards",
            print_run(40, |index, it| it[6 * usize::from(index / 3 == 5)..].to_owned() + "\n"),
            "line 61: this board is 2x3",
            "37 boards of 3x3",
        ),
        ("path", "1\n10\n3\n".into(), "line 1: this line has numbers", "A path of 3 points"),
    ] {
        desk.put("in.txt", &input);
        let refusal = desk.run(&format!("{command} in.txt --size 64"));
        assert!(refusal.status == 2 && refusal.stderr.contains(cause), "{input}: {refusal:?}");
        let option = find_advised_option(&refusal.stderr);
        let run = desk.ok(&format!("{command} in.txt --size 64 {option}"));
        assert!(run.stdout.starts_with(answer), "{input}{option}: {run:?}");
    }
}

#[test]
fn the_edit_that_a_refusal_advises_reads_the_input() {
    let desk = Desk::new();
    let elided =
        "[[0 1 2 ... 7 8 9]\n [1 2 3 ... 8 9 0]]\n[[9 1 2 ... 7 8 9]\n [1 2 3 ... 8 9 0]]\n";
    let lists = "open: [(0, 0), (1, 1), (2, 2)]\nclosed: [(5, 5), (6, 6), (7, 7)]\n";
    let two_keys = "{\"old\":[[1,0]],\"new\":[[0,1]]}\n{\"old\":[[0,1]],\"new\":[[1,0]]}\n";
    let text = |input: &str| input.as_bytes().to_vec();
    for (command, input, message, edited) in [
        (
            "boards",
            text(elided),
            ["line 1: ", "np.set_printoptions"],
            elided.replace("...", "3 4 5 6"),
        ),
        (
            "boards",
            b"#\xb7#\n#@#\n\n#@#\n#\xb7#\n".into(),
            ["line 1: ", "PYTHONUTF8=1"],
            "#·#\n#@#\n\n#@#\n#·#\n".into(),
        ),
        (
            "boards",
            text(&print_damaged_run("4 5 0\n", "", "")),
            ["line 13: ", "print a blank line after each board"],
            print_run(9, |_, it| it + "\n"),
        ),
        (
            "boards",
            text("[[[1 2]\n  [0 3]]\n\n ...\n\n [[1 0]\n  [3 2]]]\n"),
            ["line 4: ", "np.set_printoptions"],
            "[[[1 2]\n  [0 3]]\n\n [[1 0]\n  [3 2]]]\n".into(),
        ),
        (
            "boards",
            text(&print_run(3, |_, it| it + "\n[100 rows x 3 columns]\n")),
            ["line 5: ", "to_string()"],
            print_run(3, |_, it| it + "\n"),
        ),
        (
            "boards",
            text(two_keys),
            ["line 1: ", "draw \"board\""],
            two_keys.replace("new", "board"),
        ),
        ("path", text(lists), ["line 2: ", "with 'Path:'"], lists.replace("closed:", "Path:")),
        (
            "path",
            text("0;0\n1,500;2\n"),
            ["line 2: ", "write 1500 or 1.500"],
            "0;0\n1500;2\n".into(),
        ),
        (
            "path",
            text("0,0\n1,?\n3,3\n"),
            ["line 2: ", "correct or delete it"],
            "0,0\n3,3\n".into(),
        ),
        ("path", text("0,0\nx,y\n3,3\n"), ["line 1: ", "move it below"], "x,y\n0,0\n3,3\n".into()),
        (
            "path",
            text("0 0 7\n1 2 7\n3 3 7\n"),
            ["line 1: ", "name x and y in a header"],
            "x y z\n0 0 7\n1 2 7\n3 3 7\n".into(),
        ),
        (
            "path",
            text("0,0\n2e9,0\n"),
            ["line 2: ", "scale the points down"],
            "0,0\n2e6,0\n".into(),
        ),
    ] {
        desk.put("in.txt", input);
        let refusal = desk.run(&format!("{command} in.txt -t data"));
        assert!(
            refusal.status == 2 && message.iter().all(|it| refusal.stderr.contains(it)),
            "{refusal:?}"
        );
        desk.put("in.txt", &edited);
        assert_eq!(desk.json(&format!("{command} in.txt -t data"))["puzzle"], command, "{edited}");
    }
}

#[test]
fn a_given_shape_joins_no_rows_across_a_separator() {
    let desk = Desk::new();
    desk.put("in.txt", print_run(4, |_, it| it + "\n"));
    desk.refuses("boards in.txt --shape 2x3", 2, "no board of 2x3");
}

#[test]
fn the_key_that_changes_holds_the_boards() {
    let input = "{\"target\":[[1,0]],\"now\":[[2,0]]}\n{\"target\":[[1,0]],\"now\":[[0,2]]}\n";
    assert_eq!(super::read_boards(input).unwrap(), [[["2", "0"]], [["0", "2"]]]);
}

#[test]
fn a_replay_of_printed_boards_skips_no_damaged_board() {
    let desk = Desk::new();
    let boards = [
        "..A.\nXXA.\n....\n....\n",
        "....\nXXA.\n..A\n....\n",
        "....\nXX..\n..A.\n..A.\n",
        "....\n..XX\n..A.\n..A.\n",
    ]
    .join("\n");
    let command = "rush-hour ..A.XXA......... --replay moves.txt -t data";
    desk.put("moves.txt", &boards);
    desk.refuses(command, 2, "line 8: this row has 3 cells");
    desk.put("moves.txt", boards.replace("..A\n", "..A.\n"));
    assert_eq!(desk.json(command)["moves"], 3);
}

#[cfg(target_os = "linux")]
#[test]
fn a_program_that_never_stops_is_refused_under_a_memory_cap() {
    for (printer, subcommand, words) in [
        ("yes", "boards", "no board was found"),
        ("yes '. . .'", "boards", "limit of 2000 rows"),
        ("yes '1 0\n0 0\n\n0 1\n0 0\n'", "boards", "limit of 1000000"),
        ("yes '1 0\n0 0\n'", "boards", "limit of 1000000"),
        ("(echo '1 0\n0 0\n\n0 1\n0 0\n\n1 0\n0 0'; yes waiting)", "boards", "no board follows"),
        ("cat /dev/zero", "boards", "limit"),
        ("yes \"$(printf '%03000d\n%03000d\n ' 0 1)\"", "boards", "1 to 2000"),
        ("(echo 1 2; yes waiting)", "path", "hold no point"),
    ] {
        let desk = Desk::new();
        let mut shell = desk.tool("bash", "-c");
        shell.arg(format!("ulimit -v 1000000; {printer} | {PROGRAM} {subcommand} -j 2"));
        let run = Run::of(shell, b"");
        assert!(run.status == 2 && run.stderr.contains(words), "{printer}: {run:?}");
    }
}

#[test]
fn a_row_that_fits_none_of_the_changing_sizes_is_refused_until_the_boards_are_padded() {
    let desk = Desk::new();
    let states = [
        "ADE B CF",
        "AD BE CF",
        "A BE CFD",
        "AE B CFD",
        "A B CFD E",
        "B CFD E A",
        "B CFDA E",
        "CFDA E B",
        "CFDA EB",
        "CFDAB E",
    ];
    let print_state = |state: &str, padded_side: Option<usize>| {
        let stacks: Vec<&str> = state.split(' ').collect();
        let height = stacks.iter().map(|stack| stack.len()).max().unwrap();
        let print_row = |level: usize| {
            let cells = (0..padded_side.unwrap_or(stacks.len())).map(|index| {
                let item = stacks.get(index).and_then(|stack| stack.get(level..=level));
                format!("  {}", item.unwrap_or(if padded_side.is_some() { "." } else { " " }))
            });
            cells.collect::<String>() + "\n"
        };
        (0..padded_side.unwrap_or(height)).rev().map(print_row).collect::<String>() + "-----\n\n"
    };
    desk.put("in.txt", states.map(|state| print_state(state, None)).concat());
    desk.refuses("boards in.txt", 2, "print every board at one size");
    desk.put("in.txt", states.map(|state| print_state(state, Some(5))).concat());
    assert_eq!(desk.json("boards in.txt -t data")["boards"], states.len());
}
