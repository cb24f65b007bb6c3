//! The small passes that clean up after the others: `constant-folding` and `simplify-cfg`.

pub mod cfg;
pub mod constants;
pub mod fold;
mod params;
mod threading;

use tcc_sil::{Function, Module, Observability, Types};

use crate::{Context, dead_code, mem2reg};

/// Each round of cleaning may uncover work for another, but few functions need more than three.
const MOST_ROUNDS: usize = 12;

/// Runs the cleaning passes that are switched on, on one function that has just been changed.
pub struct Tidy {
    observability: Observability,
    folds: bool,
    simplifies_cfg: bool,
    promotes: bool,
    sweeps: bool,
}

impl Tidy {
    pub fn new(module: &Module, context: &Context) -> Self {
        Self {
            observability: Observability::new(&module.types),
            folds: context.is_enabled("constant-folding"),
            simplifies_cfg: context.is_enabled("simplify-cfg"),
            promotes: context.is_enabled("mem2reg"),
            sweeps: context.is_enabled("dead-code"),
        }
    }

    pub fn run(&self, types: &Types, function: &mut Function) {
        remove_copies(function);
        for _ in 0..MOST_ROUNDS {
            let mut has_changed = self.folds && fold::fold(types, function);
            if self.sweeps {
                dead_code::release_closures(types, function);
                dead_code::sweep(function);
            }
            has_changed |= self.promotes && mem2reg::promote(types, &self.observability, function);
            has_changed |= self.simplifies_cfg && cfg::simplify(types, function);
            if !has_changed {
                break;
            }
        }
    }
}

/// Joins blocks that only follow each other, and drops parameters that are always the same value.
pub fn remove_copies(function: &mut Function) {
    cfg::merge_blocks(function);
    params::remove_trivial(function);
}
