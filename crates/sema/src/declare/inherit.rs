//! Superclasses, overrides and inherited initializers.

use std::rc::Rc;

use tcc_diagnostics::Diagnostic;
use tcc_syntax::ast;

use super::*;
use crate::{DeclKind, DeclRef, Modifiers, NominalKind, Program, Subst, TyKind};

impl Program {
    pub(crate) fn is_class(&self, ty: Ty) -> bool {
        ty.as_nominal().is_some_and(|(id, _)| self.nominals[id].nominal.kind == NominalKind::Class)
    }

    /// In terms of the class's own generic parameters.
    pub(crate) fn declared_superclass(&mut self, id: NominalId) -> Option<Ty> {
        match self.nominals[id].superclass {
            Lazy::Known(ty) => return ty,
            Lazy::InProgress => return None,
            Lazy::Unknown if self.nominals[id].nominal.kind != NominalKind::Class => return None,
            Lazy::Unknown => self.nominals[id].superclass = Lazy::InProgress,
        }
        let first = self.inherited_types(self.nominals[id].context).into_iter().next();
        let mut found =
            first.filter(|&(ty, _)| self.is_class(ty)).map(|(ty, span)| (self.require_complete(ty, span), span));
        let mut ancestor = found.and_then(|(ty, _)| ty.as_nominal());
        while let Some((class, _)) = ancestor {
            if class == id {
                let message = format!("'{}' inherits from itself", self.nominals[id].nominal.name);
                self.report(Diagnostic::error(found.take().map_or(Span::NONE, |(_, span)| span), message));
                break;
            }
            ancestor = self.declared_superclass(class).and_then(Ty::as_nominal);
        }
        let superclass = found.map(|(ty, _)| ty).filter(|ty| !ty.has_error());
        self.nominals[id].superclass = Lazy::Known(superclass);
        superclass
    }

    pub fn superclass(&mut self, class: Ty) -> Option<Ty> {
        let declared = self.declared_superclass(class.as_nominal()?.0)?;
        Some(self.apply(declared, &self.type_subst(class)))
    }

    /// The type itself or the superclass that is an instance of `wanted`.
    pub(crate) fn ancestor(&mut self, mut ty: Ty, wanted: NominalId) -> Option<Ty> {
        while ty.as_nominal()?.0 != wanted {
            ty = self.superclass(ty)?;
        }
        Some(ty)
    }

    /// The type if it is nominal, or else the class that bounds it.
    pub(crate) fn nominal_bound(&mut self, ty: Ty, context: ContextId) -> Option<Ty> {
        match ty.kind() {
            TyKind::Nominal(..) => Some(ty),
            TyKind::Existential(_) => self.bounds_of(ty, context).superclass,
            _ if is_archetype(ty) => self.bounds_of(ty, context).superclass.map(|class| self.normalize(class, context)),
            _ => None,
        }
    }

    pub(crate) fn is_subclass(&mut self, ty: Ty, class: Ty, context: ContextId) -> bool {
        let ancestor =
            class.as_nominal().and_then(|(id, _)| self.nominal_bound(ty, context).and_then(|ty| self.ancestor(ty, id)));
        ancestor == Some(class) || ty.has_error()
    }

    pub(crate) fn is_final(&self, class: NominalId) -> bool {
        self.nominals[class].nominal.attributes.is(Modifiers::FINAL)
    }

    /// Whether any class, the user's or the library's, inherits from this one.
    pub fn has_subclasses(&mut self, class: NominalId) -> bool {
        // The library's subclasses may not be loaded, so it marks the classes that have none.
        !self.is_final(class) && (!self.nominal(class).span.is_user() || self.subclassed.contains(&class))
    }

    pub fn deinit(&mut self, class: NominalId) -> Option<DeclId> {
        self.own_decls(class, "deinit".into()).first().copied()
    }

    /// The member of a superclass that this one overrides. A property with only observers wraps that one.
    pub fn overridden(&mut self, member: DeclId) -> Option<DeclId> {
        match self.decls[member].overridden {
            Lazy::Known(found) => return found,
            Lazy::InProgress => return None,
            Lazy::Unknown => self.decls[member].overridden = Lazy::InProgress,
        }
        let found = self.find_overridden(member);
        self.decls[member].overridden = Lazy::Known(found);
        found
    }

    fn find_overridden(&mut self, member: DeclId) -> Option<DeclId> {
        let decl = self.decl(member);
        let (base, _) = self.declared_superclass(decl.owner?)?.as_nominal()?;
        match self.decls[member].syntax {
            Syntax::InheritedInit(original) => return Some(original),
            _ if matches!(decl.kind, DeclKind::Deinit) => return None,
            _ => {}
        }
        let candidates = self.nominal_members(base, decl.name);
        candidates.iter().copied().find(|&candidate| {
            let info = &self.decls[candidate];
            info.access != Access::Private
                && info.decl.owner.is_some_and(|owner| !self.is_protocol(owner))
                && self.could_witness(candidate, member)
                && self.overrides(member, candidate)
        })
    }

