//! Closures, and the `if` and `switch` expressions that are checked like them.
//!
//! A body of one expression is solved together with the expression around it. Any other is checked on its own, once
//! its parameters' types are known.

use std::rc::Rc;

use tcc_diagnostics::{Diagnostic, Span, Symbol};
use tcc_syntax::ast;

use super::stmt::returning;
use crate::{
    LocalId, LocalKind, Ownership, ParamTy, Throws, Ty, TyKind,
    compose::At,
    declare::throws_of,
    infer::{ConstraintId, Kind, Node, Outcome, Purpose, Site, Solver},
    scope::{Entity, Routine, RoutineKind, Scope},
    typed::{Block, Body, Closure, Expr, ExprKind},
};

pub(crate) struct ClosureSite {
    pub ty: Ty,
    pub params: Vec<Ty>,
    pub result: Ty,
    pub is_single_expression: bool,
    /// How many of the solver's open locals it can see.
    pub outer_locals: usize,
    names: Vec<ast::Ident>,
    annotations: Vec<Option<ParamTy>>,
    has_result_annotation: bool,
    is_declared_throwing: bool,
    kind: RoutineKind,
    body: ast::Block,
    scope: Scope,
}

/// What the wanted function type says of a closure.
pub(crate) struct ClosureShape {
    params: Vec<ParamTy>,
    may_throw: bool,
}

pub(crate) struct OpenedClosure {
    params: Vec<(LocalId, ParamTy)>,
    scope: Scope,
    body: OpenedBody,
}

enum OpenedBody {
    Value(Node),
    /// An expression whose value is not wanted.
    Effect(Node),
    Checked(Block),
}

/// The bodies already checked while solving one expression, by the types that they were checked with.
#[derive(Default)]
pub(crate) struct ClosureMemo(rustc_hash::FxHashMap<MemoKey, (Rc<ClosureSite>, CheckedBody)>);

/// The entry holds the site, so that no other can take its address.
type MemoKey = (*const ClosureSite, Vec<Ty>);

type CheckedBody = Result<(Rc<OpenedClosure>, Ty), Vec<Diagnostic>>;

