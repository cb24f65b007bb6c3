//! The two words of a `String`, laid out as docs/compiler-library-contract.md says.

use alloc::{borrow::Cow, string::String};
use core::ffi::{CStr, c_char};
use core::mem::ManuallyDrop;
use core::ops::{Deref, Range};
use core::{fmt, ptr, slice, str};

use crate::buffer::{self, Buffer};
use crate::object;
use crate::trap::Location;

const SMALL_CAPACITY: usize = 15;
/// In `storage`: the bytes are in the two words themselves.
const IS_SMALL: u64 = 1 << 63;
/// In `storage` if small and in `word` otherwise: some byte may be a CR or not ASCII.
const IS_COMPLEX: u64 = 1 << 62;
/// In the count of a buffer: it holds a landmark.
const IS_LANDMARK: usize = 1 << 63;
/// Leaves room to grow for a string that has just left the small form, such as a line being interpolated.
const LEAST_GROWN_CAPACITY: usize = 48;

/// An argument that the caller goes on owning.
pub type Lent<T> = ManuallyDrop<T>;

/// Valid UTF-8. It is *plain* if it is known to be ASCII without CR, so that each byte is one `Character`.
#[repr(C)]
pub struct Text {
    word: u64,
    storage: u64,
}

/// Offsets of bytes in a text.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    /// What a search gives if it finds nothing: it ends before it starts.
    pub const NONE: Self = Self { start: 1, end: 0 };

    pub fn len(self) -> usize {
        self.end - self.start
    }

    /// The span of a range of offsets that count from the start of this one.
    pub fn within(self, range: Range<usize>) -> Self {
        Self { start: self.start + range.start, end: self.start + range.end }
    }
}

impl Text {
    pub const EMPTY: Self = Self { word: 0, storage: IS_SMALL };

    pub fn new(text: &str) -> Self {
        Self::classified(text, is_plain(text.as_bytes()))
    }

