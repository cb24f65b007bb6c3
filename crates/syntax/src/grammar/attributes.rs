//! Attributes, and the lists of platforms in `@available` and `#available`.

use chumsky::prelude::*;
use tcc_diagnostics::Diagnostic;

use super::{
    combinators::*,
    exprs::arguments,
    literals::is_number,
    types::{generic_args, word},
};
use crate::{
    ast::{Arg, Attribute, Expr, ExprKind},
    token::{Cursor, Kind},
};

pub fn attribute<'a>() -> Rule<'a, Attribute> {
    rule!(
        token("@")
            .ignore_then(word().required("the name of an attribute"))
            .then(generic_args().or_default())
            .then(attribute_arguments().or_default())
            .map(|((name, generic_args), args)| Attribute { name, generic_args, args })
    )
}

fn attribute_arguments<'a>() -> Rule<'a, Vec<Arg>> {
    rule!(dispatch(|next, _| Some(match next.previous().text {
        "available" => rule!(availability().required("platforms in parentheses").map(|terms| unavailability(&terms))),
        "inline" => rule!(arguments().required("'(never)' or '(__always)'")),
        // These have a syntax of their own, and mean nothing here.
        "attached"
        | "backDeployed"
        | "freestanding"
        | "objc"
        | "_documentation"
        | "_effects"
        | "_implements"
        | "_originallyDefinedIn"
        | "_specialize" => rule!(skipped_group().map(|_| Vec::new())),
        _ if next.text == "." && next.touches_previous() =>
            rule!(reject(|at| Diagnostic::unsupported(at.span, "attributes with qualified names"))),
        _ if next.touches_previous() || precedes_declaration(next) => arguments(),
        _ => return None,
    })))
}

/// Otherwise parentheses that stand apart from an attribute are a closure's parameters.
fn precedes_declaration(open: Cursor<'_>) -> bool {
    let after = open.after_group();
    open.continues_with("(") && after.is_word() && !matches!(after.text, "in" | "throws" | "async")
}

/// Gives the first token of each term.
pub fn availability<'a>() -> Rule<'a, Vec<Cursor<'a>>> {
    rule!(enclosed_list("(", availability_term().list("a platform, such as 'macOS 13' or '*'"), ")"))
}

/// `*`, `macOS 13`, `deprecated`, `introduced: 5.9` or `message: "text"`
fn availability_term<'a>() -> Rule<'a, Cursor<'a>> {
    procedure(|input| {
        let version = token_if(is_number).then(token(".").then(token_if(is_number)).repeated()).ignored();
        let text = token_if(|next| matches!(next.kind, Kind::String(_))).ignored();
        let value = token(":").ignore_then(version.or(text).required("a version or a string"));
        input.parse(token("*").or(token_if(|next| next.is_name()).then_ignore(value.or(version).or_not())))
    })
}

/// Of all that `@available` can say, only `*, unavailable` matters on Linux.
fn unavailability(terms: &[Cursor<'_>]) -> Vec<Arg> {
    let word = terms.iter().find(|term| terms[0].text == "*" && term.text == "unavailable");
    let value = word.map(|word| Expr::new(ExprKind::Name(word.ident().into()), word.span));
    value.map(|value| Arg { label: None, value, is_trailing: false }).into_iter().collect()
}
