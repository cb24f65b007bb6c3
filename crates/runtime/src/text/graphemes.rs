//! Characters: extended grapheme clusters. A span is segmented as if it were the whole text.

use unicode_segmentation::{GraphemeCursor, UnicodeSegmentation};

use super::{Lent, Span, Text};
use crate::array::{Array, Prototype};

/// The scalars that start with a lower byte are below U+0300, and of those only CR and LF join each other.
const FIRST_JOINING_BYTE: u8 = 0xCC;

/// The size of the first character; zero if there is none.
#[inline]
pub fn first_len(text: &str) -> usize {
    match *text.as_bytes() {
        [] => 0,
        [b'\r', b'\n', ..] => 2,
        [_] | [..0x80, ..FIRST_JOINING_BYTE, ..] => 1,
        _ => first_len_by_tables(text),
    }
}

#[inline(never)]
fn first_len_by_tables(text: &str) -> usize {
    lone_len(text.chars()).unwrap_or_else(|| text.graphemes(true).next().map_or(0, str::len))
}

/// The size of the first scalar, if it is surely a character.
#[inline(always)]
fn lone_len(mut scalars: impl Iterator<Item = char>) -> Option<usize> {
    let first = scalars.next().filter(|&first| stands_alone(first))?;
    scalars.next().is_none_or(stands_alone).then(|| first.len_utf8())
}

/// Most of Latin, Greek, Cyrillic, Korean, Japanese, Chinese, symbols and emoji. A text of these is in its composed
/// normal form, and each of them is a character.
#[inline]
pub fn stands_alone(scalar: char) -> bool {
    if scalar < '\u{300}' {
        return scalar != '\r';
    }
    matches!(
        scalar,
        '\u{388}'..='\u{482}'
            | '\u{2010}'..='\u{2027}'
            | '\u{2190}'..='\u{2328}'
            | '\u{2460}'..='\u{27BF}'
            | '\u{3000}'..='\u{3029}'
            | 'ぁ'..='ゖ'
            | '\u{30A0}'..='\u{9FFF}'
            | '가'..='힣'
            | '\u{1F300}'..='\u{1F3FA}'
            | '\u{1F400}'..='\u{1FAFF}'
    )
}

#[inline]
pub fn last_len(text: &str) -> usize {
    match *text.as_bytes() {
        [.., b'\r', b'\n'] => 2,
        [_] | [.., ..0x80, ..0x80] => 1,
        _ => last_len_by_tables(text),
    }
}

#[inline(never)]
fn last_len_by_tables(text: &str) -> usize {
    lone_len(text.chars().rev()).unwrap_or_else(|| text.graphemes(true).next_back().map_or(0, str::len))
}

pub fn characters(mut text: &str) -> impl Iterator<Item = &str> {
    core::iter::from_fn(move || {
        let (first, rest) = text.split_at(first_len(text));
        text = rest;
        (!first.is_empty()).then_some(first)
    })
}

/// The start of the character that the scalar at the offset is part of.
pub fn floor_boundary(text: &str, offset: usize) -> usize {
    let is_simple = |at: usize| text.as_bytes().get(at).is_some_and(|&byte| byte.is_ascii() && byte != b'\r');
    if offset == 0 || offset == text.len() || is_simple(offset - 1) && is_simple(offset) {
        return offset;
    }
    // The cursor is given the whole text, so it never asks for more.
    let mut cursor = GraphemeCursor::new(offset, text.len(), true);
    if cursor.is_boundary(text, 0) == Ok(true) {
        offset
    } else {
        cursor.prev_boundary(text, 0).ok().flatten().unwrap_or(0)
    }
}

#[unsafe(no_mangle)]
extern "C" fn tcc_characters(text: Lent<Text>, span: Span, empty: Prototype<Text>) -> Array<Text> {
    let part = text.at(span);
    if !text.is_plain() {
        return empty.collect(characters(part).map(Text::new));
    }
    empty.collect(part.bytes().map(Text::from_plain_byte))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shortcuts_agree_with_the_tables() {
        for scalar in ('\0'..='\u{1FFFF}').filter(|&scalar| stands_alone(scalar)) {
            for text in [[scalar, scalar], ['a', scalar], [scalar, 'a']].map(alloc::string::String::from_iter) {
                assert_eq!(text.graphemes(true).count(), 2, "{text:?}");
                assert_eq!(unicode_normalization::is_nfc_quick(text.chars()), unicode_normalization::IsNormalized::Yes);
            }
        }
    }
}
