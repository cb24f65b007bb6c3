//! What each address in a function points at.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Cfg;
use crate::{Function, GlobalId, Module, ObjectId, ObjectKind, Op, StructId, Type, Types, Value};

/// The variable, field or element that an address lies in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Root {
    Slot(Value),
    Global(GlobalId),
    /// The kind is the class that declares the field.
    Field {
        object: Value,
        kind: ObjectId,
        field: u32,
    },
    Element {
        buffer: Value,
        kind: ObjectId,
        index: Value,
    },
    /// What the function's parameter with this index points at: mostly an `inout` argument.
    Param(u32),
    /// What this address points at, which came from memory, a call, an aggregate or a merge.
    Unknown(Value),
}

impl Root {
    /// The reference to the object that it is inside.
    pub fn container(self) -> Option<Value> {
        match self {
            Self::Field { object: container, .. } | Self::Element { buffer: container, .. } => Some(container),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub root: Root,
    /// The struct fields that lead from the root to it.
    pub path: SmallVec<[(StructId, u32); 2]>,
    /// What is there, if that is known.
    pub ty: Option<Type>,
    /// False after address arithmetic: it is then somewhere at or beside the root, and the path is empty.
    pub is_exact: bool,
}

impl Place {
    pub fn at(root: Root, ty: Option<Type>) -> Self {
        Self { root, path: SmallVec::new(), ty, is_exact: true }
    }

    #[must_use]
    pub fn field(mut self, types: &Types, id: StructId, field: u32) -> Self {
        if self.is_exact {
            self.path.push((id, field));
        }
        Self { ty: Some(types.structs[id].fields[field as usize].ty), ..self }
    }

    /// Whether it is in a `let`, which is never replaced once it has been set.
    pub fn is_constant(&self, module: &Module) -> bool {
        self.is_exact
            && match self.root {
                Root::Global(global) => module.globals[global].is_constant,
                Root::Field { kind, field, .. } => module.types.objects[kind].fields[field as usize].is_constant,
                _ => false,
            }
    }

    /// Whether `inner` is certainly this place or a part of it.
    pub fn contains(&self, inner: &Self) -> bool {
        self.is_exact && inner.is_exact && self.root == inner.root && inner.path.starts_with(&self.path)
    }
}

#[derive(Clone, Debug)]
pub struct Places(FxHashMap<Value, Place>);

impl Places {
    pub fn new(types: &Types, function: &Function, cfg: &Cfg) -> Self {
        let mut places = Self(FxHashMap::default());
        for (index, &param) in (0..).zip(function.params()) {
            if function.ty(param) == Type::Address {
                places.0.insert(param, Place::at(Root::Param(index), None));
            }
        }
        for inst in cfg.order().iter().flat_map(|&block| &function.blocks[block].insts) {
            let place = match inst.op {
                Op::Slot(ty) => Place::at(Root::Slot(inst.result), Some(ty)),
                // Like a variable that nothing else is given, its text overlaps no other memory.
                Op::Location => Place::at(Root::Slot(inst.result), None),
                Op::GlobalAddress(global) => Place::at(Root::Global(global), None),
                Op::ObjectField { object, kind, field } => {
                    let root = Root::Field { object, kind: types.declaring_object(kind, field), field };
                    Place::at(root, Some(types.objects[kind].fields[field as usize].ty))
                }
                Op::Element { buffer, kind, index } => {
                    let ObjectKind::Buffer(element) = types.objects[kind].kind else { continue };
                    Place::at(Root::Element { buffer, kind, index }, Some(element))
                }
                Op::StructField { base, ty, field } => places.of(base).field(types, ty, field),
                Op::Offset { base, .. } => Place { is_exact: false, ..Place::at(places.root(base), None) },
                _ => continue,
            };
            places.0.insert(inst.result, place);
        }
        places
    }

    pub fn of(&self, address: Value) -> Place {
        self.0.get(&address).cloned().unwrap_or_else(|| Place::at(Root::Unknown(address), None))
    }

    /// The place, as an access of that type sees it.
    pub fn typed(&self, address: Value, ty: Type) -> Place {
        Place { ty: Some(ty), ..self.of(address) }
    }

    pub fn root(&self, address: Value) -> Root {
        self.0.get(&address).map_or(Root::Unknown(address), |place| place.root)
    }
}

impl Op {
    /// Whether it gives an address that later passes must be able to trace, so that no block parameter may carry it.
    pub fn is_place(&self) -> bool {
        use Op::*;
        matches!(self, Slot(_) | GlobalAddress(_) | ObjectField { .. } | Element { .. } | StructField { .. })
    }

    /// The address that it reads or writes directly.
    pub fn accessed_address(&self) -> Option<Value> {
        match *self {
            Self::Load(address) | Self::Take(address) | Self::IsUnique(address) | Self::Destroy(address, _) => {
                Some(address)
            }
            Self::Store { address, .. } | Self::Init { address, .. } => Some(address),
            _ => None,
        }
    }
}

impl crate::Inst {
    /// The type of what it reads or writes directly. `IsUnique` does not say.
    pub fn accessed_type(&self, function: &Function) -> Option<Type> {
        match self.op {
            Op::Load(_) | Op::Take(_) => Some(function.ty(self.result)),
            Op::Store { value, .. } | Op::Init { value, .. } => Some(function.ty(value)),
            Op::Destroy(_, ty) => Some(ty),
            _ => None,
        }
    }
}
