//! Makes one body, with a state, of functions that differ only in constants and in which of them they go on to.
//!
//! ```swift
//! func even(_ s: [Int], _ i: Int) -> Bool { i == s.count ? true : s[i] == 1 ? odd(s, i + 1) : even(s, i + 1) }
//! func odd(_ s: [Int], _ i: Int) -> Bool { i == s.count ? false : s[i] == 1 ? even(s, i + 1) : odd(s, i + 1) }
//! ```
//!
//! Which function comes next depends on the data, so a jump to it is often mispredicted. The next state is instead
//! looked up in a table that fits in a register. The functions must change nothing: where a check would fail, the body
//! calls the function that it stands for, which starts afresh and traps on its own line.

use rustc_hash::FxHashMap;
use tcc_sil::{
    BinaryOp, Block, Cfg, Comparison, Definitions, Edge, Effects, FuncId, Function, Inst, Module, Op, Terminator, Type,
    Value, Values,
};

use super::with_self_calls;
use crate::{
    prove::{Check, test_of, without_check},
    rewrite::{Emitter, Input, Likeness},
};

/// A table has this many bits for each state, and a state is the position of its own.
const STATE_BITS: usize = 8;
const MOST_STATES: usize = 64 / STATE_BITS;

/// The last argument of the automaton, for it to act as the member with this index.
pub fn state(index: usize) -> u64 {
    (index * STATE_BITS) as u64
}

/// A function that takes the members' parameters and a [`state`]. None if they are not alike, or never choose.
pub fn build(module: &Module, members: &[FuncId]) -> Option<Function> {
    (members.len() <= MOST_STATES).then_some(())?;
    let bodies: Vec<Function> = members.iter().map(|&id| with_self_calls(id, &module.functions[id])).collect();
    let Differences { constants, tables } = Differences::new(&bodies, members)?;
    let mut function = bodies[0].clone();
    let mut choices = find_choices(&function, &tables);
    choices.retain(|choice| constants.iter().all(|(input, _)| !choice.arms.contains(&input.block)));
    let is_harmless = |inst: &Inst| match Check::of(&function, inst) {
        Some(check) => !matches!(check, Check::Division | Check::Conversion),
        None => {
            matches!(inst.op, Op::KeepAlive(_)) || (Effects::READS | Effects::GUARDED).contains(inst.effects(&function))
        }
    };
    (!choices.is_empty() && function.insts().all(is_harmless)).then_some(())?;

    let params: Values = function.params().into();
    let state = function.add_param(Block::ENTRY, Type::WORD);
    select_constants(&mut function, state, &constants);
    let mut selected = FxHashMap::default();
    for Choice { block, arms } in choices {
        let condition = function.blocks[block].terminator.operands()[0];
        let mut emitter = emitter_at(&mut function, block);
        let [then, otherwise] = arms.map(|arm| emitter.emit(Op::Const(tables[&arm]), Type::WORD));
        selected.insert(arms[0], emitter.select(condition, then, otherwise));
        emitter.jump(arms[0], []);
    }
    let start = function.split_entry();
    for block in function.blocks.keys() {
        let Some(&table) = tables.get(&if block == start { Block::ENTRY } else { block }) else { continue };
        let Terminator::TailCall { args, .. } = function.blocks[block].terminator.clone() else { continue };
        let mut emitter = emitter_at(&mut function, block);
        let table = selected.get(&block).copied().unwrap_or_else(|| emitter.emit(Op::Const(table), Type::WORD));
        let shifted = emitter.binary(BinaryOp::ShiftRight, table, state);
        let next = emitter.binary_with(BinaryOp::And, shifted, (1 << STATE_BITS) - 1);
        emitter.jump(start, args.into_iter().chain([next]));
    }
    leave_on_failure(&mut function, members, &params, state);
    Some(function)
}

fn emitter_at(function: &mut Function, block: Block) -> Emitter<'_> {
    let span = function.blocks[block].terminator_span;
    Emitter::new(function, block, span)
}

fn is_constant(op: &Op) -> bool {
    matches!(op, Op::Const(_) | Op::Zero)
}

/// What sets the members apart, by its place in the first.
struct Differences {
    /// A use of a constant, and what that is in each member.
    constants: Vec<(Input, Vec<Op>)>,
    /// For each block that ends in a call of a member, the next state for each state.
    tables: FxHashMap<Block, u64>,
}

