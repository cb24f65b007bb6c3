//! Ending the program with a reason.

use core::{
    cell::Cell,
    ffi::{CStr, c_char},
    fmt, ptr,
};

use crate::{Global, output};

/// The user's `FILE:LINE`, as generated code passes it: a constant C string, or null if there is none.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Location(*const c_char);

impl Location {
    pub const UNKNOWN: Self = Self(ptr::null());

    pub(crate) fn text(self) -> Option<&'static str> {
        // SAFETY: a location that is not null is a constant C string.
        (!self.0.is_null()).then(|| unsafe { CStr::from_ptr(self.0) }.to_str().ok()).flatten()
    }
}

/// A failed check in generated code.
///
/// # Safety
/// The message is a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tcc_trap(message: *const c_char, location: Location) -> ! {
    // SAFETY: the caller's promise.
    fail(&[b"Fatal error: ", unsafe { CStr::from_ptr(message) }.to_bytes()], location)
}

/// Flushes the output, prints the place and then the parts as one line, and ends by `SIGILL` as Swift's traps do.
#[cold]
pub fn fail(parts: &[&[u8]], location: Location) -> ! {
    begin(location);
    parts.iter().copied().for_each(write_error);
    end()
}

/// The same, for "Fatal error: " and a reason.
#[cold]
pub fn fatal(reason: fmt::Arguments, location: Location) -> ! {
    struct StandardError;

    impl fmt::Write for StandardError {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            write_error(text.as_bytes());
            Ok(())
        }
    }

    begin(location);
    write_error(b"Fatal error: ");
    // There is nowhere left to report a failure to.
    let _ = fmt::write(&mut StandardError, reason);
    end()
}

#[cold]
pub fn out_of_memory(location: Location) -> ! {
    fail(&[b"Fatal error: out of memory"], location)
}

/// Shows bytes that are meant to be UTF-8.
pub(crate) struct Lossy<'a>(pub &'a [u8]);

impl fmt::Display for Lossy<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.utf8_chunks().try_for_each(|chunk| f.write_str(chunk.valid()))
    }
}

fn begin(location: Location) {
    static HAS_FLUSHED: Global<Cell<bool>> = Global::cell(false);
    // SAFETY: ignoring a signal has no preconditions. A closed pipe must not hide the reason.
    unsafe { libc::signal(libc::SIGPIPE, libc::SIG_IGN) };
    // Flushing may itself fail and come back here.
    if !HAS_FLUSHED.replace(true) {
        output::flush();
    }
    if let Some(place) = location.text() {
        write_error(place.as_bytes());
        write_error(b": ");
    }
}

fn end() -> ! {
    write_error(b"\n");
    // SAFETY: these calls have no preconditions. `abort` serves if the signal is blocked.
    unsafe {
        libc::signal(libc::SIGILL, libc::SIG_DFL);
        libc::raise(libc::SIGILL);
        libc::abort()
    }
}

fn write_error(mut bytes: &[u8]) {
    while !bytes.is_empty() {
        // SAFETY: the pointer and length are a slice's.
        let written = unsafe { libc::write(libc::STDERR_FILENO, bytes.as_ptr().cast(), bytes.len()) };
        let Some(rest) = usize::try_from(written).ok().and_then(|written| bytes.get(written..)) else { return };
        bytes = rest;
    }
}
