//! Every decision about the whole program, made before LLVM is involved so that threads can share it.

mod enums;
mod heat;
mod layout;
mod objects;
mod signatures;
mod sums;
mod units;

use cranelift_entity::{EntityRef, SecondaryMap};
pub use enums::Discriminant;
pub use heat::Heat;
pub use layout::{Layout, Layouts, Leaf, Scalar};
pub use objects::{Disposal, Referent};
pub use signatures::{Convention, Passing, Returning, Signatures};
pub use sums::scalar_sums;
use tcc_diagnostics::Sources;
use tcc_sil::{CallGraph, Cfg, FuncId, GlobalId, Module};
pub use units::{Division, Effort, Home, UnitId, Units};

use crate::{Error, Options};

pub struct Plan<'a> {
    pub module: &'a Module,
    pub sources: &'a Sources,
    pub options: &'a Options,
    /// For each function that has code.
    cfgs: SecondaryMap<FuncId, Option<Cfg>>,
    pub heat: Heat,
    pub layouts: Layouts,
    pub signatures: Signatures,
    pub units: Units,
}

impl<'a> Plan<'a> {
    pub fn new(
        module: &'a Module,
        sources: &'a Sources,
        options: &'a Options,
        division: Division,
    ) -> Result<Self, Error> {
        let mut cfgs = SecondaryMap::new();
        for id in module.bodies() {
            cfgs[id] = Some(Cfg::new(&module.functions[id]));
        }
        let calls = CallGraph::new(module);
        let heat = Heat::new(module, &cfgs, &calls, options, division);
        let layouts = Layouts::new(module, &heat)?;
        let signatures = Signatures::new(module, &layouts, options);
        let units = Units::new(module, &calls, &heat, options, division);
        Ok(Self { module, sources, options, cfgs, heat, layouts, signatures, units })
    }

    pub fn cfg(&self, id: FuncId) -> &Cfg {
        self.cfgs[id].as_ref().expect("the function has code")
    }

    /// A function's name in the object file: its readable name, kept apart from those of C functions.
    pub fn function_symbol(&self, id: FuncId) -> String {
        let function = &self.module.functions[id];
        if !function.has_body() {
            // Several declarations of one C function differ after a `#`.
            function.name.split('#').next().unwrap_or_default().to_owned()
        } else if self.module.main == Some(id) {
            "main".to_owned()
        } else if function.name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
            format!("main.{}", function.name)
        } else {
            symbol(&function.name)
        }
    }

    pub fn global_symbol(&self, id: GlobalId) -> String {
        symbol(&format!("var.{}.{}", self.module.globals[id].name, id.index()))
    }
}

/// Replaces the characters that mean something to assemblers and linkers even inside quotes.
pub fn symbol(name: &str) -> String {
    name.replace('@', "$").replace('"', "'").replace(|c: char| c == '\\' || c.is_control(), "`")
}
