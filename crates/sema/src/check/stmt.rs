//! Statements.

use tcc_diagnostics::{Diagnostic, Span, Symbol};
use tcc_syntax::ast::{self, StmtKind as Syntax};

use super::{is_empty_collection, pattern::Binder};
use crate::{
    Access, DeclKind, LocalId, LocalKind, Program, Ty,
    compose::At,
    declare::{bound_names, hole},
    infer::{Kind, LiteralKind, Purpose, Site},
    scope::{JumpKind, Marker, Routine, RoutineKind, Scope},
    typed::*,
};

/// An `if` or `switch` whose branches are each one expression, with `return` put before each.
pub(super) fn returning(stmt: &ast::Stmt) -> Option<ast::Stmt> {
    let branch = |block: &ast::Block| match &block.stmts[..] {
        [only] => Some(ast::Block { stmts: [returning(only)?].into(), span: block.span }),
        [.., last] if matches!(*last.kind, Syntax::Throw(_) | Syntax::Fallthrough) => Some(block.clone()),
        _ => None,
    };
    let kind = match &*stmt.kind {
        Syntax::Expr(value) => Syntax::Return(Some(value.clone())),
        Syntax::Throw(_) | Syntax::Fallthrough => return Some(stmt.clone()),
        Syntax::If { conditions, then, otherwise } => Syntax::If {
            conditions: conditions.clone(),
            then: branch(then)?,
            otherwise: Some(branch(otherwise.as_ref()?)?),
        },
        Syntax::Switch { subject, cases } => {
            let cases = cases.iter().map(|case| Some(ast::Case { body: branch(&case.body)?, ..case.clone() }));
            Syntax::Switch { subject: subject.clone(), cases: cases.collect::<Option<_>>()? }
        }
        _ => return None,
    };
    Some(ast::Stmt::new(kind, stmt.span))
}

/// A `fallthrough` in the block that is not an inner switch's.
fn own_fallthrough(block: &mut Block) -> Option<Span> {
    block.stmts.iter_mut().find_map(|stmt| match &mut stmt.kind {
        StmtKind::Fallthrough => Some(stmt.span),
        StmtKind::Switch { .. } => None,
        other => other.blocks_mut().find_map(own_fallthrough),
    })
}

fn add_bindings(pattern: &Pattern, locals: &mut Vec<LocalId>) {
    match &pattern.kind {
        PatternKind::Bind(local) => locals.push(*local),
        PatternKind::Tuple(parts) => parts.iter().for_each(|part| add_bindings(part, locals)),
        PatternKind::Case(_, Some(inner)) | PatternKind::Cast(inner) => add_bindings(inner, locals),
        _ => {}
    }
}

/// `Self.name(...)` for `.name(...)`, where a class member's result is `Self` and so may be a subclass.
fn on_self_type(value: &ast::Expr) -> Option<ast::Expr> {
    let at = At(value.span);
    match &*value.kind {
        ast::ExprKind::ImplicitMember(name) if !matches!(name.ident.name.as_str(), "none" | "some") => {
            Some(at.expr(ast::ExprKind::Member(at.name("Self"), name.clone())))
        }
        ast::ExprKind::Call(callee, args) => Some(at.call(on_self_type(callee)?, args.clone())),
        _ => None,
    }
}

impl Program {
    /// Checks the statements of a function or closure, inferring any holes in `result`.
    pub(super) fn routine_block(
        &mut self,
        body: &ast::Block,
        header: &Scope,
        result: Ty,
        routine: &dyn Fn(Ty) -> Routine,
    ) -> (Scope, Block) {
        let is_nil =
            |stmt: &ast::Stmt| matches!(&*stmt.kind, Syntax::Expr(value) if matches!(*value.kind, ast::ExprKind::Nil));
        let implicit = match &body.stmts[..] {
            [only] if !result.is_void() || is_nil(only) && routine(result).kind == RoutineKind::Initializer => {
                returning(only).map(|stmt| ast::Block { stmts: [stmt].into(), span: body.span })
            }
            _ => None,
        };
        let attempt = |this: &mut Self, body: &ast::Block, result: Ty| {
            let scope = header.for_routine(routine(result));
            let block = match scope.routine().kind {
                RoutineKind::Branches => this.block(body, &scope),
                _ => this.containing_errors(|this| this.block(body, &scope)),
            };
            (scope, block)
        };
        let written = implicit.as_ref().unwrap_or(body);
        if !result.has_vars() {
            return attempt(self, written, result);
        }
        let ((scope, block), errors) = self.capturing(|this| attempt(this, written, result));
        let found = scope.routine().result.get();
        if !errors.is_empty() && implicit.is_some() && result == hole() && scope.routine().kind == RoutineKind::Closure
        {
            // Branches of different types are only statements.
            return attempt(self, body, Ty::void());
        }
        if scope.routine().needs_second_look.get() && !found.has_vars() {
            return attempt(self, written, found);
        }
        let has_errors = !errors.is_empty();
        self.report_any(errors);
        if found == hole() && !has_errors && !scope.routine().needs_second_look.get() {
            scope.routine().result.set(Ty::void());
        } else if found.has_vars() {
            if !has_errors {
                self.report(
                    Diagnostic::error(body.span, "cannot infer the type of the result").with_help("write the type"),
                );
            }
            scope.routine().result.set(Ty::error());
        }
        (scope, block)
    }

