//! Swift's `Array`, for the functions that take or make one.

use core::{marker::PhantomData, ops::Deref, ptr, slice};

use crate::{
    buffer::{self, Buffer},
    object,
    trap::Location,
};

/// One count of a buffer.
#[repr(transparent)]
pub struct Array<Element>(*mut Buffer, PhantomData<Element>);

/// The program's empty buffer of elements that hold references. Only the program can say how such a buffer is freed.
#[repr(transparent)]
pub struct Prototype<Element>(*const Buffer, PhantomData<Element>);

impl<Element> Prototype<Element> {
    pub fn with_capacity(self, capacity: usize) -> Array<Element> {
        // SAFETY: the empty buffer is never freed.
        let kind = unsafe { (*self.0).header.kind };
        Array(buffer::allocate_kind(kind, capacity, size_of::<Element>(), Location::UNKNOWN), PhantomData)
    }

    pub fn collect(self, elements: impl Iterator<Item = Element>) -> Array<Element> {
        let mut array = self.with_capacity(elements.size_hint().0);
        elements.for_each(|element| array.push(element));
        array
    }
}

// Only an array that was made here is changed, as a lent one is never had mutably.
impl<Element> Array<Element> {
    #[inline]
    pub fn push(&mut self, element: Element) {
        // SAFETY: there is room for one more, which is counted once it is written.
        unsafe {
            self.make_room(1).write(element);
            (*self.0).count += 1;
        }
    }

    /// Gives the place after the last element.
    #[inline]
    fn make_room(&mut self, added: usize) -> *mut Element {
        let count = self.len();
        // SAFETY: the buffer is ours alone.
        unsafe {
            if count + added > (*self.0).capacity {
                self.0 = buffer::resize(self.0, (count + added).max(2 * count).max(4), Location::UNKNOWN);
            }
            buffer::elements::<Element>(self.0).add(count)
        }
    }
}

impl<Element: Copy> Array<Element> {
    pub fn with_capacity(capacity: usize) -> Self {
        Self(buffer::allocate::<Element>(capacity, Location::UNKNOWN), PhantomData)
    }

    pub fn from_slice(elements: &[Element]) -> Self {
        let mut array = Self::with_capacity(elements.len());
        array.extend_from_slice(elements);
        array
    }

    pub fn extend_from_slice(&mut self, elements: &[Element]) {
        // SAFETY: there is room for them, and they are counted once they are written.
        unsafe {
            ptr::copy_nonoverlapping(elements.as_ptr(), self.make_room(elements.len()), elements.len());
            (*self.0).count += elements.len();
        }
    }

    /// Stands where a buffer might be, and is never counted or read.
    pub const ABSENT: Self = Self(ptr::without_provenance_mut(usize::MAX), PhantomData);

    pub fn if_present(&self) -> Option<&[Element]> {
        object::is_counted(self.0.cast()).then(|| &**self)
    }
}

impl<Element> Deref for Array<Element> {
    type Target = [Element];

    #[inline]
    fn deref(&self) -> &[Element] {
        // SAFETY: the buffer is alive, and that many of its elements are.
        unsafe { slice::from_raw_parts(buffer::elements(self.0), (*self.0).count) }
    }
}

impl<Element> Drop for Array<Element> {
    fn drop(&mut self) {
        // SAFETY: this is the count that the array holds.
        unsafe { object::release(self.0.cast()) };
    }
}
