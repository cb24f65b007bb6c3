//! Turns written types into types.
//!
//! A *raw* type is as written: `T.Element` stays so even if a `where` clause fixes it. Requirements are resolved raw,
//! since they are what [`Program::normalize`] works from.

use cranelift_entity::EntityRef;
use tcc_diagnostics::{Diagnostic, Span, Symbol};
use tcc_syntax::ast::{self, TypeKind};

use super::*;
use crate::{
    NominalKind, ParamTy, Program, Subst, TyKind, TypeVar,
    scope::{Marker, TypeDecl},
};

/// Stands for a type that is left to inference: `_`, or the argument of a bare `Array`.
pub(crate) fn hole() -> Ty {
    Ty::new(TyKind::Var(TypeVar::new(u32::MAX as usize - 1)))
}

const MODULES: [&str; 4] = ["Swift", "Foundation", "Glibc", "main"];

impl Program {
    /// A type that must be spelled in full.
    pub(crate) fn resolve_type(&mut self, syntax: &ast::TypeExpr, scope: &Scope) -> Ty {
        let ty = self.resolve_with_holes(syntax, scope);
        self.require_complete(ty, syntax.span)
    }

    pub(crate) fn require_complete(&mut self, ty: Ty, span: Span) -> Ty {
        if !ty.has_vars() {
            return ty;
        }
        let error = Diagnostic::error(span, format!("the type '{}' is missing generic arguments", self.show(ty)));
        self.report(error.with_help("write them in <...>"));
        Ty::error()
    }

    pub(crate) fn resolve_with_holes(&mut self, syntax: &ast::TypeExpr, scope: &Scope) -> Ty {
        let raw = self.resolve_raw(syntax, scope);
        self.check_spelling(syntax, scope);
        self.finish_type(raw, syntax.span, scope.context)
    }

    /// Normalizes a raw type, and complains of missing associated types and unmet requirements.
    pub(crate) fn finish_type(&mut self, raw: Ty, span: Span, context: ContextId) -> Ty {
        let ty = self.normalize(raw, context);
        if (span.is_user() || self.checks_library)
            && let Some(message) = self.flaw_in(ty, context)
        {
            self.report(Diagnostic::error(span, message));
            return Ty::error();
        }
        if ty.has_error() && !raw.has_error() {
            self.report(Diagnostic::error(span, format!("'{}' does not name a type", self.show(raw))));
        }
        ty
    }

    fn flaw_in(&mut self, ty: Ty, context: ContextId) -> Option<String> {
        let mut flaw = None;
        ty.for_each_child(|child| flaw = flaw.take().or_else(|| self.flaw_in(child, context)));
        if flaw.is_some() || ty.has_vars() || ty.has_error() {
            return flaw;
        }
        match ty.kind() {
            TyKind::Member(base, name) if self.associated_decl(*base, *name, context).is_none() => {
                Some(format!("'{name}' is not a member type of '{}'", self.show(*base)))
            }
            TyKind::Nominal(id, args) if !args.is_empty() => {
                let subst = self.type_subst(ty);
                let requirements = self.own_requirements(self.nominals[*id].context);
                let unmet = requirements.iter().find(|requirement| !self.holds(requirement, &subst, context))?;
                let unmet = unmet.map(|ty| self.apply(ty, &subst));
                Some(self.describe_unmet(&unmet))
            }
            _ => None,
        }
    }

    pub(crate) fn resolve_raw(&mut self, syntax: &ast::TypeExpr, scope: &Scope) -> Ty {
        let ty = self.resolve_unlimited(syntax, scope);
        let Some(error) = ty.size_error(syntax.span) else { return ty };
        self.report_any(Some(error).filter(|_| !ty.has_error()));
        Ty::error()
    }

