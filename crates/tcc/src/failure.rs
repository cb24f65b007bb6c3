//! The ways that a command can end badly, and their exit statuses.

use std::process::ExitCode;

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
