//! What the C start files and Rust's `std` would otherwise provide.

use core::{
    arch::naked_asm,
    ffi::{c_char, c_int},
    panic::PanicInfo,
    slice,
};

use tcc_abi::Program;

use crate::{
    Allocator, process,
    trap::{self, Location},
};

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

unsafe extern "C" {
    static tcc_program: Program;
    fn __libc_start_main();
}

/// The entry point of the System V ABI: the stack holds the arguments, and `rdx` the loader's exit function.
#[unsafe(naked)]
#[unsafe(no_mangle)]
unsafe extern "C" fn _start() -> ! {
    naked_asm!(
        "xor ebp, ebp",
        "mov r9, rdx",
        "pop rsi",
        "mov rdx, rsp",
        "and rsp, -16",
        "push rax",
        "push rsp",
        "xor r8d, r8d",
        "xor ecx, ecx",
        "lea rdi, [rip + {main}]",
        "call {start}",
        "hlt",
        main = sym main,
        start = sym __libc_start_main,
    )
}

unsafe extern "C" fn main(count: c_int, arguments: *const *const c_char) -> c_int {
    // SAFETY: the C library passes the command line, and the compiler wrote the program's tables.
    unsafe { process::run(&tcc_program, slice::from_raw_parts(arguments, count as usize)) }
}

#[panic_handler]
fn panic(info: &PanicInfo) -> ! {
    trap::fatal(format_args!("{}", info.message()), Location::UNKNOWN)
}

// The precompiled `alloc` crate names these two, though nothing unwinds.
#[unsafe(no_mangle)]
extern "C" fn rust_eh_personality() {}

#[unsafe(no_mangle)]
extern "C" fn _Unwind_Resume() {}
