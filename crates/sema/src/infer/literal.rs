//! Which types a literal can have.

use std::rc::Rc;

use tcc_diagnostics::Span;

use super::{Kind, Purpose, Site, Solver, cost};
use crate::{NominalId, Program, Ty, TyKind, declare::hole};

/// Where an unknown must suit several, the greatest gives the default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum LiteralKind {
    Bool,
    Integer,
    Float,
    /// A string of one Unicode scalar.
    Scalar,
    /// A string of one character.
    Character,
    String,
    Interpolation,
    Nil,
}

impl LiteralKind {
    pub fn is_text(self) -> bool {
        (Self::Scalar..=Self::Interpolation).contains(&self)
    }

    pub fn is_number(self) -> bool {
        matches!(self, Self::Integer | Self::Float)
    }

    /// Whether the default type of one of the two, or an optional of it, suits the other.
    pub(super) fn mixes_with(self, other: Self) -> bool {
        let both = [self, other];
        self == other
            || both.contains(&Self::Nil)
            || both.into_iter().all(Self::is_text)
            || both.into_iter().all(Self::is_number)
    }

    pub fn protocol(self) -> &'static str {
        match self {
            Self::Bool => "ExpressibleByBooleanLiteral",
            Self::Integer => "ExpressibleByIntegerLiteral",
            Self::Float => "ExpressibleByFloatLiteral",
            Self::Scalar => "ExpressibleByUnicodeScalarLiteral",
            Self::Character => "ExpressibleByExtendedGraphemeClusterLiteral",
            Self::String => "ExpressibleByStringLiteral",
            Self::Interpolation => "ExpressibleByStringInterpolation",
            Self::Nil => "ExpressibleByNilLiteral",
        }
    }
}

impl Program {
    /// Has a hole, for `nil`.
    pub(crate) fn default_type(&mut self, kind: LiteralKind) -> Ty {
        match kind {
            LiteralKind::Bool => self.simple_type("Bool"),
            LiteralKind::Integer => self.simple_type("Int"),
            LiteralKind::Float => self.simple_type("Double"),
            LiteralKind::Nil => self.optional(hole()),
            _ => self.simple_type("String"),
        }
    }

    pub(crate) fn collection_protocol(&mut self, has_keys: bool) -> NominalId {
        self.library_type(if has_keys { "ExpressibleByDictionaryLiteral" } else { "ExpressibleByArrayLiteral" })
    }
}

impl Solver<'_> {
    pub fn literal(&mut self, kind: LiteralKind, span: Span) -> Ty {
        let ty = self.flexible();
        self.add(Kind::Literal { ty, kind }, &Site::new(span, Purpose::Other));
        ty
    }

    /// The type that a literal put in a place of type `ty` has itself, before it is converted to that.
    pub fn literal_type(&mut self, ty: Ty, kind: LiteralKind) -> Ty {
        let inner = if kind == LiteralKind::Nil { self.head(ty) } else { self.unwrapped(ty) };
        let protocol = self.p.library_type(kind.protocol());
        if self.p.conditions(inner, protocol, self.context).is_some() { inner } else { self.p.default_type(kind) }
    }

    pub(super) fn fit_literal(&mut self, ty: Ty, kind: LiteralKind, site: &Rc<Site>) -> bool {
        if kind != LiteralKind::Nil
            && let Some(payload) = self.p.wrapped(ty)
        {
            self.charge(cost::TO_OPTIONAL);
            self.add(Kind::Literal { ty: payload, kind }, site);
            return true;
        }
        let default = self.p.default_type(kind);
        if ty == default || self.p.wrapped(ty).is_some() {
            return true;
        }
        let protocol = self.p.library_type(kind.protocol());
        if self.conform(ty, protocol, false, site) {
            self.charge(cost::NON_DEFAULT_LITERAL);
            return true;
        }
        kind != LiteralKind::Nil && self.takes_default(default, ty, site)
    }

    /// Lets a literal of its default type go into an existential or the like.
    fn takes_default(&mut self, default: Ty, ty: Ty, site: &Rc<Site>) -> bool {
        let is_wider = match ty.kind() {
            TyKind::Existential(_) => true,
            TyKind::Nominal(id, _) => self.p.is_library_type(*id, "AnyHashable"),
            _ => false,
        };
        if is_wider {
            self.add(
                Kind::Convert { from: default, to: ty },
                &Rc::new(Site { conversion: Some((default, ty)), ..**site }),
            );
        }
        is_wider
    }

    pub fn default_collection(&mut self, key: Option<Ty>, element: Ty) -> Ty {
        match key {
            Some(key) => Ty::nominal(self.p.library_type("Dictionary"), [key, element]),
            None => self.p.array(element),
        }
    }

    pub(super) fn fit_collection(&mut self, ty: Ty, key: Option<Ty>, element: Ty, site: &Rc<Site>) -> bool {
        if let Some(payload) = self.p.wrapped(ty) {
            self.charge(cost::TO_OPTIONAL);
            self.add(Kind::Collection { ty: payload, key, element }, site);
            return true;
        }
        let default = self.default_collection(key, element);
        if ty.as_nominal().map(|nominal| nominal.0) == default.as_nominal().map(|nominal| nominal.0) {
            return self.unify(ty, default);
        }
        let protocol = self.p.collection_protocol(key.is_some());
        if !self.conform(ty, protocol, false, site) {
            return self.takes_default(default, ty, site);
        }
        self.charge(cost::NON_DEFAULT_LITERAL);
        let parts = match key {
            Some(key) => vec![("Key", key), ("Value", element)],
            None => vec![("ArrayLiteralElement", element)],
        };
        for (name, result) in parts {
            self.add(Kind::Associated { base: ty, name: name.into(), result }, site);
        }
        true
    }
}
