//! What a condition is computed from.

use tcc_sil::{BinaryOp, Definition, Function, Op, Value};

use crate::{
    loops::{Nest, step_of},
    rewrite::integers::{self, Arithmetic},
};

/// How many operations may lie between a test and the data that makes it unpredictable.
const DATA_DEPTH: u32 = 3;
const DEPENDENCE_DEPTH: u32 = 8;

/// Whether a condition depends on data that a processor is unlikely to find a pattern in.
pub fn is_unpredictable(function: &Function, nest: &Nest, condition: Value) -> bool {
    is_data(function, nest, condition, DATA_DEPTH)
}

fn is_data(function: &Function, nest: &Nest, value: Value, depth: u32) -> bool {
    let follows = |operand| depth > 0 && is_data(function, nest, operand, depth - 1);
    let is_at_most = |value, most| nest.number(function, value).is_some_and(|number| (1..=most).contains(&number));
    match nest.op(function, value) {
        Some(&Op::Binary(BinaryOp::And, whole, mask)) if is_at_most(mask, 1) => !is_counter(function, nest, whole),
        Some(&Op::Binary(BinaryOp::Remainder | BinaryOp::UncheckedRemainder, whole, divisor)) => {
            is_at_most(divisor, 4) && !is_counter(function, nest, nest.unconverted(function, whole))
        }
        Some(Op::Element { .. }) => true,
        Some(&(Op::Load(inner) | Op::StructField { base: inner, .. })) => is_data(function, nest, inner, depth),
        Some(&(Op::Field(inner, _) | Op::Convert(_, inner) | Op::Unary(_, inner))) => follows(inner),
        Some(&(Op::Compare(_, left, right) | Op::Binary(_, left, right))) => follows(left) || follows(right),
        _ => false,
    }
}

/// Whether the condition is slow to follow from this value, which does not simply count a loop's rounds.
pub fn is_cursor(function: &Function, nest: &Nest, condition: Value, value: Value) -> bool {
    dependence(function, nest, condition, value) >= Dependence::ThroughProduct && !is_counter(function, nest, value)
}

pub fn is_counter(function: &Function, nest: &Nest, value: Value) -> bool {
    let Some(Definition::Param { block, index }) = nest.definitions.get(value) else { return false };
    let id = nest.loops.innermost(block).filter(|&id| nest.header(id) == block);
    id.is_some_and(|id| step_of(function, nest, id, index as usize).is_some())
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Dependence {
    None,
    Direct,
    ThroughProduct,
    ThroughMemory,
}

pub fn dependence(function: &Function, nest: &Nest, value: Value, source: Value) -> Dependence {
    dependence_within(function, nest, value, source, DEPENDENCE_DEPTH)
}

fn dependence_within(function: &Function, nest: &Nest, value: Value, source: Value, depth: u32) -> Dependence {
    let mut found = if value == source { Dependence::Direct } else { Dependence::None };
    let Some(op) = nest.op(function, value).filter(|op| depth > 0 && !matches!(op, Op::Call { .. } | Op::Struct(_)))
    else {
        return found;
    };
    op.for_each_operand(|operand| found = found.max(dependence_within(function, nest, operand, source, depth - 1)));
    let is_product = |op| integers::classify(op).is_some_and(|(it, _)| it == Arithmetic::Multiply || it.divides());
    match *op {
        _ if found == Dependence::None || value == source => found,
        Op::Load(_) => Dependence::ThroughMemory,
        Op::Binary(op, ..) if is_product(op) => found.max(Dependence::ThroughProduct),
        _ => found,
    }
}
