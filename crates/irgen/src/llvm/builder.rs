//! An instruction builder in terms of [`Scalar`]s.
//!
//! inkwell reports an unpositioned builder or mismatched types as errors. Here they can only be the compiler's faults,
//! so they panic.

use std::ptr;

use inkwell::{
    AddressSpace, AtomicOrdering, FloatPredicate, IntPredicate,
    attributes::Attribute,
    basic_block::BasicBlock,
    builder::BuilderError,
    context::Context,
    llvm_sys::{
        core::{LLVMMDNodeInContext2, LLVMMetadataAsValue, LLVMValueAsMetadata},
        debuginfo::{LLVMMetadataReplaceAllUsesWith, LLVMTemporaryMDNode},
    },
    types::{BasicMetadataTypeEnum, BasicType, BasicTypeEnum, FunctionType},
    values::{
        AsValueRef, BasicMetadataValueEnum, BasicValue, BasicValueEnum, CallSiteValue, FunctionValue,
        InstructionOpcode as Opcode, InstructionValue, MetadataValue, PhiValue,
    },
};
use smallvec::SmallVec;

use crate::plan::Scalar;

/// A scalar in a register.
pub type Val<'ctx> = BasicValueEnum<'ctx>;
pub type Scalars<'ctx> = SmallVec<[Val<'ctx>; 3]>;

/// Something to call. Its type is the call's, as two declarations of one C function may differ.
#[derive(Clone, Copy)]
pub struct Callee<'ctx> {
    pub address: Val<'ctx>,
    pub ty: FunctionType<'ctx>,
}

impl<'ctx> From<FunctionValue<'ctx>> for Callee<'ctx> {
    fn from(function: FunctionValue<'ctx>) -> Self {
        Self { address: function.as_global_value().as_pointer_value().into(), ty: function.get_type() }
    }
}

/// How likely a condition is to hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Likelihood {
    Unknown,
    Likely,
    /// LLVM has no mark for this.
    Predictable,
    /// LLVM turns no such selection into a branch, and splits no such branch into several.
    Unpredictable,
}

pub struct Builder<'ctx> {
    pub context: &'ctx Context,
    pub inner: inkwell::builder::Builder<'ctx>,
}

#[track_caller]
fn built<T>(result: Result<T, BuilderError>) -> T {
    result.expect("the instruction is well-formed")
}

// Types and constants.
impl<'ctx> Builder<'ctx> {
    pub fn new(context: &'ctx Context) -> Self {
        Self { context, inner: context.create_builder() }
    }

