//! One module a check. Each has a `run` that takes one [`crate::unit::Unit`].

pub mod arithmetic;
pub mod construction;
pub mod error_handling;
pub mod escapes;
pub mod exclusivity;
pub mod exhaustiveness;
pub mod initialization;
pub mod mutability;
pub mod recursion;
pub mod returns;
pub mod unused;
