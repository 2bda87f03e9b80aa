//! The solvers, against the C and C++ baselines. Those use one core, so ratios are given a core.

use puzzlereel::puzzles::rush_hour::{Board, Hints, Input};
use serde_json::Value;

use crate::timing::{Bench, heading, quote, ratio, row, time};

fn cores() -> f64 {
    std::thread::available_parallelism().unwrap().get() as f64
}

fn race(bench: &Bench, title: &str, arguments: &str, baseline: &str, agree: impl Fn(&str)) {
    heading(title, &["Ours", "On one core", "Baseline", "Ratio", "Ratio a core", "Our memory"]);
    let theirs = bench.median(baseline);
    let ours = bench.median(&format!("$PZ {arguments}")).seconds;
    agree(&theirs.stdout);
    let (alone, memory) =
        (bench.median(&format!("$PZ {arguments} -j 1")).seconds, bench.with_memory(arguments).1);
    row(&[
        time(ours),
        time(alone),
        time(theirs.seconds),
        ratio(theirs.seconds / ours),
        ratio(theirs.seconds / ours / cores()),
        format!("{memory:.0} MB"),
    ]);
}

fn our_rows(bench: &Bench) -> Vec<Vec<String>> {
    let table = std::fs::read_to_string(bench.path("ours.csv")).unwrap();
    table.lines().skip(1).map(|row| row.split(',').map(String::from).collect()).collect()
}

pub fn sweep(bench: &Bench) {
    bench.once("cc -O2 -march=native \"$BENCHES/baselines/leaper_sweep.c\" -o leaper_sweep");
    race(
        bench,
        "All leapers to 100",
        "knight 1-100 1-100 data -o ours.csv",
        "./leaper_sweep 100",
        |theirs| {
            let rising = our_rows(bench)
                .into_iter()
                .filter(|row| row[0].parse::<u32>().unwrap() < row[1].parse().unwrap());
            assert!(
                rising.map(|row| row[..7].join(",")).eq(theirs.lines().skip(1)),
                "the rows differ"
            );
        },
    );
}

fn build_rush_baseline(bench: &Bench) {
    bench.once("c++ -O2 -march=native \"$BENCHES/baselines/rush_bfs.cpp\" -o rush_bfs");
}

pub fn rush_list(bench: &Bench) {
    build_rush_baseline(bench);
    let list = quote(&bench.data("fogleman-18k.txt"));
    race(
        bench,
        "18,068 Rush Hour boards",
        &format!("rush-hour {list} -o ours.csv"),
        &format!("cut -d' ' -f2 {list} | ./rush_bfs"),
        |theirs| {
            assert!(
                our_rows(bench)
                    .iter()
                    .map(|row| row[4].as_str())
                    .eq(theirs.lines().filter_map(|line| line.split(' ').next())),
                "the moves differ"
            );
        },
    );
}

/// The baseline wants the red car as `A`, and one letter a car.
fn for_baseline(board: &Board) -> String {
    let side = board.size()[0];
    let mut cells = vec!['o'; side * side];
    for (car, letter) in board.cars().iter().zip('A'..='Z') {
        for along in car.place..car.place + car.length {
            cells[if car.vertical { along * side + car.lane } else { car.lane * side + along }] =
                letter;
        }
    }
    cells.into_iter().collect()
}

