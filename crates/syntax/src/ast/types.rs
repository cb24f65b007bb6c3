use tcc_diagnostics::Span;

use super::Ident;

#[derive(Clone, Debug)]
pub struct TypeExpr {
    pub kind: TypeKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum TypeKind {
    /// `Name<Args>` or `Base.Name<Args>`; `Self` and `Any` too.
    Named {
        base: Option<Box<TypeExpr>>,
        name: Ident,
        args: Vec<TypeExpr>,
    },
    /// Never one unlabelled element: `(T)` is `T`.
    Tuple(Vec<(Option<Ident>, TypeExpr)>),
    Function(Box<FunctionTypeExpr>),
    Array(Box<TypeExpr>),
    Dictionary(Box<TypeExpr>, Box<TypeExpr>),
    Optional(Box<TypeExpr>),
    /// `T!`
    Unwrapped(Box<TypeExpr>),
    /// `T.Type` or `P.Protocol`
    Metatype(Box<TypeExpr>),
    /// `A & B`
    Composition(Vec<TypeExpr>),
    Any(Box<TypeExpr>),
    Some(Box<TypeExpr>),
    /// `_`
    Placeholder,
}

#[derive(Clone, Debug)]
pub struct FunctionTypeExpr {
    pub params: Vec<ParamType>,
    pub throws: Throws,
    pub result: TypeExpr,
}

/// A parameter's type with what may decorate it. `@Sendable`, `borrowing` and the like are dropped.
#[derive(Clone, Debug)]
pub struct ParamType {
    pub ty: TypeExpr,
    pub is_inout: bool,
    pub is_variadic: bool,
    pub is_escaping: bool,
    pub is_autoclosure: bool,
    pub is_consuming: bool,
}

#[derive(Clone, Debug, Default)]
pub enum Throws {
    #[default]
    No,
    Yes,
    /// `throws(E)`
    Typed(Box<TypeExpr>),
    Rethrows,
}

#[derive(Clone, Debug, Default)]
pub struct Generics {
    /// For a protocol, its primary associated types.
    pub params: Vec<(Ident, Option<TypeExpr>)>,
    /// The `where` clause.
    pub requirements: Vec<Requirement>,
}

#[derive(Clone, Debug)]
pub enum Requirement {
    /// `T: P`
    Bound(TypeExpr, TypeExpr),
    /// `T == U`
    Same(TypeExpr, TypeExpr),
}

impl TypeExpr {
    /// The types that are written directly within this one.
    pub fn children(&self) -> Vec<&Self> {
        match &self.kind {
            TypeKind::Named { base, args, .. } => base.as_deref().into_iter().chain(args).collect(),
            TypeKind::Tuple(elements) => elements.iter().map(|element| &element.1).collect(),
            TypeKind::Function(function) => {
                function.params.iter().map(|param| &param.ty).chain([&function.result]).collect()
            }
            TypeKind::Dictionary(key, value) => vec![key, value],
            TypeKind::Array(inner)
            | TypeKind::Optional(inner)
            | TypeKind::Unwrapped(inner)
            | TypeKind::Metatype(inner)
            | TypeKind::Any(inner)
            | TypeKind::Some(inner) => vec![inner],
            TypeKind::Composition(parts) => parts.iter().collect(),
            TypeKind::Placeholder => Vec::new(),
        }
    }

    /// Whether `test` holds of this type or of any within it.
    pub fn mentions(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.children().into_iter().any(|child| child.mentions(test))
    }

    /// Whether it is this name alone.
    pub fn is_named(&self, wanted: &str) -> bool {
        matches!(&self.kind, TypeKind::Named { base: None, name, .. } if name.name == wanted)
    }
}
