//! Counting references, and freeing structures of any depth in constant stack.

use core::{cell::Cell, ptr, slice};

pub use tcc_abi::Header;
use tcc_abi::{Buffer, DESTROY_DEPTH, FIRST_COUNTED_WORD, IMMORTAL, Kind, ONE_REFERENCE, PLAIN_BUFFER};

use crate::{
    Global, buffer, heap,
    trap::{self, Location},
    weak,
};

pub(crate) static KINDS: Global<Cell<*const Kind>> = Global::cell(ptr::null());

/// # Safety
/// The kind is from a live object's header, and is not a plain buffer's.
pub(crate) unsafe fn describe(kind: u32) -> &'static Kind {
    // SAFETY: the program's table has every other kind.
    unsafe { &*KINDS.get().add(kind as usize) }
}

/// Whether a reference points at an object, rather than being empty, an enum case or a short string.
pub fn is_counted(reference: *mut Header) -> bool {
    reference as i64 >= FIRST_COUNTED_WORD
}

/// # Safety
/// The reference is uncounted, or to a live object.
pub unsafe fn is_unique(reference: *mut Header) -> bool {
    // SAFETY: the caller's promise.
    is_counted(reference) && unsafe { (*reference).count } == ONE_REFERENCE
}

/// # Safety
/// The reference is uncounted, or to a live object.
#[unsafe(export_name = "tcc_retain")]
pub unsafe extern "C" fn retain(reference: *mut Header) {
    if is_counted(reference) {
        // SAFETY: the caller's promise.
        unsafe { (*reference).count = (*reference).count.wrapping_add(ONE_REFERENCE) };
    }
}

/// # Safety
/// The reference is uncounted, or the caller owns it.
#[unsafe(export_name = "tcc_release")]
pub unsafe extern "C" fn release(reference: *mut Header) {
    // SAFETY: the caller's promise.
    unsafe {
        if give_up(reference) {
            destroy(reference, DESTROY_DEPTH);
        }
    }
}

