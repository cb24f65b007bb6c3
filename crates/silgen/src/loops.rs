//! `while`, `repeat` and `for`. Ranges of integers and arrays are counted through, with no iterator.

use tcc_sema::{
    Part, Ty,
    typed::{Block, Condition, Expr, ForIn, PatternKind, Target},
};
use tcc_sil::{BinaryOp, Comparison, Op, Type, Value};

use crate::{
    calls::Invocation, cleanups::Exit, emitter::Emitter, literals::COUNT_FIELD, patterns::Subject, places::Place,
    statements::Destinations, types::SOME,
};

impl Emitter<'_, '_> {
    fn register_loop(&mut self, target: Target, end: Exit, next_iteration: Exit) {
        self.destinations.insert(target, Destinations { end, next_iteration: Some(next_iteration), is_last: false });
    }

    pub fn while_loop(&mut self, target: Target, conditions: &[Condition], body: &Block) {
        let (end, (header, _)) = (self.new_exit(&[]), self.start_loop(&[]));
        self.register_loop(target, end, Exit { block: header, ..end });
        self.scope(|this| {
            this.require_all(conditions, end);
            this.block_statement(body, false);
        });
        self.jump(header, &[]);
        self.leave_loop(header, end);
    }

    pub fn repeat_loop(&mut self, target: Target, body: &Block, condition: &Expr) {
        let (end, test, (header, _)) = (self.new_exit(&[]), self.new_exit(&[]), self.start_loop(&[]));
        self.register_loop(target, end, test);
        self.block_statement(body, false);
        self.jump(test.block, &[]);
        self.enter(test.block);
        self.branch_on(condition, header, end.block);
        self.leave_loop(header, end);
    }

    /// If nothing follows a loop, the scopes around it may never end, so what they hold is marked alive in the loop.
    fn leave_loop(&mut self, header: tcc_sil::Block, end: Exit) {
        self.enter(end.block);
        if !self.is_reachable() {
            self.fill(header, Self::mark_scopes_alive);
        }
    }

    pub fn for_loop(&mut self, for_in: &ForIn) {
        let (sequence, ty) = (self.expr(&for_in.sequence), self.concrete(for_in.sequence.ty));
        if !self.is_reachable() {
            return;
        }
        let is_of_integers = matches!(self.lower(for_in.pattern.ty), Type::Int(_));
        self.scope(|this| {
            if is_of_integers && this.cx.is_library_type(ty, "Range") {
                let (start, end) = (this.field(sequence, 0), this.field(sequence, 1));
                this.count_up_to(for_in, start, end, |_, index| index);
            } else if is_of_integers && this.cx.is_library_type(ty, "ClosedRange") {
                let (first, last) = (this.field(sequence, 0), this.field(sequence, 1));
                this.count_through(for_in, first, last);
            } else if this.cx.is_library_type(ty, "Array") {
                this.keep_in_scope(sequence, ty);
                this.array_loop(for_in, sequence, ty);
            } else {
                this.iterator_loop(for_in, Place::value(sequence, ty));
            }
        });
    }

    /// The body for one element, after which the code goes on to the next.
    fn iteration(&mut self, for_in: &ForIn, element: Value, end: Exit) {
        let next = self.new_exit(&[]);
        self.register_loop(for_in.target, end, next);
        self.scope(|this| {
            // Even an element with no name lives through the body.
            if matches!(for_in.pattern.kind, PatternKind::Wildcard) {
                let ty = this.concrete(for_in.pattern.ty);
                this.keep_in_scope(element, ty);
            }
            this.require_match(&for_in.pattern, &Subject::Whole(element), next.block);
            if let Some(filter) = &for_in.filter {
                this.or_exit(next, |this, otherwise| this.require_true(filter, otherwise));
            }
            this.block_statement(&for_in.body, false);
        });
        self.jump(next.block, &[]);
        self.enter(next.block);
    }

    fn step(&mut self, header: tcc_sil::Block, index: Value) {
        let ty = self.type_of(index);
        let one = self.emit(Op::Const(1), ty);
        let next = self.emit(Op::Binary(BinaryOp::UncheckedAdd, index, one), ty);
        self.jump(header, &[next]);
    }

    fn count_up_to(
        &mut self,
        for_in: &ForIn,
        start: Value,
        limit: Value,
        element: impl FnOnce(&mut Self, Value) -> Value,
    ) {
        let (end, (header, params)) = (self.new_exit(&[]), self.start_loop(&[start]));
        let index = params[0];
        let has_more = self.compare(Comparison::Less, index, limit);
        self.require(has_more, end.block);
        let element = element(self, index);
        self.iteration(for_in, element, end);
        self.step(header, index);
        self.enter(end.block);
    }

    /// A closed range is never empty, and may end at its type's greatest value, so the test comes last.
    fn count_through(&mut self, for_in: &ForIn, first: Value, last: Value) {
        let (end, (header, params)) = (self.new_exit(&[]), self.start_loop(&[first]));
        let index = params[0];
        self.iteration(for_in, index, end);
        let (is_done, more) = (self.compare(Comparison::Equal, index, last), self.new_block());
        self.branch(is_done, end.block, more);
        self.enter(more);
        self.step(header, index);
        self.enter(end.block);
    }

    fn array_loop(&mut self, for_in: &ForIn, array: Value, ty: Ty) {
        let (buffer, kind, element) = (self.field(array, 0), self.buffer_kind(ty), self.lower(for_in.pattern.ty));
        let (start, count) = (self.int(0), self.buffer_field(buffer, kind, COUNT_FIELD));
        self.count_up_to(for_in, start, count, |this, index| {
            let address = this.emit(Op::Element { buffer, kind, index }, Type::Address);
            this.load(address, element)
        });
    }

    fn iterator_loop(&mut self, for_in: &ForIn, sequence: Place) {
        let make_iterator = self.cx.program.library_requirement("Sequence", "makeIterator", sequence.ty);
        let ty = self.cx.shape(&make_iterator, Part::Main).result;
        let iterator = self.invoke(Invocation::new(make_iterator, Some(sequence), Vec::new(), ty));
        let iterator = Place::at(self.temporary(iterator), ty);

        let (end, (header, _)) = (self.new_exit(&[]), self.start_loop(&[]));
        let next = self.cx.program.library_requirement("IteratorProtocol", "next", ty);
        let element = self.concrete(for_in.pattern.ty);
        let optional =
            self.invoke(Invocation::new(next, Some(iterator), Vec::new(), self.cx.program.optional(element)));
        let element = self.require_case(optional, SOME, end.block);
        self.iteration(for_in, element, end);
        self.jump(header, &[]);
        self.enter(end.block);
    }
}
