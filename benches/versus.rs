//! tcc against swiftc on `programs/`: a Markdown table of run time, memory and build time, and the chart of it.

use std::{fs, path::Path, process::Command, time::Duration};

use tcc_benches::{
    chart::{self, Panel},
    is_installed, megabytes, path, tcc,
};
use tcc_cases::{Case, repository};
use tcc_process::Run;

const ROUNDS: usize = 3;
/// A run's ratio counts for at most this in a mean, so that one loop turned into a formula cannot carry it.
const RUN_RATIO_CAP: f64 = 10.0;
const CHART: &str = "docs/images/versus.svg";

#[derive(Clone, Copy)]
struct Cost {
    time: Duration,
    peak_memory: u64,
}

impl From<Run> for Cost {
    fn from(Run { time, peak_memory, .. }: Run) -> Self {
        Self { time, peak_memory }
    }
}

/// The fastest of swiftc's rounds, and of tcc's.
#[derive(Clone, Copy)]
struct Pair([Cost; 2]);

impl Pair {
    /// Takes turns, so that a change in the machine's load falls on both.
    fn measure(mut run: impl FnMut(usize) -> Cost) -> Self {
        let rounds = (0..ROUNDS).map(|_| [run(0), run(1)]);
        let faster = |a: Cost, b: Cost| if a.time <= b.time { a } else { b };
        Self(rounds.reduce(|[a, b], [c, d]| [faster(a, c), faster(b, d)]).expect("there is a round"))
    }

    fn ratio(&self) -> f64 {
        self.0[0].time.div_duration_f64(self.0[1].time)
    }

    fn times(&self) -> String {
        let [theirs, ours] = self.0.each_ref().map(|run| run.time.as_secs_f64() * 1e3);
        format!("{theirs:.0} / {ours:.0} ms | {:.1}x", self.ratio())
    }
}

struct Row {
    name: String,
    run: Pair,
    optimized_build: Pair,
    plain_build: Pair,
}

fn main() {
    if !is_installed("swiftc") {
        return eprintln!("Skipping the comparison: swiftc is not installed.");
    }
    println!("| Program | Run, swiftc / tcc | Ratio | Peak memory | Build, -O | Ratio | Build, -Onone | Ratio |");
    println!("|{}", "---|".repeat(8));
    let mut rows = Vec::new();
    for row in Case::all_in(&path("programs")).unwrap().iter().flat_map(measure) {
        let [theirs, ours] = row.run.0.each_ref().map(|run| megabytes(run.peak_memory));
        let builds = format!("{} | {}", row.optimized_build.times(), row.plain_build.times());
        println!("| {} | {} | {theirs:.0} / {ours:.0} MB | {builds} |", row.name, row.run.times());
        rows.push(row);
    }

    println!("\n| Geometric mean | Run | Build, -O | Build, -Onone |\n|{}", "---|".repeat(4));
    let group = |row: &Row| row.name.split('/').next().unwrap_or_default().to_owned();
    for rows in rows.chunk_by(|a, b| group(a) == group(b)) {
        println!("| {} | {} |", group(&rows[0]), means(rows));
    }
    println!("| all | {} |", means(&rows));

    let panel = |title, pair: fn(&Row) -> &Pair, longest| Panel {
        title,
        ratios: rows.iter().map(|row| pair(row).ratio()).collect(),
        longest,
    };
    let panels = [
        panel("Run speed over swiftc -O", |row| &row.run, RUN_RATIO_CAP),
        panel("Build speed, -O", |row| &row.optimized_build, 25.0),
        panel("Build speed, -Onone", |row| &row.plain_build, 25.0),
    ];
    let names: Vec<&str> = rows.iter().map(|row| &*row.name).collect();
    fs::write(repository().join(CHART), chart::draw(&names, &panels)).unwrap();
    eprintln!("\nDrew {CHART}.");
}

/// One row, or with `// timed: each argument`, one for each argument and its line of the output.
fn measure(case: &Case) -> Vec<Row> {
    let folder = tempfile::tempdir().unwrap();
    let executables = ["swiftc", "tcc"].map(|name| folder.path().join(name));
    let plain_build = Pair::measure(|side| build(case, side, "-Onone", &executables[side]));
    let optimized_build = Pair::measure(|side| build(case, side, "-O", &executables[side]));
    let row = |name: String, arguments: &[String], expected: &[u8]| {
        let run = Pair::measure(|side| {
            let run = case.run_with(&executables[side], arguments).unwrap();
            let is_right = run.status.success() && case.actual_output(&run).unwrap() == expected;
            assert!(is_right, "{name}: wrong result from {}", executables[side].display());
            Cost::from(run)
        });
        Row { name, run, optimized_build, plain_build }
    };
    let (arguments, expected) = (case.words("args"), case.expected_output().unwrap());
    if case.directive("timed") != Some("each argument") {
        return vec![row(case.name.clone(), &arguments, &expected)];
    }
    let parts = arguments.chunks(1).zip(expected.split_inclusive(|&byte| byte == b'\n'));
    parts.map(|(argument, line)| row(format!("{} {}", case.name, argument[0]), argument, line)).collect()
}

fn build(case: &Case, side: usize, level: &str, executable: &Path) -> Cost {
    let (compiler, start) =
        if side == 0 { ("swiftc".into(), &["-module-name", "main"][..]) } else { (tcc(), &["build"][..]) };
    let mut command = Command::new(compiler);
    command.args(start).args([level, "-o"]).arg(executable);
    let built = case.compile(command).unwrap();
    assert!(built.status.success(), "{} does not build:\n{}", case.name, built.stderr);
    built.into()
}

fn means(rows: &[Row]) -> String {
    let mean = |ratio: fn(&Row) -> f64| (rows.iter().map(|row| ratio(row).ln()).sum::<f64>() / rows.len() as f64).exp();
    let run = mean(|row| row.run.ratio().min(RUN_RATIO_CAP));
    format!("{run:.1}x | {:.1}x | {:.1}x", mean(|row| row.optimized_build.ratio()), mean(|row| row.plain_build.ratio()))
}
