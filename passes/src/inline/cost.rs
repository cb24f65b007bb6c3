//! Decides which calls are worth inlining.

use cranelift_entity::SecondaryMap;
use tcc_sil::{
    Block, CallGraph, Cfg, Definitions, Dominators, FuncId, Function, Inlining, Linkage, Loops, Module, Op, Role,
    Terminator, Type, Types, call_size,
};

use super::Site;
use crate::Level;

/// The sizes that a callee may have beyond the call that it replaces.
const GROWTH_IF_REPEATED: usize = 25;
const GROWTH_IN_LOOP: usize = 60;
/// For each argument that lets the callee fold, or lets a variable or closure of the caller's leave memory.
const GROWTH_PER_KNOWN_ARGUMENT: usize = 12;
/// For each number beyond the first in a struct that is passed or returned, which a call must move twice.
const GROWTH_PER_FIELD: usize = 2;
/// A recursive function pays at every level for the frame that a large callee brings.
const LARGEST_INTO_RECURSION: usize = 120;
/// LLVM's time grows faster than a function's size.
pub const LARGEST_CALLER: usize = 2500;
/// How often, on average, the code of a function may have been copied up a chain of only calls. It keeps the time linear.
const MOST_COPYINGS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Inline,
    Forbidden,
    Recursive,
    TooLarge,
    NoGain,
}

/// How often a call runs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Heat {
    /// On the way to a trap, or in a slow path.
    Cold,
    Once,
    /// Its function is recursive, or is called from a loop.
    Repeated,
    InLoop,
}

#[derive(Clone, Default)]
struct Facts {
    size: usize,
    /// How much code has been copied to make it, and to make what was copied into it.
    copied: usize,
    callees: Vec<FuncId>,
    /// How many calls of it there are in functions that are still needed.
    calls: usize,
    /// How many more numbers than values a call passes and gets back.
    fields: usize,
    is_root: bool,
    is_repeated: bool,
}

pub struct Costs<'a> {
    graph: &'a CallGraph,
    level: Level,
    takes_collectors: bool,
    facts: SecondaryMap<FuncId, Facts>,
}

impl<'a> Costs<'a> {
    pub fn new(module: &Module, graph: &'a CallGraph, level: Level, takes_collectors: bool) -> Self {
        let mut costs = Self { graph, level, takes_collectors, facts: SecondaryMap::new() };
        let deinits = module.types.objects.values().filter_map(|object| object.deinit);
        let exported = module.live_functions().filter(|(_, function)| function.linkage == Linkage::Exported);
        for id in deinits.chain(exported.map(|(id, _)| id)).chain(module.main) {
            costs.facts[id].is_root = true;
            costs.facts[id].is_repeated = Some(id) != module.main;
        }
        for component in graph.components().iter().rev() {
            for &id in component {
                costs.facts[id].is_repeated |= graph.is_recursive(id);
            }
            for &id in component.iter().filter(|&&id| module.functions[id].has_body()) {
                let function = &module.functions[id];
                let signature = function.params().iter().map(|&param| function.ty(param)).chain([function.result]);
                costs.facts[id].fields = signature.map(|ty| numbers_in(&module.types, ty).saturating_sub(1)).sum();
                costs.measure(id, function);
                if !costs.facts[id].callees.is_empty() {
                    for (site, heat) in costs.sites(id, function, &Cfg::new(function)) {
                        costs.facts[site.callee].is_repeated |= heat >= Heat::Repeated;
                    }
                }
            }
        }
        costs
    }

    pub fn size(&self, id: FuncId) -> usize {
        self.facts[id].size
    }

    /// Records the size and calls that a function now has.
    pub fn measure(&mut self, id: FuncId, function: &Function) {
        let callees: Vec<FuncId> = function.callees().collect();
        callees.iter().for_each(|&callee| self.facts[callee].calls += 1);
        self.facts[id].size = function.size();
        let earlier = std::mem::replace(&mut self.facts[id].callees, callees);
        self.uncount(earlier);
    }

    pub fn note_inlining(&mut self, caller: FuncId, callee: FuncId) {
        self.facts[caller].copied += self.facts[callee].copied + self.facts[callee].size;
    }

    /// A function that loses its last call takes its own calls with it.
    fn uncount(&mut self, mut callees: Vec<FuncId>) {
        while let Some(callee) = callees.pop() {
            let facts = &mut self.facts[callee];
            facts.calls -= 1;
            if facts.calls == 0 && !facts.is_root {
                callees.append(&mut facts.callees);
            }
        }
    }

