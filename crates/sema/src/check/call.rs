//! Builds the typed form of calls and other uses of declarations, once their overloads are chosen.

use std::rc::Rc;

use tcc_diagnostics::Span;
use tcc_syntax::ast;

use super::closure::param_kind;
use crate::{
    DeclId, DeclKind, DeclRef, GenericParam, LocalKind, Modifiers, ParamTy, Program, Subst, Throws, Ty, TyKind,
    declare::{Requirement, Syntax},
    infer::{ArgSource, Candidate, ConstraintId, Form, Node, Outcome, Picked, Purpose, Solver, Use, UseForm, can_open},
    scope::{Marker, RoutineKind, Scope},
    typed::{Block, Body, Call, Closure, Dispatch, Expr, ExprKind, Literal, Stmt, StmtKind},
};

/// A declaration as one use sees it, with no unknowns left.
struct Target<'a> {
    usage: &'a Use,
    callee: DeclRef,
    params: Vec<ParamTy>,
    result: Ty,
    dispatch: Dispatch,
}

/// Looks through what only converts or prepares a function value.
fn function_source(expr: &mut Expr) -> &mut Expr {
    let leads_on = match &expr.kind {
        ExprKind::Convert(_) | ExprKind::Case(1, Some(_)) => true,
        ExprKind::Block(block) => matches!(block.stmts.last(), Some(Stmt { kind: StmtKind::Yield(_), .. })),
        _ => false,
    };
    if !leads_on {
        return expr;
    }
    match &mut expr.kind {
        ExprKind::Convert(inner) | ExprKind::Case(_, Some(inner)) => function_source(inner),
        ExprKind::Block(Block { stmts, .. }) => match stmts.last_mut().map(|stmt| &mut stmt.kind) {
            Some(StmtKind::Yield(value)) => function_source(value),
            _ => unreachable!("checked above"),
        },
        _ => unreachable!("checked above"),
    }
}

fn mark_non_escaping(expr: &mut Expr) {
    if let ExprKind::Closure(closure) = &mut function_source(expr).kind
        && let Some(closure) = Rc::get_mut(closure)
    {
        closure.is_escaping = false;
    }
}

impl Program {
    /// A closure that the checker writes, whose body gives what `make` builds from its arguments.
    pub(super) fn thunk(
        &mut self,
        params: &[ParamTy],
        throws: bool,
        span: Span,
        make: impl FnOnce(&mut Self, Vec<Expr>) -> Expr,
    ) -> Expr {
        let locals: Vec<_> =
            params.iter().map(|param| self.add_local("$arg".into(), span, param.ty, param_kind(param))).collect();
        let args = params.iter().zip(&locals).map(|(param, &local)| {
            let value = self.local_expr(local, span);
            if param.is_inout { value.wrapped_in(ExprKind::InOut, param.ty) } else { value }
        });
        let args = args.collect();
        let value = make(self, args);
        let result = value.ty;
        let value = if throws {
            value.wrapped_in(|value| ExprKind::Try(ast::TryKind::Propagate, value), result)
        } else {
            value
        };
        let body = Body {
            receiver: None,
            constructed_type: None,
            params: locals,
            result,
            throws,
            block: Block { stmts: vec![value.into_return()], span },
        };
        let kind = ExprKind::Closure(Rc::new(Closure { body, is_escaping: true, is_written: false }));
        Expr { kind, ty: Ty::function(params.to_vec(), throws, result), span }
    }

    /// Evaluates a value now, for a closure to use later.
    pub(super) fn held(&mut self, value: Expr, setup: &mut Vec<Stmt>) -> Expr {
        let is_fixed = |kind| matches!(kind, LocalKind::Let | LocalKind::Param { .. });
        if matches!(value.kind, ExprKind::Type)
            || matches!(value.kind, ExprKind::Local(id) if is_fixed(self.locals[id].kind))
        {
            return value;
        }
        let (local, span) = (self.temporary(value.ty, value.span), value.span);
        setup.push(value.bound_to(local));
        self.local_expr(local, span)
    }

