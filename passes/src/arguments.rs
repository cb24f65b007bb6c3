//! `prune-arguments`: stops passing arguments that are never used, or that are the same [`Constant`] at every call.
//!
//! ```swift
//! func moves(_ n: Int, _ from: Int, _ to: Int, _ spare: Int) -> Int {    // only `n` is left,
//!     n == 0 ? 0 : moves(n - 1, from, spare, to) + 1 + moves(n - 1, spare, to, from)    // so the calls are equal
//! }
//! ```
//!
//! Every call is direct, so all of a function's callers are known. A parameter that is only passed on to others like it
//! is unused too. The code that computes an argument stays if it can trap, and a value whose death can be observed is
//! still passed.

use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};
use tcc_sil::{
    Block, Cfg, Definitions, FuncId, Function, Linkage, Module, Observability, Op, Role, Terminator, Value, Values,
};

use crate::{Context, rewrite::Constant, simplify::Tidy};

pub fn run(module: &mut Module, context: &mut Context) {
    let mut is_open = SecondaryMap::<FuncId, bool>::new();
    for (id, function) in module.live_functions() {
        is_open[id] = function.linkage == Linkage::Internal && !matches!(function.role, Role::Collects(_));
    }
    module.types.objects.values().filter_map(|object| object.deinit).for_each(|id| is_open[id] = false);
    let (used, given) = (find_used(module, &is_open), find_given(module));

    // What stands for each parameter that goes.
    let mut stand_ins = SecondaryMap::<FuncId, Vec<Option<Constant>>>::new();
    for (id, function) in module.live_functions().filter(|&(id, _)| is_open[id]) {
        let stand_in = |(index, &param): (usize, &Value)| match given[id].get(index) {
            _ if !used.contains(&(id, param)) => Some(Constant::zero(function.ty(param))),
            Some(Given::Constant(constant)) => Some(constant.clone()),
            _ => None,
        };
        let constants = Vec::from_iter(function.params().iter().enumerate().map(stand_in));
        if constants.iter().any(Option::is_some) {
            stand_ins[id] = constants;
        }
    }
    if stand_ins.is_empty() {
        return;
    }

    let tidy = Tidy::new(module, context);
    for id in module.bodies() {
        let function = &mut module.functions[id];
        drop_arguments(function, &stand_ins);
        if !stand_ins[id].is_empty() {
            replace_params(function, &stand_ins[id]);
            tidy.run(&module.types, function);
        }
    }
}

/// The parameters, of functions and of blocks, that something needs.
fn find_used(module: &Module, is_open: &SecondaryMap<FuncId, bool>) -> FxHashSet<(FuncId, Value)> {
    let observability = Observability::new(&module.types);
    let mut pending = Vec::new();
    let mut sources = FxHashMap::<(FuncId, Value), Vec<(FuncId, Value)>>::default();
    for (id, function) in module.live_functions() {
        let mut is_param = SecondaryMap::<Value, bool>::with_capacity(function.value_types.len());
        function.blocks.values().flat_map(|data| &data.params).for_each(|&param| is_param[param] = true);
        let mut pass = |args: &[Value], owner: FuncId, params: &[Value]| {
            for (&arg, &param) in args.iter().zip(params).filter(|&(&arg, _)| is_param[arg]) {
                sources.entry((owner, param)).or_default().push((id, arg));
            }
        };
        let mut need = |value: Value| pending.extend(is_param[value].then_some((id, value)));
        let is_fixed = |&param: &Value| !is_open[id] || observability.is_observable(function.ty(param));
        function.params().iter().copied().filter(is_fixed).for_each(&mut need);
        for data in function.blocks.values() {
            data.calls().for_each(|(callee, args)| pass(args, callee, module.functions[callee].params()));
            data.terminator
                .edges()
                .into_iter()
                .for_each(|edge| pass(&edge.args, id, &function.blocks[edge.target].params));
            let others = data.insts.iter().filter(|inst| !matches!(inst.op, Op::Call { .. }));
            others.for_each(|inst| inst.op.for_each_operand(&mut need));
            if !matches!(data.terminator, Terminator::TailCall { .. }) {
                data.terminator.operands().iter().copied().for_each(&mut need);
            }
        }
    }
    let mut used = FxHashSet::default();
    while let Some(param) = pending.pop() {
        if used.insert(param) {
            pending.extend(sources.remove(&param).into_iter().flatten());
        }
    }
    used
}

#[derive(Clone, PartialEq, Eq)]
enum Given {
    Nothing,
    Constant(Constant),
    Various,
}

/// What the calls of each function pass to each parameter, apart from that parameter itself.
fn find_given(module: &Module) -> SecondaryMap<FuncId, Vec<Given>> {
    let mut given = SecondaryMap::<FuncId, Vec<Given>>::new();
    for (id, function) in module.live_functions().filter(|(_, function)| function.calls().next().is_some()) {
        let definitions = Definitions::new(function, &Cfg::new(function));
        for (callee, args) in function.calls() {
            given[callee].resize(args.len(), Given::Nothing);
            for (index, (so_far, &arg)) in given[callee].iter_mut().zip(args).enumerate() {
                if *so_far != Given::Various && (callee != id || function.params()[index] != arg) {
                    let now = Constant::of(function, &definitions, arg).map_or(Given::Various, Given::Constant);
                    *so_far = if *so_far == Given::Nothing || *so_far == now { now } else { Given::Various };
                }
            }
        }
    }
    given
}

fn drop_arguments(function: &mut Function, stand_ins: &SecondaryMap<FuncId, Vec<Option<Constant>>>) {
    let prune = |callee: FuncId, args: &mut Values| {
        let mut stand_ins = stand_ins[callee].iter();
        args.retain(|_| stand_ins.next().is_none_or(Option::is_none));
    };
    for data in function.blocks.values_mut() {
        for inst in &mut data.insts {
            if let Op::Call { callee, args, .. } = &mut inst.op {
                prune(*callee, args);
            }
        }
        if let Terminator::TailCall { callee, args } = &mut data.terminator {
            prune(*callee, args);
        }
    }
}

/// Takes away the parameters that have a stand-in.
pub fn replace_params(function: &mut Function, stand_ins: &[Option<Constant>]) {
    let mut insts = Vec::new();
    for (param, stand_in) in std::mem::take(&mut function.blocks[Block::ENTRY].params).into_iter().zip(stand_ins) {
        match stand_in {
            Some(constant) => constant.write(function, param, &mut insts),
            None => function.blocks[Block::ENTRY].params.push(param),
        }
    }
    function.blocks[Block::ENTRY].insts.splice(0..0, insts);
}
