//! The pipeline table and the SIL passes, one module each. Knows nothing of the AST or of LLVM.
//!
//! To add a pass, write a module that starts with `pub fn run(module: &mut Module, context: &mut Context)`, give it a
//! row in [`pipeline`], and put its tests in `testdata/sil/NAME/`.

mod context;
mod pipeline;
mod runner;
mod selection;

mod arguments;
mod cse;
mod dead_code;
mod dead_functions;
mod exclusivity;
mod globals;
mod inline;
mod loops;
mod mem2reg;
mod objects;
mod ownership;
mod prove;
mod recursion;
mod rewrite;
mod simplify;
mod split;
mod tail_calls;

pub use context::Context;
pub use pipeline::{Level, Pass, Stage, passes, schedule};
pub use runner::{Observer, Options, Outcome, run, run_passes};
pub use selection::{Selection, SelectionError};
