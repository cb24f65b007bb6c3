//! Expressions: operator sequences, prefixes, suffixes and primaries.

use chumsky::prelude::*;
use tcc_diagnostics::{Diagnostic, Symbol};

use super::{
    closures::{closure, starts_trailing_closure, trailing_closures},
    combinators::*,
    errors, form,
    key_paths::key_path,
    literals, stmts,
    types::{generic_args, precedes_type, starts_function_type, ty, word},
};
use crate::{
    CHAIN_LIMIT,
    ast::{Arg, CastKind, Expr, ExprKind, Ident, Infix, NameRef, Stmt, TryKind},
    token::{Cursor, Fixity, Kind},
};

pub fn expr<'a>() -> Rule<'a, Expr> {
    rule!(
        operand()
            .then(infix().repeated().at_most(CHAIN_LIMIT + 1).collect::<Vec<_>>())
            .chain(|(_, rest)| rest.len())
            .located(|(first, rest), span| if rest.is_empty() {
                first
            } else {
                Expr::new(ExprKind::Sequence(first, rest), span)
            })
            .nested()
    )
}

/// An expression that a statement's block follows.
pub fn expr_before_block<'a>() -> Rule<'a, Expr> {
    rule!(expr().in_mode(|_| Mode::BEFORE_BLOCK))
}

/// `= value`
pub fn initializer<'a>() -> Rule<'a, Expr> {
    rule!(token("=").ignore_then(expr().required("a value after '='")))
}

/// An expression in brackets, where an operator alone is a value too.
pub fn element<'a>() -> Rule<'a, Expr> {
    rule!(
        token_if(|next| next.is_operator() && matches!(next.next().text, ")" | "]" | ","))
            .located(|operator, span| Expr::new(ExprKind::Name(operator.ident().into()), span))
            .or(expr().in_mode(|mode| Mode { before_block: false, ..mode }))
            .checked(|value, span, state| {
                if matches!(*value.kind, ExprKind::Statement(_)) {
                    state.report(errors::misplaced_branches(span));
                }
                value
            })
    )
}

fn argument<'a>() -> Rule<'a, Arg> {
    rule!(
        ahead(|next| next.next().text == ":")
            .ignore_then(word())
            .then_ignore(token(":"))
            .or_not()
            .then(element().required("a value"))
            .map(|(label, value)| Arg { label: label.filter(|label| label.name != "_"), value, is_trailing: false })
    )
}

pub fn arguments<'a>() -> Rule<'a, Vec<Arg>> {
    rule!(parenthesized(argument(), "a value"))
}

pub fn subscript_arguments<'a>() -> Rule<'a, Vec<Arg>> {
    rule!(enclosed_list("[", ahead(|next| next.text != "]").ignore_then(argument().list("a value")).or_default(), "]"))
}

fn infix<'a>() -> Rule<'a, Infix> {
    rule!(dispatch(|next, mode| match (next.kind, next.text) {
        (Kind::Keyword, "as" | "is") => Some(cast()),
        (_, "->") => None,
        (_, "=") if mode.in_pattern => None,
        (Kind::Operator(_), "?") if !next.touches_previous() => Some(ternary()),
        (Kind::Operator(Fixity::Infix), _) =>
            Some(rule!(token_if(|_| true).then(operand().required("a value after the operator")).checked(
                |(operator, right), _, state| {
                    check_right_operand(operator.text, &right, state);
                    Infix::Operator(operator.ident(), right)
                }
            ))),
        _ => None,
    }))
}

fn check_right_operand(operator: &str, right: &Expr, state: &mut State<'_>) {
    // An operator that a program declares may be an assignment, whatever it looks like.
    let is_standard =
        || "+ - * / % && || ?? == != < <= > >= ... ..< & | ^ << >>".split(' ').any(|known| known == operator);
    match *right.kind {
        ExprKind::Try(..) if is_standard() => {
            let error = Diagnostic::error(right.span, format!("'try' cannot come to the right of '{operator}'"));
            state.report(error.with_help("move it to the start of the expression, or add parentheses"));
        }
        ExprKind::Statement(_) if operator != "=" => state.report(errors::misplaced_branches(right.span)),
        _ => {}
    }
}

