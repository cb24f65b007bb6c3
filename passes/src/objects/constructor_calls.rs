//! Turns recursion under a constructor into a loop, after Leijen and Lorenzen's "Tail Recursion Modulo Context" (2023).
//!
//! ```swift
//! case let .node(head, rest): return .node(transform(head), rest.map(transform))
//! ```
//!
//! The new cell is made first, with a hole where the call's result belongs, and the next turn of the loop fills it.
//! Only allocation and pure code move ahead of the call, and nothing can reach a cell until the last hole is filled.

use rustc_hash::FxHashSet;
use tcc_sil::*;

use crate::Context;
use crate::simplify::Tidy;

/// How many jumps may lie between the constructor and the return.
const LONGEST_EXIT: usize = 4;

pub fn run(module: &mut Module, context: &mut Context) {
    let tidy = Tidy::new(module, context);
    for id in module.bodies() {
        let function = &mut module.functions[id];
        if module.types.is_trivial(function.result) || !function.callees().any(|callee| callee == id) {
            continue;
        }
        let cfg = Cfg::new(function);
        function.clear_unreachable_blocks(&cfg);
        let sites: Vec<Site> = cfg.order().iter().filter_map(|&block| Site::find(function, id, block)).collect();
        // With any other recursive call left, the stack would grow all the same.
        let jumps_away = function.blocks.values().any(|data| matches!(data.terminator, Terminator::TailCall { .. }));
        // A call may be lent a stack variable, which a loop would use again.
        let has_variables = function.insts().any(|inst| matches!(inst.op, Op::Slot(_)));
        if jumps_away
            || has_variables
            || sites.is_empty()
            || sites.len() < function.callees().filter(|&callee| callee == id).count()
        {
            continue;
        }
        for site in &sites {
            context.applied(function, function.blocks[site.block].insts[site.call].span, || {
                "this recursion became a loop that builds its result from the outside in, so it takes no stack"
                    .to_owned()
            });
        }
        rewrite(function, &sites);
        tidy.run(&module.types, function);
    }
}

/// A recursive call whose result goes straight into a field of an object that is then returned.
struct Site {
    block: Block,
    call: usize,
    hole: Op,
    returned: Value,
}

impl Site {
    fn find(function: &Function, id: FuncId, block: Block) -> Option<Self> {
        let insts = &function.blocks[block].insts;
        let call = insts.iter().rposition(|inst| matches!(inst.op, Op::Call { callee, .. } if callee == id))?;
        let result = insts[call].result;
        let mut hole = None;
        // The values that hold the unfinished object.
        let mut holders = FxHashSet::default();
        for inst in &insts[call + 1..] {
            let (mut results, mut holds) = (0, false);
            inst.op.for_each_operand(|operand| {
                results += usize::from(operand == result);
                holds |= holders.contains(&operand);
            });
            match inst.op {
                Op::Alloc(kind, ref fields) if results == 1 && hole.is_none() => {
                    let field = fields.iter().position(|&field| field == result)? as u32;
                    hole = Some(Op::ObjectField { object: inst.result, kind, field });
                }
                _ if results > 0 => return None,
                Op::Alloc(..) | Op::Case(..) | Op::Struct(_) | Op::CastRef(_) if holds => {}
                _ if !holds && Effects::GUARDED.contains(inst.effects(function)) => continue,
                _ => return None,
            }
            holders.insert(inst.result);
        }
        let returned = returned_by(function, block).filter(|value| holders.contains(value))?;
        Some(Self { block, call, hole: hole?, returned })
    }
}

/// The value that the function returns after the block, if it does nothing else.
fn returned_by(function: &Function, mut block: Block) -> Option<Value> {
    let mut renamed = Substitution::default();
    for _ in 0..LONGEST_EXIT {
        match &function.blocks[block].terminator {
            Terminator::Return(value) => return Some(renamed.resolve(*value)),
            Terminator::Jump(edge) if function.blocks[edge.target].insts.is_empty() => {
                block = edge.target;
                function.blocks[block]
                    .params
                    .iter()
                    .zip(&edge.args)
                    .for_each(|(&param, &arg)| renamed.insert(param, arg));
            }
            _ => return None,
        }
    }
    None
}

fn rewrite(function: &mut Function, sites: &[Site]) {
    let (ty, span) = (function.result, function.span);
    let start = function.split_entry();
    let whole = function.append(Block::ENTRY, Op::Slot(ty), Type::Address, span);
    function.blocks[Block::ENTRY].terminator.edges_mut()[0].args.push(whole);
    let address = function.add_param(start, Type::Address);

    for site in sites {
        let block = if site.block == Block::ENTRY { start } else { site.block };
        let call = &mut function.blocks[block].insts[site.call];
        let (Op::Call { mut args, .. }, span) = (std::mem::replace(&mut call.op, Op::Zero), call.span) else {
            unreachable!("a site is a call")
        };
        args.push(function.append(block, site.hole.clone(), Type::Address, span));
        function.append(block, Op::Init { address, value: site.returned }, Type::Unit, span);
        function.terminate(block, Terminator::Jump(Edge { target: start, args }), span);
    }
    for block in function.blocks.keys() {
        let span = function.blocks[block].terminator_span;
        if let Terminator::Return(value) = function.blocks[block].terminator {
            function.append(block, Op::Init { address, value }, Type::Unit, span);
            let finished = function.append(block, Op::Take(whole), ty, span);
            function.terminate(block, Terminator::Return(finished), span);
        }
    }
}
