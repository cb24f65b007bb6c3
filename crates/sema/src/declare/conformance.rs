//! Which types conform to which protocols, and on what conditions.

use std::rc::Rc;

use super::*;
use crate::{DeclKind, NominalKind, Program, TyKind};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Conformance {
    /// The type or extension that declares it; a superclass's, if it is inherited.
    pub context: ContextId,
    /// The protocol as it was written there, or the one that refines it.
    pub span: Span,
}

impl Program {
    pub(crate) fn is_protocol(&self, id: NominalId) -> bool {
        self.nominals[id].nominal.kind == NominalKind::Protocol
    }

    /// The protocols and all that they refine, each once.
    pub(crate) fn with_refined(&mut self, protocols: Vec<NominalId>) -> Vec<NominalId> {
        let mut all = Vec::new();
        for protocol in protocols {
            if !all.contains(&protocol) {
                all.push(protocol);
                let refined: Vec<_> =
                    self.conformances(protocol).keys().filter(|id| !all.contains(id)).copied().collect();
                all.extend(refined);
            }
        }
        all
    }

    /// The types in an inheritance clause.
    pub(crate) fn inherited_types(&mut self, context: ContextId) -> Vec<(Ty, Span)> {
        let Context { scope, inherits, .. } = &self.contexts[context];
        let (scope, inherits) = (scope.clone(), inherits.clone());
        inherits.iter().map(|ty| (self.resolve_raw(ty, &scope), ty.span)).collect()
    }

    /// Every protocol that a type conforms to, perhaps conditionally, or that a protocol refines.
    pub(crate) fn conformances(&mut self, id: NominalId) -> Rc<Conformances> {
        match &self.nominals[id].conformances {
            Lazy::Known(known) => return known.clone(),
            Lazy::InProgress => return Rc::default(),
            Lazy::Unknown => self.nominals[id].conformances = Lazy::InProgress,
        }
        self.load_conformances(id);
        let info = &self.nominals[id];
        let contexts: Vec<_> = [info.context].into_iter().chain(info.extensions.iter().copied()).collect();
        let mut written = Vec::new();
        for &context in &contexts {
            for (ty, span) in self.inherited_types(context) {
                let protocols = ty.as_existential().map_or(&[][..], |bounds| &bounds.protocols);
                written.extend(protocols.iter().map(|&protocol| (protocol, Conformance { context, span })));
            }
        }
        let mut all = Conformances::default();
        if let Some((base, _)) = self.declared_superclass(id).and_then(Ty::as_nominal) {
            all.extend(self.conformances(base).iter().map(|(&protocol, &conformance)| (protocol, conformance)));
        }
        // A refined protocol that is not written goes with the least conditional of those that imply it.
        written.sort_by_key(|(_, conformance)| self.contexts[conformance.context].generics.requirements.len());
        let automatic = Conformance { context: contexts[0], span: self.nominals[id].nominal.span };
        let automatic: Vec<_> =
            self.automatic_protocols(id).into_iter().map(|protocol| (protocol, automatic)).collect();
        for &(protocol, conformance) in &written {
            all.entry(protocol).or_insert(conformance);
        }
        for (protocol, conformance) in written.into_iter().chain(automatic) {
            for refined in self.with_refined(vec![protocol]) {
                all.entry(refined).or_insert(conformance);
            }
        }
        let all = Rc::new(all);
        // Looking up the superclass's name may ask this before the answer can be complete.
        let is_complete = !matches!(self.nominals[id].superclass, Lazy::InProgress);
        self.nominals[id].conformances = if is_complete { Lazy::Known(all.clone()) } else { Lazy::Unknown };
        all
    }

    fn automatic_protocols(&mut self, id: NominalId) -> Vec<NominalId> {
        let mut names = Vec::new();
        match self.nominals[id].nominal.kind {
            NominalKind::Class => names.push("AnyObject"),
            NominalKind::Enum if !self.nominals[id].cases.is_empty() => {
                let has_payload =
                    |&case: &DeclId| matches!(&self.decls[case].syntax, Syntax::Case(case) if !case.payload.is_empty());
                if !self.nominals[id].cases.iter().any(has_payload) {
                    names.push("Hashable");
                }
                if self.raw_type(id).is_some() {
                    names.push("RawRepresentable");
                }
            }
            _ => {}
        }
        names.into_iter().map(|name| self.library_type(name)).collect()
    }

