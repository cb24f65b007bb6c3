//! What each function may do, with all that it calls.
//!
//! A summary stays true as passes simplify and inline, so one may serve a whole pass. It leaves out a function's own
//! stack variables and the objects that it has just allocated, which its caller cannot yet know.

use cranelift_entity::{EntityRef, EntitySet, SecondaryMap};
use fixedbitset::FixedBitSet;

use super::regions::{Contents, Regions};
use super::{CallGraph, Cfg, Observability, Places, Region, Root};
use crate::{BlockData, Effects, FuncId, Function, Inst, Linkage, Module, Op, Terminator, Type, Value};

#[derive(Clone, Debug)]
pub struct Summaries {
    summaries: SecondaryMap<FuncId, Summary>,
    function_count: usize,
    /// What any `deinit` may do.
    pub(super) deinits: Summary,
    pub(super) regions: Regions,
    /// The regions whose addresses are given to calls.
    pub(super) lent: FixedBitSet,
    /// The regions whose addresses are kept as values, so that an address of unknown origin may point into them.
    pub(super) escaped: FixedBitSet,
    /// The captured variables among those lent or kept: a closure may have the address of one and another its box.
    pub(super) captured: FixedBitSet,
    observability: Observability,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Summary {
    effects: Effects,
    /// By [`Mode`].
    pub footprints: [Footprint; 2],
    pub params: Vec<ParamUse>,
    /// It has a value whose death may run a `deinit`.
    holds_finalized: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Read,
    Write,
}

impl Mode {
    const BOTH: [Self; 2] = [Self::Read, Self::Write];

    pub fn effect(self) -> Effects {
        match self {
            Self::Read => Effects::READS,
            Self::Write => Effects::WRITES,
        }
    }
}

/// The memory that a function reaches other than through its parameters.
#[derive(Clone, Debug, Default)]
pub(super) struct Footprint {
    pub regions: FixedBitSet,
    /// What it touches in those regions.
    pub direct: Contents,
    /// What it touches through addresses of unknown origin.
    pub indirect: Contents,
}

/// What a function does with an address that it is given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct ParamUse {
    /// By [`Mode`].
    pub touches: [Contents; 2],
    pub escapes: bool,
}

impl ParamUse {
    const ESCAPE: Self = Self { touches: [Contents::NONE; 2], escapes: true };
}

/// An address given to a call.
#[derive(Clone, Copy)]
struct Loan {
    callee: FuncId,
    param: usize,
    root: Root,
}

impl Summaries {
    pub fn new(module: &Module) -> Self {
        let mut this = Self {
            summaries: SecondaryMap::with_capacity(module.functions.len()),
            function_count: module.functions.len(),
            deinits: Summary::default(),
            regions: Regions::new(module),
            lent: FixedBitSet::new(),
            escaped: FixedBitSet::new(),
            captured: FixedBitSet::new(),
            observability: Observability::new(&module.types),
        };
        let deinits: Vec<FuncId> = module.types.objects.values().filter_map(|object| object.deinit).collect();
        let holds_finalized = |function: &Function| {
            let dying = function.insts().filter_map(|inst| inst.accessed_type(function));
            let mut types = function.value_types.values().copied().chain(dying);
            !deinits.is_empty() && function.has_body() && types.any(|ty| this.observability.may_run_deinit(ty))
        };
        let holders: Vec<FuncId> =
            module.live_functions().filter(|(_, function)| holds_finalized(function)).map(|(id, _)| id).collect();
        // A holder may run any `deinit`. Those are holders too, so a ring of them says as much with far fewer edges.
        let mut implied = SecondaryMap::<FuncId, Option<FuncId>>::new();
        holders.iter().for_each(|&id| implied[id] = deinits.first().copied());
        deinits.windows(2).for_each(|pair| implied[pair[0]] = Some(pair[1]));
        let graph = CallGraph::with_edges(module, |id, function| function.callees().chain(implied[id]).collect());
        for component in graph.components() {
            this.summarize(module, &graph, component);
        }
        holders.into_iter().for_each(|id| this.summaries[id].holds_finalized = true);
        deinits.into_iter().for_each(|id| this.deinits.absorb(&this.summaries[id]));
        this
    }

    /// What a call of the function may do. One newer than these summaries may do anything.
    pub fn effects(&self, id: FuncId) -> Effects {
        self.of(id).map_or(Effects::all(), |summary| summary.effects)
    }

