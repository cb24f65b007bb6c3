//! Tools for the passes that restructure code.

mod constant;
mod copy;
mod emitter;
pub mod integers;
mod likeness;
pub mod ssa;

pub use constant::Constant;
pub use copy::Copies;
pub use emitter::Emitter;
pub use likeness::{Input, Likeness};

use rustc_hash::FxHashSet;
use tcc_sil::{Block, Cfg, Definitions, Function, Value};

pub fn blocks_size(function: &Function, blocks: &[Block]) -> usize {
    blocks.iter().map(|&block| function.blocks[block].size()).sum()
}

/// The values that are used outside the block that defines them.
pub fn escaping_values(function: &Function, cfg: &Cfg, definitions: &Definitions) -> FxHashSet<Value> {
    let mut escaping = FxHashSet::default();
    for &block in cfg.order() {
        function.blocks[block].for_each_use(|value| {
            if definitions.block(value) != Some(block) {
                escaping.insert(value);
            }
        });
    }
    escaping
}
