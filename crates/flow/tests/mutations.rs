//! Valid programs with a few words changed are checked without a panic, and are blamed only in their own file.
//!
//! `MUTATIONS=20000` runs many more.

use std::{env, fs, path::Path, thread};

use fastrand::Rng;
use tcc_diagnostics::{Origin, Sources, render};
use tcc_sema::Program;

/// Words that tend to leave a program well-formed but wrong.
const STRAYS: [&str; 16] =
    ["nil", "self", "Self", "_", "1", "1.5", "\"a\"", "[]", "()", "{ $0 }", "Int", "Any", "let", "var", "init", ""];

fn samples() -> Vec<String> {
    let testdata = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../testdata");
    let entries = ["language", "types"].iter().flat_map(|area| fs::read_dir(testdata.join(area)).unwrap());
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "swift"));
    paths.sort();
    paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect()
}

fn mutated(text: &str, rng: &mut Rng) -> String {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || !byte.is_ascii();
    let chunks = text.as_bytes().chunk_by(|a, b| is_word(a) == is_word(b));
    let mut pieces: Vec<&str> = chunks.map(|chunk| str::from_utf8(chunk).unwrap()).collect();
    let words: Vec<usize> = (0..pieces.len()).filter(|&at| is_word(&pieces[at].as_bytes()[0])).collect();
    for _ in 0..rng.usize(1..4) {
        let (at, other) = (*rng.choice(&words).unwrap(), *rng.choice(&words).unwrap());
        pieces[at] = if rng.bool() { pieces[other] } else { rng.choice(STRAYS).unwrap() };
    }
    pieces.concat()
}

/// Says whether it got as far as the checker.
fn check(text: &str) -> bool {
    let mut sources = Sources::default();
    let file = sources.add(Origin::User, "main.swift", text.to_owned());
    let parsed = tcc_syntax::parse_file(file, text);
    if !parsed.diagnostics.is_empty() {
        return false;
    }
    let mut program = Program::check(sources, vec![parsed.tree], tcc_stdlib::LIBRARY);
    let faults = tcc_flow::check(&mut program);
    for diagnostic in program.diagnostics.iter().chain(&faults) {
        let drawn = render(diagnostic, &program.sources, false);
        assert!(diagnostic.span.is_user(), "{drawn}");
    }
    true
}

#[test]
fn mutated_programs_are_checked_without_a_panic() {
    let count = env::var("MUTATIONS").map_or(200, |count| count.parse().unwrap());
    let samples = samples();
    let mut checked = 0;
    for seed in 0..count {
        let mut rng = Rng::with_seed(seed);
        let text = mutated(rng.choice(&samples).unwrap(), &mut rng);
        let outcome = thread::scope(|scope| {
            thread::Builder::new().stack_size(256 << 20).spawn_scoped(scope, || check(&text)).unwrap().join()
        });
        checked += u64::from(outcome.unwrap_or_else(|_| panic!("seed {seed}:\n{text}")));
    }
    assert!(checked > count / 4, "only {checked} of {count} reached the checker");
}