    /// Replaces what is not UTF-8 with U+FFFD.
    pub fn repairing(bytes: &[u8]) -> Self {
        if is_plain(bytes) {
            // SAFETY: ASCII is UTF-8.
            return Self::classified(unsafe { str::from_utf8_unchecked(bytes) }, true);
        }
        // The strict check is several times as quick as the one that repairs.
        Self::classified(&str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from), false)
    }

    /// # Safety
    /// The bytes must end in a zero.
    #[unsafe(export_name = "tcc_string_from_c")]
    pub unsafe extern "C" fn from_c(bytes: *const c_char) -> Self {
        // SAFETY: as the caller promised.
        Self::repairing(unsafe { CStr::from_ptr(bytes) }.to_bytes())
    }

    #[inline]
    pub fn classified(text: &str, is_plain: bool) -> Self {
        if text.len() <= SMALL_CAPACITY {
            return Self::small(pack(text.as_bytes()), text.len(), is_plain);
        }
        Self::allocated(text, is_plain, text.len())
    }

    #[inline]
    pub fn from_plain_byte(byte: u8) -> Self {
        Self::small((byte & 0x7F).into(), 1, true)
    }

    #[inline]
    fn small(bytes: u128, len: usize, is_plain: bool) -> Self {
        Self { word: bytes as u64, storage: (bytes >> 64) as u64 | IS_SMALL | flag(is_plain) | (len as u64) << 56 }
    }

    fn allocated(text: &str, is_plain: bool, capacity: usize) -> Self {
        let storage = buffer::allocate::<u8>(capacity.max(text.len()).next_multiple_of(8), Location::UNKNOWN);
        // SAFETY: the buffer is new, and large enough.
        unsafe { ptr::copy_nonoverlapping(text.as_ptr(), buffer::elements(storage), text.len()) };
        Self { word: text.len() as u64 | flag(is_plain), storage: storage as u64 }
    }

    #[inline]
    fn is_small(&self) -> bool {
        self.storage & IS_SMALL != 0
    }

    #[inline]
    pub fn is_plain(&self) -> bool {
        (if self.is_small() { self.storage } else { self.word }) & IS_COMPLEX == 0
    }

    #[inline]
    fn size(&self) -> usize {
        (if self.is_small() { self.storage >> 56 & 15 } else { self.word & !IS_COMPLEX }) as usize
    }

    /// The bytes of a small text.
    #[inline]
    fn packed(&self) -> u128 {
        u128::from(self.word) | u128::from(self.storage << 8 >> 8) << 64
    }

    pub fn into_words(self) -> (u64, u64) {
        debug_assert!(self.is_small());
        (self.word, self.storage)
    }

    pub fn fits_small(text: &str) -> bool {
        text.len() <= SMALL_CAPACITY
    }

    fn buffer(&self) -> *mut Buffer {
        self.storage as *mut Buffer
    }

    /// The bytes that may be written in place: none if the text is small or shared.
    #[inline]
    fn own_capacity(&self) -> usize {
        // SAFETY: a text that is not small keeps its buffer alive.
        unsafe { if object::is_unique(self.buffer().cast()) { (*self.buffer()).capacity } else { 0 } }
    }

    /// An offset that was visited before, and how many UTF-16 units precede it; the start if there is none.
    pub fn landmark(&self) -> (usize, usize) {
        // SAFETY: the place is in the buffer, which this text keeps alive.
        let kept = self.landmark_place().map_or(0, |place| unsafe { *place });
        if kept & IS_LANDMARK == 0 { (0, 0) } else { (kept as u32 as usize, (kept & !IS_LANDMARK) >> 32) }
    }

    pub fn set_landmark(&self, offset: usize, units: usize) {
        if let Some(place) = self.landmark_place() {
            // SAFETY: as above, and there is one thread.
            unsafe { *place = IS_LANDMARK | units << 32 | offset };
        }
    }

    /// A string's buffer has no other use for its count. Appending keeps a landmark true, and other changes erase it.
    fn landmark_place(&self) -> Option<*mut usize> {
        // SAFETY: a text that is not small keeps its buffer alive.
        (!self.is_small() && self.size() < 1 << 31).then(|| unsafe { &raw mut (*self.buffer()).count })
    }

    pub fn whole(&self) -> Span {
        Span { start: 0, end: self.size() }
    }

    /// An offset inside a scalar, which an index of the UTF-8 view can be, is taken as that scalar's start.
    #[inline]
    pub fn aligned(&self, span: Span) -> Span {
        Span { start: self.floor_char_boundary(span.start), end: self.floor_char_boundary(span.end) }
    }

    #[inline]
    pub fn at(&self, span: Span) -> &str {
        let span = if self.is_plain() { span } else { self.aligned(span) };
        // SAFETY: the library gives only spans within the text, and both ends are now those of scalars.
        unsafe { self.get_unchecked(span.start..span.end) }
    }

    #[inline]
    pub fn slice(&self, span: Span) -> Self {
        if span == self.whole() {
            return self.clone();
        }
        let part = self.at(span);
        Self::classified(part, self.is_plain() || is_plain(part.as_bytes()))
    }

    #[inline]
    pub fn append(&mut self, other: &Self) {
        if other.is_small() {
            self.push_packed(other.packed(), other.size(), other.is_plain());
        } else if self.storage == IS_SMALL {
            *self = other.clone();
        } else {
            self.push_classified(other, other.is_plain());
        }
    }

    pub fn push_str(&mut self, text: &str) {
        self.push_classified(text, is_plain(text.as_bytes()));
    }

    pub fn push(&mut self, scalar: char) {
        self.push_str(scalar.encode_utf8(&mut [0; 4]));
    }

    #[inline]
    pub fn push_classified(&mut self, text: &str, is_plain: bool) {
        if text.len() <= SMALL_CAPACITY {
            self.push_packed(pack(text.as_bytes()), text.len(), is_plain);
        } else {
            self.push_growing(text.as_bytes(), is_plain);
        }
    }

    /// Appends up to 15 bytes, with no call of `memcpy` in the common cases.
    #[inline]
    pub fn push_packed(&mut self, bytes: u128, len: usize, is_plain: bool) {
        let size = self.size();
        if self.is_small() && size + len <= SMALL_CAPACITY {
            *self = Self::small(self.packed() | bytes << (8 * size), size + len, is_plain && self.is_plain());
        } else if size + size_of::<u128>() <= self.own_capacity() {
            // SAFETY: the buffer is ours alone, and has the room.
            unsafe { buffer::elements::<u8>(self.buffer()).add(size).cast::<u128>().write_unaligned(bytes) };
            self.word = (self.word + len as u64) | flag(is_plain);
        } else {
            self.push_growing(&bytes.to_le_bytes()[..len], is_plain);
        }
    }

    #[inline(never)]
    fn push_growing(&mut self, bytes: &[u8], is_plain: bool) {
        if bytes.is_empty() {
            return;
        }
        let size = self.size();
        let needed = size + bytes.len();
        match self.own_capacity() {
            // A copy of a long shared text is often its only change, so it gets little to spare.
            0 => self.reallocate((needed + needed / 8).max(LEAST_GROWN_CAPACITY)),
            capacity if capacity < needed => self.reallocate(needed.max(2 * capacity)),
            _ => {}
        }
        // SAFETY: the buffer is ours alone, so `bytes` lies elsewhere, and it has the room.
        unsafe {
            ptr::copy_nonoverlapping(bytes.as_ptr(), buffer::elements::<u8>(self.buffer()).add(size), bytes.len())
        };
        self.word = (self.word + bytes.len() as u64) | flag(is_plain);
    }

    fn reallocate(&mut self, capacity: usize) {
        if self.own_capacity() == 0 {
            *self = Self::allocated(self, self.is_plain(), capacity);
            return;
        }
        // SAFETY: the buffer is ours alone. Its count is not kept up otherwise, and says how much to preserve.
        unsafe {
            (*self.buffer()).count = self.size();
            self.storage = buffer::resize(self.buffer(), capacity.max(self.size()), Location::UNKNOWN) as u64;
        }
    }

    pub fn reserve(&mut self, capacity: usize) {
        if capacity > SMALL_CAPACITY && capacity > self.own_capacity() {
            self.reallocate(capacity);
        }
    }

    /// Changes each byte of a plain text. The function must keep the text plain, and zero as zero.
    #[inline]
    pub fn map_plain(mut self, change: impl Fn(&u8) -> u8) -> Self {
        let size = self.size();
        if self.is_small() {
            return Self::small(u128::from_le_bytes(self.packed().to_le_bytes().map(|byte| change(&byte))), size, true);
        }
        if self.own_capacity() == 0 {
            self.reallocate(size);
        }
        // SAFETY: the buffer is ours alone, and the mask keeps it ASCII.
        let bytes = unsafe { slice::from_raw_parts_mut(buffer::elements::<u8>(self.buffer()), size) };
        bytes.iter_mut().for_each(|byte| *byte = change(byte) & 0x7F);
        self
    }

    pub fn replace(&mut self, span: Span, other: &Self) {
        let span = self.aligned(span);
        let size = self.size();
        let new_size = size - span.len() + other.size();
        let capacity = self.own_capacity();
        if capacity == 0 || new_size > capacity {
            let mut result = Self::EMPTY;
            result.reserve(if capacity == 0 { new_size } else { new_size.max(2 * capacity) });
            result.push_classified(&self[..span.start], self.is_plain());
            result.push_classified(other, other.is_plain());
            result.push_classified(&self[span.end..], self.is_plain());
            *self = result;
            return;
        }
        // SAFETY: the buffer is ours alone, so `other` lies elsewhere, and both the old and the new text fit in it.
        unsafe {
            let bytes = buffer::elements::<u8>(self.buffer());
            buffer::slide(bytes.add(span.start + other.size()), bytes.add(span.end), size - span.end);
            ptr::copy_nonoverlapping(other.as_ptr(), bytes.add(span.start), other.size());
        }
        self.set_landmark(0, 0);
        self.word = new_size as u64 | flag(other.is_plain() && (span.len() == size || self.is_plain()));
    }
}

