//! The exclusivity checks that could not be settled at compile time.

use alloc::vec::Vec;
use core::cell::RefCell;

use crate::{
    Global,
    trap::{self, Location},
};

const FIRST_BUCKET_COUNT: usize = 256;
const NONE: usize = 0;

struct Access {
    address: usize,
    /// The one before it in its bucket.
    previous: usize,
}

/// A stack of the open accesses, chained by hash so that deep recursion need not search it. Links count from one.
struct Open {
    stack: Vec<Access>,
    buckets: Vec<usize>,
}

static OPEN: Global<RefCell<Open>> = Global::new(RefCell::new(Open { stack: Vec::new(), buckets: Vec::new() }));

impl Open {
    fn bucket(&mut self, address: usize) -> &mut usize {
        let hash = address.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
        let mask = self.buckets.len() - 1;
        &mut self.buckets[hash & mask]
    }

    fn contains(&mut self, address: usize) -> bool {
        let mut link = *self.bucket(address);
        while link != NONE && self.stack[link - 1].address != address {
            link = self.stack[link - 1].previous;
        }
        link != NONE
    }

    fn push(&mut self, address: usize) {
        let link = self.stack.len() + 1;
        let previous = core::mem::replace(self.bucket(address), link);
        self.stack.push(Access { address, previous });
    }

    fn pop(&mut self) -> Option<usize> {
        let access = self.stack.pop()?;
        *self.bucket(access.address) = access.previous;
        Some(access.address)
    }

    /// Accesses nearly always end in the reverse of the order that they began in.
    fn remove(&mut self, address: usize) {
        if let Some(later) = self.pop().filter(|&top| top != address) {
            self.remove(address);
            self.push(later);
        }
    }

    #[cold]
    fn grow(&mut self) {
        self.buckets = alloc::vec![NONE; (self.buckets.len() * 4).max(FIRST_BUCKET_COUNT)];
        for access in core::mem::take(&mut self.stack) {
            self.push(access.address);
        }
    }
}

/// Traps if an access to the address is open. Zero stands for a property that has no memory of its own.
#[unsafe(no_mangle)]
extern "C" fn tcc_check_access(address: usize, location: Location) {
    let open = &mut *OPEN.borrow_mut();
    if !open.stack.is_empty() && address != 0 && open.contains(address) {
        let reason = "Simultaneous accesses to a variable, but modification requires exclusive access";
        trap::fatal(format_args!("{reason}"), location);
    }
}

#[unsafe(no_mangle)]
extern "C" fn tcc_begin_access(address: usize, location: Location) {
    tcc_check_access(address, location);
    let open = &mut *OPEN.borrow_mut();
    if open.stack.len() == open.buckets.len() {
        open.grow();
    }
    open.push(address);
}

#[unsafe(no_mangle)]
extern "C" fn tcc_end_access(address: usize) {
    OPEN.borrow_mut().remove(address);
}
