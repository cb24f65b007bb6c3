//! The large stack that top-level code runs on, and the report when even that overflows.

mod cycle;
mod limit;
mod symbols;

use core::{
    arch::naked_asm,
    cell::Cell,
    ffi::{c_int, c_void},
    mem, ptr, slice,
};

use self::limit::Size;
use crate::{
    Global,
    heap::pages,
    trap::{self, Location},
};

/// Generated code touches each page of a large frame in turn; this is for the C library, which does not.
const GUARD_SIZE: usize = 64 << 10;
const SIGNAL_STACK_SIZE: usize = 128 << 10;
const MIN_SIZE: usize = 32 << 10;

/// The lowest address and the size of the usable stack.
static STACK: Global<Cell<(usize, usize)>> = Global::cell((0, 0));

/// # Safety
/// `main` is safe to call.
pub unsafe fn run(main: unsafe extern "C" fn(), built_size: usize) {
    let (start, size) = reserve(limit::stack_size(built_size));
    // From the lowest address: the signal handler's stack, the guard, the stack.
    let guard = start.wrapping_add(SIGNAL_STACK_SIZE);
    let bottom = guard.wrapping_add(GUARD_SIZE);
    STACK.set((bottom as usize, size));
    // The top is left in small pages, so that a shallow program does not pay for a huge one.
    if size > 2 * pages::HUGE_SIZE {
        pages::prefer_huge(bottom, size - pages::HUGE_SIZE);
    }
    // SAFETY: all three ranges are in the new mapping, and a `sigaction` may be all zeros.
    unsafe {
        libc::mprotect(guard.cast(), GUARD_SIZE, libc::PROT_NONE);
        let signal_stack = libc::stack_t { ss_sp: start.cast(), ss_flags: 0, ss_size: SIGNAL_STACK_SIZE };
        libc::sigaltstack(&signal_stack, ptr::null_mut());
        let mut action: libc::sigaction = mem::zeroed();
        action.sa_sigaction = on_fault as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
        libc::sigaction(libc::SIGSEGV, &action, ptr::null_mut());
        libc::sigaction(libc::SIGBUS, &action, ptr::null_mut());
        call_on_stack(main, bottom.add(size));
    }
}

/// Maps as much of the size as the kernel allows, with room below it.
fn reserve(wanted: usize) -> (*mut u8, usize) {
    let mut size = wanted.clamp(MIN_SIZE, isize::MAX as usize);
    while size >= MIN_SIZE {
        size = size.next_multiple_of(pages::SIZE);
        let start = pages::map_with(SIGNAL_STACK_SIZE + GUARD_SIZE + size, libc::MAP_NORESERVE);
        if !start.is_null() {
            return (start, size);
        }
        size /= 2;
    }
    trap::out_of_memory(Location::UNKNOWN)
}

#[unsafe(naked)]
unsafe extern "C" fn call_on_stack(function: unsafe extern "C" fn(), top: *mut u8) {
    naked_asm!(
        ".cfi_startproc",
        // A debugger's backtrace ends here.
        ".cfi_undefined rip",
        "push rbp",
        "mov rbp, rsp",
        "mov rsp, rsi",
        "call rdi",
        "leave",
        "ret",
        ".cfi_endproc",
    )
}

unsafe extern "C" fn on_fault(_signal: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: the kernel passes both to a handler that was installed with `SA_SIGINFO`.
    let (address, registers) =
        unsafe { ((*info).si_addr() as usize, (*context.cast::<libc::ucontext_t>()).uc_mcontext.gregs) };
    let instruction = registers[libc::REG_RIP as usize] as usize;
    let (bottom, size) = STACK.get();
    if (bottom - GUARD_SIZE..bottom).contains(&address) {
        // SAFETY: the whole stack is mapped, and the code that was using it never resumes.
        let words = unsafe { slice::from_raw_parts(bottom as *const usize, size / size_of::<usize>()) };
        let place = cycle::Place::find(instruction, words);
        let advice = "--stack-size or TCC_STACK_SIZE changes it";
        trap::fatal(format_args!("stack overflow{place}: the limit is {} ({advice})", Size(size)), Location::UNKNOWN);
    }
    let place = cycle::Place::find(instruction, &[]);
    trap::fatal(format_args!("invalid memory access at address {address:#x}{place}"), Location::UNKNOWN)
}
