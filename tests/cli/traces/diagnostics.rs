//! Warnings and `--explain` on the command line.

use serde_json::json;

use crate::support::{Desk, PROGRAM, Run};

const CUT_OFF_RUN: &str = "Solving\nStep 1\n1 2\n3 0\n\nStep 2\n1 2\n0 3\n\nStep 3\n0 2\n";

fn list_roles(run: &Run) -> Vec<&str> {
    run.stdout.lines().map(|line| line.split('\t').nth(1).unwrap()).collect()
}

#[test]
fn a_warning_reaches_the_answer_and_standard_error_even_when_quiet() {
    let desk = Desk::new();
    desk.put("in.txt", CUT_OFF_RUN);
    let run = desk.ok("boards in.txt --json -q -t data");
    let message = "the last board is cut off, and was left out";
    assert_eq!(run.json()["warnings"], json!([{"line": 11, "message": message}]));
    assert_eq!(run.stderr, format!("warning: line 11: {message}\n"));
}

#[test]
fn explain_replaces_the_answer_and_the_default_file() {
    let desk = Desk::new();
    desk.put("in.txt", "Solving\nStep 1\n\x1b[31m1\x1b[0m 2\n3 0\n\nStep 2\n1 2\n0 3\n");
    let expected = "1\tignored\tSolving\n2\tcaption\tStep 1\n3\tboard 1\t1 2\n4\tboard 1\t3 0\n\
                    5\tseparator\t\n6\tcaption\tStep 2\n7\tboard 2\t1 2\n8\tboard 2\t0 3\n";
    assert_eq!(desk.ok("boards in.txt --explain").stdout, expected);
    assert_eq!(desk.files(), ["in.txt"]);
    assert_eq!(desk.ok("boards in.txt --explain -o a.csv").stdout, expected);
    assert_eq!(desk.files(), ["a.csv", "in.txt"]);

    desk.put("in.txt", "Searching\nx,y\n0,0\n\n1,2\n");
    let run = desk.ok("path in.txt --explain");
    assert_eq!(list_roles(&run), ["ignored", "caption", "point 1", "separator", "point 2"]);
}

#[test]
fn explain_marks_the_cause_of_a_refusal() {
    let desk = Desk::new();
    desk.put("in.txt", "1 2 3\n4 0 5\n\n1 2 3\n4 5\n\n1 2 0\n4 5 3\n\n1 0 2\n4 5 3\n");
    desk.refuses("boards in.txt", 2, "--explain");
    let run = desk.run("boards in.txt --explain");
    assert!(run.status == 2 && run.stderr.contains("line 5"), "{run:?}");
    assert_eq!(
        list_roles(&run)[..7],
        ["board 1", "board 1", "separator", "invalid", "invalid", "separator", "board 2"]
    );
    assert_eq!(list_roles(&run).len(), 11);
}

#[test]
fn a_file_names_the_picture_and_a_pipe_does_not() {
    let desk = Desk::new();
    desk.put("solver.txt", CUT_OFF_RUN);
    desk.ok("boards solver.txt -o file.svg");
    let piped = Run::of(desk.tool(PROGRAM, "boards -o pipe.svg"), CUT_OFF_RUN.as_bytes());
    assert_eq!(piped.status, 0, "{piped:?}");
    let mut expected = desk.words("file.svg");
    assert_eq!(expected.extract_if(.., |text| text == "solver").count(), 1);
    assert_eq!(desk.words("pipe.svg"), expected);
}
