//! When things go wrong around the program: nothing is lost, and nothing is left behind.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;
use std::time::Duration;

use puzzlereel::puzzles::rush_hour::CARD_38;

use crate::support::{Desk, Gif, PROGRAM, Run};

/// Runs a shell script in which `$PZ` is the program.
fn shell(desk: &Desk, script: &str) -> Run {
    let mut command = desk.tool("bash", "-o pipefail -c");
    command.arg(script).env("PZ", PROGRAM);
    Run::of(command, b"")
}

/// Written by a shell: a thread that forks while we held it open would make it "busy" to run.
fn install(desk: &Desk, name: &str, script: &str) {
    desk.put("source", format!("#!/bin/sh\n{script}\n"));
    shell(desk, &format!("cp source {name} && chmod +x {name} && rm source"));
}

/// An ffmpeg that lists `encoder`, and runs `script` when asked to encode.
fn fake_ffmpeg(desk: &Desk, encoder: &str, script: &str) {
    install(
        desk,
        "fake",
        &format!(
            "case \"$*\" in *-encoders*) echo ' V....D {encoder} H.264'; exit;; esac\n{script}"
        ),
    );
}

fn wait_until(condition: impl Fn() -> bool) {
    assert!(
        (0..3000).any(|_| condition() || {
            std::thread::sleep(Duration::from_millis(10));
            false
        }),
        "it never happened"
    );
}

#[test]
fn a_signal_leaves_no_child_and_no_file_and_the_older_one_whole() {
    for (signal, number, output, encoding) in [
        ("INT", 2, "film.mp4", "exec ffmpeg \"$@\""),
        ("TERM", 15, "film.mp4", "exec sleep 100"),
        ("TERM", 15, "film.gif", ""),
        ("INT", 2, "%d.png", ""),
        ("HUP", 1, "film.gif", ""),
        ("QUIT", 3, "film.mp4", "exec sleep 100"),
    ] {
        let desk = Desk::new();
        fake_ffmpeg(&desk, "libx264", &format!("echo $$ > pid\n{encoding}"));
        desk.put(output, "older");
        let arguments = format!(
            "knight --camera follow --size 1080p --duration 1500 --ffmpeg ./fake -o {output}"
        );
        // As from a terminal, even if the tests run under nohup; and with no core dump.
        let launch = format!(
            "-c 'ulimit -c 0; exec perl -e \"\\$SIG{{HUP}}=q(DEFAULT); exec @ARGV\" {PROGRAM} {arguments}'"
        );
        let child = desk.tool("sh", &launch).stderr(Stdio::piped()).spawn().unwrap();
        let is_under_way = |name: &String| {
            name.contains('/')
                || (name == "pid" && encoding.contains("sleep") && desk.text("pid").ends_with('\n'))
        };
        wait_until(|| desk.files().iter().any(is_under_way));
        shell(&desk, &format!("kill -{signal} {}", child.id()));
        let ended = child.wait_with_output().unwrap();
        assert_eq!(ended.status.signal(), Some(number));
        assert!(String::from_utf8_lossy(&ended.stderr).contains("interrupted"));
        assert!(
            encoding.is_empty() || shell(&desk, "kill -0 $(cat pid)").status != 0,
            "ffmpeg is still running"
        );
        assert_eq!(
            desk.files()
                .iter()
                .filter(|name| !["fake", "pid"].contains(&name.as_str()))
                .collect::<Vec<_>>(),
            [output]
        );
        assert_eq!(desk.text(output), "older");
    }
}

