//! Swift tokens, grammar and syntax tree. Knows nothing of types.
//!
//! Text goes through [`lexer`], then [`directives`] drops the inactive branches of `#if`, and [`grammar`] builds the
//! [`ast`].

pub mod ast;
mod balance;
mod directives;
mod dump;
mod grammar;
mod lexer;
pub mod outline;
mod token;

pub use dump::dump;
use tcc_diagnostics::{Diagnostic, FileId, Span};

/// How deep expressions, types, blocks and string interpolations may nest.
pub const NESTING_LIMIT: usize = 1000;

/// How many links a chain of operators, of `else if`, or of calls, members and subscripts may have, with those of the
/// longest chain inside it. Its tree is as deep as it is long.
pub const CHAIN_LIMIT: usize = 100_000;

/// A tree, and the complaints met on the way to it. With an error among them the tree may lack parts.
pub struct Parsed<T> {
    pub tree: T,
    pub diagnostics: Vec<Diagnostic>,
}

/// Parses a whole file, keeping only the active branches of `#if`.
pub fn parse_file(file: FileId, text: &str) -> Parsed<Vec<ast::Stmt>> {
    match u32::try_from(text.len()) {
        Ok(end) => parse(Span { file, start: 0, end }, text, grammar::file),
        Err(_) => {
            let error = Diagnostic::error(Span { file, start: 0, end: 0 }, "a source file must be under 4 GB");
            Parsed { tree: Vec::new(), diagnostics: vec![error] }
        }
    }
}

/// Parses the member declarations that lie in `span` of a file whose whole text is `text`.
/// Given the [`outline::Outline::span`] of a type, protocol or extension, it gives that declaration with no members.
pub fn parse_decls(span: Span, text: &str) -> Parsed<Vec<ast::Decl>> {
    parse(span, text, grammar::fragment)
}

/// Where each token of a text under 4 GB lies: the lexer alone, for fuzzing and timing it.
pub fn token_spans(file: FileId, text: &str) -> Vec<Span> {
    lexer::lex(Span { file, start: 0, end: text.len() as u32 }, text).tokens.iter().map(|token| token.span).collect()
}

fn parse<T>(span: Span, text: &str, start: impl FnOnce(&lexer::Lexed<'_>) -> Parsed<T>) -> Parsed<T> {
    let mut lexed = lexer::lex(span, text);
    directives::apply(&mut lexed, text);
    token::pair_brackets(&mut lexed.tokens);
    let mut parsed = start(&lexed);
    if !parsed.diagnostics.is_empty() {
        balance::blame_braces(&lexed.tokens, &mut parsed.diagnostics, &lexed.diagnostics);
    }
    parsed.diagnostics.append(&mut lexed.diagnostics);
    parsed.diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
    parsed
}

fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("code is nested more than {NESTING_LIMIT} levels deep"))
        .with_help("give the inner parts names of their own")
}

/// Runs one level of a recursive descent, on a new piece of stack if little is left.
fn with_stack<T>(descend: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(256 << 10, 4 << 20, descend)
}
