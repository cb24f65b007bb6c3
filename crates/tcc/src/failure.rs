//! The ways that a command can end badly, and their exit statuses.

use std::{
    backtrace::{Backtrace, BacktraceStatus},
    panic::PanicHookInfo,
    process::ExitCode,
};

use tcc_driver::{FileError, SelectionError};

use crate::terminal;

#[derive(Debug)]
pub enum Failure {
    /// The program has errors, which have been printed.
    Program,
    /// The call was right, but the work could not be done: a full disk, say.
    System(String),
    WrongCall(String),
    Arguments(clap::Error),
    /// tcc panicked, and has said so.
    Internal,
}

impl Failure {
    pub fn report(self) -> ExitCode {
        ExitCode::from(match self {
            Self::Program => 1,
            Self::System(message) => {
                terminal::error(&message);
                1
            }
            Self::WrongCall(message) => {
                terminal::error(&message);
                2
            }
            Self::Arguments(error) => crate::swiftc_flags::report(&error),
            Self::Internal => 70,
        })
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        match error {
            FileError::Write { .. } | FileError::TooLarge(_) => Self::System(error.to_string()),
            _ => Self::WrongCall(error.to_string()),
        }
    }
}

impl From<SelectionError> for Failure {
    fn from(error: SelectionError) -> Self {
        Self::WrongCall(error.to_string())
    }
}

pub fn report_panic(panic: &PanicHookInfo) {
    let what = panic.payload_as_str().unwrap_or("no reason was given");
    let place = panic.location().map(ToString::to_string).unwrap_or_default();
    terminal::error(&format!("internal error: {what}"));
    terminal::note(&format!(
        "  at {place}, in tcc {}\n\
         This is a fault in tcc, not in your program. Please report it, with this message and the source file.\n",
        env!("CARGO_PKG_VERSION")
    ));
    let backtrace = Backtrace::capture();
    if backtrace.status() == BacktraceStatus::Captured {
        terminal::note(&backtrace.to_string());
    }
}
