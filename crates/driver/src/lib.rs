//! Runs the stages and links. The only crate that touches the user's files; knows nothing of argument parsing.
//!
//! [`compile`] is the whole compiler. An [`Observer`] sees each step of it, for dumps, timing and explanations.

mod compilation;
mod encoding;
mod file_error;
mod input;
mod link;
mod options;
mod output;
mod pipeline;
mod recursion;
mod stack;
mod step;

pub use compilation::{Compilation, Stop};
pub use file_error::{FileError, reason};
pub use input::Input;
pub use link::link;
pub use options::{Goal, Options, Stage};
pub use output::Output;
pub use pipeline::{check_library, compile};
pub use recursion::Recursion;
pub use stack::on_large_stack;
pub use step::{Line, Observer, Section, Step, StepKind};
pub use tcc_irgen::AsmSyntax;
pub use tcc_passes::{Level, Pass, Selection, SelectionError, passes};
