//! `is`, `as?` and `as!`. The types settle most casts once they are concrete; the rest go through a dispatcher, in
//! whose arms they are settled in the same way.

use tcc_sema::{Ty, TyKind};
use tcc_sil::{Block, ObjectId, Terminator, Type, Value};

use crate::{
    context::Context,
    conversions::tuples_match,
    dispatch::Operation,
    emitter::Emitter,
    places::Place,
    types::{SOME, parts_of},
};

/// How to find out whether a value is of a type.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Plan {
    Always,
    Never,
    /// Casts what this optional holds.
    Unwrap(Ty),
    /// Casts to this, and wraps the result in an optional.
    Wrap(Ty),
    /// Switches on the object.
    Dispatch,
    /// Casts the value inside an `AnyHashable`.
    Unhash,
    /// Casts each element of a tuple.
    Parts,
    /// Casts each element of an array, set or dictionary.
    Elements,
}

impl Context<'_> {
    fn plan(&mut self, from: Ty, is_exact: bool, to: Ty) -> Plan {
        let is_dynamic = !is_exact && self.is_dynamic(from);
        let (held, wanted) = (self.program.wrapped(from), self.program.wrapped(to));
        // An existential may hold an optional, which is then not wrapped again.
        let may_hold_optional = is_dynamic && from.as_existential().is_some() && wanted.is_some();
        if self.converts(from, to) && !may_hold_optional {
            return Plan::Always;
        }
        match (held, wanted) {
            (Some(_), Some(wanted)) if self.optionality(from) < self.optionality(to) => Plan::Wrap(wanted),
            (Some(held), _) if wanted.is_some() || self.plan(held, false, to) != Plan::Never => Plan::Unwrap(held),
            (Some(_), _) => Plan::Never,
            _ if is_dynamic && !self.are_unrelated(from, to) => Plan::Dispatch,
            _ if self.is_library_type(from, "AnyHashable") => Plan::Unhash,
            (None, Some(wanted)) if self.plan(from, is_exact, wanted) != Plan::Never => Plan::Wrap(wanted),
            _ if self.collections(from, to).is_some() => Plan::Elements,
            _ => match (from.kind(), to.kind()) {
                (TyKind::Tuple(from), TyKind::Tuple(to)) if tuples_match(from, to) => Plan::Parts,
                _ => Plan::Never,
            },
        }
    }

    fn innermost(&self, ty: Ty) -> Ty {
        self.program.wrapped(ty).map_or(ty, |wrapped| self.innermost(wrapped))
    }

    /// Whether no instance of a class can be of the other type.
    fn are_unrelated(&mut self, class: Ty, other: Ty) -> bool {
        let other = self.innermost(other);
        self.is_class(class)
            && other.as_existential().is_none()
            && !self.inherits(other, class)
            && !self.is_library_type(other, "AnyHashable")
    }

    /// Whether a value whose dynamic type is `from` might be cast.
    pub fn may_cast(&mut self, from: Ty, to: Ty) -> bool {
        self.plan(from, true, to) != Plan::Never
    }
}

impl Emitter<'_, '_> {
    /// Goes on only if the cast would succeed.
    pub fn require_type(&mut self, source: &Place, to: Ty, otherwise: Block) {
        if self.cx.plan(source.ty, source.is_exact(), to) != Plan::Always {
            self.cast(source, to, otherwise);
        }
    }

