//! Types, generic parameters and `where` clauses.

use chumsky::prelude::*;
use tcc_diagnostics::{Diagnostic, Span, Symbol};

use super::{combinators::*, errors, form};
use crate::{
    CHAIN_LIMIT,
    ast::{FunctionTypeExpr, Ident, ParamType, Requirement, Throws, TypeExpr, TypeKind},
    token::{Cursor, Gap, Kind},
};

pub fn name<'a>() -> Rule<'a, Ident> {
    rule!(token_if(|next| next.is_name()).map(|name| name.ident()))
}

/// A name or a keyword.
pub fn word<'a>() -> Rule<'a, Ident> {
    rule!(token_if(|next| next.is_word()).map(|word| word.ident()))
}

/// A type anywhere but in a parameter.
pub fn ty<'a>() -> Rule<'a, TypeExpr> {
    rule!(decorated_type().checked(|param, _, state| undecorated(param, state)))
}

/// `: Type`
pub fn annotation<'a>() -> Rule<'a, TypeExpr> {
    rule!(token(":").ignore_then(ty().required("a type after ':'")))
}

/// `-> Type`
pub fn result<'a>() -> Rule<'a, TypeExpr> {
    rule!(token("->").ignore_then(ty().required("a result type after '->'")))
}

pub fn param_type<'a>() -> Rule<'a, ParamType> {
    rule!(
        decorated_type().then(token("...").is_present()).map(|(param, is_variadic)| ParamType { is_variadic, ..param })
    )
}

fn undecorated(param: ParamType, state: &mut State<'_>) -> TypeExpr {
    let decorations = [
        (param.is_inout, "inout"),
        (param.is_variadic, "..."),
        (param.is_escaping, "@escaping"),
        (param.is_autoclosure, "@autoclosure"),
    ];
    if let Some((_, decoration)) = decorations.iter().find(|(is_there, _)| *is_there) {
        state.report(Diagnostic::error(param.ty.span, format!("'{decoration}' can only be used on a parameter")));
    }
    param.ty
}

fn decorated_type<'a>() -> Rule<'a, ParamType> {
    rule!(decoration().repeated().collect::<Vec<_>>().then(undecorated_type().nested()).map(|(words, ty)| {
        let has = |word| words.contains(&word);
        ParamType {
            ty,
            is_inout: has("inout"),
            is_variadic: false,
            is_escaping: has("escaping"),
            is_autoclosure: has("autoclosure"),
            is_consuming: has("consuming") || has("__owned"),
        }
    }))
}

/// Whether this contextual keyword is followed on its line by the start of a type.
pub fn precedes_type(at: Cursor<'_>) -> bool {
    let next = at.next();
    !next.starts_line()
        && (next.is_name()
            || matches!(next.text, "Any" | "Self" | "@" | "~")
            || (matches!(next.text, "(" | "[") && !next.touches_previous()))
}

fn decoration<'a>() -> Rule<'a, &'a str> {
    rule!(dispatch(|next, _| match next.text {
        "@" => Some(type_attribute()),
        "inout" | "borrowing" | "consuming" | "sending" | "__owned" | "__shared" | "_const"
            if next.text == "inout" || precedes_type(next) =>
        {
            Some(rule!(token_if(|_| true).map(|word| word.text)))
        }
        "isolated" if precedes_type(next) => Some(rule!(reject(errors::concurrency))),
        _ => None,
    }))
}

fn type_attribute<'a>() -> Rule<'a, &'a str> {
    rule!(
        token("@").ignore_then(choice((
            token("convention").then_ignore(skipped_group()).map(|word| word.text),
            token_if(|next| matches!(
                next.text,
                "escaping" | "autoclosure" | "Sendable" | "unchecked" | "retroactive" | "preconcurrency"
            ))
            .map(|word| word.text),
            ahead(|next| matches!(next.text, "MainActor" | "isolated")).ignore_then(reject(errors::concurrency)),
            reject(|at| Diagnostic::error(
                at.span,
                format!("expected an attribute of a type, such as 'escaping', found {}", at.describe())
            )),
        )))
    )
}

/// Whether the parentheses that open here hold the parameters of a function type.
pub fn starts_function_type(at: Cursor<'_>) -> bool {
    let after = at.after_group();
    at.text == "("
        && match after.text {
            "->" | "throws" | "rethrows" => true,
            "async" => matches!(after.next().text, "->" | "throws"),
            _ => false,
        }
}

