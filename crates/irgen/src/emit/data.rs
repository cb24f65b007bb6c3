//! The variables and constants of a module.

use std::mem::offset_of;

use cranelift_entity::EntityRef;
use inkwell::{
    GlobalVisibility,
    module::Linkage,
    types::BasicTypeEnum,
    values::{GlobalValue, UnnamedAddress},
};
use tcc_abi::{Buffer, Header, IMMORTAL, MAX_SMALL_SIZE, SIZE_STEP};
use tcc_diagnostics::{FileId, Span, Symbol};
use tcc_sil::{GlobalId, ObjectId, Type};

use super::{Unit, cached};
use crate::{
    llvm::Val,
    plan::{Home, Scalar, symbol},
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Datum {
    Variable(GlobalId),
    StaticObject(ObjectId),
    StaticBytes(ObjectId, Symbol),
    Message(Symbol),
    Location(FileId, u32),
    ReferenceOffsets(Type),
    FreeLists,
    ArgumentArea,
    Kinds,
}

const WORD: u32 = 8;

fn address(global: GlobalValue) -> Val {
    global.as_pointer_value().into()
}

impl<'ctx> Unit<'_, 'ctx> {
    /// Other units count on these, whether or not this one's code came to use them.
    pub(super) fn emit_shared_variables(&self) {
        for (id, home) in self.plan.units.global_homes.iter() {
            if home.is_some_and(|home| home.is_shared && home.unit == self.id) {
                self.variable(id);
            }
        }
        if self.plan.signatures.argument_area_size > 0 {
            self.argument_area();
        }
    }

    pub(super) fn variable(&self, id: GlobalId) -> Val<'ctx> {
        cached(&self.data, Datum::Variable(id), || {
            let home = self.plan.units.global_homes[id].expect("a variable that is used has a home");
            let layout = self.plan.layouts.of(self.plan.module.globals[id].ty);
            // LLVM can do more with a variable that has the type of its accesses.
            let ty = match layout.leaves[..] {
                [leaf] if leaf.scalar != Scalar::Bool => self.builder.ty(leaf.scalar),
                _ => self.byte_array(layout.stride()),
            };
            self.zeroed(&self.plan.global_symbol(id), ty, home)
        })
    }

    /// Where guaranteed tail calls put the arguments that do not fit in registers.
    pub(super) fn argument_area(&self) -> Val<'ctx> {
        cached(&self.data, Datum::ArgumentArea, || {
            self.zeroed("tcc.arguments", self.byte_array(self.plan.signatures.argument_area_size), self.first_unit())
        })
    }

    pub(super) fn free_lists(&self) -> Val<'ctx> {
        cached(&self.data, Datum::FreeLists, || {
            let lists = self.add("tcc_free_lists", self.byte_array((MAX_SMALL_SIZE / SIZE_STEP + 1) as u32 * WORD));
            lists.set_visibility(GlobalVisibility::Hidden);
            address(lists)
        })
    }

    pub(super) fn static_object(&self, kind: ObjectId) -> Val<'ctx> {
        cached(&self.data, Datum::StaticObject(kind), || {
            let name = symbol(&format!("static.{}.{}", self.plan.module.types.objects[kind].name, kind.index()));
            let size = self.plan.layouts.object(kind).size as usize;
            let object = self.define(&name, self.builder.record(size, &self.immortal_header(kind)));
            // Its address is its identity, so the linker must keep just one.
            if self.first_unit().is_shared {
                object.set_linkage(Linkage::LinkOnceODR);
                object.set_visibility(GlobalVisibility::Hidden);
            }
            address(object)
        })
    }

    pub(super) fn static_bytes(&self, kind: ObjectId, text: Symbol) -> Val<'ctx> {
        cached(&self.data, Datum::StaticBytes(kind, text), || {
            self.static_buffer("string", kind, text.len(), self.with_terminator(&text))
        })
    }

    /// `scalars` has the bits of each leaf of each element.
    pub(super) fn constant_buffer(&self, kind: ObjectId, element: Type, scalars: &[u64]) -> Val<'ctx> {
        let element = self.plan.layouts.of(element);
        let stride = element.stride() as usize;
        let elements = scalars.chunks(element.leaves.len().max(1));
        let count = elements.len();
        let mut bytes = vec![0; count * stride];
        for (bytes, scalars) in bytes.chunks_mut(stride).zip(elements) {
            for (leaf, bits) in element.leaves.iter().zip(scalars) {
                let size = leaf.scalar.size() as usize;
                bytes[leaf.offset as usize..][..size].copy_from_slice(&bits.to_le_bytes()[..size]);
            }
        }
        self.static_buffer("array", kind, count, self.builder.bytes(&bytes))
    }

    fn static_buffer(&self, name: &str, kind: ObjectId, length: usize, elements: Val<'ctx>) -> Val<'ctx> {
        let builder = &self.builder;
        let ([count, kind], length) = (self.immortal_header(kind), builder.word(length as u64));
        let fields = [count, kind, (offset_of!(Buffer, count), length), (offset_of!(Buffer, capacity), length)];
        address(self.define(name, builder.sequence(&[builder.record(size_of::<Buffer>(), &fields), elements])))
    }

    fn immortal_header(&self, kind: ObjectId) -> [(usize, Val<'ctx>); 2] {
        let fields =
            [(offset_of!(Header, count), IMMORTAL), (offset_of!(Header, kind), self.plan.layouts.object(kind).kind)];
        fields.map(|(offset, value)| (offset, self.builder.constant(Scalar::INT32, value.into())))
    }

    pub(super) fn message(&self, text: Symbol) -> Val<'ctx> {
        cached(&self.data, Datum::Message(text), || self.c_string("message", &text))
    }

    /// `FILE:LINE`, as a C string.
    pub(super) fn location(&self, span: Span) -> Val<'ctx> {
        let place = self.plan.sources.location(span);
        cached(&self.data, Datum::Location(span.file, place.line), || {
            self.c_string(&format!("line.{}", place.line), &format!("{}:{}", place.file, place.line))
        })
    }

    pub(super) fn reference_offsets(&self, ty: Type) -> Val<'ctx> {
        cached(&self.data, Datum::ReferenceOffsets(ty), || self.offsets(self.plan.layouts.of(ty).reference_offsets()))
    }

    pub(super) fn offsets(&self, offsets: impl Iterator<Item = u32>) -> Val<'ctx> {
        let int32 = self.builder.context.i32_type();
        let offsets: Vec<_> = offsets.map(|offset| int32.const_int(offset.into(), false)).collect();
        self.constant("offsets", int32.const_array(&offsets).into(), Scalar::INT32.size())
    }

    pub(super) fn c_string(&self, name: &str, text: &str) -> Val<'ctx> {
        self.constant(name, self.with_terminator(text), 1)
    }

    pub(super) fn constant(&self, name: &str, value: Val<'ctx>, alignment: u32) -> Val<'ctx> {
        let global = self.define(name, value);
        global.set_constant(true);
        global.set_unnamed_address(UnnamedAddress::Global);
        global.set_alignment(alignment);
        address(global)
    }

    /// A writable global that only this unit sees.
    pub(super) fn define(&self, name: &str, value: Val<'ctx>) -> GlobalValue<'ctx> {
        // A dot keeps the name apart from those of C functions.
        let global = self.add(&format!(".{name}"), value.get_type());
        global.set_initializer(&value);
        global.set_linkage(Linkage::Private);
        global
    }

    fn zeroed(&self, name: &str, ty: BasicTypeEnum<'ctx>, home: Home) -> Val<'ctx> {
        let global = self.add(name, ty);
        self.set_home(global, home);
        if home.unit == self.id {
            global.set_initializer(&ty.const_zero());
        }
        address(global)
    }

    pub(super) fn add(&self, name: &str, ty: BasicTypeEnum<'ctx>) -> GlobalValue<'ctx> {
        let global = self.module.add_global(ty, None, name);
        global.set_alignment(WORD);
        global
    }

    fn with_terminator(&self, text: &str) -> Val<'ctx> {
        self.builder.context.const_string(text.as_bytes(), true).into()
    }

    pub(super) fn byte_array(&self, size: u32) -> BasicTypeEnum<'ctx> {
        self.builder.context.i8_type().array_type(size).into()
    }
}
