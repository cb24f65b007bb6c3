//! Visiting the typed AST. Closures and local functions are bodies of their own, and are not entered.

use tcc_sema::LocalId;
use tcc_sema::typed::{Block, Call, Case, Condition, Expr, ExprKind, Pattern, PatternKind, Stmt, StmtKind};

#[derive(Clone, Copy)]
pub enum Node<'a> {
    Block(&'a Block),
    Stmt(&'a Stmt),
    Expr(&'a Expr),
    Pattern(&'a Pattern),
}

type Visit<'a, 'v> = &'v mut dyn FnMut(Node<'a>);

impl<'a> Node<'a> {
    /// This node and all below it, parents first.
    pub fn for_each(self, visit: Visit<'a, '_>) {
        visit(self);
        self.for_each_child(&mut |child| child.for_each(visit));
    }

    /// In the order of evaluation.
    pub fn for_each_child(self, visit: Visit<'a, '_>) {
        match self {
            Self::Block(block) => block.stmts.iter().map(Self::Stmt).for_each(visit),
            Self::Stmt(stmt) => stmt_children(stmt, visit),
            Self::Expr(expr) => expr_children(expr, visit),
            Self::Pattern(pattern) => match &pattern.kind {
                PatternKind::Tuple(elements) => elements.iter().map(Self::Pattern).for_each(visit),
                PatternKind::Case(_, Some(inner)) | PatternKind::Cast(inner) => visit(Self::Pattern(inner)),
                PatternKind::Test(_, test) => visit(Self::Expr(test)),
                PatternKind::Wildcard
                | PatternKind::Bind(_)
                | PatternKind::Case(_, None)
                | PatternKind::Bool(_)
                | PatternKind::Integer(_) => {}
            },
        }
    }
}

/// The call that a function, property, subscript or delegation expression holds.
pub fn call_in(expr: &Expr) -> Option<&Call> {
    match &expr.kind {
        ExprKind::Call(call) | ExprKind::Storage(call) | ExprKind::Delegate(call) => Some(call),
        _ => None,
    }
}

/// The expression under any conversions and `try`s.
pub fn unconverted(mut expr: &Expr) -> &Expr {
    while let ExprKind::Convert(inner) | ExprKind::Try(_, inner) = &expr.kind {
        expr = inner;
    }
    expr
}

pub fn for_each_binding(pattern: &Pattern, mut visit: impl FnMut(LocalId)) {
    Node::Pattern(pattern).for_each(&mut |node| {
        if let Node::Pattern(&Pattern { kind: PatternKind::Bind(local), .. }) = node {
            visit(local);
        }
    });
}

fn stmt_children<'a>(stmt: &'a Stmt, visit: Visit<'a, '_>) {
    match &stmt.kind {
        StmtKind::Expr(value) | StmtKind::Return(Some(value)) | StmtKind::Yield(value) | StmtKind::Throw(value) => {
            visit(Node::Expr(value))
        }
        StmtKind::Let(pattern, value) => value.iter().map(Node::Expr).chain([Node::Pattern(pattern)]).for_each(visit),
        StmtKind::Func(_)
        | StmtKind::Return(None)
        | StmtKind::Fail
        | StmtKind::Break(_)
        | StmtKind::Continue(_)
        | StmtKind::Fallthrough => {}
        StmtKind::Defer(body) => visit(Node::Block(body)),
        StmtKind::If { conditions, then, otherwise, .. } => {
            condition_children(conditions, visit);
            [then].into_iter().chain(otherwise).map(Node::Block).for_each(visit);
        }
        StmtKind::Guard { conditions, otherwise: body } | StmtKind::While { conditions, body, .. } => {
            condition_children(conditions, visit);
            visit(Node::Block(body));
        }
        StmtKind::Repeat { body, condition, .. } => {
            [Node::Block(body), Node::Expr(condition)].into_iter().for_each(visit)
        }
        StmtKind::For(for_in) => {
            visit(Node::Expr(&for_in.sequence));
            visit(Node::Pattern(&for_in.pattern));
            for_in.filter.iter().map(Node::Expr).chain([Node::Block(&for_in.body)]).for_each(visit);
        }
        StmtKind::Switch { subject, cases, .. } => {
            visit(Node::Expr(subject));
            case_children(cases, visit);
        }
        StmtKind::Do { body, catches, .. } => {
            visit(Node::Block(body));
            case_children(catches, visit);
        }
    }
}

fn condition_children<'a>(conditions: &'a [Condition], visit: Visit<'a, '_>) {
    for condition in conditions {
        match condition {
            Condition::Bool(test) => visit(Node::Expr(test)),
            Condition::Match(pattern, value) => {
                visit(Node::Expr(value));
                visit(Node::Pattern(pattern));
            }
        }
    }
}

pub fn case_children<'a>(cases: &'a [Case], visit: Visit<'a, '_>) {
    for case in cases {
        for (pattern, guard) in &case.labels {
            visit(Node::Pattern(pattern));
            guard.iter().for_each(|guard| visit(Node::Expr(guard)));
        }
        visit(Node::Block(&case.body));
    }
}

fn expr_children<'a>(expr: &'a Expr, visit: Visit<'a, '_>) {
    let mut operand = |operand: &'a Expr| visit(Node::Expr(operand));
    match &expr.kind {
        ExprKind::Literal(_)
        | ExprKind::Local(_)
        | ExprKind::LocalProperty { .. }
        | ExprKind::Type
        | ExprKind::Case(_, None)
        | ExprKind::Closure(_)
        | ExprKind::DefaultArgument
        | ExprKind::InitialValue(_)
        | ExprKind::Discard
        | ExprKind::Error => {}
        ExprKind::TypeOf(inner)
        | ExprKind::TupleElement(inner, _)
        | ExprKind::Case(_, Some(inner))
        | ExprKind::InOut(inner)
        | ExprKind::AddressOf(inner)
        | ExprKind::Convert(inner)
        | ExprKind::ConditionalCast(inner)
        | ExprKind::ForcedCast(inner)
        | ExprKind::Is(inner, _)
        | ExprKind::ForceUnwrap(inner)
        | ExprKind::BindOptional(inner)
        | ExprKind::OptionalChain(inner)
        | ExprKind::Try(_, inner) => operand(inner),
        ExprKind::Tuple(elements) | ExprKind::Array(elements) => elements.iter().for_each(operand),
        ExprKind::Call(call) | ExprKind::Storage(call) | ExprKind::Delegate(call) => {
            call.receiver.iter().chain(&call.args).for_each(operand)
        }
        ExprKind::Apply(function, args) => [&**function].into_iter().chain(args).for_each(operand),
        ExprKind::Assign(left, right) | ExprKind::Coalesce(left, right) => {
            [&**left, right].into_iter().for_each(operand)
        }
        ExprKind::If(test, then, otherwise) => [&**test, then, otherwise].into_iter().for_each(operand),
        ExprKind::Block(block) => visit(Node::Block(block)),
    }
}