    pub fn ty(&self, scalar: Scalar) -> BasicTypeEnum<'ctx> {
        match scalar {
            Scalar::Bool => self.context.bool_type().into(),
            Scalar::Int(1) => self.context.i8_type().into(),
            Scalar::Int(2) => self.context.i16_type().into(),
            Scalar::Int(4) => self.context.i32_type().into(),
            Scalar::Int(8) => self.context.i64_type().into(),
            Scalar::Int(_) => self.context.i128_type().into(),
            Scalar::Float32 => self.context.f32_type().into(),
            Scalar::Float64 => self.context.f64_type().into(),
            Scalar::Pointer => self.context.ptr_type(AddressSpace::default()).into(),
        }
    }

    pub fn scalar_of(&self, value: Val<'ctx>) -> Scalar {
        match value {
            Val::IntValue(int) if int.get_type().get_bit_width() == 1 => Scalar::Bool,
            Val::IntValue(int) => Scalar::Int((int.get_type().get_bit_width() / 8) as u8),
            Val::FloatValue(float) if float.get_type() == self.context.f32_type() => Scalar::Float32,
            Val::FloatValue(_) => Scalar::Float64,
            _ => Scalar::Pointer,
        }
    }

    /// Several results are returned as a struct.
    pub fn function_type(&self, params: impl IntoIterator<Item = Scalar>, results: &[Scalar]) -> FunctionType<'ctx> {
        let params: SmallVec<[BasicMetadataTypeEnum; 8]> =
            params.into_iter().map(|scalar| self.ty(scalar).into()).collect();
        match *results {
            [] => self.context.void_type().fn_type(&params, false),
            [result] => self.ty(result).fn_type(&params, false),
            _ => {
                let fields: Vec<_> = results.iter().map(|&result| self.ty(result)).collect();
                self.context.struct_type(&fields, false).fn_type(&params, false)
            }
        }
    }

    /// The scalar with these bits.
    pub fn constant(&self, scalar: Scalar, bits: u64) -> Val<'ctx> {
        match self.ty(scalar) {
            ty if bits == 0 => ty.const_zero(),
            BasicTypeEnum::IntType(ty) => {
                ty.const_int(bits & (u64::MAX >> 64_u32.saturating_sub(ty.get_bit_width())), false).into()
            }
            _ => self.reinterpret(self.constant(scalar.bits(), bits), scalar),
        }
    }

    /// A constant of the same type as a value.
    pub fn constant_like(&self, value: Val<'ctx>, bits: u64) -> Val<'ctx> {
        self.constant(self.scalar_of(value), bits)
    }

    pub fn word(&self, bits: u64) -> Val<'ctx> {
        self.constant(Scalar::INT64, bits)
    }

    pub fn null(&self) -> Val<'ctx> {
        self.constant(Scalar::Pointer, 0)
    }

    /// The bits of an integer or `Bool` that is a constant.
    pub fn known_bits(&self, value: Val<'ctx>) -> Option<u64> {
        if let Val::IntValue(int) = value { int.get_zero_extended_constant() } else { None }
    }

    pub fn bytes(&self, bytes: &[u8]) -> Val<'ctx> {
        self.context.const_string(bytes, false).into()
    }

    /// A constant structure of a size, with each field at its offset and zeros between them.
    pub fn record(&self, size: usize, fields: &[(usize, Val<'ctx>)]) -> Val<'ctx> {
        let padding = |length: usize| (length > 0).then(|| self.bytes(&vec![0; length]));
        let (mut parts, mut end) = (Vec::new(), 0);
        for &(offset, value) in fields {
            parts.extend(padding(offset - end).into_iter().chain([value]));
            end = offset + self.scalar_of(value).size() as usize;
        }
        parts.extend(padding(size - end));
        self.context.const_struct(&parts, true).into()
    }

    /// A constant made of others, one after another.
    pub fn sequence(&self, parts: &[Val<'ctx>]) -> Val<'ctx> {
        self.context.const_struct(parts, true).into()
    }

    pub fn attribute(&self, name: &str, value: u64) -> Attribute {
        self.context.create_enum_attribute(Attribute::get_named_enum_kind_id(name), value)
    }

    pub fn annotate(&self, instruction: InstructionValue<'ctx>, kind: &str, node: MetadataValue<'ctx>) {
        instruction.set_metadata(node, self.context.get_kind_id(kind)).expect("the metadata is a node");
    }

    /// Promises that a load gives a number from `start` up to, but not including, `end`.
    pub fn promise_range(&self, load: Val<'ctx>, start: u64, end: u64) {
        let bounds = [start, end].map(|bound| self.constant_like(load, bound).into());
        self.annotate(Self::instruction(load), "range", self.context.metadata_node(&bounds));
    }

    /// Asks that the loop which the current block has just closed is not vectorized.
    pub fn keep_loop_scalar(&self) {
        let (name, one) = (self.context.metadata_string("llvm.loop.vectorize.width"), self.constant(Scalar::INT32, 1));
        let hint = self.context.metadata_node(&[name.into(), one.into()]);
        // SAFETY: all belong to this context. A loop's node starts with itself, so a placeholder stands there until
        // the node exists, and replacing the placeholder frees it.
        let node = unsafe {
            let placeholder = LLVMTemporaryMDNode(self.context.raw(), ptr::null_mut(), 0);
            let mut parts = [placeholder, LLVMValueAsMetadata(hint.as_value_ref())];
            let node = LLVMMDNodeInContext2(self.context.raw(), parts.as_mut_ptr(), parts.len());
            LLVMMetadataReplaceAllUsesWith(placeholder, node);
            MetadataValue::new(LLVMMetadataAsValue(self.context.raw(), node))
        };
        self.annotate(self.block().get_terminator().expect("the block is closed"), "llvm.loop", node);
    }

    pub fn instruction(value: Val<'ctx>) -> InstructionValue<'ctx> {
        value.as_instruction_value().expect("the value is no constant")
    }
}

// Computation.
impl<'ctx> Builder<'ctx> {
    pub fn binary(&self, opcode: Opcode, a: Val<'ctx>, b: Val<'ctx>) -> Val<'ctx> {
        built(self.inner.build_binop(opcode, a, b, ""))
    }

    /// With a constant as the second operand.
    pub fn binary_with(&self, opcode: Opcode, a: Val<'ctx>, bits: u64) -> Val<'ctx> {
        self.binary(opcode, a, self.constant_like(a, bits))
    }

    /// Addition, subtraction or multiplication that is known not to overflow.
    pub fn exact(&self, opcode: Opcode, is_signed: bool, a: Val<'ctx>, b: Val<'ctx>) -> Val<'ctx> {
        let result = self.binary(opcode, a, b);
        if let Some(instruction) = result.as_instruction_value() {
            let set = if is_signed {
                InstructionValue::set_no_signed_wrap_flag
            } else {
                InstructionValue::set_no_unsigned_wrap_flag
            };
            set(instruction, true).expect("the operation can wrap");
        }
        result
    }

    pub fn not(&self, value: Val<'ctx>) -> Val<'ctx> {
        self.binary_with(Opcode::Xor, value, u64::MAX)
    }

    pub fn negate_float(&self, value: Val<'ctx>) -> Val<'ctx> {
        built(self.inner.build_float_neg(value.into_float_value(), "")).into()
    }

    /// Of integers or of pointers.
    pub fn compare(&self, predicate: IntPredicate, a: Val<'ctx>, b: Val<'ctx>) -> Val<'ctx> {
        match a {
            Val::PointerValue(a) => {
                built(self.inner.build_int_compare(predicate, a, b.into_pointer_value(), "")).into()
            }
            _ => built(self.inner.build_int_compare(predicate, a.into_int_value(), b.into_int_value(), "")).into(),
        }
    }

    pub fn compare_with(&self, predicate: IntPredicate, a: Val<'ctx>, bits: u64) -> Val<'ctx> {
        self.compare(predicate, a, self.constant_like(a, bits))
    }

    pub fn compare_floats(&self, predicate: FloatPredicate, a: Val<'ctx>, b: Val<'ctx>) -> Val<'ctx> {
        built(self.inner.build_float_compare(predicate, a.into_float_value(), b.into_float_value(), "")).into()
    }

    pub fn select(&self, condition: Val<'ctx>, then: Val<'ctx>, otherwise: Val<'ctx>) -> Val<'ctx> {
        built(self.inner.build_select(condition.into_int_value(), then, otherwise, ""))
    }

    pub fn hinted_select(
        &self,
        condition: Val<'ctx>,
        likelihood: Likelihood,
        then: Val<'ctx>,
        otherwise: Val<'ctx>,
    ) -> Val<'ctx> {
        let chosen = self.select(condition, then, otherwise);
        if let Some(select) = chosen.as_instruction_value() {
            self.hint(select, likelihood);
        }
        chosen
    }

    pub fn cast(&self, opcode: Opcode, value: Val<'ctx>, to: Scalar) -> Val<'ctx> {
        built(self.inner.build_cast(opcode, value, self.ty(to), ""))
    }

    /// Extends or truncates an integer or `Bool`.
    pub fn resize(&self, value: Val<'ctx>, to: Scalar, is_signed: bool) -> Val<'ctx> {
        let to = self.ty(to).into_int_type();
        built(self.inner.build_int_cast_sign_flag(value.into_int_value(), to, is_signed, "")).into()
    }

    /// The same bits as another scalar, truncated or extended with zeros.
    pub fn reinterpret(&self, value: Val<'ctx>, to: Scalar) -> Val<'ctx> {
        match (self.scalar_of(value), to) {
            (from, to) if from == to => value,
            (Scalar::Pointer, _) => self.reinterpret(self.cast(Opcode::PtrToInt, value, Scalar::INT64), to),
            (from, _) if from.is_float() => self.reinterpret(self.cast(Opcode::BitCast, value, from.bits()), to),
            (_, Scalar::Pointer) => self.cast(Opcode::IntToPtr, self.resize(value, Scalar::INT64, false), to),
            (_, to) if to.is_float() => self.cast(Opcode::BitCast, self.resize(value, to.bits(), false), to),
            _ => self.resize(value, to, false),
        }
    }
}

// Memory.
impl<'ctx> Builder<'ctx> {
    /// Room in the frame. It goes at the start of the function, so that a loop does not grow the stack.
    pub fn stack_memory(&self, size: u32) -> Val<'ctx> {
        let entry = self.function().get_first_basic_block().expect("the function has code");
        let at_entry = self.context.create_builder();
        match entry.get_first_instruction() {
            Some(first) => at_entry.position_before(&first),
            None => at_entry.position_at_end(entry),
        }
        let words = self.context.i64_type().array_type(size.div_ceil(Scalar::INT64.size()).max(1));
        built(at_entry.build_alloca(words, "")).into()
    }

    pub fn offset(&self, base: Val<'ctx>, bytes: u32) -> Val<'ctx> {
        if bytes == 0 { base } else { self.index(base, 1, self.word(bytes.into())) }
    }

    /// `base + index * stride`, within one allocation.
    pub fn index(&self, base: Val<'ctx>, stride: u32, index: Val<'ctx>) -> Val<'ctx> {
        let byte = self.context.i8_type();
        let element = if stride == 1 { byte.as_basic_type_enum() } else { byte.array_type(stride).into() };
        // SAFETY: one index suits any element type.
        built(unsafe {
            self.inner.build_in_bounds_gep(element, base.into_pointer_value(), &[index.into_int_value()], "")
        })
        .into()
    }

    /// `tag` says what the access may alias.
    pub fn load(&self, scalar: Scalar, address: Val<'ctx>, tag: Option<MetadataValue<'ctx>>) -> Val<'ctx> {
        let stored = if scalar == Scalar::Bool { scalar.bits() } else { scalar };
        let value = built(self.inner.build_load(self.ty(stored), address.into_pointer_value(), ""));
        if let Some(tag) = tag {
            self.annotate(Self::instruction(value), "tbaa", tag);
            if scalar == Scalar::Bool {
                self.promise_range(value, 0, 2);
            }
        }
        self.reinterpret(value, scalar)
    }

    pub fn store(&self, address: Val<'ctx>, value: Val<'ctx>, tag: Option<MetadataValue<'ctx>>) {
        let stored =
            if self.scalar_of(value) == Scalar::Bool { self.reinterpret(value, Scalar::Bool.bits()) } else { value };
        let store = built(self.inner.build_store(address.into_pointer_value(), stored));
        if let Some(tag) = tag {
            self.annotate(store, "tbaa", tag);
        }
    }

    pub fn copy(&self, to: Val<'ctx>, from: Val<'ctx>, size: u64) {
        let size = self.word(size).into_int_value();
        built(self.inner.build_memcpy(to.into_pointer_value(), 1, from.into_pointer_value(), 1, size));
    }

    pub fn clear(&self, address: Val<'ctx>, size: u32) {
        let (zero, size) = (self.context.i8_type().const_zero(), self.word(size.into()).into_int_value());
        built(self.inner.build_memset(address.into_pointer_value(), 1, zero, size));
    }

    /// Makes no code, but no access moves across it, whatever the alias tags say.
    pub fn barrier(&self) {
        built(self.inner.build_fence(AtomicOrdering::SequentiallyConsistent, true, ""));
    }
}

// Control.
impl<'ctx> Builder<'ctx> {
    pub fn block(&self) -> BasicBlock<'ctx> {
        self.inner.get_insert_block().expect("the builder is in a block")
    }

    fn function(&self) -> FunctionValue<'ctx> {
        self.block().get_parent().expect("the block is in a function")
    }

    pub fn enter(&self, block: BasicBlock<'ctx>) {
        self.inner.position_at_end(block);
    }

    /// A new block just after the current one.
    pub fn next_block(&self, name: &str) -> BasicBlock<'ctx> {
        self.context.insert_basic_block_after(self.block(), name)
    }

    /// Fills a new block at the end of the function, and comes back.
    pub fn side_block(&self, name: &str, fill: impl FnOnce()) -> BasicBlock<'ctx> {
        let (current, block) = (self.block(), self.context.append_basic_block(self.function(), name));
        self.enter(block);
        fill();
        self.enter(current);
        block
    }

    pub fn jump(&self, target: BasicBlock<'ctx>) {
        built(self.inner.build_unconditional_branch(target));
    }

    pub fn branch(
        &self,
        condition: Val<'ctx>,
        likelihood: Likelihood,
        then: BasicBlock<'ctx>,
        otherwise: BasicBlock<'ctx>,
    ) {
        let branch = built(self.inner.build_conditional_branch(condition.into_int_value(), then, otherwise));
        self.hint(branch, likelihood);
    }

    fn hint(&self, choice: InstructionValue<'ctx>, likelihood: Likelihood) {
        match likelihood {
            Likelihood::Unknown | Likelihood::Predictable => {}
            Likelihood::Likely => {
                let [then, otherwise] = [2000, 1].map(|weight| self.constant(Scalar::INT32, weight).into());
                let name = self.context.metadata_string("branch_weights").into();
                self.annotate(choice, "prof", self.context.metadata_node(&[name, then, otherwise]));
            }
            Likelihood::Unpredictable => self.annotate(choice, "unpredictable", self.context.metadata_node(&[])),
        }
    }

    /// Goes on in a new block if the condition holds.
    pub fn guard(&self, condition: Val<'ctx>, otherwise: BasicBlock<'ctx>) {
        let next = self.next_block("");
        self.branch(condition, Likelihood::Unknown, next, otherwise);
        self.enter(next);
    }

    /// Runs some code only if the condition holds.
    pub fn when(&self, condition: Val<'ctx>, name: &str, then: impl FnOnce()) {
        let done = self.next_block(name);
        self.guard(condition, done);
        then();
        self.jump(done);
        self.enter(done);
    }

    /// Gives what one of two pieces of code gives.
    pub fn choose(
        &self,
        condition: Val<'ctx>,
        likelihood: Likelihood,
        then: impl FnOnce() -> Val<'ctx>,
        otherwise: impl FnOnce() -> Val<'ctx>,
    ) -> Val<'ctx> {
        let [done, otherwise_block, then_block] = [""; 3].map(|name| self.next_block(name));
        self.branch(condition, likelihood, then_block, otherwise_block);
        let finish = |value| {
            let last = self.block();
            self.jump(done);
            (value, last)
        };
        self.enter(then_block);
        let first = finish(then());
        self.enter(otherwise_block);
        let second = finish(otherwise());
        self.enter(done);
        let phi = self.phi(self.scalar_of(first.0));
        phi.add_incoming(&[(&first.0, first.1), (&second.0, second.1)]);
        phi.as_basic_value()
    }

    pub fn phi(&self, scalar: Scalar) -> PhiValue<'ctx> {
        built(self.inner.build_phi(self.ty(scalar), ""))
    }

    pub fn switch(&self, value: Val<'ctx>, cases: &[(u64, BasicBlock<'ctx>)], default: BasicBlock<'ctx>) {
        let cases: Vec<_> =
            cases.iter().map(|&(bits, block)| (self.constant_like(value, bits).into_int_value(), block)).collect();
        built(self.inner.build_switch(value.into_int_value(), default, &cases));
    }

    pub fn call(&self, callee: Callee<'ctx>, args: &[Val<'ctx>]) -> CallSiteValue<'ctx> {
        let args: SmallVec<[BasicMetadataValueEnum; 8]> = args.iter().map(|&arg| arg.into()).collect();
        built(self.inner.build_indirect_call(callee.ty, callee.address.into_pointer_value(), &args, ""))
    }

    pub fn results(&self, call: CallSiteValue<'ctx>) -> Scalars<'ctx> {
        match call.try_as_basic_value().basic() {
            Some(Val::StructValue(results)) => (0..results.get_type().count_fields())
                .map(|index| built(self.inner.build_extract_value(results, index, "")))
                .collect(),
            result => result.into_iter().collect(),
        }
    }

    pub fn give_back(&self, results: &[Val<'ctx>]) {
        built(match results {
            [] => self.inner.build_return(None),
            [result] => self.inner.build_return(Some(result)),
            _ => self.inner.build_aggregate_return(results),
        });
    }

    /// Returns whatever a call gave.
    pub fn forward(&self, call: CallSiteValue<'ctx>) {
        self.give_back(call.try_as_basic_value().basic().as_slice());
    }

    pub fn unreachable(&self) {
        built(self.inner.build_unreachable());
    }
}
