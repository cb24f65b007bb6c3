//! Declarations within a body.

use std::rc::Rc;

use tcc_diagnostics::{Diagnostic, Span};
use tcc_syntax::ast::{self, DeclKind as Syntax};

use super::pattern::Binder;
use crate::{
    AccessorKind, DeclId, LocalKind, Modifiers, Ownership, Part, Program, Ty,
    compose::At,
    declare::{Home, SomeMeaning, bound_names, wrapper_attribute},
    infer::Purpose,
    scope::{Entity, Marker, Scope, TypeDecl},
    typed::{Expr, ExprKind, Stmt, StmtKind},
};

fn local_home(scope: &Scope) -> Home {
    Home { container: scope.context, scope: scope.clone(), is_local: true }
}

impl Program {
    /// Declares a block's functions and types, which may be used before they are written.
    pub(super) fn hoist(&mut self, stmts: &[ast::Stmt], scope: &Scope) -> Vec<Entity> {
        let first = self.user_entities.len();
        let mut declared = Vec::new();
        for stmt in stmts {
            if let ast::StmtKind::Decl(decl) = &*stmt.kind
                && !matches!(decl.kind, Syntax::Var { .. })
            {
                declared.extend(self.collect(decl, &local_home(scope)));
            }
        }
        if declared.is_empty() {
            return declared;
        }
        self.expand_wrappers();
        self.check_redeclarations(&declared);
        // The members of local types come too.
        let all = self.user_entities.split_off(first);
        if all.is_empty() { declared } else { all }
    }

    /// Checks what [`Self::hoist`] declared, now that the block's variables are known.
    pub(super) fn check_hoisted(&mut self, declared: &[Entity]) {
        for &entity in declared {
            match entity {
                Entity::Decl(decl) if self.decls[decl].decl.is_local => self.check_local_function(decl),
                _ => self.validate(entity),
            }
        }
    }

    fn check_local_function(&mut self, decl: DeclId) {
        self.validate_decl(decl);
        for part in self.parts(decl) {
            let body = self.check_body(decl, part).map(Rc::new);
            self.bodies.insert((decl, part), crate::declare::Lazy::Known(body));
        }
    }

    pub(super) fn local_decl(&mut self, decl: &ast::Decl, scope: &Scope, out: &mut Vec<Stmt>) {
        match &decl.kind {
            Syntax::Var { is_mutable, bindings } => {
                if decl.prefix.modifiers.intersects(Modifiers::STATIC | Modifiers::CLASS) {
                    self.report(Diagnostic::error(decl.span, "static properties may only be declared on a type"));
                }
                for binding in bindings {
                    let is_plain = binding.accessors.is_empty() && !decl.prefix.modifiers.contains(Modifiers::LAZY);
                    if is_plain && wrapper_attribute(&decl.prefix).is_none() {
                        out.push(self.variable(binding, *is_mutable, decl.prefix.ownership, decl.span, scope));
                    } else {
                        self.local_property(decl, binding, scope, out);
                    }
                }
            }
            Syntax::Func(func) => {
                let mut decls = scope.get(func.name.name).into_iter().filter_map(Entity::as_decl);
                out.extend(
                    decls
                        .find(|&id| self.decls[id].decl.span == func.name.span)
                        .map(|id| Stmt { kind: StmtKind::Func(id), span: decl.span }),
                );
            }
            _ => {}
        }
    }

