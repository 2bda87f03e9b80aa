//! Help and messages name only the options that a subcommand has.

use std::collections::BTreeSet;

use crate::support::Desk;

const SUBCOMMANDS: [&str; 6] = ["knight", "rush-hour", "compass", "laby-box", "boards", "path"];

fn list_options(text: &str) -> BTreeSet<&str> {
    let words = text.split(|it: char| !it.is_ascii_lowercase() && it != '-');
    words.filter(|word| word.len() > 2 && word.starts_with("--")).collect()
}

#[test]
fn help_lists_only_the_options_that_work() {
    let desk = Desk::new();
    let list_owners = |option: &str| {
        let has_option =
            |name: &&str| list_options(&desk.ok(&format!("{name} --help")).stdout).contains(option);
        Vec::from_iter(SUBCOMMANDS.into_iter().filter(has_option))
    };
    assert_eq!(list_owners("--play"), ["rush-hour", "compass", "laby-box"]);
    assert_eq!(list_owners("--beside"), ["knight", "rush-hour", "laby-box"]);
    assert_eq!(list_owners("--speed"), ["knight", "boards", "path"]);
}

#[test]
fn a_hint_names_only_options_of_its_subcommand() {
    let desk = Desk::new();
    desk.put("boards.txt", "1 2\n0 3\n\n1 2\n3 0\n");
    desk.put("path.txt", "0,0\n1,2\n");
    let board = "AA...O\nP..Q.O\nPXXQ.O\nP..Q..\nB...CC\nB.RRR.\n\n";
    desk.put("board.txt", board);
    desk.put(
        "damaged.txt",
        [board, &board.replace("AA.", ".AA"), &board[7..], board, board].concat(),
    );
    desk.put("numbers.txt", "1 2 3\n4 5 6\n7 8 9\n\n1 2 3\n4 5\n7 8 9\n\n1 2 3\n4 5 6\n7 9 8\n");
    let common_faults = [
        "--duration 3600 --fps 50",
        "--duration 1 --fps 1",
        "--step 9999 -t png",
        "--pause 0=600 --duration 9",
        "--max-size 9B --size 64",
        "--sheet -o a.gif",
    ];
    let common_commands = SUBCOMMANDS.iter().flat_map(|&name| {
        let input =
            if ["boards", "path"].contains(&name) { format!("{name}.txt") } else { String::new() };
        common_faults.map(|options| format!("{name} {input} {options}"))
    });
    let own_commands =
        ["rush-hour board.txt --replay damaged.txt", "path numbers.txt", "boards numbers.txt"];
    for command in common_commands.chain(own_commands.map(String::from)) {
        let (run, name) = (desk.run(&command), command.split(' ').next().unwrap());
        let help = desk.ok(&format!("{name} --help")).stdout;
        assert!(
            run.status > 1 && list_options(&run.stderr).is_subset(&list_options(&help)),
            "{command}: {}",
            run.stderr
        );
    }
}

#[test]
fn a_message_names_the_option_the_value_and_the_remedy() {
    let desk = Desk::new();
    desk.refuses("rush-hour --sheet -o x.gif", 2, "--sheet suits none of the outputs (x.gif, an animation); omit it, or pass -o with a file that ends in .png, .svg, .pdf");
    desk.refuses(
        "compass 7+1,4-4,0+2/oi,om,mi",
        2,
        "the ring '7+1' is invalid; write its position (0 to 5",
    );
    assert!(
        desk.ok("compass 0+1,4-4,0+2/oi,om,mi -t data")
            .stdout
            .contains("middle at 300° (5 o'clock), 4 marks, anticlockwise")
    );
}
