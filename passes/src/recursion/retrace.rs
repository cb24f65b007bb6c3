//! `retrace`: turns recursion whose arguments go in even steps into one loop down and another back up.
//!
//! ```swift
//! func survivor(_ n: Int) -> Int { n == 1 ? 0 : (survivor(n - 1) + k) % n }    // for m in 2...n { r = (r + k) % m }
//! ```
//!
//! A frame only remembers its arguments and what was computed from them. An even step can be undone, and code that
//! changes nothing can be run again, so no frame is needed. A [`Scout`] finds the base case, and the way up does all the
//! rest in the order that it was done. If the function prints or may hang, the scout also makes each check that came
//! before a call.

use cranelift_entity::EntitySet;
use tcc_sil::{
    BinaryOp, Block, Cfg, Comparison, Definitions, Edge, Effects, FuncId, Function, Inst, Module, Op, Pending,
    Position, Summaries, Terminator, Type, Value,
};

use super::{
    DEEPEST, calls_to, movable_effects, replace_with_loops,
    scout::{Scout, is_guard, leading_to},
};
use crate::{
    Context,
    inline::{Site, replace_tail_position},
    prove::drop_checks_in,
    rewrite::{
        Copies, Emitter,
        integers::{self, Arithmetic, Overflow},
    },
    tail_calls::obstacle_text,
};

/// Of the code before a call, which runs twice.
const LARGEST_DESCENT: usize = 24;
const LARGEST_FUNCTION: usize = 200;

pub fn run(module: &mut Module, context: &mut Context) {
    replace_with_loops(module, context, Descent::new, |function, descent, plain, context| {
        for site in &descent.sites {
            context.applied(function, site.span, || {
                let pending = match site.index.map(|index| &function.blocks[site.block].insts[index].op) {
                    Some(&Op::Call { position: Position::Before(pending, _), .. }) => pending,
                    _ => Pending::MoreCode,
                };
                format!(
                    "this is not a tail call, as {}; but it goes in even steps, so it became one loop down to the \
                     base case and another back up",
                    obstacle_text(pending)
                )
            });
        }
        descent.make_loops(function, plain);
    });
}

/// How an argument differs from the parameter that it is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    None,
    /// By a constant, or by a parameter that takes no step.
    Even(Arithmetic, Value),
}

struct Descent {
    /// No path makes more than one of these calls.
    sites: Vec<Site>,
    steps: Vec<Step>,
    /// The blocks that lead to a call, with those that make one.
    leading: EntitySet<Block>,
    scout: Scout,
}

impl Descent {
    fn new(id: FuncId, function: &Function, summaries: &Summaries) -> Option<Self> {
        let (cfg, sites) = (Cfg::new(function), calls_to(function, |callee| callee == id));
        (function.size() <= LARGEST_FUNCTION && function.tail_callees().next().is_none()).then_some(())?;
        let definitions = Definitions::new(function, &cfg);
        let steps = steps_of(function, &definitions, *sites.first()?)?;
        sites.iter().all(|&site| steps_of(function, &definitions, site).as_ref() == Some(&steps)).then_some(())?;

        let leading = leading_to(&cfg, sites.iter().map(|site| site.block));
        let movable = movable_effects(id, function, &cfg, summaries);
        let mut wanted = Vec::from_iter(sites.iter().flat_map(|site| site.args(function)).copied());
        for block in leading.iter() {
            let is_early = |inst: &&Inst| is_guard(inst) || (inst.effects(function) - movable).contains(Effects::TRAPS);
            wanted.extend(lead_in(function, &sites, block).iter().filter(is_early).map(|inst| inst.result));
        }
        let deciding = leading_to(&cfg, sites.iter().flat_map(|site| cfg.predecessors(site.block)).copied());
        let descent = Self { scout: Scout::new(function, &cfg, &deciding, wanted), sites, steps, leading };
        let is_linear = descent.sites.iter().all(|site| {
            descent.sites.iter().filter(|other| other.block == site.block).count() == 1
                && !function.successors(site.block).iter().any(|&next| descent.leading.contains(next))
        });
        let has_base_case = descent.leading.iter().any(|block| {
            descent.site_in(block).is_none()
                && function.successors(block).iter().any(|&next| !descent.leading.contains(next))
        });
        let has_loop = descent.leading.iter().any(|block| cfg.is_cycle_target(block));
        (is_linear && has_base_case && !has_loop && descent.can_repeat(function, movable | Effects::TRAPS, summaries))
            .then_some(descent)
    }

