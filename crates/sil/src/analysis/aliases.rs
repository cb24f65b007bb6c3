//! Whether two accesses in one function may touch the same memory.
//!
//! Different variables, fields and kinds of buffer never overlap. An address of unknown origin reaches only memory
//! whose address was kept somewhere, and only contents of its own type. A parameter of the user's is `inout`, so
//! exclusivity keeps it apart from every global, field and element that the function names.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashSet;

use super::regions::Contents;
use super::summaries::{Footprint, Mode};
use super::{Cfg, Place, Places, Region, Root, Summaries};
use crate::{FuncId, Inst, Module, Op, Type, Value};

/// It does not borrow the function. Addresses made after it could point anywhere that a kept address could.
#[derive(Clone, Debug)]
pub struct Aliases<'a> {
    summaries: &'a Summaries,
    places: Places,
    types: SecondaryMap<Value, Option<Type>>,
    escaped_slots: FxHashSet<Value>,
    has_exclusive_params: bool,
    holds_finalized: bool,
}

impl<'a> Aliases<'a> {
    pub fn new(module: &Module, summaries: &'a Summaries, id: FuncId) -> Self {
        Self::with_cfg(module, summaries, id, &Cfg::new(&module.functions[id]))
    }

    pub fn with_cfg(module: &Module, summaries: &'a Summaries, id: FuncId, cfg: &Cfg) -> Self {
        let function = &module.functions[id];
        let places = Places::new(&module.types, function, cfg);
        let mut escaped_slots = FxHashSet::default();
        let mut escape = |address| {
            if let Root::Slot(slot) = places.root(address) {
                escaped_slots.insert(slot);
            }
        };
        for data in cfg.order().iter().map(|&block| &function.blocks[block]) {
            data.for_each_kept_address(function, &mut escape);
            for (callee, args) in data.calls() {
                let kept = args.iter().enumerate().filter(|&(param, _)| summaries.keeps_address(callee, param));
                kept.for_each(|(_, &arg)| escape(arg));
            }
        }
        let mut types = SecondaryMap::with_capacity(function.value_types.len());
        function.value_types.iter().for_each(|(value, &ty)| types[value] = Some(ty));
        let (has_exclusive_params, holds_finalized) = (function.span.is_user(), summaries.holds_finalized(id));
        Self { summaries, places, types, escaped_slots, has_exclusive_params, holds_finalized }
    }

    pub fn places(&self) -> &Places {
        &self.places
    }

    /// What an access of that type at that address touches.
    pub fn place(&self, address: Value, ty: Type) -> Place {
        self.places.typed(address, ty)
    }

    /// Whether it is in a `let`, which is never replaced once it has been set.
    pub fn is_constant(&self, place: &Place) -> bool {
        place.is_exact && place.root.region().is_some_and(|region| self.summaries.regions.facts(region).is_constant)
    }

    pub fn may_overlap(&self, a: &Place, b: &Place) -> bool {
        self.overlaps(a, self.contents(a), b)
    }

    pub fn may_write(&self, inst: &Inst, place: &Place) -> bool {
        self.may_access(Mode::Write, inst, place)
    }

    /// `Store` and `Destroy` do not count as reading what they replace.
    pub fn may_read(&self, inst: &Inst, place: &Place) -> bool {
        self.may_access(Mode::Read, inst, place)
    }

    /// Whether the death of one of the function's values, wherever that comes, could run a `deinit` that writes there.
    pub fn deaths_may_write(&self, place: &Place) -> bool {
        self.deaths_may_access(Mode::Write, place)
    }

    pub fn deaths_may_read(&self, place: &Place) -> bool {
        self.deaths_may_access(Mode::Read, place)
    }

    fn deaths_may_access(&self, mode: Mode, place: &Place) -> bool {
        self.holds_finalized && self.reaches(&self.summaries.deinits.footprints[mode as usize], place)
    }

