//! Puts a copy of a function's body in the place of one call.

use tcc_diagnostics::Span;
use tcc_sil::{Block, BlockData, Cfg, Edge, FuncId, Function, Inst, Op, Position, Terminator, Value, Values};

use crate::rewrite::Copies;

/// Where a call is. Inlining it disturbs only the sites after it in its block.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub block: Block,
    /// None for a tail call, which is the terminator.
    pub index: Option<usize>,
    pub callee: FuncId,
    pub span: Span,
}

impl Site {
    /// The calls of a block from the last to the first, which is the order to inline them in.
    pub fn all(function: &Function, block: Block) -> impl Iterator<Item = Self> {
        let data = &function.blocks[block];
        let last = match data.terminator {
            Terminator::TailCall { callee, .. } => {
                Some(Self { block, index: None, callee, span: data.terminator_span })
            }
            _ => None,
        };
        let inner = data.insts.iter().enumerate().rev().filter_map(move |(index, inst)| match inst.op {
            Op::Call { callee, .. } => Some(Self { block, index: Some(index), callee, span: inst.span }),
            _ => None,
        });
        last.into_iter().chain(inner)
    }

    pub fn call_mut<'f>(&self, function: &'f mut Function) -> (&'f mut FuncId, &'f mut Values) {
        let data = &mut function.blocks[self.block];
        match (self.index.map(|index| &mut data.insts[index].op), &mut data.terminator) {
            (Some(Op::Call { callee, args, .. }), _) | (None, Terminator::TailCall { callee, args }) => (callee, args),
            _ => unreachable!("a site is a call"),
        }
    }

    pub fn args<'f>(&self, function: &'f Function) -> &'f [Value] {
        let data = &function.blocks[self.block];
        match self.index.map(|index| &data.insts[index].op) {
            Some(Op::Call { args, .. }) => args,
            _ => data.terminator.operands(),
        }
    }
}

/// Copies a body into `caller`, and lists the new blocks, its entry first. Library code takes the span of the user's
/// call, so that its traps name the user's line.
pub fn copy_body(caller: &mut Function, callee: &Function, call_span: Span) -> Vec<Block> {
    let cfg = Cfg::new(callee);
    let copies = Copies::across(callee, cfg.order(), caller);
    let blocks: Vec<Block> = cfg.order().iter().map(|&block| copies.block(block)).collect();
    if call_span.is_user() {
        for &block in &blocks {
            let data = &mut caller.blocks[block];
            let spans = data.insts.iter_mut().map(|inst| &mut inst.span).chain([&mut data.terminator_span]);
            spans.filter(|span| !span.is_user()).for_each(|span| *span = call_span);
        }
    }
    blocks
}

/// Returns the block where the caller goes on, whose parameter is the call's result; none if the call was last.
pub fn splice(caller: &mut Function, site: Site, callee: &Function) -> Option<Block> {
    let args = site.args(caller).into();
    let body = copy_body(caller, callee, site.span);
    let enter = Terminator::Jump(Edge { target: body[0], args });
    let Some(index) = site.index else {
        // The callee's returns and tail calls are now the caller's.
        caller.terminate(site.block, enter, site.span);
        return None;
    };

    let rest = caller.split_block(site.block, index + 1);
    let Some(Inst { result, op: Op::Call { position, .. }, .. }) = caller.blocks[site.block].insts.pop() else {
        unreachable!("a site is a call");
    };
    caller.blocks[rest].params.push(result);
    caller.terminate(site.block, enter, site.span);
    // A call in tail position stays so only if the caller's return follows it in its own block.
    let is_last = position == Position::Tail && matches!(caller.blocks[rest].terminator, Terminator::Return(_));

    for &block in &body {
        let span = caller.blocks[block].terminator_span;
        let returned = match caller.blocks[block].terminator.clone() {
            Terminator::Return(value) => value,
            Terminator::TailCall { callee, args } => {
                caller.append(block, Op::Call { callee, args, position: Position::Tail }, caller.ty(result), span)
            }
            _ => continue,
        };
        let target = if is_last { Copies::within(caller, &[rest]).block(rest) } else { rest };
        caller.blocks[block].terminator = Terminator::Jump(Edge { target, args: [returned].into_iter().collect() });
        replace_tail_position(&mut caller.blocks[block], position);
    }
    (!is_last).then_some(rest)
}

/// For a block that no longer returns just what its last call does.
pub fn replace_tail_position(data: &mut BlockData, position: Position) {
    for inst in &mut data.insts {
        if let Op::Call { position: old @ Position::Tail, .. } = &mut inst.op {
            *old = position;
        }
    }
}
