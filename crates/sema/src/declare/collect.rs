//! Enters declarations in the tables, without looking at their types.

use std::rc::Rc;

use tcc_diagnostics::{Diagnostic, Span, Symbol};
use tcc_syntax::ast::{self, FuncKind};

use super::*;
use crate::{
    AccessorKind, Attributes, DeclKind, Modifiers, NominalKind, Program, Storage, TyKind,
    scope::{Marker, TypeDecl},
};

/// Where a declaration is being entered.
#[derive(Clone)]
pub(crate) struct Home {
    pub container: ContextId,
    pub scope: Scope,
    pub is_local: bool,
}

/// The names in a `let` or `var` pattern, each with the tuple positions that lead to it.
pub(crate) fn bound_names(pattern: &ast::Expr) -> Vec<(ast::Ident, Vec<u32>)> {
    match &*pattern.kind {
        ast::ExprKind::Name(name) => vec![(name.ident, Vec::new())],
        ast::ExprKind::Paren(inner) => bound_names(inner),
        ast::ExprKind::Tuple(parts) => (0..)
            .zip(parts)
            .flat_map(|(at, part)| {
                bound_names(&part.value).into_iter().map(move |(name, path)| (name, [vec![at], path].concat()))
            })
            .collect(),
        _ => Vec::new(),
    }
}

impl Program {
    pub(crate) fn home(&self, container: ContextId) -> Home {
        Home { container, scope: self.contexts[container].scope.clone(), is_local: false }
    }

    pub(crate) fn add_context(
        &mut self,
        kind: ContextKind,
        outer: &Scope,
        span: Span,
        generics: &ast::Generics,
    ) -> ContextId {
        let id = self.contexts.next_key();
        let marker = if let ContextKind::Type(nominal) = kind { Marker::Members(nominal) } else { Marker::Plain };
        let scope = outer.for_context(id, marker);
        let is_protocol =
            matches!(kind, ContextKind::Type(_)) && generics.params.first().is_some_and(|p| p.0.name == "Self");
        let mut params = if is_protocol { Vec::new() } else { self.contexts[outer.context].params.clone() };
        for (name, _) in &generics.params {
            let param = self.param_names.push(name.name);
            scope.declare(name.name, Entity::Type(TypeDecl::Param(param)));
            params.push(param);
        }
        self.contexts.push(Context {
            kind,
            parent: Some(if is_protocol { ContextId::MODULE } else { outer.context }),
            scope,
            span,
            params,
            generics: generics.clone(),
            inherits: Vec::new(),
            implied: Vec::new(),
            requirements: Lazy::Unknown,
            environment: None,
            default_access: Access::Internal,
        })
    }

    /// Enters a declaration other than an extension, and gives what it declares.
    pub(crate) fn collect(&mut self, decl: &ast::Decl, home: &Home) -> Vec<Entity> {
        let named: Vec<(Symbol, Entity)> = match &decl.kind {
            ast::DeclKind::Nominal(nominal) => {
                let id = self.collect_nominal(decl, nominal, home);
                vec![(nominal.name.name, Entity::Type(TypeDecl::Nominal(id)))]
            }
            ast::DeclKind::TypeAlias(alias) => {
                let context = self.add_context(ContextKind::Member, &home.scope, alias.name.span, &alias.generics);
                let id = self.add_alias(alias.name, decl, context, home, AliasSyntax::Alias(alias.clone()));
                vec![(alias.name.name, Entity::Type(TypeDecl::Alias(id)))]
            }
            ast::DeclKind::AssociatedType(associated) => {
                let id = self.add_alias(
                    associated.name,
                    decl,
                    home.container,
                    home,
                    AliasSyntax::Associated(associated.clone()),
                );
                vec![(associated.name.name, Entity::Type(TypeDecl::Associated(id)))]
            }
            ast::DeclKind::Operator { .. } | ast::DeclKind::PrecedenceGroup(_)
                if home.container == ContextId::MODULE && !home.is_local =>
            {
                self.operators.declare(decl);
                Vec::new()
            }
            ast::DeclKind::Import(_)
            | ast::DeclKind::Extension(_)
            | ast::DeclKind::Operator { .. }
            | ast::DeclKind::PrecedenceGroup(_) => {
                self.report(Diagnostic::error(decl.span, "this declaration is only valid at file scope"));
                Vec::new()
            }
            _ => self
                .collect_values(decl, home)
                .into_iter()
                .map(|id| (self.decls[id].decl.name, Entity::Decl(id)))
                .collect(),
        };
        for &(name, entity) in &named {
            self.enter(name, entity, decl.span, home);
        }
        named.into_iter().map(|(_, entity)| entity).collect()
    }

