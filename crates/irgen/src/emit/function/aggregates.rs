//! Building structs and enums, and taking them apart.

use inkwell::{IntPredicate, values::InstructionOpcode as Opcode};
use smallvec::smallvec;
use tcc_sil::{EnumId, StructId, Type, Value};

use super::Emitter;
use crate::{
    emit::aliasing::Origin,
    llvm::{Likelihood, Scalars, Val},
    plan::{Discriminant, Layout, Referent, Scalar},
};

fn struct_id(ty: Type) -> StructId {
    if let Type::Struct(id) = ty { id } else { unreachable!("verified SIL has a struct here") }
}

fn enum_id(ty: Type) -> EnumId {
    if let Type::Enum(id) = ty { id } else { unreachable!("verified SIL has an enum here") }
}

/// Which way a payload's small numbers move: see [`Discriminant::Niche`].
#[derive(Clone, Copy)]
enum Direction {
    IntoEnum,
    OutOfEnum,
}

impl<'ctx> Emitter<'_, 'ctx> {
    pub(super) fn zero(&self, ty: Type) -> Scalars<'ctx> {
        let layout = self.layouts.of(ty);
        if layout.is_large() {
            let copy = self.builder.stack_memory(layout.size);
            self.builder.clear(copy, layout.size);
            return smallvec![copy];
        }
        layout.pieces().map(|scalar| self.builder.constant(scalar, 0)).collect()
    }

    fn leaf(&self, layout: &Layout, pieces: &[Val<'ctx>], index: usize) -> Val<'ctx> {
        if layout.is_large() { self.load_leaf(pieces[0], Origin::Private, layout.leaves[index]) } else { pieces[index] }
    }

    /// For a value that is still being built. The leaf is converted to the type that it has there.
    fn set_leaf(&self, layout: &Layout, pieces: &mut [Val<'ctx>], index: usize, value: Val<'ctx>) {
        let leaf = layout.leaves[index];
        let value = self.builder.reinterpret(value, leaf.scalar);
        if layout.is_large() { self.store_leaf(pieces[0], Origin::Private, leaf, value) } else { pieces[index] = value }
    }

    pub(super) fn make_struct(&self, ty: Type, fields: &[Value]) -> Scalars<'ctx> {
        let layout = self.layouts.of(ty);
        if !layout.is_large() {
            return fields.iter().flat_map(|&field| self.values[field].iter().copied()).collect();
        }
        let whole = self.builder.stack_memory(layout.size);
        for (index, &field) in (0..).zip(fields) {
            let address = self.builder.offset(whole, self.layouts.field(struct_id(ty), index).offset);
            self.store(address, Origin::Private, self.function.ty(field), &self.values[field]);
        }
        smallvec![whole]
    }

    pub(super) fn field(&self, whole: Value, field: u32, ty: Type) -> Scalars<'ctx> {
        let placed = self.layouts.field(struct_id(self.function.ty(whole)), field);
        if self.layout(whole).is_large() {
            return self.view(self.builder.offset(self.scalar(whole), placed.offset), ty);
        }
        self.values[whole][placed.first_leaf..][..self.layouts.of(ty).leaves.len()].into()
    }

    /// The bits of a value, as one of another type of the same size.
    pub(super) fn reinterpret(&self, value: Value, to: Type) -> Scalars<'ctx> {
        let (source, target) = (self.layout(value), self.layouts.of(to));
        if let ([_], [leaf]) = (&source.leaves[..], &target.leaves[..]) {
            return smallvec![self.builder.reinterpret(self.scalar(value), leaf.scalar)];
        }
        let memory = self.builder.stack_memory(source.size.max(target.size));
        self.store(memory, Origin::Private, self.function.ty(value), &self.values[value]);
        self.view(memory, to)
    }

    pub(super) fn make_case(&self, ty: Type, case: u32, payload: Value) -> Scalars<'ctx> {
        let (layout, carried) = (self.layouts.of_enum(enum_id(ty)), self.layout(payload));
        let (whole, slots) = (&layout.whole, &layout.slots[case as usize]);
        let mut pieces = self.zero(ty);
        if carried.is_large() && layout.sole_payload == Some(case) {
            self.builder.copy(pieces[0], self.scalar(payload), carried.size.into());
        } else {
            for (index, &slot) in slots.iter().enumerate() {
                self.set_leaf(whole, &mut pieces, slot, self.leaf(carried, &self.values[payload], index));
            }
        }
        let number = self.builder.word(case.into());
        match layout.discriminant {
            Discriminant::Implied => {}
            Discriminant::Niche { slot, case: host, taken } if host == case => {
                let moved = self.move_numbers(self.leaf(whole, &pieces, slot), ty, host, taken, Direction::IntoEnum);
                self.set_leaf(whole, &mut pieces, slot, moved);
            }
            Discriminant::Header { slot, .. } if slots.contains(&slot) => {}
            Discriminant::Tag { slot } | Discriminant::Niche { slot, .. } | Discriminant::Header { slot, .. } => {
                self.set_leaf(whole, &mut pieces, slot, number);
            }
        }
        pieces
    }

    pub(super) fn payload(&self, value: Value, case: u32, ty: Type) -> Scalars<'ctx> {
        let enum_type = self.function.ty(value);
        let (layout, carried) = (self.layouts.of_enum(enum_id(enum_type)), self.layouts.of(ty));
        let slots = &layout.slots[case as usize];
        let niche = match layout.discriminant {
            Discriminant::Niche { slot, case: host, taken } if host == case && taken > 0 => Some((slot, taken)),
            _ => None,
        };
        let is_copied_whole = carried.is_large() && layout.sole_payload == Some(case);
        let mut pieces = match (is_copied_whole, niche) {
            (true, None) => return self.values[value].clone(),
            (true, Some(_)) => self.load(self.scalar(value), Origin::Private, ty),
            (false, _) => self.zero(ty),
        };
        for (index, &slot) in slots.iter().enumerate() {
            let held = || self.leaf(&layout.whole, &self.values[value], slot);
            let leaf = match niche.filter(|&(niche, _)| niche == slot) {
                Some((_, taken)) => self.move_numbers(held(), enum_type, case, taken, Direction::OutOfEnum),
                None if is_copied_whole => continue,
                None => held(),
            };
            self.set_leaf(carried, &mut pieces, index, leaf);
        }
        pieces
    }

    fn move_numbers(&self, leaf: Val<'ctx>, ty: Type, host: u32, taken: u64, direction: Direction) -> Val<'ctx> {
        let (builder, host) = (self.builder, u64::from(host));
        if taken == 0 || (taken == 1 && host == 0) {
            return leaf;
        }
        let distance = self.layouts.of_enum(enum_id(ty)).slots.len() as u64 - 1;
        let (opcode, (zero_from, zero_to), limit) = match direction {
            Direction::IntoEnum => (Opcode::Add, (0, host), taken),
            Direction::OutOfEnum => (Opcode::Sub, (host, 0), taken + distance),
        };
        let scalar = builder.scalar_of(leaf);
        let number = builder.reinterpret(leaf, scalar.bits());
        let mut moved = builder.binary_with(opcode, number, distance);
        if host != distance {
            let is_zero = builder.compare_with(IntPredicate::EQ, number, zero_from);
            moved = builder.select(is_zero, builder.constant_like(number, zero_to), moved);
        }
        if scalar != Scalar::Pointer {
            return moved;
        }
        builder.select(builder.compare_with(IntPredicate::ULT, number, limit), builder.reinterpret(moved, scalar), leaf)
    }

    pub(super) fn tag(&self, value: Value) -> Val<'ctx> {
        let builder = self.builder;
        let layout = self.layouts.of_enum(enum_id(self.function.ty(value)));
        let held = |slot| self.leaf(&layout.whole, &self.values[value], slot);
        let widen = |value| builder.reinterpret(value, Scalar::INT64);
        match layout.discriminant {
            Discriminant::Implied => builder.word(0),
            Discriminant::Tag { slot } => widen(held(slot)),
            Discriminant::Niche { slot, case, .. } => match (layout.slots.len() as u64, case) {
                (2, 0) => widen(builder.compare_with(IntPredicate::EQ, held(slot), 1)),
                (2, _) => widen(builder.compare_with(IntPredicate::NE, held(slot), 0)),
                (count, _) => {
                    let number = widen(held(slot));
                    builder.select(
                        builder.compare_with(IntPredicate::ULT, number, count),
                        number,
                        builder.word(case.into()),
                    )
                }
            },
            Discriminant::Header { slot, first_kind } => {
                let cell = held(slot);
                let from_header = || {
                    self.unit.check_object(cell, || self.location());
                    builder.binary_with(Opcode::Sub, widen(self.unit.kind_of(cell)), first_kind.into())
                };
                let is_cell =
                    self.unit.is_counted(cell, layout.whole.leaves[slot].referent.unwrap_or(Referent::UNKNOWN));
                builder.choose(is_cell, Likelihood::Unknown, from_header, || widen(cell))
            }
        }
    }
}
