//! Runs everything that is kept as data: the programs and snapshots under `testdata/`, and the manual's examples.
//!
//! `cargo test --test cases core/` picks cases by name. `UPDATE_SNAPSHOTS=1` rewrites snapshots and transcripts.

mod program;
mod snapshot;
mod transcript;

use std::process::{Command, ExitCode};

use libtest_mimic::{Arguments, Failed, Trial};
use tcc_cases::{Case, repository};

const TCC: &str = env!("CARGO_BIN_EXE_tcc");

fn main() -> ExitCode {
    let mut trials = vec![Trial::test("library-checks", library_checks)];
    for case in Case::all_in(&repository().join("testdata")).expect("testdata/ can be read") {
        trials.extend(program::trials(&case));
    }
    trials.extend(transcript::trials());
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

/// A build checks only the part of the library that it reaches. This checks all of it.
fn library_checks() -> Result<(), Failed> {
    let output = Command::new(TCC).arg("check-library").output()?;
    let complaints = String::from_utf8_lossy(&output.stderr);
    if output.status.success() && complaints.is_empty() { Ok(()) } else { Err(complaints.into()) }
}