    /// A call that cannot throw, of something that the compiler knows by name.
    pub(super) fn plain_call(
        &mut self,
        callee: DeclRef,
        receiver: Option<Expr>,
        args: Vec<Expr>,
        ty: Ty,
        span: Span,
    ) -> Expr {
        let call =
            Call { callee, receiver, args, dispatch: Dispatch::Normal, opened: None, throws: false, name_span: span };
        Expr { kind: ExprKind::Call(Box::new(call)), ty, span }
    }

    /// The generic parameter that stands for the type of an existential's value.
    fn opened_param(&mut self, callee: &DeclRef) -> Option<GenericParam> {
        if callee.subst.iter().all(|(_, ty)| ty.as_existential().is_none()) {
            return None;
        }
        let signature = self.signature(callee.decl);
        let receiver = self
            .decl(callee.decl)
            .owner
            .filter(|&owner| self.is_protocol(owner))
            .map(|owner| self.declared_type(owner));
        self.use_requirements(callee.decl).into_iter().find_map(|requirement| {
            let Requirement::Conforms(subject, protocol) = requirement else { return None };
            let TyKind::Param(param) = *subject.kind() else { return None };
            let ty = callee.subst.get(param).filter(|ty| ty.as_existential().is_some())?;
            let is_opened = if Some(subject) == receiver {
                !self.is_library_type(protocol, "_Anything")
            } else {
                can_open(&signature, subject) && !self.conforms(ty, protocol)
            };
            is_opened.then_some(param)
        })
    }

    /// The `Self` of a protocol extension, where a class names the member through its own `Self`, which may be a
    /// subclass. That is only told apart if what the member takes and gives still fits the class itself.
    fn opened_self(&mut self, callee: &DeclRef, receiver: &Expr) -> Option<GenericParam> {
        let decl = self.decl(callee.decl);
        let owner = decl.owner.filter(|&owner| self.is_protocol(owner) && !decl.is_requirement)?;
        let is_class = receiver.ty.instance().is_some_and(|ty| self.is_class(ty));
        if !is_class || matches!(receiver.kind, ExprKind::Type) || self.sources.text(receiver.span) != "Self" {
            return None;
        }
        let (this, signature) = (self.declared_type(owner), self.signature(callee.decl));
        let TyKind::Param(param) = *this.kind() else { return None };
        let mentions = |ty: Ty| ty.mentions(&mut |part| part == this);
        let is_covariant = [this, self.optional(this), self.array(this)].contains(&signature.result);
        let takes_self = signature.params.iter().any(|param| mentions(param.ty.ty));
        (!takes_self && (is_covariant || !mentions(signature.result))).then_some(param)
    }

    /// Whether a use reaches a stored property's memory without its observers.
    fn is_direct(&self, decl: DeclId, receiver: Option<&Expr>, scope: &Scope) -> bool {
        let property = &self.decls[decl].decl;
        let routine = scope
            .frames()
            .filter(|frame| frame.marker == Marker::Routine)
            .map(Scope::routine)
            .find(|routine| routine.kind != RoutineKind::Branches);
        let is_on_self = receiver.is_none_or(|receiver| {
            property.is_static || matches!(receiver.kind, ExprKind::Local(id) if self.locals[id].name == "self")
        });
        let storage = property.storage().filter(|storage| storage.is_stored && is_on_self);
        let Some((routine, storage)) = routine.zip(storage) else { return false };
        let mut own_frames = scope.frames().take_while(|frame| frame.marker != Marker::Routine);
        let is_observed_in_defer = !storage.accessors.is_empty() && own_frames.any(|it| it.marker == Marker::Defer);
        let is_own = |member: &crate::Decl| {
            member.owner == property.owner && matches!(member.kind, DeclKind::Init { .. } | DeclKind::Deinit)
        };
        routine.observed == Some(decl)
            || routine.kind != RoutineKind::Closure
                && !property.is_static
                && !property.attributes.is(Modifiers::LAZY)
                && !is_observed_in_defer
                && routine.decl.is_some_and(|member| is_own(&self.decls[member].decl))
    }

