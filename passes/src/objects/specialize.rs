//! Copies a function for the closure that it is given.
//!
//! ```swift
//! people.sort { $0.age < $1.age + slack }  // a copy of `sort` takes `slack`, and compares in place
//! ```
//!
//! The copy takes the closure's captures and makes the closure anew. There its calls fold to direct ones, and it is
//! passed on to copies of other functions in turn, so that it is never allocated at all. A closure has no identity and
//! its captures never change, so the new one cannot be told from the old. The same goes for a value in an existential.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use tcc_sil::*;

use super::{Known, only_arm, subject};
use crate::inline::Site;
use crate::simplify::Tidy;
use crate::{Context, Level};

const LARGEST_CALLEE: usize = 600;
const LARGEST_CALLEE_FOR_SIZE: usize = 40;
/// A copy may be copied again, for a closure that its closure captured. Recursion can nest those without end.
const MOST_NESTING: usize = 3;
const MOST_CAPTURES: usize = 12;

/// Which parameters of which function are which kinds of object.
type Key = (FuncId, SmallVec<[(usize, ObjectId); 2]>);

pub fn run(module: &mut Module, context: &mut Context) {
    let mut specializer = Specializer {
        tidy: Tidy::new(module, context),
        uses: param_uses(module),
        copies: FxHashMap::default(),
        nesting: SecondaryMap::new(),
        names: module.functions.values().map(|function| (function.name.clone(), 1)).collect(),
        largest: if context.level() == Level::Size { LARGEST_CALLEE_FOR_SIZE } else { LARGEST_CALLEE },
        pending: module.bodies(),
    };
    while let Some(id) = specializer.pending.pop() {
        // Passing a closure's captures may bring the closures among them into sight.
        while specializer.redirect_calls(module, id, context) {
            specializer.tidy.run(&module.types, &mut module.functions[id]);
        }
    }
}

/// What a function, with all that it calls, does with an object that it is given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct ParamUse {
    is_dispatched_on: bool,
    /// It may outlive the call, so a copy of the function would have to allocate it after all.
    is_kept: bool,
}

impl ParamUse {
    fn join(self, other: Self) -> Self {
        Self {
            is_dispatched_on: self.is_dispatched_on || other.is_dispatched_on,
            is_kept: self.is_kept || other.is_kept,
        }
    }
}

type ParamUses = SecondaryMap<FuncId, Vec<ParamUse>>;

fn param_uses(module: &Module) -> ParamUses {
    let mut uses = ParamUses::new();
    for component in CallGraph::new(module).components() {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for &id in component.iter().rev() {
                let found = uses_in(module, &module.functions[id], &uses);
                has_changed |= std::mem::replace(&mut uses[id], found) != uses[id];
            }
        }
    }
    uses
}

/// Empty for a function that takes no reference.
fn uses_in(module: &Module, function: &Function, callees: &ParamUses) -> Vec<ParamUse> {
    const DISPATCH: ParamUse = ParamUse { is_dispatched_on: true, is_kept: false };
    const KEEP: ParamUse = ParamUse { is_dispatched_on: false, is_kept: true };
    if !function.params().iter().any(|&param| matches!(function.ty(param), Type::Ref(_))) {
        return Vec::new();
    }
    let mut uses = SecondaryMap::<Value, ParamUse>::with_capacity(function.value_types.len());
    let note = |uses: &mut SecondaryMap<Value, ParamUse>, value, how| uses[value] = uses[value].join(how);
    for data in Cfg::new(function).order().iter().rev().map(|&block| &function.blocks[block]) {
        match data.terminator {
            Terminator::SwitchObject { object, .. } => note(&mut uses, object, DISPATCH),
            Terminator::Return(value) => note(&mut uses, value, KEEP),
            _ => {}
        }
        data.terminator.edges().iter().flat_map(|edge| &edge.args).for_each(|&arg| note(&mut uses, arg, KEEP));
        for (callee, args) in data.calls() {
            args.iter().zip(&callees[callee]).for_each(|(&arg, &how)| note(&mut uses, arg, how));
        }
        for inst in data.insts.iter().rev() {
            let how = match inst.op {
                Op::Call { .. } | Op::KeepAlive(_) | Op::EndLifetime(_) => continue,
                Op::Project { .. } => DISPATCH,
                Op::CastRef(_) => uses[inst.result],
                Op::Alloc(kind, _) if module.types.objects[kind].kind == ObjectKind::Closure => uses[inst.result],
                _ => KEEP,
            };
            inst.op.for_each_operand(|operand| note(&mut uses, operand, how));
        }
    }
    function.params().iter().map(|&param| uses[param]).collect()
}

struct Specializer {
    tidy: Tidy,
    uses: ParamUses,
    copies: FxHashMap<Key, FuncId>,
    /// How many times each function's code has been copied to make it.
    nesting: SecondaryMap<FuncId, usize>,
    /// How many functions have been given each name.
    names: FxHashMap<String, u32>,
    largest: usize,
    pending: Vec<FuncId>,
}

