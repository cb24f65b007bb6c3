//! `if-convert`: computes both arms of a small, unpredictable `if` in a loop, and selects the result.
//!
//! ```swift
//! n = n % 2 == 0 ? n / 2 : 3 * n + 1
//! ```
//!
//! LLVM does this itself, but not for an arm that can trap. Here each checked operation of the arm not taken is given
//! zero for its second operand, with which no sum, difference or product overflows; in the arm taken it is unchanged.
//! It pays for tests of low bits, remainders, signs and array elements, which a processor mispredicts; and for
//! `if test { count += 1 }` whatever the test, since adding zero leaves nothing to select.

use tcc_sil::{BinaryOp, Block, Edge, Function, Inst, Module, Op, Terminator, Value, Values};

use super::{Nest, transform};
use crate::{
    Context,
    rewrite::{
        Emitter,
        integers::{self, Overflow, is_integer},
    },
};

const LARGEST_ARM: usize = 3;

pub fn run(module: &mut Module, context: &mut Context) {
    transform(module, context, |_, _, function, nest, context| {
        let in_loops = nest.cfg.order().iter().filter(|&&block| nest.loops.innermost(block).is_some());
        let choices: Vec<Choice> = in_loops.filter_map(|&block| Choice::new(function, nest, block)).collect();
        for choice in &choices {
            context.applied(function, function.blocks[choice.block].terminator_span, || {
                "both sides of this choice are computed, with their checks, so there is no branch to mispredict".into()
            });
            choice.convert(function);
        }
        !choices.is_empty()
    });
}

struct Choice {
    block: Block,
    condition: Value,
    arms: [Arm; 2],
}

struct Arm {
    insts: Vec<Inst>,
    onward: Edge,
}

impl Arm {
    /// Whether it makes `sum` by a checked addition to `base`, or subtraction, so that the two are equal if it is not taken.
    fn adds_to(&self, sum: Value, base: Value) -> bool {
        let adds = |op: &Op| matches!(*op, Op::Binary(BinaryOp::Add | BinaryOp::Subtract, left, _) if left == base);
        self.insts.iter().any(|inst| inst.result == sum && adds(&inst.op))
    }
}

fn only_adds([then, otherwise]: &[Arm; 2]) -> bool {
    let mut pairs = then.onward.args.iter().zip(&otherwise.onward.args);
    then.insts.len() + otherwise.insts.len() == 1
        && pairs.all(|(&a, &b)| a == b || then.adds_to(a, b) || otherwise.adds_to(b, a))
}

impl Choice {
    fn new(function: &Function, nest: &Nest, block: Block) -> Option<Self> {
        let Terminator::Branch { condition, then, otherwise } = &function.blocks[block].terminator else { return None };
        let arms = [then, otherwise].map(|edge| {
            let data = &function.blocks[edge.target];
            match &data.terminator {
                Terminator::Jump(onward)
                    if nest.cfg.predecessors(edge.target).len() == 1
                        && data.params.is_empty()
                        && data.size() <= LARGEST_ARM
                        && data.insts.iter().all(|inst| is_cheap(function, nest, inst)) =>
                {
                    Arm { insts: data.insts.clone(), onward: onward.clone() }
                }
                _ => Arm { insts: Vec::new(), onward: edge.clone() },
            }
        });
        let mut pairs = arms[0].onward.args.iter().zip(&arms[1].onward.args);
        let converts = arms[0].onward.target == arms[1].onward.target
            && pairs.all(|(a, b)| a == b || is_integer(function.ty(*a)))
            && arms.iter().flat_map(|arm| &arm.insts).any(|inst| matches!(overflow_of(inst), Some(Overflow::Traps)))
            && (only_adds(&arms) || is_unpredictable(function, nest, *condition, &arms));
        converts.then_some(Self { block, condition: *condition, arms })
    }

    fn convert(&self, function: &mut Function) {
        let span = function.blocks[self.block].terminator_span;
        let mut emitter = Emitter::new(function, self.block, span);
        for (arm, is_then) in self.arms.iter().zip([true, false]) {
            for mut inst in arm.insts.iter().cloned() {
                if let Op::Binary(op, _, right) = &mut inst.op {
                    match integers::classify(*op) {
                        Some((_, Overflow::Traps)) => {
                            let zero = emitter.constant(0, emitter.function.ty(*right));
                            let (then, otherwise) = if is_then { (*right, zero) } else { (zero, *right) };
                            *right = emitter.select(self.condition, then, otherwise);
                        }
                        _ => *op = integers::speculated(*op),
                    }
                }
                emitter.function.blocks[self.block].insts.push(inst);
            }
        }
        let [then, otherwise] = self.arms.each_ref().map(|arm| &arm.onward);
        let pairs = then.args.iter().zip(&otherwise.args);
        let choose = |(&a, &b)| match (self.arms[0].adds_to(a, b), self.arms[1].adds_to(b, a)) {
            (false, false) if a != b => emitter.select(self.condition, a, b),
            (_, true) => b,
            _ => a,
        };
        let args: Values = pairs.map(choose).collect();
        emitter.jump(then.target, args);
    }
}

fn overflow_of(inst: &Inst) -> Option<Overflow> {
    let Op::Binary(op, ..) = inst.op else { return None };
    integers::classify(op).map(|(_, overflow)| overflow)
}

fn is_cheap(function: &Function, nest: &Nest, inst: &Inst) -> bool {
    is_integer(function.ty(inst.result))
        && match inst.op {
            Op::Binary(op, _, divisor)
                if integers::classify(op).is_some_and(|(arithmetic, _)| arithmetic.divides()) =>
            {
                overflow_of(inst) == Some(Overflow::Impossible)
                    && nest.number(function, divisor).is_some_and(|divisor| divisor.count_ones() == 1)
            }
            Op::Binary(..) | Op::Const(_) => true,
            _ => false,
        }
}

fn is_unpredictable(function: &Function, nest: &Nest, condition: Value, arms: &[Arm; 2]) -> bool {
    let negates = |value| {
        let is_negation = |inst: &Inst| matches!(inst.op, Op::Binary(BinaryOp::Subtract, zero, it) if it == value && nest.number(function, zero) == Some(0));
        arms.iter().flat_map(|arm| &arm.insts).any(is_negation)
    };
    let is_data = |value| match nest.op(function, value) {
        Some(Op::Binary(BinaryOp::And, _, mask)) => nest.number(function, *mask) == Some(1),
        Some(Op::Binary(BinaryOp::Remainder | BinaryOp::UncheckedRemainder, _, divisor)) => {
            nest.number(function, *divisor).is_some_and(|divisor| divisor <= 4)
        }
        Some(Op::Load(address)) => matches!(nest.op(function, *address), Some(Op::Element { .. })),
        _ => false,
    };
    match nest.op(function, condition) {
        Some(&Op::Compare(_, left, right)) => is_data(left) || is_data(right) || negates(left),
        _ => is_data(condition),
    }
}
