//! Ending with a reason when tcc itself cannot go on: a panic on any thread, a crash in LLVM, or no memory left.
//!
//! Nothing is unwound. A product is written in one step at the very end, so there is never anything to clean up.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    backtrace::{Backtrace, BacktraceStatus},
    ffi::{c_int, c_void},
    io, mem,
    panic::{self, PanicHookInfo},
    ptr,
    sync::atomic::{AtomicBool, Ordering},
};

const OUT_OF_MEMORY: c_int = 1;
const INTERNAL_ERROR: c_int = 70;

const PLEA: &str = concat!(
    "This is a fault in tcc ",
    env!("CARGO_PKG_VERSION"),
    ", not in your program. Please report it, with this message and the source file.\n"
);

/// A bad access this close to the stack pointer has run into the guard page.
const LARGEST_FRAME: usize = 64 << 10;

pub fn install_handlers() {
    panic::set_hook(Box::new(on_panic));
    // SAFETY: a `sigaction` may be all zeros, and the handler only writes and exits. It runs on the spare stack that
    // `std` gives every thread.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        action.sa_sigaction = on_signal as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
        for signal in [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE, libc::SIGTRAP, libc::SIGABRT] {
            libc::sigaction(signal, &raw const action, ptr::null_mut());
        }
        // Past a limit on file size, a write should fail, so that it can be reported and cleaned up.
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
    }
}

fn on_panic(panic: &PanicHookInfo) {
    end_if_memory_was_refused();
    let what = panic.payload_as_str().unwrap_or("no reason was given");
    let place = panic.location().map(ToString::to_string).unwrap_or_default();
    let backtrace = Backtrace::capture();
    let backtrace = if backtrace.status() == BacktraceStatus::Captured { backtrace.to_string() } else { String::new() };
    end(INTERNAL_ERROR, &["error: internal error: ", what, "\n  at ", &place, "\n", PLEA, &backtrace]);
}

extern "C" fn on_signal(signal: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: the kernel passes both to a handler that was installed with `SA_SIGINFO`.
    let (address, registers) =
        unsafe { ((*info).si_addr().addr(), (*context.cast::<libc::ucontext_t>()).uc_mcontext.gregs) };
    let what = match signal {
        libc::SIGSEGV if address.abs_diff(registers[libc::REG_RSP as usize] as usize) < LARGEST_FRAME => {
            "tcc ran out of stack"
        }
        libc::SIGSEGV | libc::SIGBUS => "invalid memory access",
        libc::SIGABRT => {
            end_if_memory_was_refused();
            "aborted"
        }
        _ => "invalid instruction",
    };
    end(INTERNAL_ERROR, &["error: internal error: ", what, "\n", PLEA]);
}

/// LLVM aborts when `malloc` fails, and some crates panic when `mmap` does. Both leave the cause in `errno`.
fn end_if_memory_was_refused() {
    if io::Error::last_os_error().kind() == io::ErrorKind::OutOfMemory {
        out_of_memory();
    }
}

fn out_of_memory() -> ! {
    end(OUT_OF_MEMORY, &["error: tcc ran out of memory\n"])
}

/// Takes no lock and no memory. Of threads that fail together, the first speaks and the others wait for the end.
fn end(status: c_int, message: &[&str]) -> ! {
    static IS_ENDING: AtomicBool = AtomicBool::new(false);
    // SAFETY: each pointer and length is a slice's, and all three calls are safe in a signal handler.
    unsafe {
        while IS_ENDING.swap(true, Ordering::Relaxed) {
            libc::pause();
        }
        for part in message {
            libc::write(libc::STDERR_FILENO, part.as_ptr().cast(), part.len());
        }
        libc::_exit(status)
    }
}

/// Rust's own report of a failed allocation takes a lock that the failing thread may hold, and then aborts.
struct Reporting<A>(A);

#[global_allocator]
static ALLOCATOR: Reporting<System> = Reporting(System);

fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() { out_of_memory() } else { block }
}

// SAFETY: each call is passed on as it came, under the caller's own promises.
unsafe impl<A: GlobalAlloc> GlobalAlloc for Reporting<A> {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { self.0.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { self.0.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        granted(unsafe { self.0.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { self.0.dealloc(block, layout) }
    }
}
