//! Closures, and telling a trailing closure from a block.

use std::{mem, rc::Rc};

use chumsky::prelude::*;

use super::{
    attributes::attribute,
    combinators::*,
    errors,
    exprs::initializer,
    functions::follows_initial_value,
    modifiers::ownership,
    stmts::statements,
    types::{effects, param_type, result, word},
};
use crate::{
    ast::{Arg, Block, Capture, Closure, ClosureParam, Expr, ExprKind, Throws, TypeExpr},
    token::{Cursor, Fixity, Kind},
};

pub fn starts_trailing_closure(open: Cursor<'_>, mode: Mode) -> bool {
    if open.text != "{" || follows_initial_value(open) || matches!(open.next().text, "case" | "default") {
        return false;
    }
    if !mode.before_block {
        return true;
    }
    // In a condition, the braces are a closure only if the condition plainly goes on after them.
    let after = open.after_group();
    let goes_on = match after.text {
        "{" | "where" | "," => true,
        "." | "(" | "[" | "as" | "is" | ":" => !after.starts_line(),
        _ => !after.starts_line() && matches!(after.kind, Kind::Operator(Fixity::Infix | Fixity::Postfix)),
    };
    open.partner > 0 && !open.next().starts_line() && goes_on
}

/// `{ ... } label: { ... }`
pub fn trailing_closures<'a>() -> Rule<'a, Vec<Arg>> {
    fn is_label(at: Cursor<'_>) -> bool {
        at.text != "default" && at.next().text == ":" && at.next().next().text == "{"
    }
    rule!(
        ahead(|next| next.text == "{")
            .map(|_| None)
            .then(closure().located(Expr::new))
            .then(
                ahead(is_label)
                    .ignore_then(word().map(|label| (label.name != "_").then_some(label)))
                    .then_ignore(token(":"))
                    .then(closure().located(Expr::new))
                    .repeated()
                    .collect::<Vec<_>>()
            )
            .map(|(first, rest)| [first]
                .into_iter()
                .chain(rest)
                .map(|(label, value)| Arg { label, value, is_trailing: true })
                .collect())
    )
}

#[derive(Default)]
struct Signature {
    captures: Vec<Capture>,
    params: Option<Vec<ClosureParam>>,
    throws: Throws,
    result: Option<TypeExpr>,
}

pub fn closure<'a>() -> Rule<'a, ExprKind> {
    procedure(|input| {
        let outer = mem::take(&mut input.state().anonymous_params);
        let contents = ahead(starts_signature).ignore_then(signature()).or_default().then(statements());
        let parsed =
            input.parse(enclosed("{", contents, "}").in_mode(|_| Mode::default()).located(|parts, span| (parts, span)));
        let anonymous_params = mem::replace(&mut input.state().anonymous_params, outer);
        let ((Signature { captures, params, throws, result }, stmts), span) = parsed?;
        let body = Block { stmts: stmts.into(), span };
        Ok(ExprKind::Closure(Rc::new(Closure { captures, params, anonymous_params, throws, result, body })))
    })
}

fn is_param_name(at: Cursor<'_>) -> bool {
    at.is_name() || at.text == "_"
}

/// Decides by skipping over brackets, so that nothing in them is ever parsed twice.
fn starts_signature(mut at: Cursor<'_>) -> bool {
    while at.text == "@" {
        at = at.next().next();
    }
    if at.text == "[" {
        at = at.after_group();
    }
    if at.text == "(" {
        at = at.after_group();
    } else if is_param_name(at) {
        at = at.next();
        while at.text == "," && is_param_name(at.next()) {
            at = at.next().next();
        }
    }
    matches!(at.text, "in" | "->" | "throws") || at.continues_with("async")
}

fn signature<'a>() -> Rule<'a, Signature> {
    rule!(
        attribute()
            .repeated()
            .ignore_then(enclosed_list("[", capture().separated_by(token(",")).collect(), "]").or_default())
            .then(params().or_not())
            .then(effects())
            .then(result().or_not())
            .then_ignore(token("in").required("'in' after the closure's signature"))
            .map(|(((captures, params), throws), result)| Signature { captures, params, throws, result })
    )
}

fn capture<'a>() -> Rule<'a, Capture> {
    rule!(
        ahead(|next| !matches!(next.next().text, "," | "]" | "="))
            .ignore_then(ownership())
            .or_default()
            .then(token_if(|next| next.is_name() || next.text == "self"))
            .then(initializer().or_not())
            .map(|((ownership, name), value)| Capture { ownership, name: name.ident(), value })
    )
}

fn params<'a>() -> Rule<'a, Vec<ClosureParam>> {
    rule!(choice((
        parenthesized(
            ahead(|next| next.text == "@").ignore_then(reject(errors::parameter_attribute)).or(typed_param()),
            "the name of a parameter"
        ),
        token_if(is_param_name)
            .map(|name| ClosureParam { name: name.ident(), ty: None })
            .separated_by(token(","))
            .at_least(1)
            .collect(),
    )))
}

fn typed_param<'a>() -> Rule<'a, ClosureParam> {
    rule!(
        token_if(|next| next.text == "_" && is_param_name(next.next()))
            .or_not()
            .ignore_then(token_if(is_param_name))
            .then(token(":").ignore_then(param_type().required("a type after ':'")).or_not())
            .map(|(name, ty)| ClosureParam { name: name.ident(), ty })
    )
}
