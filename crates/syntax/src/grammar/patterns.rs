//! Patterns, and the conditions of `if`, `guard` and `while`.

use chumsky::prelude::*;
use tcc_diagnostics::Diagnostic;

use super::{
    attributes::availability,
    combinators::*,
    exprs::{expr, expr_before_block, initializer, tuple_or_paren},
    types::{annotation, name, word},
};
use crate::ast::{Arg, CaseLabel, CastKind, Condition, Expr, ExprKind, Infix, Pattern, TypeExpr};

/// A pattern that cannot fail: names, `_` and tuples of them.
pub fn binding_pattern<'a>() -> Rule<'a, Pattern> {
    rule!(
        choice((
            name().checked(|name, span, state| {
                if name.name.starts_with('$') && span.is_user() {
                    state.report(Diagnostic::error(span, "a name that starts with '$' is reserved for the compiler"));
                }
                ExprKind::Name(name.into())
            }),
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
    rule!(expr().in_mode(|_| Mode { in_pattern: true, ..Mode::BEFORE_BLOCK }))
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
    rule!(condition().list("a condition").in_mode(|_| Mode::BEFORE_BLOCK))
}

fn condition<'a>() -> Rule<'a, Condition> {
    rule!(dispatch(|next, _| Some(match next.text {
        "let" | "var" => optional_binding(),
        "case" => rule!(
            token("case")
                .ignore_then(matching_pattern().required("a pattern"))
                .then(annotation().or_not())
                .then(initializer().required("'=' and the value to match"))
                .map(|((pattern, annotation), value)| Condition::Case { pattern, value: coerced(value, annotation) })
        ),
        "#available" | "#unavailable" =>
            rule!(token_if(|_| true).then(availability().required("platforms in parentheses")).checked(
                |(test, platforms), span, state| {
                    let is_available = test.text == "#available";
                    if is_available && !platforms.iter().any(|platform| platform.text == "*") {
                        let error = Diagnostic::error(span, "'#available' must allow for other platforms");
                        state.report(error.with_help("end the list with ', *'"));
                    }
                    Condition::Bool(Expr::new(ExprKind::Bool(is_available), span))
                }
            )),
        // The block, and not a closure.
        "{" if !matches!(next.after_group().text, "(" | ".") => return None,
        _ => rule!(expr().map(Condition::Bool)),
    })))
}

/// `(value) as Type`, if there is a type.
fn coerced(value: Expr, annotation: Option<TypeExpr>) -> Expr {
    let Some(ty) = annotation else { return value };
    let span = value.span;
    Expr::new(ExprKind::Sequence(Expr::new(ExprKind::Paren(value), span), vec![Infix::Cast(CastKind::As, ty)]), span)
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
