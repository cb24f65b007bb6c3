//! What is passed to calls, and what is given back.

use tcc_sil::{FuncId, Op, Value};

use super::Walk;
use crate::{
    prove::range::{Range, include},
    rewrite::integers::is_integer,
};

impl Walk<'_> {
    /// Notes what a call is given.
    pub(super) fn pass(&mut self, callee: FuncId, args: &[Value]) {
        for (index, &arg) in args.iter().enumerate().filter(|&(_, &arg)| is_integer(self.function.ty(arg))) {
            let mut range = self.facts.range(arg);
            if callee != self.boundary.id {
                self.outcome.passed.push((callee, index, range));
                continue;
            }
            // An argument that is no greater than its parameter cannot raise that one's bound.
            let param = self.function.params()[index];
            if let Some(first) = self.arriving[param].filter(|_| self.facts.is_at_most(arg, param, 0)) {
                range.greatest = first.greatest.clamp(range.least, range.greatest);
            }
            include(&mut self.outcome.carried[param], range);
        }
    }

    /// Notes what the function gives back. None stands for whatever another function does.
    pub(super) fn give(&mut self, whole: Option<Value>) {
        for &(field, result) in &self.boundary.results {
            let op = whole.and_then(|whole| self.nest.op(self.function, whole));
            let range = match (whole, field, op) {
                (Some(whole), None, _) => self.facts.range(whole),
                (_, Some(field), Some(Op::Struct(fields))) => self.facts.range(fields[field as usize]),
                _ => Range::of(self.function.ty(result)),
            };
            include(&mut self.outcome.carried[result], range);
        }
    }

    /// The range of what a call of the function itself gives, or of a field of that.
    pub(super) fn own_result(&self, call: &Op, wanted: Option<u32>) -> Option<Range> {
        let &(_, result) = self.boundary.results.iter().find(|&&(field, _)| field == wanted)?;
        matches!(*call, Op::Call { callee, .. } if callee == self.boundary.id).then(|| self.facts.range(result))
    }
}
