//! The types of functions, properties, subscripts and enum cases.

use std::rc::Rc;

use tcc_diagnostics::Diagnostic;
use tcc_syntax::ast;

use super::*;
use crate::{AccessorKind, DeclKind, Modifiers, Param, ParamTy, Part, Program, Subst, Throws, TyKind};

/// What `some P` means in the type being resolved.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum SomeMeaning {
    #[default]
    Nothing,
    Parameter(ContextId),
    Result(DeclId),
    /// In the annotation of a local variable, where the value's own type serves.
    Inferred,
}

impl Signature {
    pub(crate) fn of_value(result: Ty) -> Self {
        Self {
            generics: Vec::new(),
            params: Vec::new(),
            throws: Throws::No,
            result,
            is_implicitly_unwrapped: false,
            returns_self: false,
        }
    }

    /// The parameters' types, then the result.
    pub(crate) fn types(&self) -> impl Iterator<Item = Ty> {
        self.params.iter().map(|param| param.ty.ty).chain([self.result])
    }
}

pub(crate) fn throws_of(syntax: &ast::Throws) -> Throws {
    match syntax {
        ast::Throws::No => Throws::No,
        ast::Throws::Typed(ty) if ty.is_named("Never") => Throws::No,
        ast::Throws::Yes | ast::Throws::Typed(_) => Throws::Yes,
        ast::Throws::Rethrows => Throws::Rethrows,
    }
}

/// `Self` or `Self?`
pub(super) fn spells_self(ty: &ast::TypeExpr) -> bool {
    if let ast::TypeKind::Optional(inner) = &ty.kind { spells_self(inner) } else { ty.is_named("Self") }
}

fn throws_typed(ty: &ast::TypeExpr) -> bool {
    matches!(&ty.kind, ast::TypeKind::Function(function) if matches!(function.throws, ast::Throws::Typed(_)))
}

fn getter_throws(accessors: &[ast::Accessor]) -> Throws {
    accessors
        .iter()
        .find(|accessor| accessor.kind == AccessorKind::Get)
        .map_or(Throws::No, |getter| throws_of(&getter.throws))
}

impl Program {
    pub fn signature(&mut self, id: DeclId) -> Rc<Signature> {
        match &self.decls[id].signature {
            Lazy::Known(signature) => return signature.clone(),
            Lazy::InProgress => {
                let decl = self.decl(id);
                let error = Diagnostic::error(decl.span, format!("the type of '{}' depends on itself", decl.name));
                self.report(error.with_help("write its type"));
                return Rc::new(Signature::of_value(Ty::error()));
            }
            Lazy::Unknown => self.decls[id].signature = Lazy::InProgress,
        }
        let signature = Rc::new(self.aloud(|this| this.resolve_signature(id)));
        self.decls[id].signature = Lazy::Known(signature.clone());
        signature
    }

    /// Whether a class member is known to be declared to give `Self`.
    pub(crate) fn returns_self(&self, id: DeclId) -> bool {
        matches!(&self.decls[id].signature, Lazy::Known(signature) if signature.returns_self)
    }

    fn resolve_signature(&mut self, id: DeclId) -> Signature {
        let decl = self.decl(id);
        let made = decl.owner.map_or_else(Ty::error, |owner| self.declared_type(owner));
        match self.decls[id].syntax.clone() {
            Syntax::Func(func) => {
                if let ast::Throws::Typed(error) = &func.throws
                    && func.generics.params.iter().any(|(name, _)| error.is_named(&name.name))
                    && func.params.iter().any(|param| param.ty.ty.mentions(&throws_typed))
                {
                    self.report(Diagnostic::unsupported(error.span, "a thrown type that is inferred from a closure"));
                }
                let result = match decl.kind {
                    DeclKind::Init { is_failable: true } => self.optional(made),
                    DeclKind::Init { is_failable: false } => made,
                    _ => Ty::void(),
                };
                let mut signature =
                    self.written_signature(id, &func.params, func.result.as_ref(), result, throws_of(&func.throws));
                signature.is_implicitly_unwrapped |=
                    func.kind == ast::FuncKind::FailableInit { is_implicitly_unwrapped: true };
                signature
            }
            Syntax::Subscript(subscript) => self.written_signature(
                id,
                &subscript.params,
                Some(&subscript.result),
                made,
                getter_throws(&subscript.accessors),
            ),
            Syntax::Case(case) => self.written_signature(id, &case.payload, None, made, Throws::No),
            Syntax::Var(binding, path) => self.variable_signature(id, &binding, &path),
            Syntax::MemberwiseInit => {
                let params = self.memberwise_fields(id).into_iter().map(|field| self.memberwise_param(field)).collect();
                Signature { params, ..Signature::of_value(made) }
            }
            Syntax::InheritedInit(base) => self.inherited_signature(id, base),
        }
    }