#[test]
fn a_failing_ffmpeg_is_reported_in_its_own_words() {
    let desk = Desk::new();
    desk.put("film.mp4", "older");
    for (script, words) in [
        ("echo 'out of patience' >&2; exit 1", "out of patience"),
        ("head -c 1000 >/dev/null; kill -9 $$", "SIGKILL"),
        ("echo 'the cause' >&2; seq 500000 >&2; exit 1", "the cause; 1; 2; ...; 499998"),
        ("exit 0", "stopped reading"),
        ("cat >/dev/null", "without writing a video"),
        (
            "yes | head -c 30000000 >&2; head -c 30000000 /dev/zero; cat >/dev/null; echo 'disk on fire' >&2; exit 1",
            "disk on fire",
        ),
    ] {
        fake_ffmpeg(&desk, "libx264", script);
        desk.refuses("knight --size 320 --ffmpeg ./fake -o film.mp4", 3, words);
    }
    fake_ffmpeg(&desk, "mpeg4", "");
    desk.refuses("knight --ffmpeg ./fake -o film.mp4", 3, "no H.264 encoder (libx264");
    desk.refuses("knight --ffmpeg ./fake -o film.webm", 3, "no VP9 encoder (libvpx-vp9)");
    desk.refuses("knight --ffmpeg ./fake -o film.mov", 3, "no ProRes encoder");
    assert_eq!(desk.text("film.mp4"), "older");
}

#[test]
fn a_chatty_ffmpeg_or_another_h264_encoder_still_makes_the_film() {
    let desk = Desk::new();
    // Stands in for OpenH264 only if that is what it is asked for, without x264's options.
    fake_ffmpeg(
        &desk,
        "libopenh264",
        "case \"$*\" in *x264*) exit 1;; esac\nyes | head -c 9000000 >&2\nexec ffmpeg $(echo \"$@\" | sed s/libopenh264/libx264/)",
    );
    desk.ok("compass --size 320 --ffmpeg ./fake -o film.mp4");
    assert_eq!(desk.probe("film.mp4")["seconds"], 8.0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_wrapper_that_splices_gets_each_frame_as_it_was_sent() {
    const PIXELS: usize = 1280 * 720;
    // One film changes in small parts, and the other all over.
    for film in ["rush-hour", "knight --camera follow"] {
        let desk = Desk::new();
        fake_ffmpeg(
            &desk,
            "libx264",
            "python3 -c 'import os\nwhile os.splice(0, 1, 1 << 20): pass' | tee raw | ffmpeg \"$@\"",
        );
        let options = "--size 1280x720 --duration 2 --fps 10 --hold 0 --ffmpeg ./fake";
        desk.ok(&format!("{film} {options} -o film.mp4 -o %d.png"));
        let raw = desk.read("raw");
        assert_eq!(raw.len(), 20 * PIXELS * 3 / 2);
        for (number, planes) in (1..).zip(raw.chunks(PIXELS * 3 / 2)) {
            let picture = desk.picture(&format!("{number}.png"));
            let is_alike = picture.pixels().zip(planes).all(|(pixel, &luma)| {
                let [red, green, blue] = pixel.0.map(f32::from);
                (16.0 + 0.1826 * red + 0.6142 * green + 0.062 * blue - f32::from(luma)).abs() < 2.0
            });
            assert!(is_alike, "{film}, frame {number}");
        }
    }
}

#[test]
fn a_listed_encoder_that_fails_gives_way_to_the_next() {
    let desk = Desk::new();
    // As on a Mac without a hardware encoder.
    let script = r#"case "$*" in
        *-encoders*) printf ' V....D %s H.264\n' libx264 libopenh264 h264_videotoolbox;;
        *h264_videotoolbox*'-allow_sw 1'*) exec ffmpeg $(echo "$@" | sed 's/h264_videotoolbox/libx264/; s/-allow_sw 1//');;
        *) exit 1;;
    esac"#;
    install(&desk, "fake", script);
    desk.ok("compass --size 160 --ffmpeg ./fake -o a.mp4");
    assert_eq!(desk.probe("a.mp4")["seconds"], 8.0);
}

#[test]
fn an_ffmpeg_that_may_not_write_hidden_directories_works() {
    let desk = Desk::new();
    fake_ffmpeg(
        &desk,
        "libx264",
        r#"case "$*" in *"file:$PWD/."*) exit 1;; *"file:$PWD/"*) exec ffmpeg "$@";; esac"#,
    );
    desk.ok("compass --size 160 --ffmpeg ./fake -o a.mp4");
    assert_eq!(desk.files(), ["a.mp4", "fake"]);
}

