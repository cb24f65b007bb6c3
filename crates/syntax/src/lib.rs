//! Swift tokens, grammar and syntax tree. Knows nothing of types.

pub mod ast;
pub mod outline;

use tcc_diagnostics::{Diagnostic, FileId, Span};

/// A tree, and the complaints met on the way to it. With an error among them the tree may lack parts.
pub struct Parsed<T> {
    pub tree: T,
    pub diagnostics: Vec<Diagnostic>,
}

/// Parses a whole file, keeping only the active branches of `#if`.
pub fn parse_file(_file: FileId, _text: &str) -> Parsed<Vec<ast::Stmt>> {
    todo!()
}

/// Parses the member declarations that lie in `span` of a file whose whole text is `text`.
/// Given the [`outline::Outline::span`] of a type, protocol or extension, it gives that declaration with no members.
pub fn parse_decls(_span: Span, _text: &str) -> Parsed<Vec<ast::Decl>> {
    todo!()
}
