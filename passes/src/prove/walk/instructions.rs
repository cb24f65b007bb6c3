//! What each instruction shows, and what is proved of it.

use tcc_sil::{BinaryOp, Conversion, Inst, ObjectKind, Op, Type, UnaryOp, Value};

use super::{CONDITION_DEPTH, Proof, Walk};
use crate::{
    prove::range::Range,
    rewrite::integers::{self, Arithmetic, Overflow, is_integer},
};

/// No buffer has more elements than there are addresses.
const LARGEST_COUNT: i128 = 1 << 56;
/// Up to this quotient, subtracting is quicker than multiplying by a reciprocal.
const LARGEST_SUBTRACTED: i128 = 3;

impl Walk<'_> {
    pub(super) fn visit(&mut self, inst: &Inst) {
        let (result, ty) = (inst.result, self.function.ty(inst.result));
        if let Op::Call { callee, ref args, .. } = inst.op {
            self.pass(callee, args);
        }
        match inst.op {
            Op::Check(condition, _) => {
                self.prove_if(self.facts.range(condition).least == 1, result, Proof::CannotTrap);
                self.assume(condition, true, CONDITION_DEPTH);
            }
            Op::CheckIndex { index, count } => {
                self.facts.learn_range(count, Range::new(0, Range::of(Type::INT).greatest));
                let is_inside = self.facts.range(index).is_natural() && self.facts.is_at_most(index, count, -1);
                self.prove_if(is_inside, result, Proof::CannotTrap);
                self.facts.learn_range(index, Range::new(0, Range::of(Type::INT).greatest));
                self.facts.learn_at_most(index, count, -1);
            }
            Op::Compare(comparison, a, b) if is_integer(self.function.ty(a)) => {
                if let Some(holds) = self.facts.decide(comparison, a, b) {
                    self.settle(result, i128::from(holds));
                }
            }
            Op::Binary(op, a, b) if is_integer(self.function.ty(a)) => match integers::classify(op) {
                Some((arithmetic, overflow)) if arithmetic.divides() => self.divide(result, arithmetic, overflow, a, b),
                Some((arithmetic, overflow)) => self.compute(result, arithmetic, overflow, a, b),
                None => self.bitwise(result, op, a, b),
            },
            Op::Convert(conversion, operand) if is_integer(ty) => self.convert(result, conversion, operand),
            _ if is_integer(ty) || ty == Type::Bool => {
                if let Some(range) = self.plain_range(&inst.op, ty) {
                    self.facts.define(result, range);
                }
            }
            _ => {}
        }
    }

    fn prove_if(&mut self, is_proved: bool, result: Value, proof: Proof) {
        if is_proved {
            self.outcome.proofs.insts[result] = Some(proof);
        }
    }

    fn settle(&mut self, result: Value, number: i128) {
        self.outcome.proofs.insts[result] = Some(Proof::Constant(number));
        self.facts.define(result, Range::exactly(number));
    }

    fn plain_range(&self, op: &Op, ty: Type) -> Option<Range> {
        match *op {
            Op::Const(bits) => Some(Range::exactly(integers::decode(bits, ty))),
            Op::Select { then, otherwise, .. } => Some(self.facts.range(then).union(self.facts.range(otherwise))),
            Op::Unary(UnaryOp::CountOnes | UnaryOp::LeadingZeros | UnaryOp::TrailingZeros, _) => {
                Some(Range::new(0, i128::from(integers::width(ty))))
            }
            Op::Call { .. } => self.own_result(op, None),
            Op::Field(whole, field) => self.own_result(self.nest.op(self.function, whole)?, Some(field)),
            Op::Tag(value) => match self.function.ty(value) {
                Type::Enum(id) => Some(Range::new(0, self.types.enums[id].cases.len() as i128 - 1)),
                _ => None,
            },
            Op::Load(address) => match *self.nest.op(self.function, address)? {
                Op::ObjectField { kind, .. } if matches!(self.types.objects[kind].kind, ObjectKind::Buffer(_)) => {
                    Some(Range::new(0, LARGEST_COUNT))
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// A sum, difference or product.
    fn compute(&mut self, result: Value, arithmetic: Arithmetic, overflow: Overflow, a: Value, b: Value) {
        let (left, right) = (self.facts.range(a), self.facts.range(b));
        let mut range = left.apply(arithmetic, right);
        if arithmetic == Arithmetic::Subtract && range.least < 1 && right.constant().is_none() {
            range.least = [1, 0].into_iter().find(|&gap| self.facts.is_at_most(b, a, -gap)).unwrap_or(range.least);
        }
        let fits = range.is_within(Range::of(self.function.ty(a)));
        match overflow {
            Overflow::IsReported if fits => return self.settle(result, 0),
            Overflow::IsReported => return,
            Overflow::Wraps if !fits => return,
            // Only for a counter's step, which the loop passes can then follow.
            Overflow::Wraps => self.prove_if(
                arithmetic != Arithmetic::Multiply && right.constant().is_some(),
                result,
                Proof::CannotWrap,
            ),
            Overflow::Traps => self.prove_if(fits, result, Proof::CannotTrap),
            Overflow::Impossible => {}
        }
        self.facts.define(result, range);
        match (arithmetic, right.constant()) {
            (Arithmetic::Add, Some(amount)) => self.facts.define_offset(result, a, amount),
            (Arithmetic::Subtract, Some(amount)) => self.facts.define_offset(result, a, -amount),
            (Arithmetic::Subtract, None) if right.is_natural() => self.facts.relate(result, a, -right.least),
            (Arithmetic::Add, None) if right.is_natural() => self.facts.relate(a, result, -right.least),
            _ => {}
        }
    }

    fn divide(&mut self, result: Value, arithmetic: Arithmetic, overflow: Overflow, a: Value, b: Value) {
        let (left, right) = (self.facts.range(a), self.facts.range(b));
        let all = Range::of(self.function.ty(a));
        let may_overflow = right.contains(-1) && left.contains(all.least);
        let is_safe = !right.contains(0) && !may_overflow;
        self.prove_if(is_safe && overflow == Overflow::Traps, result, Proof::CannotTrap);
        self.facts.define(result, left.apply(arithmetic, right));
        if left.is_natural() && right.is_natural() {
            let bits = if left.union(right).greatest < 1 << 32 { 32 } else { 64 };
            let proof = match right.constant().filter(|divisor| divisor.count_ones() > 1).map(|by| left.greatest / by) {
                Some(most @ ..=LARGEST_SUBTRACTED) if arithmetic == Arithmetic::Remainder => {
                    Proof::SmallQuotient { bits: i128::BITS - most.leading_zeros() }
                }
                _ => Proof::NaturalDivision { bits },
            };
            self.prove_if(is_safe || overflow == Overflow::Impossible, result, proof);
            self.facts.relate(result, a, 0);
        }
        if arithmetic == Arithmetic::Remainder && right.is_natural() {
            self.facts.relate(result, b, -1);
        }
    }

    fn bitwise(&mut self, result: Value, op: BinaryOp, a: Value, b: Value) {
        let (left, right) = (self.facts.range(a), self.facts.range(b));
        let ty = self.function.ty(a);
        let is_amount = right.is_within(Range::new(0, i128::from(integers::width(ty)) - 1));
        let factors = || Range::new(1 << right.least, 1 << right.greatest);
        let range = match op {
            BinaryOp::And => {
                for (operand, range) in [(a, left), (b, right)].into_iter().filter(|(_, range)| range.is_natural()) {
                    self.facts.define(result, Range::new(0, range.greatest));
                    self.facts.relate(result, operand, 0);
                }
                return;
            }
            BinaryOp::Or | BinaryOp::Xor if left.union(right).is_natural() => left.union(right).filled(),
            BinaryOp::ShiftRight if is_amount => {
                let [least, greatest] =
                    [left.least, left.greatest].map(|end| [end >> right.least, end >> right.greatest]);
                Range::new(least[0].min(least[1]), greatest[0].max(greatest[1]))
            }
            BinaryOp::ShiftRight => left.union(Range::exactly(0)),
            BinaryOp::ShiftLeft if is_amount => left.apply(Arithmetic::Multiply, factors()),
            _ => return,
        };
        if range.is_within(Range::of(ty)) {
            self.facts.define(result, range);
        }
    }

    fn convert(&mut self, result: Value, conversion: Conversion, operand: Value) {
        let from = self.function.ty(operand);
        if !is_integer(from) && from != Type::Bool {
            return;
        }
        let range = self.facts.range(operand);
        let fits = range.is_within(Range::of(self.function.ty(result)));
        self.prove_if(fits && conversion == Conversion::Checked, result, Proof::CannotTrap);
        if fits || conversion == Conversion::Checked {
            self.facts.define(result, range);
            self.facts.define_offset(result, operand, 0);
        }
    }
}
