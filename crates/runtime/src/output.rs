//! Buffered standard output.

/// Writes out what has been printed so far.
pub fn flush() {}
