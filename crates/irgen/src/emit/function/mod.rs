//! Writes the code of one function.
//!
//! A SIL value becomes its *pieces*: one LLVM value for each leaf, or for a large value the address of a copy in the
//! frame. Such a copy is written only where the value is defined, so it can be shared like any SSA value.

mod aggregates;
mod arithmetic;
mod calls;
mod control;
mod memory;
mod objects;
mod traps;

use cranelift_entity::SecondaryMap;
use inkwell::{basic_block::BasicBlock, values::FunctionValue};
use rustc_hash::FxHashMap;
use smallvec::smallvec;
use tcc_diagnostics::{Span, Symbol};
use tcc_sil::{Block, FuncId, Function, Inst, Measure, Op, Places, Type, UnaryOp, Value};

use self::control::Entrance;
use super::{Unit, debug::Subprogram, runtime::Runtime};
use crate::{
    Optimization,
    llvm::{Builder, Likelihood, Scalars, Val},
    plan::{Layout, Layouts, Scalar, scalar_sums},
};

pub(super) fn emit<'ctx>(unit: &Unit<'_, 'ctx>, id: FuncId, definition: FunctionValue<'ctx>) {
    let (plan, builder) = (unit.plan, &unit.builder);
    let (function, cfg) = (&plan.module.functions[id], plan.cfg(id));
    let mut user_spans =
        [function.span].into_iter().chain(function.insts().map(|inst| inst.span)).filter(|span| span.is_user());
    let described = unit
        .debug
        .as_ref()
        .and_then(|debug| user_spans.next().map(|span| (debug.describe(id, definition, span), span)));
    let mut emitter = Emitter {
        unit,
        builder,
        layouts: &plan.layouts,
        id,
        function,
        subprogram: described.map(|(subprogram, _)| subprogram),
        places: unit.is_optimized.then(|| Places::new(&plan.module.types, function, cfg)),
        loaded_types: FxHashMap::default(),
        hints: function.insts().filter_map(|inst| Some((inst.result, hint(&inst.op)?))).collect(),
        values: SecondaryMap::with_capacity(function.value_types.len()),
        entrances: SecondaryMap::new(),
        trap_blocks: FxHashMap::default(),
        result_pointer: None,
        callers_location: None,
        span: function.span,
        favours_speed: false,
    };
    builder.inner.unset_current_debug_location();
    for &block in cfg.order() {
        emitter.create_block(definition, block);
    }
    if let Some((_, start)) = described {
        emitter.move_to(start);
    }
    let scalar_latches = if unit.is_optimized { scalar_sums(function, cfg) } else { Default::default() };
    for &block in cfg.order() {
        emitter.enter_block(block);
        if block == Block::ENTRY {
            emitter.receive_arguments(definition);
        }
        emitter.block(block);
        if scalar_latches.contains(&block) {
            builder.keep_loop_scalar();
        }
    }
}

fn hint(op: &Op) -> Option<Likelihood> {
    match op {
        Op::Unary(UnaryOp::Likely, _) => Some(Likelihood::Likely),
        Op::Unary(UnaryOp::Predictable, _) => Some(Likelihood::Predictable),
        Op::Unary(UnaryOp::Unpredictable, _) => Some(Likelihood::Unpredictable),
        _ => None,
    }
}

struct Emitter<'a, 'ctx> {
    unit: &'a Unit<'a, 'ctx>,
    builder: &'a Builder<'ctx>,
    layouts: &'a Layouts,
    id: FuncId,
    function: &'a Function,
    subprogram: Option<Subprogram<'ctx>>,
    /// Only optimized code needs to know what its addresses point at.
    places: Option<Places>,
    /// What has been loaded through each address, which is all that is known of an `inout` parameter's type.
    loaded_types: FxHashMap<Value, Type>,
    values: SecondaryMap<Value, Scalars<'ctx>>,
    entrances: SecondaryMap<Block, Option<Entrance<'ctx>>>,
    hints: FxHashMap<Value, Likelihood>,
    /// By message and location.
    trap_blocks: FxHashMap<(Symbol, Val<'ctx>), BasicBlock<'ctx>>,
    result_pointer: Option<Val<'ctx>>,
    callers_location: Option<Val<'ctx>>,
    /// The current instruction's span or, if that is not the user's and no caller gives a line, the last that was.
    span: Span,
    /// Whether the current block should count and allocate inline, rather than by shorter calls.
    favours_speed: bool,
}

impl<'a, 'ctx> Emitter<'a, 'ctx> {
    fn block(&mut self, block: Block) {
        let (plan, data) = (self.unit.plan, &self.function.blocks[block]);
        self.favours_speed = self.unit.is_optimized
            && plan.options.optimization == Optimization::Speed
            && plan.heat.is_block_frequent(plan.module, self.id, block);
        let mut insts = data.insts.iter().peekable();
        while let Some(inst) = insts.next() {
            self.move_to(inst.span);
            if let Op::BeginAccess(address) = inst.op
                && insts.next_if(|next| next.op == Op::EndAccess(address)).is_some()
            {
                self.track_access(Runtime::CheckAccess, address);
            } else {
                self.values[inst.result] = self.inst(inst, insts.peek().map(|next| &next.op));
            }
        }
        self.move_to(data.terminator_span);
        self.terminator(&data.terminator);
    }

    fn move_to(&mut self, span: Span) {
        if span.is_user() || self.callers_location.is_some() {
            self.span = span;
        }
        if let (Some(debug), Some(subprogram), true) = (&self.unit.debug, self.subprogram, span.is_user()) {
            debug.move_to(self.builder, subprogram, span);
        }
    }

