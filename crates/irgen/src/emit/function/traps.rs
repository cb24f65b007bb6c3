//! Checks, and where they say that they failed.

use inkwell::IntPredicate;
use tcc_diagnostics::Symbol;

use super::Emitter;
use crate::{emit::runtime::Runtime, llvm::Val};

impl<'ctx> Emitter<'_, 'ctx> {
    /// The user's line that the current instruction is working for, as a C string; null if nothing says.
    pub(super) fn location(&self) -> Val<'ctx> {
        if self.span.is_user() {
            self.unit.location(self.span)
        } else {
            self.callers_location.unwrap_or(self.builder.null())
        }
    }

    /// Ends the current block. The message is a C string.
    pub(super) fn trap(&self, message: Val<'ctx>) {
        self.unit.call_runtime(Runtime::Trap, &[message, self.location()]);
        self.builder.unreachable();
    }

    pub(super) fn needs_check(&self, condition: Val<'ctx>) -> bool {
        !self.unit.plan.options.omit_checks && self.builder.known_bits(condition) != Some(1)
    }

    pub(super) fn check(&mut self, condition: Val<'ctx>, message: &str) {
        if self.needs_check(condition) {
            let failed = self.trap_block(message);
            self.builder.guard(condition, failed);
        }
    }

    /// The checks of one line that fail for one reason share a block.
    pub(super) fn trap_block(&mut self, message: &str) -> inkwell::basic_block::BasicBlock<'ctx> {
        let message = Symbol::new(message);
        let key = (message, self.location());
        let known = self.trap_blocks.get(&key).copied();
        let block = known.unwrap_or_else(|| self.builder.side_block("trap", || self.trap(self.unit.message(message))));
        self.trap_blocks.insert(key, block);
        block
    }

    pub(super) fn check_index(&mut self, index: Val<'ctx>, count: Val<'ctx>) {
        self.check(self.builder.compare(IntPredicate::ULT, index, count), "Index out of range");
    }
}