    fn resolve_unlimited(&mut self, syntax: &ast::TypeExpr, scope: &Scope) -> Ty {
        match &syntax.kind {
            TypeKind::Named { base, name, args } => {
                let args: Vec<Ty> = args.iter().map(|arg| self.resolve_raw(arg, scope)).collect();
                let found = match base.as_deref() {
                    None => self
                        .type_named(*name, &args, scope)
                        .ok_or_else(|| self.unknown_name("type ", name.name, name.span, scope)),
                    Some(base) => self.qualified_type(base, *name, &args, scope),
                };
                found.unwrap_or_else(|error| {
                    self.report(error);
                    Ty::error()
                })
            }
            TypeKind::Tuple(elements) => Ty::tuple(
                elements
                    .iter()
                    .map(|(label, ty)| (label.map(|l| l.name).filter(|l| *l != "_"), self.resolve_raw(ty, scope)))
                    .collect(),
            ),
            TypeKind::Function(function) => {
                let params = function.params.iter().map(|param| self.resolve_param(param, scope)).collect();
                let result = self.resolve_raw(&function.result, scope);
                Ty::function(params, !matches!(function.throws, ast::Throws::No), result)
            }
            TypeKind::Array(element) => {
                let element = self.resolve_raw(element, scope);
                self.array(element)
            }
            TypeKind::Dictionary(key, value) => {
                let args = [self.resolve_raw(key, scope), self.resolve_raw(value, scope)];
                Ty::nominal(self.library_type("Dictionary"), args)
            }
            TypeKind::Optional(wrapped) | TypeKind::Unwrapped(wrapped) => {
                let wrapped = self.resolve_raw(wrapped, scope);
                self.optional(wrapped)
            }
            TypeKind::Metatype(instance) => self.resolve_raw(instance, scope).metatype(),
            TypeKind::Composition(parts) => Ty::new(TyKind::Existential(self.resolve_bounds(parts, scope))),
            TypeKind::Any(inner) => self.resolve_raw(inner, scope),
            TypeKind::Some(inner) => {
                let bounds = self.resolve_bounds(std::slice::from_ref(inner), scope);
                self.resolve_some(bounds, syntax.span)
            }
            TypeKind::Placeholder => hole(),
        }
    }

    pub(crate) fn resolve_param(&mut self, param: &ast::ParamType, scope: &Scope) -> ParamTy {
        let written = self.resolve_raw(&param.ty, scope);
        let ty = if param.is_variadic { self.array(written) } else { written };
        ParamTy {
            ty,
            is_inout: param.is_inout,
            is_variadic: param.is_variadic,
            is_autoclosure: param.is_autoclosure && ty.as_function().is_some(),
            is_escaping: param.is_escaping || param.is_inout || ty.as_function().is_none(),
        }
    }

    /// Joins protocols and at most one class.
    pub(crate) fn resolve_bounds(&mut self, parts: &[ast::TypeExpr], scope: &Scope) -> Bounds {
        let mut bounds = Bounds::default();
        for part in parts {
            let ty = self.resolve_raw(part, scope);
            match ty.kind() {
                TyKind::Existential(more) => {
                    bounds.protocols.extend(&more.protocols);
                    bounds.members.extend(&more.members);
                    bounds.superclass = bounds.superclass.or(more.superclass);
                }
                TyKind::Error => {}
                _ if self.is_class(ty) => bounds.superclass = Some(ty),
                _ => self
                    .report(Diagnostic::error(part.span, format!("'{}' is not a protocol or a class", self.show(ty)))),
            }
        }
        bounds.protocols.sort_unstable();
        bounds.protocols.dedup();
        bounds
    }

    pub(crate) fn is_module_name(&mut self, name: ast::Ident, scope: &Scope) -> bool {
        MODULES.contains(&name.name.as_str()) && self.type_named(name, &[], scope).is_none()
    }

    /// What `Module.name` may mean.
    pub(crate) fn module_members(&mut self, module: Symbol, name: ast::Ident) -> Entities {
        if module == "main" { self.globals(name.name, name.span) } else { self.library_globals(name.name) }
    }

    fn qualified_type(
        &mut self,
        base: &ast::TypeExpr,
        name: ast::Ident,
        args: &[Ty],
        scope: &Scope,
    ) -> Result<Ty, Diagnostic> {
        if let TypeKind::Named { base: None, name: module, .. } = base.kind
            && self.is_module_name(module, scope)
        {
            let decl = Self::first_type(&self.module_members(module.name, name));
            let missing =
                || Diagnostic::error(name.span, format!("no type named '{}' in module '{}'", name.name, module.name));
            return Ok(self.use_type(decl.ok_or_else(missing)?, None, args, name.span, scope));
        }
        let base = self.resolve_raw(base, scope);
        if base.has_error() {
            return Ok(base);
        }
        if matches!(base.kind(), TyKind::Param(_) | TyKind::Member(..) | TyKind::Opaque(..)) {
            return Ok(base.member(name.name));
        }
        if let Some(bounds) = base.as_existential()
            && let protocols = self.with_refined(bounds.protocols.clone())
            && let Some(TypeDecl::Associated(_)) = self.type_in_protocols(&protocols, name.name)
        {
            let error =
                Diagnostic::error(name.span, format!("'{name}' depends on which type conforms to the protocol"));
            return Err(error.with_help("name that type, or a generic parameter, before the dot"));
        }
        self.member_type(base, name, args, scope).ok_or_else(|| {
            Diagnostic::error(name.span, format!("'{}' is not a member type of '{}'", name.name, self.show(base)))
        })
    }

