//! Requirements on generic parameters, and what follows from them: substitution, and one spelling for each type.

use std::{cell::RefCell, cmp::Ordering, rc::Rc};

use rustc_hash::FxHashMap;
use tcc_diagnostics::Symbol;
use tcc_syntax::{ast, outline::OutlineKind};

use super::*;
use crate::{Program, Subst, TyKind, scope::TypeDecl};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Requirement {
    Conforms(Ty, NominalId),
    Subclass(Ty, Ty),
    Same(Ty, Ty),
}

impl Requirement {
    pub fn map(&self, mut map: impl FnMut(Ty) -> Ty) -> Self {
        match *self {
            Self::Conforms(ty, protocol) => Self::Conforms(map(ty), protocol),
            Self::Subclass(ty, class) => Self::Subclass(map(ty), map(class)),
            Self::Same(left, right) => Self::Same(map(left), map(right)),
        }
    }

    pub fn of_bounds(subject: Ty, bounds: &Bounds) -> impl Iterator<Item = Self> {
        let protocols = bounds.protocols.iter().map(move |&protocol| Self::Conforms(subject, protocol));
        let members = bounds.members.iter().map(move |&(name, ty)| Self::Same(subject.member(name), ty));
        protocols.chain(bounds.superclass.map(|class| Self::Subclass(subject, class))).chain(members)
    }

    pub fn mentions(&self, wanted: Ty) -> bool {
        let mut found = false;
        self.map(|ty| {
            found |= ty.mentions(&mut |part| part == wanted);
            ty
        });
        found
    }
}

/// Everything assumed within a context. A `Same` here rewrites its left side to its right.
#[derive(Default)]
pub(crate) struct Environment {
    assumptions: Vec<Requirement>,
    normalized: RefCell<FxHashMap<Ty, Ty>>,
    bounds: RefCell<FxHashMap<Ty, Rc<Bounds>>>,
}

/// Whether the type is known only by its requirements.
pub(crate) fn is_archetype(ty: Ty) -> bool {
    matches!(ty.kind(), TyKind::Param(_) | TyKind::Member(..) | TyKind::Opaque(..))
}

/// Orders equal types so that the least is the one to keep: concrete types, then short paths.
fn simplicity(left: Ty, right: Ty) -> Ordering {
    let by_size = |ty: Ty| is_archetype(ty).then(|| ty.depth());
    by_size(left).cmp(&by_size(right)).then_with(|| match (left.kind(), right.kind()) {
        (TyKind::Param(a), TyKind::Param(b)) => a.cmp(b),
        (TyKind::Member(a, x), TyKind::Member(b, y)) => simplicity(*a, *b).then_with(|| x.as_str().cmp(y)),
        _ => Ordering::Equal,
    })
}

fn oriented(left: Ty, right: Ty) -> Requirement {
    if simplicity(left, right).is_lt() { Requirement::Same(right, left) } else { Requirement::Same(left, right) }
}

impl Program {
    /// The raw requirements that a context adds to its parent's.
    pub(crate) fn own_requirements(&mut self, id: ContextId) -> Rc<[Requirement]> {
        match &self.contexts[id].requirements {
            Lazy::Known(requirements) => return requirements.clone(),
            Lazy::InProgress => return Rc::new([]),
            Lazy::Unknown => self.contexts[id].requirements = Lazy::InProgress,
        }
        let context = &self.contexts[id];
        let (scope, generics) = (context.scope.clone(), context.generics.clone());
        let mut requirements = context.implied.clone();
        if let ContextKind::Type(protocol) = context.kind
            && self.is_protocol(protocol)
        {
            requirements.push(Requirement::Conforms(self.declared_type(protocol), protocol));
        } else {
            for (name, bound) in &generics.params {
                if let (Some(TypeDecl::Param(param)), Some(bound)) = (Self::first_type(&scope.get(name.name)), bound) {
                    let bounds = self.resolve_bounds(std::slice::from_ref(bound), &scope);
                    requirements.extend(Requirement::of_bounds(Ty::param(param), &bounds));
                }
            }
            self.resolve_where(&generics, &scope, &mut requirements);
        }
        let requirements: Rc<[Requirement]> = self.completed(requirements, id).into();
        self.contexts[id].requirements = Lazy::Known(requirements.clone());
        requirements
    }

