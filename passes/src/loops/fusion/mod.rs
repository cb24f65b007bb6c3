//! `loop-fusion`: makes one loop of two, when nothing can tell that their rounds now take turns.
//!
//! ```swift
//! numbers.forEach { total += $0 }
//! numbers.forEach { if $0 % 2 == 0 { evens += 1 } }            // one pass over `numbers`
//!
//! let sum = prices.map { $0 * 2 }.filter { $0 > 9 }.reduce(0, +)    // one loop, and no array
//! ```
//!
//! Either way, code of the second loop comes to run before later rounds of the first. That is safe when neither touches
//! memory that the other writes, and at most one has an effect that shows. Both may trap: one trap then takes the place
//! of another, with nothing observable between them.

mod adjacent;
mod chains;
mod independence;

use rustc_hash::FxHashSet;
use tcc_sil::{Aliases, Block, Cfg, Effects, Function, Inst, Module, Op, Summaries, Terminator, Value};

use super::Nest;
use crate::{Context, cse, simplify::Tidy};

/// A function is looked at afresh after each fusion, so this many instructions in all bound the work on one.
const BUDGET: usize = 100_000;

pub fn run(module: &mut Module, context: &mut Context) {
    let mut candidates = module.bodies();
    candidates.retain(|&id| {
        let function = &module.functions[id];
        chains::finishes_any(module, function) || loop_count(function) > 1
    });
    if candidates.is_empty() {
        return;
    }
    let (summaries, tidy) = (Summaries::new(module), Tidy::new(module, context));
    for id in candidates {
        for _ in 0..=BUDGET / module.functions[id].insts().count().max(1) {
            let mut function = module.functions[id].clone();
            chains::isolate_calls(module, &mut function);
            let cfg = Cfg::new(&function);
            let nest = Nest::canonical(&mut function, cfg);
            let scene =
                Scene { module, nest: &nest, summaries: &summaries, aliases: &Aliases::new(module, &summaries, id) };
            if !chains::fuse_one(&scene, &mut function, context) && !adjacent::fuse_one(&scene, &mut function, context)
            {
                break;
            }
            tidy.run(&module.types, &mut function);
            if context.is_enabled("cse") {
                cse::merge_pure(&mut function, &summaries);
            }
            module.functions[id] = function;
        }
    }
}

fn loop_count(function: &Function) -> usize {
    let cfg = Cfg::new(function);
    cfg.order().iter().filter(|&&block| cfg.is_cycle_target(block)).count()
}

/// What is known of the function at hand.
struct Scene<'a> {
    module: &'a Module,
    nest: &'a Nest,
    summaries: &'a Summaries,
    aliases: &'a Aliases<'a>,
}

impl Scene<'_> {
    /// The blocks that follow each other from `start` with no choice and no way in, up to one that ends otherwise.
    fn straight_from(&self, function: &Function, start: Block) -> Vec<Block> {
        let next = |&block: &Block| match &function.blocks[block].terminator {
            Terminator::Jump(edge) if self.nest.cfg.predecessors(edge.target).len() == 1 && edge.args.is_empty() => {
                Some(edge.target)
            }
            _ => None,
        };
        std::iter::successors(Some(start), next).collect()
    }
}

/// The code between two loops: what can run before the first, and what must wait for it.
#[derive(Default)]
struct Between {
    early: Vec<Inst>,
    late: Vec<Inst>,
    /// The values of the first loop and of the late code.
    unready: FxHashSet<Value>,
}

impl Between {
    /// `is_exempt` picks instructions that go early whatever their operands.
    fn new(function: &Function, first: &[Block], blocks: &[Block], is_exempt: impl Fn(&Inst) -> bool) -> Self {
        let unready = first.iter().flat_map(|&block| function.blocks[block].definitions()).collect();
        let mut between = Self { unready, ..Self::default() };
        for inst in blocks.iter().flat_map(|&block| &function.blocks[block].insts) {
            let is_marker = inst.effects(function) == Effects::PINNED || matches!(inst.op, Op::Destroy(..));
            if !is_exempt(inst) && (is_marker || between.waits(inst)) {
                between.unready.insert(inst.result);
                between.late.push(inst.clone());
            } else {
                between.early.push(inst.clone());
            }
        }
        between
    }

    fn waits(&self, inst: &Inst) -> bool {
        let mut waits = false;
        inst.op.for_each_operand(|value| waits |= self.unready.contains(&value));
        waits
    }

    fn terminator_waits(&self, function: &Function, block: Block) -> bool {
        let mut waits = false;
        function.blocks[block].terminator.for_each_value(|value| waits |= self.unready.contains(&value));
        waits
    }
}
