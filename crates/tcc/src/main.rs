//! The `tcc` command. Knows nothing of the stages.

mod arguments;
mod commands;
mod failure;
mod fault;
mod swiftc_flags;
mod terminal;

use std::{process::ExitCode, thread};

use arguments::Command;
use failure::Failure;

fn main() -> ExitCode {
    fault::install_handlers();
    tcc_driver::on_large_stack(|| run(arguments::parse()?)).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn run(command: Command) -> Result<(), Failure> {
    match command {
        Command::Build(arguments) => commands::build(&arguments),
        Command::Run(arguments) => commands::run(&arguments),
        Command::Check(arguments) => commands::check(&arguments),
        Command::Explain(arguments) => commands::explain(&arguments),
        Command::Diff(arguments) => commands::diff(&arguments),
        Command::Measure(arguments) => commands::measure(&arguments),
        Command::Passes => commands::passes(),
        Command::Completions { shell } => commands::completions(shell),
        Command::CheckLibrary => commands::check_library(),
        Command::Panic => thread::spawn(|| panic!("as asked")).join().map_err(|_| Failure::Program),
    }
}
