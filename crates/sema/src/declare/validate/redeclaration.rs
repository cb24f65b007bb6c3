//! Two declarations that no use could tell apart.

use tcc_diagnostics::Diagnostic;

use crate::{DeclKind, Program, Subst, declare::*, scope::TypeDecl};

pub(crate) fn redeclaration(name: Symbol, one: Span, other: Span) -> Diagnostic {
    let error = Diagnostic::error(one.max(other), format!("invalid redeclaration of '{name}'"));
    error.with_label(one.min(other), "first declared here")
}

impl Program {
    pub(super) fn entity_name(&self, entity: Entity) -> Option<(Symbol, Span)> {
        match entity {
            Entity::Decl(id) => Some((self.decls[id].decl.name, self.decls[id].decl.span)),
            Entity::Type(TypeDecl::Nominal(id)) => {
                Some((self.nominals[id].nominal.name, self.nominals[id].nominal.span))
            }
            Entity::Type(TypeDecl::Alias(id) | TypeDecl::Associated(id)) => {
                Some((self.aliases[id].name.name, self.aliases[id].name.span))
            }
            _ => None,
        }
    }

    pub(crate) fn check_redeclarations(&mut self, entities: &[Entity]) {
        let mut seen: FxHashMap<_, Vec<(Entity, Span)>> = FxHashMap::default();
        for &entity in entities {
            let Some((name, span)) = self.entity_name(entity).filter(|name| name.1.is_user()) else { continue };
            let earlier = seen.entry((name, self.telling_params(entity))).or_default();
            if let Some(&(_, first)) = earlier.iter().find(|other| self.clashes(other.0, entity)) {
                self.report(redeclaration(name, span, first));
            }
            earlier.push((entity, span));
        }
    }

    /// What any declaration that clashes with this one shares with it, so that overloads need not be compared in pairs.
    fn telling_params(&mut self, entity: Entity) -> Vec<(Option<Symbol>, Option<Ty>)> {
        let Some(id) = entity.as_decl() else { return Vec::new() };
        let signature = self.signature(id);
        signature.params.iter().map(|param| (param.label, Some(param.ty.ty).filter(|ty| !ty.is_abstract()))).collect()
    }

    /// Whether this is a variable or a function of no arguments, and not a member.
    fn is_bare_name(&self, id: DeclId) -> bool {
        self.decls[id].decl.owner.is_none() && self.decls[id].syntax.params().is_empty()
    }

    /// The error for a variable of the main file, if something else in that file has its name.
    pub(crate) fn clash_with_global(&self, name: tcc_syntax::ast::Ident) -> Option<Diagnostic> {
        let rivals = self.user_globals.get(&name.name)?.iter();
        let rivals = rivals.filter(|entity| entity.as_decl().is_none_or(|decl| self.is_bare_name(decl)));
        let (_, other) =
            rivals.filter_map(|&entity| self.entity_name(entity)).find(|it| it.1.file == name.span.file)?;
        Some(redeclaration(name.name, name.span, other))
    }

    fn clashes(&mut self, first: Entity, second: Entity) -> bool {
        let (Entity::Decl(a), Entity::Decl(b)) = (first, second) else {
            let is_unconditional = |entity| match entity {
                Entity::Type(TypeDecl::Alias(id)) => self.contexts[self.aliases[id].context]
                    .parent
                    .is_none_or(|parent| self.contexts[parent].generics.requirements.is_empty()),
                Entity::Type(TypeDecl::Associated(_)) => false,
                Entity::Decl(id) => self.is_bare_name(id),
                _ => true,
            };
            let sees = |one: Entity, other: Entity| {
                let from = self.entity_name(one).map_or(Span::NONE, |name| name.1);
                other.as_type().is_none_or(|ty| self.is_type_accessible(ty, None, from))
            };
            return is_unconditional(first) && is_unconditional(second) && (sees(first, second) && sees(second, first));
        };
        let (x, y) = (self.decl(a), self.decl(b));
        let is_inherited = |id: DeclId| matches!(self.decls[id].syntax, Syntax::InheritedInit(_));

        let is_hidden =
            x.span.file != y.span.file && self.decls[a].access.min(self.decls[b].access) <= Access::FilePrivate;
        if x.is_static != y.is_static
            || x.is_requirement != y.is_requirement
            || x.fixity() != y.fixity()
            || is_hidden
            || is_inherited(a)
            || is_inherited(b)
        {
            return false;
        }
        let (s, t) = (self.signature(a), self.signature(b));
        let renaming: Subst = t.generics.iter().zip(&s.generics).map(|(&from, &to)| (from, Ty::param(to))).collect();
        let requirements: Vec<_> = self
            .use_requirements(b)
            .iter()
            .map(|requirement| requirement.map(|ty| self.apply(ty, &renaming)))
            .collect();
        let is_value = |decl: &Decl| matches!(decl.kind, DeclKind::Var(_) | DeclKind::Case { .. });
        // Being able to fail does not set an initializer apart.
        let compared = s.params.len() + usize::from(!matches!(x.kind, DeclKind::Init { .. }));
        self.labels(a) == self.labels(b)
            && self.use_requirements(a) == requirements
            && s.params
                .iter()
                .zip(&t.params)
                .all(|(a, b)| a.ty.is_inout == b.ty.is_inout && a.ty.is_variadic == b.ty.is_variadic)
            && (is_value(&x) && is_value(&y)
                || is_value(&x) != is_value(&y)
                    && s.params.is_empty()
                    && t.params.is_empty()
                    && s.generics == t.generics
                || is_value(&x) == is_value(&y)
                    && s.types()
                        .zip(t.types())
                        .take(compared)
                        .all(|(a, b)| a == self.apply(b, &renaming) && !a.has_error()))
    }
}
