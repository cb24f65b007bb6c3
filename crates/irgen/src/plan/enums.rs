//! Where an enum keeps its payloads, and how its case is told.
//!
//! The cases share *slots*: the enum's leaves. References have slots of their own, which are zero or a small number in
//! the cases that do not use them. All zeros is always case 0 with a payload of all zeros.

use std::cmp::Reverse;

use tcc_abi::FIRST_COUNTED_WORD;
use tcc_sil::{ObjectId, ObjectKind, Type, Types};

use super::{Layout, Layouts, Leaf, Referent, Scalar};

/// A leaf with bit patterns to spare: of the numbers below `capacity`, it uses only those below `taken`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Niche {
    pub leaf: usize,
    pub taken: u64,
    pub capacity: u64,
}

impl Niche {
    pub(super) const BOOL: Self = Self { leaf: 0, taken: 2, capacity: 256 };
    pub(super) const ADDRESS: Self = Self { leaf: 0, taken: 0, capacity: 1 };
    pub(super) const REFERENCE: Self = Self { leaf: 0, taken: 0, capacity: FIRST_COUNTED_WORD as u64 };

    pub(super) fn room(self) -> u64 {
        self.capacity - self.taken
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Discriminant {
    /// There is at most one case.
    Implied,
    /// The slot holds the case's number.
    Tag { slot: usize },
    /// The slot belongs to the payload of `case`, and in any other case holds that case's number. The payload's own
    /// small numbers, those below `taken`, move out of the way: zero to `case`, and the others to above the last case.
    Niche { slot: usize, case: u32, taken: u64 },
    /// The slot holds a cell whose kind is `first_kind` plus the case's number or, in a case with none, the number.
    Header { slot: usize, first_kind: u32 },
}

#[derive(Clone, Debug)]
pub struct EnumLayout {
    pub whole: Layout,
    /// For each case, the slot of each leaf of its payload.
    pub slots: Vec<Vec<usize>>,
    /// The only case with a payload, if there is just one. The enum starts with that payload, as it lies in memory.
    pub sole_payload: Option<u32>,
    pub discriminant: Discriminant,
}

impl EnumLayout {
    pub(super) fn new(layouts: &mut Layouts, types: &Types, payload_types: &[Type]) -> Self {
        let payloads: Vec<&Layout> = payload_types.iter().map(|&ty| layouts.of(ty)).collect();
        let cases_where = |test: fn(&Layout) -> bool| -> Vec<usize> {
            (0..payloads.len()).filter(|&case| test(payloads[case])).collect()
        };
        let bearing = cases_where(|payload| !payload.leaves.is_empty());
        let counted = cases_where(|payload| payload.reference_offsets().next().is_some());

        // A niche will do if no other case needs its slot.
        let (mut layout, host) = match bearing[..] {
            [case] => (Self::around(&payloads, case), payloads[case].niche.map(|niche| (case, niche))),
            _ => {
                let host = with_most_references(&payloads);
                (Self::sharing(&payloads, host), host)
            }
        };
        if payloads.len() <= 1 {
            return layout;
        }
        if host.is_some_and(|(case, niche)| layout.use_niche(case, niche)) {
            return layout;
        }
        let cells: Option<Vec<_>> =
            counted.iter().map(|&case| Some((case as u32, exact_cell(types, payload_types[case])?))).collect();
        let fits = counted.len() > 1 && payload_types.len() as u64 <= Niche::REFERENCE.capacity;
        match cells.filter(|_| fits).and_then(|cells| layouts.kinds.number_by_case(&cells)) {
            Some(first_kind) => layout.use_header(&counted, first_kind),
            None => layout.use_tag(),
        }
        layout
    }

    fn around(payloads: &[&Layout], case: usize) -> Self {
        let slots = payloads.iter().map(|payload| (0..payload.leaves.len()).collect()).collect();
        Self {
            whole: payloads[case].clone(),
            slots,
            sole_payload: Some(case as u32),
            discriminant: Discriminant::Implied,
        }
    }

    /// Gives each case's references the first slots, in order, and its other leaves the next ones, largest first.
    /// Only the host uses the slot of its niche.
    fn sharing(payloads: &[&Layout], host: Option<(usize, Niche)>) -> Self {
        let reference_count = payloads.iter().map(|payload| payload.reference_offsets().count()).max().unwrap_or(0);
        let mut references: Vec<Referent> =
            host.map_or(Vec::new(), |(case, _)| referents(&payloads[case].leaves).collect());
        let reserved = host.map(|(case, niche)| (case, referents(&payloads[case].leaves[..niche.leaf]).count()));
        let mut data: Vec<Scalar> = Vec::new();
        let mut slots = Vec::new();
        for (case, payload) in payloads.iter().enumerate() {
            let mut placed = vec![0; payload.leaves.len()];
            let counted = payload.leaves.iter().enumerate().filter_map(|(index, leaf)| Some((index, leaf.referent?)));
            let open = (0..).filter(|&slot| reserved.is_none_or(|(host, own)| case == host || slot != own));
            for (slot, (index, referent)) in open.zip(counted) {
                share(&mut references, slot, referent, Referent::merge);
                placed[index] = slot;
            }
            let mut plain: Vec<_> =
                payload.leaves.iter().enumerate().filter(|(_, leaf)| leaf.referent.is_none()).collect();
            plain.sort_by_key(|(_, leaf)| Reverse(leaf.scalar.size()));
            for (slot, (index, leaf)) in plain.into_iter().enumerate() {
                let widest = |a: Scalar, b: Scalar| if a == b { a } else { Scalar::Int(a.size().max(b.size()) as u8) };
                share(&mut data, slot, leaf.scalar, widest);
                placed[index] = reference_count + slot;
            }
            slots.push(placed);
        }
        let mut whole = Layout::EMPTY;
        for referent in references {
            whole.push(Scalar::Pointer, Some(referent));
        }
        for scalar in data {
            whole.push(scalar, None);
        }
        Self { whole, slots, sole_payload: None, discriminant: Discriminant::Implied }
    }

    fn use_niche(&mut self, case: usize, niche: Niche) -> bool {
        let count = self.slots.len();
        let taken = match niche.taken {
            0 if case == count - 1 => case as u64,
            0 => count as u64,
            taken => taken + count as u64 - 1,
        };
        if taken > niche.capacity {
            return false;
        }
        let slot = self.slots[case][niche.leaf];
        self.discriminant = Discriminant::Niche { slot, case: case as u32, taken: niche.taken };
        self.take_numbers(Niche { leaf: slot, taken, ..niche });
        true
    }

    fn use_header(&mut self, cell_cases: &[usize], first_kind: u32) {
        let last_numbered = (0..self.slots.len()).rev().find(|case| cell_cases.binary_search(case).is_err());
        self.discriminant = Discriminant::Header { slot: 0, first_kind };
        self.take_numbers(Niche { taken: last_numbered.map_or(0, |case| case as u64 + 1), ..Niche::REFERENCE });
    }

    fn use_tag(&mut self) {
        let count = self.slots.len() as u64;
        let bytes = [1, 2].into_iter().find(|bytes| count <= 1 << (8 * bytes)).unwrap_or(4);
        let slot = self.whole.push(Scalar::Int(bytes), None);
        self.discriminant = Discriminant::Tag { slot };
        self.take_numbers(Niche { leaf: slot, taken: count, capacity: 1 << (8 * bytes) });
    }

    fn take_numbers(&mut self, niche: Niche) {
        let leaf = &mut self.whole.leaves[niche.leaf];
        if leaf.scalar == Scalar::Bool {
            leaf.scalar = Scalar::Bool.bits();
        }
        if let Some(referent) = &mut leaf.referent {
            referent.may_be_number |= niche.taken > 1;
        }
        self.whole.niche = Some(niche);
    }
}

/// The case that has more references than any other, if its niche is in one of them.
fn with_most_references(payloads: &[&Layout]) -> Option<(usize, Niche)> {
    let count = |case: usize| referents(&payloads[case].leaves).count();
    let case = (0..payloads.len()).max_by_key(|&case| count(case))?;
    let niche = payloads[case].niche.filter(|niche| payloads[case].leaves[niche.leaf].referent.is_some())?;
    (0..payloads.len()).all(|other| other == case || count(other) < count(case)).then_some((case, niche))
}

fn referents(leaves: &[Leaf]) -> impl Iterator<Item = Referent> {
    leaves.iter().filter_map(|leaf| leaf.referent)
}

fn share<T: Copy>(slots: &mut Vec<T>, slot: usize, new: T, merge: impl Fn(T, T) -> T) {
    match slots.get_mut(slot) {
        Some(old) => *old = merge(*old, new),
        None => slots.push(new),
    }
}

fn exact_cell(types: &Types, payload: Type) -> Option<ObjectId> {
    let Type::Ref(family) = payload else { return None };
    let &[object] = &types.families[family].objects[..] else { return None };
    (types.objects[object].kind == ObjectKind::Cell).then_some(object)
}
