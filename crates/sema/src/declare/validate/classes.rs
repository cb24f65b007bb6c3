//! Inheritance and overriding.

use tcc_diagnostics::Diagnostic;

use crate::{DeclKind, Modifiers, Program, declare::*};

impl Program {
    pub(super) fn validate_class(&mut self, id: NominalId) {
        let (nominal, inits) = (self.nominal(id), self.own_decls(id, "init".into()));
        if !inits.iter().any(|&init| self.is_designated(init)) && !self.has_all_initial_values(id) {
            let error = Diagnostic::error(nominal.span, format!("class '{}' has no initializers", nominal.name));
            return self.report(error.with_help("write one, or give each stored property an initial value"));
        }
        let Some((base, _)) = self.declared_superclass(id).and_then(Ty::as_nominal) else { return };
        self.subclassed.insert(base);
        if self.nominals[base].nominal.attributes.is(Modifiers::FINAL) {
            self.report(Diagnostic::error(
                nominal.span,
                format!("cannot inherit from the final class '{}'", self.nominals[base].nominal.name),
            ));
        }
        for required in self.own_decls(base, "init".into()) {
            if self.decl(required).attributes.is(Modifiers::REQUIRED)
                && (self.is_designated(required) || !self.nominals[id].inherits_convenience_inits)
                && !inits.iter().any(|&init| self.overridden(init) == Some(required))
            {
                let message =
                    format!("'{}' must provide the required initializer '{}'", nominal.name, self.full_name(required));
                self.report(Diagnostic::error(nominal.span, message));
            }
        }
    }

    /// A read-only property may narrow its type, but not become optional.
    fn changes_type(&mut self, id: DeclId, base: DeclId) -> bool {
        let (ty, original) = (self.signature(id).result, self.signature(base).result);
        let is_settable = self.decl(base).is_settable();
        let is_comparable = ![ty, original].iter().any(|ty| ty.is_abstract() || ty.has_error());
        is_comparable && (is_settable && ty != original || self.wrapped(ty) == Some(original) && original != Ty::any())
    }

    pub(super) fn override_error(&mut self, id: DeclId) -> Option<Diagnostic> {
        let decl = self.decl(id);
        let is_marked = decl.attributes.is(Modifiers::OVERRIDE);
        let error = |message: String| Diagnostic::error(decl.span, message);
        let Some(base) = self.overridden(id) else {
            let is_class_member = decl.owner.is_none_or(|owner| !self.is_protocol(owner));
            return (is_marked && is_class_member)
                .then(|| error(format!("'{}' does not override anything in a superclass", self.full_name(id))));
        };
        let original = self.decl(base);

        let error = match decl.kind {
            DeclKind::Init { .. }
                if original.attributes.is(Modifiers::REQUIRED) && !decl.attributes.is(Modifiers::REQUIRED) =>
            {
                error("this initializer overrides a required one".to_owned()).with_help("mark it 'required'")
            }
            DeclKind::Init { is_failable: true }
                if is_marked && matches!(original.kind, DeclKind::Init { is_failable: false }) =>
            {
                error("an initializer that can fail cannot override one that cannot".to_owned())
            }
            DeclKind::Init { .. }
                if is_marked && !self.is_designated(base) && !original.attributes.is(Modifiers::REQUIRED) =>
            {
                error("a convenience initializer cannot be overridden".to_owned()).with_help("delete 'override'")
            }
            DeclKind::Init { .. }
                if is_marked || !self.is_designated(base) || original.attributes.is(Modifiers::REQUIRED) =>
            {
                return None;
            }
            DeclKind::Var(ref storage) if storage.accessors.is_empty() => {
                error(format!("cannot override with a stored property '{}'", decl.name))
            }
            _ if !is_marked => error(format!("'{}' overrides a member of a superclass", self.full_name(id)))
                .with_help("add the keyword 'override'"),
            _ if !original.is_overridable => {
                error(format!("'{}' cannot be overridden: it is final, static, constant or in an extension", decl.name))
            }
            _ if matches!(self.contexts[self.decls[id].container].kind, ContextKind::Extension(_)) => {
                error("an extension cannot override".to_owned()).with_help("move this into the body of the class")
            }
            _ if self.decls[id].access == Access::Private => error("an override cannot be private".to_owned()),
            DeclKind::Var(_) if self.changes_type(id, base) => {
                error(format!("an override of '{}' must keep its type", decl.name))
            }
            _ if original.is_settable() && !decl.is_settable() => {
                error(format!("cannot override mutable '{}' with one that is read-only", decl.name))
            }
            _ if self.signature(id).throws == crate::Throws::Yes
                && self.signature(base).throws == crate::Throws::No =>
            {
                error("cannot override a method that does not throw with one that does".to_owned())
            }
            _ => return None,
        };
        Some(error.with_label(original.span, "the superclass's is here"))
    }
}
