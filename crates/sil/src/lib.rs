//! The SSA intermediate language. Knows nothing of Swift syntax or of LLVM.
//!
//! Generics are gone and every call is direct. Classes, existentials, closures, metatypes, indirect enum cases and
//! array storage are all *objects*: counted heap cells whose header says which [`ObjectId`] they are. Dynamic
//! dispatch is an ordinary function that switches on that header.
//!
//! # Ownership
//!
//! Until `lower-ownership`, near the end, values have plain value semantics: one may be used any number of times,
//! and it dies after its last use. [`Op::KeepAlive`] and [`Op::EndLifetime`] are uses that do nothing else. Memory
//! owns what it holds, and all-zero memory holds nothing, so there are no drop flags. `lower-ownership` makes the
//! counting explicit with [`Op::Retain`] and [`Op::Release`].

mod analysis;
mod edit;
mod effects;
mod function;
mod instruction;
mod module;
mod size;
mod text;
mod types;
mod verify;

pub use analysis::*;
pub use edit::Substitution;
pub use effects::Effects;
pub use function::*;
pub use instruction::*;
pub use module::*;
pub use size::call_size;
pub use text::{Line, Printer, Scope, parse, print};
pub use types::*;
pub use verify::{VerifyError, verify};
