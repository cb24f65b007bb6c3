//! Unicode scalars: decoding, and their properties.

use alloc::string::String;

use unicode_normalization::UnicodeNormalization;
use unicode_properties::{EmojiStatus, GeneralCategory, UnicodeEmoji, UnicodeGeneralCategory};

use super::{Lent, Span, Text};
use crate::trap::{self, Location};

/// The scalar that the byte at the offset is part of.
#[unsafe(no_mangle)]
extern "C" fn tcc_scalar_at(text: Lent<Text>, offset: usize) -> char {
    text.at(Span { start: offset, ..text.whole() }).chars().next().unwrap_or('\0')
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
extern "C" fn tcc_scalar_is_math(scalar: char) -> bool {
    /// The first and last of each run that is mathematical without being all of that category.
    #[rustfmt::skip]
    const OTHERS: &[(u16, u16)] = &[
        (0x5E, 0x5E), (0x3D0, 0x3D2), (0x3D5, 0x3D5), (0x3F0, 0x3F1), (0x3F4, 0x3F6), (0x2016, 0x2016),
        (0x2032, 0x2034), (0x2040, 0x2040), (0x2061, 0x2064), (0x207A, 0x207E), (0x208A, 0x208E), (0x20D0, 0x20DC),
        (0x20E1, 0x20E1), (0x20E5, 0x20E6), (0x20EB, 0x20EF), (0x2102, 0x2102), (0x2107, 0x2107), (0x210A, 0x2113),
        (0x2115, 0x2115), (0x2118, 0x211D), (0x2124, 0x2124), (0x2128, 0x2129), (0x212C, 0x212D), (0x212F, 0x2131),
        (0x2133, 0x2138), (0x213C, 0x2149), (0x2190, 0x21A7), (0x21A9, 0x21AE), (0x21B0, 0x21B1), (0x21B6, 0x21B7),
        (0x21BC, 0x21DB), (0x21DD, 0x21DD), (0x21E4, 0x21E5), (0x2308, 0x230B), (0x239B, 0x23B5), (0x23B7, 0x23B7),
        (0x23D0, 0x23D0), (0x23DC, 0x23E2), (0x25A0, 0x25A1), (0x25AE, 0x25B7), (0x25BC, 0x25C1), (0x25C6, 0x25C7),
        (0x25CA, 0x25CB), (0x25CF, 0x25D3), (0x25E2, 0x25E2), (0x25E4, 0x25E4), (0x25E7, 0x25EC), (0x2605, 0x2606),
        (0x2640, 0x2640), (0x2642, 0x2642), (0x2660, 0x2663), (0x266D, 0x266F), (0x27C0, 0x27FF), (0x2900, 0x2AFF),
        (0xFE61, 0xFE66), (0xFE68, 0xFE68), (0xFF3C, 0xFF3C), (0xFF3E, 0xFF3E),
    ];
    match scalar.general_category() {
        GeneralCategory::MathSymbol => true,
        GeneralCategory::Unassigned => false,
        _ if matches!(scalar, '\u{1D400}'..='\u{1D7FF}' | '\u{1EE00}'..='\u{1EEFF}') => true,
        _ => u16::try_from(scalar).is_ok_and(|code| OTHERS.iter().any(|&(first, last)| (first..=last).contains(&code))),
    }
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

/// NaN for a scalar with no value. That of a numeral with no compatible form in digits is not known.
#[unsafe(no_mangle)]
extern "C" fn tcc_scalar_numeric_value(scalar: char) -> f64 {
    match numeric_value(scalar) {
        Some(value) => value,
        None if scalar.is_numeric() => {
            trap::fatal(format_args!("not supported: the value of the numeral {scalar}"), Location::UNKNOWN)
        }
        None => f64::NAN,
    }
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
    const DIGITS: &str =
        "〇零 一壱壹幺弌 㒃二兩弍弐貮貳贰 三仨叁参參叄弎 亖四肆 㐅㠪五伍 六陆陸 㭍七柒漆 八捌 九廾玖 什十拾";
    match scalar {
        '\u{F900}'..='\u{FAFF}' => scalar.nfd().next().filter(|&unified| unified != scalar).and_then(ideograph_value),
        ..'〇' | '\u{A000}'.. => None,
        '卄' | '廿' => Some(20.0),
        '卅' => Some(30.0),
        '卌' => Some(40.0),
        '佰' | '百' | '陌' => Some(1e2),
        '仟' | '千' | '阡' => Some(1e3),
        '万' | '萬' => Some(1e4),
        '億' | '亿' => Some(1e8),
        '兆' => Some(1e12),
        _ => DIGITS.split(' ').position(|numerals| numerals.contains(scalar)).map(|value| value as f64),
    }
}