    pub(super) fn block(&mut self, block: &ast::Block, outer: &Scope) -> Block {
        let scope = outer.child();
        let declared = self.hoist(&block.stmts, &scope);
        let mut stmts = Vec::with_capacity(block.stmts.len());
        for stmt in block.stmts.iter() {
            self.stmt(stmt, None, &scope, &mut stmts);
        }
        self.check_hoisted(&declared);
        Block { stmts, span: block.span }
    }

    pub(super) fn jump_scope(&mut self, kind: JumpKind, label: Option<Symbol>, scope: &Scope) -> (Target, Scope) {
        let target = self.new_target();
        (target, scope.marked(Marker::Jump { target, label, kind }))
    }

    pub(super) fn stmt(&mut self, stmt: &ast::Stmt, label: Option<Symbol>, scope: &Scope, out: &mut Vec<Stmt>) {
        let span = stmt.span;
        let kind = match &*stmt.kind {
            Syntax::Expr(expr)
                if scope.routine().kind == RoutineKind::Initializer
                    && let Some(longhand) = super::errors::failing_delegation(expr) =>
            {
                return self.stmt(&longhand, None, scope, out);
            }
            Syntax::Expr(expr) => StmtKind::Expr(self.check_expr(expr, scope)),
            Syntax::Decl(decl) => {
                self.local_decl(decl, scope, out);
                return self.check_local_access(decl, scope);
            }
            Syntax::Labeled(label, inner) => {
                let mut frames = scope.frames().take_while(|frame| frame.marker != Marker::Routine);
                if frames
                    .any(|frame| matches!(frame.marker, Marker::Jump { label: Some(outer), .. } if outer == label.name))
                {
                    self.report(Diagnostic::error(
                        label.span,
                        format!("an enclosing statement already has the label '{label}'"),
                    ));
                }
                return self.stmt(inner, Some(label.name), scope, out);
            }
            Syntax::Return(value) => self.return_stmt(value.as_ref(), span, scope),
            Syntax::Throw(error) => self.throw_stmt(error, scope),
            Syntax::Break(label) => self.jump(*label, false, span, scope),
            Syntax::Continue(label) => self.jump(*label, true, span, scope),
            Syntax::Fallthrough => {
                let mut frames = scope.frames().take_while(|frame| frame.marker != Marker::Routine);
                if !frames.any(|frame| matches!(frame.marker, Marker::Jump { kind: JumpKind::Switch, .. })) {
                    return self.report(Diagnostic::error(span, "'fallthrough' is only allowed inside a switch"));
                }
                StmtKind::Fallthrough
            }
            Syntax::Defer(body) => StmtKind::Defer(self.block(body, &scope.marked(Marker::Defer))),
            Syntax::If { conditions, then, otherwise } => {
                let (target, outer) = self.jump_scope(JumpKind::Block, label, scope);
                let inner = outer.child();
                let (conditions, then) = (self.check_conditions(conditions, &inner), self.block(then, &inner));
                // An unlabelled chain of `else if` adds no frames, or each lookup would walk the whole chain.
                let otherwise = otherwise.as_ref().map(|otherwise| match &otherwise.stmts[..] {
                    [next] if matches!(*next.kind, Syntax::If { .. }) => {
                        let mut stmts = Vec::new();
                        self.stmt(next, None, if label.is_some() { &outer } else { scope }, &mut stmts);
                        Block { stmts, span: otherwise.span }
                    }
                    _ => self.block(otherwise, &outer),
                });
                StmtKind::If { target, conditions, then, otherwise }
            }
            Syntax::Guard { conditions, otherwise } => {
                let otherwise = self.block(otherwise, scope);
                StmtKind::Guard { conditions: self.check_conditions(conditions, scope), otherwise }
            }
            Syntax::While { conditions, body } => {
                let (target, inner) = self.jump_scope(JumpKind::Loop, label, scope);
                StmtKind::While {
                    target,
                    conditions: self.check_conditions(conditions, &inner),
                    body: self.block(body, &inner),
                }
            }
            Syntax::Repeat { body, condition } => {
                let (target, inner) = self.jump_scope(JumpKind::Loop, label, scope);
                StmtKind::Repeat {
                    target,
                    body: self.block(body, &inner),
                    condition: self.check_condition(condition, scope),
                }
            }
            Syntax::For(each) => StmtKind::For(Box::new(self.for_in(each, label, scope))),
            Syntax::Switch { subject, cases } => {
                let subject = self.check_expr(subject, scope);
                let (target, inner) = self.jump_scope(JumpKind::Switch, label, scope);
                if let Some(last) = cases
                    .last()
                    .and_then(|case| case.body.stmts.last())
                    .filter(|stmt| matches!(*stmt.kind, Syntax::Fallthrough))
                {
                    self.report(Diagnostic::error(last.span, "'fallthrough' has no case after it"));
                }
                let mut cases: Vec<_> = cases.iter().map(|case| self.case(case, subject.ty, None, &inner)).collect();
                for at in 1..cases.len() {
                    if let Some(jump) = own_fallthrough(&mut cases[at - 1].body) {
                        self.check_fallthrough(jump, &cases[at - 1], &cases[at]);
                    }
                }
                StmtKind::Switch { target, subject, cases }
            }
            Syntax::Do { throws, body, catches } => self.do_catch(throws, body, catches, label, scope),
        };
        out.push(Stmt { kind, span });
    }