    pub(crate) fn with_some<T>(&mut self, meaning: SomeMeaning, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.some_meaning, meaning);
        let result = work(self);
        self.some_meaning = outer;
        result
    }

    pub(crate) fn resolve_some(&mut self, bounds: Bounds, span: Span) -> Ty {
        match self.some_meaning {
            SomeMeaning::Parameter(context) => {
                let name = format!("some {}", self.show_bounds(&bounds));
                let param = self.param_names.push(name.as_str().into());
                self.contexts[context].params.push(param);
                self.contexts[context].implied.extend(Requirement::of_bounds(Ty::param(param), &bounds));
                Ty::param(param)
            }
            SomeMeaning::Result(decl) if self.decls[decl].opaque.is_none() => {
                self.decls[decl].opaque = Some(OpaqueResult { bounds, underlying: None });
                let args = self.contexts[self.decls[decl].context].params.iter().copied().map(Ty::param).collect();
                Ty::new(TyKind::Opaque(decl, args))
            }
            SomeMeaning::Result(_) => {
                self.report(Diagnostic::unsupported(span, "more than one 'some' type in a result"));
                Ty::error()
            }
            SomeMeaning::Inferred => hole(),
            SomeMeaning::Nothing => {
                self.report(Diagnostic::error(
                    span,
                    "'some' types are only allowed in parameters, results and variables",
                ));
                Ty::error()
            }
        }
    }

    fn written_signature(
        &mut self,
        id: DeclId,
        params: &[ast::Param],
        result: Option<&ast::TypeExpr>,
        implied_result: Ty,
        throws: Throws,
    ) -> Signature {
        let context = self.decls[id].context;
        let scope = self.contexts[context].scope.clone();
        let outer_params = self.contexts[context].parent.map_or(0, |parent| self.contexts[parent].params.len());
        let raw_params: Vec<ParamTy> = self.with_some(SomeMeaning::Parameter(context), |this| {
            params.iter().map(|param| this.resolve_param(&param.ty, &scope)).collect()
        });
        let raw_result = self.with_some(SomeMeaning::Result(id), |this| {
            result.map_or(implied_result, |ty| this.resolve_raw(ty, &scope))
        });
        let generics = self.contexts[context].params[outer_params..].to_vec();
        if !generics.is_empty() {
            for ty in raw_params.iter().map(|param| param.ty).chain([raw_result]) {
                self.imply_requirements(ty, &generics, context);
            }
        }
        let finish = |this: &mut Self, raw: Ty, span: Span| {
            let ty = this.finish_type(raw, span, context);
            this.require_complete(ty, span)
        };
        let is_stored = matches!(self.decls[id].syntax, Syntax::Case(_));
        let params = params
            .iter()
            .zip(raw_params)
            .map(|(param, raw)| Param {
                label: param.label,
                name: param.name.name,
                ty: ParamTy {
                    ty: finish(self, raw.ty, param.ty.ty.span),
                    is_escaping: raw.is_escaping || is_stored,
                    ..raw
                },
                has_default: param.default.is_some(),
            })
            .collect();
        let in_class = self.decls[id].decl.owner.is_some_and(|owner| self.is_class(self.declared_type(owner)));
        Signature {
            generics,
            params,
            throws,
            result: match result {
                Some(written) => finish(self, raw_result, written.span),
                None => self.normalize(raw_result, context),
            },
            is_implicitly_unwrapped: result.is_some_and(|ty| matches!(ty.kind, ast::TypeKind::Unwrapped(_))),
            returns_self: in_class && result.is_some_and(spells_self),
        }
    }

    /// A parameter of type `Set<T>` makes `T` hashable without a word.
    fn imply_requirements(&mut self, ty: Ty, generics: &[GenericParam], context: ContextId) {
        if !ty.mentions(&mut |part| matches!(part.kind(), TyKind::Param(param) if generics.contains(param))) {
            return;
        }
        ty.for_each_child(|child| self.imply_requirements(child, generics, context));
        if let Some((id, _)) = ty.as_nominal() {
            let subst = self.type_subst(ty);
            for requirement in self.own_requirements(self.nominals[id].context).iter() {
                let implied = requirement.map(|ty| self.apply(ty, &subst));
                if !matches!(implied, Requirement::Conforms(subject, _) if !is_archetype(subject)) {
                    self.contexts[context].implied.push(implied);
                }
            }
        }
    }

    fn variable_signature(&mut self, id: DeclId, binding: &ast::Binding, path: &[u32]) -> Signature {
        let throws = getter_throws(&binding.accessors);
        let has_holes = |this: &mut Self, ty: &ast::TypeExpr| {
            let scope = this.contexts[this.decls[id].context].scope.clone();
            binding.value.is_some()
                && this
                    .silently(|this| this.with_some(SomeMeaning::Inferred, |this| this.resolve_raw(ty, &scope)))
                    .has_vars()
        };
        match &binding.annotation {
            Some(annotation) if !has_holes(self, annotation) => {
                let signature = self.written_signature(id, &[], Some(annotation), Ty::error(), throws);
                let part = |ty: Ty, at: &u32| match ty.kind() {
                    TyKind::Tuple(elements) => elements.get(*at as usize).map_or_else(Ty::error, |element| element.1),
                    _ => Ty::error(),
                };
                Signature { result: path.iter().fold(signature.result, part), ..signature }
            }
            _ if binding.value.is_some() => {
                let ty = self.body(id, Part::InitialValue).map_or_else(Ty::error, |body| body.result);
                Signature::of_value(ty)
            }
            // What a property wrapper exposes has the type that its getter gives.
            None if binding.accessors.first().is_some_and(|getter| getter.span == Span::NONE) => Signature::of_value(
                self.body(id, Part::Accessor(AccessorKind::Get)).map_or_else(Ty::error, |body| body.result),
            ),
            _ => {
                let decl = self.decl(id);
                self.report(Diagnostic::error(decl.span, format!("'{}' needs a type or an initial value", decl.name)));
                Signature::of_value(Ty::error())
            }
        }
    }

    /// The stored properties that a memberwise initializer takes.
    pub(crate) fn memberwise_fields(&mut self, init: DeclId) -> Vec<DeclId> {
        let fields = self.decls[init].decl.owner.map(|owner| self.nominals[owner].fields.clone()).unwrap_or_default();
        let is_fixed = |storage: &crate::Storage| !storage.is_settable && storage.has_initial_value;
        fields.into_iter().filter(|&field| !self.decls[field].decl.storage().is_some_and(is_fixed)).collect()
    }

    fn memberwise_param(&mut self, field: DeclId) -> Param {
        let decl = self.decl(field);
        let has_default = decl.storage().is_some_and(|storage| storage.has_initial_value);
        let (name, ty) = match self.decls[field].wrapped_property.clone() {
            Some(wrapped) => {
                let taken = if wrapped.takes_value { wrapped.property } else { field };
                (self.decls[wrapped.property].decl.name, self.signature(taken).result)
            }
            // Left out, a lazy property stays empty.
            None if decl.attributes.is(Modifiers::LAZY) => {
                let ty = self.signature(field).result;
                (decl.name, self.optional(ty))
            }
            None => (decl.name, self.signature(field).result),
        };
        Param { label: Some(name), name, ty: ParamTy::plain(ty), has_default }
    }

    fn inherited_signature(&mut self, id: DeclId, base: DeclId) -> Signature {
        let owners = self.decls[id].decl.owner.zip(self.decls[base].decl.owner);
        let (class, base_class) = owners.expect("initializers belong to classes");
        let made = self.declared_type(class);
        let subst = self.owner_subst(base_class, made);
        let mut signature = Signature::clone(&self.signature(base));
        let context = self.decls[id].context;
        self.contexts[context].params.extend(&signature.generics);
        let requirements = self.own_requirements(self.decls[base].context);
        self.contexts[context].implied =
            requirements.iter().map(|requirement| requirement.map(|ty| self.apply(ty, &subst))).collect();
        for param in &mut signature.params {
            param.ty.ty = self.apply_in(param.ty.ty, &subst, context);
        }
        signature.result = if self.wrapped(signature.result).is_some() { self.optional(made) } else { made };
        signature
    }

    /// The labels that callers write, found without resolving any type.
    pub(crate) fn labels(&mut self, id: DeclId) -> Vec<Option<Symbol>> {
        self.shapes(id).iter().map(|shape| shape.label).collect()
    }

    /// What matching arguments to parameters needs. It avoids resolving the types of overloads that labels rule out.
    pub(crate) fn shapes(&mut self, id: DeclId) -> Vec<ParamShape> {
        let params = match &self.decls[id].syntax {
            Syntax::InheritedInit(base) => return self.shapes(*base),
            Syntax::MemberwiseInit => {
                let shape = |param: &Param| ParamShape {
                    label: param.label,
                    has_default: param.has_default,
                    is_variadic: false,
                };
                return self.signature(id).params.iter().map(shape).collect();
            }
            syntax => syntax.params(),
        };
        params
            .iter()
            .map(|p| ParamShape { label: p.label, has_default: p.default.is_some(), is_variadic: p.ty.is_variadic })
            .collect()
    }

    /// What a use of the declaration must establish, beyond what its type's own declaration requires.
    pub(crate) fn use_requirements(&mut self, id: DeclId) -> Vec<Requirement> {
        self.signature(id);
        let DeclInfo { container, context, .. } = self.decls[id];
        let mut requirements = Vec::new();
        if let Some(owner) = self.decls[id].decl.owner {
            if self.is_protocol(owner) {
                requirements.push(Requirement::Conforms(self.declared_type(owner), owner));
            }
            if matches!(self.contexts[container].kind, ContextKind::Extension(_)) {
                requirements.extend(self.own_requirements(container).iter());
            }
        }
        requirements.extend(self.own_requirements(context).iter());
        requirements
    }

    /// Each generic parameter in the declaration's scope, standing for itself.
    pub(crate) fn identity_subst(&mut self, id: DeclId) -> Subst {
        self.signature(id);
        self.contexts[self.decls[id].context].params.iter().map(|&param| (param, Ty::param(param))).collect()
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ParamShape {
    pub label: Option<Symbol>,
    pub has_default: bool,
    pub is_variadic: bool,
}
