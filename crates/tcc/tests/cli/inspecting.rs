//! `tcc explain`, `tcc diff` and `tcc measure`.

use serde_json::Value;

use crate::{Folder, assert_says};

/// The messages of a pass's remarks that it did, or did not, apply.
fn messages(folder: &Folder, passes: &[&str], applied: bool) -> String {
    let remarks: Vec<Value> = serde_json::from_str(&folder.output("tcc explain --format json main.swift")).unwrap();
    let is_wanted = |remark: &&Value| passes.iter().any(|pass| remark["pass"] == *pass) && remark["applied"] == applied;
    remarks.iter().filter(is_wanted).map(|remark| format!("{}\n", remark["message"].as_str().unwrap())).collect()
}

#[test]
fn explain_says_that_a_tail_call_became_a_loop() {
    let folder = Folder::copying("testdata/seeds/sum_tail.swift");
    assert_says(&folder.output("tcc explain main.swift"), &["main.swift:", "loop", "constant stack"]);
    assert_says(&folder.output("tcc explain -Onone main.swift"), &["bytes a level"]);
    let remarks: Vec<Value> = serde_json::from_str(&folder.output("tcc explain --format json main.swift")).unwrap();
    let remark = remarks.iter().find(|remark| remark["pass"] == "tail-calls").unwrap();
    assert_eq!(remark.as_object().unwrap().len(), 7);
    assert_eq!((&remark["applied"], &remark["file"]), (&true.into(), &"main.swift".into()));
    assert_eq!((&remark["line"], &remark["column"]), (&6.into(), &12.into()));
    assert_eq!(remark["function"], "sumUpTo(_:carrying:)");
    assert_says(remark["message"].as_str().unwrap(), &["loop"]);
}

#[test]
fn explain_says_why_a_call_is_not_a_tail_call() {
    let text = Folder::copying("testdata/recursion/deep_sum.swift").output("tcc explain main.swift");
    assert_says(&text, &["not a tail call", "*", "bytes a level"]);
}

#[test]
fn explain_says_whether_loops_were_fused() {
    let split = Folder::copying("testdata/seeds/loops_split.swift").output("tcc explain main.swift");
    assert!(
        split.contains("fused") && !split.contains("not fused") || split.matches("formula").count() >= 2,
        "{split}"
    );
    let printing = Folder::with(
        "let n = CommandLine.arguments.count\nfor i in 0..<n { print(i) }\nfor i in 0..<n { print(-i) }\n",
    );
    assert_says(&messages(&printing, &["loop-fusion"], false), &["not fused", "print"]);
}

#[test]
fn explain_stays_short_unless_asked() {
    let folder = Folder::copying("testdata/programs/lisp_interpreter.swift");
    let [brief, all] =
        ["", "--all"].map(|flag| folder.output(&format!("tcc explain {flag} main.swift")).lines().count());
    assert!(brief <= 150 && brief < all, "{brief} lines, of {all}");
}

#[test]
fn explain_can_keep_to_one_function() {
    let folder = Folder::with(
        "func up(_ n: Int) -> Int { n > 9 ? n : up(n + 1) }\nfunc down(_ n: Int) -> Int { n < 0 ? n : down(n - 1) }\n",
    );
    let text = folder.output("tcc explain --function down main.swift");
    assert!(text.contains("down(_:)") && !text.contains("up("), "{text}");
}

#[test]
fn diff_names_the_first_stage_that_differs() {
    let folder = Folder::copying("examples/sum.swift");
    assert_says(&folder.output("tcc diff main.swift"), &["silgen    same", "first stage that differs is sil;"]);
    assert_says(&folder.output("tcc diff --stage ast main.swift"), &["the same"]);
    assert_says(
        &folder.output("tcc diff --stage sil main.swift"),
        &["--- sil at -Onone\n+++ sil at -O\n@@", "\n-", "\n+"],
    );
    assert_says(&folder.output("CLICOLOR_FORCE=1 tcc diff --stage assembly main.swift"), &["\x1b[31m-", "\x1b[32m+"]);
}

#[test]
fn measure_gives_each_run_the_same_input() {
    let folder = Folder::with("print(readLine()!, CommandLine.arguments[1])\n");
    let report = folder.output("echo typed | tcc measure --runs 3 main.swift -- given");
    assert_eq!(report.matches("exit 0").count(), 2, "{report}");
    assert_says(&report, &["±", "1.00x", "The outputs are the same."]);
    assert_eq!(folder.names(), ["main.swift"]);
}

#[test]
fn measure_does_not_wait_on_a_silent_pipe() {
    let ran =
        Folder::with("print(readLine() == nil)\n").run("mkfifo silent && tcc measure --runs 1 main.swift <> silent");
    assert_says(&ran.stdout, &["The outputs are the same."]);
    assert_says(&ran.stderr, &["nothing has come on standard input"]);
}

#[test]
fn measure_reports_crashes_and_differences() {
    let crashing = Folder::copying("examples/sum.swift").output("tcc measure --stack-size 1M main.swift -- 10000000");
    assert_says(&crashing.to_lowercase(), &["the -onone build crashed", "stack overflow", "exit 0"]);
    let random = Folder::with("print(1)\nprint(Int.random(in: 0...Int.max))\n").output("tcc measure main.swift");
    assert_says(&random, &["differs from run to run", "outputs differ between -Onone and -O, from line 2"]);
}

#[test]
fn explain_follows_recursion_through_the_library() {
    let program = "indirect enum Tree: CustomStringConvertible {
        case node([Tree])
        var description: String { switch self { case .node(let all): \"(\" + all.map { \"\\($0)\" }.joined() + \")\" } }
    }
    print(Tree.node([.node([])]))";
    assert_says(&Folder::with(program).output("tcc explain main.swift"), &["description.get", "bytes a level"]);
}

#[test]
fn every_command_copes_with_a_program_that_has_no_code() {
    for program in ["", "func unused<T>(_ value: T) {}\r// only carriage returns\rstruct Empty {}\r"] {
        let folder = Folder::with(program);
        assert_says(&folder.output("tcc explain main.swift"), &["No pass had anything to say"]);
        assert_eq!(folder.output("tcc explain --format json main.swift"), "[\n]\n");
        assert_says(&folder.output("tcc explain --html - main.swift"), &["main.swift"]);
        assert_says(&folder.output("tcc diff main.swift"), &["No stage differs"]);
        assert_says(&folder.output("tcc measure --runs 1 main.swift"), &["The outputs are the same"]);
        folder.fails("tcc explain --function unused main.swift", 2, &["only if it is called", "has none"]);
        folder.fails("TMPDIR=/absent tcc measure main.swift", 1, &["no temporary file can be made in /absent"]);
    }
}