    /// Only the main file's variables, which are global, have an access level.
    fn check_local_access(&mut self, decl: &ast::Decl, scope: &Scope) {
        match (&decl.kind, decl.prefix.access) {
            (_, Some(_)) if scope.marker != Marker::TopLevel => {
                self.report(
                    Diagnostic::error(decl.span, "a local declaration takes no access modifier").with_help("delete it"),
                );
            }
            (ast::DeclKind::Var { bindings, .. }, None) if scope.marker == Marker::TopLevel => {
                for (name, _) in bindings.iter().flat_map(|binding| bound_names(&binding.pattern)) {
                    let error = scope
                        .local(name.name)
                        .and_then(|local| {
                            self.exposure_by(name.name, name.span, Access::Internal, self.locals[local].ty)
                        })
                        .or_else(|| self.clash_with_global(name));
                    self.report_any(error);
                }
            }
            _ => {}
        }
    }

    /// A case that is fallen into gets its variables from the one before.
    fn check_fallthrough(&mut self, jump: Span, from: &Case, into: &Case) {
        let [given, wanted] = [from, into].map(|case| {
            let mut locals = Vec::new();
            add_bindings(&case.labels[0].0, &mut locals);
            locals.iter().map(|&local| (self.locals[local].name, self.locals[local].ty)).collect::<Vec<_>>()
        });
        if let Some((name, _)) = wanted.iter().find(|local| !given.contains(local) && !local.1.has_error()) {
            let error = Diagnostic::error(jump, format!("'fallthrough' cannot enter a case that binds '{name}'"));
            self.report(error.with_help("this case would have to bind a variable of that name and type too"));
        }
    }

    fn jump(&mut self, wanted: Option<ast::Ident>, continues: bool, span: Span, scope: &Scope) -> StmtKind {
        let found = scope.frames().take_while(|frame| frame.marker != Marker::Routine).find_map(|frame| {
            let Marker::Jump { target, label, kind } = frame.marker else { return None };
            let is_meant = wanted.map_or(kind == JumpKind::Loop || kind == JumpKind::Switch && !continues, |wanted| {
                Some(wanted.name) == label
            });
            is_meant.then_some((target, kind))
        });
        let message = match (found, wanted) {
            (Some((target, JumpKind::Loop)), _) if continues => return StmtKind::Continue(target),
            (Some((target, _)), _) if !continues => return StmtKind::Break(target),
            (None, Some(label)) => format!("cannot find label '{}' in scope", label.name),
            _ if continues => "'continue' is only allowed inside a loop".to_owned(),
            _ => "'break' is only allowed inside a loop or switch, or with the label of an 'if' or 'do'".to_owned(),
        };
        self.report(Diagnostic::error(span, message));
        StmtKind::Expr(Expr::error(span))
    }

