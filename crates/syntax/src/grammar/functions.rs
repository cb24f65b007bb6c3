//! Functions, initializers, subscripts, variables and their accessors.

use std::rc::Rc;

use chumsky::prelude::*;
use tcc_diagnostics::{Diagnostic, Symbol};

use super::{
    combinators::*,
    errors,
    exprs::initializer,
    form,
    modifiers::decl_prefix,
    patterns::binding_pattern,
    stmts::block,
    types::{annotation, effects, generic_params, name, param_type, result, where_clause, word},
};
use crate::{
    ast::{
        Accessor, AccessorKind, Binding, DeclKind, ExprKind, Func, FuncKind, Generics, Ident, Modifiers, Param,
        Subscript, Throws,
    },
    token::Cursor,
};

/// `func`, `init` or `deinit`
pub fn function<'a>() -> Rule<'a, DeclKind> {
    rule!(
        choice((function_name(), initializer_name()))
            .then(generic_params())
            .then(params().required("'(' to start the parameters"))
            .or(token("deinit")
                .then_ignore(ahead(|next| next.text == "{").required("'{' to start the body"))
                .map(|word| (((FuncKind::Deinit, word.ident()), Vec::new()), Vec::new())))
            .then(effects())
            .then(result().or_not())
            .then(where_clause())
            .then(block().or_not())
            .map(|(((((((kind, name), generic_params), params), throws), result), requirements), body)| {
                let params = params.into_iter().map(|written| written.labeled(kind != FuncKind::Operator)).collect();
                let generics = Generics { params: generic_params, requirements };
                DeclKind::Func(Rc::new(Func { kind, name, generics, params, throws, result, body }))
            })
    )
}

fn function_name<'a>() -> Rule<'a, (FuncKind, Ident)> {
    rule!(
        token("func").ignore_then(
            choice((
                name().map(|name| (FuncKind::Plain, name)),
                operator_name().map(|name| (FuncKind::Operator, name))
            ))
            .required("the name of the function")
        )
    )
}

/// In `func ==<T>`, the `<` is not part of the name.
fn operator_name<'a>() -> Rule<'a, Ident> {
    fn own_text(at: Cursor<'_>) -> &str {
        at.text.strip_suffix('<').filter(|text| !text.is_empty() && at.next().is_name()).unwrap_or(at.text)
    }
    rule!(
        tokens(|next| next.is_operator().then(|| own_text(next).chars().count()))
            .located(|operator, span| Ident { name: Symbol::new(own_text(operator)), span })
    )
}

fn initializer_name<'a>() -> Rule<'a, (FuncKind, Ident)> {
    rule!(token("init").then(operator_start('?').to(false).or(operator_start('!').to(true)).or_not()).map(
        |(word, mark)| {
            let failable = |is_implicitly_unwrapped| FuncKind::FailableInit { is_implicitly_unwrapped };
            (mark.map_or(FuncKind::Init, failable), word.ident())
        }
    ))
}

/// A parameter whose label is still its first name, if it has two.
struct WrittenParam(Param);

impl WrittenParam {
    fn labeled(self, name_is_label: bool) -> Param {
        let Self(param) = self;
        let label = param.label.or(name_is_label.then_some(param.name.name)).filter(|label| *label != "_");
        Param { label, ..param }
    }
}

fn params<'a>() -> Rule<'a, Vec<WrittenParam>> {
    rule!(parenthesized(param(), "the name of a parameter"))
}

fn param<'a>() -> Rule<'a, WrittenParam> {
    rule!(dispatch(|next, _| Some(match next.text {
        "@" => rule!(reject(errors::parameter_attribute)),
        "inout" | "var" | "let"
            if next.next().is_name() && (next.text == "inout" || next.next().next().text != ":") =>
        {
            rule!(reject(|at| {
                Diagnostic::error(at.span, format!("'{}' cannot go before a parameter's name", at.text))
                    .with_help("to change the caller's variable, write 'name: inout Type'")
            }))
        }
        _ => rule!(
            word()
                .then(word().or_not())
                .then_ignore(token(":").required("':' and the parameter's type"))
                .then(param_type().required("the parameter's type"))
                .then(initializer().or_not())
                .map(|(((first, second), ty), default)| {
                    WrittenParam(Param {
                        label: second.map(|_| first.name),
                        name: second.unwrap_or(first),
                        ty,
                        default,
                    })
                })
        ),
    })))
}

/// The parentheses after an enum case.
pub fn payload<'a>() -> Rule<'a, Vec<Param>> {
    rule!(parenthesized(
        choice((
            ahead(|next| next.next().text == ":" || next.next().is_word() && next.next().next().text == ":")
                .ignore_then(param())
                .map(|written| written.labeled(true)),
            param_type().then(initializer().or_not()).map(|(ty, default)| {
                let name = Ident { name: Symbol::new("_"), span: ty.ty.span };
                Param { label: None, name, ty, default }
            }),
        )),
        "a type"
    ))
}

pub fn subscript<'a>() -> Rule<'a, DeclKind> {
    rule!(
        word()
            .then(generic_params())
            .then(params().required("'(' to start the parameters"))
            .then(result().required("'->' and the type of the elements"))
            .then(where_clause())
            .then(accessors().required("'{' to start the accessors"))
            .map(|(((((name, generic_params), params), result), requirements), accessors)| {
                let params = params.into_iter().map(|written| written.labeled(false)).collect();
                let generics = Generics { params: generic_params, requirements };
                DeclKind::Subscript(Rc::new(Subscript { name, generics, params, result, accessors }))
            })
    )
}

