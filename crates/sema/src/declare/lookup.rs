//! Finds what a name means: in a scope, in the module, or as a member of a type.

use std::rc::Rc;

use tcc_diagnostics::{Diagnostic, FileId, Origin, Span, Symbol};

use super::ContextId;
use crate::{
    Access, DeclId, DeclKind, Modifiers, NominalId, NominalKind, Program, Ty, TyKind,
    scope::{Entities, Entity, Marker, Scope, TypeDecl},
};

/// Each suggestion looks at every name in scope, so they stop after this many errors.
const MOST_SUGGESTIONS: usize = 100;

/// Comparing two names takes time in the square of their length.
const LONGEST_COMPARED: usize = 64;

/// One level at which a bare name was found.
pub(crate) enum Found {
    Entities(Entities),
    /// Among the members of the type around the scope; `is_innermost` if `self` is one of that type.
    Members {
        owner: Ty,
        decls: Vec<DeclId>,
        is_innermost: bool,
    },
}

/// The name most like a misspelt one, if any is close.
pub(crate) fn similar_name<'a>(name: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let lowered = name.to_lowercase();
    names
        .into_iter()
        .filter(|other| name.len() <= LONGEST_COMPARED && other.len().abs_diff(name.len()) <= name.len() / 3)
        .filter(|other| *other != name && !other.starts_with('_') && other.starts_with(char::is_alphabetic))
        .map(|other| (strsim::osa_distance(&lowered, &other.to_lowercase()), other))
        .filter(|&(distance, _)| distance <= name.len() / 3)
        .min()
        .map(|(_, other)| other)
}

/// The library keeps to itself the names that start with `_`, other than C's constants.
fn is_hidden(name: Symbol, from: Span) -> bool {
    from.is_user() && name.starts_with('_') && name.contains(char::is_lowercase)
}

/// Whether code in `scope` (any type's, if none) and `file` may use what is declared in `owner` with that access.
fn is_within_reach(
    access: Access,
    declared: Span,
    owner: Option<NominalId>,
    scope: Option<&Scope>,
    file: FileId,
) -> bool {
    access > Access::FilePrivate
        || !declared.is_user()
        || file.origin != Origin::User
        || declared.file == file
            && (access == Access::FilePrivate || owner.zip(scope).is_none_or(|(owner, scope)| scope.is_inside(owner)))
}

impl Program {
    /// What a type's body and extensions declare under a name.
    pub(crate) fn own_members(&mut self, id: NominalId, name: Symbol) -> Entities {
        self.load_members_named(id, &name);
        self.synthesize(id, name);
        self.nominals[id].members.get(&name).cloned().unwrap_or_default()
    }

    pub(crate) fn own_decls(&mut self, id: NominalId, name: Symbol) -> Vec<DeclId> {
        self.own_members(id, name).iter().filter_map(|entity| entity.as_decl()).collect()
    }

    /// The module's declarations of a name that code at `from` can see: the user's, then the library's.
    pub(crate) fn globals(&mut self, name: Symbol, from: Span) -> Entities {
        let mut found = Entities::new();
        if from.file.origin != Origin::Library {
            let declared = self.user_globals.get(&name).into_iter().flatten().copied();
            found.extend(
                declared.filter(|entity| entity.as_type().is_none_or(|ty| self.is_type_accessible(ty, None, from))),
            );
        }
        if !is_hidden(name, from) {
            found.extend(self.library_globals(name));
        }
        found
    }

    /// Shows `visit` each level at which a bare name means something, innermost first, until it gives an answer.
    pub(crate) fn lookup<T>(
        &mut self,
        name: Symbol,
        from: Span,
        scope: &Scope,
        mut visit: impl FnMut(&mut Self, Found) -> Option<T>,
    ) -> Option<T> {
        let mut is_innermost = true;
        for frame in scope.frames() {
            let entities = frame.get(name);
            if !entities.is_empty()
                && let Some(answer) = visit(self, Found::Entities(entities))
            {
                return Some(answer);
            }
            if let Marker::Members(id) = frame.marker {
                let owner = self.self_type(id, scope.context);
                let decls = self.members(owner, name, from, scope.context);
                if !decls.is_empty()
                    && let Some(answer) = visit(self, Found::Members { owner, decls, is_innermost })
                {
                    return Some(answer);
                }
                is_innermost = false;
            }
        }
        if from.is_user()
            && let Some(entity) = self.top_level_variable(name, scope)
            && let Some(answer) = visit(self, Found::Entities([entity].into_iter().collect()))
        {
            return Some(answer);
        }
        let globals = self.globals(name, from);
        if globals.is_empty() { None } else { visit(self, Found::Entities(globals)) }
    }

    /// `Self` within a type or its extensions.
    pub(crate) fn self_type(&mut self, id: NominalId, context: ContextId) -> Ty {
        let declared = self.declared_type(id);
        self.normalize(declared, context)
    }

    pub(crate) fn declared_type(&self, id: NominalId) -> Ty {
        let nominal = &self.nominals[id].nominal;
        match nominal.kind {
            NominalKind::Protocol => Ty::param(nominal.params[0]),
            _ => Ty::nominal(id, nominal.params.iter().copied().map(Ty::param).collect::<Vec<_>>()),
        }
    }

