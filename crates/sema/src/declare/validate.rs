//! The rules that declarations must follow, beyond having types.

use std::rc::Rc;

use rustc_hash::FxHashSet;
use tcc_diagnostics::Diagnostic;
use tcc_syntax::ast;

use super::{synthesize::DERIVED, *};
use crate::{DeclKind, Modifiers, NominalKind, Ownership, Program, Subst, TyKind, scope::TypeDecl};

/// Attributes that mean something to tcc, or that it may ignore. Those that start with `_` pass too.
const ATTRIBUTES: &str = "available discardableResult dynamicCallable dynamicMemberLookup \
    escaping autoclosure frozen inlinable inline main propertyWrapper \
    tailrec usableFromInline warn_unqualified_access preconcurrency nonobjc Sendable MainActor testable backDeployed";

const UNSUPPORTED_ATTRIBUTES: [(&str, &str); 3] =
    [("resultBuilder", "result builders"), ("globalActor", "global actors"), ("objc", "Objective-C")];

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
                }
            }
            _ => {}
        }
    }

    fn entity_name(&self, entity: Entity) -> Option<(Symbol, Span)> {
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
                || is_value(&x) == is_value(&y)
                    && s.types().zip(t.types()).all(|(a, b)| a == self.apply(b, &renaming) && !a.has_error()))
    }

    /// Reports what is wrong with a context's requirements.
    fn validate_context(&mut self, id: ContextId) {
        let span = self.contexts[id].span;
        for requirement in self.own_requirements(id).iter() {
            requirement.map(|ty| if is_archetype(ty) { self.finish_type(ty, span, id) } else { ty });
        }
    }

    fn validate_attributes(&mut self, attributes: &crate::Attributes) {
        for ast::Attribute { name, .. } in &attributes.0.attributes {
            if let Some((_, feature)) = UNSUPPORTED_ATTRIBUTES.iter().find(|entry| name.name == entry.0) {
                self.report(Diagnostic::unsupported(name.span, feature));
            } else if !name.name.starts_with('_') && !ATTRIBUTES.split(' ').any(|known| name.name == known) {
                let error = Diagnostic::error(name.span, format!("unknown attribute '{}'", name.name));
                self.report(Diagnostic {
                    help: similar_name(&name.name, ATTRIBUTES.split(' '))
                        .map(|known| format!("did you mean '{known}'?")),
                    ..error
                });
            }
        }
    }

    pub(crate) fn validate_decl(&mut self, id: DeclId) {
        let (decl, signature) = (self.decl(id), self.signature(id));
        self.validate_attributes(&decl.attributes);
        self.validate_context(self.decls[id].context);
        if decl.storage().is_some() {
            self.check_ownership(decl.attributes.ownership(), signature.result, decl.span, self.decls[id].context);
        }
        if let Some(error) = self
            .misplacement(id)
            .map(|message| Diagnostic::error(decl.span, message))
            .or_else(|| self.override_error(id))
        {
            self.report(error);
        }
    }

    pub(crate) fn check_ownership(&mut self, ownership: Ownership, ty: Ty, span: Span, context: ContextId) {
        if ownership == Ownership::Strong || ty.has_error() {
            return;
        }
        let object = self.library_type("AnyObject");
        if ownership == Ownership::Weak && self.wrapped(ty).is_none() {
            self.report(Diagnostic::error(
                span,
                format!("a weak variable must be optional, as in '{}?'", self.show(ty)),
            ));
        } else if !self.conforms_in(self.wrapped(ty).unwrap_or(ty), object, context) {
            self.report(Diagnostic::error(
                span,
                format!("'weak' and 'unowned' need a class or a class-bound protocol, not '{}'", self.show(ty)),
            ));
        }
    }

    /// Why a declaration cannot be where it is, or lacks what it needs there.
    fn misplacement(&mut self, id: DeclId) -> Option<&'static str> {
        let (decl, info) = (self.decl(id), &self.decls[id]);
        let owner = decl.owner.map(|owner| self.nominal(owner));
        let kind = owner.as_ref().map(|owner| owner.kind);
        let in_extension = owner.is_some() && matches!(self.contexts[info.container].kind, ContextKind::Extension(_));
        let is_stored = decl.storage().is_some_and(|storage| storage.is_stored);
        let has_value = decl.storage().is_some_and(|storage| storage.has_initial_value);
        let has_body = if let Syntax::Func(func) = &info.syntax { Some(func.body.is_some()) } else { None };
        let is_provided = !decl.span.is_user()
            && ["_builtin", "_extern", "_unsupported"].iter().any(|name| decl.attributes.has(name));
        let is = |modifier| decl.attributes.is(modifier);
        Some(match decl.kind {
            _ if is_provided => return None,
            _ if has_body == Some(false) && !decl.is_requirement => "this declaration needs a body",
            _ if decl.is_requirement && (has_body == Some(true) || is_stored) => {
                "a protocol's members have no bodies or values, and its properties need '{ get }' or '{ get set }'"
            }
            DeclKind::Init { .. } | DeclKind::Subscript(_) if owner.is_none() => {
                "initializers and subscripts may only be declared within a type"
            }
            DeclKind::Deinit if kind != Some(NominalKind::Class) || in_extension => {
                "a deinitializer may only be declared within a class"
            }
            DeclKind::Init { .. } if in_extension && self.is_designated(id) => {
                "an initializer in an extension of a class must be 'convenience'"
            }
            DeclKind::Init { .. } if is(Modifiers::CONVENIENCE) && kind != Some(NominalKind::Class) => {
                "only a class has 'convenience' initializers"
            }
            _ if is(Modifiers::STATIC | Modifiers::CLASS) && owner.is_none() => {
                "static members may only be declared on a type"
            }
            _ if is(Modifiers::CLASS) && kind != Some(NominalKind::Class) => {
                "only a class has 'class' members; use 'static'"
            }
            _ if is(Modifiers::MUTATING) && (kind.is_none_or(|kind| kind == NominalKind::Class) || decl.is_static) => {
                "only an instance method of a value type can be 'mutating'"
            }
            DeclKind::Func if is_operator_name(decl.name) && owner.is_some() && !decl.is_static => {
                "an operator declared in a type must be 'static'"
            }
            DeclKind::Func if is_operator_name(decl.name) && !self.declares_operator(decl.name) => {
                "this operator needs a declaration, such as 'infix operator'"
            }
            DeclKind::Var(_) if is_stored && !decl.is_static && in_extension => {
                "an extension cannot have stored properties"
            }
            DeclKind::Var(_) if is_stored && !decl.is_static && kind == Some(NominalKind::Enum) => {
                "an enum cannot have stored properties"
            }
            DeclKind::Var(_)
                if is_stored
                    && decl.is_static
                    && decl.span.is_user()
                    && owner
                        .as_ref()
                        .is_some_and(|owner| owner.kind != NominalKind::Protocol && !owner.params.is_empty()) =>
            {
                "a generic type cannot have static stored properties"
            }
            DeclKind::Var(_)
                if is_stored && !has_value && (decl.is_static || owner.is_none() || is(Modifiers::LAZY)) =>
            {
                "this variable needs an initial value"
            }
            _ => return None,
        })
    }

    fn override_error(&mut self, id: DeclId) -> Option<Diagnostic> {
        let decl = self.decl(id);
        let is_marked = decl.attributes.is(Modifiers::OVERRIDE);
        let error = |message: String| Diagnostic::error(decl.span, message);
        let Some(base) = self.overridden(id) else {
            let is_class_member = decl.owner.is_none_or(|owner| !self.is_protocol(owner));
            return (is_marked && is_class_member)
                .then(|| error(format!("'{}' does not override anything in a superclass", self.full_name(id))));
        };
        let original = self.decl(base);
        let is_settable = |decl: &Decl| decl.storage().is_some_and(|storage| storage.is_settable);
        let error = match decl.kind {
            DeclKind::Init { .. }
                if original.attributes.is(Modifiers::REQUIRED) && !decl.attributes.is(Modifiers::REQUIRED) =>
            {
                error("this initializer overrides a required one".to_owned()).with_help("mark it 'required'")
            }
            DeclKind::Init { .. }
                if is_marked || !self.is_designated(base) || original.attributes.is(Modifiers::REQUIRED) =>
            {
                return None;
            }
            _ if !is_marked => error(format!("'{}' overrides a member of a superclass", self.full_name(id)))
                .with_help("add the keyword 'override'"),
            _ if !original.is_overridable => {
                error(format!("'{}' cannot be overridden: it is final, static, constant or in an extension", decl.name))
            }
            DeclKind::Var(ref storage) if storage.accessors.is_empty() => {
                error(format!("cannot override with a stored property '{}'", decl.name))
            }
            _ if is_settable(&original) && !is_settable(&decl) => {
                error(format!("cannot override mutable '{}' with one that is read-only", decl.name))
            }
            _ if self.signature(id).throws == crate::Throws::Yes
                && self.signature(base).throws == crate::Throws::No =>
            {
                error("cannot override a method that does not throw with one that does".to_owned())
            }
            _ => return None,
        };
        Some(error.with_label(original.span, "the superclass's is here"))
    }

    pub(crate) fn validate_nominal(&mut self, id: NominalId) {
        let (nominal, context) = (self.nominal(id), self.nominals[id].context);
        if nominal.span.is_user() {
            self.user_nominals.push(id);
        }
        self.validate_attributes(&nominal.attributes);
        self.validate_context(context);
        self.check_redeclarations(&self.nominals[id].member_list.clone());
        match nominal.kind {
            NominalKind::Protocol => drop(self.protocol_requirements(id)),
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

    fn contains_by_value(&mut self, ty: Ty, wanted: NominalId, seen: &mut FxHashSet<Ty>) -> bool {
        let parts: Vec<Ty> = match ty.kind() {
            TyKind::Tuple(elements) => elements.iter().map(|element| element.1).collect(),
            TyKind::Nominal(id, _) if !self.is_class(ty) && ty.depth() < 16 && seen.insert(ty) => {
                let info = &self.nominals[*id];
                let mut stored = [info.fields.clone(), info.cases.clone()].concat();
                stored.retain(|&decl| !matches!(self.decls[decl].decl.kind, DeclKind::Case { is_indirect: true, .. }));
                let subst = self.type_subst(ty);
                let mut parts = Vec::new();
                for decl in stored {
                    let signature = self.signature(decl);
                    let is_case = self.decls[decl].decl.storage().is_none();
                    parts.extend(
                        signature
                            .types()
                            .take(signature.params.len() + usize::from(!is_case))
                            .map(|part| self.apply(part, &subst)),
                    );
                }
                parts
            }
            _ => Vec::new(),
        };
        parts.into_iter().any(|part| {
            part.as_nominal().is_some_and(|(id, _)| id == wanted) || self.contains_by_value(part, wanted, seen)
        })
    }

    fn validate_class(&mut self, id: NominalId) {
        let (nominal, inits) = (self.nominal(id), self.own_decls(id, "init".into()));
        if !inits.iter().any(|&init| self.is_designated(init)) && !self.has_all_initial_values(id) {
            let error = Diagnostic::error(nominal.span, format!("class '{}' has no initializers", nominal.name));
            return self.report(error.with_help("write one, or give each stored property an initial value"));
        }
        let Some((base, _)) = self.declared_superclass(id).and_then(Ty::as_nominal) else { return };
        self.subclassed.insert(base);
        if self.nominals[base].nominal.attributes.is(Modifiers::FINAL) {
            self.report(Diagnostic::error(
                nominal.span,
                format!("cannot inherit from the final class '{}'", self.nominals[base].nominal.name),
            ));
        }
        for required in self.own_decls(base, "init".into()) {
            if self.decl(required).attributes.is(Modifiers::REQUIRED)
                && self.is_designated(required)
                && !inits.iter().any(|&init| self.overridden(init) == Some(required))
            {
                let message =
                    format!("'{}' must provide the required initializer '{}'", nominal.name, self.full_name(required));
                self.report(Diagnostic::error(nominal.span, message));
            }
        }
    }

    fn validate_raw_values(&mut self, id: NominalId) {
        let raw_type = self.raw_type(id);
        let values = self.raw_values(id);
        let scope = self.contexts[self.nominals[id].context].scope.for_routine(crate::scope::Routine::new(
            crate::scope::RoutineKind::Function,
            None,
            Ty::void(),
        ));
        let mut seen = FxHashSet::default();
        for (case, (_, text)) in self.nominals[id].cases.clone().into_iter().zip(values) {
            let Syntax::Case(case) = self.decls[case].syntax.clone() else { continue };
            let message = match (raw_type, &case.raw_value) {
                (None, None) => continue,
                (None, Some(_)) => "a case can have a raw value only if its enum has a raw type",
                (Some(_), _) if !case.payload.is_empty() => {
                    "an enum with a raw type cannot have cases with associated values"
                }
                (Some(_), _) if !seen.insert(text) => "this raw value is not unique",
                (Some((ty, _)), Some(value)) => {
                    self.check_as(value, ty, crate::infer::Purpose::Initialization, &scope);
                    if matches!(
                        *value.kind,
                        ast::ExprKind::Integer { .. }
                            | ast::ExprKind::Float(_)
                            | ast::ExprKind::String(_)
                            | ast::ExprKind::Bool(_)
                    ) {
                        continue;
                    }
                    "a raw value must be a literal"
                }
                (Some((ty, _)), None) => {
                    let counts = ["ExpressibleByIntegerLiteral", "ExpressibleByStringLiteral"]
                        .map(|name| self.library_type(name));
                    if counts.iter().any(|&protocol| self.conforms(ty, protocol)) {
                        continue;
                    }
                    "this case needs a raw value, since the raw type is not a number or a string"
                }
            };
            self.report(Diagnostic::error(case.name.span, message));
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
        if kind != NominalKind::Protocol {
            for (&protocol, &conformance) in self.conformances(id).iter().filter(|entry| entry.1.context == context) {
                if let Some(error) = self.conformance_error(id, protocol, conformance) {
                    self.report(error);
                }
            }
        }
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
                if self.generic_witness(conformance, requirement).is_none() {
                    missing.push(self.show_signature(requirement));
                }
            }
        }
        if missing.is_empty() {
            return None;
        }
        let is_derivable =
            !self.is_class(this) && DERIVED.iter().any(|derived| self.is_library_type(protocol, derived.1));
        let blocker =
            self.component_types(id).into_iter().find(|&ty| is_derivable && !self.conforms_in(ty, protocol, context));
        let reason = blocker
            .map(|ty| format!("; it cannot be derived, because '{}' does not conform", self.show(ty)))
            .unwrap_or_default();
        Some(error.with_help(format!("it lacks '{}'{reason}", missing.join("', '"))))
    }
}
