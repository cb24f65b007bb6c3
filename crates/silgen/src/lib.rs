//! Typed AST to raw SIL, specializing generics.
//!
//! Only what the top-level code can reach is lowered. A [`context::Context`] holds what the whole module shares, and
//! two work lists: *instances*, which are functions with all their generic parameters fixed, and the *arms* that
//! dispatchers still lack. Lowering either may add to both. An [`emitter::Emitter`] writes one function; its methods
//! are spread over the modules here by topic.

mod bodies;
mod builtins;
mod calls;
mod captures;
mod casts;
mod cleanups;
mod closures;
mod context;
mod conversions;
mod dispatch;
mod emitter;
mod expressions;
mod initializers;
mod instances;
mod literals;
mod locals;
mod loops;
mod mentions;
mod names;
mod objects;
mod patterns;
mod places;
mod reflection;
mod returns;
mod statements;
mod storage;
mod types;

use tcc_diagnostics::Diagnostic;
use tcc_sema::Program;
use tcc_sil::Module;

use crate::context::Context;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Lower and export each of the user's functions that is not generic, even if nothing calls it.
    pub keep_user_functions: bool,
}

/// Lowers all that the top-level code of a program without errors can reach.
///
/// # Errors
/// For what only specialization shows, such as generic types that never stop growing.
pub fn lower(program: &mut Program, options: &Options) -> Result<Module, Vec<Diagnostic>> {
    let mut context = Context::new(program, *options);
    context.request_roots();
    while context.errors.is_empty() && (context.lower_next_instance() || context.lower_next_arm()) {}
    context.finish()
}
