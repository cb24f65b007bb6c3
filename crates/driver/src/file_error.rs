//! Why a file that the caller named cannot serve.

use std::{io, path::PathBuf};

use crate::input::{MAX_FILES, MAX_SOURCE_BYTES};

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("cannot read '{path}': {}", reason(.cause))]
    Read { path: PathBuf, cause: io::Error },
    #[error("cannot write '{path}': {}", reason(.cause))]
    Write { path: PathBuf, cause: io::Error },
    #[error("'{0}' is over the limit of {limit} MB for a source file", limit = MAX_SOURCE_BYTES >> 20)]
    TooLarge(PathBuf),
    #[error("there are more than {MAX_FILES} source files")]
    TooMany,
    #[error("'{0}' is given more than once")]
    Repeated(PathBuf),
    #[error("the output '{0}' would overwrite a source file; name another with -o")]
    OverwritesSource(PathBuf),
    #[error("the output '{0}' is a folder; name a file with -o")]
    OutputIsFolder(PathBuf),
    #[error("cannot write '{0}': its folder does not exist")]
    NoFolder(PathBuf),
}

/// The system's words for an error, without its number.
pub fn reason(error: &io::Error) -> String {
    let text = error.to_string();
    let words = text.split(" (os error").next().unwrap_or(&text);
    let (initial, rest) = words.split_at(words.ceil_char_boundary(1));
    initial.to_lowercase() + rest
}
