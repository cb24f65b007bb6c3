//! Markdown whose `console` blocks show commands with what they print.
//!
//! The commands of one page run in order, in one scratch folder that holds `examples/`. A line of `...` stands for
//! any number of lines. Where a command prints timings, its figures may differ.

use std::{
    env, fs,
    os::unix::fs::symlink,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use libtest_mimic::{Failed, Trial};
use tcc_cases::repository;

use crate::{TCC, snapshot};

const ELISION: &str = "...";

pub fn trials() -> Vec<Trial> {
    let in_folder = |folder| fs::read_dir(repository().join(folder)).into_iter().flatten().flatten();
    let mut pages: Vec<PathBuf> =
        [".", "docs", "testdata/transcripts"].into_iter().flat_map(in_folder).map(|entry| entry.path()).collect();
    pages.retain(|page| {
        page.extension().is_some_and(|extension| extension == "md")
            && fs::read_to_string(page).is_ok_and(|text| text.contains("```console"))
    });
    pages.sort();
    let trial = |page: PathBuf| {
        let name = format!("transcripts/{}", page.file_stem().unwrap_or_default().display());
        Trial::test(name, move || snapshot::compare(&page, &replay(&fs::read_to_string(&page)?)?))
    };
    pages.into_iter().map(trial).collect()
}

/// The page, with the true output in place of each that no longer holds.
fn replay(page: &str) -> Result<String, Failed> {
    let folder = tempfile::tempdir()?;
    symlink(repository().join("examples"), folder.path().join("examples"))?;
    let mut replayed = Vec::new();
    let mut lines = page.lines().peekable();
    let mut is_in_console = false;
    while let Some(line) = lines.next() {
        replayed.push(line.to_owned());
        if line.starts_with("```") {
            is_in_console = line == "```console";
        } else if is_in_console && let Some(command) = line.strip_prefix("$ ") {
            let is_output = |line: &&str| !line.starts_with("$ ") && !line.starts_with("```");
            let shown: Vec<&str> = std::iter::from_fn(|| lines.next_if(is_output)).collect();
            let printed = run(command, folder.path())?;
            let printed: Vec<&str> = printed.lines().map(str::trim_end).collect();
            let has_timings = command.contains("tcc measure") || command.contains("--time-passes");
            let kept = if matches(&shown, &printed, has_timings) { shown } else { printed };
            replayed.extend(kept.into_iter().map(str::to_owned));
        }
    }
    Ok(replayed.join("\n") + "\n")
}

fn run(command: &str, folder: &Path) -> Result<String, Failed> {
    let inherited = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([Path::new(TCC).with_file_name("")].into_iter().chain(env::split_paths(&inherited)))?;
    let mut shell = Command::new("bash");
    shell.args(["-c", &format!("exec 2>&1; {command}")]).env("PATH", path).current_dir(folder).stdin(Stdio::null());
    Ok(String::from_utf8(shell.output()?.stdout)?)
}

fn matches(shown: &[&str], printed: &[&str], has_timings: bool) -> bool {
    match (shown, printed) {
        ([], _) => printed.is_empty(),
        ([first, rest @ ..], _) if first.trim() == ELISION => {
            (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..], has_timings))
        }
        ([first, rest @ ..], [line, others @ ..]) => {
            let is_same = first == line || has_timings && words(first).eq(words(line));
            is_same && matches(rest, others, has_timings)
        }
        (_, []) => false,
    }
}

/// A line without its figures and their units.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_figure = |word: &str| word.starts_with(|first: char| first.is_ascii_digit());
    line.split_whitespace().filter(move |word| !is_figure(word) && !["s", "ms", "KB", "MB", "GB"].contains(word))
}
