//! Anonymous memory from the kernel.

use core::{ffi::c_int, ptr};

pub const SIZE: usize = 4096;
pub const HUGE_SIZE: usize = 2 << 20;

/// Null if there is no room.
pub fn map(length: usize) -> *mut u8 {
    map_with(length, 0)
}

pub fn map_with(length: usize, flags: c_int) -> *mut u8 {
    let flags = flags | libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
    // SAFETY: a new mapping at an address of the kernel's choice disturbs nothing.
    or_null(unsafe { libc::mmap(ptr::null_mut(), length, libc::PROT_READ | libc::PROT_WRITE, flags, -1, 0) })
}

/// Null, with the pages left as they were, if there is no room or they are not all of one mapping.
///
/// # Safety
/// The pages are the caller's, and it uses them only through the result from now on.
pub unsafe fn remap(start: *mut u8, old: usize, new: usize) -> *mut u8 {
    // SAFETY: the caller's promise.
    or_null(unsafe { libc::mremap(start.cast(), old, new, libc::MREMAP_MAYMOVE) })
}

/// # Safety
/// The pages are the caller's, and are not used again.
pub unsafe fn unmap(start: *mut u8, length: usize) {
    // SAFETY: the caller's promise.
    unsafe { libc::munmap(start.cast(), length) };
}

/// Gives the memory back, but keeps the addresses.
///
/// # Safety
/// The pages are the caller's, and what they hold is not read again.
pub unsafe fn discard(start: *mut u8, length: usize) {
    // SAFETY: the caller's promise.
    unsafe { libc::madvise(start.cast(), length, libc::MADV_DONTNEED) };
}

pub fn is_resident(page: *mut u8) -> bool {
    let mut state = 0;
    // SAFETY: this writes one byte for the one page.
    unsafe { libc::mincore(page.cast(), SIZE, &raw mut state) };
    state & 1 != 0
}

pub fn prefer_huge(start: *mut u8, length: usize) {
    // SAFETY: this advice does not change what memory holds.
    unsafe { libc::madvise(start.cast(), length, libc::MADV_HUGEPAGE) };
}

/// Of the page that an address is in.
pub fn number(address: *mut u8) -> usize {
    address.addr() / SIZE
}

pub fn sort_highest_first(pages: &mut [*mut u8]) {
    pages.sort_unstable_by(|a, b| b.cmp(a));
}

fn or_null(result: *mut libc::c_void) -> *mut u8 {
    if result == libc::MAP_FAILED { ptr::null_mut() } else { result.cast() }
}
