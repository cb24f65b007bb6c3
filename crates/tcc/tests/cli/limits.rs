//! Inputs far beyond real programs, and faults of tcc itself: each ends promptly, and with a reason.

use crate::{Folder, HELLO, assert_says};

/// Processor time, in which only a hang or a quadratic step could run out.
const CHECK: &str = "ulimit -t 120; tcc check main.swift";

#[test]
fn deep_nesting_runs_up_to_the_limit_and_is_refused_beyond() {
    let shapes = [
        ("print(", "(", "1", ")", ")"),
        ("print(", "-(", "1", ")", ")"),
        ("print(", "abs(", "1", ")", ")"),
        ("print(", "\"\\(", "1", ")\"", ")"),
        ("print(", "true ? ", "1", " : 0", ")"),
        ("print(", "{ ", "1", " }()", ")"),
        ("", "if true { ", "print(1)", " }", ""),
        ("", "func f() { ", "print(1)", " }; f()", ""),
    ];
    let nest = |(first, open, inner, close, last): (&str, &str, &str, &str, &str), depth| {
        format!("{first}{}{inner}{}{last}\n", open.repeat(depth), close.repeat(depth))
    };
    let all: String = shapes.map(|shape| nest(shape, 400)).concat();
    assert_eq!(Folder::with(all).output("tcc run main.swift"), "1\n".repeat(shapes.len()));
    for shape in shapes {
        Folder::with(nest(shape, 50_000)).fails(CHECK, 1, &["nested more than 1000 levels", "main.swift:1:"]);
    }
    let conditional = nest(("", "#if true\n", "print(1)\n", "#endif\n", ""), 50_000);
    assert_eq!(Folder::with(conditional).output("tcc run main.swift"), "1\n");
}

#[test]
fn junk_gets_a_short_answer() {
    let units = ["(", "{", ")\n", "if a {\n", "f(1 2\n", "#", "`", "‘a ", "\"\\(", "/*", "final\n", "let = ;", "\u{1}"];
    for unit in units {
        let ran = Folder::with(format!("{}?", unit.repeat(100_000))).run(CHECK);
        assert_eq!(ran.status.code(), Some(1), "{unit}");
        assert!(ran.stderr.contains("main.swift:") && ran.stderr.len() < 100_000, "{unit}");
    }
}

#[test]
fn huge_tokens_compile_and_are_quoted_briefly() {
    let (name, text, digits) = ("a".repeat(1 << 20), "x".repeat(1 << 22), "9".repeat(1 << 20));
    let folder = Folder::with(format!("let {name} = \"{text}\"\nprint({name}.utf8.count, 0.{digits})\n"));
    assert_eq!(folder.output("tcc run main.swift"), "4194304 1.0\n");
    let stderr = Folder::with(format!("print({digits})\n")).run(CHECK).stderr;
    assert!(stderr.contains("overflows") && stderr.len() < 2000);
}

#[test]
fn a_line_full_of_errors_is_cut_short() {
    let stderr = Folder::with("print(absent); ".repeat(2000)).run(CHECK).stderr;
    assert_says(&stderr, &["main.swift:1:7", "1950 more errors"]);
    assert!(stderr.len() < 50_000);
}

#[test]
fn an_internal_error_says_so_and_asks_for_a_report() {
    let folder = Folder::new();
    folder.fails("tcc panic", 70, &["internal error: as asked", "Please report it"]);
    folder.output("mkfifo main.swift");
    for signal in ["SEGV", "ABRT", "ILL"] {
        // Opening the pipe waits until tcc reads it.
        let script = format!("\"$TCC\" build main.swift & exec 3> main.swift; kill -{signal} $!; wait $!");
        folder.fails(&script, 70, &["internal error", "Please report it"]);
    }
}

#[test]
fn too_little_memory_is_no_internal_error() {
    let folder = Folder::with(HELLO);
    let mut was_short = false;
    // Ever more, from too little to load tcc at all, until the build succeeds.
    for megabytes in (50..).step_by(4) {
        let ran = folder.run(&format!("ulimit -v {}; RUST_BACKTRACE=1 tcc build main.swift", megabytes << 10));
        assert_ne!(ran.status.code(), Some(70), "{megabytes} MB: {}", ran.stderr);
        was_short |= ran.status.code() == Some(1) && ran.stderr.contains("memory");
        if ran.status.success() {
            break;
        }
    }
    assert!(was_short);
}
