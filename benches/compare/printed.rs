//! `boards` and `path`, on runs that are made here.

use crate::timing::{Bench, Timed, heading, kilobytes, ratio, row, time};

const OPTIONS: &str = "--size 800x800 --bare --speed 1 --hold 0";

fn print(board: &[u8], side: usize, text: &mut Vec<u8>) {
    board.chunks(side).for_each(|row| text.extend(row.iter().chain(b"\n")));
    text.push(b'\n');
}

/// On a torus, with 30% alive at first.
pub fn life(side: usize, boards: usize) -> Vec<u8> {
    let (mut random, mut text) = (fastrand::Rng::with_seed(1), Vec::new());
    let mut board: Vec<u8> =
        (0..side * side).map(|_| if random.u8(..10) < 3 { b'#' } else { b'.' }).collect();
    for _ in 0..boards {
        print(&board, side, &mut text);
        let next = |cell: usize| {
            let around = |at: usize| [at + side - 1, at, at + 1].map(|at| at % side);
            let block = around(cell / side)
                .into_iter()
                .flat_map(|row| around(cell % side).map(|column| board[row * side + column]));
            let alive = block.filter(|&cell| cell == b'#').count();
            if alive == 3 || (alive == 4 && board[cell] == b'#') { b'#' } else { b'.' }
        };
        board = (0..side * side).map(next).collect();
    }
    text
}

/// A maze that is flooded from a corner, ten cells a board.
pub fn flooded_maze(side: usize) -> Vec<u8> {
    let (mut random, mut board, mut text) =
        (fastrand::Rng::with_seed(2), vec![b'#'; side * side], Vec::new());
    let ways = [1, -1, side as isize, -(side as isize)];
    let mut trail = vec![side + 1];
    while let Some(&here) = trail.last() {
        board[here] = b'.';
        let room = |way: isize| {
            here.checked_add_signed(2 * way).filter(|&room| {
                board.get(room) == Some(&b'#') && room % side % 2 == 1 && room / side % 2 == 1
            })
        };
        match random.choice(ways.into_iter().filter_map(room).collect::<Vec<_>>()) {
            Some(room) => {
                board[here.midpoint(room)] = b'.';
                trail.push(room);
            }
            None => _ = trail.pop(),
        }
    }
    let (mut waiting, mut flooded) = (std::collections::VecDeque::from([side + 1]), 0);
    while let Some(here) = waiting.pop_front() {
        board[here] = b'o';
        waiting.extend(
            ways.map(|way| here.wrapping_add_signed(way))
                .into_iter()
                .filter(|&cell| board[cell] == b'.'),
        );
        flooded += 1;
        if flooded % 10 == 0 {
            print(&board, side, &mut text);
        }
    }
    text
}

/// Steps of any length and direction, so that none recurs.
pub fn random_walk(points: usize) -> Vec<u8> {
    let (mut random, mut here) = (fastrand::Rng::with_seed(3), [0.0; 2]);
    let line = |_| {
        here = here.map(|along| along + random.f64() - 0.5);
        format!("{:.3},{:.3}\n", here[0], here[1]).into_bytes()
    };
    (0..points).flat_map(line).collect()
}

fn knight_walk(bench: &Bench, points: u32) -> Vec<u8> {
    bench.once(&format!("$PZ knight 1 1000 --max-steps {points} -o knight.csv"));
    std::fs::read(bench.path("knight.csv")).unwrap()
}

