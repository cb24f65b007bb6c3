//! The syntax tree. Parts that the checker visits later than their parent are behind an `Rc`.

mod decl;
mod expr;
mod stmt;
mod types;

pub use decl::*;
pub use expr::*;
pub use stmt::*;
use tcc_diagnostics::{Span, Symbol};
pub use types::*;

/// A name as written, less any backticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ident {
    pub name: Symbol,
    pub span: Span,
}