    /// The values that are members of a type or of its metatype, whatever their conditions and access.
    pub(crate) fn members(&mut self, ty: Ty, name: Symbol, from: Span, context: ContextId) -> Vec<DeclId> {
        let mut found = match ty.kind() {
            TyKind::Nominal(id, _) => self.nominal_members(*id, name).to_vec(),
            TyKind::Existential(_) | TyKind::Param(_) | TyKind::Member(..) | TyKind::Opaque(..) => {
                let bounds = self.bounds_of(ty, context);
                let mut found =
                    bounds.superclass.map_or_else(Vec::new, |class| self.members(class, name, from, context));
                for &protocol in &bounds.protocols {
                    let fresh: Vec<_> =
                        self.own_decls(protocol, name).into_iter().filter(|decl| !found.contains(decl)).collect();
                    found.extend(fresh);
                }
                found
            }
            _ => Vec::new(),
        };
        if name == "subscript" {
            let anything = self.library_type("_Anything");
            found.extend(self.own_decls(anything, name));
        }
        let is_hidden = is_hidden(name, from);
        found.retain(|&decl| match self.decls[decl].decl.span.file.origin {
            Origin::User => from.file.origin != Origin::Library,
            Origin::Library => !is_hidden,
            Origin::Synthesized => true,
        });
        found
    }

    /// A type's own members, its superclasses' and those of its protocols' extensions, less any that are overridden.
    pub(crate) fn nominal_members(&mut self, id: NominalId, name: Symbol) -> Rc<[DeclId]> {
        if let Some(found) = self.member_cache.get(&(id, name)) {
            return found.clone();
        }
        let mut found = self.own_decls(id, name);
        if let Some((base, _)) = self.declared_superclass(id).and_then(Ty::as_nominal) {
            let hidden: Vec<_> = found.clone().into_iter().filter_map(|decl| self.overridden(decl)).collect();
            let inherits_convenience = self.nominals[id].inherits_convenience_inits;
            for &inherited in self.nominal_members(base, name).iter() {
                let decl = &self.decls[inherited].decl;
                let is_class_member =
                    decl.owner.is_some_and(|owner| self.nominals[owner].nominal.kind == NominalKind::Class);
                let is_inherited = !matches!(decl.kind, DeclKind::Init { .. })
                    || inherits_convenience && decl.attributes.is(Modifiers::CONVENIENCE);
                if is_class_member && is_inherited && !hidden.contains(&inherited) {
                    found.push(inherited);
                }
            }
        }
        for &protocol in self.conformances(id).keys() {
            let decls = self.own_decls(protocol, name);
            found.extend(decls.into_iter().filter(|&decl| !self.decls[decl].decl.is_requirement));
        }
        let found: Rc<[DeclId]> = found.into();
        self.member_cache.insert((id, name), found.clone());
        found
    }

    /// Whether code in `from` (the top level, if none) at `file` may use something of `decl`'s with that access.
    pub fn can_access(&self, decl: DeclId, access: Access, from: Option<DeclId>, file: FileId) -> bool {
        let context = from.map_or(ContextId::MODULE, |from| self.decls[from].context);
        self.is_accessible(decl, access, &self.contexts[context].scope, file)
    }

    pub(crate) fn is_accessible(&self, decl: DeclId, access: Access, scope: &Scope, file: FileId) -> bool {
        let decl = &self.decls[decl].decl;
        is_within_reach(access, decl.span, decl.owner, Some(scope), file)
    }

    pub(crate) fn is_type_accessible(&self, ty: TypeDecl, scope: Option<&Scope>, from: Span) -> bool {
        let (access, declared, owner) = match ty {
            TypeDecl::Nominal(id) => {
                let nominal = &self.nominals[id].nominal;
                (nominal.attributes.0.access.unwrap_or(Access::Internal), nominal.span, nominal.parent)
            }
            TypeDecl::Alias(id) => (self.aliases[id].access, self.aliases[id].name.span, self.aliases[id].owner),
            TypeDecl::Associated(_) | TypeDecl::Param(_) => return true,
        };
        is_within_reach(access, declared, owner, scope, from.file)
    }

    pub(crate) fn unknown_name(&mut self, what: &str, name: Symbol, span: Span, scope: &Scope) -> Diagnostic {
        let error = Diagnostic::error(span, format!("cannot find {what}'{name}' in scope"));
        if let Some(module) = self.library.module_declaring(&name, false).filter(|_| !name.starts_with('_')) {
            return error.with_help(format!("add 'import {module}'"));
        }
        let error = match self.library.module_lacking(&name) {
            Some("Core") => Diagnostic::unsupported(span, format_args!("'{name}'")),
            Some(module) if self.imports.contains(&module) => {
                Diagnostic::unsupported(span, format_args!("{module}'s '{name}'"))
            }
            _ => error,
        };
        if self.diagnostics.len() > MOST_SUGGESTIONS {
            return error;
        }
        let mut names: Vec<&str> = self.library.global_names().collect();
        names.extend(self.user_globals.keys().chain(self.top_level.variables.keys()).map(|name| name.as_str()));
        for frame in scope.frames() {
            names.extend(frame.names().into_iter().map(Symbol::as_str));
            if let Marker::Members(id) = frame.marker {
                names.extend(self.member_names(id));
            }
        }
        match similar_name(&name, names) {
            Some(similar) => error.with_help(format!("did you mean '{similar}'?")),
            None => error,
        }
    }

    /// Every name that a value of the type has a member of, for suggestions.
    pub(crate) fn all_member_names(&mut self, ty: Ty, context: ContextId) -> Vec<&'static str> {
        let mut holders = self.bounds_of(ty, context).protocols.clone();
        let mut class = Some(ty);
        while let Some((id, _)) = class.and_then(Ty::as_nominal) {
            holders.push(id);
            holders.extend(self.conformances(id).keys());
            class = self.declared_superclass(id);
        }
        holders.into_iter().flat_map(|id| self.member_names(id)).collect()
    }

    /// The first of some entities that is a type.
    pub(crate) fn first_type(entities: &Entities) -> Option<TypeDecl> {
        entities.iter().copied().find_map(Entity::as_type)
    }
}