    fn may_access(&self, mode: Mode, inst: &Inst, place: &Place) -> bool {
        let (address, ty, reads, writes) = match inst.op {
            Op::Call { callee, ref args, .. } => return self.call_may_access(mode, callee, args, place),
            Op::EndLifetime(_) | Op::Release(_) => return self.deaths_may_access(mode, place),
            Op::Store { .. } | Op::Destroy(..)
                if self.replaces_finalized(inst) && self.deaths_may_access(mode, place) =>
            {
                return true;
            }
            Op::Load(address) => (address, self.types[inst.result], true, false),
            Op::Take(address) => (address, self.types[inst.result], true, true),
            Op::IsUnique(address) => (address, None, true, true),
            Op::Store { address, value } | Op::Init { address, value } => (address, self.types[value], false, true),
            Op::Destroy(address, ty) => (address, Some(ty), false, true),
            Op::Slot(ty) => (inst.result, Some(ty), false, true),
            _ => return false,
        };
        if !(if mode == Mode::Read { reads } else { writes }) {
            return false;
        }
        let accessed = self.places.of(address);
        let contents = match inst.op {
            Op::IsUnique(_) => self.contents(&accessed).counted_only(),
            _ => self.summaries.regions.contents(ty),
        };
        self.overlaps(&accessed, contents, place)
    }

    fn replaces_finalized(&self, inst: &Inst) -> bool {
        let ty = match inst.op {
            Op::Store { value, .. } => self.types[value],
            Op::Destroy(_, ty) => Some(ty),
            _ => return false,
        };
        ty.is_none_or(|ty| self.summaries.observability().may_run_deinit(ty))
    }

    fn call_may_access(&self, mode: Mode, callee: FuncId, args: &[Value], place: &Place) -> bool {
        let Some(summary) = self.summaries.of(callee) else { return true };
        self.reaches(&summary.footprints[mode as usize], place)
            || args.iter().zip(&summary.params).any(|(&arg, used)| {
                let contents = used.touches[mode as usize];
                !contents.is_empty() && self.overlaps(&self.places.of(arg), contents, place)
            })
    }

    fn contents(&self, place: &Place) -> Contents {
        match place.root.region() {
            Some(region) if place.ty.is_none() && place.is_exact => self.summaries.regions.facts(region).contents,
            _ => self.summaries.regions.contents(place.ty),
        }
    }

    /// Whether a callee that touches this much, apart from its parameters, may touch the place.
    fn reaches(&self, footprint: &Footprint, place: &Place) -> bool {
        let contents = self.contents(place);
        let summaries = self.summaries;
        let by_name = match place.root {
            Root::Slot(_) => false,
            Root::Param(_) if self.has_exclusive_params => !footprint.regions.is_disjoint(&summaries.captured),
            Root::Param(_) | Root::Unknown(_) => true,
            root => root.region().is_some_and(|region| footprint.regions.contains(summaries.regions.index(region))),
        };
        (by_name && footprint.direct.meets(contents))
            || (footprint.indirect.meets(contents) && self.is_reached_indirectly(place.root))
    }

    /// Whether an access of these contents at `a` may overlap `b`.
    fn overlaps(&self, a: &Place, contents: Contents, b: &Place) -> bool {
        let region = a.root.region();
        if a.root == b.root || (region.is_some() && region == b.root.region()) {
            let diverges = |(a, b): (&(_, u32), &(_, u32))| a.0 == b.0 && a.1 != b.1;
            let first_difference = a.path.iter().zip(&b.path).find(|(a, b)| a != b);
            return !first_difference.is_some_and(diverges) && contents.meets(self.contents(b));
        }
        contents.meets(self.contents(b)) && (self.may_point_into(a.root, b.root) || self.may_point_into(b.root, a.root))
    }

    fn may_point_into(&self, pointer: Root, target: Root) -> bool {
        match (pointer, target) {
            (Root::Unknown(_), _) => self.is_reached_indirectly(target),
            (Root::Param(_), Root::Param(_)) => true,
            (Root::Param(_), _) => target.region().is_some_and(|region| {
                let index = self.summaries.regions.index(region);
                match self.has_exclusive_params {
                    true => self.summaries.captured.contains(index),
                    false => self.summaries.lent.contains(index) || self.is_reached_indirectly(target),
                }
            }),
            _ => false,
        }
    }

    /// Whether a slot's address is kept anywhere, so that code which does not name it may use it.
    pub fn escapes(&self, slot: Value) -> bool {
        self.escaped_slots.contains(&slot)
    }

    fn is_reached_indirectly(&self, root: Root) -> bool {
        match (root, root.region()) {
            (Root::Slot(slot), _) => self.escapes(slot),
            // The runtime gives out addresses of elements too.
            (_, None | Some(Region::Elements(_))) => true,
            (_, Some(region)) => self.summaries.escaped.contains(self.summaries.regions.index(region)),
        }
    }
}
