//! Generates rings of functions that end by calling each other, and runs them far deeper than their stack allows.
//!
//! `TCC_RINGS=N` tries that many programs in place of a few. Each is a function of its seed.

mod ring;

use std::process::Command;

use ring::Ring;

const RINGS_PER_PROGRAM: usize = 4;

#[test]
fn tail_calls_take_no_stack_when_optimized() {
    seeds().for_each(|seed| check(seed, "-O", ""));
}

#[test]
fn tailrec_takes_no_stack_unoptimized() {
    seeds().for_each(|seed| check(seed, "-Onone", "@tailrec "));
}

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("TCC_RINGS").map_or(4, |count| count.parse().expect("TCC_RINGS is a number"))
}

fn check(seed: u64, level: &str, attribute: &str) {
    let mut random = fastrand::Rng::with_seed(seed);
    let rings: Vec<Ring> = (0..RINGS_PER_PROGRAM).map(|id| Ring::new(id, &mut random)).collect();
    let code: String = rings.iter().map(|ring| ring.source(attribute)).collect();
    let source = format!("{}{code}", include_str!("prelude.swift"));
    let expected: String = rings.iter().map(Ring::expected_output).collect();

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("main.swift");
    std::fs::write(&file, &source).unwrap();
    let flags = ["run", level, "--stack-size", "256K", "--verify-sil", "--check-leaks"];
    let output = Command::new(env!("CARGO_BIN_EXE_tcc")).args(flags).arg(&file).output().unwrap();
    let (stdout, stderr) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert!(
        output.status.success() && stdout == expected,
        "{source}\nseed {seed} at {level}: {}\n{stderr}\nprinted:\n{stdout}\nexpected:\n{expected}",
        output.status
    );
}
