//! `closed-form`: replaces a loop that only adds up polynomials by a formula.
//!
//! ```swift
//! for i in 1...n { total += i * i }                // total + n(n + 1)(2n + 1)/6
//! for i in 1...n where i % 3 == 0 { total += i }   // a polynomial too, in every third round: see `sampling`
//! ```
//!
//! The formula is used only when a [`Guard`] shows that no round would have trapped or left early. Otherwise the loop
//! itself runs, and so traps exactly as it was written to.

mod newton;
mod sampling;
mod shapes;

use rustc_hash::FxHashMap;
use tcc_sil::{Block, Effects, Function, LoopId, Module, Terminator, Type, Value};

use self::shapes::{Shape, Shapes, ring_operation};
use super::{
    Counted, Nest,
    guard::{Guard, Test},
    transform,
};
use crate::{
    Context,
    rewrite::{Emitter, blocks_size, integers::Overflow, ssa::Spills},
};

const LARGEST_LOOP: usize = 60;
/// Sampling pays only if it skips about this many rounds.
const FEWEST_SKIPPED: i128 = 32;

pub fn run(module: &mut Module, context: &mut Context) {
    transform(module, context, |_, _, function, nest, context| {
        let outside_uses = nest.outside_uses(function);
        let plans: Vec<Plan> =
            nest.loops.iter().filter_map(|(id, cycle)| plan(function, nest, id, &outside_uses[cycle.header])).collect();
        let mut results = Vec::new();
        for plan in &plans {
            context.applied(function, nest.span(function, plan.id), || plan.method.describe());
            if let Method::Formula { wanted, exit } = &plan.method {
                results.push((plan, write_formula(function, nest, plan, wanted, *exit)));
            }
            plan.test.install(function, nest, plan.id);
        }

        let spilled = results.iter().flat_map(|(_, formula)| &formula.results).map(|&(value, _)| value);
        let mut spills = nest.spill(function, spilled);
        results.iter().for_each(|(plan, formula)| formula.install(function, nest, plan, &spills));
        for plan in &plans {
            if let Method::Sampling(shape) = plan.method {
                let start = sampling::skip_periods(function, nest, plan.id, shape, plan.test.repeats, &mut spills);
                plan.test.lead_to(function, start);
            }
        }
        spills.restore(function);
        !plans.is_empty()
    });
}

struct Plan {
    id: LoopId,
    test: Test,
    method: Method,
}

enum Method {
    /// For each value that is used after the loop, with its degree.
    Formula { wanted: Vec<(Value, usize)>, exit: Block },
    /// The shape is that of all the loop's variables together.
    Sampling(Shape),
}

impl Method {
    fn describe(&self) -> String {
        match self {
            Self::Formula { wanted, .. } if wanted.iter().all(|&(_, degree)| degree <= 1) => {
                "this loop only counts, so a formula finds where it ends".into()
            }
            Self::Formula { .. } => "this loop became a formula, which takes the same time for any count; \
                 the loop only runs if a value could come near overflow"
                .into(),
            Self::Sampling(Shape { period: 1, .. }) => "a formula skips all but a few rounds of this loop".into(),
            Self::Sampling(Shape { period, .. }) => {
                format!("this loop repeats itself every {period} rounds, so a formula skips all but a few periods")
            }
        }
    }
}

fn only_computes(function: &Function, nest: &Nest, id: LoopId) -> bool {
    nest.is_innermost(id)
        && blocks_size(function, &nest.loops[id].blocks) <= LARGEST_LOOP
        && nest.insts(function, id).all(|inst| (Effects::TRAPS | Effects::GUARDED).contains(inst.effects(function)))
}

/// Whether the loop does nothing but add up plain polynomials.
pub fn is_candidate(function: &Function, nest: &Nest, id: LoopId) -> bool {
    let mut shapes = Shapes::new(function, nest, id);
    let mut variables = function.blocks[nest.header(id)].params.iter();
    only_computes(function, nest, id) && variables.all(|&param| shapes.of(param).is_some_and(|shape| shape.is_plain))
}

fn plan(function: &mut Function, nest: &Nest, id: LoopId, uses: &[(Value, Block)]) -> Option<Plan> {
    only_computes(function, nest, id).then_some(())?;
    plan_formula(function, nest, id, uses).or_else(|| plan_sampling(function, nest, id))
}

fn plan_formula(function: &mut Function, nest: &Nest, id: LoopId, uses: &[(Value, Block)]) -> Option<Plan> {
    let counted = Counted::new(function, nest, id)?;
    let side_exits = side_exits(function, nest, id, &counted)?;
    let is_after_main_exit = |block| !side_exits.iter().any(|&(_, side)| nest.dominators.dominates(side, block));
    let mut wanted: Vec<Value> = uses.iter().filter(|it| is_after_main_exit(it.1)).map(|it| it.0).collect();
    wanted.sort_unstable();
    wanted.dedup();
    let mut shapes = Shapes::new(function, nest, id);
    let with_degree = |value| Some((value, shapes.of(value).filter(|shape| shape.is_plain)?.degree));
    let wanted = wanted.into_iter().map(with_degree).collect::<Option<_>>()?;
    let test = guard(function, nest, id, &counted, &side_exits, 0)?.finish();
    Some(Plan { id, test, method: Method::Formula { wanted, exit: counted.exit } })
}

