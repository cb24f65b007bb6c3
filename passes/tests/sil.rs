//! Runs each `testdata/sil/PASS/NAME.sil` through its pass, and compares the result with `NAME.expected`.
//!
//! The result is the remarks and errors, and then the functions that the passes changed. A first line
//! `// passes: A B` runs those in place of the folder's pass, and `// level: -Osize` changes the level from `-O`.
//! `// largest function: N` lowers the size above which `split-functions` acts.
//! In the folder `verify`, each function is expected to break one rule. `UPDATE_SNAPSHOTS=1` rewrites the results.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use tcc_diagnostics::{Origin, Sources};
use tcc_passes::{Level, Options, Pass, Selection, run_passes};
use tcc_sil::{Linkage, Module, Printer, Scope};

#[test]
fn sil_cases() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../testdata/sil");
    let cases: Vec<PathBuf> = entries(&root).iter().flat_map(|folder| entries(folder)).collect();
    let mut failures = String::new();
    for case in cases.iter().filter(|path| path.extension().is_some_and(|extension| extension == "sil")) {
        let Ok(actual) = std::panic::catch_unwind(|| result_of(case)) else {
            writeln!(failures, "{} panicked", case.display()).unwrap();
            continue;
        };
        let snapshot = case.with_extension("expected");
        let expected = fs::read_to_string(&snapshot).unwrap_or_default();
        if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
            fs::write(snapshot, actual).unwrap();
        } else if actual != expected {
            let diff = similar::TextDiff::from_lines(&expected, &actual);
            writeln!(failures, "{}\n{}", case.display(), diff.unified_diff()).unwrap();
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn result_of(case: &Path) -> String {
    let text = fs::read_to_string(case).unwrap();
    let mut sources = Sources::default();
    let file = sources.add(Origin::User, case.display().to_string(), text.clone());
    let parse = |text: &str| tcc_sil::parse(text, file);
    let mut module = parse(&text).unwrap_or_else(|error| panic!("{}: {}", sources.location(error.span), error.message));

    let folder = case.parent().and_then(Path::file_name).unwrap().to_str().unwrap();
    if folder == "verify" {
        return faults(&module);
    }
    let directive = |name: &str| text.lines().find_map(|line| line.strip_prefix(name));
    let names = directive("// passes:").unwrap_or(folder).split_whitespace();
    let passes = names.map(|name| Pass::named(name).unwrap());
    let level = Level::ALL.iter().find(|level| directive("// level: ").unwrap_or("-O") == level.to_string()).unwrap();

    let before = functions(&module);
    let largest_whole_function = directive("// largest function: ").map(|size| size.parse().unwrap());
    let options = Options { collect_remarks: true, verify: true, largest_whole_function };
    let outcome = run_passes(&mut module, passes, &Selection::new(*level), options, &mut ());

    let mut result = String::new();
    for remark in &outcome.remarks {
        let verdict = if remark.applied { "applied" } else { "declined" };
        writeln!(result, "// line {}, {verdict}: {}", sources.location(remark.span).line, remark.message).unwrap();
    }
    for diagnostic in &outcome.diagnostics {
        let line = sources.location(diagnostic.span).line;
        writeln!(result, "// line {line}, {:?}: {}", diagnostic.severity, diagnostic.message).unwrap();
        let notes = diagnostic.labels.iter().map(|label| &label.text).chain(&diagnostic.help);
        notes.for_each(|note| writeln!(result, "//   {note}").unwrap());
    }
    if outcome.has_errors() {
        return result;
    }
    for (index, (function, text)) in module.functions.values().zip(functions(&module)).enumerate() {
        match function.linkage {
            Linkage::External { .. } => {}
            Linkage::Removed => writeln!(result, "\n// {} is removed", function.name).unwrap(),
            _ if before.get(index) == Some(&text) => writeln!(result, "\n// {} is unchanged", function.name).unwrap(),
            _ => write!(result, "\n{text}").unwrap(),
        }
    }

    let printed = tcc_sil::print(&module, Scope::All);
    let reread = parse(&printed).unwrap_or_else(|error| panic!("{} in\n{printed}", error.message));
    assert_eq!(tcc_sil::print(&reread, Scope::All), printed, "the text form should read back");
    result.trim_start().to_owned()
}

fn functions(module: &Module) -> Vec<String> {
    let printer = Printer::new(module);
    module.functions.keys().map(|id| printer.function(id).into_iter().map(|line| line.text + "\n").collect()).collect()
}

/// What the verifier says of each function by itself.
fn faults(module: &Module) -> String {
    let verdict = |id| {
        let mut alone = module.clone();
        for other in module.bodies().into_iter().filter(|&other| other != id) {
            let entry = &mut alone.functions[other].blocks[tcc_sil::Block::ENTRY];
            entry.insts.clear();
            entry.terminator = tcc_sil::Terminator::Unreachable;
        }
        match tcc_sil::verify(&alone) {
            Ok(()) => format!("{} is valid\n", module.functions[id].name),
            Err(error) => format!("{error}\n"),
        }
    };
    module.bodies().into_iter().map(verdict).collect()
}
