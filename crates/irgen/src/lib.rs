//! Lowered SIL to LLVM IR, assembly and object code.

mod interface;

pub use interface::*;
use tcc_diagnostics::Sources;
use tcc_sil::Module;

/// Compiles a module whose ownership is lowered, as quickly as possible.
pub fn compile(_module: &Module, _sources: &Sources, _options: &Options) -> Result<Objects, Error> {
    todo!()
}

/// Compiles a module whose ownership is lowered as one piece, and shows the requested stages.
pub fn inspect(
    _module: &Module,
    _sources: &Sources,
    _options: &Options,
    _request: Request,
) -> Result<Inspection, Error> {
    todo!()
}
