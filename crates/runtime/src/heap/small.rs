//! Small blocks, from one free list for each size. Generated code pushes and pops these lists too.
//!
//! Free memory is cut into blocks of the size that is wanted. Freeing a block only lists it, so when the program grows,
//! the lists are swept and neighbours are joined. What that gives serves any size next, and whole pages may go back to
//! the kernel to make up for the growth.

use alloc::vec::Vec;
use core::{
    cell::{Cell, RefCell},
    ptr, slice,
};

use tcc_abi::{MAX_SMALL_SIZE, SIZE_STEP};

use super::{
    holes::{FreeMap, Holes},
    make_room,
    pages::{self, number},
};
use crate::Global;

const LIST_COUNT: usize = MAX_SMALL_SIZE / SIZE_STEP + 1;
/// Growth is made up for in steps of at least this.
const GROWTH_STEP: usize = pages::HUGE_SIZE;
const SWEEP_INTERVAL: usize = 2 * GROWTH_STEP;
/// Adjacent pages are cut as one until no more than one byte in this many is left over.
const BYTES_PER_LEFTOVER: usize = 128;
/// How many bytes of swept blocks pay for walking over one hole again.
const PRICE_OF_HOLE: usize = 24;

pub struct FreeList(Cell<*mut u8>);

#[unsafe(export_name = "tcc_free_lists")]
static FREE_LISTS: Global<[FreeList; LIST_COUNT]> = Global::new([const { FreeList::new() }; _]);

static HOLES: Global<RefCell<Holes>> = Global::new(RefCell::new(Holes::new()));
static PAGES: Global<RefCell<Pages>> = Global::new(RefCell::new(Pages::NONE));
/// By how many bytes the program has grown since that was last made up for.
static GROWTH: Global<Cell<usize>> = Global::cell(0);

impl FreeList {
    pub const fn new() -> Self {
        Self(Cell::new(ptr::null_mut()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.get().is_null()
    }

    /// None if the size is not small.
    pub fn of(size: usize) -> Option<&'static Self> {
        FREE_LISTS.get(size.wrapping_add(SIZE_STEP - 1) / SIZE_STEP)
    }

    pub fn pop(&self) -> Option<*mut u8> {
        let block = self.0.get();
        // SAFETY: a free block starts with the link to the next.
        (!block.is_null()).then(|| self.0.replace(unsafe { block.cast::<*mut u8>().read() }))
    }

    /// # Safety
    /// The block has this list's size, and is not used again.
    pub unsafe fn push(&self, block: *mut u8) {
        // SAFETY: the caller's promise.
        unsafe { block.cast::<*mut u8>().write(self.0.replace(block)) }
    }

    /// Cuts a hole or some pages into blocks, gives the first and lists the others in address order. Null if memory has
    /// run out.
    pub fn refill(&self, size: usize) -> *mut u8 {
        let size = size.next_multiple_of(SIZE_STEP);
        let (start, length) = PAGES.borrow_mut().take(size);
        if !start.is_null() {
            let count = length / size;
            // SAFETY: the blocks and what is left over are within the stretch, which nothing else uses.
            unsafe {
                (1..count).rev().for_each(|index| self.push(start.add(index * size)));
                HOLES.borrow_mut().add(start.add(count * size), length % size);
            }
        }
        start
    }
}

pub fn note_growth(length: usize) {
    GROWTH.update(|growth| growth + length);
}

/// Returns free pages for the growth that was noted. The caller must be one that may change the free lists.
pub fn make_up_for_growth() {
    if GROWTH.get() >= GROWTH_STEP {
        PAGES.borrow_mut().release();
    }
}

/// The pages that are not cut into blocks.
struct Pages {
    /// Those that a sweep has found. The next to be used is last, here and in `returned`.
    resident: Vec<*mut u8>,
    /// Those that the kernel has had back.
    returned: Vec<*mut u8>,
    /// The start and length of what has never been used of the newest chunk.
    fresh: (*mut u8, usize),
    /// The numbers of the first page of the lowest chunk, and of the page after the highest.
    bounds: (usize, usize),
    /// How many were made resident in all.
    touched: usize,
    /// How many more bytes must be taken, here or for larger blocks, before the next sweep.
    until_sweep: usize,
    /// How many bytes were swept since holes were last joined with their neighbours.
    unjoined: usize,
}

impl Pages {
    const NONE: Self = Self {
        resident: Vec::new(),
        returned: Vec::new(),
        fresh: (ptr::null_mut(), 0),
        bounds: (usize::MAX, 0),
        touched: 0,
        until_sweep: SWEEP_INTERVAL,
        unjoined: 0,
    };

