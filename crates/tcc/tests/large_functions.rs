//! Generates functions that are large enough to be split, and compares what they print with the same sums done here.

use std::{fs, process::Command};

#[test]
fn values_variables_and_loops_cross_parts() {
    const ROUNDS: i64 = 900;
    let code = lines(ROUNDS, |i| {
        format!(
            "let v{i} = (total + v{}) % 1009\nif v{i} % 2 == 0 {{ kept.append(v{i}) }} else {{ bump(&total) }}{}",
            if i == 0 { "Start".to_owned() } else { (i / 2).to_string() },
            if i % 300 == 0 { format!("\nfor j in 0..<v{i} {{ total += j + vStart }}") } else { String::new() }
        )
    });
    let source = format!(
        "@inline(never) func bump(_ x: inout Int) {{ x += 3 }}
         func work(_ vStart: Int) {{
             var total = 0, kept: [Int] = []
             for _ in 0..<3 {{ {code} }}
             print(total, kept.count, kept.reduce(0, +))
         }}
         work(CommandLine.arguments.count)"
    );
    let (mut total, mut kept) = (0, Vec::new());
    for _ in 0..3 {
        let mut values = Vec::new();
        for i in 0..ROUNDS {
            let value = (total + values.get(i as usize / 2).unwrap_or(&1)) % 1009;
            values.push(value);
            if value % 2 == 0 {
                kept.push(value)
            } else {
                total += 3
            }
            total += if i % 300 == 0 { (1..=value).sum() } else { 0 };
        }
    }
    check(&source, &format!("{total} {} {}\n", kept.len(), kept.iter().sum::<i64>()));
}

#[test]
fn a_wide_switch_keeps_its_tail_calls() {
    const CASES: i64 = 1500;
    const STEPS: i64 = 1_000_000;
    let next = |state: i64| (state * 7 + 3).rem_euclid(CASES + 1) - CASES / 2;
    let cases = lines(CASES, |i| {
        let state = i - CASES / 2;
        format!("case {state}: return again({}, steps, total + {i})", next(state))
    });
    let source = format!(
        "@tailrec @inline(never) func again(_ state: Int, _ steps: Int, _ total: Int) -> Int {{
             steps == 0 ? total : step(state, steps - 1, total)
         }}
         @tailrec func step(_ state: Int, _ steps: Int, _ total: Int) -> Int {{
             switch state {{
             {cases}
             default: return again(0, steps, total)
             }}
         }}
         print(again(CommandLine.arguments.count, {STEPS}, 0))"
    );
    let step =
        |(state, total), _| if state < CASES / 2 { (next(state), total + state + CASES / 2) } else { (0, total) };
    check(&source, &format!("{}\n", (0..STEPS).fold((1, 0), step).1));
}

#[test]
fn many_live_values_are_released_on_each_of_many_ways_out() {
    const VALUES: i64 = 600;
    let source = format!(
        "struct Stop: Error {{}}
         @inline(never) func make(_ n: Int, _ limit: Int) throws -> [Int] {{
             if n == limit {{ throw Stop() }}
             return [n, limit]
         }}
         @inline(never) func work(_ limit: Int) throws -> Int {{
             var total = 0
             {}{}
             return total
         }}
         for limit in [0, 1, 400, -1] {{ print((try? work(limit)) ?? -1) }}",
        lines(VALUES, |i| format!("let v{i} = try make({i}, limit)")),
        lines(VALUES, |i| format!("total += v{i}[0] * v{i}.count")),
    );
    check(&source, &format!("-1\n-1\n-1\n{}\n", VALUES * (VALUES - 1)));
}

fn lines(count: i64, line: impl Fn(i64) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

fn check(source: &str, expected: &str) {
    let folder = tempfile::tempdir().unwrap();
    let (file, program) = (folder.path().join("main.swift"), folder.path().join("main"));
    fs::write(&file, source).unwrap();
    for level in ["-Onone", "-O"] {
        let flags = ["build", level, "--stack-size", "1M", "--verify-sil", "--check-leaks", "-o"];
        let build = Command::new(env!("CARGO_BIN_EXE_tcc")).args(flags).args([&program, &file]).output().unwrap();
        assert!(build.status.success(), "{level}: {}", String::from_utf8_lossy(&build.stderr));
        let has_parts = fs::read(&program).unwrap().windows(7).any(|name| name == b" part 2");
        assert!(has_parts, "{level}: the function is too small to be split");

        let output = Command::new(&program).output().unwrap();
        assert!(output.status.success(), "{level}: {}", String::from_utf8_lossy(&output.stderr));
        assert_eq!(String::from_utf8_lossy(&output.stdout), expected, "{level}");
    }
}