#[test]
fn standard_output_needs_no_temporary_directory() {
    let desk = Desk::new();
    for options in ["animgif", "animgif --max-size 30KB", "png", "pdf", "html", "animsvg"] {
        let command = format!("compass --size 200 -t {options} -o -");
        let run = shell(&desk, &format!("TMPDIR=/missing $PZ {command}"));
        assert!(
            run.status == 0 && run.bytes == desk.ok(&command).bytes,
            "{options}: {}",
            run.stderr
        );
    }
}

#[test]
fn a_full_disk_spares_the_older_file() {
    for name in ["a.gif", "a.mp4", "a.html", "a.png", "a.svg", "a.csv", "%d.png"] {
        let desk = Desk::new();
        desk.put(name, "older");
        let run = shell(&desk, &format!("ulimit -f 8; $PZ knight -o {name}"));
        assert!(
            run.status == 3 && run.stderr.contains("error: ") && run.stdout.contains("2016"),
            "{name}: {run:?}"
        );
        assert_eq!((desk.files(), desk.text(name)), (vec![name.into()], "older".into()));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_device_is_written_into_and_never_replaced() {
    let desk = Desk::new();
    symlink("/dev/full", desk.path("full.gif")).unwrap();
    desk.refuses("compass -o full.gif", 3, "No space left");
    assert_eq!(shell(&desk, "$PZ knight data > /dev/full").status, 3);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_noticed_wherever_in_the_file_it_strikes() {
    for name in ["a.gif", "a.mp4", "a.avi", "a.html", "a.png", "a.svg", "a.csv"] {
        let desk = Desk::new();
        // With the signal ignored, ffmpeg's write fails as it does on a full disk.
        install(&desk, "patient", "trap '' XFSZ; exec ffmpeg \"$@\"");
        let size = if name == "a.csv" { "" } else { "--size 160" };
        let command = format!("$PZ rush-hour {size} --ffmpeg ./patient -o {name}");
        assert_eq!(shell(&desk, &command).status, 0);
        let whole = desk.read(name);
        for room in [whole.len() / 3, whole.len() * 9 / 10, whole.len() - 1] {
            let run = shell(&desk, &format!("prlimit --fsize={room} {command}"));
            assert!(run.status == 3 && desk.read(name) == whole, "{name} in {room}: {run:?}");
        }
    }
}

#[test]
fn a_reader_that_leaves_ends_the_printing_and_nothing_else() {
    let desk = Desk::new();
    desk.put("bad.txt", format!("{CARD_38}\n").repeat(2000) + "typo");
    for (script, status) in [
        ("$PZ knight 1-60 1-60 -o all.csv -q | head -1".into(), 0),
        ("$PZ knight 1-3 1-3 html -q | true".into(), 0),
        ("$PZ knight -q -o - -o both.png 2>&1 | head -c 1".into(), 0),
        ("$PZ rush-hour bad.txt -o bad.csv -q 2>&1 | head -1".into(), 2),
        ("(yes 2>&-; $PZ rush-hour .../AA#/... -t data) | true".into(), 1),
        (format!("(yes {CARD_38} || true) | $PZ rush-hour - | head -1"), 0),
    ] {
        let run = shell(&desk, &script);
        assert_eq!((run.status, run.stderr.as_str()), (status, ""), "{script}");
    }
    assert_eq!(["all.csv", "bad.csv"].map(|name| desk.text(name).lines().count()), [2203, 2002]);
    assert!(desk.path("out/index.html").exists() && desk.path("both.png").exists());
}

#[test]
fn a_hang_up_is_ignored_under_nohup() {
    let desk = Desk::new();
    fake_ffmpeg(&desk, "libx264", "kill -HUP $PPID; exec ffmpeg \"$@\"");
    assert_eq!(shell(&desk, "nohup $PZ compass --size 100 --ffmpeg ./fake -o a.mp4").status, 0);
}

#[test]
fn odd_paths_work_in_every_format_and_get_the_usual_permissions() {
    let desk = Desk::new();
    let names = ["gif", "mp4", "avi", "html", "png", "svg", "csv"]
        .map(|ending| format!("-é: 50%done/-a b:%20c.{ending}"));
    let outputs: String = names.iter().map(|name| format!(" -o '{name}'")).collect();
    assert_eq!(shell(&desk, &format!("umask 027; $PZ compass --size 100 {outputs}")).status, 0);
    assert!(
        names
            .iter()
            .all(|name| desk.path(name).metadata().unwrap().permissions().mode() & 0o777 == 0o640)
    );
    assert_eq!(
        (desk.files().len(), desk.probe(&names[1])["codec_name"].as_str()),
        (names.len(), Some("h264"))
    );
}

#[test]
fn a_link_stays_a_link_and_a_private_file_private() {
    let desk = Desk::new();
    desk.put("real.svg", "older");
    fs::set_permissions(desk.path("real.svg"), Permissions::from_mode(0o600)).unwrap();
    symlink("real.svg", desk.path("link.svg")).unwrap();
    desk.ok("compass -o link.svg");
    assert!(desk.path("link.svg").is_symlink() && desk.text("real.svg").starts_with("<svg"));
    assert_eq!(desk.path("real.svg").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn no_output_replaces_an_input() {
    let desk = Desk::new();
    desk.put("board.csv", CARD_38);
    desk.ok("rush-hour -o moves.csv");
    symlink("board.csv", desk.path("soft.csv")).unwrap();
    fs::hard_link(desk.path("board.csv"), desk.path("hard.csv")).unwrap();
    for output in ["board.csv", "soft.csv", "hard.csv", "new/../board.csv", "moves.csv"] {
        desk.refuses(
            &format!("rush-hour board.csv --replay moves.csv -o {output}"),
            2,
            "would replace the input",
        );
    }
    assert_eq!(
        (shell(&desk, "$PZ rush-hour - -o board.csv < board.csv").status, desk.text("board.csv")),
        (2, CARD_38.into())
    );
}

#[test]
fn two_runs_into_one_folder_do_not_disturb_each_other() {
    let desk = Desk::new();
    assert_eq!(
        shell(
            &desk,
            "$PZ knight 1 22 -o new/a.gif & $PZ knight 1 22 -o new/a.gif -o new/b.gif && wait $!"
        )
        .status,
        0
    );
    assert_eq!(desk.files(), ["new/a.gif", "new/b.gif"]);
    assert_eq!(Gif::decode(&desk.read("new/a.gif")).hundredths(), 1200);
}

#[cfg(target_os = "linux")]
#[test]
fn limits_hold_under_a_memory_cap() {
    let desk = Desk::new();
    let wide = vec![".".repeat(1990); 1990].join("/");
    desk.put("wide.txt", [CARD_38, CARD_38, &wide, &wide.replace('/', ""), &wide].join("\n"));
    for (command, status) in [
        ("rush-hour /dev/zero", 2),
        ("rush-hour wide.txt", 2),
        ("laby-box /dev/zero", 2),
        ("rush-hour --replay /dev/zero", 2),
        ("knight --size 99999", 2),
        ("knight --size 8k -o a.png -o a.gif --duration 1", 0),
    ] {
        let run = shell(&desk, &format!("ulimit -v 1000000; $PZ {command} -j 2"));
        assert_eq!(run.status, status, "{command}: {run:?}");
    }
}

#[test]
fn screen_opens_the_page_in_the_users_browser() {
    let desk = Desk::new();
    install(&desk, "browser", "echo \"$1\" > opened");
    assert_eq!(shell(&desk, "BROWSER=$PWD/browser $PZ knight screen").status, 0);
    wait_until(|| {
        fs::read_to_string(desk.path("opened"))
            .is_ok_and(|address| address.ends_with("/out/knightPath-1-2.html\n"))
    });
    #[cfg(target_os = "linux")]
    assert!(
        shell(&desk, "BROWSER= PATH= $PZ knight screen -q")
            .stderr
            .contains("/out/knightPath-1-2.html")
    );
}
