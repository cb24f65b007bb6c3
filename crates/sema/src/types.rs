//! Types, interned so that they copy and compare as pointers.

use cranelift_entity::entity_impl;
use internment::Intern;
use smallvec::SmallVec;
use tcc_diagnostics::{Diagnostic, Span, Symbol};

use crate::{DeclId, NominalId};

/// A generic parameter. Extensions share their type's, and a protocol's only one is its `Self`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct GenericParam(u32);
entity_impl!(GenericParam, "param");

/// An unknown, while one expression is being solved.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TypeVar(u32);
entity_impl!(TypeVar, "$");

/// Hashes by address: never let the order of a hash map of types reach the output.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ty(Intern<TyData>);

#[derive(PartialEq, Eq, Hash)]
struct TyData {
    kind: TyKind,
    flags: u8,
    depth: u32,
    size: u32,
}

/// A *concrete* type, as [`crate::Program::substitute`] gives, is made of the first five kinds only.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TyKind {
    /// A struct, enum or class, with arguments for all of [`crate::Nominal::params`], outer types' first.
    Nominal(NominalId, Vec<Ty>),
    /// Never of one element. `Void` has none.
    Tuple(Vec<(Option<Symbol>, Ty)>),
    Function(FunctionTy),
    /// `any P & Q`; `Any` with no bounds.
    Existential(Bounds),
    /// `T.Type`. Of an existential, it holds any conforming type.
    Metatype(Ty),
    Param(GenericParam),
    /// An associated type, such as `T.Element`.
    Member(Ty, Symbol),
    /// A declaration's `some P` result, with arguments for all the generic parameters in its scope.
    Opaque(DeclId, Vec<Ty>),
    Var(TypeVar),
    /// Stands for a mistake that has been reported, and silences what would follow from it.
    Error,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FunctionTy {
    pub params: Vec<ParamTy>,
    pub throws: bool,
    pub result: Ty,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ParamTy {
    /// An array, for a variadic parameter; a function, for an autoclosure.
    pub ty: Ty,
    pub is_inout: bool,
    pub is_variadic: bool,
    pub is_autoclosure: bool,
    /// Whether a function given here may be kept. True of every parameter that is not of function type.
    pub is_escaping: bool,
}

impl ParamTy {
    pub fn plain(ty: Ty) -> Self {
        Self { ty, is_inout: false, is_variadic: false, is_autoclosure: false, is_escaping: true }
    }
}

/// What an existential's value, or an opaque type, is known to be.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bounds {
    /// Sorted. `AnyObject` is a library protocol to which every class conforms.
    pub protocols: Vec<NominalId>,
    pub superclass: Option<Ty>,
    /// Primary associated types, as in `any Collection<Int>`.
    pub members: Vec<(Symbol, Ty)>,
}

impl Bounds {
    /// Whether making a value of `ty` takes more knowledge of `this`, a type with these bounds, than they give.
    pub fn hides(&self, this: Ty, ty: Ty) -> bool {
        match ty.kind() {
            _ if ty == this => true,
            TyKind::Member(base, name) if *base == this => self.members.iter().all(|member| member.0 != *name),
            TyKind::Function(function) => self.hides(this, function.result),
            _ => ty.children().into_iter().any(|child| self.hides(this, child)),
        }
    }
}

const MOST_PARTS: u32 = 4096;

const HAS_VARS: u8 = 1;
const IS_ABSTRACT: u8 = 2;
const HAS_ERROR: u8 = 4;

impl TyKind {
    fn for_each_child(&self, mut visit: impl FnMut(Ty)) {
        match self {
            Self::Nominal(_, args) | Self::Opaque(_, args) => args.iter().copied().for_each(visit),
            Self::Tuple(elements) => elements.iter().for_each(|element| visit(element.1)),
            Self::Function(f) => f.params.iter().map(|param| param.ty).chain([f.result]).for_each(visit),
            Self::Existential(b) => b.members.iter().map(|member| member.1).chain(b.superclass).for_each(visit),
            Self::Metatype(ty) | Self::Member(ty, _) => visit(*ty),
            Self::Param(_) | Self::Var(_) | Self::Error => {}
        }
    }
}

impl Ty {
    pub fn new(kind: TyKind) -> Self {
        let mut flags = match kind {
            TyKind::Var(_) => HAS_VARS,
            TyKind::Param(_) | TyKind::Member(..) | TyKind::Opaque(..) => IS_ABSTRACT,
            TyKind::Error => HAS_ERROR,
            _ => 0,
        };
        let (mut depth, mut size) = (0, 1_u32);
        kind.for_each_child(|child| {
            flags |= child.0.flags;
            depth = depth.max(child.0.depth + 1);
            size = size.saturating_add(child.0.size);
        });
        Self(Intern::new(TyData { kind, flags, depth, size }))
    }

