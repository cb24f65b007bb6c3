//! The layout of objects, the numbers in their headers, and how each is freed.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashSet;
use tcc_abi::{Header, PLAIN_BUFFER, SIZE_STEP};
use tcc_sil::{Module, ObjectId, ObjectKind, Op, Type, Types};

use super::{Heat, Layout, Layouts, Leaf, Scalar};

/// What is known of the objects that a reference may point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Referent {
    pub disposal: Disposal,
    /// Whether it can be an uncounted word other than zero.
    pub may_be_number: bool,
}

/// What happens when the last reference goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Disposal {
    /// The objects are all static, so they need no counting.
    Never,
    /// A call of this kind's generated function.
    Direct(ObjectId),
    /// A call through the table of kinds: every candidate has a generated function.
    Table,
    Runtime,
}

impl Referent {
    pub const UNKNOWN: Self = Self { disposal: Disposal::Runtime, may_be_number: true };

    pub(super) fn merge(self, other: Self) -> Self {
        let disposal = match (self.disposal, other.disposal) {
            (Disposal::Never, either) | (either, Disposal::Never) => either,
            (Disposal::Runtime, _) | (_, Disposal::Runtime) => Disposal::Runtime,
            (first, second) if first == second => first,
            _ => Disposal::Table,
        };
        Self { disposal, may_be_number: self.may_be_number || other.may_be_number }
    }
}

pub struct Kinds {
    numbers: SecondaryMap<ObjectId, Option<u32>>,
    count: u32,
    is_allocated: SecondaryMap<ObjectId, bool>,
    has_destroyer: SecondaryMap<ObjectId, bool>,
}

impl Kinds {
    pub(super) fn new(module: &Module, heat: &Heat) -> Self {
        let (mut is_allocated, mut has_destroyer) = (SecondaryMap::new(), SecondaryMap::new());
        for (id, function) in module.live_functions() {
            for inst in function.insts() {
                if let Op::Alloc(kind, _) | Op::Refill { kind, .. } = inst.op {
                    let object = &module.types.objects[kind];
                    is_allocated[kind] = true;
                    has_destroyer[kind] |= heat.is_hot(id) && object.deinit.is_none() && !object.is_weakly_referenced;
                }
            }
        }
        Self { numbers: SecondaryMap::new(), count: 0, is_allocated, has_destroyer }
    }

    /// The length of the table of kinds.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// Whether generated code frees it, which pays only for objects that hot code makes.
    pub fn has_destroyer(&self, id: ObjectId) -> bool {
        self.has_destroyer[id]
    }

    pub fn may_be_on_heap(&self, types: &Types, id: ObjectId) -> bool {
        // The runtime makes buffers too.
        self.is_allocated[id] || is_buffer(types, id)
    }

    pub(super) fn referent(&self, types: &Types, family: &[ObjectId]) -> Referent {
        let of_one = |&id: &ObjectId| {
            let disposal = match (self.may_be_on_heap(types, id), self.has_destroyer[id]) {
                (false, _) => Disposal::Never,
                (true, true) => Disposal::Direct(id),
                (true, false) => Disposal::Runtime,
            };
            // A short `String` and a small `BigInt` keep an uncounted word in place of their buffer of unsigned
            // numbers.
            let may_be_number = matches!(types.objects[id].kind, ObjectKind::Buffer(Type::Int(int)) if !int.is_signed);
            Referent { disposal, may_be_number }
        };
        family.iter().map(of_one).reduce(Referent::merge).unwrap_or(Referent::UNKNOWN)
    }

    /// Numbers the cells of an enum's cases, which are in order, so that they differ as the cases do. Gives the number
    /// for case 0, unless a cell has a number already.
    pub(super) fn number_by_case(&mut self, cells: &[(u32, ObjectId)]) -> Option<u32> {
        let mut seen = FxHashSet::default();
        if !cells.iter().all(|&(_, cell)| self.numbers[cell].is_none() && seen.insert(cell)) {
            return None;
        }
        let first = self.count;
        for &(case, cell) in cells {
            self.numbers[cell] = Some(first + case);
            self.count = first + case + 1;
        }
        Some(first)
    }

    fn number(&mut self, id: ObjectId) -> u32 {
        *self.numbers[id].get_or_insert_with(|| {
            self.count += 1;
            self.count - 1
        })
    }
}

fn is_buffer(types: &Types, id: ObjectId) -> bool {
    matches!(types.objects[id].kind, ObjectKind::Buffer(_))
}

#[derive(Clone, Debug)]
pub struct ObjectLayout {
    /// What its header says.
    pub kind: u32,
    /// Without a buffer's elements.
    pub size: u32,
    pub field_offsets: Vec<u32>,
    /// In the object or, for a buffer, in each element; in the order of their release.
    pub references: Vec<Leaf>,
    /// For a buffer.
    pub stride: Option<u32>,
}

impl ObjectLayout {
    pub(super) fn new(layouts: &mut Layouts, types: &Types, id: ObjectId) -> Self {
        let object = &types.objects[id];
        let mut whole = Layout { size: size_of::<Header>() as u32, ..Layout::EMPTY };
        let mut fields = Vec::new();
        for field in &object.fields {
            let layout = layouts.of(field.ty);
            fields.push(whole.append(layout));
            // Exclusivity is checked by address, so even an empty property needs one of its own.
            whole.size += u32::from(layout.size == 0 && object.kind == ObjectKind::Class && !field.is_constant);
        }
        let field_offsets = fields.iter().map(|field| field.offset).collect();
        for class in ancestry(types, id) {
            if let Some(link) = sole_link(types, class) {
                let end =
                    fields.get(types.objects[class].fields.len()).map_or(whole.leaves.len(), |next| next.first_leaf);
                whole.leaves[fields[link].first_leaf..end].rotate_left(1);
            }
        }
        if object.is_weakly_referenced {
            whole.push(Scalar::INT64, None);
        }
        let element = if let ObjectKind::Buffer(element) = object.kind { Some(layouts.of(element)) } else { None };
        let references: Vec<_> =
            element.unwrap_or(&whole).leaves.iter().copied().filter(|leaf| leaf.referent.is_some()).collect();
        let stride = element.map(Layout::stride);
        let kind = match stride {
            Some(stride) if references.is_empty() => PLAIN_BUFFER | stride,
            _ => layouts.kinds.number(id),
        };
        Self { kind, size: whole.size.next_multiple_of(SIZE_STEP as u32), field_offsets, references, stride }
    }
}

/// A class, and then its superclasses.
fn ancestry(types: &Types, class: ObjectId) -> impl Iterator<Item = ObjectId> {
    std::iter::successors(Some(class), |&class| types.objects[class].base)
}

/// If a class declares exactly one field that is an optional of that class, swiftc releases it after the others.
fn sole_link(types: &Types, class: ObjectId) -> Option<usize> {
    let object = &types.objects[class];
    let is_link = |&field: &usize| {
        let Type::Enum(id) = object.fields[field].ty else { return false };
        let [(_, Type::Unit), (_, Type::Ref(family))] = types.enums[id].cases[..] else { return false };
        let members = &types.families[family].objects;
        members.contains(&class) && members.iter().all(|&member| ancestry(types, member).any(|base| base == class))
    };
    let inherited = object.base.map_or(0, |base| types.objects[base].fields.len());
    let mut links = (inherited..object.fields.len()).filter(is_link);
    links.next().filter(|_| object.kind == ObjectKind::Class && links.next().is_none())
}
