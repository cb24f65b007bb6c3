//! Making objects, reaching into them and counting references to them.

use inkwell::IntPredicate;
use tcc_abi::Buffer;
use tcc_sil::{ObjectId, ObjectKind, Type, Value};

use super::Emitter;
use crate::{
    emit::{aliasing::Origin, runtime::Runtime},
    llvm::{Likelihood, Val},
    plan::{Disposal, Leaf, Referent, Scalar},
};

#[derive(Clone, Copy)]
pub enum Change {
    Retain,
    Release,
}

impl<'ctx> Emitter<'_, 'ctx> {
    /// A reference whose object is about to be used.
    pub(super) fn live_object(&self, reference: Value) -> Val<'ctx> {
        let reference = self.scalar(reference);
        self.unit.check_object(reference, || self.location());
        reference
    }

    /// `vacated` is memory for it, or null.
    pub(super) fn new_object(&self, kind: ObjectId, vacated: Option<Val<'ctx>>, fields: &[Value]) -> Val<'ctx> {
        let builder = self.builder;
        let allocate = || self.unit.allocate(kind, self.location(), self.favours_speed);
        let object = match vacated {
            Some(memory) => builder.choose(
                builder.compare_with(IntPredicate::NE, memory, 0),
                Likelihood::Unknown,
                || memory,
                allocate,
            ),
            None => allocate(),
        };
        for (field, &value) in (0..).zip(fields) {
            self.store_field(object, kind, field, self.function.ty(value), &self.values[value]);
        }
        object
    }

    fn store_field(&self, object: Val<'ctx>, kind: ObjectId, field: u32, ty: Type, pieces: &[Val<'ctx>]) {
        self.store(self.field_address(object, kind, field), self.field_origin(kind, field), ty, pieces);
    }

    pub(super) fn free_vacated(&self, memory: Val<'ctx>, kind: ObjectId) {
        self.builder.when(self.builder.compare_with(IntPredicate::NE, memory, 0), "freed", || {
            // The memory will come back under other alias tags.
            self.builder.barrier();
            self.unit.free(memory, kind);
        });
    }

    pub(super) fn new_buffer(&self, kind: ObjectId, capacity: Val<'ctx>) -> Val<'ctx> {
        let (builder, unit) = (self.builder, self.unit);
        let number = builder.constant(Scalar::INT32, self.layouts.object(kind).kind.into());
        let stride = builder.word(self.layouts.of(self.element_type(kind)).stride().into());
        let buffer = unit
            .call_runtime(Runtime::AllocateBuffer, &[unit.free_lists(), number, capacity, stride, self.location()])[0];
        if unit.is_optimized {
            // The runtime has set both, but LLVM cannot see that.
            self.store_field(buffer, kind, 0, Type::INT, &[builder.word(0)]);
            self.store_field(buffer, kind, 1, Type::INT, &[capacity]);
        }
        buffer
    }

    pub(super) fn element_type(&self, kind: ObjectId) -> Type {
        match self.unit.plan.module.types.objects[kind].kind {
            ObjectKind::Buffer(element) => element,
            _ => unreachable!("verified SIL has a buffer here"),
        }
    }

    pub(super) fn field_address(&self, object: Val<'ctx>, kind: ObjectId, field: u32) -> Val<'ctx> {
        self.builder.offset(object, self.layouts.object(kind).field_offsets[field as usize])
    }

    pub(super) fn element_address(&self, buffer: Val<'ctx>, kind: ObjectId, index: Val<'ctx>) -> Val<'ctx> {
        let first = self.builder.offset(buffer, size_of::<Buffer>() as u32);
        self.builder.index(first, self.layouts.of(self.element_type(kind)).stride(), index)
    }

    pub(super) fn is_unique(&self, address: Value) -> Val<'ctx> {
        let unknown = Leaf { offset: 0, scalar: Scalar::Pointer, referent: Some(Referent::UNKNOWN) };
        let typed = self.typed_origin(address).or_else(|| Some((Origin::Unknown, *self.loaded_types.get(&address)?)));
        let (origin, leaf) = match typed.map(|(origin, ty)| (origin, &self.layouts.of(ty).leaves[..])) {
            Some((origin, &[leaf])) if leaf.referent.is_some() => (origin, leaf),
            _ => (Origin::Unknown, unknown),
        };
        let reference = self.load_leaf(self.scalar(address), origin, leaf);
        self.unit.check_object(reference, || self.location());
        let is_counted = self.unit.is_counted(reference, leaf.referent.unwrap_or(Referent::UNKNOWN));
        let no = self.builder.constant(Scalar::Bool, 0);
        self.builder.choose(is_counted, Likelihood::Likely, || self.unit.has_one_reference(reference), || no)
    }

    pub(super) fn count(&self, change: Change, value: Value) {
        let (unit, layout) = (self.unit, self.layout(value));
        let (one, each) = match change {
            Change::Retain => (Runtime::Retain, Runtime::RetainEach),
            Change::Release => (Runtime::Release, Runtime::ReleaseEach),
        };
        if layout.is_large() {
            let count = layout.reference_offsets().count() as u64;
            if count > 0 {
                let offsets = unit.reference_offsets(self.function.ty(value));
                unit.call_runtime(each, &[self.scalar(value), offsets, self.builder.word(count)]);
            }
            return;
        }
        for (leaf, &reference) in layout.leaves.iter().zip(&self.values[value]) {
            let Some(referent) = leaf.referent else { continue };
            // A constant is an uncounted word or an immortal object.
            if referent.disposal == Disposal::Never || reference.into_pointer_value().is_const() {
                continue;
            }
            unit.check_object(reference, || self.location());
            match change {
                _ if !self.favours_speed => drop(unit.call_runtime(one, &[reference])),
                Change::Retain => unit.retain(reference, referent),
                Change::Release => unit.release(reference, referent),
            }
        }
    }
}
