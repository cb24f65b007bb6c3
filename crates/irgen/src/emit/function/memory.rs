//! Loads, stores and stack variables.

use smallvec::smallvec;
use tcc_abi::MAX_CAPACITY;
use tcc_sil::{ObjectId, ObjectKind, Op, Region, Root, Type, Value};

use super::Emitter;
use crate::{
    emit::{
        aliasing::{Origin, Storage},
        runtime::Runtime,
    },
    llvm::{Scalars, Val},
    plan::{Leaf, Scalar},
};

impl<'ctx> Emitter<'_, 'ctx> {
    /// Where an access of a type through an address goes.
    pub(super) fn origin(&self, address: Value, accessed: Type) -> Origin {
        match self.typed_origin(address) {
            Some((origin, ty)) if ty == accessed => origin,
            _ => Origin::Unknown,
        }
    }

    /// Where an address points, and the type that is there.
    pub(super) fn typed_origin(&self, address: Value) -> Option<(Origin, Type)> {
        let module = self.unit.plan.module;
        let place = Some(self.places.as_ref()?.of(address)).filter(|place| place.is_exact)?;
        let (storage, mut ty) = match place.root {
            Root::Slot(slot) => (Storage::Stack, self.places.as_ref()?.of(slot).ty?),
            Root::Global(global) => (Storage::Region(Region::Global(global)), module.globals[global].ty),
            Root::Field { kind, field, .. } => match self.field_origin(kind, field) {
                Origin::Within(storage, _) => (storage, module.types.objects[kind].fields[field as usize].ty),
                origin => return Some((origin, place.ty?)),
            },
            Root::Element { kind, .. } => (Storage::Region(Region::Elements(kind)), self.element_type(kind)),
            Root::Param(_) | Root::Unknown(_) => return None,
        };
        let mut offset = 0;
        for &(id, field) in &place.path {
            if ty != Type::Struct(id) {
                return None;
            }
            offset += self.layouts.field(id, field).offset;
            ty = module.types.structs[id].fields[field as usize].ty;
        }
        Some((Origin::Within(storage, offset), ty))
    }

    pub(super) fn field_origin(&self, kind: ObjectId, field: u32) -> Origin {
        let types = &self.unit.plan.module.types;
        match types.objects[kind].kind {
            ObjectKind::Buffer(_) => Origin::BufferField(kind, field),
            _ => Origin::Within(Storage::Region(Region::Field(types.declaring_object(kind, field), field)), 0),
        }
    }

    pub(super) fn load_leaf(&self, base: Val<'ctx>, origin: Origin, leaf: Leaf) -> Val<'ctx> {
        let tag = origin.class_of(leaf).and_then(|class| self.unit.tag(class));
        let value = self.builder.load(leaf.scalar, self.builder.offset(base, leaf.offset), tag);
        if let Origin::BufferField(..) = origin {
            self.builder.promise_range(value, 0, MAX_CAPACITY as u64);
        }
        value
    }

    pub(super) fn store_leaf(&self, base: Val<'ctx>, origin: Origin, leaf: Leaf, value: Val<'ctx>) {
        let tag = origin.class_of(leaf).and_then(|class| self.unit.tag(class));
        self.builder.store(self.builder.offset(base, leaf.offset), value, tag);
    }

    pub(super) fn load(&self, address: Val<'ctx>, origin: Origin, ty: Type) -> Scalars<'ctx> {
        let layout = self.layouts.of(ty);
        if layout.is_large() {
            return smallvec![self.copy_to_frame(address, layout.size)];
        }
        layout.leaves.iter().map(|&leaf| self.load_leaf(address, origin, leaf)).collect()
    }

    pub(super) fn copy_to_frame(&self, address: Val<'ctx>, size: u32) -> Val<'ctx> {
        let copy = self.builder.stack_memory(size);
        self.builder.copy(copy, address, size.into());
        copy
    }

    /// A load from the frame's copy of a value, which will not change while the result is in use.
    pub(super) fn view(&self, address: Val<'ctx>, ty: Type) -> Scalars<'ctx> {
        if self.layouts.of(ty).is_large() { smallvec![address] } else { self.load(address, Origin::Private, ty) }
    }

    pub(super) fn store(&self, address: Val<'ctx>, origin: Origin, ty: Type, pieces: &[Val<'ctx>]) {
        let layout = self.layouts.of(ty);
        if layout.is_large() {
            return self.builder.copy(address, pieces[0], layout.size.into());
        }
        layout.leaves.iter().zip(pieces).for_each(|(&leaf, &piece)| self.store_leaf(address, origin, leaf, piece));
    }

    /// Whether an instruction overwrites all of the value at an address, so that it need not be emptied first.
    pub(super) fn is_filled_by(&self, op: Option<&Op>, filled: Value, ty: Type) -> bool {
        matches!(op, Some(&Op::Init { address, value }) if address == filled && self.function.ty(value) == ty)
    }

    pub(super) fn take(&self, address: Value, ty: Type, will_be_filled: bool) -> Scalars<'ctx> {
        let (origin, address) = (self.origin(address, ty), self.scalar(address));
        let pieces = self.load(address, origin, ty);
        if !will_be_filled {
            for &leaf in self.layouts.of(ty).leaves.iter().filter(|leaf| leaf.referent.is_some()) {
                self.store_leaf(address, origin, leaf, self.builder.null());
            }
        }
        pieces
    }

    pub(super) fn slot(&self, ty: Type, will_be_filled: bool) -> Val<'ctx> {
        let layout = self.layouts.of(ty);
        let slot = self.builder.stack_memory(layout.size);
        match (will_be_filled, layout.is_large()) {
            (true, _) => {}
            (false, true) => self.builder.clear(slot, layout.size),
            (false, false) => self.store(slot, Origin::Within(Storage::Stack, 0), ty, &self.zero(ty)),
        }
        slot
    }

    /// Tells the runtime of an exclusive access.
    pub(super) fn track_access(&self, event: Runtime, address: Value) {
        if !self.unit.plan.options.omit_checks {
            let args = [self.builder.reinterpret(self.scalar(address), Scalar::INT64), self.location()];
            self.unit.call_runtime(event, &args[..event.entry().params.len()]);
        }
    }
}
