//! `accumulate`: turns recursion whose only pending work is one associative operator into a loop.
//!
//! ```swift
//! func sum(_ n: Int) -> Int { n == 0 ? 0 : n + sum(n - 1) }    // total += n; n -= 1; again
//! ```
//!
//! The recursion adds the terms from the last to the first, and the loop from the first to the last, which could
//! overflow differently. But if no term is negative (or, for `*`, less than one), the partial results only move away
//! from the innermost one, so some step overflows just when the last does. The loop therefore gathers a term only if it
//! has that sign and fits, and otherwise calls a plain copy of the function. The one checked operation at the end then traps when
//! the recursion would have, and at the same point among the program's effects: after the deepest call.
//!
//! Terms that are read from data may well have either sign. Then the loop also keeps its least and greatest totals: each
//! partial result of the recursion is the whole less one of the totals, so those two show whether any would overflow.

use cranelift_entity::SecondaryMap;
use tcc_diagnostics::Span;
use tcc_sil::{
    BinaryOp, Block, Cfg, Comparison, Definitions, Effects, FuncId, Function, Inst, Module, Op, Position, Summaries,
    Terminator, Type, Value, use_counts,
};

use super::{DEEPEST, calls_to, movable_effects, replace_with_loops};
use crate::{
    Context,
    inline::{Site, replace_tail_position},
    rewrite::{
        Emitter,
        integers::{self, Overflow},
    },
};

/// Terms that are all this small cannot overflow 64 bits by the [`DEEPEST`] level.
const SMALL_TERM: u64 = 1 << 16;
/// How many operations may lie between a term and the data that it comes from.
const DATA_DEPTH: u32 = 3;

pub fn run(module: &mut Module, context: &mut Context) {
    replace_with_loops(module, context, find_steps, |function, steps, plain, context| {
        for step in &steps {
            context.applied(function, step.site.span, || {
                "this recursion became a loop: the operation that waited for the call is done on the way down, \
                 in an accumulator"
                    .into()
            });
        }
        make_loop(function, &steps, plain);
    });
}

/// A block that ends by returning `term op call`.
struct Step {
    site: Site,
    op: BinaryOp,
    term: Value,
    is_small: bool,
    /// A signed term of a checked sum, that is not just computed from the arguments.
    is_data: bool,
    span: Span,
}

/// Every call of the function to itself must be a step, with the same operator.
fn find_steps(id: FuncId, function: &Function, summaries: &Summaries) -> Option<Vec<Step>> {
    let cfg = Cfg::new(function);
    let (uses, definitions) = (use_counts(function, &cfg), Definitions::new(function, &cfg));
    let movable = movable_effects(id, function, &cfg, summaries);
    let steps = calls_to(function, |callee| callee == id)
        .into_iter()
        .map(|site| step(function, site, &uses, &definitions, movable));
    let steps: Vec<Step> = steps.collect::<Option<_>>()?;

    let terminators = || cfg.order().iter().map(|&block| &function.blocks[block].terminator);
    let has_base_case = terminators().filter(|end| matches!(end, Terminator::Return(_))).count() > steps.len();
    // A tail call would stop being one, and a variable's address might be an argument that outlives its round.
    let keeps_frame = terminators().any(|end| matches!(end, Terminator::TailCall { .. }))
        || function.insts().any(|inst| matches!(inst.op, Op::Slot(_)));
    let op = steps.first()?.op;
    (has_base_case && !keeps_frame && steps.iter().all(|step| step.op == op)).then_some(steps)
}

fn step(
    function: &Function,
    site: Site,
    uses: &SecondaryMap<Value, u32>,
    definitions: &Definitions,
    movable: Effects,
) -> Option<Step> {
    use BinaryOp::*;
    let data = &function.blocks[site.block];
    let (call, after) = data.insts[site.index?..].split_first()?;
    let Terminator::Return(returned) = data.terminator else { return None };
    let pending = after.iter().find(|inst| inst.result == returned)?;
    let Op::Binary(op @ (Add | Multiply | WrappingAdd | WrappingMultiply | And | Or | Xor), left, right) = pending.op
    else {
        return None;
    };
    let term = if left == call.result { right } else { (right == call.result).then_some(left)? };

    let takes_address = site.args(function).iter().any(|&arg| function.ty(arg) == Type::Address);
    let can_move = |inst: &Inst| match inst.op {
        Op::KeepAlive(_) => !takes_address,
        _ => inst.result == returned || movable.contains(inst.effects(function)),
    };
    let is_step = integers::is_integer(function.result)
        && uses[call.result] == 1
        && uses[returned] == 1
        && after.iter().all(can_move);
    let is_small = op == Add
        && integers::width(function.result) == 64
        && definitions.constant(function, term).is_some_and(|bits| bits <= SMALL_TERM);
    let is_data =
        op == Add && integers::limits(function.result).0 < 0 && is_read(function, definitions, term, DATA_DEPTH);
    is_step.then_some(Step { site, op, term, is_small, is_data, span: pending.span })
}