impl Solver<'_> {
    pub(super) fn closure(&mut self, closure: &ast::Closure, span: Span, scope: &Scope) -> Node {
        let inner = if closure.captures.is_empty() { scope.clone() } else { scope.child() };
        let captures: Vec<_> = closure.captures.iter().map(|capture| self.capture(capture, scope, &inner)).collect();
        let written: Vec<(ast::Ident, Option<&ast::ParamType>)> = match &closure.params {
            Some(params) => params.iter().map(|param| (param.name, param.ty.as_ref())).collect(),
            None => (0..closure.anonymous_params).map(|at| (At(span).ident(format!("${at}").as_str()), None)).collect(),
        };
        let annotations: Vec<Option<ParamTy>> = written
            .iter()
            .map(|(name, ty)| {
                let raw = self.p.resolve_param((*ty)?, scope);
                let ty = self.p.finish_type(raw.ty, name.span, self.context);
                Some(ParamTy { ty: self.open_holes(ty, name.span), ..raw })
            })
            .collect();
        let result = closure.result.as_ref().map(|ty| (self.p.resolve_with_holes(ty, scope), ty.span));
        let site = Rc::new(ClosureSite {
            ty: self.flexible(),
            params: annotations
                .iter()
                .map(|annotation| annotation.map_or_else(|| self.fresh(), |param| param.ty))
                .collect(),
            result: match result {
                Some((ty, span)) => self.open_holes(ty, span),
                None => self.fresh(),
            },
            is_single_expression: lone_expression(&closure.body).is_some(),
            outer_locals: self.open_locals.len(),
            names: written.iter().map(|param| param.0).collect(),
            annotations,
            has_result_annotation: result.is_some(),
            is_declared_throwing: throws_of(&closure.throws) != Throws::No,
            kind: RoutineKind::Closure,
            body: closure.body.clone(),
            scope: inner,
        });
        let place = Site::new(span, Purpose::Other);
        let shape = self.add(Kind::ClosureShape(site.clone()), &place);
        let body = self.add(Kind::ClosureBody { site: site.clone(), shape: Some(shape) }, &place);
        Node::new(site.ty, span, move |solver| {
            let setup = captures.iter().map(|(local, value)| solver.build(value).bound_to(*local)).collect();
            let closure = solver.build_closure(&site, shape, body, span);
            let wanted = solver.resolve(site.ty);
            // With a capture list, the conversion goes inside so that the closure can still be adapted in place.
            let spreads = solver
                .unwrapped(wanted)
                .as_function()
                .is_some_and(|function| function.params.len() != site.params.len());
            if spreads {
                solver.p.coerce(closure, wanted).after(setup)
            } else {
                solver.p.coerce(closure.after(setup), wanted)
            }
        })
    }

    fn capture(&mut self, capture: &ast::Capture, outer: &Scope, inner: &Scope) -> (LocalId, Node) {
        let name = capture.name;
        let mut value = self.expr(&capture.value.clone().unwrap_or_else(|| At(name.span).name(name.name)), outer);
        if capture.ownership == Ownership::Weak {
            let result = self.fresh();
            self.add(Kind::Flatten { inner: value.ty, result }, &Site::new(name.span, Purpose::Other));
            let strong = value;
            value = Node::new(result, name.span, move |solver| solver.build_as(&strong, result));
        }
        let kind = if capture.ownership == Ownership::Weak { LocalKind::Var } else { LocalKind::Let };
        let local = self.open_local(name, value.ty, kind, inner);
        self.p.locals[local].ownership = capture.ownership;
        let (ownership, context) = (capture.ownership, outer.context);
        let checked = Node::new(value.ty, value.span, move |solver| {
            let value = solver.build(&value);
            solver.p.check_ownership(ownership, value.ty, name.span, context);
            value
        });
        (local, checked)
    }

    fn open_local(&mut self, name: ast::Ident, ty: Ty, kind: LocalKind, scope: &Scope) -> LocalId {
        let local = self.p.add_local(name.name, name.span, self.resolve(ty), kind);
        self.open_locals.push((local, ty));
        scope.declare(name.name, Entity::Local(local));
        local
    }

    /// An `if` or `switch` as a value.
    pub(super) fn branches(&mut self, stmt: &ast::Stmt, scope: &Scope) -> Node {
        let span = stmt.span;
        let Some(stmt) = returning(stmt) else {
            return self.rejected(Diagnostic::error(
                span,
                "each branch of an 'if' or 'switch' expression must be one expression, and an 'if' needs an 'else'",
            ));
        };
        let ty = self.flexible();
        let site = Rc::new(ClosureSite {
            ty,
            params: Vec::new(),
            result: ty,
            is_single_expression: false,
            outer_locals: self.open_locals.len(),
            names: Vec::new(),
            annotations: Vec::new(),
            has_result_annotation: false,
            is_declared_throwing: false,
            kind: RoutineKind::Branches,
            body: At(span).block(vec![stmt]),
            scope: scope.clone(),
        });
        let id = self.add(Kind::ClosureBody { site, shape: None }, &Site::new(span, Purpose::Other));
        Node::new(ty, span, move |solver| match &solver.opened(id).body {
            OpenedBody::Checked(block) => Expr { kind: ExprKind::Block(block.clone()), ty: solver.resolve(ty), span },
            _ => unreachable!("branches are statements"),
        })
    }

    /// Gives a closure literal that is called on the spot the type of a function.
    pub(super) fn expect_call(&mut self, callee: Ty) {
        if let Some(site) = self.closure_of_type(callee) {
            let params = site.own_params();
            self.equate(callee, Ty::function(params, true, site.result), &Site::new(site.body.span, Purpose::Other));
        }
    }

    pub fn fit_closure(&mut self, id: ConstraintId, closure: &ClosureSite, wanted: Ty) -> bool {
        let wanted = self.unwrapped(wanted);
        let mut shape = ClosureShape { params: closure.own_params(), may_throw: true };
        match wanted.kind() {
            TyKind::Function(function) => {
                if closure.is_declared_throwing && !function.throws {
                    return false;
                }
                let given: Vec<ParamTy> = match function.params[..] {
                    _ if function.params.len() == closure.params.len() => function.params.clone(),
                    [tuple] if !tuple.is_inout => match self.head(tuple.ty).kind() {
                        TyKind::Tuple(elements) if elements.len() == closure.params.len() => {
                            elements.iter().map(|element| ParamTy::plain(element.1)).collect()
                        }
                        TyKind::Var(_) if closure.params.len() > 1 => {
                            let whole = Ty::tuple(closure.params.iter().map(|&ty| (None, ty)).collect());
                            self.convert(tuple.ty, whole, closure.body.span, Purpose::Argument);
                            shape.params.clone()
                        }
                        _ => return false,
                    },
                    _ => return false,
                };
                for (at, given) in given.into_iter().enumerate() {
                    let (own, span) = (closure.params[at], closure.names[at].span);
                    match closure.annotations[at] {
                        Some(annotated) if annotated.is_inout != given.is_inout => return false,
                        Some(_) if !given.is_inout => self.convert(given.ty, own, span, Purpose::Argument),
                        _ => {
                            self.equate(given.ty, own, &Site::new(span, Purpose::Argument));
                            shape.params[at] = given;
                        }
                    }
                }
                if closure.has_result_annotation {
                    self.convert(closure.result, function.result, closure.body.span, Purpose::ClosureResult);
                } else {
                    self.equate(closure.result, function.result, &Site::new(closure.body.span, Purpose::ClosureResult));
                }
                shape.may_throw = function.throws;
            }
            TyKind::Var(_) => {
                let own = Ty::function(shape.params.clone(), closure.is_declared_throwing, closure.result);
                self.equate(wanted, own, &Site::new(closure.body.span, Purpose::Other));
                shape.may_throw = closure.is_declared_throwing;
            }
            _ if wanted == Ty::any() => self.charge(crate::infer::cost::TO_ANY),
            _ => return false,
        }
        self.set_outcome(id, Outcome::Shape(Rc::new(shape)));
        true
    }

    pub fn open_closure(&mut self, id: ConstraintId, site: &Rc<ClosureSite>, shape: Option<ConstraintId>) {
        let (params, has_context) = match shape.map(|shape| self.outcome(shape)) {
            Some(Outcome::Shape(shape)) => (shape.params.clone(), true),
            outcome => (site.own_params(), outcome.is_none()),
        };
        let opened = match lone_expression(&site.body).filter(|_| site.is_single_expression) {
            Some(expr) => self.open_expression(site, &params, expr),
            None => match self.check_statements(site, &params) {
                Ok((opened, result)) => {
                    let place = Rc::new(Site {
                        span: site.body.span,
                        purpose: Purpose::ClosureResult,
                        conversion: Some((result, site.result)),
                    });
                    self.equate(result, site.result, &place);
                    opened
                }
                Err(errors) => return self.fail_with(|_| errors),
            },
        };
        if !has_context {
            let throws = site.is_declared_throwing || opened.scope.routine().can_throw.get();
            self.equate(site.ty, Ty::function(params, throws, site.result), &Site::new(site.body.span, Purpose::Other));
        }
        self.set_outcome(id, Outcome::Closure(opened));
    }

    fn open_expression(&mut self, site: &ClosureSite, params: &[ParamTy], expr: &ast::Expr) -> Rc<OpenedClosure> {
        let scope = site.scope.for_routine(Routine::new(site.kind, site.scope.routine().decl, Ty::void()));
        let params = site
            .names
            .iter()
            .zip(params)
            .map(|(name, param)| (self.open_local(*name, param.ty, param_kind(param), &scope), *param))
            .collect();
        let node = self.expr(expr, &scope);
        let is_unwanted = self.known(site.result).is_some_and(|result| result.is_void() || self.never_ends(&node));
        let body = if is_unwanted {
            OpenedBody::Effect(node)
        } else {
            OpenedBody::Value(self.converted(node, site.result, Purpose::ClosureResult))
        };
        Rc::new(OpenedClosure { params, scope, body })
    }

    fn check_statements(&mut self, site: &Rc<ClosureSite>, params: &[ParamTy]) -> CheckedBody {
        let survey = self.unknown(site.result).map(|var| self.survey(var)).unwrap_or_default();
        if let Some(wanted) = survey.upper.first().copied().or_else(|| self.heterogeneous(site.result)) {
            self.equate(site.result, wanted, &Site::new(site.body.span, Purpose::ClosureResult));
        }
        self.settle_locals();
        let params: Vec<_> = params.iter().map(|param| ParamTy { ty: self.resolve(param.ty), ..*param }).collect();
        let result = self.with_holes(site.result);
        let outer = self.open_locals[..site.outer_locals].iter().map(|local| self.resolve(local.1));
        let key = (Rc::as_ptr(site), params.iter().map(|param| param.ty).chain([result]).chain(outer).collect());
        if let Some((_, known)) = self.closure_memo.0.get(&key) {
            return known.clone();
        }
        let decl = site.scope.routine().decl;
        let ((scope, locals, block), errors) = self.p.capturing(|p| {
            let header = site.scope.child();
            let locals: Vec<_> = site
                .names
                .iter()
                .zip(&params)
                .map(|(name, param)| (p.declare_param(*name, param, &header), *param))
                .collect();
            let (scope, block) =
                p.routine_block(&site.body, &header, result, &|result| Routine::new(site.kind, decl, result));
            (scope, locals, block)
        });
        let checked = if errors.iter().any(Diagnostic::is_error) {
            Err(errors)
        } else {
            let result = scope.routine().result.get();
            if result.has_error() {
                self.give_up();
            }
            Ok((Rc::new(OpenedClosure { params: locals, scope, body: OpenedBody::Checked(block) }), result))
        };
        self.closure_memo.0.insert(key, (site.clone(), checked.clone()));
        checked
    }

    fn opened(&self, id: ConstraintId) -> Rc<OpenedClosure> {
        let Outcome::Closure(opened) = self.outcome(id) else { unreachable!("every closure is solved") };
        opened.clone()
    }

    fn build_closure(&mut self, site: &ClosureSite, shape: ConstraintId, body: ConstraintId, span: Span) -> Expr {
        let opened = self.opened(body);
        let block = self.containing_errors(|this| match &opened.body {
            OpenedBody::Value(node) => Block { stmts: vec![this.build(node).into_return()], span },
            OpenedBody::Effect(node) => Block { stmts: vec![this.build(node).into_stmt()], span },
            OpenedBody::Checked(block) => block.clone(),
        });
        // A closure that throws where it may not keeps the type wanted, and is told so at its `try`.
        let may_throw = matches!(self.outcome(shape), Outcome::Shape(shape) if shape.may_throw);
        let throws = may_throw && (site.is_declared_throwing || opened.scope.routine().can_throw.get());
        let result = self.resolve(site.result);
        let params = opened.params.iter().map(|(_, param)| ParamTy { ty: self.resolve(param.ty), ..*param }).collect();
        let body = Body {
            receiver: None,
            constructed_type: None,
            params: opened.params.iter().map(|param| param.0).collect(),
            result,
            throws,
            block,
        };
        let kind = ExprKind::Closure(Rc::new(Closure { body, is_escaping: true, is_written: true }));
        Expr { kind, ty: Ty::function(params, throws, result), span }
    }
}

