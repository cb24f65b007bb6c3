//! Large blocks, as whole pages.
//!
//! Fresh pages are slow to touch, so freed ones are kept for the next block. Whenever the program has to grow all the
//! same, as many kept pages go back to the kernel: keeping them never raises its peak by more than [`ALWAYS_KEPT`].

use core::{cell::Cell, ptr};

use super::{make_room, pages, small};
use crate::Global;

pub const MIN_SIZE: usize = 128 << 10;
const ALWAYS_KEPT: usize = 2 << 20;

#[derive(Clone, Copy)]
struct Run {
    start: *mut u8,
    length: usize,
}

impl Run {
    const EMPTY: Self = Self { start: ptr::null_mut(), length: 0 };

    fn end(self) -> *mut u8 {
        self.start.wrapping_add(self.length)
    }

    fn skip(self, length: usize) -> Self {
        if length == self.length {
            Self::EMPTY
        } else {
            Self { start: self.start.wrapping_add(length), length: self.length - length }
        }
    }
}

/// Runs of free pages. No two are adjacent.
static KEPT: Global<[Cell<Run>; 16]> = Global::new([const { Cell::new(Run::EMPTY) }; _]);

/// How many blocks that could hold a huge page are in use.
static HUGE_BLOCKS: Global<Cell<usize>> = Global::cell(0);

/// Null if memory has run out.
pub fn allocate(size: usize) -> *mut u8 {
    let length = size.next_multiple_of(pages::SIZE);
    count_huge_blocks(0, length);
    if let Some(best) = KEPT.iter().filter(|run| run.get().length >= length).min_by_key(|run| run.get().length) {
        return best.replace(best.get().skip(length)).start;
    }
    if let Some(largest) = KEPT.iter().filter(|run| run.get().length > 0).max_by_key(|run| run.get().length) {
        let run = largest.replace(Run::EMPTY);
        // SAFETY: the run was free, and is no longer listed.
        unsafe {
            let grown = grow(run, length);
            if !grown.is_null() {
                return advised(grown, length);
            }
            pages::unmap(run.start, run.length);
        }
    }
    make_room(length);
    small::note_growth(length);
    advised(pages::map(length), length)
}

/// # Safety
/// The block came from this module with this size, and is not used again.
pub unsafe fn free(block: *mut u8, size: usize) {
    let length = size.next_multiple_of(pages::SIZE);
    count_huge_blocks(length, 0);
    let run = Run { start: block, length };
    let touched = touched_length(run);
    // SAFETY: the caller's promise.
    unsafe {
        if touched < length {
            pages::unmap(run.skip(touched).start, length - touched);
        }
        keep(Run { length: touched, ..run })
    }
}

/// A buffer is filled from its start, and often not to its end. Returning the rest later would make up for no growth.
fn touched_length(run: Run) -> usize {
    let mut length = run.length;
    while length > ALWAYS_KEPT && !pages::is_resident(run.start.wrapping_add(length - pages::SIZE)) {
        length -= (length / 16).next_multiple_of(pages::SIZE);
    }
    length
}

/// # Safety
/// The pages are the caller's, and are not used again.
unsafe fn keep(mut freed: Run) {
    for slot in KEPT.iter() {
        let run = slot.get();
        if run.end() == freed.start || freed.end() == run.start {
            freed = Run { start: run.start.min(freed.start), length: run.length + freed.length };
            slot.set(Run::EMPTY);
        }
    }
    let smallest = KEPT.iter().min_by_key(|run| run.get().length).filter(|run| run.get().length < freed.length);
    let evicted = smallest.map_or(freed, |slot| slot.replace(freed));
    if evicted.length > 0 {
        // SAFETY: the run is free, and is no longer listed.
        unsafe { pages::unmap(evicted.start, evicted.length) };
    }
}

/// Null, with the block left as it was, if it cannot be done without copying.
///
/// # Safety
/// As for [`free`], but for uses through the result.
pub unsafe fn resize(block: *mut u8, old: usize, new: usize) -> *mut u8 {
    let run = Run { start: block, length: old.next_multiple_of(pages::SIZE) };
    let length = new.next_multiple_of(pages::SIZE);
    // SAFETY: the caller's promise.
    let resized = unsafe { resize_run(run, length) };
    if !resized.is_null() {
        count_huge_blocks(run.length, length);
    }
    resized
}

/// # Safety
/// The pages are the caller's, and it uses them only through the result unless that is null.
unsafe fn resize_run(run: Run, length: usize) -> *mut u8 {
    if length <= run.length {
        if length < run.length {
            // SAFETY: these pages were the block's, and no longer are.
            unsafe { keep(run.skip(length)) };
        }
        return run.start;
    }
    let more = length - run.length;
    if let Some(next) = KEPT.iter().find(|next| next.get().start == run.end() && next.get().length >= more) {
        next.set(next.get().skip(more));
        return run.start;
    }
    // Copying into pages that are already resident is quicker than touching new ones.
    if KEPT.iter().any(|run| run.get().length >= length) {
        return ptr::null_mut();
    }
    // SAFETY: the caller's promise.
    let grown = unsafe { grow(run, length) };
    // The new room may never be filled, so each block that has huge pages may waste one.
    let is_affordable = HUGE_BLOCKS.get() < 4 || length >= 16 * pages::HUGE_SIZE;
    if is_affordable { advised(grown, length) } else { grown }
}

/// Makes up for this many bytes of growth by returning kept pages.
pub fn release(length: usize) {
    let kept: usize = KEPT.iter().map(|run| run.get().length).sum();
    let mut wanted = length.next_multiple_of(pages::SIZE).min(kept.saturating_sub(ALWAYS_KEPT));
    for slot in KEPT.iter() {
        let run = slot.get();
        let length = run.length.min(wanted);
        if length > 0 {
            slot.set(run.skip(length));
            wanted -= length;
            // SAFETY: the pages are free, and are no longer listed.
            unsafe { pages::unmap(run.start, length) };
        }
    }
}

unsafe fn grow(run: Run, length: usize) -> *mut u8 {
    make_room(length - run.length);
    small::note_growth(length - run.length);
    // SAFETY: the run is the caller's to move.
    unsafe { pages::remap(run.start, run.length, length) }
}

fn count_huge_blocks(old: usize, new: usize) {
    HUGE_BLOCKS.update(|count| count + usize::from(new >= pages::HUGE_SIZE) - usize::from(old >= pages::HUGE_SIZE));
}

fn advised(start: *mut u8, length: usize) -> *mut u8 {
    if !start.is_null() && length >= pages::HUGE_SIZE {
        pages::prefer_huge(start, length);
    }
    start
}
