//! Each layout of a solver's output as a GIF, small and large, through every interface.

use crate::timing::{Bench, heading, row, time};

const LAYOUTS: [&str; 7] = ["stacks", "bars", "hex", "heatmap", "marks", "moves", "tours"];
/// These print the seconds of one call, for a subcommand and an input file.
const PYTHON_SCRIPT: &str = "import puzzlereel, sys, time
lines = open(sys.argv[2]).read().splitlines()
start = time.perf_counter()
getattr(puzzlereel, sys.argv[1])(['\\n'.join(lines)], 'a.gif')
print(time.perf_counter() - start)";
const NODE_SCRIPT: &str = "import { readFileSync } from 'node:fs';
const bindings = `${process.env.BENCHES}/../web/bindings/puzzlereel_wasm`;
const { initSync, runCommand } = await import(`${bindings}.js`);
initSync({ module: readFileSync(`${bindings}_bg.wasm`) });
const [input, start] = [readFileSync(process.argv[3]), performance.now()];
process.exitCode = runCommand([process.argv[2], '-o', 'a.gif'], input).status;
console.log((performance.now() - start) / 1000);";

pub fn time_layouts(bench: &Bench) {
    heading(
        "Layouts as a GIF, small / large",
        &["Layout", "Command line", "Python", "The app's module, first call"],
    );
    bench.once("python3 \"$BENCHES/generate_layouts.py\"; \"$BENCHES/../web/build\"");
    bench.once("python3 -m venv wheel; wheel/bin/pip install -q \"$BENCHES/../python\"");
    std::fs::write(bench.path("layout.py"), PYTHON_SCRIPT).unwrap();
    std::fs::write(bench.path("layout.mjs"), NODE_SCRIPT).unwrap();
    for layout in LAYOUTS {
        let subcommand = if layout == "tours" { "path" } else { "boards" };
        let [small, large] = ["small", "large"].map(|size| {
            let arguments = format!("{subcommand} {layout}-{size}.txt");
            let time_script = |script: &str| {
                bench.once(&format!("{script} {arguments}")).stdout.trim().parse().unwrap()
            };
            let program_seconds = bench.median(&format!("$PZ {arguments} -o a.gif")).seconds;
            [
                program_seconds,
                time_script("wheel/bin/python layout.py"),
                time_script("node layout.mjs"),
            ]
            .map(time)
        });
        let times = small.iter().zip(large).map(|(small, large)| format!("{small} / {large}"));
        row(&Vec::from_iter([layout.into()].into_iter().chain(times)));
    }
}
