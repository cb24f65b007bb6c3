//! Calls and returns, and which calls are in tail position.
//!
//! Every call starts out as an inner one. When a value is returned that the last call has just made, and no cleanup
//! that matters is pending, that call becomes a tail call. Otherwise whatever uses its result records the reason.

use rustc_hash::FxHashMap;
use tcc_diagnostics::Span;
use tcc_sil::{Block, FAILURE, FuncId, Op, Pending, Position, SUCCESS, Terminator, Type, Value, Values};

use crate::{
    cleanups::{Cleanup, Way},
    emitter::Emitter,
};

/// Each tail call has its own copy of the cleanups, so they are limited in one function to keep its size linear.
const MAX_TAIL_CLEANUPS: usize = 20_000;

/// A block, and an index among its instructions.
type Point = (Block, usize);

#[derive(Clone, Copy)]
struct LastCall {
    site: Point,
    /// What the callee returns; for one that throws, the enum.
    returned: Value,
    result: Value,
    /// Where the code that belongs to the call ends.
    end: Point,
    /// Whether that includes the end of an access.
    has_write_back: bool,
}

#[derive(Default)]
pub(crate) struct Calls {
    last: Option<LastCall>,
    tail_cleanups: usize,
    /// The call that made each value, in the user's code.
    sites: FxHashMap<Value, Point>,
}

impl Emitter<'_, '_> {
    fn point(&self) -> Option<Point> {
        self.block.map(|block| (block, self.function.blocks[block].insts.len()))
    }

    /// The call that nothing has followed yet.
    fn call_just_made(&self) -> Option<LastCall> {
        self.calls.last.filter(|call| Some(call.end) == self.point())
    }

    /// Calls a function and passes on any error.
    pub fn call(&mut self, callee: FuncId, args: Values, result: Type, throws: bool) -> Value {
        let Some(site) = self.point() else { return self.undefined(result) };
        let ty = self.cx.return_type(result, throws);
        let returned = self.emit(Op::Call { callee, args, position: Position::INNER }, ty);
        let mut result = returned;
        if throws {
            let failed = self.new_block();
            result = self.require_case(returned, SUCCESS, failed);
            self.fill(failed, |this| {
                let error = this.payload(returned, FAILURE);
                this.throw(error);
            });
        }
        if self.span.is_user() {
            self.calls.sites.insert(result, site);
        }
        self.calls.last = self.point().map(|end| LastCall { site, returned, result, end, has_write_back: false });
        result
    }

    /// A scope for the accesses that one call or assignment opens.
    pub fn access<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let depth = self.depth();
        let result = write(self);
        if self.depth() > depth {
            let call = self.call_just_made();
            self.close(depth);
            self.calls.last = call.zip(self.point()).map(|(call, end)| LastCall { end, has_write_back: true, ..call });
        }
        result
    }

    /// If a call made the value, records what is still to be done with it.
    pub fn blame(&mut self, value: Value, pending: Pending, span: Span) {
        if let Some(&site) = self.calls.sites.get(&value) {
            self.set_position(site, Position::Before(pending, span));
        }
    }

    fn set_position(&mut self, (block, index): Point, new: Position) {
        if let Op::Call { position, .. } = &mut self.function.blocks[block].insts[index].op
            && *position == Position::INNER
        {
            *position = new;
        }
    }

    /// What stands between a call and the return of its result.
    fn obstacle(&self, call: LastCall) -> Option<(Pending, Span)> {
        if call.has_write_back {
            return Some((Pending::WriteBack, self.function.blocks[call.site.0].insts[call.site.1].span));
        }
        if let Some(handler) = self.handlers.last().filter(|_| call.returned != call.result) {
            return Some((Pending::Catch, handler.span));
        }
        if self.calls.tail_cleanups > MAX_TAIL_CLEANUPS {
            return Some((Pending::Lifetime, self.span));
        }
        let in_cleanups = self.cleanups.iter().rev().find_map(|pending| match &pending.cleanup {
            Cleanup::Emit(Op::EndLifetime(_) | Op::Destroy(..)) => None,
            Cleanup::Defer(block) => Some((Pending::Defer, block.span)),
            _ => Some((Pending::WriteBack, self.span)),
        });
        in_cleanups
            .or((self.type_of(call.returned) != self.function.result).then_some((Pending::Conversion, self.span)))
    }

    pub fn return_value(&mut self, value: Value) {
        let is_unit = |value| self.type_of(value) == Type::Unit;
        let call = self.call_just_made().filter(|call| call.result == value || is_unit(call.result) && is_unit(value));
        if let Some(call) = call {
            match self.obstacle(call) {
                None => return self.return_from_tail_call(call),
                Some((pending, span)) => self.set_position(call.site, Position::Before(pending, span)),
            }
        }
        let returned = if self.throws { self.emit(Op::Case(SUCCESS, value), self.function.result) } else { value };
        self.leave(Way::Return, returned);
    }

    /// Takes back the test for an error, if there was one: the callee's outcome is the caller's.
    fn return_from_tail_call(&mut self, call: LastCall) {
        let (block, index) = call.site;
        self.set_position(call.site, Position::Tail);
        self.function.blocks[block].insts.truncate(index + 1);
        self.block = Some(block);
        for index in (0..self.depth()).rev() {
            let is_result =
                matches!(self.cleanups[index].cleanup, Cleanup::Emit(Op::EndLifetime(it)) if it == call.result);
            if !is_result && self.is_needed(index, Way::Return) {
                self.run_cleanup(index);
                self.calls.tail_cleanups += 1;
            }
        }
        self.terminate(Terminator::Return(call.returned));
    }

    /// At a point from which a `Void` function has only to return: does so here, if that may make a tail call.
    pub fn return_if_after_call(&mut self) {
        if let Some(call) = self.call_just_made().filter(|call| self.type_of(call.result) == Type::Unit) {
            self.return_value(call.result);
        }
    }
}
