//! Free stretches of pages that also hold live blocks.
//!
//! When many arrays outgrow a size, its pages are left with a few blocks each. A [`FreeMap`] joins the free blocks that
//! are neighbours, and [`Holes`] offers the stretches to any size.

use alloc::vec::Vec;
use core::{iter, ops::Range, ptr, slice};

use tcc_abi::SIZE_STEP;

use super::{pages, small::FreeList};

const STEPS_IN_PAGE: usize = pages::SIZE / SIZE_STEP;
const WORD_BITS: usize = u64::BITS as usize;

/// A bit for each step of a page.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
struct Steps([u64; STEPS_IN_PAGE / WORD_BITS]);

impl Steps {
    const NONE: Self = Self([0; _]);

    fn insert(&mut self, Range { mut start, end }: Range<usize>) {
        while start < end {
            let length = (end - start).min(WORD_BITS - start % WORD_BITS);
            self.0[start / WORD_BITS] |= u64::MAX >> (WORD_BITS - length) << (start % WORD_BITS);
            start += length;
        }
    }

    fn remove(&mut self, step: usize) {
        self.0[step / WORD_BITS] &= !(1 << (step % WORD_BITS));
    }

    /// The first step from `start` on whose bit is as wanted.
    fn find(&self, start: usize, wanted: bool) -> Option<usize> {
        (start / WORD_BITS..self.0.len()).find_map(|index| {
            let word = if wanted { self.0[index] } else { !self.0[index] };
            let word = word & u64::MAX << start.saturating_sub(index * WORD_BITS);
            (word != 0).then(|| index * WORD_BITS + word.trailing_zeros() as usize)
        })
    }

    fn runs(self) -> impl Iterator<Item = Range<usize>> {
        let run_from =
            move |step| self.find(step, true).map(|start| start..self.find(start, false).unwrap_or(STEPS_IN_PAGE));
        iter::successors(run_from(0), move |run| run_from(run.end))
    }
}

/// Most holes are of a few lengths. Dealing them to several lists lets their walks overlap.
const LANES: usize = 4;

/// Lists for each length below a page.
pub struct Holes {
    lists: [[FreeList; STEPS_IN_PAGE]; LANES],
    /// The lengths, in steps, whose lists are not empty.
    lengths: Steps,
    count: usize,
}

impl Holes {
    pub const fn new() -> Self {
        Self { lists: [const { [const { FreeList::new() }; _] }; _], lengths: Steps::NONE, count: 0 }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// # Safety
    /// The bytes are free and within a page, and both numbers are multiples of the step.
    pub unsafe fn add(&mut self, start: *mut u8, length: usize) {
        let steps = length / SIZE_STEP;
        if steps > 0 {
            // SAFETY: the caller's promise.
            unsafe { self.lists[pages::number(start) % LANES][steps].push(start) };
            self.lengths.insert(steps..steps + 1);
            self.count += 1;
        }
    }

    /// The start and length of the shortest hole that has room.
    pub fn take(&mut self, size: usize) -> Option<(*mut u8, usize)> {
        let steps = self.lengths.find(size / SIZE_STEP, true)?;
        let start = self.lists.iter().find_map(|lane| lane[steps].pop())?;
        if self.lists.iter().all(|lane| lane[steps].is_empty()) {
            self.lengths.remove(steps);
        }
        self.count -= 1;
        Some((start, steps * SIZE_STEP))
    }
}

/// Which bytes are free, in a range of pages.
pub struct FreeMap {
    first_page: usize,
    rows: &'static mut [Steps],
    /// The pages that have any.
    marked: Vec<*mut u8>,
}

impl FreeMap {
    /// None if memory has run out.
    pub fn new(page_numbers: Range<usize>) -> Option<Self> {
        let table = ptr::NonNull::new(pages::map(page_numbers.len() * size_of::<Steps>()))?;
        // SAFETY: the mapping is new, so it holds zeros and nothing else refers to it. It lasts until the drop.
        let rows = unsafe { slice::from_raw_parts_mut(table.as_ptr().cast(), page_numbers.len()) };
        Some(Self { first_page: page_numbers.start, rows, marked: Vec::new() })
    }

    pub fn absorb_holes(&mut self, holes: &mut Holes) {
        self.absorb(&holes.lists);
        (holes.lengths, holes.count) = (Steps::NONE, 0);
    }

    /// Empties lanes that have a list for each multiple of the step, and gives the bytes that they had.
    pub fn absorb<const N: usize>(&mut self, lanes: &[[FreeList; N]]) -> usize {
        let sized = lanes.iter().flat_map(|lane| (0..).step_by(SIZE_STEP).zip(lane));
        let (mut lists, mut total) = (Vec::from_iter(sized.filter(|(_, list)| !list.is_empty())), 0);
        // Nearly every link is a cache miss, and those of different lists can overlap.
        while !lists.is_empty() {
            lists.retain(|&(size, list)| {
                let Some(block) = list.pop() else { return false };
                self.mark(block, size);
                total += size;
                true
            });
        }
        total
    }

    fn mark(&mut self, start: *mut u8, length: usize) {
        let (row, offset) = (&mut self.rows[pages::number(start) - self.first_page], start.addr() % pages::SIZE);
        if *row == Steps::NONE {
            self.marked.push(start.wrapping_sub(offset));
        }
        let within = length.min(pages::SIZE - offset);
        row.insert(offset / SIZE_STEP..(offset + within) / SIZE_STEP);
        if within < length {
            self.mark(start.wrapping_add(within), length - within);
        }
    }

    /// The start and length of each longest free stretch within a page, with the pages from the highest down.
    pub fn stretches(&mut self) -> impl Iterator<Item = (*mut u8, usize)> {
        pages::sort_highest_first(&mut self.marked);
        self.marked.iter().flat_map(|&page| {
            let runs = self.rows[pages::number(page) - self.first_page].runs();
            runs.map(move |run| (page.wrapping_add(run.start * SIZE_STEP), run.len() * SIZE_STEP))
        })
    }
}

impl Drop for FreeMap {
    fn drop(&mut self) {
        // SAFETY: the table is not used again.
        unsafe { pages::unmap(self.rows.as_mut_ptr().cast(), size_of_val(self.rows)) };
    }
}