    pub(crate) fn enter(&mut self, name: Symbol, entity: Entity, span: Span, home: &Home) {
        if home.is_local {
            home.scope.declare(name, entity);
        } else if let Some(owner) = self.contexts[home.container].owner() {
            let info = &mut self.nominals[owner];
            info.members.entry(name).or_default().push(entity);
            info.member_list.push(entity);
        } else {
            let globals = if span.is_user() { &mut self.user_globals } else { &mut self.library.globals };
            globals.entry(name).or_default().push(entity);
        }
        if span.is_user() {
            self.user_entities.push(entity);
        }
    }

    fn add_alias(
        &mut self,
        name: ast::Ident,
        decl: &ast::Decl,
        context: ContextId,
        home: &Home,
        syntax: AliasSyntax,
    ) -> AliasId {
        let owner = self.owner_of(home);
        let unmarked = if home.is_local { Access::FilePrivate } else { self.contexts[home.container].default_access };
        let access = decl.prefix.access.unwrap_or(unmarked);
        self.aliases.push(Alias { name, context, owner, access, syntax, underlying: Lazy::Unknown })
    }

    pub(crate) fn add_resolved_alias(&mut self, name: ast::Ident, ty: Ty, context: ContextId) -> AliasId {
        let placeholder = ast::TypeExpr { kind: ast::TypeKind::Placeholder, span: name.span };
        let syntax = Rc::new(ast::TypeAlias { name, generics: ast::Generics::default(), ty: placeholder });
        let scope = self.contexts[context].scope.clone();
        let context = self.add_context(ContextKind::Member, &scope, name.span, &syntax.generics);
        self.aliases.push(Alias {
            name,
            context,
            owner: None,
            access: Access::Internal,
            syntax: AliasSyntax::Alias(syntax),
            underlying: Lazy::Known(Some(ty)),
        })
    }

    fn owner_of(&self, home: &Home) -> Option<NominalId> {
        self.contexts[home.container].owner().filter(|_| !home.is_local)
    }

    fn collect_nominal(&mut self, decl: &ast::Decl, syntax: &ast::Nominal, home: &Home) -> NominalId {
        let id = self.nominals.next_key();
        let mut generics = syntax.generics.clone();
        if syntax.kind == NominalKind::Protocol {
            let primary = std::mem::take(&mut generics.params);
            self.primary_associated.insert(id, primary.iter().map(|param| param.0.name).collect());
            generics.params.push((ast::Ident { name: "Self".into(), span: syntax.name.span }, None));
        }
        let context = self.add_context(ContextKind::Type(id), &home.scope, syntax.name.span, &generics);
        self.contexts[context].inherits.clone_from(&syntax.inherits);
        let nominal = Nominal {
            kind: syntax.kind,
            name: syntax.name.name,
            span: syntax.name.span,
            attributes: Attributes(decl.prefix.clone()),
            parent: self.owner_of(home),
            params: self.contexts[context].params.clone(),
            own_params: generics.params.len(),
        };
        self.nominals.push(NominalInfo {
            nominal: Rc::new(nominal),
            context,
            extensions: Vec::new(),
            members: FxHashMap::default(),
            member_list: Vec::new(),
            unloaded: None,
            fields: Vec::new(),
            cases: Vec::new(),
            superclass: Lazy::Unknown,
            conformances: Lazy::Unknown,
            protocol_requirements: Lazy::Unknown,
            associated: FxHashMap::default(),
            synthesized: Vec::new(),
            inherits_convenience_inits: false,
        });
        self.collect_members(&syntax.members, context);
        id
    }

    fn collect_members(&mut self, members: &[ast::Decl], container: ContextId) {
        let home = self.home(container);
        for member in members {
            self.collect(member, &home);
        }
    }

    /// Enters an extension of a type that is already known.
    pub(crate) fn collect_extension(
        &mut self,
        decl: &ast::Decl,
        syntax: &ast::Extension,
        extended: NominalId,
    ) -> ContextId {
        let outer = self.contexts[self.nominals[extended].context].scope.clone();
        let id = self.add_context(ContextKind::Extension(extended), &outer, syntax.extended.span, &syntax.generics);
        let context = &mut self.contexts[id];
        context.inherits.clone_from(&syntax.inherits);
        context.default_access = decl.prefix.access.map_or(Access::Internal, |access| access.max(Access::FilePrivate));
        self.nominals[extended].extensions.push(id);
        self.collect_members(&syntax.members, id);
        id
    }

