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
    let mut scalars = text.chars();
    match (scalars.next(), scalars.next()) {
        (Some(first), second) if stands_alone(first) && second.is_none_or(stands_alone) => first.len_utf8(),
        _ => text.graphemes(true).next().map_or(0, str::len),
    }
}

/// Latin, Greek, Cyrillic, box drawing, kana and ideographs: there is a break between any two of these.
fn stands_alone(scalar: char) -> bool {
    matches!(
        scalar,
        ' '..='\u{2FF}' | '\u{370}'..='\u{482}' | '\u{2500}'..='\u{25FF}' | 'ぁ'..='ゖ' | '\u{30A0}'..='\u{9FFF}'
    )
}

#[inline]
pub fn last_len(text: &str) -> usize {
    match *text.as_bytes() {
        [.., b'\r', b'\n'] => 2,
        [_] | [.., ..0x80, ..0x80] => 1,
        _ => text.graphemes(true).next_back().map_or(0, str::len),
    }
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
        for scalar in ('\0'..='\u{FFFF}').filter(|&scalar| stands_alone(scalar)) {
            for text in [[scalar, scalar], ['a', scalar], [scalar, 'a']].map(alloc::string::String::from_iter) {
                assert_eq!(text.graphemes(true).count(), 2, "{text:?}");
            }
        }
    }
}
