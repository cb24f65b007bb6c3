//! `hoist-checks`: tests once, before a loop, that none of its checks can fail, and then runs a copy without them.
//!
//! ```swift
//! for i in 0..<n { c[i] = a[i] &+ b[i + 1] }    // if n <= c.count && n <= a.count && n + 1 <= b.count { fast loop }
//! ```
//!
//! LLVM does not vectorize a loop that can trap. When the [`Guard`] fails, the original loop runs, so a trap comes at
//! the same round, after the same effects. The copy costs compile time, so it is made only of a small loop with no
//! calls, and only if every check goes.

use tcc_sil::{Block, Effects, Function, Inst, LoopId, Module, Op, Value};

use super::{
    Counted, Nest, closed_form,
    guard::{Guard, Test},
    transform,
};
use crate::{
    Context,
    prove::{Check, without_check},
    rewrite::{Copies, blocks_size},
};

const LARGEST_LOOP: usize = 48;
/// A loop that is known to be this short is over before the test would have paid.
const FEWEST_ROUNDS: i128 = 16;

pub fn run(module: &mut Module, context: &mut Context) {
    transform(module, context, |module, _, function, nest, context| {
        let outside_uses = nest.outside_uses(function);
        let mut plans: Vec<(LoopId, Test)> = Vec::new();
        for (id, cycle) in nest.loops.iter().filter(|&(id, _)| nest.is_innermost(id)) {
            let checks: Vec<Check> = nest.insts(function, id).filter_map(|inst| Check::of(function, inst)).collect();
            if checks.is_empty() {
                continue;
            }
            let (span, what) = (nest.span(function, id), || Check::describe_all(&checks));
            match plan(module, function, nest, id, &outside_uses[cycle.header]) {
                Ok(test) => {
                    context.applied(function, span, || format!("one test before this loop replaces {} in it", what()));
                    plans.push((id, test));
                }
                Err(None) => {}
                Err(Some(reason)) => {
                    context.declined(function, span, || format!("this loop keeps {}: {reason}", what()))
                }
            }
        }

        plans.iter().for_each(|(id, test)| test.install(function, nest, *id));
        let spilled = plans.iter().flat_map(|&(id, _)| &outside_uses[nest.header(id)]).map(|&(value, _)| value);
        let spills = nest.spill(function, spilled);
        for (id, test) in &plans {
            let fast = copy_without_checks(function, &nest.loops[*id].blocks);
            test.lead_to(function, fast);
        }
        spills.restore(function);
        !plans.is_empty()
    });
}

/// The error is the reason to give, if one is worth giving.
fn plan(
    module: &Module,
    function: &mut Function,
    nest: &Nest,
    id: LoopId,
    uses: &[(Value, Block)],
) -> Result<Test, Option<&'static str>> {
    let is_simple = |inst: &Inst| match inst.op {
        Op::KeepAlive(_) => true,
        Op::Store { value, .. } | Op::Init { value, .. } => module.types.is_trivial(function.ty(value)),
        _ => (Effects::TRAPS | Effects::READS | Effects::GUARDED).contains(inst.effects(function)),
    };
    let counted = Counted::new(function, nest, id).ok_or("its number of rounds is not known when it starts")?;
    let rounds = nest.number(function, counted.bound).zip(nest.number(function, counted.start));
    // A loop of polynomials is only what `closed-form` left to fall back on.
    if closed_form::is_candidate(function, nest, id)
        || rounds.is_some_and(|(bound, start)| (bound - start) / counted.step < FEWEST_ROUNDS)
    {
        return Err(None);
    } else if !nest.insts(function, id).all(is_simple) {
        return Err(Some("it also makes calls or changes objects, which costs more"));
    } else if nest.loops.exits(id, function).len() > 1 {
        return Err(Some("it can end early"));
    } else if blocks_size(function, &nest.loops[id].blocks) > LARGEST_LOOP
        || uses.iter().any(|&(value, _)| nest.op(function, value).is_some_and(Op::is_place))
    {
        return Err(Some("it is too large to copy"));
    }
    let mut guard = Guard::new(function, nest, id, &counted);
    guard.require_checks().ok_or("some of the values are only known inside it")?;
    Ok(guard.finish())
}

fn copy_without_checks(function: &mut Function, blocks: &[Block]) -> Block {
    let copies = Copies::within(function, blocks);
    for &block in blocks {
        for index in 0..function.blocks[block].insts.len() {
            if let Some(op) = without_check(function, &function.blocks[block].insts[index]) {
                let inst = &mut function.blocks[copies.block(block)].insts[index];
                inst.op = op;
                inst.op.for_each_operand_mut(|value| *value = copies.value(*value));
            }
        }
    }
    copies.block(blocks[0])
}
