//! Turns a stored file into text, or says why it is not.

use tcc_diagnostics::{Diagnostic, FileId, Origin, Sources, Span};

use crate::Input;

/// Adds the file to `sources`. One that is not UTF-8 is added with its bad bytes replaced, for the error to quote.
pub fn decode(input: Input, sources: &mut Sources) -> Result<FileId, Diagnostic> {
    let Input { name, bytes } = input;
    if let Some(kind) = foreign_kind(&bytes) {
        let file = sources.add(Origin::User, name, "\u{fffd}");
        let message = format!("this file is {kind}, not UTF-8 text");
        return Err(
            Diagnostic::error(replacement_at(file, 0), message).with_help("Swift source must be saved as UTF-8")
        );
    }
    let error = match String::from_utf8(bytes) {
        Ok(text) => return Ok(sources.add(Origin::User, name, text)),
        Err(error) => error,
    };
    let at = error.utf8_error().valid_up_to();
    let byte = error.as_bytes()[at];
    let file = sources.add(Origin::User, name, String::from_utf8_lossy(error.as_bytes()).into_owned());
    let span = replacement_at(file, at);
    Err(Diagnostic::error(span, "this file is not valid UTF-8")
        .with_label(span, format!("the byte 0x{byte:02X} cannot stand here"))
        .with_help("save it as UTF-8; if it is Latin-1 or Windows-1252, `iconv -f windows-1252 -t utf-8` converts it"))
}

/// What the first bytes show the file to be, where quoting it would print only noise.
fn foreign_kind(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => Some("UTF-32"),
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [1..=0x7F, 0, 1..=0x7F, 0, ..] | [0, 1..=0x7F, 0, 1..=0x7F, ..] => {
            Some("UTF-16")
        }
        [0x7F, b'E', b'L', b'F', ..] => Some("an executable or object file"),
        _ if bytes.contains(&0) && str::from_utf8(bytes).is_err() => Some("binary data"),
        _ => None,
    }
}

fn replacement_at(file: FileId, at: usize) -> Span {
    Span { file, start: at as u32, end: (at + char::REPLACEMENT_CHARACTER.len_utf8()) as u32 }
}
