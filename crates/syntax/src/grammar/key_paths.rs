//! Key paths.

use chumsky::prelude::*;

use super::{
    combinators::*,
    exprs::{subscript_arguments, tuple_index},
    types::{primary_type, word},
};
use crate::ast::{ExprKind, KeyPathStep, TypeExpr, TypeKind};

pub fn key_path<'a>() -> Rule<'a, ExprKind> {
    rule!(
        token("\\")
            .ignore_then(key_path_root().or_not())
            .then(key_path_step().repeated().at_least(1).collect().required("a property, as in '\\.name'"))
            .map(|(root, steps)| ExprKind::KeyPath(root, steps))
    )
}

fn key_path_root<'a>() -> Rule<'a, TypeExpr> {
    rule!(primary_type().then(suffix('?').is_present()).located(|(root, is_optional), span| {
        if is_optional { TypeExpr { kind: TypeKind::Optional(Box::new(root)), span } } else { root }
    }))
}

fn key_path_step<'a>() -> Rule<'a, KeyPathStep> {
    rule!(choice((
        token(".").ignore_then(word().or(tuple_index())).map(KeyPathStep::Member),
        token(".")
            .or(ahead(|next| !next.starts_line()))
            .ignore_then(subscript_arguments())
            .located(KeyPathStep::Subscript),
        operator_start('.').or_not().ignore_then(choice((
            suffix('?').located(|_, span| KeyPathStep::BindOptional(span)),
            suffix('!').located(|_, span| KeyPathStep::ForceUnwrap(span)),
        ))),
    )))
}
