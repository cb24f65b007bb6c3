//! The program's start, arguments and end.

use core::{
    cell::Cell,
    ffi::{CStr, c_char, c_int},
};

use tcc_abi::Program;

use crate::{Global, checking, heap, object, output, stack};

static ARGUMENTS: Global<Cell<&[*const c_char]>> = Global::cell(&[]);

/// The command line, as C strings. A null pointer follows the last in memory.
pub fn arguments() -> &'static [*const c_char] {
    ARGUMENTS.get()
}

/// Runs the top-level code on the large stack, and exits.
///
/// # Safety
/// The program's tables are true of its code, and the arguments are those of C's `main`.
pub unsafe fn run(program: &'static Program, arguments: &'static [*const c_char]) -> ! {
    ARGUMENTS.set(arguments);
    object::KINDS.set(program.kinds);
    heap::prepare(program.checks_memory);
    if let Some(main) = program.main {
        // SAFETY: the caller's promise.
        unsafe { stack::run(main, program.stack_size) };
    }
    if program.checks_memory {
        // SAFETY: the top-level code has returned, so only globals and objects hold references.
        unsafe { checking::check_balance(program) };
    }
    exit(0)
}

pub fn exit(status: c_int) -> ! {
    output::flush();
    // SAFETY: `exit` has no preconditions.
    unsafe { libc::exit(status) }
}

pub(crate) fn environment_variable(name: &CStr) -> Option<&'static [u8]> {
    // SAFETY: `getenv` gives null or a C string, and the C library never frees one.
    unsafe {
        let value = libc::getenv(name.as_ptr());
        (!value.is_null()).then(|| CStr::from_ptr(value).to_bytes())
    }
}