    /// [`Inst::effects`], with what is known of callees and of the `deinit`s that a death may run.
    pub fn inst_effects(&self, function: &Function, inst: &Inst) -> Effects {
        match inst.op {
            Op::Call { callee, .. } => self.effects(callee),
            _ if self.may_run_deinit(function, inst) => inst.effects(function) | self.deinits.effects,
            _ => inst.effects(function),
        }
    }

    /// Whether the function may read or write the region by name, and not only through an address that it is given.
    pub fn names(&self, id: FuncId, region: Region) -> bool {
        let index = self.regions.index(region);
        self.of(id).is_none_or(|summary| summary.footprints.iter().any(|footprint| footprint.regions.contains(index)))
    }

    /// Whether the function may keep the address that it is given as this parameter, or give it back.
    pub fn keeps_address(&self, id: FuncId, param: usize) -> bool {
        self.of(id).and_then(|summary| summary.params.get(param)).is_none_or(|used| used.escapes)
    }

    pub fn observability(&self) -> &Observability {
        &self.observability
    }

    pub(super) fn of(&self, id: FuncId) -> Option<&Summary> {
        (id.index() < self.function_count).then(|| &self.summaries[id])
    }

    pub(super) fn holds_finalized(&self, id: FuncId) -> bool {
        self.of(id).is_none_or(|summary| summary.holds_finalized)
    }

    fn may_run_deinit(&self, function: &Function, inst: &Inst) -> bool {
        inst.dying_type(function).is_some_and(|ty| self.observability.may_run_deinit(ty))
    }

    /// Functions that are recursive together share all but what they do to their parameters.
    fn summarize(&mut self, module: &Module, graph: &CallGraph, component: &[FuncId]) {
        let mut shared = Summary::default();
        let loans: Vec<Vec<Loan>> = component.iter().map(|&id| self.scan(module, id, &mut shared)).collect();
        loop {
            let mut changed = false;
            for (&id, loans) in component.iter().zip(&loans).rev() {
                for loan in loans {
                    let used = self.summaries[loan.callee].params[loan.param];
                    changed |= self.record(id, loan.root, used, &mut shared);
                }
            }
            if !changed {
                break;
            }
        }
        for &callee in component.iter().flat_map(|&id| graph.callees(id)) {
            shared.absorb(&self.summaries[callee]);
        }
        if graph.is_recursive(component[0]) {
            shared.effects |= Effects::DIVERGES;
        }

        for &id in component {
            let mut summary = Summary { params: std::mem::take(&mut self.summaries[id].params), ..shared.clone() };
            summary.effects -= Effects::READS | Effects::WRITES;
            for mode in Mode::BOTH {
                let footprint = &summary.footprints[mode as usize];
                let by_params = summary.params.iter().map(|used| used.touches[mode as usize]);
                if by_params.chain([footprint.direct, footprint.indirect]).any(|contents| !contents.is_empty()) {
                    summary.effects |= mode.effect();
                }
            }
            self.summaries[id] = summary;
        }
    }

    /// Records what the function's own instructions do, and lists the addresses that it gives to calls.
    fn scan(&mut self, module: &Module, id: FuncId, shared: &mut Summary) -> Vec<Loan> {
        let function = &module.functions[id];
        self.summaries[id].params = vec![ParamUse::default(); function.params().len()];
        if let Linkage::External { is_pure } = function.linkage {
            let touches = [Contents::ANY, if is_pure { Contents::NONE } else { Contents::ANY }];
            for (index, &param) in (0..).zip(function.params()) {
                if function.ty(param) == Type::Address {
                    let escapes = module.types.holds_address(function.result);
                    self.record(id, Root::Param(index), ParamUse { touches, escapes }, shared);
                } else if module.types.holds_address(function.ty(param)) {
                    let touches = touches.map(|contents| contents.within(Contents::NONE));
                    self.record(id, Root::Unknown(param), ParamUse { touches, escapes: false }, shared);
                }
            }
            if !is_pure {
                shared.effects |= Effects::IO | Effects::TRAPS | Effects::DIVERGES;
            }
            return Vec::new();
        }

        let cfg = Cfg::new(function);
        let places = Places::new(&module.types, function, &cfg);
        if cfg.has_cycle() {
            shared.effects |= Effects::DIVERGES;
        }
        let mut fresh = EntitySet::new();
        let mut loans = Vec::new();
        for data in cfg.order().iter().map(|&block| &function.blocks[block]) {
            for inst in &data.insts {
                let effects = inst.effects(function);
                match inst.op {
                    Op::Call { .. } | Op::Slot(_) | Op::Location | Op::KeepAlive(_) | Op::EndAccess(_) => {}
                    Op::EndLifetime(value) if !self.observability.is_observable(function.ty(value)) => {}
                    Op::Alloc(..) | Op::AllocBuffer(..) => {
                        fresh.insert(inst.result);
                        shared.effects |= effects;
                    }
                    // No region says which objects are still alive.
                    Op::LoadWeak(_) => shared.effects |= Effects::PINNED,
                    _ => shared.effects |= effects,
                }
                if inst.dying_type(function).is_some_and(|ty| self.observability.is_observable(ty)) {
                    shared.effects |= Effects::PINNED;
                }
                let Some(address) = inst.op.accessed_address() else { continue };
                let place = places.of(address);
                if !place.root.container().is_some_and(|object| fresh.contains(object)) {
                    let contents = self.regions.contents(inst.accessed_type(function).or(place.ty));
                    let touches = Mode::BOTH.map(|mode| contents.only_if(effects.contains(mode.effect())));
                    self.record(id, place.root, ParamUse { touches, escapes: false }, shared);
                }
            }
            if matches!(data.terminator, Terminator::Trap(_)) {
                shared.effects |= Effects::TRAPS;
            }
            data.for_each_kept_address(function, |address| {
                self.record(id, places.root(address), ParamUse::ESCAPE, shared);
            });
            for (callee, args) in data.calls() {
                for (param, &arg) in args.iter().enumerate().filter(|&(_, &arg)| function.ty(arg) == Type::Address) {
                    let root = places.root(arg);
                    if let Some(region) = root.region() {
                        self.lent.grow_and_insert(self.regions.index(region));
                        self.note_if_captured(region);
                    }
                    loans.push(Loan { callee, param, root });
                }
            }
        }
        loans
    }

