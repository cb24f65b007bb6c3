//! The algebraic rules. Each looks at one instruction and at those that made its operands.

use std::cmp::Ordering;

use tcc_sil::{BinaryOp, Comparison, Conversion, Op, Type, UnaryOp, Value};

use super::{Folded, Folder};
use crate::{
    rewrite::integers::{self, Arithmetic, Overflow, fits, is_integer, limits},
    simplify::constants::{holds, is_float},
};

impl Folder<'_> {
    pub(super) fn rewrite(&mut self, op: &Op, ty: Type) -> Option<Folded> {
        match *op {
            Op::Unary(UnaryOp::Not, operand) => self.not(operand),
            Op::Binary(op, left, right) if !is_float(ty) => self.binary(op, left, right),
            Op::Compare(comparison, left, right) => self.compare(comparison, left, right),
            Op::Convert(conversion, operand) => self.convert(conversion, operand, ty),
            Op::Select { condition, then, otherwise } => self.select(condition, then, otherwise, ty),
            Op::Check(condition, _) => (self.bits(condition)? != 0).then_some(Folded::Op(Op::Zero)),
            Op::CheckIndex { index, count } => {
                (0..self.number(count)?).contains(&self.number(index)?).then_some(Folded::Op(Op::Zero))
            }
            Op::Layout(_, measured @ (Type::Int(_) | Type::Float32 | Type::Float64 | Type::Address)) => {
                Some(Folded::Op(Op::Const(u64::from(integers::width(measured) / 8))))
            }
            Op::KeepAlive(value) => self.keep_alive(value),
            Op::Store { value, .. } | Op::Init { value, .. } if self.function.ty(value) == Type::Unit => {
                Some(Folded::Op(Op::Zero))
            }
            Op::Load(_) | Op::Field(..) | Op::Payload(..) if ty == Type::Unit => Some(Folded::Op(Op::Zero)),
            Op::Load(address) => self.load(address, ty),
            _ => self.aggregate(op, ty),
        }
    }

    fn aggregate(&mut self, op: &Op, ty: Type) -> Option<Folded> {
        match *op {
            Op::Field(whole, field) => match self.op(whole)? {
                Op::Struct(fields) => Some(Folded::Value(fields[field as usize])),
                Op::Zero => Some(Folded::Op(Op::Zero)),
                _ => None,
            },
            Op::Struct(ref fields) => {
                let &Op::Field(whole, _) = self.op(*fields.first()?)? else { return None };
                let is_same = |(index, &field)| self.op(field) == Some(&Op::Field(whole, index));
                (self.function.ty(whole) == ty && (0..).zip(fields).all(is_same)).then_some(Folded::Value(whole))
            }
            Op::Tag(value) => match *self.op(value)? {
                Op::Case(case, _) => Some(Folded::Op(Op::Const(u64::from(case)))),
                _ => None,
            },
            Op::Payload(value, wanted) => match *self.op(value)? {
                Op::Case(case, payload) if case == wanted => Some(Folded::Value(payload)),
                _ => None,
            },
            Op::Project { object, kind, field } => match self.origin(object)? {
                Op::Alloc(made, fields) if *made == kind => Some(Folded::Value(fields[field as usize])),
                _ => None,
            },
            Op::CastRef(value) if self.function.ty(value) == ty => Some(Folded::Value(value)),
            Op::CastRef(value) => match *self.op(value)? {
                Op::CastRef(inner) => Some(Folded::Op(Op::CastRef(inner))),
                _ => None,
            },
            Op::Offset { base, index, .. } => (self.bits(index)? == 0).then_some(Folded::Value(base)),
            _ => None,
        }
    }

    /// Keeps the parts alive instead of the whole, which then need not be made.
    fn keep_alive(&mut self, value: Value) -> Option<Folded> {
        if self.types.is_trivial(self.function.ty(value)) {
            return Some(Folded::Op(Op::Zero));
        }
        match self.op(value)?.clone() {
            Op::Case(_, inner) | Op::CastRef(inner) => Some(Folded::Op(Op::KeepAlive(inner))),
            Op::Struct(fields) => {
                for field in fields {
                    self.emit(Op::KeepAlive(field), Type::Unit);
                }
                Some(Folded::Op(Op::Zero))
            }
            Op::Const(_) | Op::Zero | Op::StaticObject(_) | Op::StaticBytes(..) | Op::ConstantBuffer(..) => {
                Some(Folded::Op(Op::Zero))
            }
            _ => None,
        }
    }

    fn not(&mut self, operand: Value) -> Option<Folded> {
        match *self.op(operand)? {
            Op::Unary(UnaryOp::Not, inner) => Some(Folded::Value(inner)),
            Op::Compare(comparison, left, right) if !is_float(self.function.ty(left)) => {
                Some(Folded::Op(Op::Compare(integers::negated(comparison), left, right)))
            }
            _ => None,
        }
    }

    fn binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Option<Folded> {
        let ty = self.function.ty(left);
        let family = integers::classify(op);
        let commutes = matches!(family, Some((Arithmetic::Add | Arithmetic::Multiply, _)))
            || matches!(op, BinaryOp::And | BinaryOp::Or | BinaryOp::Xor);
        if commutes && self.bits(left).is_some() && self.bits(right).is_none() {
            return Some(Folded::Op(Op::Binary(op, right, left)));
        }
        let (same, zero) = (Some(Folded::Value(left)), Some(Folded::Op(Op::Zero)));
        if left == right {
            return match (op, family) {
                (BinaryOp::And | BinaryOp::Or, _) => same,
                (BinaryOp::Xor, _) | (_, Some((Arithmetic::Subtract, _))) => zero,
                _ => None,
            };
        }
        let number = self.number(right)?;
        let Some((arithmetic, overflow)) = family else {
            let is_all_ones = self.bits(right) == Some(integers::encode(-1, ty));
            return match (op, number) {
                (BinaryOp::And | BinaryOp::MultiplyHigh, 0) => zero,
                (_, 0) => same,
                (BinaryOp::And, _) if is_all_ones => same,
                (BinaryOp::Or, _) if is_all_ones => Some(Folded::Value(right)),
                (BinaryOp::Xor, _) if is_all_ones => Some(Folded::Op(Op::Unary(UnaryOp::Not, left))),
                _ => None,
            };
        };
        match (arithmetic, number) {
            (Arithmetic::Add | Arithmetic::Subtract, 0) | (Arithmetic::Multiply | Arithmetic::Divide, 1) => {
                if overflow == Overflow::IsReported { zero } else { same }
            }
            (Arithmetic::Multiply, 0) | (Arithmetic::Remainder, 1) => zero,
            (Arithmetic::Divide | Arithmetic::Remainder, ..-1 | 1..) if overflow == Overflow::Traps => {
                Some(Folded::Op(Op::Binary(arithmetic.op(Overflow::Impossible), left, right)))
            }
            (Arithmetic::Add, _) if overflow == Overflow::Traps => self.offset(left, number, ty),
            (Arithmetic::Subtract, _) if overflow == Overflow::Traps => self.offset(left, -number, ty),
            _ => None,
        }
    }

    /// `(n - 1) - 1` is `n - 2`. The inner operation stays for its own trap, and once it has passed, the outer one
    /// overflows just when the combined one does.
    fn offset(&mut self, operand: Value, outer: i128, ty: Type) -> Option<Folded> {
        let &Op::Binary(op, base, inner) = self.op(operand)? else { return None };
        let total = match integers::exact(op)? {
            Arithmetic::Add => outer + self.number(inner)?,
            Arithmetic::Subtract => outer - self.number(inner)?,
            _ => return None,
        };
        let op = if total < 0 { BinaryOp::Subtract } else { BinaryOp::Add };
        fits(total.abs(), ty).then(|| Folded::Op(Op::Binary(op, base, self.constant(total.abs(), ty))))
    }

    fn compare(&mut self, comparison: Comparison, left: Value, right: Value) -> Option<Folded> {
        let ty = self.function.ty(left);
        let decided = |holds: bool| Some(Folded::Op(Op::Const(u64::from(holds))));
        if is_float(ty) {
            return None;
        } else if left == right {
            return decided(holds(comparison, Ordering::Equal));
        } else if self.bits(left).is_some() {
            return Some(Folded::Op(Op::Compare(integers::swapped(comparison), right, left)));
        }
        let number = self.number(right)?;
        if ty == Type::Bool {
            return match (comparison, number) {
                (Comparison::Equal, 1) | (Comparison::NotEqual, 0) => Some(Folded::Value(left)),
                (Comparison::Equal, 0) | (Comparison::NotEqual, 1) => Some(Folded::Op(Op::Unary(UnaryOp::Not, left))),
                _ => None,
            };
        } else if !is_integer(ty) {
            return None;
        }
        let (least, greatest) = limits(ty);
        match (comparison, self.op(left)) {
            (Comparison::Less | Comparison::GreaterOrEqual, _) if number == least => {
                decided(comparison == Comparison::GreaterOrEqual)
            }
            (Comparison::Greater | Comparison::LessOrEqual, _) if number == greatest => {
                decided(comparison == Comparison::LessOrEqual)
            }
            (_, Some(&Op::Select { condition, then, otherwise })) => {
                let (then, otherwise) = (self.number(then)?, self.number(otherwise)?);
                let [then, otherwise] = [then, otherwise]
                    .map(|arm| self.constant(i128::from(holds(comparison, arm.cmp(&number))), Type::Bool));
                Some(Folded::Op(Op::Select { condition, then, otherwise }))
            }
            // A multiple of a power of two has its low bits clear, whatever its sign.
            (
                Comparison::Equal | Comparison::NotEqual,
                Some(&Op::Binary(BinaryOp::UncheckedRemainder, whole, divisor)),
            ) if number == 0 => {
                let divisor = self.number(divisor).filter(|divisor| divisor.count_ones() == 1)?;
                let mask = self.constant(divisor - 1, ty);
                let low_bits = self.emit(Op::Binary(BinaryOp::And, whole, mask), ty);
                Some(Folded::Op(Op::Compare(comparison, low_bits, right)))
            }
            _ => None,
        }
    }

    fn convert(&mut self, conversion: Conversion, operand: Value, to: Type) -> Option<Folded> {
        let from = self.function.ty(operand);
        if from == to {
            return Some(Folded::Value(operand));
        }
        let holds_all = |wide: Type, narrow: Type| fits(limits(narrow).0, wide) && fits(limits(narrow).1, wide);
        if conversion == Conversion::Checked && is_integer(from) && is_integer(to) && holds_all(to, from) {
            return Some(Folded::Op(Op::Convert(Conversion::Wrapping, operand)));
        }
        // There and back again.
        let &Op::Convert(first, original) = self.op(operand)? else { return None };
        let is_lossless = match (first, conversion) {
            (Conversion::Bits, Conversion::Bits) => !matches!(to, Type::Ref(_)),
            (_, Conversion::Wrapping) => {
                is_integer(from) && is_integer(to) && integers::width(from) >= integers::width(to)
            }
            _ => false,
        };
        (is_lossless && self.function.ty(original) == to).then_some(Folded::Value(original))
    }

    fn select(&mut self, condition: Value, then: Value, otherwise: Value, ty: Type) -> Option<Folded> {
        if then == otherwise {
            return Some(Folded::Value(then));
        }
        match *self.op(condition).unwrap_or(&Op::Zero) {
            Op::Const(bits) => Some(Folded::Value(if bits == 0 { otherwise } else { then })),
            Op::Unary(UnaryOp::Not, condition) => {
                Some(Folded::Op(Op::Select { condition, then: otherwise, otherwise: then }))
            }
            _ if ty == Type::Bool => match (self.bits(then), self.bits(otherwise)) {
                (Some(0), Some(1)) => Some(Folded::Op(Op::Unary(UnaryOp::Not, condition))),
                (Some(1), _) => Some(Folded::Op(Op::Binary(BinaryOp::Or, condition, otherwise))),
                (_, Some(0)) => Some(Folded::Op(Op::Binary(BinaryOp::And, condition, then))),
                _ => None,
            },
            _ => None,
        }
    }
}
