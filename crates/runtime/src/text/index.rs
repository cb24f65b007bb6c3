//! `String.Index`, and stepping it through characters, scalars and UTF-16 units.
//!
//! A program may use an index with a string that it was not made for, so what an index says of itself is checked before
//! the text is cut by it.

use core::ops::Range;

use super::graphemes::{characters, first_len, floor_boundary, last_len};
use super::{Lent, Span, Text};

/// Laid out as the library's Index.swift says.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Index(usize);

impl Index {
    const AT_SCALAR: usize = 1;
    const AT_CHARACTER: usize = 2;
    const IN_UTF8: usize = 4;
    const SIZE_BITS: usize = 63 << 8;
    const TRAILING_SURROGATE: usize = 1 << 14;
    const NONE: Self = Self(usize::MAX);

    fn at_scalar(offset: usize) -> Self {
        Self(offset << 16 | Self::IN_UTF8 | Self::AT_SCALAR)
    }

    fn offset(self) -> usize {
        self.0 >> 16
    }

    fn has(self, bits: usize) -> bool {
        self.0 & bits != 0
    }

    /// A size that does not fit is left unknown.
    fn with_size(self, size: usize) -> Self {
        Self(self.0 & !Self::SIZE_BITS | if size < 64 { size << 8 } else { 0 })
    }

    /// The character that starts here, in a text that has been cut at the end of the view.
    #[inline]
    fn character(self, text: &str) -> &str {
        let size = (self.0 & Self::SIZE_BITS) >> 8;
        text.get(self.offset()..self.offset() + size).filter(|known| !known.is_empty()).unwrap_or_else(|| {
            let rest = &text[text.floor_char_boundary(self.offset())..];
            &rest[..first_len(rest)]
        })
    }
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Bounds {
    start: Index,
    end: Index,
}

/// A string or substring, as a collection.
pub struct Characters<'a> {
    pub base: &'a Text,
    bounds: Bounds,
    span: Span,
}

impl<'a> Characters<'a> {
    #[inline]
    pub fn new(base: &'a Text, bounds: Bounds) -> Self {
        Self { base, bounds, span: base.aligned(Span { start: bounds.start.offset(), end: bounds.end.offset() }) }
    }

    #[inline]
    pub fn text(&self) -> &'a str {
        self.base.at(self.span)
    }

    /// The bounds of a range of whole characters, whose offsets count from the start of this view.
    #[inline]
    pub fn bounds_of(&self, range: Range<usize>) -> Bounds {
        let Span { start, end } = self.span.within(range);
        let reached = |offset| if offset == self.span.start { self.bounds.start } else { self.measured(offset) };
        Bounds { start: reached(start), end: if end == self.span.end { self.bounds.end } else { reached(end) } }
    }

    /// The view's characters are known to be those of its base only if it starts at one.
    #[inline]
    fn alignment(&self) -> usize {
        Index::IN_UTF8 | Index::AT_SCALAR | self.bounds.start.0 & Index::AT_CHARACTER
    }

    #[inline]
    fn unmeasured(&self, offset: usize) -> Index {
        Index(offset << 16 | self.alignment())
    }

    /// The index of the character that starts at the offset.
    #[inline]
    fn measured(&self, offset: usize) -> Index {
        let rest = Span { start: offset, end: self.span.end };
        let size = if self.base.is_plain() { rest.len().min(1) } else { first_len(self.base.at(rest)) };
        self.unmeasured(offset).with_size(size)
    }

    /// The start of the character that the index is in.
    #[inline]
    fn rounded_down(&self, index: Index) -> Index {
        let offset = self.base.floor_char_boundary(index.offset()).clamp(self.span.start, self.span.end);
        if offset == index.offset() && index.has(Index::AT_CHARACTER) {
            return index;
        }
        let start = self.span.start + floor_boundary(self.text(), offset - self.span.start);
        match (start == offset, start == index.offset() && !index.has(Index::TRAILING_SURROGATE)) {
            (_, true) => Index(index.0 | self.alignment()),
            (true, _) => self.unmeasured(start),
            _ => self.measured(start),
        }
    }

    fn step(&self, from: Index, distance: isize) -> Option<Index> {
        let mut index = self.rounded_down(from);
        let text = &self.base[..self.span.end];
        for _ in 0..distance {
            let size = index.character(text).len();
            index = (size > 0).then(|| self.measured(index.offset() + size))?;
        }
        for _ in distance..0 {
            let size = last_len(&text[self.span.start..index.offset()]);
            index = (size > 0).then(|| self.unmeasured(index.offset() - size).with_size(size))?;
        }
        Some(index)
    }
}

#[unsafe(no_mangle)]
extern "C" fn tcc_character_at(text: Lent<Text>, index: Index, end: usize) -> Text {
    match index.character(&text[..text.floor_char_boundary(end)]) {
        character if character.len() == 1 && character != "\r" => Text::from_plain_byte(character.as_bytes()[0]),
        character => Text::classified(character, false),
    }
}

#[unsafe(no_mangle)]
extern "C" fn tcc_character_step(text: Lent<Text>, bounds: Bounds, from: Index, distance: isize) -> Index {
    Characters::new(&text, bounds).step(from, distance).unwrap_or(Index::NONE)
}

#[unsafe(no_mangle)]
extern "C" fn tcc_character_index(text: Lent<Text>, bounds: Bounds, offset: usize) -> Index {
    Characters::new(&text, bounds).measured(offset)
}

