//! `String(format:)`. Each conversion of a number is handed to the C library's `snprintf`.

use alloc::vec::Vec;
use core::ffi::c_char;
use core::slice;

use super::{Lent, Text};
use crate::array::Array;
use crate::trap::{self, Location};

/// The layout of `_FormatArgument`. Each conversion takes the form that suits it.
#[repr(C)]
struct Argument {
    integer: i64,
    real: f64,
    text: Text,
}

struct Formatter<'a> {
    rest: &'a [u8],
    arguments: &'a [Argument],
    unused: slice::Iter<'a, Argument>,
    output: Vec<u8>,
    /// Whether thousands are set off with commas.
    has_groups: bool,
}

/// # Safety
/// The argument of each `%s` must be the address of a C string, or have text.
#[unsafe(no_mangle)]
unsafe extern "C" fn tcc_string_format(format: Lent<Text>, arguments: Lent<Array<Argument>>, has_groups: bool) -> Text {
    let mut formatter = Formatter {
        rest: format.as_bytes(),
        arguments: &arguments,
        unused: arguments.iter(),
        output: Vec::new(),
        has_groups,
    };
    loop {
        let literal = formatter.take_while(|byte| byte != b'%');
        formatter.output.extend_from_slice(literal);
        if !formatter.eat(b'%') {
            return Text::repairing(&formatter.output);
        }
        // SAFETY: as the caller promised.
        unsafe { formatter.convert() };
    }
}

impl<'a> Formatter<'a> {
    fn take_while(&mut self, accepts: impl Fn(u8) -> bool) -> &'a [u8] {
        let taken;
        (taken, self.rest) = self.rest.split_at(self.rest.iter().take_while(|&&byte| accepts(byte)).count());
        taken
    }

    fn eat(&mut self, byte: u8) -> bool {
        self.rest.strip_prefix(&[byte]).map(|rest| self.rest = rest).is_some()
    }

    /// The argument that `2$` names.
    fn positional_argument(&mut self) -> Option<&'a Argument> {
        let before = self.rest;
        let digits = self.take_while(|byte| byte.is_ascii_digit());
        if !self.eat(b'$') {
            self.rest = before;
            return None;
        }
        self.arguments.get(str::from_utf8(digits).ok()?.parse::<usize>().ok()?.checked_sub(1)?)
    }

    /// Copies a width or precision, which `*` takes from the arguments.
    fn copy_amount(&mut self, specification: &mut Vec<u8>) {
        if self.eat(b'*') {
            let amount = self.unused.next().map_or(0, |argument| argument.integer as i32);
            specification.extend_from_slice(itoa::Buffer::new().format(amount).as_bytes());
        } else {
            specification.extend_from_slice(self.take_while(|byte| byte.is_ascii_digit()));
        }
    }

    /// Handles what follows a `%`. A conversion that is unknown, or has no argument, gives nothing.
    unsafe fn convert(&mut self) -> Option<()> {
        let positional = self.positional_argument();
        let mut specification = [b"%", self.take_while(|byte| b"-+ #0'".contains(&byte))].concat();
        self.copy_amount(&mut specification);
        if self.eat(b'.') {
            specification.push(b'.');
            self.copy_amount(&mut specification);
        }
        let unused_bits = match self.take_while(|byte| b"hlLqztj".contains(&byte)) {
            b"hh" => 56,
            b"h" => 48,
            b"" => 32,
            _ => 0,
        };
        let conversion = *self.rest.split_off_first()?;
        if conversion == b'%' {
            self.output.push(b'%');
            return Some(());
        }
        if self.has_groups && b"eEgG".contains(&conversion) {
            trap::fatal(format_args!("not supported: an exponent in a localized format"), Location::UNKNOWN);
        }
        let argument = positional.or_else(|| self.unused.next())?;
        let integer = argument.integer << unused_bits;
        let start = self.output.len();
        // SAFETY: in each arm, the conversion takes the type of the value.
        unsafe {
            match conversion {
                b'd' | b'i' | b'D' => self.print(specification, b"ld", integer >> unused_bits),
                b'u' | b'U' => self.print(specification, b"lu", integer as u64 >> unused_bits),
                b'x' | b'X' | b'o' => self.print(specification, &[b'l', conversion], integer as u64 >> unused_bits),
                b'f' | b'F' | b'e' | b'E' | b'g' | b'G' | b'a' | b'A' => {
                    self.print(specification, &[conversion], argument.real)
                }
                b'c' | b'p' => self.print(specification, &[conversion], argument.integer),
                b's' if argument.text.is_empty() => self.print(specification, b"s", argument.integer),
                // Foundation gives these no width.
                b'@' | b's' => self.output.extend_from_slice(argument.text.as_bytes()),
                b'C' => self
                    .output
                    .extend_from_slice(char::from_u32(argument.integer as u32)?.encode_utf8(&mut [0; 4]).as_bytes()),
                _ => {}
            }
        }
        if self.has_groups && b"diDuUfF".contains(&conversion) {
            self.group(start);
        }
        Some(())
    }

    /// Adds commas to the number that was printed last, in place of its padding while there is any.
    fn group(&mut self, start: usize) {
        let mut number = self.output.split_off(start);
        let first = number.iter().position(u8::is_ascii_digit).unwrap_or(0);
        let count = number[first..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let width = number.len();
        (3..count).step_by(3).for_each(|after| number.insert(first + count - after, b','));
        let mut kept = &number[..];
        while let ([b' ', rest @ ..] | [rest @ .., b' '], true) = (kept, kept.len() > width) {
            kept = rest;
        }
        self.output.extend_from_slice(kept);
    }

    /// # Safety
    /// The conversion must take a value of this type.
    unsafe fn print(&mut self, mut specification: Vec<u8>, conversion: &[u8], value: impl Printable) {
        specification.extend(conversion.iter().chain(&[0]));
        let mut needed = 64;
        loop {
            self.output.reserve(needed + 1);
            let room = self.output.spare_capacity_mut();
            // SAFETY: `snprintf` keeps within the room, and the specification ends in a zero.
            let length = unsafe { value.print(room.as_mut_ptr().cast(), room.len(), specification.as_ptr().cast()) };
            needed = usize::try_from(length).unwrap_or(0);
            if needed < room.len() {
                // SAFETY: that many bytes were just written.
                return unsafe { self.output.set_len(self.output.len() + needed) };
            }
        }
    }
}

/// A variadic function cannot be given a value of a generic type.
trait Printable: Copy {
    unsafe fn print(self, output: *mut c_char, room: usize, specification: *const c_char) -> i32;
}

macro_rules! printable {
    ($($type:ty),*) => {$(
        impl Printable for $type {
            unsafe fn print(self, output: *mut c_char, room: usize, specification: *const c_char) -> i32 {
                // SAFETY: the caller keeps to the rules of `snprintf`.
                unsafe { libc::snprintf(output, room, specification, self) }
            }
        }
    )*};
}
printable!(i64, u64, f64);
