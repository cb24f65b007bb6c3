//! The ranges that cross calls.
//!
//! Callers are proved first, so a parameter is known to lie within what they pass. A function that calls itself is like a
//! loop: its parameters and its results are guessed, and are true if a walk confirms them.

use cranelift_entity::SecondaryMap;
use tcc_sil::{CallGraph, FuncId, Function, Linkage, Module, Type, Types, Value};

use super::range::{Range, include};
use crate::rewrite::integers::is_integer;

/// An integer that a call is given: the callee, the parameter's index and the range.
pub type Passed = (FuncId, usize, Range);

pub struct Arguments {
    /// For each parameter, what the callers so far pass. Empty for a function that may be given anything.
    ranges: SecondaryMap<FuncId, Vec<Option<Range>>>,
}

impl Arguments {
    pub fn new(module: &Module, graph: &CallGraph) -> Self {
        let mut ranges = SecondaryMap::<FuncId, Vec<_>>::new();
        for (id, function) in module.live_functions() {
            if function.linkage == Linkage::Internal && graph.component(id).len() == 1 {
                ranges[id] = vec![None; function.params().len()];
            }
        }
        Self { ranges }
    }

    pub fn note(&mut self, passed: &[Passed]) {
        for &(callee, index, range) in passed {
            if let Some(known) = self.ranges[callee].get_mut(index) {
                include(known, range);
            }
        }
    }

    /// For a caller that is not walked.
    pub fn note_unknown(&mut self, caller: &Function) {
        caller.callees().for_each(|callee| self.ranges[callee].clear());
    }

    /// Adds to the function the values that stand for its results.
    pub fn boundary(&self, types: &Types, id: FuncId, function: &mut Function) -> Boundary {
        let recurs = function.callees().any(|callee| callee == id);
        let parts = match function.result {
            _ if !recurs => Vec::new(),
            Type::Struct(whole) => {
                (0..).zip(&types.structs[whole].fields).map(|(at, field)| (Some(at), field.ty)).collect()
            }
            ty => vec![(None, ty)],
        };
        let integers = parts.into_iter().filter(|&(_, ty)| is_integer(ty));
        let results = integers.map(|(field, ty)| (field, function.value_types.push(ty))).collect();
        let params =
            function.params().iter().zip(&self.ranges[id]).filter_map(|(&param, &range)| Some((param, range?)));
        Boundary { id, recurs, params: params.collect(), results }
    }
}

/// How values enter and leave one function.
pub struct Boundary {
    pub id: FuncId,
    pub recurs: bool,
    /// What other functions pass.
    pub params: Vec<(Value, Range)>,
    /// If it calls itself, a stand-in for its result, or for each field of it.
    pub results: Vec<(Option<u32>, Value)>,
}
