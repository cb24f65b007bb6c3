//! Valid programs, slightly damaged. Each must compile, or get errors that lie in the program.
//!
//! `MUTATIONS` says how many to try; `just mutations` tries many.

use std::{env, fs, ops::Range};

use fastrand::Rng;
use tcc_cases::{Case, repository};

use crate::Folder;

const USUAL_COUNT: u64 = 200;

#[test]
fn damaged_programs_compile_or_get_located_errors() {
    let cases = ["core", "types"].map(|area| Case::all_in(&repository().join("testdata").join(area)).unwrap()).concat();
    let count = env::var("MUTATIONS").map_or(USUAL_COUNT, |count| count.parse().expect("MUTATIONS is a number"));
    for seed in 0..count {
        let mut rng = Rng::with_seed(seed);
        let mut program = fs::read_to_string(&rng.choice(&cases).unwrap().source).unwrap();
        for _ in 0..rng.u8(1..=2) {
            mutate(&mut program, &mut rng);
        }
        let ran = Folder::with(&program).run("ulimit -t 120; tcc build --verify-sil -emit-ir main.swift -o /dev/null");
        let is_located = ran.stderr.matches("╭─[ main.swift:").count() > ran.stderr.matches("\nerror: ").count();
        let is_right = ran.status.success() || (ran.status.code() == Some(1) && is_located);
        assert!(is_right, "seed {seed}: {}\n{}\n{program}", ran.status, ran.stderr);
    }
}

/// Mostly keeps the syntax valid, so that the damage reaches the checker.
fn mutate(program: &mut String, rng: &mut Rng) {
    let lines: Vec<_> = program.split_inclusive('\n').map(|line| range_in(program, line)).collect();
    let words = program.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let words: Vec<_> = words.map(|word| range_in(program, word)).collect();
    let [line, other_line] = [(); 2].map(|()| rng.choice(&lines).unwrap().clone());
    let word = rng.choice(&words).unwrap().clone();
    let is_type = |word: &Range<usize>| program[word.clone()].starts_with(char::is_uppercase);
    let alike: Vec<_> = words.iter().filter(|other| is_type(other) == is_type(&word)).collect();
    let (place, replacement) = match rng.u8(..8) {
        0 => (line, String::new()),
        1 => (line.start..line.start, program[other_line].to_owned()),
        2 | 3 => {
            let form = rng.choice(["@?", "@!", "[@]", "&@", "@.self", "@()", "{ @ }", "nil", "self", "Self", "_", ""]);
            (word.clone(), form.unwrap().replace('@', &program[word]))
        }
        _ => (word, program[rng.choice(alike).unwrap().clone()].to_owned()),
    };
    program.replace_range(place, &replacement);
}

fn range_in(whole: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}