fn cast<'a>() -> Rule<'a, Infix> {
    rule!(
        choice((
            token("is").to(CastKind::Is),
            token("as").ignore_then(choice((
                suffix('?').to(CastKind::Conditional),
                suffix('!').to(CastKind::Forced),
                empty().to(CastKind::As),
            ))),
        ))
        .then(ty().required("a type to cast to"))
        .map(|(kind, ty)| Infix::Cast(kind, ty))
    )
}

fn ternary<'a>() -> Rule<'a, Infix> {
    rule!(
        token("?")
            .ignore_then(expr().in_mode(|_| Mode::default()).required("a value after '?'"))
            .then_ignore(token(":").required("':' and the value for a false condition"))
            .then(operand().required("a value after ':'"))
            .map(|(then, otherwise)| Infix::Ternary { then, otherwise })
    )
}

/// Whether this contextual keyword is followed on its line by a name.
fn precedes_name(at: Cursor<'_>) -> bool {
    let next = at.next();
    !next.starts_line() && (next.is_name() || next.text == "self")
}

/// The same, for any operand. A bracket that touches the keyword makes it the name in a call or subscript.
fn precedes_operand(at: Cursor<'_>) -> bool {
    let next = at.next();
    let is_literal = literals::is_number(next) || matches!(next.kind, Kind::String(_) | Kind::StringStart);
    let is_opening = matches!(next.text, "try" | "super" | "Self" | "(" | "[") && !next.touches_previous();
    precedes_name(at) || (!next.starts_line() && (is_literal || is_opening))
}

fn binding<'a>() -> Rule<'a, Expr> {
    rule!(
        token_if(|_| true)
            .then(expr().in_mode(|mode| Mode { in_binding: true, ..mode }).required("a pattern"))
            .checked(|(keyword, pattern), span, state| {
                if state.mode.in_binding {
                    let error =
                        Diagnostic::error(keyword.span, "a 'let' or 'var' before the pattern already binds this");
                    state.report(error.with_help("delete one of the two"));
                }
                Expr::new(ExprKind::Binding { is_mutable: keyword.text == "var", pattern }, span)
            })
    )
}

fn operand<'a>() -> Rule<'a, Expr> {
    rule!(dispatch(|next, mode| Some(match (next.kind, next.text) {
        (Kind::Keyword, "try") => try_expr(),
        (Kind::Keyword, "let" | "var") if mode.in_pattern => binding(),
        (Kind::Keyword, "is") if mode.in_pattern => {
            rule!(token("is").ignore_then(ty().required("a type after 'is'")).map(ExprKind::IsType).located(Expr::new))
        }
        (Kind::Keyword, "repeat") if next.next().text != "{" => rule!(reject(errors::parameter_packs)),
        (Kind::Name, "await") if precedes_operand(next) => rule!(reject(errors::concurrency)),
        // These only say when a value may be moved or copied.
        (Kind::Name, "consume" | "copy") if precedes_name(next) => rule!(word().ignore_then(postfix_expr())),
        (Kind::Operator(Fixity::Prefix), _) => prefix_expr(),
        (Kind::Operator(Fixity::Infix), "!" | "-" | "+" | "~" | "&") if !next.next().starts_line() =>
            rule!(reject(|at| {
                Diagnostic::error(at.span, format!("the prefix operator '{}' must touch its operand", at.text))
                    .with_help("delete the space after it")
            })),
        _ => postfix_expr(),
    })))
}

fn try_expr<'a>() -> Rule<'a, Expr> {
    rule!(
        token("try")
            .ignore_then(choice((
                suffix('?').to(TryKind::Optional),
                suffix('!').to(TryKind::Forced),
                empty().to(TryKind::Propagate)
            )))
            .then(expr().required("an expression after 'try'"))
            .located(|(kind, inner), span| Expr::new(ExprKind::Try(kind, inner), span))
    )
}

fn prefix_expr<'a>() -> Rule<'a, Expr> {
    rule!(token_if(|_| true).then(operand().nested().required("a value after the operator")).located(
        |(operator, inner), span| {
            let kind = match (operator.text, &*inner.kind) {
                ("&", _) => ExprKind::InOut(inner),
                ("-", &ExprKind::Integer { digits, radix, .. }) => {
                    ExprKind::Integer { digits, radix, is_negative: true }
                }
                ("-", ExprKind::Float(value)) => ExprKind::Float(-value),
                _ => ExprKind::Prefix(operator.ident(), inner),
            };
            Expr::new(kind, span)
        }
    ))
}

