//! The kinds of heap object, and which of them each reference may point at.
//!
//! A class's family holds every subclass that is allocated. An existential's holds only what is converted to it:
//! objects are admitted one by one, or flow in from another family.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use tcc_sema::{LocalId, Ty, TyKind};
use tcc_sil::{FamilyDef, FamilyId, FieldDef, ObjectDef, ObjectId, ObjectKind, Type};

use crate::{
    closures::ClosureCode,
    context::{Cause, Context, nominal_of},
    types::{parts_of, positional_fields},
};

/// The field that tells a class's `deinit` not to run.
const ABANDONED: &str = "$isAbandoned";

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum ObjectKey {
    /// Of exactly this class.
    Instance(Ty),
    /// A value of this type in an existential.
    Cell(Ty),
    /// The value of this metatype.
    Metatype(Ty),
    /// The payload of an enum's indirect case.
    Case(Ty, u32),
    /// Storage for elements of this type.
    Buffer(Ty),
    /// A captured variable, and what its memory holds.
    Variable(LocalId, Type),
    Closure(Rc<ClosureCode>),
}

/// A function type as far as calling it goes: each parameter's type and whether it is `inout`, and the result.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct FunctionSignature {
    pub params: Vec<(Type, bool)>,
    pub result: Type,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum FamilyKey {
    Exact(ObjectKey),
    /// An existential, a class with subclasses, or the metatype of either.
    Dynamic(Ty),
    Functions(FunctionSignature),
}

struct Family {
    key: FamilyKey,
    members: IndexSet<ObjectId, FxBuildHasher>,
    flows_to: IndexSet<FamilyId, FxBuildHasher>,
    is_weakly_referenced: bool,
    has_observed_count: bool,
}

struct Object {
    key: ObjectKey,
    /// How many dispatcher arms in a row each made a deeper type, to arrive at this one.
    generation: u32,
    cause: Cause,
}

#[derive(Default)]
pub(crate) struct Objects {
    object_ids: FxHashMap<ObjectKey, ObjectId>,
    family_ids: FxHashMap<FamilyKey, FamilyId>,
    objects: Vec<Object>,
    families: Vec<Family>,
}

impl ObjectKey {
    /// What `type(of:)` gives for an existential that holds the object.
    pub fn dynamic_type(&self) -> Option<Ty> {
        match self {
            Self::Instance(ty) | Self::Cell(ty) | Self::Metatype(ty) => Some(*ty),
            _ => None,
        }
    }
}

impl Objects {
    pub fn key(&self, object: ObjectId) -> &ObjectKey {
        &self.objects[object.as_u32() as usize].key
    }

    pub fn generation(&self, object: ObjectId) -> u32 {
        self.objects[object.as_u32() as usize].generation
    }

    /// Why it was first needed.
    pub fn cause(&self, object: ObjectId) -> Cause {
        self.objects[object.as_u32() as usize].cause
    }

    pub fn family_key(&self, family: FamilyId) -> &FamilyKey {
        &self.families[family.as_u32() as usize].key
    }

    fn family_mut(&mut self, family: FamilyId) -> &mut Family {
        &mut self.families[family.as_u32() as usize]
    }

    pub fn note_weak_reference(&mut self, family: FamilyId) {
        self.family_mut(family).is_weakly_referenced = true;
    }

    pub fn note_observed_count(&mut self, family: FamilyId) {
        self.family_mut(family).has_observed_count = true;
    }
}

pub(crate) fn family_of(ty: Type) -> FamilyId {
    let Type::Ref(family) = ty else { unreachable!("{ty:?} is not a reference") };
    family
}