    /// The type that a bare name means, if any.
    pub(crate) fn type_named(&mut self, name: ast::Ident, args: &[Ty], scope: &Scope) -> Option<Ty> {
        match name.name.as_str() {
            "Any" => return Some(Ty::any()),
            "Self" => return scope.enclosing_type().map(|id| self.declared_type(id)),
            _ => {}
        }
        let mut uninferred = None;
        for frame in scope.frames() {
            if let Some(decl) = Self::first_type(&frame.get(name.name)) {
                return Some(self.use_type(decl, None, args, name.span, scope));
            }
            if let Marker::Members(id) = frame.marker
                && !self.yields_to_outer_param(id, name.name, frame)
                && let Some(ty) = self.member_type(self.declared_type(id), name, args, scope)
            {
                // An associated type that cannot be inferred gives way to an outer type of its name.
                if !ty.has_error() {
                    return Some(ty);
                }
                uninferred = Some(ty);
            }
        }
        let Some(decl) = Self::first_type(&self.globals(name.name, name.span)) else {
            return self.uninferred_type(uninferred, name);
        };
        Some(self.use_type(decl, None, args, name.span, scope))
    }

    /// A generic parameter further out hides an associated type that a nested type does not declare.
    fn yields_to_outer_param(&mut self, id: NominalId, name: Symbol, body: &Scope) -> bool {
        body.frames().any(|frame| matches!(Self::first_type(&frame.get(name)), Some(TypeDecl::Param(_))))
            && Self::first_type(&self.own_members(id, name)).is_none()
    }

    fn uninferred_type(&mut self, found: Option<Ty>, name: ast::Ident) -> Option<Ty> {
        if found.is_some() && self.inference_depth == 0 && !self.has_errors() {
            let error = Diagnostic::error(name.span, format!("cannot infer the associated type '{}'", name.name));
            self.report(error.with_help(format!("declare it with 'typealias {} = ...'", name.name)));
        }
        found
    }

    /// A type nested in `base`, or one of its aliases, generic parameters or associated types.
    pub(crate) fn member_type(&mut self, base: Ty, name: ast::Ident, args: &[Ty], scope: &Scope) -> Option<Ty> {
        let holders: Vec<NominalId> = match base.kind() {
            TyKind::Nominal(id, _) => {
                let mut class = Some(base);
                while let Some((id, _)) = class.and_then(Ty::as_nominal) {
                    if let Some(decl) = Self::first_type(&self.own_members(id, name.name)) {
                        return Some(self.use_type(decl, class, args, name.span, scope));
                    }
                    class = class.and_then(|class| self.superclass(class));
                }
                if let Some(param) = self.generic_argument_named(base, name.name) {
                    return Some(param);
                }
                self.conformances(*id).keys().copied().collect()
            }
            TyKind::Existential(bounds) => self.with_refined(bounds.protocols.clone()),
            // Within a protocol's own requirements, nothing but its inheritance clause may be consulted.
            TyKind::Param(param) => {
                let protocol =
                    scope.enclosing_type().filter(|&id| self.nominals[id].nominal.params.first() == Some(param));
                let mut protocols: Vec<_> = protocol.filter(|&id| self.is_protocol(id)).into_iter().collect();
                protocols.extend(self.protocols_required_of_self(scope.context));
                self.with_refined(protocols)
            }
            _ => Vec::new(),
        };
        let decls: Vec<_> =
            holders.into_iter().filter_map(|id| Self::first_type(&self.own_members(id, name.name))).collect();
        let decl = decls.iter().find(|decl| matches!(decl, TypeDecl::Associated(_))).or(decls.first())?;
        Some(self.use_type(*decl, Some(base), args, name.span, scope))
    }

    /// The `P` of `extension Q where Self: P`, found without resolving the other requirements.
    fn protocols_required_of_self(&mut self, context: ContextId) -> Vec<NominalId> {
        let chain: Vec<_> = std::iter::successors(Some(context), |&id| self.contexts[id].parent).collect();
        let bounds: Vec<_> = chain
            .into_iter()
            .flat_map(|id| &self.contexts[id].generics.requirements)
            .filter_map(|requirement| match requirement {
                ast::Requirement::Bound(
                    ast::TypeExpr { kind: TypeKind::Named { base: None, name, .. }, .. },
                    bound,
                ) if name.name == "Self" => Some(bound.clone()),
                _ => None,
            })
            .collect();
        let module = self.home(ContextId::MODULE).scope;
        self.silently(|this| this.resolve_bounds(&bounds, &module).protocols)
    }

