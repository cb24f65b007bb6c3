//! The `tcc` command as a user meets it.

mod browser;
mod explorer;
mod files;
mod inspecting;
mod limits;
mod mutations;
mod options;
mod running;

use std::{
    fs,
    path::PathBuf,
    process::{Command, ExitStatus, Stdio},
};

use tcc_cases::repository;

const TCC: &str = env!("CARGO_BIN_EXE_tcc");
const HELLO: &str = "print(\"hello\")\n";

/// An empty folder to work in, with another for temporary files.
struct Folder {
    root: tempfile::TempDir,
    temporary: tempfile::TempDir,
}

#[derive(Debug)]
struct Ran {
    status: ExitStatus,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn new() -> Self {
        Self { root: tempfile::tempdir().unwrap(), temporary: tempfile::tempdir().unwrap() }
    }

    /// A folder that holds `main.swift`.
    fn with(program: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        folder.write("main.swift", program);
        folder
    }

    /// A folder whose `main.swift` is a file of the repository.
    fn copying(file: &str) -> Self {
        Self::with(fs::read(repository().join(file)).unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// All that is in the folder or left among the temporary files.
    fn names(&self) -> Vec<String> {
        let entries = [&self.root, &self.temporary].into_iter().flat_map(|folder| fs::read_dir(folder).unwrap());
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// A shell script in which `tcc` is the compiler under test, and `$TCC` is its path.
    fn command(&self, script: &str) -> Command {
        let mut shell = Command::new("bash");
        shell.args(["-o", "pipefail", "-c", &format!("tcc() {{ \"$TCC\" \"$@\"; }}\n{script}")]);
        shell.env("TCC", TCC).env("TMPDIR", self.temporary.path()).env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        shell.current_dir(&self.root).stdin(Stdio::null());
        shell
    }

    fn run(&self, script: &str) -> Ran {
        let output = self.command(script).output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Ran { status: output.status, stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    /// What a script that must succeed prints.
    #[track_caller]
    fn output(&self, script: &str) -> String {
        let ran = self.run(script);
        assert!(ran.status.success(), "{script}: {}\n{}", ran.status, ran.stderr);
        ran.stdout
    }

    /// Runs a script that must end with this status, having said all of `phrases` on standard error.
    #[track_caller]
    fn fails(&self, script: &str, status: i32, phrases: &[&str]) {
        let ran = self.run(script);
        assert_eq!(ran.status.code(), Some(status), "{script}\n{}", ran.stderr);
        assert_says(&ran.stderr, phrases);
    }
}

#[track_caller]
fn assert_says(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "{phrase:?} is not in:\n{text}");
    }
}
