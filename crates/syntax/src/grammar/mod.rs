//! The grammar, in chumsky's combinators.
//!
//! A rule is a function pointer ([`Rule`]), so rules can be recursive and there is no parser to build or cache. The
//! grammar is predictive: a rule declines if its first token is wrong, and is committed after that, which keeps the
//! time linear and the errors exact. [`combinators`] says how.

mod attributes;
mod closures;
mod combinators;
mod decls;
mod errors;
mod exprs;
mod form;
mod functions;
mod hints;
mod key_paths;
mod literals;
mod modifiers;
mod operators;
mod patterns;
mod recovery;
mod stmts;
mod types;

use std::rc::Rc;

use chumsky::Parser;
use combinators::{Grammar, State, token_if};

use crate::{
    Parsed,
    ast::{Decl, Expr, Stmt},
    lexer::Lexed,
    token::{Cursor, Kind, Token},
};

pub fn file(lexed: &Lexed<'_>) -> Parsed<Vec<Stmt>> {
    run(stmts::top_level(), State::new(&lexed.tokens, &lexed.strings))
}

/// Member declarations, of which the last may be a type without its braces.
pub fn fragment(lexed: &Lexed<'_>) -> Parsed<Vec<Decl>> {
    let mut state = State::new(&lexed.tokens, &lexed.strings);
    state.is_fragment = true;
    run(decls::member_list(), state)
}

pub fn compilation_condition<'a>(tokens: &'a [Token<'a>], strings: &'a [Rc<str>]) -> Parsed<Option<Expr>> {
    run(exprs::expr().required("a condition").map(Some), State::new(tokens, strings))
}

fn run<'a, T: Default>(start: impl Grammar<'a, T>, mut state: State<'a>) -> Parsed<T> {
    let whole = start.then_ignore(token_if(|next| next.kind == Kind::End).required("nothing more"));
    let tree = whole.parse_with_state(state.tokens, &mut state).into_output().unwrap_or_default();
    state.report_failure(Cursor::new(state.tokens, 0));
    Parsed { tree, diagnostics: state.diagnostics }
}