    /// A requirement has nothing from which to infer the arguments of a bare generic type.
    fn completed(&mut self, requirements: Vec<Requirement>, context: ContextId) -> Vec<Requirement> {
        let span = self.contexts[context].span;
        requirements.iter().map(|requirement| requirement.map(|ty| self.require_complete(ty, span))).collect()
    }

    fn resolve_where(&mut self, generics: &ast::Generics, scope: &Scope, requirements: &mut Vec<Requirement>) {
        for requirement in &generics.requirements {
            match requirement {
                ast::Requirement::Bound(subject, bound) => {
                    let subject = self.resolve_raw(subject, scope);
                    let bounds = self.resolve_bounds(std::slice::from_ref(bound), scope);
                    requirements.extend(Requirement::of_bounds(subject, &bounds));
                }
                ast::Requirement::Same(left, right) => {
                    requirements.push(Requirement::Same(self.resolve_raw(left, scope), self.resolve_raw(right, scope)));
                }
            }
        }
    }

    /// What a protocol asks of `Self` and its associated types, beyond the protocols that it refines.
    pub(crate) fn protocol_requirements(&mut self, id: NominalId) -> Rc<[Requirement]> {
        match &self.nominals[id].protocol_requirements {
            Lazy::Known(requirements) => return requirements.clone(),
            Lazy::InProgress => return Rc::new([]),
            Lazy::Unknown => self.nominals[id].protocol_requirements = Lazy::InProgress,
        }
        let context = &self.contexts[self.nominals[id].context];
        let (scope, generics, inherits) = (context.scope.clone(), context.generics.clone(), context.inherits.clone());
        let this = self.declared_type(id);
        let bounds = Bounds { protocols: Vec::new(), ..self.resolve_bounds(&inherits, &scope) };
        let mut requirements: Vec<_> = Requirement::of_bounds(this, &bounds).collect();
        self.resolve_where(&generics, &scope, &mut requirements);
        for (_, associated) in self.associated_types(id) {
            let bounds = self.resolve_bounds(&associated.inherits, &scope);
            requirements.extend(Requirement::of_bounds(this.member(associated.name.name), &bounds));
            self.resolve_where(&associated.generics, &scope, &mut requirements);
        }
        let requirements: Rc<[Requirement]> = self
            .completed(requirements, self.nominals[id].context)
            .into_iter()
            .map(
                |requirement| {
                    if let Requirement::Same(left, right) = requirement { oriented(left, right) } else { requirement }
                },
            )
            .collect();
        self.nominals[id].protocol_requirements = Lazy::Known(requirements.clone());
        requirements
    }

    pub(crate) fn associated_types(&mut self, protocol: NominalId) -> Vec<(AliasId, Rc<ast::AssociatedType>)> {
        self.load_body(protocol, |kind| kind == OutlineKind::TypeName);
        let members = self.nominals[protocol].member_list.iter();
        members
            .filter_map(|entity| match entity.as_type()? {
                TypeDecl::Associated(id) => match &self.aliases[id].syntax {
                    AliasSyntax::Associated(syntax) => Some((id, syntax.clone())),
                    AliasSyntax::Alias(_) => None,
                },
                _ => None,
            })
            .collect()
    }

