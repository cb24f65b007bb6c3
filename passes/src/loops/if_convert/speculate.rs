//! Runs both arms of a branch, and selects their results and what they store.
//!
//! Each check of either arm becomes a test that leads, should it fail, to the original branch. All of those tests come
//! before the first store, so the original starts afresh and traps just where it would have. An arm that is not taken
//! stores back what was there. Memory is touched only where it is sure to exist whichever arm is taken.

use rustc_hash::FxHashMap;
use tcc_sil::{BinaryOp, Block, Comparison, Edge, Function, Inst, Op, Terminator, Type, Types, UnaryOp, Value, Values};

use super::{branches, is_unpredictable};
use crate::{
    Context,
    loops::Nest,
    rewrite::{
        Emitter,
        integers::{self, Overflow, is_integer},
    },
};

/// About how many instructions a wrong guess in every other round is worth.
const MOST_COST: usize = 14;
/// An arm that has no other may be one that is rarely taken.
const MOST_COST_ALONE: usize = 7;
/// Of a division by a constant, which is a multiplication and some shifts.
const DIVISION_COST: usize = 4;

pub fn run(types: &Types, function: &mut Function, nest: &Nest, context: &mut Context) -> bool {
    let choices: Vec<Choice> = branches(function, nest)
        .into_iter()
        .filter_map(|(block, condition)| Choice::new(types, function, nest, block, condition))
        .collect();
    if choices.is_empty() {
        return false;
    }
    let accesses = find_accesses(function, nest);
    let mut has_changed = false;
    for choice in &choices {
        let span = function.blocks[choice.block].terminator_span;
        let [start, original] = [(); 2].map(|()| function.add_block(&[]));
        let emitter = Emitter::new(function, start, span);
        let (copies, known) = Default::default();
        if (Speculation { types, nest, accesses: &accesses, choice, emitter, original, copies, known })
            .write()
            .is_some()
        {
            let branch =
                std::mem::replace(&mut function.blocks[choice.block].terminator, Terminator::Jump(start.into()));
            function.terminate(original, branch, span);
            context.applied(function, span, || {
                "both sides of this choice are computed, with their checks, so there is no branch to mispredict".into()
            });
            has_changed = true;
        }
    }
    has_changed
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
    fn new(function: &Function, nest: &Nest, edge: &Edge) -> Self {
        let data = &function.blocks[edge.target];
        match &data.terminator {
            Terminator::Jump(onward)
                if nest.cfg.predecessors(edge.target).len() == 1
                    && data.params.is_empty()
                    && data.size() <= 2 * MOST_COST =>
            {
                Self { insts: data.insts.clone(), onward: onward.clone() }
            }
            _ => Self { insts: Vec::new(), onward: edge.clone() },
        }
    }

    fn stores(&self) -> impl Iterator<Item = (Value, Value)> {
        self.insts.iter().filter_map(|inst| match inst.op {
            Op::Store { address, value } | Op::Init { address, value } => Some((address, value)),
            _ => None,
        })
    }

    /// Whether it does nothing but negate the value.
    fn negates(&self, function: &Function, nest: &Nest, value: Value) -> bool {
        matches!(self.insts[..], [Inst { op: Op::Binary(BinaryOp::Subtract, zero, operand), .. }]
            if operand == value && nest.number(function, zero) == Some(0))
    }

    /// Whether it does nothing but add to a count, which the other arm passes on as it was.
    fn only_counts(&self, other: &Self) -> bool {
        let [Inst { result, op: Op::Binary(BinaryOp::Add | BinaryOp::Subtract, count, _), .. }] = self.insts[..] else {
            return false;
        };
        let mut pairs = self.onward.args.iter().zip(&other.onward.args);
        other.insts.is_empty() && pairs.all(|(&ours, &theirs)| ours == theirs || (ours, theirs) == (result, count))
    }
}

impl Choice {
    fn new(types: &Types, function: &Function, nest: &Nest, block: Block, condition: Value) -> Option<Self> {
        let edges = function.blocks[block].terminator.edges();
        let arms = [edges[0], edges[1]].map(|edge| Arm::new(function, nest, edge));
        let [then, otherwise] = &arms;
        let is_plain = |ty| types.is_trivial(ty) && !types.holds_address(ty);
        let mut results = then.onward.args.iter().zip(&otherwise.onward.args);
        let insts = || arms.iter().flat_map(|arm| &arm.insts);
        let can_select = then.onward.target == otherwise.onward.target
            && results.all(|(a, b)| a == b || is_plain(function.ty(*a)))
            && insts().filter_map(|inst| inst.accessed_type(function)).all(is_plain);
        can_select.then_some(())?;
        let cost = insts().map(|inst| cost(function, nest, inst)).sum::<Option<usize>>()?;

        let is_alone = arms.iter().any(|arm| arm.insts.is_empty());
        let compared = match nest.op(function, condition) {
            Some(&Op::Compare(comparison, left, _)) => Some((comparison, left)),
            _ => None,
        };
        let pays = if is_alone && arms.iter().any(|arm| arm.stores().next().is_some()) {
            // A store that moves a cursor sorts data into two heaps. One that does not mostly records a rare best.
            let orders = !matches!(compared, None | Some((Comparison::Equal | Comparison::NotEqual, _)));
            orders && then.onward.args != otherwise.onward.args && is_unpredictable(function, nest, condition)
        } else if is_alone {
            (cost <= MOST_COST_ALONE && is_unpredictable(function, nest, condition))
                || then.only_counts(otherwise)
                || otherwise.only_counts(then)
                || compared.is_some_and(|(_, left)| arms.iter().any(|arm| arm.negates(function, nest, left)))
        } else {
            is_unpredictable(function, nest, condition)
        };
        (pays && cost <= MOST_COST).then_some(Self { block, condition, arms })
    }
}

