//! Operations on numbers, with Swift's checks and Swift's words for their failure.

use inkwell::{FloatPredicate, IntPredicate, values::InstructionOpcode as Opcode};
use smallvec::smallvec;
use tcc_diagnostics::Symbol;
use tcc_sil::{BinaryOp, Comparison, Conversion, IntType, Type, UnaryOp, Value};

use super::Emitter;
use crate::{
    llvm::{Likelihood, Scalars, Val},
    plan::Scalar,
};

fn is_signed(ty: Type) -> bool {
    matches!(ty, Type::Int(IntType { is_signed: true, .. }))
}

fn range(ty: IntType) -> (i128, i128) {
    let magnitude = ty.bits - u8::from(ty.is_signed);
    (if ty.is_signed { -1 << magnitude } else { 0 }, (1 << magnitude) - 1)
}

impl<'ctx> Emitter<'_, 'ctx> {
    pub(super) fn unary(&self, op: UnaryOp, operand: Val<'ctx>) -> Val<'ctx> {
        let zero_is_poison = self.builder.constant(Scalar::Bool, 0);
        let intrinsic = match op {
            UnaryOp::Not => return self.builder.not(operand),
            UnaryOp::Likely | UnaryOp::Predictable | UnaryOp::Unpredictable => return operand,
            UnaryOp::Negate => return self.builder.negate_float(operand),
            UnaryOp::LeadingZeros => return self.unit.call_intrinsic("llvm.ctlz", &[operand, zero_is_poison])[0],
            UnaryOp::TrailingZeros => return self.unit.call_intrinsic("llvm.cttz", &[operand, zero_is_poison])[0],
            UnaryOp::ByteSwap if self.builder.scalar_of(operand).size() == 1 => return operand,
            UnaryOp::ByteSwap => "llvm.bswap",
            UnaryOp::CountOnes => "llvm.ctpop",
            UnaryOp::Abs => "llvm.fabs",
            UnaryOp::SquareRoot => "llvm.sqrt",
            UnaryOp::Floor => "llvm.floor",
            UnaryOp::Ceiling => "llvm.ceil",
            UnaryOp::Truncate => "llvm.trunc",
            UnaryOp::RoundAway if self.unit.is_optimized && self.unit.plan.options.target_cpu.is_none() => {
                return self.round_away(operand);
            }
            UnaryOp::RoundAway => "llvm.round",
            UnaryOp::RoundEven => "llvm.roundeven",
        };
        self.unit.call_intrinsic(intrinsic, &[operand])[0]
    }

    /// Portable x86-64 has no instruction for it, and the C library's function works on the bits.
    fn round_away(&self, number: Val<'ctx>) -> Val<'ctx> {
        let (builder, scalar) = (self.builder, self.builder.scalar_of(number));
        // A half would carry the number just below one half up to one. From the second bound on, all are whole.
        let bounds: [u64; 2] = match scalar {
            Scalar::Float32 => [0.5_f32.next_down(), f32::EPSILON.recip()].map(|it| it.to_bits().into()),
            _ => [0.5_f64.next_down(), f64::EPSILON.recip()].map(f64::to_bits),
        };
        let [nearly_half, always_whole] = bounds.map(|bits| builder.constant(scalar, bits));
        let magnitude = self.unary(UnaryOp::Abs, number);
        let whole = builder.cast(Opcode::FPToSI, builder.binary(Opcode::FAdd, magnitude, nearly_half), scalar.bits());
        let rounded = self.unit.call_intrinsic("llvm.copysign", &[builder.cast(Opcode::SIToFP, whole, scalar), number]);
        builder.select(builder.compare_floats(FloatPredicate::OLT, magnitude, always_whole), rounded[0], number)
    }

    pub(super) fn binary(&mut self, op: BinaryOp, ty: Type, a: Val<'ctx>, b: Val<'ctx>) -> Val<'ctx> {
        use BinaryOp::*;
        let (builder, is_signed) = (self.builder, is_signed(ty));
        let scalar = self.scalar_type(ty);
        let by_sign = |signed, unsigned| if is_signed { signed } else { unsigned };
        let opcode = match op {
            Add if scalar.is_float() => Opcode::FAdd,
            Subtract if scalar.is_float() => Opcode::FSub,
            Multiply if scalar.is_float() => Opcode::FMul,
            Divide if scalar.is_float() => Opcode::FDiv,
            Remainder if scalar.is_float() => Opcode::FRem,
            Add | WrappingAdd | UncheckedAdd | AddOverflows => Opcode::Add,
            Subtract | WrappingSubtract | UncheckedSubtract | SubtractOverflows => Opcode::Sub,
            Multiply | WrappingMultiply | UncheckedMultiply | MultiplyOverflows | MultiplyHigh => Opcode::Mul,
            Divide | UncheckedDivide => by_sign(Opcode::SDiv, Opcode::UDiv),
            Remainder | UncheckedRemainder => by_sign(Opcode::SRem, Opcode::URem),
            And => Opcode::And,
            Or => Opcode::Or,
            Xor => Opcode::Xor,
            ShiftLeft => Opcode::Shl,
            ShiftRight => by_sign(Opcode::AShr, Opcode::LShr),
        };
        let bits = u64::from(8 * scalar.size());
        match op {
            _ if scalar.is_float() => builder.binary(opcode, a, b),
            Add | Subtract | Multiply if !self.unit.plan.options.omit_checks => {
                let (result, overflows) = self.with_overflow(opcode, is_signed, a, b);
                let (failed, next) = (self.trap_block("Arithmetic overflow"), builder.next_block(""));
                builder.branch(overflows, Likelihood::Unknown, failed, next);
                builder.enter(next);
                result
            }
            Add | Subtract | Multiply | UncheckedAdd | UncheckedSubtract | UncheckedMultiply => {
                builder.exact(opcode, is_signed, a, b)
            }
            AddOverflows | SubtractOverflows | MultiplyOverflows => self.with_overflow(opcode, is_signed, a, b).1,
            Divide | Remainder => {
                self.check_division(op == Remainder, is_signed, a, b);
                builder.binary(opcode, a, b)
            }
            MultiplyHigh => {
                let [a, b] =
                    [a, b].map(|operand| builder.resize(operand, Scalar::Int(2 * scalar.size() as u8), is_signed));
                builder.resize(builder.binary_with(Opcode::LShr, builder.binary(opcode, a, b), bits), scalar, false)
            }
            ShiftLeft | ShiftRight => builder.binary(opcode, a, builder.binary_with(Opcode::And, b, bits - 1)),
            _ => builder.binary(opcode, a, b),
        }
    }

    fn with_overflow(&self, opcode: Opcode, is_signed: bool, a: Val<'ctx>, b: Val<'ctx>) -> (Val<'ctx>, Val<'ctx>) {
        let intrinsic = match (opcode, is_signed) {
            (Opcode::Add, true) => "llvm.sadd.with.overflow",
            (Opcode::Add, false) => "llvm.uadd.with.overflow",
            (Opcode::Sub, true) => "llvm.ssub.with.overflow",
            (Opcode::Sub, false) => "llvm.usub.with.overflow",
            (_, true) => "llvm.smul.with.overflow",
            (_, false) => "llvm.umul.with.overflow",
        };
        let results = self.unit.call_intrinsic(intrinsic, &[a, b]);
        (results[0], results[1])
    }

    fn check_division(&mut self, is_remainder: bool, is_signed: bool, a: Val<'ctx>, b: Val<'ctx>) {
        let builder = self.builder;
        let (by_zero, overflow) = match is_remainder {
            true => {
                ("Division by zero in remainder operation", "Division results in an overflow in remainder operation")
            }
            false => ("Division by zero", "Division results in an overflow"),
        };
        self.check(builder.compare_with(IntPredicate::NE, b, 0), by_zero);
        if is_signed {
            let is_not_minus_one = builder.compare_with(IntPredicate::NE, b, u64::MAX);
            if self.needs_check(is_not_minus_one) {
                let least = 1 << (8 * builder.scalar_of(a).size() - 1);
                let is_not_least = builder.compare_with(IntPredicate::NE, a, least);
                self.check(builder.binary(Opcode::Or, is_not_minus_one, is_not_least), overflow);
            }
        }
    }

    pub(super) fn compare(&self, comparison: Comparison, ty: Type, a: Val<'ctx>, b: Val<'ctx>) -> Val<'ctx> {
        use {FloatPredicate as Float, IntPredicate as Int};
        let (float, signed, unsigned) = match comparison {
            Comparison::Equal => (Float::OEQ, Int::EQ, Int::EQ),
            Comparison::NotEqual => (Float::UNE, Int::NE, Int::NE),
            Comparison::Less => (Float::OLT, Int::SLT, Int::ULT),
            Comparison::LessOrEqual => (Float::OLE, Int::SLE, Int::ULE),
            Comparison::Greater => (Float::OGT, Int::SGT, Int::UGT),
            Comparison::GreaterOrEqual => (Float::OGE, Int::SGE, Int::UGE),
        };
        match self.scalar_type(ty).is_float() {
            true => self.builder.compare_floats(float, a, b),
            false => self.builder.compare(if is_signed(ty) { signed } else { unsigned }, a, b),
        }
    }

    pub(super) fn convert(&mut self, conversion: Conversion, operand: Value, to: Type) -> Scalars<'ctx> {
        if conversion == Conversion::Bits {
            return self.reinterpret(operand, to);
        }
        let (builder, from, value) = (self.builder, self.function.ty(operand), self.scalar(operand));
        let (source, target) = (self.scalar_type(from), self.scalar_type(to));
        match (conversion, from, to) {
            (Conversion::Checked, Type::Int(from), Type::Int(to)) => self.check_integer_fits(value, from, to),
            (Conversion::Checked, Type::Float32 | Type::Float64, Type::Int(to)) => self.check_float_fits(value, to),
            _ => {}
        }
        smallvec![match (source.is_float(), target.is_float()) {
            _ if source == target => value,
            (false, false) if source == Scalar::Pointer => builder.reinterpret(value, target),
            (false, false) => builder.resize(value, target, is_signed(from)),
            (false, true) => builder.cast(if is_signed(from) { Opcode::SIToFP } else { Opcode::UIToFP }, value, target),
            (true, false) => builder.cast(if is_signed(to) { Opcode::FPToSI } else { Opcode::FPToUI }, value, target),
            (true, true) =>
                builder.cast(if target == Scalar::Float64 { Opcode::FPExt } else { Opcode::FPTrunc }, value, target),
        }]
    }

    fn check_integer_fits(&mut self, value: Val<'ctx>, from: IntType, to: IntType) {
        let ((lowest, highest), (least, most)) = (range(from), range(to));
        if lowest < least {
            let message = if to.is_signed {
                "Not enough bits to represent a signed value"
            } else {
                "Negative value is not representable"
            };
            self.check(self.builder.compare_with(IntPredicate::SGE, value, least as u64), message);
        }
        if highest > most {
            let predicate = if from.is_signed { IntPredicate::SLE } else { IntPredicate::ULE };
            self.check(
                self.builder.compare_with(predicate, value, most as u64),
                "Not enough bits to represent the passed value",
            );
        }
    }

    fn check_float_fits(&mut self, value: Val<'ctx>, to: IntType) {
        let builder = self.builder;
        let (source, value) = match builder.scalar_of(value) {
            Scalar::Float32 => ("Float", builder.cast(Opcode::FPExt, value, Scalar::Float64)),
            _ => ("Double", value),
        };
        let is = |predicate, value, bound: f64| {
            builder.compare_floats(predicate, value, builder.constant(Scalar::Float64, bound.to_bits()))
        };
        let (least, most) = range(to);
        // One less than the least 64-bit integer is no `Double`, but then none lies between it and the next below.
        let too_low = ((least - 1) as f64).min((least as f64).next_down());
        let is_high_enough = is(FloatPredicate::OGT, value, too_low);
        let fits = builder.binary(Opcode::And, is_high_enough, is(FloatPredicate::OLT, value, (most + 1) as f64));
        if !self.needs_check(fits) {
            return;
        }
        let sign = if to.is_signed { "" } else { "U" };
        let target = if to.bits == 64 { format!("{sign}Int") } else { format!("{sign}Int{}", to.bits) };
        let because = |reason: &str| {
            self.unit.message(Symbol::new(&format!("{source} value cannot be converted to {target} because {reason}")))
        };
        let failed = builder.side_block("trap", || {
            let too_high = because(&format!("the result would be greater than {target}.max"));
            let too_low = because(&format!("the result would be less than {target}.min"));
            let is_finite = is(FloatPredicate::OLT, self.unary(UnaryOp::Abs, value), f64::INFINITY);
            let out_of_range = builder.select(is_high_enough, too_high, too_low);
            self.trap(builder.select(is_finite, out_of_range, because("it is either infinite or NaN")));
        });
        builder.guard(fits, failed);
    }
}
