//! Two declarations that no use could tell apart.

use tcc_diagnostics::Diagnostic;

use crate::{DeclKind, Modifiers, Program, Subst, declare::*, scope::TypeDecl};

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
        let mut seen: FxHashMap<Symbol, Vec<(Entity, Span)>> = FxHashMap::default();
        for &entity in entities {
            let Some((name, span)) = self.entity_name(entity).filter(|name| name.1.is_user()) else { continue };
            let earlier = seen.entry(name).or_default();
            if let Some(&(_, first)) = earlier.iter().find(|other| self.clashes(other.0, entity)) {
                self.report(
                    Diagnostic::error(span, format!("invalid redeclaration of '{name}'"))
                        .with_label(first, "first declared here"),
                );
            }
            earlier.push((entity, span));
        }
    }

    fn clashes(&mut self, first: Entity, second: Entity) -> bool {
        let (Entity::Decl(a), Entity::Decl(b)) = (first, second) else {
            let is_unconditional = |entity| match entity {
                Entity::Type(TypeDecl::Alias(id)) => self.contexts[self.aliases[id].context]
                    .parent
                    .is_none_or(|parent| self.contexts[parent].generics.requirements.is_empty()),
                Entity::Type(TypeDecl::Associated(_)) | Entity::Decl(_) => false,
                _ => true,
            };
            return is_unconditional(first) && is_unconditional(second);
        };
        let (x, y) = (self.decl(a), self.decl(b));
        let is_written = |this: &Self, id: DeclId| {
            !matches!(this.decls[id].syntax, Syntax::MemberwiseInit | Syntax::InheritedInit(_))
        };
        let fixity = |decl: &Decl| decl.attributes.0.modifiers & (Modifiers::PREFIX | Modifiers::POSTFIX);
        let is_hidden =
            x.span.file != y.span.file && self.decls[a].access.min(self.decls[b].access) <= Access::FilePrivate;
        if x.is_static != y.is_static
            || x.is_requirement != y.is_requirement
            || fixity(&x) != fixity(&y)
            || is_hidden
            || !is_written(self, a)
            || !is_written(self, b)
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
                    && s.types().zip(t.types()).all(|(a, b)| a == self.apply(b, &renaming) && !a.has_error()))
    }
}
