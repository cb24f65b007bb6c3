//! Order and hashing under canonical equivalence: both go by the scalars of the composed normal form, NFC.

use alloc::borrow::Cow;
use core::cmp::Ordering;
use core::hash::{BuildHasher, Hasher};

use foldhash::quality::FixedState;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use super::graphemes::stands_alone;
use super::{Lent, Span, Text};

/// Longer texts are normalized lazily, so that a comparison takes time for their common part alone.
const LONGEST_CHECKED_WHOLE: usize = 64;

#[unsafe(no_mangle)]
extern "C" fn tcc_string_equal(left: Lent<Text>, right: Lent<Text>) -> bool {
    if left.is_plain() && right.is_plain() { **left == **right } else { compare(&left, &right).is_eq() }
}

#[unsafe(no_mangle)]
extern "C" fn tcc_string_compare(left: Lent<Text>, left_span: Span, right: Lent<Text>, right_span: Span) -> isize {
    let order = if left.is_plain() && right.is_plain() { str::cmp } else { compare };
    order(left.at(left_span), right.at(right_span)) as isize
}

pub fn compare(left: &str, right: &str) -> Ordering {
    let common = left.bytes().zip(right.bytes()).take_while(|(left, right)| left == right).count();
    if common == left.len() && common == right.len() {
        return Ordering::Equal;
    }
    // Where the texts part, the scalars usually decide, as nothing near combines with them.
    let is_settled = |text: &str| text[text.floor_char_boundary(common)..].chars().take(2).all(stands_alone);
    if is_settled(left) && is_settled(right) {
        return left.as_bytes().get(common).cmp(&right.as_bytes().get(common));
    }
    // Nothing combines with what is before an ASCII byte.
    let restart = left.as_bytes()[..common].iter().rposition(u8::is_ascii).unwrap_or(0);
    let (left, right) = (&left[restart..], &right[restart..]);
    if [left, right].into_iter().all(|text| text.len() <= LONGEST_CHECKED_WHOLE && is_surely_composed(text)) {
        return left.cmp(right);
    }
    left.nfc().cmp(right.nfc())
}

fn is_surely_composed(text: &str) -> bool {
    text.chars().all(stands_alone) || is_nfc_quick(text.chars()) == IsNormalized::Yes
}

#[repr(C)]
struct HashKey(u64, u64);

/// Two words that equal strings share. Those of a small plain string are its own, which the library takes directly.
#[unsafe(no_mangle)]
extern "C" fn tcc_string_hash_key(text: Lent<Text>, span: Span, seed: u64) -> HashKey {
    let part = text.at(span);
    let composed = if text.is_plain() || is_surely_composed(part) { Cow::Borrowed(part) } else { part.nfc().collect() };
    if Text::fits_small(&composed) {
        let (low, high) = Text::new(&composed).into_words();
        return HashKey(low, high);
    }
    let mut hasher = FixedState::with_seed(seed).build_hasher();
    hasher.write(composed.as_bytes());
    HashKey(hasher.finish(), composed.len() as u64)
}