impl Differences {
    fn new(bodies: &[Function], members: &[FuncId]) -> Option<Self> {
        let (first, order) = (&bodies[0], Cfg::new(&bodies[0]));
        let mut this = Self { constants: Vec::new(), tables: FxHashMap::default() };
        for (index, body) in bodies.iter().enumerate() {
            let cfg = Cfg::new(body);
            (cfg.order().len() == order.order().len() && body.result == first.result).then_some(())?;
            let mut likeness = Likeness::new(first, body);
            for (&ours, &theirs) in order.order().iter().zip(cfg.order()) {
                let mut terminator = body.blocks[theirs].terminator.clone();
                terminator
                    .edges_mut()
                    .into_iter()
                    .for_each(|edge| edge.target = order.order()[cfg.position(edge.target)]);
                if let (Terminator::TailCall { callee, .. }, Terminator::TailCall { callee: our_callee, .. }) =
                    (&mut terminator, &first.blocks[ours].terminator)
                {
                    let next = members.iter().position(|member| member == callee)?;
                    *this.tables.entry(ours).or_default() |= state(next) << state(index);
                    *callee = *our_callee;
                }
                are_alike(&mut likeness, (first, ours), (body, theirs), &terminator).then_some(())?;
            }
            let definitions = Definitions::new(body, &cfg);
            if index == 0 {
                this.constants = likeness.inputs.iter().map(|&input| (input, Vec::new())).collect();
            }
            for ((_, ops), input) in this.constants.iter_mut().zip(&likeness.inputs) {
                ops.push(definitions.op(body, input.theirs)?.clone());
            }
        }
        this.constants.retain(|(_, ops)| ops.iter().any(|op| *op != ops[0]));
        Some(this)
    }
}

/// Constants are passed over, and so count as inputs. `terminator` stands for that of their block.
fn are_alike(
    likeness: &mut Likeness,
    ours: (&Function, Block),
    theirs: (&Function, Block),
    terminator: &Terminator,
) -> bool {
    let [our_insts, their_insts] = [ours, theirs].map(|(function, block)| {
        Vec::from_iter(function.blocks[block].insts.iter().filter(|inst| !is_constant(&inst.op)))
    });
    likeness.enter(ours.1, theirs.1)
        && our_insts.len() == their_insts.len()
        && our_insts.into_iter().zip(their_insts).all(|(ours, theirs)| likeness.inst(ours, theirs))
        && likeness.terminator(&ours.0.blocks[ours.1].terminator, terminator)
}

/// A branch whose arms differ only in the member that they call.
struct Choice {
    block: Block,
    arms: [Block; 2],
}

fn find_choices(function: &Function, tables: &FxHashMap<Block, u64>) -> Vec<Choice> {
    let cfg = Cfg::new(function);
    let choice = |&block: &Block| {
        let Terminator::Branch { then, otherwise, .. } = &function.blocks[block].terminator else { return None };
        let arms = [then.target, otherwise.target];
        let is_arm = |arm: &Block| {
            tables.contains_key(arm) && cfg.predecessors(*arm).len() == 1 && function.blocks[*arm].params.is_empty()
        };
        let [Terminator::TailCall { callee, .. }, Terminator::TailCall { args, .. }] =
            arms.map(|arm| &function.blocks[arm].terminator)
        else {
            return None;
        };
        let (call, mut likeness) =
            (Terminator::TailCall { callee: *callee, args: args.clone() }, Likeness::new(function, function));
        let is_choice = arms.iter().all(is_arm)
            && are_alike(&mut likeness, (function, arms[0]), (function, arms[1]), &call)
            && likeness.inputs.iter().all(|input| input.ours == input.theirs);
        is_choice.then_some(Choice { block, arms })
    };
    cfg.order().iter().filter_map(choice).collect()
}

fn select_constants(function: &mut Function, state: Value, constants: &[(Input, Vec<Op>)]) {
    // Code that is put before a use would move it, so each is first given a value that is yet to be defined.
    let mut results = Vec::new();
    for (input, _) in constants {
        results.push(function.value_types.push(function.ty(input.ours)));
        input.replace(function, results[results.len() - 1]);
    }
    for ((input, ops), result) in constants.iter().zip(results) {
        let (ty, mut rest) = (function.ty(result), std::mem::take(&mut function.blocks[input.block].insts));
        let mut emitter = emitter_at(function, input.block);
        let mut chosen = emitter.emit(ops[0].clone(), ty);
        for (index, op) in ops.iter().enumerate().skip(1) {
            let is_this = emitter.compare_with(Comparison::Equal, state, self::state(index).into());
            let constant = emitter.emit(op.clone(), ty);
            chosen = emitter.select(is_this, constant, chosen);
        }
        let insts = &mut function.blocks[input.block].insts;
        insts.last_mut().expect("the selection").result = result;
        insts.append(&mut rest);
    }
}

/// Makes each check a test that leads to a call of the member for the present state.
fn leave_on_failure(function: &mut Function, members: &[FuncId], params: &Values, state: Value) {
    let blocks = function.blocks.keys();
    let mut calls: Vec<(u64, Edge)> = Vec::new();
    for (index, &callee) in members.iter().enumerate() {
        let call = function.add_block(&[]);
        function.terminate(call, Terminator::TailCall { callee, args: params.clone() }, function.span);
        calls.push((self::state(index), call.into()));
    }
    let (failure, (_, default)) = (function.add_block(&[]), calls.remove(0));
    function.terminate(failure, Terminator::Switch { value: state, cases: calls, default }, function.span);

    for block in blocks {
        for index in (0..function.blocks[block].insts.len()).rev() {
            let inst = function.blocks[block].insts[index].clone();
            let Some(unchecked) = without_check(function, &inst) else { continue };
            let rest = function.split_block(block, index);
            function.blocks[rest].insts[0].op = unchecked;
            let mut emitter = Emitter::new(function, block, inst.span);
            let passes = test_of(&mut emitter, &inst.op);
            emitter.expect(passes, failure);
            emitter.jump(rest, []);
        }
    }
}
