//! Moves a value out of a variable that is about to be replaced, where a copy would keep it from being unique.
//!
//! ```swift
//! tree = tree.inserting(x)  // `inserting` gets the only reference, and can change the nodes in place
//! image = image.blurred().sharpened()  // the first image is freed before the third is made
//! ```
//!
//! The load becomes a `Take`. That is safe if every path replaces or destroys the variable before anything can read it,
//! and nothing can observe that the old value may now die sooner. And where a variable is known to be empty, as it is
//! after that, replacing or destroying it need not look for anything to release.

use cranelift_entity::{EntitySet, PrimaryMap};
use rustc_hash::FxHashSet;
use tcc_sil::*;

use super::{Code, Use, early_ends};
use crate::{Context, Level};

/// How many instructions to search for the replacement.
const REACH: usize = 400;

pub fn run(module: &mut Module, context: &mut Context) {
    let shapes = Shapes::new(&module.types);
    let summaries = Summaries::new(module);
    for id in module.bodies() {
        let function = &module.functions[id];
        let is_counted = |ty| shapes.leaf_count(ty) > 0;
        let may_die_early = |ty| is_counted(ty) && !summaries.observability().is_observable(ty);
        let replaces = |inst: &Inst| inst.op.accessed_address().and(inst.dying_type(function)).is_some_and(is_counted);
        if !function.insts().any(replaces) {
            continue;
        }
        let cfg = Cfg::new(function);
        let aliases = Aliases::with_cfg(module, &summaries, id, &cfg);
        let references = References::new(&shapes, function, &cfg);
        let code = Code::new(module, &shapes, function, &cfg, aliases.places(), &references);
        let wanted = wanted(&code);
        let frees_early = context.level() != Level::None && !loses_addresses(module, function, code.places);

        let mut moves = Vec::new();
        for &block in cfg.order() {
            for (index, inst) in function.blocks[block].insts.iter().enumerate() {
                let (Op::Load(address), ty) = (&inst.op, function.ty(inst.result)) else { continue };
                let is_wanted = references.of(inst.result).any(|leaf| wanted.contains(leaf));
                if !may_die_early(ty) || !(is_wanted || frees_early) {
                    continue;
                }
                let place = aliases.place(*address, ty);
                if !place.is_constant(module)
                    && !aliases.deaths_may_read(&place)
                    && let Some(wait) = wait_for_replacement(&code, &aliases, &place, block, index)
                    && (is_wanted || wait == Wait::MayAllocate)
                {
                    moves.push((block, index, *address));
                }
            }
        }
        let function = &mut module.functions[id];
        for (block, index, address) in moves {
            function.blocks[block].insts[index].op = Op::Take(address);
        }
        for data in function.blocks.values_mut() {
            skip_releases_of_nothing(&mut data.insts, &function.value_types, &aliases);
        }
        if frees_early {
            early_ends::run(function, &cfg, &aliases, may_die_early);
        }
    }
}

fn skip_releases_of_nothing(insts: &mut Vec<Inst>, types: &PrimaryMap<Value, Type>, aliases: &Aliases) {
    /// How many empty places to remember.
    const MOST_EMPTY: usize = 4;
    let mut empty: Vec<Place> = Vec::new();
    insts.retain_mut(|inst| {
        let is_empty = |address, ty| {
            let replaced = aliases.place(address, ty);
            empty
                .iter()
                .any(|place| place.contains(&replaced) && (place.ty == replaced.ty || place.path != replaced.path))
        };
        match inst.op {
            Op::Store { address, value } if is_empty(address, types[value]) => inst.op = Op::Init { address, value },
            Op::Destroy(address, ty) if is_empty(address, ty) => return false,
            _ => {}
        }
        empty.retain(|place| !aliases.may_write(inst, place));
        let emptied = match inst.op {
            Op::Take(address) => Some(aliases.place(address, types[inst.result])),
            Op::Slot(ty) => Some(aliases.place(inst.result, ty)),
            _ => None,
        };
        empty.extend(emptied.filter(|place| !aliases.deaths_may_write(place)));
        empty.drain(..empty.len().saturating_sub(MOST_EMPTY));
        true
    });
}

/// The references that some instruction takes a count of.
fn wanted(code: &Code) -> EntitySet<Reference> {
    let mut wanted = EntitySet::new();
    let mut note =
        |value, how| code.references.of(value).filter(|_| how == Use::Consume).for_each(|leaf| _ = wanted.insert(leaf));
    for data in code.cfg.order().iter().map(|&block| &code.function.blocks[block]) {
        data.insts.iter().for_each(|inst| code.for_each_use(inst, &mut note));
        data.terminator.edges().into_iter().flat_map(|edge| &edge.args).for_each(|&arg| note(arg, Use::Consume));
    }
    wanted
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Wait {
    Brief,
    /// The old value's memory could be of use meanwhile.
    MayAllocate,
}

/// None unless every path on from an instruction replaces the whole place before it may be read.
fn wait_for_replacement(code: &Code, aliases: &Aliases, place: &Place, home: Block, index: usize) -> Option<Wait> {
    let (mut budget, mut wait) = (REACH, Wait::Brief);
    let mut is_ever_replaced = false;
    let mut seen = FxHashSet::default();
    let mut pending = vec![(home, index + 1)];
    'paths: while let Some((block, start)) = pending.pop() {
        let data = &code.function.blocks[block];
        for inst in &data.insts[start..] {
            if let Op::Store { address, .. } | Op::Destroy(address, _) = inst.op
                && code.places.of(address).contains(place)
            {
                is_ever_replaced = true;
                continue 'paths;
            }
            if budget == 0 || aliases.may_read(inst, place) {
                return None;
            }
            wait = if may_allocate(&inst.op) { Wait::MayAllocate } else { wait };
            budget -= 1;
        }
        // In another turn of a loop around the instruction, the same address may be another place.
        let successors = code.function.successors(block);
        let loops = successors.iter().any(|&next| code.cfg.position(next) <= code.cfg.position(home));
        if loops || seen.len() > REACH || matches!(data.terminator, Terminator::Return(_) | Terminator::TailCall { .. })
        {
            return None;
        }
        pending.extend(successors.into_iter().filter(|&next| seen.insert(next)).map(|next| (next, 0)));
    }
    is_ever_replaced.then_some(wait)
}

pub(super) fn may_allocate(op: &Op) -> bool {
    matches!(op, Op::Alloc(..) | Op::AllocBuffer(..) | Op::Call { .. })
}

/// Whether an address inside an object may be in use where it cannot be traced, as in `fill(pointer: &items[0])`. It
/// then counts on the variable to keep the object alive.
fn loses_addresses(module: &Module, function: &Function, places: &Places) -> bool {
    let mut is_lost = false;
    for data in function.blocks.values() {
        data.for_each_kept_address(function, |address| is_lost |= places.root(address).container().is_some());
    }
    let gives_address = |inst: &Inst| {
        matches!(inst.op, Op::Call { callee, .. } if module.functions[callee].has_body())
            && module.types.holds_address(function.ty(inst.result))
    };
    is_lost || function.insts().any(gives_address)
}
