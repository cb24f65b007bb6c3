//! Making and changing strings.

use unicode_normalization::UnicodeNormalization;

use super::{Lent, Span, Text};
use crate::array::Array;

#[unsafe(no_mangle)]
extern "C" fn tcc_string_append(text: &mut Text, other: Lent<Text>) {
    text.append(&other);
}

#[unsafe(no_mangle)]
extern "C" fn tcc_string_append_slice(text: &mut Text, other: Lent<Text>, span: Span) {
    text.push_classified(other.at(span), other.is_plain());
}

#[unsafe(no_mangle)]
extern "C" fn tcc_string_slice(text: Lent<Text>, span: Span) -> Text {
    text.slice(span)
}

#[unsafe(no_mangle)]
extern "C" fn tcc_string_replace(text: &mut Text, span: Span, other: Lent<Text>) {
    text.replace(span, &other);
}

#[unsafe(no_mangle)]
extern "C" fn tcc_string_reserve(text: &mut Text, capacity: isize) {
    text.reserve(capacity.max(0) as usize);
}

#[unsafe(no_mangle)]
extern "C" fn tcc_string_repeat(text: Lent<Text>, count: usize) -> Text {
    let mut result = Text::EMPTY;
    result.reserve(text.len().saturating_mul(count).min(isize::MAX as usize));
    (0..count).for_each(|_| result.append(&text));
    result
}

#[unsafe(no_mangle)]
extern "C" fn tcc_string_join(parts: Lent<Array<Text>>, separator: Lent<Text>) -> Text {
    let Some((first, rest)) = parts.split_first() else { return Text::EMPTY };
    let mut result = Text::EMPTY;
    result.reserve(first.len() + rest.iter().map(|part| separator.len() + part.len()).sum::<usize>());
    result.append(first);
    for part in rest {
        result.append(&separator);
        result.append(part);
    }
    result
}

#[unsafe(no_mangle)]
extern "C" fn tcc_string_from_scalar(scalar: char) -> Text {
    Text::new(scalar.encode_utf8(&mut [0; 4]))
}

#[unsafe(no_mangle)]
extern "C" fn tcc_string_from_utf8(bytes: Lent<Array<u8>>) -> Text {
    Text::repairing(&bytes)
}

#[unsafe(no_mangle)]
extern "C" fn tcc_string_from_utf16(units: Lent<Array<u16>>) -> Text {
    char::decode_utf16(units.iter().copied()).map(|scalar| scalar.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

#[unsafe(no_mangle)]
extern "C" fn tcc_is_utf8(bytes: Lent<Array<u8>>) -> bool {
    str::from_utf8(&bytes).is_ok()
}

#[unsafe(no_mangle)]
extern "C" fn tcc_string_bytes(text: Lent<Text>, span: Span) -> Array<u8> {
    Array::from_slice(&text.as_bytes()[span.start..span.end])
}

#[unsafe(no_mangle)]
extern "C" fn tcc_string_to_c(text: Lent<Text>) -> Array<u8> {
    let mut bytes = Array::with_capacity(text.len() + 1);
    bytes.extend_from_slice(text.as_bytes());
    bytes.push(0);
    bytes
}

#[unsafe(no_mangle)]
extern "C" fn tcc_string_normalized(text: Lent<Text>, composed: bool, compatible: bool) -> Text {
    match (composed, compatible) {
        (true, false) => text.nfc().collect(),
        (true, true) => text.nfkc().collect(),
        (false, false) => text.nfd().collect(),
        (false, true) => text.nfkd().collect(),
    }
}
