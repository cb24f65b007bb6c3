//! `cse`: computes, checks and loads each thing once.
//!
//! ```swift
//! a[i] = a[i] * a[i]           // one bounds check, one load
//! let gap = cost(n) - cost(n)  // one call, if `cost` is pure
//! ```
//!
//! A pure instruction gives way to an equal one that dominates it: if that had trapped or never finished, this one would
//! not have been reached. A load gives way to an earlier load or store of the same address when nothing on any path
//! between them may write there. LLVM can do neither across calls, and sees too late to help the passes after this one.

use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use tcc_sil::{
    Aliases, BinaryOp, Block, Cfg, Dominators, Effects, Function, Inst, Loops, Module, Op, Place, Position, Role,
    Substitution, Summaries, Type, Value,
};

use crate::{Context, simplify::Tidy};

/// Older ones are forgotten, which keeps the pass linear.
const MOST_KNOWN: usize = 24;

pub fn run(module: &mut Module, context: &mut Context) {
    let (summaries, tidy) = (Summaries::new(module), Tidy::new(module, context));
    for id in module.bodies() {
        let function = &module.functions[id];
        let cfg = Cfg::new(function);
        let has_loads = function.insts().any(|inst| matches!(inst.op, Op::Load(_)));
        let aliases = has_loads.then(|| Aliases::with_cfg(module, &summaries, id, &cfg));
        let redundant = find(function, &cfg, &summaries, aliases.as_ref());
        for inst in function.insts().filter(|inst| redundant.results.contains(inst.result)) {
            if let Op::Call { callee, .. } = inst.op
                && let callee = &module.functions[callee]
                && callee.span.is_user()
                && callee.role == Role::Declared
            {
                context.applied(function, inst.span, || {
                    format!(
                        "`{}` changes nothing and was already called with these arguments, so that result is used",
                        callee.name
                    )
                });
            }
        }
        if redundant.remove(&mut module.functions[id]) {
            tidy.run(&module.types, &mut module.functions[id]);
        }
    }
}

/// The same for one function, but leaving its loads alone.
pub fn merge_pure(function: &mut Function, summaries: &Summaries) {
    find(function, &Cfg::new(function), summaries, None).remove(function);
}

#[derive(Default)]
struct Redundant {
    results: EntitySet<Value>,
    substitution: Substitution,
}

impl Redundant {
    fn insert(&mut self, result: Value, earlier: Value) {
        self.results.insert(result);
        self.substitution.insert(result, earlier);
    }

    fn remove(self, function: &mut Function) -> bool {
        let has_any = !self.substitution.is_empty();
        for data in function.blocks.values_mut() {
            data.insts.retain(|inst| !self.results.contains(inst.result));
        }
        self.substitution.apply(function);
        has_any
    }
}

fn find(function: &Function, cfg: &Cfg, summaries: &Summaries, aliases: Option<&Aliases>) -> Redundant {
    let dominators = Dominators::new(function, cfg);
    let mut memory = aliases.map(|aliases| Memory::new(function, cfg, &dominators, summaries, aliases));
    let mut redundant = Redundant::default();
    let ignored = if is_read_only(function, summaries) { Effects::READS } else { Effects::empty() };
    let mut computed = FxHashMap::<(Op, Type), (Value, Block)>::default();
    for &block in dominators.preorder() {
        memory.iter_mut().for_each(|memory| memory.enter(block));
        for inst in &function.blocks[block].insts {
            let effects = summaries.inst_effects(function, inst);
            if (effects - ignored).is_pure() {
                let key = (normal_form(&inst.op, &redundant.substitution), function.ty(inst.result));
                let earlier = computed.entry(key).or_insert((inst.result, block));
                // In preorder, a block that does not dominate this one dominates no later one.
                if !dominators.dominates(earlier.1, block) {
                    *earlier = (inst.result, block);
                } else if earlier.0 != inst.result {
                    redundant.insert(inst.result, earlier.0);
                }
            } else if let Some(earlier) = memory.as_mut().and_then(|it| it.visit(inst, &redundant.substitution)) {
                redundant.insert(inst.result, earlier);
            }
        }
        memory.iter_mut().for_each(|memory| memory.leave(block));
    }
    redundant
}

/// In a function that changes nothing, what reads memory is as good as pure.
pub fn is_read_only(function: &Function, summaries: &Summaries) -> bool {
    let harmless = Effects::READS | Effects::TRAPS | Effects::GUARDED | Effects::DIVERGES;
    function.insts().all(|inst| match inst.op {
        Op::KeepAlive(_) | Op::Location => true,
        Op::LoadWeak(_) => false,
        _ => harmless.contains(summaries.inst_effects(function, inst)),
    }) && !function.value_types.values().any(|&ty| summaries.observability().may_run_deinit(ty))
}

