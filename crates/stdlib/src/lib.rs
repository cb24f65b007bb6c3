//! The Swift library, embedded and indexed.
