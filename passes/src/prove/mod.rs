//! `prove`: removes the checks and comparisons whose outcome follows from the ranges of their operands.
//!
//! ```swift
//! for i in 1..<a.count {       // here 1 <= i < a.count,
//!     b = a[i] &- a[i - 1]     // so `i - 1` cannot overflow, and neither subscript needs its check
//! }
//! ```
//!
//! Facts come from definitions, from the branches and checks that dominate a point, from loop counters and from [`calls`].
//! A variable that a loop carries is first guessed to keep its sign; the guess is widened until a whole walk confirms it,
//! which makes it true by induction. The pass knows differences between two values, and nothing of sums of several: it
//! cannot bound `row * width + column`, which is left to `hoist-checks`.

mod calls;
mod checks;
mod facts;
mod range;
mod walk;

use rustc_hash::FxHashMap;
use tcc_sil::{
    BinaryOp, Block, CallGraph, Cfg, Conversion, Function, Inst, IntType, Module, Op, Terminator, Type, Value,
};

pub use self::checks::{Check, drop_checks_in, test_of, without_check};
use self::{
    calls::Arguments,
    range::Range,
    walk::{Carried, Outcome, Proof, Proofs, Subject},
};
use crate::{
    Context,
    loops::Nest,
    rewrite::{
        Emitter,
        integers::{self, Arithmetic, Overflow},
    },
    simplify::Tidy,
};

/// After this many wrong guesses, nothing is assumed of any variable.
const MOST_GUESSES: usize = 6;
const MOST_NARROWINGS: usize = 3;

pub fn run(module: &mut Module, context: &mut Context) {
    let (tidy, graph) = (Tidy::new(module, context), CallGraph::new(module));
    let mut arguments = Arguments::new(module, &graph);
    for &id in graph.components().iter().rev().flatten() {
        let function = &mut module.functions[id];
        if !function.insts().any(|inst| matches!(inst.op, Op::Compare(..)) || Check::of(function, inst).is_some()) {
            arguments.note_unknown(function);
            continue;
        }
        let mut proved = function.clone();
        let nest = Nest::canonical(&mut proved, Cfg::new(function));
        let boundary = arguments.boundary(&module.types, id, &mut proved);
        let outcome = find_proofs(&Subject { types: &module.types, function: &proved, nest: &nest, boundary });
        arguments.note(&outcome.passed);
        if apply(&mut proved, &nest, &outcome.proofs, context) {
            tidy.run(&module.types, &mut proved);
            *function = proved;
        }
    }
}

/// `drop-checks`: what `-Ounchecked` means. The programmer promises that no check would fail.
pub fn drop_checks(module: &mut Module, _: &mut Context) {
    for function in module.functions.values_mut() {
        for block in function.blocks.keys() {
            drop_checks_in(function, block, |_| true);
        }
    }
}

fn find_proofs(subject: &Subject) -> Outcome {
    let mut guesses = Carried::new();
    for round in 0.. {
        let outcome = walk::walk(subject, |param, arriving| match subject.function.ty(param) {
            ty if round >= MOST_GUESSES => Range::of(ty),
            ty => guesses[param].map_or(arriving, |guess| guess.union(arriving)).widened(ty),
        });
        if outcome.assumed.is_empty() {
            return outcome;
        }
        let mut is_confirmed = true;
        for &(param, assumed) in &outcome.assumed {
            if let Some(carried) = outcome.carried[param].filter(|carried| !carried.is_within(assumed)) {
                guesses[param] = Some(carried.union(assumed));
                is_confirmed = false;
            }
        }
        if is_confirmed {
            return narrow(subject, outcome);
        }
    }
    unreachable!("a guess of every value is confirmed")
}

/// What was carried is known to be true, and may be much narrower than the guess. That may narrow a variable that takes
/// the value of another, as in `(a, b) = (b, (a + b) % m)`.
fn narrow(subject: &Subject, mut outcome: Outcome) -> Outcome {
    for _ in 0..MOST_NARROWINGS {
        let carried = std::mem::take(&mut outcome.carried);
        outcome = walk::walk(subject, |param, arriving| carried[param].map_or(arriving, |it| it.union(arriving)));
        let span = |range: Option<Range>| range.map_or(0, |range| range.greatest - range.least);
        if !outcome.assumed.iter().any(|&(param, _)| span(outcome.carried[param]) < span(carried[param]) >> 8) {
            break;
        }
    }
    outcome
}

