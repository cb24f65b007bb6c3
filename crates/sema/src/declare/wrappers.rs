//! Property wrappers: `@W var x` becomes the stored `_x`, and the computed `x` and `$x`.

use std::rc::Rc;

use tcc_diagnostics::Diagnostic;
use tcc_syntax::ast;

use super::*;
use crate::{
    AccessorKind, Modifiers, Program,
    compose::At,
    scope::RoutineKind,
    typed::{Expr, ExprKind},
};

/// A wrapped property, which waits until every type has been entered.
pub(crate) struct PendingWrapper {
    prefix: Rc<ast::DeclPrefix>,
    binding: Rc<ast::Binding>,
    home: Home,
}

#[derive(Clone)]
pub(crate) struct WrappedProperty {
    pub property: DeclId,
    /// The outermost first.
    pub wrappers: Vec<ast::Attribute>,
    pub initial_value: Option<ast::Expr>,
    /// Whether a memberwise initializer takes the wrapped value, rather than the wrapper.
    pub takes_value: bool,
}

/// How a member that wrappers hold for a property is read and written, as seen from the outermost wrapper.
#[derive(Clone, Copy)]
pub(crate) struct Exposed {
    pub is_settable: bool,
    has_mutating_getter: bool,
    has_mutating_setter: bool,
}

/// Attributes in capitals are types, but for these.
const BUILT_IN: [&str; 2] = ["MainActor", "Sendable"];

pub(crate) fn wrapper_attributes(prefix: &ast::DeclPrefix) -> Vec<ast::Attribute> {
    let is_type = |name: Symbol| name.starts_with(char::is_uppercase) && !BUILT_IN.contains(&name.as_str());
    prefix.attributes.iter().filter(|attribute| is_type(attribute.name.name)).cloned().collect()
}

impl Program {
    pub(super) fn defer_wrapped(
        &mut self,
        prefix: &Rc<ast::DeclPrefix>,
        is_mutable: bool,
        binding: &Rc<ast::Binding>,
        home: &Home,
    ) -> bool {
        let is_wrapped = !wrapper_attributes(prefix).is_empty();
        let is_computed = binding.accessors.iter().any(|accessor| accessor.kind == AccessorKind::Get);
        if is_wrapped && (is_computed || !is_mutable) {
            self.report(Diagnostic::error(binding.pattern.span, "a property wrapper can only apply to a stored 'var'"));
        }
        if is_wrapped {
            self.pending_wrappers.push(PendingWrapper {
                prefix: prefix.clone(),
                binding: binding.clone(),
                home: home.clone(),
            });
        }
        is_wrapped
    }

    /// `Outer(wrappedValue: Inner(wrappedValue: value, ...), ...)`
    pub(crate) fn wrapper_call(
        wrappers: &[ast::Attribute],
        value: Option<ast::Expr>,
        annotation: Option<ast::TypeExpr>,
    ) -> ast::Expr {
        let at = At(wrappers[0].name.span);
        let typed = |value| match annotation {
            Some(ty) => at.expr(ast::ExprKind::Sequence(
                at.expr(ast::ExprKind::Paren(value)),
                vec![ast::Infix::Cast(ast::CastKind::As, ty)],
            )),
            None => value,
        };
        let wrap = |value: Option<ast::Expr>, wrapper: &ast::Attribute| {
            let args = value.map(|value| at.arg(Some("wrappedValue"), value)).into_iter().chain(wrapper.args.clone());
            let name = ast::NameRef { generic_args: wrapper.generic_args.clone(), ..wrapper.name.into() };
            Some(at.call(at.expr(ast::ExprKind::Name(name)), args.collect()))
        };
        wrappers.iter().rfold(value.map(typed), wrap).expect("there is at least one wrapper")
    }

    pub(crate) fn wrapper_types(
        &mut self,
        wrappers: &[ast::Attribute],
        scope: &Scope,
    ) -> Result<Vec<NominalId>, Diagnostic> {
        let resolve = |&ast::Attribute { name, .. }| {
            let found = self.type_named(name, &[], scope).and_then(Ty::as_nominal).map(|nominal| nominal.0);
            match found.filter(|&id| self.nominals[id].nominal.attributes.has("propertyWrapper")) {
                Some(id) if self.exposed(&[id], "wrappedValue").is_some() => Ok(id),
                Some(_) => Err(format!("'{}' has no property named 'wrappedValue'", name.name)),
                None => Err(format!("unknown attribute '{}'", name.name)),
            }
            .map_err(|message| Diagnostic::error(name.span, message))
        };
        wrappers.iter().map(resolve).collect()
    }

