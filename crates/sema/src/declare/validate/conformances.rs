//! Protocols, and the types that claim to conform to them.

use tcc_diagnostics::Diagnostic;

use crate::{DeclKind, Modifiers, NominalKind, Program, declare::synthesize::DERIVED, declare::*};

impl Program {
    pub(super) fn validate_protocol(&mut self, id: NominalId) {
        self.protocol_requirements(id);
        if self.conformances(id).contains_key(&id) {
            let nominal = self.nominal(id);
            self.report(Diagnostic::error(nominal.span, format!("'{}' inherits from itself", nominal.name)));
        }
    }

    /// Checks the conformances that a type's body or one extension declares.
    pub(crate) fn validate_conformances(&mut self, context: ContextId) {
        let Some(id) = self.contexts[context].owner() else { return };
        let is_body = self.contexts[context].kind == ContextKind::Type(id);
        let kind = self.nominals[id].nominal.kind;
        for (at, (ty, span)) in self.inherited_types(context).into_iter().enumerate() {
            let may_be_concrete = is_body
                && match kind {
                    NominalKind::Enum => at == 0,
                    NominalKind::Class => at == 0 && self.is_class(ty),
                    NominalKind::Protocol => self.is_class(ty),
                    NominalKind::Struct => false,
                };
            if ty.as_existential().is_none() && !ty.has_error() && !may_be_concrete {
                self.report(Diagnostic::error(
                    span,
                    format!("'{}' cannot inherit from '{}'", self.nominals[id].nominal.name, self.show(ty)),
                ));
            } else if kind == NominalKind::Protocol && !is_body {
                self.report(Diagnostic::error(span, "an extension of a protocol cannot add conformances"));
            }
        }
        if kind != NominalKind::Protocol && self.raw_type(id).is_none_or(|(ty, _)| !ty.has_error()) {
            self.check_redundant_conformances(id, context);
            for (&protocol, &conformance) in self.conformances(id).iter().filter(|entry| entry.1.context == context) {
                if let Some(error) = self.conformance_error(id, protocol, conformance) {
                    self.report(error);
                }
            }
        }
    }

    fn check_redundant_conformances(&mut self, id: NominalId, context: ContextId) {
        for (ty, span) in self.inherited_types(context) {
            let Some(&[protocol]) = ty.as_existential().map(|bounds| &bounds.protocols[..]) else { continue };
            let Some(&first) = self.conformances(id).get(&protocol) else { continue };
            if span.is_user()
                && first.span.is_user()
                && first.span != span
                && !self.is_library_type(protocol, "Sendable")
            {
                let message =
                    format!("'{}' already conforms to '{}'", self.nominal(id).name, self.nominal(protocol).name);
                self.report(
                    Diagnostic::error(span, message)
                        .with_label(first.span, "because of this")
                        .with_help("delete one of them"),
                );
            }
        }
    }

    fn validate_witness(&mut self, conformer: NominalId, protocol: NominalId, requirement: DeclId, witness: DeclId) {
        let (decl, info, nominal) = (self.decl(witness), &self.decls[witness], self.nominal(conformer));
        let needed = self.visibility(conformer).min(self.visibility(protocol));
        let is_conditional = !self.contexts[info.container].generics.requirements.is_empty();
        let is_inheritable = nominal.kind == NominalKind::Class && !nominal.attributes.is(Modifiers::FINAL);
        let (fault, help) = match decl.kind {
            _ if !decl.span.is_user() || decl.owner != Some(conformer) => return,
            _ if info.syntax.is_implicit() || matches!(info.syntax, Syntax::Case(_)) => return,
            _ if info.access == Access::Private || info.access == Access::FilePrivate && needed > info.access => {
                ("cannot be private", "delete the access modifier")
            }
            _ if info.access < needed && !is_conditional => {
                ("must be public, as the type and the protocol are", "mark it 'public'")
            }
            _ if decl.attributes.0.setter_access == Some(Access::Private) && self.decl(requirement).is_settable() => {
                ("must be settable from outside", "delete 'private(set)'")
            }
            DeclKind::Init { .. } if is_inheritable && !decl.attributes.is(Modifiers::REQUIRED) => {
                ("must be in every subclass too", "mark it 'required', or make the class 'final'")
            }
            _ => return,
        };
        let message = format!(
            "'{}' meets a requirement of '{}', so it {fault}",
            self.full_name(witness),
            self.nominal(protocol).name
        );
        self.report(Diagnostic::error(decl.span, message).with_help(help));
    }

    fn conformance_error(
        &mut self,
        id: NominalId,
        protocol: NominalId,
        conformance: Conformance,
    ) -> Option<Diagnostic> {
        let (this, context) = (self.self_type(id, conformance.context), conformance.context);
        let span = if self.contexts[context].span.is_user() { self.contexts[context].span } else { conformance.span };
        let error = Diagnostic::error(span, self.describe_unmet(&Requirement::Conforms(this, protocol)));
        if self.is_library_type(protocol, "AnyObject") {
            return (!self.is_class(this)).then(|| error.with_help("only a class can adopt a class-bound protocol"));
        }
        self.load_body(protocol, |_| true);
        let mut missing = Vec::new();
        for (_, associated) in self.associated_types(protocol) {
            if self.associated_type(id, associated.name.name).is_none() {
                missing.push(format!("typealias {}", associated.name.name));
            }
        }
        if missing.is_empty() {
            let subst = self.owner_subst(protocol, this);
            if let Some(unmet) = self
                .protocol_requirements(protocol)
                .iter()
                .find(|requirement| !self.holds(requirement, &subst, context))
            {
                let unmet = unmet.map(|ty| self.apply_in(ty, &subst, context));
                return Some(error.with_help(self.describe_unmet(&unmet)));
            }
            for requirement in self.loaded_requirements(protocol) {
                match self.generic_witness(conformance, requirement) {
                    Some(witness) => self.validate_witness(id, protocol, requirement, witness.decl),
                    None => missing.push(self.show_signature(requirement)),
                }
            }
        }
        if missing.is_empty() {
            return None;
        }
        let is_derivable = !self.is_class(this)
            && DERIVED.iter().any(|derived| self.is_library_type(protocol, derived.1))
            || ["Encodable", "Decodable"].iter().any(|name| self.is_library_type(protocol, name));
        let blocker =
            self.component_types(id).into_iter().find(|&ty| is_derivable && !self.conforms_in(ty, protocol, context));
        let reason = blocker
            .map(|ty| format!("; it cannot be derived, because '{}' does not conform", self.show(ty)))
            .unwrap_or_default();
        Some(error.with_help(format!("it lacks '{}'{reason}", missing.join("', '"))))
    }
}
