//! Numbers to and from text.

use alloc::vec::Vec;
use core::ptr;

use super::string::pack;
use super::{Lent, Span, Text};

#[unsafe(no_mangle)]
extern "C" fn tcc_append_signed(text: &mut Text, value: i64) {
    push_decimal(text, value.unsigned_abs(), value < 0);
}

#[unsafe(no_mangle)]
extern "C" fn tcc_append_unsigned(text: &mut Text, value: u64) {
    push_decimal(text, value, false);
}

/// A short number's digits are made in a register. Reading them back from memory as words would stall.
#[inline]
fn push_decimal(text: &mut Text, magnitude: u64, is_negative: bool) {
    if magnitude >= 100_000_000 {
        return push_long_decimal(text, magnitude, is_negative);
    }
    // Each step splits every lane in two: by 10,000, by 100, by 10. The first digit ends in the lowest byte.
    let halves = (magnitude / 10_000) | (magnitude % 10_000) << 32;
    let hundreds = (halves * 10_486) >> 20 & 0x7F_0000_007F;
    let pairs = hundreds | (halves - hundreds * 100) << 16;
    let tens = (pairs * 103) >> 10 & 0x000F_000F_000F_000F;
    let digits = tens | (pairs - tens * 10) << 8;
    let zeros = (digits.trailing_zeros() / 8).min(7) as usize;
    let bytes = u128::from((digits | 0x3030_3030_3030_3030) >> (8 * zeros));
    let signed = if is_negative { bytes << 8 | u128::from(b'-') } else { bytes };
    text.push_packed(signed, 8 - zeros + usize::from(is_negative), true);
}

#[inline(never)]
fn push_long_decimal(text: &mut Text, magnitude: u64, is_negative: bool) {
    text.push_classified(if is_negative { "-" } else { "" }, true);
    text.push_classified(itoa::Buffer::new().format(magnitude), true);
}

/// The radix is from 2 to 36.
#[unsafe(no_mangle)]
extern "C" fn tcc_integer_text(mut magnitude: u64, is_negative: bool, radix: u64, uppercase: bool) -> Text {
    if radix == 10 {
        let mut text = Text::EMPTY;
        push_decimal(&mut text, magnitude, is_negative);
        return text;
    }
    let mut bytes = [b'-'; 65];
    let mut start = bytes.len();
    loop {
        let rest = if radix.is_power_of_two() { magnitude >> radix.trailing_zeros() } else { magnitude / radix };
        let digit = (magnitude - rest * radix) as u8;
        start -= 1;
        bytes[start] = if digit < 10 { b'0' + digit } else { (if uppercase { b'A' } else { b'a' }) + digit - 10 };
        magnitude = rest;
        if magnitude == 0 {
            // SAFETY: the sign and digits are ASCII.
            let digits = unsafe { str::from_utf8_unchecked(&bytes[start - usize::from(is_negative)..]) };
            return Text::classified(digits, true);
        }
    }
}

#[repr(C)]
struct Parsed {
    bits: u64,
    is_valid: bool,
}

impl From<Option<u64>> for Parsed {
    fn from(bits: Option<u64>) -> Self {
        Self { bits: bits.unwrap_or(0), is_valid: bits.is_some() }
    }
}

/// Parses an integer that must fit in `size` bytes.
#[unsafe(no_mangle)]
extern "C" fn tcc_parse_integer(text: Lent<Text>, span: Span, radix: usize, size: usize, is_signed: bool) -> Parsed {
    let (is_negative, digits) = split_sign(text.at(span));
    let greatest = u64::MAX >> (64 - 8 * size);
    let limit = match (is_signed, is_negative) {
        (true, _) => greatest / 2 + u64::from(is_negative),
        (false, true) => 0,
        (false, false) => greatest,
    };
    let magnitude = if radix == 10 { magnitude(digits, 10) } else { magnitude(digits, radix as u32) };
    let magnitude = magnitude.filter(|&magnitude| magnitude <= limit);
    magnitude.map(|magnitude| if is_negative { magnitude.wrapping_neg() } else { magnitude }).into()
}

#[inline]
pub fn split_sign(text: &str) -> (bool, &str) {
    match text.strip_prefix('-') {
        Some(digits) => (true, digits),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    }
}

#[inline(always)]
fn magnitude(digits: &str, radix: u32) -> Option<u64> {
    if digits.is_empty() {
        return None;
    }
    if radix == 10 && digits.len() <= 8 {
        // The reverse of `push_decimal`. A byte that was no digit is now above nine.
        let lanes = (pack(digits.as_bytes()) as u64 ^ 0x3030_3030_3030_3030) << (64 - 8 * digits.len());
        let is_valid = (lanes.wrapping_add(0x7676_7676_7676_7676) | lanes) & 0x8080_8080_8080_8080 == 0;
        let pairs = (lanes.wrapping_mul(1 + (10 << 8)) >> 8) & 0x00FF_00FF_00FF_00FF;
        let halves = (pairs.wrapping_mul(1 + (100 << 16)) >> 16) & 0x0000_FFFF_0000_FFFF;
        return is_valid.then_some(halves.wrapping_mul(1 + (10_000 << 32)) >> 32);
    }
    digits.bytes().try_fold(0u64, |value, byte| {
        value.checked_mul(radix.into())?.checked_add(char::from(byte).to_digit(radix)?.into())
    })
}

