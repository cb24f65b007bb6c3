//! One function for each subcommand.

mod build;
mod inspect;
mod run;
mod watch;

use std::path::PathBuf;

use clap::CommandFactory;
use tcc_driver::{Compilation, FileError, Input, Level, Pass, Stop};

pub use self::{
    build::{build, check, check_library},
    inspect::{diff, explain, measure},
    run::run,
};
use crate::{
    arguments::{Tcc, is_source},
    failure::Failure,
    swiftc_flags, terminal,
};

pub fn passes() -> Result<(), Failure> {
    let levels = |pass: &Pass| match pass.levels {
        _ if pass.is_required => "required".to_owned(),
        [] => "on request".to_owned(),
        levels if levels == Level::ALL => "every level".to_owned(),
        levels => levels.iter().map(Level::to_string).collect::<Vec<_>>().join(" "),
    };
    let mut rows = vec![["PASS", "STAGE", "RUNS", "PURPOSE"].map(str::to_owned)];
    rows.extend(
        tcc_driver::passes().map(|pass| [pass.name.into(), pass.stage.to_string(), levels(pass), pass.purpose.into()]),
    );
    terminal::print(&tcc_explain::table(&rows))
}

pub fn completions(shell: clap_complete::Shell) -> Result<(), Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Tcc::command(), "tcc", &mut script);
    terminal::print(&swiftc_flags::from_clap(&String::from_utf8_lossy(&script), ""))
}

/// The sources of a program that is to be run, among which its arguments may have strayed.
fn read_program(files: &[PathBuf]) -> Result<Vec<Input>, Failure> {
    Input::read_all(files).map_err(|error| match &error {
        FileError::Read { path, .. } if *path != files[0] && !is_source(path.as_ref()) => {
            Failure::WrongCall(format!("{error}; the program's own arguments go after `--`"))
        }
        _ => error.into(),
    })
}

/// Prints a compilation's errors and warnings, and gives its product.
fn conclude(compilation: &mut Compilation) -> Result<Vec<u8>, Failure> {
    terminal::note(&compilation.render_diagnostics(terminal::stderr_has_color()));
    conclude_quietly(compilation)
}

/// As [`conclude`], for a program whose warnings have been printed at another level.
fn conclude_again(compilation: &mut Compilation) -> Result<Vec<u8>, Failure> {
    if compilation.product.is_ok() { conclude_quietly(compilation) } else { conclude(compilation) }
}

fn conclude_quietly(compilation: &mut Compilation) -> Result<Vec<u8>, Failure> {
    compilation.product.as_mut().map(std::mem::take).map_err(|stop| match stop {
        Stop::Errors => Failure::Program,
        Stop::WrongOption(message) => Failure::WrongCall(message.clone()),
        Stop::System(message) => Failure::System(message.clone()),
    })
}
