//! Statements and blocks.

use chumsky::prelude::*;
use tcc_diagnostics::{Diagnostic, Span, Symbol};

use super::{
    combinators::*,
    decls::{decl, starts_decl},
    exprs::{expr, expr_before_block},
    patterns::{binding_pattern, case_labels, conditions, guard_clause, introduced_pattern, matching_pattern},
    recovery::{Layout, items, starts_case},
    types::{annotation, effects, name},
};
use crate::{
    CHAIN_LIMIT,
    ast::{Block, Case, CaseLabel, Condition, Expr, ExprKind, ForIn, Ident, Stmt, StmtKind},
    token::{Cursor, Gap},
};

pub fn top_level<'a>() -> Rule<'a, Vec<Stmt>> {
    rule!(items(stmt(), Layout::File))
}

/// Up to a closing brace.
pub fn statements<'a>() -> Rule<'a, Vec<Stmt>> {
    rule!(items(stmt(), Layout::Braces).in_mode(|_| Mode::default()).nested())
}

pub fn block<'a>() -> Rule<'a, Block> {
    rule!(enclosed("{", statements(), "}").located(|stmts, span| Block { stmts: stmts.into(), span }))
}

fn body<'a>() -> Rule<'a, Block> {
    rule!(block().required("'{' to start the body"))
}

fn stmt<'a>() -> Rule<'a, Stmt> {
    rule!(
        dispatch(|next, _| Some(match next.text {
            "if" | "switch" => branching(),
            "guard" => guard(),
            "while" => rule!(
                token("while")
                    .ignore_then(conditions())
                    .then(body())
                    .map(|(conditions, body)| StmtKind::While { conditions, body })
            ),
            "repeat" if next.next().text == "{" || !next.rest_of_line().any(|token| token.text == "each") => repeat(),
            "for" => for_in(),
            "do" => do_catch(),
            "defer" => rule!(token("defer").ignore_then(body()).map(StmtKind::Defer)),
            "return" => rule!(
                token("return")
                    .ignore_then(ahead(starts_returned_value).ignore_then(expr()).or_not())
                    .map(StmtKind::Return)
            ),
            "throw" => rule!(token("throw").ignore_then(expr().required("an error to throw")).map(StmtKind::Throw)),
            "break" => rule!(token("break").ignore_then(jump_label()).map(StmtKind::Break)),
            "continue" => rule!(token("continue").ignore_then(jump_label()).map(StmtKind::Continue)),
            "fallthrough" => rule!(token("fallthrough").map(|_| StmtKind::Fallthrough)),
            "case" | "default" => rule!(reject(|at| {
                Diagnostic::error(at.span, format!("'{}' can only appear in a 'switch' or an enum", at.text))
            })),
            _ if starts_decl(next) => rule!(decl().map(StmtKind::Decl)),
            _ if next.is_name() && next.next().text == ":" => labeled(),
            _ => rule!(expr().map(StmtKind::Expr)),
        }))
        .required("a statement")
        .located(Stmt::new)
    )
}

/// The value may be on the next line, unless a statement or declaration plainly starts there.
fn starts_returned_value(next: Cursor<'_>) -> bool {
    next.gap != Gap::Directive && !starts_decl(next) && !starts_case(next) && next.next().text != ":"
}

fn jump_label<'a>() -> Rule<'a, Option<Ident>> {
    rule!(ahead(|next| !next.starts_line()).ignore_then(name()).or_not())
}

fn labeled<'a>() -> Rule<'a, StmtKind> {
    rule!(
        name()
            .then_ignore(token(":"))
            .then_ignore(
                ahead(|next| matches!(next.text, "for" | "while" | "repeat" | "if" | "switch" | "do"))
                    .required("a loop, 'if', 'switch' or 'do' after the label")
            )
            .then(stmt())
            .map(|(label, stmt)| StmtKind::Labeled(label, stmt))
    )
}

/// The statements that can be values too.
pub fn branching<'a>() -> Rule<'a, StmtKind> {
    rule!(if_chain().or(switch()))
}

struct Branch {
    conditions: Vec<Condition>,
    then: Block,
    span: Span,
}

/// Read as a flat list, so that its length is not nesting.
fn if_chain<'a>() -> Rule<'a, StmtKind> {
    rule!(
        token("if")
            .ignore_then(conditions())
            .then(body())
            .located(|(conditions, then), span| Branch { conditions, then, span })
            .separated_by(token("else"))
            .at_least(1)
            .at_most(CHAIN_LIMIT + 1)
            .collect::<Vec<_>>()
            .then(
                token("else")
                    .then(ahead(|next| next.text != "if"))
                    .ignore_then(block().required("'{' or 'if' after 'else'"))
                    .or_not()
            )
            .chain(|(branches, _)| branches.len())
            .located(|(mut branches, mut otherwise), whole| {
                for Branch { conditions, then, span } in branches.drain(1..).rev() {
                    let span = span.to(whole);
                    let stmt = Stmt::new(StmtKind::If { conditions, then, otherwise }, span);
                    otherwise = Some(Block { stmts: [stmt].into(), span });
                }
                let Branch { conditions, then, .. } = branches.remove(0);
                StmtKind::If { conditions, then, otherwise }
            })
    )
}

fn guard<'a>() -> Rule<'a, StmtKind> {
    rule!(
        token("guard")
            .ignore_then(conditions())
            .then_ignore(token("else").required("'else' after the conditions of 'guard'"))
            .then(body())
            .map(|(conditions, otherwise)| StmtKind::Guard { conditions, otherwise })
    )
}