    fn return_stmt(&mut self, value: Option<&ast::Expr>, span: Span, scope: &Scope) -> StmtKind {
        let routine = scope.routine();
        let result = routine.result.get();
        let is_nil = value.is_some_and(|value| matches!(*value.kind, ast::ExprKind::Nil));
        let can_fail =
            routine.decl.is_some_and(|decl| matches!(self.decls[decl].decl.kind, DeclKind::Init { is_failable: true }));
        let message = match (routine.kind, value) {
            (RoutineKind::TopLevel, _) => "'return' is only allowed inside a function",
            (RoutineKind::Initializer, Some(_)) if is_nil && can_fail => return StmtKind::Fail,
            (RoutineKind::Initializer, Some(_)) => {
                "an initializer can only return 'nil', and only if it is declared 'init?'"
            }
            (_, Some(value)) => {
                let value = self.returned_value(value, is_nil, scope);
                return match routine.kind {
                    _ if value.ty != routine.result.get() && self.is_uninhabited(value.ty) => StmtKind::Expr(value),
                    RoutineKind::Branches => StmtKind::Yield(value),
                    _ => StmtKind::Return(Some(value)),
                };
            }
            (_, None) if result.is_void() || result == hole() || result.has_error() => {
                routine.result.update(|result| if result == hole() { Ty::void() } else { result });
                return StmtKind::Return(None);
            }
            (_, None) => "this function must return a value",
        };
        self.report(Diagnostic::error(span, message));
        StmtKind::Return(Some(Expr::error(span)))
    }

    fn returned_value(&mut self, value: &ast::Expr, is_nil: bool, scope: &Scope) -> Expr {
        let routine = scope.routine();
        let result = routine.result.get();
        let needs_context =
            is_nil || is_empty_collection(value) || matches!(*value.kind, ast::ExprKind::ImplicitMember(_));
        let widens = is_nil && routine.infers_result && self.wrapped(result).is_none() && !result.has_error();
        if widens || needs_context && result.has_vars() {
            routine.result.set(if widens { self.optional(result) } else { result });
            routine.needs_second_look.set(true);
            return Expr::error(value.span);
        }
        let is_own_result = routine.kind == RoutineKind::Function;
        let returns_self = routine.decl.filter(|_| is_own_result).is_some_and(|decl| self.returns_self(decl));
        let spelled = returns_self.then(|| on_self_type(value)).flatten();
        let checked = self.check_as(spelled.as_ref().unwrap_or(value), result, Purpose::Return, scope);
        if returns_self
            && let ExprKind::Call(call) = &checked.kind
            && matches!(call.receiver, Some(Expr { kind: ExprKind::Type, .. }))
            && self.is_designated(call.callee.decl)
            && checked.ty.as_nominal().is_some_and(|(class, _)| !self.is_final(class))
        {
            let message = format!("cannot return a '{}' as 'Self', which may be a subclass", self.show(checked.ty));
            self.report(Diagnostic::error(value.span, message).with_help("call a required initializer on 'Self'"));
        }
        if result.has_vars() && !self.is_uninhabited(checked.ty) {
            routine.result.set(checked.ty);
        }
        checked
    }

    /// Declares what the conditions bind in `scope`.
    fn check_conditions(&mut self, conditions: &[ast::Condition], scope: &Scope) -> Vec<Condition> {
        conditions
            .iter()
            .map(|condition| match condition {
                ast::Condition::Bool(test) => Condition::Bool(self.check_condition(test, scope)),
                ast::Condition::Case { pattern, value } => {
                    let value = self.check_expr(value, scope);
                    Condition::Match(self.pattern(pattern, value.ty, None, &mut Binder::new(scope, scope)), value)
                }
                ast::Condition::Unwrap { pattern, annotation, value } => {
                    let value = self.optional_value(value, annotation.as_ref(), scope);
                    let payload = self.wrapped(value.ty).unwrap_or_else(Ty::error);
                    let inner = self.pattern(pattern, payload, None, &mut Binder::new(scope, scope));
                    Condition::Match(
                        Pattern { span: inner.span, kind: PatternKind::Case(1, Some(Box::new(inner))), ty: value.ty },
                        value,
                    )
                }
            })
            .collect()
    }