    pub(crate) fn generic_argument_named(&self, ty: Ty, name: Symbol) -> Option<Ty> {
        let (id, args) = ty.as_nominal()?;
        let nominal = &self.nominals[id].nominal;
        let mut own = nominal.params.iter().zip(args).skip(nominal.params.len() - nominal.own_params);
        own.find(|(param, _)| self.param_names[**param] == name).map(|(_, arg)| *arg)
    }

    pub(crate) fn use_type(&mut self, decl: TypeDecl, base: Option<Ty>, args: &[Ty], span: Span, scope: &Scope) -> Ty {
        if !self.is_type_accessible(decl, Some(scope), span) {
            self.report(Diagnostic::error(span, format!("the type '{}' is private", self.sources.text(span))));
        }
        match decl {
            TypeDecl::Param(param) => Ty::param(param),
            TypeDecl::Associated(id) => {
                let name = self.aliases[id].name.name;
                base.map_or_else(Ty::error, |base| self.project(base, name))
            }
            TypeDecl::Nominal(id) => {
                let nominal = self.nominal(id);
                if span.is_user() && nominal.attributes.has("_unsupported") {
                    self.report(Diagnostic::unsupported(span, format_args!("'{}'", nominal.name)));
                    return Ty::error();
                }
                if nominal.kind == NominalKind::Protocol {
                    let primary = &self.primary_associated[&id];
                    if !args.is_empty() && args.len() != primary.len() {
                        return self.wrong_argument_count(nominal.name, primary.len(), args.len(), span);
                    }
                    let members = primary.iter().copied().zip(args.iter().copied()).collect();
                    return Ty::new(TyKind::Existential(Bounds { protocols: vec![id], superclass: None, members }));
                }
                let own = &nominal.params[nominal.params.len() - nominal.own_params..];
                let is_implicit = args.is_empty() && scope.is_inside(id);
                let Some(subst) = self.type_arguments(
                    nominal.name,
                    nominal.parent,
                    base,
                    if is_implicit { &[] } else { own },
                    args,
                    span,
                ) else {
                    return Ty::error();
                };
                self.apply(self.declared_type(id), &subst)
            }
            TypeDecl::Alias(id) => {
                let Alias { name, context, owner, .. } = self.aliases[id];
                let params = self.contexts[context].params.clone();
                let own = &params[params.len() - self.contexts[context].generics.params.len()..];
                let Some(underlying) = self.underlying(id) else {
                    self.report(Diagnostic::error(name.span, format!("type alias '{}' references itself", name.name)));
                    return Ty::error();
                };
                match underlying.as_nominal() {
                    // An alias of a bare generic type takes that type's arguments.
                    Some((nominal, holes)) if own.is_empty() && underlying.has_vars() && holes.len() == args.len() => {
                        Ty::nominal(nominal, args)
                    }
                    _ => self
                        .type_arguments(name.name, owner, base, own, args, span)
                        .map_or_else(Ty::error, |subst| self.apply(underlying, &subst)),
                }
            }
        }
    }

    fn type_arguments(
        &mut self,
        name: Symbol,
        owner: Option<NominalId>,
        base: Option<Ty>,
        own: &[GenericParam],
        args: &[Ty],
        span: Span,
    ) -> Option<Subst> {
        if !args.is_empty() && args.len() != own.len() {
            self.wrong_argument_count(name, own.len(), args.len(), span);
            return None;
        }
        let mut subst = owner.zip(base).map(|(owner, base)| self.owner_subst(owner, base)).unwrap_or_default();
        for (at, &param) in own.iter().enumerate() {
            subst.insert(param, args.get(at).copied().unwrap_or_else(hole));
        }
        Some(subst)
    }

    fn wrong_argument_count(&mut self, name: Symbol, wanted: usize, given: usize, span: Span) -> Ty {
        self.report(Diagnostic::error(
            span,
            format!("'{name}' takes {wanted} generic arguments, but is given {given}"),
        ));
        Ty::error()
    }

    /// What an alias stands for, or an associated type's default.
    pub(crate) fn underlying(&mut self, id: AliasId) -> Option<Ty> {
        match self.aliases[id].underlying {
            Lazy::Known(ty) => return ty,
            Lazy::InProgress => return None,
            Lazy::Unknown => self.aliases[id].underlying = Lazy::InProgress,
        }
        let scope = self.contexts[self.aliases[id].context].scope.clone();
        let ty = match self.aliases[id].syntax.clone() {
            AliasSyntax::Alias(alias) => Some(self.resolve_raw(&alias.ty, &scope)),
            AliasSyntax::Associated(associated) => associated.default.as_ref().map(|ty| self.resolve_raw(ty, &scope)),
        };
        self.aliases[id].underlying = Lazy::Known(ty);
        ty
    }
}