    pub fn kind(self) -> &'static TyKind {
        &self.0.as_ref().kind
    }

    pub fn void() -> Self {
        Self::new(TyKind::Tuple(Vec::new()))
    }

    pub fn any() -> Self {
        Self::new(TyKind::Existential(Bounds::default()))
    }

    pub fn error() -> Self {
        Self::new(TyKind::Error)
    }

    pub fn param(param: GenericParam) -> Self {
        Self::new(TyKind::Param(param))
    }

    pub fn nominal(id: NominalId, args: impl Into<Vec<Self>>) -> Self {
        Self::new(TyKind::Nominal(id, args.into()))
    }

    /// A tuple, or the element itself if there is just one.
    pub fn tuple(elements: Vec<(Option<Symbol>, Self)>) -> Self {
        if let [(_, only)] = elements[..] { only } else { Self::new(TyKind::Tuple(elements)) }
    }

    pub fn function(params: Vec<ParamTy>, throws: bool, result: Self) -> Self {
        Self::new(TyKind::Function(FunctionTy { params, throws, result }))
    }

    pub fn metatype(self) -> Self {
        Self::new(TyKind::Metatype(self))
    }

    pub fn member(self, name: Symbol) -> Self {
        Self::new(TyKind::Member(self, name))
    }

    pub fn is_void(self) -> bool {
        matches!(self.kind(), TyKind::Tuple(elements) if elements.is_empty())
    }

    pub fn has_vars(self) -> bool {
        self.0.flags & HAS_VARS != 0
    }

    /// Whether it mentions a generic parameter, associated type or opaque type.
    pub fn is_abstract(self) -> bool {
        self.0.flags & IS_ABSTRACT != 0
    }

    pub fn has_error(self) -> bool {
        self.0.flags & HAS_ERROR != 0
    }

    /// How deeply it nests: zero for `Int`, one for `[Int]`.
    pub fn depth(self) -> u32 {
        self.0.depth
    }

    /// The error for a type that has too many parts. A few lines can make one that doubles again and again.
    pub(crate) fn size_error(self, span: Span) -> Option<Diagnostic> {
        (self.0.size > MOST_PARTS)
            .then(|| Diagnostic::unsupported(span, format_args!("a type with more than {MOST_PARTS} parts")))
    }

    pub fn as_nominal(self) -> Option<(NominalId, &'static [Self])> {
        if let TyKind::Nominal(id, args) = self.kind() { Some((*id, args)) } else { None }
    }

    pub fn as_function(self) -> Option<&'static FunctionTy> {
        if let TyKind::Function(function) = self.kind() { Some(function) } else { None }
    }

    pub fn as_existential(self) -> Option<&'static Bounds> {
        if let TyKind::Existential(bounds) = self.kind() { Some(bounds) } else { None }
    }

    /// The `T` of `T.Type`.
    pub fn instance(self) -> Option<Self> {
        if let TyKind::Metatype(instance) = self.kind() { Some(*instance) } else { None }
    }

    pub fn for_each_child(self, visit: impl FnMut(Self)) {
        self.kind().for_each_child(visit);
    }

    pub fn children(self) -> SmallVec<[Self; 4]> {
        let mut children = SmallVec::new();
        self.for_each_child(|child| children.push(child));
        children
    }

    /// Whether `test` holds of this type or of any within it.
    pub fn mentions(self, test: &mut impl FnMut(Self) -> bool) -> bool {
        let mut found = test(self);
        self.for_each_child(|child| found = found || child.mentions(test));
        found
    }

    /// The same shape around other children.
    #[must_use]
    pub fn map_children(self, mut map: impl FnMut(Self) -> Self) -> Self {
        Self::new(match self.kind() {
            TyKind::Nominal(id, args) => TyKind::Nominal(*id, args.iter().copied().map(map).collect()),
            TyKind::Opaque(id, args) => TyKind::Opaque(*id, args.iter().copied().map(map).collect()),
            TyKind::Tuple(elements) => TyKind::Tuple(elements.iter().map(|&(label, ty)| (label, map(ty))).collect()),
            TyKind::Function(f) => TyKind::Function(FunctionTy {
                params: f.params.iter().map(|param| ParamTy { ty: map(param.ty), ..*param }).collect(),
                throws: f.throws,
                result: map(f.result),
            }),
            TyKind::Existential(bounds) => TyKind::Existential(Bounds {
                protocols: bounds.protocols.clone(),
                members: bounds.members.iter().map(|&(name, ty)| (name, map(ty))).collect(),
                superclass: bounds.superclass.map(map),
            }),
            TyKind::Metatype(ty) => TyKind::Metatype(map(*ty)),
            TyKind::Member(base, name) => TyKind::Member(map(*base), *name),
            TyKind::Param(_) | TyKind::Var(_) | TyKind::Error => return self,
        })
    }
}

impl std::fmt::Debug for Ty {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.kind().fmt(f)
    }
}

/// Types for generic parameters, sorted by parameter so that equal substitutions compare equal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Subst(SmallVec<[(GenericParam, Ty); 2]>);

impl Subst {
    pub fn get(&self, param: GenericParam) -> Option<Ty> {
        self.0.iter().find(|entry| entry.0 == param).map(|entry| entry.1)
    }

    pub fn insert(&mut self, param: GenericParam, ty: Ty) {
        match self.0.binary_search_by_key(&param, |entry| entry.0) {
            Ok(at) => self.0[at].1 = ty,
            Err(at) => self.0.insert(at, (param, ty)),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (GenericParam, Ty)> {
        self.0.iter().copied()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[must_use]
    pub fn map(&self, mut map: impl FnMut(Ty) -> Ty) -> Self {
        Self(self.iter().map(|(param, ty)| (param, map(ty))).collect())
    }
}

impl FromIterator<(GenericParam, Ty)> for Subst {
    fn from_iter<I: IntoIterator<Item = (GenericParam, Ty)>>(entries: I) -> Self {
        let mut subst = Self::default();
        entries.into_iter().for_each(|(param, ty)| subst.insert(param, ty));
        subst
    }
}
