//! The commands that the manual and the help show really run.

use std::path::Path;

use crate::support::{Desk, Gif, PROGRAM, Run};

fn assert_runs(script: &str, source: &str) {
    let (desk, folder) = (Desk::new(), Path::new(PROGRAM).parent().unwrap());
    std::os::unix::fs::symlink(
        concat!(env!("CARGO_MANIFEST_DIR"), "/examples"),
        desk.path("examples"),
    )
    .unwrap();
    let mut shell = desk.tool("bash", "-e -o pipefail -c");
    shell
        .arg(script)
        .env("PATH", format!("{}:{}", folder.display(), std::env::var("PATH").unwrap()))
        .env("BROWSER", "true")
        .env("HOME", desk.path(""));
    let run = Run::of(shell, b"");
    assert_eq!(run.status, 0, "{source}:\n{script}\n{}", run.stderr);
}

/// A page's `sh` blocks run as one script. Those that build the project are marked `bash`.
#[test]
fn the_manuals_commands_run() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = root
        .join("docs")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file());
    let mut blocks = 0;
    for page in pages.chain([root.join("README.md")]) {
        let text = std::fs::read_to_string(&page).unwrap();
        let script: Vec<&str> =
            text.split("```sh\n").skip(1).map(|block| block.split("```").next().unwrap()).collect();
        blocks += script.len();
        assert_runs(&script.concat(), &page.display().to_string());
    }
    assert!(blocks >= 10, "only {blocks} blocks were found");
}

#[test]
fn every_subcommand_has_examples_and_completes() {
    let desk = Desk::new();
    let completions = desk.ok("completions bash").stdout;
    for subcommand in
        ["knight", "rush-hour", "compass", "laby-box", "boards", "path", "demo", "completions"]
    {
        assert!(
            desk.ok(&format!("{subcommand} --help"))
                .stdout
                .contains(&format!("Examples:\n  puzzlereel {subcommand}"))
        );
        assert!(completions.contains(subcommand));
    }
    assert_runs(&completions, "completions");
}

#[test]
fn the_example_animates_a_puzzle_of_its_own() {
    // `cargo test` builds the examples too.
    let (desk, example) = (Desk::new(), Path::new(PROGRAM).with_file_name("examples/hanoi"));
    let run = Run::of(desk.tool(example.to_str().unwrap(), ""), b"");
    assert_eq!(run.status, 0, "{}", run.stderr);
    assert_eq!(Gif::decode(&desk.read("out/hanoi.gif")).hundredths(), 1840);
    assert_eq!(desk.probe("out/hanoi.mp4")["seconds"], 18.4);
    assert!(desk.text("out/hanoi.html").contains("Disc 5 to C"));
}
