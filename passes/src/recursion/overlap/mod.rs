//! `merge-calls`: inlines a function that changes nothing into itself, with one copy for all calls with equal arguments.
//!
//! ```swift
//! choose(n - 1, k - 1) + choose(n - 1, k)    // four levels make 16 calls, of which only 5 differ
//! ```
//!
//! A call may be needed by any of several others, or by none, as each may meet its base case. So scouts first go down
//! the levels to find which are needed, and then those are computed from the bottom up. No call is made that the program
//! would not have made, unless it would have trapped first. No result outlives the frame, or is looked up by argument.

mod calls;

use rustc_hash::FxHashMap;
use tcc_sil::{
    BinaryOp, Block, Cfg, FuncId, Function, Module, Op, Position, Summaries, Terminator, Type, Types, Value,
};

use self::calls::{Argument, Graph, Member};
use super::{Group, calls_to, find_groups, peel};
use crate::{
    Context,
    inline::{replace_tail_position, splice},
    rewrite::{Copies, Emitter, ssa::Spills},
    simplify::Tidy,
};

pub fn run(module: &mut Module, context: &mut Context) {
    let mut groups = find_groups(module);
    let makes_several_calls =
        |group: &Group| group.values().any(|it| it.callees().filter(|id| group.contains_key(id)).count() > 1);
    groups.retain(makes_several_calls);
    if groups.is_empty() {
        return;
    }
    let (summaries, tidy) = (Summaries::new(module), Tidy::new(module, context));
    for (group, (&id, original)) in groups.iter().flat_map(|group| group.iter().map(move |member| (group, member))) {
        let Some(mut function) = merge_calls(&module.types, id, group, &summaries) else { continue };
        context.applied(&function, function.span, || {
            "this function was inlined into itself, and calls with equal arguments are now made only once".into()
        });
        // The merged body tests every level, which a base case need not wait for.
        if let Some(mut head) = peel::base_case(&module.types, id, original) {
            for site in calls_to(&head, |callee| callee == id) {
                splice(&mut head, site, &function);
            }
            function = head;
        }
        tidy.run(&module.types, &mut function);
        module.functions[id] = function;
    }
}

/// The function with its calls merged, if any are equal.
fn merge_calls(types: &Types, id: FuncId, group: &Group, summaries: &Summaries) -> Option<Function> {
    let ids = Vec::from_iter(group.keys().copied());
    let members = group.iter().map(|(&id, function)| {
        Some((id, Member::new(function, &ids, summaries).filter(|_| types.is_trivial(function.result))?))
    });
    let members: FxHashMap<FuncId, Member> = members.collect::<Option<_>>()?;
    let graph = Graph::new(id, &members)?;

    let mut function = group[&id].clone();
    function.blocks[Block::ENTRY].insts.clear();
    let (mut spills, span) = (Spills::default(), function.span);
    let mut emitter = Emitter::new(&mut function, Block::ENTRY, span);
    let mut nodes = Vec::new();
    for (index, call) in graph.calls.iter().enumerate() {
        let member = &members[&call.callee];
        let [is_needed, result] =
            [Type::Bool, member.function.result].map(|ty| spills.add_variable(emitter.function, ty));
        let first_values =
            [emitter.constant((index == 0).into(), Type::Bool), emitter.emit(Op::Zero, member.function.result)];
        [is_needed, result].into_iter().zip(first_values).for_each(|(slot, value)| emitter.initialize(slot, value));
        let params = member.function.params().iter().map(|&param| member.function.ty(param));
        let args = call.args.iter().zip(params).map(|(&arg, ty)| compute(&mut emitter, arg, ty)).collect();
        nodes.push(Node { callee: call.callee, member, args, is_needed, result });
    }
    let children_of =
        |index: usize| Some(Vec::from_iter(graph.children.get(index)?.iter().map(|&child| &nodes[child])));
    for &index in &graph.order {
        if let Some(children) = children_of(index) {
            nodes[index].if_needed(&mut emitter, |emitter, next| nodes[index].scout(emitter, &children, next));
        }
    }
    for &index in graph.order.iter().rev() {
        nodes[index].if_needed(&mut emitter, |emitter, next| match children_of(index) {
            Some(children) => nodes[index].evaluate(emitter, &children, next),
            None => nodes[index].call(emitter, next),
        });
    }
    let result = emitter.emit(Op::Load(nodes[0].result), emitter.function.result);
    emitter.terminate(Terminator::Return(result));
    function.clear_unreachable_blocks(&Cfg::new(&function));
    spills.restore(&mut function);
    Some(function)
}

