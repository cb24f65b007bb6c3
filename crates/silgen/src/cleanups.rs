//! What has to happen on the way out of a scope or an access, and the jumps that pass through it.

use std::rc::Rc;

use tcc_diagnostics::Span;
use tcc_sema::{Ty, typed};
use tcc_sil::{Block, FAILURE, Op, Terminator, Type, Value};

use crate::{calls::Invocation, emitter::Emitter, places::Place, types::is_plain};

/// Past this many, the exits of a function share one chain of cleanups, so that code stays linear in the source.
const MAX_INLINE_CLEANUPS: usize = 6;

#[derive(Clone)]
pub(crate) enum Cleanup {
    /// One instruction, such as `Destroy` or `EndAccess`.
    Emit(Op),
    Defer(Rc<typed::Block>),
    /// Moves a changed copy from its slot to the place that it came from.
    WriteBack {
        slot: Value,
        place: Place,
    },
    /// Moves a payload from its slot back into the optional at the address.
    Rewrap {
        slot: Value,
        ty: Type,
        address: Value,
    },
    DidSet(Rc<Invocation>),
    /// Tells the `deinit` of an object whether its initializer got to the end.
    Abandon {
        flag: Place,
        progress: Value,
    },
}

pub(crate) struct PendingCleanup {
    pub cleanup: Cleanup,
    /// For each [`Way`], a block that runs this cleanup and those beneath it.
    chains: [Option<Block>; 3],
}

/// A block outside some scopes, and how many cleanups are pending there.
#[derive(Clone, Copy)]
pub(crate) struct Exit {
    pub block: Block,
    pub depth: usize,
}

/// Where errors go. The block takes the error.
#[derive(Clone, Copy)]
pub(crate) struct Handler {
    pub exit: Exit,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub(crate) enum Way {
    Return,
    Catch,
    /// After a call that does not return. Nothing runs, but whatever is in scope has lived until then.
    Halt,
}

impl Emitter<'_, '_> {
    pub fn depth(&self) -> usize {
        self.cleanups.len()
    }

    pub fn push_cleanup(&mut self, cleanup: Cleanup) {
        self.cleanups.push(PendingCleanup { cleanup, chains: [None; 3] });
    }

    pub fn at_exit(&mut self, op: Op) {
        self.push_cleanup(Cleanup::Emit(op));
    }

    /// Keeps a value of the concrete type to the end of the scope, if a program could tell.
    pub fn keep_in_scope(&mut self, value: Value, ty: Ty) {
        if !is_plain(self.type_of(value)) && self.cx.may_observe_death(ty) {
            self.at_exit(Op::EndLifetime(value));
        }
    }

    /// Ends every scope that was opened since the depth was this.
    pub fn close(&mut self, depth: usize) {
        self.run_cleanups(depth);
        self.cleanups.truncate(depth);
    }

    pub fn scope<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let depth = self.depth();
        let result = write(self);
        self.close(depth);
        result
    }

    /// Runs the cleanups above a depth on this path only.
    pub fn run_cleanups(&mut self, depth: usize) {
        for index in (depth..self.depth()).rev() {
            if !self.is_reachable() {
                break;
            }
            self.run_cleanup(index);
        }
    }

    pub fn run_cleanup(&mut self, index: usize) {
        match self.cleanups[index].cleanup.clone() {
            Cleanup::Emit(op) => self.effect(op),
            Cleanup::Defer(block) => self.block_statement(&block, false),
            Cleanup::WriteBack { slot, place } => {
                let ty = self.lower(place.ty);
                let value = self.take_slot(slot, ty);
                self.write(&place, value);
            }
            Cleanup::Rewrap { slot, ty, address } => {
                let payload = self.take_slot(slot, ty);
                let value = self.some(payload);
                self.effect(Op::Init { address, value });
            }
            Cleanup::DidSet(property) => self.did_set(&property, None),
            Cleanup::Abandon { flag, progress } => self.mark_if_abandoned(&flag, progress),
        }
    }

    fn take_slot(&mut self, slot: Value, ty: Type) -> Value {
        let value = self.emit(Op::Take(slot), ty);
        self.effect(Op::Destroy(slot, ty));
        value
    }

    /// Ends a path after a call that does not return, before which no `deinit` may run.
    pub fn never_return(&mut self) {
        if self.cx.classes.exist && self.span.is_user() {
            let unit = self.unit();
            self.leave(Way::Halt, unit);
        }
        self.terminate(Terminator::Unreachable);
    }