fn plan_sampling(function: &mut Function, nest: &Nest, id: LoopId) -> Option<Plan> {
    let counted = Counted::first_rounds(function, nest, id)?;
    let side_exits = side_exits(function, nest, id, &counted)?;
    let mut shapes = Shapes::new(function, nest, id);
    let mut shape = shapes.of_branches()?;
    for &param in &function.blocks[nest.header(id)].params {
        shape = Some(shape.join(shapes.of(param)?)).filter(Shape::is_within_limits)?;
    }
    let (naturals, fewest) = (shapes.naturals, (shape.degree as i128 + 1) * shape.period + FEWEST_SKIPPED);
    counted.known_rounds(function, nest).is_none_or(|rounds| rounds > fewest).then_some(())?;
    let mut guard = guard(function, nest, id, &counted, &side_exits, fewest)?;
    naturals.into_iter().try_for_each(|value| guard.require_natural(value))?;
    Some(Plan { id, test: guard.finish(), method: Method::Sampling(shape) })
}

/// The other ways out of a counted loop, unless it is meant to take one of them.
fn side_exits(function: &Function, nest: &Nest, id: LoopId, counted: &Counted) -> Option<Vec<(Block, Block)>> {
    let mut exits = nest.loops.exits(id, function);
    exits.retain(|&(_, to)| to != counted.exit);
    (exits.is_empty() || !is_only_a_limit(function, nest, id, counted)).then_some(exits)
}

/// Requires that the counted rounds neither trap nor take a side exit.
fn guard<'a>(
    function: &'a mut Function,
    nest: &'a Nest,
    id: LoopId,
    counted: &Counted,
    side_exits: &[(Block, Block)],
    fewest_repeats: i128,
) -> Option<Guard<'a>> {
    let never_taken = |&(from, to): &(Block, Block)| match &function.blocks[from].terminator {
        Terminator::Branch { condition, otherwise, .. } => Some((*condition, otherwise.target == to)),
        _ => None,
    };
    let conditions: Vec<(Value, bool)> = side_exits.iter().map(never_taken).collect::<Option<_>>()?;
    let mut guard = Guard::new(function, nest, id, counted, fewest_repeats);
    guard.require_checks()?;
    conditions.into_iter().try_for_each(|(condition, wanted)| guard.require_condition(condition, wanted))?;
    Some(guard)
}

/// Whether the counter does nothing but count to a constant. A loop with another exit is then meant to take that one.
fn is_only_a_limit(function: &Function, nest: &Nest, id: LoopId, counted: &Counted) -> bool {
    let mut uses = 0;
    nest.insts(function, id)
        .for_each(|inst| inst.op.for_each_operand(|value| uses += usize::from(value == counted.counter)));
    let own_uses = 1 + usize::from(counted.lead == 0);
    uses == own_uses && [counted.start, counted.bound].iter().all(|&end| nest.number(function, end).is_some())
}

/// A block that nothing reaches yet.
struct Formula {
    block: Block,
    exit: Block,
    /// Each value that is used after the loop, and what the formula gives for it.
    results: Vec<(Value, Value)>,
}

fn write_formula(function: &mut Function, nest: &Nest, plan: &Plan, wanted: &[(Value, usize)], exit: Block) -> Formula {
    let params = function.blocks[nest.header(plan.id)].params.iter();
    let types: Vec<Type> = params.map(|&param| function.ty(param)).collect();
    let (block, span) = (function.add_block(&types), nest.span(function, plan.id));
    let mut emitter = Emitter::new(function, block, span);
    let binomials = newton::binomials(&mut emitter, plan.test.repeats);
    let mut rounds = FirstRounds { nest, id: plan.id, values: FxHashMap::default() };
    let extrapolate = |&(value, degree): &(Value, usize)| {
        let row = (0..=degree).map(|round| rounds.value(&mut emitter, value, round)).collect();
        (value, newton::extrapolate(&mut emitter, row, &binomials))
    };
    Formula { block, exit, results: wanted.iter().map(extrapolate).collect() }
}

impl Formula {
    fn install(&self, function: &mut Function, nest: &Nest, plan: &Plan, spills: &Spills) {
        plan.test.lead_to(function, self.block);
        let span = nest.span(function, plan.id);
        let mut emitter = Emitter::new(function, self.block, span);
        self.results.iter().for_each(|&(value, result)| emitter.initialize(spills.slot(value), result));
        emitter.jump(self.exit, []);
    }
}

/// Computes plain polynomials in a loop's first rounds, with wrapping arithmetic.
struct FirstRounds<'a> {
    nest: &'a Nest,
    id: LoopId,
    values: FxHashMap<(Value, usize), Value>,
}

impl FirstRounds<'_> {
    fn value(&mut self, emitter: &mut Emitter, value: Value, round: usize) -> Value {
        if let Some(&known) = self.values.get(&(value, round)) {
            return known;
        }
        let (function, nest) = (&*emitter.function, self.nest);
        let result = match (nest.recurrence(function, self.id, value), ring_operation(function, nest, value)) {
            _ if nest.is_invariant(self.id, value) => value,
            (Some((first, _)), _) if round == 0 => first,
            (Some((_, next)), _) => self.value(emitter, next, round - 1),
            (_, Some((arithmetic, left, right))) => {
                let [left, right] = [left, right].map(|operand| self.value(emitter, operand, round));
                emitter.binary(arithmetic.op(Overflow::Wraps), left, right)
            }
            _ => unreachable!("a plain polynomial is made of sums and products"),
        };
        self.values.insert((value, round), result);
        result
    }
}
