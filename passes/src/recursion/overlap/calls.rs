//! The first few levels of a recursion's calls, as a graph in which equal calls are one node.

use cranelift_entity::EntitySet;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use tcc_sil::{Block, Cfg, Definitions, Effects, FuncId, Function, Inst, Op, Summaries, Type, Value};

use crate::{
    cse,
    recursion::scout::{Scout, leading_to},
    rewrite::integers::{self, Arithmetic},
};

const MOST_INLINED: usize = 10;
const LARGEST_INLINED: usize = 160;
/// In the calls that there were for each that is left. The gain is raised to a power, so a small one is enough.
const LEAST_GAIN: f64 = 1.5;
const AMPLE_GAIN: f64 = 8.0;

/// A number plus, perhaps, the parameter with this index.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Argument {
    pub param: Option<usize>,
    pub offset: i128,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Call {
    pub callee: FuncId,
    pub args: Vec<Argument>,
}

/// A function that changes nothing, and knows which calls it will make before any of them returns.
pub struct Member<'a> {
    pub function: &'a Function,
    pub cfg: Cfg,
    /// By their results, the recursive calls whose arguments follow from its parameters.
    pub calls: Vec<(Value, Call)>,
    /// The blocks that make such a call or lead to one.
    pub leading: EntitySet<Block>,
    pub scout: Scout,
}

impl<'a> Member<'a> {
    pub fn new(function: &'a Function, group: &[FuncId], summaries: &Summaries) -> Option<Self> {
        let cfg = Cfg::new(function);
        let may_hang = |callee| !group.contains(&callee) && summaries.effects(callee).contains(Effects::DIVERGES);
        let is_tame = !cfg.has_cycle() && function.tail_callees().next().is_none() && !function.callees().any(may_hang);
        (is_tame && cse::is_read_only(function, summaries)).then_some(())?;

        let definitions = Definitions::new(function, &cfg);
        let (mut calls, mut recursive) = (Vec::new(), Vec::new());
        for inst in cfg.order().iter().flat_map(|&block| &function.blocks[block].insts) {
            let Op::Call { callee, ref args, .. } = inst.op else { continue };
            if group.contains(&callee) {
                recursive.push(inst.result);
                if let Some(known) = args.iter().map(|&arg| argument(function, &definitions, arg)).collect() {
                    calls.push((inst.result, Call { callee, args: known }));
                }
            }
        }
        let leading = leading_to(&cfg, calls.iter().filter_map(|call| definitions.block(call.0)));
        let before_leading = leading.iter().flat_map(|block| cfg.predecessors(block)).copied();
        let deciding = leading_to(&cfg, before_leading);
        // A check that ends a mistaken recursion must not wait for the levels below it.
        let later = computed_from(function, &cfg, &recursive);
        let is_early_check = |inst: &&Inst| {
            !later.contains(inst.result) && summaries.inst_effects(function, inst).contains(Effects::TRAPS)
        };
        let insts = leading.iter().flat_map(|block| &function.blocks[block].insts);
        let wanted = insts.filter(is_early_check).map(|inst| inst.result).collect();
        let scout = Scout::new(function, &cfg, &deciding, wanted);
        (!recursive.iter().any(|&result| scout.needs(result))).then_some(Self { function, cfg, calls, leading, scout })
    }

    /// Whether some path makes two of the calls.
    fn fans_out(&self) -> bool {
        let count = |block: Block| {
            self.function.blocks[block]
                .insts
                .iter()
                .filter(|inst| self.calls.iter().any(|it| it.0 == inst.result))
                .count()
        };
        let leads_on = |block| self.function.successors(block).iter().any(|&next| self.leading.contains(next));
        self.leading.iter().any(|block| count(block) + usize::from(leads_on(block)) > 1)
    }
}

/// These values, and all that depend on them, in a function with no loop.
fn computed_from(function: &Function, cfg: &Cfg, sources: &[Value]) -> EntitySet<Value> {
    let mut computed = EntitySet::new();
    computed.extend(sources.iter().copied());
    for data in cfg.order().iter().map(|&block| &function.blocks[block]) {
        for inst in &data.insts {
            inst.op.for_each_operand(|operand| computed.extend(computed.contains(operand).then_some(inst.result)));
        }
        for edge in data.terminator.edges() {
            for (&arg, &param) in edge.args.iter().zip(&function.blocks[edge.target].params) {
                computed.extend(computed.contains(arg).then_some(param));
            }
        }
    }
    computed
}

