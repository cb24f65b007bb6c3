//! Sets of scalars, and the ones that a pattern can name.

use alloc::{boxed::Box, vec::Vec};

use unicode_properties::{GeneralCategory, UnicodeEmoji, UnicodeGeneralCategory};

pub enum Set {
    Range(char, char),
    /// A bit for each general category.
    Categories(u32),
    Test(fn(char) -> bool),
    Not(Box<Set>),
    /// With the other cases of its members.
    Folded(Box<Set>),
    Union(Vec<Set>),
    Intersection(Box<[Set; 2]>),
}

/// The general categories, in the order of the standard.
const CATEGORIES: &str = "LuLlLtLmLoMnMcMeNdNlNoPcPdPsPePiPfPoSmScSkSoZsZlZpCcCfCsCoCn";

impl Set {
    pub fn of(scalar: char) -> Self {
        Self::Range(scalar, scalar)
    }

    pub fn negated_if(self, is_negated: bool) -> Self {
        if is_negated { Self::Not(Box::new(self)) } else { self }
    }

    /// What `\p{name}` and `[:name:]` stand for. Case, spaces and underscores mean nothing in a name.
    pub fn named(name: &str) -> Option<Self> {
        let name: Vec<u8> = name.bytes().filter(u8::is_ascii_graphic).filter(|byte| !b"_-".contains(byte)).collect();
        let name = name.to_ascii_lowercase();
        let abbreviation: &[u8] = match &*name {
            b"alpha" | b"alphabetic" => return Some(Self::Test(char::is_alphabetic)),
            b"alnum" => return Some(Self::Test(|scalar| scalar.is_alphabetic() || is_digit(scalar))),
            b"upper" | b"uppercase" => return Some(Self::Test(char::is_uppercase)),
            b"lower" | b"lowercase" => return Some(Self::Test(char::is_lowercase)),
            b"space" | b"whitespace" => return Some(Self::Test(char::is_whitespace)),
            b"blank" => return Some(Self::Test(is_blank)),
            b"emoji" => return Some(Self::Test(UnicodeEmoji::is_emoji_char)),
            b"ascii" => return Some(Self::Range('\0', '\x7F')),
            b"letter" => b"l",
            b"uppercaseletter" => b"lu",
            b"lowercaseletter" => b"ll",
            b"mark" => b"m",
            b"number" => b"n",
            b"digit" => b"nd",
            b"punct" | b"punctuation" => b"p",
            b"symbol" => b"s",
            b"cntrl" => b"cc",
            [] => return None,
            other => other,
        };
        let fits = |category: &[u8]| category.to_ascii_lowercase().starts_with(abbreviation);
        let categories = CATEGORIES.as_bytes().chunks(2).enumerate();
        let bits = categories.map(|(bit, category)| u32::from(fits(category)) << bit).sum();
        (bits != 0).then_some(Self::Categories(bits))
    }

    /// What a backslash and this letter stand for.
    pub fn escaped(letter: char) -> Option<Self> {
        let test = match letter.to_ascii_lowercase() {
            'd' => is_digit,
            'w' => is_word,
            's' => char::is_whitespace,
            'h' => is_blank,
            'v' => ends_line,
            _ => return None,
        };
        Some(Self::Test(test).negated_if(letter.is_ascii_uppercase()))
    }

    fn contains(&self, scalar: char) -> bool {
        match self {
            Self::Range(first, last) => (first..=last).contains(&&scalar),
            Self::Categories(bits) => bits >> scalar.general_category() as u32 & 1 != 0,
            Self::Test(test) => test(scalar),
            Self::Not(set) => !set.contains(scalar),
            Self::Folded(set) => [scalar, fold(scalar), upper(scalar)].into_iter().any(|form| set.contains(form)),
            Self::Union(sets) => sets.iter().any(|set| set.contains(scalar)),
            Self::Intersection(sets) => sets.iter().all(|set| set.contains(scalar)),
        }
    }
}

/// A set with its ASCII members worked out beforehand.
pub struct Class {
    ascii: u128,
    set: Set,
}

impl Class {
    pub fn new(set: Set) -> Self {
        let ascii = match set {
            Set::Range(first, last) if first == last => 1u128.checked_shl(first.into()).unwrap_or(0),
            _ => (0..128).filter(|&byte| set.contains(char::from(byte))).map(|byte| 1 << byte).sum(),
        };
        Self { ascii, set }
    }

    /// The size of the scalar at the offset, if there is one and it is a member.
    #[inline]
    pub fn match_len(&self, text: &str, offset: usize) -> Option<usize> {
        match *text.as_bytes().get(offset)? {
            byte @ ..0x80 => (self.ascii >> byte & 1 != 0).then_some(1),
            _ => text[offset..].chars().next().filter(|&scalar| self.set.contains(scalar)).map(char::len_utf8),
        }
    }
}

fn upper(scalar: char) -> char {
    let mut mapped = scalar.to_uppercase();
    if mapped.len() == 1 { mapped.next().unwrap_or(scalar) } else { scalar }
}

/// The form that all cases of a scalar share.
pub fn fold(scalar: char) -> char {
    let mut mapped = upper(scalar).to_lowercase();
    if mapped.len() == 1 { mapped.next().unwrap_or(scalar) } else { scalar }
}

pub fn ends_line(scalar: char) -> bool {
    matches!(scalar, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn is_digit(scalar: char) -> bool {
    scalar.is_ascii_digit() || !scalar.is_ascii() && scalar.general_category() == GeneralCategory::DecimalNumber
}

fn is_blank(scalar: char) -> bool {
    scalar.is_whitespace() && !ends_line(scalar)
}

pub fn is_word(scalar: char) -> bool {
    use GeneralCategory::{ConnectorPunctuation, DecimalNumber, EnclosingMark, NonspacingMark, SpacingMark};
    if scalar.is_ascii() {
        return scalar.is_ascii_alphanumeric() || scalar == '_';
    }
    let category = scalar.general_category();
    scalar.is_alphabetic()
        || matches!(category, NonspacingMark | SpacingMark | EnclosingMark | DecimalNumber | ConnectorPunctuation)
        || matches!(scalar, '\u{200C}' | '\u{200D}')
}

/// Whether the scalar belongs to the one before it, where the edges of words are concerned.
pub fn is_attached(scalar: char) -> bool {
    use GeneralCategory::{EnclosingMark, Format, NonspacingMark};
    !scalar.is_ascii() && matches!(scalar.general_category(), NonspacingMark | EnclosingMark | Format)
}
