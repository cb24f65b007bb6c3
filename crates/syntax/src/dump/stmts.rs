use tcc_diagnostics::Span;

use super::{Printer, optional};
use crate::ast::{Block, Case, Condition, Expr, ForIn, Stmt, StmtKind};

impl Printer<'_> {
    pub(super) fn stmts(&mut self, stmts: &[Stmt]) {
        stmts.iter().for_each(|stmt| self.stmt(stmt));
    }

    pub(super) fn block(&mut self, heading: &str, block: &Block) {
        self.node(heading, block.span, |this| this.stmts(&block.stmts));
    }

    pub(super) fn stmt(&mut self, stmt: &Stmt) {
        let span = stmt.span;
        match &*stmt.kind {
            StmtKind::Expr(expr) => self.expr(expr),
            StmtKind::Decl(decl) => self.decl(decl),
            StmtKind::Return(value) => self.parent("return", span, value),
            StmtKind::Throw(error) => self.parent("throw", span, [error]),
            StmtKind::Break(label) => self.leaf(format_args!("break{}", optional(" ", *label, "")), span),
            StmtKind::Continue(label) => self.leaf(format_args!("continue{}", optional(" ", *label, "")), span),
            StmtKind::Fallthrough => self.leaf("fallthrough", span),
            StmtKind::Defer(body) => self.block("defer", body),
            StmtKind::Labeled(label, inner) => self.node(format_args!("label {label}"), span, |this| this.stmt(inner)),
            StmtKind::If { conditions, then, otherwise } => {
                self.conditional("if", span, conditions, [("then", Some(then)), ("else", otherwise.as_ref())]);
            }
            StmtKind::Guard { conditions, otherwise } => {
                self.conditional("guard", span, conditions, [("else", Some(otherwise))])
            }
            StmtKind::While { conditions, body } => self.conditional("while", span, conditions, [("body", Some(body))]),
            StmtKind::Repeat { body, condition } => self.node("repeat", span, |this| {
                this.block("body", body);
                this.parent("while", condition.span, [condition]);
            }),
            StmtKind::For(for_in) => self.for_in(for_in, span),
            StmtKind::Switch { subject, cases } => self.node("switch", span, |this| {
                this.expr(subject);
                cases.iter().for_each(|case| this.case(if case.labels.is_empty() { "default" } else { "case" }, case));
            }),
            StmtKind::Do { throws, body, catches } => self.node(format!("do{throws}"), span, |this| {
                this.block("body", body);
                catches.iter().for_each(|case| this.case("catch", case));
            }),
        }
    }

    fn conditional<const N: usize>(
        &mut self,
        keyword: &str,
        span: Span,
        conditions: &[Condition],
        blocks: [(&str, Option<&Block>); N],
    ) {
        self.node(keyword, span, |this| {
            for condition in conditions {
                match condition {
                    Condition::Bool(test) => this.expr(test),
                    Condition::Unwrap { pattern, annotation, value } => {
                        let heading = format!("optional binding{}", optional(": ", annotation.as_ref(), ""));
                        this.parent(heading, pattern.span, [pattern, value]);
                    }
                    Condition::Case { pattern, value } => this.parent("match", pattern.span, [pattern, value]),
                }
            }
            for (heading, block) in blocks {
                block.into_iter().for_each(|block| this.block(heading, block));
            }
        });
    }

    fn for_in(&mut self, for_in: &ForIn, span: Span) {
        let keyword = if for_in.is_case { "for case" } else { "for" };
        self.node(format_args!("{keyword}{}", optional(": ", for_in.annotation.as_ref(), "")), span, |this| {
            this.expr(&for_in.pattern);
            this.parent("in", for_in.sequence.span, [&for_in.sequence]);
            this.guard(for_in.filter.as_ref());
            this.block("body", &for_in.body);
        });
    }

    fn case(&mut self, keyword: &str, case: &Case) {
        self.node(keyword, case.span, |this| {
            for label in &case.labels {
                this.expr(&label.pattern);
                this.guard(label.guard.as_ref());
            }
            this.block("body", &case.body);
        });
    }

    fn guard(&mut self, guard: Option<&Expr>) {
        guard.into_iter().for_each(|guard| self.parent("where", guard.span, [guard]));
    }
}
