//! Evaluates operations on constants exactly as the program would.

use std::cmp::Ordering;

use tcc_sil::{BinaryOp, Comparison, Conversion, Function, Op, Type, UnaryOp, Value};

use crate::rewrite::integers::{self, Arithmetic, Overflow, decode, encode, fits};

/// The bits of the result, of type `ty`. None if an operand is unknown, or the operation would trap.
pub fn evaluate(function: &Function, op: &Op, ty: Type, bits: impl Fn(Value) -> Option<u64>) -> Option<u64> {
    match *op {
        Op::Const(bits) => Some(bits),
        Op::Zero if is_plain_scalar(ty) => Some(0),
        Op::Unary(op, a) => unary(op, bits(a)?, ty),
        Op::Binary(op, a, b) if is_float(ty) => float_binary(op, bits(a)?, bits(b)?, ty),
        Op::Binary(op, a, b) => integer_binary(op, bits(a)?, bits(b)?, function.ty(a)),
        Op::Compare(comparison, a, b) => Some(u64::from(compare(comparison, bits(a)?, bits(b)?, function.ty(a)))),
        Op::Convert(conversion, a) => convert(conversion, bits(a)?, function.ty(a), ty),
        _ => None,
    }
}

/// Whether its values are a few bits that hold no reference.
pub fn is_plain_scalar(ty: Type) -> bool {
    matches!(ty, Type::Bool | Type::Int(_) | Type::Float32 | Type::Float64 | Type::Address)
}

pub fn is_float(ty: Type) -> bool {
    matches!(ty, Type::Float32 | Type::Float64)
}

fn to_float(bits: u64, ty: Type) -> f64 {
    if ty == Type::Float32 { f64::from(f32::from_bits(bits as u32)) } else { f64::from_bits(bits) }
}

/// The sign and payload of a NaN are the processor's to choose. Rounding twice is harmless for one basic operation, as
/// a double has more than twice a float's digits.
fn from_float(number: f64, ty: Type) -> Option<u64> {
    let bits = if ty == Type::Float32 { u64::from((number as f32).to_bits()) } else { number.to_bits() };
    (!number.is_nan()).then_some(bits)
}

fn unary(op: UnaryOp, bits: u64, ty: Type) -> Option<u64> {
    let unused = 64 - integers::width(ty);
    let float = |operation: fn(f64) -> f64| from_float(operation(to_float(bits, ty)), ty);
    match op {
        UnaryOp::Not => Some(encode(i128::from(!bits), ty)),
        UnaryOp::Likely | UnaryOp::Predictable | UnaryOp::Unpredictable => Some(bits),
        UnaryOp::CountOnes => Some(u64::from(bits.count_ones())),
        UnaryOp::LeadingZeros => Some(u64::from(bits.leading_zeros() - unused)),
        UnaryOp::TrailingZeros => Some(u64::from(bits.trailing_zeros().min(integers::width(ty)))),
        UnaryOp::ByteSwap => Some(bits.swap_bytes() >> unused),
        UnaryOp::Negate => float(|number| -number),
        UnaryOp::Abs => float(f64::abs),
        UnaryOp::SquareRoot => float(f64::sqrt),
        UnaryOp::Floor => float(f64::floor),
        UnaryOp::Ceiling => float(f64::ceil),
        UnaryOp::Truncate => float(f64::trunc),
        UnaryOp::RoundAway => float(f64::round),
        UnaryOp::RoundEven => float(f64::round_ties_even),
    }
}

fn float_binary(op: BinaryOp, left: u64, right: u64, ty: Type) -> Option<u64> {
    let (left, right) = (to_float(left, ty), to_float(right, ty));
    match op {
        BinaryOp::Add => from_float(left + right, ty),
        BinaryOp::Subtract => from_float(left - right, ty),
        BinaryOp::Multiply => from_float(left * right, ty),
        BinaryOp::Divide => from_float(left / right, ty),
        _ => None,
    }
}

fn integer_binary(op: BinaryOp, left: u64, right: u64, ty: Type) -> Option<u64> {
    let (left, right) = (decode(left, ty), decode(right, ty));
    if let Some((arithmetic, overflow)) = integers::classify(op) {
        let result = arithmetic.apply(left, right).filter(|&result| fits(result, ty));
        return match (arithmetic, overflow) {
            (_, Overflow::IsReported) => Some(u64::from(result.is_none())),
            (Arithmetic::Multiply, Overflow::Wraps) => Some(encode(left.wrapping_mul(right), ty)),
            (_, Overflow::Wraps) => Some(encode(arithmetic.apply(left, right)?, ty)),
            (Arithmetic::Remainder, _) if !fits(left.checked_div(right)?, ty) => None,
            _ => Some(encode(result?, ty)),
        };
    }
    let amount = right.rem_euclid(i128::from(integers::width(ty)));
    let result = match op {
        BinaryOp::And => left & right,
        BinaryOp::Or => left | right,
        BinaryOp::Xor => left ^ right,
        BinaryOp::ShiftLeft => left << amount,
        BinaryOp::ShiftRight => left >> amount,
        BinaryOp::MultiplyHigh => left.wrapping_mul(right) >> integers::width(ty),
        _ => return None,
    };
    Some(encode(result, ty))
}

fn compare(comparison: Comparison, left: u64, right: u64, ty: Type) -> bool {
    let ordering = if is_float(ty) {
        to_float(left, ty).partial_cmp(&to_float(right, ty))
    } else {
        Some(decode(left, ty).cmp(&decode(right, ty)))
    };
    ordering.map_or(comparison == Comparison::NotEqual, |ordering| holds(comparison, ordering))
}

pub fn holds(comparison: Comparison, ordering: Ordering) -> bool {
    match comparison {
        Comparison::Equal => ordering.is_eq(),
        Comparison::NotEqual => ordering.is_ne(),
        Comparison::Less => ordering.is_lt(),
        Comparison::LessOrEqual => ordering.is_le(),
        Comparison::Greater => ordering.is_gt(),
        Comparison::GreaterOrEqual => ordering.is_ge(),
    }
}

fn convert(conversion: Conversion, bits: u64, from: Type, to: Type) -> Option<u64> {
    match (conversion, is_float(from), to) {
        (Conversion::Bits, ..) => Some(bits),
        (_, true, Type::Float32 | Type::Float64) => from_float(to_float(bits, from), to),
        (_, true, _) => {
            let number = to_float(bits, from);
            (number.is_finite() && fits(number as i128, to)).then(|| encode(number as i128, to))
        }
        (_, false, Type::Float32) => Some(u64::from((decode(bits, from) as f32).to_bits())),
        (_, false, Type::Float64) => Some((decode(bits, from) as f64).to_bits()),
        (_, false, _) => {
            let number = decode(bits, from);
            (conversion == Conversion::Wrapping || fits(number, to)).then(|| encode(number, to))
        }
    }
}
