//! `hoist-checks`: tests once, before a loop, that its checks cannot fail, and then runs a copy without them.
//!
//! ```swift
//! for i in 0..<n { c[i] = a[i] &+ b[i + 1] }    // if n <= c.count && n <= a.count && n + 1 <= b.count { fast loop }
//! ```
//!
//! LLVM does not vectorize a loop that can trap. When the [`Guard`] fails, the original loop runs, so a trap comes at
//! the same round, after the same effects. The copy costs compile time, so it is made only of a small loop with no
//! calls, and only if every check goes, or most of them do in a loop inside another.

use tcc_sil::{Block, Function, LoopId, Module, Terminator, Value};

use super::{
    Counted, Nest, closed_form,
    guard::{Guard, Test},
    is_failure, transform,
};
use crate::{
    Context,
    prove::{Check, without_check},
    rewrite::{Copies, blocks_size},
};

const LARGEST_LOOP: usize = 80;
/// A loop that is known to be this short is over before the test would have paid.
const FEWEST_ROUNDS: i128 = 16;
/// A loop that turns out to jump back fewer times than this skips the test.
const FEWEST_REPEATS: i128 = 3;
/// A copy that keeps some of its checks must lose at least this many.
const FEWEST_OF_SOME: usize = 2;

pub fn run(module: &mut Module, context: &mut Context) {
    transform(module, context, |module, _, function, nest, context| {
        let outside_uses = nest.outside_uses(function);
        let mut plans = Vec::new();
        for (id, cycle) in nest.loops.iter().filter(|&(id, _)| nest.is_innermost(id)) {
            let sites = find_sites(function, nest, id);
            if sites.is_empty() {
                continue;
            }
            let span = nest.span(function, id);
            let describe = |sites: &[Site]| Check::describe_all(&Vec::from_iter(sites.iter().map(|site| site.check)));
            match Plan::new(module, function, nest, id, &sites, &outside_uses[cycle.header]) {
                Ok(plan) => {
                    context.applied(function, span, || {
                        format!("one test before this loop replaces {} in it", describe(&plan.covered))
                    });
                    plans.push(plan);
                }
                Err(None) => {}
                Err(Some(reason)) => {
                    context.declined(function, span, || format!("this loop keeps {}: {reason}", describe(&sites)))
                }
            }
        }

        plans.iter().for_each(|plan| plan.test.install(function, nest, plan.id));
        let spilled = plans.iter().flat_map(|plan| &outside_uses[nest.header(plan.id)]).map(|&(value, _)| value);
        let spills = nest.spill(function, spilled);
        plans.iter().for_each(|plan| plan.add_copy(function, nest));
        spills.restore(function);
        !plans.is_empty()
    });
}

/// A check in a loop.
#[derive(Clone, Copy)]
struct Site {
    check: Check,
    block: Block,
    form: Form,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// The instruction with this result.
    Inst(Value),
    /// A branch that stops the program unless its condition is as wanted.
    Branch { condition: Value, wanted: bool },
}

fn find_sites(function: &Function, nest: &Nest, id: LoopId) -> Vec<Site> {
    let mut sites = Vec::new();
    for &block in &nest.loops[id].blocks {
        let data = &function.blocks[block];
        for inst in &data.insts {
            sites.extend(Check::of(function, inst).map(|check| Site { check, block, form: Form::Inst(inst.result) }));
        }
        if let Terminator::Branch { condition, then, otherwise } = &data.terminator
            && let [then_fails, wanted] = [then, otherwise].map(|edge| is_failure(function, edge.target))
            && then_fails != wanted
        {
            sites.push(Site { check: Check::Condition, block, form: Form::Branch { condition: *condition, wanted } });
        }
    }
    sites
}

struct Plan {
    id: LoopId,
    test: Test,
    covered: Vec<Site>,
}

impl Plan {
    /// The error is the reason to give, if one is worth giving.
    fn new(
        module: &Module,
        function: &mut Function,
        nest: &Nest,
        id: LoopId,
        sites: &[Site],
        uses: &[(Value, Block)],
    ) -> Result<Self, Option<&'static str>> {
        let counted = Counted::new(function, nest, id).ok_or("its number of rounds is not known when it starts")?;
        // A loop of polynomials is only what `closed-form` left to fall back on.
        if closed_form::is_candidate(function, nest, id)
            || counted.known_rounds(function, nest).is_some_and(|rounds| rounds < FEWEST_ROUNDS)
        {
            return Err(None);
        } else if !nest.is_plain(&module.types, function, id) {
            return Err(Some("it also makes calls or changes objects, which costs more"));
        } else if nest.can_end_early(function, id) {
            return Err(Some("it can end early"));
        } else if blocks_size(function, &nest.loops[id].blocks) > LARGEST_LOOP || nest.lends_place(function, uses) {
            return Err(Some("it is too large to copy"));
        }

        // The loop's own test is no check, even if the program ends after it.
        let is_own_test = |site: &Site| site.block == counted.test && matches!(site.form, Form::Branch { .. });
        let sites = Vec::from_iter(sites.iter().filter(|site| !is_own_test(site)));
        let mut guard = Guard::new(function, nest, id, &counted, FEWEST_REPEATS);
        let covers = |site: &Site| {
            guard.attempt(|guard| match site.form {
                Form::Inst(result) => guard.require_check(result),
                Form::Branch { condition, wanted } => guard.require_in(site.block, condition, wanted),
            })
        };
        let covered: Vec<Site> = sites.iter().copied().copied().filter(covers).collect();
        let kept = sites.len() - covered.len();
        let covers = |check| covered.iter().any(|site| site.check == check);
        match (covered.len(), kept) {
            (0, 0) => Err(None),
            // Such a loop is never vectorized, and its division hides the cost of the overflow checks.
            _ if covers(Check::Division) && !covers(Check::Bounds) => Err(Some("it divides, which costs more")),
            (gone, _) if kept == 0 || (nest.loops[id].parent.is_some() && gone >= FEWEST_OF_SOME.max(kept)) => {
                Ok(Self { id, test: guard.finish(), covered })
            }
            _ => Err(Some("some of the values are only known inside it")),
        }
    }

    fn add_copy(&self, function: &mut Function, nest: &Nest) {
        let copies = Copies::within(function, &nest.loops[self.id].blocks);
        for site in &self.covered {
            let block = copies.block(site.block);
            match site.form {
                Form::Inst(result) => {
                    let insts = &function.blocks[block].insts;
                    let index = insts.iter().position(|inst| inst.result == copies.value(result)).expect("a copy");
                    let op = without_check(function, &insts[index]).expect("a site is a check");
                    function.blocks[block].insts[index].op = op;
                }
                Form::Branch { wanted, .. } => {
                    let terminator = &mut function.blocks[block].terminator;
                    let onward = terminator.edges()[usize::from(!wanted)].clone();
                    *terminator = Terminator::Jump(onward);
                }
            }
        }
        self.test.lead_to(function, copies.block(nest.header(self.id)));
    }
}
