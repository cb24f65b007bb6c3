//! Names, conformances and inference. Gives the typed AST, on demand, and knows nothing of SIL.
//!
//! [`declare`] knows what exists and its type; [`check`] walks code; [`infer`] solves each expression.

mod check;
mod compose;
mod declare;
mod dump;
mod infer;
mod model;
mod program;
mod scope;
mod show;
pub mod typed;
mod types;

pub use model::*;
pub use program::*;
pub use types::*;