fn repeat<'a>() -> Rule<'a, StmtKind> {
    rule!(
        token("repeat")
            .ignore_then(body())
            .then_ignore(token("while").required("'while' after the body of 'repeat'"))
            .then(expr().required("a condition"))
            .map(|(body, condition)| StmtKind::Repeat { body, condition })
    )
}

fn is_c_style_loop(keyword: Cursor<'_>) -> bool {
    let mut at = keyword.next();
    if at.text == "(" && at.after_group().text != "in" {
        at = at.next();
    }
    while !matches!(at.text, ";" | "in" | "{" | ")") && !at.starts_line() {
        at = at.after_group();
    }
    at.text == ";"
}

fn for_in<'a>() -> Rule<'a, StmtKind> {
    rule!(dispatch(|next, _| Some(match next.next().text {
        _ if is_c_style_loop(next) => rule!(reject(|at| {
            Diagnostic::error(at.span, "Swift has no C-style 'for' loop")
                .with_help("write 'for i in 0..<n', 'for i in stride(from: a, to: b, by: step)' or a 'while' loop")
        })),
        "let" => rule!(token("for").ignore_then(reject(|at| {
            Diagnostic::error(at.span, "a loop's variable is already a constant").with_help("delete 'let'")
        }))),
        "try" | "await" if next.next().next().text != "in" =>
            rule!(reject(|at| Diagnostic::unsupported(at.span, "concurrency ('for await')"))),
        _ => rule!(
            token("for")
                .ignore_then(loop_pattern().required("a name for the elements"))
                .then(annotation().or_not())
                .then_ignore(token("in").required("'in' and a sequence"))
                .then(ahead(|next| next.text != "{").ignore_then(expr_before_block()).required("a sequence after 'in'"))
                .then(guard_clause().or_not())
                .then(body())
                .map(|(((((pattern, is_case), annotation), sequence), filter), body)| {
                    StmtKind::For(ForIn { pattern, annotation, is_case, sequence, filter, body })
                })
        ),
    })))
}

/// The pattern, and whether it follows `case`.
fn loop_pattern<'a>() -> Rule<'a, (Expr, bool)> {
    rule!(choice((
        token("case").ignore_then(matching_pattern().required("a pattern")).map(|pattern| (pattern, true)),
        introduced_pattern().or(binding_pattern().map(constant_binding)).map(|pattern| (pattern, false)),
    )))
}

fn constant_binding(pattern: Expr) -> Expr {
    let span = pattern.span;
    Expr::new(ExprKind::Binding { is_mutable: false, pattern }, span)
}

fn switch<'a>() -> Rule<'a, StmtKind> {
    rule!(
        token("switch")
            .ignore_then(expr_before_block().required("a value to switch on"))
            .then(enclosed("{", cases(), "}").required("'{' to start the cases"))
            .checked(|(subject, cases), _, state| {
                if let Some(pair) = cases.windows(2).find(|pair| pair[0].labels.is_empty()) {
                    let error = Diagnostic::error(pair[1].span, "no case can follow 'default'");
                    state.report(
                        error.with_label(pair[0].span, "this matches everything").with_help("put 'default' last"),
                    );
                }
                StmtKind::Switch { subject, cases }
            })
    )
}

fn cases<'a>() -> Rule<'a, Vec<Case>> {
    rule!(items(case().required("'case' or 'default'"), Layout::Cases))
}

/// An `#if` counts as a statement, even if none of its branches is active.
fn case<'a>() -> Rule<'a, Case> {
    rule!(
        token("@")
            .then(token("unknown"))
            .or_not()
            .ignore_then(token("case").ignore_then(case_labels()).or(token("default").map(|_| Vec::new())))
            .then_ignore(token(":").required("':' after the case"))
            .then(ahead(|next| Layout::CaseBody.ends_at(next) && next.gap != Gap::Directive).is_present())
            .checked(|(labels, is_empty), span, state| {
                if is_empty {
                    let error = Diagnostic::error(span, "a case must have at least one statement");
                    state.report(
                        error.with_help("write 'break' to do nothing, or join patterns with commas: 'case a, b:'"),
                    );
                }
                (labels, span)
            })
            .then(items(stmt(), Layout::CaseBody).nested().located(|stmts, span| Block { stmts: stmts.into(), span }))
            .map(|((labels, head), body)| Case {
                labels,
                span: if body.stmts.is_empty() { head } else { head.to(body.span) },
                body
            })
    )
}

fn do_catch<'a>() -> Rule<'a, StmtKind> {
    rule!(
        token("do")
            .ignore_then(effects())
            .then(body())
            .then(catch().repeated().collect::<Vec<_>>())
            .then_ignore(
                ahead(|next| next.continues_with("while"))
                    .ignore_then(reject::<()>(|at| Diagnostic::error(at.span, "Swift has no 'do'-'while' loop")
                        .with_help("write 'repeat' in place of 'do'")))
                    .or_not()
            )
            .map(|((throws, body), catches)| StmtKind::Do { throws, body, catches })
    )
}

fn catch<'a>() -> Rule<'a, Case> {
    rule!(
        token("catch")
            .ignore_then(choice((
                ahead(|next| next.text == "{").map(|_| Vec::new()),
                guard_clause().located(|guard, span| {
                    let error = Ident { name: Symbol::new("error"), span: Span { end: span.start, ..span } };
                    let pattern = constant_binding(Expr::new(ExprKind::Name(error.into()), error.span));
                    vec![CaseLabel { pattern, guard: Some(guard) }]
                }),
                case_labels(),
            )))
            .then(body())
            .located(|(labels, body), span| Case { labels, body, span })
    )
}
