//! Conversions that cannot fail, between concrete types.

use tcc_sema::{Ty, TyKind};
use tcc_sil::{Pending, Type, Value, Values};

use crate::{
    calls::Invocation,
    context::Context,
    emitter::Emitter,
    objects::ObjectKey,
    places::Place,
    types::{SOME, parts_of},
};

/// Two arrays, sets or dictionaries, whose elements the library converts or casts.
pub(crate) struct Collections {
    /// The start of the names of those functions.
    prefix: &'static str,
    from: &'static [Ty],
    to: &'static [Ty],
}

impl Context<'_> {
    /// How many optionals are wrapped around a type.
    pub fn optionality(&self, ty: Ty) -> usize {
        std::iter::successors(self.program.wrapped(ty), |&ty| self.program.wrapped(ty)).count()
    }

    pub fn collections(&self, from: Ty, to: Ty) -> Option<Collections> {
        [("Array", "_array"), ("Set", "_set"), ("Dictionary", "_dictionary")].into_iter().find_map(|(name, prefix)| {
            Some(Collections {
                prefix,
                from: self.library_arguments(from, name)?,
                to: self.library_arguments(to, name)?,
            })
        })
    }

    /// Whether every value of one type is a value of the other, as far as the types alone show.
    pub fn converts(&mut self, from: Ty, to: Ty) -> bool {
        if from == to {
            return true;
        }
        if let Some(wanted) = self.program.wrapped(to) {
            let is_mapped = self.optionality(from) >= self.optionality(to);
            return self.converts(self.program.wrapped(from).filter(|_| is_mapped).unwrap_or(from), wanted);
        }
        if let Some(Collections { from, to, .. }) = self.collections(from, to) {
            return from.iter().zip(to).all(|(&from, &to)| self.converts(from, to));
        }
        match (from.kind(), to.kind()) {
            (TyKind::Tuple(from), TyKind::Tuple(to)) => {
                tuples_match(from, to) && from.iter().zip(to).all(|(from, to)| self.converts(from.1, to.1))
            }
            (TyKind::Function(from), TyKind::Function(to)) => {
                (to.throws || !from.throws)
                    && from.params.len() == to.params.len()
                    && self.converts(from.result, to.result)
                    && from.params.iter().zip(&to.params).all(|(inner, outer)| {
                        inner.is_inout == outer.is_inout
                            && if inner.is_inout { inner.ty == outer.ty } else { self.converts(outer.ty, inner.ty) }
                    })
            }
            _ if self.is_library_type(to, "AnyHashable") => {
                let hashable = self.program.library_type("Hashable");
                self.program.wrapped(from).is_none() && self.program.conforms(from, hashable)
            }
            _ => self.fits(from, to),
        }
    }
}

/// Whether two tuples have as many elements, and no two labels that disagree.
pub(crate) fn tuples_match<Label: PartialEq>(from: &[(Option<Label>, Ty)], to: &[(Option<Label>, Ty)]) -> bool {
    from.len() == to.len() && from.iter().zip(to).all(|(a, b)| a.0.is_none() || b.0.is_none() || a.0 == b.0)
}

/// For each element of `to`, its position in `from`: by label if the labels are the same ones in another order.
fn element_order(from: Ty, to: Ty) -> Vec<usize> {
    let (TyKind::Tuple(from), TyKind::Tuple(to)) = (from.kind(), to.kind()) else { return Vec::new() };
    let by_label = to.iter().map(|(label, _)| from.iter().position(|(own, _)| label.is_some() && own == label));
    by_label.collect::<Option<_>>().unwrap_or_else(|| (0..to.len()).collect())
}

