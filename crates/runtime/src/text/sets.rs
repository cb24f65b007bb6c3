//! Foundation's `CharacterSet`.

use alloc::vec::Vec;

use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

use super::{Lent, Span, Text};
use crate::array::{Array, Prototype};

/// Whole general categories, corrected by a list. The form is closed under complement, union and intersection.
#[repr(C)]
struct CharacterSet {
    categories: usize,
    /// Sorted.
    exceptions: Array<u32>,
}

impl CharacterSet {
    fn contains(&self, scalar: char) -> bool {
        in_categories(self.categories, scalar) != self.exceptions.binary_search(&scalar.into()).is_ok()
    }

    fn new(categories: usize, exceptions: impl Iterator<Item = char>) -> Self {
        let mut exceptions: Vec<u32> = exceptions.map(u32::from).collect();
        exceptions.sort_unstable();
        exceptions.dedup();
        Self { categories, exceptions: Array::from_slice(&exceptions) }
    }
}

fn in_categories(categories: usize, scalar: char) -> bool {
    let category = match scalar {
        _ if categories == 0 => return false,
        'a'..='z' => GeneralCategory::LowercaseLetter,
        'A'..='Z' => GeneralCategory::UppercaseLetter,
        '0'..='9' => GeneralCategory::DecimalNumber,
        ' ' => GeneralCategory::SpaceSeparator,
        _ => scalar.general_category(),
    };
    categories >> category as usize & 1 != 0
}

#[unsafe(no_mangle)]
extern "C" fn tcc_set_contains(set: Lent<CharacterSet>, scalar: char) -> bool {
    set.contains(scalar)
}

#[unsafe(no_mangle)]
extern "C" fn tcc_set_of(text: Lent<Text>) -> CharacterSet {
    CharacterSet::new(0, text.chars())
}

/// Bit `2 * a + b` of the table says whether the result has a scalar, given whether the operands do.
#[unsafe(no_mangle)]
extern "C" fn tcc_set_combine(left: Lent<CharacterSet>, right: Lent<CharacterSet>, table: usize) -> CharacterSet {
    let combine = |left: usize, right: usize| table >> (2 * left + right) & 1;
    let bits = 0..=GeneralCategory::Unassigned as usize;
    let categories = bits.map(|bit| combine(left.categories >> bit & 1, right.categories >> bit & 1) << bit).sum();
    let candidates = left.exceptions.iter().chain(right.exceptions.iter()).filter_map(|&code| char::from_u32(code));
    let is_exception = |&scalar: &char| {
        combine(left.contains(scalar).into(), right.contains(scalar).into()) != in_categories(categories, scalar).into()
    };
    CharacterSet::new(categories, candidates.filter(is_exception))
}

#[unsafe(no_mangle)]
extern "C" fn tcc_string_trimmed(text: Lent<Text>, span: Span, set: Lent<CharacterSet>) -> Text {
    Text::new(text.at(span).trim_matches(|scalar| set.contains(scalar)))
}

#[unsafe(no_mangle)]
extern "C" fn tcc_string_components_by_set(
    text: Lent<Text>,
    set: Lent<CharacterSet>,
    empty: Prototype<Text>,
) -> Array<Text> {
    empty.collect(text.split(|scalar| set.contains(scalar)).map(Text::new))
}