fn is_read(function: &Function, definitions: &Definitions, value: Value, depth: u32) -> bool {
    let Some(op) = definitions.op(function, value) else { return false };
    let mut found = matches!(op, Op::Load(_) | Op::Project { .. } | Op::Call { .. });
    op.for_each_operand(|operand| found = found || (depth > 0 && is_read(function, definitions, operand, depth - 1)));
    found
}

fn make_loop(function: &mut Function, steps: &[Step], plain: FuncId) {
    let (op, span, ty) = (steps[0].op, steps[0].span, function.result);
    let identity = match op {
        BinaryOp::Multiply | BinaryOp::WrappingMultiply => 1,
        BinaryOp::And => -1,
        _ => 0,
    };
    let checked = integers::classify(op).filter(|&(_, overflow)| overflow == Overflow::Traps).map(|(it, _)| it);
    let is_counting = steps.iter().all(|step| step.is_small);
    let start = function.split_entry();
    let [total, room] = [ty, Type::INT].map(|ty| function.add_param(start, ty));
    let orders = if steps.iter().any(|step| step.is_data) { &[Comparison::Less, Comparison::Greater][..] } else { &[] };
    let extremes = Vec::from_iter(orders.iter().map(|&order| (order, function.add_param(start, ty))));
    let mut emitter = Emitter::new(function, Block::ENTRY, span);
    let [nothing, deepest] = [emitter.constant(identity, ty), emitter.constant(DEEPEST, Type::INT)];
    let first = [nothing, deepest].into_iter().chain(orders.iter().map(|_| nothing));
    function.blocks[Block::ENTRY].terminator.edges_mut()[0].args.extend(first);

    for step in steps {
        // There is a base case, so the entry block, which has just moved, was not a step.
        let (block, index) = (step.site.block, step.site.index.expect("a step is an inner call"));
        let args = step.site.args(function).to_vec();
        let data = &mut function.blocks[block];
        let mut call = data.insts.remove(index);
        if let Op::Call { callee, .. } = &mut call.op {
            *callee = plain;
        }
        let returned = data.terminator.operands()[0];
        let pending = data.insts.iter().rposition(|inst| inst.result == returned).expect("a step has its operator");
        let pending = data.insts.remove(pending);
        let recurse = function.add_block(&[]);
        function.blocks[recurse].insts = vec![call, pending];
        function.terminate(recurse, Terminator::Return(returned), step.span);

        let mut emitter = Emitter::new(function, block, step.span);
        let room = emitter.binary_with(BinaryOp::UncheckedSubtract, room, 1);
        let mut obstacles = vec![emitter.compare_with(Comparison::Equal, room, 0)];
        if let Some(arithmetic) = checked.filter(|_| !is_counting) {
            obstacles.extend(extremes.is_empty().then(|| emitter.compare_with(Comparison::Less, step.term, identity)));
            obstacles.push(emitter.binary(arithmetic.op(Overflow::IsReported), total, step.term));
        }
        for obstacle in obstacles {
            let go_on = emitter.function.add_block(&[]);
            emitter.branch(obstacle, recurse, go_on);
            emitter.block = go_on;
        }
        let next = emitter.binary(checked.map_or(op, |it| it.op(Overflow::Impossible)), total, step.term);
        let extremes = Vec::from_iter(extremes.iter().map(|&(order, so_far)| {
            let is_beyond = emitter.compare(order, next, so_far);
            emitter.select(is_beyond, next, so_far)
        }));
        emitter.jump(start, args.into_iter().chain([next, room]).chain(extremes));
    }

    for block in function.blocks.keys() {
        if let Terminator::Return(value) = function.blocks[block].terminator {
            let mut emitter = Emitter::new(function, block, span);
            let result = emitter.binary(op, total, value);
            extremes.iter().for_each(|&(_, extreme)| _ = emitter.binary(BinaryOp::Subtract, result, extreme));
            emitter.terminate(Terminator::Return(result));
            replace_tail_position(&mut function.blocks[block], Position::INNER);
        }
    }
}
