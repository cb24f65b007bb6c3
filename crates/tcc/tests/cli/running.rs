//! `tcc run`, and what a built program withstands.

use std::{
    io::{BufRead, BufReader},
    os::unix::process::ExitStatusExt,
    process::Stdio,
};

use crate::{Folder, assert_says};

#[test]
fn run_passes_on_input_arguments_and_status() {
    let folder = Folder::with("import Foundation\nprint(CommandLine.arguments.dropFirst(), readLine()!)\nexit(42)\n");
    let ran = folder.run("echo typed | tcc run main.swift -- -O 'two words' --help");
    assert_eq!((ran.status.code(), &*ran.stdout), (Some(42), "[\"-O\", \"two words\", \"--help\"] typed\n"));
    assert_eq!(folder.names(), ["main.swift"]);
}

#[test]
fn run_passes_on_signals() {
    let folder = Folder::with("print(\"ready\")\n_ = readLine()\n");
    let mut command = folder.command("exec \"$TCC\" run main.swift");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let _open_input = child.stdin.take();
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap(), "ready");
    folder.output(&format!("kill -TERM {}", child.id()));
    assert_eq!(child.wait().unwrap().signal(), Some(libc::SIGTERM));
    assert_eq!(folder.names(), ["main.swift"]);
}

#[test]
fn a_program_stops_when_its_reader_does() {
    let ran = Folder::with("while true { print(\"again\") }\n").run("tcc run main.swift | head -n 1");
    assert_eq!((ran.status.code(), &*ran.stdout), (Some(128 + libc::SIGPIPE), "again\n"));
}

#[test]
fn a_trap_names_its_reason_and_line_after_the_output() {
    let folder = Folder::with("print(\"before\")\nprint(Int.max + CommandLine.arguments.count)\n");
    for level in ["-Onone", "-O"] {
        let ran = folder.run(&format!("tcc run {level} main.swift"));
        assert!(!ran.status.success());
        assert_eq!(ran.stdout, "before\n");
        assert_says(&ran.stderr, &["overflow", "main.swift:2"]);
    }
}

#[test]
fn a_program_survives_invalid_and_very_long_input() {
    let folder = Folder::with("while let line = readLine() { print(line.unicodeScalars.count) }\n");
    folder.write("input", [b"a\xffb\n".to_vec(), vec![b'x'; 5_000_000]].concat());
    assert_eq!(folder.output("tcc run -O main.swift < input"), "3\n5000000\n");
}

#[test]
fn a_program_reports_running_out_of_memory() {
    let folder = Folder::with(
        r#"
        final class Node { var next: Node? }
        var (kept, text, table, head) = ([[Int]](), "ab", [Int: Int](), Node())
        print("before")
        switch CommandLine.arguments[1] {
        case "arrays": while true { kept.append(Array(0..<1_000_000)) }
        case "huge": kept.append(Array(repeating: 1, count: 1 << 45))
        case "overflowing": kept.reserveCapacity(Int.max)
        case "string": while true { text += text }
        case "table": for key in 0... { table[key] = key }
        case "objects": while true { let node = Node(); node.next = head; head = node }
        default: text = readLine()!
        }
        print(kept.count, text, table.count, head)
        "#,
    );
    folder.output("tcc build -O main.swift");
    for way in ["arrays", "huge", "overflowing", "string", "table", "objects", "line"] {
        let ran = folder.run(&format!("ulimit -v 100000 && ./main {way} < /dev/zero"));
        assert_eq!(ran.stdout, "before\n", "{way}");
        assert_says(&ran.stderr, &["out of memory"]);
    }
}

#[test]
fn a_program_outlives_a_full_or_closed_output() {
    let folder = Folder::with("import Glibc\nfor n in 0..<100_000 { print(n) }\nexit(readLine() == nil ? 3 : 4)\n");
    assert_eq!(folder.output("tcc build main.swift; ./main > /dev/full; echo $?; ./main >&- <&-; echo $?"), "3\n3\n");
}

#[test]
fn gdb_breaks_on_a_line_and_shows_a_backtrace() {
    let folder = Folder::copying("examples/sum.swift");
    if !folder.run("command -v gdb").status.success() {
        return eprintln!("Skipped: gdb is not installed.");
    }
    let session = "gdb -q -batch -ex 'break main.swift:4' -ex 'run 3' -ex continue -ex backtrace ./main";
    let shown = folder.output(&format!("tcc build -g main.swift && {session}"));
    let frame = |number: &str| shown.lines().find(|line| line.starts_with(number)).unwrap_or(&shown);
    assert_says(frame("#0"), &["sum", "main.swift:4"]);
    assert_says(frame("#1"), &["sum", "main.swift:4"]);
    assert_says(frame("#2"), &["main.swift:7"]);
}