    fn environment(&mut self, id: ContextId) -> Rc<Environment> {
        if let Some(environment) = &self.contexts[id].environment {
            return environment.clone();
        }
        let mut environment = self.contexts[id].parent.map(|parent| self.environment(parent)).unwrap_or_default();
        if matches!(self.contexts[id].requirements, Lazy::InProgress) {
            return environment;
        }
        let mut own = self.own_requirements(id).to_vec();
        own.sort_by_key(|requirement| matches!(requirement, Requirement::Same(..)));
        let mut assumptions = environment.assumptions.clone();
        for requirement in own {
            if let Requirement::Same(left, right) = requirement {
                let (left, right) = (self.normalize_in(left, &environment), self.normalize_in(right, &environment));
                if left == right || !is_archetype(left) && !is_archetype(right) {
                    continue;
                }
                assumptions.push(oriented(left, right));
            } else {
                assumptions.push(requirement);
            }
            environment = Rc::new(Environment { assumptions: assumptions.clone(), ..Environment::default() });
        }
        self.contexts[id].environment = Some(environment.clone());
        environment
    }

    /// A context like `parent` that assumes more.
    pub(crate) fn assuming(&mut self, parent: ContextId, requirements: Vec<Requirement>) -> ContextId {
        if requirements.is_empty() {
            return parent;
        }
        let Context { scope, span, .. } = &self.contexts[parent];
        let id = self.add_context(ContextKind::Member, &scope.clone(), *span, &ast::Generics::default());
        self.contexts[id].implied = requirements;
        id
    }

    /// The one spelling that a type has in a context.
    pub(crate) fn normalize(&mut self, ty: Ty, context: ContextId) -> Ty {
        if !ty.is_abstract() {
            return ty;
        }
        let environment = self.environment(context);
        self.normalize_in(ty, &environment)
    }

    fn normalize_in(&mut self, ty: Ty, environment: &Environment) -> Ty {
        if !ty.is_abstract() {
            return ty;
        }
        if let Some(&known) = environment.normalized.borrow().get(&ty) {
            return known;
        }
        // Cuts off requirements that lead back to this type.
        environment.normalized.borrow_mut().insert(ty, ty);
        let simpler = ty.map_children(|child| self.normalize_in(child, environment));
        let next = match *simpler.kind() {
            TyKind::Member(base, name) if !is_archetype(base) => self.project(base, name),
            _ if simpler != ty => simpler,
            _ if is_archetype(ty) => self.rewrite(ty, environment).unwrap_or(ty),
            _ => ty,
        };
        let normal = if next == ty { ty } else { self.normalize_in(next, environment) };
        environment.normalized.borrow_mut().insert(ty, normal);
        normal
    }

    /// Whether `pattern` spells the archetype `ty`, whose base is normal.
    fn spells(&mut self, pattern: Ty, ty: Ty, environment: &Environment) -> bool {
        match (pattern.kind(), ty.kind()) {
            _ if pattern == ty => true,
            (TyKind::Member(base, name), TyKind::Member(wanted_base, wanted_name)) => {
                name == wanted_name && self.normalize_in(*base, environment) == *wanted_base
            }
            _ => false,
        }
    }

    fn rewrite(&mut self, ty: Ty, environment: &Environment) -> Option<Ty> {
        for requirement in environment.assumptions.iter().copied().chain(self.inherited_requirements(ty, environment)) {
            if let Requirement::Same(left, right) = requirement
                && self.spells(left, ty, environment)
                && self.normalize_in(right, environment) != ty
            {
                return Some(right);
            }
        }
        let TyKind::Member(base, name) = *ty.kind() else { return None };
        let bounds = self.bounds_in(base, environment);
        match self.type_in_protocols(&bounds.protocols, name) {
            Some(TypeDecl::Associated(_)) => None,
            Some(TypeDecl::Alias(alias)) => {
                let owner = self.aliases[alias].owner?;
                let (underlying, subst) = (self.underlying(alias)?, self.owner_subst(owner, base));
                Some(self.apply(underlying, &subst))
            }
            _ => bounds.superclass.map(|class| self.project(class, name)),
        }
    }