impl ClosureSite {
    fn own_params(&self) -> Vec<ParamTy> {
        self.params
            .iter()
            .zip(&self.annotations)
            .map(|(&ty, annotation)| annotation.unwrap_or(ParamTy::plain(ty)))
            .collect()
    }
}

impl crate::Program {
    pub(super) fn declare_param(&mut self, name: ast::Ident, param: &ParamTy, scope: &Scope) -> LocalId {
        if name.name != "_" && !scope.get(name.name).is_empty() {
            self.report(Diagnostic::error(name.span, format!("invalid redeclaration of '{}'", name.name)));
        }
        let local = self.add_local(name.name, name.span, param.ty, param_kind(param));
        scope.declare(name.name, Entity::Local(local));
        local
    }

    pub(super) fn declare_self(&mut self, ty: Ty, kind: LocalKind, span: Span, scope: &Scope) -> LocalId {
        let name = Symbol::new("self");
        let local = self.add_local(name, span, ty, kind);
        scope.declare(name, Entity::Local(local));
        local
    }
}

pub(super) fn param_kind(param: &ParamTy) -> LocalKind {
    if param.is_inout { LocalKind::InOut } else { LocalKind::Param { is_escaping: param.is_escaping } }
}

/// The expression that is all of a body, with or without `return`.
fn lone_expression(body: &ast::Block) -> Option<&ast::Expr> {
    match &body.stmts[..] {
        [only] => match &*only.kind {
            ast::StmtKind::Expr(expr) | ast::StmtKind::Return(Some(expr)) => Some(expr),
            _ => None,
        },
        _ => None,
    }
}