    /// Whether the types allow it: parameters may widen and the result may narrow.
    fn overrides(&mut self, member: DeclId, base: DeclId) -> bool {
        let decl = self.decl(member);
        // A property that is not marked may have its type inferred from code that looks it up.
        if matches!(decl.kind, DeclKind::Var(_)) && !decl.attributes.is(Modifiers::OVERRIDE) {
            return true;
        }
        let (own, inherited) = (self.signature(member), self.signature(base));
        let (Some(class), Some(base_class)) = (decl.owner, self.decls[base].decl.owner) else { return false };
        if own.generics.len() != inherited.generics.len() {
            return false;
        }
        let mut subst = self.owner_subst(base_class, self.declared_type(class));
        inherited.generics.iter().zip(&own.generics).for_each(|(&from, &to)| subst.insert(from, Ty::param(to)));
        let context = self.decls[member].context;
        let is_declared = decl.attributes.is(Modifiers::OVERRIDE);
        let fits = |this: &mut Self, narrow: Ty, wide: Ty| {
            narrow == wide
                || is_declared
                    && (this.is_subclass(narrow, wide, context)
                        || this.wrapped(wide).is_some_and(|wide| {
                            let narrow = this.wrapped(narrow).unwrap_or(narrow);
                            narrow == wide || this.is_subclass(narrow, wide, context)
                        }))
        };
        let params_fit = own.params.iter().zip(&inherited.params).all(|(own, inherited)| {
            let inherited = self.apply_in(inherited.ty.ty, &subst, context);
            fits(self, inherited, own.ty.ty)
        });
        let result = self.apply_in(inherited.result, &subst, context);
        params_fit && (matches!(decl.kind, DeclKind::Init { .. }) || own.returns_self || fits(self, own.result, result))
    }

    /// What an instance of exactly `class` runs for a member of a superclass: the last override, or the member itself.
    /// A class has an initializer of its own for each designated one that it inherits.
    pub fn implementation(&mut self, member: &DeclRef, class: Ty) -> DeclRef {
        let name = self.decls[member.decl].decl.name;
        let mut holder = Some(class);
        while let Some((ty, (id, _))) = holder.and_then(|ty| Some((ty, ty.as_nominal()?))) {
            for candidate in self.own_decls(id, name) {
                let mut ancestor = Some(candidate);
                while ancestor.is_some_and(|ancestor| ancestor != member.decl) {
                    ancestor = ancestor.and_then(|ancestor| self.overridden(ancestor));
                }
                if ancestor.is_some() {
                    let mut subst: Subst = self.type_subst(ty);
                    for (&own, &base) in
                        self.signature(candidate).generics.iter().zip(&self.signature(member.decl).generics)
                    {
                        subst.insert(own, member.subst.get(base).unwrap_or_else(Ty::error));
                    }
                    return DeclRef { decl: candidate, subst };
                }
            }
            holder = self.superclass(ty);
        }
        member.clone()
    }

    pub(crate) fn is_designated(&self, init: DeclId) -> bool {
        let decl = &self.decls[init].decl;
        matches!(decl.kind, DeclKind::Init { .. })
            && !decl.attributes.is(Modifiers::CONVENIENCE)
            && decl.owner.is_some_and(|owner| self.nominals[owner].nominal.kind == NominalKind::Class)
    }

    /// Gives a subclass its superclass's initializers, where Swift's rules do.
    pub(crate) fn inherit_initializers(&mut self, class: NominalId, base: NominalId, written: &[DeclId]) {
        let mut designated = self.own_decls(base, "init".into());
        designated.retain(|&init| self.is_designated(init));
        let overridden: Vec<_> = written.iter().filter_map(|&init| self.overridden(init)).collect();
        designated.retain(|init| !overridden.contains(init));
        if !written.iter().any(|&init| self.is_designated(init)) && self.has_all_initial_values(class) {
            let home = self.home(self.nominals[class].context);
            let name = ast::Ident { name: "init".into(), span: self.nominals[class].nominal.span };
            for init in designated.drain(..) {
                let original = self.decl(init);
                let modifiers = original.attributes.0.modifiers & Modifiers::REQUIRED | Modifiers::OVERRIDE;
                let prefix = Rc::new(ast::DeclPrefix { modifiers, ..ast::DeclPrefix::default() });
                let id = self.add_decl(original.kind.clone(), name, &prefix, Syntax::InheritedInit(init), &home);
                self.enter(name.name, Entity::Decl(id), Span::NONE, &home);
            }
        }
        self.nominals[class].inherits_convenience_inits = designated.is_empty();
    }

    pub(crate) fn has_all_initial_values(&self, id: NominalId) -> bool {
        self.nominals[id]
            .fields
            .iter()
            .all(|&field| self.decls[field].decl.storage().is_some_and(|storage| storage.has_initial_value))
    }
}
