//! Blocks of middling size, from `malloc`.
//!
//! Left to itself `malloc` returns freed memory at once, and a program that builds a table in a loop spends its time in
//! page faults. Here it keeps that memory until the program has to grow in some other way.

use core::cell::Cell;

use super::{large, pages, small};
use crate::Global;

/// Less than this much free memory is not worth returning, nor this much in use worth huge pages.
const WORTHWHILE: usize = 2 << 20;
const GROWTH_STEP: usize = 4 * pages::HUGE_SIZE;

static IN_USE: Global<Cell<usize>> = Global::cell(0);
/// About the most that has been in use since memory was last returned.
static PEAK: Global<Cell<usize>> = Global::cell(WORTHWHILE);
/// How much room was added to blocks of several pages since `PEAK` last rose. It may never be touched.
static SPECULATIVE: Global<Cell<usize>> = Global::cell(0);

pub fn prepare() {
    // SAFETY: `mallopt` has no preconditions.
    unsafe {
        libc::mallopt(libc::M_TRIM_THRESHOLD, libc::c_int::MAX);
        libc::mallopt(libc::M_TOP_PAD, GROWTH_STEP as libc::c_int);
    }
}

/// Null if memory has run out.
pub fn allocate(size: usize) -> *mut u8 {
    note_use(0, size);
    // SAFETY: `malloc` has no preconditions.
    unsafe { libc::malloc(size) }.cast()
}

/// # Safety
/// The block came from this module with this size, and is not used again.
pub unsafe fn free(block: *mut u8, size: usize) {
    IN_USE.update(|in_use| in_use - size);
    // SAFETY: the caller's promise.
    unsafe { libc::free(block.cast()) }
}

/// Null, with the block left as it was, if memory has run out.
///
/// # Safety
/// As for [`free`], but for uses through the result.
pub unsafe fn resize(block: *mut u8, old: usize, new: usize) -> *mut u8 {
    // SAFETY: the caller's promise.
    let resized = unsafe { libc::realloc(block.cast(), new) };
    if !resized.is_null() {
        if new > 2 * pages::SIZE {
            SPECULATIVE.update(|added| added + new.saturating_sub(old));
        }
        note_use(old, new);
    }
    resized.cast()
}

/// Returns the memory that is free, as the program is about to grow.
pub fn release() {
    if PEAK.get() > IN_USE.get() + 2 * WORTHWHILE {
        PEAK.set(IN_USE.get() + WORTHWHILE);
        // SAFETY: `malloc_trim` has no preconditions.
        unsafe { libc::malloc_trim(0) };
    }
}

fn note_use(old: usize, new: usize) {
    IN_USE.update(|in_use| in_use - old + new);
    if IN_USE.get() > PEAK.get() {
        grow();
    }
}

#[cold]
fn grow() {
    const STEP: usize = 256 << 10;
    let growth = IN_USE.get() + STEP - PEAK.get();
    large::release(growth);
    small::note_growth(growth);
    PEAK.set(IN_USE.get() + STEP);
    // Huge pages would make the untouched room resident.
    if SPECULATIVE.take() > STEP / 4 {
        return;
    }
    // SAFETY: this only asks where the heap ends.
    let end = unsafe { libc::sbrk(0) }.cast::<u8>();
    // The heap grows a step at a time, so this covers its newest part.
    pages::prefer_huge(end.wrapping_sub(GROWTH_STEP + end.addr() % pages::SIZE), GROWTH_STEP);
}