/// None for an instruction that is too slow, or not safe, to run where the program would not.
fn cost(function: &Function, nest: &Nest, inst: &Inst) -> Option<usize> {
    let gives_integer = is_integer(function.ty(inst.result));
    match inst.op {
        Op::Binary(BinaryOp::UncheckedDivide | BinaryOp::UncheckedRemainder, _, divisor) if gives_integer => {
            let divisor = nest.number(function, divisor).filter(|&divisor| divisor > 0)?;
            Some(if divisor.count_ones() == 1 { 1 } else { DIVISION_COST })
        }
        Op::Binary(BinaryOp::Divide | BinaryOp::Remainder, ..) | Op::Unary(UnaryOp::SquareRoot, _) => None,
        Op::Convert(_, operand) if gives_integer && !is_integer(function.ty(operand)) => None,
        Op::Binary(..) | Op::CheckIndex { .. } | Op::Load(_) | Op::Take(_) | Op::Store { .. } | Op::Init { .. } => {
            Some(1)
        }
        Op::KeepAlive(_) | Op::Field(..) | Op::Struct(_) | Op::Const(_) => Some(0),
        Op::Element { .. } | Op::ObjectField { .. } | Op::StructField { .. } | Op::GlobalAddress(_) => Some(0),
        Op::Unary(..) | Op::Compare(..) | Op::Select { .. } | Op::Convert(..) => {
            inst.effects(function).is_speculatable().then_some(1)
        }
        _ => None,
    }
}

/// For each object, the blocks that make it or touch its memory.
type Accesses = FxHashMap<Value, Vec<Block>>;

fn find_accesses(function: &Function, nest: &Nest) -> Accesses {
    let mut accesses = Accesses::default();
    for &block in nest.cfg.order() {
        for inst in &function.blocks[block].insts {
            let object = match (&inst.op, inst.op.accessed_address().and_then(|address| nest.op(function, address))) {
                (Op::Alloc(..) | Op::AllocBuffer(..), _) => inst.result,
                (_, Some(&(Op::Element { buffer: object, .. } | Op::ObjectField { object, .. }))) => object,
                _ => continue,
            };
            let blocks = accesses.entry(object).or_default();
            if blocks.last().is_none_or(|&last| !nest.dominators.dominates(last, block)) {
                blocks.push(block);
            }
        }
    }
    accesses
}

/// Writes to blocks that nothing reaches yet, so an attempt may simply be dropped.
struct Speculation<'a> {
    types: &'a Types,
    nest: &'a Nest,
    accesses: &'a Accesses,
    choice: &'a Choice,
    emitter: Emitter<'a>,
    /// Where the branch will be.
    original: Block,
    copies: FxHashMap<Value, Value>,
    /// What has been written so far, so that the arms share what they have in common.
    known: FxHashMap<(Op, Type), Value>,
}

