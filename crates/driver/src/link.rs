//! Links a program with the embedded runtime.

use std::{borrow::Cow, io};

static RUNTIME: &Aligned<[u8]> = &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/runtime.o")));

/// The linker reads an object's tables in place.
#[repr(C, align(8))]
struct Aligned<Bytes: ?Sized>(Bytes);

/// The bytes of an executable that needs only the C library.
pub fn link(objects: Vec<Vec<u8>>) -> io::Result<Vec<u8>> {
    tcc_linker::link(objects.into_iter().map(Cow::Owned).chain([Cow::Borrowed(&RUNTIME.0)]).collect())
}
