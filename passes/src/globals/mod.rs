//! `promote-globals`: lets top-level variables live in registers, as local ones do.
//!
//! ```swift
//! let modulus = 1_000_000_007          // a constant, also in the functions that read it
//! var best = 0                         // only top-level code names it, so it is a local variable
//! var steps = 0
//! func walk() { while next() { steps += 1 } }    // in a register for the loop, if `next` leaves it alone
//! ```
//!
//! Each step needs to know every access to the variable, which it can, for the whole program is at hand.

mod constants;

use cranelift_entity::SecondaryMap;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use tcc_diagnostics::Span;
use tcc_sil::{
    Aliases, Block, FuncId, Function, GlobalId, Inst, LoopId, Module, Observability, Op, Substitution, Summaries,
    Terminator, Type, Value,
};

use crate::{
    Context,
    loops::{Nest, transform},
    rewrite::{Emitter, ssa::Spills},
    simplify::Tidy,
};

/// There are no more registers than this.
const MOST_PER_LOOP: usize = 12;

pub fn run(module: &mut Module, context: &mut Context) {
    if module.globals.is_empty() {
        return;
    }
    let tidy = Tidy::new(module, context);
    if let Some(main) = module.main {
        for id in constants::initialize_early(module, main) {
            tidy.run(&module.types, &mut module.functions[id]);
        }
        let uses = find_uses(module, main);
        let mut changed = constants::fold(module, main, &uses);
        let uses = if changed.is_empty() { uses } else { find_uses(module, main) };
        if make_local(module, main, &uses, context) {
            changed.push(main);
        }
        changed.into_iter().for_each(|id| tidy.run(&module.types, &mut module.functions[id]));
    }
    let mut summaries = None;
    transform(module, context, |module, id, function, nest, context| {
        let addresses = global_addresses(function);
        if !function.insts().any(|inst| written(inst).is_some_and(|address| addresses.contains_key(&address))) {
            return false;
        }
        let aliases = Aliases::new(module, summaries.get_or_insert_with(|| Summaries::new(module)), id);
        keep_in_loops(module, function, nest, &aliases, addresses, context)
    });
}

fn global_addresses(function: &Function) -> FxHashMap<Value, GlobalId> {
    let address = |inst: &Inst| match inst.op {
        Op::GlobalAddress(global) => Some((inst.result, global)),
        _ => None,
    };
    function.insts().filter_map(address).collect()
}

fn written(inst: &Inst) -> Option<Value> {
    match inst.op {
        Op::Store { address, .. } | Op::Init { address, .. } => Some(address),
        _ => None,
    }
}

#[derive(Clone, Default)]
struct Uses {
    is_named_outside_main: bool,
    has_checked_access: bool,
    /// How often its address is used, and how many of those uses are whole loads and stores.
    all: usize,
    loads: usize,
    stores: usize,
    /// The last of those stores, if it is in the top-level code.
    store: Option<(Point, Value)>,
}

/// A block and an index in it.
type Point = (Block, usize);

fn find_uses(module: &Module, main: FuncId) -> SecondaryMap<GlobalId, Uses> {
    let mut uses = SecondaryMap::<GlobalId, Uses>::new();
    for (id, function) in module.live_functions() {
        let addresses = global_addresses(function);
        addresses.values().for_each(|&global| uses[global].is_named_outside_main |= id != main);
        for (block, data) in function.blocks.iter().filter(|_| !addresses.is_empty()) {
            data.for_each_use(|value| addresses.get(&value).into_iter().for_each(|&global| uses[global].all += 1));
            for (index, inst) in data.insts.iter().enumerate() {
                let (Op::Load(address)
                | Op::BeginAccess(address)
                | Op::Store { address, .. }
                | Op::Init { address, .. }) = inst.op
                else {
                    continue;
                };
                let Some(&global) = addresses.get(&address) else { continue };
                match inst.op {
                    Op::Load(_) => uses[global].loads += 1,
                    Op::BeginAccess(_) => uses[global].has_checked_access = true,
                    Op::Store { value, .. } | Op::Init { value, .. } => {
                        uses[global].stores += 1;
                        uses[global].store = (id == main).then_some(((block, index), value));
                    }
                    _ => {}
                }
            }
        }
    }
    uses
}

