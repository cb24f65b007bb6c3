//! A whole program.

use cranelift_entity::{PrimaryMap, entity_impl};

use crate::{Function, Linkage, Type, Types};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FuncId(u32);
entity_impl!(FuncId, "func");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct GlobalId(u32);
entity_impl!(GlobalId, "global");

/// Memory that starts as zeros and is never destroyed.
#[derive(Clone, Debug)]
pub struct Global {
    pub name: String,
    pub ty: Type,
    /// A `let`: stored once and never replaced.
    pub is_constant: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Module {
    pub types: Types,
    pub globals: PrimaryMap<GlobalId, Global>,
    /// Ids are never reused: a function that is no longer needed becomes [`crate::Linkage::Removed`].
    pub functions: PrimaryMap<FuncId, Function>,
    /// The top-level code: no parameters and a `Unit` result.
    pub main: Option<FuncId>,
    /// Whether `lower-ownership` has run.
    pub is_lowered: bool,
}

impl Module {
    /// Every function that has not been removed.
    pub fn live_functions(&self) -> impl Iterator<Item = (FuncId, &Function)> {
        self.functions.iter().filter(|(_, function)| function.linkage != Linkage::Removed)
    }

    /// The functions that have code, as a list that does not borrow the module.
    pub fn bodies(&self) -> Vec<FuncId> {
        self.functions.iter().filter(|(_, function)| function.has_body()).map(|(id, _)| id).collect()
    }
}
