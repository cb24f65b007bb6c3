//! Names, conformances and inference. Gives the typed AST, on demand, and knows nothing of SIL.

mod model;
mod program;
pub mod typed;
mod types;

pub use model::*;
pub use program::*;
pub use types::*;
