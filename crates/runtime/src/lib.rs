//! What compiled programs link with. Knows nothing of the compiler but the layouts in `tcc_abi`.
//!
//! A program has one thread, so the state here is in plain [`Global`] cells.

#![cfg_attr(not(test), no_std)]

extern crate alloc;

mod access;
mod arithmetic;
mod array;
mod bigint;
pub mod buffer;
mod checking;
mod files;
mod global;
mod heap;
mod input;
pub mod object;
pub mod output;
pub mod process;
mod race;
mod regex;
mod sort;
mod stack;
#[cfg(all(feature = "standalone", not(test)))]
mod standalone;
mod system;
mod text;
pub mod trap;
mod weak;

pub use global::Global;
pub use heap::Allocator;
