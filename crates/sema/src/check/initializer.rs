//! The bodies of initializers: what Swift adds to a written one, and those that it writes itself.

use tcc_diagnostics::{Diagnostic, Span};
use tcc_syntax::ast;

use super::body::Header;
use crate::{
    Decl, DeclId, DeclRef, LocalId, LocalKind, Modifiers, Program, Throws, Ty,
    compose::At,
    infer::Purpose,
    scope::{Routine, RoutineKind, Scope},
    typed::{Block, Body, Call, Condition, Dispatch, Expr, ExprKind, Pattern, PatternKind, Stmt, StmtKind},
};

/// Makes a statement the last one to run, however an initializer returns.
fn put_before_exits(last: &Stmt, body: &mut Block) {
    fn put_before_returns(last: &Stmt, block: &mut Block) {
        for mut stmt in std::mem::take(&mut block.stmts) {
            stmt.kind.blocks_mut().for_each(|inner| put_before_returns(last, inner));
            block.stmts.extend(matches!(stmt.kind, StmtKind::Return(None)).then(|| last.clone()));
            block.stmts.push(stmt);
        }
    }
    put_before_returns(last, body);
    body.stmts.push(last.clone());
}

impl Program {
    pub(super) fn initializer_body(&mut self, id: DeclId, block: &ast::Block, header: Header, throws: bool) -> Body {
        let decl = self.decl(id);
        let (scope, mut checked) = self.routine_block(block, &header.scope, Ty::void(), &|result| {
            Routine::new(RoutineKind::Initializer, Some(id), result)
        });
        let routine = scope.routine();
        let is_class = decl.owner.is_some_and(|owner| self.is_class(self.declared_type(owner)));
        if is_class && routine.calls_self_init.get() == self.is_designated(id) {
            let (message, help) = match self.is_designated(id) {
                true => ("a designated initializer cannot delegate to 'self.init'", "mark it 'convenience'"),
                false => ("a convenience initializer must call 'self.init'", "call it, or remove 'convenience'"),
            };
            self.report(Diagnostic::error(decl.span, message).with_help(help));
            checked.stmts.insert(0, Expr::error(decl.span).into_stmt());
        }
        if !routine.calls_self_init.get() {
            checked.stmts.splice(..0, self.initial_assignments(id, &header, &[]));
            if self.is_designated(id)
                && !routine.calls_super_init.get()
                && let Some(call) = self.implicit_super_init(&decl, block.span.last_byte(), &scope)
            {
                put_before_exits(&call, &mut checked);
            }
        }
        header.into_body(Ty::void(), throws, checked)
    }

    fn implicit_super_init(&mut self, init: &Decl, span: Span, scope: &Scope) -> Option<Stmt> {
        self.declared_superclass(init.owner?)?;
        let at = At(span);
        let call = self.silently(|this| {
            this.check_expr(&at.call(at.member(at.expr(ast::ExprKind::Super), "init"), Vec::new()), scope)
        });
        if call.ty.has_error() {
            let error = Diagnostic::error(span, "'super.init' is not called before returning from the initializer");
            self.report(
                error.with_help("the superclass has no initializer without arguments, so call one of its others"),
            );
        }
        Some(call.into_stmt())
    }

    /// The memory of one of `self`'s stored properties.
    fn field_place(&mut self, field: DeclId, this: LocalId, span: Span, scope: &Scope) -> Expr {
        let receiver = self.local_expr(this, span);
        let callee = DeclRef { decl: field, subst: self.type_subst(receiver.ty) };
        let declared = self.signature(field).result;
        let ty = self.apply_in(declared, &callee.subst, scope.context);
        let call = Call {
            callee,
            receiver: Some(receiver),
            args: Vec::new(),
            dispatch: Dispatch::Direct,
            opened: None,
            throws: false,
            name_span: span,
        };
        Expr { kind: ExprKind::Storage(Box::new(call)), ty, span }
    }

    fn initial_assignments(&mut self, init: DeclId, header: &Header, except: &[DeclId]) -> Vec<Stmt> {
        let (Some(owner), Some(this)) = (self.decls[init].decl.owner, header.receiver) else { return Vec::new() };
        let mut stmts = Vec::new();
        for field in self.nominals[owner].fields.clone() {
            let decl = self.decl(field);
            if decl.storage().is_some_and(|storage| storage.has_initial_value)
                && !decl.attributes.is(Modifiers::LAZY)
                && !except.contains(&field)
            {
                let place = self.field_place(field, this, decl.span, &header.scope);
                let callee = DeclRef { decl: field, subst: self.type_subst(self.locals[this].ty) };
                let value = Expr { kind: ExprKind::InitialValue(callee), ty: place.ty, span: decl.span };
                stmts.push(place.assigned(value).into_stmt());
            }
        }
        stmts
    }

