//! Changes nothing: says which allocations and dynamic calls the other passes have left in the user's loops.

use tcc_sil::{Cfg, Dominators, Loops, Module, ObjectKind, Op, Role, Terminator};

use crate::Context;

pub fn run(module: &mut Module, context: &mut Context) {
    if !context.wants_remarks() {
        return;
    }
    for function in module.functions.values().filter(|function| function.has_body()) {
        let cfg = Cfg::new(function);
        let loops = Loops::new(&cfg, &Dominators::new(function, &cfg));
        let repeated = cfg.order().iter().filter(|&&block| loops.innermost(block).is_some());
        for data in repeated.map(|&block| &function.blocks[block]) {
            for inst in &data.insts {
                let cost = match inst.op {
                    Op::Alloc(kind, _) => match module.types.objects[kind].kind {
                        ObjectKind::Closure => "allocates a closure".to_owned(),
                        ObjectKind::Variable => "allocates a variable that a closure captures".to_owned(),
                        _ => format!("allocates a `{}`", module.types.objects[kind].name),
                    },
                    Op::AllocBuffer(..) => "allocates the storage of an array or string".to_owned(),
                    Op::Call { callee, .. } if is_dispatch(module, callee) => "makes a dynamic call".to_owned(),
                    _ => continue,
                };
                context.declined(function, inst.span, || format!("the loop {cost} here"));
            }
            if matches!(data.terminator, Terminator::SwitchObject { .. }) {
                context.declined(function, data.terminator_span, || "the loop makes a dynamic call here".to_owned());
            }
        }
    }
}

fn is_dispatch(module: &Module, callee: tcc_sil::FuncId) -> bool {
    let callee = &module.functions[callee];
    callee.role == Role::Dispatcher
        && callee.blocks.values().any(|data| matches!(data.terminator, Terminator::SwitchObject { .. }))
}
