//! Swift's `String`, and the work on it that is not generic.
//!
//! The functions named `tcc_…` are the library's `@_extern` declarations. Arguments are lent, results are owned,
//! and a [`Span`] always lies within the text before it.

#![expect(improper_ctypes_definitions, reason = "a `Unicode.Scalar` is exactly a `char`")]

mod case;
mod compare;
mod edit;
mod escape;
mod format;
mod graphemes;
mod index;
mod numbers;
mod scalars;
mod search;
mod sets;
mod string;

pub use graphemes::first_len as first_character_len;
pub use index::utf16_offset;
pub use numbers::split_sign;
pub use string::{Lent, Span, Text};