    /// Goes on, with the value as a `to`, only if the cast succeeds.
    pub fn cast(&mut self, source: &Place, to: Ty, otherwise: Block) -> Value {
        let ty = self.lower(to);
        let plan = if self.is_reachable() { self.cx.plan(source.ty, source.is_exact(), to) } else { Plan::Never };
        match plan {
            Plan::Always => self.read_as(source, to),
            Plan::Never => {
                self.jump(otherwise, &[]);
                self.undefined(ty)
            }
            Plan::Unwrap(held) => self.cast_optional(source, held, to, otherwise),
            Plan::Wrap(wanted) => {
                let payload = self.cast(source, wanted, otherwise);
                self.some(payload)
            }
            Plan::Dispatch => {
                let (reference, result) = (self.read(source), self.cx.optional_type(ty));
                let found = self.dispatch(reference, Operation::Cast(to), result);
                self.require_case(found, SOME, otherwise)
            }
            Plan::Unhash => {
                let base = self.call_library("_anyHashableBase", &[], vec![source.clone()]);
                self.cast(&Place::value(base, Ty::any()), to, otherwise)
            }
            Plan::Parts => {
                let tuple = self.read(source);
                let cast_part = |(index, (from, to))| {
                    let part = self.field(tuple, index);
                    self.cast(&Place::value(part, from), to, otherwise)
                };
                let parts = (0..).zip(parts_of(source.ty).into_iter().zip(parts_of(to))).map(cast_part).collect();
                self.tuple(parts)
            }
            Plan::Elements => {
                let collections = self.cx.collections(source.ty, to).expect("the plan was made for collections");
                let collection = self.read(source);
                let found = self.convert_elements(collection, source.ty, &collections, "Cast");
                self.require_case(found, SOME, otherwise)
            }
        }
    }

    /// `nil` can be cast to any optional, and to nothing else.
    fn cast_optional(&mut self, source: &Place, held: Ty, to: Ty, otherwise: Block) -> Value {
        let (optional, ty) = (self.read(source), self.lower(to));
        let cast_payload = |this: &mut Self, is_nil| {
            let payload = this.require_case(optional, SOME, is_nil);
            this.cast(&Place::value(payload, held), to, otherwise)
        };
        match self.cx.program.wrapped(to) {
            Some(_) => self.or_else(ty, cast_payload, |this| this.none(ty)),
            None => cast_payload(self, otherwise),
        }
    }

    /// An optional of `to`.
    pub fn conditional_cast(&mut self, source: &Place, to: Ty) -> Value {
        let ty = self.lower(self.cx.program.optional(to));
        if self.cx.plan(source.ty, source.is_exact(), to) == Plan::Dispatch {
            let reference = self.read(source);
            return self.dispatch(reference, Operation::Cast(to), ty);
        }
        let attempt = |this: &mut Self, failed| {
            let value = this.cast(source, to, failed);
            this.some(value)
        };
        self.or_else(ty, attempt, |this| this.none(ty))
    }

    pub fn forced_cast(&mut self, source: &Place, to: Ty) -> Value {
        // As on Linux, only `error as NSError` bridges: a conditional cast does not.
        if self.cx.is_library_type(to, "NSError") {
            let error = self.cx.any_error();
            if self.cx.converts(source.ty, error) {
                return self.call_library("_bridgedError", &[], vec![source.clone()]);
            }
        }
        let failed = self.new_block();
        let value = self.cast(source, to, failed);
        let resume = self.block;
        self.enter(failed);
        let mut source = source.clone();
        while let Some(held) = self.cx.program.wrapped(source.ty).filter(|_| self.is_reachable()) {
            let optional = self.read(&source);
            source = Place::value(self.force_unwrap(optional), held);
        }
        if source.is_exact() || !self.cx.is_dynamic(source.ty) {
            self.trap_on_cast(source.ty, to);
        } else {
            let reference = self.read(&source);
            self.dispatch(reference, Operation::CastFailure(to), Type::Unit);
            self.terminate(Terminator::Unreachable);
        }
        self.block = resume;
        value
    }

    pub fn trap_on_cast(&mut self, from: Ty, to: Ty) {
        if self.is_reachable() {
            let (from, to) = (self.cx.printed_name(from, true), self.cx.printed_name(to, true));
            self.trap(&format!("Could not cast value of type '{from}' to '{to}'"));
        }
    }

    pub fn cast_arm(&mut self, object: Value, kind: ObjectId, to: Ty) -> Value {
        let ty = self.cx.objects.key(kind).dynamic_type().expect("what is cast has a dynamic type");
        if self.cx.is_dynamic(to) && self.cx.fits(ty, to) {
            let lowered = self.lower(to);
            let same_object = self.retype(object, kind, lowered);
            return self.some(same_object);
        }
        let contents = self.open(object, kind);
        self.conditional_cast(&contents, to)
    }
}
