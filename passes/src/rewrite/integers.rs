//! Integers as numbers rather than bits, and the families of operations on them. A `Bool` counts as one unsigned bit.

use tcc_sil::{BinaryOp, Comparison, IntType, Type};

fn width_and_sign(ty: Type) -> (u32, bool) {
    match ty {
        Type::Int(int) => (u32::from(int.bits), int.is_signed),
        Type::Bool => (1, false),
        Type::Float32 => (32, false),
        _ => (64, false),
    }
}

pub fn width(ty: Type) -> u32 {
    width_and_sign(ty).0
}

pub fn is_integer(ty: Type) -> bool {
    matches!(ty, Type::Int(_))
}

pub fn unsigned(ty: Type) -> Type {
    Type::Int(IntType { bits: width(ty) as u8, is_signed: false })
}

/// The least and the greatest value.
pub fn limits(ty: Type) -> (i128, i128) {
    match width_and_sign(ty) {
        (width, true) => (-(1 << (width - 1)), (1 << (width - 1)) - 1),
        (width, false) => (0, (1 << width) - 1),
    }
}

pub fn fits(number: i128, ty: Type) -> bool {
    let (least, greatest) = limits(ty);
    (least..=greatest).contains(&number)
}

pub fn decode(bits: u64, ty: Type) -> i128 {
    match width_and_sign(ty) {
        (width, true) => i128::from((bits << (64 - width)) as i64 >> (64 - width)),
        (_, false) => i128::from(bits),
    }
}

/// Wraps a number that does not fit.
pub fn encode(number: i128, ty: Type) -> u64 {
    number as u64 & (u64::MAX >> (64 - width(ty)))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

/// What becomes of a result that does not fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overflow {
    Traps,
    Wraps,
    Impossible,
    /// The instruction gives whether it fits, and not the result.
    IsReported,
}

const OPERATIONS: [(BinaryOp, Arithmetic, Overflow); 16] = {
    use {Arithmetic as A, BinaryOp::*, Overflow::*};
    [
        (Add, A::Add, Traps),
        (Subtract, A::Subtract, Traps),
        (Multiply, A::Multiply, Traps),
        (Divide, A::Divide, Traps),
        (Remainder, A::Remainder, Traps),
        (WrappingAdd, A::Add, Wraps),
        (WrappingSubtract, A::Subtract, Wraps),
        (WrappingMultiply, A::Multiply, Wraps),
        (UncheckedAdd, A::Add, Impossible),
        (UncheckedSubtract, A::Subtract, Impossible),
        (UncheckedMultiply, A::Multiply, Impossible),
        (UncheckedDivide, A::Divide, Impossible),
        (UncheckedRemainder, A::Remainder, Impossible),
        (AddOverflows, A::Add, IsReported),
        (SubtractOverflows, A::Subtract, IsReported),
        (MultiplyOverflows, A::Multiply, IsReported),
    ]
};

pub fn classify(op: BinaryOp) -> Option<(Arithmetic, Overflow)> {
    OPERATIONS.iter().find(|row| row.0 == op).map(|row| (row.1, row.2))
}

/// The arithmetic of an operation whose result, if there is one, is the mathematical one.
pub fn exact(op: BinaryOp) -> Option<Arithmetic> {
    match classify(op)? {
        (arithmetic, Overflow::Traps | Overflow::Impossible) => Some(arithmetic),
        _ => None,
    }
}

/// The operation to use where the tests that ruled out its overflow may not have run.
pub fn speculated(op: BinaryOp) -> BinaryOp {
    match classify(op) {
        Some((arithmetic, Overflow::Impossible)) if !arithmetic.divides() => arithmetic.op(Overflow::Wraps),
        _ => op,
    }
}

impl Arithmetic {
    /// Division neither wraps nor reports.
    pub fn op(self, overflow: Overflow) -> BinaryOp {
        OPERATIONS.iter().find(|row| (row.1, row.2) == (self, overflow)).expect("an operation that exists").0
    }

    /// None on division by zero, or beyond 128 bits.
    pub fn apply(self, left: i128, right: i128) -> Option<i128> {
        match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => left.checked_div(right),
            Self::Remainder => left.checked_rem(right),
        }
    }

    pub fn divides(self) -> bool {
        matches!(self, Self::Divide | Self::Remainder)
    }
}

/// What holds of two integers when the comparison does not.
pub fn negated(comparison: Comparison) -> Comparison {
    use Comparison::*;
    match comparison {
        Equal => NotEqual,
        NotEqual => Equal,
        Less => GreaterOrEqual,
        LessOrEqual => Greater,
        Greater => LessOrEqual,
        GreaterOrEqual => Less,
    }
}

/// The same test with its operands exchanged.
pub fn swapped(comparison: Comparison) -> Comparison {
    use Comparison::*;
    match comparison {
        Equal | NotEqual => comparison,
        Less => Greater,
        LessOrEqual => GreaterOrEqual,
        Greater => Less,
        GreaterOrEqual => LessOrEqual,
    }
}