    /// An associated type of this name in any of the protocols, or else an alias.
    pub(crate) fn type_in_protocols(&mut self, protocols: &[NominalId], name: Symbol) -> Option<TypeDecl> {
        let found: Vec<_> = protocols.iter().filter_map(|&id| Self::first_type(&self.own_members(id, name))).collect();
        found.iter().find(|decl| matches!(decl, TypeDecl::Associated(_))).or(found.first()).copied()
    }

    pub(crate) fn associated_decl(&mut self, base: Ty, name: Symbol, context: ContextId) -> Option<TypeDecl> {
        let bounds = self.bounds_of(base, context);
        self.type_in_protocols(&bounds.protocols, name)
    }

    /// What the protocols of `T` and `T.A` require of `T.A.B`, among other things.
    fn inherited_requirements(&mut self, ty: Ty, environment: &Environment) -> Vec<Requirement> {
        let TyKind::Member(mut base, name) = *ty.kind() else { return Vec::new() };
        let mut found = Vec::new();
        loop {
            let bounds = self.bounds_in(base, environment);
            found.extend(bounds.members.iter().map(|&(name, ty)| Requirement::Same(base.member(name), ty)));
            for &protocol in &bounds.protocols {
                let subst = self.owner_subst(protocol, base);
                for requirement in self.protocol_requirements(protocol).iter() {
                    let (Requirement::Conforms(subject, _)
                    | Requirement::Subclass(subject, _)
                    | Requirement::Same(subject, _)) = requirement;
                    if matches!(subject.kind(), TyKind::Member(_, last) if *last == name) {
                        found.push(requirement.map(|ty| self.apply(ty, &subst)));
                    }
                }
            }
            let TyKind::Member(outer, _) = base.kind() else { return found };
            base = *outer;
        }
    }

    /// All that an archetype or existential conforms to or inherits from, refined protocols included.
    pub(crate) fn bounds_of(&mut self, ty: Ty, context: ContextId) -> Rc<Bounds> {
        let environment = self.environment(context);
        self.bounds_in(ty, &environment)
    }

    fn bounds_in(&mut self, ty: Ty, environment: &Environment) -> Rc<Bounds> {
        if let Some(known) = environment.bounds.borrow().get(&ty) {
            return known.clone();
        }
        let mut bounds = match ty.kind() {
            TyKind::Existential(bounds) => bounds.clone(),
            TyKind::Opaque(decl, args) => self.opaque_bounds(*decl, args),
            _ => Bounds::default(),
        };
        // A type has the bounds of each other that is declared to be the same.
        let mut spellings = vec![ty];
        let mut requirements = environment.assumptions.clone();
        for assumption in &environment.assumptions {
            if let Requirement::Same(left, right) = *assumption
                && right == ty
                && !left.mentions(&mut |part| part == ty)
            {
                spellings.push(left);
            }
        }
        for &spelling in &spellings {
            requirements.extend(self.inherited_requirements(spelling, environment));
        }
        for requirement in requirements {
            let (Requirement::Conforms(subject, _) | Requirement::Subclass(subject, _)) = requirement else { continue };
            let applies = spellings.iter().any(|&spelling| self.spells(subject, spelling, environment))
                || self.is_longer_spelling(subject, ty, environment);
            match requirement {
                Requirement::Conforms(_, protocol) if applies => bounds.protocols.push(protocol),
                Requirement::Subclass(_, class) if applies => bounds.superclass = Some(class),
                _ => {}
            }
        }
        bounds.protocols = self.with_refined(bounds.protocols);
        for protocol in bounds.protocols.clone() {
            let this = self.declared_type(protocol);
            for requirement in self.protocol_requirements(protocol).iter() {
                match *requirement {
                    Requirement::Subclass(subject, class) if subject == this => {
                        bounds.superclass = bounds.superclass.or(Some(class))
                    }
                    Requirement::Conforms(subject, other) if subject == this => bounds.protocols.push(other),
                    _ => {}
                }
            }
        }
        bounds.protocols = self.with_refined(bounds.protocols);
        let bounds = Rc::new(bounds);
        environment.bounds.borrow_mut().insert(ty, bounds.clone());
        bounds
    }

