//! Works out a conforming type's associated types.

use tcc_syntax::ast;

use super::*;
use crate::{Program, Subst, TyKind, scope::TypeDecl};

/// The associated type being inferred.
#[derive(Clone, Copy)]
struct Goal {
    nominal: NominalId,
    this: Ty,
    name: Symbol,
}

impl Program {
    /// `base.name`: looked up if the base is concrete, and left as it is spelled if not.
    pub(crate) fn project(&mut self, base: Ty, name: Symbol) -> Ty {
        match base.kind() {
            TyKind::Nominal(id, _) => match self.associated_type(*id, name) {
                Some(generic) => self.apply(generic, &self.type_subst(base)),
                None => Ty::error(),
            },
            TyKind::Existential(bounds) => match bounds.members.iter().find(|member| member.0 == name) {
                Some(member) => member.1,
                None => self.erased_member(base, name),
            },
            TyKind::Param(_) | TyKind::Member(..) | TyKind::Opaque(..) | TyKind::Var(_) => base.member(name),
            _ => Ty::error(),
        }
    }

    /// The most that is known of an associated type of an existential's value.
    fn erased_member(&mut self, base: Ty, name: Symbol) -> Ty {
        let mut erased = Bounds::default();
        for protocol in self.bounds_of(base, ContextId::MODULE).protocols.clone() {
            let subject = self.declared_type(protocol).member(name);
            for requirement in self.protocol_requirements(protocol).iter() {
                match *requirement {
                    Requirement::Conforms(ty, bound) if ty == subject => erased.protocols.push(bound),
                    Requirement::Subclass(ty, fixed) | Requirement::Same(ty, fixed)
                        if ty == subject && !fixed.is_abstract() =>
                    {
                        return fixed;
                    }
                    _ => {}
                }
            }
        }
        erased.protocols.sort_unstable();
        erased.protocols.dedup();
        Ty::new(TyKind::Existential(erased))
    }

    /// In terms of the type's own generic parameters.
    pub(crate) fn associated_type(&mut self, id: NominalId, name: Symbol) -> Option<Ty> {
        match self.nominals[id].associated.get(&name) {
            Some(Lazy::Known(ty)) => return *ty,
            Some(_) => return None,
            None => {}
        }
        self.nominals[id].associated.insert(name, Lazy::InProgress);
        self.inference_depth += 1;
        let found = self
            .infer_associated(Goal { nominal: id, this: self.declared_type(id), name })
            .filter(|ty| !ty.has_error());
        self.inference_depth -= 1;
        // A failure may be due only to another inference that is under way.
        if found.is_none() && self.inference_depth > 0 {
            self.nominals[id].associated.remove(&name);
        } else {
            self.nominals[id].associated.insert(name, Lazy::Known(found));
        }
        found
    }

    fn infer_associated(&mut self, goal: Goal) -> Option<Ty> {
        let Goal { nominal, this, name } = goal;
        let scope = self.contexts[self.nominals[nominal].context].scope.clone();
        if let Some(decl) = Self::first_type(&self.own_members(nominal, name)) {
            return Some(self.use_type(decl, Some(this), &[], Span::NONE, &scope));
        }
        if let Some(inherited) =
            self.superclass(this).map(|class| self.project(class, name)).filter(|ty| !ty.has_error())
        {
            return Some(inherited);
        }
        let mut protocols: Vec<_> = self.conformances(nominal).keys().copied().collect();
        protocols.sort_by_cached_key(|&protocol| std::cmp::Reverse(self.conformances(protocol).len()));
        let argument = self.generic_argument_named(this, name);
        let is_user = self.nominals[nominal].nominal.span.is_user();
        argument
            .filter(|_| !is_user)
            .or_else(|| self.infer_from_witnesses(goal, &protocols, false))
            .or_else(|| self.infer_from_equations(goal, &protocols))
            .or(argument)
            .or_else(|| self.infer_from_declarations(goal, &protocols, false))
            .or_else(|| self.infer_from_witnesses(goal, &protocols, true))
            .or_else(|| self.infer_from_declarations(goal, &protocols, true))
            .or_else(|| self.outer_type_named(nominal, name))
    }

