//! Generates well-typed programs from seeds, and checks that no pass changes what they print or whether they trap.
//!
//! Each batch is built with no optional pass at all, which is the reference; at `-Onone`, `-O` and `-Osize`; and at `-O`
//! with a random subset of the passes. `RANDOM_PROGRAMS=N` runs N programs in place of the few for every test run,
//! `RANDOM_PROGRAMS_FROM=SEED` starts at another seed, and `RANDOM_PROGRAMS_PEER=swiftc` compares with that too.

mod algorithms;
mod expressions;
mod functions;
mod generator;
mod objects;
mod statements;

use std::{fs, os::unix::process::ExitStatusExt, path::Path, process::Command};

use tcc_driver::passes;

/// Programs share a file, as a build costs far more than a run.
const BATCH: u64 = 20;

#[derive(Debug, PartialEq, Eq)]
struct Behaviour {
    output: String,
    has_trapped: bool,
}

#[test]
fn optimization_is_invisible() {
    let setting = |name, default| std::env::var(name).map_or(default, |text| text.parse().expect("a number"));
    let (first, count) = (setting("RANDOM_PROGRAMS_FROM", 0), setting("RANDOM_PROGRAMS", 2 * BATCH));
    let (mut traps, mut failures) = (0, Vec::new());
    for start in (first..first + count).step_by(BATCH as usize) {
        let seeds: Vec<u64> = (start..(start + BATCH).min(first + count)).collect();
        match check_batch(&seeds) {
            Ok(trapped) => traps += trapped,
            Err(failure) => {
                eprintln!("{failure}");
                failures.push(failure);
            }
        }
    }
    assert!(failures.is_empty(), "{} batches failed", failures.len());
    println!("{count} programs agree, and {traps} of them trap");
}

/// Returns how many of the programs trap. If they disagree, the source is left for inspection.
fn check_batch(seeds: &[u64]) -> Result<usize, String> {
    let folder = tempfile::tempdir().unwrap();
    let source = folder.path().join("main.swift");
    fs::write(&source, generator::file(seeds)).unwrap();

    let verdict = || {
        let reference = behaviours(tcc("-Onone", || true), &source, seeds)?;
        let mut random = fastrand::Rng::with_seed(seeds[0]);
        let mut compilers = Vec::from(["-Onone", "-O", "-Osize"].map(|level| tcc(level, || false)));
        compilers.push(tcc("-O", || random.u8(..4) == 0));
        compilers.extend(std::env::var("RANDOM_PROGRAMS_PEER").ok().map(|peer| {
            let mut command = Command::new(peer);
            command.args(["-Onone", "-suppress-warnings"]);
            command
        }));
        for compiler in compilers {
            let name = format!("{compiler:?}");
            let actual = behaviours(compiler, &source, seeds)?;
            if let Some(index) = (0..seeds.len()).find(|&index| actual[index] != reference[index]) {
                let (seed, actual, expected) = (seeds[index], &actual[index], &reference[index]);
                return Err(format!("program {seed} by {name}\ngave {actual:?}\nnot  {expected:?}"));
            }
        }
        Ok(reference.iter().filter(|behaviour| behaviour.has_trapped).count())
    };
    verdict().map_err(|failure| format!("in {}: {failure}", folder.keep().display()))
}

fn tcc(level: &str, mut is_disabled: impl FnMut() -> bool) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tcc"));
    command.args(["build", "--verify-sil", "--check-leaks", level]);
    for pass in passes().filter(|pass| !pass.is_required && is_disabled()) {
        command.args(["--disable-pass", pass.name]);
    }
    command
}

fn behaviours(mut compiler: Command, source: &Path, seeds: &[u64]) -> Result<Vec<Behaviour>, String> {
    let executable = source.with_extension("");
    let name = format!("{compiler:?}");
    compiler.arg(source).arg("-o").arg(&executable);
    let build = tcc_process::run(compiler).unwrap();
    if !build.status.success() {
        return Err(format!("{name} failed:\n{}", build.stderr));
    }
    let run = |seed: &u64| {
        let mut command = Command::new(&executable);
        command.arg(seed.to_string()).env("SWIFT_BACKTRACE", "enable=no");
        tcc_process::limit_processor_time(&mut command, 10);
        let run = tcc_process::run(command).unwrap();
        match run.status.signal() {
            Some(libc::SIGSEGV | libc::SIGXCPU) => Err(format!("program {seed} by {name} ended with {}", run.status)),
            _ => Ok(Behaviour {
                output: String::from_utf8_lossy(&run.stdout).into(),
                has_trapped: !run.status.success(),
            }),
        }
    };
    seeds.iter().map(run).collect()
}