    fn site_in(&self, block: Block) -> Option<&Site> {
        self.sites.iter().find(|site| site.block == block)
    }

    /// Whether the code before the calls is quick, and will give the same on the way up.
    fn can_repeat(&self, function: &Function, harmless: Effects, summaries: &Summaries) -> bool {
        let is_harmless =
            |inst: &Inst| matches!(inst.op, Op::KeepAlive(_)) || harmless.contains(inst.effects(function));
        let before = || self.leading.iter().flat_map(|block| lead_in(function, &self.sites, block));
        let is_observable = |&ty: &Type| summaries.observability().is_observable(ty);
        before().all(is_harmless)
            && before().map(|inst| inst.op.size()).sum::<usize>() <= LARGEST_DESCENT
            && !function.value_types.values().any(is_observable)
    }

    fn make_loops(&self, function: &mut Function, plain: FuncId) {
        let (body, span) = (Cfg::new(function).order().to_vec(), function.span);
        let [down, bottom, up] = [(); 3].map(|()| Copies::within(function, &body));
        let params = function.params().to_vec();
        let types = params.iter().map(|&param| function.ty(param));
        // It is given a level's arguments, how many levels lie above it, and its result.
        let turn = function.add_block(&Vec::from_iter(types.chain([Type::INT, function.result])));
        let [depth, height] = [&down, &up].map(|copies| function.add_param(copies.block(Block::ENTRY), Type::INT));
        let inner = function.add_param(up.block(Block::ENTRY), function.result);
        let too_deep = function.add_block(&[]);

        for (copies, level) in [(&bottom, depth), (&up, height)] {
            for block in body.iter().map(|&block| copies.block(block)) {
                if let Terminator::Return(value) = function.blocks[block].terminator {
                    let args = params.iter().map(|&param| copies.value(param)).chain([level, value]);
                    Emitter::new(function, block, span).jump(turn, args);
                    replace_tail_position(&mut function.blocks[block], Position::INNER);
                }
            }
        }
        self.descend(function, &down, &bottom, depth, too_deep);
        self.ascend(function, &up, inner);
        self.write_turn(function, turn, up.block(Block::ENTRY));

        let mut emitter = Emitter::new(function, too_deep, span);
        emitter.return_call(plain, params[..].into());

        emitter.block = Block::ENTRY;
        emitter.function.blocks[Block::ENTRY].insts.retain(|inst| matches!(inst.op, Op::Const(_)));
        let top = emitter.constant(0, Type::INT);
        emitter.jump(down.block(Block::ENTRY), params.into_iter().chain([top]));
        function.clear_unreachable_blocks(&Cfg::new(function));
    }

    /// Makes each call of the copy a jump to its start. A base case starts afresh in the bottom copy, which makes no call.
    fn descend(&self, function: &mut Function, down: &Copies, bottom: &Copies, depth: Value, too_deep: Block) {
        let args = function.params().iter().map(|&param| down.value(param)).collect();
        let afresh = Edge { target: bottom.block(Block::ENTRY), args };
        for block in self.leading.iter() {
            let before = lead_in(function, &self.sites, block).to_vec();
            self.scout.strip(&before, block, down, function);
            match self.site_in(block) {
                Some(_) => function.blocks[bottom.block(block)].make_unreachable(),
                None => down.divert(function, block, |next| !self.leading.contains(next), &afresh),
            }
        }
        for site in &self.sites {
            let site = Site { block: down.block(site.block), ..*site };
            let args = site.args(function).to_vec();
            function.blocks[site.block].insts.truncate(site.index.expect("an inner call"));
            let mut emitter = Emitter::new(function, site.block, site.span);
            let deeper = emitter.binary_with(BinaryOp::UncheckedAdd, depth, 1);
            let has_room = emitter.compare_with(Comparison::Less, deeper, DEEPEST);
            let onward = emitter.function.add_block(&[]);
            emitter.branch(has_room, onward, too_deep);
            emitter.block = onward;
            emitter.jump(down.block(Block::ENTRY), args.into_iter().chain([deeper]));
        }
    }