    fn optional_value(&mut self, value: &ast::Expr, annotation: Option<&ast::TypeExpr>, scope: &Scope) -> Expr {
        if let Some(annotation) = annotation {
            let payload = self.resolve_with_holes(annotation, scope);
            return self.check_as(value, self.optional(payload), Purpose::Initialization, scope);
        }
        self.solve(scope, |solver| {
            let (node, wrapped) = (solver.expr(value, scope), solver.fresh());
            let site = Site::new(value.span, Purpose::Condition);
            if let Some(kind) = node.literal_kind().filter(|&kind| kind != LiteralKind::Nil) {
                let own = solver.p.default_type(kind);
                solver.equate(node.ty, own, &site);
            }
            solver.add(Kind::Unwrap { optional: node.ty, wrapped }, &site);
            node
        })
    }

    fn for_in(&mut self, each: &ast::ForIn, label: Option<Symbol>, scope: &Scope) -> ForIn {
        let annotation = each.annotation.as_ref().map(|ty| self.resolve_type(ty, scope));
        let (sequence, element) = self.sequence_of(&each.sequence, annotation, scope);
        let (target, inner) = self.jump_scope(JumpKind::Loop, label, scope);
        let mut pattern =
            self.pattern(&each.pattern, annotation.unwrap_or(element), None, &mut Binder::new(scope, &inner));
        if pattern.ty != element && !element.has_error() && !pattern.ty.has_error() {
            pattern = Pattern { span: pattern.span, kind: PatternKind::Cast(Box::new(pattern)), ty: element };
        }
        let filter = each.filter.as_ref().map(|filter| self.check_condition(filter, &inner));
        ForIn { target, pattern, sequence, filter, body: self.block(&each.body, &inner) }
    }

    /// A value to loop over, and the type of its elements.
    fn sequence_of(&mut self, value: &ast::Expr, wanted: Option<Ty>, scope: &Scope) -> (Expr, Ty) {
        let (protocol, name) = (self.library_type("Sequence"), Symbol::new("Element"));
        let sequence = self.solve(scope, |solver| {
            let (node, site) = (solver.expr(value, scope), Site::new(value.span, Purpose::Iteration));
            solver.add(Kind::Conforms { ty: node.ty, protocol, may_open: true }, &site);
            if let Some(wanted) = wanted {
                let result = solver.fresh();
                solver.add(Kind::Associated { base: node.ty, name, result }, &site);
                solver.convert(result, wanted, value.span, Purpose::Element);
            }
            node
        });
        if sequence.ty.as_existential().is_some() {
            let at = At(value.span);
            return self.sequence_of(
                &at.call(at.member(at.name("Swift"), "AnySequence"), vec![at.arg(None, value.clone())]),
                wanted,
                scope,
            );
        }
        let element = self.project(sequence.ty, name);
        (sequence, self.normalize(element, scope.context))
    }

    /// `implicit` is what a case without patterns binds.
    pub(super) fn case(&mut self, case: &ast::Case, ty: Ty, implicit: Option<&str>, outer: &Scope) -> Case {
        let scope = outer.child();
        let mut binder = Binder::new(outer, &scope);
        let mut labels = Vec::new();
        for label in &case.labels {
            let pattern = self.pattern(&label.pattern, ty, None, &mut binder);
            let bound = std::mem::take(&mut binder.bound);
            let earlier = binder.earlier.get_or_insert_with(|| bound.clone());
            if let Some(&odd) =
                bound.iter().chain(earlier.iter()).find(|local| !bound.contains(local) || !earlier.contains(local))
            {
                self.report(Diagnostic::error(
                    label.pattern.span,
                    format!("'{}' must be bound in every pattern", self.locals[odd].name),
                ));
            }
            labels.push((pattern, label.guard.as_ref().map(|guard| self.check_condition(guard, &scope))));
        }
        if labels.is_empty() {
            let at = At(Span { end: case.span.start, ..case.span });
            let all = implicit.map_or_else(|| at.expr(ast::ExprKind::Discard), |name| at.name(name));
            labels.push((self.pattern(&all, ty, Some(LocalKind::Let), &mut binder), None));
        }
        Case { labels, body: self.block(&case.body, &scope), span: case.span }
    }
}
