//! Finds the variables, closures and functions that a piece of code mentions.

use std::rc::Rc;

use tcc_sema::{
    DeclId, LocalId, Part,
    typed::{Block, Body, Case, Closure, Condition, Expr, ExprKind, Pattern, PatternKind, Stmt, StmtKind},
};

pub(crate) enum Mention<'a> {
    Use(LocalId),
    Declaration(LocalId),
    /// What its body mentions is not visited.
    Closure(&'a Rc<Closure>),
    Function(DeclId, Part),
}

/// Reports each mention to the function that it wraps.
pub(crate) struct Mentions<F>(pub F);

impl<'a, F: FnMut(Mention<'a>)> Mentions<F> {
    pub fn body(&mut self, body: &'a Body) {
        for &local in body.params.iter().chain(&body.receiver).chain(&body.constructed_type) {
            self.0(Mention::Declaration(local));
        }
        self.block(&body.block);
    }

    fn block(&mut self, block: &'a Block) {
        block.stmts.iter().for_each(|stmt| self.stmt(stmt));
    }

    fn stmt(&mut self, stmt: &'a Stmt) {
        match &stmt.kind {
            StmtKind::Expr(expr) | StmtKind::Yield(expr) | StmtKind::Throw(expr) => self.expr(expr),
            StmtKind::Let(pattern, value) => {
                self.pattern(pattern);
                self.exprs(value);
            }
            StmtKind::Func(decl) => self.0(Mention::Function(*decl, Part::Main)),
            StmtKind::Return(value) => self.exprs(value),
            StmtKind::Fail | StmtKind::Break(_) | StmtKind::Continue(_) | StmtKind::Fallthrough => {}
            StmtKind::Defer(block) => self.block(block),
            StmtKind::If { conditions, then, otherwise, .. } => {
                self.conditions(conditions);
                std::iter::once(then).chain(otherwise).for_each(|block| self.block(block));
            }
            StmtKind::Guard { conditions, otherwise: block } | StmtKind::While { conditions, body: block, .. } => {
                self.conditions(conditions);
                self.block(block);
            }
            StmtKind::Repeat { body, condition, .. } => {
                self.block(body);
                self.expr(condition);
            }
            StmtKind::For(for_in) => {
                self.pattern(&for_in.pattern);
                self.exprs(std::iter::once(&for_in.sequence).chain(&for_in.filter));
                self.block(&for_in.body);
            }
            StmtKind::Switch { subject, cases, .. } => {
                self.expr(subject);
                self.cases(cases);
            }
            StmtKind::Do { body, catches, .. } => {
                self.block(body);
                self.cases(catches);
            }
        }
    }

    fn conditions(&mut self, conditions: &'a [Condition]) {
        for condition in conditions {
            let (Condition::Bool(expr) | Condition::Match(_, expr)) = condition;
            self.expr(expr);
            if let Condition::Match(pattern, _) = condition {
                self.pattern(pattern);
            }
        }
    }

    fn cases(&mut self, cases: &'a [Case]) {
        for case in cases {
            for (pattern, guard) in &case.labels {
                self.pattern(pattern);
                self.exprs(guard);
            }
            self.block(&case.body);
        }
    }

    fn pattern(&mut self, pattern: &'a Pattern) {
        match &pattern.kind {
            PatternKind::Wildcard | PatternKind::Bool(_) | PatternKind::Integer(_) | PatternKind::Case(_, None) => {}
            PatternKind::Bind(local) => self.0(Mention::Declaration(*local)),
            PatternKind::Tuple(parts) => parts.iter().for_each(|part| self.pattern(part)),
            PatternKind::Case(_, Some(inner)) | PatternKind::Cast(inner) => self.pattern(inner),
            PatternKind::Test(local, test) => {
                self.0(Mention::Declaration(*local));
                self.expr(test);
            }
        }
    }

    fn exprs(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) {
        exprs.into_iter().for_each(|expr| self.expr(expr));
    }

    pub fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Literal(_)
            | ExprKind::Type
            | ExprKind::Case(_, None)
            | ExprKind::DefaultArgument
            | ExprKind::InitialValue(_)
            | ExprKind::Discard
            | ExprKind::Error => {}
            ExprKind::Local(local) => self.0(Mention::Use(*local)),
            ExprKind::Closure(closure) => self.0(Mention::Closure(closure)),
            ExprKind::LocalProperty { getter, setter } => {
                std::iter::once(getter).chain(setter).for_each(|code| self.0(Mention::Function(code.decl, Part::Main)));
            }
            ExprKind::Call(call) | ExprKind::Storage(call) | ExprKind::Delegate(call) => {
                self.0(Mention::Function(call.callee.decl, Part::Main));
                for (index, argument) in (0..).zip(&call.args) {
                    if matches!(argument.kind, ExprKind::DefaultArgument) {
                        self.0(Mention::Function(call.callee.decl, Part::DefaultArgument(index)));
                    }
                }
                self.exprs(call.receiver.iter().chain(&call.args));
            }
            ExprKind::Tuple(elements) | ExprKind::Array(elements) => self.exprs(elements),
            ExprKind::Apply(function, arguments) => self.exprs(std::iter::once(&**function).chain(arguments)),
            ExprKind::TypeOf(operand)
            | ExprKind::TupleElement(operand, _)
            | ExprKind::Case(_, Some(operand))
            | ExprKind::InOut(operand)
            | ExprKind::AddressOf(operand)
            | ExprKind::Convert(operand)
            | ExprKind::ConditionalCast(operand)
            | ExprKind::ForcedCast(operand)
            | ExprKind::Is(operand, _)
            | ExprKind::ForceUnwrap(operand)
            | ExprKind::BindOptional(operand)
            | ExprKind::OptionalChain(operand)
            | ExprKind::Try(_, operand) => self.expr(operand),
            ExprKind::Assign(left, right) | ExprKind::Coalesce(left, right) => self.exprs([&**left, right]),
            ExprKind::If(condition, then, otherwise) => self.exprs([&**condition, then, otherwise]),
            ExprKind::Block(block) => self.block(block),
        }
    }
}
