//! Shows what the compiler did: remarks on the source, stage diffs, measurements and the pass explorer.
//! Knows nothing of how passes work.

mod annotate;
mod diff;
mod explanation;
mod explorer;
mod measure;
mod table;
mod topics;

pub use diff::Dumps;
pub use explanation::Explanation;
pub use explorer::{Trace, explorer};
pub use measure::{Measurement, Workload};
pub use table::table;
