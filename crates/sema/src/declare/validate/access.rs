//! A declaration must not be visible where the types in its signature are not.

use tcc_diagnostics::Diagnostic;

use crate::{Program, declare::*};

impl Program {
    /// Whether the type, or one that it is nested in, is marked as not for other files.
    pub(super) fn is_file_private(&self, id: NominalId) -> bool {
        let Some(parent) = self.contexts[self.nominals[id].context].parent else { return false };
        let nominal = &self.nominals[id].nominal;
        nominal.span.is_user()
            && (nominal.attributes.0.access.is_some_and(|access| access <= Access::FilePrivate)
                || !self.is_shared(parent))
    }

    /// Whether other files can see what is declared here with no modifier.
    fn is_shared(&self, id: ContextId) -> bool {
        let context = &self.contexts[id];
        match context.kind {
            ContextKind::Module => true,
            ContextKind::Type(owner) | ContextKind::Extension(owner) => {
                context.default_access > Access::FilePrivate && !self.is_file_private(owner)
            }
            ContextKind::Member => false,
        }
    }

    pub(super) fn exposure_error(&mut self, id: DeclId) -> Option<Diagnostic> {
        let (decl, info) = (self.decl(id), &self.decls[id]);
        let is_written = !matches!(info.syntax, Syntax::MemberwiseInit | Syntax::InheritedInit(_));
        if !is_written || decl.is_local || info.access <= Access::FilePrivate || !self.is_shared(info.container) {
            return None;
        }
        self.signature(id).types().find_map(|ty| self.exposure_by(decl.name, decl.span, ty))
    }

    /// A class must not be more visible than its superclass, nor a protocol than those that it refines.
    pub(super) fn inheritance_exposure(&mut self, id: NominalId) -> Option<Diagnostic> {
        let nominal = self.nominal(id);
        let mut inherited = self.inherited_types(self.nominals[id].context);
        inherited.retain(|(ty, _)| !self.is_file_private(id) && (self.is_protocol(id) || self.is_class(*ty)));
        inherited.into_iter().find_map(|(ty, _)| self.exposure_by(nominal.name, nominal.span, ty))
    }

    /// The error for something that other files can see, if they could not see its type.
    pub(crate) fn exposure_by(&self, name: Symbol, span: Span, ty: Ty) -> Option<Diagnostic> {
        let mut hidden = None;
        ty.mentions(&mut |part| {
            let protocols = part.as_existential().map_or(&[][..], |bounds| &bounds.protocols);
            let mut named = part.as_nominal().map(|(id, _)| id).into_iter().chain(protocols.iter().copied());
            let is_marked = |id: &NominalId| {
                self.nominals[*id].nominal.attributes.0.access.is_some_and(|access| access <= Access::FilePrivate)
            };
            hidden = named.find(|id| is_marked(id) && self.is_file_private(*id));
            hidden.is_some()
        });
        let hidden = self.nominal(hidden.filter(|_| span.is_user())?);
        let error = Diagnostic::error(
            span,
            format!("'{name}' is more widely visible than '{}', which it mentions", hidden.name),
        );
        Some(
            error
                .with_label(hidden.span, "this is private")
                .with_help(format!("make '{name}' private too, or '{}' not", hidden.name)),
        )
    }
}