pub fn rush_large(bench: &Bench) {
    build_rush_baseline(bench);
    heading(
        "Large Rush Hour boards",
        &[
            "Board",
            "Moves",
            "Squares",
            "Proved after",
            "With ties",
            "Our memory",
            "Baseline",
            "Ratio",
        ],
    );
    for name in ["Rushhour9x9_5.csv", "Rushhour9x9_6.csv", "Rushhour12x12_7.csv"] {
        let path = bench.data("heuristieken").join(name);
        let Ok(Input::One(board)) =
            Input::read(std::fs::File::open(&path).unwrap(), &Hints::default())
        else {
            panic!("{name} is no board")
        };
        let (timed, memory) =
            bench.with_memory(&format!("rush-hour {} -t data -o moves.csv", quote(&path)));
        // A replay proves the fewest moves and leaves ties alone.
        let proof =
            bench.once(&format!("$PZ rush-hour {} --replay moves.csv --json", quote(&path)));
        let answer: Value = serde_json::from_str(&proof.stdout).unwrap();
        let proved =
            if answer["optimal"] == true { time(proof.seconds) } else { "not proved".into() };
        let ties = if timed.stdout.contains("within the limits") {
            "not settled".into()
        } else {
            time(timed.seconds)
        };
        let mut cells = vec![
            name.into(),
            answer["moves"].to_string(),
            answer["squares"].to_string(),
            proved,
            ties,
            format!("{memory:.0} MB"),
        ];
        if board.size()[0] <= 11 {
            let theirs = bench.median(&format!("echo {} | ./rush_bfs", for_baseline(&board)));
            assert_eq!(theirs.stdout.split(' ').next(), Some(cells[1].as_str()), "{name}");
            cells.extend([time(theirs.seconds), ratio(theirs.seconds / timed.seconds)]);
        } else {
            cells.extend(["can't read it".into(), String::new()]);
        }
        row(&cells);
    }
}

/// The red car at the left of the exit row, and random cars and walls up to `filled` of the squares.
fn crowded_board(random: &mut fastrand::Rng, side: usize, filled: f64) -> String {
    let (mut cells, exit_row) = (vec![".".to_owned(); side * side], (side - 1) / 2);
    cells[exit_row * side..][..2].fill("X".into());
    for attempt in 0..5000 {
        let (vertical, length) =
            (random.bool(), if attempt < side / 3 { 1 } else { 2 + random.usize(..4) / 3 });
        let (lane, place) = (random.usize(..side), random.usize(..=side - length));
        let squares: Vec<usize> = (place..place + length)
            .map(|along| if vertical { along * side + lane } else { lane * side + along })
            .collect();
        let shuts_exit = squares.iter().all(|square| square / side == exit_row);
        let used = cells.iter().filter(|cell| *cell != ".").count();
        if !shuts_exit
            && (used as f64) < filled * cells.len() as f64
            && squares.iter().all(|&square| cells[square] == ".")
        {
            squares.iter().for_each(|&square| {
                cells[square] = if length == 1 { "#".into() } else { (100 + used).to_string() }
            });
        }
    }
    cells.chunks(side).map(|row| row.join(" ")).collect::<Vec<_>>().join("/")
}

pub fn rush_random(bench: &Bench) {
    heading(
        "Random crowded boards with walls, 5 s each at most",
        &[
            "Boards",
            "Proved shortest",
            "Proved unsolvable",
            "Solved, not proved",
            "No answer",
            "Median",
            "In all",
        ],
    );
    let mut random = fastrand::Rng::with_seed(1);
    for (side, filled) in [(7, 0.7), (9, 0.65), (9, 0.75), (12, 0.6), (12, 0.7), (16, 0.6)] {
        let (mut tally, mut seconds) = ([0; 4], Vec::new());
        for _ in 0..40 {
            let board = crowded_board(&mut random, side, filled);
            let timed =
                bench.once(&format!("$PZ rush-hour '{board}' --time-limit 5 --json || [ $? = 1 ]"));
            let answer: Value = serde_json::from_str(&timed.stdout).unwrap();
            tally[[
                answer["optimal"] == true,
                answer["solvable"] == false,
                answer["solvable"] == true,
                true,
            ]
            .iter()
            .position(|&is| is)
            .unwrap()] += 1;
            seconds.push(timed.seconds);
        }
        seconds.sort_by(f64::total_cmp);
        let mut cells = vec![format!("40 of {side}x{side}, {:.0}% full", 100.0 * filled)];
        cells.extend(
            tally
                .map(|count| count.to_string())
                .into_iter()
                .chain([time(seconds[20]), time(seconds.iter().sum())]),
        );
        row(&cells);
    }
}