fn undecorated_type<'a>() -> Rule<'a, TypeExpr> {
    rule!(dispatch(|next, _| Some(match next.text {
        "(" if starts_function_type(next) => function_type(),
        "any" | "some" if precedes_type(next) || next.next().continues_with("(") => quantified_type(),
        "repeat" | "each" if precedes_type(next) => rule!(reject(errors::parameter_packs)),
        _ => composition(),
    })))
}

/// `any P` or `some P`
fn quantified_type<'a>() -> Rule<'a, TypeExpr> {
    rule!(token_if(|_| true).then(composition().required("a protocol")).checked(|(word, ty), span, state| {
        if matches!(ty.kind, TypeKind::Optional(_) | TypeKind::Unwrapped(_)) {
            let error = Diagnostic::error(span, format!("an optional '{}' type needs parentheses", word.text));
            state.report(error.with_help(format!("write '({} Protocol)?'", word.text)));
        }
        let wrap = if word.text == "any" { TypeKind::Any } else { TypeKind::Some };
        TypeExpr { kind: wrap(Box::new(ty)), span }
    }))
}

fn function_type<'a>() -> Rule<'a, TypeExpr> {
    rule!(
        parenthesized(function_type_param(), "a parameter type")
            .then(effects())
            .then(result().required("'->' and a result type"))
            .located(|((params, throws), result), span| TypeExpr {
                kind: TypeKind::Function(Box::new(FunctionTypeExpr { params, throws, result })),
                span,
            })
    )
}

fn function_type_param<'a>() -> Rule<'a, ParamType> {
    rule!(element_label().or_not().then(param_type()).checked(|(label, param), _, state| {
        if let Some(label) = label.filter(|label| label.name != "_") {
            let error = Diagnostic::error(label.span, "the parameters of a function type cannot have labels");
            state.report(error.with_help(format!("write '_ {}:', or only the type", label.name)));
        }
        param
    }))
}

/// `label:` or `label name:`
fn element_label<'a>() -> Rule<'a, Ident> {
    rule!(
        ahead(|next| next.next().text == ":" || (next.next().is_word() && next.next().next().text == ":"))
            .ignore_then(word())
            .then_ignore(word().or_not())
            .then_ignore(token(":"))
    )
}

/// `throws` and its kin, or nothing.
pub fn effects<'a>() -> Rule<'a, Throws> {
    rule!(
        dispatch(|next, _| match next.text {
            "throws" => Some(rule!(
                token("throws")
                    .ignore_then(enclosed("(", ty().required("the type of the errors"), ")").or_not())
                    .map(|ty| ty.map_or(Throws::Yes, |ty| Throws::Typed(Box::new(ty))))
            )),
            "rethrows" => Some(rule!(token("rethrows").map(|_| Throws::Rethrows))),
            "async" if !next.starts_line() => Some(rule!(reject(errors::concurrency))),
            _ => None,
        })
        .or_default()
    )
}

fn composition<'a>() -> Rule<'a, TypeExpr> {
    rule!(
        postfix_type()
            .then(
                token("&").ignore_then(postfix_type().required("a protocol after '&'")).repeated().collect::<Vec<_>>()
            )
            .located(|(first, mut rest), span| {
                if rest.is_empty() {
                    return first;
                }
                rest.insert(0, first);
                TypeExpr { kind: TypeKind::Composition(rest), span }
            })
    )
}

enum TypeSuffix {
    Wrap(fn(Box<TypeExpr>) -> TypeKind),
    Member(Ident, Vec<TypeExpr>),
}

fn postfix_type<'a>() -> Rule<'a, TypeExpr> {
    rule!(
        primary_type()
            .then(
                type_suffix()
                    .located(|suffix, span| (suffix, span))
                    .repeated()
                    .at_most(CHAIN_LIMIT + 1)
                    .collect::<Vec<_>>()
            )
            .chain(|(_, suffixes)| suffixes.len())
            .located(|(base, suffixes), whole| {
                suffixes.into_iter().fold(base, |base, (suffix, last)| {
                    let kind = match suffix {
                        TypeSuffix::Wrap(wrap) => wrap(Box::new(base)),
                        TypeSuffix::Member(name, args) => TypeKind::Named { base: Some(Box::new(base)), name, args },
                    };
                    TypeExpr { kind, span: Span { end: last.end, ..whole } }
                })
            })
    )
}

