//! Expressions with thousands of parts, where the solver looks only near its last question.

use std::{fs, process::Command};

const PARTS: usize = 1500;

#[test]
fn every_entry_of_a_long_literal_may_mix_types() {
    let entries = parts(|i| format!("\"k{i}\": [\"number\": {i}, \"text\": label],"));
    let source = format!(
        "let label = \"x\"
         let table: [String: Any] = [{entries}]
         print(table.values.map {{ ($0 as! [String: Any])[\"number\"] as! Int }}.reduce(0, +))"
    );
    assert_eq!(run(&source), format!("{}\n", (0..PARTS).sum::<usize>()));
}

#[test]
fn the_last_term_of_a_long_chain_types_the_first() {
    let source = format!("let all = [1]{} + [0.5]\nprint(all.count, all[0])", parts(|i| format!(" + [{i}]")));
    assert_eq!(run(&source), format!("{} 1.0\n", PARTS + 2));
}

fn parts(part: impl Fn(usize) -> String) -> String {
    (0..PARTS).map(|index| part(index) + "\n").collect()
}

fn run(source: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("main.swift");
    fs::write(&file, source).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_tcc")).arg("run").arg(&file).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