/// Retains the references at some offsets in a large value.
#[unsafe(no_mangle)]
unsafe extern "C" fn tcc_retain_each(value: *const *mut Header, offsets: *const u32, count: usize) {
    // SAFETY: generated code passes the offsets of the value's type.
    unsafe { slice::from_raw_parts(offsets, count).iter().for_each(|&offset| retain(*value.byte_add(offset as usize))) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn tcc_release_each(value: *const *mut Header, offsets: *const u32, count: usize) {
    // SAFETY: generated code passes the offsets of the value's type, and owns the value.
    unsafe {
        slice::from_raw_parts(offsets, count).iter().for_each(|&offset| release(*value.byte_add(offset as usize)))
    }
}

/// Gives up a reference, and says whether it was the last.
unsafe fn give_up(reference: *mut Header) -> bool {
    // SAFETY: the caller owns the reference.
    is_counted(reference)
        && unsafe {
            (*reference).count = (*reference).count.wrapping_sub(ONE_REFERENCE);
            (*reference).count == 0
        }
}

/// Frees an object that has lost its last reference, and all that dies with it.
#[unsafe(export_name = "tcc_destroy")]
unsafe extern "C" fn destroy(object: *mut Header, depth: u32) {
    // SAFETY: the object is the caller's to free.
    unsafe {
        if !destroy_directly(object, depth) {
            destroy_by_description(object, depth);
        }
    }
}

/// Frees the object if that needs no walk through its description.
#[inline(always)]
unsafe fn destroy_directly(object: *mut Header, depth: u32) -> bool {
    // SAFETY: the object is the caller's to free, and its kind says what it is.
    unsafe {
        let kind = (*object).kind;
        if kind & PLAIN_BUFFER != 0 {
            let capacity = (*object.cast::<Buffer>()).capacity;
            heap::free(object.cast(), buffer::size(capacity, (kind & !PLAIN_BUFFER) as usize));
        } else if let (Some(destroy), 1..) = (describe(kind).destroy, depth) {
            destroy(object, depth - 1);
        } else {
            return false;
        }
    }
    true
}

/// Walks depth first, which is Swift's order, with the path kept in the dying objects themselves (Schorr and Waite,
/// 1967): a parent's count says which reference is being followed, and that reference points at the grandparent.
#[inline(never)]
unsafe fn destroy_by_description(root: *mut Header, depth: u32) {
    let mut parent: *mut Header = ptr::null_mut();
    // SAFETY: each object on the path has no references left, so nothing else reads its count or fields.
    unsafe {
        let mut references = start_dying(root);
        loop {
            while let Some(slot) = references.next() {
                let child = *slot;
                if give_up(child) && !destroy_directly(child, depth) {
                    (*references.object).count = references.last_position();
                    *slot = parent;
                    parent = references.object;
                    references = start_dying(child);
                }
            }
            heap::free(references.object.cast(), references.object_size());
            if parent.is_null() {
                return;
            }
            references = References::of(parent);
            parent = *references.resume_at((*parent).count);
        }
    }
}

/// Clears weak references and runs `deinit`.
#[inline(always)]
unsafe fn start_dying(object: *mut Header) -> References {
    // SAFETY: the object is whole until its references are released.
    unsafe {
        let kind = describe((*object).kind);
        if kind.is_weakly_referenced {
            weak::forget(object, kind);
        }
        if let Some(deinit) = kind.deinit {
            (*object).count = IMMORTAL;
            deinit(object);
            if (*object).count != IMMORTAL {
                trap::fatal(format_args!("an object's deinit kept a reference to it"), Location::UNKNOWN);
            }
        }
        References::of(object)
    }
}

/// The places in an object that hold references. An object that is not a buffer counts as one element.
pub(crate) struct References {
    object: *mut Header,
    kind: &'static Kind,
    offsets: &'static [u32],
    first_element: *mut u8,
    element_count: usize,
    element: usize,
    offset: usize,
}

impl References {
    /// # Safety
    /// The object is not freed and is not a plain buffer.
    #[inline(always)]
    pub(crate) unsafe fn of(object: *mut Header) -> Self {
        // SAFETY: the caller's promise.
        unsafe {
            let kind = describe((*object).kind);
            let (offsets, first_element, element_count): (&[u32], _, _) = match kind.reference_count as usize {
                0 => (&[], ptr::null_mut(), 0),
                count if kind.is_buffer => {
                    let buffer = object.cast::<Buffer>();
                    (slice::from_raw_parts(kind.references, count), buffer::elements(buffer), (*buffer).count)
                }
                count => (slice::from_raw_parts(kind.references, count), object.cast(), 1),
            };
            Self { object, kind, offsets, first_element, element_count, element: 0, offset: 0 }
        }
    }

    /// The number of the place that `next` gave last.
    fn last_position(&self) -> u32 {
        let position = self.element * self.offsets.len() + self.offset - 1;
        u32::try_from(position).unwrap_or_else(|_| trap::out_of_memory(Location::UNKNOWN))
    }

    /// Gives that place again, and goes on from it.
    fn resume_at(&mut self, position: u32) -> *mut *mut Header {
        let position = position as usize;
        if self.kind.is_buffer {
            (self.element, self.offset) = (position / self.offsets.len(), position % self.offsets.len());
        } else {
            self.offset = position;
        }
        self.advance()
    }

    fn advance(&mut self) -> *mut *mut Header {
        let offset = self.element * self.kind.size as usize + self.offsets[self.offset] as usize;
        self.offset += 1;
        if self.offset == self.offsets.len() {
            (self.element, self.offset) = (self.element + 1, 0);
        }
        self.first_element.wrapping_add(offset).cast()
    }

    fn object_size(&self) -> usize {
        let size = self.kind.size as usize;
        // SAFETY: the object is a buffer, and is not yet freed.
        if self.kind.is_buffer { buffer::size(unsafe { (*self.object.cast::<Buffer>()).capacity }, size) } else { size }
    }
}

impl Iterator for References {
    type Item = *mut *mut Header;

    fn next(&mut self) -> Option<Self::Item> {
        (self.element < self.element_count).then(|| self.advance())
    }
}
