//! Weak and unowned references, as handles that need no counting.
//!
//! A handle is an entry's index and generation. The generation moves on when the object dies, so old handles find
//! nothing even after the entry has gone to another object.

use alloc::vec::Vec;
use core::{cell::RefCell, ptr};

use tcc_abi::{Header, IMMORTAL, Kind};

use crate::{
    Global, object,
    trap::{self, Location},
};

#[derive(Clone, Copy)]
#[repr(C, align(8))]
struct Handle {
    index: u32,
    /// Zero in the handle that finds nothing.
    generation: u32,
}

impl Handle {
    const NONE: Self = Self { index: 0, generation: 0 };
}

struct Entry {
    object: *mut Header,
    generation: u32,
}

struct Table {
    entries: Vec<Entry>,
    unused: Vec<u32>,
}

static TABLE: Global<RefCell<Table>> = Global::new(RefCell::new(Table { entries: Vec::new(), unused: Vec::new() }));

fn own_handle(object: *mut Header, kind: &Kind) -> *mut Handle {
    object.wrapping_byte_add(kind.size as usize - size_of::<Handle>()).cast()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn tcc_make_weak(reference: *mut Header) -> Handle {
    // SAFETY: generated code passes an optional reference to a live object.
    unsafe {
        // An object counts as immortal while its `deinit` runs, and must not be found again.
        if !object::is_counted(reference) || (*reference).count & IMMORTAL != 0 {
            return Handle::NONE;
        }
        let kind = object::describe((*reference).kind);
        assert!(kind.is_weakly_referenced, "a weak reference to an object that has no room for one");
        let handle = &mut *own_handle(reference, kind);
        if handle.generation == 0 {
            *handle = register(reference);
        }
        *handle
    }
}

fn register(object: *mut Header) -> Handle {
    let table = &mut *TABLE.borrow_mut();
    let index = table.unused.pop().unwrap_or_else(|| {
        table.entries.push(Entry { object, generation: 1 });
        u32::try_from(table.entries.len() - 1).unwrap_or_else(|_| trap::out_of_memory(Location::UNKNOWN))
    });
    let entry = &mut table.entries[index as usize];
    entry.object = object;
    Handle { index, generation: entry.generation }
}

/// A new reference to the object, or null.
#[unsafe(no_mangle)]
extern "C" fn tcc_load_weak(handle: Handle) -> *mut Header {
    let table = TABLE.borrow();
    let entry = table.entries.get(handle.index as usize).filter(|entry| entry.generation == handle.generation);
    let object = entry.map_or(ptr::null_mut(), |entry| entry.object);
    // SAFETY: an entry's object is null or alive.
    unsafe { object::retain(object) };
    object
}

/// # Safety
/// The object is of this kind, which is weakly referenced.
pub(crate) unsafe fn forget(object: *mut Header, kind: &Kind) {
    // SAFETY: the caller's promise.
    let handle = unsafe { *own_handle(object, kind) };
    if handle.generation != 0 {
        let table = &mut *TABLE.borrow_mut();
        let entry = &mut table.entries[handle.index as usize];
        *entry = Entry { object: ptr::null_mut(), generation: entry.generation.wrapping_add(1) };
        // An entry that has run out of generations is never used again.
        if entry.generation != 0 {
            table.unused.push(handle.index);
        }
    }
}
