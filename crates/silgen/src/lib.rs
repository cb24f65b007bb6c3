//! Typed AST to raw SIL, specializing generics.

use tcc_diagnostics::Diagnostic;
use tcc_sema::Program;
use tcc_sil::Module;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Lower and export each of the user's functions that is not generic, even if nothing calls it.
    pub keep_user_functions: bool,
}

/// Lowers all that the top-level code of a program without errors can reach.
///
/// # Errors
/// For what only specialization shows: a literal that does not fit, or generic types that never stop growing.
pub fn lower(_program: &mut Program, _options: &Options) -> Result<Module, Vec<Diagnostic>> {
    todo!()
}
