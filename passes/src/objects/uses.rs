//! Which parameters a function dispatches on, so that a copy of it for one kind of object would do better.

use cranelift_entity::SecondaryMap;
use tcc_sil::*;

/// What a function, with all that it calls, does with an object that it is given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ParamUse {
    pub is_dispatched_on: bool,
    /// It may outlive the call, so a copy of the function would have to allocate it after all.
    pub is_kept: bool,
}

impl ParamUse {
    fn join(self, other: Self) -> Self {
        Self {
            is_dispatched_on: self.is_dispatched_on || other.is_dispatched_on,
            is_kept: self.is_kept || other.is_kept,
        }
    }
}

pub type ParamUses = SecondaryMap<FuncId, Vec<ParamUse>>;

pub fn param_uses(module: &Module) -> ParamUses {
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
pub fn uses_in(module: &Module, function: &Function, callees: &ParamUses) -> Vec<ParamUse> {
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
