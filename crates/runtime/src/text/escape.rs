//! Text as it would be written in source code, for `debugDescription`.

use super::graphemes::first_len;
use super::{Lent, Text};

#[unsafe(no_mangle)]
extern "C" fn tcc_string_quoted(text: Lent<Text>) -> Text {
    let mut result = Text::new("\"");
    let mut follows_syntax = true;
    for scalar in text.chars() {
        // An accent must not settle on the quote, or on the end of an escape.
        let as_ascii = follows_syntax && !scalar.is_ascii() && joins_quote(scalar);
        follows_syntax = push_escaped(&mut result, scalar, as_ascii);
    }
    result.push('"');
    result
}

#[unsafe(no_mangle)]
extern "C" fn tcc_scalar_escaped(scalar: char, as_ascii: bool) -> Text {
    let mut result = Text::EMPTY;
    push_escaped(&mut result, scalar, as_ascii);
    result
}

fn joins_quote(scalar: char) -> bool {
    first_len(&['"', scalar].into_iter().collect::<Text>()) > 1
}

/// Tells whether it took an escape.
fn push_escaped(result: &mut Text, scalar: char, as_ascii: bool) -> bool {
    match scalar {
        '\0' => result.push_str("\\0"),
        '\t' => result.push_str("\\t"),
        '\n' => result.push_str("\\n"),
        '\r' => result.push_str("\\r"),
        '"' | '\'' | '\\' => ['\\', scalar].into_iter().for_each(|part| result.push(part)),
        _ if scalar.is_ascii_control() || as_ascii && !scalar.is_ascii() => {
            let code = scalar as usize;
            let digits = if scalar.is_ascii() {
                2
            } else if code <= 0xFFFF {
                4
            } else {
                8
            };
            result.push_str("\\u{");
            (0..digits).rev().for_each(|place| result.push(b"0123456789ABCDEF"[code >> (4 * place) & 15].into()));
            result.push('}');
        }
        _ => {
            result.push(scalar);
            return false;
        }
    }
    true
}