    /// The type of the storage, with as many generic arguments as the property's own type shows.
    pub(crate) fn wrapper_annotation(
        &mut self,
        wrappers: &[ast::Attribute],
        ids: &[NominalId],
        wrapped: Option<ast::TypeExpr>,
    ) -> ast::TypeExpr {
        let wrap = |wrapped: Option<ast::TypeExpr>, (wrapper, &id): (&ast::Attribute, _)| {
            let implied = wrapped.filter(|_| wrapper.generic_args.is_empty() && self.wraps_its_parameter(id));
            let args = implied.map_or_else(|| wrapper.generic_args.clone(), |ty| vec![ty]);
            Some(At(wrapper.name.span).named_type(wrapper.name.name, args))
        };
        wrappers.iter().zip(ids).rfold(wrapped, wrap).expect("there is at least one wrapper")
    }

    /// What can be done with `member` of `member` and so on through the wrappers, if they have it.
    pub(crate) fn exposed(&mut self, wrappers: &[NominalId], member: &str) -> Option<Exposed> {
        let mut exposed = Exposed { is_settable: true, has_mutating_getter: false, has_mutating_setter: true };
        for &wrapper in wrappers.iter().rev() {
            let decl = *self.nominal_members(wrapper, member.into()).first()?;
            let storage = self.decls[decl].decl.storage()?;
            let mutates = |is_changed| storage.has_mutating_getter || is_changed && storage.has_mutating_setter;
            let can_change = storage.is_settable && storage.setter_access > Access::Private;
            exposed = Exposed {
                is_settable: exposed.is_settable && (can_change || !exposed.has_mutating_setter),
                has_mutating_getter: mutates(exposed.has_mutating_getter),
                has_mutating_setter: mutates(exposed.has_mutating_setter),
            };
        }
        Some(exposed)
    }

    pub(crate) fn expand_wrappers(&mut self) {
        for pending in std::mem::take(&mut self.pending_wrappers) {
            if let Err(error) = self.expand_wrapper(&pending) {
                self.report(error);
            }
        }
    }

    fn expand_wrapper(&mut self, PendingWrapper { prefix, binding, home }: &PendingWrapper) -> Result<(), Diagnostic> {
        let wrappers = wrapper_attributes(prefix);
        let [(name, _)] = bound_names(&binding.pattern)[..] else {
            return Err(Diagnostic::error(wrappers[0].name.span, "a property wrapper can only apply to one variable"));
        };
        let (at, ids) = (At(name.span), self.wrapper_types(&wrappers, &home.scope)?);
        let (wrapper, id) = (&wrappers[wrappers.len() - 1], ids[ids.len() - 1]);
        let inits: Vec<_> = self.own_decls(id, "init".into()).into_iter().map(|init| self.shapes(init)).collect();
        let takes_value = binding.value.is_some()
            || wrapper.args.iter().all(|arg| arg.label.is_none_or(|label| label.name != "wrappedValue"))
                && inits.iter().any(|init| {
                    init.first().is_some_and(|first| {
                        first.label.is_some_and(|label| label == "wrappedValue") && !first.has_default
                    })
                });
        let starts_alone = inits.iter().any(|init| init.iter().all(|param| param.has_default));
        let is_optional = matches!(binding.annotation, Some(ast::TypeExpr { kind: ast::TypeKind::Optional(_), .. }));
        let initial_value =
            binding.value.clone().or_else(|| (is_optional && takes_value).then(|| at.expr(ast::ExprKind::Nil)));
        let has_value = initial_value.is_some() || starts_alone || !takes_value && !wrapper.args.is_empty();
        let storage_name = format!("_{}", name.name);
        let backing = Rc::new(ast::Binding {
            pattern: at.name(storage_name.as_str()),
            annotation: Some(self.wrapper_annotation(&wrappers, &ids, binding.annotation.clone())),
            value: has_value.then(|| Self::wrapper_call(&wrappers, initial_value.clone(), binding.annotation.clone())),
            accessors: Vec::new(),
        });
        let bare = Rc::new(ast::DeclPrefix { attributes: Vec::new(), ..ast::DeclPrefix::clone(prefix) });
        let storage = self.add_variable(
            &Rc::new(ast::DeclPrefix { modifiers: prefix.modifiers, ..ast::DeclPrefix::default() }),
            backing,
            home,
        );
        let observers: Vec<_> = binding.accessors.iter().collect();
        let (value, projection) = ((name.name, binding.annotation.clone(), &observers[..]), format!("${}", name.name));
        let property = self.expose(&ids, "wrappedValue", value, storage, &bare, home).expect("each wrapper has one");
        self.expose(&ids[..1], "projectedValue", (projection.as_str().into(), None, &[]), storage, &bare, home);
        let takes_value = takes_value && (initial_value.is_some() || !has_value);
        self.decls[storage].wrapped_property = Some(WrappedProperty { property, wrappers, initial_value, takes_value });
        if let Some(owner) = self.decls[storage].decl.owner {
            let mut fields = std::mem::take(&mut self.nominals[owner].fields);
            fields.sort_by_key(|&field| self.decls[field].decl.span);
            self.nominals[owner].fields = fields;
        }
        Ok(())
    }