    pub fn mark_scopes_alive(&mut self) {
        for index in 0..self.depth() {
            if matches!(self.cleanups[index].cleanup, Cleanup::Emit(Op::EndLifetime(_))) {
                self.run_cleanup(index);
            }
        }
    }

    /// Whether a cleanup matters on this way out. A trivial variable just goes with its frame.
    pub fn is_needed(&self, index: usize, way: Way) -> bool {
        match (&self.cleanups[index].cleanup, way) {
            // Only an error leaves an access this way, and Swift then skips a member's `didSet` that takes no old value.
            (Cleanup::DidSet(property), _) if self.cx.program.decl(property.callee.decl).owner.is_some() => false,
            (_, Way::Catch) | (Cleanup::Emit(Op::EndLifetime(_)), _) => true,
            (&Cleanup::Emit(Op::Destroy(_, ty)), _) => !is_plain(ty),
            _ => matches!(way, Way::Return),
        }
    }

    fn run_if_needed(&mut self, index: usize, way: Way) {
        if self.is_needed(index, way) {
            self.run_cleanup(index);
        }
    }

    /// A new block at the present depth.
    pub fn new_exit(&mut self, params: &[Type]) -> Exit {
        Exit { block: self.function.add_block(params), depth: self.depth() }
    }

    pub fn exit_to(&mut self, exit: Exit, args: &[Value]) {
        self.run_cleanups(exit.depth);
        self.jump(exit.block, args);
    }

    /// Lets `test` branch to a block that leaves for the exit.
    pub fn or_exit<T>(&mut self, exit: Exit, test: impl FnOnce(&mut Self, Block) -> T) -> T {
        if self.depth() == exit.depth {
            return test(self, exit.block);
        }
        let (failed, depth) = (self.new_block(), self.depth());
        let result = test(self, failed);
        let (resume, newer) = (self.block, self.cleanups.split_off(depth));
        self.enter(failed);
        self.exit_to(exit, &[]);
        self.cleanups.extend(newer);
        self.block = resume;
        result
    }

    /// Runs `body`, and gives the block to which its errors go.
    pub fn catching<T>(&mut self, span: Span, body: impl FnOnce(&mut Self) -> T) -> (T, Block) {
        let error = self.cx.error_type();
        let exit = self.new_exit(&[error]);
        self.handlers.push(Handler { exit, span });
        let result = body(self);
        self.handlers.pop();
        (result, exit.block)
    }

    pub fn can_throw(&self) -> bool {
        self.throws || !self.handlers.is_empty()
    }

    pub fn throw(&mut self, error: Value) {
        if !self.handlers.is_empty() {
            self.leave(Way::Catch, error);
        } else if self.throws {
            let outcome = self.emit(Op::Case(FAILURE, error), self.function.result);
            self.leave(Way::Return, outcome);
        } else {
            self.terminate(Terminator::Unreachable);
        }
    }

    /// Returns the value, or gives it to the innermost handler, after the cleanups on the way.
    pub fn leave(&mut self, way: Way, value: Value) {
        if !self.is_reachable() {
            return;
        }
        let handler = self.handlers.last().filter(|_| matches!(way, Way::Catch)).map(|handler| handler.exit);
        let floor = handler.map_or(0, |exit| exit.depth);
        let arrive = |this: &mut Self, value| match handler {
            Some(exit) => this.jump(exit.block, &[value]),
            None if matches!(way, Way::Halt) => this.terminate(Terminator::Unreachable),
            None => this.terminate(Terminator::Return(value)),
        };
        let pending = &self.cleanups[floor..];
        if pending.len() <= MAX_INLINE_CLEANUPS && !pending.iter().any(|it| matches!(it.cleanup, Cleanup::Defer(_))) {
            (floor..self.depth()).rev().for_each(|index| self.run_if_needed(index, way));
            return arrive(self, value);
        }

        let unchained = pending.iter().rev().take_while(|it| it.chains[way as usize].is_none()).count();
        for index in self.depth() - unchained..self.depth() {
            let next = self.cleanups[floor..index].last().and_then(|below| below.chains[way as usize]);
            let link = next.filter(|_| !self.is_needed(index, way)).unwrap_or_else(|| {
                let link = self.function.add_block(&[self.type_of(value)]);
                let carried = self.function.blocks[link].params[0];
                self.fill(link, |this| {
                    this.run_if_needed(index, way);
                    match next {
                        Some(next) => this.jump(next, &[carried]),
                        None => arrive(this, carried),
                    }
                });
                link
            });
            self.cleanups[index].chains[way as usize] = Some(link);
        }
        let top = self.cleanups.last().and_then(|top| top.chains[way as usize]).expect("the chain was just completed");
        self.jump(top, &[value]);
    }
}