    fn variable(
        &mut self,
        binding: &ast::Binding,
        is_mutable: bool,
        ownership: Ownership,
        span: Span,
        scope: &Scope,
    ) -> Stmt {
        let names = bound_names(&binding.pattern);
        for (name, _) in &names {
            if let Some(Entity::Local(earlier)) = scope.get(name.name).last() {
                let error = Diagnostic::error(name.span, format!("invalid redeclaration of '{}'", name.name));
                self.report(error.with_label(self.locals[*earlier].span, "first declared here"));
            }
        }
        let annotation = binding
            .annotation
            .as_ref()
            .map(|ty| self.with_some(SomeMeaning::Inferred, |this| this.resolve_with_holes(ty, scope)));
        let written = binding.annotation.as_ref().map(|ty| &ty.kind);
        let starts_nil =
            is_mutable && matches!(written, Some(ast::TypeKind::Optional(_) | ast::TypeKind::Unwrapped(_)));
        let kind = match (is_mutable, &binding.value) {
            (true, _) => LocalKind::Var,
            (false, Some(_)) => LocalKind::Let,
            (false, None) => LocalKind::DeferredLet,
        };
        let mut binder = Binder::new(scope, scope);
        // A global's closure may call the global.
        let is_closure = binding.value.as_ref().is_some_and(|value| matches!(*value.kind, ast::ExprKind::Closure(_)));
        let early = annotation.filter(|ty| scope.marker == Marker::TopLevel && is_closure && !ty.has_vars());
        let early = early.map(|ty| self.pattern(&binding.pattern, ty, Some(kind), &mut binder));
        let wanted = annotation.or((ownership == Ownership::Weak).then(|| self.optional(crate::declare::hole())));
        let value = match (&binding.value, wanted) {
            (Some(value), Some(wanted)) => Some(self.check_as(value, wanted, Purpose::Initialization, scope)),
            (Some(value), None) => Some(self.inferred_value(value, scope)),
            (None, Some(ty)) if starts_nil => Some(Expr { kind: ExprKind::Case(0, None), ty, span }),
            (None, _) => None,
        };
        let ty = match (annotation, &value) {
            (Some(ty), _) if !ty.has_vars() => ty,
            (_, Some(value)) if binding.value.is_some() => value.ty,
            (Some(ty), _) => self.require_complete(ty, span),
            (None, _) => {
                self.report(Diagnostic::error(binding.pattern.span, "a variable needs a type or an initial value"));
                Ty::error()
            }
        };
        let pattern = early.unwrap_or_else(|| self.pattern(&binding.pattern, ty, Some(kind), &mut binder));
        self.check_ownership(ownership, ty, span, scope.context);
        for local in binder.bound {
            self.locals[local].ownership = ownership;
            self.locals[local].is_implicitly_unwrapped = matches!(written, Some(ast::TypeKind::Unwrapped(_)));
        }
        Stmt { kind: StmtKind::Let(pattern, value), span }
    }

    /// The value of a variable whose type is not written.
    pub(super) fn inferred_value(&mut self, value: &ast::Expr, scope: &Scope) -> Expr {
        let checked = self.check_expr(value, scope);
        let is_boxed = |item: &Expr| match &item.kind {
            ExprKind::Tuple(entry) => {
                entry.iter().any(|part| part.ty == Ty::any() && matches!(part.kind, ExprKind::Convert(_)))
            }
            kind => item.ty == Ty::any() && matches!(kind, ExprKind::Convert(_)),
        };
        let items = match (&*value.kind, &checked.kind) {
            (ast::ExprKind::Dictionary(_), ExprKind::Call(call)) => call.args.first().map(|array| &array.kind),
            (ast::ExprKind::Array(_), array) => Some(array),
            _ => None,
        };
        if matches!(items, Some(ExprKind::Array(items)) if !items.is_empty() && items.iter().all(is_boxed))
            && !self.sources.text(value.span).contains("Any")
        {
            let ty = self.show(checked.ty);
            let error = Diagnostic::error(
                value.span,
                format!("a literal with elements of different types could only be '{ty}'"),
            );
            self.report(error.with_help(format!("if that is meant, write ': {ty}' after the name")));
        }
        checked
    }

    /// A name for a type that has no spelling.
    pub(crate) fn spelled(&mut self, ty: Ty, span: Span, scope: &Scope) -> ast::TypeExpr {
        let name = At(span).ident(format!("$type{}", self.aliases.len()).as_str());
        scope.declare(name.name, Entity::Type(TypeDecl::Alias(self.add_resolved_alias(name, ty, scope.context))));
        At(span).named_type(name.name, Vec::new())
    }