    /// Whether a wrapper's one generic parameter is the type of its wrapped value.
    fn wraps_its_parameter(&mut self, wrapper: NominalId) -> bool {
        let nominal = self.nominal(wrapper);
        let wrapped = self.own_decls(wrapper, "wrappedValue".into());
        nominal.own_params == 1
            && wrapped.first().is_some_and(|&decl| {
                nominal.params.last().map(|&param| Ty::param(param)) == Some(self.signature(decl).result)
            })
    }

    fn add_variable(&mut self, prefix: &Rc<ast::DeclPrefix>, binding: Rc<ast::Binding>, home: &Home) -> DeclId {
        let id = self.collect_binding(prefix, true, &binding, home)[0];
        let decl = self.decl(id);
        self.enter(decl.name, Entity::Decl(id), decl.span, home);
        id
    }

    /// Declares a computed property that stands for one of the wrapper's, if the wrapper has that.
    fn expose(
        &mut self,
        wrappers: &[NominalId],
        member: &str,
        (name, annotation, observers): (Symbol, Option<ast::TypeExpr>, &[&ast::Accessor]),
        storage: DeclId,
        prefix: &Rc<ast::DeclPrefix>,
        home: &Home,
    ) -> Option<DeclId> {
        let (inner, backing) = (self.exposed(wrappers, member)?, self.decl(storage));
        let at = At(backing.span);
        let place = || wrappers.iter().fold(at.name(backing.name), |base, _| at.member(base, member));
        let in_value_type = backing.storage()?.has_mutating_setter;
        let modifier =
            |is_needed: bool, modifier| if is_needed && in_value_type { modifier } else { Modifiers::empty() };
        let read = at.stmt(ast::StmtKind::Return(Some(place())));
        let mut accessors =
            vec![at.accessor(AccessorKind::Get, modifier(inner.has_mutating_getter, Modifiers::MUTATING), read)];
        if inner.is_settable {
            // Each observer runs as a closure that is called on the spot.
            let run = |kind, default: &str, argument| {
                let observer = observers.iter().find(|observer| observer.kind == kind)?;
                let body = at.grouped(observer.body.clone()?);
                let closure =
                    at.closure(vec![(observer.param.map_or(default, |param| param.name.as_str()), None)], body);
                Some((closure, argument))
            };
            let call =
                |(closure, argument)| at.stmt(ast::StmtKind::Expr(at.call(closure, vec![at.arg(None, argument)])));
            let steps = [
                run(AccessorKind::WillSet, "newValue", at.name("newValue")).map(call),
                Some(at.assign(place(), at.name("newValue"))),
            ];
            let mut body = at.grouped(at.block(steps.into_iter().flatten().collect()));
            if let Some(after) = run(AccessorKind::DidSet, "oldValue", at.name("$old")).map(call) {
                let both = at.grouped(at.block(vec![body, after]));
                body = call((at.closure(vec![("$old", None)], both), place()));
            }
            accessors.push(at.accessor(
                AccessorKind::Set,
                modifier(!inner.has_mutating_setter, Modifiers::NONMUTATING),
                body,
            ));
        }
        Some(self.add_variable(
            prefix,
            Rc::new(ast::Binding { pattern: at.name(name), annotation, value: None, accessors }),
            home,
        ))
    }

    /// If assigning this place is how an initializer gives a wrapper its first value: the wrapper's storage.
    pub(crate) fn wrapper_initialization(&self, place: &Expr, scope: &Scope) -> Option<DeclId> {
        let ExprKind::Storage(call) = &place.kind else { return None };
        let routine = scope.routine();
        let is_on_self = matches!(call.receiver.as_ref()?.kind, ExprKind::Local(id) if self.locals[id].name == "self");
        let owner = self.decls[routine.decl?]
            .decl
            .owner
            .filter(|_| is_on_self && routine.kind == RoutineKind::Initializer && !routine.calls_self_init.get())?;
        self.nominals[owner].fields.iter().copied().find(|&field| {
            let info = &self.decls[field];
            info.wrapped_property.as_ref().is_some_and(|wrapped| {
                wrapped.property == call.callee.decl && wrapped.takes_value && wrapped.initial_value.is_none()
            })
        })
    }
}
