//! `specialize-constants`: copies a recursive function for a constant that chooses what it does.
//!
//! ```swift
//! func ways(_ amount: Int, _ kinds: Int) -> Int {
//!     ...
//!     return ways(amount, kinds - 1) + ways(amount - coins[kinds - 1], kinds)
//! }
//! ways(amount, 5)    // one function for each number of kinds, which tests none and calls itself just once
//! ```
//!
//! Inlining would fold the constant into one level only. A copy does the same as the function would with that argument,
//! and its own calls go to further copies. If they would not soon end, none is made.

use cranelift_entity::{EntityRef, SecondaryMap};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use tcc_sil::{CallGraph, Cfg, Definitions, FuncId, Function, Inlining, Linkage, Module, Op, Terminator, Type, Value};

use super::{self_recursive, with_self_calls};
use crate::{
    Context,
    arguments::replace_params,
    inline::Site,
    rewrite::{Constant, Emitter, integers},
    simplify::Tidy,
};

const MOST_COPIES: usize = 10;
/// Of all the copies of one function together.
const LARGEST_RESULT: usize = 300;

pub fn run(module: &mut Module, context: &mut Context) {
    let mut candidates = self_recursive(module);
    candidates.retain(|&id| {
        let function = &module.functions[id];
        function.span.is_user()
            && function.inlining != Inlining::Never
            && !function.is_tailrec
            && function.size() <= LARGEST_RESULT / 2
    });
    if candidates.is_empty() {
        return;
    }
    let (tidy, mut callers) = (Tidy::new(module, context), SecondaryMap::<FuncId, Vec<FuncId>>::new());
    for (id, function) in module.live_functions() {
        function.callees().filter(|&callee| callee != id).for_each(|callee| callers[callee].push(id));
    }
    let first_copy = module.functions.len();
    for id in candidates {
        let model = with_self_calls(id, &module.functions[id]);
        let modes = find_modes(id, &model);
        callers[id].dedup();
        let mut family = Family { id, model, modes, first: module.functions.next_key(), keys: IndexSet::default() };
        if family.modes.is_empty() {
            continue;
        }
        let calls =
            Vec::from_iter(callers[id].iter().map(|&caller| (caller, family.find_calls(&module.functions[caller]))));
        let Some(copies) = family.make_copies(module, &tidy) else { continue };
        for (caller, calls) in calls {
            for &(site, key) in &calls {
                context.applied(&module.functions[caller], site.span, || {
                    format!("`{}` was specialized for {}, at every level", family.model.name, family.describe(key))
                });
            }
            family.redirect(&mut module.functions[caller], &calls);
        }
        copies.into_iter().for_each(|copy| _ = module.functions.push(copy));
    }
    if module.functions.len() > first_copy {
        let graph = CallGraph::of_tail_calls(module);
        for (id, copy) in module.functions.iter_mut().skip(first_copy) {
            make_plain_calls(copy, |callee| !graph.can_recur(id, callee));
        }
    }
}

/// A jump to a copy that never leads back need not be one, and the other passes can do more with a call.
fn make_plain_calls(function: &mut Function, is_wanted: impl Fn(FuncId) -> bool) {
    for block in function.blocks.keys() {
        if let Terminator::TailCall { callee, args } = function.blocks[block].terminator.clone()
            && is_wanted(callee)
        {
            let span = function.blocks[block].terminator_span;
            Emitter::new(function, block, span).return_call(callee, args);
        }
    }
}

/// The copies of one function.
struct Family {
    id: FuncId,
    model: Function,
    /// The indices of the parameters that choose what it does.
    modes: Vec<usize>,
    /// What the first copy will be, which the others follow.
    first: FuncId,
    /// For each copy, the constant for each parameter that it does without.
    keys: IndexSet<Vec<Option<Constant>>, FxBuildHasher>,
}

impl Family {
    /// The calls that a copy could take, each with that copy's index.
    fn find_calls(&mut self, caller: &Function) -> Vec<(Site, usize)> {
        let cfg = Cfg::new(caller);
        let definitions = Definitions::new(caller, &cfg);
        let sites = cfg.order().iter().flat_map(|&block| Site::all(caller, block));
        let with_key = |site: Site| {
            let constant = |(index, &arg): (usize, &Value)| {
                self.modes
                    .contains(&index)
                    .then(|| Constant::of(caller, &definitions, arg))?
                    .filter(|it| it.name().is_some())
            };
            let key = Vec::from_iter(site.args(caller).iter().enumerate().map(constant));
            key.iter().any(Option::is_some).then(|| (site, self.keys.insert_full(key).0))
        };
        let id = self.id;
        sites.filter(|site| site.callee == id).filter_map(with_key).collect()
    }

    fn redirect(&self, caller: &mut Function, calls: &[(Site, usize)]) {
        for &(site, index) in calls {
            let ((callee, args), mut key) = (site.call_mut(caller), self.keys[index].iter());
            *callee = FuncId::new(self.first.index() + index);
            args.retain(|_| key.next().is_some_and(Option::is_none));
        }
    }

    fn make_copies(&mut self, module: &Module, tidy: &Tidy) -> Option<Vec<Function>> {
        let mut copies: Vec<Function> = Vec::new();
        while let Some(key) = self.keys.get_index(copies.len()) {
            let name = format!("{} for {}", self.model.name, self.describe(copies.len()));
            let mut copy = Function { name, linkage: Linkage::Internal, ..self.model.clone() };
            replace_params(&mut copy, key);
            tidy.run(&module.types, &mut copy);
            let calls = self.find_calls(&copy);
            self.redirect(&mut copy, &calls);
            copies.push(copy);
            if self.keys.len() > MOST_COPIES || copies.iter().map(Function::size).sum::<usize>() > LARGEST_RESULT {
                return None;
            }
        }
        Some(copies)
    }

    fn describe(&self, index: usize) -> String {
        let describe = |constant: &Option<Constant>| constant.as_ref().and_then(Constant::name).unwrap_or("_".into());
        format!("({})", Vec::from_iter(self.keys[index].iter().map(describe)).join(", "))
    }
}

/// The parameters that are tested against a constant or divided by, and that do not simply count the levels.
fn find_modes(id: FuncId, function: &Function) -> Vec<usize> {
    let definitions = Definitions::new(function, &Cfg::new(function));
    let decides = |param: Value| {
        let is_tested = |op: &Op| match *op {
            Op::Compare(_, left, right) => left == param && definitions.constant(function, right).is_some(),
            Op::Binary(op, _, right) => right == param && integers::classify(op).is_some_and(|(it, _)| it.divides()),
            Op::Select { condition: tested, .. } | Op::Tag(tested) => tested == param,
            _ => false,
        };
        let is_switched_on = |end: &Terminator| !end.edges().is_empty() && end.operands() == [param];
        function.insts().any(|inst| is_tested(&inst.op))
            || function.blocks.values().any(|data| is_switched_on(&data.terminator))
    };
    let is_mode = |&(index, &param): &(usize, &Value)| {
        let is_kept = || function.calls().any(|(callee, args)| callee == id && args[index] == param);
        match function.ty(param) {
            Type::Int(_) => is_kept() && decides(param),
            Type::Bool | Type::Enum(_) => decides(param),
            _ => false,
        }
    };
    function.params().iter().enumerate().filter(is_mode).map(|(index, _)| index).collect()
}