    /// The start and length of a stretch with room for the size. The start is null if memory has run out.
    fn take(&mut self, size: usize) -> (*mut u8, usize) {
        let take_hole = || HOLES.borrow_mut().take(size);
        let hole = take_hole().or_else(|| {
            self.sweep_if_short_of(pages::SIZE);
            take_hole()
        });
        hole.unwrap_or_else(|| {
            let (start, mut length) = (self.take_page(), pages::SIZE);
            while length % size > length / BYTES_PER_LEFTOVER && self.next_page() == start.wrapping_add(length) {
                self.take_page();
                self.until_sweep = self.until_sweep.saturating_sub(pages::SIZE);
                length += pages::SIZE;
            }
            (start, length)
        })
    }

    /// What [`Self::take_page`] will give; null if that is yet to be mapped.
    fn next_page(&self) -> *mut u8 {
        let fresh = if self.fresh.1 == 0 { ptr::null_mut() } else { self.fresh.0 };
        self.resident.last().or(self.returned.last()).copied().unwrap_or(fresh)
    }

    fn take_page(&mut self) -> *mut u8 {
        self.resident.pop().unwrap_or_else(|| {
            if self.touched.is_multiple_of(GROWTH_STEP / pages::SIZE) {
                make_room(GROWTH_STEP);
            }
            self.touched += 1;
            self.returned.pop().unwrap_or_else(|| self.take_fresh())
        })
    }

    /// Only chunks after the first have huge pages, so that small programs stay small.
    fn take_fresh(&mut self) -> *mut u8 {
        let (mut start, mut length) = self.fresh;
        if length == 0 {
            let is_first = start.is_null();
            length = if is_first { pages::HUGE_SIZE } else { 4 * pages::HUGE_SIZE };
            start = pages::map(length);
            if start.is_null() {
                return start;
            }
            if !is_first {
                pages::prefer_huge(start, length);
            }
            self.bounds = (self.bounds.0.min(number(start)), self.bounds.1.max(number(start) + length / pages::SIZE));
        }
        self.fresh = (start.wrapping_add(pages::SIZE), length - pages::SIZE);
        start
    }

    #[cold]
    fn release(&mut self) {
        let growth = GROWTH.take();
        self.sweep_if_short_of(growth);
        let released = &self.resident[self.resident.len().saturating_sub(growth / pages::SIZE)..];
        for run in released.chunk_by(|&high, &low| high == low.wrapping_add(pages::SIZE)) {
            // SAFETY: these pages are adjacent, from the highest down, and hold no blocks.
            unsafe { pages::discard(run[run.len() - 1], run.len() * pages::SIZE) };
        }
        self.returned.extend_from_slice(released);
        self.resident.truncate(self.resident.len() - released.len());
    }

    fn sweep_if_short_of(&mut self, wanted: usize) {
        self.until_sweep = self.until_sweep.saturating_sub(wanted);
        let is_short = self.resident.len() * pages::SIZE < wanted;
        if self.until_sweep == 0 && is_short && self.touched * pages::SIZE >= GROWTH_STEP {
            self.until_sweep = SWEEP_INTERVAL;
            self.sweep();
        }
    }

    /// Empties the lists into `resident` and [`HOLES`]. The old holes join in only when the blocks have paid for the
    /// walk, so the time is in proportion to what was freed.
    #[cold]
    fn sweep(&mut self) {
        let Some(mut map) = FreeMap::new(self.bounds.0..self.bounds.1) else { return };
        self.unjoined += map.absorb(slice::from_ref(&FREE_LISTS));
        if self.unjoined >= HOLES.borrow().count() * PRICE_OF_HOLE {
            self.unjoined = 0;
            map.absorb_holes(&mut HOLES.borrow_mut());
        }
        for (start, length) in map.stretches() {
            if length == pages::SIZE {
                self.resident.push(start);
            } else {
                // SAFETY: the stretch is made of free blocks and holes, none of which is listed any more.
                unsafe { HOLES.borrow_mut().add(start, length) };
            }
        }
        pages::sort_highest_first(&mut self.resident);
    }
}
