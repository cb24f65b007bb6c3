//! Types, as Swift writes them.

use std::fmt::{self, Display, Formatter};

use super::{joined, listed, optional};
use crate::{
    ast::{Ident, ParamType, Requirement, Throws, TypeExpr, TypeKind},
    with_stack,
};

impl Display for Ident {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}

impl Display for TypeExpr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        with_stack(|| match &self.kind {
            TypeKind::Named { base, name, args } => {
                write!(f, "{}{name}{}", optional("", base.as_ref(), "."), listed("<", args, ">"))
            }
            TypeKind::Tuple(elements) => {
                let elements = elements.iter().map(|(label, ty)| format!("{}{ty}", optional("", *label, ": ")));
                write!(f, "({})", joined(elements, ", "))
            }
            TypeKind::Function(function) => {
                write!(f, "({}){} -> {}", joined(&function.params, ", "), function.throws, function.result)
            }
            TypeKind::Array(element) => write!(f, "[{element}]"),
            TypeKind::Dictionary(key, value) => write!(f, "[{key}: {value}]"),
            TypeKind::Optional(wrapped) => suffixed(f, wrapped, "?"),
            TypeKind::Unwrapped(wrapped) => suffixed(f, wrapped, "!"),
            TypeKind::Metatype(instance) => suffixed(f, instance, ".Type"),
            TypeKind::Composition(parts) => f.write_str(&joined(parts, " & ")),
            TypeKind::Any(bounds) => write!(f, "any {bounds}"),
            TypeKind::Some(bounds) => write!(f, "some {bounds}"),
            TypeKind::Placeholder => f.write_str("_"),
        })
    }
}

fn suffixed(f: &mut Formatter<'_>, base: &TypeExpr, suffix: &str) -> fmt::Result {
    match base.kind {
        TypeKind::Function(_) | TypeKind::Composition(_) | TypeKind::Any(_) | TypeKind::Some(_) => {
            write!(f, "({base}){suffix}")
        }
        _ => write!(f, "{base}{suffix}"),
    }
}

impl Display for ParamType {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let decorations = [
            (self.is_inout, "inout "),
            (self.is_consuming, "consuming "),
            (self.is_escaping, "@escaping "),
            (self.is_autoclosure, "@autoclosure "),
        ];
        decorations.iter().filter(|(is_there, _)| *is_there).try_for_each(|(_, text)| f.write_str(text))?;
        write!(f, "{}{}", self.ty, if self.is_variadic { "..." } else { "" })
    }
}

/// With a space before it, if it is anything.
impl Display for Throws {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::No => Ok(()),
            Self::Yes => f.write_str(" throws"),
            Self::Typed(error) => write!(f, " throws({error})"),
            Self::Rethrows => f.write_str(" rethrows"),
        }
    }
}

impl Display for Requirement {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bound(subject, bound) => write!(f, "{subject}: {bound}"),
            Self::Same(left, right) => write!(f, "{left} == {right}"),
        }
    }
}
