//! Storage for the elements of arrays, strings and hash tables.

use core::ptr;

pub use tcc_abi::Buffer;
use tcc_abi::{Header, MAX_CAPACITY, ONE_REFERENCE, PLAIN_BUFFER};

use crate::{
    heap, object,
    trap::{self, Location},
};

/// An empty buffer with one reference, for elements that hold no references.
pub fn allocate<Element: Copy>(capacity: usize, location: Location) -> *mut Buffer {
    let stride = size_of::<Element>();
    allocate_kind(PLAIN_BUFFER | stride as u32, capacity, stride, location)
}

pub fn elements<Element>(buffer: *mut Buffer) -> *mut Element {
    buffer.wrapping_add(1).cast()
}

#[unsafe(no_mangle)]
extern "C" fn tcc_allocate_buffer(
    _: heap::FreeLists,
    kind: u32,
    capacity: usize,
    stride: usize,
    location: Location,
) -> *mut Buffer {
    allocate_kind(kind, capacity, stride, location)
}

pub(crate) fn allocate_kind(kind: u32, capacity: usize, stride: usize, location: Location) -> *mut Buffer {
    let buffer = heap::allocate(checked_size(capacity, stride, location), location).cast::<Buffer>();
    // SAFETY: the block is new, and large enough.
    unsafe { buffer.write(Buffer { header: Header { count: ONE_REFERENCE, kind }, count: 0, capacity }) };
    buffer
}

/// Gives a buffer another capacity, often without copying its elements. The result replaces it.
///
/// # Safety
/// The caller has the only reference to the buffer, and the capacity is at least its count.
pub unsafe fn resize(buffer: *mut Buffer, capacity: usize, location: Location) -> *mut Buffer {
    // SAFETY: the caller's promise.
    unsafe {
        let stride = stride((*buffer).header.kind);
        let (old, used) = (size((*buffer).capacity, stride), size((*buffer).count, stride));
        let new = checked_size(capacity, stride, location);
        let resized = heap::resize(buffer.cast(), old, new, used, location).cast::<Buffer>();
        (*resized).capacity = capacity;
        resized
    }
}

/// [`resize`], for the library.
#[unsafe(no_mangle)]
unsafe extern "C" fn tcc_resize_buffer(variable: *mut *mut Buffer, capacity: usize, location: Location) {
    // SAFETY: the library passes a variable that holds a unique buffer.
    unsafe { *variable = resize(*variable, capacity, location) };
}

/// Closes a gap in a buffer, by moving the header and the elements before it if those are far the fewer.
///
/// # Safety
/// The variable holds a unique buffer, from which `dropped` elements at `start` have been taken out.
#[unsafe(no_mangle)]
unsafe extern "C" fn tcc_close_gap(variable: *mut *mut Buffer, start: usize, dropped: usize, stride: usize) {
    /// The heap can remember few blocks that have lost their fronts, so only a queue gets one for less.
    const LEAST_SAVING: usize = 2048;
    // SAFETY: the caller's promise; whichever way things move, they stay within the buffer's block.
    unsafe {
        let old = *variable;
        let mut head = old.read();
        head.count -= dropped;
        let (front, gap, back) = (start * stride, dropped * stride, (head.count - start) * stride);
        let buffer = match front == 0 || front + LEAST_SAVING < back {
            true => heap::drop_front(old.cast(), size(head.capacity, stride), gap, front + back).cast::<Buffer>(),
            false => old,
        };
        if buffer != old && front > 0 {
            slide(elements(buffer), elements(old), front);
        }
        if buffer == old.byte_add(gap) {
            head.capacity -= dropped;
        } else {
            head.capacity += if buffer == old { 0 } else { old.byte_offset_from_unsigned(buffer) / stride };
            slide(elements::<u8>(buffer).add(front), elements::<u8>(old).add(front + gap), back);
        }
        buffer.write(head);
        *variable = buffer;
    }
}

/// Moves bytes a short way within one block.
///
/// # Safety
/// As for [`ptr::copy`].
#[unsafe(export_name = "tcc_slide")]
pub(crate) unsafe extern "C" fn slide(target: *mut u8, source: *const u8, count: usize) {
    /// For more, some versions of glibc use `rep movsb`, which on overlapping bytes takes AMD's cores twice as long.
    const PIECE: usize = 2048;
    const CACHE_LINE: usize = 64;
    let mut done = 0;
    // SAFETY: the caller's promise. Going down, a piece overwrites only what has been moved.
    unsafe {
        while count - done > PIECE && target.cast_const() < source {
            let length = PIECE - target.add(done).addr() % CACHE_LINE;
            ptr::copy(source.add(done), target.add(done), length);
            done += length;
        }
        ptr::copy(source.add(done), target.add(done), count - done);
    }
}

/// # Safety
/// The kind is a buffer's.
unsafe fn stride(kind: u32) -> usize {
    // SAFETY: a kind that is not plain is in the table.
    (if kind & PLAIN_BUFFER != 0 { kind & !PLAIN_BUFFER } else { unsafe { object::describe(kind) }.size }) as usize
}

pub(crate) fn size(capacity: usize, stride: usize) -> usize {
    size_of::<Buffer>() + capacity * stride
}

fn checked_size(capacity: usize, stride: usize, location: Location) -> usize {
    match capacity.checked_mul(stride) {
        Some(bytes) if bytes < MAX_CAPACITY => size(capacity, stride),
        _ => trap::out_of_memory(location),
    }
}
