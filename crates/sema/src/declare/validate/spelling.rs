//! How a type may be written: where `any`, `!` and a class's `Self` belong.

use tcc_diagnostics::Diagnostic;
use tcc_syntax::ast::{TypeExpr, TypeKind};

use crate::{
    Program,
    declare::{signature::spells_self, *},
};

impl Program {
    /// Checks the type of a value, as written.
    pub(crate) fn check_spelling(&mut self, written: &TypeExpr, scope: &Scope) {
        if !written.span.is_user() {
            return;
        }
        let error = |message: String| Diagnostic::error(written.span, message);
        match &written.kind {
            TypeKind::Any(inner) => {
                let mut ty = self.silently(|this| this.resolve_raw(inner, scope));
                while let Some(inner) = ty.instance().or(self.wrapped(ty)) {
                    ty = inner;
                }
                if ty.as_existential().is_none() && !ty.has_error() {
                    self.report(
                        error(format!("'any' needs a protocol, not '{}'", self.show(ty))).with_help("delete it"),
                    );
                }
                return;
            }
            TypeKind::Some(_) => return,
            TypeKind::Named { base, name, args } => {
                let ty = base.is_none().then(|| self.silently(|this| this.type_named(*name, &[], scope))).flatten();
                if let Some(&[protocol]) = ty.and_then(Ty::as_existential).map(|bounds| &bounds.protocols[..])
                    && self.nominal(protocol).name == name.name
                {
                    self.bare_protocols.push((protocol, written.span));
                }
                return args.iter().for_each(|arg| self.check_inner_spelling(arg, scope));
            }
            _ => {}
        }
        written.children().into_iter().for_each(|child| self.check_inner_spelling(child, scope));
    }

    fn check_inner_spelling(&mut self, written: &TypeExpr, scope: &Scope) {
        if matches!(written.kind, TypeKind::Unwrapped(_)) {
            let error = Diagnostic::error(written.span, "only a whole declaration can have a type that ends in '!'");
            self.report(error.with_help("write '?'"));
        }
        self.check_spelling(written, scope);
    }

    /// Comes last, since a protocol's requirements may mention the protocol.
    pub(super) fn validate_bare_protocols(&mut self) {
        let mut verdicts = FxHashMap::default();
        for (protocol, span) in std::mem::take(&mut self.bare_protocols) {
            if *verdicts.entry(protocol).or_insert_with(|| self.needs_any(protocol)) {
                let name = self.nominal(protocol).name;
                let error = Diagnostic::error(span, format!("as a type, '{name}' must be written 'any {name}'"));
                self.report(error.with_help("it has an associated type, or a requirement that takes 'Self'"));
            }
        }
    }

    fn needs_any(&mut self, protocol: NominalId) -> bool {
        self.with_refined(vec![protocol]).into_iter().any(|protocol| {
            self.load_body(protocol, |_| true);
            let this = self.declared_type(protocol);
            !self.associated_types(protocol).is_empty()
                || self.loaded_requirements(protocol).into_iter().any(|requirement| {
                    !self.decl(requirement).name.starts_with('_')
                        && self
                            .signature(requirement)
                            .params
                            .iter()
                            .any(|param| Bounds::default().hides(this, param.ty.ty))
                })
        })
    }

    /// In a class, `Self` may be a subclass, so nothing can be sure to supply one.
    pub(super) fn covariant_self_error(&self, id: DeclId) -> Option<Diagnostic> {
        let DeclInfo { decl, syntax, .. } = &self.decls[id];
        let class = decl.owner.filter(|&owner| self.is_class(self.declared_type(owner)) && decl.span.is_user())?;
        let is_stored = decl.storage().is_some_and(|storage| storage.is_stored);
        let supplied = syntax.params().len() + usize::from(is_stored || decl.is_settable());
        let written = syntax.written_types().take(supplied).find(|ty| spells_self(ty))?;
        let error = Diagnostic::error(written.span, "in a class, 'Self' can only be the type of a result");
        Some(error.with_help(format!("write '{}'", self.nominal(class).name)))
    }
}
