//! Standard input, through one buffer that `readLine`, `getchar` and `FileHandle` share.

use alloc::vec::Vec;
use core::cell::UnsafeCell;
use core::ffi::c_int;

use crate::text::Text;
use crate::{Global, output};

const CAPACITY: usize = 1 << 16;

struct Input {
    start: usize,
    end: usize,
    /// Whether the last read found nothing.
    has_ended: bool,
    bytes: [u8; CAPACITY],
}

static INPUT: Global<UnsafeCell<Input>> =
    Global::new(UnsafeCell::new(Input { start: 0, end: 0, has_ended: false, bytes: [0; CAPACITY] }));

#[inline]
fn with_input<T>(action: impl FnOnce(&mut Input) -> T) -> T {
    // SAFETY: there is one thread, and no action calls this again.
    action(unsafe { &mut *INPUT.get() })
}

impl Input {
    /// Empty only at the end of the input.
    #[inline]
    fn available(&mut self) -> &[u8] {
        if self.start == self.end {
            self.refill();
        }
        &self.bytes[self.start..self.end]
    }

    #[cold]
    fn refill(&mut self) {
        // Whoever gives the input may be waiting for a prompt.
        output::flush();
        (self.start, self.end) = (0, read_some(libc::STDIN_FILENO, &mut self.bytes));
        self.has_ended = self.end == 0;
    }

    #[inline]
    fn take(&mut self, count: usize) -> &[u8] {
        self.start += count;
        &self.bytes[self.start - count..self.start]
    }

    /// A line that the buffer does not hold the end of.
    #[cold]
    fn gather_line(&mut self) -> Vec<u8> {
        let mut line = Vec::new();
        while line.last() != Some(&b'\n') {
            let available = self.available();
            match memchr::memchr(b'\n', available).map_or(available.len(), |end| end + 1) {
                0 => break,
                count => line.extend_from_slice(self.take(count)),
            }
        }
        line
    }
}

/// Waits for at least one byte; gives none at the end, or on an error.
pub fn read_some(descriptor: c_int, bytes: &mut [u8]) -> usize {
    // SAFETY: the slice is writable.
    output::retry(descriptor, libc::POLLIN, || unsafe {
        libc::read(descriptor, bytes.as_mut_ptr().cast(), bytes.len())
    })
}

/// As [`read_some`], for standard input.
pub fn read(bytes: &mut [u8]) -> usize {
    with_input(|input| {
        let count = input.available().len().min(bytes.len());
        bytes[..count].copy_from_slice(input.take(count));
        count
    })
}

/// Tells whether there was a line.
#[unsafe(no_mangle)]
extern "C" fn tcc_read_line(result: &mut Text, strips_newline: bool) -> bool {
    with_input(|input| {
        let gathered;
        let line = match memchr::memchr(b'\n', input.available()) {
            Some(end) => input.take(end + 1),
            None if input.start == input.end => return false,
            None => {
                gathered = input.gather_line();
                &gathered
            }
        };
        *result = Text::repairing(match line {
            [content @ .., b'\r', b'\n'] | [content @ .., b'\n'] if strips_newline => content,
            _ => line,
        });
        true
    })
}

#[unsafe(no_mangle)]
extern "C" fn tcc_get_byte() -> c_int {
    with_input(|input| if input.available().is_empty() { libc::EOF } else { input.take(1)[0].into() })
}

/// As in C, there is sure to be room only for a byte that takes the place of one just read.
#[unsafe(no_mangle)]
extern "C" fn tcc_unget_byte(byte: c_int) -> c_int {
    with_input(|input| {
        if input.end == 0 {
            (input.start, input.end) = (1, 1);
        }
        if byte == libc::EOF || input.start == 0 {
            return libc::EOF;
        }
        input.start -= 1;
        input.bytes[input.start] = byte as u8;
        input.has_ended = false;
        byte & 0xFF
    })
}

#[unsafe(no_mangle)]
extern "C" fn tcc_input_has_ended() -> bool {
    with_input(|input| input.has_ended)
}
