//! Memory for objects. The size is known when a block is freed, so no block records it.
//!
//! Small blocks come from free lists that generated code also pushes and pops, and others from
//! [`middling`] or [`large`].

mod large;
mod middling;
pub(crate) mod pages;

use core::{
    alloc::{GlobalAlloc, Layout},
    cell::Cell,
    ptr,
};

use tcc_abi::{MAX_SMALL_SIZE, SIZE_STEP};

use crate::{
    Global, checking,
    trap::{self, Location},
};

const LIST_COUNT: usize = MAX_SMALL_SIZE / SIZE_STEP + 1;

#[unsafe(export_name = "tcc_free_lists")]
static FREE_LISTS: Global<[Cell<*mut u8>; LIST_COUNT]> = Global::new([const { Cell::new(ptr::null_mut()) }; _]);

/// While memory is checked the free lists stay empty, so that every block passes through [`checking`].
static IS_CHECKING: Global<Cell<bool>> = Global::cell(false);

pub(crate) fn prepare(checks_memory: bool) {
    IS_CHECKING.set(checks_memory);
    middling::prepare();
}

fn free_list(size: usize) -> Option<&'static Cell<*mut u8>> {
    FREE_LISTS.get(size.wrapping_add(SIZE_STEP - 1) / SIZE_STEP)
}

/// Generated code passes the free lists to whatever allocates, only so that LLVM knows what memory the call touches.
pub(crate) type FreeLists = *const u8;

#[unsafe(no_mangle)]
extern "C" fn tcc_allocate(_: FreeLists, size: usize, location: Location) -> *mut u8 {
    allocate(size, location)
}

/// A block aligned to eight bytes, for a size from 1 to `isize::MAX`.
pub(crate) fn allocate(size: usize, location: Location) -> *mut u8 {
    match free_list(size) {
        Some(list) if !list.get().is_null() => {
            // SAFETY: a free block starts with the link to the next.
            list.replace(unsafe { list.get().cast::<*mut u8>().read() })
        }
        _ => allocate_slowly(size, location),
    }
}

#[inline(never)]
fn allocate_slowly(size: usize, location: Location) -> *mut u8 {
    let block = match free_list(size) {
        _ if IS_CHECKING.get() => checking::allocate(size),
        Some(list) => refill(list, size.next_multiple_of(SIZE_STEP)),
        None => allocate_unlisted(size),
    };
    or_trap(block, location)
}

/// # Safety
/// The block came from [`allocate`] with this size, and is not used again.
#[unsafe(export_name = "tcc_free")]
pub(crate) unsafe extern "C" fn free(block: *mut u8, size: usize) {
    // SAFETY: each arm undoes the matching arm of `allocate_slowly`.
    unsafe {
        match free_list(size) {
            _ if IS_CHECKING.get() => checking::free(block, size),
            Some(list) => block.cast::<*mut u8>().write(list.replace(block)),
            None => free_unlisted(block, size),
        }
    }
}

/// Changes a block's size and keeps its first `used` bytes. Large blocks move without being copied.
///
/// # Safety
/// As for [`free`], and `used` is within both sizes.
pub(crate) unsafe fn resize(block: *mut u8, old: usize, new: usize, used: usize, location: Location) -> *mut u8 {
    // SAFETY: the caller's promise.
    unsafe {
        if !IS_CHECKING.get()
            && old.min(new) > MAX_SMALL_SIZE
            && let Some(resized) = resize_unlisted(block, old, new)
        {
            return resized;
        }
        let moved = allocate(new, location);
        ptr::copy_nonoverlapping(block, moved, used);
        free(block, old);
        moved
    }
}

fn or_trap(block: *mut u8, location: Location) -> *mut u8 {
    if block.is_null() { trap::out_of_memory(location) } else { block }
}

/// Cuts a page's worth of new blocks, gives the first and lists the others in address order. Null if memory has run
/// out.
fn refill(list: &Cell<*mut u8>, size: usize) -> *mut u8 {
    let count = pages::SIZE / size;
    let first = cut(count * size);
    if !first.is_null() {
        for index in (1..count).rev() {
            // SAFETY: the block is within the bytes just cut.
            unsafe {
                let block = first.add(index * size);
                block.cast::<*mut u8>().write(list.replace(block));
            }
        }
    }
    first
}

/// Takes bytes from the current chunk. Only chunks after the first have huge pages, so that small programs stay small.
fn cut(size: usize) -> *mut u8 {
    const LATER_CHUNK_SIZE: usize = 4 * pages::HUGE_SIZE;
    static REST: Global<Cell<(*mut u8, usize)>> = Global::cell((ptr::null_mut(), 0));

    let (mut start, mut length) = REST.get();
    if length < size {
        let is_first = start.is_null();
        length = if is_first { pages::HUGE_SIZE } else { LATER_CHUNK_SIZE };
        make_room(length);
        start = pages::map(length);
        if start.is_null() {
            return start;
        }
        if !is_first {
            pages::prefer_huge(start, length);
        }
    }
    REST.set((start.wrapping_add(size), length - size));
    start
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