    fn build_target(&mut self, target: &Target<'_>, receiver: Option<Expr>, mut args: Vec<Expr>) -> Expr {
        let (decl, signature, span) =
            (self.decl(target.callee.decl), self.signature(target.callee.decl), target.usage.span);
        if let DeclKind::Case { index, .. } = decl.kind {
            let payload = match args.len() {
                0 | 1 => args.pop(),
                _ => {
                    Some(Expr { kind: ExprKind::Tuple(args), ty: self.payload_as_written(target.result, index), span })
                }
            };
            return Expr { kind: ExprKind::Case(index, payload.map(Box::new)), ty: target.result, span };
        }
        let takes_throwing = |(param, arg): (&ParamTy, &mut Expr)| {
            let is_throwing =
                |ty: Ty| self.wrapped(ty).unwrap_or(ty).as_function().is_some_and(|function| function.throws);
            is_throwing(param.ty)
                && !matches!(arg.kind, ExprKind::DefaultArgument | ExprKind::Case(0, None))
                && is_throwing(function_source(arg).ty)
        };
        let may_throw = match signature.throws {
            Throws::Rethrows => target.params.iter().zip(&mut args).any(takes_throwing),
            throws => throws == Throws::Yes,
        };
        let error = self.thrown_by(&target.callee).map(|ty| self.normalize(ty, target.usage.scope.context));
        let throws = may_throw && !error.is_some_and(|ty| self.is_uninhabited(ty));
        self.thrown.extend(throws.then_some(error));
        let is_direct = self.is_direct(target.callee.decl, receiver.as_ref(), &target.usage.scope);
        let mut call = Box::new(Call {
            opened: self.opened_param(&target.callee).or_else(|| self.opened_self(&target.callee, receiver.as_ref()?)),
            callee: target.callee.clone(),
            receiver,
            args,
            dispatch: if is_direct { Dispatch::Direct } else { target.dispatch },
            throws,
            name_span: target.usage.name.span,
        });
        if decl.attributes.has("_unboxes") {
            self.unbox_items(&mut call);
        }
        let kind = if decl.storage().is_some() { ExprKind::Storage(call) } else { ExprKind::Call(call) };
        if signature.returns_self {
            let declared = self.apply_in(signature.result, &target.callee.subst, target.usage.scope.context);
            return self.coerce(Expr { kind, ty: declared, span }, target.result);
        }
        Expr { kind, ty: target.result, span }
    }
}

