//! Blocks whose owners have given up their fronts. Each is made whole again before it is freed or resized.
//!
//! An array that is used as a queue loses its first element in this way, without moving the others. A program has few
//! such arrays at a time, so a short table does.

use core::{cell::Cell, ptr};

use crate::Global;

/// A smaller block is quicker to move than to look up.
pub const MIN_SIZE: usize = 264;

#[derive(Clone, Copy)]
struct Entry {
    /// Where the owner takes the block to start; null in an entry that is free.
    start: *mut u8,
    original: *mut u8,
}

impl Entry {
    const FREE: Self = Self { start: ptr::null_mut(), original: ptr::null_mut() };
}

static ENTRIES: Global<[Cell<Entry>; 8]> = Global::new([const { Cell::new(Entry::FREE) }; _]);

fn find(start: *mut u8) -> Option<&'static Cell<Entry>> {
    ENTRIES.iter().find(|entry| entry.get().start == start)
}

/// Gives the new start: the present one if the table is full, and the original if more than `most` would be given up.
pub fn shorten(block: *mut u8, by: usize, most: usize) -> *mut u8 {
    let Some(entry) = find(block).or_else(|| find(ptr::null_mut())) else { return block };
    let (start, original) =
        (block.wrapping_add(by), if entry.get().start == block { entry.get().original } else { block });
    if start.addr() - original.addr() > most {
        entry.set(Entry::FREE);
        return original;
    }
    entry.set(Entry { start, original });
    start
}

/// The start and size that a block was made with.
pub fn restore(block: *mut u8, size: usize) -> (*mut u8, usize) {
    let entry = if size < MIN_SIZE { None } else { find(block) };
    let original = entry.map_or(block, |entry| entry.replace(Entry::FREE).original);
    (original, size + (block.addr() - original.addr()))
}
