//! Declarations within a body.

use std::rc::Rc;

use tcc_diagnostics::{Diagnostic, Span, Symbol};
use tcc_syntax::ast::{self, DeclKind as Syntax};

use super::pattern::Binder;
use crate::{
    DeclId, LocalKind, Modifiers, Ownership, Program, Ty,
    compose::At,
    declare::{Home, SomeMeaning, bound_names, hole, redeclaration, wrapper_attributes},
    infer::Purpose,
    scope::{Entity, Marker, Scope, TypeDecl},
    typed::{Expr, ExprKind, Stmt, StmtKind},
};

pub(super) fn local_home(scope: &Scope) -> Home {
    Home { container: scope.context, scope: scope.clone(), is_local: true }
}

/// What a pattern alone tells of the type of its value.
fn shape_of(pattern: &ast::Expr) -> Ty {
    match &*pattern.kind {
        ast::ExprKind::Paren(inner) => shape_of(inner),
        ast::ExprKind::Tuple(parts) => {
            Ty::tuple(parts.iter().map(|part| (part.label.map(|label| label.name), shape_of(&part.value))).collect())
        }
        _ => hole(),
    }
}

fn is_cast(expr: &ast::Expr) -> bool {
    match &*expr.kind {
        ast::ExprKind::Paren(inner) => is_cast(inner),
        ast::ExprKind::Sequence(_, rest) => matches!(rest.last(), Some(ast::Infix::Cast(..))),
        _ => false,
    }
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
                    if is_plain && wrapper_attributes(&decl.prefix).is_empty() {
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

    pub(super) fn variable(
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
                self.report(redeclaration(name.name, name.span, self.locals[*earlier].span));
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
        let wanted = annotation.or((ownership == Ownership::Weak).then(|| self.optional(hole())));
        let wanted = wanted.or(Some(shape_of(&binding.pattern)).filter(|&shape| shape != hole()));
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
        let is_boxed = |part: &Expr| part.ty == Ty::any() && matches!(part.kind, ExprKind::Convert(_));
        let has_boxed = |item: &Expr| match &item.kind {
            ExprKind::Tuple(entry) => entry.iter().any(is_boxed),
            _ => is_boxed(item),
        };
        let items = match (&*value.kind, &checked.kind) {
            (ast::ExprKind::Dictionary(written), ExprKind::Call(call))
                if !written.iter().any(|entry| is_cast(&entry.1)) =>
            {
                call.args.first().map(|array| &array.kind)
            }
            (ast::ExprKind::Array(written), array) if !written.iter().any(is_cast) => Some(array),
            _ => None,
        };
        if matches!(items, Some(ExprKind::Array(items)) if !items.is_empty() && items.iter().all(has_boxed)) {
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
    pub(crate) fn alias_for(&mut self, ty: Ty, span: Span, scope: &Scope) -> Symbol {
        let name = At(span).ident(format!("$type{}", self.aliases.len()).as_str());
        scope.declare(name.name, Entity::Type(TypeDecl::Alias(self.add_resolved_alias(name, ty, scope.context))));
        name.name
    }

    pub(crate) fn spelled(&mut self, ty: Ty, span: Span, scope: &Scope) -> ast::TypeExpr {
        At(span).named_type(self.alias_for(ty, span, scope), Vec::new())
    }
}