    /// Enters the user's extensions, those of types that other extensions declare last.
    pub(crate) fn collect_user_extensions(&mut self, mut waiting: Vec<(ast::Decl, Rc<ast::Extension>)>) {
        let depth = |extension: &ast::Extension| self.sources.text(extension.extended.span).matches('.').count();
        waiting.sort_by_key(|(_, extension)| depth(extension));
        let scope = self.home(ContextId::MODULE).scope;
        for (decl, syntax) in waiting {
            let ty = self.resolve_raw(&syntax.extended, &scope);
            let (extended, args) = match ty.kind() {
                TyKind::Nominal(id, args) => (*id, &args[..]),
                TyKind::Existential(Bounds { protocols, .. }) if protocols.len() == 1 => (protocols[0], &[][..]),
                TyKind::Error => continue,
                _ => {
                    let message = format!("non-nominal type '{}' cannot be extended", self.show(ty));
                    self.report(Diagnostic::error(syntax.extended.span, message));
                    continue;
                }
            };
            let id = self.collect_extension(&decl, &syntax, extended);
            let params: Vec<Ty> = self.contexts[id].params.iter().copied().map(Ty::param).collect();
            let fixed = params.iter().zip(args).filter(|(param, arg)| !arg.has_vars() && param != arg);
            let primary = ty.as_existential().into_iter().flat_map(|bounds| &bounds.members);
            self.contexts[id].implied = fixed
                .map(|(&param, &arg)| Requirement::Same(param, arg))
                .chain(primary.map(|&(name, arg)| Requirement::Same(params[0].member(name), arg)))
                .collect();
            self.user_extensions.push(id);
        }
    }

    fn collect_values(&mut self, decl: &ast::Decl, home: &Home) -> Vec<DeclId> {
        let prefix = &decl.prefix;
        match &decl.kind {
            ast::DeclKind::Func(func) => {
                let kind = match func.kind {
                    FuncKind::Plain | FuncKind::Operator => DeclKind::Func,
                    FuncKind::Init => DeclKind::Init { is_failable: false },
                    FuncKind::FailableInit { .. } => DeclKind::Init { is_failable: true },
                    FuncKind::Deinit => DeclKind::Deinit,
                };
                vec![self.add_decl(kind, func.name, prefix, Syntax::Func(func.clone()), home)]
            }
            ast::DeclKind::Subscript(subscript) => {
                let storage = self.storage(prefix, &subscript.accessors, true, false, home);
                let syntax = Syntax::Subscript(subscript.clone());
                vec![self.add_decl(DeclKind::Subscript(storage), subscript.name, prefix, syntax, home)]
            }
            ast::DeclKind::Var { is_mutable, bindings } => {
                let mut ids = Vec::new();
                for binding in bindings {
                    if !self.defer_wrapped(prefix, *is_mutable, binding, home) {
                        ids.extend(self.collect_binding(prefix, *is_mutable, binding, home));
                    }
                }
                ids
            }
            ast::DeclKind::Cases(cases) => {
                cases.iter().filter_map(|case| self.collect_case(prefix, case, home)).collect()
            }
            _ => unreachable!("not a value declaration"),
        }
    }

    fn collect_case(&mut self, prefix: &Rc<ast::DeclPrefix>, case: &Rc<ast::EnumCase>, home: &Home) -> Option<DeclId> {
        let owner = match self.contexts[home.container].kind {
            ContextKind::Type(id) if !home.is_local && self.nominals[id].nominal.kind == NominalKind::Enum => id,
            _ => {
                self.report(Diagnostic::error(case.name.span, "enum 'case' is not allowed outside of an enum"));
                return None;
            }
        };
        let info = &self.nominals[owner];
        let is_marked =
            prefix.modifiers.contains(Modifiers::INDIRECT) || info.nominal.attributes.is(Modifiers::INDIRECT);
        let kind =
            DeclKind::Case { index: info.cases.len() as u32, is_indirect: is_marked && !case.payload.is_empty() };
        let id = self.add_decl(kind, case.name, prefix, Syntax::Case(case.clone()), home);
        self.nominals[owner].cases.push(id);
        Some(id)
    }

