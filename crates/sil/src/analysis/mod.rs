//! Facts about code, each in a table of its own. None is kept up to date: compute it again after a change.

mod aliases;
mod call_graph;
mod cfg;
mod definitions;
mod dominators;
mod loops;
mod observability;
mod places;
mod references;
mod regions;
mod summaries;

pub use aliases::Aliases;
pub use call_graph::CallGraph;
pub use cfg::Cfg;
pub use definitions::{Definition, Definitions, use_counts};
pub use dominators::Dominators;
pub use loops::{Loop, LoopId, Loops};
pub use observability::Observability;
pub use places::{Place, Places, Root};
pub use references::{Reference, References, Shapes};
pub use regions::Region;
pub use summaries::Summaries;
