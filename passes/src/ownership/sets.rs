//! Sets of references that share their structure.
//!
//! Neighbouring blocks have nearly the same references live, and there may be thousands. A set is a binary tree with
//! words of bits for leaves, and equal trees are stored once, so an operation costs only as much as its operands differ.

use cranelift_entity::EntityRef;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use tcc_sil::Reference;

const LEAF_BITS: usize = u64::BITS as usize;

/// The bits of a leaf, or the number of a pair of halves. Zero is empty at every height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Set(u64);

impl Set {
    pub const EMPTY: Self = Self(0);
}

pub(super) struct Sets {
    height: u32,
    pairs: IndexSet<[Set; 2], FxBuildHasher>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Operation {
    Union,
    Difference,
}

impl Sets {
    /// For this many references.
    pub fn new(count: usize) -> Self {
        let height = count.div_ceil(LEAF_BITS).next_power_of_two().ilog2();
        Self { height, pairs: [[Set::EMPTY; 2]].into_iter().collect() }
    }

    pub fn contains(&self, set: Set, reference: Reference) -> bool {
        let leaf = (0..self.height).rev().fold(set, |set, height| self.halves(set)[side(reference, height)]);
        leaf.0 & bit(reference) != 0
    }

    /// Adds a reference, or takes it out.
    pub fn set(&mut self, set: &mut Set, reference: Reference, is_member: bool) {
        if self.contains(*set, reference) != is_member {
            *set = self.toggled(*set, reference, self.height);
        }
    }

    pub fn union(&mut self, a: Set, b: Set) -> Set {
        self.combine(Operation::Union, a, b, self.height)
    }

    pub fn difference(&mut self, a: Set, b: Set) -> Set {
        self.combine(Operation::Difference, a, b, self.height)
    }

    /// Visits in order the members of one set that the other lacks.
    pub fn for_each_only_in(&self, a: Set, b: Set, mut visit: impl FnMut(Reference)) {
        self.visit_only_in(a, b, self.height, 0, &mut visit);
    }

    fn visit_only_in(&self, a: Set, b: Set, height: u32, first: usize, visit: &mut impl FnMut(Reference)) {
        match height.checked_sub(1) {
            _ if a == b || a == Set::EMPTY => {}
            Some(below) => {
                for (side, (a, b)) in self.halves(a).into_iter().zip(self.halves(b)).enumerate() {
                    self.visit_only_in(a, b, below, first + side * (LEAF_BITS << below), visit);
                }
            }
            None => {
                let mut bits = a.0 & !b.0;
                while bits != 0 {
                    visit(Reference::new(first + bits.trailing_zeros() as usize));
                    bits &= bits - 1;
                }
            }
        }
    }

    fn toggled(&mut self, set: Set, reference: Reference, height: u32) -> Set {
        let Some(below) = height.checked_sub(1) else { return Set(set.0 ^ bit(reference)) };
        let (mut halves, side) = (self.halves(set), side(reference, below));
        halves[side] = self.toggled(halves[side], reference, below);
        self.join(halves)
    }

    fn combine(&mut self, operation: Operation, a: Set, b: Set, height: u32) -> Set {
        if height == 0 || a == b || a == Set::EMPTY || b == Set::EMPTY {
            // For those three cases, the same formulas hold of the numbers of pairs.
            return Set(if operation == Operation::Union { a.0 | b.0 } else { a.0 & !b.0 });
        }
        let (a, b) = (self.halves(a), self.halves(b));
        let halves = [0, 1].map(|side| self.combine(operation, a[side], b[side], height - 1));
        self.join(halves)
    }

    fn halves(&self, set: Set) -> [Set; 2] {
        self.pairs[set.0 as usize]
    }

    fn join(&mut self, halves: [Set; 2]) -> Set {
        Set(self.pairs.insert_full(halves).0 as u64)
    }
}

/// Which half holds a reference, where each half has this height.
fn side(reference: Reference, height: u32) -> usize {
    ((reference.index() / LEAF_BITS) >> height) & 1
}

fn bit(reference: Reference) -> u64 {
    1 << (reference.index() % LEAF_BITS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_arithmetic_at_every_height() {
        for count in [1, 64, 65, 1000] {
            let mut sets = Sets::new(count);
            let [twos, threes] = [2, 3].map(|step| {
                let mut set = Set::EMPTY;
                (0..count).for_each(|index| sets.set(&mut set, Reference::new(index), true));
                (0..count).for_each(|index| sets.set(&mut set, Reference::new(index), index % step == 0));
                set
            });
            let (either, only_twos) = (sets.union(twos, threes), sets.difference(twos, threes));
            assert_eq!(sets.difference(either, threes), only_twos, "equal sets are one set");
            let mut listed = Vec::new();
            sets.for_each_only_in(either, twos, |reference| listed.push(reference.index()));
            assert_eq!(listed, (3..count).step_by(6).collect::<Vec<_>>());
            for index in 0..count {
                assert_eq!(sets.contains(only_twos, Reference::new(index)), matches!(index % 6, 2 | 4));
            }
        }
    }
}