fn apply(function: &mut Function, nest: &Nest, proofs: &Proofs, context: &mut Context) -> bool {
    // Constants are read first, as the rewriting moves them.
    let divisors: FxHashMap<Value, i128> = function
        .insts()
        .filter_map(|inst| match (proofs.insts[inst.result], &inst.op) {
            (Some(Proof::NaturalDivision { .. }), &Op::Binary(_, _, by)) => {
                Some((inst.result, nest.number(function, by)?))
            }
            _ => None,
        })
        .collect();
    for &(block, taken) in &proofs.branches {
        let terminator = &mut function.blocks[block].terminator;
        let edge = terminator.edges()[taken].clone();
        *terminator = Terminator::Jump(edge);
    }
    let mut has_changed = !proofs.branches.is_empty();
    for &block in nest.cfg.order() {
        for mut inst in std::mem::take(&mut function.blocks[block].insts) {
            let Some(proof) = proofs.insts[inst.result] else {
                function.blocks[block].insts.push(inst);
                continue;
            };
            if let Some(check) = Check::of(function, &inst) {
                context.applied(function, inst.span, || format!("the {} was removed: it cannot fail", check.name()));
            }
            let op = match proof {
                Proof::CannotTrap => without_check(function, &inst).expect("only a check is proved not to trap"),
                Proof::CannotWrap => match inst.op {
                    Op::Binary(BinaryOp::WrappingAdd, left, right) => Op::Binary(BinaryOp::UncheckedAdd, left, right),
                    Op::Binary(_, left, right) => Op::Binary(BinaryOp::UncheckedSubtract, left, right),
                    _ => unreachable!("only a sum or difference is proved not to wrap"),
                },
                Proof::Constant(number) => Op::Const(integers::encode(number, function.ty(inst.result))),
                Proof::SmallQuotient { bits } => subtract_multiples(function, block, &inst, bits),
                Proof::NaturalDivision { bits } => {
                    natural_division(function, block, &inst, bits, divisors.get(&inst.result).copied())
                }
            };
            has_changed |= op != inst.op;
            inst.op = op;
            function.blocks[block].insts.push(inst);
        }
    }
    has_changed
}

/// Without signs, dividing by a power of two is a shift, and any other division is quicker too, the more so if narrow.
fn natural_division(function: &mut Function, block: Block, inst: &Inst, bits: u8, divisor: Option<i128>) -> Op {
    let Op::Binary(op, left, right) = inst.op else { unreachable!("a division has two operands") };
    let (arithmetic, _) = integers::classify(op).expect("a division is arithmetic");
    let ty = function.ty(left);
    let mut emitter = Emitter::new(function, block, inst.span);
    if let Some(divisor) = divisor.filter(|divisor| divisor.count_ones() == 1) {
        return match arithmetic {
            Arithmetic::Divide => Op::Binary(BinaryOp::ShiftRight, left, emitter.constant(divisor.ilog2().into(), ty)),
            _ => Op::Binary(BinaryOp::And, left, emitter.constant(divisor - 1, ty)),
        };
    }
    let op = arithmetic.op(Overflow::Impossible);
    let unsigned = Type::Int(IntType { bits: bits.min(integers::width(ty) as u8), is_signed: false });
    if unsigned == ty {
        return Op::Binary(op, left, right);
    }
    let [left, right] = [left, right].map(|operand| emitter.resize(operand, unsigned));
    Op::Convert(Conversion::Wrapping, emitter.binary(op, left, right))
}

/// Long division, one bit of the quotient at a time. The largest multiple fits, as the dividend may reach it.
fn subtract_multiples(function: &mut Function, block: Block, inst: &Inst, bits: u32) -> Op {
    let Op::Binary(_, mut rest, divisor) = inst.op else { unreachable!("a division has two operands") };
    let mut emitter = Emitter::new(function, block, inst.span);
    for bit in (0..bits).rev() {
        let multiple = emitter.binary_with(BinaryOp::ShiftLeft, divisor, bit.into());
        rest = emitter.subtract_if_reached(rest, multiple);
    }
    Op::Convert(Conversion::Wrapping, rest)
}
