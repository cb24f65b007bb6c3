//! LLVM itself: building instructions, running passes and emitting code. Knows nothing of SIL.

mod builder;
mod machine;
mod pipeline;
mod remarks;

pub use builder::{Builder, Callee, Likelihood, Scalars, Val};
pub use machine::Machine;
pub use remarks::{LlvmRemark, collect_remarks};
