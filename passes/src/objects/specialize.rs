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

use super::uses::{ParamUse, ParamUses, param_uses, uses_in};
use super::{Key, Known, Names, only_arm, subject};
use crate::inline::Site;
use crate::simplify::Tidy;
use crate::{Context, Level};

const LARGEST_CALLEE: usize = 600;
const LARGEST_CALLEE_FOR_SIZE: usize = 40;
/// A copy may be copied again, for a closure that its closure captured. Recursion can nest those without end.
const MOST_NESTING: usize = 3;
const MOST_CAPTURES: usize = 12;

pub fn run(module: &mut Module, context: &mut Context) {
    let mut specializer = Specializer {
        tidy: Tidy::new(module, context),
        uses: param_uses(module),
        copies: FxHashMap::default(),
        nesting: SecondaryMap::new(),
        names: Names::new(module),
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

struct Specializer {
    tidy: Tidy,
    uses: ParamUses,
    copies: FxHashMap<Key, FuncId>,
    /// How many times each function's code has been copied to make it.
    nesting: SecondaryMap<FuncId, usize>,
    names: Names,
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
            let (callee, args) = site.call_mut(&mut module.functions[id]);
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
        copy.name = self.names.for_copy(module, &key);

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