enum Suffix {
    Member(NameRef),
    Call(Vec<Arg>),
    Subscript(Vec<Arg>),
    Closures(Vec<Arg>),
    Operator(Ident),
    Wrap(fn(Expr) -> ExprKind),
}

impl Suffix {
    fn apply(self, base: Expr) -> ExprKind {
        match self {
            Self::Member(name) => ExprKind::Member(base, name),
            Self::Call(args) | Self::Closures(args) => ExprKind::Call(base, args),
            Self::Subscript(args) => ExprKind::Subscript(base, args),
            Self::Operator(operator) => ExprKind::Postfix(operator, base),
            Self::Wrap(wrap) => wrap(base),
        }
    }
}

fn postfix_expr<'a>() -> Rule<'a, Expr> {
    rule!(primary_with_suffixes().chain(|&(_, count)| count).map(|(whole, _)| whole))
}

/// Also gives the number of suffixes.
fn primary_with_suffixes<'a>() -> Rule<'a, (Expr, usize)> {
    procedure(|input| {
        let mut base = input.parse(primary().located(Expr::new))?;
        // These take no trailing closure: a brace after one starts observers or a statement's block.
        let is_literal = matches!(
            *base.kind,
            ExprKind::Integer { .. }
                | ExprKind::Float(_)
                | ExprKind::Bool(_)
                | ExprKind::Nil
                | ExprKind::String(_)
                | ExprKind::Interpolation(_)
        );
        if is_literal && peek(input)?.text == "{" {
            return Ok((base, 0));
        }
        let mut count = 0;
        while count <= CHAIN_LIMIT
            && let Some((suffix, last)) =
                input.parse(suffix_of_expr().located(|suffix, span| (suffix, span)).or_not())?
        {
            count += 1;
            let span = base.span.to(last);
            base = Expr::new(suffix.apply(base), span);
        }
        Ok((base, count))
    })
}

fn suffix_of_expr<'a>() -> Rule<'a, Suffix> {
    rule!(dispatch(|next, mode| Some(match (next.kind, next.text) {
        (Kind::Punctuation, ".") => rule!(member().map(Suffix::Member)),
        (Kind::Punctuation, "(") if !next.starts_line() => rule!(with_closures(arguments()).map(Suffix::Call)),
        (Kind::Punctuation, "[") if !next.starts_line() =>
            rule!(with_closures(subscript_arguments()).map(Suffix::Subscript)),
        (Kind::Punctuation, "{") if starts_trailing_closure(next, mode) =>
            rule!(trailing_closures().map(Suffix::Closures)),
        (Kind::Operator(fixity), _) if next.touches_previous() => match next.text.as_bytes()[0] {
            b'?' => rule!(suffix('?').map(|_| Suffix::Wrap(ExprKind::BindOptional))),
            b'!' => rule!(suffix('!').map(|_| Suffix::Wrap(ExprKind::ForceUnwrap))),
            _ if fixity == Fixity::Postfix =>
                rule!(token_if(|_| true).map(|operator| Suffix::Operator(operator.ident()))),
            _ => return None,
        },
        _ => return None,
    })))
}

fn with_closures<'a>(arguments: Rule<'a, Vec<Arg>>) -> impl Grammar<'a, Vec<Arg>> {
    let closures = dispatch(|next, mode| starts_trailing_closure(next, mode).then(trailing_closures));
    arguments.then(closures.or_default()).map(|(mut args, mut closures)| {
        args.append(&mut closures);
        args
    })
}

/// `.name` or `.0`
fn member<'a>() -> Rule<'a, NameRef> {
    rule!(
        token(".")
            .then(tuple_index().map(NameRef::from).or(name_ref()).required("the name of a member after '.'"))
            .checked(|(dot, name), _, state| {
                if dot.touches_previous() && !dot.next().touches_previous() {
                    state.report(
                        Diagnostic::error(dot.span, "a member's name must touch its '.'")
                            .with_help("delete the space after it"),
                    );
                }
                name
            })
    )
}

pub fn tuple_index<'a>() -> Rule<'a, Ident> {
    rule!(token_if(|next| next.kind == Kind::Integer).map(|index| index.ident()))
}