impl Solver<'_> {
    pub(super) fn forced_if_needed(&mut self, value: Expr, wanted: Ty) -> Expr {
        let wanted = self.resolve(wanted);
        if self.p.wrapped(value.ty) == Some(wanted) {
            value.wrapped_in(ExprKind::ForceUnwrap, wanted)
        } else {
            self.p.coerce(value, wanted)
        }
    }

    pub(super) fn build_use(&mut self, id: ConstraintId, receiver: Option<Expr>, dispatch: Dispatch) -> Expr {
        let usage = self.usage(id);
        let Outcome::Choice(choice) = self.outcome(id).clone() else { unreachable!("every use is solved") };
        let mut value = match (&choice.picked, receiver) {
            (Picked::Type(ty), _) => Expr { kind: ExprKind::Type, ty: self.resolve(*ty), span: usage.span },
            (&Picked::Forwarded(longhand), receiver) => self.build_use(longhand, receiver, dispatch),
            (Picked::TupleElement(at), Some(tuple)) => {
                let TyKind::Tuple(elements) = tuple.ty.kind() else { return Expr::error(usage.span) };
                Expr {
                    ty: elements[*at as usize].1,
                    kind: ExprKind::TupleElement(Box::new(tuple), *at),
                    span: usage.span,
                }
            }
            (Picked::Function(sources), Some(function)) => self.build_apply(&usage, function, sources),
            (Picked::Decl { candidate, subst, params, result }, receiver) => {
                self.build_decl_use(&usage, candidate, (subst, params, *result), receiver, dispatch)
            }
            _ => unreachable!("elements and calls have a base"),
        };
        let Some(call) = choice.then else { return self.forced_if_needed(value, usage.result) };
        if let Some(callee) = self.usage(call).base() {
            value = self.forced_if_needed(value, callee);
        }
        self.build_use(call, Some(value), Dispatch::Normal)
    }

    fn build_apply(&mut self, usage: &Use, function: Expr, sources: &[ArgSource]) -> Expr {
        // A closure that is called on the spot was allowed to throw, but may not.
        let mut function = match function.kind {
            ExprKind::Convert(inner) if matches!(inner.kind, ExprKind::Closure(_) | ExprKind::Block(_)) => *inner,
            _ => function,
        };
        mark_non_escaping(&mut function);
        let Some(ty) = function.ty.as_function() else { return Expr::error(usage.span) };
        let args = self.build_arguments(usage, None, &ty.params, sources);
        self.throwing_calls += u32::from(ty.throws);
        self.p.thrown.extend(ty.throws.then_some(None));
        Expr { kind: ExprKind::Apply(Box::new(function), args), ty: ty.result, span: usage.span }
    }

    fn build_decl_use(
        &mut self,
        usage: &Use,
        candidate: &Candidate,
        (subst, params, result): (&Subst, &[ParamTy], Ty),
        receiver: Option<Expr>,
        dispatch: Dispatch,
    ) -> Expr {
        let (span, this) = (usage.span, candidate.this.map(|this| self.resolve(this)));
        let target = Target {
            usage,
            callee: DeclRef { decl: candidate.decl, subst: subst.map(|ty| self.resolve(ty)) },
            params: params.iter().map(|param| ParamTy { ty: self.resolve(param.ty), ..*param }).collect(),
            result: self.resolve(result),
            dispatch,
        };
        let decl = self.p.decl(candidate.decl);
        let holder = this
            .filter(|_| decl.owner.is_some_and(|owner| !self.p.is_protocol(owner)))
            .and_then(|this| self.p.nominal_bound(this, self.context));
        let receiver =
            receiver.or(this.filter(|_| decl.owner.is_some()).map(|this| Expr::metatype(this, usage.name.span)));
        let receiver = receiver.map(|receiver| match holder {
            Some(class) if Some(class) != this => {
                self.p.coerce(receiver, if decl.is_static { class.metatype() } else { class })
            }
            _ => receiver,
        });
        let value = match &candidate.form {
            UseForm::Value => self.p.build_target(&target, receiver, Vec::new()),
            UseForm::Call(sources) => {
                match decl.attributes.argument("_builtin").and_then(|name| self.build_intrinsic(name, &target)) {
                    Some(value) => value,
                    None => {
                        let args = self.build_arguments(usage, Some(candidate.decl), &target.params, sources);
                        self.p.build_target(&target, receiver, args)
                    }
                }
            }
            UseForm::Reference => {
                let (taken, mut setup) = (self.parameters_taken(usage, candidate, &target.params), Vec::new());
                let receiver = receiver.map(|receiver| self.p.held(receiver, &mut setup));
                let may_throw = self.unwrapped(usage.result).as_function().is_none_or(|wanted| wanted.throws);
                self.p.function_value(&target, receiver, taken, may_throw).after(setup)
            }
            UseForm::Unbound => {
                self.p.thunk(&[ParamTy::plain(this.unwrap_or_else(Ty::error))], false, span, |p, mut args| {
                    p.function_value(&target, args.pop(), target.params.len(), true)
                })
            }
        };
        self.throwing_calls +=
            u32::from(matches!(&value.kind, ExprKind::Call(call) | ExprKind::Storage(call) if call.throws));
        value
    }

    /// The library's functions that have nodes of their own.
    fn build_intrinsic(&mut self, name: &str, target: &Target<'_>) -> Option<Expr> {
        let (ty, span) = (target.result, target.usage.span);
        let kind = match (name, target.usage.arguments()) {
            ("and_then" | "or_else", [left, right]) => {
                let (left, right) = (Box::new(self.build_as(&left.node, ty)), Box::new(self.build_as(&right.node, ty)));
                let settled = Box::new(Expr {
                    kind: ExprKind::Literal(Literal::Bool(name == "or_else")),
                    ty,
                    span: target.usage.name.span,
                });
                if name == "and_then" { ExprKind::If(left, right, settled) } else { ExprKind::If(left, settled, right) }
            }
            ("coalesce", [left, right]) => {
                let mut left = self.build(&left.node);
                // The left's own `nil` must choose the right, however many optionals the result has.
                if self.p.wrapped(left.ty).is_none()
                    || self.optional_depth(left.ty) >= self.optional_depth(target.params[0].ty)
                {
                    left = self.p.coerce(left, target.params[0].ty);
                } else if self.p.wrapped(ty) != self.p.wrapped(left.ty) {
                    left = left.wrapped_in(ExprKind::Convert, ty);
                }
                ExprKind::Coalesce(Box::new(left), Box::new(self.build_as(&right.node, ty)))
            }
            ("type_of", [value]) => {
                let value = self.build(&value.node);
                let own = value.ty.metatype();
                return Some(self.p.coerce(Expr { kind: ExprKind::TypeOf(Box::new(value)), ty: own, span }, ty));
            }
            _ => return None,
        };
        Some(Expr { kind, ty, span })
    }

    fn build_arguments(
        &mut self,
        usage: &Use,
        callee: Option<DeclId>,
        params: &[ParamTy],
        sources: &[ArgSource],
    ) -> Vec<Expr> {
        let args = usage.arguments();
        (0..)
            .zip(params.iter().zip(sources))
            .map(|(position, (param, source))| match source {
                ArgSource::Given(at) => self.build_argument(&args[*at].node, *param),
                ArgSource::Variadic(range) => {
                    let element = self.p.argument_type(*param);
                    let values = args[range.clone()].iter().map(|arg| self.build_as(&arg.node, element)).collect();
                    Expr { kind: ExprKind::Array(values), ty: param.ty, span: usage.span }
                }
                ArgSource::Default => self.default_argument(usage, callee, position, param.ty),
            })
            .collect()
    }

    fn default_argument(&mut self, usage: &Use, callee: Option<DeclId>, position: usize, ty: Ty) -> Expr {
        let written = callee.and_then(|callee| self.p.decls[callee].syntax.params().get(position)?.default.clone());
        match (written, callee) {
            // `#line` and its like mean the caller's.
            (Some(default), _) if matches!(*default.kind, ast::ExprKind::Magic(_)) => {
                let here = ast::Expr { span: usage.name.span, ..default };
                self.p.check_as(&here, ty, Purpose::DefaultValue, &usage.scope)
            }
            // A case is not a call, so its default is checked where it is used.
            (Some(default), Some(callee)) if matches!(self.p.decls[callee].syntax, Syntax::Case(_)) => {
                let scope = self.p.default_argument_scope(callee);
                self.p.check_as(&default, ty, Purpose::DefaultValue, &scope)
            }
            _ => Expr { kind: ExprKind::DefaultArgument, ty, span: usage.span },
        }
    }

    fn build_argument(&mut self, arg: &Node, param: ParamTy) -> Expr {
        if param.is_inout {
            return Expr { span: arg.span, ..self.build(arg).wrapped_in(ExprKind::InOut, param.ty) };
        }
        if arg.form == Form::InOut || self.pointer_conversion(arg, param.ty).is_some() {
            let value = self.build(arg);
            if arg.form != Form::InOut && self.pointer_mutability(value.ty).is_some() {
                return self.p.coerce(value, param.ty);
            }
            let pointer = Expr { span: arg.span, ..value.wrapped_in(ExprKind::AddressOf, self.unwrapped(param.ty)) };
            return self.p.coerce(pointer, param.ty);
        }
        let mut value = match param.ty.as_function().filter(|_| param.is_autoclosure) {
            Some(function) => {
                let before = self.throwing_calls;
                let value = self.build_as(arg, function.result);
                let throws = function.throws && self.throwing_calls > before;
                let closure = self.p.thunk(&[], throws, arg.span, |_, _| value);
                self.p.coerce(closure, param.ty)
            }
            None => self.build_as(arg, param.ty),
        };
        if !param.is_escaping {
            mark_non_escaping(&mut value);
        }
        value
    }
}

impl Program {
    /// A declaration as a closure that takes its first `taken` parameters.
    fn function_value(&mut self, target: &Target<'_>, receiver: Option<Expr>, taken: usize, may_throw: bool) -> Expr {
        let span = target.usage.span;
        let throws = match self.signature(target.callee.decl).throws {
            Throws::Rethrows => may_throw,
            throws => throws == Throws::Yes,
        };
        self.thunk(&target.params[..taken], throws, span, |this, mut args| {
            args.extend(target.params[taken..].iter().map(|param| Expr {
                kind: ExprKind::DefaultArgument,
                ty: param.ty,
                span,
            }));
            this.build_target(target, receiver, args)
        })
    }
}
