//! Follows every path through a body at once, carrying what an [`Analysis`] knows.
//!
//! Control flow is structured, so one pass in source order does it: states that jump ahead wait at their target and
//! are joined there. A loop is not gone round again; an analysis sees the state at its back edge instead.

use rustc_hash::FxHashMap;
use tcc_diagnostics::Span;
use tcc_sema::typed::{
    Block, Body, Case, Condition, Expr, ExprKind, Pattern, PatternKind, Stmt, StmtKind, Target, TryKind,
};

use crate::{
    checks::exhaustiveness::is_irrefutable,
    constants::Constants,
    unit::Context,
    walk::{Node, call_in},
};

/// The methods are called only where control can reach.
pub trait Analysis: Sized {
    type State: Clone;

    /// Makes `state` true of the other path too.
    fn join(state: &mut Self::State, other: Self::State);

    fn expr(paths: &mut Paths<'_, '_, Self>, expr: &Expr) {
        paths.follow_expr(expr);
    }

    fn stmt(paths: &mut Paths<'_, '_, Self>, stmt: &Stmt) {
        paths.follow_stmt(stmt);
    }

    fn block(paths: &mut Paths<'_, '_, Self>, block: &Block) {
        paths.follow_block(block);
    }

    /// A pattern has matched, or been declared.
    fn bound(_: &mut Paths<'_, '_, Self>, _: &Pattern) {}

    /// Before the first round of a loop.
    fn loop_starts(_: &mut Paths<'_, '_, Self>) {}

    /// After a round, where the loop goes back to its start; also called if it never does.
    fn loop_repeats(_: &mut Paths<'_, '_, Self>) {}

    fn exit(_: &mut Paths<'_, '_, Self>, _: Exit, _: Span) {}
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Return,
    /// The closing brace of the body.
    End,
    /// The end of the block of a `guard`, or of a block that should give a value. The path is not followed further.
    GuardEnd,
    ValueBlockEnd,
    /// `return nil` in an initializer, an error that is not caught, or a call that never returns.
    Abnormal,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Jump {
    Break(Target),
    Continue(Target),
    Fallthrough,
    Yield,
    Nil,
    Throw,
}

pub struct Paths<'c, 'p, A: Analysis> {
    pub cx: &'c mut Context<'p>,
    pub analysis: A,
    /// `None` where control cannot reach.
    pub state: Option<A::State>,
    constants: &'c Constants,
    waiting: FxHashMap<Jump, A::State>,
}

pub fn analyze<A: Analysis>(
    cx: &mut Context<'_>,
    constants: &Constants,
    body: &Body,
    analysis: A,
    entry: A::State,
) -> A {
    let mut paths = Paths { cx, analysis, state: Some(entry), constants, waiting: FxHashMap::default() };
    paths.block(&body.block);
    paths.exit(Exit::End, body.block.span.last_byte());
    paths.land(Jump::Throw);
    paths.exit(Exit::Abnormal, body.block.span.last_byte());
    paths.analysis
}

impl<A: Analysis> Paths<'_, '_, A> {
    pub fn expr(&mut self, expr: &Expr) {
        if self.state.is_some() {
            A::expr(self, expr);
        }
    }

    pub fn block(&mut self, block: &Block) {
        if self.state.is_some() {
            A::block(self, block);
        }
    }

    pub fn follow_block(&mut self, block: &Block) {
        for stmt in &block.stmts {
            if self.state.is_some() {
                A::stmt(self, stmt);
            }
        }
    }

    fn merge(&mut self, other: Option<A::State>) {
        match (&mut self.state, other) {
            (Some(state), Some(other)) => A::join(state, other),
            (None, other) => self.state = other,
            (Some(_), None) => {}
        }
    }

    /// All of the path goes to the target.
    fn jump(&mut self, jump: Jump) {
        self.land(jump);
        self.waiting.extend(self.state.take().map(|state| (jump, state)));
    }

    /// The path goes on, and may go to the target too.
    fn fork(&mut self, jump: Jump) {
        let state = self.state.clone();
        self.jump(jump);
        self.state = state;
    }

    fn land(&mut self, jump: Jump) {
        let waiting = self.waiting.remove(&jump);
        self.merge(waiting);
    }

    /// Gives the state of the jumps, of a kind that aims at the innermost construct, that `inner` makes.
    fn catching(&mut self, jump: Jump, inner: impl FnOnce(&mut Self)) -> Option<A::State> {
        let outer = self.waiting.remove(&jump);
        inner(self);
        let caught = self.waiting.remove(&jump);
        self.waiting.extend(outer.map(|state| (jump, state)));
        caught
    }

