//! Follows how many counts the function holds of each reference.

use std::collections::BTreeMap;

use cranelift_entity::SecondaryMap;

use super::Fault;
use crate::{Block, Cfg, FuncId, Function, Inst, Module, Op, Reference, References, Shapes, Terminator, Value};

type Verdict = Result<(), String>;

pub(super) fn check(module: &Module, shapes: &Shapes, function: &Function, cfg: &Cfg) -> Result<(), Fault> {
    let references = References::new(shapes, function, cfg);
    let dead_ends = cfg.dead_ends(function);
    let mut at_entry = SecondaryMap::<Block, Option<BTreeMap<Reference, u32>>>::new();
    for &block in cfg.order() {
        let data = &function.blocks[block];
        let mut ledger =
            Ledger { module, references: &references, counts: at_entry[block].clone().unwrap_or_default() };
        data.params.iter().filter(|param| !function.borrowed.contains(param)).for_each(|&param| ledger.gain(param));
        for (index, inst) in data.insts.iter().enumerate() {
            ledger.inst(inst).map_err(|problem| Fault { block, index, problem })?;
        }

        let at_terminator = |problem| Fault { block, index: data.insts.len(), problem };
        ledger.exit(&data.terminator).map_err(at_terminator)?;
        for edge in data.terminator.edges() {
            let mut ledger = ledger.clone();
            let args = edge.args.iter().zip(&function.blocks[edge.target].params);
            let mut owned = args.filter(|(_, param)| !function.borrowed.contains(param));
            owned.try_for_each(|(&arg, _)| ledger.spend(arg)).map_err(at_terminator)?;
            match &mut at_entry[edge.target] {
                Some(earlier) if dead_ends.contains(edge.target) => {
                    ledger.counts.into_iter().for_each(|(reference, count)| {
                        earlier.entry(reference).and_modify(|held| *held = count.max(*held)).or_insert(count);
                    });
                }
                Some(earlier) => ledger.agrees_with(earlier, edge.target).map_err(at_terminator)?,
                first => *first = Some(ledger.counts),
            }
        }
    }
    Ok(())
}

#[derive(Clone)]
struct Ledger<'a> {
    module: &'a Module,
    references: &'a References,
    /// No entry is zero.
    counts: BTreeMap<Reference, u32>,
}

impl Ledger<'_> {
    fn name(&self, reference: Reference) -> Value {
        self.references.origin(reference).0
    }

    fn gain(&mut self, value: Value) {
        self.references.of(value).for_each(|reference| *self.counts.entry(reference).or_default() += 1);
    }

    fn spend(&mut self, value: Value) -> Verdict {
        for reference in self.references.of(value) {
            match self.counts.remove(&reference) {
                None => return Err(format!("it gives up a count of {} that is not held", self.name(reference))),
                Some(1) => {}
                Some(count) => _ = self.counts.insert(reference, count - 1),
            }
        }
        Ok(())
    }

    fn pass(&mut self, callee: FuncId, args: &[Value]) -> Verdict {
        let callee = &self.module.functions[callee];
        args.iter().enumerate().filter(|&(index, _)| !callee.borrows(index)).try_for_each(|(_, &arg)| self.spend(arg))
    }

    fn inst(&mut self, inst: &Inst) -> Verdict {
        let gained = match inst.op {
            Op::Release(value) | Op::Vacate(value) | Op::Init { value, .. } => return self.spend(value),
            Op::Retain(value) => value,
            Op::Adopt { value, from } => from.map_or(Ok(()), |from| self.spend(from)).map(|()| value)?,
            Op::Call { callee, ref args, .. } => self.pass(callee, args).map(|()| inst.result)?,
            Op::Alloc(_, ref fields) | Op::Refill { ref fields, .. } => {
                fields.iter().try_for_each(|&field| self.spend(field)).map(|()| inst.result)?
            }
            // A case with one leaf only passes it on.
            Op::Case(_, payload) if self.references.leaves(payload).len() > 1 => {
                self.spend(payload).map(|()| inst.result)?
            }
            Op::AllocBuffer(..) | Op::Take(_) | Op::LoadWeak(_) => inst.result,
            _ => return Ok(()),
        };
        self.gain(gained);
        Ok(())
    }

    fn exit(&mut self, terminator: &Terminator) -> Verdict {
        match terminator {
            Terminator::Return(value) => self.spend(*value)?,
            Terminator::TailCall { callee, args } => self.pass(*callee, args)?,
            _ => return Ok(()),
        }
        self.counts.keys().next().map_or(Ok(()), |&reference| Err(format!("{} is leaked", self.name(reference))))
    }

    fn agrees_with(&self, other: &BTreeMap<Reference, u32>, target: Block) -> Verdict {
        let differing = self.counts.keys().chain(other.keys()).find(|key| self.counts.get(key) != other.get(key));
        differing.map_or(Ok(()), |&reference| {
            Err(format!("paths into {target} disagree on how many counts of {} they hold", self.name(reference)))
        })
    }
}
