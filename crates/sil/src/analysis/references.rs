//! The counted references that a function handles, whatever values they are wrapped in.
//!
//! Counting goes by *leaves*: the references, and the enums that may hold one, that a value has among its struct
//! fields. Building a struct, taking it apart, a cast, and wrapping a single leaf in an enum case all pass on the same
//! [`Reference`], so none of them needs any counting.

use std::ops::Range;

use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};

use super::Cfg;
use crate::{Conversion, EnumId, Function, Op, StructId, Type, Types, Value};

/// How many leaves each type has.
#[derive(Clone, Debug)]
pub struct Shapes {
    /// For each field, the number of leaves before it; then the total.
    offsets: SecondaryMap<StructId, Vec<u32>>,
    counted_enums: SecondaryMap<EnumId, bool>,
}

impl Shapes {
    pub fn new(types: &Types) -> Self {
        let mut shapes = Self { offsets: SecondaryMap::new(), counted_enums: SecondaryMap::new() };
        types.enums.keys().for_each(|id| shapes.counted_enums[id] = !types.is_trivial(Type::Enum(id)));
        types.structs.keys().for_each(|id| shapes.measure(types, id));
        shapes
    }

    fn measure(&mut self, types: &Types, id: StructId) {
        if !self.offsets[id].is_empty() {
            return;
        }
        let mut offsets = vec![0];
        for field in &types.structs[id].fields {
            if let Type::Struct(inner) = field.ty {
                self.measure(types, inner);
            }
            offsets.push(offsets[offsets.len() - 1] + self.leaf_count(field.ty));
        }
        self.offsets[id] = offsets;
    }

    pub fn leaf_count(&self, ty: Type) -> u32 {
        match ty {
            Type::Ref(_) => 1,
            Type::Enum(id) => self.counted_enums[id].into(),
            Type::Struct(id) => self.offsets[id].last().copied().unwrap_or(0),
            _ => 0,
        }
    }

    /// Which of a struct's leaves are in a field.
    pub fn field_leaves(&self, id: StructId, field: u32) -> Range<u32> {
        self.offsets[id][field as usize]..self.offsets[id][field as usize + 1]
    }

    /// The field that a leaf is in, and which leaf of that field it is.
    pub fn field_with_leaf(&self, id: StructId, leaf: u32) -> (u32, u32) {
        let field = self.offsets[id].partition_point(|&offset| offset <= leaf) - 1;
        (field as u32, leaf - self.offsets[id][field])
    }
}

/// They are numbered in reverse post-order of their definitions, and the leaves of one value in order.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Reference(u32);
entity_impl!(Reference, "reference");

#[derive(Clone, Debug)]
pub struct References {
    /// The value that each first appears in, and as which leaf.
    origins: PrimaryMap<Reference, (Value, u32)>,
    leaves: Vec<Option<Reference>>,
    spans: SecondaryMap<Value, Range<u32>>,
}

impl References {
    pub fn new(shapes: &Shapes, function: &Function, cfg: &Cfg) -> Self {
        let spans = SecondaryMap::with_capacity(function.value_types.len());
        let mut this = Self { origins: PrimaryMap::new(), leaves: Vec::new(), spans };
        for data in cfg.order().iter().map(|&block| &function.blocks[block]) {
            data.params.iter().for_each(|&param| this.originate(param, shapes.leaf_count(function.ty(param))));
            data.insts.iter().for_each(|inst| this.define(shapes, function, inst.result, &inst.op));
        }
        this
    }

    fn define(&mut self, shapes: &Shapes, function: &Function, value: Value, op: &Op) {
        let count = shapes.leaf_count(function.ty(value));
        if count == 0 {
            return;
        }
        let start = self.leaves.len() as u32;
        self.spans[value] = start..start + count;
        match *op {
            Op::Struct(ref fields) => {
                for span in fields.iter().map(|&field| &self.spans[field]) {
                    self.leaves.extend_from_within(span.start as usize..span.end as usize);
                }
            }
            Op::Field(whole, field) => {
                let Type::Struct(id) = function.ty(whole) else { unreachable!("a field of a struct") };
                let start = self.spans[whole].start + shapes.field_leaves(id, field).start;
                self.spans[value] = start..start + count;
            }
            Op::Case(_, inner) if self.leaves(inner).is_empty() => self.leaves.push(None),
            Op::Const(_) | Op::Zero | Op::StaticObject(_) | Op::StaticBytes(..) | Op::ConstantBuffer(..) => {
                self.leaves.extend((0..count).map(|_| None));
            }
            Op::Case(_, inner) | Op::Payload(inner, _) | Op::CastRef(inner) | Op::Convert(Conversion::Bits, inner)
                if count == 1 && self.leaves(inner).len() == 1 =>
            {
                self.spans[value] = self.spans[inner].clone();
            }
            _ => self.originate(value, count),
        }
    }

    fn originate(&mut self, value: Value, count: u32) {
        if count > 0 {
            let start = self.leaves.len() as u32;
            self.leaves.extend((0..count).map(|leaf| Some(self.origins.push((value, leaf)))));
            self.spans[value] = start..start + count;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.origins.is_empty()
    }

    pub fn len(&self) -> usize {
        self.origins.len()
    }

    /// An entry for each leaf of the value: none for one that is known to be uncounted.
    pub fn leaves(&self, value: Value) -> &[Option<Reference>] {
        &self.leaves[self.spans[value].start as usize..self.spans[value].end as usize]
    }

    pub fn of(&self, value: Value) -> impl Iterator<Item = Reference> {
        self.leaves(value).iter().flatten().copied()
    }

    /// The references that first appear in the value, and that it does not just pass on.
    pub fn defined_by(&self, value: Value) -> impl Iterator<Item = Reference> {
        self.of(value).take_while(move |&reference| self.origins[reference].0 == value)
    }

    /// The value that it first appears in, and as which leaf.
    pub fn origin(&self, reference: Reference) -> (Value, u32) {
        self.origins[reference]
    }
}