/// `let` or `var`
pub fn variables<'a>() -> Rule<'a, DeclKind> {
    rule!(token_if(|_| true).then(binding().list("a name")).checked(|(keyword, mut bindings), _, state| {
        let is_mutable = keyword.text == "var";
        if let Some(accessor) = bindings.iter().find_map(|binding| binding.accessors.first()).filter(|_| !is_mutable) {
            let error = Diagnostic::error(keyword.span, "a 'let' cannot be computed or observed");
            state.report(error.with_label(accessor.span, "it has this accessor").with_help("declare it with 'var'"));
        }
        state.report_all(form::check_computed(&bindings));
        share_annotations(&mut bindings);
        DeclKind::Var { is_mutable, bindings: bindings.into_iter().map(Rc::new).collect() }
    }))
}

/// In `var x, y: Int`, `x` is an `Int` too.
fn share_annotations(bindings: &mut [Binding]) {
    let mut shared = None;
    for binding in bindings.iter_mut().rev() {
        if binding.value.is_some() || !matches!(*binding.pattern.kind, ExprKind::Name(_)) {
            shared = None;
        } else if binding.annotation.is_some() {
            shared = binding.annotation.as_ref();
        } else {
            binding.annotation = shared.cloned();
        }
    }
}

fn binding<'a>() -> Rule<'a, Binding> {
    rule!(
        binding_pattern()
            .then(annotation().or_not())
            .then(choice((
                initializer().map(Some).then(ahead(follows_initial_value).ignore_then(accessors()).or_default()),
                accessors().or_default().map(|accessors| (None, accessors)),
            )))
            .map(|((pattern, annotation), (value, accessors))| Binding { pattern, annotation, value, accessors })
    )
}

fn accessor_kind(word: &str) -> Option<AccessorKind> {
    Some(match word {
        "get" => AccessorKind::Get,
        "set" => AccessorKind::Set,
        "willSet" => AccessorKind::WillSet,
        "didSet" => AccessorKind::DidSet,
        "_address" => AccessorKind::Address,
        "_take" => AccessorKind::Take,
        _ => return None,
    })
}

/// The first word in these braces, after any attributes and modifiers.
fn first_word(open: Cursor<'_>) -> Cursor<'_> {
    let mut at = open.next();
    loop {
        at = match at.text {
            "@" if at.next().next().text == "(" => at.next().next().after_group(),
            "@" => at.next().next(),
            "mutating" | "nonmutating" | "borrowing" | "consuming" | "__consuming" if at.next().is_word() => at.next(),
            _ => return at,
        };
    }
}

/// Whether the braces that open here hold the accessors that a variable with an initial value can have.
pub fn follows_initial_value(open: Cursor<'_>) -> bool {
    open.text == "{" && matches!(first_word(open).text, "willSet" | "didSet" | "init")
}

fn starts_accessor_list(open: Cursor<'_>) -> bool {
    let word = first_word(open);
    match word.text {
        "unsafeAddress" | "unsafeMutableAddress" => word.next().text == "{",
        // The library has functions of these names too.
        "_address" | "_take" | "_read" | "_modify" => word.next().text == "{",
        "init" => true,
        text => accessor_kind(text).is_some() && word.next().text != ".",
    }
}

fn accessors<'a>() -> Rule<'a, Vec<Accessor>> {
    rule!(choice((
        ahead(starts_accessor_list).ignore_then(enclosed("{", accessor().repeated().collect(), "}")),
        block().map(|body| {
            let (kind, span) = (AccessorKind::Get, body.span);
            vec![Accessor {
                kind,
                modifiers: Modifiers::empty(),
                param: None,
                throws: Throws::No,
                body: Some(body),
                span,
            }]
        }),
    )))
}

fn accessor<'a>() -> Rule<'a, Accessor> {
    rule!(
        ahead(|next| next.text != "}")
            .ignore_then(decl_prefix())
            .then(
                choice((
                    token_if(|next| accessor_kind(next.text).is_some())
                        .map(|word| accessor_kind(word.text).expect("it was just tested")),
                    ahead(|next| matches!(
                        next.text,
                        "init" | "_read" | "_modify" | "unsafeAddress" | "unsafeMutableAddress"
                    ))
                    .ignore_then(reject(|at| {
                        Diagnostic::unsupported(at.span, format_args!("'{}' accessors", at.text))
                    })),
                ))
                .required("'get', 'set', 'willSet' or 'didSet'")
            )
            .then(enclosed("(", name().required("a name for the value"), ")").or_not())
            .then(effects())
            .then(block().or_not())
            .checked(|((((prefix, kind), param), throws), body), span, state| {
                if prefix.access.is_some() {
                    let error = Diagnostic::error(span, "an accessor has no access level of its own");
                    state.report(error.with_help("write 'private(set)' before 'var'"));
                }
                Accessor { kind, modifiers: prefix.modifiers, param, throws, body, span }
            })
            .then_ignore(token(";").or_not())
    )
}