    /// A nested type takes an associated type from the type around it.
    fn outer_type_named(&mut self, nominal: NominalId, name: Symbol) -> Option<Ty> {
        let parent = self.nominals[nominal].nominal.parent?;
        let outer = self.declared_type(parent);
        let alias = Self::first_type(&self.own_members(parent, name)).filter(|decl| matches!(decl, TypeDecl::Alias(_)));
        self.generic_argument_named(outer, name).or_else(|| alias.map(|_| self.project(outer, name)))
    }

    /// From a protocol extension's type alias, or from a default.
    fn infer_from_declarations(&mut self, goal: Goal, protocols: &[NominalId], use_default: bool) -> Option<Ty> {
        for &protocol in protocols {
            for entity in self.own_members(protocol, goal.name) {
                let id = match entity.as_type() {
                    Some(TypeDecl::Associated(id)) if use_default => id,
                    Some(TypeDecl::Alias(id)) if !use_default => id,
                    _ => continue,
                };
                let subst = self.owner_subst(protocol, goal.this);
                let container = self.contexts[self.aliases[id].context].parent.filter(|_| !use_default);
                if container.is_none_or(|container| self.extension_applies(container, goal, &subst))
                    && let Some(ty) = self.underlying(id)
                {
                    return Some(self.apply(ty, &subst));
                }
            }
        }
        None
    }

    /// From such as `Iterator.Element == Element`.
    fn infer_from_equations(&mut self, goal: Goal, protocols: &[NominalId]) -> Option<Ty> {
        for &protocol in protocols {
            let wanted = self.declared_type(protocol).member(goal.name);
            let subst = self.owner_subst(protocol, goal.this);
            for requirement in self.protocol_requirements(protocol).iter() {
                let other = match *requirement {
                    Requirement::Same(left, right) if left == wanted => right,
                    Requirement::Same(left, right) if right == wanted => left,
                    _ => continue,
                };
                if !other.mentions(&mut |part| part == wanted) {
                    let ty = self.apply(other, &subst);
                    if !ty.has_error() {
                        return Some(ty);
                    }
                }
            }
        }
        None
    }

    /// Whether an extension's conditions hold, taking those on the type being inferred on trust.
    fn extension_applies(&mut self, extension: ContextId, goal: Goal, subst: &Subst) -> bool {
        let ContextKind::Extension(protocol) = self.contexts[extension].kind else { return true };
        let wanted = self.declared_type(protocol).member(goal.name);
        let context = self.conformances(goal.nominal)[&protocol].context;
        self.own_requirements(extension).iter().all(|requirement| {
            let mut is_known = true;
            requirement.map(|ty| {
                is_known &= !self.apply(ty, subst).has_error();
                ty
            });
            requirement.mentions(wanted) || is_known && self.holds(requirement, subst, context)
        })
    }

    /// From the members that meet requirements: the type's own, or those that protocol extensions provide.
    fn infer_from_witnesses(&mut self, goal: Goal, protocols: &[NominalId], from_extensions: bool) -> Option<Ty> {
        let mut requirements = Vec::new();
        for &protocol in protocols {
            let reach = self.with_refined(vec![protocol]);
            if self.type_in_protocols(&reach, goal.name).is_some() {
                self.load_requirements_mentioning(protocol, &goal.name);
                requirements.extend(self.loaded_requirements(protocol).into_iter().map(|decl| (protocol, decl)));
            }
        }
        requirements.sort_by_key(|&(_, decl)| !matches!(self.decls[decl].syntax, Syntax::Var(..)));
        for (protocol, requirement) in requirements {
            let wanted = self.declared_type(protocol).member(goal.name);
            let required = self.signature(requirement);
            if !required.types().any(|ty| ty.mentions(&mut |part| part == wanted)) {
                continue;
            }
            let mut witnesses = self.nominal_members(goal.nominal, self.decls[requirement].decl.name).to_vec();
            witnesses.retain(|&witness| {
                self.decls[witness].decl.owner.is_some_and(|owner| self.is_protocol(owner)) == from_extensions
            });
            witnesses.sort_by_key(|&witness| {
                std::cmp::Reverse(self.contexts[self.decls[witness].container].generics.requirements.len())
            });
            for witness in witnesses {
                if let Some(ty) = self.infer_from_witness(goal, protocol, requirement, witness) {
                    return Some(ty);
                }
            }
        }
        None
    }

