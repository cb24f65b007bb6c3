//! Gives a function a shape that can be divided anywhere.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use tcc_diagnostics::Span;
use tcc_sil::{Block, CallGraph, Comparison, Edge, FuncId, Function, Module, Op, Position, Terminator, Type, Value};

/// Makes several blocks of each long one, and several switches of each wide one.
pub fn cut_blocks(function: &mut Function, part_size: usize) {
    let (longest, widest) = ((part_size / 4).max(2), (part_size / 8).max(2));
    for block in function.blocks.keys() {
        let span = function.blocks[block].terminator_span;
        match std::mem::replace(&mut function.blocks[block].terminator, Terminator::Unreachable) {
            Terminator::Switch { value, mut cases, default } if cases.len() > widest => {
                let sign = match function.ty(value) {
                    Type::Int(int) if int.is_signed => 1 << (int.bits - 1),
                    _ => 0,
                };
                cases.sort_by_key(|&(bits, _)| bits ^ sign);
                Search { value, default: &default, widest, span }.write(function, block, &cases);
            }
            // Kinds have no order to search by, but neighbours that go to one block are tested as a range.
            Terminator::SwitchObject { object, mut cases, default } if cases.len() > widest => {
                for group in cases.chunks_mut(widest) {
                    let inner = function.add_block(&[]);
                    let cases = group.iter_mut().map(|(kind, edge)| (*kind, std::mem::replace(edge, inner.into())));
                    let switch = Terminator::SwitchObject { object, cases: cases.collect(), default: default.clone() };
                    function.terminate(inner, switch, span);
                }
                function.terminate(block, Terminator::SwitchObject { object, cases, default }, span);
            }
            terminator => function.terminate(block, terminator, span),
        }
        while let Some(last @ 1..) = function.blocks[block].insts.len().checked_sub(longest) {
            function.split_block(block, last);
        }
    }
}

/// A binary search among the sorted cases of a switch, down to switches that are narrow enough.
struct Search<'a> {
    value: Value,
    default: &'a Edge,
    widest: usize,
    span: Span,
}

impl Search<'_> {
    fn write(&self, function: &mut Function, block: Block, cases: &[(u64, Edge)]) {
        let Self { value, span, .. } = *self;
        if cases.len() <= self.widest {
            let switch = Terminator::Switch { value, cases: cases.to_vec(), default: self.default.clone() };
            return function.terminate(block, switch, span);
        }
        let (lower, upper) = cases.split_at(cases.len() / 2);
        let pivot = function.append(block, Op::Const(upper[0].0), function.ty(value), span);
        let condition = function.append(block, Op::Compare(Comparison::Less, value, pivot), Type::Bool, span);
        let [then, otherwise] = [lower, upper].map(|half| {
            let next = function.add_block(&[]);
            self.write(function, next, half);
            next.into()
        });
        function.terminate(block, Terminator::Branch { condition, then, otherwise }, span);
    }
}

/// A way out of a function that needs its frame to be gone.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Exit {
    Return,
    /// With the line that it is on, if the callee might report that.
    Jump(FuncId, Option<Span>),
}

/// Leads every return to one block, and the tail calls that must be jumps to one for each callee. Lists those blocks.
pub fn gather_exits(module: &mut Module, id: FuncId, tail_calls: &CallGraph) -> Vec<Block> {
    let mut exits = IndexMap::<Exit, Block, FxBuildHasher>::default();
    for block in module.functions[id].blocks.keys() {
        let data = &module.functions[id].blocks[block];
        let span = data.terminator_span;
        let (exit, args) = match data.terminator {
            Terminator::Return(value) => (Exit::Return, [value].into_iter().collect()),
            Terminator::TailCall { callee, ref args } if tail_calls.can_recur(id, callee) => {
                (Exit::Jump(callee, (!module.functions[callee].span.is_user()).then_some(span)), args.clone())
            }
            Terminator::TailCall { callee, ref args } => {
                let call = Op::Call { callee, args: args.clone(), position: Position::INNER };
                let function = &mut module.functions[id];
                (Exit::Return, [function.append(block, call, function.result, span)].into_iter().collect())
            }
            _ => continue,
        };
        let function = &mut module.functions[id];
        let target = *exits.entry(exit).or_insert_with(|| add_exit(function, exit, &args, span));
        function.terminate(block, Terminator::Jump(Edge { target, args }), span);
    }
    exits.into_values().collect()
}

fn add_exit(function: &mut Function, exit: Exit, args: &[Value], span: Span) -> Block {
    let block = function.add_block(&args.iter().map(|&arg| function.ty(arg)).collect::<Vec<_>>());
    let params = &function.blocks[block].params;
    let terminator = match exit {
        Exit::Return => Terminator::Return(params[0]),
        Exit::Jump(callee, _) => Terminator::TailCall { callee, args: params[..].into() },
    };
    function.terminate(block, terminator, span);
    block
}