    pub(crate) fn collect_binding(
        &mut self,
        prefix: &Rc<ast::DeclPrefix>,
        is_mutable: bool,
        binding: &Rc<ast::Binding>,
        home: &Home,
    ) -> Vec<DeclId> {
        let is_optional =
            |ty: &ast::TypeExpr| matches!(ty.kind, ast::TypeKind::Optional(_) | ast::TypeKind::Unwrapped(_));
        let has_value = binding.value.is_some() || is_mutable && binding.annotation.as_ref().is_some_and(is_optional);
        let storage = self.storage(prefix, &binding.accessors, is_mutable, has_value, home);
        let mut ids = Vec::new();
        for (name, path) in bound_names(&binding.pattern) {
            let id =
                self.add_decl(DeclKind::Var(storage.clone()), name, prefix, Syntax::Var(binding.clone(), path), home);
            if let ContextKind::Type(owner) = self.contexts[home.container].kind
                && storage.is_stored
                && !self.decls[id].decl.is_static
            {
                self.nominals[owner].fields.push(id);
            }
            ids.push(id);
        }
        ids
    }

    fn storage(
        &self,
        prefix: &ast::DeclPrefix,
        accessors: &[ast::Accessor],
        is_mutable: bool,
        has_value: bool,
        home: &Home,
    ) -> Storage {
        let find = |kind| accessors.iter().find(|accessor| accessor.kind == kind);
        let owner_kind = self.owner_of(home).map(|owner| self.nominals[owner].nominal.kind);
        let changes_value = owner_kind.is_some_and(|kind| kind != NominalKind::Class)
            && !prefix.modifiers.intersects(Modifiers::STATIC | Modifiers::CLASS);
        let getter = find(AccessorKind::Get);
        let setter = find(AccessorKind::Set).or(find(AccessorKind::Address));
        let is_stored = getter.is_none() && setter.is_none() && !prefix.modifiers.contains(Modifiers::OVERRIDE);
        let access = prefix.access.unwrap_or(self.contexts[home.container].default_access);
        Storage {
            is_stored,
            is_settable: is_mutable && (getter.is_none() || setter.is_some()),
            has_initial_value: is_stored && has_value,
            accessors: accessors.iter().map(|accessor| accessor.kind).collect(),
            has_mutating_getter: changes_value
                && (prefix.modifiers.contains(Modifiers::LAZY)
                    || getter.is_some_and(|getter| getter.modifiers.contains(Modifiers::MUTATING))),
            has_mutating_setter: changes_value
                && !setter.is_some_and(|setter| setter.modifiers.contains(Modifiers::NONMUTATING)),
            setter_access: prefix.setter_access.unwrap_or(access),
        }
    }

    pub(crate) fn add_decl(
        &mut self,
        kind: DeclKind,
        name: ast::Ident,
        prefix: &Rc<ast::DeclPrefix>,
        syntax: Syntax,
        home: &Home,
    ) -> DeclId {
        let none = ast::Generics::default();
        let generics = match &syntax {
            Syntax::Func(func) => &func.generics,
            Syntax::Subscript(subscript) => &subscript.generics,
            _ => &none,
        };
        let context = self.add_context(ContextKind::Member, &home.scope, name.span, generics);
        let owner = self.owner_of(home);
        let container = &self.contexts[home.container];
        let access = prefix.access.unwrap_or(container.default_access);
        let body_of = match container.kind {
            ContextKind::Type(id) if !home.is_local => Some(&self.nominals[id].nominal),
            _ => None,
        };
        let is_fixed = prefix.modifiers.intersects(Modifiers::FINAL | Modifiers::STATIC)
            || access == Access::Private
            || matches!(&kind, DeclKind::Var(storage) if storage.is_stored && !storage.is_settable);
        let decl = Decl {
            is_static: owner.is_some()
                && (prefix.modifiers.intersects(Modifiers::STATIC | Modifiers::CLASS)
                    || matches!(kind, DeclKind::Init { .. } | DeclKind::Case { .. })),
            is_requirement: body_of.is_some_and(|nominal| nominal.kind == NominalKind::Protocol),
            is_overridable: !is_fixed
                && body_of.is_some_and(|nominal| {
                    nominal.kind == NominalKind::Class && !nominal.attributes.is(Modifiers::FINAL)
                }),
            is_local: home.is_local,
            kind,
            name: name.name,
            span: name.span,
            attributes: Attributes(prefix.clone()),
            owner,
        };
        self.decls.push(DeclInfo {
            decl: Rc::new(decl),
            syntax,
            container: home.container,
            context,
            access,
            signature: Lazy::Unknown,
            opaque: None,
            overridden: Lazy::Unknown,
            wrapped_property: None,
        })
    }
}
