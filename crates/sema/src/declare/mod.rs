//! Declarations: what exists, what it is called, what type it has and what it conforms to.
//! Everything is worked out when first asked for, so a build touches little of the library.

mod associated;
mod coding;
mod collect;
mod conformance;
mod generics;
mod inherit;
mod library;
mod lookup;
mod operators;
mod resolve;
mod signature;
mod synthesize;
mod validate;
mod witness;
mod wrappers;

use std::rc::Rc;

pub(crate) use collect::{Home, bound_names};
pub(crate) use conformance::Conformance;
use cranelift_entity::entity_impl;
pub(crate) use generics::{Environment, Requirement, is_archetype};
use indexmap::IndexMap;
pub(crate) use library::{LibraryIndex, Unloaded};
pub(crate) use lookup::{Found, similar_name};
pub(crate) use operators::{Operators, Precedence, is_operator_name};
pub(crate) use resolve::hole;
use rustc_hash::{FxBuildHasher, FxHashMap};
pub(crate) use signature::{ParamShape, SomeMeaning, throws_of};
use tcc_diagnostics::{Span, Symbol};
use tcc_syntax::ast;
pub(crate) use validate::redeclaration;
pub(crate) use wrappers::{PendingWrapper, wrapper_attributes};

use crate::{
    Access, Bounds, Decl, DeclId, GenericParam, Nominal, NominalId, Signature, Ty,
    scope::{Entities, Entity, Scope},
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct ContextId(u32);
entity_impl!(ContextId, "context");

impl ContextId {
    pub const MODULE: Self = Self(0);
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct AliasId(u32);
entity_impl!(AliasId, "alias");

/// A fact that is worked out on demand, and may turn out to depend on itself.
#[derive(Clone, Debug, Default)]
pub(crate) enum Lazy<T> {
    #[default]
    Unknown,
    InProgress,
    Known(T),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ContextKind {
    Module,
    Type(NominalId),
    Extension(NominalId),
    /// A function, subscript, property or type alias.
    Member,
}

/// Something that can bring generic parameters and requirements into scope.
pub(crate) struct Context {
    pub kind: ContextKind,
    /// For an extension, the type that it extends.
    pub parent: Option<ContextId>,
    pub scope: Scope,
    pub span: Span,
    /// All that are in scope, outer ones first.
    pub params: Vec<GenericParam>,
    pub generics: ast::Generics,
    pub inherits: Vec<ast::TypeExpr>,
    /// Requirements that no `where` clause spells: from `some P`, `Set<T>` or `extension [Int]`.
    pub implied: Vec<Requirement>,
    pub requirements: Lazy<Rc<[Requirement]>>,
    pub environment: Option<Rc<Environment>>,
    /// For members that state none.
    pub default_access: Access,
}

impl Context {
    pub fn owner(&self) -> Option<NominalId> {
        if let ContextKind::Type(id) | ContextKind::Extension(id) = self.kind { Some(id) } else { None }
    }
}

pub(crate) type Conformances = IndexMap<NominalId, Conformance, FxBuildHasher>;

pub(crate) struct NominalInfo {
    pub nominal: Rc<Nominal>,
    pub context: ContextId,
    /// The extensions that have been loaded: all of the user's.
    pub extensions: Vec<ContextId>,
    pub members: FxHashMap<Symbol, Entities>,
    /// The members loaded so far, in order.
    pub member_list: Vec<Entity>,
    pub unloaded: Option<Unloaded>,
    pub fields: Vec<DeclId>,
    pub cases: Vec<DeclId>,
    pub superclass: Lazy<Option<Ty>>,
    /// For a protocol, those that it refines.
    pub conformances: Lazy<Rc<Conformances>>,
    /// For a protocol, what it asks of `Self` and its associated types.
    pub protocol_requirements: Lazy<Rc<[Requirement]>>,
    pub associated: FxHashMap<Symbol, Lazy<Option<Ty>>>,
    /// The names for which the compiler has considered writing a member.
    pub synthesized: Vec<Symbol>,
    pub inherits_convenience_inits: bool,
}

pub(crate) struct Alias {
    pub name: ast::Ident,
    pub context: ContextId,
    pub owner: Option<NominalId>,
    pub access: Access,
    pub syntax: AliasSyntax,
    pub underlying: Lazy<Option<Ty>>,
}

#[derive(Clone)]
pub(crate) enum AliasSyntax {
    Alias(Rc<ast::TypeAlias>),
    Associated(Rc<ast::AssociatedType>),
}

#[derive(Clone)]
pub(crate) enum Syntax {
    Func(Rc<ast::Func>),
    /// With the tuple positions that lead from the binding's pattern to this name.
    Var(Rc<ast::Binding>, Vec<u32>),
    Subscript(Rc<ast::Subscript>),
    Case(Rc<ast::EnumCase>),
    MemberwiseInit,
    InheritedInit(DeclId),
}

impl Syntax {
    pub fn params(&self) -> &[ast::Param] {
        match self {
            Self::Func(func) => &func.params,
            Self::Subscript(subscript) => &subscript.params,
            Self::Case(case) => &case.payload,
            _ => &[],
        }
    }

    pub fn accessors(&self) -> &[ast::Accessor] {
        match self {
            Self::Var(binding, _) => &binding.accessors,
            Self::Subscript(subscript) => &subscript.accessors,
            _ => &[],
        }
    }

    /// Those of the parameters, then of the result.
    pub fn written_types(&self) -> impl Iterator<Item = &ast::TypeExpr> {
        let result = match self {
            Self::Func(func) => func.result.as_ref(),
            Self::Subscript(subscript) => Some(&subscript.result),
            Self::Var(binding, _) => binding.annotation.as_ref(),
            _ => None,
        };
        self.params().iter().map(|param| &param.ty.ty).chain(result)
    }

    /// Whether the compiler made it from other declarations.
    pub fn is_implicit(&self) -> bool {
        matches!(self, Self::MemberwiseInit | Self::InheritedInit(_))
    }
}

pub(crate) struct DeclInfo {
    pub decl: Rc<Decl>,
    pub syntax: Syntax,
    /// The file, type or extension that holds it.
    pub container: ContextId,
    pub context: ContextId,
    pub access: Access,
    pub signature: Lazy<Rc<Signature>>,
    pub opaque: Option<OpaqueResult>,
    pub overridden: Lazy<Option<DeclId>>,
    /// For the storage behind a property wrapper, the property.
    pub wrapped_property: Option<wrappers::WrappedProperty>,
}

pub(crate) struct OpaqueResult {
    pub bounds: Bounds,
    pub underlying: Option<Ty>,
}
