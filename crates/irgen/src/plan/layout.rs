//! How values lie in registers and in memory.
//!
//! Every value is a list of scalar *leaves*, each with a fixed offset. That holds for enums too, and a leaf either
//! always holds a reference or never does, so counting a value is counting those leaves, whatever its case.

use cranelift_entity::SecondaryMap;
use tcc_sil::{EnumId, FamilyId, Module, ObjectId, StructId, Type, Types};

use super::{
    Heat,
    enums::{EnumLayout, Niche},
    objects::{Kinds, ObjectLayout, Referent},
};
use crate::Error;

/// A value with more leaves than this stays in memory, and is handled by its address.
const MOST_LEAVES_IN_REGISTERS: usize = 16;
const MOST_LEAVES: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    /// One bit in a register, and one byte in memory.
    Bool,
    /// Of this many bytes.
    Int(u8),
    Float32,
    Float64,
    Pointer,
}

impl Scalar {
    pub const INT32: Self = Self::Int(4);
    pub const INT64: Self = Self::Int(8);

    /// Also its alignment.
    pub fn size(self) -> u32 {
        match self {
            Self::Bool => 1,
            Self::Int(bytes) => bytes.into(),
            Self::Float32 => 4,
            Self::Float64 | Self::Pointer => 8,
        }
    }

    pub fn is_float(self) -> bool {
        matches!(self, Self::Float32 | Self::Float64)
    }

