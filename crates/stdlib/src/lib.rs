//! The Swift library, embedded and indexed.

use tcc_syntax::outline::{Outline, OutlineKind, OutlinedFile};

/// Every file under `swift/`, in the order of their paths.
pub static LIBRARY: &[OutlinedFile] = &include!(concat!(env!("OUT_DIR"), "/library.rs"));