fn normal_form(op: &Op, substitution: &Substitution) -> Op {
    let mut op = op.clone();
    op.for_each_operand_mut(|value| *value = substitution.resolve(*value));
    match &mut op {
        Op::Call { position, .. } => *position = Position::INNER,
        Op::Binary(BinaryOp::Add | BinaryOp::Multiply, left, right) if *left > *right => std::mem::swap(left, right),
        _ => {}
    }
    op
}

/// A value that memory is known to hold.
struct Known {
    address: Value,
    value: Value,
    place: Place,
}

/// Indices of what is known at some point.
type State = SmallVec<[u32; 8]>;

struct Memory<'a> {
    function: &'a Function,
    cfg: &'a Cfg,
    loops: Option<Loops>,
    summaries: &'a Summaries,
    aliases: &'a Aliases<'a>,
    known: Vec<Known>,
    current: State,
    at_end: SecondaryMap<Block, State>,
}

impl<'a> Memory<'a> {
    fn new(
        function: &'a Function,
        cfg: &'a Cfg,
        dominators: &Dominators,
        summaries: &'a Summaries,
        aliases: &'a Aliases,
    ) -> Self {
        let loops = cfg.has_cycle().then(|| Loops::new(cfg, dominators));
        let (known, current, at_end) = Default::default();
        Self { function, cfg, loops, summaries, aliases, known, current, at_end }
    }

    /// Keeps what holds on every way in. The ways round a loop are judged by all that the loop writes.
    fn enter(&mut self, block: Block) {
        let (function, cfg) = (self.function, self.cfg);
        let is_forward = |&from: &Block| cfg.position(from) < cfg.position(block);
        let (forward, backward) = cfg.predecessors(block).split_at(cfg.predecessors(block).partition_point(is_forward));
        let mut state = forward.first().map_or_else(State::new, |&from| self.at_end[from].clone());
        for &from in forward.iter().skip(1) {
            state.retain(|index| self.at_end[from].contains(index));
        }
        if let Some(loops) = self.loops.as_ref().filter(|_| !backward.is_empty()) {
            match loops.innermost(block).filter(|&id| backward.iter().all(|from| loops[id].latches.contains(from))) {
                Some(id) if loops[id].header == block => {
                    for inst in loops[id].blocks.iter().flat_map(|&inside| &function.blocks[inside].insts) {
                        self.forget_written(&mut state, inst);
                    }
                }
                _ => state.clear(),
            }
        }
        self.current = state;
    }

    fn leave(&mut self, block: Block) {
        self.at_end[block] = std::mem::take(&mut self.current);
    }

    /// Returns the value that a load is sure to give, if it is known.
    fn visit(&mut self, inst: &Inst, substitution: &Substitution) -> Option<Value> {
        let mut state = std::mem::take(&mut self.current);
        self.forget_written(&mut state, inst);
        self.current = state;
        let (address, value) = match inst.op {
            Op::Load(address) => (address, inst.result),
            Op::Store { address, value } | Op::Init { address, value } => (address, value),
            _ => return None,
        };
        let (address, value, ty) =
            (substitution.resolve(address), substitution.resolve(value), self.function.ty(value));
        let mut known = self.current.iter().map(|&index| &self.known[index as usize]);
        if value == inst.result
            && let Some(known) = known.find(|known| known.address == address && self.function.ty(known.value) == ty)
        {
            return Some(known.value);
        }
        let place = self.aliases.place(address, ty);
        if !self.aliases.deaths_may_write(&place) {
            if self.current.len() == MOST_KNOWN {
                self.current.remove(0);
            }
            self.current.push(self.known.len() as u32);
            self.known.push(Known { address, value, place });
        }
        None
    }

    fn forget_written(&self, state: &mut State, inst: &Inst) {
        if state.is_empty() || !may_change_memory(self.function, self.summaries, inst) {
            return;
        }
        // A `let` that has been read has been set, and no call can set it again.
        let is_call = matches!(inst.op, Op::Call { .. });
        state.retain(|&mut index| {
            let place = &self.known[index as usize].place;
            (is_call && self.aliases.is_constant(place)) || !self.aliases.may_write(inst, place)
        });
    }
}

/// False for the many instructions that need not be asked what they write.
pub fn may_change_memory(function: &Function, summaries: &Summaries, inst: &Inst) -> bool {
    matches!(inst.op, Op::Slot(_)) || summaries.inst_effects(function, inst).contains(Effects::WRITES)
}
