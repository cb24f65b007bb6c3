//! Facts about code, each in a table of its own. None is kept up to date: compute it again after a change.

mod call_graph;
mod cfg;
mod definitions;
mod dominators;
mod loops;

pub use call_graph::CallGraph;
pub use cfg::Cfg;
pub use definitions::{Definition, Definitions, use_counts};
pub use dominators::Dominators;
pub use loops::{Loop, LoopId, Loops};
