//! Finds the member that meets a protocol's requirement.

use std::mem::discriminant;

use super::*;
use crate::{DeclKind, DeclRef, Modifiers, Program, Subst, Throws, infer::Solver};

impl Program {
    /// Whether one declaration has the kind and labels to stand in for another.
    pub(crate) fn could_witness(&mut self, requirement: DeclId, witness: DeclId) -> bool {
        let (required, given) = (self.decl(requirement), self.decl(witness));
        let same_kind = discriminant(&required.kind) == discriminant(&given.kind)
            || matches!((&required.kind, &given.kind), (DeclKind::Var(_) | DeclKind::Func, DeclKind::Case { .. }));
        same_kind
            && (required.is_static == given.is_static || given.owner.is_none())
            && self.labels(requirement) == self.labels(witness)
    }

    /// What implements a requirement whose substitution is concrete. It may be a stored property or enum case, be
    /// a superclass's or overridable, or neither throw, fail nor mutate where the requirement does.
    pub fn witness(&mut self, requirement: &DeclRef) -> DeclRef {
        if let Some(known) = self.witness_cache.get(requirement) {
            return known.clone();
        }
        let protocol = self.decls[requirement.decl].decl.owner.expect("a requirement belongs to a protocol");
        let conformer =
            requirement.subst.get(self.nominals[protocol].nominal.params[0]).expect("`Self` is substituted");
        let conformance = conformer.as_nominal().and_then(|(id, _)| self.conformances(id).get(&protocol).copied());
        let found = conformance.and_then(|conformance| {
            // The user's witnesses are chosen once for a generic type, as in Swift. The library's are chosen for each
            // specialization, so that a wrapper of a random-access collection gets the quick versions.
            let declaring = self.contexts[conformance.context].owner()?;
            if !conformance.span.is_user() {
                let (mut requirement, conformer) = (requirement.clone(), self.ancestor(conformer, declaring)?);
                requirement.subst.insert(self.nominals[protocol].nominal.params[0], conformer);
                return self.find_witness(&requirement, conformer, ContextId::MODULE, conformance.span);
            }
            let generic = self.generic_witness(conformance, requirement.decl)?;
            let mut subst = self.owner_subst(declaring, conformer);
            for &param in &self.signature(requirement.decl).generics {
                subst.insert(param, requirement.subst.get(param)?);
            }
            let mut subst = generic.subst.map(|ty| self.substitute(ty, &subst));
            if let Some(owner) = self.decls[generic.decl].decl.owner.filter(|&owner| self.is_protocol(owner)) {
                subst.insert(self.nominals[owner].nominal.params[0], conformer);
            }
            Some(DeclRef { decl: generic.decl, subst })
        });
        let Some(mut found) = found else {
            panic!("'{}' has no witness for '{}'", self.show(conformer), self.full_name(requirement.decl))
        };
        found.subst = found.subst.map(|ty| self.substitute(ty, &Subst::default()));
        self.witness_cache.insert(requirement.clone(), found.clone());
        found
    }

    /// The witness in terms of the conforming type's generic parameters and the requirement's.
    pub(crate) fn generic_witness(&mut self, conformance: Conformance, requirement: DeclId) -> Option<DeclRef> {
        let key = (conformance.context, requirement);
        if let Some(known) = self.generic_witnesses.get(&key) {
            return known.clone();
        }
        let protocol = self.decls[requirement].decl.owner?;
        let conformer = self.self_type(self.contexts[conformance.context].owner()?, conformance.context);
        let mut subst = self.identity_subst(requirement);
        subst.insert(self.nominals[protocol].nominal.params[0], conformer);
        let own = self.own_requirements(self.decls[requirement].context);
        let assumed = own.iter().map(|assumption| assumption.map(|ty| self.apply(ty, &subst))).collect();
        let context = self.assuming(conformance.context, assumed);
        let found = self.find_witness(&DeclRef { decl: requirement, subst }, conformer, context, conformance.span);
        self.generic_witnesses.insert(key, found.clone());
        found
    }

    fn find_witness(
        &mut self,
        requirement: &DeclRef,
        conformer: Ty,
        context: ContextId,
        from: Span,
    ) -> Option<DeclRef> {
        let name = self.decls[requirement.decl].decl.name;
        let mut candidates = self.nominal_members(conformer.as_nominal()?.0, name).to_vec();
        if is_operator_name(name) {
            candidates.extend(self.globals(name, from).iter().filter_map(|entity| entity.as_decl()));
        }
        candidates.retain(|&candidate| {
            (from.is_user() || !self.decls[candidate].decl.span.is_user())
                && self.could_witness(requirement.decl, candidate)
                && self.has_fitting_effects(requirement.decl, candidate)
        });
        let fitting: Vec<DeclRef> = candidates
            .into_iter()
            .filter_map(|candidate| Solver::new(self, context).match_witness(requirement, candidate, conformer))
            .collect();
        let positions: Vec<_> = (0..self.labels(requirement.decl).len()).collect();
        fitting.into_iter().reduce(|best, next| {
            if self.compare_overloads((next.decl, &positions), (best.decl, &positions)).is_lt() { next } else { best }
        })
    }

    /// Whether a method of a class that can have subclasses gives that class, where `Self` is required.
    fn loses_subclass(&mut self, requirement: DeclId, witness: DeclId) -> bool {
        let (required, given) = (self.decl(requirement), self.decl(witness));
        let Some((protocol, class)) = required.owner.zip(given.owner) else { return false };
        matches!(given.kind, DeclKind::Func)
            && given.span.is_user()
            && !is_operator_name(given.name)
            && self.is_class(self.declared_type(class))
            && !self.is_final(class)
            && self.signature(requirement).result == self.declared_type(protocol)
            && !self.signature(witness).returns_self
    }

    fn has_fitting_effects(&mut self, requirement: DeclId, witness: DeclId) -> bool {
        let (required, given) = (self.decl(requirement), self.decl(witness));

        let mutates_more = required.storage().zip(given.storage()).is_some_and(|(required, given)| {
            given.has_mutating_getter && !required.has_mutating_getter
                || required.is_settable && given.has_mutating_setter && !required.has_mutating_setter
        });
        required.fixity() == given.fixity()
            && !mutates_more
            && !self.loses_subclass(requirement, witness)
            && (required.attributes.is(Modifiers::MUTATING) || !given.attributes.is(Modifiers::MUTATING))
            && (!required.is_settable() || given.is_settable())
            && !matches!(
                (&required.kind, &given.kind),
                (DeclKind::Init { is_failable: false }, DeclKind::Init { is_failable: true })
            )
            && (self.signature(requirement).throws != Throws::No || self.signature(witness).throws == Throws::No)
    }
}