    fn inst(&mut self, inst: &Inst, next: Option<&Op>) -> Scalars<'ctx> {
        let (unit, builder) = (self.unit, self.builder);
        let ty = self.function.ty(inst.result);
        let scalar = match inst.op {
            Op::Const(bits) => builder.constant(self.scalar_type(ty), bits),
            Op::Zero => return self.zero(ty),
            Op::Unary(op, operand) => self.unary(op, self.scalar(operand)),
            Op::Binary(op, a, b) => self.binary(op, self.function.ty(a), self.scalar(a), self.scalar(b)),
            Op::Compare(comparison, a, b) => {
                self.compare(comparison, self.function.ty(a), self.scalar(a), self.scalar(b))
            }
            Op::Convert(conversion, operand) => return self.convert(conversion, operand, ty),
            Op::Select { condition, then, otherwise } => {
                let likelihood = self.hints.get(&condition).copied().unwrap_or(Likelihood::Unpredictable);
                let pairs = self.values[then].iter().zip(&self.values[otherwise]);
                return pairs
                    .map(|(&then, &otherwise)| {
                        builder.hinted_select(self.scalar(condition), likelihood, then, otherwise)
                    })
                    .collect();
            }
            Op::Location => self.location(),
            Op::AssertsEnabled => {
                builder.constant(Scalar::Bool, (unit.plan.options.optimization == Optimization::None).into())
            }
            Op::Layout(measure, measured) => {
                let layout = self.layouts.of(measured);
                builder.word(u64::from(match measure {
                    Measure::Size => layout.size,
                    Measure::Stride => layout.stride(),
                    Measure::Alignment => layout.alignment,
                }))
            }

            Op::Struct(ref fields) => return self.make_struct(ty, fields),
            Op::Field(whole, field) => return self.field(whole, field, ty),
            Op::Case(case, payload) => return self.make_case(ty, case, payload),
            Op::Tag(whole) => self.tag(whole),
            Op::Payload(whole, case) => return self.payload(whole, case, ty),

            Op::Alloc(kind, ref fields) => self.new_object(kind, None, fields),
            Op::Refill { memory, kind, ref fields } => self.new_object(kind, Some(self.scalar(memory)), fields),
            Op::AllocBuffer(kind, capacity) => self.new_buffer(kind, self.scalar(capacity)),
            Op::ConstantBuffer(kind, ref scalars) => unit.constant_buffer(kind, self.element_type(kind), scalars),
            Op::StaticObject(kind) => unit.static_object(kind),
            Op::StaticBytes(kind, text) => unit.static_bytes(kind, text),
            Op::Project { object, kind, field } => {
                return self.load(
                    self.field_address(self.live_object(object), kind, field),
                    self.field_origin(kind, field),
                    ty,
                );
            }
            Op::CastRef(reference) | Op::Vacate(reference) => self.scalar(reference),
            Op::MakeWeak(reference) => unit.call_runtime(Runtime::MakeWeak, &[self.live_object(reference)])[0],
            Op::LoadWeak(handle) => return unit.call_runtime(Runtime::LoadWeak, &[self.scalar(handle)]),
            Op::IsSole(cell) => unit.has_one_reference(self.live_object(cell)),
            Op::IsUnique(address) => self.is_unique(address),

            Op::Slot(held) => self.slot(held, self.is_filled_by(next, inst.result, held)),
            Op::GlobalAddress(global) => unit.variable(global),
            Op::ObjectField { object, kind, field } => self.field_address(self.live_object(object), kind, field),
            Op::Element { buffer, kind, index } => {
                self.element_address(self.live_object(buffer), kind, self.scalar(index))
            }
            Op::StructField { base, ty, field } => {
                builder.offset(self.scalar(base), self.layouts.field(ty, field).offset)
            }
            Op::Offset { base, stride, index } => {
                builder.index(self.scalar(base), self.layouts.of(stride).stride(), self.scalar(index))
            }
            Op::Load(address) => {
                self.loaded_types.insert(address, ty);
                return self.load(self.scalar(address), self.origin(address, ty), ty);
            }
            Op::Take(address) => return self.take(address, ty, self.is_filled_by(next, address, ty)),

            Op::Call { callee, ref args, .. } => return self.call(callee, args),
            ref op => {
                self.effect(op);
                return Scalars::new();
            }
        };
        smallvec![scalar]
    }

    /// An instruction that gives nothing.
    fn effect(&mut self, op: &Op) {
        match *op {
            Op::Check(condition, message) => self.check(self.scalar(condition), &message),
            Op::CheckIndex { index, count } => self.check_index(self.scalar(index), self.scalar(count)),
            Op::Init { address, value } => {
                let ty = self.function.ty(value);
                self.store(self.scalar(address), self.origin(address, ty), ty, &self.values[value]);
            }
            Op::BeginAccess(address) => self.track_access(Runtime::BeginAccess, address),
            Op::EndAccess(address) => self.track_access(Runtime::EndAccess, address),
            Op::Retain(value) => self.count(objects::Change::Retain, value),
            Op::Release(value) => self.count(objects::Change::Release, value),
            Op::Free(kind, memory) => self.free_vacated(self.scalar(memory), kind),
            Op::Adopt { .. } => {}
            _ => unreachable!("ownership has been lowered, so there is no {op:?}"),
        }
    }

    fn scalar(&self, value: Value) -> Val<'ctx> {
        self.values[value][0]
    }

    fn scalar_type(&self, ty: Type) -> Scalar {
        self.layouts.of(ty).leaves[0].scalar
    }

    fn layout(&self, value: Value) -> &'a Layout {
        self.layouts.of(self.function.ty(value))
    }
}
