//! The `tcc` command. Knows only the driver and `explain`.

mod arguments;
mod commands;
mod failure;
mod swiftc_flags;
mod terminal;

use std::{panic, process::ExitCode};

use arguments::Command;
use failure::Failure;

fn main() -> ExitCode {
    panic::set_hook(Box::new(failure::report_panic));
    // Past a limit on file size, a write should fail, so that it can be reported and cleaned up.
    // SAFETY: ignoring a signal installs no handler.
    unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
    let result = panic::catch_unwind(|| tcc_driver::on_large_stack(|| run(arguments::parse()?)));
    result.unwrap_or(Err(Failure::Internal)).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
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
    }
}