    fn exit(&mut self, exit: Exit, span: Span) {
        if self.state.is_some() {
            A::exit(self, exit, span);
        }
        self.state = None;
    }

    /// Goes on where the test is true, and gives the state where it is false.
    fn test(&mut self, test: &Expr) -> Option<A::State> {
        self.expr(test);
        match self.constants.value(self.cx.program, test) {
            Some(0) => self.state.take(),
            Some(_) => None,
            None => self.state.clone(),
        }
    }

    /// Goes on where the pattern matches, and gives the state where it does not.
    fn pattern(&mut self, pattern: &Pattern) -> Option<A::State> {
        self.run_tests(pattern);
        if self.state.is_some() {
            A::bound(self, pattern);
        }
        if is_irrefutable(self.cx.program, pattern) { None } else { self.state.clone() }
    }

    fn run_tests(&mut self, pattern: &Pattern) {
        match &pattern.kind {
            PatternKind::Test(_, test) => self.expr(test),
            _ => Node::Pattern(pattern).for_each_child(&mut |child| {
                if let Node::Pattern(inner) = child {
                    self.run_tests(inner);
                }
            }),
        }
    }

    fn conditions(&mut self, conditions: &[Condition]) -> Option<A::State> {
        conditions.iter().fold(None, |failed, condition| {
            let other = match condition {
                Condition::Bool(test) => self.test(test),
                Condition::Match(pattern, value) => {
                    self.expr(value);
                    self.pattern(pattern)
                }
            };
            Self::joined(failed, other)
        })
    }

    fn joined(first: Option<A::State>, second: Option<A::State>) -> Option<A::State> {
        [first, second].into_iter().flatten().reduce(|mut state, other| {
            A::join(&mut state, other);
            state
        })
    }

    /// Follows a second branch from `start`, and joins its end with the current state.
    fn otherwise(&mut self, start: Option<A::State>, branch: impl FnOnce(&mut Self)) {
        let first = std::mem::replace(&mut self.state, start);
        branch(self);
        self.merge(first);
    }

    pub fn follow_stmt(&mut self, stmt: &Stmt) {
        match &stmt.kind {
            StmtKind::Expr(expr) => self.expr(expr),
            StmtKind::Let(pattern, value) => {
                value.iter().for_each(|value| self.expr(value));
                self.pattern(pattern);
            }
            StmtKind::Func(_) => {}
            StmtKind::Return(value) => {
                value.iter().for_each(|value| self.expr(value));
                self.exit(Exit::Return, stmt.span);
            }
            StmtKind::Fail => self.exit(Exit::Abnormal, stmt.span),
            StmtKind::Yield(value) => {
                self.expr(value);
                self.jump(Jump::Yield);
            }
            StmtKind::Throw(error) => {
                self.expr(error);
                self.jump(Jump::Throw);
            }
            StmtKind::Break(target) => self.jump(Jump::Break(*target)),
            StmtKind::Continue(target) => self.jump(Jump::Continue(*target)),
            StmtKind::Fallthrough => self.jump(Jump::Fallthrough),
            StmtKind::Defer(body) => self.aside(body),
            StmtKind::If { target, conditions, then, otherwise } => {
                let failed = self.conditions(conditions);
                self.block(then);
                self.otherwise(failed, |this| otherwise.iter().for_each(|block| this.block(block)));
                self.land(Jump::Break(*target));
            }
            StmtKind::Guard { conditions, otherwise } => {
                let failed = self.conditions(conditions);
                self.otherwise(failed, |this| {
                    this.block(otherwise);
                    this.exit(Exit::GuardEnd, otherwise.span);
                });
            }
            StmtKind::While { target, conditions, body } => self.follow_loop(*target, |this| {
                let finished = this.conditions(conditions);
                this.block(body);
                finished
            }),
            StmtKind::Repeat { target, body, condition } => self.follow_loop(*target, |this| {
                this.block(body);
                this.land(Jump::Continue(*target));
                this.test(condition)
            }),
            StmtKind::For(for_in) => {
                self.expr(&for_in.sequence);
                self.follow_loop(for_in.target, |this| {
                    let finished = this.state.clone();
                    this.pattern(&for_in.pattern);
                    for_in.filter.iter().for_each(|filter| this.expr(filter));
                    this.block(&for_in.body);
                    finished
                });
            }
            StmtKind::Switch { target, subject, cases } => {
                self.expr(subject);
                // What no case matches is for the exhaustiveness check to complain of.
                self.cases(*target, cases);
                self.state = None;
                self.land(Jump::Break(*target));
            }
            StmtKind::Do { target, body, catches } => {
                let thrown = self.catching(Jump::Throw, |this| this.block(body));
                self.otherwise(thrown, |this| {
                    this.cases(*target, catches);
                    this.jump(Jump::Throw);
                });
                self.land(Jump::Break(*target));
            }
        }
    }

