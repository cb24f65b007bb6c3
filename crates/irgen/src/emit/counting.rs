//! Inline allocation and reference counting, and the generated functions that free objects.

use std::mem::offset_of;

use inkwell::{
    IntPredicate,
    values::{InstructionOpcode as Opcode, LLVMTailCallKind},
};
use tcc_abi::{DESTROY_DEPTH, FIRST_COUNTED_WORD, Header, Kind, MAX_SMALL_SIZE, ONE_REFERENCE, SIZE_STEP};
use tcc_sil::ObjectId;

use super::{Unit, aliasing::Class, runtime::Runtime};
use crate::{
    llvm::{Callee, Likelihood, Val},
    plan::{Disposal, Leaf, Referent, Scalar},
};

impl<'ctx> Unit<'_, 'ctx> {
    pub(super) fn is_counted(&self, reference: Val<'ctx>, referent: Referent) -> Val<'ctx> {
        match referent.may_be_number {
            true => self.builder.compare_with(IntPredicate::SGE, reference, FIRST_COUNTED_WORD as u64),
            false => self.builder.compare_with(IntPredicate::NE, reference, 0),
        }
    }

    pub(super) fn kind_of(&self, object: Val<'ctx>) -> Val<'ctx> {
        let address = self.builder.offset(object, offset_of!(Header, kind) as u32);
        self.builder.load(Scalar::INT32, address, self.tag(Class::Kind))
    }

    fn count_of(&self, object: Val<'ctx>) -> Val<'ctx> {
        const { assert!(offset_of!(Header, count) == 0) };
        let count = self.builder.load(Scalar::INT32, object, self.tag(Class::Count));
        if self.is_optimized {
            // It is not zero, so LLVM can cancel a retain against a release.
            self.builder.promise_range(count, 1, 0);
        }
        count
    }

    pub(super) fn has_one_reference(&self, object: Val<'ctx>) -> Val<'ctx> {
        self.builder.compare_with(IntPredicate::EQ, self.count_of(object), ONE_REFERENCE.into())
    }

    /// Gives the new count.
    fn change_count(&self, object: Val<'ctx>, opcode: Opcode) -> Val<'ctx> {
        let count = self.builder.binary_with(opcode, self.count_of(object), ONE_REFERENCE.into());
        self.builder.store(object, count, self.tag(Class::Count));
        count
    }

    pub(super) fn retain(&self, reference: Val<'ctx>, referent: Referent) {
        self.builder.when(self.is_counted(reference, referent), "retained", || {
            self.change_count(reference, Opcode::Add);
        });
    }

    pub(super) fn release(&self, reference: Val<'ctx>, referent: Referent) {
        self.release_at_depth(reference, referent, self.builder.constant(Scalar::INT32, DESTROY_DEPTH.into()));
    }

    fn release_at_depth(&self, reference: Val<'ctx>, referent: Referent, depth: Val<'ctx>) {
        let done = self.builder.next_block("released");
        let destroyer = self.give_up(reference, referent, done);
        self.builder.call(destroyer, &[reference, depth]);
        self.builder.jump(done);
        self.builder.enter(done);
    }

    /// Leaves for `done` unless the reference was its object's last, and gives the function that will free it.
    fn give_up(
        &self,
        reference: Val<'ctx>,
        referent: Referent,
        done: inkwell::basic_block::BasicBlock<'ctx>,
    ) -> Callee<'ctx> {
        let builder = &self.builder;
        builder.guard(self.is_counted(reference, referent), done);
        builder.guard(builder.compare_with(IntPredicate::EQ, self.change_count(reference, Opcode::Sub), 0), done);
        match referent.disposal {
            Disposal::Direct(kind) => self.destroyer(kind),
            Disposal::Table => {
                let index = builder.reinterpret(self.kind_of(reference), Scalar::INT64);
                let entry = builder.index(self.kinds(), size_of::<Kind>() as u32, index);
                let address =
                    builder.load(Scalar::Pointer, builder.offset(entry, offset_of!(Kind, destroy) as u32), None);
                Callee { address, ..self.runtime(Runtime::Destroy) }
            }
            Disposal::Never | Disposal::Runtime => self.runtime(Runtime::Destroy),
        }
    }

    /// Traps if the program checks its memory and the object has been freed.
    pub(super) fn check_object(&self, reference: Val<'ctx>, location: impl FnOnce() -> Val<'ctx>) {
        if self.plan.options.check_memory {
            self.call_runtime(Runtime::CheckObject, &[reference, location()]);
        }
    }

    fn free_list(&self, size: u32) -> Option<Val<'ctx>> {
        let offset = size / SIZE_STEP as u32 * Scalar::Pointer.size();
        (size as usize <= MAX_SMALL_SIZE).then(|| self.builder.offset(self.free_lists(), offset))
    }

    /// A new object with one reference, and garbage in its fields.
    pub(super) fn allocate(&self, kind: ObjectId, location: Val<'ctx>, is_inline: bool) -> Val<'ctx> {
        let (builder, layout) = (&self.builder, self.plan.layouts.object(kind));
        let by_call = || {
            self.call_runtime(Runtime::Allocate, &[self.free_lists(), builder.word(layout.size.into()), location])[0]
        };
        let object = match self.free_list(layout.size).filter(|_| is_inline) {
            Some(list) => {
                let first = builder.load(Scalar::Pointer, list, self.tag(Class::FreeLists));
                let pop = || {
                    let next = builder.load(Scalar::Pointer, first, self.tag(Class::Header));
                    builder.store(list, next, self.tag(Class::FreeLists));
                    first
                };
                builder.choose(builder.compare_with(IntPredicate::NE, first, 0), Likelihood::Likely, pop, by_call)
            }
            None => by_call(),
        };
        self.write_header(object, kind);
        if self.plan.module.types.objects[kind].is_weakly_referenced {
            builder.store(builder.offset(object, layout.size - Scalar::INT64.size()), builder.word(0), None);
        }
        object
    }

    fn write_header(&self, object: Val<'ctx>, kind: ObjectId) {
        let kind = u64::from(self.plan.layouts.object(kind).kind) << (8 * offset_of!(Header, kind));
        self.builder.store(object, self.builder.word(kind | u64::from(ONE_REFERENCE)), self.tag(Class::Header));
    }

    /// Gives back an object's memory, and does nothing about its fields.
    pub(super) fn free(&self, object: Val<'ctx>, kind: ObjectId) {
        let (builder, size) = (&self.builder, self.plan.layouts.object(kind).size);
        match self.free_list(size).filter(|_| !self.plan.options.check_memory) {
            Some(list) => {
                let first = builder.load(Scalar::Pointer, list, self.tag(Class::FreeLists));
                builder.store(object, first, self.tag(Class::Header));
                builder.store(list, object, self.tag(Class::FreeLists));
            }
            None => drop(self.call_runtime(Runtime::Free, &[object, builder.word(size.into())])),
        }
    }

    pub(super) fn emit_destroyers(&self) {
        for kind in self.plan.module.types.objects.keys().filter(|&kind| self.plan.layouts.kinds.has_destroyer(kind)) {
            self.emit_destroyer(kind);
        }
    }

    /// The last reference is followed by a jump, so a list takes no stack. The others are followed by calls, until the
    /// allowed depth runs out and the runtime, which needs no stack at all, takes over.
    fn emit_destroyer(&self, kind: ObjectId) {
        let builder = &self.builder;
        let function = self.define_destroyer(kind);
        builder.enter(builder.context.append_basic_block(function, "entry"));
        builder.inner.unset_current_debug_location();
        let [object, depth] = [0, 1].map(|index| function.get_nth_param(index).expect("it has two parameters"));
        let jump = |callee, object| {
            let call = builder.call(callee, &[object, depth]);
            call.set_tail_call_kind(LLVMTailCallKind::LLVMTailCallKindMustTail);
            builder.forward(call);
        };
        let load = |offset| {
            let reference = builder.load(Scalar::Pointer, builder.offset(object, offset), self.tag(Class::References));
            self.check_object(reference, || builder.null());
            reference
        };
        let counted = |leaf: &Leaf| Some((leaf.offset, leaf.referent.filter(|it| it.disposal != Disposal::Never)?));
        let mut references: Vec<_> = self.plan.layouts.object(kind).references.iter().filter_map(counted).collect();
        let last = references.pop();

        if !references.is_empty() {
            let too_deep = builder.side_block("too_deep", || jump(self.runtime(Runtime::Destroy), object));
            builder.guard(builder.compare_with(IntPredicate::NE, depth, 0), too_deep);
            let deeper = builder.binary_with(Opcode::Sub, depth, 1);
            for (offset, referent) in references {
                self.release_at_depth(load(offset), referent, deeper);
            }
        }
        let last = last.map(|(offset, referent)| (load(offset), referent));
        self.free(object, kind);
        if let Some((reference, referent)) = last {
            let done = builder.next_block("done");
            jump(self.give_up(reference, referent, done), reference);
            builder.enter(done);
        }
        builder.give_back(&[]);
    }
}