impl Context<'_> {
    pub fn family(&mut self, key: FamilyKey) -> FamilyId {
        if let Some(&family) = self.objects.family_ids.get(&key) {
            return family;
        }
        let name = self.family_name(&key);
        let family = self.module.types.families.push(FamilyDef { name, objects: Vec::new() });
        self.objects.family_ids.insert(key.clone(), family);
        self.objects.families.push(Family {
            key,
            members: IndexSet::default(),
            flows_to: IndexSet::default(),
            is_weakly_referenced: false,
            has_observed_count: false,
        });
        family
    }

    /// A reference to just this kind of object, which need not be laid out yet.
    pub fn exact_type(&mut self, key: ObjectKey) -> Type {
        Type::Ref(self.family(FamilyKey::Exact(key)))
    }

    pub fn object(&mut self, key: ObjectKey) -> ObjectId {
        if let Some(&object) = self.objects.object_ids.get(&key) {
            return object;
        }
        let def = self.define_object(&key);
        let object = self.module.types.objects.push(def);
        let generation = self.generation_of(&key);
        self.objects.object_ids.insert(key.clone(), object);
        self.objects.objects.push(Object { key: key.clone(), generation, cause: self.cause });
        let exact = self.family(FamilyKey::Exact(key));
        self.admit(object, exact);
        object
    }

    fn generation_of(&self, key: &ObjectKey) -> u32 {
        let (Some(ty), Some(parent)) = (key.dynamic_type(), self.cause.object) else { return 0 };
        let has_grown = self.objects.key(parent).dynamic_type().is_some_and(|parent| ty.depth() > parent.depth());
        (self.objects.generation(parent) + u32::from(has_grown)).min(ty.depth())
    }

    fn define_object(&mut self, key: &ObjectKey) -> ObjectDef {
        let variable = |name: &str, ty| FieldDef { name: name.to_owned(), ty, is_constant: false };
        let mut base = None;
        let (kind, fields) = match *key {
            ObjectKey::Instance(class) => {
                base = self.program.superclass(class).map(|superclass| self.object(ObjectKey::Instance(superclass)));
                let mut fields = base.map_or_else(Vec::new, |base| self.module.types.objects[base].fields.clone());
                fields.extend(self.field_defs(class));
                if self.classes.may_be_abandoned
                    && self.program.deinit(nominal_of(class)).is_some()
                    && base.is_none_or(|base| self.abandoned_field(base).is_none())
                {
                    fields.push(variable(ABANDONED, Type::Bool));
                }
                (ObjectKind::Class, fields)
            }
            ObjectKey::Cell(ty) => {
                let contents = Some(self.lower(ty)).filter(|&ty| !self.is_empty_type(ty));
                (ObjectKind::Cell, positional_fields(contents, true))
            }
            ObjectKey::Metatype(_) => (ObjectKind::Cell, Vec::new()),
            ObjectKey::Case(ty, case) => {
                let parts = parts_of(self.program.payload(ty, case));
                (ObjectKind::Cell, positional_fields(parts.into_iter().map(|part| self.lower(part)), true))
            }
            ObjectKey::Buffer(element) => {
                let header = vec![variable("count", Type::INT), variable("capacity", Type::INT)];
                (ObjectKind::Buffer(self.lower(element)), header)
            }
            ObjectKey::Variable(_, ty) => (ObjectKind::Variable, vec![variable("value", ty)]),
            ObjectKey::Closure(ref code) => (ObjectKind::Closure, self.closure_fields(code)),
        };
        let name = self.object_name(key);
        ObjectDef { name, kind, fields, base, deinit: None, is_weakly_referenced: false, has_observed_count: false }
    }

    fn is_empty_type(&self, ty: Type) -> bool {
        match ty {
            Type::Struct(id) => self.module.types.structs[id].fields.is_empty(),
            _ => ty == Type::Unit,
        }
    }

    pub fn abandoned_field(&self, class: ObjectId) -> Option<u32> {
        self.module.types.objects[class].fields.iter().position(|field| field.name == ABANDONED).map(|at| at as u32)
    }

    /// Where a class's own stored properties start among its object's fields.
    pub fn first_own_field(&self, class: ObjectId) -> u32 {
        let objects = &self.module.types.objects;
        objects[class].base.map_or(0, |base| objects[base].fields.len() as u32)
    }

    /// Records that a reference of the family may point at the object.
    pub fn admit(&mut self, object: ObjectId, family: FamilyId) {
        if !self.objects.family_mut(family).members.insert(object) {
            return;
        }
        self.module.types.families[family].objects.push(object);
        self.dispatchers.family_has_grown(family);
        for target in self.objects.family_mut(family).flows_to.clone() {
            self.admit_if_fits(object, target);
        }
    }

    /// Records that references of one family become references of another.
    pub fn connect(&mut self, source: FamilyId, target: FamilyId) {
        let is_complete = match *self.objects.family_key(target) {
            FamilyKey::Exact(_) => true,
            FamilyKey::Dynamic(ty) => self.is_class(ty),
            FamilyKey::Functions(_) => false,
        };
        if !is_complete && self.objects.family_mut(source).flows_to.insert(target) {
            for object in self.module.types.families[source].objects.clone() {
                self.admit_if_fits(object, target);
            }
        }
    }

    fn admit_if_fits(&mut self, object: ObjectId, family: FamilyId) {
        let fits = match (self.objects.key(object).dynamic_type(), self.objects.family_key(family)) {
            (Some(ty), &FamilyKey::Dynamic(target)) => target.as_existential().is_some() || self.fits(ty, target),
            _ => true,
        };
        if fits {
            self.admit(object, family);
        }
    }

    /// Whether a value whose dynamic type is `ty` is, as it stands, a value of `target`.
    pub fn fits(&mut self, ty: Ty, target: Ty) -> bool {
        match (ty.kind(), target.kind()) {
            _ if ty == target || target == Ty::any() => true,
            (TyKind::Existential(_), TyKind::Existential(bounds)) => {
                bounds.superclass.is_none() && bounds.protocols.iter().all(|&id| self.program.conforms(ty, id))
            }
            (_, TyKind::Existential(bounds)) => self.program.satisfies(ty, bounds),
            (TyKind::Metatype(instance), TyKind::Metatype(wanted)) => self.fits(*instance, *wanted),
            _ => self.inherits(ty, target),
        }
    }

    /// Passes what was asked of each family on to the class instances that it turned out to hold.
    pub fn mark_observed_objects(&mut self) {
        for family in &self.objects.families {
            for &object in &family.members {
                let def = &mut self.module.types.objects[object];
                def.is_weakly_referenced |= family.is_weakly_referenced && def.kind == ObjectKind::Class;
                def.has_observed_count |= family.has_observed_count && def.kind == ObjectKind::Class;
            }
        }
    }
}
