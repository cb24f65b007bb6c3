//! Declarations of types, operators and imports, and telling a declaration from an expression.

use std::rc::Rc;

use chumsky::prelude::*;
use tcc_diagnostics::Diagnostic;

use super::{
    combinators::*,
    errors,
    exprs::initializer,
    form,
    functions::{function, payload, subscript, variables},
    modifiers::{after_modifier, decl_prefix},
    operators::{operator, precedence_group},
    recovery::{Layout, items, starts_case},
    types::{generic_params, inheritance, name, ty, where_clause, word},
};
use crate::{
    ast::{AssociatedType, Decl, DeclKind, EnumCase, Extension, Generics, Nominal, NominalKind, TypeAlias},
    token::{Cursor, Kind},
};

/// The rule for the declaration whose keyword this is.
fn introduced_by(at: Cursor<'_>) -> Option<Rule<'_, DeclKind>> {
    let precedes_name = || at.next().is_name() && !at.next().starts_line();
    Some(match at.text {
        "let" | "var" => variables(),
        "func" | "init" | "deinit" => function(),
        "subscript" => subscript(),
        "struct" | "enum" | "class" | "protocol" => nominal(),
        "extension" => extension(),
        "case" => rule!(token("case").ignore_then(enum_case().list("the name of a case")).map(DeclKind::Cases)),
        "typealias" => type_alias(),
        "associatedtype" => associated_type(),
        "import" => import(),
        "operator" => operator(),
        "precedencegroup" => precedence_group(),
        "actor" if precedes_name() => rule!(reject(errors::concurrency)),
        "macro" if precedes_name() => rule!(reject(|at| Diagnostic::unsupported(at.span, "macros"))),
        _ => return None,
    })
}

/// Most modifiers are names too, so one starts a declaration only if it leads to a declaration's keyword.
pub fn starts_decl(mut at: Cursor<'_>) -> bool {
    /// More than a declaration can have, so that a file of such words is not read again from each of them.
    const MOST_MODIFIERS: usize = 12;
    for _ in 0..MOST_MODIFIERS {
        if at.text == "@" || introduced_by(at).is_some() {
            return true;
        }
        match after_modifier(at) {
            Some(_) if at.kind == Kind::Keyword => return true,
            Some(next) if !next.starts_line() || (!starts_case(next) && can_end_line(at)) => at = next,
            _ => return false,
        }
    }
    false
}

/// Whether this modifier can apply to a declaration among statements. The others are taken for names at a line's end.
fn can_end_line(modifier: Cursor<'_>) -> bool {
    matches!(
        modifier.text,
        "final" | "indirect" | "open" | "lazy" | "weak" | "unowned" | "prefix" | "postfix" | "infix" | "nonisolated"
    ) && modifier.previous().text != "return"
}

pub fn decl<'a>() -> Rule<'a, Decl> {
    rule!(
        decl_prefix()
            .then(
                dispatch(|next, _| match next.kind {
                    Kind::Directive => Some(rule!(reject(errors::unknown_directive))),
                    _ => introduced_by(next),
                })
                .required("a declaration, such as 'var', 'func' or 'init'")
            )
            .checked(|(prefix, kind), span, state| {
                let decl = Decl { prefix: Rc::new(prefix), kind, span };
                state.report_all(form::check_decl(&decl));
                decl
            })
    )
}

pub fn member_list<'a>() -> Rule<'a, Vec<Decl>> {
    rule!(items(decl(), Layout::Braces).nested())
}

fn members<'a>() -> Rule<'a, Vec<Decl>> {
    procedure(|input| {
        if peek(input)?.kind == Kind::End && input.state().is_fragment {
            return Ok(Vec::new());
        }
        input.parse(enclosed("{", member_list(), "}").required("'{' to start the members"))
    })
}

fn nominal<'a>() -> Rule<'a, DeclKind> {
    rule!(
        choice((
            token("struct").to(NominalKind::Struct),
            token("enum").to(NominalKind::Enum),
            token("class").to(NominalKind::Class),
            token("protocol").to(NominalKind::Protocol),
        ))
        .then(name().required("the name of the type"))
        .then(generic_params())
        .then(inheritance())
        .then(where_clause())
        .then(members())
        .map(|(((((kind, name), params), inherits), requirements), members)| {
            DeclKind::Nominal(Rc::new(Nominal {
                kind,
                name,
                generics: Generics { params, requirements },
                inherits,
                members,
            }))
        })
    )
}

fn constraints<'a>() -> Rule<'a, Generics> {
    rule!(where_clause().map(|requirements| Generics { params: Vec::new(), requirements }))
}

fn extension<'a>() -> Rule<'a, DeclKind> {
    rule!(
        token("extension")
            .ignore_then(ty().required("the type to extend"))
            .then(inheritance())
            .then(constraints())
            .then(members())
            .map(|(((extended, inherits), generics), members)| DeclKind::Extension(Rc::new(Extension {
                extended,
                inherits,
                generics,
                members
            })))
    )
}

fn enum_case<'a>() -> Rule<'a, Rc<EnumCase>> {
    rule!(
        name()
            .then(
                ahead(|next| !next.starts_line())
                    .ignore_then(payload())
                    .checked(|payload, span, state| {
                        if payload.is_empty() {
                            state.report(
                                Diagnostic::error(span, "a case's payload cannot be empty")
                                    .with_help("delete the parentheses"),
                            );
                        }
                        payload
                    })
                    .or_default()
            )
            .then(initializer().or_not())
            .map(|((name, payload), raw_value)| Rc::new(EnumCase { name, payload, raw_value }))
    )
}

fn type_alias<'a>() -> Rule<'a, DeclKind> {
    rule!(
        token("typealias")
            .ignore_then(name().required("the name of the alias"))
            .then(generic_params())
            .then_ignore(token("=").required("'=' and a type"))
            .then(ty().required("a type after '='"))
            .then(where_clause())
            .map(|(((name, params), ty), requirements)| {
                DeclKind::TypeAlias(Rc::new(TypeAlias { name, generics: Generics { params, requirements }, ty }))
            })
    )
}

fn associated_type<'a>() -> Rule<'a, DeclKind> {
    rule!(
        token("associatedtype")
            .ignore_then(name().required("the name of the associated type"))
            .then(inheritance())
            .then(token("=").ignore_then(ty().required("a type after '='")).or_not())
            .then(constraints())
            .map(|(((name, inherits), default), generics)| DeclKind::AssociatedType(Rc::new(AssociatedType {
                name,
                inherits,
                default,
                generics
            })))
    )
}

fn import<'a>() -> Rule<'a, DeclKind> {
    rule!(
        token("import")
            .then(token_if(|next| next.kind == Kind::Keyword && !next.starts_line()).or_not())
            .ignore_then(name().required("the name of a module"))
            .then_ignore(token(".").then(word().required("a name after '.'")).repeated())
            .map(DeclKind::Import)
    )
}
