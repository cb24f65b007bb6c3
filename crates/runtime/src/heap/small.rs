//! Small blocks, from one free list for each size. Generated code pushes and pops these lists too.
//!
//! A page is cut into blocks of one size. Freeing a block only lists it, so when the program grows, the lists are swept
//! for pages that are wholly free. Those serve any size next, or go back to the kernel to make up for the growth.

use alloc::vec::Vec;
use core::{
    cell::{Cell, RefCell},
    iter, ptr, slice,
};

use tcc_abi::{MAX_SMALL_SIZE, SIZE_STEP};

use super::{make_room, pages};
use crate::Global;

const LIST_COUNT: usize = MAX_SMALL_SIZE / SIZE_STEP + 1;
/// Growth is made up for in steps of at least this.
const GROWTH_STEP: usize = pages::HUGE_SIZE;
const LEAST_SWEEP_INTERVAL: usize = 2 * GROWTH_STEP;

pub struct FreeList(Cell<*mut u8>);

#[unsafe(export_name = "tcc_free_lists")]
static FREE_LISTS: Global<[FreeList; LIST_COUNT]> = Global::new([const { FreeList(Cell::new(ptr::null_mut())) }; _]);

static PAGES: Global<RefCell<Pages>> = Global::new(RefCell::new(Pages::NONE));
/// By how many bytes the program has grown since that was last made up for.
static GROWTH: Global<Cell<usize>> = Global::cell(0);

impl FreeList {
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

    /// Cuts a page into blocks, gives the first and lists the others in address order. Null if memory has run out.
    pub fn refill(&self, size: usize) -> *mut u8 {
        let size = size.next_multiple_of(SIZE_STEP);
        let page = PAGES.borrow_mut().take();
        if !page.is_null() {
            for index in (1..pages::SIZE / size).rev() {
                // SAFETY: the block is within the page, which nothing else uses.
                unsafe { self.push(page.add(index * size)) };
            }
        }
        page
    }

    fn blocks(&self) -> impl Iterator<Item = *mut u8> {
        let rest = Self(self.0.clone());
        iter::from_fn(move || rest.pop())
    }

    /// Keeps the order of the blocks that stay.
    fn retain(&self, stays: impl Fn(*mut u8) -> bool) {
        let mut link = self.0.as_ptr();
        for block in self.blocks().filter(|&block| stays(block)).chain([ptr::null_mut()]) {
            // SAFETY: the link is the list's head, or the start of a free block that the walk has left behind.
            unsafe { link.write(block) };
            link = block.cast();
        }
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
    /// How many more bytes must be taken, here or for larger blocks, to pay for the last sweep.
    debt: usize,
}

impl Pages {
    const NONE: Self = Self {
        resident: Vec::new(),
        returned: Vec::new(),
        fresh: (ptr::null_mut(), 0),
        bounds: (usize::MAX, 0),
        touched: 0,
        debt: LEAST_SWEEP_INTERVAL,
    };

    /// Null if memory has run out.
    fn take(&mut self) -> *mut u8 {
        self.sweep_if_short_of(pages::SIZE);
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

    /// A block that a sweep reclaims is walked once for being freed, and `debt` pays for the walks over the others.
    fn sweep_if_short_of(&mut self, wanted: usize) {
        self.debt = self.debt.saturating_sub(wanted);
        if self.debt == 0 && self.resident.len() * pages::SIZE < wanted && self.touched * pages::SIZE >= GROWTH_STEP {
            self.debt = LEAST_SWEEP_INTERVAL.max(self.sweep() / 2);
        }
    }

    /// Moves the pages that are wholly free from the lists to `resident`. Gives the bytes that stay listed.
    #[cold]
    fn sweep(&mut self) -> usize {
        let (first, end) = self.bounds;
        let table_size = (end - first) * size_of::<u16>();
        let table = pages::map(table_size);
        if table.is_null() {
            return 0;
        }
        // SAFETY: the mapping is new, so it holds zeros and nothing else refers to it.
        let free_counts = unsafe { slice::from_raw_parts_mut(table.cast::<u16>(), end - first) };
        let mut listed = 0;
        for (index, list) in FREE_LISTS.iter().enumerate().skip(1) {
            let size = index * SIZE_STEP;
            let (whole, found_before) = ((pages::SIZE / size) as u16, self.resident.len());
            for block in list.blocks() {
                let count = &mut free_counts[number(block) - first];
                *count += 1;
                listed += size;
                if *count == whole {
                    self.resident.push(block.map_addr(|address| address - address % pages::SIZE));
                    listed -= size * usize::from(whole);
                }
            }
            if self.resident.len() > found_before {
                list.retain(|block| free_counts[number(block) - first] != whole);
            }
        }
        // SAFETY: the table is not used again.
        unsafe { pages::unmap(table, table_size) };
        self.resident.sort_unstable_by(|a, b| b.cmp(a));
        listed
    }
}

/// Of the page that an address is in.
fn number(address: *mut u8) -> usize {
    address.addr() / pages::SIZE
}
