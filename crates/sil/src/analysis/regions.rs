//! The coarse classes of memory and of contents that function summaries speak of.

use std::ops::BitOrAssign;

use cranelift_entity::{EntityRef, SecondaryMap};

use super::Root;
use crate::{GlobalId, Module, ObjectId, ObjectKind, StructId, Type, Types};

/// A global; one field of every object of a class; or the elements of every buffer of a kind. No two overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Region {
    Global(GlobalId),
    Field(ObjectId, u32),
    Elements(ObjectId),
}

impl Root {
    pub fn region(self) -> Option<Region> {
        match self {
            Self::Global(global) => Some(Region::Global(global)),
            Self::Field { kind, field, .. } => Some(Region::Field(kind, field)),
            Self::Element { kind, .. } => Some(Region::Elements(kind)),
            Self::Slot(_) | Self::Param(_) | Self::Unknown(_) => None,
        }
    }
}

/// What an access touches, as a small Bloom filter: one bit for all plain data, which pointers may reinterpret, and
/// one for each type of reference or of enum that holds one, which they may not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Contents(u128);

impl Contents {
    pub const NONE: Self = Self(0);
    pub const ANY: Self = Self(u128::MAX);
    const PLAIN: Self = Self(1);

    fn counted(index: usize) -> Self {
        Self(2 << (index % 127))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn only_if(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }

    /// What an access can touch in memory that holds `held`. Plain data may stand in for the bytes of anything.
    pub fn within(self, held: Self) -> Self {
        Self(self.0 & (held.0 | Self::PLAIN.0))
    }

    pub fn counted_only(self) -> Self {
        Self(self.0 & !Self::PLAIN.0)
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOrAssign for Contents {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct RegionFacts {
    pub contents: Contents,
    pub is_constant: bool,
    /// A captured variable, which several closures may reach, some by its address.
    pub is_captured: bool,
}

/// Numbers the regions of a module.
#[derive(Clone, Debug)]
pub(super) struct Regions {
    /// Where the regions of each kind of object start: its elements, and then its fields.
    starts: SecondaryMap<ObjectId, usize>,
    facts: Vec<RegionFacts>,
    structs: Vec<Option<Contents>>,
    enums: Vec<Contents>,
}

impl Regions {
    pub fn new(module: &Module) -> Self {
        let types = &module.types;
        let enums = types.enums.keys().map(|id| match types.is_trivial(Type::Enum(id)) {
            true => Contents::PLAIN,
            false => Contents::counted(types.families.len() + id.index()),
        });
        let structs = vec![None; types.structs.len()];
        let mut regions = Self { starts: SecondaryMap::new(), facts: Vec::new(), structs, enums: enums.collect() };
        types.structs.keys().for_each(|id| regions.measure(types, id));

        for global in module.globals.values() {
            regions.add(Some(global.ty), global.is_constant, false);
        }
        for (id, object) in &types.objects {
            regions.starts[id] = regions.facts.len();
            regions.add(if let ObjectKind::Buffer(element) = object.kind { Some(element) } else { None }, false, false);
            for field in &object.fields {
                regions.add(Some(field.ty), field.is_constant, object.kind == ObjectKind::Variable);
            }
        }
        regions
    }

    fn add(&mut self, ty: Option<Type>, is_constant: bool, is_captured: bool) {
        self.facts.push(RegionFacts { contents: self.contents(ty), is_constant, is_captured });
    }

    fn measure(&mut self, types: &Types, id: StructId) {
        if self.structs[id.index()].is_some() {
            return;
        }
        let mut contents = Contents::NONE;
        for field in &types.structs[id].fields {
            if let Type::Struct(inner) = field.ty {
                self.measure(types, inner);
            }
            contents |= self.contents(Some(field.ty));
        }
        self.structs[id.index()] = Some(contents);
    }

    /// An unknown type, or one newer than this table, could be anything.
    pub fn contents(&self, ty: Option<Type>) -> Contents {
        match ty {
            None => Contents::ANY,
            Some(Type::Unit) => Contents::NONE,
            Some(Type::Ref(family)) => Contents::counted(family.index()),
            Some(Type::Struct(id)) => self.structs.get(id.index()).copied().flatten().unwrap_or(Contents::ANY),
            Some(Type::Enum(id)) => self.enums.get(id.index()).copied().unwrap_or(Contents::ANY),
            Some(_) => Contents::PLAIN,
        }
    }

    pub fn index(&self, region: Region) -> usize {
        match region {
            Region::Global(global) => global.index(),
            Region::Elements(kind) => self.starts[kind],
            Region::Field(kind, field) => self.starts[kind] + 1 + field as usize,
        }
    }

    pub fn facts(&self, region: Region) -> RegionFacts {
        self.facts[self.index(region)]
    }
}
