//! Finding one string in another, and what is built on that: splitting and replacing.

use core::ops::Range;

use memchr::memmem;

use super::case::fold;
use super::compare::compare;
use super::graphemes::{characters, first_len, last_len, stands_alone};
use super::index::{Bounds, Characters};
use super::{Lent, Span, Text};
use crate::array::{Array, Prototype};

bitflags::bitflags! {
    /// The values are those of `String.CompareOptions`.
    #[derive(Clone, Copy)]
    #[repr(transparent)]
    struct Options: usize {
        const CASE_INSENSITIVE = 1;
        const LITERAL = 2;
        const BACKWARDS = 4;
        const ANCHORED = 8;
        const DIACRITIC_INSENSITIVE = 128;
        /// Some characters count as several: see `parts`.
        const SPLIT_SEQUENCES = 1 << 32;
    }
}

impl Options {
    fn is_exact(self) -> bool {
        !self.intersects(Self::CASE_INSENSITIVE | Self::DIACRITIC_INSENSITIVE)
    }

    fn fold(self, text: &str) -> Text {
        fold(text, self.contains(Self::CASE_INSENSITIVE), self.contains(Self::DIACRITIC_INSENSITIVE))
    }
}

/// The layout of `Substring`.
#[repr(C)]
struct Substring {
    base: Text,
    bounds: Bounds,
}

/// Matches whole characters, by canonical equivalence unless the options say otherwise.
struct Pattern {
    /// Folded, if the options ask for that.
    needle: Text,
    options: Options,
    /// Whether a match is just the same bytes.
    is_bytewise: bool,
}

impl Pattern {
    fn new(haystack: &Text, needle: &Text, options: Options) -> Self {
        Self::with(needle, options, || haystack.is_plain() && needle.is_plain())
    }

    /// For a search that goes through all of the text, and so can afford to look at all of it first.
    fn for_all(haystack: &Text, part: &str, needle: &Text, options: Options) -> Self {
        let is_simple = |owner: &Text, text: &str| owner.is_plain() || text.chars().all(stands_alone);
        Self::with(needle, options, || is_simple(needle, needle) && is_simple(haystack, part))
    }

    fn with(needle: &Text, options: Options, are_scalars_characters: impl Fn() -> bool) -> Self {
        let is_bytewise = options.is_exact() && (options.contains(Options::LITERAL) || are_scalars_characters());
        Self { needle: if options.is_exact() { needle.clone() } else { options.fold(needle) }, options, is_bytewise }
    }

    fn find(&self, text: &str) -> Option<Range<usize>> {
        let is_backwards = self.options.contains(Options::BACKWARDS);
        let is_anchored = self.options.contains(Options::ANCHORED);
        if self.is_bytewise {
            let (haystack, needle) = (text.as_bytes(), self.needle.as_bytes());
            let start = match (is_anchored, is_backwards) {
                (true, false) => haystack.starts_with(needle).then_some(0),
                (true, true) => haystack.strip_suffix(needle).map(<[u8]>::len),
                (false, false) => memmem::find(haystack, needle),
                (false, true) => memmem::rfind(haystack, needle),
            }?;
            return Some(start..start + needle.len());
        }
        let mut rest = text;
        loop {
            if !is_anchored && !is_backwards {
                rest = self.skip_mismatches(rest);
            }
            if let Some(len) = self.match_len(rest) {
                let start = if is_backwards { rest.len() - len } else { text.len() - rest.len() };
                return Some(start..start + len);
            }
            if is_anchored {
                return None;
            }
            self.take(&mut rest)?;
        }
    }

    /// Passes over characters of one scalar that are surely not the needle's first.
    fn skip_mismatches<'t>(&self, text: &'t str) -> &'t str {
        let mut wanted = self.needle.chars();
        let first = wanted.next().filter(|&first| stands_alone(first) && wanted.next().is_none_or(stands_alone));
        let Some(first) = first.filter(|_| self.options.is_exact()) else { return text };
        let stop = text.find(|scalar| scalar == first || !stands_alone(scalar)).unwrap_or(text.len());
        // The scalar before the stop may be part of the same character.
        &text[text.floor_char_boundary(stop.saturating_sub(1))..]
    }

    /// The size of a match at the end of the text that the search starts from.
    fn match_len(&self, text: &str) -> Option<usize> {
        let (mut rest, mut needle) = (text, &*self.needle);
        while !needle.is_empty() {
            let found = self.take(&mut rest)?;
            if self.options.is_exact() {
                let wanted = self.take(&mut needle)?;
                (wanted == found || (wanted.len() > 1 || found.len() > 1) && compare(wanted, found).is_eq())
                    .then_some(())?;
            } else {
                // One character may fold to several.
                let folded = self.options.fold(found);
                let is_backwards = self.options.contains(Options::BACKWARDS);
                needle = if is_backwards { needle.strip_suffix(&*folded) } else { needle.strip_prefix(&*folded) }?;
            }
        }
        Some(text.len() - rest.len())
    }

    /// Takes a character off the end that the search starts from.
    fn take<'t>(&self, text: &mut &'t str) -> Option<&'t str> {
        let splits = self.options.contains(Options::SPLIT_SEQUENCES);
        let taken;
        if text.is_empty() {
            return None;
        } else if self.options.contains(Options::BACKWARDS) {
            let last = &text[text.len() - last_len(text)..];
            let len = if splits && last.len() > 1 { parts(last).next_back()?.len() } else { last.len() };
            (*text, taken) = text.split_at(text.len() - len);
        } else {
            let first = &text[..first_len(text)];
            let len = if splits && first.len() > 1 { parts(first).next()?.len() } else { first.len() };
            (taken, *text) = text.split_at(len);
        }
        Some(taken)
    }

    /// The matches from left to right, which do not overlap. The needle must not be empty.
    fn matches(&self, text: &str) -> impl Iterator<Item = Range<usize>> {
        let mut from = 0;
        core::iter::from_fn(move || {
            let found = self.find(&text[from..])?;
            let start = from + found.start;
            from += found.end;
            Some(start..from)
        })
    }
}

