//! Whether two bodies of code may run in any order.

use tcc_sil::{Block, Effects, Function, Inst, Op, Place, Role};

use super::Scene;
use crate::loops::Counted;

/// Every access of one side is compared with every access of the other.
const MOST_ACCESSES: usize = 100;

pub struct Side<'a> {
    effects: Effects,
    /// The instructions that touch memory, each with its effects.
    accesses: Vec<(&'a Inst, Effects)>,
    /// It has a check that the other side may be relying on, having lost its own to `cse`.
    has_fixed_check: bool,
    has_guarded_extra: bool,
}

impl<'a> Side<'a> {
    /// The code of `blocks`, but for what `is_ignored`, and `extra`, which lies outside any loop of theirs.
    pub fn new(
        scene: &Scene,
        function: &'a Function,
        blocks: &[Block],
        extra: &'a [Inst],
        is_ignored: impl Fn(&Inst) -> bool,
    ) -> Self {
        let nest = scene.nest;
        let may_not_end = |&block: &Block| {
            let id = nest.loops.innermost(block).filter(|&id| nest.header(id) == block);
            nest.cfg.is_cycle_target(block) && id.is_none_or(|id| Counted::new(function, nest, id).is_none())
        };
        let inside = || blocks.iter().flat_map(|&block| &function.blocks[block].insts);
        let is_outside = |value| nest.definitions.block(value).is_some_and(|home| !blocks.contains(&home));
        let mut side = Self {
            effects: if blocks.iter().any(may_not_end) { Effects::DIVERGES } else { Effects::empty() },
            accesses: Vec::new(),
            has_fixed_check: inside().any(|inst| match inst.op {
                Op::Check(tested, _) | Op::CheckIndex { index: tested, .. } => is_outside(tested),
                _ => false,
            }),
            has_guarded_extra: extra
                .iter()
                .any(|inst| matches!(inst.op, Op::Load(_) | Op::Payload(..) | Op::Project { .. })),
        };
        // A collector's memory is its own.
        let is_private = |inst: &Inst| match inst.op {
            Op::Call { callee, .. } => matches!(scene.module.functions[callee].role, Role::Collects(_)),
            Op::KeepAlive(_) => true,
            _ => false,
        };
        for inst in inside().chain(extra).filter(|inst| !is_private(inst) && !is_ignored(inst)) {
            let effects = scene.summaries.inst_effects(function, inst);
            side.effects |= effects;
            if effects.intersects(Effects::READS | Effects::WRITES) {
                side.accesses.push((inst, effects));
            }
        }
        side
    }
}

/// The reason, if code of `second` may not run before code of `first`. `keeps_order` picks the pairs of accesses that
/// will still come in their old order whenever they touch the same memory.
pub fn check(
    scene: &Scene,
    function: &Function,
    first: &Side,
    second: &Side,
    keeps_order: impl Fn(&Inst, &Inst) -> bool,
) -> Result<(), &'static str> {
    let meet = |a: Effects, b: Effects| {
        (first.effects.intersects(a) && second.effects.intersects(b))
            || (first.effects.intersects(b) && second.effects.intersects(a))
    };
    if meet(Effects::IO, Effects::IO) {
        return Err("both print or call into the runtime, and the order of that would change");
    } else if meet(Effects::IO, Effects::TRAPS | Effects::DIVERGES) {
        return Err("one prints or calls into the runtime, and the other could stop the program part way");
    } else if meet(Effects::TRAPS, Effects::DIVERGES) {
        return Err("one could trap, and the other is not sure to finish");
    } else if (first.effects | second.effects).contains(Effects::PINNED) {
        return Err("one of them ends a lifetime or an access that the program could observe");
    } else if first.has_fixed_check && second.has_guarded_extra {
        return Err("the code between them relies on a check in the first");
    } else if first.accesses.len().max(second.accesses.len()) > MOST_ACCESSES {
        return Err("they are too large");
    }

    let place = |inst: &Inst| -> Option<Place> {
        let address = inst.op.accessed_address()?;
        let places = scene.aliases.places();
        Some(inst.accessed_type(function).map_or_else(|| places.of(address), |ty| places.typed(address, ty)))
    };
    let disturbs = |other: &Inst, place: &Place, effects: Effects| {
        scene.aliases.may_write(other, place)
            || (effects.contains(Effects::WRITES) && scene.aliases.may_read(other, place))
    };
    for &(a, a_effects) in &first.accesses {
        for &(b, b_effects) in
            second.accesses.iter().filter(|(_, effects)| (a_effects | *effects).contains(Effects::WRITES))
        {
            let conflicts = match (place(a), place(b)) {
                (Some(place), _) => disturbs(b, &place, a_effects),
                (None, Some(place)) => disturbs(a, &place, b_effects),
                (None, None) => true,
            };
            if conflicts && !keeps_order(a, b) {
                return Err("one changes memory that the other uses");
            }
        }
    }
    Ok(())
}