/// Gives the bits of a `Double`, or of a `Float` if `is_single`.
#[unsafe(no_mangle)]
extern "C" fn tcc_parse_float(text: Lent<Text>, span: Span, is_single: bool) -> Parsed {
    let text = text.at(span);
    let decimal =
        if is_single { text.parse().map(|value: f32| value.to_bits().into()) } else { text.parse().map(f64::to_bits) };
    decimal.ok().or_else(|| parse_as_c(text, is_single)).into()
}

/// For hexadecimal, and for NaNs with a payload.
fn parse_as_c(text: &str, is_single: bool) -> Option<u64> {
    if !text.starts_with(|first: char| first.is_ascii_graphic()) {
        return None;
    }
    let bytes: Vec<u8> = text.bytes().chain([0]).collect();
    let mut end = ptr::null_mut();
    // SAFETY: the bytes end in a zero, and `end` is left pointing into them.
    unsafe {
        let start = bytes.as_ptr().cast();
        let bits = if is_single {
            libc::strtof(start, &raw mut end).to_bits().into()
        } else {
            libc::strtod(start, &raw mut end).to_bits()
        };
        (*end == 0).then_some(bits)
    }
}

#[unsafe(no_mangle)]
extern "C" fn tcc_append_double(text: &mut Text, value: f64) {
    if value.is_nan() {
        push_nan(text, value.is_sign_negative(), value.to_bits(), f64::MANTISSA_DIGITS);
    } else {
        push_float(
            text,
            zmij::Buffer::new().format(value),
            value == 0.0 || (1e-4..=(1u64 << f64::MANTISSA_DIGITS) as f64).contains(&value.abs()),
        );
    }
}

#[unsafe(no_mangle)]
extern "C" fn tcc_append_float(text: &mut Text, value: f32) {
    if value.is_nan() {
        push_nan(text, value.is_sign_negative(), value.to_bits().into(), f32::MANTISSA_DIGITS);
    } else {
        push_float(
            text,
            zmij::Buffer::new().format(value),
            value == 0.0 || (1e-4..=(1u32 << f32::MANTISSA_DIGITS) as f32).contains(&value.abs()),
        );
    }
}

/// The top bit of the fraction says that a NaN is quiet. Swift keeps the next for itself, and the rest are the payload.
fn push_nan(text: &mut Text, is_negative: bool, bits: u64, mantissa_digits: u32) {
    let quiet = 1 << (mantissa_digits - 2);
    text.push_str(if is_negative { "-" } else { "" });
    text.push_str(if bits & quiet == 0 { "snan" } else { "nan" });
    let payload = bits & (quiet / 2 - 1);
    if payload != 0 {
        text.push_str(&alloc::format!("({payload:#x})"));
    }
}

/// Lays out the shortest digits as Swift does: without an exponent only for a value that `is_moderate`, from 0.0001 to
/// where integers stop being exact. The digits come with an exponent only further out on both sides.
#[inline]
fn push_float(text: &mut Text, shortest: &str, is_moderate: bool) {
    if is_moderate || shortest.ends_with("inf") {
        text.push_classified(shortest, true)
    } else {
        push_exponential(text, shortest)
    }
}

#[inline(never)]
fn push_exponential(text: &mut Text, shortest: &str) {
    let (is_negative, unsigned) = split_sign(shortest);
    let (mantissa, exponent) = unsigned.split_once('e').unwrap_or((unsigned, ""));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let all_digits = [whole, fraction].concat();
    let digits = all_digits.trim_start_matches('0');
    let exponent = exponent.parse().unwrap_or(0) + digits.len() as i32 - fraction.len() as i32 - 1;
    let (first, rest) = digits.trim_end_matches('0').split_at(1);
    let mut exponent_digits = itoa::Buffer::new();
    let parts = [
        if is_negative { "-" } else { "" },
        first,
        if rest.is_empty() { "" } else { "." },
        rest,
        if exponent < 0 { "e-" } else { "e+" },
        if exponent.abs() < 10 { "0" } else { "" },
        exponent_digits.format(exponent.abs()),
    ];
    parts.into_iter().for_each(|part| text.push_classified(part, true));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn doubles_are_laid_out_as_in_swift() {
        for expected in
            "0.0 -0.0 0.0001 9e-05 -1.234e-07 5e-324 9007199254740992.0 9.007199254740994e+15 1e+16 -inf".split(' ')
        {
            let mut text = Text::EMPTY;
            tcc_append_double(&mut text, expected.parse().unwrap());
            assert_eq!(&*text, expected);
        }
    }

    #[test]
    fn integers_have_their_digits() {
        for value in
            (0..63).flat_map(|power| [1i64 << power, 10i64.pow(power % 19)]).chain((0..200_000_000).step_by(9973))
        {
            for near in [value - 1, value, -value] {
                let mut text = Text::EMPTY;
                tcc_append_signed(&mut text, near);
                assert_eq!(&*text, itoa::Buffer::new().format(near));
                assert_eq!(magnitude(split_sign(&text).1, 10), Some(near.unsigned_abs()));
            }
        }
    }

    #[test]
    fn only_digits_are_read() {
        for text in ["1/", ":", "12 ", "é", "1234567a", "\0"] {
            assert_eq!(magnitude(text, 10), None);
        }
    }

    #[test]
    fn a_nan_shows_its_payload() {
        let mut text = Text::EMPTY;
        tcc_append_float(&mut text, f32::from_bits(0xFF98_837F));
        assert_eq!(&*text, "-snan(0x18837f)");
    }
}
