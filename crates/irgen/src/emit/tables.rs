//! The tables by which the runtime knows the program.

use std::mem::offset_of;

use tcc_abi::{Kind, PLAIN_BUFFER, Program};
use tcc_sil::{FuncId, ObjectId};

use super::{Unit, cached, data::Datum};
use crate::{
    llvm::Val,
    plan::{Scalar, UnitId},
};

impl<'ctx> Unit<'_, 'ctx> {
    pub(super) fn emit_tables(&self) {
        let (builder, options) = (&self.builder, self.plan.options);
        let roots = if options.check_memory { self.roots() } else { Vec::new() };
        let root_table = match roots[..] {
            [] => builder.null(),
            _ => self.constant("roots", builder.sequence(&roots), Scalar::Pointer.size()),
        };
        let fields = [
            (offset_of!(Program, main), self.entry_point(self.plan.module.main)),
            (offset_of!(Program, kinds), self.kinds()),
            (offset_of!(Program, stack_size), builder.word(options.stack_size.unwrap_or(0))),
            (offset_of!(Program, roots), root_table),
            (offset_of!(Program, root_count), builder.word(roots.len() as u64)),
            (offset_of!(Program, checks_memory), self.flag(options.check_memory)),
        ];
        let value = builder.record(size_of::<Program>(), &fields);
        let program = self.add("tcc_program", value.get_type());
        program.set_initializer(&value);
        program.set_constant(true);
    }

    pub(super) fn kinds(&self) -> Val<'ctx> {
        cached(&self.data, Datum::Kinds, || {
            let value = (self.id == UnitId::FIRST).then(|| self.describe_kinds());
            let size = self.plan.layouts.kinds.count() * size_of::<Kind>() as u32;
            let table = self.add("tcc.kinds", value.map_or_else(|| self.byte_array(size), |value| value.get_type()));
            if let Some(value) = value {
                table.set_initializer(&value);
            }
            table.set_constant(true);
            self.set_home(table, self.first_unit());
            table.as_pointer_value().into()
        })
    }

    fn describe_kinds(&self) -> Val<'ctx> {
        let (types, layouts) = (&self.plan.module.types, &self.plan.layouts);
        let unused = self.byte_array(size_of::<Kind>() as u32).const_zero();
        let mut entries = vec![unused; layouts.kinds.count() as usize];
        for id in types.objects.keys().filter(|&id| layouts.kinds.may_be_on_heap(types, id)) {
            let kind = layouts.object(id).kind;
            if kind & PLAIN_BUFFER == 0 {
                entries[kind as usize] = self.describe(id);
            }
        }
        self.builder.sequence(&entries)
    }

    fn describe(&self, id: ObjectId) -> Val<'ctx> {
        let builder = &self.builder;
        let (object, layout) = (&self.plan.module.types.objects[id], self.plan.layouts.object(id));
        let destroy = self.plan.layouts.kinds.has_destroyer(id).then(|| self.destroyer(id).address);
        let name = self.plan.options.check_memory.then(|| self.c_string("name", &object.name));
        let offsets = layout.references.iter().map(|leaf| leaf.offset);
        let references = (!layout.references.is_empty()).then(|| self.offsets(offsets));
        let fields = [
            (offset_of!(Kind, destroy), destroy.unwrap_or(builder.null())),
            (offset_of!(Kind, deinit), self.entry_point(object.deinit)),
            (offset_of!(Kind, name), name.unwrap_or(builder.null())),
            (offset_of!(Kind, references), references.unwrap_or(builder.null())),
            (offset_of!(Kind, reference_count), builder.constant(Scalar::INT32, layout.references.len() as u64)),
            (offset_of!(Kind, size), builder.constant(Scalar::INT32, layout.stride.unwrap_or(layout.size).into())),
            (offset_of!(Kind, is_buffer), self.flag(layout.stride.is_some())),
            (offset_of!(Kind, is_weakly_referenced), self.flag(object.is_weakly_referenced)),
        ];
        builder.record(size_of::<Kind>(), &fields)
    }

    /// The address of each reference in a global variable.
    fn roots(&self) -> Vec<Val<'ctx>> {
        let places = self.plan.module.globals.iter().flat_map(|(id, global)| {
            self.plan.layouts.of(global.ty).reference_offsets().map(move |offset| (id, offset))
        });
        places.map(|(id, offset)| self.builder.offset(self.variable(id), offset)).collect()
    }

    fn entry_point(&self, id: Option<FuncId>) -> Val<'ctx> {
        let id = id.filter(|&id| self.plan.module.functions[id].has_body());
        id.map_or(self.builder.null(), |id| self.function(id).address)
    }

    fn flag(&self, is_set: bool) -> Val<'ctx> {
        self.builder.constant(Scalar::Bool.bits(), is_set.into())
    }
}
