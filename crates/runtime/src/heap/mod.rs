//! Memory for objects. The size is known when a block is freed, so no block records it.
//!
//! A block comes from [`small`], [`middling`] or [`large`]. Each keeps what is freed, and gives it back to the kernel
//! when the program grows in another way.

mod holes;
mod large;
mod middling;
pub(crate) mod pages;
mod shortened;
mod small;

use core::{
    alloc::{GlobalAlloc, Layout},
    cell::Cell,
    ptr,
};

use tcc_abi::{Buffer, MAX_SMALL_SIZE, SIZE_STEP};

use self::small::FreeList;
use crate::{
    Global, checking,
    trap::{self, Location},
};

/// A block that is not small starts this far in, so that no vector of a buffer's elements straddles two cache lines.
const SKEW: usize = size_of::<Buffer>().next_multiple_of(16) - size_of::<Buffer>();

/// While memory is checked the free lists stay empty, so that every block passes through [`checking`].
static IS_CHECKING: Global<Cell<bool>> = Global::cell(false);

pub(crate) fn prepare(checks_memory: bool) {
    IS_CHECKING.set(checks_memory);
    middling::prepare();
}

/// Generated code passes the free lists to whatever allocates, only so that LLVM knows what memory the call touches.
pub(crate) type FreeLists = *const u8;

#[unsafe(no_mangle)]
extern "C" fn tcc_allocate(_: FreeLists, size: usize, location: Location) -> *mut u8 {
    allocate(size, location)
}

/// A block aligned to eight bytes, for a size from 1 to `isize::MAX`.
pub(crate) fn allocate(size: usize, location: Location) -> *mut u8 {
    FreeList::of(size).and_then(FreeList::pop).unwrap_or_else(|| allocate_slowly(size, location))
}

#[inline(never)]
fn allocate_slowly(size: usize, location: Location) -> *mut u8 {
    let block = match FreeList::of(size) {
        _ if IS_CHECKING.get() => checking::allocate(size),
        Some(list) => list.refill(size),
        None => skewed(allocate_unlisted(size + SKEW)),
    };
    // New pages take no memory until they are touched, so this is soon enough.
    small::make_up_for_growth();
    or_trap(block, location)
}

/// # Safety
/// The block came from [`allocate`] with this size, and is not used again.
#[unsafe(export_name = "tcc_free")]
pub(crate) unsafe extern "C" fn free(block: *mut u8, size: usize) {
    let (block, size) = shortened::restore(block, size);
    // SAFETY: each arm undoes the matching arm of `allocate_slowly`.
    unsafe {
        match FreeList::of(size) {
            _ if IS_CHECKING.get() => checking::free(block, size),
            Some(list) => list.push(block),
            None => free_unlisted(block.sub(SKEW), size + SKEW),
        }
    }
}

/// Changes a block's size and keeps its first `used` bytes. Large blocks move without being copied.
///
/// # Safety
/// As for [`free`], and `used` is within both sizes.
pub(crate) unsafe fn resize(
    mut block: *mut u8,
    mut old: usize,
    new: usize,
    used: usize,
    location: Location,
) -> *mut u8 {
    // SAFETY: the caller's promise.
    unsafe {
        if !IS_CHECKING.get() && old.min(new) > MAX_SMALL_SIZE {
            let start = block;
            (block, old) = shortened::restore(block, old);
            if block != start {
                ptr::copy(start, block, used);
            }
            if let Some(resized) = resize_unlisted(block.sub(SKEW), old + SKEW, new + SKEW) {
                small::make_up_for_growth();
                return skewed(resized);
            }
        }
        let moved = allocate(new, location);
        ptr::copy_nonoverlapping(block, moved, used);
        free(block, old);
        moved
    }
}

/// Gives up the first bytes of a block, if that can be done, and gives its new start; its end stays. When it has given
/// up much beside the `used` bytes that it keeps, it takes all back, so that a queue does not creep through its room.
pub(crate) fn drop_front(block: *mut u8, size: usize, dropped: usize, used: usize) -> *mut u8 {
    let is_possible = size - dropped >= shortened::MIN_SIZE && dropped.is_multiple_of(SIZE_STEP) && !IS_CHECKING.get();
    if is_possible { shortened::shorten(block, dropped, pages::SIZE.max(used / 4)) } else { block }
}

fn skewed(block: *mut u8) -> *mut u8 {
    if block.is_null() { block } else { block.wrapping_add(SKEW) }
}

fn or_trap(block: *mut u8, location: Location) -> *mut u8 {
    if block.is_null() { trap::out_of_memory(location) } else { block }
}

/// Makes up for new pages by returning some that are free.
fn make_room(length: usize) {
    middling::release();
    large::release(length);
}

fn allocate_unlisted(size: usize) -> *mut u8 {
    if size >= large::MIN_SIZE { large::allocate(size) } else { middling::allocate(size) }
}

unsafe fn free_unlisted(block: *mut u8, size: usize) {
    // SAFETY: the size says which of the two made the block.
    unsafe { if size >= large::MIN_SIZE { large::free(block, size) } else { middling::free(block, size) } }
}

/// Leaves the block as it is if it has to be copied.
unsafe fn resize_unlisted(block: *mut u8, old: usize, new: usize) -> Option<*mut u8> {
    // SAFETY: the size says which of the two made the block.
    let resized = unsafe {
        match (old >= large::MIN_SIZE, new >= large::MIN_SIZE) {
            (true, true) => large::resize(block, old, new),
            (false, false) => middling::resize(block, old, new),
            _ => ptr::null_mut(),
        }
    };
    (!resized.is_null()).then_some(resized)
}

/// For the runtime's own collections. It leaves the free lists alone, as generated code takes pure functions to.
pub struct Allocator;

// SAFETY: `malloc` and whole pages are aligned for every type in use here, and larger alignments are refused.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.align() > align_of::<libc::max_align_t>() {
            return ptr::null_mut();
        }
        or_trap(allocate_unlisted(layout.size()), Location::UNKNOWN)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the trait's contract.
        unsafe { free_unlisted(block, layout.size()) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the trait's contract.
        unsafe {
            resize_unlisted(block, layout.size(), size).unwrap_or_else(|| {
                let moved = or_trap(allocate_unlisted(size), Location::UNKNOWN);
                ptr::copy_nonoverlapping(block, moved, layout.size().min(size));
                free_unlisted(block, layout.size());
                moved
            })
        }
    }
}
