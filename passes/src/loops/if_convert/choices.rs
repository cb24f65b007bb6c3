//! Runs both arms of a branch, and selects their results and what they store.
//!
//! No store comes before the last test of the [`Speculation`], so the original branch can always start afresh. An arm
//! that is not taken stores back what was there.

use std::cell::LazyCell;

use tcc_sil::{
    BinaryOp, Block, Cfg, Comparison, Edge, Effects, Function, Inst, Module, Op, Terminator, Type, Types, Value, Values,
};

use super::{
    branches,
    data::{is_cursor, is_unpredictable},
    is_plain,
    race::{self, Fork, Races},
    speculation::{Speculation, Speculator, cost},
};
use crate::{Context, loops::Nest};

/// About how many instructions a wrong guess in every other round is worth.
const MOST_COST: usize = 14;
/// An arm that has no other may be one that is rarely taken.
const MOST_COST_ALONE: usize = 7;
/// Up to this, selecting loses little even to a branch that is always guessed right.
const MOST_COST_UNTIMED: usize = 3;
const MOST_BLOCKS: usize = 3;

pub fn run(module: &Module, function: &mut Function, nest: &Nest, races: &mut Races, context: &mut Context) -> bool {
    let types = &module.types;
    let mut choices: Vec<Choice> = branches(function, nest)
        .into_iter()
        .filter_map(|(block, condition)| Choice::new(types, function, nest, block, condition))
        .collect();
    let outside_uses = LazyCell::new(|| nest.outside_uses(function));
    let can_race = |id| race::can_enter(function, nest, id, &outside_uses[nest.header(id)]);
    choices.retain(|choice| !choice.is_doubtful || nest.loops.innermost(choice.block).is_some_and(can_race));

    let mut speculator = Speculator::new(types, nest);
    let mut forks = Vec::new();
    for choice in &choices {
        let mut fork = None;
        let write = |speculation: &mut Speculation| {
            fork = choice.is_doubtful.then(|| Fork { block: speculation.fork(), steers: choice.steers });
            choice.write(speculation)
        };
        let Some(span) = speculator.attempt(function, choice.block, write) else { continue };
        forks.extend(fork);
        context.applied(function, span, || {
            let message = if choice.is_doubtful {
                "a copy of this loop computes both sides of this choice, and runs when that is timed to be quicker"
            } else {
                "both sides of this choice are computed, with their checks, so there is no branch to mispredict"
            };
            message.into()
        });
    }
    let fresh = speculator.has_changed.then(|| Nest::canonical(function, Cfg::new(function)));
    races.hold(function, fresh.as_ref().unwrap_or(nest), &forks) || speculator.has_changed
}

struct Choice {
    block: Block,
    condition: Value,
    arms: [Arm; 2],
    /// Selecting would be much slower than a branch that is guessed right.
    is_doubtful: bool,
    steers: bool,
}

struct Arm {
    insts: Vec<Inst>,
    /// Two values that it starts by comparing, as `swapAt` does. Only its way for when they differ is followed.
    distinct: Option<(Value, Value)>,
    onward: Edge,
}

impl Arm {
    /// An arm that cannot be followed is taken to be empty, so that it meets the other only if that leads to it.
    fn new(function: &Function, nest: &Nest, edge: &Edge) -> Self {
        Self::follow(function, nest, edge.target).unwrap_or_else(|| Self {
            insts: Vec::new(),
            distinct: None,
            onward: edge.clone(),
        })
    }

