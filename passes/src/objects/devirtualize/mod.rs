//! Turns dynamic calls into direct ones.
//!
//! ```swift
//! let shape: any Shape = Circle(radius: 2)
//! shape.area()                             // calls `Circle.area`
//! let dice: Generator = XorShift()
//! for _ in 0..<n { total += dice.roll() }  // calls a copy of `Generator.roll` in which `next()` is `XorShift.next`
//! ```
//!
//! A dispatcher is an ordinary function that switches on an object. Where [`flow`] shows that only one kind of object
//! gets there, a call of it is replaced by that kind's arm. A function that dispatches on a parameter is copied for the
//! class that a call in a loop is known to give it. And a switch that [`arms`] leaves with one arm is no switch.

mod arms;
mod flow;

use rustc_hash::FxHashMap;
use tcc_sil::*;

use self::flow::Kinds;
use super::uses::{ParamUses, param_uses};
use super::{Key, Names, only_arm, subject};
use crate::inline::{Site, edit_function, splice};
use crate::simplify::Tidy;
use crate::{Context, Level};

const LARGEST_COPY: usize = 200;

pub fn run(module: &mut Module, context: &mut Context) {
    let tidy = Tidy::new(module, context);
    arms::drop_unreached(module, &tidy);
    let kinds = flow::find_kinds(module);
    let mut pending: Vec<(FuncId, Kinds)> = module.bodies().into_iter().map(|id| (id, kinds[id].clone())).collect();
    pending.retain(|(_, known)| !known.is_empty());
    if pending.is_empty() {
        return;
    }
    let mut copier = (context.level() != Level::Size).then(|| Copier::new(module));
    let mut has_changed = false;
    while let Some((id, known)) = pending.pop() {
        if let Some(copier) = &mut copier {
            pending.extend(copier.redirect_calls(module, id, &known, &kinds, context));
        }
        // A dispatcher that only one kind reaches is replaced at each of its calls.
        if subject(&module.functions[id]).is_none() {
            edit_function(module, id, |module, function| {
                if resolve_switches(function, &known) | resolve_calls(module, id, function, &known, context) {
                    tidy.run(&module.types, function);
                    has_changed = true;
                }
            });
        }
    }
    if has_changed {
        arms::drop_unreached(module, &tidy);
    }
}

/// For `inline`, which brings closures into sight as it goes: replaces each call of one by its code.
pub fn resolve_closures(module: &Module, id: FuncId, function: &mut Function, context: &mut Context) -> bool {
    if !function.callees().any(|callee| subject(&module.functions[callee]).is_some()) {
        return false;
    }
    let closure = |inst: &Inst| match inst.op {
        Op::Alloc(kind, _) | Op::StaticObject(kind) if module.types.objects[kind].kind == ObjectKind::Closure => {
            Some((inst.result, kind))
        }
        _ => None,
    };
    let known = flow::with_casts(function, function.insts().filter_map(closure).collect());
    resolve_calls(module, id, function, &known, context)
}

/// Those of dispatchers that have been inlined.
fn resolve_switches(function: &mut Function, known: &Kinds) -> bool {
    let mut has_changed = false;
    for data in function.blocks.values_mut() {
        if let Terminator::SwitchObject { object, cases, default } = &data.terminator
            && let Some(&kind) = known.get(object)
        {
            let arm = cases.iter().find(|case| case.0 == kind).map_or(default, |case| &case.1);
            data.terminator = Terminator::Jump(arm.clone());
            has_changed = true;
        }
    }
    has_changed
}

fn resolve_calls(module: &Module, id: FuncId, function: &mut Function, known: &Kinds, context: &mut Context) -> bool {
    let cfg = Cfg::new(function);
    let sites = cfg.order().iter().flat_map(|&block| Site::all(function, block)).filter(|site| site.callee != id);
    let with_kind =
        |site: Site| Some((site, *known.get(&site.args(function)[subject(&module.functions[site.callee])?])?));
    let resolved: Vec<(Site, ObjectId)> = sites.filter_map(with_kind).collect();
    for &(site, kind) in &resolved {
        let object = &module.types.objects[kind];
        if object.kind != ObjectKind::Closure {
            context.applied(function, site.span, || {
                format!("this dynamic call is direct, as it is always on `{}`", object.name)
            });
        }
        splice(function, site, &only_arm(&module.functions[site.callee], kind));
    }
    !resolved.is_empty()
}

/// Copies functions for the classes of their arguments. `specialize-closures` sees to the other kinds of object.
struct Copier {
    uses: ParamUses,
    names: Names,
    copies: FxHashMap<Key, FuncId>,
    /// Functions from here on are copies, which run in a loop of their callers.
    first_copy: FuncId,
}

impl Copier {
    fn new(module: &Module) -> Self {
        let (uses, names, first_copy) = (param_uses(module), Names::new(module), module.functions.next_key());
        Self { uses, names, copies: FxHashMap::default(), first_copy }
    }

    /// Lists the new copies, each with what is known in it.
    fn redirect_calls(
        &mut self,
        module: &mut Module,
        id: FuncId,
        known: &Kinds,
        kinds: &flow::KindsByFunction,
        context: &mut Context,
    ) -> Vec<(FuncId, Kinds)> {
        let function = &module.functions[id];
        let cfg = Cfg::new(function);
        let sites = cfg.order().iter().flat_map(|&block| Site::all(function, block));
        let mut plans: Vec<(Site, Key)> =
            sites.filter_map(|site| Some((site, self.key(module, site, site.args(function), known, kinds)?))).collect();
        if id < self.first_copy && !plans.is_empty() {
            let loops = Loops::new(&cfg, &Dominators::new(function, &cfg));
            plans.retain(|(site, _)| loops.innermost(site.block).is_some());
        }

        let mut new = Vec::new();
        for (site, key) in plans {
            context.applied(&module.functions[id], site.span, || {
                let (callee, class) = (&module.functions[key.0].name, &module.types.objects[key.1[0].1].name);
                format!("`{callee}` was specialized for `{class}`, whose methods it now calls directly")
            });
            let copy = *self.copies.entry(key).or_insert_with_key(|key| {
                let (original, name) = (&module.functions[key.0], self.names.for_copy(module, key));
                let given = key.1.iter().map(|&(index, kind)| (original.params()[index], kind));
                let known = flow::with_casts(original, kinds[key.0].clone().into_iter().chain(given).collect());
                let copy = module.functions.push(Function { name, linkage: Linkage::Internal, ..original.clone() });
                new.push((copy, known));
                copy
            });
            *site.call_mut(&mut module.functions[id]).0 = copy;
        }
        new
    }

    /// The copy that a call would gain by, if any.
    fn key(
        &self,
        module: &Module,
        site: Site,
        args: &[Value],
        known: &Kinds,
        kinds: &flow::KindsByFunction,
    ) -> Option<Key> {
        let callee = &module.functions[site.callee];
        let is_news = |&(index, kind): &(usize, ObjectId)| {
            module.types.objects[kind].kind == ObjectKind::Class
                && self.uses[site.callee].get(index).is_some_and(|used| used.is_dispatched_on)
                && !kinds[site.callee].contains_key(&callee.params()[index])
        };
        let classes = args.iter().enumerate().filter_map(|(index, arg)| Some((index, *known.get(arg)?)));
        let key: Key = (site.callee, classes.filter(is_news).collect());
        let pays = !key.1.is_empty() && subject(callee).is_none() && !callee.is_cold && callee.size() <= LARGEST_COPY;
        pays.then_some(key)
    }
}
