//! Runs the stages and links.

mod link;

pub use link::link;