    fn follow(function: &Function, nest: &Nest, start: Block) -> Option<Self> {
        let is_inside = |block| nest.dominators.dominates(start, block) && function.blocks[block].params.is_empty();
        (nest.cfg.predecessors(start).len() == 1 && is_inside(start)).then_some(())?;
        let (mut insts, mut distinct, mut data) = (Vec::new(), None, &function.blocks[start]);
        for _ in 0..MOST_BLOCKS {
            (data.size() <= 2 * MOST_COST).then_some(())?;
            insts.extend(data.insts.iter().cloned());
            let onward = match (&data.terminator, &insts[..]) {
                (Terminator::Jump(onward), _) => onward,
                (
                    Terminator::Branch { condition, otherwise, .. },
                    &[Inst { result, op: Op::Compare(Comparison::Equal, a, b), .. }],
                ) if result == *condition
                    && distinct.is_none()
                    && [a, b].iter().all(|&it| nest.number(function, it).is_none()) =>
                {
                    distinct = Some((a, b));
                    otherwise
                }
                _ => return None,
            };
            if !is_inside(onward.target) {
                return Some(Self { insts, distinct, onward: onward.clone() });
            }
            data = &function.blocks[onward.target];
        }
        None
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
        let mut results = then.onward.args.iter().zip(&otherwise.onward.args);
        let insts = || arms.iter().flat_map(|arm| &arm.insts);
        let can_select = then.onward.target == otherwise.onward.target
            && results.all(|(a, b)| a == b || is_plain(types, function.ty(*a)))
            && arms.iter().flat_map(Arm::stores).all(|(_, value)| is_plain(types, function.ty(value)));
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
            orders && cursors(function, nest, &arms).next().is_some() && is_unpredictable(function, nest, condition)
        } else if is_alone {
            (cost <= MOST_COST_ALONE && is_unpredictable(function, nest, condition))
                || then.only_counts(otherwise)
                || otherwise.only_counts(then)
                || compared.is_some_and(|(_, left)| arms.iter().any(|arm| arm.negates(function, nest, left)))
        } else {
            is_unpredictable(function, nest, condition)
        };
        (pays && cost <= MOST_COST && !keeps_record(function, nest, condition, &arms)).then_some(())?;
        let has_checks = insts().any(|inst| inst.effects(function).contains(Effects::TRAPS));
        let steers = steers_next_round(function, nest, condition, &arms);
        Some(Self { block, condition, arms, is_doubtful: steers || (has_checks && cost > MOST_COST_UNTIMED), steers })
    }

    fn write(&self, speculation: &mut Speculation) -> Option<()> {
        let [then, otherwise] = &self.arms;
        for (a, b) in self.arms.iter().filter_map(|arm| arm.distinct) {
            let differ = speculation.emitter.compare(Comparison::NotEqual, a, b);
            speculation.emitter.expect(differ, speculation.original);
        }
        speculation.compute(&then.insts)?;
        speculation.compute(&otherwise.insts)?;
        self.store(speculation)?;
        let results = then.onward.args.iter().zip(&otherwise.onward.args);
        let args: Values = results.map(|(&a, &b)| self.select(speculation, a, b)).collect();
        speculation.finish().jump(then.onward.target, args);
        Some(())
    }

    /// Both arms must store in the same places, or only one store at all.
    fn store(&self, speculation: &mut Speculation) -> Option<()> {
        let [mut then, mut otherwise] = self.arms.each_ref().map(|arm| {
            Vec::from_iter(arm.stores().map(|(address, value)| (speculation.copy(address), speculation.copy(value))))
        });
        let emitter = &mut speculation.emitter;
        let reload = |&(address, value)| (address, emitter.emit(Op::Load(address), emitter.function.ty(value)));
        if then.is_empty() {
            then.extend(otherwise.iter().map(reload));
        } else if otherwise.is_empty() {
            otherwise.extend(then.iter().map(reload));
        }
        let place = |&(address, value): &(Value, Value)| -> (Value, Type) { (address, emitter.function.ty(value)) };
        then.iter().map(place).eq(otherwise.iter().map(place)).then_some(())?;
        for ((address, then), (_, otherwise)) in then.into_iter().zip(otherwise) {
            let value = self.select(speculation, then, otherwise);
            speculation.emitter.initialize(address, value);
        }
        Some(())
    }

    fn select(&self, speculation: &mut Speculation, then: Value, otherwise: Value) -> Value {
        let (then, otherwise) = (speculation.copy(then), speculation.copy(otherwise));
        if then == otherwise { then } else { speculation.emitter.select(self.condition, then, otherwise) }
    }
}

/// Whether an arm moves an index that the next round loads by, or stores at.
fn steers_next_round(function: &Function, nest: &Nest, condition: Value, arms: &[Arm; 2]) -> bool {
    let pairs = arms[0].onward.args.iter().zip(&arms[1].onward.args);
    let mut variables = pairs.filter(|(a, b)| a != b).flat_map(|(&a, &b)| [a, b]);
    let stores = arms.iter().flat_map(Arm::stores).next().is_some();
    (stores && cursors(function, nest, arms).next().is_some())
        || variables.any(|value| is_cursor(function, nest, condition, value))
}

/// The values that one arm steps by a constant, and the other passes on as they are.
fn cursors(function: &Function, nest: &Nest, [then, otherwise]: &[Arm; 2]) -> impl Iterator<Item = Value> {
    let pairs = then.onward.args.iter().zip(&otherwise.onward.args).flat_map(|(&a, &b)| [(a, b), (b, a)]);
    pairs.filter_map(|(next, cursor)| match *nest.op(function, next)? {
        Op::Binary(_, base, step) if base == cursor => nest.number(function, step).map(|_| cursor),
        _ => None,
    })
}

/// Whether the arms choose between a variable and what it is compared with, as for a running minimum.
fn keeps_record(function: &Function, nest: &Nest, condition: Value, [then, otherwise]: &[Arm; 2]) -> bool {
    let Some(&Op::Compare(_, left, right)) = nest.op(function, condition) else { return false };
    let mut pairs = then.onward.args.iter().copied().zip(otherwise.onward.args.iter().copied());
    [left, right].into_iter().any(|value| nest.op(function, value).is_none())
        && pairs.any(|pair| pair == (left, right) || pair == (right, left))
}
