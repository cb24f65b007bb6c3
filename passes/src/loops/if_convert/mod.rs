//! `if-convert`: computes both arms of a small, unpredictable `if` in a loop, and selects the result.
//!
//! ```swift
//! n = n % 2 == 0 ? n / 2 : 3 * n + 1
//! if a[middle] < x { low = middle + 1 } else { high = middle }
//! if a[j] < pivot { a.swapAt(i, j); i += 1 }
//! if l[i] < r[j] { out.append(l[i]); i += 1 } else { out.append(r[j]); j += 1 }
//! ```
//!
//! LLVM does this itself, but not for an arm that can trap or that stores. [`meld`] first makes one of what both arms
//! start with, and [`choices`] then runs what is left of both. Where a branch must stay, [`conditions`] makes one of the
//! several in `a && b`. It pays where a processor would often guess wrong: in
//! tests of low bits, remainders, signs and array elements.

mod choices;
mod conditions;
mod meld;
mod records;
mod speculation;

use tcc_sil::{BinaryOp, Block, Cfg, Function, Module, Op, Terminator, Type, Types, Value};

use super::{Nest, transform};
use crate::{Context, simplify::Tidy};

/// How many operations may lie between a test and the data that makes it unpredictable.
const DATA_DEPTH: u32 = 3;

pub fn run(module: &mut Module, context: &mut Context) {
    let tidy = Tidy::new(module, context);
    transform(module, context, |module, _, function, first, context| {
        let (mut fresh, mut is_stale, mut has_changed) = (None, false, false);
        for step in [meld::run, choices::run, conditions::run, records::run] {
            if is_stale {
                tidy.run(&module.types, function);
                fresh = Some(Nest::canonical(function, Cfg::new(function)));
            }
            is_stale = step(module, function, fresh.as_ref().unwrap_or(first), context);
            has_changed |= is_stale;
        }
        has_changed
    });
}

/// Whether two values of the type can be selected between at no cost.
fn is_plain(types: &Types, ty: Type) -> bool {
    types.is_trivial(ty) && !types.holds_address(ty)
}

/// The blocks that branch inside a loop, each with its condition.
fn branches(function: &Function, nest: &Nest) -> Vec<(Block, Value)> {
    let branch = |&block: &Block| match function.blocks[block].terminator {
        Terminator::Branch { condition, .. } => nest.loops.innermost(block).map(|_| (block, condition)),
        _ => None,
    };
    nest.cfg.order().iter().filter_map(branch).collect()
}

/// Whether a condition depends on data that a processor is unlikely to find a pattern in.
fn is_unpredictable(function: &Function, nest: &Nest, condition: Value) -> bool {
    is_data(function, nest, condition, DATA_DEPTH)
}

fn is_data(function: &Function, nest: &Nest, value: Value, depth: u32) -> bool {
    let follows = |operand| depth > 0 && is_data(function, nest, operand, depth - 1);
    let is_at_most = |value, most| nest.number(function, value).is_some_and(|number| (1..=most).contains(&number));
    match nest.op(function, value) {
        Some(&Op::Binary(BinaryOp::And, _, mask)) if is_at_most(mask, 1) => true,
        Some(&Op::Binary(BinaryOp::Remainder | BinaryOp::UncheckedRemainder, _, divisor)) => is_at_most(divisor, 4),
        Some(Op::Element { .. }) => true,
        Some(&(Op::Load(inner) | Op::StructField { base: inner, .. })) => is_data(function, nest, inner, depth),
        Some(&(Op::Field(inner, _) | Op::Convert(_, inner) | Op::Unary(_, inner))) => follows(inner),
        Some(&(Op::Compare(_, left, right) | Op::Binary(_, left, right))) => follows(left) || follows(right),
        _ => false,
    }
}