pub fn boards(bench: &Bench) {
    heading(
        &format!("`boards {OPTIONS}` against Pillow"),
        &["Boards", "Ours", "Pillow", "Ratio", "Our size", "Its size", "Our memory"],
    );
    for (name, text, scale) in
        [("Life, 200x200", life(200, 1000), 4), ("A flooded maze, 141x141", flooded_maze(141), 5)]
    {
        std::fs::write(bench.path("run.txt"), text).unwrap();
        let (ours, memory) = bench.with_memory(&format!("boards run.txt {OPTIONS} -o ours.gif"));
        let theirs = bench
            .median(&format!(
                "python3 \"$BENCHES/baselines/boards_pillow.py\" run.txt {scale} theirs.gif"
            ))
            .seconds;
        let count = |name: &str| {
            bench.once(&format!("ffprobe -v error -count_packets -show_entries stream=nb_read_packets -of csv=p=0 {name}")).stdout
        };
        assert_eq!(count("ours.gif"), count("theirs.gif"), "frames");
        let [our_size, their_size] =
            ["ours.gif", "theirs.gif"].map(|name| kilobytes(bench.bytes(name)));
        row(&[
            name.into(),
            time(ours.seconds),
            time(theirs),
            ratio(theirs / ours.seconds),
            our_size,
            their_size,
            format!("{memory:.0} MB"),
        ]);
    }
    heading(
        "Ten times the input",
        &["Command", "Input", "Time", "With ten times as much", "Ratio", "Our memory", "Then"],
    );
    let inputs: [(_, _, &dyn Fn(u32) -> Vec<u8>); 3] = [
        ("path run.txt -o a.gif", "a random walk of 200,000 points", &|times| {
            random_walk(200_000 * times as usize)
        }),
        ("boards run.txt -o a.gif", "40 MB of Life", &|times| life(200, 1000 * times as usize)),
        ("path run.txt -o a.gif", "a million points", &|times| {
            knight_walk(bench, 1_000_000 * times)
        }),
    ];
    for (command, name, text) in inputs {
        let [(before, memory), (after, more)] = [1, 10].map(|times| {
            std::fs::write(bench.path("run.txt"), text(times)).unwrap();
            bench.with_memory(command)
        });
        let times =
            [time(before.seconds), time(after.seconds), ratio(after.seconds / before.seconds)];
        row(&[
            &[format!("`{command}`"), name.into()],
            &times[..],
            &[memory, more].map(|megabytes| format!("{megabytes:.0} MB")),
        ]
        .concat());
    }
}

/// Each input is made in Python, and only the call is timed.
pub fn python(bench: &Bench) {
    heading("Through Python, as a GIF", &["Input", "Python", "Command line", "Ratio"]);
    bench.once("python3 -m venv --system-site-packages wheel; wheel/bin/pip install -q numpy \"$BENCHES/../python\"");
    std::fs::write(bench.path("simulate.py"), crate::heatmap::SIMULATION).unwrap();
    bench.once("python3 simulate.py");
    let as_arrays = "[numpy.array([[int(cell == '#') for cell in row] for row in board.split()]) for board in boards]";
    for (name, text, call, input) in [
        ("20 boards of 8x8, as strings", life(8, 20), "boards", "boards"),
        ("1000 boards of 100x100, as strings", life(100, 1000), "boards", "boards"),
        ("The same as numpy arrays", life(100, 1000), "boards", as_arrays),
        ("300 arrays of 128x128 floats", Vec::new(), "boards", "list(numpy.load('frames.npy'))"),
        (
            "100,000 points, as pairs",
            knight_walk(bench, 100_000),
            "path",
            "numpy.loadtxt('run.txt', int, delimiter=',', skiprows=1, usecols=(2, 3)).tolist()",
        ),
    ] {
        std::fs::write(bench.path("run.txt"), text).unwrap();
        let script = format!(
            "import numpy, puzzlereel, time
boards = open('run.txt').read().strip().split('\\n\\n')
given, started = {input}, time.perf_counter()
puzzlereel.{call}(given, 'python.gif')
print(time.perf_counter() - started)
if isinstance(given[0], numpy.ndarray):
    numpy.save('run.npy', given)"
        );
        std::fs::write(bench.path("call.py"), script).unwrap();
        let python = bench.median_of(|| {
            let run = bench.once("wheel/bin/python call.py");
            Timed { seconds: run.stdout.trim().parse().unwrap(), ..run }
        });
        let file =
            if input.contains("numpy.load(") || input == as_arrays { "run.npy" } else { "run.txt" };
        let program = bench.median(&format!("$PZ {call} {file} -o program.gif")).seconds;
        row(&[name.into(), time(python.seconds), time(program), ratio(python.seconds / program)]);
    }
}