    /// Whether `subject` is such as `S.Iterator.Element` where `ty` is `S.Element`.
    fn is_longer_spelling(&mut self, subject: Ty, ty: Ty, environment: &Environment) -> bool {
        matches!((subject.kind(), ty.kind()), (TyKind::Member(..), TyKind::Member(..)))
            && subject.depth() > ty.depth()
            && !subject.mentions(&mut |part| part == ty)
            && self.normalize_in(subject, environment) == ty
    }

    fn opaque_bounds(&mut self, decl: DeclId, args: &[Ty]) -> Bounds {
        let bounds = self.decls[decl].opaque.as_ref().map(|opaque| opaque.bounds.clone()).unwrap_or_default();
        let subst = self.opaque_subst(decl, args);
        let applied = self.apply(Ty::new(TyKind::Existential(bounds)), &subst);
        applied.as_existential().cloned().unwrap_or_default()
    }

    pub(crate) fn opaque_subst(&self, decl: DeclId, args: &[Ty]) -> Subst {
        self.contexts[self.decls[decl].context].params.iter().copied().zip(args.iter().copied()).collect()
    }

    /// Replaces generic parameters, and looks up the associated types of whatever has become concrete.
    pub(crate) fn apply(&mut self, ty: Ty, subst: &Subst) -> Ty {
        match *ty.kind() {
            _ if !ty.is_abstract() => ty,
            TyKind::Param(param) => subst.get(param).unwrap_or(ty),
            TyKind::Member(base, name) => {
                let base = self.apply(base, subst);
                self.project(base, name)
            }
            _ => ty.map_children(|child| self.apply(child, subst)),
        }
    }

    pub(crate) fn apply_in(&mut self, ty: Ty, subst: &Subst, context: ContextId) -> Ty {
        let applied = self.apply(ty, subst);
        self.normalize(applied, context)
    }

    /// The arguments of a nominal type, as a substitution for its members.
    pub fn type_subst(&self, ty: Ty) -> Subst {
        let Some((id, args)) = ty.as_nominal() else { return Subst::default() };
        self.nominals[id].nominal.params.iter().copied().zip(args.iter().copied()).collect()
    }

    /// The substitution for the members of `owner`, seen from a type that is, inherits from or conforms to it.
    pub(crate) fn owner_subst(&mut self, owner: NominalId, base: Ty) -> Subst {
        if self.is_protocol(owner) {
            return [(self.nominals[owner].nominal.params[0], base)].into_iter().collect();
        }
        self.ancestor(base, owner).map(|ty| self.type_subst(ty)).unwrap_or_default()
    }

    /// Whether a requirement is met once substituted.
    pub(crate) fn holds(&mut self, requirement: &Requirement, subst: &Subst, context: ContextId) -> bool {
        match requirement.map(|ty| self.apply_in(ty, subst, context)) {
            Requirement::Conforms(ty, protocol) => self.conforms_in(ty, protocol, context),
            Requirement::Subclass(ty, class) => self.is_subclass(ty, class, context),
            Requirement::Same(left, right) => left == right || left.has_error() || right.has_error(),
        }
    }

    pub(crate) fn describe_unmet(&self, requirement: &Requirement) -> String {
        match *requirement {
            Requirement::Conforms(ty, protocol) => {
                format!(
                    "type '{}' does not conform to protocol '{}'",
                    self.show(ty),
                    self.nominals[protocol].nominal.name
                )
            }
            Requirement::Subclass(ty, class) => {
                format!("type '{}' does not inherit from '{}'", self.show(ty), self.show(class))
            }
            Requirement::Same(left, right) => {
                format!("the types '{}' and '{}' must be the same", self.show(left), self.show(right))
            }
        }
    }
}
