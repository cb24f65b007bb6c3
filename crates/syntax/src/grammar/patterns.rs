//! Patterns, and the conditions of `if`, `guard` and `while`.

use chumsky::prelude::*;
use tcc_diagnostics::Diagnostic;

use super::{
    combinators::*,
    exprs::{expr, expr_before_block, initializer, tuple_or_paren},
    types::{annotation, name, word},
};
use crate::ast::{Arg, CaseLabel, Condition, Expr, ExprKind, Pattern};

/// A pattern that cannot fail: names, `_` and tuples of them.
pub fn binding_pattern<'a>() -> Rule<'a, Pattern> {
    rule!(
        choice((
            name().map(|name| ExprKind::Name(name.into())),
            token("_").map(|_| ExprKind::Discard),
            parenthesized(tuple_element(), "a name").nested().map(tuple_or_paren),
        ))
        .located(Expr::new)
    )
}

fn tuple_element<'a>() -> Rule<'a, Arg> {
    rule!(
        word()
            .then_ignore(token(":"))
            .or_not()
            .then(introduced_pattern().or(binding_pattern()))
            .map(|(label, value)| Arg { label, value, is_trailing: false })
    )
}

/// `let` or `var`, and a pattern that cannot fail.
pub fn introduced_pattern<'a>() -> Rule<'a, Pattern> {
    rule!(
        token_if(|next| matches!(next.text, "let" | "var"))
            .then(
                token("self")
                    .located(|name, span| Expr::new(ExprKind::Name(name.ident().into()), span))
                    .or(binding_pattern())
                    .required("a name")
            )
            .located(|(keyword, pattern), span| Expr::new(
                ExprKind::Binding { is_mutable: keyword.text == "var", pattern },
                span
            ))
    )
}

pub fn matching_pattern<'a>() -> Rule<'a, Pattern> {
    rule!(expr().in_mode(|_| Mode { before_block: true, in_pattern: true }))
}

/// `where condition`
pub fn guard_clause<'a>() -> Rule<'a, Expr> {
    rule!(token("where").ignore_then(expr_before_block().required("a condition after 'where'")))
}

pub fn case_labels<'a>() -> Rule<'a, Vec<CaseLabel>> {
    rule!(
        matching_pattern()
            .then(guard_clause().or_not())
            .map(|(pattern, guard)| CaseLabel { pattern, guard })
            .list("a pattern")
    )
}

pub fn conditions<'a>() -> Rule<'a, Vec<Condition>> {
    rule!(condition().list("a condition").in_mode(|_| Mode { before_block: true, in_pattern: false }))
}

fn condition<'a>() -> Rule<'a, Condition> {
    rule!(dispatch(|next, _| Some(match next.text {
        "let" | "var" => optional_binding(),
        "case" => rule!(
            token("case")
                .ignore_then(matching_pattern().required("a pattern"))
                .then(initializer().required("'=' and the value to match"))
                .map(|(pattern, value)| Condition::Case { pattern, value })
        ),
        "#available" | "#unavailable" => rule!(
            token_if(|_| true)
                .then_ignore(skipped_group().required("platforms in parentheses"))
                .located(|test, span| Condition::Bool(Expr::new(ExprKind::Bool(test.text == "#available"), span)))
        ),
        // The block, and not a closure.
        "{" if !matches!(next.after_group().text, "(" | ".") => return None,
        _ => rule!(expr().map(Condition::Bool)),
    })))
}

fn optional_binding<'a>() -> Rule<'a, Condition> {
    rule!(introduced_pattern().then(annotation().or_not()).then(initializer().or_not()).checked(
        |((pattern, annotation), value), span, state| {
            let value = value.unwrap_or_else(|| match &*pattern.kind {
                ExprKind::Binding { pattern: name, .. } if matches!(*name.kind, ExprKind::Name(_)) => name.clone(),
                _ => {
                    state.report(Diagnostic::error(span, "expected '=' and the optional to unwrap"));
                    pattern.clone()
                }
            });
            Condition::Unwrap { pattern, annotation, value }
        }
    ))
}