impl Emitter<'_, '_> {
    pub fn coerce(&mut self, value: Value, from: Ty, to: Ty) -> Value {
        if from == to {
            return value;
        }
        let (ty, order) = (self.lower(to), element_order(from, to));
        if !self.is_reachable() {
            return self.undefined(ty);
        }
        if self.type_of(value) == ty && order.is_sorted() {
            return value;
        }
        self.blame(value, Pending::Conversion, self.span);
        self.stop_if_uninhabited(value, from);
        if !self.is_reachable() {
            return self.undefined(ty);
        }
        if let Some(wanted) = self.cx.program.wrapped(to) {
            return self.coerce_to_optional(value, from, wanted, ty);
        }
        if let Some(collections) = self.cx.collections(from, to) {
            return self.convert_elements(value, from, &collections, "Convert");
        }
        match (from.kind(), to.kind()) {
            (_, TyKind::Existential(_)) => self.erase(value, from, ty),
            (TyKind::Tuple(_), TyKind::Tuple(_)) => {
                let parts = parts_of(from);
                let convert = |(index, wanted): (usize, Ty)| {
                    let part = self.field(value, index as u32);
                    self.coerce(part, parts[index], wanted)
                };
                let parts = order.into_iter().zip(parts_of(to)).map(convert).collect();
                self.tuple(parts)
            }
            (TyKind::Function(_), TyKind::Function(_)) => self.adapt_function(value, from, to),
            (TyKind::Metatype(_), TyKind::Metatype(_)) if ty == Type::Unit => self.unit(),
            (TyKind::Metatype(_), TyKind::Metatype(_)) => self.erase(value, from, ty),
            _ if self.cx.is_library_type(to, "AnyHashable") => {
                let callee = self.cx.program.library_function("_makeAnyHashable", &[from]);
                let opened = self.cx.program.signature(callee.decl).generics.first().copied();
                self.invoke(Invocation { opened, ..Invocation::new(callee, None, vec![Place::value(value, from)], to) })
            }
            // From one unsafe pointer to another.
            _ if matches!(ty, Type::Struct(_)) && self.cx.program.wrapped(from).is_none() => {
                let address = self.field(value, 0);
                self.wrap_in_struct(address, ty)
            }
            _ => match self.cx.program.wrapped(from) {
                // The result of an `init!` that stands for one that cannot fail.
                Some(wrapped) => {
                    let payload = self.force_unwrap(value);
                    self.coerce(payload, wrapped, to)
                }
                None => self.cast_reference(value, ty),
            },
        }
    }

    fn coerce_to_optional(&mut self, value: Value, from: Ty, wanted: Ty, optional: Type) -> Value {
        let wrap = |this: &mut Self, value, ty| {
            let payload = this.coerce(value, ty, wanted);
            this.some(payload)
        };
        match self.cx.program.wrapped(from) {
            Some(wrapped) if self.cx.optionality(from) > self.cx.optionality(wanted) => self.or_else(
                optional,
                |this, is_nil| {
                    let payload = this.require_case(value, SOME, is_nil);
                    wrap(this, payload, wrapped)
                },
                |this| this.none(optional),
            ),
            _ => wrap(self, value, from),
        }
    }

    /// Calls the library's function with this suffix for the collections.
    pub fn convert_elements(&mut self, value: Value, from: Ty, collections: &Collections, suffix: &str) -> Value {
        let types = [collections.from, collections.to].concat();
        self.call_library(&format!("{}{suffix}", collections.prefix), &types, vec![Place::value(value, from)])
    }

    /// A value as a reference of an existential's or metatype's family.
    fn erase(&mut self, value: Value, from: Ty, ty: Type) -> Value {
        if self.cx.is_dynamic(from) || self.cx.is_class(from) {
            return self.cast_reference(value, ty);
        }
        if let Some(instance) = from.instance() {
            return self.metatype_value(instance, ty);
        }
        let kind = self.cx.object(ObjectKey::Cell(from));
        let contents: Values = self.cx.module.types.objects[kind].fields.iter().map(|_| value).collect();
        let (cell, kind) = self.allocate(ObjectKey::Cell(from), contents);
        self.retype(cell, kind, ty)
    }
}