    /// Makes each call of the copy give the level below's result. The scout has been this way, and made its checks.
    fn ascend(&self, function: &mut Function, up: &Copies, inner: Value) {
        let never = function.add_block(&[]).into();
        for original in self.leading.iter() {
            let (block, before) = (up.block(original), lead_in(function, &self.sites, original).to_vec());
            drop_checks_in(function, block, |index| {
                before.get(index).is_some_and(|inst| self.scout.needs(inst.result))
            });
            if self.site_in(original).is_some() {
                let rest = function.split_block(block, before.len() + 1);
                let call = function.blocks[block].insts.pop().expect("a call");
                function.blocks[rest].params.push(call.result);
                Emitter::new(function, block, call.span).jump(rest, [inner]);
            } else {
                up.divert(function, original, |next| !self.leading.contains(next), &never);
            }
        }
    }

    /// Returns from the top level, and from any other undoes a step.
    fn write_turn(&self, function: &mut Function, turn: Block, up: Block) {
        let (given, span) = (function.blocks[turn].params.clone(), function.span);
        let [ref args @ .., level, result] = given[..] else { unreachable!("a turn has a level and a result") };
        let [done, onward] = [(); 2].map(|()| function.add_block(&[]));
        function.terminate(done, Terminator::Return(result), span);
        let mut emitter = Emitter::new(function, turn, span);
        let is_top = emitter.compare_with(Comparison::Equal, level, 0);
        emitter.branch(is_top, done, onward);

        emitter.block = onward;
        let above = emitter.binary_with(BinaryOp::UncheckedSubtract, level, 1);
        let undo = |(&arg, step): (&Value, &Step)| match *step {
            Step::None => arg,
            Step::Even(Arithmetic::Add, by) => emitter.binary(Arithmetic::Subtract.op(Overflow::Impossible), arg, by),
            Step::Even(_, by) => emitter.binary(Arithmetic::Add.op(Overflow::Impossible), arg, by),
        };
        let earlier = Vec::from_iter(args.iter().zip(&self.steps).map(undo));
        emitter.jump(up, earlier.into_iter().chain([above, result]));
    }
}

/// The instructions of a leading block that come before any call.
fn lead_in<'f>(function: &'f Function, sites: &[Site], block: Block) -> &'f [Inst] {
    let (insts, site) = (&function.blocks[block].insts, sites.iter().find(|site| site.block == block));
    &insts[..site.and_then(|site| site.index).unwrap_or(insts.len())]
}

fn steps_of(function: &Function, definitions: &Definitions, site: Site) -> Option<Vec<Step>> {
    let pairs = || site.args(function).iter().copied().zip(function.params().iter().copied());
    let is_fixed = |value| {
        let is_constant =
            definitions.block(value) == Some(Block::ENTRY) && definitions.constant(function, value).is_some();
        is_constant || pairs().any(|pair| pair == (value, value))
    };
    let step = |(arg, param)| match definitions.op(function, arg) {
        _ if arg == param => Some(Step::None),
        Some(&Op::Binary(op, base, by)) if base == param && is_fixed(by) && integers::is_integer(function.ty(arg)) => {
            let arithmetic = integers::exact(op).filter(|it| matches!(it, Arithmetic::Add | Arithmetic::Subtract))?;
            Some(Step::Even(arithmetic, by))
        }
        _ => None,
    };
    pairs().map(step).collect::<Option<Vec<Step>>>().filter(|steps| steps.iter().any(|&step| step != Step::None))
}
