//! The heap of a program that is built to check its reference counts.
//!
//! A freed object is poisoned and held back from reuse for a while, and generated code asks before it counts or reads
//! an object. At the end, each live object's count must equal the references to it from globals and other live objects.
//! That finds every missing retain or release, and does not mistake the program's own cycles for one.

use alloc::collections::VecDeque;
use core::{
    cell::{Cell, RefCell},
    ffi::CStr,
    iter, ptr,
};

use tcc_abi::{Header, IMMORTAL, ONE_REFERENCE, PLAIN_BUFFER, Program};

use crate::{
    Global,
    object::{self, References},
    trap::{self, Location, Lossy},
};

/// As a reference, a word of these is counted, but no address.
const POISON: u8 = 0x7B;
const FREED_KIND: u32 = u32::from_ne_bytes([POISON; 4]);
const MOST_HELD_BYTES: usize = 1 << 20;

/// Comes before each object, and chains the live ones.
#[repr(C)]
struct Links {
    next: *mut Links,
    /// The pointer that points here.
    referrer: *mut *mut Links,
}

static LIVE: Global<Cell<*mut Links>> = Global::cell(ptr::null_mut());
static HELD: Global<RefCell<VecDeque<(*mut Links, usize)>>> = Global::new(RefCell::new(VecDeque::new()));
static HELD_BYTES: Global<Cell<usize>> = Global::cell(0);

/// Null if memory has run out.
pub fn allocate(size: usize) -> *mut u8 {
    // SAFETY: the block has room for the links, and the chain holds only live blocks.
    unsafe {
        let links = libc::malloc(size_of::<Links>() + size).cast::<Links>();
        if links.is_null() {
            return ptr::null_mut();
        }
        let next = LIVE.replace(links);
        links.write(Links { next, referrer: LIVE.as_ptr() });
        if !next.is_null() {
            (*next).referrer = &raw mut (*links).next;
        }
        links.add(1).cast()
    }
}

/// # Safety
/// The block came from [`allocate`] with this size.
#[inline(never)]
pub unsafe fn free(block: *mut u8, size: usize) {
    let mut held = HELD.borrow_mut();
    // SAFETY: the caller's promise; held blocks are in no chain.
    unsafe {
        tcc_check_object(block.cast(), Location::UNKNOWN);
        let links = block.cast::<Links>().sub(1);
        let Links { next, referrer } = links.read();
        *referrer = next;
        if !next.is_null() {
            (*next).referrer = referrer;
        }
        block.write_bytes(POISON, size.min(MOST_HELD_BYTES));
        while HELD_BYTES.get() > MOST_HELD_BYTES
            && let Some((oldest, size)) = held.pop_front()
        {
            libc::free(oldest.cast());
            HELD_BYTES.update(|bytes| bytes - size);
        }
        held.push_back((links, size));
        HELD_BYTES.update(|bytes| bytes + size);
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn tcc_check_object(reference: *mut Header, location: Location) {
    let is_poison = reference as u64 == u64::from_ne_bytes([POISON; 8]);
    // SAFETY: a counted reference points at an object that is alive, or was lately.
    if is_poison || (object::is_counted(reference) && unsafe { (*reference).kind } == FREED_KIND) {
        trap::fatal(format_args!("memory check: an object was used after it was freed"), location);
    }
}

/// Traps unless every count balances. It spoils the counts, so no code of the program may run afterwards.
///
/// # Safety
/// Only globals and objects hold references.
pub unsafe fn check_balance(program: &Program) {
    // SAFETY: the chain holds only live blocks, and the tables say where references are.
    unsafe {
        let live = || {
            iter::successors(ptr::NonNull::new(LIVE.get()), |links| ptr::NonNull::new(links.as_ref().next))
                .map(|links| links.add(1).cast::<Header>().as_ptr())
        };
        let roots = (0..program.root_count).map(|index| **program.roots.add(index));
        let holders = live().filter(|&object| (*object).kind & PLAIN_BUFFER == 0);
        for reference in roots.chain(holders.flat_map(|object| References::of(object)).map(|slot| *slot)) {
            tcc_check_object(reference, Location::UNKNOWN);
            if object::is_counted(reference) && (*reference).count & IMMORTAL == 0 {
                (*reference).count = (*reference).count.wrapping_sub(ONE_REFERENCE);
            }
        }
        let mut unbalanced = live().filter(|&object| (*object).count != 0);
        if let Some(object) = unbalanced.next() {
            let name = match (*object).kind {
                PLAIN_BUFFER.. => c"a buffer",
                kind => CStr::from_ptr(object::describe(kind).name),
            };
            let name = Lossy(name.to_bytes());
            let excess = (*object).count.cast_signed() / ONE_REFERENCE.cast_signed();
            let total = unbalanced.count() + 1;
            trap::fatal(
                format_args!("memory check: the count of {name} is off by {excess:+} (unbalanced objects: {total})"),
                Location::UNKNOWN,
            );
        }
    }
}