    /// Follows a block whose effects come at some other time.
    pub fn aside(&mut self, block: &Block) {
        let (state, waiting) = (self.state.clone(), std::mem::take(&mut self.waiting));
        self.block(block);
        (self.state, self.waiting) = (state, waiting);
    }

    /// `round` gives the state in which the loop finishes.
    fn follow_loop(&mut self, target: Target, round: impl FnOnce(&mut Self) -> Option<A::State>) {
        A::loop_starts(self);
        let finished = round(self);
        self.land(Jump::Continue(target));
        A::loop_repeats(self);
        // A later round may finish it too.
        self.state = finished.and_then(|first| Self::joined(Some(first), self.state.take()));
        self.land(Jump::Break(target));
    }

    /// Leaves the state in which no case has matched. The bodies end by breaking.
    fn cases(&mut self, target: Target, cases: &[Case]) {
        let mut fallen = None;
        for case in cases {
            let mut matched = fallen.take();
            for (pattern, guard) in &case.labels {
                let failed = self.pattern(pattern);
                let refused = guard.as_ref().and_then(|guard| self.test(guard));
                matched = Self::joined(matched, std::mem::replace(&mut self.state, Self::joined(failed, refused)));
            }
            let unmatched = std::mem::replace(&mut self.state, matched);
            fallen = self.catching(Jump::Fallthrough, |this| this.block(&case.body));
            self.jump(Jump::Break(target));
            self.state = unmatched;
        }
    }

    pub fn follow_expr(&mut self, expr: &Expr) {
        match &expr.kind {
            // What the mistake would have done is unknown, so nothing after it is judged.
            ExprKind::Error => self.state = None,
            ExprKind::If(test, then, otherwise) => {
                let failed = self.test(test);
                self.expr(then);
                self.otherwise(failed, |this| this.expr(otherwise));
            }
            ExprKind::Coalesce(value, fallback) => {
                self.expr(value);
                self.otherwise(self.state.clone(), |this| this.expr(fallback));
            }
            ExprKind::BindOptional(value) => {
                self.expr(value);
                self.fork(Jump::Nil);
            }
            ExprKind::OptionalChain(chain) => self.rejoin(Jump::Nil, |this| this.expr(chain)),
            ExprKind::Try(TryKind::Optional, inner) => self.rejoin(Jump::Throw, |this| this.expr(inner)),
            ExprKind::Try(TryKind::Forced, inner) => drop(self.catching(Jump::Throw, |this| this.expr(inner))),
            ExprKind::Block(block) => self.rejoin(Jump::Yield, |this| {
                this.block(block);
                this.exit(Exit::ValueBlockEnd, block.span);
            }),
            _ => {
                Node::Expr(expr).for_each_child(&mut |child| {
                    if let Node::Expr(operand) = child {
                        self.expr(operand);
                    }
                });
                self.finish_call(expr);
            }
        }
    }

    fn rejoin(&mut self, jump: Jump, inner: impl FnOnce(&mut Self)) {
        let caught = self.catching(jump, inner);
        self.merge(caught);
    }

    /// Follows the ways in which a call, whose operands have been evaluated, may not return.
    pub fn finish_call(&mut self, expr: &Expr) {
        if can_throw(expr) {
            self.fork(Jump::Throw);
        }
        let is_call =
            call_in(expr).is_some() || matches!(expr.kind, ExprKind::Apply(..) | ExprKind::LocalProperty { .. });
        if is_call && self.cx.program.is_uninhabited(expr.ty) {
            self.exit(Exit::Abnormal, expr.span);
        }
    }
}

/// Whether this very call can throw, apart from its operands.
pub fn can_throw(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Apply(function, _) => function.ty.as_function().is_some_and(|function| function.throws),
        _ => call_in(expr).is_some_and(|call| call.throws),
    }
}