impl Specializer {
    fn redirect_calls(&mut self, module: &mut Module, id: FuncId, context: &mut Context) -> bool {
        let function = &module.functions[id];
        let takes_closure = |callee: FuncId| self.uses[callee].iter().any(|used| used.is_dispatched_on);
        if !function.callees().any(takes_closure) {
            return false;
        }
        let cfg = Cfg::new(function);
        let definitions = Definitions::new(function, &cfg);
        let sites = cfg.order().iter().flat_map(|&block| Site::all(function, block));
        let plans: Vec<_> =
            sites.filter_map(|site| Some((site, self.plan(module, function, &definitions, site, context)?))).collect();

        let has_plans = !plans.is_empty();
        for (site, (key, new_args)) in plans {
            let copy = self.copies.get(&key).copied().unwrap_or_else(|| self.copy(module, key));
            let data = &mut module.functions[id].blocks[site.block];
            let (callee, args) = match (site.index.map(|index| &mut data.insts[index].op), &mut data.terminator) {
                (Some(Op::Call { callee, args, .. }), _) | (None, Terminator::TailCall { callee, args }) => {
                    (callee, args)
                }
                _ => unreachable!("a site is a call"),
            };
            (*callee, *args) = (copy, new_args);
        }
        has_plans
    }

    /// The copy that a call should go to, and the arguments for it.
    fn plan(
        &self,
        module: &Module,
        function: &Function,
        definitions: &Definitions,
        site: Site,
        context: &mut Context,
    ) -> Option<(Key, Values)> {
        let callee = &module.functions[site.callee];
        let is_failing =
            matches!(function.blocks[site.block].terminator, Terminator::Trap(_) | Terminator::Unreachable);
        if !callee.has_body() || callee.is_cold || (is_failing && callee.result == Type::Unit && !callee.span.is_user())
        {
            return None;
        }
        let (mut kinds, mut args) = (SmallVec::new(), Values::new());
        for (index, (&arg, used)) in site.args(function).iter().zip(&self.uses[site.callee]).enumerate() {
            let is_worth_it = |known: &Known| {
                matches!(module.types.objects[known.kind].kind, ObjectKind::Closure | ObjectKind::Cell)
                    && used.is_dispatched_on
                    && (known.fields.is_empty() || !used.is_kept)
                    && known.fields.len() <= MOST_CAPTURES
            };
            match Known::of(function, definitions, arg).filter(is_worth_it) {
                Some(known) => {
                    kinds.push((index, known.kind));
                    args.extend_from_slice(known.fields);
                }
                None => args.push(arg),
            }
        }
        if kinds.is_empty() || self.nesting[site.callee] >= MOST_NESTING {
            return None;
        }

        let is_shown = callee.role == Role::Declared
            && kinds.iter().any(|&(_, kind)| module.types.objects[kind].kind == ObjectKind::Closure);
        let is_small = callee.role == Role::Dispatcher || callee.size() <= self.largest;
        match (is_shown, is_small) {
            (true, true) => context.applied(function, site.span, || {
                format!("`{}` was specialized for this closure, which it now calls directly", callee.name)
            }),
            (true, false) => context.declined(function, site.span, || {
                format!("`{}` is too large to specialize for this closure, so it calls it dynamically", callee.name)
            }),
            (false, _) => {}
        }
        is_small.then_some(((site.callee, kinds), args))
    }

    fn copy(&mut self, module: &mut Module, key: Key) -> FuncId {
        let (original, kinds) = (&module.functions[key.0], &key.1);
        let mut copy = match kinds.iter().find(|known| Some(known.0) == subject(original)) {
            Some(&(_, kind)) => only_arm(original, kind),
            None => Function { linkage: Linkage::Internal, ..original.clone() },
        };
        let objects: Vec<&str> = kinds.iter().map(|&(_, kind)| &*module.types.objects[kind].name).collect();
        copy.name = format!("{} for {}", original.name, objects.join(" and "));
        let namesakes = self.names.entry(copy.name.clone()).or_default();
        *namesakes += 1;
        if *namesakes > 1 {
            copy.name = format!("{} #{namesakes}", copy.name);
        }

        let mut remade = Vec::new();
        for (index, param) in std::mem::take(&mut copy.blocks[Block::ENTRY].params).into_iter().enumerate() {
            let Some(&(_, kind)) = kinds.iter().find(|known| known.0 == index) else {
                copy.blocks[Block::ENTRY].params.push(param);
                continue;
            };
            let fields = &module.types.objects[kind].fields;
            let captures: Values = fields.iter().map(|field| copy.add_param(Block::ENTRY, field.ty)).collect();
            let op = if captures.is_empty() { Op::StaticObject(kind) } else { Op::Alloc(kind, captures) };
            remade.push(Inst { result: param, op, span: copy.span });
        }
        copy.blocks[Block::ENTRY].insts.splice(0..0, remade);
        self.tidy.run(&module.types, &mut copy);
        copy.clear_unreachable_blocks(&Cfg::new(&copy));

        let mut uses = uses_in(module, &copy, &self.uses);
        uses.resize(copy.params().len(), ParamUse::default());
        let id = module.functions.push(copy);
        self.uses[id] = uses;
        self.nesting[id] = self.nesting[key.0] + 1;
        self.copies.insert(key, id);
        self.pending.push(id);
        id
    }
}
