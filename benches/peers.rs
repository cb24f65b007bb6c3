//! The sum of 1 through n by recursion, in tcc and five other compilers, as Markdown tables.
//!
//! `tail` carries an accumulator. `non-tail` leaves an addition pending, which some compilers turn into a loop.
//! `deep` leaves a remainder pending as well, so that every level needs a frame unless tcc's `retrace` pass is on.

use std::{fs, path::Path, process::Command};

use tcc_benches::{is_installed, megabytes, path, tcc};
use tcc_process::Run;

const SHAPES: [&str; 3] = ["tail", "non-tail", "deep"];
const DEPTHS: [u64; 4] = [100_000, 1_000_000, 10_000_000, 100_000_000];
const ROUNDS: usize = 3;

struct Peer {
    name: &'static str,
    /// Names that the compiler may be installed under.
    compilers: &'static [&'static str],
    /// What makes `./sum` of the source, which comes last.
    arguments: &'static [&'static str],
}

const PEERS: &[Peer] = &[
    Peer { name: "tcc -O", compilers: &[], arguments: &["build", "-O", "-o", "sum", "sum.swift"] },
    Peer {
        name: "tcc -O, no retrace",
        compilers: &[],
        arguments: &["build", "-O", "--disable-pass=retrace", "-o", "sum", "sum.swift"],
    },
    Peer { name: "swiftc -O", compilers: &["swiftc"], arguments: &["-O", "-o", "sum", "sum.swift"] },
    Peer { name: "gcc -O2", compilers: &["gcc"], arguments: &["-O2", "-o", "sum", "sum.c"] },
    Peer { name: "clang -O2", compilers: &["clang-22", "clang"], arguments: &["-O2", "-o", "sum", "sum.c"] },
    Peer { name: "OCaml", compilers: &["ocamlopt"], arguments: &["-o", "sum", "sum.ml"] },
    Peer { name: "Racket", compilers: &["raco"], arguments: &["exe", "-o", "sum", "sum.rkt"] },
];

fn main() {
    let built: Vec<_> = PEERS.iter().filter_map(|peer| Some((peer.name, build(peer)?))).collect();
    for shape in SHAPES {
        let depths = DEPTHS.map(|depth| format!("10^{}", depth.ilog10())).join(" | ");
        println!("\n| {shape} | {depths} | Fails from | Executable |\n|{}", "---|".repeat(DEPTHS.len() + 3));
        for (name, folder) in &built {
            let executable = folder.path().join("sum");
            let runs = DEPTHS.map(|depth| fastest(&executable, shape, depth));
            let cell =
                |run: &Run| format!("{:.1} ms, {:.0} MB", run.time.as_secs_f64() * 1e3, megabytes(run.peak_memory));
            let cells = runs.each_ref().map(|run| run.as_ref().map_or("crashes".to_owned(), cell)).join(" | ");
            let failing = runs.iter().position(Option::is_none).map(|at| first_failure(&executable, shape, DEPTHS[at]));
            let failing = failing.map_or("-".to_owned(), |depth| format!("{depth}"));
            println!("| {name} | {cells} | {failing} | {} KB |", fs::metadata(&executable).unwrap().len() >> 10);
        }
    }
}

fn build(peer: &Peer) -> Option<tempfile::TempDir> {
    let compiler = match peer.compilers.iter().find(|compiler| is_installed(compiler)) {
        Some(compiler) => compiler.into(),
        None if peer.compilers.is_empty() => tcc(),
        None => {
            eprintln!("Skipping {}: {} is not installed.", peer.name, peer.compilers[0]);
            return None;
        }
    };
    let folder = tempfile::tempdir().unwrap();
    let source = peer.arguments.last().expect("the source comes last");
    fs::copy(path("peers").join(source), folder.path().join(source)).unwrap();
    let status = Command::new(compiler).args(peer.arguments).current_dir(&folder).status().unwrap();
    assert!(status.success(), "{} could not build {source}", peer.name);
    Some(folder)
}

/// `None` if the program crashes.
fn run(executable: &Path, shape: &str, depth: u64) -> Option<Run> {
    let mut command = Command::new(executable);
    command.args([shape, &depth.to_string()]).env("SWIFT_BACKTRACE", "enable=no");
    let run = Some(tcc_process::run(command).unwrap()).filter(|run| run.status.success())?;
    let sum = depth * (depth + 1) / 2;
    let expected = if shape == "deep" { sum % 1_000_000_007 } else { sum };
    assert_eq!(String::from_utf8_lossy(&run.stdout).trim(), expected.to_string());
    Some(run)
}

fn fastest(executable: &Path, shape: &str, depth: u64) -> Option<Run> {
    let runs: Option<Vec<Run>> = (0..ROUNDS).map(|_| run(executable, shape, depth)).collect();
    runs?.into_iter().min_by_key(|run| run.time)
}

/// The least depth that crashes, to a thousandth of one that is known to.
fn first_failure(executable: &Path, shape: &str, failing: u64) -> u64 {
    let depths: Vec<u64> = (1..=1000).map(|step| step * failing / 1000).collect();
    depths.get(depths.partition_point(|&depth| run(executable, shape, depth).is_some())).copied().unwrap_or(failing)
}
