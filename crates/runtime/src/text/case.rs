//! Case mapping. As in Swift, each scalar is mapped without regard to its neighbours or to a language.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::string::is_plain;
use super::{Lent, Span, Text};

#[unsafe(no_mangle)]
extern "C" fn tcc_string_lowercased(text: Lent<Text>, span: Span) -> Text {
    if text.is_plain() {
        return text.slice(span).map_plain(u8::to_ascii_lowercase);
    }
    text.at(span).chars().flat_map(char::to_lowercase).collect()
}

#[unsafe(no_mangle)]
extern "C" fn tcc_string_uppercased(text: Lent<Text>, span: Span) -> Text {
    if text.is_plain() {
        return text.slice(span).map_plain(u8::to_ascii_uppercase);
    }
    text.at(span).chars().flat_map(char::to_uppercase).collect()
}

/// A word starts at each letter that does not follow a letter; apostrophes, joiners and accents are passed over.
#[unsafe(no_mangle)]
extern "C" fn tcc_string_capitalized(text: Lent<Text>) -> Text {
    let mut result = Text::EMPTY;
    let mut is_in_word = false;
    for scalar in text.chars() {
        let mut upper = scalar.to_uppercase();
        if is_in_word {
            scalar.to_lowercase().for_each(|lower| result.push(lower));
        } else if let Some(first) = upper.next() {
            result.push(first);
            upper.flat_map(char::to_lowercase).for_each(|lower| result.push(lower));
        }
        if !matches!(scalar, '\'' | '’' | '\u{200D}') && !is_combining_mark(scalar) {
            is_in_word = scalar.is_lowercase() || scalar.is_uppercase();
        }
    }
    result
}

#[unsafe(no_mangle)]
extern "C" fn tcc_string_folded(text: Lent<Text>, case: bool, diacritics: bool) -> Text {
    fold(&text, case, diacritics)
}

/// Takes away the differences that an insensitive comparison ignores.
pub fn fold(text: &str, case: bool, diacritics: bool) -> Text {
    if is_plain(text.as_bytes()) {
        let same = Text::classified(text, true);
        return if case { same.map_plain(u8::to_ascii_lowercase) } else { same };
    }
    let kept = text.nfd().filter(|&scalar| !(diacritics && is_combining_mark(scalar))).nfc();
    if case { kept.flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect() } else { kept.collect() }
}