#[inline]
fn flag(is_plain: bool) -> u64 {
    if is_plain { 0 } else { IS_COMPLEX }
}

#[inline]
pub fn is_plain(bytes: &[u8]) -> bool {
    // Without an early exit, the loop is vectorized.
    bytes.iter().fold(0, |seen, &byte| seen | byte | if byte == b'\r' { 0x80 } else { 0 }) < 0x80
}

/// Up to 15 bytes as a little-endian number, read with two overlapping loads.
#[inline]
pub fn pack(bytes: &[u8]) -> u128 {
    let len = bytes.len();
    if let (Some(&low), Some(&high)) = (bytes.first_chunk(), bytes.last_chunk()) {
        u128::from(u64::from_le_bytes(low)) | u128::from(u64::from_le_bytes(high)) << (8 * (len - 8))
    } else if let (Some(&low), Some(&high)) = (bytes.first_chunk(), bytes.last_chunk()) {
        (u64::from(u32::from_le_bytes(low)) | u64::from(u32::from_le_bytes(high)) << (8 * (len - 4))).into()
    } else if len > 0 {
        [0, len / 2, len - 1].into_iter().fold(0, |packed, at| packed | u32::from(bytes[at]) << (8 * at)).into()
    } else {
        0
    }
}

impl Deref for Text {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        // SAFETY: the bytes are in the words or in the live buffer, and every change keeps them UTF-8.
        unsafe {
            let bytes = if self.is_small() {
                ptr::from_ref(self).cast()
            } else {
                buffer::elements::<u8>(self.buffer()).cast_const()
            };
            str::from_utf8_unchecked(slice::from_raw_parts(bytes, self.size()))
        }
    }
}