    /// Each call, in an order to inline them in.
    fn sites(&self, id: FuncId, function: &Function, cfg: &Cfg) -> Vec<(Site, Heat)> {
        let loops = cfg.has_cycle().then(|| Loops::new(cfg, &Dominators::new(function, cfg)));
        let heat = |block: Block| match function.blocks[block].terminator {
            Terminator::Unreachable | Terminator::Trap(_) => Heat::Cold,
            _ if function.is_cold => Heat::Cold,
            _ if loops.as_ref().is_some_and(|loops| loops.innermost(block).is_some()) => Heat::InLoop,
            _ if self.facts[id].is_repeated => Heat::Repeated,
            _ => Heat::Once,
        };
        let sites_in = |&block: &Block| Site::all(function, block).map(move |site| (site, heat(block)));
        cfg.order().iter().flat_map(sites_in).collect()
    }

    pub fn judge_calls(
        &self,
        module: &Module,
        id: FuncId,
        function: &Function,
        is_finished: impl Fn(FuncId) -> bool,
    ) -> Vec<(Site, Verdict)> {
        if !self.facts[id].callees.iter().any(|&callee| is_finished(callee)) {
            return Vec::new();
        }
        let cfg = Cfg::new(function);
        let definitions = Definitions::new(function, &cfg);
        let mut size = self.size(id);
        let mut sites = self.sites(id, function, &cfg);
        sites.retain(|(site, _)| is_finished(site.callee));
        let judge = |(site, heat): (Site, Heat)| {
            let is_known = |&&arg: &&_| {
                let op = definitions.op(function, arg);
                matches!(op, Some(Op::Const(_) | Op::Case(..) | Op::Slot(_) | Op::Alloc(..) | Op::StaticObject(_)))
            };
            let args = site.args(function);
            let call = Call { caller: id, site, heat, args: args.len(), known: args.iter().filter(is_known).count() };
            let verdict = self.judge(&call, &module.functions[site.callee], size);
            if verdict == Verdict::Inline {
                size = (size + self.size(site.callee)).saturating_sub(call_size(call.args));
            }
            (site, verdict)
        };
        sites.into_iter().map(judge).collect()
    }

    fn judge(&self, call: &Call, callee: &Function, caller_size: usize) -> Verdict {
        let facts = &self.facts[call.site.callee];
        let growth = facts.size.saturating_sub(call_size(call.args));
        let is_collector = matches!(callee.role, Role::Collects(_));
        if callee.inlining == Inlining::Never {
            return Verdict::Forbidden;
        } else if facts.callees.contains(&call.site.callee) {
            return Verdict::Recursive;
        } else if callee.is_cold || is_collector != self.takes_collectors {
            return Verdict::NoGain;
        } else if growth == 0 || callee.inlining == Inlining::Mandatory {
            return Verdict::Inline;
        } else if call.heat <= Heat::Once && caller_size + growth > LARGEST_CALLER {
            return Verdict::TooLarge;
        } else if is_collector || callee.inlining == Inlining::Always {
            return Verdict::Inline;
        } else if call.heat == Heat::Cold {
            return Verdict::NoGain;
        }

        let is_only_call =
            facts.calls == 1 && !facts.is_root && facts.copied <= MOST_COPYINGS * facts.size.max(GROWTH_IN_LOOP);
        let savings =
            call.known.min(2) * GROWTH_PER_KNOWN_ARGUMENT + facts.fields.min(GROWTH_IN_LOOP) * GROWTH_PER_FIELD;
        let allowed = match call.heat {
            _ if is_only_call && self.graph.is_recursive(call.caller) => LARGEST_INTO_RECURSION,
            _ if is_only_call => LARGEST_CALLER,
            _ if self.level == Level::Size => return Verdict::NoGain,
            Heat::Cold | Heat::Once => return Verdict::NoGain,
            Heat::Repeated => GROWTH_IF_REPEATED + savings,
            Heat::InLoop => GROWTH_IN_LOOP + savings,
        };
        let has_room =
            caller_size + growth <= LARGEST_CALLER || (call.heat == Heat::InLoop && growth <= GROWTH_IF_REPEATED);
        if growth <= allowed && has_room { Verdict::Inline } else { Verdict::TooLarge }
    }
}

fn numbers_in(types: &Types, ty: Type) -> usize {
    match ty {
        Type::Struct(id) => types.structs[id].fields.iter().map(|field| numbers_in(types, field.ty)).sum(),
        _ => usize::from(matches!(ty, Type::Int(_) | Type::Float32 | Type::Float64)),
    }
}

struct Call {
    caller: FuncId,
    site: Site,
    heat: Heat,
    args: usize,
    /// How many arguments are constants, cases, variables or new objects.
    known: usize,
}
