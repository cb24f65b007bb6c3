//! Statements, other than loops.
//!
//! `is_last` says that nothing but the return from a `Void` function follows a statement, so that a call at its end
//! is a tail call.

use std::rc::Rc;

use tcc_sema::{
    DeclId, DeclRef, Part,
    typed::{Block, Case, Condition, Expr, ExprKind, Stmt, StmtKind, Target},
};
use tcc_sil::Terminator;

use crate::{
    cleanups::{Cleanup, Exit},
    emitter::Emitter,
    expressions::Sink,
    patterns::{Arm, Subject, bound_locals},
};

/// Where `break` and `continue` go.
#[derive(Clone, Copy)]
pub(crate) struct Destinations {
    pub end: Exit,
    pub next_iteration: Option<Exit>,
    pub is_last: bool,
}

/// The case being lowered, and the one to which `fallthrough` goes.
#[derive(Clone)]
pub(crate) struct Fallthrough {
    from: Arm,
    to: Option<Arm>,
    depth: usize,
}

impl Emitter<'_, '_> {
    pub fn block_statement(&mut self, block: &Block, is_last: bool) {
        let depth = self.depth();
        self.statements(&block.stmts, is_last);
        self.at(block.span.last_byte(), |this| {
            if is_last {
                this.return_if_after_call();
            }
            this.close(depth);
        });
    }

    /// Leaves the scope of what they declare open.
    pub fn statements(&mut self, stmts: &[Stmt], is_last: bool) {
        for (index, stmt) in stmts.iter().enumerate() {
            if !self.is_reachable() {
                break;
            }
            let is_last = match stmts.get(index + 1) {
                Some(next) => matches!(next.kind, StmtKind::Return(None)) && self.initialization.is_none(),
                None => is_last,
            };
            self.at(stmt.span, |this| this.statement(stmt, is_last));
        }
    }

    fn statement(&mut self, stmt: &Stmt, is_last: bool) {
        match &stmt.kind {
            StmtKind::Expr(expr) => self.discard(expr, is_last),
            StmtKind::Let(pattern, Some(value)) => {
                let subject = self.subject(value);
                self.bind(pattern, &subject);
            }
            StmtKind::Let(pattern, None) => {
                bound_locals(pattern).into_iter().for_each(|it| self.declare_unassigned(it))
            }
            StmtKind::Func(decl) => self.local_function(*decl),
            StmtKind::Return(Some(value)) if self.initialization.is_none() => self.deliver(value, Sink::Return),
            StmtKind::Return(value) => {
                value.iter().for_each(|value| self.discard(value, false));
                self.return_nothing();
            }
            StmtKind::Fail => self.fail_initializer(),
            StmtKind::Yield(value) => self.deliver(value, *self.sinks.last().expect("a block expression encloses it")),
            StmtKind::Throw(error) => {
                let error = self.expr(error);
                self.throw(error);
            }
            StmtKind::Break(target) => {
                let destinations = self.destinations[target];
                if destinations.is_last {
                    self.return_if_after_call();
                }
                self.exit_to(destinations.end, &[]);
            }
            StmtKind::Continue(target) => {
                self.exit_to(self.destinations[target].next_iteration.expect("only a loop is continued"), &[]);
            }
            StmtKind::Fallthrough => self.fall_through(),
            StmtKind::Defer(block) => self.push_cleanup(Cleanup::Defer(Rc::new(block.clone()))),
            StmtKind::If { target, conditions, then, otherwise } => self.breakable(*target, is_last, |this, end| {
                let is_false = if otherwise.is_some() { this.new_exit(&[]) } else { end };
                this.scope(|this| {
                    this.require_all(conditions, is_false);
                    this.block_statement(then, is_last);
                });
                if let Some(otherwise) = otherwise {
                    this.jump(end.block, &[]);
                    this.enter(is_false.block);
                    this.block_statement(otherwise, is_last);
                }
            }),
            StmtKind::Guard { conditions, otherwise } => self.guard(conditions, otherwise),
            StmtKind::While { target, conditions, body } => self.while_loop(*target, conditions, body),
            StmtKind::Repeat { target, body, condition } => self.repeat_loop(*target, body, condition),
            StmtKind::For(for_in) => self.for_loop(for_in),
            StmtKind::Switch { target, subject, cases } => self.scope(|this| {
                let subject = this.switch_subject(subject);
                this.breakable(*target, is_last, |this, end| {
                    let no_match = this.new_block();
                    this.cases(&subject, cases, no_match, end, is_last);
                });
            }),
            StmtKind::Do { target, body, catches } => {
                self.breakable(*target, is_last, |this, end| this.do_catch(body, catches, end, is_last));
            }
        }
    }

