//! `if-convert`: computes both arms of a small, unpredictable `if` in a loop, and selects the result.
//!
//! ```swift
//! n = n % 2 == 0 ? n / 2 : 3 * n + 1
//! if a[middle] < x { low = middle + 1 } else { high = middle }
//! if a[j] < pivot { a.swapAt(i, j); i += 1 }
//! if l[i] < r[j] { out.append(l[i]); i += 1 } else { out.append(r[j]); j += 1 }
//! ```
//!
//! LLVM does this itself, but not for an arm that can trap or that stores. [`meld`] first makes one of what both arms
//! start with, and [`choices`] then runs what is left of both. Where a branch must stay, [`conditions`] makes one of the
//! several in `a && b`. It pays where a processor would often guess wrong: in tests of low bits, remainders, signs and
//! array elements. Where it may as well lose, there is a [`race`].

mod choices;
mod conditions;
mod data;
mod meld;
mod race;
mod records;
mod speculation;

use tcc_sil::{Block, Cfg, Function, Module, Terminator, Type, Types, Value};

use self::race::Races;
use super::{Nest, transform};
use crate::{Context, simplify::Tidy};

pub fn run(module: &mut Module, context: &mut Context) {
    let tidy = Tidy::new(module, context);
    let mut races = Races::new(module);
    transform(module, context, |module, _, function, first, context| {
        let (mut fresh, mut is_stale, mut has_changed) = (None, false, false);
        let mut choose = |module: &_, function: &mut _, nest: &_, context: &mut Context| {
            choices::run(module, function, nest, &mut races, context)
        };
        let steps: [Step; 4] = [&mut meld::run, &mut records::run, &mut choose, &mut conditions::run];
        for step in steps {
            if is_stale {
                tidy.run(&module.types, function);
                fresh = Some(Nest::canonical(function, Cfg::new(function)));
            }
            is_stale = step(module, function, fresh.as_ref().unwrap_or(first), context);
            has_changed |= is_stale;
        }
        has_changed
    });
    races.declare(module);
}

/// Returns whether it changed the function.
type Step<'a> = &'a mut dyn FnMut(&Module, &mut Function, &Nest, &mut Context) -> bool;

/// Whether two values of the type can be selected between at no cost.
fn is_plain(types: &Types, ty: Type) -> bool {
    types.is_trivial(ty) && !types.holds_address(ty)
}

/// The blocks that branch inside a loop, each with its condition.
fn branches(function: &Function, nest: &Nest) -> Vec<(Block, Value)> {
    let branch = |&block: &Block| match function.blocks[block].terminator {
        Terminator::Branch { condition, .. } => nest.loops.innermost(block).map(|_| (block, condition)),
        _ => None,
    };
    nest.cfg.order().iter().filter_map(branch).collect()
}
