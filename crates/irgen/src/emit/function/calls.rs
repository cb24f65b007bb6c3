//! Both sides of a call. `plan::signatures` describes the convention.

use inkwell::{
    attributes::AttributeLoc,
    values::{CallSiteValue, FunctionValue, LLVMTailCallKind},
};
use tcc_sil::{FuncId, Function, IntType, Linkage, Type, Types, Value};

use super::Emitter;
use crate::{
    emit::{aliasing::Origin, runtime::Effect},
    llvm::{Scalars, Val},
    plan::{Passing, Returning, Scalar},
};

impl<'ctx> Emitter<'_, 'ctx> {
    pub(super) fn receive_arguments(&mut self, definition: FunctionValue<'ctx>) {
        let signature = self.unit.plan.signatures.of(self.id);
        let mut parameters = definition.get_param_iter();
        let pieces: Vec<_> = (signature.pieces.iter())
            .filter_map(|&passing| match passing {
                Passing::Parameter(_) => parameters.next(),
                Passing::InArea { scalar, offset } => Some(self.builder.load(scalar, self.in_area(offset), None)),
                Passing::CopiedToArea { size, offset } => Some(self.copy_to_frame(self.in_area(offset), size)),
            })
            .collect();
        let mut pieces = pieces.into_iter();
        if signature.result == Returning::ThroughPointer {
            self.result_pointer = pieces.next();
        }
        for &param in self.function.params() {
            self.values[param] = pieces.by_ref().take(self.layout(param).pieces().count()).collect();
        }
        self.callers_location = pieces.next();
    }

    fn in_area(&self, offset: u32) -> Val<'ctx> {
        self.builder.offset(self.unit.argument_area(), offset)
    }

    pub(super) fn give_back(&self, pieces: &[Val<'ctx>]) {
        let builder = self.builder;
        if let Some(pointer) = self.result_pointer {
            self.store(pointer, Origin::Private, self.function.result, pieces);
            return builder.give_back(&[]);
        }
        if pieces.len() > 1 {
            self.set_apart();
        }
        builder.give_back(pieces);
    }

    pub(super) fn call(&self, callee: FuncId, args: &[Value]) -> Scalars<'ctx> {
        let plan = self.unit.plan;
        if plan.signatures.of(callee).result != Returning::ThroughPointer {
            return self.builder.results(self.pass(callee, None, args));
        }
        let ty = plan.module.functions[callee].result;
        let result = self.builder.stack_memory(self.layouts.of(ty).size);
        self.pass(callee, Some(result), args);
        self.view(result, ty)
    }

    pub(super) fn tail_call(&self, callee: FuncId, args: &[Value]) {
        let signatures = &self.unit.plan.signatures;
        let signature = signatures.of(callee);
        if signature.result != signatures.of(self.id).result {
            // A runtime function may return in registers what this one does not. It cannot call back.
            return self.give_back(&self.call(callee, args));
        }
        let call = self.pass(callee, self.result_pointer, args);
        if signatures.must_jump(self.id, callee) {
            call.set_tail_call_kind(LLVMTailCallKind::LLVMTailCallKindMustTail);
        } else if self.unit.is_optimized && !args.iter().any(|&arg| self.layout(arg).is_large()) {
            call.set_tail_call_kind(LLVMTailCallKind::LLVMTailCallKindTail);
        }
        self.builder.forward(call);
    }

    fn pass(&self, id: FuncId, result_pointer: Option<Val<'ctx>>, args: &[Value]) -> CallSiteValue<'ctx> {
        let (builder, plan) = (self.builder, self.unit.plan);
        let (callee, signature) = (&plan.module.functions[id], plan.signatures.of(id));
        let pieces = (result_pointer.into_iter())
            .chain(args.iter().flat_map(|&arg| self.values[arg].iter().copied()))
            .chain(signature.takes_location.then(|| self.location()));
        let mut parameters = Vec::with_capacity(signature.pieces.len());
        for (piece, &passing) in pieces.zip(&signature.pieces) {
            match passing {
                Passing::Parameter(_) => parameters.push(piece),
                Passing::InArea { offset, .. } => builder.store(self.in_area(offset), piece, None),
                Passing::CopiedToArea { size, offset } => builder.copy(self.in_area(offset), piece, size.into()),
            }
        }
        let call = builder.call(self.unit.function(id), &parameters);
        call.set_call_convention(signature.convention.llvm_number());
        // LLVM 22 would make a loop of the call, and then put code between each guaranteed jump and its return.
        if id == self.id && plan.signatures.makes_jumps(id) {
            call.set_tail_call_kind(LLVMTailCallKind::LLVMTailCallKindNoTail);
        }
        if let Linkage::External { is_pure } = callee.linkage {
            self.extend_for_c(call, callee, &parameters);
            self.describe_effects(call, callee, &parameters, is_pure);
        }
        call
    }

    /// C expects a small integer to have been extended to 32 bits.
    fn extend_for_c(&self, call: CallSiteValue<'ctx>, callee: &Function, parameters: &[Val<'ctx>]) {
        let types = &self.unit.plan.module.types;
        let signs = callee.params().iter().flat_map(|&param| {
            let ty = callee.ty(param);
            self.layouts.of(ty).pieces().map(move |_| is_signed_scalar(types, ty))
        });
        for ((index, &parameter), is_signed) in (0..).zip(parameters).zip(signs) {
            if self.builder.scalar_of(parameter).size() < Scalar::INT32.size() {
                let extension = if is_signed { "signext" } else { "zeroext" };
                call.add_attribute(AttributeLoc::Param(index), self.builder.attribute(extension, 0));
            }
        }
    }

    fn describe_effects(&self, call: CallSiteValue<'ctx>, callee: &Function, parameters: &[Val<'ctx>], is_pure: bool) {
        if !self.unit.is_optimized {
            return;
        }
        let add = |name, value| call.add_attribute(AttributeLoc::Function, self.builder.attribute(name, value));
        let is_given_pointers = parameters.iter().any(|parameter| parameter.is_pointer_value());
        let may_allocate = self.layouts.of(callee.result).pieces().any(|scalar| scalar == Scalar::Pointer);
        let effect = match (is_pure, is_given_pointers) {
            _ if may_allocate => return,
            (true, false) => Effect::None,
            (true, true) => Effect::Reads,
            (false, false) => Effect::Hidden,
            (false, true) => return,
        };
        add("memory", effect as u64);
        if is_pure {
            add("willreturn", 0);
        }
    }
}

/// Whether a type is a signed integer, or a struct of nothing else.
fn is_signed_scalar(types: &Types, ty: Type) -> bool {
    match ty {
        Type::Int(IntType { is_signed, .. }) => is_signed,
        Type::Struct(id) => types.structs[id].fields.iter().all(|field| is_signed_scalar(types, field.ty)),
        _ => false,
    }
}