    /// Notes a use of an address, and tells whether that was news about one of the function's parameters.
    fn record(&mut self, id: FuncId, root: Root, used: ParamUse, shared: &mut Summary) -> bool {
        if let Root::Param(index) = root {
            let known = &mut self.summaries[id].params[index as usize];
            let before = *known;
            known.escapes |= used.escapes;
            known.touches.iter_mut().zip(used.touches).for_each(|(known, contents)| *known |= contents);
            return *known != before;
        }
        let region = root.region();
        for (footprint, contents) in shared.footprints.iter_mut().zip(used.touches) {
            match region {
                _ if contents.is_empty() => {}
                Some(region) => {
                    footprint.regions.grow_and_insert(self.regions.index(region));
                    footprint.direct |= contents.within(self.regions.facts(region).contents);
                }
                None if matches!(root, Root::Unknown(_)) => footprint.indirect |= contents,
                None => {}
            }
        }
        if let Some(region) = region.filter(|_| used.escapes) {
            self.escaped.grow_and_insert(self.regions.index(region));
            self.note_if_captured(region);
        }
        false
    }

    fn note_if_captured(&mut self, region: Region) {
        if self.regions.facts(region).is_captured {
            self.captured.grow_and_insert(self.regions.index(region));
        }
    }
}

impl Summary {
    fn absorb(&mut self, other: &Self) {
        self.effects |= other.effects;
        for (ours, theirs) in self.footprints.iter_mut().zip(&other.footprints) {
            ours.regions.union_with(&theirs.regions);
            ours.direct |= theirs.direct;
            ours.indirect |= theirs.indirect;
        }
    }
}

impl Inst {
    /// The type of the value that it says dies here.
    pub fn dying_type(&self, function: &Function) -> Option<Type> {
        match self.op {
            Op::Store { value, .. } | Op::EndLifetime(value) | Op::Release(value) => Some(function.ty(value)),
            Op::Destroy(_, ty) => Some(ty),
            _ => None,
        }
    }
}

impl BlockData {
    /// Visits the addresses that it uses as plain values, after which nothing can tell where they point.
    pub fn for_each_kept_address(&self, function: &Function, mut visit: impl FnMut(Value)) {
        let mut visit_address = |value| {
            if function.ty(value) == Type::Address {
                visit(value);
            }
        };
        for inst in &self.insts {
            match inst.op {
                Op::Store { value, .. } | Op::Init { value, .. } => visit_address(value),
                Op::StructField { .. } | Op::Offset { .. } | Op::Call { .. } | Op::Compare(..) => {}
                Op::BeginAccess(_) | Op::EndAccess(_) => {}
                ref op if op.accessed_address().is_some() => {}
                ref op => op.for_each_operand(&mut visit_address),
            }
        }
        if !matches!(self.terminator, Terminator::TailCall { .. }) {
            self.terminator.for_each_value(visit_address);
        }
    }
}