/// The indices are in order.
#[unsafe(no_mangle)]
extern "C" fn tcc_character_count(text: Lent<Text>, bounds: Bounds, from: Index, to: Index) -> usize {
    let view = Characters::new(&text, bounds);
    let [start, end] = [from, to].map(|index| view.rounded_down(index).offset());
    characters(&text[start.min(end)..end]).count()
}

/// The start of a substring that has been changed, which may have known the size of the character that was there.
#[unsafe(no_mangle)]
extern "C" fn tcc_remeasured_start(text: Lent<Text>, bounds: Bounds) -> Index {
    let view = Characters::new(&text, bounds);
    match bounds.start {
        start if start.offset() > bounds.end.offset() => bounds.end,
        start if start.has(Index::SIZE_BITS) => start.with_size(first_len(view.text())),
        start => start,
    }
}

/// The start of the scalar that the index is in.
#[unsafe(no_mangle)]
extern "C" fn tcc_scalar_index(text: Lent<Text>, index: Index) -> Index {
    let offset = text.floor_char_boundary(index.offset());
    let is_aligned = offset == index.offset() && !index.has(Index::TRAILING_SURROGATE);
    if is_aligned { Index(index.0 | Index::AT_SCALAR) } else { Index::at_scalar(offset) }
}

#[unsafe(no_mangle)]
extern "C" fn tcc_scalar_step(text: Lent<Text>, span: Span, from: Index, distance: isize) -> Index {
    let from = from.offset();
    let offset = if distance > 0 {
        let ahead = text.aligned(Span { start: from, end: span.end });
        let mut scalars = text.at(ahead).chars();
        scalars.nth(distance as usize - 1).map(|_| ahead.end - scalars.as_str().len())
    } else {
        let behind = text.aligned(Span { start: span.start, end: from });
        let mut scalars = text.at(behind).chars();
        scalars.nth_back(distance.unsigned_abs() - 1).map(|_| behind.start + scalars.as_str().len())
    };
    offset.map_or(Index::NONE, Index::at_scalar)
}

/// Further than this, UTF-16 units are counted in bulk and from a landmark.
const BLOCK: usize = 64;

/// How many UTF-16 units the scalars that start among these bytes take.
fn utf16_len(bytes: &[u8]) -> usize {
    // Sums that fit in a byte let the loop be vectorized.
    let units = |&byte: &u8| u8::from(byte as i8 >= -0x40) + u8::from(byte >= 0xF0);
    bytes.chunks(96).map(|chunk| usize::from(chunk.iter().map(units).fold(0, u8::wrapping_add))).sum()
}

/// The indices are in order.
#[unsafe(no_mangle)]
extern "C" fn tcc_utf16_count(text: Lent<Text>, from: Index, to: Index) -> usize {
    let Span { start, end } = text.aligned(Span { start: from.offset(), end: to.offset() });
    let whole =
        if start == 0 && end > BLOCK { units_before(&text, end) } else { utf16_len(&text.as_bytes()[start..end]) };
    let [before, after] = [from, to].map(|index| usize::from(index.has(Index::TRAILING_SURROGATE)));
    (whole + after).saturating_sub(before)
}

#[unsafe(no_mangle)]
extern "C" fn tcc_utf16_step(text: Lent<Text>, from: Index, distance: isize) -> Index {
    if distance == 0 {
        return if from.has(Index::TRAILING_SURROGATE) { from } else { tcc_scalar_index(text, from) };
    }
    let distance = distance.saturating_add(from.has(Index::TRAILING_SURROGATE).into());
    let offset = text.floor_char_boundary(from.offset());
    if offset > 0 || distance <= BLOCK as isize {
        return utf16_step(&text, offset, distance).unwrap_or(Index::NONE);
    }
    let (landmark, units) = text.landmark();
    let Some(found) = utf16_step(&text, landmark, distance - units as isize) else { return Index::NONE };
    text.set_landmark(found.offset(), distance as usize - usize::from(found.has(Index::TRAILING_SURROGATE)));
    found
}

/// Counts from the last place asked for, so that a walk through a text by its UTF-16 offsets takes linear time.
fn units_before(text: &Text, offset: usize) -> usize {
    let units = utf16_offset(text.as_bytes(), text.landmark(), offset);
    // The length is asked for between other questions, which should not lose their place by it.
    if offset < text.len() || text.landmark().0 == 0 {
        text.set_landmark(offset, units);
    }
    units
}

/// The UTF-16 units before an offset, given those before another.
pub fn utf16_offset(bytes: &[u8], (known, units): (usize, usize), offset: usize) -> usize {
    if offset < known { units - utf16_len(&bytes[offset..known]) } else { units + utf16_len(&bytes[known..offset]) }
}

fn utf16_step(text: &str, mut offset: usize, mut distance: isize) -> Option<Index> {
    while distance < 0 {
        let start = text.floor_char_boundary(offset.checked_sub(1)?.saturating_sub(distance.unsigned_abs() - 1));
        distance += utf16_len(&text.as_bytes()[start..offset]) as isize;
        offset = start;
    }
    // No scalar has more units than bytes, so a jump of as many bytes never goes too far.
    while distance >= BLOCK as isize && offset < text.len() {
        let end = text.floor_char_boundary(offset.saturating_add(distance as usize));
        distance -= utf16_len(&text.as_bytes()[offset..end]) as isize;
        offset = end;
    }
    while distance > 0 {
        let scalar = text[offset..].chars().next()?;
        distance -= scalar.len_utf16() as isize;
        if distance < 0 {
            return Some(Index(offset << 16 | Index::TRAILING_SURROGATE | Index::IN_UTF8));
        }
        offset += scalar.len_utf8();
    }
    Some(Index::at_scalar(offset))
}
