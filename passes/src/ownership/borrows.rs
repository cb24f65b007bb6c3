//! Decides which parameters a function only borrows, after Ullrich and de Moura's "Counting Immutable Beans" (2019).
//!
//! ```swift
//! func height(_ tree: Tree) -> Int             // only looks: the caller keeps its count
//! func adding(_ x: Int, to: [Int]) -> [Int]    // stores or returns it: takes the count, and may change it in place
//! ```
//!
//! Either convention is correct for an ordinary call, so the choice is for speed. A tail call is different: nothing can
//! be released after it, so a parameter that is ever given a value that dies with the caller's frame must own it.

use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use tcc_sil::*;

use super::sources::Origin;
use super::{Code, Use};
use crate::Context;

pub fn run(module: &mut Module, context: &mut Context) {
    let shapes = Shapes::new(&module.types);
    let mut rules = Rules::default();
    let mut owns = SecondaryMap::<FuncId, Vec<Fact>>::new();
    for id in module.bodies() {
        let function = &module.functions[id];
        let needs = |&param| shapes.leaf_count(function.ty(param)).div_ceil(2).max(1);
        owns[id] = function.params().iter().map(|param| rules.fact(needs(param))).collect();
    }

    let deinits: FxHashSet<FuncId> = module.types.objects.values().filter_map(|object| object.deinit).collect();
    let reuses_cells = context.is_enabled("reuse-cells");
    for id in module.bodies() {
        let function = &module.functions[id];
        let cfg = Cfg::new(function);
        let references = References::new(&shapes, function, &cfg);
        if references.is_empty() {
            continue;
        }
        let places = Places::new(&module.types, function, &cfg);
        let code = Code::new(module, &shapes, function, &cfg, &places, &references);
        let facts = (0..references.len()).map(|_| [rules.fact(1), rules.fact(1)]).collect();
        let mut finder = RuleFinder { code, rules: &mut rules, owns: &owns, facts };
        finder.derivations(reuses_cells);
        finder.uses();
        // The runtime lends a `deinit` its object.
        if !deinits.contains(&id) {
            finder.parameters(id);
        }
    }

    let holds = rules.solve();
    for id in module.bodies() {
        let function = &mut module.functions[id];
        let is_borrowed =
            |&(&param, &owns): &(&Value, &Fact)| shapes.leaf_count(function.ty(param)) > 0 && !holds[owns];
        function.borrowed =
            function.params().iter().zip(&owns[id]).filter(is_borrowed).map(|(&param, _)| param).collect();
    }
}

type Fact = usize;

/// Facts that each hold once enough of their reasons do, solved in linear time.
#[derive(Default)]
struct Rules {
    missing_reasons: Vec<u32>,
    /// The facts that each is a reason for, with its weight.
    consequences: Vec<SmallVec<[(Fact, u32); 2]>>,
    axioms: Vec<Fact>,
}

impl Rules {
    fn fact(&mut self, reasons_needed: u32) -> Fact {
        self.missing_reasons.push(reasons_needed);
        self.consequences.push(SmallVec::new());
        self.consequences.len() - 1
    }

    fn implies(&mut self, reason: Fact, fact: Fact) {
        self.consequences[reason].push((fact, u32::MAX));
    }

    fn suggests(&mut self, reason: Fact, fact: Fact) {
        self.consequences[reason].push((fact, 1));
    }

    fn solve(mut self) -> Vec<bool> {
        let mut holds = vec![false; self.consequences.len()];
        while let Some(reason) = self.axioms.pop() {
            if std::mem::replace(&mut holds[reason], true) {
                continue;
            }
            for &(fact, weight) in &self.consequences[reason] {
                self.missing_reasons[fact] = self.missing_reasons[fact].saturating_sub(weight);
                if self.missing_reasons[fact] == 0 {
                    self.axioms.push(fact);
                }
            }
        }
        holds
    }
}

struct RuleFinder<'a> {
    code: Code<'a>,
    rules: &'a mut Rules,
    /// For each parameter of each function, that it takes a count.
    owns: &'a SecondaryMap<FuncId, Vec<Fact>>,
    /// For each reference: that a count of it is wanted, and that it may not outlive the function.
    facts: Vec<[Fact; 2]>,
}

impl RuleFinder<'_> {
    fn wanted(&self, reference: Reference) -> Fact {
        self.facts[reference.index()][0]
    }

    fn transient(&self, reference: Reference) -> Fact {
        self.facts[reference.index()][1]
    }

    fn parameters(&mut self, id: FuncId) {
        let code = self.code;
        for (&param, &owns) in code.function.params().iter().zip(&self.owns[id]) {
            for leaf in code.references.of(param) {
                self.rules.suggests(self.wanted(leaf), owns);
                self.rules.implies(owns, self.transient(leaf));
            }
        }
    }

    fn derivations(&mut self, reuses_cells: bool) {
        let code = self.code;
        let origins = code.origins();
        code.for_each_dependence(&origins, |parent, child| {
            self.rules.implies(self.transient(parent), self.transient(child));
        });
        let definitions = Definitions::new(code.function, code.cfg);
        let made = |inst: &Inst| if let Op::Alloc(kind, _) = inst.op { Some(kind) } else { None };
        let kinds_made: FxHashSet<ObjectId> = code.function.insts().filter_map(made).collect();
        for (reference, origin) in (0..).map(Reference::new).zip(&origins) {
            match origin {
                Origin::New | Origin::Loose | Origin::Loaded(..) => self.rules.axioms.push(self.transient(reference)),
                Origin::Argument => {}
                Origin::Merge(_, parents) | Origin::Part(parents) => {
                    // A count of an object gives no count of its fields, unless the object is then used again.
                    let passes_on = match definitions.op(code.function, code.references.origin(reference).0) {
                        Some(Op::Project { kind, .. }) => reuses_cells && kinds_made.contains(kind),
                        Some(Op::Load(_)) => false,
                        _ => true,
                    };
                    for &parent in parents.iter().filter(|_| passes_on) {
                        self.rules.implies(self.wanted(reference), self.wanted(parent));
                    }
                }
            }
        }
    }

    fn uses(&mut self) {
        let code = self.code;
        for data in code.cfg.order().iter().map(|&block| &code.function.blocks[block]) {
            // What is done on the way to a trap need not be quick.
            if matches!(data.terminator, Terminator::Trap(_) | Terminator::Unreachable) {
                continue;
            }
            let mut want = |value, how| {
                let leaves = code.references.of(value).filter(|_| how == Use::Consume);
                self.rules.axioms.extend(leaves.map(|leaf| self.facts[leaf.index()][0]));
            };
            for inst in data.insts.iter().filter(|inst| !matches!(inst.op, Op::Call { .. })) {
                code.for_each_use(inst, &mut want);
            }
            if let Terminator::Return(value) = data.terminator {
                want(value, Use::Consume);
            }
            for (callee, args) in data.calls() {
                self.for_each_leaf(callee, args, |this, leaf, owns| this.rules.implies(owns, this.wanted(leaf)));
            }
            if let Terminator::TailCall { callee, args } = &data.terminator {
                self.for_each_leaf(*callee, args, |this, leaf, owns| this.rules.implies(this.transient(leaf), owns));
            }
        }
    }

    /// Visits each reference in the arguments, with the fact that its parameter takes a count.
    fn for_each_leaf(&mut self, callee: FuncId, args: &[Value], mut visit: impl FnMut(&mut Self, Reference, Fact)) {
        for (&arg, &owns) in args.iter().zip(&self.owns[callee]) {
            self.code.references.of(arg).for_each(|leaf| visit(self, leaf, owns));
        }
    }
}