/// What most of Foundation sees in a character: CR, LF, joiners and the halves of flags are apart from the rest.
fn parts(character: &str) -> impl DoubleEndedIterator<Item = &str> {
    let is_apart = |scalar| matches!(scalar, '\r' | '\n' | '\u{200D}' | '\u{1F1E6}'..='\u{1F1FF}');
    let pieces =
        character.split_inclusive(is_apart).map(move |piece| piece.split_at(piece.trim_end_matches(is_apart).len()));
    pieces.flat_map(<[_; 2]>::from).filter(|part| !part.is_empty())
}

#[unsafe(no_mangle)]
extern "C" fn tcc_string_find(text: Lent<Text>, span: Span, needle: Lent<Text>, options: Options) -> Span {
    let found = Pattern::new(&text, &needle, options).find(text.at(span));
    found.map_or(Span::NONE, |range| text.aligned(span).within(range))
}

/// Apart from the general search, so that the commonest uses link no more than they need.
#[unsafe(no_mangle)]
extern "C" fn tcc_string_has_affix(text: Lent<Text>, span: Span, affix: Lent<Text>, is_suffix: bool) -> bool {
    let part = text.at(span);
    if text.is_plain() && affix.is_plain() {
        return if is_suffix { part.ends_with(&**affix) } else { part.starts_with(&**affix) };
    }
    let options = if is_suffix { Options::BACKWARDS } else { Options::empty() };
    Pattern::new(&text, &affix, options).match_len(part).is_some()
}

/// An empty separator lies between all characters, and at both ends.
#[unsafe(no_mangle)]
extern "C" fn tcc_string_split(
    text: Lent<Text>,
    bounds: Bounds,
    separator: Lent<Text>,
    max_splits: usize,
    omits_empty: bool,
    empty: Prototype<Substring>,
) -> Array<Substring> {
    let whole = Characters::new(&text, bounds);
    let part = whole.text();
    match *separator.as_bytes() {
        [] => split(&whole, boundaries(part), empty.with_capacity(4), max_splits, omits_empty),
        [byte] if text.is_plain() => {
            let count = part.bytes().filter(|&other| other == byte).count();
            let separators = part.bytes().enumerate().filter(|&(_, other)| other == byte).map(|(at, _)| at..at + 1);
            split(&whole, separators, empty.with_capacity(count.min(max_splits) + 1), max_splits, omits_empty)
        }
        _ => {
            let pattern = Pattern::for_all(&text, part, &separator, Options::empty());
            split(&whole, pattern.matches(part), empty.with_capacity(4), max_splits, omits_empty)
        }
    }
}

fn boundaries(text: &str) -> impl Iterator<Item = Range<usize>> {
    [""].into_iter().chain(characters(text)).scan(0, |end, character| {
        *end += character.len();
        Some(*end..*end)
    })
}

fn split(
    whole: &Characters,
    separators: impl Iterator<Item = Range<usize>>,
    mut pieces: Array<Substring>,
    max_splits: usize,
    omits_empty: bool,
) -> Array<Substring> {
    let add = |pieces: &mut Array<Substring>, range: Range<usize>| {
        if !(omits_empty && range.is_empty()) {
            pieces.push(Substring { base: whole.base.clone(), bounds: whole.bounds_of(range) });
        }
    };
    let mut start = 0;
    for separator in separators {
        if pieces.len() == max_splits {
            break;
        }
        add(&mut pieces, start..separator.start);
        start = separator.end;
    }
    add(&mut pieces, start..whole.text().len());
    pieces
}

#[unsafe(no_mangle)]
extern "C" fn tcc_string_components(text: Lent<Text>, separator: Lent<Text>, empty: Prototype<Text>) -> Array<Text> {
    let mut pieces = empty.with_capacity(4);
    let mut start = 0;
    if !separator.is_empty() {
        for found in Pattern::for_all(&text, &text, &separator, Options::empty()).matches(&text) {
            pieces.push(text.slice(Span { start, end: found.start }));
            start = found.end;
        }
    }
    pieces.push(text.slice(Span { start, end: text.len() }));
    pieces
}

/// An empty target is found between all characters, and at both ends.
#[unsafe(no_mangle)]
extern "C" fn tcc_string_replacing(
    text: Lent<Text>,
    target: Lent<Text>,
    replacement: Lent<Text>,
    options: Options,
    limit: usize,
) -> Text {
    let pattern = Pattern::for_all(&text, &text, &target, options);
    let matches: &mut dyn Iterator<Item = Range<usize>> = if target.is_empty() {
        &mut boundaries(&text)
    } else if options.contains(Options::ANCHORED) {
        &mut pattern.find(&text).into_iter()
    } else if options.contains(Options::BACKWARDS) {
        let from_the_end = core::iter::successors(pattern.find(&text), |later| pattern.find(&text[..later.start]));
        &mut from_the_end.collect::<alloc::vec::Vec<_>>().into_iter().rev()
    } else {
        &mut pattern.matches(&text)
    };
    let mut result = Text::EMPTY;
    let mut start = 0;
    for found in matches.take(limit) {
        result.push_classified(&text[start..found.start], text.is_plain());
        result.append(&replacement);
        start = found.end;
    }
    result.push_classified(&text[start..], text.is_plain());
    result
}
