//! Standard output, buffered: flushed when full, by line on a terminal, before input is read, and at any exit.

use core::cell::UnsafeCell;
use core::ffi::c_int;

use crate::Global;
use crate::text::{Lent, Text};

const CAPACITY: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Buffering {
    Undecided,
    Full,
    Line,
    None,
}

struct Output {
    buffering: Buffering,
    len: usize,
    bytes: [u8; CAPACITY],
}

static OUTPUT: Global<UnsafeCell<Output>> =
    Global::new(UnsafeCell::new(Output { buffering: Buffering::Undecided, len: 0, bytes: [0; CAPACITY] }));

#[inline]
fn with_output(action: impl FnOnce(&mut Output)) {
    // SAFETY: there is one thread, and no action calls this again.
    action(unsafe { &mut *OUTPUT.get() });
}

pub fn flush() {
    with_output(Output::flush);
}

pub fn write(bytes: &[u8]) {
    with_output(|output| {
        output.push(bytes);
        output.finish(&[bytes]);
    });
}

impl Output {
    fn flush(&mut self) {
        let len = core::mem::take(&mut self.len);
        write_all(libc::STDOUT_FILENO, &self.bytes[..len]);
    }

    #[inline]
    fn push(&mut self, bytes: &[u8]) {
        match (self.bytes.get_mut(self.len..self.len + bytes.len()), bytes) {
            (Some([only]), &[byte]) => *only = byte,
            (Some(room), _) => room.copy_from_slice(bytes),
            (None, _) => return self.overflow(bytes),
        }
        self.len += bytes.len();
    }

    #[cold]
    fn overflow(&mut self, bytes: &[u8]) {
        self.flush();
        if bytes.len() < CAPACITY {
            self.push(bytes);
        } else {
            write_all(libc::STDOUT_FILENO, bytes);
        }
    }

    /// Ends one call that printed these parts.
    #[inline]
    fn finish(&mut self, parts: &[&[u8]]) {
        if self.buffering != Buffering::Full {
            self.flush_if_due(parts);
        }
    }

    #[cold]
    fn flush_if_due(&mut self, parts: &[&[u8]]) {
        if self.buffering == Buffering::Undecided {
            // SAFETY: `isatty` accepts any number.
            let is_terminal = unsafe { libc::isatty(libc::STDOUT_FILENO) } == 1;
            self.buffering = if is_terminal { Buffering::Line } else { Buffering::Full };
        }
        let ends_line = || parts.iter().any(|part| part.contains(&b'\n'));
        if self.buffering == Buffering::None || self.buffering == Buffering::Line && ends_line() {
            self.flush();
        }
    }
}

/// Tells whether all was written. As in C, output that cannot be written is dropped, and the program goes on.
pub fn write_all(descriptor: c_int, mut bytes: &[u8]) -> bool {
    while !bytes.is_empty() {
        // SAFETY: the slice is readable.
        let written =
            retry(descriptor, libc::POLLOUT, || unsafe { libc::write(descriptor, bytes.as_ptr().cast(), bytes.len()) });
        if written == 0 {
            return false;
        }
        bytes = &bytes[written..];
    }
    true
}

/// Makes a read or write wait, even if it is interrupted or the descriptor is non-blocking. An error gives no bytes.
pub fn retry(descriptor: c_int, events: i16, mut transfer: impl FnMut() -> isize) -> usize {
    loop {
        if let Ok(count) = usize::try_from(transfer()) {
            return count;
        }
        // SAFETY: `errno` is always there, and `poll` is given one valid entry.
        unsafe {
            if !matches!(*libc::__errno_location(), libc::EINTR | libc::EAGAIN) {
                return 0;
            }
            libc::poll(&mut libc::pollfd { fd: descriptor, events, revents: 0 }, 1, -1);
        }
    }
}

#[inline]
fn print(text: &str, terminator: &str) {
    with_output(|output| {
        output.push(text.as_bytes());
        output.push(terminator.as_bytes());
        output.finish(&[text.as_bytes(), terminator.as_bytes()]);
    });
}

#[unsafe(no_mangle)]
extern "C" fn tcc_print(text: Lent<Text>, terminator: Lent<Text>) {
    print(&text, &terminator);
}

#[unsafe(no_mangle)]
extern "C" fn tcc_print_signed(value: i64, terminator: Lent<Text>) {
    print(itoa::Buffer::new().format(value), &terminator);
}

#[unsafe(no_mangle)]
extern "C" fn tcc_put_byte(byte: c_int) -> c_int {
    write(&[byte as u8]);
    byte & 0xFF
}

/// The mode is one of `setvbuf`'s.
#[unsafe(no_mangle)]
extern "C" fn tcc_set_buffering(mode: c_int) {
    with_output(|output| {
        output.flush();
        output.buffering = match mode {
            libc::_IONBF => Buffering::None,
            libc::_IOLBF => Buffering::Line,
            _ => Buffering::Full,
        };
    });
}
