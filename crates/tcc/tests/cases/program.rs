//! Swift files under `testdata/`: those that must run, and those that must be refused.

use std::{path::Path, process::Command};

use libtest_mimic::{Failed, Trial};
use tcc_cases::Case;
use tcc_process::Run;

use crate::{TCC, snapshot};

pub fn trials(case: &Case) -> Vec<Trial> {
    let has = |extension| case.source.with_extension(extension).exists();
    let mut trials = Vec::new();
    let has_snapshot = case.name.starts_with("errors/") || has("stderr");
    if has_snapshot {
        let case = case.clone();
        trials.push(Trial::test(case.name.clone(), move || diagnostics_match(&case)));
    }
    let is_rejected = case.directive("rejects").is_some();
    if is_rejected || has("stdout") || !has_snapshot {
        for level in case.levels() {
            let (case, level) = (case.clone(), level.to_owned());
            let test = if is_rejected { is_refused } else { runs };
            trials.push(Trial::test(format!("{}{level}", case.name), move || test(&case, &level)));
        }
    }
    trials
}

fn diagnostics_match(case: &Case) -> Result<(), Failed> {
    let mut tcc = Command::new(TCC);
    tcc.arg("check");
    let checked = case.compile(tcc)?;
    let status = i32::from(first_error(&checked.stderr).is_some());
    if checked.status.code() != Some(status) {
        return Err(format!("wanted status {status}, got {}\n{}", checked.status, checked.stderr).into());
    }
    snapshot::compare(&case.source.with_extension("stderr"), &checked.stderr)
}

fn runs(case: &Case, level: &str) -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let executable = folder.path().join("program");
    let built = build(case, level, &executable)?;
    if !built.status.success() {
        return Err(format!("does not build: {}\n{}", built.status, built.stderr).into());
    }
    let run = case.run(&executable)?;
    case.judge_ending(&run)?;
    let expected = case.expected_output().map_err(|error| format!("{}.stdout: {error}", case.name))?;
    let actual = case.actual_output(&run)?;
    if expected == actual {
        return Ok(());
    }
    Err(snapshot::difference(&String::from_utf8_lossy(&expected), &String::from_utf8_lossy(&actual)).into())
}

fn is_refused(case: &Case, level: &str) -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let Run { status, stderr, .. } = build(case, level, &folder.path().join("program"))?;
    let wanted = case.directive("rejects");
    let line = first_error(&stderr)
        .and_then(|report| report.split_once(&format!("{}:", case.file_name())))
        .and_then(|(_, place)| place.split(':').next());
    if status.code() == Some(1) && line == wanted && !stderr.contains("not supported") {
        return Ok(());
    }
    Err(format!("wanted a first error on line {}, got {status}\n{stderr}", wanted.unwrap_or_default()).into())
}

fn build(case: &Case, level: &str, executable: &Path) -> std::io::Result<Run> {
    let mut tcc = Command::new(TCC);
    let leak_check = (case.directive("heap") != Some("unchecked")).then_some("--check-leaks");
    tcc.args(["build", level, "--verify-sil"]).args(leak_check).args(case.words("flags")).arg("-o").arg(executable);
    case.compile(tcc)
}

/// The text from the first line that starts an error.
fn first_error(stderr: &str) -> Option<&str> {
    let starts_line = |&at: &usize| at == 0 || stderr[..at].ends_with('\n');
    stderr.match_indices("error:").map(|(at, _)| at).find(starts_line).map(|at| &stderr[at..])
}
