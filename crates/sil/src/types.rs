//! Types, as far as layout and counting need them. Names are for people only.

use cranelift_entity::{PrimaryMap, entity_impl};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct StructId(u32);
entity_impl!(StructId, "struct");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct EnumId(u32);
entity_impl!(EnumId, "enum");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ObjectId(u32);
entity_impl!(ObjectId, "object");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FamilyId(u32);
entity_impl!(FamilyId, "family");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct IntType {
    /// 8, 16, 32 or 64.
    pub bits: u8,
    pub is_signed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Type {
    /// No bits: `()` and `Never`.
    Unit,
    Bool,
    Int(IntType),
    Float32,
    Float64,
    /// An uncounted, untyped pointer. Adding `.none` to it costs nothing, as that is address zero.
    Address,
    /// A counted reference to one of a family's objects. A word that is below 4096 as a signed number is not
    /// counted: zero is empty memory, small numbers are left for enum layouts, and short strings are negative.
    Ref(FamilyId),
    /// A struct or a tuple.
    Struct(StructId),
    Enum(EnumId),
}

impl Type {
    pub const INT: Self = Self::Int(IntType { bits: 64, is_signed: true });
    pub const WORD: Self = Self::Int(IntType { bits: 64, is_signed: false });
}

#[derive(Clone, Debug, PartialEq)]
pub struct FieldDef {
    /// A label, or the position for a field with none.
    pub name: String,
    pub ty: Type,
    /// In an object: stored once, before it is first read, and never replaced.
    pub is_constant: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StructDef {
    pub name: String,
    pub fields: Vec<FieldDef>,
}

/// The cases of an outcome.
pub const SUCCESS: u32 = 0;
pub const FAILURE: u32 = 1;

/// An indirect case has a reference to its cell as the payload. An optional has `none` first.
#[derive(Clone, Debug, PartialEq)]
pub struct EnumDef {
    pub name: String,
    /// The name and payload of each case; `Unit` for none.
    pub cases: Vec<(String, Type)>,
    /// It is what a function that throws returns: its result or its error.
    pub is_outcome: bool,
}

/// What a reference may point at: a class and its subclasses, a protocol's conformers, the closures of one signature,
/// or just one kind of cell. The whole program is known, so the list is complete once silgen has finished.
#[derive(Clone, Debug, PartialEq)]
pub struct FamilyDef {
    pub name: String,
    pub objects: Vec<ObjectId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObjectKind {
    Class,
    /// A variable that an escaping closure captures.
    Variable,
    /// A closure's captures, which never change.
    Closure,
    /// An indirect case's payload, or a value in an existential, which never changes. Also a metatype.
    Cell,
    /// Storage for elements of this type. Its two fields are the count of live elements and the capacity.
    Buffer(Type),
}

#[derive(Clone, Debug, PartialEq)]
pub struct ObjectDef {
    pub name: String,
    pub kind: ObjectKind,
    /// Laid out in order. A subclass starts with its superclass's fields.
    pub fields: Vec<FieldDef>,
    /// The superclass, whose field accesses also reach this object.
    pub base: Option<ObjectId>,
    /// Runs every `deinit` of the class, given the object, before its fields are released.
    pub deinit: Option<crate::FuncId>,
    /// Weak or unowned references to it may exist, and must be cleared before `deinit` runs.
    pub is_weakly_referenced: bool,
    /// User code may ask whether it is uniquely referenced, or take its address as an identity.
    pub has_observed_count: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Types {
    pub structs: PrimaryMap<StructId, StructDef>,
    pub enums: PrimaryMap<EnumId, EnumDef>,
    pub families: PrimaryMap<FamilyId, FamilyDef>,
    pub objects: PrimaryMap<ObjectId, ObjectDef>,
}

impl Types {
    /// The class, among an object's kind and its superclasses, that declares a field.
    pub fn declaring_object(&self, mut kind: ObjectId, field: u32) -> ObjectId {
        while let Some(base) = self.objects[kind].base.filter(|&base| self.objects[base].fields.len() > field as usize)
        {
            kind = base;
        }
        kind
    }

    /// Whether a value of the type has an address in it, other than behind a reference.
    pub fn holds_address(&self, ty: Type) -> bool {
        match ty {
            Type::Struct(id) => self.structs[id].fields.iter().any(|field| self.holds_address(field.ty)),
            Type::Enum(id) => self.enums[id].cases.iter().any(|&(_, payload)| self.holds_address(payload)),
            _ => ty == Type::Address,
        }
    }

    /// Whether a value of the type holds no counted reference.
    pub fn is_trivial(&self, ty: Type) -> bool {
        match ty {
            Type::Ref(_) => false,
            Type::Struct(id) => self.structs[id].fields.iter().all(|field| self.is_trivial(field.ty)),
            Type::Enum(id) => self.enums[id].cases.iter().all(|&(_, payload)| self.is_trivial(payload)),
            _ => true,
        }
    }
}
