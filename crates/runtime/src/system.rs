//! The library's calls on the process: its arguments, environment, clocks and end.

use core::ffi::{c_char, c_int};
use core::mem::MaybeUninit;

use crate::array::{Array, Prototype};
use crate::process;
use crate::text::{Lent, Text};
use crate::trap::{self, Location};

#[unsafe(no_mangle)]
extern "C" fn tcc_exit(status: c_int) -> ! {
    process::exit(status)
}

/// Either text may be empty.
#[unsafe(no_mangle)]
extern "C" fn tcc_fail(kind: Lent<Text>, message: Lent<Text>, location: Location) -> ! {
    tcc_fail_at(kind, message, Lent::new(Text::EMPTY), 0, location)
}

/// The file and line stand in for those of the location, unless they are empty and zero.
#[unsafe(no_mangle)]
extern "C" fn tcc_fail_at(
    kind: Lent<Text>,
    message: Lent<Text>,
    file: Lent<Text>,
    line: usize,
    location: Location,
) -> ! {
    let (own_file, own_line) = location.text().and_then(|text| text.rsplit_once(':')).unwrap_or_default();
    let mut digits = itoa::Buffer::new();
    let file = if file.is_empty() { own_file } else { &file };
    let line = if line == 0 { own_line } else { digits.format(line) };
    let unless_empty = |text: &str, separator| if text.is_empty() { "" } else { separator };
    let [after_file, after_line] = [unless_empty(file, ":"), unless_empty(line, ": ")];
    let [before_kind, before_message] = [unless_empty(&kind, ": "), unless_empty(&message, ": ")];
    let parts = [file, after_file, line, after_line, "Fatal error", before_kind, &kind, before_message, &message];
    trap::fail(&parts.map(str::as_bytes), Location::UNKNOWN)
}

#[unsafe(no_mangle)]
extern "C" fn tcc_arguments(empty: Prototype<Text>) -> Array<Text> {
    // SAFETY: this is the list that `main` was given.
    empty.collect(process::arguments().iter().map(|&argument| unsafe { Text::from_c(argument) }))
}

#[unsafe(no_mangle)]
extern "C" fn tcc_environment(empty: Prototype<Text>) -> Array<Text> {
    unsafe extern "C" {
        static environ: *const *const c_char;
    }
    // SAFETY: the C library keeps this a list of C strings that ends in a null pointer.
    unsafe {
        empty.collect(
            (0..)
                .map(|index| *environ.add(index))
                .take_while(|entry| !entry.is_null())
                .map(|entry| Text::from_c(entry)),
        )
    }
}

#[unsafe(no_mangle)]
extern "C" fn tcc_clock_nanoseconds(clock: libc::clockid_t) -> i64 {
    let mut now = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the pointer is to a local.
    unsafe { libc::clock_gettime(clock, &raw mut now) };
    now.tv_sec * 1_000_000_000 + now.tv_nsec
}

/// As `Date` is printed.
#[unsafe(no_mangle)]
extern "C" fn tcc_utc_text(seconds_since_1970: libc::time_t) -> Text {
    let mut parts = MaybeUninit::zeroed();
    let mut text = [0; 64];
    // SAFETY: the pointers are to locals, `strftime` keeps within the size, and zeros are a valid `tm`.
    let len = unsafe {
        libc::gmtime_r(&raw const seconds_since_1970, parts.as_mut_ptr());
        libc::strftime(text.as_mut_ptr().cast(), text.len(), c"%4Y-%m-%d %H:%M:%S +0000".as_ptr(), parts.as_ptr())
    };
    Text::repairing(&text[..len])
}

/// The seconds by which a time zone is ahead of UTC at an instant. The C library reads its rules, and keeps the last.
///
/// # Safety
/// The path of the rules must end in a zero.
#[unsafe(no_mangle)]
unsafe extern "C" fn tcc_zone_offset(path: *const c_char, seconds_since_1970: libc::time_t) -> i64 {
    unsafe extern "C" {
        fn tzset();
    }
    let mut parts = MaybeUninit::zeroed();
    // SAFETY: there is one thread, `setenv` never frees a value that it replaces, and zeros are a valid `tm`.
    unsafe {
        let (name, own) = (c"TZ".as_ptr(), libc::getenv(c"TZ".as_ptr()));
        libc::setenv(name, path, 1);
        tzset();
        libc::localtime_r(&raw const seconds_since_1970, parts.as_mut_ptr());
        _ = if own.is_null() { libc::unsetenv(name) } else { libc::setenv(name, own, 1) };
        parts.assume_init().tm_gmtoff
    }
}