fn name_ref<'a>() -> Rule<'a, NameRef> {
    rule!(
        word()
            .then(
                ahead(|next| next.text == "<")
                    .ignore_then(generic_args().then_ignore(ahead(follows_generic_args)).speculative())
                    .or_default()
            )
            .then(argument_labels().or_not())
            .map(|((ident, generic_args), labels)| NameRef { ident, generic_args, labels })
    )
}

/// `a < b, c > d` is two comparisons unless what follows the `>` could not start an operand, or is a bracket.
fn follows_generic_args(next: Cursor<'_>) -> bool {
    match next.text {
        ")" | "]" | "{" | "}" | "." | "," | ";" | ":" => true,
        "(" | "[" => !next.starts_line(),
        "&" => next.kind == Kind::Operator(Fixity::Infix),
        text => next.kind == Kind::End || (next.touches_previous() && text.starts_with(['?', '!'])),
    }
}

/// `(a:_:)`
fn argument_labels<'a>() -> Rule<'a, Vec<Option<Symbol>>> {
    fn holds_only_labels(open: Cursor<'_>) -> bool {
        if !open.continues_with("(") {
            return false;
        }
        let mut at = open.next();
        while at.is_word() && at.next().text == ":" {
            at = at.next().next();
        }
        at.text == ")" && at.index > open.index + 1
    }
    rule!(ahead(holds_only_labels).ignore_then(enclosed(
        "(",
        word().then_ignore(token(":")).map(|label| (label.name != "_").then_some(label.name)).repeated().collect(),
        ")"
    )))
}

fn primary<'a>() -> Rule<'a, ExprKind> {
    rule!(dispatch(|next, _| Some(match (next.kind, next.text) {
        (Kind::Name, "any" | "some") if precedes_type(next) && next.next().is_word() => type_as_value(),
        (Kind::Name, _) | (Kind::Keyword, "self" | "Self" | "Any") => variable(),
        (Kind::Integer | Kind::Float, _) => literals::number(),
        (Kind::String(_), _) => literals::string(),
        (Kind::StringStart, _) => literals::interpolation(),
        (_, "(") if starts_function_type(next) => type_as_value(),
        (_, "@") => type_as_value(),
        (_, "(") => tuple(),
        (_, "[") => literals::collection(),
        (_, "{") => closure(),
        (_, ".") if literals::is_number(next.next()) => rule!(reject(|at| {
            Diagnostic::error(at.span, "a number cannot start with '.'")
                .with_help(format!("write '0.{}'", at.next().text))
        })),
        (_, ".") => rule!(member().map(ExprKind::ImplicitMember)),
        (_, "\\") => key_path(),
        (_, "if" | "switch") =>
            rule!(stmts::branching().in_mode(|_| Mode::default()).located(Stmt::new).map(ExprKind::Statement)),
        (_, text) if literals::constant(text).is_some() => {
            rule!(token_if(|_| true).map(|word| literals::constant(word.text).expect("it was just tested")))
        }
        (Kind::Directive, _) => rule!(reject(errors::unknown_directive)),
        _ => return None,
    })))
}

fn type_as_value<'a>() -> Rule<'a, ExprKind> {
    rule!(ty().map(ExprKind::Type))
}

/// More than any closure has, and few enough to make.
const ANONYMOUS_PARAM_LIMIT: usize = 1000;

fn variable<'a>() -> Rule<'a, ExprKind> {
    rule!(name_ref().checked(|name, span, state| {
        match name.ident.name.strip_prefix('$').map(str::parse::<usize>) {
            Some(Ok(index)) if index < ANONYMOUS_PARAM_LIMIT => {
                state.anonymous_params = state.anonymous_params.max(index + 1)
            }
            Some(Ok(_)) => state
                .report(Diagnostic::error(span, format!("a closure has at most {ANONYMOUS_PARAM_LIMIT} parameters"))),
            _ => {}
        }
        ExprKind::Name(name)
    }))
}

fn tuple<'a>() -> Rule<'a, ExprKind> {
    rule!(arguments().checked(|elements, _, state| {
        if !state.mode.in_pattern || elements.len() > 1 {
            state.report_all(form::check_labels(elements.iter().map(|element| element.label)));
        }
        tuple_or_paren(elements)
    }))
}

pub fn tuple_or_paren(mut elements: Vec<Arg>) -> ExprKind {
    match elements[..] {
        [Arg { label: None, .. }] => ExprKind::Paren(elements.remove(0).value),
        _ => ExprKind::Tuple(elements),
    }
}
