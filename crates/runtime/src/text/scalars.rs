//! Unicode scalars: decoding, and their properties.

use alloc::string::String;

use unicode_normalization::UnicodeNormalization;
use unicode_properties::{EmojiStatus, GeneralCategory, UnicodeEmoji, UnicodeGeneralCategory};

use super::{Lent, Span, Text};

/// The scalar that the byte at the offset is part of.
#[unsafe(no_mangle)]
extern "C" fn tcc_scalar_at(text: Lent<Text>, offset: usize) -> char {
    text[text.floor_char_boundary(offset)..].chars().next().unwrap_or('\0')
}

#[unsafe(no_mangle)]
extern "C" fn tcc_scalar_count(text: Lent<Text>, span: Span) -> usize {
    text.at(span).chars().count()
}

/// The position of a case of `Unicode.GeneralCategory`, which lists them in the standard's order, as the crate does.
#[unsafe(no_mangle)]
extern "C" fn tcc_scalar_category(scalar: char) -> usize {
    scalar.general_category() as usize
}

#[unsafe(no_mangle)]
extern "C" fn tcc_scalar_is_alphabetic(scalar: char) -> bool {
    scalar.is_alphabetic()
}

#[unsafe(no_mangle)]
extern "C" fn tcc_scalar_is_uppercase(scalar: char) -> bool {
    scalar.is_uppercase()
}

#[unsafe(no_mangle)]
extern "C" fn tcc_scalar_is_lowercase(scalar: char) -> bool {
    scalar.is_lowercase()
}

#[unsafe(no_mangle)]
extern "C" fn tcc_scalar_is_whitespace(scalar: char) -> bool {
    scalar.is_whitespace()
}

#[unsafe(no_mangle)]
extern "C" fn tcc_scalar_is_numeric(scalar: char) -> bool {
    scalar.is_numeric() || ideograph_value(scalar).is_some()
}

#[unsafe(no_mangle)]
extern "C" fn tcc_scalar_is_emoji(scalar: char) -> bool {
    scalar.is_emoji_char()
}

#[unsafe(no_mangle)]
extern "C" fn tcc_scalar_is_emoji_presentation(scalar: char) -> bool {
    matches!(
        scalar.emoji_status(),
        EmojiStatus::EmojiPresentation
            | EmojiStatus::EmojiPresentationAndModifierBase
            | EmojiStatus::EmojiPresentationAndEmojiComponent
            | EmojiStatus::EmojiPresentationAndModifierAndEmojiComponent
    )
}

#[unsafe(no_mangle)]
extern "C" fn tcc_scalar_is_emoji_modifier_base(scalar: char) -> bool {
    matches!(scalar.emoji_status(), EmojiStatus::EmojiModifierBase | EmojiStatus::EmojiPresentationAndModifierBase)
}

/// NaN for a scalar with no value, and for the numerals of scripts that have no compatible form in digits.
#[unsafe(no_mangle)]
extern "C" fn tcc_scalar_numeric_value(scalar: char) -> f64 {
    numeric_value(scalar).unwrap_or(f64::NAN)
}

fn numeric_value(scalar: char) -> Option<f64> {
    const ROMAN: [u16; 16] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 50, 100, 500, 1000];
    let is_digit = |scalar: &char| scalar.general_category() == GeneralCategory::DecimalNumber;
    if is_digit(&scalar) {
        // Decimal digits are always encoded in runs from zero to nine.
        return Some((('\0'..scalar).rev().take_while(is_digit).count() % 10) as f64);
    }
    match scalar {
        'Ⅰ'..='ⅿ' => Some(ROMAN[scalar as usize % 16].into()),
        '❶'..='➓' => Some(((scalar as u32 - '❶' as u32) % 10 + 1).into()),
        _ if scalar.is_numeric() && scalar != '〇' => {
            let spelling: String = core::iter::once(scalar).nfkd().filter(|part| !"().,".contains(*part)).collect();
            let (numerator, denominator) = spelling.split_once('⁄').unwrap_or((&spelling, "1"));
            let numerator =
                numerator.parse::<u32>().ok().map(f64::from).or_else(|| ideograph_value(numerator.chars().next()?))?;
            Some(numerator / f64::from(denominator.parse::<u32>().unwrap_or(1)))
        }
        _ => ideograph_value(scalar),
    }
}

fn ideograph_value(scalar: char) -> Option<f64> {
    match scalar {
        '零' => Some(0.0),
        '百' => Some(1e2),
        '千' => Some(1e3),
        '万' | '萬' => Some(1e4),
        '億' | '亿' => Some(1e8),
        '兆' => Some(1e12),
        _ => "〇一二三四五六七八九十".chars().position(|numeral| numeral == scalar).map(|value| value as f64),
    }
}
