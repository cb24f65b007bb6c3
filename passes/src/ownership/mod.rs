//! Makes reference counting explicit.
//!
//! Counts are placed by liveness, as in Perceus (Reinking, Xie, de Moura and Leijen, 2021): a value is moved at its
//! last use, and released where it dies unused. Beyond that, a reference takes no count for as long as something else
//! is sure to keep its object alive:
//!
//! ```swift
//! for i in rows.indices { total += rows[i][0] }  // no counting: nothing here can replace `rows` or its elements
//! ```
//!
//! [`sources`] says what each reference can lean on, and [`plan`] follows that through the function, retaining a
//! reference just before its support goes. The result is what retaining at every copy would give, less the pairs that
//! cancel; so no object lives longer or dies sooner, and no uniqueness test changes its answer.

pub mod borrows;
mod early_ends;
mod emit;
mod endings;
pub mod last_loads;
pub mod lifetimes;
mod liveness;
mod plan;
pub mod reuse;
mod sets;
mod sources;
mod stash;
pub mod uniqueness;

use tcc_sil::{
    Aliases, Block, Cfg, FuncId, Function, Inst, Module, Op, Places, References, Shapes, Summaries, Terminator, Type,
    Value,
};

use self::{liveness::Liveness, sources::Sources};
use crate::Context;

pub fn run(module: &mut Module, _: &mut Context) {
    let shapes = Shapes::new(&module.types);
    let summaries = Summaries::new(module);
    // The runtime lends a `deinit` its object.
    for deinit in module.types.objects.values().filter_map(|object| object.deinit) {
        let function = &mut module.functions[deinit];
        function.borrowed.insert(function.params()[0]);
    }
    for id in module.bodies() {
        if let Err(Crowded(values)) = lower(module, id, &shapes, &summaries, true) {
            stash::apply(&mut module.functions[id], &values);
            lower(module, id, &shapes, &summaries, false).expect("a function is stashed only once");
        }
    }
    module.is_lowered = true;
}

/// The values that are better [stashed](stash) first.
#[derive(Debug)]
struct Crowded(Vec<(Value, Block)>);

fn lower(
    module: &mut Module,
    id: FuncId,
    shapes: &Shapes,
    summaries: &Summaries,
    may_stash: bool,
) -> Result<(), Crowded> {
    let cfg = Cfg::new(&module.functions[id]);
    module.functions[id].clear_unreachable_blocks(&cfg);
    let (function, observability) = (&module.functions[id], summaries.observability());
    let references = References::new(shapes, function, &cfg);
    let plan = if references.is_empty() {
        plan::without_counts(function, &cfg)
    } else {
        let aliases = Aliases::with_cfg(module, summaries, id, &cfg);
        let code = Code::new(module, shapes, function, &cfg, aliases.places(), &references);
        let sources = Sources::new(&code, &aliases);
        let mut liveness = Liveness::new(&code, |reference| !sources.is_lasting(reference), observability);
        let crowd = if may_stash { stash::choose(&code, &mut liveness, observability) } else { Vec::new() };
        if !crowd.is_empty() {
            return Err(Crowded(crowd));
        }
        plan::make(&code, &aliases, observability, &sources, &liveness)
    };
    emit::apply(plan, &module.types, shapes, &references, &mut module.functions[id]);
    Ok(())
}

/// A function and the facts about it that the parts of this module share.
#[derive(Clone, Copy)]
struct Code<'a> {
    module: &'a Module,
    shapes: &'a Shapes,
    function: &'a Function,
    cfg: &'a Cfg,
    places: &'a Places,
    references: &'a References,
}

/// What an instruction does with an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Use {
    /// It takes a count.
    Consume,
    /// It only needs the value to be alive.
    Borrow,
}

impl<'a> Code<'a> {
    fn new(
        module: &'a Module,
        shapes: &'a Shapes,
        function: &'a Function,
        cfg: &'a Cfg,
        places: &'a Places,
        references: &'a References,
    ) -> Self {
        Self { module, shapes, function, cfg, places, references }
    }

    /// A use of an address inside an object borrows that object. Wrapping and unwrapping a value is no use of it.
    fn for_each_use(&self, inst: &Inst, mut visit: impl FnMut(Value, Use)) {
        let leaf_count = |value| self.references.leaves(value).len();
        match inst.op {
            Op::Struct(_) | Op::Field(..) | Op::CastRef(_) => {}
            Op::Case(_, payload) if leaf_count(payload) > 1 => visit(payload, Use::Consume),
            Op::Payload(..) if leaf_count(inst.result) <= 1 => {}
            Op::Case(..) => {}
            Op::Alloc(_, ref fields) => fields.iter().for_each(|&field| visit(field, Use::Consume)),
            Op::Store { address, value } | Op::Init { address, value } => {
                visit(value, Use::Consume);
                visit(self.borrowed_by(address), Use::Borrow);
            }
            Op::Call { callee, ref args, .. } => self.for_each_argument(&self.module.functions[callee], args, visit),
            ref op => op.for_each_operand(|operand| visit(self.borrowed_by(operand), Use::Borrow)),
        }
    }

    /// The same for a terminator, apart from the arguments of its edges.
    fn for_each_exit_use(&self, terminator: &Terminator, mut visit: impl FnMut(Value, Use)) {
        match *terminator {
            Terminator::Return(value) => visit(value, Use::Consume),
            Terminator::TailCall { callee, ref args } => {
                self.for_each_argument(&self.module.functions[callee], args, visit)
            }
            _ => terminator.operands().iter().for_each(|&operand| visit(operand, Use::Borrow)),
        }
    }

    fn for_each_argument(&self, callee: &Function, args: &[Value], mut visit: impl FnMut(Value, Use)) {
        for (index, &arg) in args.iter().enumerate() {
            match self.function.ty(arg) {
                Type::Address => visit(self.borrowed_by(arg), Use::Borrow),
                _ => visit(arg, if callee.borrows(index) { Use::Borrow } else { Use::Consume }),
            }
        }
    }

    fn borrowed_by(&self, operand: Value) -> Value {
        match self.function.ty(operand) {
            Type::Address => self.places.root(operand).container().unwrap_or(operand),
            _ => operand,
        }
    }
}
