//! Local variables that are computed, observed, lazy or wrapped. Each becomes local functions, and storage if it needs
//! any.

use std::rc::Rc;

use tcc_diagnostics::{Diagnostic, Span};
use tcc_syntax::ast::{self, Ident};

use super::local::local_home;
use crate::{
    AccessorKind, DeclId, Modifiers, Ownership, Part, Program, Ty,
    compose::At,
    declare::{Lazy, bound_names, wrapper_attributes},
    scope::{Entity, Scope},
    typed::{Stmt, StmtKind},
};

/// The code that stands for a variable.
struct Accessors {
    ty: ast::TypeExpr,
    getter: ast::Block,
    throws: ast::Throws,
    /// With the name of its parameter.
    setter: Option<(Ident, ast::Block)>,
    /// Functions that the setter calls.
    observers: Vec<ast::Decl>,
}

impl Accessors {
    /// `get { setup; return value } set { assignment }`, where the assignment uses `newValue`.
    fn new(at: At, ty: ast::TypeExpr, setup: Option<ast::Stmt>, value: ast::Expr, assignment: Vec<ast::Stmt>) -> Self {
        let getter = at.block(setup.into_iter().chain([at.stmt(ast::StmtKind::Return(Some(value)))]).collect());
        let setter = (!assignment.is_empty()).then(|| (at.ident("newValue"), at.block(assignment)));
        Self { ty, getter, throws: ast::Throws::No, setter, observers: Vec::new() }
    }
}

/// The variable being declared.
struct Property<'a> {
    name: Ident,
    binding: &'a ast::Binding,
    span: Span,
    outer: &'a Scope,
    /// Holds what only the accessors see.
    inner: Scope,
}

impl Property<'_> {
    fn accessor(&self, kind: AccessorKind) -> Option<&ast::Accessor> {
        self.binding.accessors.iter().find(|accessor| accessor.kind == kind)
    }
}

fn plain_binding(pattern: ast::Expr, annotation: Option<ast::TypeExpr>, value: Option<ast::Expr>) -> ast::Binding {
    ast::Binding { pattern, annotation, value, accessors: Vec::new() }
}

impl Program {
    pub(super) fn local_property(
        &mut self,
        decl: &ast::Decl,
        binding: &ast::Binding,
        scope: &Scope,
        out: &mut Vec<Stmt>,
    ) {
        let [(name, _)] = bound_names(&binding.pattern)[..] else {
            return self.report(Diagnostic::error(decl.span, "a variable with accessors must have one name"));
        };
        let property = Property { name, binding, span: decl.span, outer: scope, inner: scope.child() };
        let wrappers = wrapper_attributes(&decl.prefix);
        let accessors = match (property.accessor(AccessorKind::Get), &binding.value) {
            (Some(getter), _) => self.computed_local(&property, getter),
            _ if !wrappers.is_empty() => self.wrapped_local(&property, &wrappers, out),
            (None, Some(value)) if decl.prefix.modifiers.contains(Modifiers::LAZY) => {
                Some(self.lazy_local(&property, value, out))
            }
            _ => Some(self.observed_local(&property, out)),
        };
        if let Some(accessors) = accessors {
            self.declare_accessors(name, accessors, &property, out);
        }
    }

    fn computed_local(&mut self, property: &Property, getter: &ast::Accessor) -> Option<Accessors> {
        let at = At(property.name.span);
        let Some(ty) = property.binding.annotation.clone() else {
            self.report(Diagnostic::error(at.0, "a computed variable needs a type"));
            return None;
        };
        let setter = property.accessor(AccessorKind::Set);
        Some(Accessors {
            ty,
            getter: getter.body.clone().unwrap_or_else(|| at.block(Vec::new())),
            throws: getter.throws.clone(),
            setter: setter.and_then(|set| Some((set.param.unwrap_or(at.ident("newValue")), set.body.clone()?))),
            observers: Vec::new(),
        })
    }

    /// Declares `_name` and `$name` too.
    fn wrapped_local(
        &mut self,
        property: &Property,
        attributes: &[ast::Attribute],
        out: &mut Vec<Stmt>,
    ) -> Option<Accessors> {
        let (at, binding, scope) = (At(property.name.span), property.binding, property.outer);
        let wrappers = self.wrapper_types(attributes, scope).map_err(|error| self.report(error)).ok()?;
        let storage = at.name(format!("_{}", property.name.name).as_str());
        let ty = self.wrapper_annotation(attributes, &wrappers, binding.annotation.clone());
        let value = Self::wrapper_call(attributes, binding.value.clone(), binding.annotation.clone());
        let backing = plain_binding(storage.clone(), Some(ty), Some(value));
        out.push(self.variable(&backing, true, Ownership::Strong, property.span, scope));

        let mut expose = |holders: &[_], member| {
            let exposed = self.exposed(holders, member)?;
            let place = holders.iter().fold(storage.clone(), |base, _| at.member(base, member));
            let ty = self.check_expr(&place, scope).ty;
            let assignment = exposed.is_settable.then(|| at.assign(place.clone(), at.name("newValue")));
            let ty = self.spelled(ty, at.0, &property.inner);
            Some(Accessors::new(at, ty, None, place, assignment.into_iter().collect()))
        };
        let (value, projection) = (expose(&wrappers, "wrappedValue"), expose(&wrappers[..1], "projectedValue"));
        if let Some(projection) = projection {
            self.declare_accessors(at.ident(format!("${}", property.name.name).as_str()), projection, property, out);
        }
        value
    }