    fn infer_from_witness(
        &mut self,
        goal: Goal,
        protocol: NominalId,
        requirement: DeclId,
        witness: DeclId,
    ) -> Option<Ty> {
        let owner = self.decls[witness].decl.owner?;
        let is_default = self.is_protocol(owner);
        if !self.could_witness(requirement, witness)
            || matches!(self.decls[witness].signature, Lazy::InProgress)
            || !is_default && self.signature_spells(witness, goal.name)
        {
            return None;
        }
        let witness_subst = self.owner_subst(owner, goal.this);
        if is_default && !self.extension_applies(self.decls[witness].container, goal, &witness_subst) {
            return None;
        }
        let (required, given) = (self.signature(requirement), self.signature(witness));
        let wanted = self.declared_type(protocol).member(goal.name);
        // In `extension W where T == Int`, the witness's types have `Int` for `T`.
        let this = if is_default { goal.this } else { self.normalize(goal.this, self.decls[witness].container) };
        let subst = self.owner_subst(protocol, this);
        let mut found = None;
        for (pattern, ty) in required.types().zip(given.types()) {
            let ty = self.apply(ty, &witness_subst);
            if !self.match_associated(pattern, ty, wanted, &subst, &mut found) {
                return None;
            }
        }
        let is_own_generic = |part: Ty| matches!(part.kind(), TyKind::Param(param) if given.generics.contains(param));
        let found = found.filter(|ty| !ty.has_error() && !ty.mentions(&mut { is_own_generic }))?;
        // `extension Sequence where Iterator == Self` says nothing of a type that is not an iterator.
        let fits = !is_default
            || self.protocol_requirements(protocol).iter().all(|requirement| {
                match (*requirement, found.as_nominal()) {
                    (Requirement::Conforms(subject, bound), Some((id, _))) if subject == wanted => {
                        self.conformances(id).contains_key(&bound)
                    }
                    _ => true,
                }
            });
        fits.then_some(found)
    }

    /// Lays a requirement's type over a witness's, noting what lies under `wanted`.
    fn match_associated(&mut self, pattern: Ty, ty: Ty, wanted: Ty, subst: &Subst, found: &mut Option<Ty>) -> bool {
        if pattern == wanted {
            return *found.get_or_insert(ty) == ty;
        }
        match pattern.kind() {
            _ if ty.has_error() => true,
            TyKind::Param(param) if subst.get(*param).is_none() => true,
            TyKind::Member(base, _) if *base == wanted => true,
            TyKind::Param(_) | TyKind::Member(..) => {
                let other = self.apply(pattern, subst);
                other == ty || other.has_error() || is_archetype(other) || self.is_class(ty)
            }
            _ => {
                let blank = |ty: Ty| match ty.as_function() {
                    Some(function) => Ty::tuple(vec![(None, Ty::void()); function.params.len() + 2]),
                    None => ty.map_children(|_| Ty::void()),
                };

                blank(pattern) == blank(ty)
                    && pattern
                        .children()
                        .into_iter()
                        .zip(ty.children())
                        .all(|(pattern, ty)| self.match_associated(pattern, ty, wanted, subst, found))
            }
        }
    }

    /// Whether a declaration's types are written with this name, so that resolving them would need the answer.
    fn signature_spells(&self, decl: DeclId, name: Symbol) -> bool {
        if !matches!(self.decls[decl].signature, Lazy::Unknown) {
            return false;
        }
        let mut frames = self.contexts[self.decls[decl].container].scope.frames();
        let is_parameter = frames.any(|frame| matches!(Self::first_type(&frame.get(name)), Some(TypeDecl::Param(_))))
            || self.decls[decl]
                .decl
                .owner
                .is_some_and(|owner| self.generic_argument_named(self.declared_type(owner), name).is_some());
        let is_the_name = |ty: &ast::TypeExpr| {
            matches!(&ty.kind, ast::TypeKind::Named { base, name: written, .. }
                if written.name == name && base.as_ref().is_none_or(|base| base.is_named("Self")))
        };
        !is_parameter && self.decls[decl].syntax.written_types().any(|ty| ty.mentions(&is_the_name))
    }
}
