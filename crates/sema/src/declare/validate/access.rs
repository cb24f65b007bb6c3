//! A declaration must not be visible where the types in its signature are not.

use tcc_diagnostics::Diagnostic;

use crate::{DeclKind, Program, declare::*};

impl Program {
    /// How widely a type can be seen, given what it is nested in. It is never less than its own file.
    pub(super) fn visibility(&self, id: NominalId) -> Access {
        let NominalInfo { nominal, context, .. } = &self.nominals[id];
        match self.contexts[*context].parent {
            Some(container) if nominal.span.is_user() => self.visibility_in(container, nominal.attributes.0.access),
            _ => Access::Public,
        }
    }

    fn visibility_in(&self, container: ContextId, written: Option<Access>) -> Access {
        let context = &self.contexts[container];
        let own = written.unwrap_or(context.default_access).max(Access::FilePrivate);
        match context.kind {
            ContextKind::Module => own,
            ContextKind::Type(owner) | ContextKind::Extension(owner) => own.min(self.visibility(owner)),
            ContextKind::Member => Access::FilePrivate,
        }
    }

    pub(super) fn exposure_error(&mut self, id: DeclId) -> Option<Diagnostic> {
        let (decl, info) = (self.decl(id), &self.decls[id]);
        if info.syntax.is_implicit() || decl.is_local {
            return None;
        }
        let follows_owner = decl.is_requirement || matches!(decl.kind, DeclKind::Case { .. });
        let access = self.visibility_in(info.container, Some(if follows_owner { Access::Public } else { info.access }));
        self.signature(id).types().find_map(|ty| self.exposure_by(decl.name, decl.span, access, ty))
    }

    pub(super) fn alias_exposure(&self, id: AliasId, ty: Ty) -> Option<Diagnostic> {
        let Alias { name, context, access, .. } = self.aliases[id];
        self.exposure_by(name.name, name.span, self.visibility_in(self.contexts[context].parent?, Some(access)), ty)
    }

    /// A class must not be more visible than its superclass, nor a protocol than those that it refines.
    pub(super) fn inheritance_exposure(&mut self, id: NominalId) -> Option<Diagnostic> {
        let nominal = self.nominal(id);
        let mut inherited = self.inherited_types(self.nominals[id].context);
        inherited.retain(|(ty, _)| self.is_protocol(id) || self.is_class(*ty));
        inherited.into_iter().find_map(|(ty, _)| self.exposure_by(nominal.name, nominal.span, self.visibility(id), ty))
    }

    /// The error for something that can be seen more widely than its type can.
    pub(crate) fn exposure_by(&self, name: Symbol, span: Span, access: Access, ty: Ty) -> Option<Diagnostic> {
        let mut hidden = None;
        ty.mentions(&mut |part| {
            let protocols = part.as_existential().map_or(&[][..], |bounds| &bounds.protocols);
            let mut named = part.as_nominal().map(|(id, _)| id).into_iter().chain(protocols.iter().copied());
            hidden = named.find(|&id| self.visibility(id) < access);
            hidden.is_some()
        });
        let hidden = hidden.filter(|_| span.is_user())?;
        let level = if self.visibility(hidden) == Access::Internal { "internal" } else { "private" };
        let hidden = self.nominal(hidden);
        let message = format!("'{name}' is more widely visible than '{}', which it mentions", hidden.name);
        let error = Diagnostic::error(span, message).with_label(hidden.span, format!("this is {level}"));
        Some(error.with_help(format!("make '{name}' {level} too, or '{}' not", hidden.name)))
    }
}