impl Speculation<'_> {
    fn write(mut self) -> Option<()> {
        let [then, otherwise] = &self.choice.arms;
        for arm in [then, otherwise] {
            let mut has_stored = false;
            for inst in &arm.insts {
                match inst.op {
                    Op::Load(_) | Op::Take(_) if has_stored => return None,
                    Op::Store { .. } | Op::Init { .. } => has_stored = true,
                    _ => {}
                }
                self.compute(inst)?;
            }
        }
        self.store()?;
        for inst in then.insts.iter().chain(&otherwise.insts) {
            if let Op::KeepAlive(object) = inst.op {
                self.emitter.emit(Op::KeepAlive(self.copy(object)), Type::Unit);
            }
        }
        let results = then.onward.args.iter().zip(&otherwise.onward.args);
        let args: Values = results.map(|(&a, &b)| self.select(self.copy(a), self.copy(b))).collect();
        self.emitter.jump(then.onward.target, args);
        Some(())
    }

    /// All but an instruction's effect.
    fn compute(&mut self, inst: &Inst) -> Option<()> {
        if let Some(address) = inst.op.accessed_address() {
            self.require_memory(address)?;
        }
        let ty = self.emitter.function.ty(inst.result);
        let mut op = inst.op.clone();
        op.for_each_operand_mut(|operand| *operand = self.copy(*operand));
        let op = match op {
            Op::CheckIndex { index, count } => {
                self.require_index(index, count);
                Op::Zero
            }
            Op::Binary(binary, left, right) if is_integer(ty) => match integers::classify(binary) {
                Some((arithmetic, Overflow::Traps)) => {
                    self.require(Op::Binary(binary, left, right), |emitter| {
                        let overflows = emitter.binary(arithmetic.op(Overflow::IsReported), left, right);
                        emitter.not(overflows)
                    });
                    Op::Binary(arithmetic.op(Overflow::Wraps), left, right)
                }
                _ => Op::Binary(integers::speculated(binary), left, right),
            },
            Op::Take(address) => Op::Load(address),
            Op::Store { .. } | Op::Init { .. } | Op::KeepAlive(_) => Op::Zero,
            op => op,
        };
        let copy = self.share(op, ty);
        self.copies.insert(inst.result, copy);
        Some(())
    }

    /// Both arms store in the same places, or only one stores at all.
    fn store(&mut self) -> Option<()> {
        let [mut then, mut otherwise] =
            self.choice.arms.each_ref().map(|arm| {
                arm.stores().map(|(address, value)| (self.copy(address), self.copy(value))).collect::<Vec<_>>()
            });
        if then.is_empty() {
            then = self.contents(&otherwise);
        } else if otherwise.is_empty() {
            otherwise = self.contents(&then);
        }
        let place = |&(address, value): &(Value, Value)| (address, self.emitter.function.ty(value));
        then.iter().map(place).eq(otherwise.iter().map(place)).then_some(())?;
        for ((address, then), (_, otherwise)) in then.into_iter().zip(otherwise) {
            let value = self.select(then, otherwise);
            self.emitter.initialize(address, value);
        }
        Some(())
    }

    /// Stores to the same places that would change nothing.
    fn contents(&mut self, stores: &[(Value, Value)]) -> Vec<(Value, Value)> {
        let load = |&(address, value)| (address, self.emitter.emit(Op::Load(address), self.emitter.function.ty(value)));
        stores.iter().map(load).collect()
    }

    /// `prove` may have removed an index's check because of the very condition, so each is tested anew.
    fn require_memory(&mut self, address: Value) -> Option<()> {
        match *self.nest.op(self.emitter.function, address)? {
            Op::Slot(_) | Op::GlobalAddress(_) => Some(()),
            Op::StructField { base, .. } => self.require_memory(base),
            Op::ObjectField { object, kind, .. } if self.is_accessed(object) => {
                // The condition may be what shows that the object is of a subclass.
                self.types.objects[kind].base.is_none().then_some(())
            }
            Op::Element { buffer, kind, index } if self.is_accessed(buffer) => {
                let insts = &self.emitter.function.blocks[self.choice.block].insts;
                if !insts.iter().any(|inst| inst.op.accessed_address() == Some(address)) {
                    let count = self.share(Op::ObjectField { object: buffer, kind, field: 0 }, Type::Address);
                    let count = self.share(Op::Load(count), Type::INT);
                    self.require_index(self.copy(index), count);
                }
                Some(())
            }
            _ => None,
        }
    }

    /// Whether the object has been touched on every way to the branch, and so exists.
    fn is_accessed(&self, object: Value) -> bool {
        let Some(blocks) = self.accesses.get(&object) else { return false };
        let position = |block| self.nest.cfg.position(block);
        let earlier = blocks.partition_point(|&block| position(block) <= position(self.choice.block));
        blocks[..earlier].last().is_some_and(|&block| self.nest.dominators.dominates(block, self.choice.block))
    }

    fn require_index(&mut self, index: Value, count: Value) {
        self.require(Op::CheckIndex { index, count }, |emitter| emitter.is_below(index, count));
    }

    /// Leaves for the original branch unless the check would pass.
    fn require(&mut self, check: Op, passes: impl FnOnce(&mut Emitter) -> Value) {
        self.known.entry((check, Type::Unit)).or_insert_with(|| {
            let condition = passes(&mut self.emitter);
            self.emitter.expect(condition, self.original);
            condition
        });
    }

    fn share(&mut self, op: Op, ty: Type) -> Value {
        *self.known.entry((op.clone(), ty)).or_insert_with(|| self.emitter.emit(op, ty))
    }

    fn select(&mut self, then: Value, otherwise: Value) -> Value {
        if then == otherwise { then } else { self.emitter.select(self.choice.condition, then, otherwise) }
    }

    fn copy(&self, value: Value) -> Value {
        self.copies.get(&value).copied().unwrap_or(value)
    }
}