impl Clone for Text {
    #[inline]
    fn clone(&self) -> Self {
        // SAFETY: this text keeps its buffer alive, if it has one.
        unsafe { object::retain(self.buffer().cast()) };
        Self { word: self.word, storage: self.storage }
    }
}

impl Drop for Text {
    #[inline]
    fn drop(&mut self) {
        if !self.is_small() {
            // SAFETY: this text holds one count of a buffer of bytes.
            unsafe { object::release(self.buffer().cast()) };
        }
    }
}

impl fmt::Write for Text {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push_str(text);
        Ok(())
    }
}

impl FromIterator<char> for Text {
    fn from_iter<I: IntoIterator<Item = char>>(scalars: I) -> Self {
        let mut text = Self::EMPTY;
        scalars.into_iter().for_each(|scalar| text.push(scalar));
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ALPHABET: &str = "abcdefghijklmnopqrstuvwxyz0123456789";

    #[test]
    fn appending_crosses_the_small_form_and_leaves_copies_alone() {
        for first in 0..=ALPHABET.len() {
            for second in 0..=ALPHABET.len() {
                let original = Text::new(&ALPHABET[..first]);
                let mut text = original.clone();
                text.append(&Text::new(&ALPHABET[..second]));
                text.push('é');
                assert_eq!(&*text, [&ALPHABET[..first], &ALPHABET[..second], "é"].concat());
                assert_eq!(&*original, &ALPHABET[..first]);
                assert!(original.is_plain() && !text.is_plain());
            }
        }
    }

    #[test]
    fn replacing_keeps_whole_scalars() {
        let mut text = Text::new("a long line with € in it");
        text.replace(Span { start: 18, end: 20 }, &Text::new("money"));
        assert_eq!(&*text, "a long line with money in it");
    }
}