    fn local_function(&mut self, decl: DeclId) {
        if self.cx.is_wanted_uncalled(decl) && self.cx.program.signature(decl).generics.is_empty() {
            self.cx.request_as_declared(DeclRef { decl, subst: self.subst.clone() }, Part::Main);
        }
    }

    /// Writes a statement that `break` may leave, and goes on after it.
    fn breakable(&mut self, target: Target, is_last: bool, write: impl FnOnce(&mut Self, Exit)) {
        let end = self.new_exit(&[]);
        self.destinations.insert(target, Destinations { end, next_iteration: None, is_last });
        write(self, end);
        self.jump(end.block, &[]);
        self.enter(end.block);
    }

    /// Goes on, with what they bind in scope, only if all the conditions hold.
    pub fn require_all(&mut self, conditions: &[Condition], otherwise: Exit) {
        for condition in conditions {
            self.or_exit(otherwise, |this, otherwise| match condition {
                Condition::Bool(test) => this.require_true(test, otherwise),
                Condition::Match(pattern, value) => {
                    let subject = this.subject(value);
                    this.require_match(pattern, &subject, otherwise);
                }
            });
        }
    }

    fn guard(&mut self, conditions: &[Condition], otherwise: &Block) {
        let failed = self.new_exit(&[]);
        self.require_all(conditions, failed);
        let (resume, bound) = (self.block, self.cleanups.split_off(failed.depth));
        self.enter(failed.block);
        self.block_statement(otherwise, false);
        self.terminate(Terminator::Unreachable);
        self.cleanups.extend(bound);
        self.block = resume;
    }

    /// A temporary that is switched on lives to the end of the statement.
    fn switch_subject(&mut self, expr: &Expr) -> Subject {
        if let ExprKind::Tuple(elements) = &expr.kind {
            return Subject::Parts(elements.iter().map(|element| self.switch_subject(element)).collect());
        }
        let (value, ty) = (self.expr(expr), self.concrete(expr.ty));
        if expr.span.is_user() && !matches!(expr.kind, ExprKind::Local(_) | ExprKind::Storage(_)) {
            self.keep_in_scope(value, ty);
        }
        Subject::Whole(value)
    }

    /// Matches the cases and writes their bodies, each of which goes on to `end`.
    fn cases(&mut self, subject: &Subject, cases: &[Case], no_match: tcc_sil::Block, end: Exit, is_last: bool) {
        let arms = self.match_cases(subject, cases, no_match);
        for (index, (case, arm)) in cases.iter().zip(&arms).enumerate() {
            let depth = self.depth();
            self.fallthroughs.push(Fallthrough { from: arm.clone(), to: arms.get(index + 1).cloned(), depth });
            self.enter_arm(arm);
            self.block_statement(&case.body, is_last);
            self.fallthroughs.pop();
            self.close(depth);
            self.exit_to(end, &[]);
        }
    }

    /// The next case's locals get the values of this one's of the same names.
    fn fall_through(&mut self) {
        let Fallthrough { from, to, depth } = self.fallthroughs.last().expect("a switch encloses it").clone();
        let to = to.expect("the last case cannot fall through");
        let value_for = |&wanted| {
            let name = self.cx.program.local(wanted).name;
            let same = from.locals.iter().find(|&&local| self.cx.program.local(local).name == name);
            let place = self.local_place(*same.expect("both cases bind the name"));
            self.read(&place)
        };
        let values: Vec<_> = to.locals.iter().map(value_for).collect();
        self.exit_to(Exit { block: to.block, depth }, &values);
    }

    fn do_catch(&mut self, body: &Block, catches: &[Case], end: Exit, is_last: bool) {
        let Some(first) = catches.first() else { return self.block_statement(body, is_last) };
        let ((), handler) = self.catching(first.span, |this| this.block_statement(body, is_last));
        self.jump(end.block, &[]);
        let error = self.enter(handler)[0];
        if self.is_reachable() {
            let (uncaught, ty) = (self.new_block(), self.cx.any_error());
            self.scope(|this| {
                this.keep_in_scope(error, ty);
                this.cases(&Subject::Whole(error), catches, uncaught, end, is_last);
                this.enter(uncaught);
                this.throw(error);
            });
        }
    }
}