fn type_suffix<'a>() -> Rule<'a, TypeSuffix> {
    rule!(choice((
        suffix('?').map(|_| TypeSuffix::Wrap(TypeKind::Optional)),
        suffix('!').map(|_| TypeSuffix::Wrap(TypeKind::Unwrapped)),
        token_if(|next| next.text == "." && next.gap != Gap::Directive && next.next().is_name()).ignore_then(choice((
            token_if(|next| matches!(next.text, "Type" | "Protocol")).map(|_| TypeSuffix::Wrap(TypeKind::Metatype)),
            name().then(generic_args().or_default()).map(|(name, args)| TypeSuffix::Member(name, args)),
        ))),
    )))
}

/// A type without suffixes: a name with its arguments, or something in brackets.
pub fn primary_type<'a>() -> Rule<'a, TypeExpr> {
    rule!(dispatch(|next, _| match (next.kind, next.text) {
        (Kind::Name, _) | (_, "Self" | "Any") => Some(rule!(
            word()
                .then(generic_args().or_default())
                .located(|(name, args), span| TypeExpr { kind: TypeKind::Named { base: None, name, args }, span })
        )),
        (_, "_") => Some(rule!(token("_").located(|_, span| TypeExpr { kind: TypeKind::Placeholder, span }))),
        (_, "~") if next.next().is_name() =>
            Some(rule!(reject(|at| Diagnostic::unsupported(at.span.to(at.next().span), "non-copyable types")))),
        (_, "(") => Some(tuple_type()),
        (_, "[") => Some(collection_type()),
        _ => None,
    }))
}

fn tuple_type<'a>() -> Rule<'a, TypeExpr> {
    rule!(parenthesized(word().then_ignore(token(":")).or_not().then(ty()), "a type").checked(
        |mut elements, span, state| {
            state.report_all(form::check_labels(elements.iter().map(|(label, _)| *label)));
            if elements.len() == 1 {
                return elements.remove(0).1;
            }
            for (label, _) in &mut elements {
                label.take_if(|label| label.name == "_");
            }
            TypeExpr { kind: TypeKind::Tuple(elements), span }
        }
    ))
}

fn collection_type<'a>() -> Rule<'a, TypeExpr> {
    rule!(enclosed("[", ty().required("a type").then(annotation().or_not()), "]").located(|(first, value), span| {
        let kind = match value {
            Some(value) => TypeKind::Dictionary(Box::new(first), Box::new(value)),
            None => TypeKind::Array(Box::new(first)),
        };
        TypeExpr { kind, span }
    }))
}

fn angled<'a, T>(item: impl Grammar<'a, T>, wanted: &'static str) -> impl Grammar<'a, Vec<T>> {
    item.list(wanted).delimited_by(token("<"), operator_start('>').required("',' or '>'"))
}

/// `<Int, String>`
pub fn generic_args<'a>() -> Rule<'a, Vec<TypeExpr>> {
    rule!(angled(ty(), "a type"))
}

/// `<T, U: P>`, or nothing.
pub fn generic_params<'a>() -> Rule<'a, Vec<(Ident, Option<TypeExpr>)>> {
    rule!(
        angled(
            ahead(|next| next.text == "each" && next.next().is_name())
                .ignore_then(reject(errors::parameter_packs))
                .or(name().then(annotation().or_not())),
            "the name of a generic parameter"
        )
        .or_default()
    )
}

/// `where T: P, T == U`, or nothing.
pub fn where_clause<'a>() -> Rule<'a, Vec<Requirement>> {
    rule!(token("where").ignore_then(requirement().list("a requirement")).or_default())
}

fn requirement<'a>() -> Rule<'a, Requirement> {
    rule!(
        ty().then(token_if(|next| matches!(next.text, ":" | "==")).required("':' or '=='"))
            .then(ty().required("a type"))
            .map(|((left, relation), right)| match relation.text {
                ":" => Requirement::Bound(left, right),
                _ => Requirement::Same(left, right),
            })
    )
}

/// `: Superclass, P`, or nothing.
pub fn inheritance<'a>() -> Rule<'a, Vec<TypeExpr>> {
    rule!(
        token(":").ignore_then(ty().or(token("class").located(any_object)).list("a type to inherit from")).or_default()
    )
}

fn any_object(_: Cursor<'_>, span: Span) -> TypeExpr {
    let name = Ident { name: Symbol::new("AnyObject"), span };
    TypeExpr { kind: TypeKind::Named { base: None, name, args: Vec::new() }, span }
}