fn argument(function: &Function, definitions: &Definitions, value: Value) -> Option<Argument> {
    let ty = function.ty(value);
    let number = |value| definitions.constant(function, value).map(|bits| integers::decode(bits, ty));
    let param = |value| function.params().iter().position(|&param| param == value);
    match definitions.op(function, value) {
        None => Some(Argument { param: Some(param(value)?), offset: 0 }),
        _ if !matches!(ty, Type::Int(_) | Type::Bool) => None,
        Some(&Op::Binary(op, base, by)) => match integers::exact(op)? {
            Arithmetic::Add => Some(Argument { param: Some(param(base)?), offset: number(by)? }),
            Arithmetic::Subtract => Some(Argument { param: Some(param(base)?), offset: -number(by)? }),
            _ => None,
        },
        Some(_) => Some(Argument { param: None, offset: number(value)? }),
    }
}

pub struct Graph {
    /// In terms of the first's parameters.
    pub calls: IndexSet<Call, FxBuildHasher>,
    /// For each of the first calls, which are to be inlined, those that its [`Member::calls`] are.
    pub children: Vec<Vec<usize>>,
    /// Every call, each after those that make it.
    pub order: Vec<usize>,
}

impl Graph {
    /// The most levels that fit and are worth having, if they bring equal calls together.
    pub fn new(id: FuncId, members: &FxHashMap<FuncId, Member>) -> Option<Self> {
        members.values().any(Member::fans_out).then_some(())?;
        let args = (0..members[&id].function.params().len()).map(|index| Argument { param: Some(index), offset: 0 });
        let first = Call { callee: id, args: args.collect() };
        let mut graph = Self { calls: IndexSet::from_iter([first]), children: Vec::new(), order: vec![0] };
        while graph.gain() < AMPLE_GAIN
            && let Some(deeper) = graph.deeper(members)
        {
            graph = deeper;
        }
        (graph.gain() >= LEAST_GAIN).then_some(graph)
    }

    fn deeper(&self, members: &FxHashMap<FuncId, Member>) -> Option<Self> {
        let size: usize = self.calls.iter().map(|call| members[&call.callee].function.size()).sum();
        (self.children.len() < self.calls.len() && self.calls.len() <= MOST_INLINED && size <= LARGEST_INLINED)
            .then_some(())?;
        let (mut calls, mut children) = (self.calls.clone(), self.children.clone());
        for parent in self.calls.iter().skip(children.len()) {
            let compose = |arg: &Argument| match arg.param.map(|index| parent.args[index]) {
                Some(outer) => Argument { offset: outer.offset + arg.offset, ..outer },
                None => *arg,
            };
            let add = |(_, call): &(Value, Call)| {
                calls.insert_full(Call { callee: call.callee, args: call.args.iter().map(compose).collect() }).0
            };
            children.push(members[&parent.callee].calls.iter().map(add).collect());
        }
        let order = parents_first(calls.len(), &children)?;
        Some(Self { calls, children, order })
    }

    fn gain(&self) -> f64 {
        let mut paths = vec![0_usize; self.calls.len()];
        paths[0] = 1;
        for &parent in &self.order {
            self.children.get(parent).into_iter().flatten().for_each(|&child| paths[child] += paths[parent]);
        }
        let left = &paths[self.children.len()..];
        left.iter().sum::<usize>() as f64 / left.len().max(1) as f64
    }
}

/// None if a call can lead to an equal one.
fn parents_first(count: usize, children: &[Vec<usize>]) -> Option<Vec<usize>> {
    let mut parents = vec![0; count];
    children.iter().flatten().for_each(|&child| parents[child] += 1);
    let mut order = Vec::from_iter((parents[0] == 0).then_some(0));
    for index in 0..count {
        for &child in children.get(*order.get(index)?).into_iter().flatten() {
            parents[child] -= 1;
            order.extend((parents[child] == 0).then_some(child));
        }
    }
    Some(order)
}
