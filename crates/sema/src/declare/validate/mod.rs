//! The rules that declarations must follow, beyond having types.

mod access;
mod attributes;
mod classes;
mod conformances;
mod members;
mod operators;
mod redeclaration;
mod spelling;
mod values;

use std::rc::Rc;

pub(crate) use redeclaration::redeclaration;
use rustc_hash::FxHashSet;
use tcc_diagnostics::Diagnostic;

use super::*;
use crate::{DeclKind, NominalKind, Program, scope::TypeDecl};

impl Program {
    /// Settles what must be known of the user's types before any code is checked.
    pub(crate) fn prepare_user_types(&mut self) {
        self.expand_wrappers();
        for entity in self.user_entities.clone() {
            match entity {
                Entity::Decl(id) => self.note_reference_setter(id),
                Entity::Type(TypeDecl::Nominal(id)) => drop(self.conformances(id)),
                _ => {}
            }
        }
    }

    /// In a protocol that only classes can adopt, setting a property does not change the reference.
    fn note_reference_setter(&mut self, id: DeclId) {
        let decl = self.decl(id);
        let (Some(owner), Some(storage)) = (decl.owner.filter(|&owner| self.is_protocol(owner)), decl.storage()) else {
            return;
        };
        let object = self.library_type("AnyObject");
        if self.conforms_in(self.declared_type(owner), object, self.decls[id].container) {
            let storage = crate::Storage { has_mutating_setter: false, ..storage.clone() };
            let kind = if matches!(decl.kind, DeclKind::Var(_)) {
                DeclKind::Var(storage)
            } else {
                DeclKind::Subscript(storage)
            };
            self.decls[id].decl = Rc::new(Decl { kind, attributes: decl.attributes.clone(), ..*decl });
        }
    }

    pub(crate) fn validate_user_declarations(&mut self) {
        let entities = self.user_entities.clone();
        let is_global = |this: &Self, entity: &Entity| {
            this.entity_name(*entity)
                .is_some_and(|name| this.user_globals.get(&name.0).is_some_and(|all| all.contains(entity)))
        };
        let globals: Vec<_> = entities.iter().filter(|entity| is_global(self, entity)).copied().collect();
        self.check_redeclarations(&globals);
        for extension in self.user_extensions.clone() {
            self.validate_context(extension);
            self.validate_conformances(extension);
        }
        for entity in entities {
            self.validate(entity);
        }
        while let Some(coder) = self.derived_coders.pop() {
            self.body(coder, crate::Part::Main);
        }
        self.validate_operators();
        self.validate_bare_protocols();
    }

    /// Checks a declaration and its code. The members of a type come on their own.
    pub(crate) fn validate(&mut self, entity: Entity) {
        match entity {
            Entity::Decl(id) => {
                self.validate_decl(id);
                for part in self.parts(id) {
                    self.body(id, part);
                    if self.decls[id].decl.span.is_user() {
                        self.user_bodies.push((id, part));
                    }
                }
            }
            Entity::Type(TypeDecl::Nominal(id)) => self.validate_nominal(id),
            Entity::Type(TypeDecl::Alias(id)) => {
                if let Some(ty) = self.underlying(id).filter(|ty| !ty.is_abstract()) {
                    self.finish_type(ty, self.aliases[id].name.span, self.aliases[id].context);
                    self.report_any(self.alias_exposure(id, ty));
                }
            }
            _ => {}
        }
    }

    /// Reports what is wrong with a context's requirements.
    fn validate_context(&mut self, id: ContextId) {
        let span = self.contexts[id].span;
        for requirement in self.own_requirements(id).iter() {
            requirement.map(|ty| if is_archetype(ty) { self.finish_type(ty, span, id) } else { ty });
        }
    }

    pub(crate) fn validate_decl(&mut self, id: DeclId) {
        let (decl, signature) = (self.decl(id), self.signature(id));
        self.validate_attributes(&decl.attributes, false);
        self.validate_context(self.decls[id].context);
        let (syntax, scope) = (self.decls[id].syntax.clone(), self.contexts[self.decls[id].context].scope.clone());
        syntax.written_types().for_each(|ty| self.check_spelling(ty, &scope));
        if decl.storage().is_some() {
            self.check_ownership(decl.attributes.ownership(), signature.result, decl.span, self.decls[id].context);
        }
        if let Some(error) = self
            .misplacement(id)
            .map(|message| Diagnostic::error(decl.span, message))
            .or_else(|| self.signature_error(id))
            .or_else(|| self.operator_error(id))
            .or_else(|| self.covariant_self_error(id))
            .or_else(|| self.override_error(id))
            .or_else(|| self.exposure_error(id))
        {
            self.report(error);
        }
    }

    pub(crate) fn validate_nominal(&mut self, id: NominalId) {
        let (nominal, context) = (self.nominal(id), self.nominals[id].context);
        if nominal.span.is_user() {
            self.user_nominals.push(id);
        }
        self.validate_type_attributes(id);
        self.validate_context(context);
        self.own_members(id, "init".into());
        self.check_redeclarations(&self.nominals[id].member_list.clone());
        let exposure = self.inheritance_exposure(id);
        self.report_any(exposure);
        match nominal.kind {
            NominalKind::Protocol => self.validate_protocol(id),
            NominalKind::Class => self.validate_class(id),
            NominalKind::Struct | NominalKind::Enum
                if self.contains_by_value(self.declared_type(id), id, &mut FxHashSet::default()) =>
            {
                let help = if nominal.kind == NominalKind::Enum {
                    "mark it 'indirect'"
                } else {
                    "make it a class, or keep the values in an array"
                };
                self.report(
                    Diagnostic::error(
                        nominal.span,
                        format!("'{}' contains itself, so it would have infinite size", nominal.name),
                    )
                    .with_help(help),
                );
            }
            NominalKind::Enum => self.validate_raw_values(id),
            NominalKind::Struct => {}
        }
        self.validate_conformances(context);
    }
}