    /// The integer of the same size.
    pub fn bits(self) -> Self {
        Self::Int(self.size() as u8)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leaf {
    pub offset: u32,
    pub scalar: Scalar,
    pub referent: Option<Referent>,
}

#[derive(Clone, Debug)]
pub struct Layout {
    /// Without padding at the end, as in Swift.
    pub size: u32,
    pub alignment: u32,
    pub leaves: Vec<Leaf>,
    pub niche: Option<Niche>,
}

impl Layout {
    pub(super) const EMPTY: Self = Self { size: 0, alignment: 1, leaves: Vec::new(), niche: None };

    fn of_scalar(scalar: Scalar, referent: Option<Referent>, niche: Option<Niche>) -> Self {
        let mut layout = Self { niche, ..Self::EMPTY };
        layout.push(scalar, referent);
        layout
    }

    /// Adds a leaf at the end, and gives its index.
    pub(super) fn push(&mut self, scalar: Scalar, referent: Option<Referent>) -> usize {
        let offset = self.size.next_multiple_of(scalar.size());
        self.leaves.push(Leaf { offset, scalar, referent });
        self.size = offset + scalar.size();
        self.alignment = self.alignment.max(scalar.size());
        self.leaves.len() - 1
    }

    /// Adds a field at the end.
    pub(super) fn append(&mut self, field: &Self) -> FieldLayout {
        let placed = FieldLayout { offset: self.size.next_multiple_of(field.alignment), first_leaf: self.leaves.len() };
        self.leaves.extend(field.leaves.iter().map(|&leaf| Leaf { offset: placed.offset + leaf.offset, ..leaf }));
        self.size = placed.offset + field.size;
        self.alignment = self.alignment.max(field.alignment);
        let niche = field.niche.map(|niche| Niche { leaf: placed.first_leaf + niche.leaf, ..niche });
        self.niche = [niche, self.niche].into_iter().flatten().max_by_key(|niche| niche.room());
        placed
    }

    pub fn stride(&self) -> u32 {
        self.size.next_multiple_of(self.alignment).max(1)
    }

    pub fn is_large(&self) -> bool {
        self.leaves.len() > MOST_LEAVES_IN_REGISTERS
    }

    /// The scalars that stand for a value in registers: its leaves, or the address of a large value.
    pub fn pieces(&self) -> impl Iterator<Item = Scalar> {
        let leaves = if self.is_large() { &[] } else { &self.leaves[..] };
        leaves.iter().map(|leaf| leaf.scalar).chain(self.is_large().then_some(Scalar::Pointer))
    }

    pub fn reference_offsets(&self) -> impl Iterator<Item = u32> {
        self.leaves.iter().filter(|leaf| leaf.referent.is_some()).map(|leaf| leaf.offset)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct FieldLayout {
    pub offset: u32,
    pub first_leaf: usize,
}

#[derive(Clone, Debug)]
struct StructLayout {
    whole: Layout,
    fields: Vec<FieldLayout>,
}

/// The layouts of all of a module's types and objects.
pub struct Layouts {
    empty: Layout,
    bool: Layout,
    /// By the logarithm of the size.
    integers: [Layout; 4],
    float32: Layout,
    float64: Layout,
    address: Layout,
    references: SecondaryMap<FamilyId, Option<Layout>>,
    structs: SecondaryMap<StructId, Option<StructLayout>>,
    enums: SecondaryMap<EnumId, Option<EnumLayout>>,
    objects: SecondaryMap<ObjectId, Option<ObjectLayout>>,
    pub kinds: Kinds,
}

impl Layouts {
    pub fn new(module: &Module, heat: &Heat) -> Result<Self, Error> {
        let types = &module.types;
        let plain = |scalar| Layout::of_scalar(scalar, None, None);
        let mut layouts = Self {
            empty: Layout::EMPTY,
            bool: Layout::of_scalar(Scalar::Bool, None, Some(Niche::BOOL)),
            integers: [1, 2, 4, 8].map(|bytes| plain(Scalar::Int(bytes))),
            float32: plain(Scalar::Float32),
            float64: plain(Scalar::Float64),
            address: Layout::of_scalar(Scalar::Pointer, None, Some(Niche::ADDRESS)),
            references: SecondaryMap::new(),
            structs: SecondaryMap::new(),
            enums: SecondaryMap::new(),
            objects: SecondaryMap::new(),
            kinds: Kinds::new(module, heat),
        };
        for (id, family) in &types.families {
            let referent = layouts.kinds.referent(types, &family.objects);
            layouts.references[id] = Some(Layout::of_scalar(Scalar::Pointer, Some(referent), Some(Niche::REFERENCE)));
        }
        for ty in types.structs.keys().map(Type::Struct).chain(types.enums.keys().map(Type::Enum)) {
            layouts.lay_out(types, ty)?;
        }
        // The objects of a family get neighbouring numbers, which suits a jump table.
        for id in types.families.values().flat_map(|family| family.objects.iter().copied()).chain(types.objects.keys())
        {
            if layouts.objects[id].is_none() {
                let object = ObjectLayout::new(&mut layouts, types, id);
                layouts.objects[id] = Some(object);
            }
        }
        Ok(layouts)
    }

    /// Lays out a type after the types that it holds.
    fn lay_out(&mut self, types: &Types, ty: Type) -> Result<(), Error> {
        match ty {
            Type::Struct(id) if self.structs[id].is_none() => {
                let (mut whole, mut fields) = (Layout::EMPTY, Vec::new());
                for field in &types.structs[id].fields {
                    self.lay_out(types, field.ty)?;
                    fields.push(whole.append(self.of(field.ty)));
                    if whole.leaves.len() > MOST_LEAVES {
                        return Err(Error::Unsupported(format!("a value of more than {MOST_LEAVES} stored parts")));
                    }
                }
                // An address among other fields may well be null.
                whole.niche = whole.niche.filter(|niche| niche.capacity > 1 || whole.leaves.len() == 1);
                self.structs[id] = Some(StructLayout { whole, fields });
            }
            Type::Enum(id) if self.enums[id].is_none() => {
                let payloads: Vec<Type> = types.enums[id].cases.iter().map(|&(_, payload)| payload).collect();
                payloads.iter().try_for_each(|&payload| self.lay_out(types, payload))?;
                let layout = EnumLayout::new(self, types, &payloads);
                self.enums[id] = Some(layout);
            }
            _ => {}
        }
        Ok(())
    }

    pub fn of(&self, ty: Type) -> &Layout {
        match ty {
            Type::Unit => &self.empty,
            Type::Bool => &self.bool,
            Type::Int(int) => &self.integers[(int.bits / 8).ilog2() as usize],
            Type::Float32 => &self.float32,
            Type::Float64 => &self.float64,
            Type::Address => &self.address,
            Type::Ref(id) => known(&self.references[id]),
            Type::Struct(id) => &known(&self.structs[id]).whole,
            Type::Enum(id) => &self.of_enum(id).whole,
        }
    }

    pub fn field(&self, id: StructId, field: u32) -> FieldLayout {
        known(&self.structs[id]).fields[field as usize]
    }

    pub fn of_enum(&self, id: EnumId) -> &EnumLayout {
        known(&self.enums[id])
    }

    pub fn object(&self, id: ObjectId) -> &ObjectLayout {
        known(&self.objects[id])
    }
}

fn known<T>(layout: &Option<T>) -> &T {
    layout.as_ref().expect("a type is laid out before those that hold it")
}