    /// A variable that is computed, observed, lazy or wrapped becomes local functions, and storage if it needs any.
    fn local_property(&mut self, decl: &ast::Decl, binding: &ast::Binding, scope: &Scope, out: &mut Vec<Stmt>) {
        let [(name, _)] = bound_names(&binding.pattern)[..] else {
            return self.report(Diagnostic::error(decl.span, "a variable with accessors must have one name"));
        };
        let (at, inner) = (At(name.span), scope.child());
        let find = |kind| binding.accessors.iter().find(|accessor| accessor.kind == kind);
        let ret = |value| at.stmt(ast::StmtKind::Return(Some(value)));
        let new_value = || at.name("newValue");
        let mut functions = Vec::new();
        let (ty, getter, setter) = if let Some(getter) = find(AccessorKind::Get) {
            let Some(annotation) = binding.annotation.clone() else {
                return self.report(Diagnostic::error(name.span, "a computed variable needs a type"));
            };
            (
                annotation,
                getter.body.clone(),
                find(AccessorKind::Set).and_then(|setter| Some((setter.param, setter.body.clone()?))),
            )
        } else if let Some(wrapper) = wrapper_attribute(&decl.prefix) {
            let storage = format!("_{}", name.name);
            let value = Some(Self::wrapper_call(wrapper, binding.value.clone(), binding.annotation.clone()));
            let backing =
                ast::Binding { pattern: at.name(storage.as_str()), annotation: None, value, accessors: Vec::new() };
            out.push(self.variable(&backing, true, Ownership::Strong, decl.span, scope));
            let place = at.member(at.name(storage.as_str()), "wrappedValue");
            let ty = self.check_expr(&place, scope).ty;
            (
                self.spelled(ty, name.span, &inner),
                Some(at.block(vec![ret(place.clone())])),
                Some((None, at.block(vec![at.assign(place, new_value())]))),
            )
        } else if let (true, Some(value)) = (decl.prefix.modifiers.contains(Modifiers::LAZY), &binding.value) {
            let ty = match &binding.annotation {
                Some(annotation) => self.resolve_type(annotation, scope),
                None => self.check_expr(value, scope).ty,
            };
            let (optional, storage) = (self.optional(ty), || at.name("$storage"));
            let empty = Some(at.expr(ast::ExprKind::Nil));
            let backing = ast::Binding {
                pattern: storage(),
                annotation: Some(self.spelled(optional, name.span, &inner)),
                value: empty,
                accessors: Vec::new(),
            };
            out.push(self.variable(&backing, true, Ownership::Strong, decl.span, &inner));
            let some = |value| {
                at.call(at.expr(ast::ExprKind::ImplicitMember(at.ident("some").into())), vec![at.arg(None, value)])
            };
            let conditions = vec![ast::Condition::Case { pattern: at.expr(ast::ExprKind::Nil), value: storage() }];
            let fill = at.stmt(ast::StmtKind::If {
                conditions,
                then: at.block(vec![at.assign(storage(), some(value.clone()))]),
                otherwise: None,
            });
            let getter = at.block(vec![fill, ret(at.expr(ast::ExprKind::ForceUnwrap(storage())))]);
            (
                self.spelled(ty, name.span, &inner),
                Some(getter),
                Some((None, at.block(vec![at.assign(storage(), some(new_value()))]))),
            )
        } else {
            // Within the observers, the name means the storage.
            let backing = ast::Binding {
                pattern: binding.pattern.clone(),
                annotation: binding.annotation.clone(),
                value: binding.value.clone(),
                accessors: Vec::new(),
            };
            out.push(self.variable(&backing, true, Ownership::Strong, decl.span, &inner));
            let ty = inner.local(name.name).map_or_else(Ty::error, |local| self.locals[local].ty);
            let (ty, storage) = (self.spelled(ty, name.span, &inner), || at.name(name.name));
            let mut observer = |kind, function: &str, default: &str, argument| {
                let accessor = find(kind)?;
                let param = (accessor.param.unwrap_or(at.ident(default)), ty.clone());
                functions.push(at.func(function, Some(param), None, ast::Throws::No, accessor.body.clone()?));
                Some(at.stmt(ast::StmtKind::Expr(at.call(at.name(function), vec![at.arg(None, argument)]))))
            };
            let (before, after) = (
                observer(AccessorKind::WillSet, "willSet", "newValue", new_value()),
                observer(AccessorKind::DidSet, "didSet", "oldValue", at.name("$old")),
            );
            let old = Rc::new(ast::Binding {
                pattern: at.name("$old"),
                annotation: None,
                value: Some(storage()),
                accessors: Vec::new(),
            });
            let old = at.stmt(ast::StmtKind::Decl(ast::Decl {
                prefix: Rc::default(),
                kind: Syntax::Var { is_mutable: false, bindings: vec![old] },
                span: name.span,
            }));
            let steps = [Some(old), before, Some(at.assign(storage(), new_value())), after];
            (
                ty.clone(),
                Some(at.block(vec![ret(storage())])),
                Some((None, at.block(steps.into_iter().flatten().collect()))),
            )
        };
        let throws = find(AccessorKind::Get).map(|getter| getter.throws.clone()).unwrap_or_default();
        let accessors = functions.len();
        functions.push(at.func("get", None, Some(ty.clone()), throws, getter.unwrap_or_else(|| at.block(Vec::new()))));
        functions.extend(setter.map(|(param, body)| {
            at.func("set", Some((param.unwrap_or(at.ident("newValue")), ty)), None, ast::Throws::No, body)
        }));
        let first = self.user_entities.len();
        let decls: Vec<DeclId> = functions
            .iter()
            .flat_map(|function| self.collect(function, &local_home(&inner)))
            .filter_map(Entity::as_decl)
            .collect();
        self.user_entities.truncate(first);
        scope.declare(
            name.name,
            Entity::LocalProperty { getter: decls[accessors], setter: decls.get(accessors + 1).copied() },
        );
        for id in decls {
            let body = self.check_body(id, Part::Main).map(Rc::new);
            self.bodies.insert((id, Part::Main), crate::declare::Lazy::Known(body));
            out.push(Stmt { kind: StmtKind::Func(id), span: decl.span });
        }
    }
}
