//! `BigInt`. Values live in counted buffers, and are copied to dashu's form for an operation and back.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt::Write;

use dashu_int::ops::{BitTest, Gcd, SquareRoot, UnsignedAbs};
use dashu_int::{IBig, Sign, UBig};

use crate::array::Array;
use crate::text::{Lent, Text, split_sign};

/// A value that fits in `small` is always there, and has no buffer. Otherwise `small` is the sign, 1 or -1.
#[repr(C)]
struct BigInt {
    small: i64,
    magnitude: Array<u64>,
}

impl BigInt {
    fn as_small(&self) -> Option<i64> {
        self.magnitude.if_present().is_none().then_some(self.small)
    }

    /// In two's complement, with the sign bit.
    fn bit_width(&self) -> usize {
        if self.small < 0 { !self.value() } else { self.value() }.unsigned_abs().bit_len() + 1
    }

    fn value(&self) -> IBig {
        match self.magnitude.if_present() {
            None => self.small.into(),
            Some(words) => IBig::from_sign_words(if self.small < 0 { Sign::Negative } else { Sign::Positive }, words),
        }
    }
}

impl From<i64> for BigInt {
    fn from(small: i64) -> Self {
        Self { small, magnitude: Array::ABSENT }
    }
}

impl From<IBig> for BigInt {
    fn from(value: IBig) -> Self {
        i64::try_from(&value).map(Self::from).unwrap_or_else(|_| {
            let (sign, words) = value.as_sign_words();
            Self { small: if sign == Sign::Negative { -1 } else { 1 }, magnitude: Array::from_slice(words) }
        })
    }
}

/// Defines an operation by its form on machine integers, which may decline, and its operator.
macro_rules! binary_operations {
    ($($name:ident: $small:expr, $operator:tt;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name(left: Lent<BigInt>, right: Lent<BigInt>) -> BigInt {
            let small = left.as_small().zip(right.as_small()).and_then(|(left, right)| $small(left, right));
            small.map_or_else(|| (left.value() $operator right.value()).into(), BigInt::from)
        }
    )*};
}

// The library has checked that a divisor is not zero.
binary_operations! {
    tcc_bigint_add: i64::checked_add, +;
    tcc_bigint_subtract: i64::checked_sub, -;
    tcc_bigint_multiply: i64::checked_mul, *;
    tcc_bigint_divide: i64::checked_div, /;
    tcc_bigint_remainder: i64::checked_rem, %;
    tcc_bigint_and: |left: i64, right| Some(left & right), &;
    tcc_bigint_or: |left: i64, right| Some(left | right), |;
    tcc_bigint_xor: |left: i64, right| Some(left ^ right), ^;
}

#[unsafe(no_mangle)]
extern "C" fn tcc_bigint_compare(left: Lent<BigInt>, right: Lent<BigInt>) -> isize {
    let order = match (left.magnitude.if_present(), right.magnitude.if_present()) {
        (None, None) => left.small.cmp(&right.small),
        (Some(_), None) => left.small.cmp(&0),
        (None, Some(_)) => 0.cmp(&right.small),
        (Some(left_words), Some(right_words)) => {
            let by_size = left_words.len().cmp(&right_words.len());
            let by_magnitude = by_size.then_with(|| left_words.iter().rev().cmp(right_words.iter().rev()));
            left.small.cmp(&right.small).then(if left.small < 0 {
                Ordering::reverse(by_magnitude)
            } else {
                by_magnitude
            })
        }
    };
    order as isize
}

/// To the left; a negative amount goes right, and rounds down.
#[unsafe(no_mangle)]
extern "C" fn tcc_bigint_shift(value: Lent<BigInt>, amount: isize) -> BigInt {
    let value = value.value();
    if amount < 0 { value >> amount.unsigned_abs() } else { value << amount.unsigned_abs() }.into()
}

#[unsafe(no_mangle)]
extern "C" fn tcc_bigint_power(base: Lent<BigInt>, exponent: usize) -> BigInt {
    base.value().pow(exponent).into()
}

/// Of the magnitude, rounded down.
#[unsafe(no_mangle)]
extern "C" fn tcc_bigint_square_root(value: Lent<BigInt>) -> BigInt {
    IBig::from(value.value().unsigned_abs().sqrt()).into()
}

#[unsafe(no_mangle)]
extern "C" fn tcc_bigint_gcd(left: Lent<BigInt>, right: Lent<BigInt>) -> BigInt {
    if left.small == 0 && right.small == 0 { 0.into() } else { IBig::from(left.value().gcd(right.value())).into() }
}

#[unsafe(no_mangle)]
extern "C" fn tcc_bigint_bit_width(value: Lent<BigInt>) -> usize {
    value.bit_width()
}

#[unsafe(no_mangle)]
extern "C" fn tcc_bigint_trailing_zeros(value: Lent<BigInt>) -> usize {
    value.value().trailing_zeros().unwrap_or(1)
}

/// In two's complement, lowest first.
#[unsafe(no_mangle)]
extern "C" fn tcc_bigint_words(value: Lent<BigInt>) -> Array<u64> {
    if let Some(small) = value.as_small() {
        return Array::from_slice(&[small as u64]);
    }
    let count = value.bit_width().div_ceil(64);
    let pattern = (value.value() & ((IBig::ONE << (64 * count)) - IBig::ONE)).unsigned_abs();
    let mut words = Array::from_slice(pattern.as_words());
    (words.len()..count).for_each(|_| words.push(0));
    words
}

#[unsafe(no_mangle)]
extern "C" fn tcc_bigint_from_words(words: Lent<Array<u64>>, is_signed: bool) -> BigInt {
    let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    if is_signed { IBig::from_le_bytes(&bytes) } else { UBig::from_le_bytes(&bytes).into() }.into()
}

/// The value must be finite and whole.
#[unsafe(no_mangle)]
extern "C" fn tcc_bigint_from_double(value: f64) -> BigInt {
    IBig::try_from(value).unwrap_or_default().into()
}

#[unsafe(no_mangle)]
extern "C" fn tcc_bigint_text(value: Lent<BigInt>, radix: usize) -> Text {
    let mut text = Text::EMPTY;
    // Writing to a `Text` never fails.
    _ = write!(text, "{}", value.value().in_radix(radix as u8));
    text
}

/// Tells whether the text was a sign and digits.
#[unsafe(no_mangle)]
extern "C" fn tcc_bigint_parse(result: &mut BigInt, text: Lent<Text>, radix: usize) -> bool {
    let (is_negative, digits) = split_sign(&text);
    let magnitude = UBig::from_str_radix(digits, radix as u32)
        .ok()
        .filter(|_| digits.bytes().all(|byte| byte.is_ascii_alphanumeric()));
    magnitude.map(|magnitude| *result = IBig::from_parts(is_negative.into(), magnitude).into()).is_some()
}