    fn lazy_local(&mut self, property: &Property, value: &ast::Expr, out: &mut Vec<Stmt>) -> Accessors {
        let (at, inner) = (At(property.name.span), &property.inner);
        let ty = match &property.binding.annotation {
            Some(annotation) => self.resolve_type(annotation, property.outer),
            None => self.check_expr(value, property.outer).ty,
        };
        let (storage, nil) = (|| at.name("$storage"), || at.expr(ast::ExprKind::Nil));
        let backing = plain_binding(storage(), Some(self.spelled(self.optional(ty), at.0, inner)), Some(nil()));
        out.push(self.variable(&backing, true, Ownership::Strong, property.span, inner));
        let store = |value| {
            let some = at.expr(ast::ExprKind::ImplicitMember(at.ident("some").into()));
            vec![at.assign(storage(), at.call(some, vec![at.arg(None, value)]))]
        };
        let conditions = vec![ast::Condition::Case { pattern: nil(), value: storage() }];
        let fill = at.stmt(ast::StmtKind::If { conditions, then: at.block(store(value.clone())), otherwise: None });
        let filled = at.expr(ast::ExprKind::ForceUnwrap(storage()));
        Accessors::new(at, self.spelled(ty, at.0, inner), Some(fill), filled, store(at.name("newValue")))
    }

    /// Within the observers, the name means the storage.
    fn observed_local(&mut self, property: &Property, out: &mut Vec<Stmt>) -> Accessors {
        let (at, binding, inner) = (At(property.name.span), property.binding, &property.inner);
        let backing = plain_binding(binding.pattern.clone(), binding.annotation.clone(), binding.value.clone());
        out.push(self.variable(&backing, true, Ownership::Strong, property.span, inner));
        let ty = inner.local(property.name.name).map_or_else(Ty::error, |local| self.locals[local].ty);
        let (ty, storage) = (self.spelled(ty, at.0, inner), || at.name(property.name.name));
        let mut observers = Vec::new();
        let mut observer = |kind, function: &str, default: &str, argument: &str| {
            let accessor = property.accessor(kind)?;
            let param = (accessor.param.unwrap_or(at.ident(default)), ty.clone());
            observers.push(at.func(function, Some(param), None, ast::Throws::No, accessor.body.clone()?));
            Some(at.stmt(ast::StmtKind::Expr(at.call(at.name(function), vec![at.arg(None, at.name(argument))]))))
        };
        let before = observer(AccessorKind::WillSet, "willSet", "newValue", "newValue");
        let after = observer(AccessorKind::DidSet, "didSet", "oldValue", "$old");
        let bindings = vec![Rc::new(plain_binding(at.name("$old"), None, Some(storage())))];
        let kind = ast::DeclKind::Var { is_mutable: false, bindings };
        let old = at.stmt(ast::StmtKind::Decl(ast::Decl { prefix: Rc::default(), kind, span: at.0 }));
        let steps = [Some(old), before, Some(at.assign(storage(), at.name("newValue"))), after];
        Accessors { observers, ..Accessors::new(at, ty, None, storage(), steps.into_iter().flatten().collect()) }
    }

    fn declare_accessors(&mut self, name: Ident, accessors: Accessors, property: &Property, out: &mut Vec<Stmt>) {
        let Accessors { ty, getter, throws, setter, observers: mut functions } = accessors;
        let (at, getter_position, home) = (At(name.span), functions.len(), local_home(&property.inner.child()));
        functions.push(at.func("get", None, Some(ty.clone()), throws, getter));
        functions.extend(setter.map(|(param, body)| at.func("set", Some((param, ty)), None, ast::Throws::No, body)));
        let first = self.user_entities.len();
        let decls: Vec<DeclId> =
            functions.iter().flat_map(|function| self.collect(function, &home)).filter_map(Entity::as_decl).collect();
        self.user_entities.truncate(first);
        let (getter, setter) = (decls[getter_position], decls.get(getter_position + 1).copied());
        property.outer.declare(name.name, Entity::LocalProperty { getter, setter });
        for id in decls {
            let body = self.check_body(id, Part::Main).map(Rc::new);
            self.bodies.insert((id, Part::Main), Lazy::Known(body));
            out.push(Stmt { kind: StmtKind::Func(id), span: property.span });
        }
    }
}
