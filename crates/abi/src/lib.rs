//! The memory layouts that generated code and the runtime share. Both take their offsets from here.

#![no_std]

use core::ffi::c_char;

/// A reference below this, as a signed number, points at nothing and is not counted.
pub const FIRST_COUNTED_WORD: i64 = 4096;

/// What each reference adds to a count.
pub const ONE_REFERENCE: u32 = 2;

/// The count of an object that is never freed and never unique. It stays odd however it is retained and released.
pub const IMMORTAL: u32 = 1;

/// The start of every object.
#[repr(C)]
pub struct Header {
    pub count: u32,
    /// An index into [`Program::kinds`], or [`PLAIN_BUFFER`] plus a stride.
    pub kind: u32,
}

/// Marks the kind of a buffer whose elements hold no references.
pub const PLAIN_BUFFER: u32 = 1 << 31;

/// Storage for elements, which follow it.
#[repr(C)]
pub struct Buffer {
    pub header: Header,
    pub count: usize,
    pub capacity: usize,
}

/// No buffer has more elements than this: they would not fit in the address space.
pub const MAX_CAPACITY: usize = 1 << 47;

/// Blocks of up to this many bytes come from free lists, one for each multiple of [`SIZE_STEP`]. A free block's first
/// word points at the next.
pub const MAX_SMALL_SIZE: usize = 1152;
pub const SIZE_STEP: usize = 8;

/// How deep [`Kind::destroy`] functions may call each other before the runtime goes on without a stack.
pub const DESTROY_DEPTH: u32 = 128;

/// How to free one kind of object.
#[repr(C)]
pub struct Kind {
    /// Generated code that does all that the other fields describe, given the depth that is left.
    pub destroy: Option<unsafe extern "C" fn(*mut Header, u32)>,
    pub deinit: Option<unsafe extern "C" fn(*mut Header)>,
    /// Null unless memory is checked.
    pub name: *const c_char,
    /// The offsets of the references in the object or in each element, in the order of their release.
    pub references: *const u32,
    pub reference_count: u32,
    /// The object's size, or a buffer's stride.
    pub size: u32,
    pub is_buffer: bool,
    /// Its last word is its weak handle, or zero until it needs one.
    pub is_weakly_referenced: bool,
}

/// What the runtime knows of a program, as the symbol `tcc_program`.
#[repr(C)]
pub struct Program {
    pub main: Option<unsafe extern "C" fn()>,
    pub kinds: *const Kind,
    /// In bytes; zero for the default.
    pub stack_size: usize,
    /// Where global variables hold references. Empty unless memory is checked.
    pub roots: *const *const *mut Header,
    pub root_count: usize,
    pub checks_memory: bool,
}

/// A loop that has two copies holds a ticket: this bit if the copy with selections is to run, and [`TICKET_ROUND`] for
/// each round that may run before the referee is asked again. It starts as zero.
pub const TICKET_SELECTS: i64 = 1;
pub const TICKET_ROUND: i64 = 2;