    /// An enum's raw type, as written.
    pub(crate) fn raw_type(&mut self, id: NominalId) -> Option<(Ty, Span)> {
        if self.nominals[id].nominal.kind != NominalKind::Enum {
            return None;
        }
        self.inherited_types(self.nominals[id].context).into_iter().next().filter(|(ty, _)| ty.as_nominal().is_some())
    }

    /// What must hold for a type to conform, or `None` if it cannot. The type may have unknowns within it.
    pub(crate) fn conditions(&mut self, ty: Ty, protocol: NominalId, context: ContextId) -> Option<Vec<Requirement>> {
        let declared = &self.nominals[protocol].nominal;
        let special = if declared.span.is_user() { "" } else { declared.name.as_str() };
        if matches!(special, "Sendable" | "_Anything" | "Copyable") || ty.has_error() {
            return Some(Vec::new());
        }
        match ty.kind() {
            TyKind::Nominal(id, _) => {
                let declaring = self.conformances(*id).get(&protocol)?.context;
                let ContextKind::Extension(owner) = self.contexts[declaring].kind else { return Some(Vec::new()) };
                let requirements = self.own_requirements(declaring);
                if requirements.is_empty() {
                    return Some(Vec::new());
                }
                let subst = self.owner_subst(owner, ty);
                Some(requirements.iter().map(|requirement| requirement.map(|ty| self.apply(ty, &subst))).collect())
            }
            TyKind::Existential(_) if !matches!(special, "Error" | "AnyObject") => None,
            TyKind::Existential(_) | TyKind::Param(_) | TyKind::Member(..) | TyKind::Opaque(..) => {
                self.is_bounded_by(ty, protocol, context).then(Vec::new)
            }
            _ => None,
        }
    }

    /// Whether the bounds of an archetype or existential promise a protocol.
    pub(crate) fn is_bounded_by(&mut self, ty: Ty, protocol: NominalId, context: ContextId) -> bool {
        let bounds = self.bounds_of(ty, context);
        bounds.protocols.contains(&protocol)
            || bounds.superclass.is_some_and(|class| self.conforms_in(class, protocol, context))
    }

    pub(crate) fn conforms_in(&mut self, ty: Ty, protocol: NominalId, context: ContextId) -> bool {
        let key = (ty, protocol, if ty.is_abstract() { context } else { ContextId::MODULE });
        if let Some(&known) = self.conformance_cache.get(&key) {
            return known;
        }
        let conforms = self.conditions(ty, protocol, context).is_some_and(|conditions| {
            conditions.iter().all(|condition| self.holds(condition, &crate::Subst::default(), context))
        });
        let is_settled = ty.as_nominal().is_none_or(|(id, _)| matches!(self.nominals[id].conformances, Lazy::Known(_)));
        if is_settled {
            self.conformance_cache.insert(key, conforms);
        }
        conforms
    }

    /// Whether a concrete type conforms. Existentials do not, other than to `Error`, `AnyObject` and `Sendable`.
    pub fn conforms(&mut self, ty: Ty, protocol: NominalId) -> bool {
        self.conforms_in(ty, protocol, ContextId::MODULE)
    }

    /// Whether a value of a concrete type other than an existential fits the bounds.
    pub fn satisfies(&mut self, ty: Ty, bounds: &Bounds) -> bool {
        Requirement::of_bounds(ty, bounds)
            .all(|requirement| self.holds(&requirement, &crate::Subst::default(), ContextId::MODULE))
    }

    /// A protocol's methods, initializers, properties and subscripts that have been loaded.
    pub(crate) fn loaded_requirements(&self, protocol: NominalId) -> Vec<DeclId> {
        let decls = self.nominals[protocol].member_list.iter().filter_map(|entity| entity.as_decl());
        let mut found: Vec<_> = decls.filter(|&decl| self.decls[decl].decl.is_requirement).collect();
        found
            .sort_by_key(|&decl| (!matches!(self.decls[decl].decl.kind, DeclKind::Var(_)), self.decls[decl].decl.span));
        found
    }
}
