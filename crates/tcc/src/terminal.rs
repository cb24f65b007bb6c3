//! Printing that never panics on a closed stream, in colour only where colour is welcome.

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::AnsiColor;
use tcc_driver::Output;

use crate::failure::Failure;

/// True on a terminal, unless `NO_COLOR` or `TERM=dumb` forbids it; `CLICOLOR_FORCE` asks for it anywhere.
pub fn stdout_has_color() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

pub fn stderr_has_color() -> bool {
    AutoStream::choice(&io::stderr()) != ColorChoice::Never
}

/// Prints a command's result.
pub fn print(text: &str) -> Result<(), Failure> {
    Ok(Output::Stdout.write(text.as_bytes())?)
}

/// Prints on standard error. If that fails there is nowhere left to say so.
pub fn note(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

pub fn error(message: &str) {
    let style = if stderr_has_color() { AnsiColor::Red.on_default().bold() } else { anstyle::Style::new() };
    note(&format!("{style}error:{style:#} {message}\n"));
}
