//! The things that await a value, and what is known of them on a path.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use tcc_diagnostics::Span;
use tcc_sema::{Ty, TyKind};

pub type SlotRange = Range<usize>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Variable,
    Constant,
    /// A class's one call of another initializer.
    Delegation,
}

/// A variable, a stored property or an element of a tuple in one; or a call that must be made.
pub struct Slot {
    pub name: String,
    pub declared: Span,
    pub role: Role,
}

#[derive(Default)]
pub struct Slots(Vec<Slot>);

impl Slots {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn get(&self, index: usize) -> &Slot {
        &self.0[index]
    }

    pub fn add_step(&mut self, name: impl Into<String>, declared: Span, role: Role) -> usize {
        self.0.push(Slot { name: name.into(), declared, role });
        self.0.len() - 1
    }

    /// A tuple can be given its value an element at a time.
    pub fn add(&mut self, name: String, declared: Span, ty: Ty, role: Role) {
        let TyKind::Tuple(elements) = ty.kind() else {
            self.add_step(name, declared, role);
            return;
        };
        for (index, (label, ty)) in elements.iter().enumerate() {
            let label = label.map_or_else(|| index.to_string(), |label| label.to_string());
            self.add(format!("{name}.{label}"), declared, *ty, role);
        }
    }
}

fn slot_count(ty: Ty) -> usize {
    match ty.kind() {
        TyKind::Tuple(elements) => elements.iter().map(|element| slot_count(element.1)).sum(),
        _ => 1,
    }
}

/// The slots of one element, among those of a tuple. What is not followed has none.
pub fn element_slots(whole: SlotRange, tuple: Ty, index: usize) -> SlotRange {
    match tuple.kind() {
        TyKind::Tuple(elements) if whole.len() == slot_count(tuple) => {
            let start = whole.start + elements[..index].iter().map(|element| slot_count(element.1)).sum::<usize>();
            start..start + slot_count(elements[index].1)
        }
        _ => whole,
    }
}

#[derive(Clone, Default)]
pub struct State {
    pub may_be_unset: FixedBitSet,
    pub may_be_set: FixedBitSet,
}

impl State {
    pub fn join(&mut self, other: &Self) {
        self.may_be_unset.union_with(&other.may_be_unset);
        self.may_be_set.union_with(&other.may_be_set);
    }

    pub fn mark(&mut self, slots: SlotRange, is_set: bool) {
        for (bits, value) in [(&mut self.may_be_set, is_set), (&mut self.may_be_unset, !is_set)] {
            bits.grow(slots.end);
            bits.set_range(slots.clone(), value);
        }
    }

    pub fn unset_among(&self, slots: SlotRange) -> Vec<usize> {
        slots.filter(|&slot| self.may_be_unset.contains(slot)).collect()
    }
}