    pub(super) fn memberwise_body(&mut self, id: DeclId) -> Body {
        let (span, signature, fields) = (self.decl(id).span, self.signature(id), self.memberwise_fields(id));
        let header = self.header(id, true, Some(&signature));
        let scope = header.scope.for_routine(Routine::new(RoutineKind::Initializer, Some(id), Ty::void()));
        let (mut stmts, mut lazily) = (self.initial_assignments(id, &header, &fields), Vec::new());
        for (&field, &param) in fields.iter().zip(&header.params) {
            let value = self.local_expr(param, span);
            if let Some(this) = header.receiver.filter(|_| self.decl(field).attributes.is(Modifiers::LAZY)) {
                let place = self.field_place(field, this, span, &scope);
                let given = self.temporary(place.ty, span);
                let binding = Pattern { kind: PatternKind::Bind(given), ty: place.ty, span };
                let pattern = Pattern { kind: PatternKind::Case(1, Some(Box::new(binding))), ty: value.ty, span };
                let then = Block { stmts: vec![place.assigned(self.local_expr(given, span)).into_stmt()], span };
                let (target, conditions) = (self.new_target(), vec![Condition::Match(pattern, value)]);
                lazily.push(Stmt { kind: StmtKind::If { target, conditions, then, otherwise: None }, span });
                continue;
            }
            let assignment = match (&self.decls[field].wrapped_property, header.receiver) {
                (Some(wrapped), _) if wrapped.takes_value => self.initialize_wrapper(field, value, &scope),
                (_, this) => {
                    self.field_place(field, this.expect("an initializer has `self`"), span, &scope).assigned(value)
                }
            };
            stmts.push(assignment.into_stmt());
        }
        stmts.extend(lazily);
        header.into_body(Ty::void(), false, Block { stmts, span })
    }

    pub(super) fn inherited_body(&mut self, id: DeclId, base: DeclId) -> Body {
        let (decl, signature) = (self.decl(id), self.signature(id));
        let (span, header) = (decl.span, self.header(id, false, Some(&signature)));
        let receiver = header.receiver.map(|this| self.local_expr(this, span));
        let mut subst = self
            .decl(base)
            .owner
            .zip(receiver.as_ref())
            .map(|(class, this)| self.owner_subst(class, this.ty))
            .unwrap_or_default();
        signature.generics.iter().for_each(|&param| subst.insert(param, Ty::param(param)));
        let args = header.params.iter().zip(&signature.params).map(|(&local, param)| {
            let value = self.local_expr(local, span);
            if param.ty.is_inout { value.wrapped_in(ExprKind::InOut, param.ty.ty) } else { value }
        });
        let throws = signature.throws != Throws::No;
        let call = Call {
            callee: DeclRef { decl: base, subst },
            receiver,
            args: args.collect(),
            dispatch: Dispatch::Super,
            opened: None,
            throws,
            name_span: span,
        };
        let mut stmts = self.initial_assignments(id, &header, &[]);
        stmts.push(Expr { kind: ExprKind::Delegate(Box::new(call)), ty: Ty::void(), span }.into_stmt());
        header.into_body(Ty::void(), throws, Block { stmts, span })
    }

    /// `_name = Wrapper(wrappedValue: value, ...)`
    pub(super) fn initialize_wrapper(&mut self, storage: DeclId, value: Expr, scope: &Scope) -> Expr {
        let (span, inner) = (value.span, scope.child());
        let (Some(wrapped), Some(this)) = (self.decls[storage].wrapped_property.clone(), scope.local("self".into()))
        else {
            return Expr::error(span);
        };
        let held = self.add_local("$wrapped".into(), span, value.ty, LocalKind::Let);
        inner.declare("$wrapped".into(), crate::scope::Entity::Local(held));
        let place = self.field_place(storage, this, span, scope);
        let made = self.check_as(
            &Self::wrapper_call(&wrapped.wrappers, Some(At(span).name("$wrapped")), None),
            place.ty,
            Purpose::Initialization,
            &inner,
        );
        place.assigned(made.after(vec![value.bound_to(held)]))
    }
}