/// The top-level code runs once, and its frame lasts as long as the program. A global never dies, so one whose death
/// would show stays a global.
fn make_local(module: &mut Module, main: FuncId, uses: &SecondaryMap<GlobalId, Uses>, context: &mut Context) -> bool {
    let observability = Observability::new(&module.types);
    let function = &mut module.functions[main];
    let mut slots = IndexMap::<GlobalId, Inst, FxBuildHasher>::default();
    let mut substitution = Substitution::default();
    for inst in function.insts() {
        if let Op::GlobalAddress(global) = inst.op
            && !uses[global].is_named_outside_main
            && !uses[global].has_checked_access
            && uses[global].all > uses[global].stores
            && !observability.is_observable(module.globals[global].ty)
        {
            let slot = slots.entry(global).or_insert(Inst { op: Op::Slot(module.globals[global].ty), ..*inst });
            substitution.insert(inst.result, slot.result);
        }
    }
    for &global in slots.keys().filter(|&&global| uses[global].all > uses[global].loads + 1) {
        let Some(((block, index), _)) = uses[global].store else { continue };
        context.applied(function, function.blocks[block].insts.get(index).map_or(Span::NONE, |inst| inst.span), || {
            format!("only top-level code uses `{}`, so it is kept like a local variable", module.globals[global].name)
        });
    }
    for data in function.blocks.values_mut() {
        data.insts.retain(|inst| !matches!(inst.op, Op::GlobalAddress(global) if slots.contains_key(&global)));
    }
    // A global is never freed, so what the variable ends with goes back there.
    for block in function.blocks.keys() {
        if !matches!(function.blocks[block].terminator, Terminator::Return(_)) {
            continue;
        }
        for (&global, slot) in slots.iter().filter(|(global, _)| !module.types.is_trivial(module.globals[**global].ty))
        {
            let mut emitter = Emitter::new(function, block, Span::NONE);
            let value = emitter.emit(Op::Take(slot.result), module.globals[global].ty);
            let home = emitter.emit(Op::GlobalAddress(global), Type::Address);
            emitter.initialize(home, value);
        }
    }
    let has_changed = !slots.is_empty();
    function.blocks[Block::ENTRY].insts.splice(0..0, slots.into_values());
    substitution.apply(function);
    has_changed
}

/// Loads a global before a loop and stores it at each exit. A trap needs no store, as nothing reads memory after one.
fn keep_in_loops(
    module: &Module,
    function: &mut Function,
    nest: &Nest,
    aliases: &Aliases,
    addresses: FxHashMap<Value, GlobalId>,
    context: &mut Context,
) -> bool {
    let mut chosen: Vec<(LoopId, GlobalId)> = Vec::new();
    let mut kept = SecondaryMap::<LoopId, Vec<GlobalId>>::new();
    for (id, cycle) in nest.loops.iter().rev() {
        kept[id] = cycle.parent.map_or_else(Vec::new, |parent| kept[parent].clone());
        let stores = nest.insts(function, id).filter_map(written);
        let stored: IndexMap<GlobalId, Value, FxBuildHasher> =
            stores.filter_map(|address| Some((*addresses.get(&address)?, address))).collect();
        for (&global, &address) in stored.iter().take(MOST_PER_LOOP) {
            let ty = module.globals[global].ty;
            let place = aliases.place(address, ty);
            let is_harmless = |inst: &Inst| match inst.op {
                Op::Load(at) | Op::Store { address: at, .. } | Op::Init { address: at, .. }
                    if addresses.get(&at) == Some(&global) =>
                {
                    inst.accessed_type(function) == Some(ty)
                }
                _ => !aliases.may_read(inst, &place) && !aliases.may_write(inst, &place),
            };
            if module.types.is_trivial(ty)
                && !kept[id].contains(&global)
                && !aliases.deaths_may_read(&place)
                && !aliases.deaths_may_write(&place)
                && nest.insts(function, id).all(is_harmless)
            {
                context.applied(function, nest.span(function, id), || {
                    format!("`{}` stays in a register during this loop", module.globals[global].name)
                });
                kept[id].push(global);
                chosen.push((id, global));
            }
        }
    }

    let mut spills = Spills::default();
    for &(id, global) in &chosen {
        let ty = module.globals[global].ty;
        let slot = spills.add_variable(function, ty);
        for &block in &nest.loops[id].blocks {
            for inst in &mut function.blocks[block].insts {
                if let Op::Load(at) | Op::Store { address: at, .. } | Op::Init { address: at, .. } = &mut inst.op
                    && addresses.get(at) == Some(&global)
                {
                    *at = slot;
                }
            }
        }
        let copy = |function: &mut Function, is_inward: bool| {
            let home = function.make_inst(Op::GlobalAddress(global), Type::Address, Span::NONE);
            let (from, address) = if is_inward { (home.result, slot) } else { (slot, home.result) };
            let load = function.make_inst(Op::Load(from), ty, Span::NONE);
            let store = function.make_inst(Op::Init { address, value: load.result }, Type::Unit, Span::NONE);
            [home, load, store]
        };
        let inward = copy(function, true);
        function.blocks[nest.preheader(id)].insts.extend(inward);
        for (_, exit) in nest.loops.exits(id, function) {
            let outward = copy(function, false);
            function.blocks[exit].insts.splice(0..0, outward);
        }
    }
    spills.restore(function);
    !chosen.is_empty()
}