/// It wraps, as the call may not be needed. If it is, a scout has made the checks.
fn compute(emitter: &mut Emitter, argument: Argument, ty: Type) -> Value {
    match argument.param.map(|index| emitter.function.params()[index]) {
        Some(param) if argument.offset == 0 => param,
        Some(param) => emitter.binary_with(BinaryOp::WrappingAdd, param, argument.offset),
        None => emitter.constant(argument.offset, ty),
    }
}

/// One of the distinct calls, with its two variables.
struct Node<'a> {
    callee: FuncId,
    member: &'a Member<'a>,
    args: Vec<Value>,
    is_needed: Value,
    result: Value,
}

impl Node<'_> {
    /// `write` is given the block to go on to.
    fn if_needed(&self, emitter: &mut Emitter, write: impl FnOnce(&mut Emitter, Block)) {
        let [start, next] = [(); 2].map(|()| emitter.function.add_block(&[]));
        let is_needed = emitter.emit(Op::Load(self.is_needed), Type::Bool);
        emitter.branch(is_needed, start, next);
        emitter.block = start;
        write(emitter, next);
        emitter.block = next;
    }

    fn inline(&self, emitter: &mut Emitter) -> Copies {
        let copies = Copies::across(self.member.function, self.member.cfg.order(), emitter.function);
        emitter.jump(copies.block(Block::ENTRY), self.args.iter().copied());
        copies
    }

    /// The child that an instruction of the member's calls, if it is such a call.
    fn child<'c>(&self, children: &[&'c Node<'c>], result: Value) -> Option<&'c Node<'c>> {
        self.member.calls.iter().position(|call| call.0 == result).map(|index| children[index])
    }

    /// Marks the children that this call would make.
    fn scout(&self, emitter: &mut Emitter, children: &[&Node], next: Block) {
        let Member { function, cfg, leading, scout, .. } = self.member;
        let copies = self.inline(emitter);
        for &block in cfg.order() {
            let insts = &function.blocks[block].insts;
            scout.strip(insts, block, &copies, emitter.function);
            emitter.block = copies.block(block);
            for child in insts.iter().filter_map(|inst| self.child(children, inst.result)) {
                let yes = emitter.constant(1, Type::Bool);
                emitter.initialize(child.is_needed, yes);
            }
            if !function.successors(block).iter().any(|&successor| leading.contains(successor)) {
                emitter.jump(next, []);
            }
        }
    }

    fn evaluate(&self, emitter: &mut Emitter, children: &[&Node], next: Block) {
        let copies = self.inline(emitter);
        for &block in self.member.cfg.order() {
            emitter.block = copies.block(block);
            let data = &mut emitter.function.blocks[emitter.block];
            replace_tail_position(data, Position::INNER);
            for (inst, copy) in self.member.function.blocks[block].insts.iter().zip(&mut data.insts) {
                if let Some(child) = self.child(children, inst.result) {
                    copy.op = Op::Load(child.result);
                }
            }
            if let Terminator::Return(result) = data.terminator {
                emitter.initialize(self.result, result);
                emitter.jump(next, []);
            }
        }
    }

    fn call(&self, emitter: &mut Emitter, next: Block) {
        let call = Op::Call { callee: self.callee, args: self.args[..].into(), position: Position::INNER };
        let result = emitter.emit(call, self.member.function.result);
        emitter.initialize(self.result, result);
        emitter.jump(next, []);
    }
}
